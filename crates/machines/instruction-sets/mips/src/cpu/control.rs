//! The control registers of coprocessor 1, and the hardware's registers.

use asmlab_floats::{INEXACT, Rounding};

use super::Cpu;

/// The register that has all of the control and the status. The next three each show a part of it.
pub(crate) const FCSR: u8 = 31;
const FLAGS: u8 = 25;
const EXCEPTIONS: u8 = 26;
const ENABLES: u8 = 28;
/// What register 0 says that there is: words, doubles and singles.
const FORMATS: u32 = 0x13_0000;

const ROUNDING: u32 = 3;
const RAISED: u32 = 0x7c;
const ENABLED: u32 = 0xf80;
const FLUSHES: u32 = 1 << 24;

/// `fcsr` without the flags of comparisons. Its cause bits read as 0, since the host's arithmetic cannot tell them.
#[derive(Clone, Copy, Default)]
pub(super) struct FloatControl {
    bits: u32,
    /// Whether this computer's own arithmetic may be used where its result is a normal number. Such a result can
    /// raise only the inexact flag, so this holds if that flag is already set, no trap is enabled, and rounding is to
    /// nearest.
    pub(super) native_floats_suffice: bool,
}

impl FloatControl {
    fn new(bits: u32) -> Self {
        let inexact = u32::from(INEXACT) << 2;
        let bits = bits & (ROUNDING | RAISED | ENABLED | FLUSHES);
        Self { bits, native_floats_suffice: bits & (ROUNDING | ENABLED | inexact) == inexact }
    }

    pub(super) fn rounding(self) -> Rounding {
        [Rounding::NearestEven, Rounding::TowardZero, Rounding::Up, Rounding::Down]
            [(self.bits & ROUNDING) as usize]
    }

    /// Whether a subnormal result becomes 0.
    pub(super) fn flushes(self) -> bool {
        self.bits & FLUSHES != 0
    }

    /// `None`, and nothing has changed, if one of these flags traps.
    pub(super) fn raise(&mut self, flags: u8) -> Option<()> {
        let flags = u32::from(flags);
        (self.bits & flags << 7 == 0).then(|| *self = Self::new(self.bits | flags << 2))
    }
}

impl Cpu {
    pub(crate) fn control(&self, register: u8) -> u32 {
        let (bits, flags) = (self.float_control.bits, u32::from(self.flags));
        match register {
            0 => FORMATS,
            FLAGS => flags,
            EXCEPTIONS => bits & RAISED,
            ENABLES => bits & (ENABLED | ROUNDING) | (bits & FLUSHES) >> 22,
            FCSR => bits | (flags & 1) << 23 | (flags & 0xfe) << 24,
            _ => self.spare_controls[1][usize::from(register & 31)],
        }
    }

    /// `None`, and nothing has changed, if the value has a cause that traps.
    pub(crate) fn set_control(&mut self, register: u8, value: u32) -> Option<()> {
        const CAUSES: u32 = 0x3_f000;
        let replaced = |mask: u32, part: u32| self.control(FCSR) & !mask | part & mask;
        let whole = match register {
            FLAGS => replaced(0xfe80_0000, (value & 1) << 23 | (value & 0xfe) << 24),
            EXCEPTIONS => replaced(RAISED | CAUSES, value),
            ENABLES => replaced(ENABLED | ROUNDING | FLUSHES, value & !FLUSHES | (value & 4) << 22),
            FCSR => value,
            _ => {
                self.spare_controls[1][usize::from(register & 31)] = value;
                return Some(());
            }
        };
        // The last cause, an operation that is not implemented, is always enabled.
        ((whole & CAUSES) >> 5 & (whole & ENABLED | 1 << 12) == 0).then(|| {
            self.float_control = FloatControl::new(whole);
            self.flags = (whole >> 23 & 1 | whole >> 24 & 0xfe) as u8;
        })
    }

    /// What `rdhwr` reads. The cycle counter stands still, so that no result depends on the engine.
    pub(super) fn hardware_register(&self, register: u8) -> Option<u32> {
        match register {
            // The processor's number, the step for `synci`, and the counter.
            0..=2 => Some(0),
            // The cycles for each count.
            3 => Some(1),
            29 => Some(self.thread_pointer),
            _ => None,
        }
    }
}
