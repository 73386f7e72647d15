//! TASM: its several statements on a line, and the directives that only it has.

use asmlab_asm::{Assembler, Binding, Kind, Lexeme, Parsed, Scan, Token, span_of};
use asmlab_core::Diagnostic;
use asmlab_core::text::quoted;

use super::directives::leading_name;
use super::operands::Command;
use super::spellings::Directive;
use super::{Language, Tool, lexing};

const SEPARATOR: &str = "\\";
/// These only shape the listing, the symbol file or the messages, or say what holds anyway.
const IGNORED: [&str; 8] =
    [".echo", ".nopage", ".codes", ".nocodes", ".export", ".sym", ".avsym", ".lsfirst"];

pub(super) fn scan(Scan { rest, tokens, .. }: &Scan) -> Option<Lexeme> {
    asmlab_core::has_tools().then_some(())?;
    let word = |start: usize| {
        rest[start..].find(|c: char| !c.is_ascii_alphanumeric()).map_or(rest.len(), |end| start + end)
    };
    Some(match *rest.as_bytes() {
        [lexing::END_OF_FILE, ..] => Lexeme::Ignored(rest.len()),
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

impl Language {
    pub(super) fn tasm_line<'a>(&mut self, asm: &mut Assembler<'a>, tokens: &[Token<'a>]) -> Parsed {
        let (word, operands, preprocessor) = (tokens[0], &tokens[1..], &mut self.file.preprocessor);
        match word.text.to_ascii_lowercase().as_str() {
            "#define" => return preprocessor.define(word, operands),
            "#defcont" => return preprocessor.go_on(word, operands),
            "#undef" => {
                return leading_name(word, operands).map(|(name, _)| preprocessor.forget(name.text));
            }
            "#ifdef" | "#ifndef" => return self.labelled_statement(asm, tokens),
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
        let Some(command @ Command { word, operands, .. }) = self.command_after(asm, label, rest) else {
            return Ok(());
        };
        let lower = word.text.to_ascii_lowercase();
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
            ".module" => leading_name(word, operands)
                .map(|(name, _)| name.text.clone_into(&mut self.file.names.tasm_module)),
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
            ".db" | ".byte" | ".dw" | ".word" if let [list @ .., Token { text: ",", .. }] = rest => {
                self.operation(asm, list)
            }
            _ => self.operation(asm, rest),
        }
    }
}
