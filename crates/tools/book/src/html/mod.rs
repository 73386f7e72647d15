//! A book as HTML. The browser calls the same code after an edit, so what it shows is what a build would.

mod console;
mod links;
mod listing;
mod models;
mod page;
mod prose;
mod result;
mod site;

pub use self::listing::{Listing, listings};
pub use self::result::{errors, result};
pub use self::site::{Site, site};

/// Text as it may stand in an element or in an attribute.
fn escaped(text: &str) -> String {
    let mut html = String::with_capacity(text.len());
    // Writing to a string cannot fail.
    let _ = pulldown_cmark_escape::escape_html(&mut html, text);
    html
}
