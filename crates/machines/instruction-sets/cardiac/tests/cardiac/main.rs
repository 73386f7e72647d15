//! Tests of the CARDIAC through the traits of the core.

mod assembly;
mod decks;
mod listings;
mod machine;
mod robustness;
mod support;
