//! A page's Markdown as HTML.
//!
//! All of it goes through the sanitiser. Blocks, code and formulas are our own HTML, so only marks for them do.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use asmlab_core::Diagnostic;
use base64::prelude::{BASE64_STANDARD, Engine};
use linkify::{LinkFinder, LinkKind};
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd, TextMergeWithOffset};

use super::figure::Figure;
use super::links::Places;
use super::sanitiser::{Sanitised, contained, passes_inline, sanitised};
use super::{colours, footnotes, maths};
use crate::Book;
use crate::attributes::{has_word, words};
use crate::html::escaped;
use crate::page::{Page, markdown, plain_text};

/// A heading and the text under it. What comes before the first one has none.
#[derive(Default)]
pub(super) struct Section {
    pub(super) level: u8,
    pub(super) anchor: String,
    pub(super) heading: String,
    pub(super) text: String,
}

#[derive(Default)]
pub(super) struct Prose {
    pub(super) html: String,
    pub(super) sections: Vec<Section>,
    /// As the author wrote them.
    pub(super) links: BTreeSet<String>,
    pub(super) anchors: BTreeSet<String>,
    pub(super) warnings: Vec<Diagnostic>,
}

pub(super) struct Writer<'w> {
    book: &'w Book,
    page: &'w Page,
    number: usize,
    places: Arc<Places>,
    /// The blocks by the lines that open them. `None` if only the links are wanted.
    figures: Option<BTreeMap<usize, Figure>>,
    prose: Prose,
    /// Our own HTML, by the numbers in its marks.
    pieces: Vec<String>,
    /// How often each anchor of a heading has been made.
    headings: BTreeMap<String, usize>,
    line: usize,
    /// How many links and pictures the text is in, and how many of the author's `<details>`.
    open_links: isize,
    open_details: isize,
}

impl<'w> Writer<'w> {
    pub(super) fn new(
        book: &'w Book,
        number: usize,
        places: &Arc<Places>,
        figures: Option<BTreeMap<usize, Figure>>,
    ) -> Self {
        let (page, places, prose) = (
            &book.pages[number],
            places.clone(),
            Prose { sections: vec![Section::default()], ..Prose::default() },
        );
        let (pieces, headings, line, open_links, open_details) = Default::default();
        Self { book, page, number, places, figures, prose, pieces, headings, line, open_links, open_details }
    }

    pub(super) fn write(mut self) -> Prose {
        let options = markdown(self.book.has_summary) | Options::ENABLE_MATH;
        let text = maths::with_plain_dollars(self.page.text(), options);
        let mut html = String::new();
        pulldown_cmark::html::push_html(
            &mut html,
            footnotes::at_the_foot(self.events(&text, options)).into_iter(),
        );
        let (places, number) = (self.places.clone(), self.number);
        let Sanitised { html, links, mut anchors } =
            sanitised(&html, move |link| places.rewritten(number, link));
        for block in self.book.workbook.shown_blocks(number).map(|block| &self.book.workbook.blocks[block]) {
            anchors.extend((0..block.text.lines().count()).map(|index| format!("L{}-{index}", block.line)));
        }
        Prose { html: with_pieces(&html, self.pieces), links, anchors, ..self.prose }
    }

    fn events<'t>(&mut self, text: &'t str, options: Options) -> Vec<Event<'t>> {
        let line_ends = Vec::from_iter(text.match_indices('\n').map(|(offset, _)| offset));
        let mut events =
            Vec::from_iter(TextMergeWithOffset::new(Parser::new_ext(text, options).into_offset_iter()))
                .into_iter();
        let mut shown = Vec::new();
        while let Some((event, range)) = events.next() {
            self.line = 1 + line_ends.partition_point(|&end| end < range.start);
            let mut contents = |end| plain_text(events.by_ref().map(|(event, _)| event), end);
            let html = match event {
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                    self.fence(&info, contents(TagEnd::CodeBlock))
                }
                Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) => {
                    self.fence("", contents(TagEnd::CodeBlock))
                }
                Event::Start(tag @ Tag::MetadataBlock(_)) => {
                    contents(tag.to_end());
                    continue;
                }
                Event::Start(Tag::Heading { level, id, classes, .. }) => {
                    let heading = plain_text(
                        events.as_slice().iter().map(|(event, _)| event.clone()),
                        TagEnd::Heading(level),
                    );
                    let anchor = id.map_or_else(|| self.anchor(&heading), |id| id.into_string());
                    let opening = format!(
                        "<{level} id=\"{}\" class=\"{}\">",
                        escaped(&anchor),
                        escaped(&classes.join(" "))
                    );
                    self.prose.sections.push(Section {
                        level: level as u8,
                        anchor,
                        heading,
                        text: String::new(),
                    });
                    opening.replace(" class=\"\"", "")
                }
                Event::Start(Tag::BlockQuote(Some(kind))) => {
                    let title = format!("{kind:?}");
                    format!(
                        "<blockquote class=\"alert alert-{}\"><p class=\"alert-title\">{title}</p>",
                        title.to_lowercase()
                    )
                }
                Event::Start(Tag::HtmlBlock) => {
                    let lines = events.by_ref().map_while(|(event, _)| match event {
                        Event::Html(text) | Event::Text(text) => Some(text.into_string()),
                        _ => None,
                    });
                    let html = self.noting_tags(lines.collect());
                    contained(&self.with_drawings(&html))
                }
                Event::InlineHtml(tag) if passes_inline(&tag) => self.noting_tags(tag.into_string()),
                // A picture's description is made of these.
                Event::Text(text) if self.open_links > 0 => {
                    self.make_findable(&text);
                    shown.push(Event::Text(text));
                    continue;
                }
                Event::InlineHtml(text) | Event::Text(text) => self.text(&text),
                Event::InlineMath(tex) => self.formula(tex.trim_matches('`'), false, &text[range]),
                Event::DisplayMath(tex) => self.formula(&tex, true, &text[range]),
                other => {
                    match &other {
                        Event::Start(Tag::Link { .. } | Tag::Image { .. }) => self.open_links += 1,
                        Event::End(TagEnd::Link | TagEnd::Image) => self.open_links -= 1,
                        Event::Code(code) => self.make_findable(code),
                        Event::Start(Tag::Emphasis | Tag::Strong)
                        | Event::End(TagEnd::Emphasis | TagEnd::Strong) => {}
                        _ => self.make_findable(" "),
                    }
                    shown.push(other);
                    continue;
                }
            };
            shown.push(Event::Html(html.into()));
        }
        shown
    }

    fn make_findable(&mut self, text: &str) {
        self.prose.sections.last_mut().into_iter().for_each(|section| section.text += text);
    }

    fn noting_tags(&mut self, html: String) -> String {
        let count = |tags: &[&str]| tags.iter().map(|tag| html.matches(tag).count() as isize).sum::<isize>();
        self.open_links += count(&["<a ", "<a>", "<code"]) - count(&["</a>", "</code>"]);
        self.open_details += count(&["<details"]) - count(&["</details>"]);
        html
    }

    /// Makes a picture of each `<svg>`, as a browser runs no script in one.
    fn with_drawings(&mut self, mut html: &str) -> String {
        let mut done = String::new();
        while let Some((before, rest)) = html.split_once("<svg")
            && let Some((inside, after)) = rest.split_once("</svg>")
        {
            let has_namespace = inside.split('>').next().is_some_and(|tag| tag.contains("xmlns="));
            let namespace = if has_namespace { "" } else { " xmlns=\"http://www.w3.org/2000/svg\"" };
            let data = BASE64_STANDARD.encode(format!("<svg{namespace}{inside}</svg>"));
            done = done
                + before
                + &self.mark(format!("<img alt=\"A drawing\" src=\"data:image/svg+xml;base64,{data}\">"));
            html = after;
        }
        done + html
    }

    /// A heading's anchor, as GitHub makes it.
    fn anchor(&mut self, heading: &str) -> String {
        let hyphenated = heading.trim().to_lowercase().replace(' ', "-");
        let kept = hyphenated.replace(|c: char| !c.is_alphanumeric() && c != '-' && c != '_', "");
        match *self.headings.entry(kept.clone()).and_modify(|count| *count += 1).or_default() {
            0 => kept,
            earlier => format!("{kept}-{earlier}"),
        }
    }

    fn mark(&mut self, html: String) -> String {
        self.pieces.push(html);
        format!("{MARK}{}\"></span>", self.pieces.len() - 1)
    }

    fn fence(&mut self, info: &str, text: String) -> String {
        let (words, text) = (words(info), self.page.filled.get(&self.line).cloned().unwrap_or(text));
        let figure = self.figures.as_mut().and_then(|figures| figures.remove(&self.line));
        if self.page.unshown.contains(&self.line) {
            return String::new();
        } else if words.0 == "math" {
            return self.formula(&text, true, &text);
        } else if !has_word(&words, "solution") {
            self.make_findable(&format!(" {text}"));
        }
        let html = match figure {
            Some(Figure { html, is_solution: true, .. }) if self.open_details <= 0 => {
                format!("<details class=\"solution\"><summary>Show the solution</summary>{html}</details>\n")
            }
            Some(Figure { html, .. }) => html,
            None if self.figures.is_none() => return String::new(),
            None if self.book.has_summary && words.0 == "rust" => {
                colours::quotation("rust", &without_hidden_rust(&text))
            }
            None => colours::quotation(&words.0, &text),
        };
        self.mark(html)
    }

    /// One that cannot be set is shown as it was `written`.
    fn formula(&mut self, tex: &str, is_displayed: bool, written: &str) -> String {
        maths::mathml(tex, is_displayed).map(|html| self.mark(html)).unwrap_or_else(|cause| {
            let message = format!("this formula is shown as text: {cause}");
            self.prose.warnings.push(Diagnostic::warning(self.page.line_span(self.line), message));
            escaped(written)
        })
    }

    fn text(&mut self, mut text: &str) -> String {
        self.make_findable(text);
        let mut html = String::new();
        while let Some((before, rest)) =
            text.split_once('\\').filter(|_| self.book.setup.html.mathjax_support)
        {
            let formula = [("(", "\\)"), ("[", "\\]")]
                .into_iter()
                .find_map(|(open, close)| rest.strip_prefix(open)?.split_once(close));
            html += &linked(before);
            html +=
                &formula.map_or("\\".to_owned(), |(tex, _)| self.formula(tex, rest.starts_with('['), tex));
            text = formula.map_or(rest, |(_, after)| after);
        }
        html + &linked(text)
    }
}

/// Text in which the addresses that GitHub would know are links.
fn linked(text: &str) -> String {
    let span = |span: linkify::Span| {
        let (text, lower) = (escaped(span.as_str()), span.as_str().to_lowercase());
        match span.kind() {
            Some(LinkKind::Email) => format!("<a href=\"mailto:{text}\">{text}</a>"),
            Some(_) if lower.starts_with("www.") => format!("<a href=\"http://{text}\">{text}</a>"),
            Some(_) if lower.starts_with("http://") || lower.starts_with("https://") => {
                format!("<a href=\"{text}\">{text}</a>")
            }
            _ => text,
        }
    };
    LinkFinder::new().url_must_have_scheme(false).spans(text).map(span).collect()
}

/// Its quotes keep it out of the sanitiser's attributes, and its bracket out of the text.
const MARK: &str = "<span data-piece=\"";

fn with_pieces(html: &str, mut pieces: Vec<String>) -> String {
    let mut parts = html.split(MARK);
    let mut whole = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let marked = part
            .split_once("\"></span>")
            .and_then(|(number, rest)| Some((pieces.get_mut(number.parse::<usize>().ok()?)?, rest)));
        whole += &marked.map_or_else(|| MARK.to_owned() + part, |(piece, rest)| std::mem::take(piece) + rest);
    }
    whole
}

/// mdBook hides the lines of Rust that start with `#` and a space.
fn without_hidden_rust(text: &str) -> String {
    text.split_inclusive('\n')
        .filter(|line| line.trim() != "#" && !line.trim_start().starts_with("# "))
        .collect()
}
