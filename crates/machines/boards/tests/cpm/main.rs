//! Tests of CP/M, with its files in memory. Expected values are those of Digital Research's manuals.

mod console;
mod files;
mod prompt;
mod robustness;
mod support;
mod terminals;
