//! Expected values from a reference solution, which runs once for a whole class.

use std::ops::Range;

use asmlab_core::{Loader, RawFile};

use crate::run::End;
use crate::run::state::{addresses, register};
use crate::secrets::Reader;
use crate::spec::{Block, Case, Problem, Quantity, Same};
use crate::work::Built;
use crate::{Spec, Work};

impl Spec {
    /// Turns every `same` into the values that the reference solution gives.
    pub(crate) fn consult_reference(
        &mut self,
        files: &[RawFile],
        folder: &dyn Loader,
        place: Range<usize>,
    ) -> Result<(), Problem> {
        let mut built = self.build(&Work { files: files.to_vec(), folder }).map_err(|unbuilt| {
            Problem(
                place,
                format!("the reference solution is unusable: {}\n{}", unbuilt.message, unbuilt.details)
                    .trim_end()
                    .to_owned(),
            )
        })?;
        // A student's program is then read for the same machine, however little of it there is.
        self.target = Some(built.target);
        // The rows of one table may be several tests.
        for table in self.tests.chunk_by_mut(|a, b| a.place == b.place) {
            let place = table[0].place.clone();
            let (mut wants_status, mut has_status) = (false, false);
            for case in table.iter_mut().flat_map(|test| &mut test.cases).filter(|case| !case.same.is_empty())
            {
                wants_status |= case.same.iter().any(|same| matches!(same, Same::Status));
                built.fill_in(case).map_err(|cause| {
                    let row =
                        if case.row.is_empty() { String::new() } else { format!("\nwith {}", case.row) };
                    Problem(place.clone(), format!("the reference solution fails this test: {cause}{row}"))
                })?;
                has_status |= case.status.is_some();
            }
            if wants_status && !has_status {
                let cause = "the reference solution does not exit here, so the same `status` checks nothing\n\
                    leave it out of `same`, and name a register, memory or the output";
                return Err(Problem(place, cause.to_owned()));
            }
        }
        let warnings = std::mem::take(&mut built.warnings);
        self.warnings =
            warnings.iter().filter_map(|warning| built.warning_for(Reader::Teacher, warning)).collect();
        built.secret = built.program.sources.files().map(|(id, _)| id).collect();
        self.solution = Some(built);
        Ok(())
    }
}

impl Built {
    fn fill_in(&self, case: &mut Case) -> Result<(), String> {
        let outcome = self.run(case, None, None)?;
        if let Some(failure) = self.wrong_ending(case, &outcome) {
            return Err(failure.message);
        }
        // A value that is also written out would never be checked, so the two must agree.
        let is_written_out = |same: &Same| match same {
            Same::Output => case.output.is_some(),
            Same::Words => case.output_words.is_some(),
            Same::Register(name) => case.registers.contains_key(name),
            _ => false,
        };
        if case.same.iter().any(is_written_out)
            && let Some(failure) = self.failures(case, &outcome)?.into_iter().next()
        {
            return Err(failure.message);
        }
        let (machine, printed) = (outcome.machine.as_ref(), || Some(self.printed(&outcome.output)));
        for same in std::mem::take(&mut case.same) {
            match same {
                Same::Output => case.output = printed(),
                Same::Words => case.output_words = printed(),
                Same::Status | Same::StatusIfAny => {
                    case.status = match outcome.end {
                        End::Exit(status) if machine.shortage().is_none() => Some(status),
                        _ => None,
                    }
                }
                Same::Screen => case.expected_screen = Some(machine.picture().ok_or("it has no screen")?),
                Same::Files => {
                    case.expected_files.extend(outcome.files.contents());
                    if case.expected_files.is_empty() {
                        return Err("it leaves no file to compare".to_owned());
                    }
                }
                Same::Register(name) => {
                    let (_, value, _) = register(self.target, machine, &name)?;
                    case.registers.insert(name, Quantity::Number(value));
                }
                Same::Memory { at, unit, count } => {
                    let places = addresses(self.address(machine, &at)?, unit).take(count);
                    let numbers =
                        places.map(|address| self.read(machine, address, unit).map(Quantity::Number));
                    let numbers = numbers.collect::<Option<_>>().ok_or("the machine has no memory there")?;
                    case.memory.push(Block { at, unit, numbers, is_text: false });
                }
            }
        }
        Ok(())
    }
}
