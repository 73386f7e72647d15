//! The line editing that a terminal no longer does when its keys come one by one.

use asmlab_core::Key;

const BACKSPACE: char = '\x08';
const CONTROL_D: char = '\x04';
const CONTROL_U: char = '\x15';
const RUB_OUT: &str = "\x08 \x08";

#[derive(Default)]
pub struct LineEditor(String);

/// What a key does to a line.
pub enum Edit {
    /// The line goes on, and this text shows the change.
    Echo(String),
    /// The line, with its line feed.
    Done(String),
    /// Nothing more will be typed.
    EndOfInput,
}

impl LineEditor {
    pub fn apply(&mut self, key: Key) -> Edit {
        Edit::Echo(match key.typed() {
            Some('\n') => return Edit::Done(std::mem::take(&mut self.0) + "\n"),
            Some(CONTROL_D) if self.0.is_empty() => return Edit::EndOfInput,
            Some(BACKSPACE) => RUB_OUT.repeat(self.0.pop().iter().len()),
            Some(CONTROL_U) => RUB_OUT.repeat(self.0.drain(..).count()),
            _ => {
                self.0 += &key.echo();
                key.echo()
            }
        })
    }
}
