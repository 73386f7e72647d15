//! Keys that are held down, and the mouse.

use std::collections::VecDeque;
use std::time::Duration;

use asmlab_core::{Event, Key};

/// How long a key counts as held when nothing says when it comes up. A terminal repeats keys faster.
const TAP: Duration = Duration::from_millis(150);
/// How long after its end a press still waits for a guest that has not looked.
const GRACE: Duration = Duration::from_millis(500);
/// How long a guest that looks late finds the key down, so that all of one frame's tests see it.
const GLIMPSE: Duration = Duration::from_millis(5);
/// Most guests never ask for events.
const MOST_EVENTS: usize = 256;

/// How long a press lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hold {
    /// A moment, and long enough for the guest to notice.
    Tap,
    Exactly(Duration),
    UntilReleased,
}

#[derive(Clone)]
struct Held {
    key: Key,
    until: Duration,
    must_be_seen: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Controls {
    events: VecDeque<Event>,
    held: Vec<Held>,
}

impl Controls {
    pub(crate) fn press(&mut self, key: Key, hold: Hold, now: Duration) {
        let key = key.unshifted();
        self.expire(now, |held| held.key == key);
        let (until, must_be_seen) = match hold {
            Hold::Tap => (now.saturating_add(TAP), true),
            Hold::Exactly(time) => (now.saturating_add(time), false),
            Hold::UntilReleased => (Duration::MAX, true),
        };
        match self.held.iter_mut().find(|held| held.key == key) {
            Some(held) => held.until = held.until.max(until),
            None => self.held.push(Held { key, until, must_be_seen }),
        }
        self.push(Event::Down(key));
    }

    /// Lets go of one key, or of all.
    pub(crate) fn release(&mut self, key: Option<Key>, now: Duration) {
        let is_meant = |held: &&mut Held| key.is_none_or(|key| key.unshifted() == held.key);
        self.held.iter_mut().filter(is_meant).for_each(|held| held.until = held.until.min(now));
    }

    pub(crate) fn point(&mut self, x: i16, y: i16, now: Duration) {
        self.expire(now, |_| false);
        self.events.pop_back_if(|last| matches!(last, Event::Point(..)));
        self.push(Event::Point(x, y));
    }

    pub(crate) fn take(&mut self, now: Duration) -> Option<Event> {
        self.expire(now, |_| false);
        let event = self.events.pop_front()?;
        if let Some(held) = self.held.iter_mut().find(|held| event == Event::Down(held.key))
            && std::mem::take(&mut held.must_be_seen)
        {
            held.until = held.until.max(now.saturating_add(GLIMPSE));
        }
        Some(event)
    }

    /// Whether it is held until further notice.
    pub(crate) fn is_down(&self, key: Key) -> bool {
        self.held.iter().any(|held| held.key == key.unshifted() && held.until == Duration::MAX)
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.events.is_empty() && self.held.is_empty()
    }

    /// Ends the presses whose time is up. Those that `cannot_wait` end even if the guest has not seen them.
    fn expire(&mut self, now: Duration, cannot_wait: impl Fn(&Held) -> bool) {
        loop {
            let is_over = |held: &Held| {
                let waits = held.must_be_seen && !cannot_wait(held);
                held.until.saturating_add(if waits { GRACE } else { Duration::ZERO }) <= now
            };
            let over = (0..self.held.len()).filter(|&index| is_over(&self.held[index]));
            let Some(first) = over.min_by_key(|&index| self.held[index].until) else { return };
            let key = self.held.remove(first).key;
            self.push(Event::Up(key));
        }
    }

    fn push(&mut self, event: Event) {
        if self.events.len() == MOST_EVENTS {
            // Without its `Up`, a key that the guest has seen go down would stay down.
            let spare = self.events.iter().enumerate().position(|(index, old)| {
                !matches!(old, Event::Up(_)) || self.events.range(index + 1..).any(|later| later == old)
            });
            self.events.remove(spare.unwrap_or(0));
        }
        self.events.push_back(event);
    }
}

#[cfg(test)]
mod tests {
    use super::Event::{Down, Point, Up};
    use super::*;

    const A: Key = Key::Char('a');

    fn at(millis: u64) -> Duration {
        Duration::from_millis(millis)
    }

    fn seen(controls: &mut Controls, millis: u64) -> Vec<Event> {
        std::iter::from_fn(|| controls.take(at(millis))).collect()
    }

    #[test]
    fn a_terminals_repeats_are_one_long_press() {
        let mut controls = Controls::default();
        controls.press(A, Hold::Tap, at(0));
        controls.press(Key::Char('A'), Hold::Tap, at(100));
        assert_eq!(seen(&mut controls, 249), [Down(A), Down(A)]);
        assert_eq!(seen(&mut controls, 255), [Up(A)]);
    }

    #[test]
    fn a_short_press_waits_a_while_to_be_seen_unless_it_is_timed() {
        let mut controls = Controls::default();
        controls.press(A, Hold::UntilReleased, at(0));
        controls.release(Some(A), at(1));
        assert_eq!(seen(&mut controls, 300), [Down(A)]);
        assert_eq!(seen(&mut controls, 310), [Up(A)]);
        controls.press(A, Hold::Exactly(at(10)), at(400));
        assert_eq!(seen(&mut controls, 410), [Down(A), Up(A)]);
        controls.press(A, Hold::Tap, at(500));
        assert_eq!(seen(&mut controls, 5000), [Down(A), Up(A)]);
    }

    #[test]
    fn a_flood_of_events_loses_no_release() {
        let mut controls = Controls::default();
        controls.press(A, Hold::Exactly(at(1)), at(0));
        assert_eq!(seen(&mut controls, 0), [Down(A)]);
        for time in 1..1000 {
            controls.press(Key::Left, Hold::Exactly(at(1)), at(time));
            controls.point(1, 2, at(time));
        }
        let events = seen(&mut controls, 2000);
        assert_eq!((events[0], &events[MOST_EVENTS - 2..]), (Up(A), &[Point(1, 2), Up(Key::Left)][..]));
    }
}
