//! What a cross compiler needs of asmlab, so that it builds programs with no library of its own.

use asmlab_core::{Content, Program, Segment, Sorting};

use super::library::{self, Part};
use crate::Survey;
use crate::isa::registers::machine;
use crate::isa::{OPCODE_MASK, SYSTEM_OPCODE, Xlen, instructions};

macro_rules! headers {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("runtime/include/", $name)))),*] };
}

/// The name and the text of each of the library's headers. The compiler has `stdarg.h`, `stddef.h` and their like.
pub static HEADERS: &[(&str, &str)] = headers!(
    "assert.h" "ctype.h" "errno.h" "fcntl.h" "inttypes.h" "limits.h" "locale.h" "malloc.h" "math.h" "memory.h" "setjmp.h"
    "stdint.h" "stdio.h" "stdlib.h" "string.h" "strings.h" "sys/time.h" "sys/types.h" "time.h" "unistd.h"
);

/// What a program runs on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Platform {
    Linux,
    /// QEMU's `virt`, in machine mode.
    BareMetal,
    /// The same, for a program that makes system calls and has no handler for them, so that asmlab serves them.
    HostedBareMetal,
}

impl Platform {
    /// Guesses the platform from a program's code. `is_bare` says that something other than the code has already
    /// shown it to be for bare metal.
    pub fn of(code: &[&[u8]], uses_library: bool, is_bare: bool) -> Self {
        const ECALL: u32 = 0x73;
        const UART: u32 = 0x1000_0000;
        let segment = |bytes: &&[u8]| Segment {
            address: 0,
            bytes: bytes.to_vec(),
            content: Content::Code,
            in_text: true,
        };
        let survey =
            Survey::of(&Program { segments: code.iter().map(segment).collect(), ..Program::default() });
        let all = || code.iter().flat_map(|bytes| instructions(bytes));
        let makes_calls = all().any(|bits| bits == ECALL);
        let has_handler =
            all().any(|bits| bits & OPCODE_MASK == SYSTEM_OPCODE && bits >> 20 == u32::from(machine::VECTOR));
        // The UART's address is also a common bit mask, so it counts only if the program has no other way to print.
        let prints_on_uart = survey.names(UART) && !makes_calls && !uses_library;
        match is_bare || survey.uses_machine_mode || survey.uses_semihosting || prints_on_uart {
            true if makes_calls && !has_handler => Self::HostedBareMetal,
            true => Self::BareMetal,
            false => Self::Linux,
        }
    }
}

/// The linker script for a program that has none.
pub fn linker_script(platform: Platform) -> String {
    let origin = if platform == Platform::Linux { "0x10000" } else { "0x80000000" };
    format!("__origin = {origin};\n{}", include_str!("runtime/link.ld"))
}

/// Defaults for the symbols that the library's start-up code needs, in case the program's own linker script leaves
/// them out.
pub const SCRIPT_DEFAULTS: &str = include_str!("runtime/defaults.ld");

/// One file of assembly with the parts of the library that define `needed`, and those that they need in turn.
/// It has a `_start` if that is among them. No part is taken for a name that the program has `defined`.
pub fn library_for(
    xlen: Xlen,
    platform: Platform,
    has_float_arguments: bool,
    needed: &[&str],
    defined: &[&str],
) -> String {
    let is_bare = platform != Platform::Linux;
    let (mut parts, mut wanted) = (Vec::<Part>::new(), needed.to_vec());
    while let Some(name) = wanted.pop() {
        let part = match library::defining(name, xlen, has_float_arguments) {
            _ if defined.contains(&name) => continue,
            _ if name == "_start" => {
                library::named(if is_bare { "start_bare.s" } else { "start_linux.s" }, xlen)
            }
            Some(part) if platform == Platform::BareMetal && part.name() == "system.s" => {
                library::named("system_bare.s", xlen)
            }
            Some(part) => part,
            None => continue,
        };
        if !parts.contains(&part) {
            part.needs().for_each(|name| wanted.push(name));
            parts.push(part);
        }
    }
    parts.order_by_key(|part| part.name());
    let apart =
        |(number, part): (usize, Part)| format!("# {}", part.0.replace(".L", &format!(".L{number}_")));
    parts.into_iter().enumerate().map(apart).collect()
}

/// Whether a source shows that it is for a simulator, to which `#include` or `#define` may mean something of its own.
pub fn is_for_simulator(text: &str) -> bool {
    asmlab_mars_dialect::simulator_shown_by(text).is_some()
}
