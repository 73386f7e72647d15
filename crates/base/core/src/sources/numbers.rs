//! Numbers that a user gives for a register or for memory.

/// The pattern of a number in `bits` bits, if it fits there with or without a sign.
pub fn pattern_within(number: u64, bits: u32) -> Option<u64> {
    let mask = !u64::MAX.unbounded_shl(bits);
    (number <= mask || !number <= mask >> 1).then_some(number & mask)
}
