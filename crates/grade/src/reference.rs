//! Expected values from a reference solution, which runs once for a whole class.

use std::ops::Range;

use asmlab_core::{Loader, RawFile};

use crate::output::as_text;
use crate::run::End;
use crate::run::state::{addresses, register};
use crate::spec::{Block, Case, Problem, Quantity, Same, Text};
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
        let built = self.build(&Work { files: files.to_vec(), folder }).map_err(|unbuilt| {
            Problem(
                place,
                format!("the reference solution is unusable: {}\n{}", unbuilt.message, unbuilt.details)
                    .trim_end()
                    .to_owned(),
            )
        })?;
        // A student's program is then read for the same machine, however little of it there is.
        self.target = Some(built.target);
        for test in &mut self.tests {
            for case in test.cases.iter_mut().filter(|case| !case.same.is_empty()) {
                built.fill_in(case).map_err(|cause| {
                    let row =
                        if case.row.is_empty() { String::new() } else { format!("\nwith {}", case.row) };
                    Problem(
                        test.place.clone(),
                        format!("the reference solution fails this test: {cause}{row}"),
                    )
                })?;
            }
        }
        Ok(())
    }
}

impl Built {
    fn fill_in(&self, case: &mut Case) -> Result<(), String> {
        let outcome = self.run(case, None, None)?;
        if let Some(failure) = self.wrong_ending(case, &outcome) {
            return Err(failure.message);
        }
        let (machine, printed) = (outcome.machine.as_ref(), || Some(Text(as_text(&outcome.output))));
        for same in std::mem::take(&mut case.same) {
            match same {
                Same::Output => case.output = printed(),
                Same::Words => case.output_words = printed(),
                Same::Status => {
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
