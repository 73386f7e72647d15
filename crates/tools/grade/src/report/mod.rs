//! Results in the formats that people and platforms read.

mod gradescope;
mod json;
mod junit;
mod tap;
mod text;

use crate::Suite;

/// A format of report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// For people.
    Text,
    /// Everything in the results.
    Json,
    /// JUnit's XML.
    Junit,
    /// The Test Anything Protocol, version 13.
    Tap,
    /// Gradescope's `results.json`.
    Gradescope,
}

impl Format {
    /// Every format, by name.
    pub const ALL: [(&str, Self); 5] = [
        ("text", Self::Text),
        ("json", Self::Json),
        ("junit", Self::Junit),
        ("tap", Self::Tap),
        ("gradescope", Self::Gradescope),
    ];

    /// The extension of its files.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Text => "txt",
            Self::Json | Self::Gradescope => "json",
            Self::Junit => "xml",
            Self::Tap => "tap",
        }
    }

    /// The report on some suites.
    pub fn write(self, suites: &[Suite]) -> String {
        match self {
            Self::Text => text::write(suites),
            Self::Json => format!("{:#}\n", json::write(suites)),
            Self::Junit => junit::write(suites),
            Self::Tap => tap::write(suites),
            Self::Gradescope => format!("{:#}\n", gradescope::write(suites)),
        }
    }
}

/// The points earned in all suites, and those on offer.
fn total(suites: &[Suite]) -> (f64, f64) {
    crate::result::score(suites.iter().flat_map(|suite| &suite.tests))
}

/// A test's name, with its suite's where there are several.
fn full_name(suites: &[Suite], suite: &Suite, test: &crate::TestResult) -> String {
    if suites.len() > 1 { format!("{}: {}", suite.name, test.name) } else { test.name.clone() }
}
