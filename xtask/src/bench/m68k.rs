//! The 68000 beside Musashi.

use std::process::Command;

use anyhow::Result;

use super::measure::race;
use super::{Arguments, Table, asmlab};
use crate::{root, run};

/// Each with what it prints on Musashi.
const PROGRAMS: [(&str, &str); 5] = [
    ("crc", "-1678772276"),
    ("fib", "5702887"),
    ("matmul", "535044608"),
    ("sieve", "1817100"),
    ("sort", "1839525256"),
];

pub(super) fn compare(arguments: &Arguments) -> Result<()> {
    if !arguments.wants("m68k", "m68k") {
        return Ok(());
    }
    let (scratch, mut table) = (tempfile::tempdir()?, Table::new("68000: runs a minute"));
    for (name, expected) in PROGRAMS {
        let (source, binary) =
            (root().join(format!("bench/m68k/{name}.x68")), scratch.path().join("program.bin"));
        let mut entrants = vec![("asmlab", asmlab("run", &source))];
        if let Some(peer) = &arguments.musashi {
            run(asmlab("asm", &source).arg("-o").arg(&binary))?;
            let mut command = Command::new(peer);
            command.arg(&binary);
            entrants.push(("Musashi", command));
        }
        table.add(
            name,
            race(arguments.rounds, &mut entrants, "", |output| output.trim() == expected)?.into_iter(),
        );
    }
    table.finish();
    Ok(())
}
