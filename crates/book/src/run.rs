//! Running a block.

use std::ops::Range;
use std::sync::Arc;

use asmlab_core::text::{counted, quoted};
use asmlab_core::trace::Before;
use asmlab_core::{
    Address, BootOptions, Budget, Content, Diagnostic, Ending, Machine, MemoryFiles, Program, Progress,
    QueueHost, Runner, Stream, Target, parse_key_script,
};

use crate::checks::register;
use crate::workbook::Program::Standalone;
use crate::{Block, Image, Report, Role, RunSpec, Workbook};

/// Reaching it is a failure, unless the block has set a limit of its own.
const USUAL_STEP_LIMIT: u64 = 250_000_000;
const MOST_TRACED_STEPS: usize = 1000;
const MOST_DUMPED_BYTES: u64 = 4096;
const BYTES_IN_A_ROW: usize = 16;

/// A run block, assembled and ready.
pub struct Prepared {
    /// Its machine.
    pub target: &'static dyn Target,
    /// Its program, which starts at the block.
    pub program: Arc<Program>,
    /// How it is run.
    pub spec: RunSpec,
    /// Whether it is for the reader to solve.
    pub role: Role,
    /// Whether old terminals' codes are translated.
    pub on_terminal: bool,
    /// The step limit of a recorded run, unless the block has its own.
    pub(crate) max_steps: u64,
}

/// Who a run is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// Nobody: it has the block's own input and keys, and a step limit.
    Recorder,
    /// A person, who types and who can stop it. The seed is theirs too, unless the block has one.
    Player {
        /// The seed.
        seed: u64,
    },
}

/// What a run came to.
pub struct Outcome<'o> {
    /// `None` if it was stopped by hand.
    pub ending: Option<&'o Ending>,
    /// What it wrote.
    pub written: &'o Written,
    /// The machine afterwards.
    pub machine: &'o dyn Machine,
}

/// The beginning of what a run wrote.
#[derive(Default)]
pub struct Written {
    /// What the reader sees: with standard error, and the echo of typing.
    pub console: Vec<u8>,
    /// Standard output alone, which is what checks look at.
    pub(crate) output: Vec<u8>,
}

impl Written {
    /// The bytes of each that are kept.
    pub(crate) const MOST: usize = 1 << 20;

    /// Adds to what the reader sees.
    pub fn show(&mut self, bytes: &[u8]) {
        self.console.extend(bytes.iter().take(Self::MOST - self.console.len()));
    }

    /// Adds to what checks look at, if it is output.
    pub fn note(&mut self, stream: Stream, bytes: &[u8]) {
        if stream == Stream::Output {
            self.output.extend(bytes.iter().take(Self::MOST - self.output.len()));
        }
    }
}

impl Outcome<'_> {
    /// How the run ended, and what it took.
    pub fn summary(&self, target: &dyn Target) -> String {
        let how = match self.ending {
            Some(Ending::Exit(0)) => "Exited".to_owned(),
            Some(Ending::Exit(status)) => format!("Exited with status {status}"),
            Some(Ending::Halt) => "Halted".to_owned(),
            Some(Ending::Fault(_)) => "Faulted".to_owned(),
            Some(Ending::StepLimit) => "Reached the step limit".to_owned(),
            None => "Stopped".to_owned(),
        };
        let cycles =
            self.machine.cycles().map(|cycles| format!(" and {}", counted(cycles, target.cycle_name())));
        format!("{how} after {}{}", counted(self.machine.steps(), "instruction"), cycles.unwrap_or_default())
    }
}

impl Workbook {
    /// Assembles a run block's program, and checks that the attributes fit it.
    pub fn prepare(&self, number: usize) -> Result<Prepared, Report> {
        self.blocks[number].prepare(self.image(number), number)
    }
}

impl Block {
    /// Whether the values that it sets and checks suit its machine, whatever the program.
    /// The error is a cause, for a message.
    pub(crate) fn check_values(&self) -> Result<(), String> {
        let (Some(run), target) = (&self.run, self.target()?) else { return Ok(()) };
        for cells in &run.starting_memory {
            cells.contents(target)?;
        }
        for cells in &run.expected_memory {
            cells.expectation(target)?;
        }
        let Ok(blank) = target.boot(Arc::default(), &BootOptions::default()) else { return Ok(()) };
        let mut registers = run.starting_registers.iter().chain(&run.expected_registers);
        registers.try_for_each(|(name, &number)| register(target, blank.as_ref(), name, number).map(drop))
    }

    /// `image` knows it by `number`.
    pub(crate) fn prepare(&self, image: Image, number: usize) -> Result<Prepared, Report> {
        let first = image
            .made_by(number)
            .filter(|(_, placed)| placed.content == Some(Content::Code))
            .min_by_key(|(site, _)| site.start);
        let (first, has_errors) = (first.map(|(_, placed)| placed.address), image.has_errors());
        let Image { mut program, diagnostics, .. } = image;
        if has_errors {
            return Err(Report { sources: program.sources, diagnostics });
        }
        let (sources, spec) = (program.sources.clone(), self.run.clone().unwrap_or_default());
        let prepare = || {
            let start = self.is_compiled_run().then_some(program.entry);
            let first = start.or(first).ok_or("this block has no instruction to start at")?;
            let main = program
                .symbols
                .iter()
                .find(|symbol| spec.starts_at_main && symbol.global && symbol.name == "main");
            program.entry = if matches!(self.program, Standalone(..)) {
                main.map_or(program.entry, |main| main.address)
            } else {
                first
            };
            if let Some(settings) = &spec.screen {
                program.configure_screen(settings)?;
            }
            let prepared = Prepared {
                target: self.target()?,
                program: Arc::new(program),
                spec,
                role: self.role,
                on_terminal: true,
                max_steps: USUAL_STEP_LIMIT,
            };
            let machine = prepared.runner(Audience::Recorder)?.machine;
            prepared.dumps(machine.as_ref())?;
            prepared.mismatches(machine.as_ref())?;
            Ok(prepared)
        };
        prepare().map_err(|cause: String| Report { sources, diagnostics: vec![Diagnostic::unplaced(cause)] })
    }
}

impl Prepared {
    /// Whether a person at the machine supplies the input and the keys.
    pub fn is_for_playing(&self) -> bool {
        let spec = &self.spec;
        spec.play
            || (spec.input.is_none()
                && spec.keys.is_none()
                && spec.steps.is_none()
                && self.role == Role::Plain)
    }

    /// Replaces the seed that the block gives.
    pub fn set_seed(&mut self, seed: u64) {
        self.spec.seed.0 = seed;
    }

    /// Whether the block means to end at its step limit.
    pub fn has_step_limit(&self) -> bool {
        self.spec.steps.is_some()
    }

    /// A fresh machine at the block's first instruction. The error is a cause, for a message.
    pub fn runner(&self, audience: Audience) -> Result<Runner, String> {
        let (spec, options) =
            (&self.spec, BootOptions { on_terminal: self.on_terminal, ..BootOptions::default() });
        let mut machine = self.target.boot(self.program.clone(), &options)?;
        for (name, &number) in &spec.starting_registers {
            let (name, value, _) = register(self.target, machine.as_ref(), name, number)?;
            machine.assign(name, value).ok_or_else(|| format!("`{name}` cannot be set"))?;
        }
        for cells in &spec.starting_memory {
            for (address, cell) in
                (self.address(&cells.address())?..=Address::MAX).zip(cells.contents(self.target)?)
            {
                if !machine.set_cell(address, cell) {
                    return Err(format!("the machine has no memory at {address:#x} that can hold {cell}"));
                }
            }
        }
        let files = Box::new(MemoryFiles::default());
        if let Audience::Player { seed } = audience {
            let seed = if spec.play && spec.seed.0 == 0 { seed } else { spec.seed.0 };
            return Ok(Runner::new(machine, QueueHost::new(seed, files), &[], None));
        }
        let mut host = QueueHost::new(spec.seed.0, files);
        host.feed(spec.input.as_deref().unwrap_or_default().as_bytes());
        host.end_input();
        let keys = parse_key_script(spec.keys.as_deref().unwrap_or_default())?;
        let mut runner = Runner::new(machine, host, &keys, Some(spec.steps.unwrap_or(self.max_steps)));
        runner.max_pixels = Runner::USUAL_MAX_PIXELS;
        Ok(runner)
    }

    /// Runs the block to its end at full speed, and shows the outcome to `look`.
    pub fn record<T>(&self, look: impl FnOnce(&Outcome) -> T) -> Result<T, String> {
        let (mut runner, mut written) = (self.runner(Audience::Recorder)?, Written::default());
        let ending = runner.finish_into(&mut |stream, bytes| {
            written.show(bytes);
            written.note(stream, bytes);
        });
        Ok(look(&Outcome { ending: Some(&ending), written: &written, machine: runner.machine.as_ref() }))
    }

    /// The first instructions, each with the registers that it changed.
    pub(crate) fn trace(&self) -> Result<String, String> {
        let (mut runner, mut lines) = (self.runner(Audience::Recorder)?, Vec::new());
        while lines.len() < MOST_TRACED_STEPS {
            let before = Before::step(runner.machine.as_ref());
            let progress = runner.advance(Budget::steps(1));
            runner.host.take_output();
            lines.extend(before.describe_briefly(runner.machine.as_ref(), self.target, &self.program));
            match progress {
                Progress::Ended(_) => return Ok(lines.join("\n")),
                Progress::Sleeping(until) => runner.wait_until(until),
                Progress::Running | Progress::Waiting(_) => {}
            }
        }
        Ok(lines.join("\n") + "\n…")
    }

    pub(crate) fn address(&self, text: &str) -> Result<Address, String> {
        self.program
            .address(text)
            .ok_or_else(|| format!("{} is neither a label nor an address", quoted(text)))
    }

    /// `START:N`, `START..END`, or either with `_`, which labels may hold too.
    fn range(&self, text: &str) -> Result<Range<u64>, String> {
        let within = |start: &str, second: &str, is_end: bool| {
            let (start, second) = (u64::from(self.address(start)?), u64::from(self.address(second)?));
            Ok::<_, String>(start..if is_end { second } else { start + second })
        };
        let malformed = || format!("{} is not START:LENGTH or START..END", quoted(text));
        let range = match (text.split_once(':'), text.split_once("..")) {
            (Some((start, length)), _) => within(start, length, false)?,
            (_, Some((start, end))) => within(start, end, true)?,
            _ => {
                let mut splits =
                    text.match_indices('_').map(|(index, _)| (&text[..index], &text[index + 1..]));
                splits
                    .find_map(|(start, second)| {
                        within(start, second, self.program.symbol(second).is_some()).ok()
                    })
                    .ok_or_else(malformed)?
            }
        };
        let is_fair = (range.start..=range.start + MOST_DUMPED_BYTES).contains(&range.end);
        is_fair
            .then_some(range)
            .ok_or_else(|| format!("a dump goes forwards, by at most {MOST_DUMPED_BYTES} bytes"))
    }

    /// The memory that the block asks to see, in rows.
    pub fn dumps(&self, machine: &dyn Machine) -> Result<Vec<String>, String> {
        let row = |addresses: &[u64]| {
            let cells = || addresses.iter().map(|&address| machine.cell(address.try_into().ok()?));
            let hex: String = cells().map(|cell| self.cell_text(cell) + " ").collect();
            let shown =
                |cell: Option<i64>| u8::try_from(cell?).ok().filter(|byte| (b' '..=b'~').contains(byte));
            let is_text = self.target.decimal_cells().is_none();
            let text: String =
                cells().filter(|_| is_text).map(|cell| shown(cell).map_or('.', char::from)).collect();
            format!("{}  {hex:48} {text}", self.target.address_width().digits(addresses[0] as Address))
        };
        let dump = |text: &String| {
            Ok(self
                .range(text)?
                .collect::<Vec<_>>()
                .chunks(BYTES_IN_A_ROW)
                .map(row)
                .collect::<Vec<_>>()
                .join("\n"))
        };
        self.spec.dumps.iter().map(dump).collect()
    }
}
