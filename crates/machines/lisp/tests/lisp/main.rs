//! Tests of the compiler: text in, text out.

mod cost;
mod diagnostics;
mod evaluator;
mod generator;
mod language;
mod library;
mod limits;
mod players;
mod random;
mod running;
mod support;
