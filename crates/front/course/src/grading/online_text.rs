//! A program that was typed into a site's editor, and so comes as HTML.

use html5gum::{Token, Tokenizer};

const LINE_ENDS: [&[u8]; 10] =
    [b"p", b"div", b"pre", b"li", b"tr", b"h2", b"h3", b"h4", b"h5", b"blockquote"];
/// Canvas puts the names of the assignment and the student in a heading.
const UNSEEN: [&[u8]; 4] = [b"title", b"script", b"style", b"h1"];

pub fn plain_text(html: &str) -> String {
    let (mut text, mut is_unseen, mut has_broken) = (String::new(), false, true);
    for Ok(token) in Tokenizer::new(html) {
        let (name, is_start) = match &token {
            Token::StartTag(tag) => (&tag.name[..], true),
            Token::EndTag(tag) => (&tag.name[..], false),
            Token::String(bytes) if !is_unseen => {
                // A line feed straight after a tag that ends a line is only the HTML's own.
                let piece = String::from_utf8_lossy(bytes);
                let piece = if has_broken && piece.trim_ascii().is_empty() { "" } else { &piece };
                text += piece.strip_prefix('\n').filter(|_| has_broken).unwrap_or(piece);
                has_broken &= piece.is_empty();
                continue;
            }
            _ => continue,
        };
        if UNSEEN.contains(&name) {
            is_unseen = is_start;
        } else if name == b"br" || LINE_ENDS.contains(&name) && !text.is_empty() && !text.ends_with('\n') {
            text.push('\n');
            has_broken = true;
        }
    }
    // Editors keep runs of spaces so.
    text.replace('\u{a0}', " ")
}
