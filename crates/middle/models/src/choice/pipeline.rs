//! The settings of a pipeline.

use std::fmt;

use super::words::Words;
use crate::Stage;

const LONGEST_LATENCY: u32 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PipelineChoice {
    pub style: Style,
    pub forwards: bool,
    /// The stage at whose end a branch or a jump is decided.
    pub decides_in: Stage,
    /// The cycles that these spend in EX.
    pub multiply: u32,
    pub divide: u32,
    pub float: u32,
    pub float_divide: u32,
}

/// Whose rules hold for system calls and control registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// They are instructions like any other.
    Plain,
    Ripes,
    QtRvSim,
}

impl PipelineChoice {
    /// The values of `branch`.
    pub const BRANCH_STAGES: [(&str, Stage); 3] =
        [("id", Stage::Decode), ("ex", Stage::Execute), ("mem", Stage::Memory)];

    pub const DEFAULT: Self = Self {
        style: Style::Plain,
        forwards: true,
        decides_in: Stage::Execute,
        multiply: 1,
        divide: 1,
        float: 1,
        float_divide: 1,
    };

    pub const PRESETS: [(&str, Self); 4] = [
        ("default", Self::DEFAULT),
        ("textbook", Self { decides_in: Stage::Decode, ..Self::DEFAULT }),
        ("ripes", Self { style: Style::Ripes, ..Self::DEFAULT }),
        ("qtrvsim", Self { style: Style::QtRvSim, decides_in: Stage::Memory, ..Self::DEFAULT }),
    ];

    pub(super) fn read(text: &str) -> Result<Self, String> {
        let (preset, words) =
            Words::read(text, &Self::PRESETS, &["forwarding", "branch", "mul", "div", "float", "fdiv"])?;
        let latency = |key, usual| Ok::<_, String>(words.number(key, 1..=LONGEST_LATENCY)?.unwrap_or(usual));
        let float = latency("float", preset.float)?;
        Ok(Self {
            style: preset.style,
            forwards: words.switch("forwarding")?.unwrap_or(preset.forwards),
            decides_in: words.choice("branch", &Self::BRANCH_STAGES)?.unwrap_or(preset.decides_in),
            multiply: latency("mul", preset.multiply)?,
            divide: latency("div", preset.divide)?,
            float,
            float_divide: latency("fdiv", float)?,
        })
    }
}

impl fmt::Display for PipelineChoice {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let forwarding = if self.forwards { "forwarding" } else { "no forwarding" };
        write!(out, "{forwarding}, branches decided in {}", self.decides_in.name())?;
        let latencies = [("mul", self.multiply), ("div", self.divide), ("float", self.float)];
        let is_implied = self.float_divide == self.float;
        let long = latencies.into_iter().filter(|&(_, cycles)| cycles > 1);
        long.chain((!is_implied).then_some(("fdiv", self.float_divide)))
            .try_for_each(|(key, cycles)| write!(out, ", {key}={cycles}"))
    }
}
