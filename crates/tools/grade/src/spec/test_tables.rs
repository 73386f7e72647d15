//! From a spec's `[[test]]` tables to its tests, each with its cases.

use std::sync::Arc;

use asmlab_core::Loader;
use asmlab_core::text::quoted;
use asmlab_project::tables::{Entries, Problem, Table};
use toml::{Spanned, Value};

use super::models::SpecModels;
use super::{Case, Same, Spec, Test, table};
use crate::UniqueNames;

/// The most input and expected output in all of a spec's cases together.
const MOST_BYTES: usize = 256 << 20;

impl Spec {
    pub(super) fn add_tests(
        &mut self,
        tests: Vec<Spanned<Entries>>,
        defaults: &Entries,
        folder: &dyn Loader,
        models: &SpecModels,
    ) -> Result<(), Problem> {
        if tests.is_empty() {
            return Err(Problem(0..0, "the spec has no `[[test]]`".to_owned()));
        }
        let (mut names, mut bytes) = (UniqueNames::default(), 0);
        for (number, test) in (1..).zip(tests) {
            let place = test.span();
            let mut entries = test.into_inner();
            // A step limit among the defaults only guards against endless loops.
            let has_own_limit = entries.contains_key("max_steps");
            if has_own_limit && entries.contains_key("run_steps") {
                return Err(Problem(place, "a test has `max_steps` or `run_steps`, not both".to_owned()));
            }
            for (key, value) in defaults {
                entries.entry(key.clone()).or_insert_with(|| value.clone());
            }
            let mut groups: Vec<(String, Vec<Case>)> = Vec::new();
            let mut keys = Table::new(entries);
            for row in table::take_rows(&mut keys, &place)? {
                let mut case = Case::read(filled_in(&keys.entries, &row)?, &place, folder, models)?;
                (case.row, case.columns) = (table::describe(&row), row);
                self.complete(&mut case, has_own_limit).map_err(|cause| Problem(place.clone(), cause))?;
                bytes += case.size();
                if bytes > MOST_BYTES {
                    return Err(Problem(place, format!("the cases hold more than {} MiB", MOST_BYTES >> 20)));
                }
                // Rows that share a name are the cases of one test.
                let name = case.name.split_whitespace().collect::<Vec<_>>().join(" ");
                match groups.last_mut() {
                    Some((last, cases)) if *last == name => cases.push(case),
                    _ => groups.push((name, vec![case])),
                }
            }
            // In a table, an empty list is one case among others.
            let is_empty = |case: &Case| case.expected.memory.iter().any(|block| block.numbers.is_empty());
            if groups.iter().flat_map(|(_, cases)| cases).all(is_empty) {
                return Err(Problem(place, "an empty block of `memory` checks nothing".to_owned()));
            }
            let keys = Arc::new(keys.entries);
            for (name, cases) in groups.into_iter().flat_map(apart_if_unequal) {
                let name = if name.is_empty() { format!("test {number}") } else { name };
                self.tests.push(Test {
                    name: names.unique(&name),
                    place: place.clone(),
                    cases,
                    keys: keys.clone(),
                });
            }
        }
        Ok(())
    }

    /// Refuses a case that checks nothing, unless the reference solution can supply its output and its status.
    fn complete(&self, case: &mut Case, has_own_limit: bool) -> Result<(), String> {
        let has_reference = !self.reference.is_empty();
        // Any subroutine that returns is within a step limit.
        let step_limit = case.max_steps.filter(|_| has_own_limit && case.scenario.call.is_none());
        let has_limits = step_limit.or(case.max_size).is_some()
            || !case.expected.bounds.is_empty()
            || case.judges_instructions();
        match case.expected.has_results() || !case.same.is_empty() {
            true if !case.same.is_empty() && !has_reference => {
                Err("`same` needs a `reference` solution".to_owned())
            }
            false if has_reference && case.scenario.call.is_none() => {
                case.same = [Same::Output]
                    .into_iter()
                    .chain(case.expected.status.is_none().then_some(Same::StatusIfAny))
                    .collect();
                Ok(())
            }
            false if !has_limits && case.expected.status.is_none() => {
                Err("this test expects nothing: give it `output`, `registers`, `same` or the like".to_owned())
            }
            _ => Ok(()),
        }
    }
}

/// The keys that a row makes of a test.
fn filled_in(test: &Entries, row: &table::Row) -> Result<Table, Problem> {
    if let Some((key, name)) =
        test.iter().find_map(|(key, value)| Some((key, table::stray_column(value, row)?)))
    {
        return Err(Problem(key.span(), format!("this test has no column {}", quoted(name))));
    }
    let filled = |(key, value): (&Spanned<String>, &Value)| {
        let literal = (key.get_ref() == "output_pattern").then(|| table::escaped(row));
        (key.clone(), table::fill(value, literal.as_ref().unwrap_or(row)))
    };
    // An empty table lets one row go without a key that the others have.
    let is_given = |(_, value): &(_, Value)| !value.as_table().is_some_and(toml::Table::is_empty);
    Ok(Table::new(test.iter().map(filled).filter(is_given).collect()))
}

/// Rows that differ in what they are worth are each a test of their own.
fn apart_if_unequal((name, cases): (String, Vec<Case>)) -> Vec<(String, Vec<Case>)> {
    let worth = |case: &Case| (case.points, case.partial);
    if cases.iter().all(|case| worth(case) == worth(&cases[0])) {
        return vec![(name, cases)];
    }
    cases.into_iter().map(|case| (name.clone(), vec![case])).collect()
}
