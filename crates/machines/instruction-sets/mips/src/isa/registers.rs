//! The names of the registers.

#[rustfmt::skip]
pub(crate) const INTEGER: [&str; 32] = [
    "$zero", "$at", "$v0", "$v1", "$a0", "$a1", "$a2", "$a3", "$t0", "$t1", "$t2", "$t3", "$t4", "$t5", "$t6", "$t7",
    "$s0", "$s1", "$s2", "$s3", "$s4", "$s5", "$s6", "$s7", "$t8", "$t9", "$k0", "$k1", "$gp", "$sp", "$fp", "$ra",
];

#[rustfmt::skip]
pub(crate) const FLOAT: [&str; 32] = [
    "$f0", "$f1", "$f2", "$f3", "$f4", "$f5", "$f6", "$f7", "$f8", "$f9", "$f10", "$f11", "$f12", "$f13", "$f14", "$f15",
    "$f16", "$f17", "$f18", "$f19", "$f20", "$f21", "$f22", "$f23", "$f24", "$f25", "$f26", "$f27", "$f28", "$f29", "$f30", "$f31",
];

pub(crate) const AT: u8 = 1;
pub(crate) const V0: u8 = 2;
pub(crate) const A0: u8 = 4;
pub(crate) const A1: u8 = 5;
pub(crate) const GP: u8 = 28;
pub(crate) const SP: u8 = 29;
pub(crate) const FP: u8 = 30;
pub(crate) const RA: u8 = 31;

/// The number of an integer register, written as `$t0` or `$8`.
pub(crate) fn integer(name: &str) -> Option<u8> {
    match *name.as_bytes() {
        [b'$', b'0'..=b'9', ..] => name[1..].parse().ok().filter(|&number| number < 32),
        [b'$', b'v', digit @ b'0'..=b'1'] => Some(V0 + digit - b'0'),
        [b'$', b'a', digit @ b'0'..=b'3'] => Some(A0 + digit - b'0'),
        [b'$', b't', digit @ b'0'..=b'7'] => Some(8 + digit - b'0'),
        [b'$', b's', digit @ b'0'..=b'7'] => Some(16 + digit - b'0'),
        // The others lie at both ends, and comparing two bytes is several times as fast as comparing strings.
        [b'$', first, second] => (24..32)
            .rev()
            .chain([AT])
            .find(|&number| INTEGER[usize::from(number)].as_bytes()[1..] == [first, second]),
        _ => (name == INTEGER[0]).then_some(0),
    }
}

pub(crate) fn float(name: &str) -> Option<u8> {
    name.strip_prefix("$f")?;
    FLOAT.iter().position(|&known| known == name).map(|number| number as u8)
}

/// The usual name of an integer or float register.
pub(crate) fn usual_name(name: &str) -> Option<&'static str> {
    let integer = integer(name).map(|number| INTEGER[usize::from(number)]);
    integer.or_else(|| float(name).map(|number| FLOAT[usize::from(number)]))
}
