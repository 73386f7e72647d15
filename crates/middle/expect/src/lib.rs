//! From expectations and a finished run to a verdict with its explanation.
//!
//! A spec's case and a book's run block are each a [`Scenario`] and what is [`Expected`] of it. A [`Tested`] program
//! sets the one up, and judges by the other.

mod bounds;
mod costs;
mod differences;
mod expected;
mod printed;
mod scenario;
mod state;
mod tolerance;
mod verdict;

use std::sync::Arc;

use asmlab_core::{Program, Target};

pub use bounds::{Bound, Measure};
pub use costs::Costs;
pub use differences::{cut, excerpt};
pub use expected::{Expected, Pattern};
pub use printed::{Printed, as_text, plain, typed, visible};
pub use scenario::Scenario;
pub use state::{Block, Quantity, Unit, register};
pub use tolerance::Tolerance;
pub use verdict::{Failure, Outcome};

/// The program under test, and its machine.
#[derive(Clone)]
pub struct Tested {
    pub target: &'static dyn Target,
    pub program: Arc<Program>,
}
