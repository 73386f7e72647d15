//! `--report`.

use asmlab_core::{Ending, Machine, Target};
use serde_json::{Map, Value, json};

use super::session::Finish;

pub(super) fn json(target: &dyn Target, machine: &dyn Machine, finish: &Finish, seed: u64) -> String {
    let stop = match finish {
        Finish::Guest(Ending::Exit(_)) => "exit",
        Finish::Guest(Ending::Halt) => "halt",
        Finish::Guest(Ending::Fault(_)) => "fault",
        Finish::Guest(Ending::StepLimit) => "limit",
        Finish::Interrupted(_) | Finish::OutputClosed => "interrupted",
    };
    let registers: Map<String, Value> = machine
        .registers()
        .into_iter()
        .map(|register| (register.name.to_owned(), register.value.into()))
        .collect();
    let report = json!({
        "machine": target.name(),
        "stop": stop,
        "exit_code": finish.status(),
        "steps": machine.steps(),
        "cycles": machine.cycles(),
        "seed": seed,
        "registers": registers,
    });
    format!("{report:#}\n")
}
