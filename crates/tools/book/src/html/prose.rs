//! A page's Markdown as HTML. Nothing in it can run a script or call on another host.

use std::collections::{BTreeMap, BTreeSet};

use pulldown_cmark::{CodeBlockKind, CowStr, Event, Parser, Tag, TagEnd};

use super::escaped;
use super::links::{self, Destination};
use super::listing::highlighted;
use crate::attributes::words;
use crate::page::{MARKDOWN, Page, plain_text};
use crate::workbook::PageName;

/// The HTML that passes, if it has no attributes.
const PLAIN_TAGS: [&str; 18] = [
    "details", "summary", "kbd", "sub", "sup", "br", "hr", "b", "i", "u", "em", "strong", "small", "mark",
    "code", "samp", "var", "p",
];

#[derive(Default)]
pub(super) struct Prose {
    pub(super) html: String,
    /// The anchors and texts of the second-level headings.
    pub(super) sections: Vec<(String, String)>,
    /// The paths within the book of the other files that it links to.
    pub(super) files: BTreeSet<String>,
}

/// `figures` has the HTML of each block that is shown, by the line that opens it.
pub(super) fn prose(
    page: &Page,
    name: &PageName,
    all: &[PageName],
    figures: &BTreeMap<usize, String>,
) -> Prose {
    let mut prose = Prose::default();
    let (mut shown, mut anchors, mut open_links) = (Vec::new(), BTreeSet::new(), Vec::new());
    let mut events =
        Parser::new_ext(page.text(), MARKDOWN).into_offset_iter().collect::<Vec<_>>().into_iter();
    while let Some((event, range)) = events.next() {
        shown.push(match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                let text = plain_text(events.by_ref().map(|(event, _)| event), TagEnd::CodeBlock);
                let line = page.line_of(range.start);
                let made = figures.get(&line).cloned().or(page.unshown.contains(&line).then(String::new));
                Event::Html(made.unwrap_or_else(|| quotation(&words(&info).0, &text)).into())
            }
            Event::Start(Tag::Heading { level, classes, attrs, .. }) => {
                let ahead = events.as_slice().iter().map(|(event, _)| event.clone());
                let text = plain_text(ahead, TagEnd::Heading(level));
                let anchor = anchor(&text, &mut anchors);
                prose.sections.extend((level as u8 == 2).then(|| (anchor.clone(), text)));
                Event::Start(Tag::Heading { level, id: Some(anchor.into()), classes, attrs })
            }
            Event::Start(Tag::HtmlBlock) => {
                let lines = events.by_ref().map_while(|(event, _)| match event {
                    Event::Html(text) | Event::Text(text) => Some(text.into_string()),
                    _ => None,
                });
                Event::Html(tamed(&lines.collect::<String>()).into())
            }
            Event::InlineHtml(html) | Event::Html(html) => Event::Html(tamed(&html).into()),
            Event::Start(Tag::Link { link_type, dest_url, title, id }) => {
                open_links.push(TagEnd::Link);
                let is_address = link_type == pulldown_cmark::LinkType::Email;
                let dest_url = if is_address { dest_url } else { prose.link(name, all, dest_url).0 };
                Event::Start(Tag::Link { link_type, dest_url, title, id })
            }
            Event::Start(Tag::Image { link_type, dest_url, title, id }) => {
                let tag = match prose.link(name, all, dest_url) {
                    (dest_url, true) => Tag::Image { link_type, dest_url, title, id },
                    (dest_url, false) => Tag::Link { link_type, dest_url, title, id },
                };
                open_links.push(tag.to_end());
                Event::Start(tag)
            }
            Event::End(end @ (TagEnd::Link | TagEnd::Image)) => Event::End(open_links.pop().unwrap_or(end)),
            other => other,
        });
    }
    pulldown_cmark::html::push_html(&mut prose.html, shown.into_iter());
    prose
}

impl Prose {
    /// A link as the site has it, and whether it stays on the site's host.
    fn link<'l>(&mut self, from: &PageName, all: &[PageName], link: CowStr<'l>) -> (CowStr<'l>, bool) {
        match links::destination(&from.source, &link) {
            Destination::Near => (link, true),
            Destination::Elsewhere => (link, false),
            Destination::Unsafe => ("#".into(), false),
            Destination::Within(path, rest) => {
                let page = all.iter().find(|page| page.source == path || page.html == path);
                let link = links::between(&from.html, page.map_or(&path, |page| &page.html)) + rest;
                self.files.extend(page.is_none().then_some(path));
                (link.into(), true)
            }
        }
    }
}

/// Code that is only shown.
fn quotation(language: &str, text: &str) -> String {
    let html = match asmlab_registry::named(language) {
        Ok(target) => {
            let mut highlighter = asmlab_ide::Highlighter::new(target, text);
            text.lines().map(|line| highlighted(&mut highlighter, line, |_| None) + "\n").collect()
        }
        Err(_) => escaped(text),
    };
    format!("<pre tabindex=\"0\"><code>{html}</code></pre>\n")
}

/// A heading's anchor, as GitHub makes it.
fn anchor(heading: &str, taken: &mut BTreeSet<String>) -> String {
    let hyphenated = heading.trim().to_lowercase().replace(' ', "-");
    let kept = hyphenated.replace(|c: char| !c.is_alphanumeric() && c != '-' && c != '_', "");
    let mut numbered = (0..).map(|count| if count == 0 { kept.clone() } else { format!("{kept}-{count}") });
    numbered.find(|anchor| taken.insert(anchor.clone())).unwrap_or_default()
}

/// Raw HTML with its comments dropped, its plain tags kept, and all else as text.
fn tamed(mut html: &str) -> String {
    let mut tame = String::new();
    while let Some(start) = html.find('<') {
        tame += &escaped(&html[..start]);
        let rest = &html[start..];
        let tag = rest.find('>').map_or("<", |end| &rest[..=end]);
        let name = tag.trim_matches(['<', '/', '>', ' ']).to_lowercase();
        html = match rest.strip_prefix("<!--").and_then(|comment| comment.split_once("-->")) {
            Some((_, after)) => after,
            None if PLAIN_TAGS.contains(&name.as_str()) || name == "details open" => {
                tame += &format!("<{}{name}>", if tag.starts_with("</") { "/" } else { "" });
                &rest[tag.len()..]
            }
            None => {
                tame += "&lt;";
                &rest[1..]
            }
        };
    }
    tame + &escaped(html)
}
