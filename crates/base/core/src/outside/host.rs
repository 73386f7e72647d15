//! A guest's only way to the outside world.

use std::time::Duration;

use crate::{Files, Key};

/// The console, keyboard, calendar, randomness and files of a guest. No call blocks.
pub trait Host {
    fn write(&mut self, stream: Stream, bytes: &[u8]);

    /// Whether the guest should pause so that its output can be passed on.
    fn output_is_full(&self) -> bool;

    /// Whether any output has yet to be passed on.
    fn has_output(&self) -> bool;

    /// Takes a line from the console, without its line ending.
    fn read_line(&mut self) -> Input;

    /// Takes up to `most` bytes from the console.
    fn read_bytes(&mut self, most: usize) -> Input;

    /// Takes the oldest key that was pressed.
    fn take_key(&mut self) -> Option<Key>;

    /// Whether [`Host::take_key`] has a key. Unlike that, it does not claim the keyboard for the guest.
    fn has_key(&self) -> bool;

    /// Whether [`Host::take_key`] has a key, or may have one later.
    fn expects_keys(&self) -> bool;

    /// Takes the oldest change of the held keys or the mouse, at the virtual time `now`.
    fn take_event(&mut self, now: Duration) -> Option<Event>;

    /// Whether [`Host::take_event`] has an event, or may have one later.
    fn expects_events(&self) -> bool;

    /// Tells the host that the guest reads the mouse, which a terminal otherwise keeps for selecting text.
    fn note_mouse_use(&mut self);

    /// The number from which all of the run's randomness follows.
    fn seed(&self) -> u64;

    /// The milliseconds since 1970 at the virtual time `now`. It counts as a use of the clock.
    fn calendar_time(&mut self, now: Duration) -> u64;

    /// Says that a system call has gone through this much memory, which the count of steps does not show.
    fn note_copied(&mut self, _bytes: usize) {}

    /// Tells the host that the guest is watching the clock or the keyboard, so a person would notice it running fast.
    fn note_clock_use(&mut self);

    /// The guest's files.
    fn files(&mut self) -> &mut dyn Files;
}

/// One of the console's two outputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Output,
    Error,
}

/// The result of reading the console.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    /// What was read.
    Data(Vec<u8>),
    /// Nothing yet.
    Pending,
    /// Nothing more will come.
    End,
}

/// A change of the keyboard or the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A key or a button went down, or repeats. The key is [`Key::unshifted`].
    Down(Key),
    Up(Key),
    /// The pointer moved to this pixel of the screen, as x and y.
    Point(i16, i16),
}
