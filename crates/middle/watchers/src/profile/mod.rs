//! Where a run spends its steps or its cycles.

mod text;

use std::collections::BTreeMap;
use std::sync::Arc;

use asmlab_core::{Address, Effects, Executable, Extent, Line, Machine, Program, Target, Transfer};
use asmlab_session::{Session, Watcher};

use crate::address_map::AddressMap;
use crate::frames::Frames;

/// Follows a run from its start. It counts cycles on a machine that has them, and otherwise steps.
#[derive(Clone)]
pub struct Profiler {
    /// The count when the run began, and after the last move.
    first: u64,
    last: u64,
    start: Address,
    counts_cycles: bool,
    instructions: AddressMap<Site>,
    subroutines: AddressMap<Tally>,
    /// The count when the running subroutine's own cost was last brought up to date.
    settled: u64,
    /// Each with its entry, and the innermost call on the way to it that has a source.
    frames: Frames<(Address, Option<Address>)>,
    /// A compiled executable, whose calls of a library cost what that does.
    with_library: Option<Arc<Program>>,
}

/// An instruction.
#[derive(Clone, Copy, Default)]
struct Site {
    runs: u64,
    cost: u64,
    is_library: Option<bool>,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    calls: u64,
    own: u64,
    /// Up to the last time at which it was not running.
    total: u64,
    /// How many calls of it are running, and the count when the outermost began.
    running: u64,
    since: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineCost {
    /// Its `file:line`, or where there is no source, an address or the name of a compiled function.
    pub place: String,
    pub line: Option<Line>,
    /// The lowest address that ran.
    pub address: Address,
    pub text: String,
    pub runs: u64,
    /// Its steps or cycles.
    pub cost: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SubroutineCost {
    /// Its label, or else its address.
    pub name: String,
    pub calls: u64,
    /// The steps or cycles of its own instructions.
    pub own: u64,
    /// The same with all that it called. Recursion counts once.
    pub total: u64,
}

/// The result, with the costliest first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile {
    /// What is counted, in the singular.
    pub unit: &'static str,
    /// The whole run's count.
    pub total: u64,
    pub lines: Vec<LineCost>,
    /// Every subroutine that ran, and the program that called the first.
    pub subroutines: Vec<SubroutineCost>,
}

fn count(machine: &dyn Machine) -> u64 {
    machine.cycles().unwrap_or_else(|| machine.steps())
}

/// A compiled function counts as one line if it has none of its own.
fn function_without_source(program: &Program, address: Address) -> Option<&Extent> {
    program.extent_at(address).filter(|_| program.is_compiled)
}

impl Profiler {
    /// A profiler for a machine that has not yet run.
    pub fn new(session: &Session) -> Self {
        let (machine, program) = (session.machine.as_ref(), &session.program);
        let with_library =
            (program.is_compiled && Executable::of(program).is_some()).then(|| program.clone());
        let (first, start) = (count(machine), machine.pc());
        let mut subroutines = AddressMap::default();
        *subroutines.at(start) = Tally { calls: 1, running: 1, since: first, ..Tally::default() };
        let (counts_cycles, instructions, frames) =
            (machine.cycles().is_some(), AddressMap::default(), Frames::new());
        Self {
            first,
            last: first,
            settled: first,
            start,
            counts_cycles,
            instructions,
            subroutines,
            frames,
            with_library,
        }
    }

    /// The entry of the running subroutine, and the innermost call on the way to it that has a source.
    fn running(&self) -> (Address, Option<Address>) {
        self.frames.notes.last().copied().unwrap_or((self.start, None))
    }

    /// `charged` is the instruction that made the transfer, or the call of its library.
    #[inline(never)]
    fn follow(&mut self, transfer: Transfer, pc: Address, charged: Option<Address>) {
        let (now, mut has_entered) = (self.last, false);
        self.subroutines.at(self.running().0).own += now - std::mem::replace(&mut self.settled, now);
        let enter = || {
            has_entered = true;
            (pc, charged)
        };
        self.frames.follow(transfer, pc, enter, |(entry, _)| {
            let tally = self.subroutines.at(entry);
            tally.running -= 1;
            tally.total += if tally.running == 0 { now - tally.since } else { 0 };
        });
        if has_entered {
            let tally = self.subroutines.at(pc);
            tally.since = if tally.running == 0 { now } else { tally.since };
            (tally.calls, tally.running) = (tally.calls + 1, tally.running + 1);
        }
    }

    pub fn profile(&self, target: &dyn Target, program: &Program, machine: &dyn Machine) -> Profile {
        let unit = if machine.cycles().is_some() { target.facts().cycle_name } else { "step" };
        let lines = self.lines(target, program, machine);
        Profile { unit, total: self.last - self.first, lines, subroutines: self.subroutines(program) }
    }

    fn lines(&self, target: &dyn Target, program: &Program, machine: &dyn Machine) -> Vec<LineCost> {
        let has_lines = self.with_library.is_some() && !program.placed.is_empty();
        let mut sums = BTreeMap::<_, (u64, u64, Address)>::new();
        for (address, &Site { runs, cost, .. }) in
            self.instructions.iter().filter(|(_, site)| site.runs + site.cost > 0)
        {
            let function = function_without_source(program, address).map(|function| function.address);
            let whole = if has_lines { self.start } else { function.unwrap_or(address) };
            let sum = sums.entry(Line::at(program, address).ok_or(whole)).or_insert((0, 0, address));
            *sum = (sum.0.max(runs), sum.1 + cost, sum.2.min(address));
        }
        let line = |(line, (runs, cost, address)): (Result<Line, Address>, _)| {
            let (place, text) = match line {
                Ok(line) => (line.place(program), line.text(program).trim().to_owned()),
                Err(_) if has_lines => ("(library)".to_owned(), "starting and ending the program".to_owned()),
                Err(start) if let Some(function) = function_without_source(program, start) => {
                    (function.name.clone(), "(no source)".to_owned())
                }
                Err(address) => {
                    let bytes = Some(machine.code_at(address)).filter(|bytes| !bytes.is_empty());
                    let decoded = bytes.map(|bytes| target.disassemble(&bytes, address));
                    let text = decoded.map(|it| it.text_with(|to| program.describe(to)));
                    (program.space.literal(address), text.unwrap_or_default())
                }
            };
            LineCost { place, line: line.ok(), address, text, runs, cost }
        };
        let mut lines: Vec<_> = sums.into_iter().map(line).collect();
        lines.sort_by_key(|line| std::cmp::Reverse(line.cost));
        lines
    }

    fn subroutines(&self, program: &Program) -> Vec<SubroutineCost> {
        let mut all = Vec::<SubroutineCost>::new();
        for (entry, tally) in self.subroutines.iter().collect::<BTreeMap<_, _>>() {
            let own = tally.own + if entry == self.running().0 { self.last - self.settled } else { 0 };
            let unnamed = || {
                if entry == self.start { "(start)".to_owned() } else { program.space.literal(entry) }
            };
            let name = program.subroutine_name(entry).unwrap_or_else(unnamed);
            let total = tally.total + if tally.running > 0 { self.last - tally.since } else { 0 };
            let is_part = program.describe(entry).is_some_and(|exact| exact != name);
            match all.last_mut().filter(|whole| is_part && whole.name == name) {
                Some(whole) => whole.own += own,
                None => all.push(SubroutineCost { name, calls: tally.calls, own, total }),
            }
        }
        all.sort_by_key(|subroutine| std::cmp::Reverse(subroutine.own));
        all
    }
}

impl Watcher for Profiler {
    #[inline]
    fn see(&mut self, effects: &Effects, machine: &dyn Machine) -> bool {
        match self.instructions.recent(effects.address) {
            Some(site)
                if effects.is_ordinary && effects.transfer.is_none() && site.is_library == Some(false) =>
            {
                (site.runs, site.cost, self.last) = (site.runs + 1, site.cost + 1, self.last + 1);
                true
            }
            _ => self.see_any(effects, machine),
        }
    }
}

impl Profiler {
    #[inline(never)]
    fn see_any(&mut self, effects: &Effects, machine: &dyn Machine) -> bool {
        if !effects.has_moved {
            return true;
        }
        let cost = match self.counts_cycles {
            true => count(machine).saturating_sub(self.last),
            false => u64::from(!effects.is_trap_entry),
        };
        self.last += cost;
        let (mut site, mut charged) = (self.instructions.at(effects.address), Some(effects.address));
        let mut has_run = !effects.is_trap_entry;
        let lacks_source =
            || self.with_library.as_ref().is_some_and(|it| it.placed_at(effects.address).is_none());
        if *site.is_library.get_or_insert_with(lacks_source) {
            charged = self.running().1;
            has_run &= charged.is_none();
            site = self.instructions.at(charged.unwrap_or(effects.address));
        }
        (site.runs, site.cost) = (site.runs + u64::from(has_run), site.cost + cost);
        if let Some(transfer) = effects.transfer {
            self.follow(transfer, effects.next, charged);
        }
        true
    }
}
