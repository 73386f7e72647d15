//! The commands that stand in for other simulators: `asmlab rars`, `mars`, `spim` and `venus`.

mod console;
mod files;
mod rars_mars;
mod spim;
mod venus;

pub use self::rars_mars::{mars, rars};
pub use self::spim::spim;
pub use self::venus::venus;

/// The most instructions between two looks at the output.
const SLICE_STEPS: u64 = 1 << 20;
