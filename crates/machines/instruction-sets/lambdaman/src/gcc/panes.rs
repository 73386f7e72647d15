//! The stacks and the environment, as a debugger shows them.

use asmlab_core::{Address, Pane};

use super::Processor;
use super::annotations::annotations;
use super::heap::NO_FRAME;
use super::value::{CLOSURE, DUMMY, Value};

const MOST_LINES: usize = 64;
const MOST_FRAMES: usize = 16;
const LONGEST_VALUE: usize = 100;

/// A name with its place in the heap, or a frame's number with its size if it is not yet filled.
type Slot = (String, Result<usize, u32>);

impl Processor {
    pub(super) fn panes(&self) -> Vec<Pane> {
        let data = self.data[..self.at.data]
            .iter()
            .rev()
            .map(|&value| format!("{:.LONGEST_VALUE$}", self.heap.datum(value)));
        let control = self.control[..self.at.control].iter().rev().map(|entry| {
            let place =
                self.program.describe(entry.high()).map(|label| format!(" ({label})")).unwrap_or_default();
            format!(
                "{} {}{place}",
                if entry.tag() == CLOSURE { "return to" } else { "join at" },
                entry.high()
            )
        });
        vec![
            Pane {
                is_memory: false,
                title: "environment",
                lines: self
                    .environment()
                    .into_iter()
                    .map(|(name, value)| format!("{name} = {value}"))
                    .collect(),
            },
            Pane { is_memory: false, title: "data stack", lines: data.take(MOST_LINES).collect() },
            Pane {
                is_memory: false,
                title: "control stack",
                lines: control.chain(["stop".to_owned()]).take(MOST_LINES).collect(),
            },
        ]
    }

    pub(super) fn variable(&self, name: &str) -> Option<String> {
        Some(self.shown(self.place_of(name)?))
    }

    pub(super) fn set_variable(&mut self, name: &str, number: i32) -> Option<()> {
        let place = self.place_of(name)?;
        let word = &mut self.heap.words[place];
        word.as_integer().map(|_| *word = Value::integer(number))
    }

    fn place_of(&self, name: &str) -> Option<usize> {
        self.slots().into_iter().find(|(own, _)| own == name)?.1.ok()
    }

    fn shown(&self, place: usize) -> String {
        format!("{:.LONGEST_VALUE$}", self.heap.datum(self.heap.words[place]))
    }

    fn environment(&self) -> Vec<(String, String)> {
        let unfilled = |size| format!("{size} slots, not yet filled");
        let line = |(name, place): Slot| (name, place.map_or_else(unfilled, |place| self.shown(place)));
        self.slots().into_iter().map(line).collect()
    }

    /// Each slot under the operands of the `LD` that loads it, or else under its name in a compiled program.
    fn slots(&self) -> Vec<Slot> {
        let (words, known) = (&self.heap.words, annotations(&self.program));
        let frames = std::iter::successors(Some(self.at.frame), |&frame| Some(words[frame].index()));
        let mut lines = Vec::new();
        for (up, frame) in (0..).zip(frames.take_while(|&frame| frame != NO_FRAME).take(MOST_FRAMES)) {
            let size = words[frame].high();
            if size & DUMMY != 0 {
                lines.push((up.to_string(), Err(size & !DUMMY)));
                continue;
            }
            for (slot, place) in (0..size).zip(frame + 1..).take(MOST_LINES) {
                let name = match known {
                    None => Some(format!("{up} {slot}")),
                    Some(known) => known
                        .variable(self.at.pc as Address, up, slot)
                        .map(|name| self.program.sources.text(name).to_owned()),
                };
                lines.extend(name.map(|name| (name, Ok(place))));
            }
        }
        lines
    }
}
