//! Running to the end.

use std::convert::Infallible;

use asmlab_core::{Budget, Machine, Stream};

use crate::{Ending, Limit, Progress, Remark, Session, Watcher};

/// The instructions between two looks at the limits, in a run that nobody watches.
const SLICE_STEPS: u64 = 1 << 16;

/// Where a guest's output goes and its input comes from.
pub trait Frontend {
    /// Why it cannot go on.
    type Error;

    /// How far the next slice may go.
    fn budget(&self, machine: &dyn Machine) -> Budget;

    /// Takes some of the guest's output.
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), Self::Error>;

    /// Takes what a watcher has said of the last move, before that move's output.
    fn remark(&mut self, _remark: Remark) -> Result<(), Self::Error> {
        Ok(())
    }

    /// Gives the guest what it needs after a slice, the last one included. An ending cuts the run short.
    fn attend(&mut self, session: &mut Session, progress: &Progress) -> Result<Option<Ending>, Self::Error>;
}

impl Session {
    pub fn run<F: Frontend>(&mut self, frontend: &mut F) -> Result<Ending, F::Error> {
        loop {
            let progress = self.advance(frontend.budget(self.machine.as_ref()));
            self.watchers.take_remarks().into_iter().try_for_each(|remark| frontend.remark(remark))?;
            self.host.take_output().iter().try_for_each(|(stream, bytes)| frontend.write(*stream, bytes))?;
            match (frontend.attend(self, &progress)?, progress) {
                (Some(ending), _) | (None, Progress::Ended(ending)) => return Ok(ending),
                _ => {}
            }
        }
    }

    /// Runs to the end at full speed, with the input that the host has by now.
    pub fn finish(&mut self, transcript: &mut Transcript) -> Ending {
        self.host.end_input();
        let Ok(ending) = self.run(transcript);
        ending
    }

    /// The same, with all that was written to either stream.
    pub fn finished(&mut self) -> (Ending, Vec<u8>) {
        let mut transcript = Transcript::default();
        (self.finish(&mut transcript), transcript.console)
    }
}

/// The front end of a run that nobody watches. It keeps what the run has written.
#[derive(Default)]
pub struct Transcript {
    /// Both streams, in order.
    pub console: Vec<u8>,
    /// Standard output alone.
    pub output: Vec<u8>,
    /// Standard error alone.
    pub errors: Vec<u8>,
    pub remarks: Vec<Remark>,
    /// How many bytes of each are kept, if not all.
    pub most: Option<usize>,
    /// After this many remarks the run gets only so many more steps, and ends as [`Ending::TimeUp`].
    pub enough: Option<(usize, u64)>,
    last_step: Option<u64>,
}

impl Transcript {
    /// Adds to the console alone.
    pub fn show(&mut self, bytes: &[u8]) {
        keep(&mut self.console, bytes, self.most);
    }

    /// Adds to its own stream alone.
    pub fn note(&mut self, stream: Stream, bytes: &[u8]) {
        match stream {
            Stream::Output => keep(&mut self.output, bytes, self.most),
            Stream::Error => keep(&mut self.errors, bytes, self.most),
        }
    }
}

fn keep(kept: &mut Vec<u8>, bytes: &[u8], most: Option<usize>) {
    kept.extend_from_slice(&bytes[..most.map_or(bytes.len(), |most| bytes.len().min(most - kept.len()))]);
}

impl Frontend for Transcript {
    type Error = Infallible;

    fn budget(&self, _: &dyn Machine) -> Budget {
        Budget::steps(SLICE_STEPS)
    }

    fn write(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), Infallible> {
        self.show(bytes);
        self.note(stream, bytes);
        Ok(())
    }

    fn remark(&mut self, remark: Remark) -> Result<(), Infallible> {
        self.remarks.push(remark);
        Ok(())
    }

    fn attend(&mut self, session: &mut Session, progress: &Progress) -> Result<Option<Ending>, Infallible> {
        let (steps, limits) = (session.machine.steps(), session.limits);
        let grace = self.enough.filter(|&(enough, _)| self.remarks.len() >= enough);
        let has_enough = grace.is_some_and(|(_, more)| steps >= *self.last_step.get_or_insert(steps + more));
        Ok(match *progress {
            Progress::Ended(_) => None,
            _ if has_enough => Some(Ending::TimeUp),
            Progress::Waiting(_) if limits.steps_are_planned || limits.time.is_some() => Some(Ending::TimeUp),
            Progress::Waiting(_) => Some(Ending::Limit(Limit::Key)),
            Progress::Sleeping(until) => {
                session.wait_until(until);
                None
            }
            Progress::Running | Progress::Breakpoint => None,
        })
    }
}
