//! Instructions as a pipelined processor sees them.

use std::ops::RangeInclusive;

use crate::{Address, RegisterIndex};

/// An instruction set whose instructions each take one way through five stages.
pub trait Anatomy {
    /// The instruction at the start of `bytes`, which lies at `address`.
    fn dissect(&self, bytes: &[u8], address: Address) -> Option<Dissected>;

    /// The fields of its encoding, the highest first.
    fn fields(&self, bytes: &[u8]) -> Vec<BitField>;
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Dissected {
    pub size: u32,
    pub work: Work,
    /// The registers that it reads, in the order of its encoding. One that is always zero is left out, as from `results`.
    pub sources: Vec<RegisterIndex>,
    pub results: Vec<RegisterIndex>,
    /// Whether it has a field for a result, even one that is thrown away.
    pub has_destination: bool,
    /// The bytes that it loads or stores.
    pub access_size: u32,
    /// Where it jumps to, if it says that itself.
    pub target: Option<Address>,
}

/// The kind of an instruction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Work {
    #[default]
    Simple,
    Multiply,
    Divide,
    Float,
    /// A division or a square root of floats.
    FloatDivide,
    /// Its result comes from memory.
    Load,
    Store,
    Branch,
    Jump,
    SystemCall,
    /// It reads a control register, and writes that if this is true.
    Control(bool),
    TrapReturn,
}

/// Some bits of an instruction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BitField {
    pub name: String,
    pub bits: RangeInclusive<u32>,
    pub value: u32,
    /// What the value stands for, if anything by itself.
    pub meaning: String,
}

impl BitField {
    pub fn new(
        name: impl Into<String>,
        bits: RangeInclusive<u32>,
        word: u32,
        meaning: impl Into<String>,
    ) -> Self {
        let value = word >> bits.start() & u32::MAX >> (31 + bits.start() - bits.end());
        Self { name: name.into(), bits, value, meaning: meaning.into() }
    }
}

/// What [`crate::Machine::stream`] records of an instruction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Executed {
    pub address: Address,
    /// The program counter after it.
    pub next: Address,
    /// The address that it has loaded or stored, if it does either.
    pub accessed: Address,
    /// See [`crate::Effects::has_jumped`].
    pub has_jumped: bool,
}
