//! The stacks and the environment, as a debugger shows them.

use asmlab_core::{Address, Inspect, Pane, Variables};

use super::Processor;
use super::annotations::annotations;
use super::value::{CLOSURE, DUMMY, Value};

const MOST_LINES: usize = 64;
const MOST_FRAMES: usize = 16;
const LONGEST_VALUE: usize = 100;
const VALUES_IN_A_TRACE: usize = 4;

/// A line of the environment pane: a variable's name and its index in the heap, or the number and the size of a dummy
/// frame that has not been filled.
type Slot = (String, Result<usize, u32>);

impl Inspect for Processor {
    fn panes(&self) -> Vec<Pane> {
        let environment = self.slots().into_iter().map(|(name, place)| match place {
            Ok(place) => format!("{name} = {}", self.shown(self.heap.words[place])),
            Err(size) => format!("{name} = {size} slots, not yet filled"),
        });
        let data = self.data[..self.at.data].iter().rev().map(|&value| self.shown(value));
        let control = self.control[..self.at.control].iter().rev().map(|entry| {
            let kind = if entry.tag() == CLOSURE { "return to" } else { "join at" };
            let label = self.program.describe(entry.high()).map(|label| format!(" ({label})"));
            format!("{kind} {}{}", entry.high(), label.unwrap_or_default())
        });
        let pane = |title, lines| Pane { title, lines, is_memory: false };
        vec![
            pane("environment", environment.collect()),
            pane("data stack", data.take(MOST_LINES).collect()),
            pane("control stack", control.chain(["stop".to_owned()]).take(MOST_LINES).collect()),
        ]
    }

    fn trace_note(&self) -> Option<String> {
        let (hidden, shown) =
            self.data[..self.at.data].split_at(self.at.data.saturating_sub(VALUES_IN_A_TRACE));
        let values: String = shown.iter().map(|&value| format!(" {:.24}", self.heap.datum(value))).collect();
        Some(format!("stack:{}{values}", if hidden.is_empty() { "" } else { " …" }))
    }
}

impl Variables for Processor {
    fn variable(&self, name: &str) -> Option<String> {
        Some(self.shown(self.heap.words[self.place_of(name)?]))
    }

    fn set_variable(&mut self, name: &str, number: i32) -> Option<()> {
        let place = self.place_of(name)?;
        let word = &mut self.heap.words[place];
        word.as_integer().map(|_| *word = Value::integer(number))
    }
}

impl Processor {
    fn place_of(&self, name: &str) -> Option<usize> {
        self.slots().into_iter().find(|(own, _)| own == name)?.1.ok()
    }

    fn shown(&self, value: Value) -> String {
        format!("{:.LONGEST_VALUE$}", self.heap.datum(value))
    }

    /// Each slot under the operands of the `LD` that loads it, or else under its name in a compiled program.
    fn slots(&self) -> Vec<Slot> {
        let (words, known) = (&self.heap.words, annotations(&self.program));
        let mut lines = Vec::new();
        for (up, frame) in (0..).zip(self.heap.frames_from(self.at.frame).take(MOST_FRAMES)) {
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
