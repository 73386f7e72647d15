//! What a machine tells the debugger, the checks and the profiler.

pub(crate) mod anatomy;
pub(crate) mod calls;
pub(crate) mod conventions;
pub(crate) mod effects;
pub(crate) mod observer;
pub(crate) mod subject;
