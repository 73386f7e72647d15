//! The independent tools that the tests compare asmlab with.

use std::path::Path;
use std::process::Command;

use crate::{announce, is_installed, output_of, run};

/// A program or a file, and the Debian package that has it.
const TOOLS: [(&str, &str); 22] = [
    ("chromium", "chromium"),
    ("firefox-esr", "firefox-esr"),
    ("riscv64-unknown-elf-as", "binutils-riscv64-unknown-elf"),
    ("riscv64-unknown-elf-gcc", "gcc-riscv64-unknown-elf"),
    ("/usr/lib/picolibc/riscv64-unknown-elf/picolibc.specs", "picolibc-riscv64-unknown-elf"),
    ("riscv64-linux-gnu-gcc", "gcc-riscv64-linux-gnu"),
    ("/usr/riscv64-linux-gnu/lib/libc.a", "libc6-dev-riscv64-cross"),
    ("clang", "clang"),
    ("qemu-riscv64", "qemu-user"),
    ("mipsel-linux-gnu-as", "binutils-mipsel-linux-gnu"),
    ("mips-linux-gnu-gcc", "gcc-mips-linux-gnu"),
    ("/usr/mips-linux-gnu/lib/libc.a", "libc6-dev-mips-cross"),
    ("mipsel-linux-gnu-gcc", "gcc-mipsel-linux-gnu"),
    ("/usr/mipsel-linux-gnu/lib/libc.a", "libc6-dev-mipsel-cross"),
    ("m68k-linux-gnu-as", "binutils-m68k-linux-gnu"),
    ("gdb-multiarch", "gdb-multiarch"),
    ("pip3", "python3-pip"),
    ("spim", "spim"),
    ("pasmo", "pasmo"),
    ("cpmls", "cpmtools"),
    ("listbasic", "fuse-emulator-utils"),
    ("z80-unknown-coff-as", "binutils-z80"),
];

/// Installs what is missing with apt, where that needs no password. The tests say what they skip.
pub fn install_missing() {
    let is_there =
        |name: &str| if name.starts_with('/') { Path::new(name).exists() } else { is_installed(name) };
    let packages: Vec<&str> =
        TOOLS.iter().filter(|(name, _)| !is_there(name)).map(|&(_, package)| package).collect();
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
