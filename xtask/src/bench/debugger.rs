//! The debugger after a long run.

use std::io::{BufRead, BufReader, Write};
use std::process::{ChildStdin, ChildStdout, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

use super::{Arguments, asmlab};
use crate::root;

const STEPS: u64 = 1_000_000_000;
/// Each with its input. The sieve fills most of the machine's memory.
const PROGRAMS: [(&str, &str); 4] =
    [("riscv/fib.s", "38"), ("riscv/sieve.s", "4000"), ("mips/qsort.s", "1200"), ("z80/crc.z80", "")];

struct Conversation {
    commands: ChildStdin,
    answers: BufReader<ChildStdout>,
}

impl Conversation {
    /// Gives the answer, and the seconds that it took.
    fn ask(&mut self, command: &str) -> Result<(String, f64)> {
        let (start, mut answer) = (Instant::now(), String::new());
        writeln!(self.commands, "{command}\necho done")?;
        while !answer.ends_with("\ndone\n") {
            ensure!(self.answers.read_line(&mut answer)? > 0, "the debugger ended at `{command}`: {answer}");
        }
        Ok((answer, start.elapsed().as_secs_f64()))
    }

    fn go(&mut self, command: &str, to: u64) -> Result<f64> {
        let (answer, seconds) = self.ask(command)?;
        ensure!(answer.contains(&format!("step {to},")), "`{command}` should lead to step {to}: {answer}");
        Ok(seconds)
    }
}

pub(super) fn compare(arguments: &Arguments) -> Result<()> {
    if !arguments.wants("debug", "debug") {
        return Ok(());
    }
    println!("\nThe debugger, after {STEPS} steps");
    for (program, input) in PROGRAMS {
        let mut command = asmlab("debug", &root().join("bench").join(program));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (commands, answers) = child.stdin.take().zip(child.stdout.take()).context("no pipes")?;
        let mut debugger = Conversation { commands, answers: BufReader::new(answers) };
        if !input.is_empty() {
            debugger.ask(&format!("input {input}"))?;
        }
        let speed = STEPS as f64 / debugger.go(&format!("stepi {STEPS}"), STEPS)? / 1e6;
        let mut slowest: f64 = 0.0;
        for back in 1..=100 {
            slowest = slowest.max(debugger.go("reverse-stepi", STEPS - back)?);
        }
        let history = debugger.ask("info history")?.0;
        let kilobytes: f64 = history
            .split(" kB")
            .next()
            .and_then(|it| it.rsplit(' ').next()?.parse().ok())
            .context("no size")?;
        let leap = debugger.go(&format!("goto {}", STEPS / 2), STEPS / 2)?;
        drop(debugger);
        let (step, leap, peak) = (slowest * 1e3, leap * 1e3, child.wait4()?.rusage.maxrss / 1_000_000);
        println!(
            "{program:15} {speed:4.0} million steps a second   slowest step back {step:4.1} ms   halfway back {leap:3.0} ms   history {:3.0} MB   process {peak} MB",
            kilobytes / 1e3
        );
    }
    Ok(())
}
