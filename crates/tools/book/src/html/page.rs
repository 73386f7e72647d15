//! The frame around a page's prose, and around each of its blocks.

use asmlab_core::AddressSpace;

use super::links::between;
use super::prose::Prose;
use super::{escaped, site};
use crate::{Block, Role, Workbook};

/// A page in the table of contents: its path in the site, and its title.
pub(super) type Entry<'e> = (&'e str, &'e str);

/// A block with its buttons, which stay hidden without JavaScript.
pub(super) fn figure(
    number: usize,
    block: &Block,
    listing: &str,
    result: Option<&str>,
    is_live: bool,
) -> String {
    let (class, caption) = match (block.role, &block.run) {
        (Role::Exercise, _) => (" run exercise", " · exercise"),
        (Role::Solution, _) => (" run", " · solution"),
        (Role::Plain, Some(_)) => (" run", ""),
        (Role::Plain, None) => ("", ""),
    };
    let button = |action: &str, class: &str| {
        format!("<button type=\"button\" data-action=\"{}\"{class}>{action}</button>", action.to_lowercase())
    };
    let mut buttons = button("Reset", " hidden") + &button("Edit", "");
    if block.run.is_some() {
        buttons += &(button("Debug", " title=\"Open the program in the debugger, at this block\"")
            + &button("Stop", " hidden")
            + &button("Run", " class=\"primary\""));
    }
    let tools =
        if is_live { format!("<span class=\"tools\" hidden>{buttons}</span>") } else { String::new() };
    let framed = |html| format!("<div class=\"result\" aria-live=\"polite\">{html}</div>");
    let result = result.map(framed).unwrap_or_default();
    let is_wide =
        block.target().is_ok_and(|target| target.facts().space.digits > AddressSpace::BITS_16.digits);
    let width = if is_wide { " wide" } else { "" };
    format!(
        "<figure class=\"block{class}\" data-block=\"{number}\"><figcaption><span>{}{caption}</span>{tools}</figcaption>\
         <pre class=\"listing{width}\">{listing}</pre>{result}</figure>\n",
        block.machine
    )
}

/// A whole page: the one at `current` among `entries`. With a workbook, its blocks can be run again.
pub(super) fn document(
    entries: &[Entry],
    current: usize,
    prose: &Prose,
    workbook: Option<&Workbook>,
) -> String {
    let ((path, title), book_title) = (entries[current], entries[0].1);
    let title =
        if current == 0 { escaped(title) } else { format!("{} · {}", escaped(title), escaped(book_title)) };
    let scripts = workbook.map(|workbook| {
        // In JSON, `<` can only be in a string, where this means the same but cannot end the element.
        let json = serde_json::to_string(workbook).unwrap_or_default().replace('<', "\\u003c");
        format!("<script type=\"application/json\" id=\"asmlab:workbook\">{json}</script>\n<script src=\"{}\" defer></script>\n", between(path, site::LOADER))
    });
    let neighbour = |relation: &str, word: &str, index: Option<usize>| {
        let (to, title) = entries.get(index?)?;
        let (link, title) = (between(path, to), escaped(title));
        Some(format!("<a rel=\"{relation}\" href=\"{link}\"><small>{word}</small>{title}</a>"))
    };
    let neighbours =
        [neighbour("prev", "Previous", current.checked_sub(1)), neighbour("next", "Next", Some(current + 1))];
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<link rel=\"icon\" href=\"data:,\">\n<link rel=\"stylesheet\" href=\"{}\">\n</head>\n<body>\n\
         <nav class=\"contents\" aria-label=\"Contents\">{}</nav>\n<main>\n{}\
         <nav class=\"neighbours\" aria-label=\"Other pages\">{}</nav>\n</main>\n{}</body>\n</html>\n",
        between(path, site::STYLE_SHEET),
        contents(entries, path, &prose.sections),
        prose.html,
        neighbours.into_iter().flatten().collect::<String>(),
        scripts.unwrap_or_default(),
    )
}

/// The list of pages, with the sections of the current one.
pub(super) fn contents(entries: &[Entry], current: &str, sections: &[(String, String)]) -> String {
    let section = |(id, text): &(String, String)| format!("<li><a href=\"#{id}\">{}</a></li>", escaped(text));
    let sections: String = sections.iter().map(section).collect();
    let item = |&(path, title): &Entry| {
        let (link, title) = (between(current, path), escaped(title));
        match sections.as_str() {
            _ if path != current => format!("<li><a href=\"{link}\">{title}</a></li>"),
            "" => format!("<li><a href=\"{link}\" aria-current=\"page\">{title}</a></li>"),
            _ => format!("<li><a href=\"{link}\" aria-current=\"page\">{title}</a><ol>{sections}</ol></li>"),
        }
    };
    format!("<ol>{}</ol>", entries.iter().map(item).collect::<String>())
}
