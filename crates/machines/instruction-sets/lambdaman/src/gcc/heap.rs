//! Pairs and frames, and the collector that copies the live ones.

use super::value::{DUMMY, Datum, HEADER, INTEGER, PAIR, Value};

/// The index that stands for no frame. The word there is a dummy's header, so nothing can be read through it.
pub(super) const NO_FRAME: usize = 0;

/// A pair is two words. A frame is a header and then its slots.
#[derive(Clone)]
pub(crate) struct Heap {
    /// The objects, and from `free` on the room for more.
    pub(super) words: Vec<Value>,
    pub(super) free: usize,
    /// Where a collection gathers the live objects, before they go back to the start of `words`.
    spare: Vec<Value>,
}

impl Default for Heap {
    fn default() -> Self {
        Self { words: vec![Value::new(HEADER, NO_FRAME, DUMMY)], free: 1, spare: Vec::new() }
    }
}

impl Heap {
    /// Adds words without collecting, so that the values which the caller holds stay valid.
    fn append(&mut self, words: &[Value]) -> usize {
        let start = self.free;
        self.free += words.len();
        if self.words.len() < self.free {
            self.words.resize(self.free, Value::NIL);
        }
        self.words[start..self.free].copy_from_slice(words);
        start
    }

    pub(super) fn without_room(&self) -> Self {
        Self { words: self.words[..self.free].to_vec(), free: self.free, spare: Vec::new() }
    }

    pub(crate) fn pair(&mut self, first: Value, second: Value) -> Value {
        Value::new(PAIR, self.append(&[first, second]), 0)
    }

    /// Pairs nested to the right, with `last` innermost.
    pub(crate) fn chain(&mut self, items: impl DoubleEndedIterator<Item = Value>, last: Value) -> Value {
        items.rev().fold(last, |rest, item| self.pair(item, rest))
    }

    pub(crate) fn list(&mut self, items: &[Value]) -> Value {
        self.chain(items.iter().copied(), Value::NIL)
    }

    pub(super) fn frame(&mut self, parent: usize, slots: &[Value]) -> usize {
        let frame = self.append(&[Value::new(HEADER, parent, slots.len() as u32)]);
        self.append(slots);
        frame
    }

    /// A frame and then each of its parents.
    pub(super) fn frames_from(&self, frame: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(frame), |&frame| Some(self.words[frame].index()))
            .take_while(|&frame| frame != NO_FRAME)
    }

    pub(crate) fn halves(&self, value: Value) -> Option<(Value, Value)> {
        (value.tag() == PAIR).then(|| (self.words[value.index()], self.words[value.index() + 1]))
    }

    pub(crate) fn datum(&self, value: Value) -> Datum<'_> {
        Datum { value, words: &self.words }
    }

    /// Starts a collection. Every value that is to stay valid must go through [`Collection::keep`].
    pub(super) fn collect(&mut self) -> Collection<'_> {
        self.spare.clear();
        self.spare.push(self.words[NO_FRAME]);
        Collection { old: &mut self.words, new: &mut self.spare, scanned: 1, free: &mut self.free, cells: 0 }
    }
}

/// Cheney's algorithm. An object that has moved holds its new index under a tag that it cannot start with.
pub(super) struct Collection<'h> {
    old: &'h mut [Value],
    new: &'h mut Vec<Value>,
    scanned: usize,
    free: &'h mut usize,
    /// What has been kept so far, as the contest's rules count it.
    pub(super) cells: usize,
}

impl Collection<'_> {
    /// Moves all that `roots` reach, and updates them.
    pub(super) fn keep(&mut self, roots: &mut [Value]) {
        for root in roots {
            *root = self.moved(*root);
        }
        while let Some(&word) = self.new.get(self.scanned) {
            self.new[self.scanned] = self.moved(word);
            self.scanned += 1;
        }
    }

    /// Reusing one space saves clearing the other, and half of the host's cache.
    pub(super) fn finish(self) {
        *self.free = self.new.len();
        self.old[..self.new.len()].copy_from_slice(self.new);
    }

    #[inline(always)]
    fn moved(&mut self, word: Value) -> Value {
        let Self { old, new, .. } = self;
        let index = word.index();
        // An integer's index is also `NO_FRAME`, so one test skips both.
        if index == NO_FRAME {
            return word;
        }
        let (first, place) = (old[index], new.len());
        if word.tag() == PAIR {
            if first.tag() != HEADER {
                new.extend_from_slice(&[first, old[index + 1]]);
                old[index] = Value::new(HEADER, place, 0);
                self.cells += 1;
            }
        } else if first.tag() == HEADER {
            let size = (first.high() & !DUMMY) as usize;
            // A dummy's slots hold whatever was there before.
            let written = if first.high() & DUMMY == 0 { size } else { 0 };
            new.extend_from_slice(&old[index..=index + written]);
            new.resize(place + 1 + size, Value::NIL);
            old[index] = Value::new(INTEGER, place, 0);
            self.cells += 1 + size / 2;
        }
        Value::new(word.tag(), old[index].index(), word.high())
    }
}
