//! The order and the nesting of a book's pages.

use asmlab_core::plain_path;
use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use crate::page::plain_text;

/// A line of the table of contents.
pub(crate) struct Entry {
    pub(crate) depth: usize,
    /// It is empty where the page's own title is meant.
    pub(crate) title: String,
    /// Its page's path within the book. A part's title, a folder and a draft have none.
    pub(crate) source: Option<String>,
}

pub(crate) fn is_index(name: &str) -> bool {
    name.rsplit_once('.')
        .is_some_and(|(stem, _)| stem.eq_ignore_ascii_case("index") || stem.eq_ignore_ascii_case("readme"))
}

/// The entries of a `SUMMARY.md` in `folder`, each with its offset.
pub(crate) fn of_summary(folder: &str, text: &str) -> Vec<(Entry, usize)> {
    let (mut entries, mut lists, mut has_started) = (Vec::new(), 0_usize, false);
    let mut events = Parser::new(text).into_offset_iter();
    while let Some((event, range)) = events.next() {
        let mut contents = |end| plain_text(events.by_ref().map(|(event, _)| event), end);
        let (title, link) = match event {
            Event::Start(Tag::List(_)) => {
                lists += 1;
                continue;
            }
            Event::End(TagEnd::List(_)) => {
                lists -= 1;
                continue;
            }
            Event::Start(Tag::Link { dest_url, .. }) => (contents(TagEnd::Link), dest_url.into_string()),
            // The first heading is the summary's own.
            Event::Start(tag @ Tag::Heading { .. })
                if std::mem::replace(&mut has_started, true) || !entries.is_empty() =>
            {
                (contents(tag.to_end()), String::new())
            }
            _ => continue,
        };
        let path = percent_decode_str(link.split('#').next().unwrap_or_default()).decode_utf8_lossy();
        let source = (!path.is_empty()).then(|| plain_path(&format!("{folder}{path}")));
        if !path.contains("://") && (source.is_some() || !title.is_empty()) {
            entries.push((Entry { depth: lists.saturating_sub(1), title, source }, range.start));
        }
    }
    entries
}

/// The entries of pages that have no summary. A folder's pages stand under its index, or else under its name.
pub(crate) fn of_names(mut names: Vec<&str>) -> Vec<Entry> {
    names.sort_by_cached_key(|name| name.split('/').map(reading_order).collect::<Vec<_>>());
    let (mut entries, mut open) = (Vec::new(), Vec::new());
    for name in names {
        let mut folders: Vec<&str> = name.split('/').collect();
        let has_index = folders.pop().is_some_and(is_index);
        let shared = open.iter().zip(&folders).take_while(|(one, other)| one == other).count();
        let depth = folders.len() - usize::from(has_index && shared < folders.len());
        let headings = folders.iter().enumerate().take(depth).skip(shared);
        entries.extend(headings.map(|(depth, &title)| Entry {
            depth,
            title: title.to_owned(),
            source: None,
        }));
        entries.push(Entry { depth, title: String::new(), source: Some(name.to_owned()) });
        open = folders;
    }
    entries
}

/// Sorts an index first, and `2-b` before `10-a`.
fn reading_order(name: &str) -> (bool, String) {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let padded = |run: &[u8]| {
        let width = if run[0].is_ascii_digit() { 20 } else { 0 };
        format!("{:0>width$}", String::from_utf8_lossy(run))
    };
    (!is_index(name), runs.map(padded).collect::<String>().to_lowercase())
}
