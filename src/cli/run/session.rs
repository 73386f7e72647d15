//! A booted machine, run to its end on pipes or a terminal.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use asmlab_core::text::{counted, printable};
use asmlab_core::{
    Budget, Colour, Diagnostic, Ending, Host, Machine, Program, Progress, QueueHost, Runner, Stream, Target,
    trace,
};
use asmlab_debug::{Checker, Finding, Profiler, Watchers};

use super::guest_files::{GuestFiles, Refusals};
use super::pipes::Pipes;
use super::recorder::Recorder;
use super::terminal::Terminal;
use super::{SessionOptions, report};
use crate::cli::output::OutputFile;
use crate::cli::{GUEST_FAULT, LIMIT_REACHED, SUCCESS, Status, is_closed_pipe, messages, signals};

/// The most instructions between two looks at the outside world.
const SLICE_STEPS: u64 = 1 << 22;

/// A machine about to run, and what it is given.
pub struct Launch<'l> {
    pub target: &'static dyn Target,
    pub runner: Runner,
    pub program: &'l Arc<Program>,
    pub pace: Pace,
    /// Whether reaching the step limit is a failure.
    pub minds_limit: bool,
    pub screenshot: Option<&'l Path>,
    pub recording: Option<&'l Path>,
}

/// When a guest keeps to the wall clock.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    OnTerminal,
    Always,
    /// It has a script of its own, and takes nothing from a terminal.
    Never,
}

/// A guest's access to some folders, which is reported on when it is dropped.
pub struct Folders {
    refusals: Refusals,
    /// The flag that adds one.
    flag: &'static str,
}

impl Drop for Folders {
    fn drop(&mut self) {
        self.refusals.show(self.flag);
    }
}

impl SessionOptions {
    /// A run of `machine` that may use the files under `directories`.
    pub fn runner(
        &self,
        machine: Box<dyn Machine>,
        directories: &[PathBuf],
        flag: &'static str,
    ) -> Result<(Runner, Folders)> {
        let files = GuestFiles::new(directories)?;
        let folders = Folders { refusals: files.refusals(), flag };
        let host = QueueHost::new(self.seed(), Box::new(files));
        Ok((Runner::new(machine, host, self.keys(), self.max_steps), folders))
    }
}

/// Where a guest's output goes and its input comes from.
pub(super) trait Frontend {
    /// The most virtual time that the guest may run without [`Frontend::attend`] being called.
    fn slice_time(&self) -> Option<Duration>;

    fn write(&mut self, stream: Stream, bytes: &[u8]) -> io::Result<()>;

    /// Gives the guest what it needs to go on after a slice, or returns early on a signal.
    fn attend(&mut self, runner: &mut Runner, progress: &Progress) -> io::Result<()>;

    /// Shows the final state.
    fn close(&mut self, runner: &Runner) -> io::Result<()>;
}

/// How a run came to an end.
pub(super) enum Finish {
    Guest(Ending),
    /// A signal or Ctrl-C, with the exit status that stands for it.
    Interrupted(Status),
    OutputClosed,
}

impl Finish {
    pub(super) fn status(&self) -> Status {
        match self {
            Self::Guest(Ending::Exit(status)) => *status as Status,
            Self::Guest(Ending::Halt) | Self::OutputClosed => SUCCESS,
            Self::Guest(Ending::Fault(_)) => GUEST_FAULT,
            Self::Guest(Ending::StepLimit) => LIMIT_REACHED,
            Self::Interrupted(status) => *status,
        }
    }
}

impl Launch<'_> {
    /// Returns the exit status, how the guest ended if it did, and the machine.
    pub fn run(self, options: &SessionOptions) -> Result<(Status, Option<Ending>, Box<dyn Machine>)> {
        let Self { target, runner, program, .. } = self;
        let seed = runner.host.seed();
        signals::watch()?;
        let create = |path: Option<&Path>| path.map(OutputFile::create).transpose();
        let (report, screenshot, recording) =
            (create(options.report.as_deref())?, create(self.screenshot)?, create(self.recording)?);
        let recorder = recording.map(|file| Recorder::start(file, runner.machine.as_ref())).transpose()?;
        let (mut watchers, machine) = (Watchers::default(), runner.machine.as_ref());
        watchers.checker =
            options.checks(target, machine).then(|| Checker::new(program.clone(), machine)).flatten();
        watchers.profiler = options.profile.then(|| Profiler::new(machine));
        let mut session = Session {
            target,
            program,
            runner,
            recorder,
            trace: options.trace,
            is_mid_line: false,
            watchers,
            findings: Vec::new(),
        };
        let finish = if self.pace != Pace::Never && io::stdout().is_terminal() {
            let title = program.sources.files().next().map(|(_, file)| file.name.clone());
            let mut terminal = Terminal::open(&mut session.runner, title.unwrap_or_default())?;
            terminal.always_paces = options.hertz.is_some();
            session.drive(&mut terminal)?
        } else {
            session.drive(&mut if self.pace == Pace::Always { Pipes::paced() } else { Pipes::default() })?
        };

        let is_as_meant = !self.minds_limit && matches!(finish, Finish::Guest(Ending::StepLimit));
        if !is_as_meant {
            session.explain(&finish);
        }
        let status = if is_as_meant { SUCCESS } else { finish.status() };
        let machine = session.runner.machine.as_ref();
        let profile = session.watchers.profiler.map(|profiler| profiler.profile(target, program, machine));
        profile.iter().for_each(|profile| messages::plain(&format!("\n{}", profile.text().trim_end())));
        if let Some(file) = report {
            let mut report = report::json(target, machine, &finish, status, seed);
            report::add_watched(&mut report, program, options.check.then_some(&session.findings), profile);
            file.finish_with(format!("{report:#}\n").as_bytes())?;
        }
        if let Some((file, frame)) = screenshot.and_then(|file| Some((file, machine.picture()?))) {
            file.finish_with(&frame.png()?)?;
        }
        if let Some(recorder) = session.recorder {
            recorder.finish(machine)?;
        }
        Ok((
            status,
            if let Finish::Guest(ending) = finish { Some(ending) } else { None },
            session.runner.machine,
        ))
    }
}

struct Session<'s> {
    target: &'static dyn Target,
    program: &'s Program,
    runner: Runner,
    recorder: Option<Recorder>,
    trace: bool,
    /// Whether the output so far ends within a line.
    is_mid_line: bool,
    watchers: Watchers,
    findings: Vec<Finding>,
}

impl Session<'_> {
    fn drive(&mut self, frontend: &mut dyn Frontend) -> Result<Finish> {
        let finish =
            self.run_slices(frontend).and_then(|finish| Ok(frontend.close(&self.runner).map(|()| finish)?));
        finish.or_else(|error| match signals::received() {
            // After a hang-up there is no terminal left to write to.
            Some(status) => Ok(Finish::Interrupted(status)),
            None if error.downcast_ref().is_some_and(is_closed_pipe) => Ok(Finish::OutputClosed),
            None => Err(error),
        })
    }

    fn run_slices(&mut self, frontend: &mut dyn Frontend) -> Result<Finish> {
        loop {
            if let Some(status) = signals::received() {
                return Ok(Finish::Interrupted(status));
            }
            let now = self.runner.machine.now();
            let slice = Budget::steps(if self.trace { 1 } else { SLICE_STEPS })
                .ending_by(frontend.slice_time().map(|time| now.saturating_add(time)))
                .ending_by(self.recorder.as_ref().map(Recorder::next_look));
            let before = self.trace.then(|| trace::Before::step(self.runner.machine.as_ref()));
            let progress = self.watchers.advance(&mut self.runner, slice);

            if let Some(line) = before
                .and_then(|before| before.describe(self.runner.machine.as_ref(), self.target, self.program))
            {
                frontend.write(Stream::Error, format!("{}\n", printable(&line)).as_bytes())?;
            }
            for (stream, bytes) in self.runner.host.take_output() {
                self.is_mid_line = bytes.last().map_or(self.is_mid_line, |&last| last != b'\n');
                frontend.write(stream, &bytes)?;
            }
            self.show_warnings(frontend)?;
            if let Progress::Ended(ending) = progress {
                return Ok(Finish::Guest(ending));
            }
            if let Some(recorder) = &mut self.recorder {
                recorder.observe(self.runner.machine.as_ref(), &progress)?;
            }
            self.attend(frontend, &progress)?;
        }
    }

    fn show_warnings(&mut self, frontend: &mut dyn Frontend) -> io::Result<()> {
        let own = self.runner.machine.take_warnings().into_iter();
        let mut warnings: Vec<_> =
            own.map(|warning| warning.diagnostic(self.program).into_warning()).collect();
        for finding in self.watchers.take_findings() {
            if std::mem::take(&mut self.is_mid_line) {
                frontend.write(Stream::Error, b"\n")?;
            }
            warnings.push(finding.diagnostic.clone());
            self.findings.push(finding);
        }
        if warnings.is_empty() {
            return Ok(());
        }
        let is_plain = anstream::AutoStream::choice(&io::stderr()) == anstream::ColorChoice::Never;
        let colour = if is_plain { Colour::Off } else { Colour::On };
        warnings.iter().try_for_each(|warning| {
            let text = warning.render(&self.program.sources, colour);
            frontend.write(Stream::Error, format!("{text}\n\n").as_bytes())
        })
    }

    /// Has the front end attend to the guest, after a prompt if a person is about to type.
    fn attend(&mut self, frontend: &mut dyn Frontend, progress: &Progress) -> io::Result<()> {
        let is_asking = matches!(progress, Progress::Waiting(_))
            && io::stdin().is_terminal()
            && io::stderr().is_terminal();
        let Some(prompt) = is_asking.then(|| self.runner.machine.prompt()).flatten() else {
            return frontend.attend(&mut self.runner, progress);
        };
        frontend.write(Stream::Error, prompt.as_bytes())?;
        frontend.attend(&mut self.runner, progress)?;
        // Ctrl-D leaves the cursor after the prompt.
        if self.runner.host.input_has_ended() { frontend.write(Stream::Error, b"\n") } else { Ok(()) }
    }

    /// Says why the run ended, unless it did so of its own accord.
    fn explain(&self, finish: &Finish) {
        let machine = &self.runner.machine;
        if let (Finish::Guest(Ending::Halt), Some(shortage)) = (finish, machine.shortage()) {
            let place = self.program.address_width.literal(machine.pc());
            return messages::plain(&format!("note: stopped at {place}: {}", shortage.cause));
        }
        let diagnostic = match finish {
            Finish::Guest(Ending::Fault(fault)) => fault.diagnostic(self.program),
            Finish::Guest(Ending::StepLimit) => {
                let message = format!("the limit of {} was reached", counted(machine.steps(), "step"));
                let help = if self.runner.host.used_keyboard() {
                    "the program reads the keyboard: press its keys with `--keys`, or raise `--max-steps`"
                } else {
                    "look for a loop that never ends, or raise `--max-steps`"
                };
                self.program
                    .error_at(machine.pc(), message)
                    .with_label("this would have run next")
                    .with_help(help)
            }
            Finish::Guest(Ending::Halt) if machine.steps() == 0 => {
                return messages::warning(
                    "there is no instruction where the program starts",
                    "look for code that is missing, or that stands among the data",
                );
            }
            _ => return,
        };
        let note = self.program.skipped_start().map(|label| {
            format!("the run did not start at `{label}`: put that first, or pass `--start {label}`")
        });
        messages::show(&note.into_iter().fold(diagnostic, Diagnostic::with_note), &self.program.sources);
    }
}
