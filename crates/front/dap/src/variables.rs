//! Scopes, variables and expressions.

use asmlab_core::text::{capitalised, quoted};
use asmlab_debug::{Debugger, Item, Parts};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::client::Answer;
use crate::debuggee::Debuggee;
use crate::sources::reference;

/// Of one list in one answer.
const MOST_PARTS: u32 = 10_000;

/// Something that has variables in it.
#[derive(Clone)]
pub(crate) enum Branch {
    Locals(usize),
    Globals,
    Registers {
        for_floats: bool,
    },
    Data,
    /// What a machine has besides registers and memory, by its place among those.
    Pane(usize),
    /// With the frame in which it was found.
    Item(Item, Option<usize>),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct InFrame {
    frame_id: Option<usize>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Page {
    variables_reference: usize,
    filter: Option<String>,
    start: Option<u32>,
    count: Option<u32>,
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Evaluation {
    pub(crate) expression: String,
    frame_id: Option<usize>,
    /// What to set it to.
    value: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Assignment {
    variables_reference: usize,
    name: String,
    value: String,
}

pub(crate) fn frame_of(id: Option<usize>) -> Option<usize> {
    id?.checked_sub(1)
}

impl Evaluation {
    pub(crate) fn frame(&self) -> Option<usize> {
        frame_of(self.frame_id)
    }
}

impl Branch {
    fn frame(&self) -> Option<usize> {
        match *self {
            Self::Locals(frame) => Some(frame),
            Self::Item(_, frame) => frame,
            _ => None,
        }
    }

    fn items(&self, debugger: &mut Debugger, start: u32, count: u32) -> Result<Vec<Item>, String> {
        let all = match self {
            Self::Item(item, _) => return Ok(debugger.parts(item, start..start.saturating_add(count))),
            Self::Locals(frame) => debugger.in_frame(Some(*frame), |debugger| Ok(debugger.local_items()))?,
            Self::Globals => debugger.global_items(),
            Self::Registers { for_floats } => debugger.register_items(*for_floats),
            Self::Data => debugger.data_items(),
            Self::Pane(index) => {
                let panes = debugger.machine().abilities().inspect.into_iter().flat_map(|it| it.panes());
                let lines = panes.skip(*index).take(1).flat_map(|pane| pane.lines).enumerate();
                let item = |(index, line): (usize, String)| match line.split_once(" = ") {
                    Some((name, value)) if !name.contains(' ') => Item::plain(name, value),
                    _ => Item::plain(&format!("[{index}]"), &line),
                };
                lines.map(item).collect()
            }
        };
        Ok(all.into_iter().skip(start as usize).take(count as usize).collect())
    }
}

impl Debuggee {
    pub(crate) fn scopes(&mut self, InFrame { frame_id }: InFrame) -> Answer {
        let (debugger, frame) = (&self.debugger, frame_of(frame_id).unwrap_or(0));
        let is_c = debugger.parameters(frame).is_some();
        let panes = debugger.machine().abilities().inspect.into_iter().flat_map(|it| it.panes()).enumerate();
        let panes =
            panes.map(|(index, pane)| (capitalised(pane.title.to_owned()), Branch::Pane(index), true));
        let has_floats = !debugger.register_items(true).is_empty();
        let usual = [
            ("Locals", Branch::Locals(frame), is_c),
            ("Globals", Branch::Globals, debugger.has_c()),
            ("Registers", Branch::Registers { for_floats: false }, true),
            ("Data", Branch::Data, !debugger.has_c() && !debugger.data_items().is_empty()),
            ("Float registers", Branch::Registers { for_floats: true }, has_floats),
        ];
        let mut all =
            Vec::from_iter(usual.map(|(name, branch, is_there)| (name.to_owned(), branch, is_there)));
        // A compiled language has its variables in a pane.
        let first = if debugger.machine().abilities().variables.is_some() { 0 } else { all.len() };
        all.splice(first..first, panes);
        let scopes = all.into_iter().filter(|(.., is_there)| *is_there).map(|(name, branch, _)| {
            let hint = match branch {
                Branch::Locals(_) => Some("locals"),
                Branch::Registers { .. } => Some("registers"),
                _ => None,
            };
            json!({ "name": name, "presentationHint": hint, "variablesReference": self.refer_to(branch), "expensive": false })
        });
        Ok(json!({ "scopes": Vec::from_iter(scopes) }))
    }

    pub(crate) fn variables(&mut self, Page { variables_reference, filter, start, count }: Page) -> Answer {
        let branch = self.branch(variables_reference)?;
        let is_numbered = matches!(branch, Branch::Item(Item { parts: Parts::Numbered(_), .. }, _));
        let count = match filter {
            Some(filter) if (filter == "indexed") != is_numbered => return Ok(json!({ "variables": [] })),
            _ => count.filter(|&count| count > 0).unwrap_or(MOST_PARTS).min(MOST_PARTS),
        };
        let items = branch.items(&mut self.debugger, start.unwrap_or(0), count)?;
        Ok(
            json!({ "variables": Vec::from_iter(items.into_iter().map(|item| self.variable(item, branch.frame()))) }),
        )
    }

    pub(crate) fn evaluate(&mut self, asked: Evaluation) -> Answer {
        let item = self.debugger.in_frame(asked.frame(), |debugger| debugger.item(&asked.expression))?;
        let mut body = self.variable(item, asked.frame());
        body["result"] = body["value"].take();
        Ok(body)
    }

    pub(crate) fn set_variable(
        &mut self,
        Assignment { variables_reference, name, value }: Assignment,
    ) -> Answer {
        let item = self.item_in(variables_reference, &name)?;
        self.set(self.branch(variables_reference)?.frame(), &item, &value)
    }

    pub(crate) fn set_expression(&mut self, asked: Evaluation) -> Answer {
        let item = self.debugger.in_frame(asked.frame(), |debugger| debugger.item(&asked.expression))?;
        self.set(asked.frame(), &item, asked.value.as_deref().ok_or("a value is missing")?)
    }

    fn set(&mut self, frame: Option<usize>, item: &Item, value: &str) -> Answer {
        let item = self.debugger.in_frame(frame, |debugger| debugger.set_item(item, value))?;
        self.show_screen(true);
        Ok(self.variable(item, frame))
    }

    pub(crate) fn item_in(&mut self, reference: usize, name: &str) -> Result<Item, String> {
        let index = name.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')?.parse().ok());
        let (start, count) = index.map_or((0, u32::MAX), |index| (index, 1));
        let items = self.branch(reference)?.items(&mut self.debugger, start, count.min(MOST_PARTS))?;
        items
            .into_iter()
            .find(|item| item.name == name)
            .ok_or_else(|| format!("there is no {} here", quoted(name)))
    }

    fn branch(&self, reference: usize) -> Result<Branch, String> {
        let branch = reference.checked_sub(1).and_then(|index| self.branches.get(index));
        branch.cloned().ok_or("these variables are of another stop".to_owned())
    }

    fn refer_to(&mut self, branch: Branch) -> usize {
        self.branches.push(branch);
        self.branches.len()
    }

    fn variable(&mut self, item: Item, frame: Option<usize>) -> Value {
        let count = if let Parts::Numbered(count) = item.parts { Some(count) } else { None };
        let inner =
            if item.parts == Parts::None { 0 } else { self.refer_to(Branch::Item(item.clone(), frame)) };
        json!({
            "name": item.name,
            "value": item.value,
            "evaluateName": item.expression,
            "variablesReference": inner,
            "indexedVariables": count,
            "memoryReference": item.address.map(reference),
        })
    }
}
