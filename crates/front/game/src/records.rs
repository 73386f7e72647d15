//! The files that a game can leave behind.

use std::io::Write;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use asmlab_lambdaman::game::{Game, MOVE_TICKS, TRACE_HEADER, Tick, picture};
use asmlab_system::animation::Animation;
use asmlab_system::messages;
use asmlab_system::output::OutputFile;

const MOST_PICTURES: usize = 5000;
/// The ticks between two pictures at the usual speed, if that is more than a move.
const PICTURE_TICKS: f64 = 40.0;

pub(super) struct Records {
    trace: Option<OutputFile>,
    animation: Option<Animation>,
    screenshot: Option<OutputFile>,
    speed: f64,
    pictures: usize,
    next_picture: Tick,
    last_picture: Duration,
}

impl Records {
    pub(super) fn start(
        [trace, animation, screenshot]: [Option<&Path>; 3],
        game: &Game,
        speed: f64,
    ) -> Result<Records> {
        let create = |path: Option<&Path>| path.map(OutputFile::create).transpose();
        let mut records = Records {
            trace: create(trace)?,
            animation: create(animation)?
                .map(|file| Animation::start(file, picture(game.board())))
                .transpose()?,
            screenshot: create(screenshot)?,
            speed,
            pictures: 0,
            next_picture: 0,
            last_picture: Duration::ZERO,
        };
        records.trace_line(|| TRACE_HEADER.to_owned())?;
        records.note(game)?;
        Ok(records)
    }

    fn trace_line(&mut self, line: impl FnOnce() -> String) -> Result<()> {
        let Some(file) = &mut self.trace else { return Ok(()) };
        writeln!(file, "{}", line()).with_context(|| file.failure())
    }

    /// Records the tick that has just been played.
    pub(super) fn note(&mut self, game: &Game) -> Result<()> {
        self.trace_line(|| game.trace_row())?;
        let tick = game.board().tick;
        if let Some(animation) = &mut self.animation
            && tick >= self.next_picture
            && self.pictures < MOST_PICTURES
        {
            self.next_picture = tick + MOVE_TICKS.max((PICTURE_TICKS * self.speed) as Tick);
            self.pictures += 1;
            self.last_picture = Duration::from_millis(tick.into()).div_f64(self.speed);
            animation.show(picture(game.board()), self.last_picture)?;
        }
        Ok(())
    }

    pub(super) fn finish(self, game: &Game) -> Result<()> {
        self.trace.map(OutputFile::commit).transpose()?;
        if let Some(file) = self.screenshot {
            file.finish_with(&picture(game.board()).png()?)?;
        }
        let Some(mut animation) = self.animation else { return Ok(()) };
        if self.pictures == MOST_PICTURES {
            let message = format!("the recording skips to the end after {MOST_PICTURES} pictures");
            messages::warning(&message, "a higher `--speed` needs fewer");
        }
        let end = self.last_picture + Duration::from_millis(MOVE_TICKS.into()).div_f64(self.speed);
        animation.show(picture(game.board()), end)?;
        animation.finish(end)
    }
}
