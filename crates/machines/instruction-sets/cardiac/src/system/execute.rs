//! What each instruction does, and what is said when it goes wrong.

use asmlab_core::{Address, Fault, Host, Input, Shortage, Stop, Stream, Wanted, text};

use super::{State, System};
use crate::forms::deck::LAST_LOADER_CELL;
use crate::isa::{self, Operation, RETURN_CELL, Word, after};
use crate::mistakes::{self, fault};
use crate::{card, decimal};

/// The accumulator has one digit more than a cell.
pub(super) const ACCUMULATOR_MODULUS: i32 = 10_000;
const CELL_MODULUS: i32 = 1000;

const NO_CARD: Shortage = Shortage { name: "no-card", cause: "there is no card left to read" };
const BLANK_CARD: Shortage = Shortage { name: "blank-card", cause: "the card is blank" };

/// A kind of warning, which is given once for each cell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Slip {
    Instruction,
    BlankRead,
    NegativeShift,
    NegativeWord,
}

impl System {
    /// Executes one instruction, unless it lacks a card.
    pub(super) fn execute_one(&mut self, host: &mut dyn Host) -> Result<(), Stop> {
        let address = self.pc;
        let word =
            self.memory.get(address).or(self.is_deck.then_some(0)).ok_or_else(|| self.blank_instruction())?;
        (self.last_store, self.last_accumulator) = (None, self.accumulator);
        let instruction = isa::decode(word);
        self.pc = match instruction {
            Some((operation, operand)) => self.execute(operation, operand, host)?,
            None => self.skip(word),
        };
        self.steps += 1;
        self.last_executed = Some(address);
        if let Some(start) = self.start_after_loading.filter(|_| self.has_finished_loading()) {
            self.cards.pop_front_if(|card| card.is_none());
            (self.pc, self.start_after_loading) = (start, None);
        }
        match instruction {
            Some((Operation::Hrs, _)) => Err(Stop::Halt),
            Some((Operation::Out, _)) if host.output_is_full() => Err(Stop::BudgetSpent),
            _ => Ok(()),
        }
    }

    /// Returns the address of the next instruction.
    fn execute(&mut self, operation: Operation, cell: Address, host: &mut dyn Host) -> Result<Address, Stop> {
        if let Some(mistake) = mistakes::in_instruction(self.pc, operation.on(cell)) {
            self.warn(Slip::Instruction, || mistake);
        }
        match operation {
            Operation::Inp => {
                let card = self.take_card(host)?;
                self.store(cell, card);
            }
            Operation::Cla => self.accumulator = self.read(cell),
            Operation::Add => self.accumulator = (self.accumulator + self.read(cell)) % ACCUMULATOR_MODULUS,
            Operation::Sub => self.accumulator = (self.accumulator - self.read(cell)) % ACCUMULATOR_MODULUS,
            Operation::Tac if self.accumulator < 0 => return Ok(cell),
            Operation::Tac => {}
            Operation::Sft => self.shift(cell / 10, cell % 10),
            Operation::Out => {
                host.write(Stream::Output, (decimal::text(self.read(cell).into()) + "\n").as_bytes())
            }
            Operation::Sto => self.store(cell, (self.accumulator % CELL_MODULUS) as Word),
            Operation::Jmp => {
                self.store(RETURN_CELL, Operation::Jmp.on(after(self.pc)));
                return Ok(cell);
            }
            Operation::Hrs => {
                self.state = State::Halted;
                return Ok(cell);
            }
        }
        Ok(after(self.pc))
    }

    fn has_finished_loading(&self) -> bool {
        self.pc > LAST_LOADER_CELL || (self.pc == 0 && self.cards.front().copied().flatten().is_none())
    }

    fn store(&mut self, cell: Address, word: Word) {
        self.memory.set(cell, word);
        self.last_store = Some(cell);
    }

    fn read(&mut self, cell: Address) -> i32 {
        let (address, word) = (self.pc, self.memory.get(cell));
        if word.is_none() && !self.is_deck {
            self.warn(Slip::BlankRead, || {
                let message = format!("cell {cell:02} is read while it is still blank");
                fault(address, message, "it counts as 000", "give the cell a value, or store one there first")
            });
        }
        word.unwrap_or(0).into()
    }

    fn shift(&mut self, left: u32, right: u32) {
        let (address, before) = (self.pc, i64::from(self.accumulator));
        let shifted = before * 10_i64.pow(left) % i64::from(ACCUMULATOR_MODULUS) / 10_i64.pow(right);
        self.accumulator = shifted as i32;
        if before < 0 && left + right > 0 {
            self.warn(Slip::NegativeShift, || {
                let note = format!("its digits move and its sign stays, so {before} becomes {shifted}");
                let help = "other simulators give other results: shift the positive number, and negate it afterwards";
                fault(address, "this shifts a negative number", &note, help)
            });
        }
    }

    fn skip(&mut self, word: Word) -> Address {
        let address = self.pc;
        self.warn(Slip::NegativeWord, || {
            let message =
                format!("cell {address:02} holds {}, which is no instruction", decimal::text(word.into()));
            fault(address, message, "it is skipped", "jump over data, or halt before it")
        });
        after(address)
    }

    fn warn(&mut self, slip: Slip, warning: impl FnOnce() -> Fault) {
        if self.warned.insert((self.pc, slip)) {
            self.warnings.push(warning());
        }
    }

    fn take_card(&mut self, host: &mut dyn Host) -> Result<Word, Stop> {
        let card = match self.cards.pop_front() {
            Some(card) => card,
            None => self.take_console_card(host)?,
        };
        self.state = card.map_or(State::Short(BLANK_CARD), |_| State::Running);
        card.ok_or(Stop::Short(BLANK_CARD))
    }

    fn take_console_card(&mut self, host: &mut dyn Host) -> Result<Option<Word>, Stop> {
        const HELP: &str = "a card is a line with one number from -999 to 999";
        loop {
            let line = match host.read_line() {
                Input::Data(line) => String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').to_owned(),
                Input::Pending => {
                    self.state = State::Waiting;
                    return Err(Stop::NeedsInput(Wanted::Line));
                }
                Input::End => {
                    self.state = State::Short(NO_CARD);
                    return Err(Stop::Short(NO_CARD));
                }
            };
            self.console_cards_read += 1;
            match card::read(&line) {
                Ok(card) => return Ok(card),
                // A person has just typed it, and can try again.
                Err(cause) if self.state == State::Waiting && host.expects_keys() => {
                    host.write(Stream::Error, format!("{}: {HELP}\n", text::printable(&cause)).as_bytes());
                }
                Err(cause) => {
                    let note = format!("it is line {} of the input", self.console_cards_read);
                    let message = format!("the card cannot be read: {cause}");
                    return Err(Stop::Fault(fault(self.pc, message, &note, HELP).into()));
                }
            }
        }
    }

    fn blank_instruction(&self) -> Stop {
        let message = format!("cell {:02} is blank, so there is no instruction to execute", self.pc);
        let Some(last) = self.last_executed else {
            let fault =
                fault(self.pc, message, "the run starts there", "start at a cell with an instruction");
            return Stop::Fault(fault.into());
        };
        let (note, help) = if after(last) == self.pc {
            let note = format!("the run went on there from cell {last:02}");
            (note, "end the program with a halt, such as `900`")
        } else {
            (format!("cell {last:02} sent the run there"), "check the last two digits of that instruction")
        };
        Stop::Fault(fault(last, message, &note, help).into())
    }
}
