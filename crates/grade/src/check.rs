//! Comparing a run with what its case expects.

use asmlab_core::text::{counted, quoted};
use asmlab_core::{Address, Colour, Diagnostic, Frame, Machine};

use crate::output::{Printed, as_cards, exact_difference, excerpt, word_difference};
use crate::run::state::{addresses, cycles, known_instruction, register};
use crate::run::{Census, End, Outcome};
use crate::secrets::{Reader, censored};
use crate::spec::{Block, Case, Quantity, Unit};
use crate::work::{Built, place_of};

/// The numbers of a block that are shown.
const SHOWN_NUMBERS: usize = 16;

/// One thing that is not as expected.
pub(crate) struct Failure {
    pub(crate) message: String,
    pub(crate) details: String,
    pub(crate) place: Option<(String, usize)>,
    /// The same without the teacher's lines, if it may have any.
    pub(crate) for_student: Option<Box<Failure>>,
}

impl Failure {
    pub(crate) fn as_told(&self, reader: Reader) -> &Self {
        self.for_student.as_deref().filter(|_| reader == Reader::Student).unwrap_or(self)
    }
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        (message, String::new()).into()
    }
}

impl From<(String, String)> for Failure {
    fn from((message, details): (String, String)) -> Self {
        Self { message, details, place: None, for_student: None }
    }
}

impl Built {
    /// What is wrong with a run. The error is a check that cannot be made.
    pub(crate) fn failures(&self, case: &Case, outcome: &Outcome) -> Result<Vec<Failure>, String> {
        let machine = outcome.machine.as_ref();
        let mut failures: Vec<Failure> = self.wrong_ending(case, outcome).into_iter().collect();
        let has_ended_badly =
            !failures.is_empty() && !matches!(outcome.end, End::Exit(_) if case.call.is_none());
        if has_ended_badly {
            let printed = (!outcome.output.is_empty())
                .then(|| excerpt("its output", self.printed(&outcome.output).text()));
            failures.extend(printed.map(Failure::from));
            return Ok(failures);
        }
        failures.extend(self.wrong_output(case, outcome));
        // A register that is named as an expected value stands for what it held at the start.
        let mut expected = case.registers.values().chain(case.memory.iter().flat_map(|block| &block.numbers));
        let has_names = expected.any(|quantity| matches!(quantity, Quantity::Named(..)));
        let before = has_names.then(|| self.boot(case)).transpose()?;
        let before = before.as_deref().unwrap_or(machine);
        for (name, quantity) in &case.registers {
            failures.extend(self.wrong_register(machine, before, name, quantity)?);
        }
        for block in &case.memory {
            failures.extend(self.wrong_memory(machine, before, block)?);
        }
        failures.extend(self.wrong_files(case, outcome));
        failures.extend(wrong_screen(case, machine));
        failures.extend(self.exceeded_limits(case, machine)?);
        Ok(failures)
    }

    /// A failure at a place in the source. Its message is the diagnostic's, after `prefix`.
    pub(crate) fn at(&self, prefix: &str, diagnostic: &Diagnostic) -> Failure {
        let sources = &self.program.sources;
        let failure = |diagnostic: &Diagnostic| {
            let rendered = diagnostic.render(sources, Colour::Off);
            let details = rendered.split_once('\n').map_or("", |(_, rest)| rest).to_owned();
            let place = diagnostic.span().map(|span| place_of(sources, span));
            Failure { place, ..(format!("{prefix}{}", diagnostic.message), details).into() }
        };
        let for_student = Some(Box::new(failure(&censored(diagnostic, sources, &self.secret))));
        Failure { for_student, ..failure(diagnostic) }
    }

    fn at_address(&self, message: String, address: Address) -> Failure {
        self.at("", &self.program.error_at(address, message))
    }

    pub(crate) fn wrong_ending(&self, case: &Case, outcome: &Outcome) -> Option<Failure> {
        let message = match (&outcome.end, &case.call) {
            (End::Fault(_), _) if case.faults => return None,
            (End::Fault(fault), _) => {
                return Some(self.at("it faults: ", &fault.diagnostic(&self.program)));
            }
            (End::Limit(why), _) => return Some(self.at_address(why.clone(), outcome.machine.pc())),
            _ if case.faults => "it should fault, but does not".to_owned(),
            (End::Exit(_), _) if case.status.is_some() && outcome.machine.shortage().is_some() => {
                format!("it never halts: {}", outcome.machine.shortage()?.cause)
            }
            (End::Exit(status), _) if case.status.is_some() => {
                let expected = case.status.filter(|expected| expected != status)?;
                format!("the exit status is {status}, but should be {expected}")
            }
            (End::Exit(_), Some(label)) => format!("the program ends before {} returns", quoted(&label.0)),
            _ => format!("it should exit with status {}, but does not exit", case.status?),
        };
        Some(message.into())
    }

    /// A number as people think of it: with a sign, and in hexadecimal too where that helps.
    fn number(&self, pattern: u64, bits: u32, like: &Quantity) -> String {
        let signed = (pattern << (64 - bits)).cast_signed() >> (64 - bits);
        match like {
            Quantity::Double(_) if bits == 64 => format!("{:?}", f64::from_bits(pattern)),
            Quantity::Double(_) | Quantity::Single(_) => format!("{:?}", f32::from_bits(pattern as u32)),
            _ if self.target.decimal_cells().is_some() => signed.to_string(),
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
    ) -> Result<Option<Failure>, String> {
        let (_, found, bits) = register(self.target, machine, name)?;
        let wanted = self.pattern(before, quantity, bits)?;
        let shown = |pattern| match self.number(pattern, bits, quantity) {
            number if pattern < 10 || self.target.decimal_cells().is_some() => number,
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
    ) -> Result<Option<Failure>, String> {
        let (start, wanted) = (self.address(machine, &block.at)?, self.patterns(before, block)?);
        let places: Vec<Address> = addresses(start, block.unit).take(wanted.len()).collect();
        let found: Vec<_> = places.iter().map(|&address| self.read(machine, address, block.unit)).collect();
        let Some(index) = (0..wanted.len()).find(|&index| found[index] != Some(wanted[index])) else {
            return Ok(None);
        };
        let bits = if let Unit::Bytes(size) = block.unit { 8 * u32::from(size) } else { 64 };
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
        let place = self.program.describe(places[index]);
        let place = place.unwrap_or_else(|| self.program.address_width.literal(places[index]));
        let (is, should_be) = (shown(index, found[index]), shown(index, Some(wanted[index])));
        let message = format!("memory at {place} is `{is}`, but should be `{should_be}`");
        let details = format!("expected: {}\nactual:   {}", row(&|i| Some(wanted[i])), row(&|i| found[i]));
        Ok(Some(if wanted.len() == 1 { message.into() } else { (message, details).into() }))
    }

    fn exceeded_limits(&self, case: &Case, machine: &dyn Machine) -> Result<Vec<Failure>, String> {
        let mut failures = Vec::new();
        if let Some(most) = case.max_cycles {
            let cycles = cycles(self.target, machine)?;
            if cycles > most {
                failures.push(
                    format!("it takes {}, but may take {most}", counted(cycles, self.target.cycle_name()))
                        .into(),
                );
            }
        }
        if let Some(most) = case.max_size.filter(|&most| self.size() > most) {
            let unit = if self.target.decimal_cells().is_some() { "cell" } else { "byte" };
            failures.push(format!("it fills {}, but may fill {most}", counted(self.size(), unit)).into());
        }
        Ok(failures)
    }

    /// The required instructions that a run lacked, and the forbidden ones that it had.
    pub(crate) fn wrong_instructions(&self, case: &Case, census: &Census) -> Result<Vec<Failure>, String> {
        let uses =
            |mnemonic: &str| known_instruction(self.target, mnemonic).map(|usual| census.uses(self, &usual));
        let mut failures = Vec::new();
        for (mnemonic, least) in &case.requires.0 {
            match uses(mnemonic)?.values().sum::<u64>() {
                0 if *least == 1 => {
                    failures.push(format!("it never executes `{mnemonic}`, which is required").into())
                }
                count if count < *least => {
                    failures.push(
                        format!(
                            "it executes `{mnemonic}` {}, but must at least {least} times",
                            counted(count, "time")
                        )
                        .into(),
                    );
                }
                _ => {}
            }
        }
        for mnemonic in &case.forbids.0 {
            let first = uses(mnemonic)?.into_keys().next();
            failures.extend(
                first.map(|at| self.at_address(format!("it executes `{mnemonic}`, which is forbidden"), at)),
            );
        }
        Ok(failures)
    }

    fn wrong_output(&self, case: &Case, outcome: &Outcome) -> Vec<Failure> {
        let printed = self.printed(&outcome.output);
        let prints_cards = self.target.decimal_cells().is_some();
        let differ = |expected: &Option<Printed>, by: fn(&str, &str) -> Option<(String, String)>| {
            self.difference(expected.as_ref()?, &printed, |wanted, found| {
                if prints_cards { by(&as_cards(wanted), found) } else { by(wanted, found) }
            })
        };
        let exact = differ(&case.output, |wanted, found| exact_difference("the output", wanted, found));
        let words = differ(&case.output_words, word_difference);
        let unmatched = case
            .output_pattern
            .as_ref()
            .filter(|pattern| !printed.readings().any(|text| pattern.0.is_match(text)));
        let pattern = unmatched.map(|pattern| {
            (
                format!("nothing in the output matches {}", quoted(pattern.0.as_str())),
                excerpt("its output", printed.text()),
            )
        });
        [exact, words, pattern].into_iter().flatten().map(Failure::from).collect()
    }

    fn wrong_files(&self, case: &Case, outcome: &Outcome) -> Vec<Failure> {
        let wrong = |(name, expected): &(String, Vec<u8>)| {
            let Some(found) = outcome.files.get(name) else {
                return Some(format!("it leaves no file {}", quoted(name)).into());
            };
            let is_text = |bytes: &[u8]| !bytes.contains(&0) && str::from_utf8(bytes).is_ok();
            if is_text(expected) {
                // CP/M fills a text file's last record after this mark.
                let text =
                    |bytes: &[u8]| bytes.split(|&byte| byte == 0x1a).next().unwrap_or_default().to_vec();
                let differ = |wanted: &str, found: &str| exact_difference(&quoted(name), wanted, found);
                let (wanted, found) = (Printed::exactly(&text(expected)), self.written(&text(&found)));
                return self.difference(&wanted, &found, differ).map(Failure::from);
            }
            let offset =
                (0..expected.len().max(found.len())).find(|&at| expected.get(at) != found.get(at))?;
            Some(format!("{} differs from byte {offset} on", quoted(name)).into())
        };
        case.expected_files.iter().filter_map(wrong).collect()
    }
}

fn wrong_screen(case: &Case, machine: &dyn Machine) -> Option<Failure> {
    if case.screen_cells.is_empty() && case.screen_counts.is_empty() && case.expected_screen.is_none() {
        return None;
    }
    let Some(frame) = machine.picture() else { return Some("the program has no screen".to_owned().into()) };
    let cells_of = |whole: &Frame| -> Vec<_> {
        (0..)
            .zip(&whole.cells)
            .map(|(index, &colour)| (index % whole.columns, index / whole.columns, colour))
            .collect()
    };
    let references = case.expected_screen.as_ref().map(cells_of).unwrap_or_default();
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
    let cell = case.screen_cells.iter().chain(&references).find_map(wrong_cell);
    cell.or_else(|| case.screen_counts.iter().find_map(wrong_count)).map(Failure::from)
}
