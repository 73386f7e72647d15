//! RISC-V beside RARS, libriscv and QEMU.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::measure::{Cost, measure};
use super::{Arguments, Table, asmlab};
use crate::{root, run};

const HELLO_ROUNDS: u32 = 10;
/// Only in proxy mode does its guest get standard input.
const LIBRISCV_FLAGS: [&str; 3] = ["--silent", "--no-translate", "--proxy"];

#[derive(Deserialize)]
pub(super) struct Benchmark {
    pub(super) small: Run,
    pub(super) large: Run,
}

#[derive(Deserialize)]
pub(super) struct Run {
    pub(super) n: u64,
    pub(super) output: u64,
    steps: u64,
}

impl Run {
    /// Millions of instructions in a second of CPU time, with `start_up` seconds not counted.
    pub(super) fn speed(&self, command: &mut Command, start_up: f64) -> Result<f64> {
        let cost =
            measure(command, &format!("{}\n", self.n), |output| output == format!("{}\n", self.output))?;
        Ok(self.steps as f64 / (cost.seconds - start_up) / 1e6)
    }
}

pub(super) fn benchmarks_of(machine: &str) -> Result<BTreeMap<String, Benchmark>> {
    Ok(toml::from_str(&fs::read_to_string(root().join(format!("bench/{machine}/programs.toml")))?)?)
}

/// Those that are asked for.
pub(super) fn benchmarks(arguments: &Arguments) -> Result<BTreeMap<String, Benchmark>> {
    let mut all = benchmarks_of("riscv")?;
    all.retain(|name, _| arguments.wants("riscv", name));
    Ok(all)
}

pub(super) fn compare(arguments: &Arguments) -> Result<()> {
    let (folder, benchmarks) = (root().join("bench/riscv"), benchmarks(arguments)?);
    if benchmarks.is_empty() {
        return Ok(());
    }
    let rars_start_up = hello_world(arguments)?;
    let scratch = tempfile::tempdir()?;
    let mut table = Table::new("RISC-V: millions of instructions a second");
    for (name, benchmark) in &benchmarks {
        let source = folder.join(format!("{name}.s"));
        let mut entrants = vec![("asmlab", asmlab("run", &source), 0.0)];
        for (peer, program, flags) in
            [("libriscv", &arguments.libriscv, &LIBRISCV_FLAGS[..]), ("QEMU", &arguments.qemu, &[])]
        {
            if let Some(program) = program {
                let mut command = Command::new(program);
                command.args(flags).arg(linux_program(&source, scratch.path())?);
                entrants.push((peer, command, 0.0));
            }
        }
        for _ in 0..arguments.rounds {
            for (_, command, best) in &mut entrants {
                *best = benchmark.large.speed(command, 0.0)?.max(*best);
            }
        }
        if let Some(jar) = &arguments.rars {
            let mut command = rars(jar, &source);
            let speed = benchmark.small.speed(&mut command, rars_start_up)?;
            entrants.push(("RARS", command, speed));
        }
        table.add(name, entrants.iter().map(|&(entrant, _, speed)| (entrant, speed)));
    }
    table.finish();
    Ok(())
}

/// Prints what the smallest program costs, and returns RARS's seconds.
fn hello_world(arguments: &Arguments) -> Result<f64> {
    let source = root().join("examples/riscv/hello.s");
    let cost = |name: &str, mut command: Command| -> Result<Cost> {
        let mut once = || measure(&mut command, "", |output| output == "Hello, world!\n");
        let cost = (1..HELLO_ROUNDS).try_fold(once()?, |best, _| once().map(|cost| best.best(cost)))?;
        println!(
            "hello world, {name}: {:.1} ms of CPU time, {:.1} MB",
            cost.seconds * 1e3,
            cost.peak_bytes as f64 / 1e6
        );
        Ok(cost)
    };
    let ours = cost("asmlab", asmlab("run", &source))?;
    let Some(jar) = &arguments.rars else { return Ok(0.0) };
    let theirs = cost("RARS", rars(jar, &source))?;
    println!(
        "hello world: 1/{:.0} of RARS's time, 1/{} of its memory",
        theirs.seconds / ours.seconds,
        theirs.peak_bytes / ours.peak_bytes.max(1)
    );
    Ok(theirs.seconds)
}

/// RARS or MARS, which take the same words.
pub(super) fn rars(jar: &Path, source: &Path) -> Command {
    let mut command = Command::new("java");
    command.arg("-jar").arg(jar).args(["nc", "me"]).arg(source);
    command
}

/// The same instructions as an ELF file, with RARS's system calls made of Linux's.
fn linux_program(source: &Path, folder: &Path) -> Result<PathBuf> {
    let (object, program) = (folder.join("program.o"), folder.join("program"));
    let mut assembler = Command::new("riscv64-unknown-elf-as");
    assembler.args(["-march=rv32im", "-o"]).arg(&object).arg(source.with_file_name("linux.inc")).arg(source);
    run(&mut assembler)
        .context("the peers need GNU binutils for RISC-V, which `cargo xtask test` installs")?;
    run(Command::new("riscv64-unknown-elf-ld").args(["-m", "elf32lriscv", "-o"]).arg(&program).arg(&object))?;
    Ok(program)
}
