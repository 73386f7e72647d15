//! The debugger, the checks and the profiler, on every machine.

mod commands;
mod reversal;
mod support;
