//! The debugger, the checks and the profiler, on every machine.
