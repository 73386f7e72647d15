//! The commands that set and remove points, and the places and subjects that they name.

use asmlab_core::text::{counted, quoted};
use asmlab_core::{Address, Content};

use super::moving::count;
use super::{Outcome, say};
use crate::expression::Expression;
use crate::lines::file_named;
use crate::points::filled_in;
use crate::{Debugger, Line, Point, PointKind, Subject, Touch};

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

impl Debugger {
    /// The line and the instructions that `12`, `file:12`, a label or `*address` means, or nothing for the next.
    /// The error is a cause, for a message.
    pub fn place(&self, text: &str) -> Result<(Option<Line>, Vec<Address>), String> {
        if let Some(line) = self.named_line(text)? {
            let (line, addresses) = self.lines.code_from(&self.program, line).ok_or_else(|| {
                let name = &self.program.sources.file(line.file).name;
                format!("{name} has no instruction on line {} or after it", line.number)
            })?;
            return Ok((Some(line), addresses));
        }
        let address = match (text, self.scope().label(text)) {
            ("", _) => self.machine().pc(),
            (_, Some(address)) => address,
            _ => Expression::parse(text.strip_prefix('*').unwrap_or(text), self.scope())?
                .address(self.scope())?,
        };
        if self.machine().code_at(address).is_empty() {
            return Err(format!(
                "there is no instruction at {}",
                self.program.address_width.literal(address)
            ));
        }
        Ok((Line::at(&self.program, address), vec![address]))
    }

    /// `None` if the text is not `12` or `file:12`. The line may lie beyond the file's end.
    pub(super) fn named_line(&self, text: &str) -> Result<Option<Line>, String> {
        let (file, number) =
            text.rsplit_once(':').map_or((None, text), |(file, number)| (Some(file), number));
        let Ok(number) = number.trim().parse() else { return Ok(None) };
        let own = self.line().filter(|line| !line.is_built_in(&self.program)).map(|line| line.file);
        let first = || self.program.placed.first().and(self.program.sources.files().next()).map(|(id, _)| id);
        let file = match file {
            Some(name) => file_named(&self.program, name)?,
            None => own.or_else(first).ok_or("the program has no source: write an address as `*0x100`")?,
        };
        Ok(Some(Line { file, number }))
    }

    /// The register or memory that a text names, as `t0`, `score`, `[sp+4]` or `buffer, 16`, and a name for it.
    /// The error is a cause, for a message.
    pub fn subject(&self, text: &str) -> Result<(Subject, String), String> {
        let (scope, text) = (self.scope(), text.trim());
        // A stretch is also known by the name that it was given.
        let inner = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        let text = inner.filter(|inner| inner.contains(',') && !inner.contains(['[', ']'])).unwrap_or(text);
        let (start, length) =
            text.rsplit_once(',').map_or((text, None), |(start, length)| (start, Some(length)));
        let expression = Expression::parse(start, scope)?;
        let subject = match length {
            None => expression.subject(scope)?,
            Some(length) => {
                let size = u32::try_from(self.evaluate(length)?.number).ok().filter(|&size| size > 0);
                Subject::Memory {
                    address: expression.address(scope)?,
                    size: size.ok_or("a length is 1 or more")?,
                }
            }
        };
        if let Subject::Memory { address, .. } = subject {
            scope.value_of(&Subject::Memory { address, size: 1 })?;
        }
        let is_computed = matches!(expression, Expression::Binary(..) | Expression::Unary(..));
        let is_bare =
            length.is_some() || is_computed || text.starts_with(|first: char| first.is_ascii_digit());
        Ok((subject, if is_bare { format!("[{text}]") } else { text.to_owned() }))
    }

    /// The same to be watched or asked about, where the label of an array means all of it.
    pub(super) fn watchable(&self, text: &str) -> Result<(Subject, String), String> {
        let (mut subject, name) = self.subject(text)?;
        if let Subject::Memory { address, size } = &mut subject
            && self.scope().is_variable(&name)
            && let Some(whole) = self.program.placed_at(*address).filter(|placed| placed.address == *address)
        {
            *size = whole.size.max(*size);
        }
        if Some(&subject) == self.scope().register("pc").as_ref() {
            return Err("every instruction changes pc: `break` stops at an address".to_owned());
        }
        Ok((subject, name))
    }

    /// Sets a breakpoint on a line, or on the next that has code, unless there is one: that is removed.
    /// Answers whether there is one now. The error is a cause, for a message.
    pub fn toggle_breakpoint(&mut self, line: Line) -> Result<bool, String> {
        let point = self.point_at(&line.place(&self.program), PointKind::Break)?;
        let is_the_same = |other: &Point| other.line == point.line && other.kind == PointKind::Break;
        let is_new = !self.points().iter().any(is_the_same);
        self.points.retain(|other| !is_the_same(other));
        if is_new {
            self.points.add(point);
        }
        Ok(is_new)
    }

    pub(super) fn point_at(&self, place: &str, kind: PointKind) -> Result<Point, String> {
        let (line, addresses) = self.place(place)?;
        let address = self.program.address_width.literal(addresses[0]);
        let name = match (line, addresses.len()) {
            (Some(line), 1) => format!("at {} ({address})", line.place(&self.program)),
            (Some(line), many) => format!("at {} ({many} places)", line.place(&self.program)),
            (None, _) => format!("at {address}"),
        };
        let mut point = Point::new(kind, name);
        (point.line, point.addresses) = (line, addresses);
        Ok(point)
    }

    pub(super) fn add_point(&mut self, mut point: Point, condition: Option<&str>) -> Outcome {
        point.condition = self.parse_condition(condition)?;
        let text = describe(self.points.add(point));
        self.read_watched_values();
        say(text)
    }

    fn parse_condition(&self, text: Option<&str>) -> Result<Option<(String, Expression)>, String> {
        text.map(|text| Ok((text.to_owned(), Expression::parse(text, self.scope())?))).transpose()
    }

    pub(super) fn set_break(&mut self, rest: &str, is_temporary: bool) -> Outcome {
        let (place, condition) = split_condition(rest);
        let mut point = self.point_at(place, PointKind::Break)?;
        let is_data = |placed: &asmlab_core::Placed| placed.content != Some(Content::Code);
        if self.scope().label(place).is_some()
            && self.program.placed_at(point.addresses[0]).is_some_and(is_data)
        {
            return Err(format!(
                "`{place}` is data: `watch {place}` stops when it changes, and `break *{place}` if it is run"
            ));
        }
        point.is_temporary = is_temporary;
        self.add_point(point, condition)
    }

    pub(super) fn set_watch(&mut self, rest: &str, touch: Touch) -> Outcome {
        let (what, condition) = split_condition(rest);
        let (subject, name) = self.watchable(what)?;
        self.add_point(Point::new(PointKind::Watch(subject, touch), name), condition)
    }

    pub(super) fn set_log(&mut self, rest: &str) -> Outcome {
        let (place, text) = rest.split_once(char::is_whitespace).ok_or("write it as `log PLACE TEXT`")?;
        self.add_log(place, text.trim())
    }

    pub(super) fn add_log(&mut self, place: &str, text: &str) -> Outcome {
        filled_in(text, |field| {
            Expression::parse(field.rsplit_once(':').map_or(field, |it| it.0), self.scope())
                .map(|_| String::new())
        })?;
        self.add_point(self.point_at(place, PointKind::Log(text.to_owned()))?, None)
    }

    fn numbered(&mut self, text: &str) -> Result<&mut Point, String> {
        let point = text.parse().ok().and_then(|number| self.points.get_mut(number));
        point.ok_or_else(|| format!("there is no point {}: `info breakpoints` lists them", quoted(text)))
    }

    /// Those named, or all.
    fn numbers(&mut self, text: &str) -> Result<Vec<u32>, String> {
        if text.is_empty() {
            return Ok(self.points().iter().map(|point| point.number).collect());
        }
        text.split_whitespace().map(|word| Ok(self.numbered(word)?.number)).collect()
    }

    pub(super) fn set_condition(&mut self, rest: &str) -> Outcome {
        let (number, text) =
            rest.split_once(char::is_whitespace).map_or((rest, None), |(n, text)| (n, Some(text.trim())));
        let condition = self.parse_condition(text)?;
        let point = self.numbered(number)?;
        point.condition = condition;
        say(describe(point))
    }

    pub(super) fn ignore(&mut self, rest: &str) -> Outcome {
        let (number, times) =
            rest.split_once(char::is_whitespace).ok_or("write it as `ignore POINT COUNT`")?;
        let (times, point) = (count(times.trim())?, self.numbered(number)?);
        point.ignored = times.unwrap_or(0);
        say(describe(point))
    }

    pub(super) fn delete(&mut self, rest: &str) -> Outcome {
        let numbers = self.numbers(rest)?;
        self.remove(|point| numbers.contains(&point.number))
    }

    pub(super) fn clear(&mut self, place: &str) -> Outcome {
        let (_, addresses) = self.place(place)?;
        self.remove(|point| point.addresses.iter().any(|address| addresses.contains(address)))
    }

    fn remove(&mut self, goes: impl Fn(&Point) -> bool) -> Outcome {
        let before = self.points().len();
        self.points.retain(|point| !goes(point));
        say(format!("removed {}", counted((before - self.points().len()) as u64, "point")))
    }

    pub(super) fn switch(&mut self, rest: &str, is_enabled: bool) -> Outcome {
        for number in self.numbers(rest)? {
            self.points.get_mut(number).into_iter().for_each(|point| point.is_enabled = is_enabled);
        }
        self.read_watched_values();
        self.list_points()
    }

    pub(super) fn list_points(&self) -> Outcome {
        let lines: Vec<_> = self.points().iter().map(describe).collect();
        say(if lines.is_empty() { "there are no points".to_owned() } else { lines.join("\n") })
    }
}

fn describe(point: &Point) -> String {
    let mut text = match &point.kind {
        PointKind::Watch(_, Touch::Change) => format!("{} on {}", point.title(), point.name),
        PointKind::Watch(_, Touch::Read) => format!("{} on reads of {}", point.title(), point.name),
        PointKind::Watch(_, Touch::Any) => format!("{} on any use of {}", point.title(), point.name),
        PointKind::Log(text) => format!("{} {}: {text}", point.title(), point.name),
        PointKind::Break | PointKind::Assertion => format!("{} {}", point.title(), point.name),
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
    remarks
        .into_iter()
        .filter(|&(applies, _)| applies)
        .fold(text, |text, (_, remark)| format!("{text}, {remark}"))
}
