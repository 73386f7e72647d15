//! Expected values from a reference solution, which runs once for a whole class.

use std::ops::Range;

use asmlab_core::{Loader, RawFile};
use asmlab_expect::{Block, Quantity, Unit};
use asmlab_project::tables::Problem;
use asmlab_session::Ending;

use crate::secrets::Reader;
use crate::spec::{Case, Same};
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
            let cause =
                format!("the reference solution is unusable: {}\n{}", unbuilt.message, unbuilt.details);
            Problem(place, cause.trim_end().to_owned())
        })?;
        // A student's program is then read for the same machine, however little of it there is.
        self.settings.machine = Some(built.tested.target);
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
                has_status |= case.expected.status.is_some();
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
        built.secret = built.tested.program.sources.files().map(|(id, _)| id).collect();
        self.solution = Some(built);
        Ok(())
    }
}

impl Built {
    fn fill_in(&self, case: &mut Case) -> Result<(), String> {
        let run = self.run(case, &case.scenario, None, |_| {})?;
        let (tested, outcome, expected) = (&self.tested, run.outcome(), &mut case.expected);
        // A value that is also written out would never be checked, so the two must agree.
        let is_written_out = |same: &Same| match same {
            Same::Output => expected.output.is_some(),
            Same::Words => expected.output_words.is_some(),
            Same::Register(name) => expected.registers.contains_key(name),
            _ => false,
        };
        let failure = match case.same.iter().any(is_written_out) {
            true => tested.failures(&case.scenario, expected, &outcome)?.into_iter().next(),
            false => tested.wrong_ending(&case.scenario, expected, &outcome),
        };
        failure.map_or(Ok(()), |failure| Err(failure.message))?;
        let (machine, printed) = (outcome.machine(), || Some(tested.printed(outcome.output)));
        case.answered = std::mem::take(&mut case.same);
        for same in case.answered.clone() {
            match same {
                Same::Output => expected.output = printed(),
                Same::Words => expected.output_words = printed(),
                Same::Status | Same::StatusIfAny => {
                    expected.status = match *outcome.ending {
                        Ending::Exit(status) => Some(status),
                        Ending::Halt => Some(0),
                        _ => None,
                    }
                }
                Same::Screen => expected.screen = Some(machine.picture().ok_or("it has no screen")?),
                Same::Files => {
                    expected.files.extend(outcome.files.contents());
                    if expected.files.is_empty() {
                        return Err("it leaves no file to compare".to_owned());
                    }
                }
                Same::Register(name) => {
                    let value = Quantity::in_register(tested.target, machine, &name)?;
                    expected.registers.insert(name, value);
                }
                Same::Memory { at, unit, count, holds_floats } => {
                    let found = tested.read(machine, &at, unit, count)?;
                    let quantity = |pattern| {
                        let float = if unit == Unit::Bytes(4) {
                            f32::from_bits(pattern as u32).into()
                        } else {
                            f64::from_bits(pattern)
                        };
                        match (holds_floats, float.is_finite()) {
                            (true, true) => Quantity::Double(float),
                            (true, false) => Quantity::Bits(pattern),
                            (false, _) => Quantity::Number(pattern),
                        }
                    };
                    let numbers: Option<_> = found.into_iter().map(|it| it.map(quantity)).collect();
                    let numbers = numbers.ok_or("the machine has no memory there")?;
                    expected.memory.push(Block { at, unit, numbers, is_text: false });
                }
            }
        }
        Ok(())
    }
}
