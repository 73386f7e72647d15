//! The debugger's views, for the page.

use asmlab_core::{Address, Line};
use asmlab_debug::{Format, Style, Touch};

use super::Run;
use crate::cards;
use crate::protocol::{
    AssembledLine, Instruction, MemoryPage, MemoryRow, MemoryView, Pane, Point, PointKind, PointSpec,
    Register, Snapshot, SourceLine, StackFrame,
};

const MOST_MEMORY: u32 = 4096;
const MOST_FRAMES: usize = 100;
const MOST_INSTRUCTIONS_IN_A_LINE: usize = 24;
const MOST_ANNOTATED_LINES: usize = 20_000;

impl Run {
    pub(crate) fn inspect(&self) -> Snapshot {
        let (debugger, machine, space) =
            (&self.debugger, self.debugger.machine(), self.debugger.program().space);
        let styles = [Style::Hexadecimal, Style::Decimal, Style::Float, Style::Character];
        let registers = debugger.register_table().into_iter().map(|it| Register {
            texts: styles.map(|style| debugger.register_text(&it, style)),
            name: it.name,
            flags_of: Some(it.register.name).filter(|&own| own != it.name),
            value: it.text,
            meaning: it.meaning,
            bits: it.register.bits,
            has_changed: it.has_changed,
        });
        let frames = debugger.call_stack(MOST_FRAMES).into_iter();
        let frames = frames.map(|it| StackFrame {
            name: it.name,
            place: it.place,
            line: it.line.map(|line| self.line(line)),
        });
        let panes = machine.abilities().inspect.into_iter().flat_map(|it| it.panes());
        let mut instructions = debugger.line().map(|line| debugger.made_by(line)).unwrap_or_default();
        match instructions.iter().position(|it| it.address == machine.pc()) {
            Some(next) => _ = instructions.drain(..next.saturating_sub(MOST_INSTRUCTIONS_IN_A_LINE / 2)),
            None => instructions = debugger.disassemble(machine.pc(), 1),
        }
        Snapshot {
            steps: machine.steps(),
            cycles: machine.cycles(),
            moments: debugger.moments(),
            registers: registers.collect(),
            next: debugger.line().map(|line| self.line(line)),
            pc: space.digits(machine.pc()),
            instructions: self.instructions(instructions),
            frames: frames.collect(),
            panes: panes.map(|pane| Pane { title: pane.title, lines: pane.lines }).collect(),
            displays: debugger.displays(),
            points: debugger.points().iter().map(|point| self.point(point)).collect(),
            address_digits: space.digits,
            radix: if space.is_decimal { 10 } else { 16 },
            has_memory: debugger.first_data().is_some(),
            card_machine: cards::describe(debugger.target(), machine, self.cards_read()),
        }
    }

    /// A card comes at the moment before the step that reads it, unless it stops the machine.
    fn cards_read(&self) -> usize {
        self.pile.read_before(self.debugger.moments()[1] + u64::from(self.debugger.ending().is_some()))
    }

    fn line(&self, line: Line) -> SourceLine {
        SourceLine { file: self.debugger.program().sources.file(line.file).name.clone(), line: line.number }
    }

    fn instructions(&self, instructions: Vec<asmlab_debug::Instruction>) -> Vec<Instruction> {
        let (space, shown) =
            (self.debugger.program().space, instructions.into_iter().take(MOST_INSTRUCTIONS_IN_A_LINE));
        shown
            .map(|it| Instruction { address: space.digits(it.address), encoding: it.encoding, text: it.text })
            .collect()
    }

    fn point(&self, point: &asmlab_debug::Point) -> Point {
        use asmlab_debug::PointKind as Kind;
        let (kind, text) = match &point.kind {
            Kind::Break if point.is_temporary => (PointKind::Tbreak, ""),
            Kind::Break => (PointKind::Break, ""),
            Kind::Assertion => (PointKind::Assertion, ""),
            Kind::Log(text) => (PointKind::Log, text.as_str()),
            Kind::Watch(_, Touch::Change) => (PointKind::Watch, ""),
            Kind::Watch(_, Touch::Read) => (PointKind::Rwatch, ""),
            Kind::Watch(_, Touch::Any) => (PointKind::Awatch, ""),
        };
        let (line, condition) =
            (point.line.map(|line| self.line(line)), point.condition().map(str::to_owned));
        let (name, text) = (point.name.clone(), text.to_owned());
        let address = point.addresses.first().copied().filter(|_| line.is_none());
        let spec = PointSpec { kind, name, line, address, condition, text, is_enabled: point.is_enabled };
        Point { number: point.number, is_from_comment: point.number <= self.last_commented_point, spec }
    }

    /// What each line of the sources was assembled to.
    pub(crate) fn assembled(&self) -> Vec<AssembledLine> {
        let mut lines = Vec::new();
        for (file, source) in self.debugger.program().sources.files() {
            for number in 1..=source.text.lines().count() {
                let line = Line { file, number };
                let made = self.debugger.made_by(line);
                if !made.is_empty() && lines.len() < MOST_ANNOTATED_LINES {
                    lines
                        .push(AssembledLine { line: self.line(line), instructions: self.instructions(made) });
                }
            }
        }
        lines
    }

    /// An empty `at` is the program's data. Bare digits are in the base in which the page shows addresses.
    fn expression(&self, at: &str) -> String {
        let at = at.trim();
        let is_hexadecimal = !self.debugger.program().space.is_decimal
            && at.chars().all(|c| c.is_ascii_hexdigit())
            && (at.starts_with(|c: char| c.is_ascii_digit()) || self.debugger.evaluate(at).is_err());
        match at {
            "" => self.debugger.first_data().unwrap_or_default().to_string(),
            _ if is_hexadecimal => format!("0x{at}"),
            _ => at.to_owned(),
        }
    }

    /// `format` is what follows `x` in a command.
    pub(crate) fn rows(&self, at: &str, format: &str) -> Result<MemoryPage, String> {
        let format = Format::split_off(format)?.0;
        let rows = self.debugger.memory(&self.expression(at), format)?;
        let (start, size) = (rows[0].address, rows.iter().map(|row| row.size).sum());
        let code = (format.style == Some(Style::Instruction))
            .then(|| self.debugger.disassemble_before(start, rows.len()));
        let before = code.and_then(|code| Some(code.first()?.address)).unwrap_or(start.saturating_sub(size));
        let row = |it: asmlab_debug::MemoryRow| MemoryRow {
            address: it.address,
            size: it.size,
            label: it.label,
            items: it.items,
        };
        Ok(MemoryPage {
            rows: rows.into_iter().map(row).collect(),
            neighbours: [before, start.saturating_add(size)],
        })
    }

    pub(crate) fn bytes(&self, at: &str, length: u32) -> Option<MemoryView> {
        let address = self.debugger.evaluate(&self.expression(at)).ok()?.number as Address;
        let peek = |offset| self.debugger.machine().peek(address.checked_add(offset)?);
        Some(MemoryView { address, bytes: (0..length.min(MOST_MEMORY)).map(peek).collect() })
    }
}
