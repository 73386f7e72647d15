//! The GCC outside a game, as the tools see it.

use std::sync::Arc;
use std::time::Duration;

use asmlab_core::{
    Abilities, Address, BootOptions, Budget, Clock, Effects, Follower, Host, Link, Machine, Program,
    Register, Snapshot, Stop, Stream, Subroutines, Transfer, Variables,
};

use super::annotations::annotations;
use super::processor::Packed;
use super::{Event, Opcode, Processor, STEP_CYCLES, Value, notation};
use crate::code_store::CodeStore;
use crate::game;

/// The program counter, the integer on top of the data stack, and the depths of the two stacks.
pub(super) const REGISTERS: [&str; 4] = ["pc", "top", "data", "control"];

pub(super) struct System {
    processor: Processor,
    clock: Clock,
    ending: Option<Stop>,
    /// Whether a subroutine is under test, whose result is not printed.
    is_called: bool,
}

impl System {
    /// The outermost frame holds the user's arguments, or else what a player's `main` gets in a small maze.
    pub(super) fn boot(program: Arc<Program>, options: &BootOptions) -> Result<Self, String> {
        let mut processor = Processor::new(program.clone());
        let heap = &mut processor.heap;
        let arguments: Vec<Value> = match options.arguments.as_slice() {
            [] => game::practice_arguments(heap).to_vec(),
            given => given.iter().map(|text| notation::parse(text, heap)).collect::<Result<_, _>>()?,
        };
        if let Some(known) = annotations(&program) {
            let given = arguments.iter().take(options.arguments.len());
            known.check_arguments(&given.map(|&value| heap.datum(value)).collect::<Vec<_>>())?;
        }
        processor.minds_breakpoints = true;
        processor.begin_main(&arguments);
        // The contest allows a step one second.
        let clock = Clock::new(options.hertz.unwrap_or(STEP_CYCLES));
        Ok(Self { processor, clock, ending: None, is_called: false })
    }

    fn opcode_at(&self, address: Address) -> Option<Opcode> {
        self.processor.code.instructions.get(address as usize).map(|instruction| instruction.opcode)
    }

    /// What the instruction at `site` means for the calls, now that it has run.
    fn transfer(&self, site: Address) -> Option<Transfer> {
        let program = &self.processor.program;
        match self.opcode_at(site)? {
            Opcode::Ap | Opcode::Rap => {
                Some(Transfer::Call(Link { site, returns_to: site + 1, stack: None }))
            }
            Opcode::Rtn => Some(Transfer::Return { stack: None }),
            Opcode::Tap | Opcode::Trap => {
                // A compiler also makes a tail call just to open a frame for a function's variables.
                let is_function =
                    || program.symbols.binary_search_by_key(&self.pc(), |symbol| symbol.address).is_ok();
                (!program.is_compiled || is_function()).then_some(Transfer::TailCall(site))
            }
            _ => None,
        }
    }

    fn halt(&mut self, host: &mut dyn Host) -> Stop {
        let Self { processor, is_called, .. } = self;
        if *is_called {
            processor.at.pc = processor.code.instructions.len();
        } else if let Some(result) = processor.top().map(|value| processor.heap.datum(value)) {
            let text = annotations(&processor.program).and_then(|known| known.result(result));
            host.write(Stream::Output, (text.unwrap_or_else(|| result.to_string()) + "\n").as_bytes());
        }
        Stop::Halt
    }
}

impl Machine for System {
    fn run(&mut self, host: &mut dyn Host, budget: Budget) -> Stop {
        let limit = self.clock.last_tick(self.steps(), budget);
        loop {
            if let Some(ending) = &self.ending {
                return ending.clone();
            }
            match self.processor.run(limit) {
                Event::OutOfFuel => return Stop::BudgetSpent,
                Event::Breakpoint => return Stop::Breakpoint,
                Event::Halted => self.ending = Some(self.halt(host)),
                Event::Failed(failure) => {
                    self.ending = Some(Stop::Fault(self.processor.fault(failure).into()))
                }
                Event::Printed(value) => {
                    host.write(Stream::Output, (self.processor.printed(value) + "\n").as_bytes());
                    if host.output_is_full() {
                        return Stop::BudgetSpent;
                    }
                }
            }
        }
    }

    fn steps(&self) -> u64 {
        self.processor.cycles
    }

    fn step(&mut self, host: &mut dyn Host, until: Option<Duration>, effects: &mut Effects) -> Stop {
        let (steps, site, before) = (self.steps(), self.pc(), self.processor.at);
        let stop = self.run(host, Budget { steps: 1, until });
        if self.steps() > steps && self.ending.is_none() {
            let (after, opcode) = (self.processor.at, self.opcode_at(site));
            let replaces_top = matches!(opcode, Some(Opcode::Atom | Opcode::Car | Opcode::Cdr));
            let has_moved = after.data != before.data;
            let changes = [replaces_top || has_moved, has_moved, after.control != before.control];
            effects.writes.extend((1..).zip(changes).filter_map(|(index, changed)| changed.then_some(index)));
            effects.transfer = self.transfer(site);
        }
        stop
    }

    fn save(&self) -> Snapshot {
        let (processor, size) = self.processor.packed();
        Snapshot::new((processor, self.clock, self.ending.clone(), self.is_called), size)
    }

    fn restore(&mut self, snapshot: &Snapshot) {
        let &(ref processor, clock, ref ending, is_called): &(Packed, Clock, Option<Stop>, bool) =
            snapshot.state();
        *self = Self { processor: processor.unpacked(), clock, ending: ending.clone(), is_called };
    }

    fn now(&self) -> Duration {
        self.clock.time_at(self.steps())
    }

    fn wait(&mut self, time: Duration) {
        self.clock.wait(time);
    }

    fn abilities(&self) -> Abilities<'_> {
        Abilities {
            cycles: Some(self.steps()),
            inspect: Some(&self.processor),
            variables: Some(&self.processor),
            ..Abilities::default()
        }
    }

    fn subroutines(&mut self) -> Option<&mut dyn Subroutines> {
        Some(self)
    }

    fn variables_mut(&mut self) -> Option<&mut dyn Variables> {
        Some(&mut self.processor)
    }

    fn pc(&self) -> Address {
        self.processor.at.pc as Address
    }

    fn registers(&self) -> Vec<Register> {
        let top = self.processor.top().and_then(Value::as_integer).unwrap_or(0);
        let values =
            [self.pc(), top.cast_unsigned(), self.processor.at.data as u32, self.processor.at.control as u32];
        REGISTERS.into_iter().zip(values).map(|(name, value)| Register::new(name, value.into(), 32)).collect()
    }

    fn set_register(&mut self, name: &str, value: u64) -> Option<()> {
        let Processor { at, data, .. } = &mut self.processor;
        match name {
            "pc" => at.pc = Address::try_from(value).ok()? as usize,
            "top" => *data[..at.data].last_mut()? = Value::integer(value as i32),
            _ => return None,
        }
        Some(())
    }

    fn cell(&self, _: Address) -> Option<i64> {
        None
    }

    fn set_cell(&mut self, _: Address, _: i64) -> Option<()> {
        None
    }

    fn code_at(&self, address: Address) -> Vec<u8> {
        CodeStore::of(&self.processor.program).get(address).unwrap_or_default().to_vec()
    }
}

impl Subroutines for System {
    fn call(&mut self, subroutine: Address) -> Option<Address> {
        // A compiled function expects frames that only its program's start can make.
        if annotations(&self.processor.program).is_some() {
            return None;
        }
        self.processor.at.pc = subroutine as usize;
        self.is_called = true;
        Some(self.processor.code.instructions.len() as Address)
    }

    fn skim(&mut self, _: &mut dyn Host, budget: Budget, follower: &mut Follower) {
        let limit = self.clock.last_tick(self.steps(), budget);
        while self.ending.is_none() && self.steps() < limit {
            let site = self.pc();
            if !self.processor.try_one() || !follower.follow(self.transfer(site), self.pc()) {
                return;
            }
        }
    }
}
