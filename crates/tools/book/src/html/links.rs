//! Paths within a book and its site.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const IN_A_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

/// The link from one file of the site to another.
pub(super) fn between(from: &str, to: &str) -> String {
    format!("{}{}", "../".repeat(from.matches('/').count()), utf8_percent_encode(to, IN_A_PATH))
}

/// Where a link in the Markdown leads.
pub(super) enum Destination<'d> {
    /// A path within the book, and what follows it from `#` or `?` on.
    Within(String, &'d str),
    /// A place on the same page, or on the same host.
    Near,
    Elsewhere,
    /// A scheme that would run a script, or the like.
    Unsafe,
}

pub(super) fn destination<'d>(page: &str, link: &'d str) -> Destination<'d> {
    let (path, rest) = link.split_at(link.find(['#', '?']).unwrap_or(link.len()));
    match path.split('/').next().and_then(|first| first.split_once(':')) {
        Some((scheme, _)) if ["http", "https", "mailto", "ftp"].contains(&scheme.to_lowercase().as_str()) => {
            Destination::Elsewhere
        }
        Some(_) => Destination::Unsafe,
        // Browsers skip white space here, and take a backslash for a slash.
        None if path.replace(char::is_whitespace, "").replace('\\', "/").starts_with("//") => {
            Destination::Elsewhere
        }
        None if path.is_empty() || path.starts_with('/') => Destination::Near,
        None => {
            let (path, mut parts) =
                (percent_decode_str(path).decode_utf8_lossy(), page.split('/').collect::<Vec<_>>());
            parts.pop();
            for part in path.split(['/', '\\']) {
                match part {
                    ".." if parts.pop().is_none() => return Destination::Near,
                    ".." | "." | "" => {}
                    _ => parts.push(part),
                }
            }
            Destination::Within(parts.join("/"), rest)
        }
    }
}
