//! Finds values that no pattern fits, and patterns that no value reaches, by Maranget's algorithm.

use asmlab_core::{Diagnostic, Span};

use super::Checker;
use crate::tree::{Clause, Pattern, Shape};
use crate::types::{Constructor, Types};

// The problem is NP-hard.
const MOST_WORK: usize = 20_000_000;
const DEEPEST_SEARCH: usize = 300;

/// Patterns for several values, with the first value's last. `None` fits anything.
type Row<'p> = Vec<Option<&'p Pattern>>;

/// An example, if there is one: the text of a value for each column, in a row's order.
type Answer = Result<Option<Vec<String>>, TooHard>;
/// An alternative for a row's first value, and the rest of that row.
type Split<'r, 'p> = (Option<&'p Pattern>, &'r [Option<&'p Pattern>]);

struct TooHard;

/// The work done so far on each of the two questions.
#[derive(Default)]
pub(super) struct Coverage {
    on_gaps: usize,
    on_waste: usize,
}

impl Checker<'_> {
    pub(super) fn check_match(&mut self, clauses: &[Clause], value: Span) {
        let mut rows: Vec<Vec<Option<&Pattern>>> = Vec::new();
        for Clause { pattern, guard, .. } in clauses {
            let mut search = Search { types: self.types, work: &mut self.coverage.on_waste };
            if let Ok(None) = search.escape(&rows, vec![Some(pattern)], 0) {
                let warning =
                    Diagnostic::warning(pattern.span, "the clauses before this one leave it nothing to fit");
                let variable =
                    rows.iter().filter_map(|row| row[0]).find(|it| matches!(it.shape, Shape::Bind(_)));
                self.report.add(match variable {
                    Some(it) => warning
                        .with_related(it.span, "a name with no capital is a variable, and fits anything"),
                    None => warning,
                });
            }
            rows.extend(guard.is_none().then(|| vec![Some(pattern)]));
        }
        self.check_rows(&rows, value, "no clause fits", "add a clause for it, or end with `(_ ...)`");
    }

    pub(super) fn check_binding(&mut self, pattern: &Pattern) {
        let help = "use `match`, with a clause for that value";
        self.check_rows(&[vec![Some(pattern)]], pattern.span, "this pattern does not fit", help);
    }

    fn check_rows(&mut self, rows: &[Row], span: Span, gap: &str, help: &str) {
        if self.coverage.on_gaps > MOST_WORK {
            return;
        }
        match (Search { types: self.types, work: &mut self.coverage.on_gaps }).escape(rows, vec![None], 0) {
            Ok(None) => {}
            Ok(Some(example)) => self.report.error(span, format!("{gap} `{}`", example.concat()), help),
            Err(TooHard) => {
                let message = "these patterns are too intricate to check";
                self.report.error(span, message, "take the value apart in steps");
            }
        }
    }
}

struct Search<'s> {
    types: &'s Types,
    work: &'s mut usize,
}

impl Search<'_> {
    /// Values that `row` fits and none of `rows` does.
    fn escape<'p>(&mut self, rows: &[Row<'p>], mut row: Row<'p>, depth: usize) -> Answer {
        if *self.work > MOST_WORK || depth > DEEPEST_SEARCH {
            return Err(TooHard);
        }
        *self.work += (rows.len() + 1) * (row.len() + 1);
        if rows.iter().any(|other| other.iter().all(|&pattern| matches!(choices(pattern)[..], [None]))) {
            return Ok(None);
        }
        let Some(first) = row.pop() else { return Ok(Some(Vec::new())) };
        let mut heads = Vec::new();
        for other in rows {
            let (&head, rest) = other.split_last().unwrap_or((&None, &[]));
            heads.extend(choices(head).into_iter().map(|choice| (choice, rest)));
        }
        for choice in choices(first) {
            for (shape, text) in self.cases(choice, &heads) {
                let count = match shape {
                    Shape::Construct(constructor) => self.types.variant(constructor).fields.len(),
                    _ => 0,
                };
                let opened = |head: Option<&'p Pattern>, rest: &[Option<&'p Pattern>]| -> Row<'p> {
                    let fields = (0..count).rev().map(|index| head.map(|head| &head.parts[index]));
                    rest.iter().copied().chain(fields).collect()
                };
                *self.work += heads.len();
                let fitting = heads.iter().filter(|(head, _)| head.is_none_or(|head| head.shape == shape));
                let rows: Vec<Row> = fitting.map(|&(head, rest)| opened(head, rest)).collect();
                if let Some(mut example) = self.escape(&rows, opened(choice, &row), depth + 1)? {
                    let fields: Vec<String> = example.drain(example.len() - count..).rev().collect();
                    example.push(if count == 0 { text } else { format!("({text} {})", fields.join(" ")) });
                    return Ok(Some(example));
                }
            }
        }
        Ok(None)
    }

    /// The kinds of value to try for a pattern, each with its text. `Shape::Any` is one that no head names.
    fn cases(&mut self, choice: Option<&Pattern>, heads: &[Split]) -> Vec<(Shape, String)> {
        if let Some(pattern) = choice {
            return vec![(pattern.shape, String::new())];
        }
        let mut shapes = heads.iter().filter_map(|(head, _)| head.map(|head| head.shape)).peekable();
        let other = match shapes.peek() {
            Some(&Shape::Construct(Constructor { data, .. })) => {
                let variants = &self.types.data[data].variants;
                *self.work += variants.len();
                let mut is_named = vec![false; variants.len()];
                for shape in shapes {
                    if let Shape::Construct(constructor) = shape {
                        is_named[constructor.variant] = true;
                    }
                }
                match is_named.iter().position(|is_named| !is_named).map(|missing| &variants[missing]) {
                    Some(missing) if missing.fields.is_empty() => missing.name.clone(),
                    Some(missing) => format!("({}{})", missing.name, " _".repeat(missing.fields.len())),
                    None => {
                        let case = |variant| Shape::Construct(Constructor { data, variant });
                        let names = variants.iter().map(|it| it.name.clone());
                        return (0..).map(case).zip(names).collect();
                    }
                }
            }
            Some(_) => {
                let mut is_named = vec![false; heads.len() + 1];
                for shape in shapes {
                    if let Shape::Integer(number) = shape
                        && let Some(is_named) = is_named.get_mut(number as usize)
                    {
                        *is_named = true;
                    }
                }
                is_named.iter().take_while(|&&is_named| is_named).count().to_string()
            }
            None => "_".to_owned(),
        };
        vec![(Shape::Any, other)]
    }
}

/// The alternatives of a pattern, each an integer, a constructor or `None`.
fn choices(pattern: Option<&Pattern>) -> Vec<Option<&Pattern>> {
    match pattern {
        Some(Pattern { shape: Shape::Or | Shape::Annotated(_), parts, .. }) => {
            parts.iter().flat_map(|part| choices(Some(part))).collect()
        }
        Some(Pattern { shape: Shape::Integer(_) | Shape::Construct(_), .. }) => vec![pattern],
        _ => vec![None],
    }
}
