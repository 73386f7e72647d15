//! Tests of books, from Markdown in memory to messages and HTML.

mod assertions;
mod mdbook;
mod models;
mod pages;
mod programs;
mod prose;
mod runs;
mod secrets;
mod support;
