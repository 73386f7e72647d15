//! The processor: registers, and the meaning of every instruction that needs nothing but them and memory.

mod access;
mod control;
mod describe;
mod describe_bits;
mod exact;
mod execute;
mod fast;
mod float;
mod op;
mod variant;

use asmlab_core::Address;
use asmlab_interpreter::{NOWHERE, Text};

pub(crate) use self::access::in_order;
pub(crate) use self::control::FCSR;
use self::control::FloatControl;
pub(crate) use self::execute::{does_nothing, execute};
pub(crate) use self::float::FloatOp;
pub(crate) use self::op::{Kind, Op};
pub(crate) use self::variant::Variant;

/// Where results for `$zero` go, so that no instruction has to test for it.
pub(crate) const DISCARD: u8 = 32;
pub(crate) const HI: u8 = 33;
pub(crate) const LO: u8 = 34;

#[derive(Clone)]
pub(crate) struct Cpu {
    /// The integer registers, then `hi` and `lo`. Any byte is a valid index, which spares the bounds checks.
    pub(crate) x: [u32; 256],
    /// The float registers, likewise.
    pub(crate) f: [u32; 256],
    /// The eight flags that comparisons of floats set.
    pub(crate) flags: u8,
    float_control: FloatControl,
    /// The control registers of both coprocessors that only hold what is written, as on SPIM.
    spare_controls: [[u32; 32]; 2],
    pub(crate) thread_pointer: u32,
    /// Whether floats have the architecture's rounding modes and flags.
    has_exact_floats: bool,
    pub(crate) text: Text,
    /// The next instruction, as the `index_of` its address.
    pub(crate) pc: u32,
    /// Where to go after the next instruction, which is in the delay slot of a branch that was taken.
    pub(crate) after_slot: Option<u32>,
    /// The address of the last jump to a register. A fault's message points there if the jump led to an address with no
    /// code.
    pub(crate) last_indirect_jump: Address,
}

impl Cpu {
    pub(crate) fn new(text: Text, entry: Address, variant: Variant) -> Self {
        Self {
            x: [0; 256],
            f: [0; 256],
            flags: 0,
            float_control: FloatControl::default(),
            spare_controls: [[0; 32]; 2],
            thread_pointer: 0,
            has_exact_floats: variant.is_executable,
            pc: text.index_of(entry),
            text,
            after_slot: None,
            last_indirect_jump: NOWHERE,
        }
    }

    #[inline(always)]
    pub(crate) fn get(&self, register: u8) -> u32 {
        self.x[usize::from(register)]
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, register: u8, value: u32) {
        self.x[usize::from(register)] = value;
    }

    /// The bits of an even float register and the one after it.
    #[inline(always)]
    pub(crate) fn pair(&self, register: u8) -> u64 {
        let low = usize::from(register & 30);
        u64::from(self.f[low + 1]) << 32 | u64::from(self.f[low])
    }

    #[inline(always)]
    pub(crate) fn set_pair(&mut self, register: u8, bits: u64) {
        let low = usize::from(register & 30);
        (self.f[low], self.f[low + 1]) = (bits as u32, (bits >> 32) as u32);
    }

    #[inline(always)]
    fn set_flag(&mut self, number: u8, value: bool) {
        self.flags = self.flags & !(1 << number) | u8::from(value) << number;
    }

    #[inline(always)]
    fn flag(&self, number: u8) -> bool {
        self.flags >> (number & 7) & 1 != 0
    }
}
