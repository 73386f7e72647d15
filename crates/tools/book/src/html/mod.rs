//! A block as HTML. The browser calls the same code after an edit, so what it shows is what a build would.

mod console;
mod listing;
mod models;
mod result;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

pub use self::listing::{Listing, listings};
pub use self::result::{Shown, errors, result};
#[cfg(feature = "site")]
pub(crate) use self::{listing::highlighted, result::picture};

const IN_A_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

/// Text as it may stand in an element or in an attribute.
pub(crate) fn escaped(text: &str) -> String {
    let mut html = String::with_capacity(text.len());
    // Writing to a string cannot fail.
    let _ = pulldown_cmark_escape::escape_html(&mut html, text);
    html
}

/// The link from one file of the site to another.
pub(crate) fn between(from: &str, to: &str) -> String {
    format!("{}{}", "../".repeat(from.matches('/').count()), utf8_percent_encode(to, IN_A_PATH))
}
