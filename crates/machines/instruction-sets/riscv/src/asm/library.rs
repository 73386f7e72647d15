//! The little library that compiled C counts on. A file is linked only if a GNU file needs a name from it.

use asmlab_core::{Program, RawFile};

use crate::isa::Xlen;

const COMMON: [(&str, &str); 3] = [
    ("strings.s", include_str!("runtime/strings.s")),
    ("system.s", include_str!("runtime/system.s")),
    ("bits.s", include_str!("runtime/bits.s")),
];
const RV32_ONLY: (&str, &str) = ("long_long.s", include_str!("runtime/long_long.s"));
const RV64_ONLY: (&str, &str) = ("bits64.s", include_str!("runtime/bits64.s"));

const START_UP: &str = "start.s";

pub(super) fn start_up(xlen: Xlen, has_constructors: bool) -> RawFile {
    if !has_constructors {
        return file((START_UP, include_str!("runtime/start.s")));
    }
    let (load, size) = if xlen == Xlen::Rv32 { ("lw", 4) } else { ("ld", 8) };
    let text = format!(".eqv LOAD {load}\n.eqv SIZE {size}\n{}", include_str!("runtime/constructors.s"));
    file((START_UP, &text))
}

/// Whether [`start_up`] calls the program's `main`, which takes its own name for the first argument.
pub(crate) fn starts_as_c(program: &Program) -> bool {
    let start_up = file((START_UP, ""));
    program.sources.files().any(|(_, file)| file.name == start_up.name)
}

pub(super) fn defining(name: &str, xlen: Xlen) -> Option<RawFile> {
    let defines = |text: &str| {
        let mut exports = text.lines().filter_map(|line| line.trim().strip_prefix(".weak"));
        exports.any(|names| names.split(',').any(|export| export.trim() == name))
    };
    let own = if xlen == Xlen::Rv32 { RV32_ONLY } else { RV64_ONLY };
    COMMON.into_iter().chain([own]).find(|(_, text)| defines(text)).map(file)
}

fn file((name, text): (&str, &str)) -> RawFile {
    RawFile::new(format!("<runtime>/{name}"), text)
}
