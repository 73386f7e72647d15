//! The translator on compiled C beside QEMU, libriscv and native code, and at its worst beside the interpreter.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use super::measure::race;
use super::{Arguments, Table, asmlab};

pub(super) fn compare(arguments: &Arguments) -> Result<()> {
    let Some(folder) = arguments.compiled.as_ref().filter(|_| arguments.wants("compiled-c", "compiled-c"))
    else {
        return Ok(());
    };
    let entries = folder.read_dir().with_context(|| format!("cannot read {}", folder.display()))?;
    let programs: BTreeSet<_> =
        entries.flatten().map(|entry| entry.path().with_extension("native")).collect();
    for (width, qemu) in [("rv32", &arguments.qemu), ("rv64", &arguments.qemu64)] {
        let mut table = Table::new(&format!("Compiled C for {width}: runs a minute"));
        for native in &programs {
            let file = native.with_extension(width);
            let mut entrants = vec![("asmlab", asmlab("run", &file)), ("native", Command::new(native))];
            for (peer, program, flags) in
                [("QEMU", qemu, &[][..]), ("libriscv", &arguments.libriscv_translator, &["--silent"])]
            {
                if let Some(program) = program {
                    let mut command = Command::new(program);
                    command.args(flags).arg(&file);
                    entrants.push((peer, command));
                }
            }
            // Each ends with a status other than 0 if its result is wrong.
            let speeds = race(arguments.rounds, &mut entrants, "", str::is_empty)?;
            table.add(&native.file_stem().unwrap_or_default().to_string_lossy(), speeds.into_iter());
        }
        table.finish();
    }
    Ok(())
}

/// A loop through a table of jumps to `cases` places, of `steps` steps in all.
fn jump_table(cases: u64, steps: u64) -> String {
    let table: String = (0..cases).map(|case| format!(".word c{case}\n")).collect();
    let case = |case| {
        format!(
            "c{case}: add t{},t{},t1\nxor t2,t2,t{}\nbeqz s7,1f\nj next\n1: j done\n",
            case % 5,
            case % 3,
            case % 4
        )
    };
    format!(
        ".data\ntable: {table}.text\nla s0,table\nli s1,12345\nli s5,1103515245\nli s6,{}\nli s7,{}\n\
         next: addi s7,s7,-1\nmul s1,s1,s5\naddi s1,s1,123\nsrli t6,s1,12\nand t6,t6,s6\nslli t6,t6,2\nadd t6,t6,s0\nlw t6,(t6)\njr t6\n{}",
        cases - 1,
        steps / 12,
        (0..cases).map(case).collect::<String>(),
    )
}

fn long_loop(length: u64, steps: u64) -> String {
    let line =
        |line| format!("{} t{},t{},s7\n", ["add", "xor", "sub"][line as usize % 3], line % 7, line % 5);
    format!(
        "li s7,{}\nnext: {}addi s7,s7,-1\nbeqz s7,done\nj next\n",
        steps / length,
        (0..length).map(line).collect::<String>()
    )
}

fn many_exits(steps: u64) -> String {
    format!("li s7,{}\nnext: add t2,t2,s7\ncsrr t0,fflags\naddi s7,s7,-1\nbnez s7,next\n", steps / 4)
}

pub(super) fn worst_cases(arguments: &Arguments) -> Result<()> {
    if !arguments.wants("worst", "worst") {
        return Ok(());
    }
    let (scratch, mut table) = (
        tempfile::tempdir()?,
        Table::new("The translator at its worst, by millions of steps: runs a minute"),
    );
    let source = scratch.path().join("worst.s");
    let on = |engine: &str, source: &Path| {
        let mut command = asmlab("run", source);
        command.args(["-m", "riscv32", "--engine", engine]);
        command
    };
    for millions in [3, 30, 300] {
        let steps = millions * 1_000_000;
        for (name, text) in [
            ("table", jump_table(4096, steps)),
            ("long loop", long_loop(20_000, steps)),
            ("exits", many_exits(steps / 10)),
        ] {
            fs::write(&source, text + "done: mv a0,t2\nli a7,1\necall\nli a7,10\necall\n")?;
            let expected = String::from_utf8(on("interpreter", &source).output()?.stdout)?;
            let mut entrants = ["auto", "interpreter"].map(|engine| (engine, on(engine, &source)));
            let rounds = arguments.rounds * if millions < 100 { 5 } else { 1 };
            table.add(
                &format!("{name} {millions}"),
                race(rounds, &mut entrants, "", |output| output == expected)?.into_iter(),
            );
        }
    }
    Ok(())
}
