//! How far a run may go.

use std::fmt;
use std::time::Duration;

use asmlab_core::text::counted;

/// A run that nobody watches may move a byte through system calls for each step of its limit, and at least this many.
const LEAST_TRAFFIC: usize = 64 << 20;
/// It may paint so many pixels for each step, and at least so many.
const PIXELS_FOR_A_STEP: u64 = 4096;
const LEAST_PIXELS: u64 = 1 << 31;
/// The most pixels for each so many steps, as a game that never ends may take hours to use those up. It is about
/// 28,000 frames of 640 by 480 pixels, each cleared and then shown.
const MOST_PIXELS: u64 = 1 << 34;
const STEPS_FOR_MOST_PIXELS: u64 = 100_000_000;
/// A run of a set time may paint these besides, which is more than that time allows plain drawing.
const PIXELS_FOR_A_MILLISECOND: u64 = 1 << 19;

/// How far a run may go. Whatever is `None` has no limit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    pub steps: Option<u64>,
    /// Whether the run is meant to last for just those.
    pub steps_are_planned: bool,
    /// The virtual time for which it is meant to last.
    pub time: Option<Duration>,
    /// The pixels that system calls paint.
    pub pixels: Option<u64>,
    /// The bytes that system calls move to and from files and memory.
    pub traffic: Option<usize>,
    pub output: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Steps(u64),
    Pixels,
    Traffic(usize),
    Output(usize),
    /// The guest waits for a key, and nobody is there.
    Key,
}

impl Limits {
    /// For a run that nobody watches. One instruction can copy or paint megabytes, so steps alone bound no time.
    pub fn unattended(steps: u64, steps_are_planned: bool, time: Option<Duration>) -> Self {
        // A game that is watched for so many steps draws all the time.
        let least = if steps_are_planned { MOST_PIXELS } else { LEAST_PIXELS };
        let most = MOST_PIXELS.saturating_mul(steps.div_ceil(STEPS_FOR_MOST_PIXELS).max(1));
        let timed = (time.unwrap_or_default().as_millis() as u64).saturating_mul(PIXELS_FOR_A_MILLISECOND);
        let pixels = Some(steps.saturating_mul(PIXELS_FOR_A_STEP).clamp(least, most).saturating_add(timed));
        let traffic = Some(usize::try_from(steps).unwrap_or(usize::MAX).max(LEAST_TRAFFIC));
        Self { steps: Some(steps), steps_are_planned, time, pixels, traffic, output: None }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let limit = match *self {
            Self::Steps(steps) => format!("of {}", counted(steps, "step")),
            Self::Pixels => "on drawing".to_owned(),
            Self::Traffic(bytes) => format!("of {} MiB moved to and from files and memory", bytes >> 20),
            Self::Output(bytes) => format!("of {} MiB of output", bytes >> 20),
            Self::Key => return out.write_str("it waits for a key that never comes"),
        };
        write!(out, "the limit {limit} was reached")
    }
}
