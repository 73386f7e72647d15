//! What the tools that watch each move cost, beside the interpreter.

use std::fs::{self, File};
use std::process::Stdio;
use std::time::Instant;

use anyhow::{Result, ensure};

use super::measure::measure;
use super::{Arguments, Table, asmlab, risc};
use crate::root;

const LINES_BACK: u64 = 1_000_000;

pub(super) fn compare(arguments: &Arguments) -> Result<()> {
    if !arguments.wants("watching", "watching") {
        return Ok(());
    }
    let mut table = Table::new("The interpreter beside watched runs: millions of instructions a second");
    for (name, risc::Benchmark { small, large }) in risc::benchmarks_of("riscv")? {
        let (Some(small), source) = (small, root().join(format!("bench/riscv/{name}.s"))) else { continue };
        let speed = |run: &risc::Run, subcommand: &str, flags: &[&str], script: &str| -> Result<f64> {
            let input = if script.is_empty() {
                format!("{}\n", run.n)
            } else {
                format!("input {}\n{script}\n", run.n)
            };
            let is_right = |output: &str| output.contains(&run.output.to_string());
            let once = |_| {
                Ok(run.steps as f64
                    / 1e6
                    / measure(asmlab(subcommand, &source).args(flags), &input, is_right)?.seconds)
            };
            (0..arguments.rounds).map(once).try_fold(0.0, |best, speed: Result<f64>| Ok(speed?.max(best)))
        };
        let running_on = speed(&small, "debug", &[], "continue")?;
        // `who` reads the whole run back, as nothing has written there.
        let with_who = speed(&small, "debug", &[], "continue\nwho *0x10000100")?;
        let speeds = [
            ("interpreter", speed(&large, "run", &["--engine", "interpreter"], "")?),
            ("--check", speed(&small, "run", &["--check"], "")?),
            ("--profile", speed(&small, "run", &["--profile"], "")?),
            ("watch", speed(&small, "debug", &[], "watch *0x10000100\ncontinue")?),
            ("who", 1.0 / (1.0 / with_who - 1.0 / running_on)),
        ];
        table.add(&name, speeds.into_iter());
    }
    table.finish();
    trace_and_back()
}

fn trace_and_back() -> Result<()> {
    let (scratch, source) = (tempfile::tempdir()?, root().join("bench/riscv/fib.s"));
    let (input, trace) = (scratch.path().join("input"), scratch.path().join("trace"));
    fs::write(&input, "26\n")?;
    let (mut command, start) = (asmlab("run", &source), Instant::now());
    let output = command
        .arg("--trace")
        .stdin(File::open(&input)?)
        .stdout(Stdio::piped())
        .stderr(File::create(&trace)?)
        .output()?;
    let seconds = start.elapsed().as_secs_f64();
    ensure!(output.stdout == b"121393\n", "the traced run printed the wrong output");
    let lines = fs::read(&trace)?.iter().filter(|&&byte| byte == b'\n').count();
    println!("--trace to a file: {:.1} million lines a second", lines as f64 / seconds / 1e6);

    let seconds = |script: String, end: &str| {
        let is_right = |output: &str| output.rsplit("step ").next().is_some_and(|last| last.starts_with(end));
        anyhow::Ok(
            measure(
                &mut asmlab("debug", &source),
                &format!("input 38\nstepi 5000000\n{script}\n"),
                is_right,
            )?
            .seconds,
        )
    };
    let there = format!("step {LINES_BACK}");
    let back = seconds(format!("{there}\nback {LINES_BACK}"), "5000000,")? - seconds(there, "")?;
    println!("back N: {:.2} million lines a second", LINES_BACK as f64 / back / 1e6);
    Ok(())
}
