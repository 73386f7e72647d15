//! The client's breakpoints, each of which is one of the debugger's points.

use asmlab_core::{Address, FileId, Line, Subject};
use asmlab_debug::{Change, Debugger, HitRule, Place, Point, PointKind, Touch, Trigger};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::client::Answer;
use crate::debuggee::Debuggee;
use crate::memory::address_of;
use crate::sources::{Source, reference};
use crate::variables::frame_of;

#[derive(Default)]
pub(crate) struct Breakpoints {
    /// Each that the client has, with the number of its point.
    known: Vec<(Group, Wish, u32)>,
    /// What each `dataId` stands for.
    watchable: Vec<(Subject, String)>,
}

/// A request replaces all the breakpoints of one.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Group {
    File(FileId),
    Functions,
    Instructions,
    Data,
}

/// A breakpoint of any group, as the client gives it.
#[derive(Clone, Default, PartialEq, Eq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Wish {
    line: usize,
    name: String,
    instruction_reference: String,
    offset: i64,
    data_id: String,
    access_type: Option<String>,
    condition: Option<String>,
    hit_condition: Option<String>,
    log_message: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Wishes {
    source: Source,
    breakpoints: Option<Vec<Wish>>,
    lines: Vec<usize>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct DataQuestion {
    name: String,
    variables_reference: Option<usize>,
    frame_id: Option<usize>,
    bytes: Option<u32>,
}

impl Breakpoints {
    pub(crate) fn reason_for(&self, point: u32) -> Option<&'static str> {
        match self.known.iter().find(|&&(.., number)| number == point)?.0 {
            Group::Functions => Some("function breakpoint"),
            Group::Instructions => Some("instruction breakpoint"),
            Group::File(_) | Group::Data => None,
        }
    }
}

impl Debuggee {
    pub(crate) fn set_line_breakpoints(&mut self, Wishes { source, breakpoints, lines }: Wishes) -> Answer {
        let wishes = breakpoints
            .unwrap_or_else(|| lines.iter().map(|&line| Wish { line, ..Wish::default() }).collect());
        let mut answers = vec![refusal("the program was not made from this file"); wishes.len()];
        for file in self.places.files(self.debugger.program(), &source).into_iter().rev() {
            let place =
                |this: &Self, wish: &Wish| Ok(wish.at(Place::Line(this.places.line(file, wish.line))));
            for (own, answer) in
                self.replace(Group::File(file), &wishes, &place).into_iter().zip(&mut answers)
            {
                if own["verified"] == true || answer["verified"] != true {
                    *answer = own;
                }
            }
        }
        Ok(json!({ "breakpoints": answers }))
    }

    pub(crate) fn set_function_breakpoints(&mut self, wishes: Wishes) -> Answer {
        self.set_group(Group::Functions, wishes, &|Self { debugger, .. }, wish| {
            let own = debugger.program().symbol(&wish.name).filter(|_| debugger.has_c());
            let address = own.map_or_else(|| debugger.address(&wish.name), Ok)?;
            Ok(wish.at(Place::Address(debugger.past_prologue(address))))
        })
    }

    pub(crate) fn set_instruction_breakpoints(&mut self, wishes: Wishes) -> Answer {
        self.set_group(Group::Instructions, wishes, &|this, wish| {
            let address = address_of(&this.debugger, &wish.instruction_reference, wish.offset)?;
            Ok(wish.at(Place::Address(Address::try_from(address).map_err(|_| "there is no such address")?)))
        })
    }

    pub(crate) fn set_data_breakpoints(&mut self, wishes: Wishes) -> Answer {
        self.set_group(Group::Data, wishes, &|this, wish| {
            let index = wish.data_id.strip_prefix('#').and_then(|index| index.parse::<usize>().ok());
            let known = index.and_then(|index| this.breakpoints.watchable.get(index)).cloned();
            let (subject, name) = known.map_or_else(|| this.debugger.watchable(&wish.data_id), Ok)?;
            let touch = match wish.access_type.as_deref() {
                Some("read") => Touch::Read,
                Some("readWrite") => Touch::Any,
                _ => Touch::Change,
            };
            Ok(Trigger::Watch(subject, name, touch))
        })
    }

    pub(crate) fn data_breakpoint_info(&mut self, question: DataQuestion) -> Answer {
        let DataQuestion { name, variables_reference, frame_id, bytes } = question;
        let found = match variables_reference.filter(|&reference| reference > 0) {
            Some(reference) => {
                self.item_in(reference, &name).and_then(|item| self.debugger.watchable_item(&item))
            }
            None => {
                let text = bytes.map_or(name.clone(), |bytes| format!("{name}, {bytes}"));
                self.debugger.in_frame(frame_of(frame_id), |debugger| debugger.watchable(&text))
            }
        };
        let (id, description) = match found {
            Ok((subject, name)) => {
                self.breakpoints.watchable.push((subject, name.clone()));
                (Some(format!("#{}", self.breakpoints.watchable.len() - 1)), name)
            }
            Err(cause) => (None, cause),
        };
        Ok(json!({ "dataId": id, "description": description, "accessTypes": ["read", "write", "readWrite"] }))
    }

    /// Tells the client of the breakpoints that commands have set or removed.
    pub(crate) fn sync_breakpoints(&mut self) {
        let (points, mut changes) = (self.debugger.points(), Vec::new());
        self.breakpoints.known.retain(|&(.., number)| {
            let is_there = points.iter().any(|point| point.number == number);
            changes.extend((!is_there).then(|| ("removed", json!({ "id": number, "verified": false }))));
            is_there
        });
        // A client could not give a condition back, as it is not told of one.
        let is_plain = |point: &&Point| {
            point.kind == PointKind::Break && point.condition().is_none() && !point.is_temporary
        };
        for point in points.iter().filter(is_plain) {
            let is_known = self.breakpoints.known.iter().any(|&(.., number)| number == point.number);
            if let Some(line) = point.line.filter(|_| !is_known) {
                let wish = Wish { line: self.places.number(line), ..Wish::default() };
                self.breakpoints.known.push((Group::File(line.file), wish, point.number));
                changes.push(("new", self.described(point.number)));
            }
        }
        for (reason, breakpoint) in changes {
            self.events.add("breakpoint", json!({ "reason": reason, "breakpoint": breakpoint }));
        }
    }

    fn set_group(&mut self, group: Group, wishes: Wishes, trigger: TriggerOf) -> Answer {
        Ok(json!({ "breakpoints": self.replace(group, &wishes.breakpoints.unwrap_or_default(), trigger) }))
    }

    /// One that is asked for again stays, and so keeps its count of hits.
    fn replace(&mut self, group: Group, wishes: &[Wish], trigger: TriggerOf) -> Vec<Value> {
        self.debugger.end_search();
        let mut old = Vec::from_iter(self.breakpoints.known.extract_if(.., |(own, ..)| *own == group));
        let mut answers = Vec::new();
        for wish in wishes {
            let kept = old.iter().position(|(_, own, _)| own == wish).map(|index| old.swap_remove(index).2);
            let number = kept
                .map_or_else(|| trigger(self, wish).and_then(|it| wish.add_to(&mut self.debugger, it)), Ok);
            self.breakpoints.known.extend(number.iter().map(|&number| (group, wish.clone(), number)));
            answers.push(number.map_or_else(|cause| refusal(&cause), |number| self.described(number)));
        }
        self.debugger.remove_points(|point| old.iter().any(|&(.., number)| number == point.number));
        answers
    }

    fn described(&self, number: u32) -> Value {
        let point = self.debugger.points().iter().find(|point| point.number == number);
        let line: Option<Line> = point.and_then(|point| point.line);
        json!({
            "id": number,
            "verified": true,
            "source": line.map(|line| self.places.source(self.debugger.program(), line.file)),
            "line": line.map(|line| self.places.number(line)),
            "instructionReference": point.and_then(|point| point.addresses.first().copied()).map(reference),
        })
    }
}

type TriggerOf<'t> = &'t dyn Fn(&Debuggee, &Wish) -> Result<Trigger, String>;

impl Wish {
    fn at(&self, place: Place) -> Trigger {
        filled(&self.log_message).map_or(Trigger::Break(place), |text| Trigger::Log(place, text.to_owned()))
    }

    fn add_to(&self, debugger: &mut Debugger, trigger: Trigger) -> Result<u32, String> {
        let rule = filled(&self.hit_condition).map(str::parse::<HitRule>).transpose()?;
        let number = debugger.add_point(trigger, filled(&self.condition))?;
        rule.into_iter()
            .try_for_each(|rule| debugger.change_point(number, Change::Hits(rule)))
            .map(|()| number)
    }
}

fn filled(text: &Option<String>) -> Option<&str> {
    text.as_deref().filter(|text| !text.trim().is_empty())
}

fn refusal(cause: &str) -> Value {
    json!({ "verified": false, "message": cause, "reason": "failed" })
}
