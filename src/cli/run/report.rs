//! `--report`.

use asmlab_core::{Ending, Machine, Register, Target};
use serde_json::{Map, Value, json};

use super::session::Finish;

pub(super) fn json(target: &dyn Target, machine: &dyn Machine, finish: &Finish, seed: u64) -> String {
    let stop = match finish {
        Finish::Guest(Ending::Exit(_)) => "exit",
        Finish::Guest(Ending::Halt) => machine.shortage().map_or("halt", |shortage| shortage.name),
        Finish::Guest(Ending::Fault(_)) => "fault",
        Finish::Guest(Ending::StepLimit) => "limit",
        Finish::Interrupted(_) | Finish::OutputClosed => "interrupted",
    };
    let value = |register: Register| match target.decimal_cells() {
        Some(_) => Value::from(register.signed()),
        None => Value::from(register.value),
    };
    let registers: Map<String, Value> =
        machine.registers().into_iter().map(|register| (register.name.to_owned(), value(register))).collect();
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
