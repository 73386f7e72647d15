//! What C adds to the syntax: members, items, casts, floats and `sizeof`, and gdb's `first@count`.

use asmlab_core::Program;
use asmlab_core::text::quoted;
use asmlab_declarations::{Reader, Type};

use super::parse::Parser;
use super::{Expression, Typed};

fn is_in_a_name(character: char) -> bool {
    character.is_alphanumeric() || "_$".contains(character)
}

/// The length of the token that `text` starts with, where C differs from assembly.
pub(super) fn token_length(text: &str, program: &Program) -> Option<usize> {
    let length_of = |is_part: &dyn Fn(char) -> bool| text.find(|it| !is_part(it)).unwrap_or(text.len());
    let dotted = length_of(&|it| is_in_a_name(it) || it == '.');
    Some(match text.as_bytes() {
        [b'-', b'>', ..] => 2,
        [b'0', b'x' | b'X', ..] => dotted,
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
            let exponent =
                text[dotted..].strip_prefix(['-', '+']).filter(|_| text[..dotted].ends_with(['e', 'E']));
            exponent.map_or(dotted, |rest| {
                text.len() - rest.trim_start_matches(|it: char| it.is_ascii_digit()).len()
            })
        }
        [b'.' | b'@', ..] => 1,
        _ if dotted == 0 => return None,
        // Compilers make symbols such as `count.0`.
        _ if program.symbol(&text[..dotted]).is_some() => dotted,
        _ => length_of(&is_in_a_name),
    })
}

impl Parser<'_> {
    pub(super) fn run(&mut self) -> Result<Expression, String> {
        let first = self.operand()?;
        match self.scope.reader().and_then(|_| self.take(&["@"])) {
            Some(_) => Ok(Typed::Run(first, self.operand()?).into()),
            None => Ok(first),
        }
    }

    /// What may follow the operators that come before an operand.
    pub(super) fn c_operand(&mut self, reader: Reader) -> Result<Expression, String> {
        if self.take(&["sizeof"]).is_some() {
            return Ok(match self.type_in_brackets(reader) {
                Some(kind) => Expression::Number(kind.size().into()),
                None => Typed::Size(self.operand()?).into(),
            });
        } else if let Some(kind) = self.type_in_brackets(reader) {
            return Ok(Typed::Cast(kind, self.operand()?).into());
        }
        let mut inner = match self.tokens.last().and_then(|word| self.c_word(word, reader)) {
            Some(own) => {
                self.tokens.pop();
                own
            }
            None => self.primary()?,
        };
        while let Some(mark) = self.take(&["[", ".", "->"]) {
            inner = Expression::from(match mark {
                "[" => Typed::Item(inner, self.enclosed("]")?),
                _ => {
                    let name = self.tokens.pop().filter(|name| name.starts_with(is_in_a_name));
                    let missing = || format!("the name of a member must follow {}", quoted(mark));
                    Typed::Member(inner, name.ok_or_else(missing)?.to_owned())
                }
            });
        }
        Ok(inner)
    }

    fn c_word(&self, word: &str, reader: Reader) -> Option<Expression> {
        let is_float =
            word.starts_with(|it: char| it.is_ascii_digit() || it == '.') && word.contains(['.', 'e', 'E']);
        Some(match word {
            _ if reader.declarations.declares(word) => {
                Typed::Name(word.to_owned(), self.word(word).ok()).into()
            }
            "NULL" | "false" => Expression::Number(0),
            "true" => Expression::Number(1),
            _ if is_float => match word.strip_suffix('f') {
                Some(single) => Typed::Float(single.parse::<f32>().ok()?.into()).into(),
                None => Typed::Float(word.parse().ok()?).into(),
            },
            _ => return None,
        })
    }

    /// Takes a type such as `(struct node *)`, if one comes next.
    fn type_in_brackets(&mut self, reader: Reader) -> Option<Type> {
        let inner = self.tokens.strip_suffix(&["("])?;
        let end = inner.iter().rposition(|&token| token == ")")?;
        let mut words: Vec<_> =
            inner[end + 1..].iter().rev().copied().filter(|&word| word != "const").collect();
        let stars = std::iter::from_fn(|| words.pop_if(|word| *word == "*")).count();
        let (declarations, name) = (reader.declarations, words.join(" "));
        let named = || declarations.type_named(&name).filter(|_| self.scope.find(&name).is_none());
        let kind = Type::spelled(&words, declarations.pointer_size()).or_else(named)?;
        self.tokens.truncate(end);
        Some((0..stars).fold(kind, |target, _| reader.pointer_to(target.into())))
    }
}
