//! Setting, changing and removing points.

use asmlab_core::{Line, Subject};

use super::{HitRule, Point, PointKind, Touch, filled_in};
use crate::expression::Expression;
use crate::{Debugger, Place};

/// What sets a new point off. [`PointKind`] says what each then does.
#[derive(Clone, Debug)]
pub enum Trigger {
    Break(Place),
    Assertion(Place),
    Log(Place, String),
    /// With the name by which messages call the subject.
    Watch(Subject, String, Touch),
}

#[derive(Clone, Copy, Debug)]
pub enum Change<'c> {
    Condition(Option<&'c str>),
    /// It lets so many hits pass.
    Ignore(u64),
    /// It heeds only these hits.
    Hits(HitRule),
    /// It takes this number, if that is free.
    Number(u32),
    Enable(bool),
    /// It goes away at its first stop.
    Once,
}

impl Debugger {
    /// Adds a point, and gives its number. The error is a cause, for a message.
    pub fn add_point(&mut self, trigger: Trigger, condition: Option<&str>) -> Result<u32, String> {
        let mut point = match trigger {
            Trigger::Break(place) => self.point_at(place, PointKind::Break)?,
            Trigger::Assertion(place) => self.point_at(place, PointKind::Assertion)?,
            Trigger::Log(place, text) => {
                let expression = |field: &str| {
                    Expression::parse(field.rsplit_once(':').map_or(field, |it| it.0), self.scope())
                };
                filled_in(&text, |field| expression(field).map(|_| String::new()))?;
                self.point_at(place, PointKind::Log(text))?
            }
            Trigger::Watch(subject, name, touch) => {
                let variable = self.scope().watched(&subject, &name);
                Point { kind: PointKind::Watch(subject, touch), name, variable, ..Point::default() }
            }
        };
        point.condition = self.condition(condition)?;
        let number = self.points.add(point);
        self.read_watched_values();
        Ok(number)
    }

    /// Changes the point of a number. The error is a cause, for a message.
    pub fn change_point(&mut self, number: u32, change: Change) -> Result<(), String> {
        let condition = if let Change::Condition(text) = change { self.condition(text)? } else { None };
        let is_taken = matches!(change, Change::Number(new) if self.points.get_mut(new).is_some());
        let point = self.points.get_mut(number).ok_or_else(|| format!("there is no point {number}"))?;
        match change {
            Change::Condition(_) => point.condition = condition,
            Change::Ignore(count) => point.ignored = count,
            Change::Hits(rule) => point.hit_rule = Some(rule),
            Change::Number(_) if is_taken => {}
            Change::Number(new) => {
                point.number = new;
                self.points.last_number = self.points.last_number.max(new);
            }
            Change::Enable(is_enabled) => point.is_enabled = is_enabled,
            Change::Once => point.is_temporary = true,
        }
        self.read_watched_values();
        Ok(())
    }

    /// Removes the points that `goes` holds for, and counts them.
    pub fn remove_points(&mut self, goes: impl Fn(&Point) -> bool) -> usize {
        let before = self.points().len();
        self.points.all.retain(|point| !goes(point));
        before - self.points().len()
    }

    /// Removes the breakpoints on a line, or sets one if it has none. The error is a cause, for a message.
    pub fn toggle_breakpoint(&mut self, line: Line) -> Result<(), String> {
        let (found, _) = self.locate(Place::Line(line))?;
        if self.remove_points(|point| point.line == found && point.kind == PointKind::Break) == 0 {
            self.add_point(Trigger::Break(Place::Line(line)), None)?;
        }
        Ok(())
    }

    fn point_at(&self, place: Place, kind: PointKind) -> Result<Point, String> {
        let (line, addresses) = self.locate(place)?;
        let address = self.program.space.literal(addresses[0]);
        let name = match (line, addresses.len()) {
            (Some(line), 1) => format!("at {} ({address})", line.place(&self.program)),
            (Some(line), many) => format!("at {} ({many} places)", line.place(&self.program)),
            (None, _) => format!("at {address}"),
        };
        Ok(Point { kind, name, line, addresses, ..Point::default() })
    }

    fn condition(&self, text: Option<&str>) -> Result<Option<(String, Expression)>, String> {
        text.map(|text| Ok((text.to_owned(), Expression::parse(text, self.scope())?))).transpose()
    }
}
