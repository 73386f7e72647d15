//! The stretches of memory whose use a program's source restricts.

use crate::Address;

/// What a stretch of memory refuses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Protection {
    /// A write is ignored.
    Rom,
    /// A write is a fault.
    ReadOnly,
    /// Any access is a fault, except in supervisor mode.
    Supervisor,
    /// Any access is a fault.
    Invalid,
}

impl Protection {
    /// Each kind with its name in sources and S-records.
    pub const NAMES: [(&str, Self); 4] = [
        ("ROM", Self::Rom),
        ("READ", Self::ReadOnly),
        ("PROTECTED", Self::Supervisor),
        ("INVALID", Self::Invalid),
    ];

    /// The kind of this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, kind)| kind)
    }
}

/// The first and the last address that each kind of protection covers.
pub type MemoryMap = std::collections::BTreeMap<Protection, (Address, Address)>;
