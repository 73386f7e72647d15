//! The Test Anything Protocol.

use serde_json::json;

use crate::{Status, Suite};

pub(super) fn write(suites: &[Suite]) -> String {
    let tests = || suites.iter().flat_map(|suite| suite.tests.iter().map(move |test| (suite, test)));
    // `prove` refuses a later version, and readers of those take this one.
    let mut text = format!("TAP version 13\n1..{}\n", tests().count());
    for (number, (suite, test)) in (1..).zip(tests()) {
        let name = super::full_name(suites, suite, test)
            .replace('\\', "\\\\")
            .replace('#', "\\#")
            .replace('\n', " ");
        if test.status == Status::Passed {
            text += &format!("ok {number} - {name}\n");
            continue;
        }
        text += &format!("not ok {number} - {name}\n  ---\n");
        // JSON's values are YAML's too, and stay on one line.
        for (key, value) in [
            ("message", json!(test.message)),
            ("details", json!(suite.problem.as_ref().unwrap_or(&test.details))),
            ("points", json!(test.points)),
            ("maximum", json!(test.maximum)),
            ("reproduce", json!(test.reproduce)),
        ] {
            text += &format!("  {key}: {value}\n");
        }
        text += "  ...\n";
    }
    let warnings = suites.iter().flat_map(|suite| &suite.warnings).flat_map(|warning| warning.lines());
    text.extend(warnings.map(|line| format!("# {line}\n")));
    text
}
