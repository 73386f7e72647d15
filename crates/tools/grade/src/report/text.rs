//! The report for people. Failures come first, since some platforms show only the first lines.

use crate::{Status, Suite, TestResult};

/// In a longer suite, the tests that pass are only counted.
const MOST_LISTED: usize = 30;
/// Later failures of a suite get one line each.
const MOST_EXPLAINED: usize = 10;

pub(super) fn write(suites: &[Suite]) -> String {
    let mut lines: Vec<String> = Vec::new();
    for suite in suites {
        failures(suites, suite, &mut lines);
    }
    lines.extend(suites.iter().flat_map(|suite| &suite.warnings).map(|warning| format!("{warning}\n")));
    if let [suite] = suites
        && suite.tests.len() <= MOST_LISTED
    {
        let passed = suite.tests.iter().filter(|test| test.status == Status::Passed);
        lines.extend(passed.map(|test| format!("ok     {}{}", test.name, test.totals.brief())));
    }
    for suite in suites {
        if suites.len() > 1 {
            let verdict = if suite.failures() == 0 { "ok" } else { "FAILED" };
            lines.push(format!(
                "{verdict:6} {}: {}",
                title(suites, suite),
                tally(std::slice::from_ref(suite))
            ));
        }
        for file in &suite.coverage {
            let (total, missed) = (file.counts.len(), file.missed().count());
            let never =
                if missed == 0 { String::new() } else { format!("; never run: {}", file.missed_ranges()) };
            lines.push(format!("       {}: {} of {total} lines run{never}", file.file, total - missed));
        }
    }
    let (points, maximum) = super::total(suites);
    lines.push(format!("{}; {points} of {maximum} points\n", tally(suites)));
    lines.join("\n")
}

fn title(suites: &[Suite], suite: &Suite) -> String {
    let has_namesake = suites.iter().any(|other| other.name == suite.name && other.path != suite.path);
    if has_namesake { format!("{} ({})", suite.name, suite.path) } else { suite.name.clone() }
}

fn tally(suites: &[Suite]) -> String {
    let failed: usize = suites.iter().map(Suite::failures).sum();
    format!(
        "{} passed, {failed} failed",
        suites.iter().map(|suite| suite.tests.len()).sum::<usize>() - failed
    )
}

fn failures(suites: &[Suite], suite: &Suite, lines: &mut Vec<String>) {
    if let Some(problem) = &suite.problem {
        let reproduce = suite.tests.iter().find_map(|test| test.reproduce.as_ref());
        let reproduce = reproduce.map(|command| format!("\nreproduce: {command}")).unwrap_or_default();
        return lines.push(entry(&title(suites, suite), &format!("{problem}{reproduce}")));
    }
    let failed = suite.tests.iter().filter(|test| test.status != Status::Passed);
    let prefix = if suites.len() > 1 { format!("{}: ", title(suites, suite)) } else { String::new() };
    for (index, test) in failed.enumerate() {
        let name = format!("{prefix}{}{}", test.name, worth(test));
        lines.push(if index < MOST_EXPLAINED {
            entry(&name, &test.explanation())
        } else {
            format!("FAILED {name}: {}", test.message)
        });
    }
}

fn worth(test: &TestResult) -> String {
    let is_plain = test.maximum == 1.0 && test.points == 0.0;
    if is_plain { String::new() } else { format!(" ({} of {} points)", test.points, test.maximum) }
}

fn entry(name: &str, explanation: &str) -> String {
    format!("FAILED {name}: {}\n", explanation.replace('\n', "\n    "))
}
