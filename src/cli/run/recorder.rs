//! `--record`.

use std::time::Duration;

use anyhow::Result;
use asmlab_core::{Frame, Machine, Progress};

use crate::cli::animation::Animation;
use crate::cli::output_file::OutputFile;

/// How often, in virtual time, a program that never sleeps is looked at.
const LOOK_INTERVAL: Duration = Duration::from_millis(40);

/// Films a machine's screen in virtual time.
pub(super) struct Recorder {
    animation: Animation,
    next_look: Duration,
}

impl Recorder {
    pub(super) fn start(file: OutputFile, first: Frame) -> Result<Self> {
        Ok(Self { animation: Animation::start(file, first)?, next_look: LOOK_INTERVAL })
    }

    pub(super) fn next_look(&self) -> Duration {
        self.next_look
    }

    /// Looks at the screen when the guest rests, which is when a game's picture is whole, or when it is time to.
    pub(super) fn observe(&mut self, machine: &dyn Machine, progress: &Progress) -> Result<()> {
        let now = machine.now();
        let resumes = match progress {
            Progress::Sleeping(until) if *until >= self.animation.earliest_change() => *until,
            Progress::Waiting(_) => now,
            _ if now >= self.next_look => now,
            _ => return Ok(()),
        };
        self.next_look = resumes.saturating_add(LOOK_INTERVAL);
        self.capture(machine)
    }

    fn capture(&mut self, machine: &dyn Machine) -> Result<()> {
        machine.screen().map_or(Ok(()), |frame| self.animation.show(frame, machine.now()))
    }

    pub(super) fn finish(mut self, machine: &dyn Machine) -> Result<()> {
        self.capture(machine)?;
        self.animation.finish(machine.now())
    }
}
