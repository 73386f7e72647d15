//! Results in the formats that people and platforms read.

mod gradescope;
mod json;
mod junit;
mod tap;
mod text;

use crate::Suite;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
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
    pub const ALL: [(&str, Self); 5] = [
        ("text", Self::Text),
        ("json", Self::Json),
        ("junit", Self::Junit),
        ("tap", Self::Tap),
        ("gradescope", Self::Gradescope),
    ];

    pub fn extension(self) -> &'static str {
        match self {
            Self::Text => "txt",
            Self::Json | Self::Gradescope => "json",
            Self::Junit => "xml",
            Self::Tap => "tap",
        }
    }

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
