//! Comparisons with independent tools: GNU as, GCC, QEMU and pasmo.

mod compiled_c;
mod compressed;
mod encodings;
mod execution;
mod instructions;
mod m68k_encodings;
mod mips_c;
mod mips_execution;
mod z80_opcodes;

use std::process::Command;

use crate::support::{Folder, skip};

/// Whether these programs are installed. Under `ASMLAB_REQUIRE_TOOLS` they must be.
pub fn have(programs: &[&str]) -> bool {
    let missing = programs.iter().find(|program| Command::new(program).arg("--version").output().is_err());
    if let Some(program) = missing {
        assert!(std::env::var_os("ASMLAB_REQUIRE_TOOLS").is_none(), "{program} is not installed");
        skip(&format!("{program} is not installed"));
    }
    missing.is_none()
}

const GNU_AS: &str = "riscv64-unknown-elf-as";
const OBJCOPY: &str = "riscv64-unknown-elf-objcopy";

/// Makes `p.elf` from `p.s`, at RARS's addresses.
fn link_with_gnu(folder: &Folder, xlen: u32) {
    folder.tool(GNU_AS, &format!("-march=rv{xlen}imafd_zicsr_zifencei -mno-relax p.s -o p.o"));
    folder.tool(
        "riscv64-unknown-elf-ld",
        &format!("-m elf{xlen}lriscv --no-relax -Ttext=0x400000 -Tdata=0x10010000 -e 0x400000 p.o -o p.elf"),
    );
}
