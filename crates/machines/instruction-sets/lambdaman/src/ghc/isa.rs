//! The GHC's instructions.

use std::fmt;

pub(super) const REGISTERS: [&str; 9] = ["a", "b", "c", "d", "e", "f", "g", "h", "pc"];
pub(super) const PC: u8 = 8;

/// The order is the contest's numbering.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Opcode {
    Mov,
    Inc,
    Dec,
    Add,
    Sub,
    Mul,
    Div,
    And,
    Or,
    Xor,
    Jlt,
    Jeq,
    Jgt,
    Int,
    Hlt,
}

impl Opcode {
    /// Whether it stores a result in its first operand.
    pub(super) fn has_destination(self) -> bool {
        (self as u8) < Self::Jlt as u8
    }
}

/// What may stand in an operand's place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Source,
    Destination,
    /// A destination that may be PC.
    AnyDestination,
    Target,
    Interrupt,
}

pub(super) type Row = (Opcode, &'static str, &'static [Role], &'static str);

const UPDATE: &[Role] = &[Role::Destination, Role::Source];
const JUMP: &[Role] = &[Role::Target, Role::Source, Role::Source];

pub(super) const TABLE: [Row; 15] = [
    (Opcode::Mov, "MOV", &[Role::AnyDestination, Role::Source], "Copy s to d; `MOV PC,label` jumps"),
    (Opcode::Inc, "INC", &[Role::Destination], "Add 1 to d"),
    (Opcode::Dec, "DEC", &[Role::Destination], "Subtract 1 from d"),
    (Opcode::Add, "ADD", UPDATE, "Add s to d"),
    (Opcode::Sub, "SUB", UPDATE, "Subtract s from d"),
    (Opcode::Mul, "MUL", UPDATE, "Multiply d by s"),
    (Opcode::Div, "DIV", UPDATE, "Divide d by s, rounding down"),
    (Opcode::And, "AND", UPDATE, "Keep the bits of d that s has too"),
    (Opcode::Or, "OR", UPDATE, "Set the bits of d that s has"),
    (Opcode::Xor, "XOR", UPDATE, "Flip the bits of d that s has"),
    (Opcode::Jlt, "JLT", JUMP, "Jump to the target if x < y"),
    (Opcode::Jeq, "JEQ", JUMP, "Jump to the target if x = y"),
    (Opcode::Jgt, "JGT", JUMP, "Jump to the target if x > y"),
    (
        Opcode::Int,
        "INT",
        &[Role::Interrupt],
        "0 turn to A; 1 Lambda-Man's place; 3 own number; 4 start, 5 place, 6 vitality and direction \
         of ghost A; 7 the square at A, B; 8 print the registers",
    ),
    (Opcode::Hlt, "HLT", &[], "End the turn"),
];

pub(super) fn usage(roles: &[Role]) -> &'static str {
    match roles {
        [] => "",
        [Role::Interrupt] => "number",
        [_] => "d",
        [_, _] => "d,s",
        _ => "target,x,y",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operand {
    Register(u8),
    /// The byte that a register addresses.
    Indirect(u8),
    Constant(u8),
    Memory(u8),
}

impl Operand {
    /// Its kind and its number, as the contest encodes them.
    pub(crate) fn encoding(self) -> [u8; 2] {
        match self {
            Self::Register(number) => [0, number],
            Self::Indirect(number) => [1, number],
            Self::Constant(number) => [2, number],
            Self::Memory(number) => [3, number],
        }
    }

    pub(super) fn decode([kind, number]: [u8; 2]) -> Option<Self> {
        match kind {
            0 if number <= PC => Some(Self::Register(number)),
            1 if number < PC => Some(Self::Indirect(number)),
            2 => Some(Self::Constant(number)),
            3 => Some(Self::Memory(number)),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instruction {
    pub(crate) opcode: Opcode,
    /// Those that the opcode lacks are the constant 0.
    pub(super) operands: [Operand; 3],
}

impl Instruction {
    pub(crate) fn operands(&self) -> &[Operand] {
        &self.operands[..TABLE[self.opcode as usize].2.len()]
    }
}

impl fmt::Display for Operand {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |number: u8| REGISTERS[usize::from(number)].to_uppercase();
        match *self {
            Self::Register(number) => formatter.write_str(&name(number)),
            Self::Indirect(number) => write!(formatter, "[{}]", name(number)),
            Self::Constant(number) => write!(formatter, "{number}"),
            Self::Memory(address) => write!(formatter, "[{address}]"),
        }
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(TABLE[self.opcode as usize].1)?;
        let mut operands = self.operands().iter().zip([' ', ',', ',']);
        operands.try_for_each(|(operand, separator)| write!(formatter, "{separator}{operand}"))
    }
}
