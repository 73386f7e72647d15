//! What tools call the flags.

use asmlab_core::{Flag, Flags};

pub(crate) static Z80_FLAGS: Flags = Flags {
    register: "f",
    all: &[
        Flag::new('S', 7, &["sf", "sign"]),
        Flag::new('Z', 6, &["zf", "zero"]),
        Flag::new('H', 4, &["hf"]),
        Flag::new('P', 2, &["pf", "parity", "vf", "overflow"]),
        Flag::new('N', 1, &["nf"]),
        Flag::new('C', 0, &["cf", "carry"]),
    ],
};

pub static I8080_FLAGS: Flags = Flags {
    register: "f",
    all: &[
        Flag::new('S', 7, &["sf", "sign"]),
        Flag::new('Z', 6, &["zf", "zero"]),
        Flag::new('H', 4, &["hf"]),
        Flag::new('P', 2, &["pf", "parity"]),
        Flag::new('C', 0, &["cf", "carry"]),
    ],
};
