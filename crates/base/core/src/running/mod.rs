//! A machine at work.

pub(crate) mod abilities;
pub(crate) mod clock;
pub(crate) mod fault;
pub(crate) mod machine;
pub(crate) mod random;
pub(crate) mod register;
pub(crate) mod screen;
pub(crate) mod snapshot;
