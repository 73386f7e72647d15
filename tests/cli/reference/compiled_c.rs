//! What GCC emits for ordinary C, against the same C compiled for the host.

use std::fs;

use super::have;
use crate::support::{Folder, finish, in_repository};

const GCC: &str = "riscv64-unknown-elf-gcc";
/// So that floats are rounded alike on both.
const EXACT: &str = "-ffp-contract=off -fno-math-errno";

#[test]
fn compiled_c_prints_what_it_prints_on_the_host() {
    if !have(&[GCC, "cc"]) {
        return;
    }
    let folder = Folder::new();
    for name in ["ordinary.c", "printing.c"] {
        folder.write(name, fs::read(in_repository(&format!("tests/programs/{name}"))).unwrap());
    }
    folder.tool("cc", &format!("{EXACT} ordinary.c printing.c -o host -lm"));
    let expected = finish(&mut folder.command(folder.path("host").to_str().unwrap(), ""), b"");
    assert!(expected.status == 42 && expected.stdout.lines().count() > 20);

    for target in ["", "-march=rv32imfd -mabi=ilp32d"] {
        for flags in [
            "-O0",
            "-O1 -fPIC -fcommon",
            "-O2",
            "-O2 -mcmodel=medany -mexplicit-relocs",
            "-O3 -g -funroll-loops -ffunction-sections -fdata-sections",
            "-Os -g3 -mcmodel=medany -fverbose-asm -fasynchronous-unwind-tables",
        ] {
            folder.tool(GCC, &format!("-S {EXACT} {target} {flags} ordinary.c printing.c"));
            for checks in ["", "--check"] {
                let ran = folder.asmlab(&format!("run printing.s ordinary.s {checks}"));
                assert_eq!(
                    (ran.status, ran.stderr.as_str(), &ran.stdout),
                    (42, "", &expected.stdout),
                    "{target} {flags} {checks}"
                );
            }
        }
    }
}
