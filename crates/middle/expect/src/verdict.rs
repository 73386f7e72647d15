//! Comparing a finished run with what is expected of it.

use asmlab_core::text::{counted, quoted};
use asmlab_core::{Address, Cell, Diagnostic, Frame, Machine};
use asmlab_session::{Ending, MemoryFiles, Session};

use crate::bounds::missed_bounds;
use crate::differences::{exact_difference, number_difference, within, word_difference};
use crate::printed::as_cards;
use crate::state::{is_floating, single};
use crate::{
    Block, Costs, Expected, Printed, Quantity, Scenario, Tested, Tolerance, excerpt, plain, register,
};

/// The status of a program that has called `abort`, as a failed `assert` and a second `free` do.
const ABORTED: i32 = 134;
const SHOWN_NUMBERS: usize = 16;
/// As the bits of a float, an integer nearer to 0 than this would be no normal number.
const LEAST_FLOAT_PATTERN: u64 = 1 << 23;

pub struct Outcome<'o> {
    pub ending: &'o Ending,
    pub output: &'o [u8],
    /// What it wrote to standard error.
    pub errors: &'o [u8],
    /// The machine and the watchers afterwards.
    pub session: &'o Session,
    /// The files that it left.
    pub files: &'o MemoryFiles,
}

impl<'o> Outcome<'o> {
    pub fn machine(&self) -> &'o dyn Machine {
        &*self.session.machine
    }
}

/// One thing that is not as expected.
pub struct Failure {
    pub message: String,
    pub details: String,
    /// The error in the source, whose message ends the failure's.
    pub diagnostic: Option<Diagnostic>,
    /// Where a figure that is out of bounds comes from.
    pub costs: Option<Costs>,
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        (message, String::new()).into()
    }
}

impl From<(String, String)> for Failure {
    fn from((message, details): (String, String)) -> Self {
        Self { message, details, diagnostic: None, costs: None }
    }
}

impl Tested {
    /// What is wrong with a run. Nothing is, if it passes. The error is a check that cannot be made.
    pub fn failures(
        &self,
        scenario: &Scenario,
        expected: &Expected,
        outcome: &Outcome,
    ) -> Result<Vec<Failure>, String> {
        let mut failures = Vec::from_iter(self.wrong_ending(scenario, expected, outcome));
        let has_exited = matches!(outcome.ending, Ending::Exit(_) | Ending::Halt | Ending::Short(_));
        if !(failures.is_empty() || has_exited && scenario.call.is_none()) {
            let printed = (!outcome.output.is_empty())
                .then(|| excerpt("its output", self.printed(outcome.output).text()));
            failures.extend(printed.map(Failure::from));
            return Ok(failures);
        }
        failures.extend(self.wrong_output(expected, outcome));
        failures.extend(self.wrong_state(scenario, expected, outcome.machine())?);
        failures.extend(self.wrong_files(expected, outcome));
        failures.extend(wrong_screen(expected, outcome.machine()));
        failures.extend(missed_bounds(&expected.bounds, &scenario.models, outcome.session)?);
        if !failures.is_empty()
            && matches!(outcome.ending, Ending::Exit(ABORTED))
            && expected.status != Some(ABORTED)
        {
            let details = excerpt("its last words", self.printed(outcome.errors).text());
            let details = if outcome.errors.is_empty() { String::new() } else { details };
            failures.insert(0, (format!("it aborts, with status {ABORTED}"), details).into());
        }
        Ok(failures)
    }

    pub fn wrong_ending(
        &self,
        scenario: &Scenario,
        expected: &Expected,
        outcome: &Outcome,
    ) -> Option<Failure> {
        let message = match (outcome.ending, expected.status, &scenario.call) {
            (Ending::Fault(_), ..) if expected.faults => return None,
            (ending @ (Ending::Fault(_) | Ending::Limit(_)), ..) => {
                let diagnostic = ending.diagnostic(&self.program, outcome.machine());
                return Some(Failure { diagnostic, ..format!("it {ending}").into() });
            }
            _ if expected.faults => "it should fault, but does not".to_owned(),
            (Ending::Exit(status), Some(wanted), _) if *status != wanted => {
                format!("the exit status is {status}, but should be {wanted}")
            }
            (Ending::Exit(_), Some(_), _) | (Ending::Halt, Some(0), _) => return None,
            (ending, Some(wanted), _) => format!("it should exit with status {wanted}, but {ending}"),
            (Ending::Exit(_) | Ending::Halt | Ending::Short(_), _, Some(label)) => {
                format!("the program ends before {} returns", quoted(label))
            }
            _ => return None,
        };
        Some(message.into())
    }

    /// The registers and the memory that are not as expected. The error is a check that cannot be made.
    pub fn wrong_state(
        &self,
        scenario: &Scenario,
        expected: &Expected,
        machine: &dyn Machine,
    ) -> Result<Vec<Failure>, String> {
        // A register that is named as an expected value stands for what it held at the start.
        let mut values =
            expected.registers.values().chain(expected.memory.iter().flat_map(|block| &block.numbers));
        let before = values
            .any(|value| matches!(value, Quantity::Named(..)))
            .then(|| self.set_up(scenario))
            .transpose()?;
        let before = before.as_ref().map_or(machine, |session| session.machine.as_ref());
        let registers = expected
            .registers
            .iter()
            .map(|(name, value)| self.wrong_register(machine, before, name, value, expected.tolerance));
        let memory =
            expected.memory.iter().map(|block| self.wrong_memory(machine, before, block, expected.tolerance));
        registers.chain(memory).filter_map(Result::transpose).collect()
    }

    /// A number as people think of it: with a sign, and in hexadecimal too where that helps.
    fn number(&self, pattern: u64, bits: u32, like: &Quantity) -> String {
        let signed = (pattern << (64 - bits)).cast_signed() >> (64 - bits);
        match like {
            Quantity::Double(_) if bits == 64 => format!("{:?}", f64::from_bits(pattern)),
            Quantity::Double(_) | Quantity::Single(_) => format!("{:?}", f32::from_bits(pattern as u32)),
            _ if self.program.space.cell != Cell::Byte => signed.to_string(),
            Quantity::Number(number) if bits >= 32 || number.cast_signed() < 0 => signed.to_string(),
            _ => pattern.to_string(),
        }
    }

    fn wrong_register(
        &self,
        machine: &dyn Machine,
        before: &dyn Machine,
        name: &str,
        quantity: &Quantity,
        tolerance: Option<Tolerance>,
    ) -> Result<Option<Failure>, String> {
        let (subject, found, bits) = register(self.target, machine, name)?;
        let wanted = self.pattern(before, quantity, bits)?;
        let is_float = is_a_float(quantity) || is_floating(&subject, machine);
        // The same bits will do too, since MIPS leaves the result of `cvt.w.s` in such a register.
        if let Quantity::Number(number) = *quantity
            && number.cast_signed().unsigned_abs() < LEAST_FLOAT_PATTERN
            && is_float
        {
            let value = number.cast_signed() as f64;
            let is_right = found == wanted
                || float(found, bits) == value
                || tolerance.is_some_and(|it| it.allows(value, float(found, bits)));
            let message = format!(
                "{name} is {}, but should be {value:?}{}",
                float_text(found, bits),
                within(tolerance)
            );
            return Ok((!is_right).then(|| message.into()));
        }
        if let Some(tolerance) = tolerance.filter(|_| is_float) {
            let [wanted_float, found_float] = [wanted, found].map(|pattern| float(pattern, bits));
            let is_near = wanted == found || tolerance.allows(wanted_float, found_float);
            let [is, should_be] = [found, wanted].map(|pattern| float_text(pattern, bits));
            return Ok(
                (!is_near).then(|| format!("{name} is {is}, but should be {should_be} ({tolerance})").into())
            );
        }
        let shown = |pattern| match self.number(pattern, bits, quantity) {
            number if pattern < 10 || self.program.space.cell != Cell::Byte => number,
            number => format!("{number} ({pattern:#x})"),
        };
        Ok((found != wanted)
            .then(|| format!("{name} is {}, but should be {}", shown(found), shown(wanted)).into()))
    }

    fn wrong_memory(
        &self,
        machine: &dyn Machine,
        before: &dyn Machine,
        block: &Block,
        tolerance: Option<Tolerance>,
    ) -> Result<Option<Failure>, String> {
        let wanted = self.patterns(before, block)?;
        let found = self.read(machine, &block.at, block.unit, wanted.len())?;
        let (bits, tolerance_at) =
            (self.bits(block.unit), |index: usize| tolerance.filter(|_| is_a_float(&block.numbers[index])));
        let is_right = |index: usize, found: u64| {
            found == wanted[index]
                || tolerance_at(index)
                    .is_some_and(|it| it.allows(float(wanted[index], bits), float(found, bits)))
        };
        let Some(index) =
            (0..wanted.len()).find(|&index| !found[index].is_some_and(|it| is_right(index, it)))
        else {
            return Ok(None);
        };

        let shown = |index: usize, pattern: Option<u64>| match pattern {
            Some(byte) if block.is_text => (byte as u8).escape_ascii().to_string(),
            Some(pattern) => self.number(pattern, bits, &block.numbers[index]),
            None => "?".to_owned(),
        };
        let first = index.saturating_sub(SHOWN_NUMBERS / 2);
        let near = first..wanted.len().min(first + SHOWN_NUMBERS * if block.is_text { 4 } else { 1 });
        let row = |pattern_at: &dyn Fn(usize) -> Option<u64>| {
            let numbers: Vec<_> = near.clone().map(|index| shown(index, pattern_at(index))).collect();
            format!(
                "{}{}",
                if first > 0 { "… " } else { "" },
                numbers.join(if block.is_text { "" } else { " " })
            )
        };
        let address = block
            .unit
            .places(self.address(machine, &block.at)?)
            .nth(index)
            .map_or(0, |it| it.cells().start as Address);
        let place = self.program.describe(address).unwrap_or_else(|| self.program.space.literal(address));
        let (is, should_be) = (shown(index, found[index]), shown(index, Some(wanted[index])));
        let message = format!(
            "memory at {place} is `{is}`, but should be `{should_be}`{}",
            within(tolerance_at(index))
        );
        let details = format!("expected: {}\nactual:   {}", row(&|i| Some(wanted[i])), row(&|i| found[i]));
        Ok(Some(if wanted.len() == 1 { message.into() } else { (message, details).into() }))
    }

    fn wrong_output(&self, expected: &Expected, outcome: &Outcome) -> Vec<Failure> {
        let printed = if expected.output_is_plain {
            self.printed(&plain(outcome.output))
        } else {
            self.printed(outcome.output)
        };
        let cell = self.program.space.cell;
        let differ = |wanted: &Option<Printed>, by: Comparison| {
            let by = |wanted: &str, found: &str| {
                // With no number to compare, any words would pass.
                if expected.only_numbers && wanted.contains(|c: char| c.is_ascii_digit()) {
                    number_difference(wanted, found, expected.tolerance)
                } else {
                    by(wanted, found)
                }
            };
            self.difference(wanted.as_ref()?, &printed, |wanted, found| {
                if cell == Cell::Byte { by(wanted, found) } else { by(&as_cards(wanted, cell), found) }
            })
        };
        let exact = differ(&expected.output, &|wanted, found| exact_difference("the output", wanted, found));
        let words = differ(&expected.output_words, &|wanted, found| {
            word_difference(wanted, found, expected.tolerance)
        });
        let unmatched = expected
            .output_pattern
            .as_ref()
            .filter(|pattern| !printed.readings().any(|text| (pattern.matches)(text)));
        let pattern = unmatched.map(|pattern| {
            (
                format!("nothing in the output matches {}", quoted(&pattern.text)),
                excerpt("its output", printed.text()),
            )
        });
        [exact, words, pattern].into_iter().flatten().map(Failure::from).collect()
    }

    fn wrong_files(&self, expected: &Expected, outcome: &Outcome) -> Vec<Failure> {
        let wrong = |(name, contents): &(String, Vec<u8>)| {
            let Some(found) = outcome.files.get(name) else {
                return Some(format!("it leaves no file {}", quoted(name)).into());
            };
            let is_text = |bytes: &[u8]| !bytes.contains(&0) && str::from_utf8(bytes).is_ok();
            if is_text(contents) {
                // CP/M fills a text file's last record after this mark.
                let text =
                    |bytes: &[u8]| bytes.split(|&byte| byte == 0x1a).next().unwrap_or_default().to_vec();
                let differ = |wanted: &str, found: &str| exact_difference(&quoted(name), wanted, found);
                let (wanted, found) = (Printed::exactly(&text(contents)), self.written(&text(&found)));
                return self.difference(&wanted, &found, differ).map(Failure::from);
            }
            let offset =
                (0..contents.len().max(found.len())).find(|&at| contents.get(at) != found.get(at))?;
            Some(format!("{} differs from byte {offset} on", quoted(name)).into())
        };
        expected.files.iter().filter_map(wrong).collect()
    }
}

/// Gives the message and the details, if what was found differs from what was wanted.
type Comparison<'c> = &'c dyn Fn(&str, &str) -> Option<(String, String)>;

fn is_a_float(quantity: &Quantity) -> bool {
    matches!(quantity, Quantity::Double(_) | Quantity::Single(_))
}

fn float(pattern: u64, bits: u32) -> f64 {
    single(pattern, bits).map_or(f64::from_bits(pattern), f64::from)
}

fn float_text(pattern: u64, bits: u32) -> String {
    single(pattern, bits)
        .map_or_else(|| format!("{:?}", f64::from_bits(pattern)), |single| format!("{single:?}"))
}

fn wrong_screen(expected: &Expected, machine: &dyn Machine) -> Option<Failure> {
    if !expected.has_screen() {
        return None;
    }
    let Some(frame) = machine.picture() else { return Some("the program has no screen".to_owned().into()) };
    let cells_of = |whole: &Frame| -> Vec<_> {
        (0..)
            .zip(&whole.cells)
            .map(|(index, &colour)| (index % whole.columns, index / whole.columns, colour))
            .collect()
    };
    let references = expected.screen.as_ref().map(cells_of).unwrap_or_default();
    let wrong_cell = |&(column, row, wanted): &(usize, usize, u32)| {
        let cell = format!("the screen's cell in column {column}, row {row}");
        if column >= frame.columns || row >= frame.rows {
            return Some(format!("{cell} is missing: the screen has {} by {}", frame.columns, frame.rows));
        }
        let found = frame.cell(column, row);
        (found != wanted).then(|| format!("{cell} is {found:#08x}, but should be {wanted:#08x}"))
    };
    let wrong_count = |&(colour, wanted): &(u32, usize)| {
        let found = frame.cells.iter().filter(|&&cell| cell == colour).count();
        (found != wanted).then(|| {
            format!(
                "the screen has {} of {colour:#08x}, but should have {wanted}",
                counted(found as u64, "cell")
            )
        })
    };
    let cell = expected.screen_cells.iter().chain(&references).find_map(wrong_cell);
    cell.or_else(|| expected.screen_counts.iter().find_map(wrong_count)).map(Failure::from)
}
