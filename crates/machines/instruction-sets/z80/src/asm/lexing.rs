//! The lexing rules that the engine's general ones do not cover.

use asmlab_asm::{Kind, Lexeme, Scan, Token};

use super::Tool;
use super::spellings::Directive;
use crate::isa::Mnemonics;

/// CP/M's end of file. The rest of the record holds whatever was in memory.
pub(super) const END_OF_FILE: u8 = 0x1a;

pub(super) fn scan(tool: Tool, scan: &Scan) -> Option<Lexeme> {
    let Scan { rest, line_so_far, tokens } = *scan;
    let line = || rest.find(['\n', END_OF_FILE.into()]).unwrap_or(rest.len());
    let starts_line =
        tokens.is_empty() && line_so_far.bytes().all(|byte| byte.is_ascii_digit() || byte <= b' ');
    Some(match *rest.as_bytes() {
        [END_OF_FILE, ..] => Lexeme::Ignored(rest.len()),
        [0, ..] if tool.is_vintage() => Lexeme::Ignored(1),
        [b';', ..] if tool == Tool::Dri => Lexeme::Ignored(comment_before_separator(&rest[..line()])),
        [b';', ..] => Lexeme::Ignored(line()),
        [b'*', ..] if starts_line && !sets_origin(&rest[..line()]) => Lexeme::Ignored(line()),
        // MAC's controls for the listing.
        [b'$', b'+' | b'-' | b'*', ..] if starts_line => Lexeme::Ignored(line()),
        [b'/', b'/', ..] if !tool.is_vintage() => Lexeme::Ignored(line()),
        [b'/', b'*', ..] if asmlab_core::has_tools() && tool == Tool::Sjasmplus => nested_comment(rest),
        [b'/', b'*', ..] if !tool.is_vintage() => enclosed(rest, 2, "*/"),
        [b'.', ..] if tokens.is_empty() && starts_with_word(rest, ".comment") => block_comment(rest),
        [b'!', ..] if tool == Tool::Dri && !is_in_angle_brackets(tokens) => Lexeme::Separator(1),
        [b':', ..] if !tool.is_vintage() && ends_statement(scan) => Lexeme::ExtraSeparator(1),
        [b'#', b'#', ..] => Lexeme::Token(Kind::Punctuation, 2),
        [b'\'' | b'"', ..] => quotation(tool, rest),
        [b'a' | b'A', b'f' | b'F', b'\'', ..] => Lexeme::Token(Kind::Name, 3),
        [b'0'..=b'9', ..] => {
            let length =
                rest.find(|c: char| !c.is_alphanumeric() && !"_$.".contains(c)).unwrap_or(rest.len());
            let is_line_number = line_so_far.is_empty()
                && matches!(tool, Tool::Dri | Tool::M80 | Tool::Pasmo)
                && rest[..length].bytes().all(|byte| byte.is_ascii_digit())
                && !rest[length..].starts_with(':');
            if is_line_number { Lexeme::Ignored(length) } else { Lexeme::Token(Kind::Number, length) }
        }
        _ => return None,
    })
}

/// Whether a line is TASM's `*= address`, which must not pass for a comment.
fn sets_origin(line: &str) -> bool {
    let operand = line[1..].trim_start().strip_prefix('=').map(str::trim_start);
    operand.is_some_and(|operand| {
        operand.starts_with(|c: char| c.is_ascii_digit() || c == '$') || operand.starts_with("*+")
    })
}

fn nested_comment(rest: &str) -> Lexeme {
    let (mut index, mut depth) = (0, 0);
    loop {
        let step = match rest.as_bytes()[index..] {
            [] => return Lexeme::Token(Kind::Unclosed, rest.len()),
            [b'/', b'*', ..] => 1,
            [b'*', b'/', ..] => -1,
            _ => 0,
        };
        (index, depth) = (index + if step == 0 { 1 } else { 2 }, depth + step);
        if depth == 0 {
            return Lexeme::Ignored(index);
        }
    }
}

fn starts_with_word(text: &str, word: &str) -> bool {
    let split = text.split_at_checked(word.len());
    split.is_some_and(|(start, rest)| start.eq_ignore_ascii_case(word) && rest.starts_with([' ', '\t']))
}

fn enclosed(rest: &str, start: usize, closer: &str) -> Lexeme {
    match rest[start..].find(closer) {
        Some(length) => Lexeme::Ignored(start + length + closer.len()),
        None => Lexeme::Token(Kind::Unclosed, rest.len()),
    }
}

/// `.comment`, then any character, and everything up to the end of the line that has it again.
fn block_comment(rest: &str) -> Lexeme {
    let text = rest[".comment".len()..].trim_start();
    let delimiter = &text[..text.chars().next().map_or(0, char::len_utf8)];
    match enclosed(rest, rest.len() - text.len() + delimiter.len(), delimiter) {
        Lexeme::Ignored(end) => Lexeme::Ignored(rest[end..].find('\n').map_or(rest.len(), |more| end + more)),
        unclosed => unclosed,
    }
}

/// In ASM a `!` ends even a comment. Here it does so only before an instruction, and so not in prose.
fn comment_before_separator(comment: &str) -> usize {
    let starts_instruction = |text: &str| {
        let statement = text.split([';', '!']).next().unwrap_or_default().to_ascii_lowercase();
        let mut words = statement.split_whitespace().skip_while(|word| word.ends_with(':'));
        let (Some(first), operands) = (words.next(), words.collect::<Vec<_>>()) else { return false };
        let is_operator =
            |word: &str| ["and", "or", "xor", "not", "mod", "shl", "shr", "high", "low"].contains(&word);
        let is_plain = |word: &str| word.bytes().all(|byte| byte.is_ascii_alphabetic()) && !is_operator(word);
        // Two plain words in a row are prose.
        let is_prose = operands.array_windows().any(|[one, next]| is_plain(one) && is_plain(next));
        match operands[..] {
            [] => Mnemonics::Intel.stands_alone(first),
            _ => {
                (Mnemonics::Intel.has(first) || ["db", "dw", "ds"].contains(&first))
                    && (!is_prose || operands[0].starts_with('\''))
            }
        }
    };
    let mut marks = comment.match_indices('!').map(|(index, _)| index);
    marks.find(|&index| starts_instruction(&comment[index + 1..])).unwrap_or(comment.len())
}

fn is_in_angle_brackets(tokens: &[Token]) -> bool {
    let bracket =
        tokens.iter().rposition(|token| token.kind == Kind::Punctuation && token.text.contains(['<', '>']));
    // A `<` after a value is a comparison.
    bracket.is_some_and(|index| tokens[index].text == "<" && (index < 3 || tokens[index - 1].text == ","))
}

/// Whether a colon comes between statements, rather than after a label.
fn ends_statement(scan: &Scan) -> bool {
    let is_spaced = scan.line_so_far.ends_with([' ', '\t']);
    match scan.tokens {
        [word] if word.in_margin && !is_spaced => false,
        [word] | [_, Token { text: ":", .. }, word] if scan.tokens.len() == 1 || !is_spaced => {
            Mnemonics::Zilog.stands_alone(&word.text.to_ascii_lowercase())
                || Directive::named(word.text).is_some_and(Directive::is_closer)
        }
        [_, colon] => colon.text != ":" || is_spaced,
        _ => true,
    }
}

pub(super) fn has_escapes(tool: Tool, quote: u8) -> bool {
    matches!(tool, Tool::Maz | Tool::Z88dk) || (quote == b'"' && !tool.is_vintage())
}

pub(super) fn quotation(tool: Tool, rest: &str) -> Lexeme {
    let bytes = rest.as_bytes();
    let quote = bytes[0];
    let kind = if quote == b'"' { Kind::String } else { Kind::Character };
    // To every other assembler this is a backslash, and as an escape it would leave the quote open.
    if let Some(after) = rest.strip_prefix("'\\'")
        && after.trim_start_matches([' ', '\t']).chars().next().is_none_or(|next| "\n;,)+-|".contains(next))
    {
        return Lexeme::Token(kind, 3);
    }
    let mut index = 1;
    loop {
        index += match bytes[index..] {
            [] | [b'\n', ..] => return Lexeme::Token(Kind::Unclosed, index),
            [b'\\', next, ..] if next != b'\n' && has_escapes(tool, quote) => 2,
            [first, second, ..] if first == quote && second == quote => 2,
            [first, ..] if first == quote => return Lexeme::Token(kind, index + 1),
            _ => 1,
        };
    }
}
