//! Our own JSON. Scripts rely on its fields, so they are only ever added to.

use asmlab_models::Choice;
use serde_json::{Map, Value, json};

use crate::{FileCoverage, Suite, TestResult};

pub(super) fn write(suites: &[Suite]) -> Value {
    let (points, maximum) = super::total(suites);
    let failed: usize = suites.iter().map(Suite::failures).sum();
    let passed = suites.iter().map(|suite| suite.tests.len()).sum::<usize>() - failed;
    let suites: Vec<_> = suites.iter().map(suite).collect();
    json!({ "version": 1, "passed": passed, "failed": failed, "points": points, "maximum": maximum, "suites": suites })
}

fn suite(suite: &Suite) -> Value {
    let (points, maximum) = suite.score();
    json!({
        "name": suite.name,
        "points": points,
        "maximum": maximum,
        "problem": suite.problem,
        "warnings": suite.warnings,
        "tests": suite.tests.iter().map(test).collect::<Vec<_>>(),
        "coverage": suite.coverage.iter().map(coverage).collect::<Vec<_>>(),
    })
}

fn test(test: &TestResult) -> Value {
    let mut object = json!({
        "name": test.name,
        "status": test.status.word(),
        "points": test.points,
        "maximum": test.maximum,
        "hidden": test.hidden,
        "message": test.message,
        "details": test.details,
        "file": test.place.as_ref().map(|(file, _)| file),
        "line": test.place.as_ref().map(|(_, line)| line),
        "reproduce": test.reproduce,
        "steps": test.steps,
        "cycles": test.cycles,
        "virtual_seconds": test.duration.as_secs_f64(),
    });
    for model in Choice::MODELS {
        let figures =
            Map::from_iter(test.totals.of_model(model).map(|(name, it)| (name.to_owned(), it.into())));
        object[model] = if figures.is_empty() { Value::Null } else { figures.into() };
    }
    object
}

fn coverage(file: &FileCoverage) -> Value {
    json!({ "file": file.file, "lines": file.counts })
}
