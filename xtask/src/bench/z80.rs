//! The Z80 beside anotherlin/z80emu.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result};

use super::measure::measure;
use super::{Arguments, Table, asmlab};
use crate::exercisers::ZEXDOC;
use crate::{root, run};

/// Each program, and the T-states that it takes.
const PROGRAMS: [(&str, f64); 3] = [("sieve", 7.149e9), ("crc", 10.172e9), ("zexdoc", 46.735e9)];
const JUMP_TO_ZERO: [u8; 3] = [0xc3, 0, 0];

pub(super) fn compare(arguments: &Arguments) -> Result<()> {
    let is_wanted =
        |name: &str| arguments.wants("z80", name) && (name != "zexdoc" || arguments.zexdoc.is_some());
    let programs: Vec<_> = PROGRAMS.into_iter().filter(|(name, _)| is_wanted(name)).collect();
    if programs.is_empty() {
        return Ok(());
    }
    // zextest runs the two files of these names, whatever they hold.
    let scratch = tempfile::tempdir()?;
    let program = scratch.path().join("testfiles/zexdoc.com");
    fs::create_dir(scratch.path().join("testfiles"))?;
    fs::write(program.with_file_name("zexall.com"), JUMP_TO_ZERO)?;

    let mut table = Table::new("Z80: millions of T-states a second");
    for (name, t_states) in programs {
        let expected = match arguments.zexdoc.as_ref().filter(|_| name == "zexdoc") {
            Some(file) => {
                fs::write(
                    &program,
                    fs::read(file).with_context(|| format!("cannot read {}", file.display()))?,
                )?;
                None
            }
            None => {
                let source = root().join(format!("bench/z80/{name}.z80"));
                run(asmlab("asm", &source).arg("-o").arg(&program))?;
                Some(fs::read_to_string(source.with_extension("out"))?)
            }
        };
        let is_right = |output: &str| {
            expected
                .as_ref()
                .map_or_else(|| ZEXDOC.passes(output), |expected| output.replace('\r', "").contains(expected))
        };
        let mut entrants = vec![("asmlab", asmlab("cpm", &program), 0.0)];
        if let Some(peer) = &arguments.z80emu {
            let mut command = Command::new(std::path::absolute(peer)?);
            command.current_dir(&scratch);
            entrants.push(("z80emu", command, 0.0));
        }
        for _ in 0..arguments.rounds {
            for (_, command, best) in &mut entrants {
                *best = (t_states / measure(command, "", is_right)?.seconds / 1e6).max(*best);
            }
        }
        table.add(name, entrants.iter().map(|&(entrant, _, speed)| (entrant, speed)));
    }
    table.finish();
    Ok(())
}
