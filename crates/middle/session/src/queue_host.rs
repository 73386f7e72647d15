//! The [`Host`] that front ends use: queues that they fill and drain between runs.

use std::collections::VecDeque;
use std::mem;
use std::time::Duration;

use asmlab_core::{Event, Files, Host, Input, Key, KeyPress, Stream};

use crate::controls::{Controls, Hold};
use crate::{Limit, Limits};

/// The output that may pile up before the guest pauses.
const OUTPUT_CAPACITY: usize = 64 << 10;
/// A line is cut here, so that input without line feeds cannot fill the memory.
const LONGEST_LINE: usize = 4 << 20;

/// A [`Host`] whose console and keyboard are queues.
pub struct QueueHost {
    output: Vec<(Stream, Vec<u8>)>,
    /// The bytes written or copied since the output was last taken.
    output_size: usize,
    copied: usize,
    /// The bytes written in all.
    printed: usize,
    input: VecDeque<u8>,
    input_ended: bool,
    keys: VecDeque<Key>,
    controls: Controls,
    /// The virtual time at which keys are pressed now.
    pub(crate) now: Duration,
    used_events: bool,
    used_mouse: bool,
    pub(crate) more_keys_scripted: bool,
    live_keyboard: bool,
    used_keyboard: bool,
    watched_the_world: bool,
    seed: u64,
    files: Box<dyn Files>,
}

impl QueueHost {
    /// A host with no input yet. The seed is also the start time, so one number repeats a whole run.
    pub fn new(seed: u64, files: Box<dyn Files>) -> Self {
        Self {
            seed,
            files,
            output: Vec::new(),
            output_size: 0,
            copied: 0,
            printed: 0,
            input: VecDeque::new(),
            input_ended: false,
            keys: VecDeque::new(),
            controls: Controls::default(),
            now: Duration::ZERO,
            used_events: false,
            used_mouse: false,
            more_keys_scripted: false,
            live_keyboard: false,
            used_keyboard: false,
            watched_the_world: false,
        }
    }

    /// A copy with other files.
    pub(crate) fn with_files(&self, files: Box<dyn Files>) -> Self {
        let (output, input, keys) = (self.output.clone(), self.input.clone(), self.keys.clone());
        Self { output, input, keys, controls: self.controls.clone(), files, ..*self }
    }

    /// Gives the guest other files, and returns those that it had.
    pub fn replace_files(&mut self, files: Box<dyn Files>) -> Box<dyn Files> {
        mem::replace(&mut self.files, files)
    }

    /// The bytes of console input and the keys that the guest has yet to take.
    pub fn unread(&self) -> usize {
        self.input.len() + self.keys.len()
    }

    /// Takes what the guest wrote, in order.
    pub fn take_output(&mut self) -> Vec<(Stream, Vec<u8>)> {
        self.output_size = 0;
        mem::take(&mut self.output)
    }

    /// The bytes of memory that system calls have gone through.
    pub fn copied(&self) -> usize {
        self.copied
    }

    /// The limit on traffic or on output that the guest has gone beyond, if any.
    pub(crate) fn exceeded(&self, limits: &Limits) -> Option<Limit> {
        let traffic = limits.traffic.filter(|&most| self.copied.max(self.files.traffic()) > most);
        traffic.map(Limit::Traffic).or(limits.output.filter(|&most| self.printed > most).map(Limit::Output))
    }

    /// Adds to the console's input.
    pub fn feed(&mut self, bytes: &[u8]) {
        self.input.extend(bytes);
    }

    /// Says that no more console input will come.
    pub fn end_input(&mut self) {
        self.input_ended = true;
    }

    /// Whether [`QueueHost::end_input`] has been called.
    pub fn input_has_ended(&self) -> bool {
        self.input_ended
    }

    /// Whether there is a next line of input and it is not blank. `None` until that is known.
    pub(crate) fn has_filled_line(&self) -> Option<bool> {
        let telling = self.input.iter().find(|&&byte| byte == b'\n' || !byte.is_ascii_whitespace());
        telling.map(|&byte| byte != b'\n').or(self.input_ended.then_some(false))
    }

    /// Says that a person can press keys.
    pub fn connect_keyboard(&mut self) {
        self.live_keyboard = true;
    }

    /// Presses a key whose release will not be reported, so that it counts as held for a moment.
    pub fn press(&mut self, key: Key) {
        self.press_for(key, Hold::Tap);
    }

    /// Presses a key or a button until [`QueueHost::release`].
    pub fn hold(&mut self, key: Key) {
        // A keyboard repeats faster than many guests read, and the next key would wait behind all the repeats.
        if !(self.controls.is_down(key) && self.is_unread(key)) {
            self.press_for(key, Hold::UntilReleased);
        }
    }

    /// Lets go of a key or a button, or of all of them.
    pub fn release(&mut self, key: Option<Key>) {
        self.controls.release(key, self.now);
    }

    /// Moves the pointer to a pixel of the screen.
    pub fn point(&mut self, x: i16, y: i16) {
        self.controls.point(x, y, self.now);
    }

    pub(crate) fn play(&mut self, press: KeyPress) {
        self.now = press.at;
        press.point.into_iter().for_each(|(x, y)| self.point(x, y));
        press
            .key
            .into_iter()
            .for_each(|key| self.press_for(key, press.hold.map_or(Hold::Tap, Hold::Exactly)));
    }

    fn press_for(&mut self, key: Key, hold: Hold) {
        if !matches!(key, Key::Silent(_)) {
            self.keys.push_back(key);
        }
        self.controls.press(key, hold, self.now);
    }

    /// Whether the guest has ever asked which keys are held.
    pub fn used_events(&self) -> bool {
        self.used_events
    }

    /// Whether the guest has ever read the mouse.
    pub fn used_mouse(&self) -> bool {
        self.used_mouse
    }

    /// The key that the guest will take next.
    pub fn next_key(&self) -> Option<Key> {
        self.keys.front().copied()
    }

    /// Whether this key has been pressed and the guest has yet to take it.
    pub fn is_unread(&self, key: Key) -> bool {
        self.keys.contains(&key)
    }

    /// Whether the guest has ever looked for a key.
    pub fn used_keyboard(&self) -> bool {
        self.used_keyboard
    }

    /// Whether the guest has looked at the keyboard or the clock since the last call.
    pub fn take_watched_the_world(&mut self) -> bool {
        mem::take(&mut self.watched_the_world)
    }

    fn take_input(&mut self, length: usize) -> Input {
        match length {
            0 if self.input_ended => Input::End,
            0 => Input::Pending,
            _ => Input::Data(self.input.drain(..length).collect()),
        }
    }
}

impl Host for QueueHost {
    fn write(&mut self, stream: Stream, bytes: &[u8]) {
        self.output_size += bytes.len();
        self.printed = self.printed.saturating_add(bytes.len());
        match self.output.last_mut() {
            Some((last, pending)) if *last == stream => pending.extend_from_slice(bytes),
            _ => self.output.push((stream, bytes.to_vec())),
        }
    }

    fn output_is_full(&self) -> bool {
        self.output_size >= OUTPUT_CAPACITY
    }

    fn has_output(&self) -> bool {
        !self.output.is_empty()
    }

    fn read_line(&mut self) -> Input {
        let length = match self.input.iter().position(|&byte| byte == b'\n') {
            Some(line_feed) => line_feed + 1,
            None if self.input_ended || self.input.len() >= LONGEST_LINE => self.input.len(),
            None => 0,
        };
        let mut input = self.take_input(length);
        if let Input::Data(line) = &mut input {
            line.pop_if(|byte| *byte == b'\n');
            line.pop_if(|byte| *byte == b'\r');
        }
        input
    }

    fn read_bytes(&mut self, most: usize) -> Input {
        if most == 0 { Input::Data(Vec::new()) } else { self.take_input(most.min(self.input.len())) }
    }

    fn take_key(&mut self) -> Option<Key> {
        self.used_keyboard = true;
        self.keys.pop_front()
    }

    fn has_key(&self) -> bool {
        !self.keys.is_empty()
    }

    fn expects_keys(&self) -> bool {
        self.live_keyboard || self.more_keys_scripted || !self.keys.is_empty()
    }

    fn take_event(&mut self, now: Duration) -> Option<Event> {
        (self.used_keyboard, self.used_events, self.watched_the_world) = (true, true, true);
        self.controls.take(now)
    }

    fn expects_events(&self) -> bool {
        self.live_keyboard || self.more_keys_scripted || !self.controls.is_idle()
    }

    fn note_mouse_use(&mut self) {
        self.used_mouse = true;
    }

    fn seed(&self) -> u64 {
        self.seed
    }

    fn calendar_time(&mut self, now: Duration) -> u64 {
        self.note_clock_use();
        self.seed.wrapping_add(now.as_millis() as u64)
    }

    fn note_copied(&mut self, bytes: usize) {
        self.output_size += bytes;
        self.copied = self.copied.saturating_add(bytes);
    }

    fn note_clock_use(&mut self) {
        self.watched_the_world = true;
    }

    fn files(&mut self) -> &mut dyn Files {
        self.files.as_mut()
    }
}
