//! The commands that show things, and the report of a stop.

use asmlab_core::Line;
use asmlab_core::text::{counted, printable, quoted};
use asmlab_debug::{Format, Instruction, MemoryRow, Place, RegisterView};

use crate::frames::list_variables;
use crate::moving::count;
use crate::{Client, Focus, Outcome, say, show};

const LINES_AROUND: usize = 5;
const USUAL_INSTRUCTIONS: usize = 10;
/// Of a whole function.
const MOST_INSTRUCTIONS: usize = 2000;
/// How much of the console's end `info console` shows.
const CONSOLE_BYTES: usize = 4096;

impl Client<'_> {
    pub(crate) fn report(&mut self) -> String {
        let mut lines = Vec::from_iter(self.summary());
        if self.ending().is_none() {
            let cycle = self.cycle().map(|cycle| format!("cycle {cycle}, ")).unwrap_or_default();
            lines.push(format!("{cycle}step {}, {}", self.moments()[1], self.whereabouts()));
            let next = self.disassemble(self.machine().pc(), 1).pop();
            lines.extend(self.line().map(|line| self.source_line(line)));

            lines.extend(next.filter(|_| !self.is_at_line_start()).map(|next| self.instruction_line(&next)));
        } else {
            lines.extend(self.cycle().map(|cycle| format!("cycle {cycle}")));
        }
        lines.extend(self.stage_lines());
        lines.extend(self.display_lines());
        printable(&lines.join("\n")).into_owned()
    }

    pub(crate) fn source_line(&self, line: Line) -> String {
        let has_point = self.points().iter().any(|point| point.line == Some(line) && point.is_enabled);
        let marks = [if has_point { "*" } else { " " }, if self.line() == Some(line) { ">" } else { " " }];
        format!("{}{:4}  {}", marks.concat(), line.number, line.text(self.program())).trim_end().to_owned()
    }

    pub(crate) fn instruction_line(&self, Instruction { address, encoding, text }: &Instruction) -> String {
        let mark = if *address == self.machine().pc() { ">" } else { " " };
        format!("{mark:>9} {}  {encoding:8}  {text}", self.program().space.digits(*address))
    }

    fn display_lines(&self) -> impl Iterator<Item = String> {
        (1..).zip(self.displays()).map(|(number, (text, value))| format!("{number}: {text} = {value}"))
    }

    pub(crate) fn print(&mut self, rest: &str) -> Outcome {
        let (format, expression) = Format::split_off(rest)?;
        say(format!("{expression} = {}", self.show(expression, format)?))
    }

    pub(crate) fn examine(&mut self, rest: &str) -> Outcome {
        let (format, expression) = Format::split_off(rest)?;
        let rows = self.memory(expression, format)?;
        let head = |row: &MemoryRow| {
            let label = row.label.as_ref().map(|label| format!(" <{label}>")).unwrap_or_default();
            format!("{}{label}:", self.program().space.literal(row.address))
        };
        let head_width = rows.iter().map(|row| head(row).chars().count()).max().unwrap_or(0);
        let most_items = rows.iter().map(|row| row.items.len()).max().unwrap_or(0);
        let widest = rows.iter().flat_map(|row| &row.items).map(String::len).max();
        let width = widest.filter(|_| most_items != 1).unwrap_or(0);
        let line = |row: &MemoryRow| {
            let items: String = row.items.iter().map(|item| format!(" {item:>width$}")).collect();
            let all = most_items * (width + 1);
            format!("{:head_width$}{items:all$}  {}", head(row), row.characters).trim_end().to_owned()
        };
        let lines: Vec<_> = rows.iter().map(line).collect();
        show(&lines.join("\n"), Focus::Memory(format, expression.to_owned()))
    }

    pub(crate) fn display(&mut self, rest: &str) -> Outcome {
        if !rest.is_empty() {
            self.add_display(rest)?;
        }
        say(self.display_lines().collect::<Vec<_>>().join("\n"))
    }

    pub(crate) fn undisplay(&mut self, number: &str) -> Outcome {
        match count(number)? {
            None => self.remove_display(None),
            Some(known) if (1..=self.displays().len() as u64).contains(&known) => {
                self.remove_display(Some(known as usize - 1))
            }
            Some(_) => return Err(format!("there is no display {number}")),
        }
        self.display("")
    }

    pub(crate) fn list(&mut self, place: &str) -> Outcome {
        let centre = match self.place(place)? {
            _ if place.is_empty() && self.has_c() => self.shown_line(),
            Place::Line(line) => Some(line),
            other => self.locate(other)?.0,
        };
        let Some(centre) = centre else { return self.show_instructions(place) };
        let last = self.program().sources.file(centre.file).text.lines().count();
        let middle = centre.number.min(last);
        let mut lines = Vec::new();
        for number in middle.saturating_sub(LINES_AROUND).max(1)..=(middle + LINES_AROUND).min(last) {
            let line = Line { number, ..centre };
            lines.push(self.source_line(line));
            // A line of C makes many instructions, which would hide its neighbours.
            let made = if self.is_c(line) && number != middle { Vec::new() } else { self.made_by(line) };
            lines.extend(made.iter().take(USUAL_INSTRUCTIONS).map(|it| self.instruction_line(it)));
        }
        show(&lines.join("\n"), Focus::Line(Line { number: middle, ..centre }))
    }

    pub(crate) fn show_instructions(&mut self, place: &str) -> Outcome {
        let entry = self.program().symbol(place).filter(|_| self.has_c()).map(Place::Address);
        let start = self.locate(entry.map_or_else(|| self.place(place), Ok)?)?.1[0];
        let function = self.program().extent_at(start).filter(|_| entry.is_some());
        let count =
            function.map_or(USUAL_INSTRUCTIONS, |function| (function.size as usize).min(MOST_INSTRUCTIONS));
        let is_within = |it: &Instruction| {
            function.is_none_or(|whole| it.address.wrapping_sub(whole.address) < whole.size)
        };
        let (mut lines, mut last) = (Vec::new(), None);
        for instruction in self.disassemble(start, count).into_iter().take_while(is_within) {
            let line = Line::at(self.program(), instruction.address).filter(|&line| self.is_c(line));
            lines.extend(line.filter(|_| line != last).map(|line| self.source_line(line)));
            lines.push(self.instruction_line(&instruction));
            last = line;
        }
        say(lines.join("\n"))
    }

    pub(crate) fn show_registers(&mut self, names: &str) -> Outcome {
        let (own, all) = (self.registers(), self.register_table());
        let mut chosen = Vec::new();
        for name in names.split([' ', ',']).filter(|name| !name.is_empty()) {
            let parts = self.register(name).map(|subject| subject.registers()).unwrap_or_default();
            let is_meant = |row: &&RegisterView| {
                row.name.eq_ignore_ascii_case(name)
                    || parts.iter().any(|index| own[usize::from(index)].name == row.name)
            };
            all.iter().find(is_meant).ok_or_else(|| format!("{} is no register", quoted(name)))?;
            chosen.extend(all.iter().filter(is_meant).cloned());
        }
        let line = |RegisterView { name, text, meaning, has_changed, .. }: &RegisterView| {
            let mark = if *has_changed { "*" } else { " " };
            format!("{mark}{name:8} {text}  {meaning}").trim_end().to_owned()
        };
        say(if chosen.is_empty() { &all } else { &chosen }.iter().map(line).collect::<Vec<_>>().join("\n"))
    }

    pub(crate) fn info(&mut self, rest: &str) -> Outcome {
        let (topic, rest) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
        let panes = self.machine().abilities().inspect.map(|it| it.panes()).unwrap_or_default();
        let is = |names: &[&str]| names.iter().any(|name| name.starts_with(topic));
        let shown = panes.iter().filter(|pane| is(&["state", "locals"]) || pane.title.starts_with(topic));
        let shown: Vec<_> =
            shown.map(|pane| format!("{}:\n  {}", pane.title, pane.lines.join("\n  "))).collect();
        match () {
            () if is(&["registers", "all-registers"]) => self.show_registers(rest),
            () if is(&["breakpoints", "watchpoints", "points"]) => self.list_points(),
            () if self.has_c() && is(&["locals"]) => list_variables(self.locals()),
            () if self.has_c() && is(&["args"]) => {
                list_variables(self.locals().into_iter().filter(|it| it.is_parameter))
            }
            () if self.has_c() && is(&["globals", "variables"]) => list_variables(self.globals()),
            () if !shown.is_empty() => say(shown.join("\n").trim_end()),
            () if is(&["stack", "frame"]) => self.backtrace(rest),
            () if is(&["state", "locals"]) => self.show_registers(""),
            () if is(&["display"]) => self.display(""),
            () if is(&["line", "program"]) => say(self.report()),
            () if is(&["console"]) => {
                let (console, _) = self.console();
                let text = String::from_utf8_lossy(&console[console.len().saturating_sub(CONSOLE_BYTES)..]);
                say(text.replace('\r', "").trim_end_matches('\n'))
            }
            () if is(&["history", "marks"]) => say(self.history_text()),
            () if is(&["time"]) => say(self.time_text()),
            () => Err(format!(
                "{} is no topic: there are registers, breakpoints, {}, console, history and time",
                quoted(topic),
                if self.has_c() { "locals, args, globals" } else { "state" }
            )),
        }
    }

    fn history_text(&self) -> String {
        let [earliest, now, latest] = self.moments();
        let size = self.history_size().div_ceil(1000);
        let marks: String =
            self.marks().iter().map(|(name, moment)| format!("\nmark {name} at step {moment}")).collect();
        format!("at step {now}; steps {earliest} to {latest} are kept, in {size} kB{marks}")
    }

    /// The clocks, and how far the last request moved them.
    fn time_text(&self) -> String {
        let (machine, before) = (self.machine(), self.previous());
        let change = |now: u64, before: u64| i128::from(now) - i128::from(before);
        let mut text =
            format!("{} ({:+})", counted(machine.moves(), "step"), change(machine.moves(), before.moment));
        if let Some((now, before)) = machine.cycles().zip(before.cycles) {
            text +=
                &format!(", {} ({:+})", counted(now, self.target().facts().cycle_name), change(now, before));
        }
        let [now, before] = [machine.now(), before.time].map(|time| time.as_micros() as u64);
        text + &format!(", {now} µs ({:+})", change(now, before))
    }
}
