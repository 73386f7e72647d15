//! Putting a macro's arguments in place of its parameters.

use crate::macros::{LARGEST_SUBSTITUTION, too_long};
use crate::{Assembler, Kind, Macro, Parameter, Parsed, Pasting, Token};

impl<'a> Assembler<'a> {
    pub(crate) fn substitute_arguments(
        &mut self,
        statement: &[Token<'a>],
        definition: &Macro<'a>,
        bindings: &[(&Parameter<'a>, &[Token<'a>])],
    ) -> Parsed<Vec<Token<'a>>> {
        let canonical = self.syntax.canonical;
        let is_same = |a: &str, b: &str| canonical(a) == canonical(b);
        let argument = |sign: Option<&str>, name: &str| {
            let is_it = |parameter: &Parameter| parameter.sign == sign && is_same(parameter.name, name);
            bindings.iter().find(|(parameter, _)| is_it(parameter)).map(|&(_, tokens)| tokens)
        };
        let mut result: Vec<Token<'a>> = Vec::with_capacity(statement.len());
        let private = |name: &str| definition.private_labels.iter().find(|label| is_same(label, name));
        let is_replaced =
            |token: &Token| argument(None, token.text).is_some() || private(token.text).is_some();
        let pastes_in_quotes = matches!(definition.pasting, Pasting::Always | Pasting::UnlessOperator);
        let mut rest = statement;
        // The place of something that came to nothing, which the next token takes if it touches it.
        let mut vacancy: Option<Token<'a>> = None;
        while let [token, after @ ..] = rest {
            let previous = statement[..statement.len() - rest.len()].last().filter(|_| !token.spaced);
            let next = after.first().filter(|next| !next.spaced);
            let is_quoted = matches!(token.kind, Kind::String | Kind::Character);
            let made;
            let mut place = match vacancy.take() {
                Some(vacancy) if !token.spaced || vacancy.text == "##" => {
                    Token { spaced: vacancy.spaced, in_margin: vacancy.in_margin, ..*token }
                }
                _ => *token,
            };
            let touches_parameter = previous.is_some_and(is_replaced) || next.is_some_and(is_replaced);
            let pastes = match (token.text, definition.pasting) {
                ("##", Pasting::HashesOnly | Pasting::UnlessOperator) => {
                    after.first().is_some_and(Token::is_word)
                }
                ("&", Pasting::Always) => touches_parameter,
                ("&", Pasting::UnlessOperator) if touches_parameter => {
                    let right =
                        next.and_then(|next| argument(None, next.text).map_or(Some(next), <[_]>::first));
                    !self.is_and_operator(&result, right, after.get(1))
                }
                _ => false,
            };
            let (replacement, length): (&[Token<'a>], usize) = if pastes {
                place.spaced &= token.text == "&";
                (&[], 1)
            } else if let Some(tokens) = next.and_then(|name| argument(Some(token.text), name.text)) {
                (tokens, 2)
            } else if let Some(tokens) = argument(None, token.text) {
                (tokens, 1)
            } else if token.text == "\\" && next.is_some_and(|next| next.text == "@") {
                let text = self.keep(&self.macros.uses.to_string());
                made = [Token { kind: Kind::Number, text, ..*token }];
                (&made, 2)
            } else if token.text == "\\"
                && matches!(after, [open, close, ..] if open.text == "(" && close.text == ")")
            {
                (&[], 3)
            } else if let Some(label) = private(token.text) {
                made = [Token { text: self.keep(&format!("{label}_M{}", self.macros.uses)), ..*token }];
                (&made, 1)
            } else if is_quoted && pastes_in_quotes && token.text.contains('&') {
                let text = self.paste_in_quotes(token.text, |name| argument(None, name));
                made = [Token { text, ..*token }];
                (&made, 1)
            } else if is_quoted && token.text.contains('\\') {
                made = [Token { text: self.substitute_in_quotes(token.text, bindings), ..*token }];
                (&made, 1)
            } else {
                (std::slice::from_ref(token), 1)
            };
            if replacement.is_empty() && definition.pasting != Pasting::Never {
                vacancy = Some(place);
            }
            self.append(&mut result, replacement, &place)?;
            if result.len() > statement.len() + LARGEST_SUBSTITUTION {
                return Err(too_long(token.span, "added tokens"));
            }
            rest = &rest[length..];
        }
        Ok(result)
    }

    /// Whether an `&` after `before` has a value on its left, and would join no name that exists or is being defined.
    fn is_and_operator(&mut self, before: &[Token<'a>], right: Option<&Token>, then: Option<&Token>) -> bool {
        let ([_, .., left], Some(right)) = (before, right) else { return false };
        if left.kind != Kind::Name {
            let is_suffix = right.text.eq_ignore_ascii_case("h") || then.is_some_and(|then| then.text == "&");
            return left.text == ")" || (left.kind != Kind::Punctuation && !is_suffix);
        }
        let joined = self.keep(&[left.text, right.text].concat());
        self.try_lookup(left.text).is_some() && self.try_lookup(joined).is_none()
    }

    /// A quotation with `&name` and `name&` replaced.
    fn paste_in_quotes<'t>(&self, text: &str, argument: impl Fn(&str) -> Option<&'t [Token<'t>]>) -> &'a str {
        let is_name = |c: char| c.is_alphanumeric() || "_?@".contains(c);
        let (mut result, mut rest, mut after_sign) = (String::new(), text, false);
        while let Some(first) = rest.chars().next() {
            let start = usize::from(first == '&');
            let end = rest[start..].find(|c| !is_name(c)).map_or(rest.len(), |length| start + length);
            let sign_follows = rest[end..].starts_with('&');
            let is_marked = (start == 1 || sign_follows || after_sign) && result.len() < LARGEST_SUBSTITUTION;
            let tokens = argument(&rest[start..end]).filter(|_| is_marked);
            after_sign = tokens.is_some() && sign_follows;
            let length = end.max(first.len_utf8());
            match tokens {
                Some(tokens) => result += &self.spell(tokens),
                None => result += &rest[..length],
            }
            rest = &rest[length + usize::from(after_sign)..];
        }
        self.keep(&result)
    }

    fn substitute_in_quotes(&self, text: &'a str, bindings: &[(&Parameter<'a>, &[Token<'a>])]) -> &'a str {
        let mut pieces = text.split('\\');
        let mut result = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (name, after) =
                piece.split_at(piece.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(piece.len()));
            let is_it = |parameter: &Parameter| parameter.sign == Some("\\") && parameter.name == name;
            match bindings.iter().find(|(parameter, _)| is_it(parameter)) {
                Some(_) if result.len() > LARGEST_SUBSTITUTION => break,
                Some((_, [string])) if string.kind == Kind::String => {
                    result.extend([string.contents(), after])
                }
                Some((_, tokens)) => {
                    let words = tokens.iter().flat_map(|it| [if it.spaced { " " } else { "" }, it.text]);
                    result.extend(words.skip(1).chain([after]));
                }
                None => result.extend(["\\", piece]),
            }
        }
        if result == text { text } else { self.keep(&result) }
    }

    /// Puts `replacement` where `original` stood. Words that come to touch are joined.
    fn append(&mut self, result: &mut Vec<Token<'a>>, replacement: &[Token<'a>], original: &Token) -> Parsed {
        let Some((first, others)) = replacement.split_first() else { return Ok(()) };
        let mut first = Token { spaced: original.spaced, in_margin: original.in_margin, ..*first };
        if let Some(last) = result.pop_if(|last| last.is_word() && first.is_word() && !first.spaced) {
            let joined = self.keep(&[last.text, first.text].concat());
            first = Token { text: joined, ..last };
        }
        result.push(first);
        result.extend_from_slice(others);
        if first.text.len() > 32 || !others.is_empty() {
            self.input.spend(first.text.len() + others.len(), Some(original.span));
        }
        if first.text.len() > LARGEST_SUBSTITUTION {
            return Err(too_long(original.span, "bytes in one word or string"));
        }
        Ok(())
    }
}
