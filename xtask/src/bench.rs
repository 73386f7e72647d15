//! `cargo xtask bench`: asmlab and its peers on the same programs, taking turns.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::measure::{Cost, measure};
use crate::{cargo, root, run};

const HELLO_ROUNDS: u32 = 10;
/// Only in proxy mode does its guest get standard input.
const LIBRISCV_FLAGS: [&str; 3] = ["--silent", "--no-translate", "--proxy"];

#[derive(clap::Args)]
pub struct Arguments {
    /// RARS's jar file
    #[arg(long, value_name = "JAR")]
    rars: Option<PathBuf>,
    /// libriscv's command-line emulator, rvlinux
    #[arg(long, value_name = "PROGRAM")]
    libriscv: Option<PathBuf>,
    /// qemu-riscv32
    #[arg(long, value_name = "PROGRAM")]
    qemu: Option<PathBuf>,
    /// How often to run each; the best counts. RARS runs once, on the small input
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Run only these programs
    programs: Vec<String>,
}

#[derive(Deserialize)]
struct Benchmark {
    small: Run,
    large: Run,
}

#[derive(Deserialize)]
struct Run {
    n: u64,
    output: u64,
    steps: u64,
}

impl Run {
    /// Millions of instructions in a second of CPU time, with `start_up` seconds not counted.
    fn speed(&self, command: &mut Command, start_up: f64) -> Result<f64> {
        let cost = measure(command, &format!("{}\n", self.n), &format!("{}\n", self.output))?;
        Ok(self.steps as f64 / (cost.seconds - start_up) / 1e6)
    }
}

pub fn main(arguments: &Arguments) -> Result<()> {
    run(cargo().args(["build", "--release", "--locked", "--quiet"]))?;
    let rars_start_up = hello_world(arguments)?;

    let folder = root().join("bench/riscv");
    let mut benchmarks: BTreeMap<String, Benchmark> =
        toml::from_str(&fs::read_to_string(folder.join("programs.toml"))?)?;
    benchmarks.retain(|name, _| arguments.programs.is_empty() || arguments.programs.contains(name));
    let scratch = tempfile::tempdir()?;
    let mut ratios: BTreeMap<&str, Vec<f64>> = BTreeMap::new();
    println!("\nMillions of instructions a second, and how many times as fast asmlab is:");
    for (name, benchmark) in &benchmarks {
        let source = folder.join(format!("{name}.s"));
        let mut entrants = vec![("asmlab", asmlab(&source), 0.0)];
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
        let ours = entrants[0].2;
        print!("{name:8} asmlab {ours:6.0}");
        for &(peer, _, speed) in &entrants[1..] {
            print!("   {peer} {speed:6.1} ({:.2}x)", ours / speed);
            ratios.entry(peer).or_default().push(ours / speed);
        }
        println!();
    }
    for (peer, ratios) in ratios {
        let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        println!("geometric mean against {peer}: {mean:.2}x");
    }
    Ok(())
}

/// Prints what the smallest program costs, and returns RARS's seconds.
fn hello_world(arguments: &Arguments) -> Result<f64> {
    let source = root().join("examples/riscv/hello.s");
    let cost = |name: &str, mut command: Command| -> Result<Cost> {
        let mut once = || measure(&mut command, "", "Hello, world!\n");
        let cost = (1..HELLO_ROUNDS).try_fold(once()?, |best, _| once().map(|cost| best.best(cost)))?;
        println!(
            "hello world, {name}: {:.1} ms of CPU time, {:.1} MB",
            cost.seconds * 1e3,
            cost.peak_bytes as f64 / 1e6
        );
        Ok(cost)
    };
    let ours = cost("asmlab", asmlab(&source))?;
    let Some(jar) = &arguments.rars else { return Ok(0.0) };
    let theirs = cost("RARS", rars(jar, &source))?;
    println!(
        "hello world: 1/{:.0} of RARS's time, 1/{} of its memory",
        theirs.seconds / ours.seconds,
        theirs.peak_bytes / ours.peak_bytes.max(1)
    );
    Ok(theirs.seconds)
}

fn asmlab(source: &Path) -> Command {
    let target = std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into());
    let mut command = Command::new(root().join(target).join("release/asmlab"));
    command.arg("run").arg(source);
    command
}

fn rars(jar: &Path, source: &Path) -> Command {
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
