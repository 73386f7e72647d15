//! The independent tools that the tests compare asmlab with.

use std::process::Command;

use crate::{announce, is_installed, output_of, run};

/// A program, and the Debian package that has it.
const TOOLS: [(&str, &str); 15] = [
    ("chromium", "chromium"),
    ("riscv64-unknown-elf-as", "binutils-riscv64-unknown-elf"),
    ("riscv64-unknown-elf-gcc", "gcc-riscv64-unknown-elf"),
    ("clang", "clang"),
    ("qemu-riscv64", "qemu-user"),
    ("mipsel-linux-gnu-as", "binutils-mipsel-linux-gnu"),
    ("mips-linux-gnu-gcc", "gcc-mips-linux-gnu"),
    ("mips-linux-gnu-gcc", "libc6-dev-mips-cross"),
    ("mipsel-linux-gnu-gcc", "gcc-mipsel-linux-gnu"),
    ("mipsel-linux-gnu-gcc", "libc6-dev-mipsel-cross"),
    ("m68k-linux-gnu-as", "binutils-m68k-linux-gnu"),
    ("gdb-multiarch", "gdb-multiarch"),
    ("spim", "spim"),
    ("pasmo", "pasmo"),
    ("z80-unknown-coff-as", "binutils-z80"),
];

/// Installs what is missing with apt, where that needs no password. The tests say what they skip.
pub fn install_missing() {
    let packages: Vec<&str> =
        TOOLS.iter().filter(|(program, _)| !is_installed(program)).map(|&(_, package)| package).collect();
    if packages.is_empty() {
        return;
    }
    let is_root = output_of(Command::new("id").arg("-u")).is_some_and(|id| id == "0");
    let apt = |arguments: &[&str]| {
        let prefix: &[&str] = if is_root { &["env"] } else { &["sudo", "--non-interactive", "env"] };
        let mut command = Command::new(prefix[0]);
        run(command
            .args(&prefix[1..])
            .args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "--quiet", "--yes"])
            .args(arguments))
    };
    let install = || {
        announce(&format!("with apt-get, for the tests to compare with: {}", packages.join(" ")));
        apt(&["update"])
            .and_then(|()| apt(&[&["install", "--no-install-recommends"], &packages[..]].concat()))
    };
    if !is_installed("apt-get") || install().is_err() {
        eprintln!(
            "note: the comparisons with other tools are skipped until these are installed: {}",
            packages.join(" ")
        );
    }
}
