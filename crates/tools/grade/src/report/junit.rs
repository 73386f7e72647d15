//! JUnit's XML. It has no field for points, so they are properties.

use quick_junit::{NonSuccessKind, Property, Report, TestCase, TestCaseStatus, TestSuite};

use crate::{Status, Suite, TestResult, UniqueNames};

pub(super) fn write(suites: &[Suite]) -> String {
    let (mut report, mut names) = (Report::new("asmlab"), UniqueNames::default());
    for suite in suites {
        let name = names.unique(&suite.name);
        let mut written = TestSuite::new(&name);
        written.add_test_cases(suite.tests.iter().map(|test| case(&name, suite, test)));
        written.set_time(
            suite.tests.iter().fold(Default::default(), |sum, test| test.duration.saturating_add(sum)),
        );
        if !suite.warnings.is_empty() {
            written.set_system_err(suite.warnings.join("\n"));
        }
        report.add_test_suite(written);
    }
    report.to_string().expect("a string takes whatever is written to it")
}

fn case(class: &str, suite: &Suite, test: &TestResult) -> TestCase {
    let mut status = match test.status {
        Status::Passed => TestCaseStatus::success(),
        Status::Failed => TestCaseStatus::non_success(NonSuccessKind::Failure),
        Status::Error => TestCaseStatus::non_success(NonSuccessKind::Error),
    };
    let description = suite.problem.clone().unwrap_or_else(|| test.explanation());
    status.set_message(&test.message).set_type(test.status.word()).set_description(description);
    let mut case = TestCase::new(&test.name, status);
    case.set_classname(class).set_time(test.duration);
    case.add_property(Property::new("points", test.points.to_string()));
    case.add_property(Property::new("maximum", test.maximum.to_string()));
    if let Some((file, line)) = &test.place {
        case.extra.extend([("file".into(), file.into()), ("line".into(), line.to_string().into())]);
    }
    case
}
