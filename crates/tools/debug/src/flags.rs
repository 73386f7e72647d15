//! The condition flags, of the processors that keep them in a register.

use asmlab_core::Target;

/// A processor's flags, the highest first.
#[derive(Debug)]
pub(crate) struct Flags {
    pub(crate) register: &'static str,
    all: &'static [Flag],
}

#[derive(Debug)]
pub(crate) struct Flag {
    letter: char,
    pub(crate) bit: u8,
    /// What an expression calls it. The letter would not do, as `c` and `h` are registers.
    pub(crate) names: &'static [&'static str],
}

const fn flag(letter: char, bit: u8, names: &'static [&'static str]) -> Flag {
    Flag { letter, bit, names }
}

static Z80: Flags = Flags {
    register: "f",
    all: &[
        flag('S', 7, &["sf", "sign"]),
        flag('Z', 6, &["zf", "zero"]),
        flag('H', 4, &["hf"]),
        flag('P', 2, &["pf", "parity", "vf", "overflow"]),
        flag('N', 1, &["nf"]),
        flag('C', 0, &["cf", "carry"]),
    ],
};

static I8080: Flags = Flags {
    register: "f",
    all: &[
        flag('S', 7, &["sf", "sign"]),
        flag('Z', 6, &["zf", "zero"]),
        flag('H', 4, &["hf"]),
        flag('P', 2, &["pf", "parity"]),
        flag('C', 0, &["cf", "carry"]),
    ],
};

static M68K: Flags = Flags {
    register: "sr",
    all: &[
        flag('X', 4, &["xf"]),
        flag('N', 3, &["nf", "sign"]),
        flag('Z', 2, &["zf", "zero"]),
        flag('V', 1, &["vf", "overflow"]),
        flag('C', 0, &["cf", "carry"]),
    ],
};

impl Flags {
    /// What they are called together.
    pub(crate) const NAME: &str = "flags";

    pub(crate) fn of(target: &dyn Target) -> Option<&'static Self> {
        match target.name() {
            "8080" => Some(&I8080),
            "m68k" => Some(&M68K),
            _ => target.facts().is_z80_like.then_some(&Z80),
        }
    }

    pub(crate) fn named(&self, name: &str) -> Option<&'static Flag> {
        self.all.iter().find(|flag| flag.names.iter().any(|own| own.eq_ignore_ascii_case(name)))
    }

    /// Their bits in the register.
    pub(crate) fn mask(&self) -> i64 {
        self.all.iter().map(|flag| 1 << flag.bit).sum()
    }

    /// The letter of each that is set in these contents of the register, and a dash for each that is clear.
    pub(crate) fn letters(&self, contents: u64) -> String {
        self.all.iter().map(|flag| if contents >> flag.bit & 1 == 1 { flag.letter } else { '-' }).collect()
    }
}
