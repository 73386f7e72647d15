//! The command processor: the prompt, and the loading of programs.

mod batch;
mod built_in;
mod command_line;

use std::collections::VecDeque;

use asmlab_core::text::{printable, quoted};
use asmlab_core::{Stop, Stream};

use self::command_line::{LONGEST_TAIL, Word};
pub(crate) use self::command_line::{command_tail, pass_tail};
use crate::cpm::bdos::Bdos;
use crate::cpm::console::Line;
use crate::cpm::drives::{Area, Path};
use crate::cpm::memory_map::{self, PROGRAM_START, RECORD, SYSTEM_START, USER_AND_DRIVE, store};
use crate::cpm::name::Name;
use crate::cpm::system::{Call, Outcome};

const CONTROL_D: u8 = 0x04;
/// The exit status after a command that could not be carried out.
const WRONG_COMMAND: u8 = 2;
/// The same after a program that has shown that it failed, and has set none.
const FAILED: u8 = 1;

/// The command processor's state. The default is for a run whose program is in memory already.
#[derive(Clone, Default)]
pub(crate) struct Ccp {
    /// The exit status of the last command.
    pub(crate) status: u8,
    has_prompt: bool,
    /// The command that the run was started for.
    first_command: Option<Vec<u8>>,
    stage: Stage,
    /// The lines that submit files have yet to give.
    batch: VecDeque<Vec<u8>>,
    /// The last command came from the batch.
    is_in_batch: bool,
    /// The batch has said XSUB, so programs read its lines too.
    feeds_programs: bool,
    /// The running program has made the file from which CP/M takes its next commands.
    has_chained: bool,
    /// It has deleted that file, and not made it again.
    has_cancelled: bool,
}

#[derive(Clone, Copy, Default)]
enum Stage {
    /// A program runs, or has just ended.
    #[default]
    InProgram,
    BetweenCommands,
    AtPrompt,
    /// `ERA *.*` has asked whether it is meant.
    Confirming(Path),
}

/// Why a command could not be carried out.
struct Refusal {
    /// In the words of the original, for the prompt.
    terse: String,
    /// For standard error, when there is no prompt.
    cause: String,
}

impl Refusal {
    fn new(terse: &str, cause: impl Into<String>) -> Self {
        Self { terse: terse.to_owned(), cause: cause.into() }
    }

    fn not_understood(text: &[u8], cause: impl Into<String>) -> Self {
        let word = text.trim_ascii().split(u8::is_ascii_whitespace).next().unwrap_or_default();
        Self::new(&format!("{}?", printable(&String::from_utf8_lossy(word))), cause)
    }
}

impl Ccp {
    pub(crate) fn with_prompt() -> Self {
        Self { has_prompt: true, ..Self::default() }
    }

    fn has_lines_left(&self) -> bool {
        self.batch.iter().any(|line| !line.trim_ascii().is_empty())
    }

    pub(crate) fn with_command(name: &str, tail: &[u8]) -> Self {
        Self { first_command: Some([name.as_bytes(), tail].concat()), ..Self::default() }
    }
}

impl Call<'_> {
    /// The prompt's drive and user.
    fn area(&self) -> Area {
        let (user, drive) = (self.cpu.memory[USER_AND_DRIVE] >> 4, self.cpu.memory[USER_AND_DRIVE] & 0x0f);
        Area { drive: if self.cpm.drives.exists(drive) { drive } else { 0 }, user }
    }

    fn set_area(&mut self, area: Area) {
        self.cpu.memory[USER_AND_DRIVE] = area.user << 4 | area.drive;
    }

    /// Deals with one command. Unless that starts a program, the processor comes back here.
    pub(crate) fn warm_boot(&mut self) -> Outcome {
        let result = match self.cpm.ccp.stage {
            Stage::InProgram => {
                memory_map::install(self.cpu);
                self.cpm.console.reset();
                self.cpm.head = Default::default();
                self.cpm.drives.close_all(self.host.files());
                self.judge_program();
                self.cpm.ccp.stage = Stage::BetweenCommands;
                self.continue_batch();
                Ok(())
            }
            Stage::BetweenCommands => self.next_command()?,
            Stage::AtPrompt | Stage::Confirming(_) => self.typed_command()?,
        };
        if let Err(refusal) = result {
            self.refuse(&refusal);
        }
        if !matches!(self.cpm.ccp.stage, Stage::InProgram) {
            self.cpu.state.pc -= 1;
        }
        Ok(())
    }

    fn next_command(&mut self) -> Outcome<Result<(), Refusal>> {
        if let Some(command) = self.cpm.ccp.first_command.take() {
            let has_late_flag = command.split(|byte| b" =".contains(byte)).any(|word| word == b"--DRIVE");
            let advice = if has_late_flag { "; `--drive` goes before the program's name" } else { "" };
            return Ok(self.command(&command)?.map_err(|it| Refusal { cause: it.cause + advice, ..it }));
        }
        let line = self.cpm.ccp.batch.pop_front();
        self.cpm.ccp.is_in_batch = line.is_some();
        if line.is_none() && !self.cpm.ccp.has_prompt {
            return Err(Stop::Exit(0));
        }
        let area = self.area();
        let user = if area.user == 0 { String::new() } else { area.user.to_string() };
        self.print(format!("\r\n{user}{}>", area.letter()).as_bytes());
        let Some(line) = line else {
            (self.cpm.ccp.stage, self.cpm.ccp.feeds_programs) = (Stage::AtPrompt, false);
            return Ok(Ok(()));
        };
        self.print(&[&line[..], b"\r\n"].concat());
        self.command(&line)
    }

    fn typed_command(&mut self) -> Outcome<Result<(), Refusal>> {
        if self.cpm.console.takes_first(CONTROL_D, self.host)? {
            return Err(Stop::Exit(0));
        }
        let line = self.cpm.console.read_line(LONGEST_TAIL, self.host)?;
        let stage = std::mem::replace(&mut self.cpm.ccp.stage, Stage::BetweenCommands);
        let Line::Text(line) = line else { return Ok(Ok(())) };
        if !line.is_empty() {
            self.print(b"\n");
        }
        match stage {
            Stage::Confirming(pattern) if line.eq_ignore_ascii_case(b"y") => Ok(self.erase_now(pattern)),
            Stage::Confirming(_) => Ok(Ok(())),
            _ => self.command(&line),
        }
    }

    /// Gives a status to a program that has failed without one. At the prompt, a person reads the messages.
    fn judge_program(&mut self) {
        let gap = if self.cpm.failures.is_within_line() { "\n" } else { "" };
        let told = self.cpm.failures.take().map(|line| format!("it printed {}", quoted(&line)));
        self.cpm.failures.begin(b"");
        let has_cancelled = std::mem::take(&mut self.cpm.ccp.has_cancelled);
        let cause =
            told.or(has_cancelled.then(|| "it deleted $$$.SUB, as a tool does after errors".to_owned()));
        let is_in_program = matches!(self.cpm.ccp.stage, Stage::InProgram);
        if let Some(cause) =
            cause.filter(|_| is_in_program && !self.cpm.ccp.has_prompt && self.cpm.ccp.status == 0)
        {
            self.cpm.ccp.status = FAILED;
            self.cpm.ccp.batch.clear();
            self.host.write(Stream::Error, format!("{gap}error: the program failed: {cause}\n").as_bytes());
        }
    }

    /// The exit status of a run that ends here. A command that is cut short must not pass for a success.
    pub(crate) fn final_status(&mut self) -> u8 {
        self.judge_program();
        let is_waiting = match self.cpm.ccp.stage {
            Stage::InProgram => self.cpm.ccp.is_in_batch,
            Stage::Confirming(_) => !self.cpm.ccp.has_prompt,
            _ => false,
        };
        if is_waiting || self.cpm.ccp.has_lines_left() {
            self.cut_short("the input ended while a command was waiting for it");
        }
        self.cpm.ccp.status
    }

    /// How a run ends whose program has halted for good.
    pub(crate) fn halt(&mut self) -> Stop {
        self.judge_program();
        if self.cpm.ccp.has_lines_left() {
            self.cut_short("the program halted in the middle of a batch");
        }
        if self.cpm.ccp.status == 0 { Stop::Halt } else { Stop::Exit(self.cpm.ccp.status.into()) }
    }

    fn cut_short(&mut self, cause: &str) {
        self.refuse(&Refusal::new("", cause));
        self.cpm.ccp.status = WRONG_COMMAND;
    }

    /// A person who types a long name means the host's file of that name. Old batches count on its being cut.
    fn check_length(&self, word: Word) -> Result<(), Refusal> {
        let cause =
            || format!("CP/M's names have 8 and 3 characters at most, so this would mean {}", word.name);
        let is_refused = word.is_cut && !self.cpm.ccp.is_in_batch;
        if is_refused { Err(Refusal::new("NAME TOO LONG", cause())) } else { Ok(()) }
    }

    /// Ends the running program, which must not go on as if a file were merely missing.
    pub(crate) fn abandon(&mut self, cause: String) {
        self.refuse(&Refusal::new(&format!("\r\n{cause}"), cause));
        self.cpu.state.pc = 0;
    }

    fn refuse(&mut self, refusal: &Refusal) {
        self.cpm.ccp.batch.clear();
        if self.cpm.ccp.has_prompt {
            self.print(format!("{}\r\n", refusal.terse).as_bytes());
        } else {
            self.cpm.ccp.status = WRONG_COMMAND;
            self.host.write(Stream::Error, format!("error: {}\n", printable(&refusal.cause)).as_bytes());
        }
    }

    fn command(&mut self, line: &[u8]) -> Outcome<Result<(), Refusal>> {
        let line = line.trim_ascii_start().to_ascii_uppercase();
        let (word, tail) = Word::parse(&line);
        if line.is_empty() || line.starts_with(b";") {
            return Ok(Ok(()));
        } else if (word, tail.trim_ascii()) == (Word::parse(b"EXIT").0, b"") {
            self.cpm.ccp.batch.clear();
            return Err(Stop::Exit(0));
        }
        self.cpm.drives.long_names.begin(tail);
        Ok(self.built_in(word, tail).unwrap_or_else(|| self.load(&line, word, tail)))
    }

    /// Finds a program or a submit file: on the drive named, or else on the current one and then the others.
    fn locate(&mut self, word: Word, kinds: &[&[u8]]) -> Option<Path> {
        let current = word.path(self.area()).0;
        let others = self.cpm.drives.numbers().filter(|_| word.drive.is_none());
        let drives: Vec<u8> = std::iter::once(current.drive).chain(others).collect();
        let names: Vec<Name> =
            (kinds.iter().filter(|&&kind| word.name.kind().is_empty() || word.name.kind() == kind))
                .map(|kind| word.name.with_kind(kind))
                .collect();
        let areas = drives.into_iter().flat_map(|drive| [current.user, 0].map(|user| Area { drive, user }));
        let mut paths = areas.flat_map(|area| names.iter().map(move |&name| (area, name)));
        paths.find(|&path| self.cpm.drives.records(self.host.files(), path).is_ok())
    }

    fn load(&mut self, line: &[u8], word: Word, tail: &[u8]) -> Result<(), Refusal> {
        self.typed_path(word)?;
        let typed = String::from_utf8_lossy(&line[..line.len() - tail.len()]);
        let missing = format!("there is no program {typed}: no drive has such a .COM or .SUB file");
        let path =
            self.locate(word, &[b"COM", b"SUB"]).ok_or_else(|| Refusal::not_understood(line, missing))?;
        if path.1.kind() == b"SUB" {
            return self.submit(path, tail);
        }
        let room = usize::from(SYSTEM_START - PROGRAM_START);
        let bad_load = |cause| Err(Refusal::new("BAD LOAD", cause));
        let code = match self.cpm.drives.read(self.host.files(), path, 0, room + RECORD) {
            Ok(code) if code.len() <= room && tail.len() <= LONGEST_TAIL => code,
            Ok(_) => return bad_load(format!("{typed} or its arguments do not fit in memory")),
            Err(error) => return bad_load(format!("cannot read {}: {error}", path.1)),
        };
        memory_map::leave_prompt_behind(self.cpu);
        store(self.cpu, PROGRAM_START, &code);
        pass_tail(self.cpu, tail);
        self.cpm.failures.begin(path.1.stem());
        self.cpm.ccp.has_cancelled = false;
        self.cpm.bdos = Bdos::new(self.area());
        (self.cpu.state.pc, self.cpm.ccp.stage, self.cpm.ccp.status) = (PROGRAM_START, Stage::InProgram, 0);
        Ok(())
    }
}
