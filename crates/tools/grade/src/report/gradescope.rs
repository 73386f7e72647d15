//! Gradescope's `results.json`.

use serde_json::{Value, json};

use crate::{Status, Suite, TestResult, Visibility};

pub(super) fn write(suites: &[Suite]) -> Value {
    // Students read all of this, sooner or later.
    let suites = &suites.iter().map(|suite| suite.censored().clone()).collect::<Vec<_>>();
    let test = |suite: &Suite, test: &TestResult| {
        json!({
            "name": super::full_name(suites, suite, test),
            "name_format": "text",
            "score": test.points,
            "max_score": test.maximum,
            "status": if test.status == Status::Passed { "passed" } else { "failed" },
            "visibility": if test.hidden { suite.hidden_visibility } else { Visibility::Visible },
            // The command names files that only the platform has.
            "output": TestResult { reproduce: None, ..test.clone() }.explanation(),
            "output_format": "text",
        })
    };
    let tests = suites.iter().flat_map(|suite| suite.tests.iter().map(|result| test(suite, result)));
    let problems: Vec<_> =
        suites.iter().flat_map(|suite| suite.problem.iter().chain(&suite.warnings)).cloned().collect();
    json!({
        "score": super::total(suites).0,
        "output": problems.join("\n"),
        "output_format": "text",
        "stdout_visibility": "hidden",
        "tests": tests.collect::<Vec<_>>(),
    })
}
