//! A run to its end, on pipes or on a terminal.

mod controls;
mod display;
mod layout;
mod models;
mod recorder;
mod report;
mod terminal;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Error, Result};
use asmlab_core::text::printable;
use asmlab_core::{Budget, Colour, Machine, Stream};
use asmlab_session::{Ending, Finding, Frontend, Limit, Progress, Remark, Session};
use asmlab_system::output::OutputFile;
use asmlab_system::{is_closed_pipe, messages, signals};
use asmlab_watchers::{Checker, Profiler, Tracer};

use self::recorder::Recorder;
pub(crate) use self::report::FinalFiles;
use self::terminal::Terminal;
use crate::pipes::{Pipes, Streams};

/// The most instructions between two looks at the outside world.
const SLICE_STEPS: u64 = 1 << 22;

/// How a run is shown, and what it leaves behind.
#[derive(Clone, Default)]
pub struct Showing {
    pub pace: Pace,
    /// The user has set the clock, so on a terminal even a guest that only computes keeps to it.
    pub has_set_clock: bool,
    pub trace: bool,
    pub check: bool,
    pub profile: bool,
    pub report: Option<PathBuf>,
    pub screenshot: Option<PathBuf>,
    pub recording: Option<PathBuf>,
}

/// When a guest keeps to the wall clock.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Pace {
    #[default]
    OnTerminal,
    Always,
    /// It has a script of its own, and takes nothing from a terminal.
    Never,
}

impl Showing {
    /// Gives a run the watchers that were asked for.
    pub(crate) fn add_watchers(&self, session: &mut Session) {
        if self.trace {
            session.watchers.add(Tracer::new(session).for_a_file());
        }
        if self.profile {
            session.watchers.add(Profiler::new(session));
        }
        if self.check && Checker::add_to(session).is_none() {
            let name = session.target.name();
            messages::plain(&format!(
                "note: --check has nothing to look for on {name}, whose programs have no conventions to keep"
            ));
        }
    }

    /// Runs to the end, and says why if the guest did not end of its own accord.
    pub fn run(&self, session: &mut Session) -> Result<Ending> {
        signals::watch()?;
        let files = FinalFiles::create(self)?;
        let record = |path: &PathBuf| Recorder::start(OutputFile::create(path)?, session.machine.as_ref());
        let recorder = self.recording.as_ref().map(record).transpose()?;
        self.add_watchers(session);
        let streams: Box<dyn Streams> = match self.pace {
            Pace::OnTerminal | Pace::Always if io::stdout().is_terminal() => {
                Box::new(Terminal::open(session, self.has_set_clock)?)
            }
            Pace::Always => Box::new(Pipes::paced()),
            _ => Box::new(Pipes::default()),
        };
        let mut attendant =
            Attendant { streams, recorder, is_mid_line: false, findings: Vec::new(), findings_shown: 0 };
        let ending = session
            .run(&mut attendant)
            .and_then(|ending| Ok(attendant.streams.close(session).map(|()| ending)?));
        let Attendant { recorder, findings, streams, .. } = attendant;
        drop(streams);
        let ending = ending.or_else(|error| match signals::received() {
            // After a hang-up there is no terminal left to write to.
            Some(status) => Ok(Ending::Interrupted(status)),
            None if error.downcast_ref().is_some_and(is_closed_pipe) => Ok(Ending::Interrupted(0)),
            None => Err(error),
        })?;
        explain(session, &ending);
        let machine = session.machine.as_ref();
        let profiler = session.watchers.get::<Profiler>();
        let profile = profiler.map(|it| it.profile(session.target, &session.program, machine));
        profile.iter().for_each(|profile| messages::plain(&format!("\n{}", profile.text().trim_end())));
        models::show(session);
        files.finish(session, &ending, ending.status(), self.check.then_some(&findings), profile)?;
        recorder.map_or(Ok(()), |recorder| recorder.finish(machine)).map(|()| ending)
    }
}

/// What stands between a run and its streams.
struct Attendant {
    streams: Box<dyn Streams>,
    recorder: Option<Recorder>,
    /// Whether the output so far ends within a line.
    is_mid_line: bool,
    findings: Vec<Finding>,
    findings_shown: usize,
}

impl Frontend for Attendant {
    type Error = Error;

    fn budget(&self, machine: &dyn Machine) -> Budget {
        let end_after = |time: Duration| machine.now().saturating_add(time);
        Budget::steps(SLICE_STEPS)
            .ending_by(self.streams.slice_time().map(end_after))
            .ending_by(self.recorder.as_ref().map(Recorder::next_look))
    }

    fn write(&mut self, stream: Stream, bytes: &[u8]) -> Result<()> {
        self.is_mid_line = bytes.last().map_or(self.is_mid_line, |&last| last != b'\n');
        Ok(self.streams.write(stream, bytes)?)
    }

    fn remark(&mut self, remark: Remark) -> Result<()> {
        match remark {
            Remark::Line(line) => {
                self.streams.write(Stream::Error, printable(&line).as_bytes())?;
                self.streams.write(Stream::Error, b"\n")?;
            }
            Remark::Finding(finding) => self.findings.push(finding),
        }
        Ok(())
    }

    fn attend(&mut self, session: &mut Session, progress: &Progress) -> Result<Option<Ending>> {
        self.show_warnings(session)?;
        if matches!(progress, Progress::Ended(_)) {
            return Ok(None);
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.observe(session.machine.as_ref(), progress)?;
        }
        let is_asking = matches!(progress, Progress::Waiting(_))
            && io::stdin().is_terminal()
            && io::stderr().is_terminal();
        let prompt = is_asking.then(|| session.machine.abilities().console?.prompt()).flatten();
        prompt.iter().try_for_each(|prompt| self.streams.write(Stream::Error, prompt.as_bytes()))?;
        self.streams.attend(session, progress)?;
        // Ctrl-D leaves the cursor after the prompt.
        if prompt.is_some() && session.host.input_has_ended() {
            self.streams.write(Stream::Error, b"\n")?;
        }
        Ok(signals::received().map(Ending::Interrupted))
    }
}

impl Attendant {
    fn show_warnings(&mut self, session: &mut Session) -> io::Result<()> {
        let findings = &self.findings[std::mem::replace(&mut self.findings_shown, self.findings.len())..];
        if !findings.is_empty() && std::mem::take(&mut self.is_mid_line) {
            self.streams.write(Stream::Error, b"\n")?;
        }
        let warnings = session.machine.take_warnings();
        let own = warnings.into_iter().map(|it| it.diagnostic(&session.program).into_warning());
        own.chain(findings.iter().map(|finding| finding.diagnostic.clone())).try_for_each(|warning| {
            let is_plain = anstream::AutoStream::choice(&io::stderr()) == anstream::ColorChoice::Never;
            let text =
                warning.render(&session.program.sources, if is_plain { Colour::Off } else { Colour::On });
            self.streams.write(Stream::Error, format!("{text}\n\n").as_bytes())
        })
    }
}

fn explain(session: &Session, ending: &Ending) {
    let (program, machine) = (&session.program, session.machine.as_ref());
    let help = match ending {
        Ending::Short(_) => {
            let place = program.space.literal(machine.pc());
            return messages::plain(&format!("note: at {place}, the program {ending}"));
        }
        Ending::Halt if machine.steps() == 0 => {
            let help = "look for code that is missing, or that stands among the data";
            return messages::warning("there is no instruction where the program starts", help);
        }
        Ending::Limit(Limit::Steps(_)) if session.host.used_keyboard() => {
            Some("the program reads the keyboard: press its keys with `--keys`, or raise `--max-steps`")
        }
        Ending::Limit(_) => Some("look for a loop that never ends, or raise `--max-steps`"),
        _ => None,
    };
    let Some(mut error) = ending.diagnostic(program, machine) else { return };
    if let Some(label) = program.skipped_start() {
        let advice = format!("put that first, or pass `--start {label}`");
        error = error.with_note(format!("the run did not start at `{label}`: {advice}"));
    }
    messages::show(&error.with_optional_help(help.map(str::to_owned)), &program.sources);
}
