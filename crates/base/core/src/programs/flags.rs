//! The condition flags, of the processors that keep them in a register.

/// A processor's flags, the highest first.
#[derive(Debug)]
pub struct Flags {
    pub register: &'static str,
    pub all: &'static [Flag],
}

#[derive(Debug)]
pub struct Flag {
    letter: char,
    pub bit: u8,
    /// What an expression calls it. The letter would not do, as `c` and `h` are registers.
    pub names: &'static [&'static str],
}

impl Flag {
    pub const fn new(letter: char, bit: u8, names: &'static [&'static str]) -> Self {
        Self { letter, bit, names }
    }
}

impl Flags {
    /// What they are called together.
    pub const NAME: &str = "flags";

    pub fn named(&self, name: &str) -> Option<&'static Flag> {
        self.all.iter().find(|flag| flag.names.iter().any(|own| own.eq_ignore_ascii_case(name)))
    }

    /// Their bits in the register.
    pub fn mask(&self) -> i64 {
        self.all.iter().map(|flag| 1 << flag.bit).sum()
    }

    /// The letter of each that is set in these contents of the register, and a dash for each that is clear.
    pub fn letters(&self, contents: u64) -> String {
        self.all.iter().map(|flag| if contents >> flag.bit & 1 == 1 { flag.letter } else { '-' }).collect()
    }
}
