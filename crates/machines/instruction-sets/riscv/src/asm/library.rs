//! The C library, in the assembly that `cargo xtask library` makes of `runtime/source`.
//!
//! A part of it is linked only if a GNU file needs one of its names.

use asmlab_core::{Program, RawFile};

use crate::isa::Xlen;

const START_UP: &str = "<runtime>/start.s";
/// The parts whose functions take or give floats, in the registers for those.
const WITH_FLOAT_ARGUMENTS: [&str; 6] =
    ["angles.s", "convert64.s", "floats.s", "powers.s", "rounding.s", "strtod.s"];

/// What one source of the library has become. Its first line is `NAME needs NAMES`, and its second has what it defines.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Part(pub(super) &'static str);

impl Part {
    pub(super) fn name(self) -> &'static str {
        self.0.split(' ').next().unwrap_or_default()
    }

    pub(super) fn needs(self) -> impl Iterator<Item = &'static str> {
        self.0.lines().take(1).flat_map(|line| line.split(' ').skip(2))
    }

    pub(super) fn defines(self, name: &str) -> bool {
        let names = self.0.lines().nth(1).and_then(|line| line.strip_prefix("\t.weak\t"));
        names.is_some_and(|names| names.split(", ").any(|own| own == name))
    }

    pub(super) fn file(self) -> RawFile {
        RawFile::new(format!("<runtime>/{}", self.name()), format!("# {}", self.0))
    }
}

fn parts(xlen: Xlen) -> impl Iterator<Item = Part> {
    static PARTS: [std::sync::OnceLock<Vec<Part>>; 2] = [const { std::sync::OnceLock::new() }; 2];
    let (parts, text) = match xlen {
        Xlen::Rv32 => (&PARTS[0], include_str!("runtime/rv32.s")),
        Xlen::Rv64 => (&PARTS[1], include_str!("runtime/rv64.s")),
    };
    parts.get_or_init(|| text.split("\n# ").skip(1).map(Part).collect()).iter().copied()
}

pub(super) fn named(name: &str, xlen: Xlen) -> Part {
    parts(xlen).find(|part| part.name() == name).expect("the library has its start-up parts")
}

pub(super) fn defining(name: &str, xlen: Xlen, has_float_arguments: bool) -> Option<Part> {
    let part = parts(xlen).find(|part| part.defines(name))?;
    (has_float_arguments || !WITH_FLOAT_ARGUMENTS.contains(&part.name())).then_some(part)
}

pub(super) fn start_up(xlen: Xlen, has_constructors: bool) -> RawFile {
    let part = named(if has_constructors { "start_tables.s" } else { "start.s" }, xlen);
    RawFile { name: START_UP.to_owned(), ..part.file() }
}

/// Whether [`start_up`] calls the program's `main`, which takes its own name for the first argument.
pub(crate) fn starts_as_c(program: &Program) -> bool {
    program.sources.files().any(|(_, file)| file.name == START_UP)
}

/// Why a name was not linked from the library, if it looks like one of a library's.
pub(super) fn advice(name: &str) -> Option<String> {
    const FOR_GNU: &str =
        "the C library is linked to a compiler's output, and to any file under `--dialect gnu`";
    // These are far more often a variable or a label that was forgotten.
    const EVERYDAY: [&str; 14] = [
        "exit", "abs", "div", "read", "write", "open", "close", "time", "free", "remove", "random", "round",
        "floor", "log",
    ];
    let is_for_floats = name.starts_with("__") && ["sf", "df"].iter().any(|mode| name.contains(mode));
    if name.starts_with("__") && name.contains("tf") {
        Some("there is arithmetic on `long double` only when asmlab is given the C file".to_owned())
    } else if is_for_floats {
        Some("compile for float registers: `-march=rv32imfd -mabi=ilp32d`".to_owned())
    } else if name.starts_with("std::") || name.starts_with("operator ") || name.starts_with("_Z") {
        Some("there is a library for C, but none for C++".to_owned())
    } else if EVERYDAY.contains(&name) {
        None
    } else if defining(name, Xlen::Rv32, false).is_some() {
        Some(FOR_GNU.to_owned())
    } else {
        defining(name, Xlen::Rv32, true)
            .map(|_| format!("{FOR_GNU}; this function needs its floats in `fa0`, as with `-mabi=ilp32d`"))
    }
}
