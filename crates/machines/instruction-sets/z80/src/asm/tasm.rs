//! TASM: its preprocessor, its several statements on a line, and the directives that only it has.

use asmlab_asm::{Assembler, Binding, Kind, Lexeme, Parsed, Scan, Token, span_of};
use asmlab_core::Diagnostic;
use asmlab_core::text::quoted;
use rustc_hash::FxHashMap;

use super::directives::leading_name;
use super::operands::{Command, missing};
use super::spellings::Directive;
use super::{Language, Tool, lexing};

const SEPARATOR: &str = "\\";
const DEEPEST_EXPANSION: usize = 32;
const MOST_TOKENS: usize = 1 << 16;
/// These only shape the listing, the symbol file or the messages, or say what holds anyway.
const IGNORED: [&str; 8] =
    [".echo", ".nopage", ".codes", ".nocodes", ".export", ".sym", ".avsym", ".lsfirst"];

pub(super) fn scan(Scan { rest, tokens, .. }: &Scan) -> Option<Lexeme> {
    let word = |start: usize| {
        rest[start..].find(|c: char| !c.is_ascii_alphanumeric()).map_or(rest.len(), |end| start + end)
    };
    Some(match *rest.as_bytes() {
        [0x1a, ..] => Lexeme::Ignored(rest.len()),
        [b';', ..] => Lexeme::Ignored(rest.find('\n').unwrap_or(rest.len())),
        [b'#', ..] if tokens.is_empty() => Lexeme::Token(Kind::Name, word(1)),
        [b'\\', ..] => Lexeme::Token(Kind::Punctuation, 1),
        [b'\'', b'\'', b'\'', ..] => Lexeme::Token(Kind::Character, 3),
        [b'\'' | b'"', ..] => lexing::quotation(Tool::Tasm, rest),
        [b'a' | b'A', b'f' | b'F', b'\'', ..] => Lexeme::Token(Kind::Name, 3),
        [b'0'..=b'9', ..] => Lexeme::Token(Kind::Number, word(0)),
        _ => return None,
    })
}

/// What `#define` has given a name.
struct Definition {
    parameters: Vec<String>,
    /// Each token's kind and text, and whether a space comes before it.
    body: Vec<(Kind, String, bool)>,
}

#[derive(Default)]
pub(super) struct Preprocessor {
    definitions: FxHashMap<String, Definition>,
    /// The one that `#defcont` goes on with.
    latest: String,
    /// The `.module` that names with an underscore in front belong to.
    pub(super) module: String,
}

impl Preprocessor {
    pub(super) fn has(&self, name: &str) -> bool {
        self.definitions.contains_key(name)
    }

    fn define(&mut self, word: Token, operands: &[Token]) -> Parsed {
        let [name @ Token { kind: Kind::Name, .. }, rest @ ..] = operands else {
            return Err(missing(word, operands, "a name").into());
        };
        let has_parameters = rest.first().is_some_and(|next| next.text == "(" && !next.spaced);
        let end = rest.iter().position(|token| token.text == ")").filter(|_| has_parameters);
        let (header, body) = rest.split_at(end.map_or(0, |end| end + 1));
        let parameters =
            header.iter().filter(|token| token.is_word()).map(|token| token.text.to_owned()).collect();
        self.latest = name.text.to_owned();
        self.definitions.insert(self.latest.clone(), Definition { parameters, body: Vec::new() });
        self.go_on(word, body)
    }

    fn go_on(&mut self, word: Token, more: &[Token]) -> Parsed {
        let latest =
            self.definitions.get_mut(&self.latest).ok_or_else(|| word.blame("has no `#define` before it"))?;
        latest.body.extend(more.iter().map(|token| (token.kind, token.text.to_owned(), token.spaced)));
        Ok(())
    }

    fn expand<'a>(
        &self,
        asm: &mut Assembler<'a>,
        mut rest: &[Token<'a>],
        depth: usize,
        out: &mut Vec<Token<'a>>,
    ) -> Parsed {
        while let [name, after @ ..] = rest {
            rest = after;
            let Some(Definition { parameters, body }) = self.definitions.get(name.text) else {
                out.push(*name);
                continue;
            };
            asm.charge(body.len() + 1, name.span);
            if depth == DEEPEST_EXPANSION || out.len() > MOST_TOKENS {
                return Err(name.blame("stands for a text that does not end").into());
            }
            let mut arguments = Vec::new();
            if !parameters.is_empty() {
                (arguments, rest) =
                    bracketed(rest).ok_or_else(|| missing(*name, rest, "arguments in brackets"))?;
            }
            let mut replaced = Vec::new();
            for (kind, text, spaced) in body {
                match parameters.iter().position(|parameter| parameter == text) {
                    Some(index) => replaced.extend(arguments.get(index).copied().unwrap_or_default()),
                    None => replaced.push(Token {
                        kind: *kind,
                        text: asm.keep(text),
                        spaced: *spaced,
                        in_margin: false,
                        ..*name
                    }),
                }
            }
            if let Some(first) = replaced.first_mut() {
                (first.spaced, first.in_margin) = (name.spaced, name.in_margin && parameters.is_empty());
            }
            self.expand(asm, &replaced, depth + 1, out)?;
        }
        Ok(())
    }
}

type Arguments<'t, 'a> = Vec<&'t [Token<'a>]>;

/// The arguments in the brackets that `tokens` start with, and what follows those.
fn bracketed<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<(Arguments<'t, 'a>, &'t [Token<'a>])> {
    tokens.first().filter(|first| first.text == "(")?;
    let (mut arguments, mut start, mut depth) = (Vec::new(), 1, 0);
    for (index, token) in tokens.iter().enumerate() {
        depth += i32::from(token.text == "(") - i32::from(token.text == ")");
        if depth == 0 || (depth == 1 && token.text == ",") {
            arguments.push(&tokens[start..index]);
            start = index + 1;
        }
        if depth == 0 {
            return Some((arguments, &tokens[start..]));
        }
    }
    None
}

impl Language {
    pub(super) fn tasm_line<'a>(&mut self, asm: &mut Assembler<'a>, tokens: &[Token<'a>]) -> Parsed {
        let (word, operands, preprocessor) = (tokens[0], &tokens[1..], &mut self.file.tasm);
        match word.text.to_ascii_lowercase().as_str() {
            "#define" => return preprocessor.define(word, operands),
            "#defcont" => return preprocessor.go_on(word, operands),
            "#undef" => {
                return leading_name(word, operands)
                    .map(|(name, _)| drop(preprocessor.definitions.remove(name.text)));
            }
            "#ifdef" | "#ifndef" => return self.assemble_statement(asm, tokens),
            _ => {}
        }
        let mut expanded = Vec::new();
        preprocessor.expand(asm, tokens, 0, &mut expanded)?;
        let mut statements = expanded.split(|token| token.text == SEPARATOR).filter(|it| !it.is_empty());
        statements.try_for_each(|statement| self.tasm_statement(asm, statement))
    }

    fn tasm_statement<'a>(&mut self, asm: &mut Assembler<'a>, tokens: &[Token<'a>]) -> Parsed {
        let has_colon = tokens.get(1).is_some_and(|next| next.text == ":");
        let is_named = tokens
            .get(1)
            .is_some_and(|next| matches!(Directive::named(next.text), Some(Directive::Assign(_))));
        let has_label = tokens[0].is_word()
            && (has_colon || is_named || tokens[0].in_margin && !tokens[0].text.starts_with(['.', '#']));
        let label = has_label.then_some(tokens[0]);
        let rest = &tokens[usize::from(has_label) + usize::from(has_label && has_colon)..];
        let Some((&word, operands)) = rest.split_first() else {
            label.into_iter().for_each(|label| self.define_label(asm, label));
            return Ok(());
        };
        asm.set_statement_span(span_of(rest));
        let (lower, command) =
            (word.text.to_ascii_lowercase(), Command { directive: Directive::Ignored, word, operands });
        let origin = match (lower.as_str(), operands) {
            (".org", _) => Some(operands),
            ("*", [Token { text: "=", .. }, operand @ ..]) => Some(operand),
            _ => None,
        };
        if let (Some(name), ".equ" | "=" | ".set") = (label, lower.as_str()) {
            if lower != ".set" && self.is_defined_above(asm, name.text) {
                asm.report(name.blame("is defined twice").with_help("give it another value with `.set`"));
            }
            // `.set` may change any name.
            return self.assign(asm, name, command, Binding::Variable);
        } else if let Some(operands) = origin {
            self.set_origin(asm, Command { operands, ..command }.only("an address")?)?;
        }
        label.into_iter().for_each(|label| self.define_label(asm, label));
        match lower.as_str() {
            // Unlike in other assemblers, reading goes on after `.end`.
            other
                if origin.is_some()
                    || IGNORED.contains(&other)
                    || (other == ".end" && operands.is_empty()) =>
            {
                Ok(())
            }
            ".end" => self.set_start(asm, operands),
            ".module" => {
                leading_name(word, operands).map(|(name, _)| name.text.clone_into(&mut self.file.tasm.module))
            }
            ".fill" => {
                let operands = command.at_most(2, "a size")?;
                let size = self.value(asm, operands[0])?.number;
                let fill = operands
                    .get(1)
                    .map_or(Ok(0xff), |fill| self.value(asm, fill).map(|it| it.number as u8))?;
                self.space(asm, size, Some(fill), span_of(operands[0]))
            }
            ".msfirst" | ".chk" | ".addinstr" | ".locallabelchar" => Err(Diagnostic::error(
                word.span,
                format!("asmlab does not have TASM's {}", quoted(word.text)),
            )
            .into()),
            _ => self.operation(asm, rest),
        }
    }
}
