//! The real time, for pacing a guest.

use std::time::{Duration, Instant};

use asmlab_session::Pacer;

pub struct WallClock {
    start: Instant,
    pacer: Pacer,
}

impl WallClock {
    /// A clock on which it is now the virtual time `guest`.
    pub fn at(guest: Duration) -> Self {
        Self { start: Instant::now(), pacer: Pacer { wall: Duration::ZERO, guest } }
    }

    /// When the virtual time `guest` should come, which may have passed.
    pub fn due(&mut self, guest: Duration) -> Instant {
        self.pacer.wait(guest, self.start.elapsed());
        self.start + self.pacer.wall
    }

    pub fn slice(&self) -> Duration {
        Pacer::slice(self.start.elapsed())
    }
}
