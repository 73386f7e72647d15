//! A line's tokens, of the kinds that the tools tell apart.

use super::Rules;
use super::forms::Forms;
use super::language::Language;
use crate::directives::NATIVE;
use crate::java::integers::{decode_long, hex_digits, pattern};
use crate::java::parse_float;
use crate::original::Reserved;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Directive(&'static str),
    Mnemonic,
    Name,
    Reserved(Reserved),
    Integer(i64),
    Real,
    Text,
    /// Punctuation, and the few words that stand for themselves.
    Sign,
    Parameter,
    Invalid,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    /// For a character in quotes, its code.
    pub text: String,
    /// Counted in characters, from 1.
    pub column: usize,
}

impl Token {
    /// Whether it can be a label, which may be named like an instruction.
    pub(super) fn is_name(&self) -> bool {
        matches!(self.kind, Kind::Name | Kind::Mnemonic)
    }

    pub(super) fn integer(&self) -> Option<i64> {
        if let Kind::Integer(number) = self.kind { Some(number) } else { None }
    }

    /// The token for our assembler, which reads some numbers otherwise.
    pub(super) fn plain(&self) -> String {
        self.integer().map_or_else(|| self.text.clone(), |number| number.to_string())
    }
}

pub(super) struct Lexer {
    pub rules: Rules,
    pub language: Language,
    pub forms: Forms,
}

impl Lexer {
    pub(super) fn new(rules: Rules) -> Self {
        let mut lexer =
            Self { rules, language: Language::of(rules.original.tool()), forms: Forms::default() };
        lexer.forms = Forms::parse(rules.original.forms(), rules.is_wide, |example| lexer.tokens(example));
        lexer
    }

    pub(super) fn tokens(&self, line: &str) -> Vec<Token> {
        let line: Vec<char> = line.chars().collect();
        let (mut tokens, mut start) = (Vec::<Token>::new(), 0);
        while let Some(&first) = line.get(start).filter(|&&first| first != '#') {
            let rest = &line[start..];
            let follows_name = tokens.last().is_some_and(|last| last.kind == Kind::Name);
            let is_signed = rest.get(1).is_some_and(char::is_ascii_digit) && !follows_name;
            let length = match first {
                ' ' | '\t' | ',' => {
                    start += 1;
                    continue;
                }
                '+' | '-' if self.language.has_gnu_tokens && rest[1..].starts_with(&['I', 'n', 'f']) => 4,
                '+' | '-' if !is_signed => 1,
                ':' | '(' | ')' => 1,
                '"' => closing_quote(rest).map_or(rest.len(), |end| end + 1),
                '\'' => character_length(rest),
                _ => word_length(rest),
            };
            let text: String = rest[..length].iter().collect();
            let text = character_code(&text).map_or(text, |code| code.to_string());
            tokens.push(Token { kind: self.kind(&text), text, column: start + 1 });
            start += length;
        }
        tokens
    }

    fn kind(&self, text: &str) -> Kind {
        let gnu = self.language.has_gnu_tokens;
        let is_letter = |c: char| c.is_alphanumeric() || matches!(c, '_' | '.' | '$');
        let mut directives = NATIVE.iter().map(|(name, _)| name).chain(self.language.own_directives);
        match text {
            "(" | ")" | ":" | "+" | "-" => Kind::Sign,
            _ if gnu && (matches!(text, "%hi" | "%lo") || text.starts_with('@')) => Kind::Sign,
            _ if text.starts_with('%') && text.len() > 1 => Kind::Parameter,
            _ if text.starts_with('"') => Kind::Text,
            _ if let Some(reserved) = self.rules.original.reserved(text) => Kind::Reserved(reserved),
            _ if let Some(number) = self.integer(text) => Kind::Integer(number),
            "Inf" | "-Inf" | "+Inf" if gnu => Kind::Real,
            "Infinity" if gnu => Kind::Name,
            _ if parse_float::<f64>(text).is_some() => Kind::Real,
            _ if let Some(name) = directives.find(|name| name.eq_ignore_ascii_case(text)) => {
                Kind::Directive(name)
            }
            _ if !self.forms.of(text).is_empty() => Kind::Mnemonic,
            _ if text.chars().all(is_letter) && !text.starts_with(char::is_numeric) => Kind::Name,
            _ => Kind::Invalid,
        }
    }

    fn integer(&self, text: &str) -> Option<i64> {
        let number = pattern(text).map(i64::from).or_else(|| decode_long(text));
        if self.language.has_long_numbers {
            return number.or_else(|| hex_digits(text, 16).map(u64::cast_signed));
        }
        let add = |sum: i32, digit: char| Some(sum.wrapping_mul(10).wrapping_add(digit.to_digit(10)? as i32));
        number
            .filter(|&number| i32::try_from(number).is_ok())
            .or_else(|| text.chars().try_fold(0, add).map(i64::from))
    }
}

/// The index of the quote that ends a string. To the tools, even that of `"\\"` is escaped.
fn closing_quote(string: &[char]) -> Option<usize> {
    (1..string.len()).find(|&index| string[index] == '"' && string[index - 1] != '\\')
}

pub(super) fn is_open_string(token: &Token) -> bool {
    token.kind == Kind::Text && closing_quote(&token.text.chars().collect::<Vec<_>>()).is_none()
}

fn word_length(rest: &[char]) -> usize {
    let is_number = rest[0].is_ascii_digit() || matches!(rest[0], '.' | '+' | '-');
    let ends = |&index: &usize| match rest[index] {
        '+' | '-' => !(is_number && matches!(rest[index - 1..], ['e' | 'E', _, '0'..='9', ..])),
        other => " \t,#:()\"'".contains(other),
    };
    (1..rest.len()).find(ends).unwrap_or(rest.len())
}

fn character_length(rest: &[char]) -> usize {
    match rest {
        [_, '\'', ..] => 2,
        [_, character, '\'', ..] if *character != '\\' => 3,
        [_, _, _, '\'', ..] | [_, _, _, _, _] => 4,
        [_, _, _, _, '\'', ..] => 5,
        _ => rest.len().min(6),
    }
}

fn character_code(text: &str) -> Option<u32> {
    let inner = text.strip_prefix('\'')?.strip_suffix('\'')?;
    match inner.chars().collect::<Vec<_>>()[..] {
        [character] if character != '\\' => Some(character.into()),
        ['\\', letter] => escaped(letter).map(u32::from),
        ['\\', _, _, _] => u8::from_str_radix(&inner[1..], 8).ok().map(u32::from),
        _ => None,
    }
}

/// What a letter stands for after a backslash.
pub(super) fn escaped(letter: char) -> Option<u8> {
    Some(b"'\"\\\n\t\x08\r\x0c\0"["'\"\\ntbrf0".find(letter)?])
}
