//! A run in the browser, in slices short enough that Stop always answers.

use std::sync::Arc;
use std::time::Duration;

use asmlab_core::text::counted;
use asmlab_core::{
    Address, AddressWidth, Budget, Content, Edit, Ending, Frame, Host, LineEditor, Pacer, Program, Progress,
    QueueHost, Runner, Target, Wanted,
};
use serde_json::{Value, json};

use crate::blocks::BlockRun;
use crate::desk::{self, Pile};
use crate::editing;

/// The longest that one call runs, in real time.
pub(crate) const LONGEST_CALL: Duration = Duration::from_millis(12);
const SLICE_STEPS: u64 = 200_000;
/// A browser's timers are no finer.
const SHORTEST_WAIT: Duration = Duration::from_millis(4);
/// A sleep is taken in parts, so that a key can interrupt it at about the right time.
const LONGEST_WAIT: Duration = Duration::from_millis(20);
pub(crate) const MOST_OUTPUT: usize = 16 << 10;
const MOST_MEMORY: u32 = 4096;

pub(crate) struct Session {
    target: &'static dyn Target,
    program: Arc<Program>,
    pub(crate) runner: Runner,
    /// What the page has yet to show.
    pub(crate) output: Vec<u8>,
    /// The last one that the page was given.
    pub(crate) frame: Option<Frame>,
    pub(crate) ending: Option<Ending>,
    /// Whether the guest keeps to the wall clock when it sleeps or watches the keys. One with a screen does.
    pub(crate) is_paced: bool,
    /// Set for the run of a book's block.
    pub(crate) block: Option<BlockRun>,
    waits_for: Option<Wanted>,
    line: LineEditor,
    pile: Pile,
    pacer: Pacer,
    wall_clock: fn() -> Duration,
}

impl Session {
    pub(crate) fn new(
        target: &'static dyn Target,
        program: Arc<Program>,
        runner: Runner,
        wall_clock: fn() -> Duration,
    ) -> Self {
        let (output, frame, ending, block, waits_for, line, pile) = Default::default();
        let pacer = Pacer { wall: wall_clock(), guest: Duration::ZERO };
        Self {
            target,
            program,
            runner,
            output,
            frame,
            ending,
            is_paced: true,
            block,
            waits_for,
            line,
            pile,
            pacer,
            wall_clock,
        }
    }

    pub(crate) fn advance(&mut self) -> Value {
        let (start, mut wait) = ((self.wall_clock)(), Duration::ZERO);
        let mut now = start;
        self.is_paced = self.is_paced || self.runner.machine.screen().is_some();
        while self.can_go_on()
            && wait < SHORTEST_WAIT
            && now - start < LONGEST_CALL
            && self.output.len() < MOST_OUTPUT
        {
            // Short slices matter only to a guest that has keys to get.
            let until =
                self.runner.host.used_keyboard().then(|| self.runner.machine.now() + Pacer::slice(now));
            let has_slept = self.run(
                Budget { steps: SLICE_STEPS, until },
                if self.is_paced { LONGEST_WAIT } else { Duration::MAX },
            );
            if !self.is_paced && has_slept && self.runner.machine.screen().is_some() {
                (self.is_paced, self.pacer) = (true, Pacer { wall: now, guest: self.runner.machine.now() });
            }
            now = (self.wall_clock)();
            if (self.runner.host.take_watched_the_world() || has_slept) && self.is_paced {
                wait = self.pacer.wait(self.runner.machine.now(), now);
            }
        }
        self.slice(wait)
    }

    pub(crate) fn step(&mut self) -> Value {
        // A sleep that is under way ends first.
        let steps = self.runner.machine.steps();
        while self.can_go_on()
            && self.run(Budget::steps(1), Duration::MAX)
            && self.runner.machine.steps() == steps
        {}
        self.pacer = Pacer { wall: (self.wall_clock)(), guest: self.runner.machine.now() };
        self.slice(Duration::ZERO)
    }

    /// Returns whether the guest slept.
    fn run(&mut self, budget: Budget, longest_sleep: Duration) -> bool {
        let mut progress = self.runner.advance(budget);
        self.output.extend(self.runner.host.take_output().into_iter().flat_map(|(_, bytes)| bytes));
        if progress == Progress::Waiting(Wanted::Line) {
            progress = self.pile.feed(&mut self.runner).unwrap_or(progress);
        }
        match progress {
            Progress::Sleeping(until) => {
                self.runner.wait_until(until.min(self.runner.machine.now().saturating_add(longest_sleep)));
                return true;
            }
            Progress::Waiting(wanted) => self.waits_for = Some(wanted),
            Progress::Ended(ending) => self.ending = Some(ending),
            Progress::Running => {}
        }
        false
    }

    /// Gives a waiting guest what has been typed.
    fn can_go_on(&mut self) -> bool {
        let host = &mut self.runner.host;
        while let Some(wanted) = self.waits_for.filter(|_| host.has_key()) {
            let edit = match wanted {
                Wanted::Line => host.take_key().map(|key| self.line.apply(key)),
                Wanted::Character => {
                    self.output.extend(host.next_key().iter().flat_map(|key| key.echo().into_bytes()));
                    None
                }
                Wanted::Key => None,
            };
            match edit {
                Some(Edit::Echo(text)) => {
                    self.output.extend(text.bytes());
                    continue;
                }
                Some(Edit::Done(line)) => {
                    host.feed(line.as_bytes());
                    self.output.push(b'\n');
                }
                Some(Edit::EndOfInput) => host.end_input(),
                None => {}
            }
            let now = (self.wall_clock)();
            self.runner.machine.wait(now.saturating_sub(self.pacer.wall));
            (self.waits_for, self.pacer) = (None, Pacer { wall: now, guest: self.runner.machine.now() });
        }
        self.waits_for.is_none() && self.ending.is_none()
    }

    /// The host, unless a script plays instead of the reader.
    pub(crate) fn keyboard(&mut self) -> Option<&mut QueueHost> {
        self.block.as_ref().is_none_or(|block| block.is_played).then_some(&mut self.runner.host)
    }

    pub(crate) fn deal(&mut self, cards: Vec<String>) {
        self.pile.replace(cards);
        self.waits_for = None;
    }

    pub(crate) fn resume(&mut self) {
        let machine = &mut self.runner.machine;
        // After a blank card, putting the bug back where it is starts the machine again.
        let pc = machine.pc().into();
        if machine.resume() || (machine.shortage().is_some() && machine.set_register(desk::BUG, pc).is_some())
        {
            self.ending = None;
        }
    }

    pub(crate) fn move_bug(&mut self, cell: Address) -> Result<(), String> {
        self.waits_for = None;
        self.runner
            .machine
            .set_register(desk::BUG, cell.into())
            .ok_or_else(|| format!("there is no cell {cell}"))
    }

    fn slice(&mut self, wait: Duration) -> Value {
        let frame = self.runner.machine.screen().filter(|frame| self.frame.as_ref() != Some(frame)).map(|frame| {
            let Frame { columns, rows, cell_width, cell_height, .. } = *self.frame.insert(frame);
            json!({ "columns": columns, "rows": rows, "cellWidth": cell_width, "cellHeight": cell_height })
        });
        self.block.iter_mut().for_each(|block| block.note_output(&self.output));
        let ending = self.ending.as_ref().map(|ending| self.describe(ending));
        let needs_input = self.waits_for.is_some() && !self.runner.host.has_key();
        let warnings = self.runner.machine.take_warnings().into_iter().map(|warning| {
            editing::diagnostic(&warning.diagnostic(&self.program).into_warning(), &self.program.sources)
        });
        json!({
            "frame": frame,
            "waitMs": wait.as_secs_f64() * 1e3,
            "needsInput": needs_input,
            "readsMouse": self.runner.host.used_mouse(),
            "refusal": self.pile.refusal,
            "warnings": warnings.collect::<Value>(),
            "ending": ending,
        })
    }

    fn describe(&self, ending: &Ending) -> Value {
        let (stop, summary, fault) = match ending {
            Ending::Exit(status) => ("exit", format!("Exited with status {status}"), None),
            Ending::Halt => match self.runner.machine.shortage() {
                Some(shortage) => ("halt", format!("Stopped: {}", shortage.cause), None),
                None => ("halt", "Halted".to_owned(), None),
            },
            Ending::Fault(fault) => {
                ("fault", format!("Fault: {}", fault.message), Some(fault.diagnostic(&self.program)))
            }
            Ending::StepLimit => {
                ("limit", format!("Stopped after {}", counted(self.runner.machine.steps(), "step")), None)
            }
        };
        let resumable = self.runner.machine.can_resume() || self.runner.machine.shortage().is_some();
        let fault = fault.map(|fault| editing::diagnostic(&fault, &self.program.sources));
        json!({ "stop": stop, "summary": summary, "fault": fault, "resumable": resumable })
    }

    pub(crate) fn inspect(&self) -> Value {
        let (machine, sources) = (&self.runner.machine, &self.program.sources);
        let width = self.target.address_width();
        let is_counted = width == AddressWidth::Counted;
        let has_memory = !is_counted || machine.peek(0).is_some();
        let registers = machine
            .registers()
            .into_iter()
            .map(|register| json!({ "name": register.name, "value": register.text(width), "hexadecimal": register.hex() }));
        let next = self.program.placed_at(machine.pc()).map(|placed| self.program.visible_site(placed));
        json!({
            "steps": machine.steps(),
            "cycles": machine.cycles(),
            "registers": registers.collect::<Value>(),
            "next": next.map(|site| json!({ "file": sources.file(site.file).name, "line": sources.line_of(site) })),
            "addressDigits": width.digits(0).len(),
            "radix": if is_counted { 10 } else { 16 },
            "note": machine.trace_note().filter(|_| !has_memory),
            "desk": desk::describe(self.target, machine.as_ref(), &self.pile),
        })
    }

    pub(crate) fn memory(&self, at: &str, length: u32) -> Value {
        let (machine, at) = (self.runner.machine.as_ref(), at.trim());
        let address = if at.is_empty() {
            let data = self.program.placed.iter().find(|placed| placed.content != Some(Content::Code));
            Some(data.map_or(self.program.entry, |placed| placed.address))
        } else {
            let register = || {
                machine
                    .register(self.target.register_named(at).unwrap_or(at))
                    .map(|(value, _)| value as Address)
            };
            self.program.address(at).or_else(register)
        };
        json!(address.map(|address| {
            let bytes: Vec<_> = (0..length.min(MOST_MEMORY))
                .map(|offset| machine.peek(address.checked_add(offset)?))
                .collect();
            json!({ "address": address, "bytes": bytes })
        }))
    }
}
