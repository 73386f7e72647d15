//! The commands that set and remove points, and the places and subjects that they name.

use asmlab_core::Content;
use asmlab_core::text::{counted, quoted};
use asmlab_debug::{Change, Place, Point, PointKind, Touch, Trigger};

use crate::moving::count;
use crate::{Client, Outcome, say};

/// What stands before an `if`, and the condition after it.
fn split_condition(text: &str) -> (&str, Option<&str>) {
    let is_the_word = |&(at, _): &(usize, &str)| {
        (at == 0 || text[..at].ends_with(char::is_whitespace)) && text[at + 2..].starts_with([' ', '\t', '('])
    };
    match text.match_indices("if").find(is_the_word) {
        Some((at, _)) => (text[..at].trim(), Some(text[at + 2..].trim())),
        None => (text, None),
    }
}

impl Client<'_> {
    /// The place that `12`, `file:12`, a label or `*address` means, or nothing for the next instruction.
    pub(crate) fn place(&self, text: &str) -> Result<Place, String> {
        let (file, number) =
            text.rsplit_once(':').map_or((None, text), |(file, number)| (Some(file), number));
        match number.trim().parse() {
            Ok(number) => self.line_in(file, number).map(Place::Line),
            _ if text.is_empty() => Ok(Place::Address(self.machine().pc())),
            _ if let Some(address) = text.strip_prefix('*') => self.address(address).map(Place::Address),
            _ => {
                // gdb takes `file:function` too.
                let name = if self.has_c() { number.trim() } else { text };
                let address = self
                    .program()
                    .symbol(name)
                    .filter(|_| self.has_c())
                    .map_or_else(|| self.address(name), Ok);
                address.map(|address| Place::Address(self.past_prologue(address)))
            }
        }
    }

    fn add(&mut self, trigger: Trigger, condition: Option<&str>, change: Option<Change>) -> Outcome {
        let number = self.add_point(trigger, condition)?;
        self.change(number, change.unwrap_or(Change::Enable(true)))
    }

    fn change(&mut self, number: u32, change: Change) -> Outcome {
        self.change_point(number, change)?;
        say(self.points().iter().filter(|point| point.number == number).map(describe).collect::<String>())
    }

    pub(crate) fn set_break(&mut self, rest: &str, is_temporary: bool) -> Outcome {
        let ((place, condition), program) = (split_condition(rest), self.program());
        if program.label(place).and_then(|address| program.content_at(address)) == Some(Content::Data) {
            return Err(format!(
                "`{place}` is data: `watch {place}` stops when it changes, and `break *{place}` if it is run"
            ));
        }
        self.add(Trigger::Break(self.place(place)?), condition, is_temporary.then_some(Change::Once))
    }

    pub(crate) fn set_watch(&mut self, rest: &str, touch: Touch) -> Outcome {
        let (what, condition) = split_condition(rest);
        let (subject, name) = self.watchable(what)?;
        self.add(Trigger::Watch(subject, name, touch), condition, None)
    }

    pub(crate) fn set_log(&mut self, rest: &str) -> Outcome {
        let (place, text) = rest.split_once(char::is_whitespace).ok_or("write it as `log PLACE TEXT`")?;
        self.add(Trigger::Log(self.place(place)?, text.trim().to_owned()), None, None)
    }

    fn number(&self, text: &str) -> Result<u32, String> {
        let number =
            text.parse().ok().filter(|&number| self.points().iter().any(|point| point.number == number));
        number.ok_or_else(|| format!("there is no point {}: `info breakpoints` lists them", quoted(text)))
    }

    /// Those named, or all.
    fn numbers(&self, text: &str) -> Result<Vec<u32>, String> {
        if text.is_empty() {
            return Ok(self.points().iter().map(|point| point.number).collect());
        }
        text.split_whitespace().map(|word| self.number(word)).collect()
    }

    pub(crate) fn set_condition(&mut self, rest: &str) -> Outcome {
        let (number, text) =
            rest.split_once(char::is_whitespace).map_or((rest, None), |(n, text)| (n, Some(text.trim())));
        self.change(self.number(number)?, Change::Condition(text))
    }

    pub(crate) fn ignore(&mut self, rest: &str) -> Outcome {
        let (number, times) =
            rest.split_once(char::is_whitespace).ok_or("write it as `ignore POINT COUNT`")?;
        self.change(self.number(number)?, Change::Ignore(count(times.trim())?.unwrap_or(0)))
    }

    pub(crate) fn delete(&mut self, rest: &str) -> Outcome {
        let numbers = self.numbers(rest)?;
        self.remove(|point| numbers.contains(&point.number))
    }

    pub(crate) fn clear(&mut self, place: &str) -> Outcome {
        let (_, addresses) = self.locate(self.place(place)?)?;
        self.remove(|point| point.addresses.iter().any(|address| addresses.contains(address)))
    }

    fn remove(&mut self, goes: impl Fn(&Point) -> bool) -> Outcome {
        say(format!("removed {}", counted(self.remove_points(goes) as u64, "point")))
    }

    pub(crate) fn switch(&mut self, rest: &str, is_enabled: bool) -> Outcome {
        self.numbers(rest)?
            .into_iter()
            .try_for_each(|number| self.change_point(number, Change::Enable(is_enabled)))?;
        self.list_points()
    }

    pub(crate) fn list_points(&self) -> Outcome {
        let lines: Vec<_> = self.points().iter().map(describe).collect();
        say(if lines.is_empty() { "there are no points".to_owned() } else { lines.join("\n") })
    }
}

fn describe(point: &Point) -> String {
    let (title, name) = (point.title(), &point.name);
    let mut text = match &point.kind {
        PointKind::Watch(_, Touch::Change) => format!("{title} on {name}"),
        PointKind::Watch(_, Touch::Read) => format!("{title} on reads of {name}"),
        PointKind::Watch(_, Touch::Any) => format!("{title} on any use of {name}"),
        PointKind::Log(text) => format!("{title} {name}: {text}"),
        PointKind::Break | PointKind::Assertion => format!("{title} {name}"),
    };
    if let Some(condition) = point.condition() {
        text += &format!(" {} {condition}", if point.kind == PointKind::Assertion { "that" } else { "if" });
    }
    let remarks = [
        (point.is_temporary, "once".to_owned()),
        (point.hits > 0, format!("met {}", counted(point.hits, "time"))),
        (point.ignored > 0, format!("lets {} pass", point.ignored)),
        (!point.is_enabled, "switched off".to_owned()),
    ];
    text.extend(remarks.iter().filter(|(applies, _)| *applies).map(|(_, remark)| format!(", {remark}")));
    text
}
