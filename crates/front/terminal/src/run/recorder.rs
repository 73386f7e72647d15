//! `--record`.

use std::time::Duration;

use anyhow::Result;
use asmlab_core::{Frame, Machine};
use asmlab_session::Progress;
use asmlab_system::animation::Animation;
use asmlab_system::output::OutputFile;

/// How often, in virtual time, a program that never sleeps is looked at.
const LOOK_INTERVAL: Duration = Duration::from_millis(40);

/// Films a machine's screen in virtual time.
pub(super) struct Recorder {
    /// Until the guest switches its screen on.
    file: Option<OutputFile>,
    animation: Option<Animation>,
    next_look: Duration,
}

impl Recorder {
    pub(super) fn start(file: OutputFile, machine: &dyn Machine) -> Result<Self> {
        let mut recorder = Self { file: Some(file), animation: None, next_look: LOOK_INTERVAL };
        recorder.capture(machine.screen(), machine.now())?;
        Ok(recorder)
    }

    pub(super) fn next_look(&self) -> Duration {
        self.next_look
    }

    /// Looks at the screen when the guest rests, which is when a game's picture is whole, or when it is time to.
    pub(super) fn observe(&mut self, machine: &dyn Machine, progress: &Progress) -> Result<()> {
        let now = machine.now();
        let earliest_change = self.animation.as_ref().map_or(now, Animation::earliest_change);
        let resumes = match progress {
            Progress::Sleeping(until) if *until >= earliest_change => *until,
            Progress::Waiting(_) => now,
            _ if now >= self.next_look => now,
            _ => return Ok(()),
        };
        self.next_look = resumes.saturating_add(LOOK_INTERVAL);
        self.capture(machine.screen(), now)
    }

    fn capture(&mut self, frame: Option<Frame>, now: Duration) -> Result<()> {
        let Some(frame) = frame else { return Ok(()) };
        match (self.file.take(), &mut self.animation) {
            (Some(file), animation) => *animation = Some(Animation::start(file, frame)?),
            (None, Some(animation)) => animation.show(frame, now)?,
            (None, None) => {}
        }
        Ok(())
    }

    pub(super) fn finish(mut self, machine: &dyn Machine) -> Result<()> {
        self.capture(machine.picture(), machine.now())?;
        self.animation.map_or(Ok(()), |animation| animation.finish(machine.now()))
    }
}
