//! A machine at work, and the loop around it.

pub(crate) mod clock;
pub(crate) mod machine;
pub(crate) mod pacer;
pub(crate) mod post_mortem;
pub(crate) mod random;
pub(crate) mod runner;
pub(crate) mod screen;
pub(crate) mod snapshot;
