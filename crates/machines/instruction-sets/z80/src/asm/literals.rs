//! Numbers and strings.

use std::iter::Peekable;
use std::num::IntErrorKind;
use std::str::Chars;

use asmlab_asm::{Assembler, Kind, Parsed, Token};
use asmlab_core::text::quoted;
use asmlab_core::{Diagnostic, encoding};

use super::lexing::has_escapes;
use super::{Grounds, Language, Tool};

pub(super) fn number(text: &str) -> Result<i64, String> {
    number_in(10, text)
}

/// Reads a number in any spelling. `usual` is the base of one with no prefix or suffix.
pub(super) fn number_in(usual: u32, text: &str) -> Result<i64, String> {
    if usual == 10
        && let Ok(number) = text.parse()
    {
        return Ok(number);
    }
    let is_separator = |index: usize, c: char| index > 0 && matches!(c, '_' | '$' | '\'');
    let kept = text.char_indices().filter(|&(index, c)| !is_separator(index, c));
    let plain: String = kept.map(|(_, c)| c.to_ascii_lowercase()).collect();
    let last = plain.len().saturating_sub(1);
    let (base, digits) = match plain.as_bytes() {
        [b'&', b'h', ..] | [b'0', b'x', ..] => (16, &plain[2..]),
        [b'&', b'o', ..] => (8, &plain[2..]),
        [b'&', b'x', ..] => (2, &plain[2..]),
        [b'$' | b'#' | b'&', ..] => (16, &plain[1..]),
        [b'%', ..] => (2, &plain[1..]),
        [.., b'h'] => (16, &plain[..last]),
        [.., b'o' | b'q'] => (8, &plain[..last]),
        [.., b'b'] if usual <= 11 => (2, &plain[..last]),
        [.., b'd'] if usual <= 13 => (10, &plain[..last]),
        [b'0', b'b', ..] if usual <= 11 => (2, &plain[2..]),
        [b'0', b'o' | b'q', ..] => (8, &plain[2..]),
        _ => (usual, &plain[..]),
    };
    i64::from_str_radix(digits, base).map_err(|error| {
        let cause = if *error.kind() == IntErrorKind::PosOverflow {
            "does not fit in 64 bits".to_owned()
        } else if base != 16 && plain.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            format!("is not a number in base {base}: in hexadecimal it is written `{plain}h`")
        } else {
            "is not a number: write decimal as `255`, hexadecimal as `0ffh` or `$ff`, binary as `101b`"
                .to_owned()
        };
        format!("{} {cause}", quoted(text))
    })
}

/// Whether a token is text in either kind of quotes.
pub(super) fn is_quoted(token: &Token) -> bool {
    matches!(token.kind, Kind::String | Kind::Character)
}

pub(super) fn plain_character(text: &str) -> Result<i64, String> {
    match *text.as_bytes() {
        [byte] => Ok(byte.into()),
        _ => Err(format!("{} is not one character", quoted(text))),
    }
}

/// A character in the Cyrillic of DOS.
fn dos_code(character: char) -> Option<Vec<u8>> {
    encoding::bytes_of(encoding::named("ibm866").ok()?, &character.to_string()).map(|bytes| bytes.to_vec())
}

impl Language {
    /// The bytes of a string in either kind of quotes.
    pub(super) fn string(&self, asm: &mut Assembler, token: Token) -> Vec<u8> {
        let quote = token.text.as_bytes()[0];
        if self.file.may_be_tasm && self.file.tool.is_vintage() && quote == b'"' && token.text.contains('\\')
        {
            let note = "to TASM a backslash starts an escape".to_owned();
            asm.report(self.unlike_tasm(token.span, note, "write the byte as a number"));
        }
        let (mut bytes, mut characters) = (Vec::new(), token.contents().chars().peekable());
        while let Some(next) = characters.next() {
            if next == '\\' && characters.peek().is_some() && has_escapes(self.file.tool, quote) {
                bytes.extend(self.escape(asm, token, &mut characters));
                continue;
            }
            if next == char::from(quote) {
                characters.next_if_eq(&next);
            }
            match (!next.is_ascii()
                && self.file.has_all_of(Tool::Sjasmplus)
                && self.sjasmplus.writes_dos_text)
                .then(|| dos_code(next))
                .flatten()
            {
                Some(code) => bytes.extend(code),
                None => asm.program().copy_character(token.span.file, next, &mut bytes),
            }
        }
        bytes
    }

    /// Reads what follows a backslash.
    fn escape(&self, asm: &mut Assembler, token: Token, characters: &mut Peekable<Chars>) -> Option<u8> {
        let mut ahead = characters.clone();
        let digits = |ahead: &mut Peekable<Chars>, base: u32, most: usize| {
            let digits = std::iter::from_fn(|| ahead.next_if(|c| c.is_digit(base))?.to_digit(base));
            u8::try_from(digits.take(most).reduce(|code, digit| code * base + digit)?).ok()
        };
        let is_sjasmplus = self.file.tool == Tool::Sjasmplus;
        let octal = if is_sjasmplus { None } else { digits(&mut ahead, 8, 3) };
        let code = octal.or_else(|| {
            let letter = ahead.next()?;
            Some(match if is_sjasmplus { letter.to_ascii_lowercase() } else { letter } {
                '0' => 0,
                'a' | 'e' | '?' if self.file.tool == Tool::Maz && asm.is_strict() => {
                    asm.extension(token.span, "this escape");
                    0
                }
                'x' if !is_sjasmplus => digits(&mut ahead, 16, 2)?,
                'n' => b'\n',
                'r' => b'\r',
                't' => b'\t',
                'a' => 0x07,
                _ if self.file.tool == Tool::Pasmo => u8::try_from(letter).ok()?,
                'b' => 0x08,
                'v' => 0x0b,
                'f' => 0x0c,
                'e' => 0x1b,
                'd' if is_sjasmplus => 0x7f,
                '\\' | '\'' | '"' | '?' => letter as u8,
                _ => return None,
            })
        });
        let Some(code) = code else {
            let help = "write `\\\\` for a backslash";
            let warning = |outcome| {
                Diagnostic::warning(token.span, format!("this backslash starts no escape, so {outcome}"))
            };
            let problem = match self.file.tool {
                Tool::Pasmo => Diagnostic::error(token.span, "this escape stands for no byte"),
                Tool::Maz if self.file.grounds != Grounds::Assumed => {
                    asm.report(warning("maz drops it").with_help(help));
                    return None;
                }
                _ => warning("it stands for itself"),
            };
            asm.report(problem.with_help(help));
            return Some(b'\\');
        };
        *characters = ahead;
        Some(code)
    }

    /// The number that a string of one or two characters stands for.
    pub(super) fn characters(&self, asm: &mut Assembler, token: Token) -> Parsed<i64> {
        match self.string(asm, token)[..] {
            [] if self.file.tool.is_vintage() => Ok(0),
            [only] => Ok(only.into()),
            ref bytes if self.file.has_all_of(Tool::Sjasmplus) => {
                if !(1..=4).contains(&bytes.len()) {
                    asm.report(Diagnostic::warning(
                        token.span,
                        "a number is a string of one to four bytes, and the last four are taken",
                    ));
                }
                Ok(bytes.iter().fold(0, |number: i32, &byte| number << 8 | i32::from(byte)).into())
            }
            [first, second] => {
                if self.file.tool == Tool::Pasmo {
                    asm.extension(token.span, "two characters as a number");
                }
                let first_is_low = matches!(self.file.tool, Tool::Maz | Tool::Dri | Tool::Pasmo);
                Ok(u16::from_le_bytes(if first_is_low { [first, second] } else { [second, first] }).into())
            }
            _ => {
                let error =
                    Diagnostic::error(token.span, "only a string of one or two bytes can be a number");
                Err(error.with_help("put the text in a `db`, and use its label").into())
            }
        }
    }
}
