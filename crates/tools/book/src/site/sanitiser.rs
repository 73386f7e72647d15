//! The HTML that a page may have. Nothing in it can run a script.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock, Mutex};

use ammonia::Builder;

/// Beyond those that ammonia takes.
const MORE_TAGS: [&str; 9] =
    ["input", "section", "picture", "source", "video", "audio", "tfoot", "big", "font"];
/// A browser would read all that follows one of these as its text.
const SWALLOWING: [&str; 14] = [
    "iframe",
    "math",
    "noembed",
    "noframes",
    "noscript",
    "plaintext",
    "script",
    "select",
    "style",
    "svg",
    "template",
    "textarea",
    "title",
    "xmp",
];
const STYLES: [&str; 18] = [
    "background-color",
    "border",
    "color",
    "display",
    "float",
    "font-size",
    "font-style",
    "font-weight",
    "height",
    "margin",
    "margin-left",
    "margin-right",
    "max-width",
    "padding",
    "text-align",
    "text-decoration",
    "vertical-align",
    "width",
];

fn builder() -> Builder<'static> {
    let mut builder = Builder::default();
    builder
        .add_tags(MORE_TAGS)
        .add_generic_attributes(["id", "class", "style", "align", "dir", "width", "height", "data-piece"])
        .add_tag_attributes("a", ["name"])
        .add_tag_attributes("details", ["open"])
        .add_tag_attributes("font", ["color"])
        .add_tag_attributes("input", ["checked"])
        .add_tag_attributes("source", ["src", "type"])
        .add_tag_attributes("video", ["src", "poster", "controls", "loop", "muted"])
        .add_tag_attributes("audio", ["src", "controls", "loop"])
        .set_tag_attribute_value("input", "type", "checkbox")
        .set_tag_attribute_value("input", "disabled", "")
        .set_tag_attribute_value("img", "referrerpolicy", "no-referrer")
        .filter_style_properties(STYLES.into())
        .link_rel(None);
    builder
}

pub(super) struct Sanitised {
    pub(super) html: String,
    /// As the author wrote them.
    pub(super) links: BTreeSet<String>,
    pub(super) anchors: BTreeSet<String>,
}

/// `rewrite` gives a link as the site has it.
pub(super) fn sanitised(html: &str, rewrite: impl Fn(&str) -> String + Send + Sync + 'static) -> Sanitised {
    let seen = Arc::new(Mutex::new((BTreeSet::new(), BTreeSet::new())));
    let (mut builder, noted) = (builder(), seen.clone());
    builder.attribute_filter(move |_, name, value| {
        let (links, anchors) = &mut *noted.lock().ok()?;
        let is_link = ["href", "src", "poster"].contains(&name);
        links.extend(is_link.then(|| value.to_owned()));
        anchors.extend(["id", "name"].contains(&name).then(|| value.to_owned()));
        Some(if is_link { rewrite(value).into() } else { value.into() })
    });
    let html = builder.clean(html).to_string();
    let (links, anchors) = seen.lock().map(|mut it| std::mem::take(&mut *it)).unwrap_or_default();
    Sanitised { html, links, anchors }
}

/// Whether a tag in the middle of prose is HTML that passes. Any other is text, as in `mov <source>, <target>`.
pub(super) fn passes_inline(tag: &str) -> bool {
    static KNOWN: LazyLock<BTreeSet<&str>> = LazyLock::new(|| builder().clone_tags().into_iter().collect());
    // Without attributes these are words about assembly far more often than elements.
    let is_word =
        ["<source>", "<data>", "<input>", "<time>", "<section>", "<header>", "<map>"].contains(&tag);
    tag.starts_with("<!--") || !is_word && KNOWN.contains(name_of(tag).as_str())
}

/// A block of HTML that leaves the rest of its page alone. As on GitHub, the tags that would not are shown as text.
pub(super) fn contained(html: &str) -> String {
    let mut pieces = html.split('<');
    let first = pieces.next().unwrap_or_default().to_owned();
    let is_closed = |name: &str| name == "style" && html.to_lowercase().contains(&format!("</{name}>"));
    let contained = pieces.fold(first, |all, piece| {
        let name = name_of(piece);
        all + if SWALLOWING.contains(&name.as_str()) && !is_closed(&name) { "&lt;" } else { "<" } + piece
    });
    let has_open_comment = html.rfind("<!--").is_some_and(|start| !html[start..].contains("-->"));
    contained + if has_open_comment { "-->" } else { "" }
}

fn name_of(tag: &str) -> String {
    tag.trim_start_matches(['<', '/'])
        .split(|c: char| !c.is_ascii_alphanumeric() && c != '-')
        .next()
        .unwrap_or_default()
        .to_lowercase()
}
