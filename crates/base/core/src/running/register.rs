//! Registers, as tools see them.

use crate::AddressSpace;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Register {
    pub name: &'static str,
    /// The contents as an unsigned bit pattern.
    pub value: u64,
    pub bits: u8,
    pub kind: RegisterKind,
    /// The name of the pair that it is half of. The higher half comes first.
    pub pair: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RegisterKind {
    /// A pattern of bits.
    Integer,
    Signed,
    Float,
    /// Something that every instruction changes, as it does the program counter.
    Counter,
}

impl Register {
    /// A register for integers, or the program counter if it is called `pc`.
    pub fn new(name: &'static str, value: u64, bits: u8) -> Self {
        let kind = if name == "pc" { RegisterKind::Counter } else { RegisterKind::Integer };
        Self { name, value, bits, kind, pair: None }
    }

    /// The same register, of another kind.
    pub fn of_kind(self, kind: RegisterKind) -> Self {
        Self { kind, ..self }
    }

    /// The contents as a two's complement number.
    pub fn signed(&self) -> i64 {
        let unused = 64 - u32::from(self.bits);
        (self.value << unused).cast_signed() >> unused
    }

    /// The contents in the base of the machine's addresses. In decimal, only a byte has no sign.
    pub fn text(&self, space: AddressSpace) -> String {
        match space.is_decimal {
            false => self.hex(),
            _ if self.bits <= 8 => self.value.to_string(),
            _ => self.signed().to_string(),
        }
    }

    /// The contents in hexadecimal, with as many digits as the register is wide.
    pub fn hex(&self) -> String {
        format!("{:0digits$x}", self.value, digits = usize::from(self.bits / 4))
    }
}
