//! Numbers that remember their width.

/// A number, and the width of the place that it came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value {
    pub number: i64,
    /// The width, unless it was computed.
    pub bits: Option<u8>,
}

impl Value {
    /// A wide pattern is signed, and a narrow one is not, as programs mostly mean them.
    pub(crate) fn of_pattern(pattern: u64, bits: u8) -> Self {
        let value = Self { number: pattern.cast_signed(), bits: Some(bits) };
        Self { number: if bits > 16 { value.signed() } else { value.number }, ..value }
    }

    pub(super) fn plain(number: i64) -> Self {
        Self { number, bits: None }
    }

    fn unused_bits(self) -> u32 {
        64 - u32::from(self.bits.unwrap_or(64).clamp(1, 64))
    }

    /// Its bits as a two's complement number.
    pub fn signed(self) -> i64 {
        self.number << self.unused_bits() >> self.unused_bits()
    }

    /// Its bits as a number without a sign.
    pub fn unsigned(self) -> u64 {
        self.number.cast_unsigned() << self.unused_bits() >> self.unused_bits()
    }

    /// Whether `number` is its bits, read with a sign or without.
    pub(super) fn reads_as(self, number: i64) -> bool {
        [self.number, self.signed(), self.unsigned().cast_signed()].contains(&number)
    }
}
