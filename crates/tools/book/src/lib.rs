//! Literate assembly: Markdown whose fenced code is a program.
//!
//! A [`Book`] is read from pages. Its [`Workbook`] is the code alone, which is all that running needs,
//! and is what a site carries to the browser.

// Much of what is read from pages is only for their site.
#![cfg_attr(not(feature = "site"), allow(dead_code))]

mod assertions;
mod attributes;
mod block_end;
mod book;
mod detached;
mod dumps;
pub mod html;
mod image;
mod inclusion;
mod outline;
mod page;
mod run;
mod secrets;
mod setup;
#[cfg(feature = "site")]
pub mod site;
mod testcase;
mod verdict;
mod workbook;

pub use self::book::{Book, Report};
pub use self::detached::Detached;
pub use self::image::Image;
pub use self::run::{Audience, Prepared, transcript};
pub use self::verdict::Verdict;
pub use self::workbook::{Block, Role, RunSpec, Workbook};
