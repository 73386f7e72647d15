//! The line on which commands are typed.

use asmlab_core::{Key, Silent};

#[derive(Default)]
pub(super) struct Prompt {
    pub(super) before_cursor: String,
    pub(super) after_cursor: String,
    earlier: Vec<String>,
    /// How far back among those the line is.
    recalled: usize,
}

impl Prompt {
    pub(super) fn is_empty(&self) -> bool {
        self.before_cursor.is_empty() && self.after_cursor.is_empty()
    }

    /// Returns the line once it is complete.
    pub(super) fn apply(&mut self, key: Key) -> Option<String> {
        let Self { before_cursor: before, after_cursor: after, .. } = self;
        let take_first = |text: &mut String| (!text.is_empty()).then(|| text.remove(0));
        match key {
            Key::Char('\n') | Key::LineFeed => {
                let line = std::mem::take(before) + &std::mem::take(after);
                if !line.is_empty() && self.earlier.last() != Some(&line) {
                    self.earlier.push(line.clone());
                }
                self.recalled = 0;
                return Some(line);
            }
            Key::Left => before.pop().into_iter().for_each(|character| after.insert(0, character)),
            Key::Right => before.extend(take_first(after)),
            Key::Char('\x01') | Key::Silent(Silent::Home) => *after = std::mem::take(before) + after,
            Key::Char('\x05') | Key::Silent(Silent::End) => *before += &std::mem::take(after),
            Key::Char('\x08') => _ = before.pop(),
            Key::Char('\x7f' | '\x04') => _ = take_first(after),
            Key::Char('\x03' | '\x15') => self.recall(0),
            Key::Char('\x10') => self.recall(self.recalled + 1),
            Key::Char('\x0e') => self.recall(self.recalled.saturating_sub(1)),
            Key::Char(character) if !character.is_control() => before.push(character),
            _ => {}
        }
        None
    }

    fn recall(&mut self, distance: usize) {
        self.recalled = distance.min(self.earlier.len());
        self.before_cursor =
            self.earlier.get(self.earlier.len() - self.recalled).cloned().unwrap_or_default();
        self.after_cursor.clear();
    }
}
