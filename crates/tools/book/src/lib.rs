//! Literate assembly: Markdown whose fenced code is a program.
//!
//! A [`Book`] is read from pages. Its [`Workbook`] is the code alone, which is all that running needs,
//! and is what a page carries to the browser.

mod attributes;
mod book;
mod detached;
mod dumps;
pub mod html;
mod image;
mod page;
mod run;
mod secrets;
mod testcase;
mod workbook;

pub use self::book::{Book, Report};
pub use self::detached::Detached;
pub use self::image::Image;
pub use self::run::{Audience, Prepared, transcript};
pub use self::workbook::{Block, Role, RunSpec, Workbook};
