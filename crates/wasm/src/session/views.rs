//! The debugger's views, as JSON.

use asmlab_core::{Address, AddressWidth};
use asmlab_debug::{Format, Instruction, Line, Point, PointKind, Touch};
use serde_json::{Value, json};

use super::Session;
use crate::desk;

const MOST_MEMORY: u32 = 4096;
const MOST_FRAMES: usize = 100;
const MOST_INSTRUCTIONS_IN_A_LINE: usize = 24;
const MOST_ANNOTATED_LINES: usize = 20_000;

impl Session {
    pub(crate) fn inspect(&self) -> Value {
        let (debugger, machine) = (&self.debugger, self.debugger.machine());
        let width = debugger.program().address_width;
        let registers = debugger.registers().into_iter().zip(machine.registers()).map(|(it, raw)| {
            json!({ "name": it.name, "value": it.text, "meaning": it.meaning, "bits": raw.bits, "hasChanged": it.has_changed })
        });
        let frames = debugger.call_stack(MOST_FRAMES).into_iter().map(
            |it| json!({ "name": it.name, "address": width.literal(it.address), "line": self.line(it.line) }),
        );
        let panes =
            machine.panes().into_iter().map(|pane| json!({ "title": pane.title, "lines": pane.lines }));
        let displays = debugger.displays().into_iter().map(|(text, value)| format!("{text} = {value}"));
        let mut instructions = debugger.line().map(|line| debugger.made_by(line)).unwrap_or_default();
        match instructions.iter().position(|it| it.address == machine.pc()) {
            Some(next) => _ = instructions.drain(..next.saturating_sub(MOST_INSTRUCTIONS_IN_A_LINE / 2)),
            None => instructions = debugger.disassemble(machine.pc(), 1),
        }
        json!({
            "steps": machine.steps(),
            "cycles": machine.cycles(),
            "moments": &debugger.moments()[..],
            "registers": registers.collect::<Value>(),
            "next": self.line(debugger.line()),
            "pc": width.digits(machine.pc()),
            "instructions": self.instructions(&instructions),
            "frames": frames.collect::<Value>(),
            "panes": panes.collect::<Value>(),
            "displays": displays.collect::<Value>(),
            "points": debugger.points().iter().map(|point| self.point(point)).collect::<Value>(),
            "addressDigits": width.digits(0).len(),
            "radix": if width == AddressWidth::Counted { 10 } else { 16 },
            "hasMemory": debugger.first_data().is_some(),
            "desk": desk::describe(debugger.target(), machine, self.cards_read()),
        })
    }

    /// A card comes at the moment before the step that reads it, unless it stops the machine.
    fn cards_read(&self) -> usize {
        self.pile.read_before(self.debugger.moments()[1] + u64::from(self.debugger.ending().is_some()))
    }

    fn line(&self, line: Option<Line>) -> Value {
        let sources = &self.debugger.program().sources;
        line.map_or(Value::Null, |line| json!({ "file": sources.file(line.file).name, "line": line.number }))
    }

    fn instructions(&self, instructions: &[Instruction]) -> Value {
        let width = self.debugger.program().address_width;
        let describe = |it: &Instruction| json!({ "address": width.digits(it.address), "encoding": it.encoding, "text": it.text });
        instructions.iter().take(MOST_INSTRUCTIONS_IN_A_LINE).map(describe).collect()
    }

    fn point(&self, point: &Point) -> Value {
        let kind = match point.kind {
            PointKind::Break if point.is_temporary => "tbreak",
            PointKind::Break => "break",
            PointKind::Assertion => "assertion",
            PointKind::Log(_) => "log",
            PointKind::Watch(_, Touch::Change) => "watch",
            PointKind::Watch(_, Touch::Read) => "rwatch",
            PointKind::Watch(_, Touch::Any) => "awatch",
        };
        json!({
            "number": point.number,
            "kind": kind,
            "name": point.name,
            "line": self.line(point.line),
            "condition": point.condition().unwrap_or_default(),
            "text": if let PointKind::Log(text) = &point.kind { text.as_str() } else { "" },
            "isEnabled": point.is_enabled,
            "isFromComment": point.number <= self.last_commented_point,
        })
    }

    /// What each line of the sources was assembled to.
    pub(crate) fn assembled(&self) -> Value {
        let mut lines = Vec::new();
        for (file, source) in self.debugger.program().sources.files() {
            for number in 1..=source.text.lines().count() {
                let line = Line { file, number };
                let made = self.debugger.made_by(line);
                if !made.is_empty() && lines.len() < MOST_ANNOTATED_LINES {
                    lines.push(
                        json!({ "line": self.line(Some(line)), "instructions": self.instructions(&made) }),
                    );
                }
            }
        }
        lines.into()
    }

    /// An empty `at` is the program's data.
    fn expression(&self, at: &str) -> String {
        match at.trim() {
            "" => self.debugger.first_data().unwrap_or_default().to_string(),
            written => written.to_owned(),
        }
    }

    /// `format` is what follows `x` in a command.
    pub(crate) fn rows(&self, at: &str, format: &str) -> Result<Value, String> {
        let rows = self.debugger.memory(&self.expression(at), Format::split_off(format)?.0)?;
        let describe = |row: asmlab_debug::MemoryRow| {
            json!({
                "address": row.address,
                "label": row.label,
                "items": row.items,
                "size": row.size,
            })
        };
        Ok(rows.into_iter().map(describe).collect())
    }

    pub(crate) fn bytes(&self, at: &str, length: u32) -> Value {
        let Ok(value) = self.debugger.evaluate(&self.expression(at)) else { return Value::Null };
        let address = value.number as Address;
        let peek = |offset| self.debugger.machine().peek(address.checked_add(offset)?);
        json!({ "address": address, "bytes": (0..length.min(MOST_MEMORY)).map(peek).collect::<Value>() })
    }
}
