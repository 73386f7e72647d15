//! The stretches of memory whose use a program's source restricts.

use asmlab_core::image::Headers;
use asmlab_core::{Address, Program};

/// EASy68K's simulator reads a memory map only after this very header.
const TITLE: &str = "68KPROG   20CREATED BY EASY68K";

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
    const NAMES: [(&str, Self); 4] = [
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

/// A memory map as EASy68K writes it in S-records, as in `ROM 001000,001FFF`.
pub(crate) fn headers(map: &MemoryMap) -> Headers {
    let line = |(name, kind)| map.get(&kind).map(|(first, last)| format!("{name:>9} {first:06X},{last:06X}"));
    let title = (!map.is_empty()).then(|| TITLE.to_owned());
    Headers(title.into_iter().chain(Protection::NAMES.into_iter().filter_map(line)).collect())
}

pub fn memory_map(program: &Program) -> MemoryMap {
    let entry = |header: &String| {
        let (name, range) = header.trim().split_once(' ')?;
        let ((first, last), address) =
            (range.split_once(',')?, |digits| Address::from_str_radix(digits, 16).ok());
        Some((Protection::named(name)?, (address(first)?, address(last)?)))
    };
    program.own.get::<Headers>().into_iter().flat_map(|it| &it.0).filter_map(entry).collect()
}
