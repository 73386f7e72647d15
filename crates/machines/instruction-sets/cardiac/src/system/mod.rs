//! The running machine, as the tools see it.

mod effects;
mod execute;
mod memory;

use std::collections::{BTreeSet, VecDeque};
use std::time::Duration;

use asmlab_core::{
    Abilities, Address, BootOptions, Budget, CardReader, Clock, Console, Conventions, Effects, Fault, Host,
    Inspect, Machine, Pane, Program, Register, RegisterKind, Rules, Shortage, Snapshot, Stop, Subroutines,
};

use self::execute::{ACCUMULATOR_MODULUS, Slip};
use self::memory::Memory;
use crate::forms::check_start;
use crate::isa::{self, CELLS, LARGEST_WORD, RETURN_CELL, Word};
use crate::load::is_code;
use crate::{Contents, decimal, mistakes};

const USUAL_HERTZ: u64 = 1_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Running,
    /// At an `INP` whose card has yet to come.
    Waiting,
    Halted,
    Short(Shortage),
}

#[derive(Clone)]
pub(crate) struct System {
    memory: Memory,
    accumulator: i32,
    pc: Address,
    state: State,
    steps: u64,
    clock: Clock,
    /// The program's own cards, which come before the console's.
    cards: VecDeque<Option<Word>>,
    console_cards_read: u64,
    /// A deck may leave out the cells that hold 000, so its blank cells are no mistake.
    is_deck: bool,
    /// Where the operator puts the program counter once a deck is loaded.
    start_after_loading: Option<Address>,
    /// The unused cell to which a subroutine under test returns.
    landing: Option<Address>,
    last_executed: Option<Address>,
    last_store: Option<Address>,
    /// What the accumulator held before the last instruction.
    last_accumulator: i32,
    warnings: Vec<Fault>,
    warned: BTreeSet<(Address, Slip)>,
}

impl System {
    /// The error is a cause, for a message.
    pub(crate) fn boot(program: &Program, options: &BootOptions) -> Result<Self, String> {
        check_start(program)?;
        let is_deck = Contents::of(program).loads_itself;
        let mut memory = Memory::blank();
        if !is_deck {
            Contents::of(program).cells.iter().for_each(|(&address, &word)| memory.set(address, word));
        }
        let was_warned_of_when_loaded = |&(&address, &word): &(&Address, &Word)| {
            is_code(program, address) && mistakes::in_instruction(address, word).is_some()
        };
        let warned = Contents::of(program).cells.iter().filter(was_warned_of_when_loaded);
        Ok(Self {
            memory,
            accumulator: 0,
            pc: if is_deck { 0 } else { program.entry },
            state: State::Running,
            steps: 0,
            clock: Clock::new(options.hertz.unwrap_or(USUAL_HERTZ)),
            cards: Contents::of(program).cards.iter().copied().collect(),
            console_cards_read: 0,
            is_deck,
            start_after_loading: Some(program.entry).filter(|&start| is_deck && start != 0),
            landing: None,
            last_executed: None,
            last_store: None,
            last_accumulator: 0,
            warnings: Vec::new(),
            warned: warned.map(|(&address, _)| (address, Slip::Instruction)).collect(),
        })
    }

    fn word(&self, address: Address) -> Option<Word> {
        (address < CELLS).then(|| self.memory.get(address).unwrap_or(0))
    }
}

impl Machine for System {
    fn run(&mut self, host: &mut dyn Host, budget: Budget) -> Stop {
        match self.state {
            State::Halted => return Stop::Halt,
            State::Short(shortage) => return Stop::Short(shortage),
            State::Running | State::Waiting => {}
        }
        let last = self.clock.last_tick(self.steps, budget);
        while self.steps < last {
            if let Err(stop) = self.execute_one(host) {
                return stop;
            }
            if self.landing == Some(self.pc) {
                self.state = State::Halted;
                return Stop::Halt;
            }
        }
        Stop::BudgetSpent
    }

    fn steps(&self) -> u64 {
        self.steps
    }

    fn step(&mut self, host: &mut dyn Host, until: Option<Duration>, effects: &mut Effects) -> Stop {
        let (steps, address, word) = (self.steps, self.pc, self.word(self.pc));
        let stop = self.run(host, Budget { steps: 1, until });
        if let Some(word) = word.filter(|_| self.steps > steps) {
            self.note_effects(address, word, effects);
        }
        stop
    }

    fn save(&self) -> Snapshot {
        Snapshot::new(self.clone(), self.cards.len() * size_of::<Option<Word>>())
    }

    fn restore(&mut self, snapshot: &Snapshot) {
        self.clone_from(snapshot.state());
    }

    fn now(&self) -> Duration {
        self.clock.time_at(self.steps)
    }

    fn wait(&mut self, time: Duration) {
        self.clock.wait(time);
    }

    fn abilities(&self) -> Abilities<'_> {
        Abilities {
            console: Some(self),
            cards: Some(self),
            rules: Some(self),
            inspect: Some(self),
            ..Abilities::default()
        }
    }

    fn subroutines(&mut self) -> Option<&mut dyn Subroutines> {
        Some(self)
    }

    fn pc(&self) -> Address {
        self.pc
    }

    fn registers(&self) -> Vec<Register> {
        vec![
            Register::new("acc", (self.accumulator as u16).into(), 16).of_kind(RegisterKind::Signed),
            Register::new("pc", self.pc.into(), 8),
        ]
    }

    fn set_register(&mut self, name: &str, value: u64) -> Option<()> {
        match name {
            "acc" => {
                // A negative number comes either in the register's 16 bits or in all 64.
                let number =
                    u16::try_from(value).map_or(value.cast_signed(), |bits| bits.cast_signed().into());
                let fits = number.unsigned_abs() < ACCUMULATOR_MODULUS as u64;
                self.accumulator = fits.then_some(number as i32)?;
            }
            "pc" => {
                self.pc = Address::try_from(value).ok().filter(|&address| address < CELLS)?;
                self.state = State::Running;
            }
            _ => return None,
        }
        Some(())
    }

    fn cell(&self, address: Address) -> Option<i64> {
        self.word(address).map(i64::from)
    }

    fn set_cell(&mut self, address: Address, value: i64) -> Option<()> {
        let fits = address < CELLS && value.unsigned_abs() <= LARGEST_WORD as u64;
        if fits {
            self.memory.set(address, value as Word);
        }
        (fits && self.cell(address) == Some(value)).then_some(())
    }

    fn code_at(&self, address: Address) -> Vec<u8> {
        self.word(address).map(|word| decimal::to_bytes(word).to_vec()).unwrap_or_default()
    }

    fn take_warnings(&mut self) -> Vec<Fault> {
        std::mem::take(&mut self.warnings)
    }
}

impl Subroutines for System {
    fn call(&mut self, subroutine: Address) -> Option<Address> {
        let landing = (1..RETURN_CELL).rev().find(|&cell| self.is_blank(cell)).filter(|_| !self.is_deck)?;
        self.set_register("pc", subroutine.into())?;
        // `Memory::set` adds the 8 that cell 99 always begins with.
        self.memory.set(RETURN_CELL, landing as Word);
        self.landing = Some(landing);
        self.landing
    }
}

impl Console for System {
    fn prompt(&self) -> Option<String> {
        match self.state {
            State::Waiting => Some(format!("card for cell {:02}? ", isa::decode(self.word(self.pc)?)?.1)),
            State::Halted => Some(format!("halted; card to go on from cell {:02}? ", self.pc)),
            State::Running | State::Short(_) => None,
        }
    }
}

impl CardReader for System {
    fn cards_to_come(&self) -> Vec<String> {
        self.cards.iter().copied().map(decimal::card_text).collect()
    }
}

impl Rules for System {
    fn conventions(&self) -> Conventions {
        // The machine warns of blank cells by itself.
        let set_memory = std::iter::once(0..CELLS.into()).collect();
        let unset_registers = [effects::ACCUMULATOR].into_iter().collect();
        Conventions { unset_registers, set_memory, runs_data: self.is_deck, ..Conventions::default() }
    }
}

impl Inspect for System {
    fn panes(&self) -> Vec<Pane> {
        let cell = |address: Address| {
            let word = decimal::cell_text(self.memory.get(address));
            format!("{:>5}", if address == self.pc { format!(">{word}") } else { word })
        };
        let row = |first: Address| format!("{first:02}{}", (first..first + 10).map(cell).collect::<String>());
        let cards = self.cards_to_come().into_iter().take(CELLS as usize);
        let cards = Pane { title: "cards to come", lines: cards.collect(), is_memory: false };
        let cells =
            Pane { title: "cells", lines: (0..CELLS).step_by(10).map(row).collect(), is_memory: true };
        [cells, cards].into_iter().filter(|pane| !pane.lines.is_empty()).collect()
    }

    fn is_blank(&self, address: Address) -> bool {
        address < CELLS && self.memory.get(address).is_none()
    }

    fn trace_note(&self) -> Option<String> {
        let accumulator = (self.accumulator != self.last_accumulator)
            .then(|| format!("acc={}", decimal::text(self.accumulator.into())));
        let store =
            self.last_store.and_then(|cell| Some(format!("[{cell:02}]={}", decimal::text(self.cell(cell)?))));
        Some(accumulator.into_iter().chain(store).collect::<Vec<_>>().join(" "))
    }
}
