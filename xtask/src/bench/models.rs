//! A pipeline, three caches and a predictor, beside QtRvSim's command line with the same.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::measure::{Cost, measure};
use super::risc::{Run, benchmarks_of, linux_program};
use super::{Arguments, Table, asmlab};
use crate::root;

/// QtRvSim has no floats.
const PROGRAMS: [&str; 5] = ["crc32", "fib", "matmul", "qsort", "sieve"];
/// Our flag and its value, and then QtRvSim's.
const MODELS: [[&str; 4]; 5] = [
    ["--pipeline", "qtrvsim", "--hazard-unit", "forward"],
    ["--dcache", "sets=64 ways=2 line=16", "--d-cache", "lru,64,4,2,wb"],
    ["--icache", "sets=64 ways=2 line=16", "--i-cache", "lru,64,4,2"],
    ["--l2cache", "sets=256 ways=4 line=32", "--l2-cache", "lru,256,8,4,wb"],
    [
        "--predictor",
        "qtrvsim kind=2-bit buffer=64 history=2 entries=64",
        "--branch-predictor",
        "smith_2_bit,weakly_not_taken,6,2,6",
    ],
];

/// What a run has cost, and what its pipeline has counted.
#[derive(Clone, Copy)]
struct Measured {
    cost: Cost,
    cycles_and_stalls: [u64; 2],
}

pub(super) fn compare(arguments: &Arguments) -> Result<()> {
    if !arguments.wants("models", "models") {
        return Ok(());
    }
    let (benchmarks, scratch) = (benchmarks_of("riscv")?, tempfile::tempdir()?);
    let mut table = Table::new("All models on: millions of instructions a second");
    let mut memory = Vec::new();
    for name in PROGRAMS {
        let (small, large) =
            (benchmarks[name].small.as_ref().context("no small run")?, &benchmarks[name].large);
        let program = linux_program(&root().join(format!("bench/riscv/{name}.s")), scratch.path(), "rv32im")?;
        let mut short = ours(&program, small)?;
        let peer = arguments.qtrvsim.as_ref().map(|peer| theirs(peer, &program, small)).transpose()?;
        for _ in 1..arguments.rounds {
            short.cost = short.cost.best(ours(&program, small)?.cost);
        }
        if let Some(peer) = peer {
            let counts = [short, peer].map(|it| it.cycles_and_stalls);
            ensure!(counts[0] == counts[1], "the cycles and stalls of {name} are not QtRvSim's: {counts:?}");
        }
        let entrants = [("asmlab", short)].into_iter().chain(peer.map(|peer| ("QtRvSim", peer)));
        table.add(name, entrants.map(|(who, it)| (who, small.steps as f64 / it.cost.seconds / 1e6)));
        memory.push((name, [(small, short.cost), (large, ours(&program, large)?.cost)]));
    }
    table.finish();
    println!("\nasmlab with all models on, in a short run and a long one");
    for (name, runs) in memory {
        let runs = runs.map(|(run, cost)| format!("{:5} million steps: {cost}", run.steps / 1_000_000));
        println!("{name:15} {}", runs.join("   "));
    }
    Ok(())
}

fn ours(program: &Path, run: &Run) -> Result<Measured> {
    let (mut command, report) = (asmlab("run", program), program.with_file_name("report.json"));
    command.args(MODELS.iter().flat_map(|words| &words[..2])).arg("--report").arg(&report);
    let cost =
        measure(&mut command, &format!("{}\n", run.n), |output| output == format!("{}\n", run.output))?;
    Ok(Measured { cost, cycles_and_stalls: counts_in(&report, "pipeline")? })
}

fn theirs(qtrvsim: &Path, program: &Path, run: &Run) -> Result<Measured> {
    let [input, output, report] = ["input", "output", "theirs.json"].map(|name| program.with_file_name(name));
    fs::write(&input, format!("{}\n", run.n))?;
    let mut command = Command::new(qtrvsim);
    command.arg(program).args(["--pipelined", "--os-emulation", "--dump-cycles"]);
    command.args(MODELS.iter().flat_map(|words| &words[2..]));
    command.arg("--std-in").arg(&input).arg("--std-out").arg(&output).arg("--dump-to-json").arg(&report);
    let cost = measure(&mut command, "", |said| said.contains("sys_exit status 0"))?;
    let printed = fs::read_to_string(&output)?;
    ensure!(printed == format!("{}\n", run.output), "QtRvSim printed the wrong output: {printed:?}");
    Ok(Measured { cost, cycles_and_stalls: counts_in(&report, "cycles")? })
}

fn counts_in(report: &Path, object: &str) -> Result<[u64; 2]> {
    let report: Value = serde_json::from_slice(&fs::read(report)?)?;
    // QtRvSim writes its numbers as strings.
    let count =
        |field| report[object][field].to_string().trim_matches('"').parse().context("no count in a report");
    Ok([count("cycles")?, count("stalls")?])
}
