//! Formulas in TeX, set as MathML.

use std::borrow::Cow;

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use pulldown_cmark::{Event, Options, Parser};

/// The converter recurses on a formula's groups.
const DEEPEST: usize = 50;
const LONGEST: usize = 8000;
/// Taking two dollars out of a formula seldom makes another of the rest.
const MOST_ROUNDS: usize = 8;

/// The error is a cause, for a message.
pub(super) fn mathml(tex: &str, is_displayed: bool) -> Result<String, String> {
    let mut depth = 0_usize;
    let is_deep = |byte| {
        depth = (depth + usize::from(byte == b'{')).saturating_sub(usize::from(byte == b'}'));
        depth > DEEPEST
    };
    if tex.len() > LONGEST || tex.bytes().any(is_deep) {
        return Err(format!("a formula has {LONGEST} characters and lies {DEEPEST} deep at most"));
    }
    let converter = LatexToMathML::new(MathCoreConfig::default()).map_err(|error| error.0.to_string())?;
    let display = if is_displayed { MathDisplay::Block } else { MathDisplay::Inline };
    converter.convert_with_local_state(tex, display).map(|it| it.mathml).map_err(|error| error.to_string())
}

/// Markdown with a backslash before each dollar that only looks like the end of a formula, as in `$t0-$t7` and
/// `$00..$ff`. GitHub too wants no letter or digit next to one.
pub(super) fn with_plain_dollars(text: &str, options: Options) -> Cow<'_, str> {
    let mut text = Cow::from(text);
    for _ in 0..if text.contains('$') { MOST_ROUNDS } else { 0 } {
        let is_word = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_alphanumeric);
        let (bytes, mut escaped, mut done) = (text.as_bytes(), String::new(), 0);
        for (event, range) in Parser::new_ext(&text, options).into_offset_iter() {
            let before = bytes[..range.start].last();
            if matches!(event, Event::InlineMath(_))
                && (is_word(before) || matches!(before, Some(b'\'' | b'"')) || is_word(bytes.get(range.end)))
            {
                escaped =
                    escaped + &text[done..range.start] + "\\" + &text[range.start..range.end - 1] + "\\";
                done = range.end - 1;
            }
        }
        if done == 0 {
            break;
        }
        text = (escaped + &text[done..]).into();
    }
    text
}
