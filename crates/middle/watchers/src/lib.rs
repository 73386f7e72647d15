//! The tools that watch a run. Each is an [`asmlab_session::Watcher`], so any of them can be combined.

mod address_map;
mod census;
mod check;
mod frames;
mod profile;
mod trace;

pub use census::Census;
pub use check::{Breach, CallRules, Checker};
pub use profile::{LineCost, Profile, Profiler, SubroutineCost};
pub use trace::Tracer;
