//! Breakpoints, watchpoints and log points.

mod comments;
mod editing;
mod hits;
mod variables;

use asmlab_core::{Address, AddressSet, Effects, Line, Subject};
use asmlab_declarations::Object;

pub use self::editing::{Change, Trigger};
pub use self::hits::HitRule;
use crate::Value;
use crate::expression::{Expression, Scope};
use crate::views::describe_held;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Touch {
    /// A write that changes the value. In a stretch too wide to have one, any write.
    Change,
    Read,
    /// Any read or write.
    Any,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum PointKind {
    /// It stops before an instruction.
    #[default]
    Break,
    /// The same, where its condition fails.
    Assertion,
    /// It shows this text there, with each `{expression}` filled in, and does not stop.
    Log(String),
    /// It stops when something is touched.
    Watch(Subject, Touch),
}

/// A breakpoint, a watchpoint or a log point.
#[derive(Clone, Debug, Default)]
pub struct Point {
    pub number: u32,
    pub kind: PointKind,
    /// Where it is, or what it watches, in words.
    pub name: String,
    pub line: Option<Line>,
    pub addresses: Vec<Address>,
    pub is_enabled: bool,
    /// Whether it goes away at its first stop.
    pub is_temporary: bool,
    /// How often it has been met going forward.
    pub hits: u64,
    /// How many more of those to let pass.
    pub ignored: u64,
    pub(crate) hit_rule: Option<HitRule>,
    pub(crate) condition: Option<(String, Expression)>,
    /// What a watched subject held after the last move.
    value: Option<Value>,
    /// The variable of C that it is.
    variable: Option<Object>,
}

/// A subject, its name, and the variable of C that it is.
pub(crate) type Watched<'w> = (&'w Subject, &'w str, Option<&'w Object>);

impl Point {
    pub fn condition(&self) -> Option<&str> {
        self.condition.as_ref().map(|(text, _)| text.as_str())
    }

    /// What it is called in a message, as in "breakpoint 2".
    pub fn title(&self) -> String {
        let noun = match self.kind {
            PointKind::Break => "breakpoint",
            PointKind::Assertion => "assertion",
            PointKind::Log(_) => "log point",
            PointKind::Watch(..) => "watchpoint",
        };
        format!("{noun} {}", self.number)
    }

    /// What to say about a stop, or `None` if its condition says to go on. One that has no value stops.
    fn verdict(&self, scope: Scope) -> Option<String> {
        let Some((text, condition)) = &self.condition else { return Some(String::new()) };
        match (condition.evaluate(scope), self.kind == PointKind::Assertion) {
            (Err(cause), _) => Some(format!("its condition has no value, as {cause}")),
            (Ok(value), true) => (value.number == 0).then(|| format!("`{text}` does not hold")),
            (Ok(value), false) => (value.number != 0).then(String::new),
        }
    }
}

/// A point that has been met.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Hit {
    pub(crate) number: u32,
    /// What happened, if the point's name does not say.
    pub(crate) detail: String,
}

#[derive(Default)]
pub(crate) struct Points {
    pub(crate) all: Vec<Point>,
    last_number: u32,
}

impl Points {
    /// Enables it and gives it the next number, which is returned.
    fn add(&mut self, point: Point) -> u32 {
        self.last_number += 1;
        self.all.push(Point { number: self.last_number, is_enabled: true, ..point });
        self.last_number
    }

    pub(crate) fn get_mut(&mut self, number: u32) -> Option<&mut Point> {
        self.all.iter_mut().find(|point| point.number == number)
    }

    fn enabled(&self) -> impl Iterator<Item = &Point> {
        self.all.iter().filter(|point| point.is_enabled)
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.enabled().next().is_none()
    }

    pub(crate) fn watched(&self) -> impl Iterator<Item = &Subject> {
        self.enabled().filter_map(|point| {
            if let PointKind::Watch(subject, _) = &point.kind { Some(subject) } else { None }
        })
    }

    /// Their instructions, and `others`.
    pub(crate) fn stops(&self, others: &[Address]) -> AddressSet {
        others.iter().chain(self.enabled().flat_map(|point| &point.addresses)).copied().collect()
    }

    /// Those at the next instruction, of a kind that is heeded, whose conditions say to stop.
    pub(crate) fn hits_here(&self, scope: Scope, heeds: impl Fn(&PointKind) -> bool) -> Vec<Hit> {
        let here = self
            .enabled()
            .filter(|point| point.addresses.contains(&scope.machine.pc()) && heeds(&point.kind));
        here.filter_map(|point| Some(Hit { number: point.number, detail: point.verdict(scope)? })).collect()
    }

    /// Notes what the watched subjects hold, after a leap in time or an edit.
    pub(crate) fn read_values(&mut self, scope: Scope) {
        for point in &mut self.all {
            if let PointKind::Watch(subject, _) = &point.kind {
                point.value = scope.value_of(subject).ok();
            }
        }
    }

    /// Adds the watchpoints that a move has set off to `hits`.
    pub(crate) fn see(&mut self, effects: &Effects, scope: Scope, hits: &mut Vec<Hit>) {
        for point in self.all.iter_mut().filter(|point| point.is_enabled) {
            let PointKind::Watch(subject, touch) = &point.kind else { continue };
            let is_written = subject.is_written_by(effects);
            let is_read = *touch != Touch::Change && subject.is_read_by(effects);
            if !is_written && !is_read {
                continue;
            }
            let new = scope.value_of(subject).ok();
            let old = std::mem::replace(&mut point.value, new);
            let counts = match touch {
                _ if point.variable.as_ref().is_some_and(|variable| scope.has_lost(variable)) => false,
                Touch::Change => match (point.variable.as_ref(), old.zip(new)) {
                    // A bit field shares its bytes with others.
                    (Some(variable), Some((old, new))) => {
                        scope.held(variable, old) != scope.held(variable, new)
                    }
                    _ => old != new || new.is_none(),
                },
                Touch::Read => is_read,
                Touch::Any => true,
            };
            if let Some(remark) = counts.then(|| point.verdict(scope)).flatten() {
                let what = what_happened(
                    (subject, &point.name, point.variable.as_ref()),
                    is_written,
                    [old, new],
                    scope,
                );
                let place = scope.culprit(effects.address);
                let remark = if remark.is_empty() { remark } else { format!("; {remark}") };
                hits.push(Hit { number: point.number, detail: format!("{place} {what}{remark}") });
            }
        }
    }
}

/// What an instruction did to something, given its values before and after.
pub(crate) fn what_happened(
    (subject, name, variable): Watched,
    is_written: bool,
    values: [Option<Value>; 2],
    scope: Scope,
) -> String {
    let text = |value| {
        variable.and_then(|it| scope.held(it, value)).unwrap_or_else(|| describe_held(subject, value, scope))
    };
    match (is_written, values.map(|value| value.map(text))) {
        (true, [Some(old), Some(new)]) if old != new => format!("changes {name} from {old} to {new}"),
        (true, [_, Some(new)]) => format!("writes {new} to {name}"),
        (true, _) => format!("writes to {name}"),
        (false, [_, Some(value)]) => format!("reads {value} from {name}"),
        (false, _) => format!("reads from {name}"),
    }
}

/// A log point's text with each `{expression}` replaced by its value. The error is a cause, for a message.
pub(crate) fn filled_in(
    text: &str,
    value: impl Fn(&str) -> Result<String, String>,
) -> Result<String, String> {
    let (mut filled, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once('{') {
        let expression;
        (expression, rest) = after.split_once('}').ok_or("a `}` is missing")?;
        filled = filled + before + &value(expression)?;
    }
    Ok(filled + rest)
}
