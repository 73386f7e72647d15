//! The debugger, the checks and the profiler, on every machine.

mod commands;
mod hardware;
mod reversal;
mod support;
