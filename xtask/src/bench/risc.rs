//! RISC-V and MIPS beside libriscv, QEMU, RARS and MARS. To the first two, a MIPS program is its RISC-V twin.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::measure::{Cost, best_of, measure};
use super::{Arguments, Table, asmlab};
use crate::{root, run};

const HELLO_ROUNDS: u32 = 10;
/// Only in proxy mode does its guest get standard input.
const LIBRISCV_FLAGS: [&str; 3] = ["--silent", "--proxy", "--no-translate"];

#[derive(Deserialize)]
pub(super) struct Benchmark {
    pub(super) small: Option<Run>,
    pub(super) large: Run,
}

#[derive(Deserialize)]
pub(super) struct Run {
    pub(super) n: u64,
    pub(super) output: u64,
    pub(super) steps: u64,
}

impl Run {
    /// Millions of instructions in a second of CPU time, with `start_up` seconds not counted.
    fn speed(&self, command: &mut Command, start_up: f64) -> Result<f64> {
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
    all.retain(|name, _| arguments.wants("risc", name));
    Ok(all)
}

/// A title, our entrant, and its peers.
const TABLES: [(&str, &str, &[&str]); 6] = [
    ("RISC-V, translated", "riscv auto", &["QEMU", "libriscv translated", "RARS"]),
    ("RISC-V, interpreted", "riscv interpreter", &["libriscv", "RARS"]),
    ("RISC-V from a compressed ELF file, translated", "compressed auto", &["uncompressed auto", "QEMU"]),
    (
        "RISC-V from a compressed ELF file, interpreted",
        "compressed interpreter",
        &["uncompressed interpreter", "libriscv"],
    ),
    ("MIPS, translated", "mips auto", &["QEMU", "MARS"]),
    ("MIPS, interpreted", "mips interpreter", &["libriscv", "MARS"]),
];

pub(super) fn compare(arguments: &Arguments) -> Result<()> {
    let (benchmarks, twins) = (benchmarks(arguments)?, benchmarks_of("mips")?);
    if benchmarks.is_empty() {
        return Ok(());
    }
    let rars_start_up = hello_world(arguments)?;
    let mut results = Vec::new();
    for (name, benchmark) in &benchmarks {
        results.push((name, speeds(arguments, name, benchmark, twins.get(name), rars_start_up)?));
    }
    for (title, ours, peers) in TABLES {
        let mut table = Table::new(&format!("{title}: millions of instructions a second"));
        for (name, speeds) in results.iter().filter(|(_, speeds)| speeds.contains_key(ours)) {
            let entrants = [ours].into_iter().chain(peers.iter().copied());
            table.add(name, entrants.filter_map(|entrant| Some((entrant, *speeds.get(entrant)?))));
        }
        table.finish();
    }
    Ok(())
}

/// Each entrant's best speed on one program.
fn speeds(
    arguments: &Arguments,
    name: &str,
    benchmark: &Benchmark,
    mips: Option<&Benchmark>,
    rars_start_up: f64,
) -> Result<BTreeMap<String, f64>> {
    let (scratch, source) =
        (tempfile::tempdir()?, |machine| root().join(format!("bench/{machine}/{name}.s")));
    let mut entrants = Vec::new();
    for (machine, benchmark) in [("riscv", benchmark)].into_iter().chain(mips.map(|mips| ("mips", mips))) {
        for engine in ["auto", "interpreter"] {
            let mut command = asmlab("run", &source(machine));
            command.args(["--engine", engine]);
            entrants.push((format!("{machine} {engine}"), command, &benchmark.large));
        }
    }
    let plain = linux_program(&source("riscv"), scratch.path(), "rv32imfd")?;
    let compressed = linux_program(&source("riscv"), scratch.path(), "rv32imfdc")?;
    for (kind, program) in [("uncompressed", &plain), ("compressed", &compressed)] {
        for engine in ["auto", "interpreter"] {
            let mut command = asmlab("run", program);
            command.args(["--engine", engine]);
            entrants.push((format!("{kind} {engine}"), command, &benchmark.large));
        }
    }
    for (peer, program, flags) in [
        ("libriscv", &arguments.libriscv, &LIBRISCV_FLAGS[..]),
        ("libriscv translated", &arguments.libriscv_translator, &LIBRISCV_FLAGS[..2]),
        ("QEMU", &arguments.qemu, &[]),
    ] {
        if let Some(program) = program {
            let mut command = Command::new(program);
            command.args(flags).arg(&plain);
            entrants.push((peer.to_owned(), command, &benchmark.large));
        }
    }
    let mut speeds = BTreeMap::new();
    for _ in 0..arguments.rounds {
        for (entrant, command, run) in &mut entrants {
            let best = speeds.entry(entrant.clone()).or_default();
            *best = run.speed(command, 0.0)?.max(*best);
        }
    }
    if let Some((jar, small)) = arguments.rars.as_ref().zip(benchmark.small.as_ref()) {
        speeds.insert("RARS".to_owned(), small.speed(&mut rars(jar, &source("riscv")), rars_start_up)?);
    }
    if let Some((jar, small)) = arguments.mars.as_ref().zip(mips.and_then(|mips| mips.small.as_ref())) {
        // The word `a` makes MARS stop after assembling.
        let start_up = best_of(1, rars(jar, &source("mips")).arg("a"), "")?.seconds;
        speeds.insert("MARS".to_owned(), small.speed(&mut rars(jar, &source("mips")), start_up)?);
    }
    Ok(speeds)
}

/// Prints what the smallest program costs, and returns RARS's seconds.
fn hello_world(arguments: &Arguments) -> Result<f64> {
    let source = root().join("examples/riscv/hello.s");
    let cost = |name: &str, mut command: Command| -> Result<Cost> {
        let cost = best_of(HELLO_ROUNDS, &mut command, "Hello, world!\n")?;
        println!("hello world, {name}: {cost}");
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
pub(super) fn linux_program(source: &Path, folder: &Path, architecture: &str) -> Result<PathBuf> {
    let (object, program) = (folder.join("program.o"), folder.join(architecture));
    let mut assembler = Command::new("riscv64-unknown-elf-as");
    assembler
        .args([&format!("-march={architecture}"), "-mabi=ilp32", "-o"])
        .arg(&object)
        .arg(source.with_file_name("linux.inc"))
        .arg(source);
    run(&mut assembler)
        .context("the benchmark needs GNU binutils for RISC-V, which `cargo xtask test` installs")?;
    run(Command::new("riscv64-unknown-elf-ld").args(["-m", "elf32lriscv", "-o"]).arg(&program).arg(&object))?;
    Ok(program)
}
