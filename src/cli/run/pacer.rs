//! Keeping virtual time in step with the wall clock.

use std::time::{Duration, Instant};

/// The most that a guest is held back for having computed. A long calculation between two looks at
/// the clock then runs at full speed, while a game's delay loop takes its time.
const GREATEST_LEAD: Duration = Duration::from_millis(250);
/// The most that a guest is let catch up after a hold-up.
const GREATEST_LAG: Duration = Duration::from_millis(50);

/// The virtual time between two looks at the wall clock.
pub(super) const SLICE_TIME: Duration = Duration::from_millis(5);

/// A moment on both clocks.
pub(super) struct Pacer {
    wall: Instant,
    guest: Duration,
}

impl Pacer {
    pub(super) fn new() -> Self {
        Self { wall: Instant::now(), guest: Duration::ZERO }
    }

    pub(super) fn restart(&mut self, guest: Duration) {
        *self = Self { wall: Instant::now(), guest };
    }

    /// When the virtual time `guest` should come.
    pub(super) fn due(&mut self, guest: Duration) -> Instant {
        let now = Instant::now();
        let due = self.wall.checked_add(guest.saturating_sub(self.guest)).unwrap_or(now);
        *self = Self {
            wall: due.clamp(now.checked_sub(GREATEST_LAG).unwrap_or(now), now + GREATEST_LEAD),
            guest,
        };
        self.wall
    }
}
