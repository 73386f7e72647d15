//! The processor: registers, and the meaning of every instruction that needs nothing but them and memory.
//!
//! Registers hold 64 bits at both widths. On RV32 they are kept sign-extended, which is how RV64's `w`
//! instructions leave them, so one loop serves both: RV32's `add` is simply decoded as `addw`.

mod atomic;
mod describe;
mod execute;
mod fast;
mod float;
mod op;

use asmlab_core::Address;
use asmlab_interpreter::{NOWHERE, Text};

pub(crate) use self::atomic::LOAD_RESERVED;
pub(crate) use self::execute::execute;
pub(crate) use self::float::{FloatOp, boxed, unboxed};
pub(crate) use self::op::{Kind, Op};

/// Where results for `x0` go, so that no instruction has to test for it.
pub(crate) const DISCARD: u8 = 32;

#[derive(Clone)]
pub(crate) struct Cpu {
    /// The integer registers. Any byte is a valid index, which spares the bounds checks.
    pub(crate) x: [u64; 256],
    /// The float registers, likewise.
    pub(crate) f: [u64; 256],
    /// The accrued exception flags, and above them the rounding mode.
    pub(crate) fcsr: u8,
    /// The bits that a register keeps of an extended address: all on RV32, and the low half on RV64.
    address_bits: u64,
    /// The address of the last `lr`, until it is spoiled.
    pub(crate) reservation: Option<Address>,
    pub(crate) text: Text,
    /// The next instruction, as the `index_of` its address.
    pub(crate) pc: u32,
    /// The address of the last `jalr`. A fault's message points there if the jump led to an address with no code.
    pub(crate) last_indirect_jump: Address,
}

impl Cpu {
    pub(crate) fn new(text: Text, entry: Address, is_wide: bool) -> Self {
        Self {
            x: [0; 256],
            f: [0; 256],
            fcsr: 0,
            address_bits: if is_wide { u32::MAX.into() } else { u64::MAX },
            reservation: None,
            pc: text.index_of(entry),
            text,
            last_indirect_jump: NOWHERE,
        }
    }

    pub(crate) fn is_wide(&self) -> bool {
        self.address_bits != u64::MAX
    }

    /// An address as a register holds it.
    #[inline(always)]
    pub(crate) fn pointer(&self, address: Address) -> u64 {
        extend(address) & self.address_bits
    }

    #[inline(always)]
    pub(crate) fn get(&self, register: u8) -> u64 {
        self.x[usize::from(register)]
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, register: u8, value: u64) {
        self.x[usize::from(register)] = value;
    }
}

/// A 32-bit value as a register holds it.
#[inline(always)]
pub(crate) fn extend(word: u32) -> u64 {
    word as i32 as u64
}
