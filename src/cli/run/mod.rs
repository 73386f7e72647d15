//! `asmlab run`.

mod guest_files;
mod options;
mod pictures;
mod pipes;
mod report;
mod signals;
mod terminal;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Error, Result, bail};
use asmlab_core::text::{counted, printable, quoted};
use asmlab_core::{
    Bitmap, Budget, Diagnostic, Ending, Program, Progress, QueueHost, Runner, Stream, Target, trace,
};

use self::guest_files::GuestFiles;
pub use self::options::RunOptions;
use self::pictures::Recorder;
use self::pipes::Pipes;
use self::terminal::Terminal;
use super::load::{Loaded, SourceOptions};
use super::output_file::OutputFile;
use super::{GUEST_FAULT, LIMIT_REACHED, SUCCESS, Status, is_closed_pipe, messages};

/// The most instructions between two looks at the outside world.
const SLICE_STEPS: u64 = 1 << 22;

#[derive(clap::Args)]
pub struct Arguments {
    /// The source files, which are linked in this order, or one memory image
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    run: RunOptions,

    #[command(flatten)]
    source: SourceOptions,
}

/// Where a guest's output goes and its input comes from.
trait Frontend {
    /// The most virtual time that the guest may run without [`Frontend::attend`] being called.
    fn slice_time(&self) -> Option<Duration>;

    fn write(&mut self, stream: Stream, bytes: &[u8]) -> io::Result<()>;

    /// Gives the guest what it needs to go on after a slice, or returns early on a signal.
    fn attend(&mut self, runner: &mut Runner, progress: &Progress) -> io::Result<()>;

    /// Shows the final state.
    fn close(&mut self, runner: &Runner) -> io::Result<()>;
}

/// How a run came to an end.
enum Finish {
    Guest(Ending),
    /// A signal or Ctrl-C, with the exit status that stands for it.
    Interrupted(Status),
    OutputClosed,
}

impl Finish {
    fn status(&self) -> Status {
        match self {
            Self::Guest(Ending::Exit(status)) => *status as Status,
            Self::Guest(Ending::Halt) | Self::OutputClosed => SUCCESS,
            Self::Guest(Ending::Fault(_)) => GUEST_FAULT,
            Self::Guest(Ending::StepLimit) => LIMIT_REACHED,
            Self::Interrupted(status) => *status,
        }
    }
}

pub fn main(arguments: &Arguments) -> Result<Status> {
    run(arguments.source.load_paths(&arguments.files)?, &arguments.run)
}

pub fn run(Loaded { target, mut program }: Loaded, options: &RunOptions) -> Result<Status> {
    set_up_screen(&mut program, options)?;
    if let Some(start) = &options.start {
        program.entry = program
            .address(start)
            .with_context(|| format!("--start: there is no label {}", quoted(start)))?;
    }
    let program = Arc::new(program);
    let machine = target.boot(program.clone(), &options.boot()).map_err(Error::msg)?;
    let files = GuestFiles::new(&options.directories)?;
    let refusals = files.refusals();
    let seed = options.seed();
    let runner =
        Runner::new(machine, QueueHost::new(seed, Box::new(files)), options.keys(), options.max_steps);

    signals::watch()?;
    let create = |path: &Option<PathBuf>| {
        path.as_ref().map(|path| OutputFile::create(path, &program.sources)).transpose()
    };
    let (report, screenshot, recording) =
        (create(&options.report)?, create(&options.screenshot)?, create(&options.record)?);
    let recorder = recording
        .zip(runner.machine.screen())
        .map(|(file, frame)| Recorder::start(file, frame))
        .transpose()?;
    let mut session = Session { target, program: &program, runner, recorder, trace: options.trace };
    let finish = if io::stdout().is_terminal() {
        let title = program.sources.files().next().map(|(_, file)| file.name.clone());
        let mut terminal = Terminal::open(&mut session.runner, title.unwrap_or_default())?;
        session.drive(&mut terminal)?
    } else {
        session.drive(&mut Pipes::default())?
    };

    refusals.show();
    session.explain(&finish);
    let machine = session.runner.machine.as_ref();
    if let Some(file) = report {
        file.finish_with(report::json(target, machine, &finish, seed).as_bytes())?;
    }
    if let Some((file, frame)) = screenshot.and_then(|file| Some((file, machine.screen()?))) {
        file.finish_with(&pictures::png(&frame)?)?;
    }
    if let Some(recorder) = session.recorder {
        recorder.finish(machine)?;
    }
    Ok(finish.status())
}

fn set_up_screen(program: &mut Program, options: &RunOptions) -> Result<()> {
    if let Some(settings) = &options.screen {
        let mut screen = program.screen.unwrap_or_default();
        if let Some(problem) = screen.configure(settings, program).first() {
            bail!("--screen: {}", problem.message);
        }
        program.screen = Some(screen);
    } else if program.screen.is_none() && (options.screenshot.is_some() || options.record.is_some()) {
        let help = "set it up with a `# @screen` comment or with `--screen`";
        messages::warning(
            "the program does not say where its screen is, so the picture is of the default one",
            help,
        );
        program.screen = Some(Bitmap::default());
    }
    Ok(())
}

struct Session<'s> {
    target: &'static dyn Target,
    program: &'s Program,
    runner: Runner,
    recorder: Option<Recorder>,
    trace: bool,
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
            let progress = self.runner.advance(slice);

            if let Some(line) = before
                .and_then(|before| before.describe(self.runner.machine.as_ref(), self.target, self.program))
            {
                frontend.write(Stream::Error, format!("{}\n", printable(&line)).as_bytes())?;
            }
            for (stream, bytes) in self.runner.host.take_output() {
                frontend.write(stream, &bytes)?;
            }
            if let Progress::Ended(ending) = progress {
                return Ok(Finish::Guest(ending));
            }
            if let Some(recorder) = &mut self.recorder {
                recorder.observe(self.runner.machine.as_ref(), &progress)?;
            }
            frontend.attend(&mut self.runner, &progress)?;
        }
    }

    /// Says why the run ended, unless it did so of its own accord.
    fn explain(&self, finish: &Finish) {
        let machine = &self.runner.machine;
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
                    "code goes after `.text`",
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
