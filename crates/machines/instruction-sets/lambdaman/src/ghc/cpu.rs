//! What each instruction does.

use asmlab_core::Fault;

use super::isa::PC;
use super::{Instruction, Opcode, Operand};
use crate::game::{Board, Direction, Position};

const MOST_STEPS_IN_A_TURN: u16 = 1024;

/// What lasts from one turn to the next.
#[derive(Clone)]
pub(crate) struct Cpu {
    /// A to H, and then PC.
    pub(super) registers: [u8; 9],
    pub(super) memory: [u8; 256],
}

/// One run of a ghost's program.
#[derive(Clone, Copy)]
pub(crate) struct Turn {
    ghost: usize,
    steps: u16,
    /// The last valid direction that the program has asked for.
    pub(crate) wish: Option<Direction>,
}

/// What an instruction can lead to. All but the first end the turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    /// `INT 8` at this address.
    Printed(u8),
    Halted,
    OutOfSteps,
    DivisionByZero,
    NoInstruction,
}

impl Event {
    /// The mistake, if it is one, of the instruction at `address`, after which the processor is at `pc`.
    /// Running on past the last of a program's `length` instructions is the same as halting.
    pub(crate) fn fault(self, address: u8, pc: u8, length: usize) -> Option<Fault> {
        let message = match self {
            Self::DivisionByZero => "division by zero".to_owned(),
            Self::NoInstruction if usize::from(pc) > length => {
                format!("there is no instruction at address {pc}")
            }
            _ => return None,
        };
        let help = "in a game this ends the turn, and a direction that was set still counts";
        Some(Fault::new(address.into(), message, help))
    }
}

impl Default for Cpu {
    fn default() -> Self {
        Self { registers: [0; 9], memory: [0; 256] }
    }
}

impl Cpu {
    pub(crate) fn begin_turn(&mut self, ghost: usize) -> Turn {
        self.registers[usize::from(PC)] = 0;
        Turn { ghost, steps: 0, wish: None }
    }

    pub(crate) fn pc(&self) -> u8 {
        self.registers[usize::from(PC)]
    }

    /// The line for an `INT 8` at `address`.
    pub(crate) fn printed(&self, turn: &Turn, address: u8) -> String {
        let registers = self.registers[..usize::from(PC)].iter().map(|value| format!(" {value}"));
        format!("trace ghost{}: {address}{}", turn.ghost, registers.collect::<String>())
    }

    #[inline]
    pub(crate) fn step(&mut self, code: &[Instruction], board: &Board, turn: &mut Turn) -> Result<(), Event> {
        if turn.steps == MOST_STEPS_IN_A_TURN {
            return Err(Event::OutOfSteps);
        }
        let address = self.pc();
        let &Instruction { opcode, operands: [first, second, third] } =
            code.get(usize::from(address)).ok_or(Event::NoInstruction)?;
        turn.steps += 1;
        let (x, y) = (self.read(first), self.read(second));
        let jump = |cpu: &mut Self, holds: fn(&u8, &u8) -> bool| {
            if holds(&y, &cpu.read(third)) {
                cpu.write(Operand::Register(PC), x);
            }
        };
        match opcode {
            Opcode::Mov => self.write(first, y),
            Opcode::Inc => self.write(first, x.wrapping_add(1)),
            Opcode::Dec => self.write(first, x.wrapping_sub(1)),
            Opcode::Add => self.write(first, x.wrapping_add(y)),
            Opcode::Sub => self.write(first, x.wrapping_sub(y)),
            Opcode::Mul => self.write(first, x.wrapping_mul(y)),
            Opcode::Div => self.write(first, x.checked_div(y).ok_or(Event::DivisionByZero)?),
            Opcode::And => self.write(first, x & y),
            Opcode::Or => self.write(first, x | y),
            Opcode::Xor => self.write(first, x ^ y),
            Opcode::Jlt => jump(self, u8::lt),
            Opcode::Jeq => jump(self, u8::eq),
            Opcode::Jgt => jump(self, u8::gt),
            Opcode::Int => self.interrupt(x, board, turn),
            Opcode::Hlt => return Err(Event::Halted),
        }
        if self.pc() == address {
            self.write(Operand::Register(PC), address.wrapping_add(1));
        }
        if (opcode, x) == (Opcode::Int, 8) { Err(Event::Printed(address)) } else { Ok(()) }
    }

    pub(super) fn address(&self, operand: Operand) -> Option<u8> {
        match operand {
            Operand::Indirect(register) => Some(self.registers[usize::from(register)]),
            Operand::Memory(address) => Some(address),
            Operand::Register(_) | Operand::Constant(_) => None,
        }
    }

    fn read(&self, operand: Operand) -> u8 {
        match (operand, self.address(operand)) {
            (_, Some(address)) => self.memory[usize::from(address)],
            (Operand::Register(register), _) => self.registers[usize::from(register)],
            _ => operand.encoding()[1],
        }
    }

    fn write(&mut self, operand: Operand, value: u8) {
        if let Operand::Register(register) = operand {
            self.registers[usize::from(register)] = value;
        } else if let Some(address) = self.address(operand) {
            self.memory[usize::from(address)] = value;
        }
    }

    fn interrupt(&mut self, number: u8, board: &Board, turn: &mut Turn) {
        let [a, b, ..] = self.registers;
        let named = board.ghosts.get(usize::from(a));
        let place = |Position { x, y }| [x as u8, y as u8];
        let answer = match (number, named) {
            (0, _) => {
                turn.wish = Direction::numbered(a.into()).or(turn.wish);
                return;
            }
            (1, _) => place(board.lambda_man.position),
            (3, _) => [turn.ghost as u8, b],
            (4, Some(ghost)) => place(ghost.start),
            (5, Some(ghost)) => place(ghost.position),
            (6, Some(ghost)) => [board.vitality(ghost) as u8, ghost.direction as u8],
            (7, _) => [board.visible_square(Position { x: a.into(), y: b.into() }) as u8, b],
            _ => return,
        };
        self.registers[..2].copy_from_slice(&answer);
    }
}
