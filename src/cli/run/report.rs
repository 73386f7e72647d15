//! `--report`.

use asmlab_core::{Ending, Machine, Program, Register, Span, Target};
use asmlab_debug::{Finding, Profile};
use serde_json::{Map, Value, json};

use super::session::Finish;
use crate::cli::Status;

pub(super) fn json(
    target: &dyn Target,
    machine: &dyn Machine,
    finish: &Finish,
    status: Status,
    seed: u64,
) -> Value {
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
    json!({
        "machine": target.name(),
        "stop": stop,
        "exit_code": status,
        "steps": machine.steps(),
        "cycles": machine.cycles(),
        "seed": seed,
        "registers": registers,
    })
}

/// Adds what `--check` and `--profile` have found.
pub(super) fn add_watched(
    report: &mut Value,
    program: &Program,
    findings: Option<&Vec<Finding>>,
    profile: Option<Profile>,
) {
    let place_of = |file, line: usize| json!({ "file": program.sources.file(file).name, "line": line });
    let place = |span: Span| place_of(span.file, program.sources.line_of(span));
    let finding = |Finding { mistake, address, diagnostic }: &Finding| {
        let mut places = diagnostic.labels.iter().map(|label| place(label.span));
        json!({
            "kind": mistake.name(),
            "message": diagnostic.message,
            "address": address,
            "place": places.next(),
            "causes": places.collect::<Value>(),
            "help": diagnostic.help,
        })
    };
    if let Some(findings) = findings {
        report["findings"] = findings.iter().map(finding).collect();
    }
    if let Some(Profile { unit, total, lines, subroutines }) = profile {
        let lines = lines.iter().map(|it| json!({ "place": it.line.map(|line| place_of(line.file, line.number)), "address": it.address, "runs": it.runs, "cost": it.cost }));
        let subroutines = subroutines
            .iter()
            .map(|it| json!({ "name": it.name, "calls": it.calls, "own": it.own, "total": it.total }));
        report["profile"] = json!({ "unit": unit, "total": total, "subroutines": subroutines.collect::<Value>(), "lines": lines.collect::<Value>() });
    }
}
