//! Tests of books, from Markdown in memory to messages and HTML.

mod models;
mod pages;
mod programs;
mod runs;
mod secrets;
mod support;
