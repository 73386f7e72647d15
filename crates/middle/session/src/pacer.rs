//! Keeping virtual time in step with a wall clock, which the front end reads.

use std::time::Duration;

/// The most that a guest is held back for having computed. A long calculation between two looks at
/// the clock then runs at full speed, while a game's delay loop takes its time.
const GREATEST_LEAD: Duration = Duration::from_millis(250);
/// The most that a guest is let catch up after a hold-up.
const GREATEST_LAG: Duration = Duration::from_millis(50);
const LONGEST_SLICE: Duration = Duration::from_millis(5);

/// A moment on both clocks.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pacer {
    /// The time on the wall clock.
    pub wall: Duration,
    /// The virtual time.
    pub guest: Duration,
}

impl Pacer {
    /// How long from `now` until the virtual time `guest` should come.
    pub fn wait(&mut self, guest: Duration, now: Duration) -> Duration {
        let due = self.wall.saturating_add(guest.saturating_sub(self.guest));
        *self = Self { wall: due.clamp(now.saturating_sub(GREATEST_LAG), now + GREATEST_LEAD), guest };
        self.wall.saturating_sub(now)
    }

    /// The virtual time until the next look at the wall clock.
    ///
    /// Keys arrive between slices, so equal ones would spoil a random seed that counts the wait for a key.
    pub fn slice(now: Duration) -> Duration {
        LONGEST_SLICE - Duration::from_micros((now.subsec_micros() % 997).into())
    }
}
