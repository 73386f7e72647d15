//! The cost of running a process.

use std::fmt;
use std::io::{Read, Write};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use wait4::{ResUse, Wait4};

#[derive(Clone, Copy)]
pub struct Cost {
    /// User and system time together.
    pub seconds: f64,
    pub peak_bytes: u64,
}

impl Cost {
    /// The less disturbed of two measurements.
    pub fn best(self, other: Self) -> Self {
        if other.seconds < self.seconds { other } else { self }
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:.1} ms, {:.1} MB", self.seconds * 1e3, self.peak_bytes as f64 / 1e6)
    }
}

/// The least cost of a command that takes no input.
pub fn best_of(rounds: u32, command: &mut Command, expected: &str) -> Result<Cost> {
    let mut once = || measure(command, "", |output| output == expected);
    (1..rounds).try_fold(once()?, |best, _| once().map(|cost| best.best(cost)))
}

/// Runs `command` on `input`, and checks what it prints.
pub fn measure(command: &mut Command, input: &str, is_right: impl Fn(&str) -> bool) -> Result<Cost> {
    let started = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
    let mut child = started.with_context(|| format!("cannot start {command:?}"))?;
    child.stdin.take().context("no standard input")?.write_all(input.as_bytes())?;
    let mut output = String::new();
    child.stdout.take().context("no standard output")?.read_to_string(&mut output)?;
    let ResUse { status, rusage: usage } = child.wait4()?;
    ensure!(status.success(), "{command:?} failed ({status})");
    ensure!(is_right(&output), "{command:?} printed the wrong output: {output:?}");
    Ok(Cost { seconds: (usage.utime + usage.stime).as_secs_f64(), peak_bytes: usage.maxrss })
}

/// The best runs a minute of some commands, which take turns.
pub fn race(
    rounds: u32,
    entrants: &mut [(&'static str, Command)],
    input: &str,
    is_right: impl Fn(&str) -> bool,
) -> Result<Vec<(&'static str, f64)>> {
    let mut speeds: Vec<_> = entrants.iter().map(|&(name, _)| (name, 0.0)).collect();
    for _ in 0..rounds {
        for ((_, command), (_, best)) in entrants.iter_mut().zip(&mut speeds) {
            *best = f64::max(*best, 60.0 / measure(command, input, &is_right)?.seconds);
        }
    }
    Ok(speeds)
}
