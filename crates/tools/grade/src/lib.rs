//! Testing and grading by behaviour, on every machine.
//!
//! A [`Spec`] holds tests. [`Spec::test`] runs them on a [`Work`] and gives a [`Suite`] of results,
//! from which [`report`] and [`class`] write every format. Nothing here does I/O.

pub mod class;
mod compiler_messages;
mod coverage;
mod executables;
mod failure;
mod handed;
mod names;
mod reference;
pub mod report;
mod result;
mod run;
mod secrets;
mod spec;
mod suite;
mod totals;
mod work;

pub use coverage::FileCoverage;
pub use handed::Handed;
pub use names::UniqueNames;
pub use result::{Status, Suite, TestResult, Visibility};
pub use spec::{Handout, Spec, load_named};
pub use suite::Choices;
pub use totals::Totals;
pub use work::Work;
