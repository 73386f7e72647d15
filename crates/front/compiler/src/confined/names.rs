//! The names of other files in sources, in assembly and in linker scripts.

use std::ops::Range;

use asmlab_core::path_within;

/// The path of `name` as written in the file at `including`, unless it leads out of the folder.
pub(super) fn inner_path(including: &str, name: &str) -> Option<String> {
    let is_absolute = name.starts_with(['/', '\\']) || name.get(1..2) == Some(":");
    path_within(including, name).filter(|_| !is_absolute)
}

/// The headers that a text may include, each with whether it is named in quotes. A macro may hold such a name.
/// One that is missed is only not found.
pub(super) fn headers_in(text: &str) -> Vec<(String, bool)> {
    let name_in = |line: &str| {
        let directive = line.trim_start().strip_prefix('#')?.trim_start();
        let rest = ["include", "define", "embed"].iter().find_map(|word| directive.strip_prefix(word))?;
        let (is_quoted, rest) =
            rest.find(['"', '<']).map(|at| (rest[at..].starts_with('"'), &rest[at + 1..]))?;
        let (name, _) = rest.split_once(if is_quoted { '"' } else { '>' })?;
        (!directive.starts_with("define") || name.ends_with(".h")).then(|| (name.to_owned(), is_quoted))
    };
    text.lines().filter_map(name_in).collect()
}

/// Whether the compiler says that it could not open a file outside. It must not show whether that exists.
pub(super) fn misses_outside(messages: &str) -> bool {
    let names = messages.lines().filter_map(|line| line.split_once("fatal error: "));
    names.flat_map(|(_, rest)| rest.split(['\'', ' '])).any(|word| inner_path("", word).is_none())
}

/// A directive of the assembler by which it could read a file.
pub(super) enum Directive<'t> {
    Include(&'t str),
    Data(&'t str),
    /// One of those two, without a plain name after it.
    Unclear,
    /// It can put either together from pieces.
    Macro,
}

/// Each such directive, with the place of its file's name. A word in a string or a comment counts too, as no rule of
/// ours could be sure to tell those as the assembler does.
pub(super) fn directives_in(text: &[u8]) -> Vec<(Range<usize>, Directive<'_>)> {
    let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let mut found = Vec::new();
    let mut next = 0;
    while let Some(dot) = text[next..].iter().position(|&byte| byte == b'.').map(|distance| next + distance) {
        next = dot + 1 + text[dot + 1..].iter().take_while(|byte| is_in_name(byte)).count();
        // In `options.include` the dot starts no word.
        if text[..dot].last().is_some_and(is_in_name) {
            continue;
        }
        match &text[dot + 1..next].to_ascii_lowercase()[..] {
            b"macro" | b"irp" | b"irpc" | b"irep" | b"irepc" | b"mri" => {
                found.push((next..next, Directive::Macro))
            }
            word @ (b"include" | b"incbin") => {
                let start = next + text[next..].iter().take_while(|byte| b" \t".contains(byte)).count() + 1;
                let rest = text.get(start..).filter(|_| text[start - 1] == b'"').unwrap_or_default();
                let length =
                    rest.iter().position(|byte| b"\"\\\n".contains(byte)).filter(|&at| rest[at] == b'"');
                let Some(name) = length.and_then(|length| str::from_utf8(&rest[..length]).ok()) else {
                    found.push((next..next, Directive::Unclear));
                    continue;
                };
                next = start + name.len();
                found.push((
                    start..next,
                    if word == b"incbin" { Directive::Data(name) } else { Directive::Include(name) },
                ));
            }
            _ => {}
        }
    }
    found
}

/// A linker script without its comments, unless it could then name a file outside its folder.
pub(super) fn script_without_files(script: &str) -> Option<String> {
    let mut pieces = script.split("/*");
    let mut text = pieces.next()?.to_owned();
    let mut is_in_comment = false;
    for piece in pieces {
        let (comment, rest) = piece.split_once("*/").unwrap_or((piece, ""));
        is_in_comment = comment.len() == piece.len();
        text.extend(comment.matches('\n').chain([" ", rest]));
    }
    // What is left of `/` can only divide.
    let plain = text.replace("/DISCARD/ ", " ").replace("/DISCARD/:", " ");
    let divides = |rest: &str| rest.starts_with(|c: char| c.is_ascii_digit() || c == ' ' || c == '(');
    let names_file = ["INCLUDE", "INPUT", "GROUP", "STARTUP", "SEARCH_DIR", "TARGET", "OUTPUT", "MAP", "LIB"];
    let mut words = plain.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let is_plain = plain.split('/').skip(1).all(divides)
        && !plain.contains("..")
        && !plain.contains('\\')
        && !words.any(|word| names_file.contains(&word));
    (is_plain && !is_in_comment).then_some(text)
}
