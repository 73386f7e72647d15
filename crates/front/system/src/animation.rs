//! GIF files, with a frame for each change of a picture.

use std::ops::Range;
use std::time::Duration;

use anyhow::{Context, Result};
use asmlab_core::Frame;

use crate::output::OutputFile;

/// Viewers slow down a GIF whose frames are shorter.
const SHORTEST_FRAME: Duration = Duration::from_millis(20);
/// How long the last frame stays before the animation starts again.
const LAST_FRAME: Duration = Duration::from_secs(2);
/// From 1 to 30; it matters only for a frame of more than 256 colours.
const QUANTISER_SPEED: i32 = 10;

pub struct Animation {
    encoder: gif::Encoder<OutputFile>,
    /// The last picture written.
    written: Option<Frame>,
    /// The picture after it, which is written when its duration is known, and the time it appeared.
    held: (Frame, Duration),
}

impl Animation {
    pub fn start(file: OutputFile, first: Frame) -> Result<Self> {
        let mut encoder = gif::Encoder::new(file, first.width() as u16, first.height() as u16, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self { encoder, written: None, held: (first, Duration::ZERO) })
    }

    /// The first moment at which another picture can appear.
    pub fn earliest_change(&self) -> Duration {
        self.held.1.saturating_add(SHORTEST_FRAME)
    }

    /// Shows `frame` from `now` on.
    pub fn show(&mut self, frame: Frame, now: Duration) -> Result<()> {
        let (frame, earliest) = (stretched_like(&self.held.0, frame), self.earliest_change());
        if frame == self.held.0 || (self.written.is_none() && now < earliest) {
            self.held.0 = frame;
            return Ok(());
        }
        self.write_held(now.max(earliest))?;
        self.written = Some(std::mem::replace(&mut self.held, (frame, now.max(earliest))).0);
        Ok(())
    }

    fn write_held(&mut self, until: Duration) -> Result<()> {
        let (frame, since) = &self.held;
        let (columns, rows) = changed_cells(self.written.as_ref(), frame);
        let (width, height) = (columns.len() * frame.cell_width, rows.len() * frame.cell_height);
        let pixels = frame.rgb(columns.clone(), rows.clone());
        let hundredths = until.as_millis() / 10 - since.as_millis() / 10;
        let image = gif::Frame {
            left: (columns.start * frame.cell_width) as u16,
            top: (rows.start * frame.cell_height) as u16,
            delay: hundredths.try_into().unwrap_or(u16::MAX),
            ..gif::Frame::from_rgb_speed(width as u16, height as u16, &pixels, QUANTISER_SPEED)
        };
        self.encoder.write_frame(&image).with_context(|| self.encoder.get_ref().failure())
    }

    pub fn finish(mut self, now: Duration) -> Result<()> {
        self.write_held(self.held.1.max(now).saturating_add(LAST_FRAME))?;
        let failure = self.encoder.get_ref().failure();
        self.encoder.into_inner().context(failure)?.commit()
    }
}

/// A GIF has one size, so a screen that is resized is scaled to the size that it had first.
fn stretched_like(model: &Frame, frame: Frame) -> Frame {
    let Frame { columns, rows, .. } = *model;
    if (frame.columns, frame.rows) == (columns, rows) {
        return frame;
    }
    let cell =
        |index| frame.cell(index % columns * frame.columns / columns, index / columns * frame.rows / rows);
    Frame { cells: (0..columns * rows).map(cell).collect(), ..*model }
}

/// The columns and rows of the smallest rectangle around the cells that differ.
fn changed_cells(old: Option<&Frame>, new: &Frame) -> (Range<usize>, Range<usize>) {
    let changed =
        (0..new.cells.len()).filter(|&index| old.is_none_or(|old| old.cells[index] != new.cells[index]));
    let cell = |index| [index % new.columns, index / new.columns].map(|place| place..place + 1);
    let joined = |a: Range<usize>, b: Range<usize>| a.start.min(b.start)..a.end.max(b.end);
    changed
        .map(cell)
        .reduce(|[x, y], [other_x, other_y]| [joined(x, other_x), joined(y, other_y)])
        .unwrap_or([0..1, 0..1])
        .into()
}
