//! The running machine, as the tools see it.

mod effects;
mod execute;
mod memory;

use std::collections::{BTreeSet, VecDeque};
use std::time::Duration;

use asmlab_core::{
    Address, BootOptions, Budget, Clock, Conventions, Effects, Fault, Host, Machine, Pane, Program, Register,
    Shortage, Snapshot, Stop, decimal,
};

use self::execute::{ACCUMULATOR_MODULUS, Slip};
use self::memory::Memory;
use crate::forms::check_start;
use crate::isa::{self, CELLS, LARGEST_WORD, RETURN_CELL, Word};
use crate::load::is_code;
use crate::mistakes;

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
    warnings: Vec<Fault>,
    warned: BTreeSet<(Address, Slip)>,
}

impl System {
    /// The error is a cause, for a message.
    pub(crate) fn boot(program: &Program, options: &BootOptions) -> Result<Self, String> {
        check_start(program)?;
        let is_deck = program.loads_itself;
        let mut memory = Memory::blank();
        if !is_deck {
            program.cells.iter().for_each(|(&address, &word)| memory.set(address, word));
        }
        let was_warned_of_when_loaded = |&(&address, &word): &(&Address, &Word)| {
            is_code(program, address) && mistakes::in_instruction(address, word).is_some()
        };
        let warned = program.cells.iter().filter(was_warned_of_when_loaded);
        Ok(Self {
            memory,
            accumulator: 0,
            pc: if is_deck { 0 } else { program.entry },
            state: State::Running,
            steps: 0,
            clock: Clock::new(options.hertz.unwrap_or(USUAL_HERTZ)),
            cards: program.cards.iter().copied().collect(),
            console_cards_read: 0,
            is_deck,
            start_after_loading: Some(program.entry).filter(|&start| is_deck && start != 0),
            landing: None,
            last_executed: None,
            last_store: None,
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
        if matches!(self.state, State::Halted | State::Short(_)) {
            return Stop::Halt;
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
        if let Some((operation, cell)) = word.and_then(isa::decode).filter(|_| self.steps > steps) {
            self.note_effects(address, operation, cell, effects);
        }
        stop
    }

    fn save(&self) -> Snapshot {
        Snapshot::new(self.clone(), self.cards.len() * size_of::<Option<Word>>())
    }

    fn restore(&mut self, snapshot: &Snapshot) {
        self.clone_from(snapshot.state());
    }

    fn conventions(&self) -> Option<Conventions> {
        // The machine warns of blank cells by itself.
        let set_memory = std::iter::once(0..CELLS.into()).collect();
        let unset_registers = [effects::ACCUMULATOR].into_iter().collect();
        Some(Conventions { unset_registers, set_memory, ..Conventions::default() })
    }

    fn panes(&self) -> Vec<Pane> {
        let cell = |address: Address| {
            let word = self.memory.get(address).map_or("---".to_owned(), |word| decimal::text(word.into()));
            format!("{:>5}", if address == self.pc { format!(">{word}") } else { word })
        };
        let row = |first: Address| format!("{first:02}{}", (first..first + 10).map(cell).collect::<String>());
        let cards = self.queued_input().into_iter().take(CELLS as usize);
        let cards = Pane { title: "cards to come", lines: cards.collect() };
        let cells = Pane { title: "cells", lines: (0..CELLS).step_by(10).map(row).collect() };
        [cells, cards].into_iter().filter(|pane| !pane.lines.is_empty()).collect()
    }

    fn now(&self) -> Duration {
        self.clock.time_at(self.steps)
    }

    fn wait(&mut self, time: Duration) {
        self.clock.wait(time);
    }

    fn pc(&self) -> Address {
        self.pc
    }

    fn registers(&self) -> Vec<Register> {
        vec![
            Register { name: "acc", value: (self.accumulator as u16).into(), bits: 16 },
            Register { name: "pc", value: self.pc.into(), bits: 8 },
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

    fn peek(&self, address: Address) -> Option<u8> {
        self.word(address).map(|word| decimal::to_bytes(word)[0])
    }

    fn poke(&mut self, address: Address, byte: u8) -> Option<()> {
        let [_, last_digits] = decimal::to_bytes(self.word(address)?);
        self.memory.set(address, decimal::from_bytes(&[byte, last_digits])?);
        Some(())
    }

    fn cell(&self, address: Address) -> Option<i64> {
        self.word(address).map(i64::from)
    }

    fn set_cell(&mut self, address: Address, value: i64) -> bool {
        let fits = address < CELLS && value.unsigned_abs() <= LARGEST_WORD as u64;
        if fits {
            self.memory.set(address, value as Word);
        }
        fits && self.cell(address) == Some(value)
    }

    fn is_blank(&self, address: Address) -> bool {
        address < CELLS && self.memory.get(address).is_none()
    }

    fn code_at(&self, address: Address) -> Vec<u8> {
        self.word(address).map(|word| decimal::to_bytes(word).to_vec()).unwrap_or_default()
    }

    fn last_store(&self) -> Option<Address> {
        self.last_store
    }

    fn take_warnings(&mut self) -> Vec<Fault> {
        std::mem::take(&mut self.warnings)
    }

    fn prompt(&self) -> Option<String> {
        match self.state {
            State::Waiting => Some(format!("card for cell {:02}? ", isa::decode(self.word(self.pc)?)?.1)),
            State::Halted => Some(format!("halted; card to go on from cell {:02}? ", self.pc)),
            State::Running | State::Short(_) => None,
        }
    }

    fn queued_input(&self) -> Vec<String> {
        let line = |card: &Option<Word>| card.map(|word| decimal::text(word.into())).unwrap_or_default();
        self.cards.iter().map(line).collect()
    }

    fn shortage(&self) -> Option<Shortage> {
        if let State::Short(shortage) = self.state { Some(shortage) } else { None }
    }

    fn call(&mut self, subroutine: Address) -> Option<Address> {
        let landing = (1..RETURN_CELL).rev().find(|&cell| self.is_blank(cell)).filter(|_| !self.is_deck)?;
        self.set_register("pc", subroutine.into())?;
        // The cell keeps its 8 by itself.
        self.memory.set(RETURN_CELL, landing as Word);
        self.landing = Some(landing);
        self.landing
    }

    fn can_resume(&self) -> bool {
        self.state == State::Halted
    }

    fn resume(&mut self) -> bool {
        let was_halted = self.can_resume();
        if was_halted {
            self.state = State::Running;
        }
        was_halted
    }
}
