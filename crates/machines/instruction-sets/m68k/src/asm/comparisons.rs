//! The tests of structured control, such as `D0 <LT> #5 AND <NE>`.

use asmlab_asm::{Assembler, Cursor, Parsed, Token, span_of};
use asmlab_core::Diagnostic;
use asmlab_core::text::quoted;

use super::keywords::register;
use super::operands::register_mode;
use super::structured::{Generator, Hidden};
use crate::isa::{CONDITIONS, Operand};

/// A size with its dot, if one is written.
pub(super) type Suffix<'a> = Option<Token<'a>>;

/// The jump that a test ends in.
pub(super) enum Jump<'a> {
    Branch(Suffix<'a>, Hidden),
    /// A `DBcc` on this register.
    Counted(Vec<Token<'a>>, Hidden),
}

/// `<cc>` or `a <cc> b`.
struct Comparison<'t, 'a> {
    /// An index into [`CONDITIONS`].
    code: usize,
    operands: Option<[&'t [Token<'a>]; 2]>,
    size: Suffix<'a>,
}

/// The rest of a line of structured control, whose parts are divided by spaces.
pub(super) struct Words<'t, 'a>(pub(super) Cursor<'t, 'a>);

impl<'t, 'a> Words<'t, 'a> {
    pub(super) fn eat(&mut self, word: &str) -> bool {
        self.0.take_if(|token| token.text.eq_ignore_ascii_case(word)).is_some()
    }

    pub(super) fn expect(&mut self, words: &[&'static str]) -> Parsed<&'static str> {
        let found = words.iter().copied().find(|word| self.eat(word));
        let wanted = || words.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" or ");
        Ok(found.ok_or_else(|| self.0.expected(&wanted()))?)
    }

    pub(super) fn operand(&mut self) -> Parsed<&'t [Token<'a>]> {
        let (start, mut depth) = (self.0, 0);
        while let Some(token) = self.0.peek() {
            let is_apart = token.spaced && depth <= 0 && !self.0.since(start).is_empty();
            if is_apart || matches!(token.text, "<" | "=") {
                break;
            }
            depth += i32::from(token.text == "(") - i32::from(token.text == ")");
            self.0.skip(1);
        }
        match self.0.since(start) {
            [] => Err(self.0.expected("an operand").into()),
            tokens => Ok(tokens),
        }
    }

    /// Reads `THEN` or `DO`, which EASy68K only warns about the lack of, and returns its size.
    pub(super) fn closing_word(&mut self, asm: &mut Assembler, word: &str) -> Suffix<'a> {
        if self.eat(word) {
            return self.suffix();
        }
        if !self.is_at_end() {
            let error = self.0.expected(&quoted(word)).with_note("the rest of the line is a comment");
            let help = format!("write {} here, and start a comment with `;`", quoted(word));
            asm.accident(error.with_help(help));
        }
        None
    }

    fn is_at_end(&self) -> bool {
        self.0.peek().is_none_or(|token| token.text == "*")
    }

    /// Whether `<T>` or `<F>` comes next.
    pub(super) fn is_constant(&self, letter: &str) -> bool {
        matches!(self.0.rest(), [open, name, ..] if open.text == "<" && name.text.eq_ignore_ascii_case(letter))
    }

    fn suffix(&mut self) -> Suffix<'a> {
        self.0.take_if(|token| token.text.starts_with('.') && token.text.len() == 2)
    }

    fn comparison(&mut self, size: Suffix<'a>) -> Parsed<Comparison<'t, 'a>> {
        if self.0.peek().is_some_and(|token| token.text == "<") {
            return Ok(Comparison { code: self.condition()?, operands: None, size });
        }
        let (left, code, right) = (self.operand()?, self.condition()?, self.operand()?);
        Ok(Comparison { code, operands: Some([left, right]), size })
    }

    fn condition(&mut self) -> Parsed<usize> {
        let code = match self.0.rest() {
            [open, name, close, ..] if [open.text, close.text] == ["<", ">"] => code_of(name.text),
            _ => None,
        };
        let code = code.filter(|&code| code >= 2).ok_or_else(|| {
            self.0.expected("a condition such as `<EQ>`").with_note(
                "the conditions are EQ NE, GT GE LT LE (signed), HI HS LO LS (unsigned), CC CS, PL MI and VC VS",
            )
        })?;
        self.0.skip(3);
        Ok(code)
    }
}

impl<'a> Generator<'_, '_, 'a> {
    /// Makes the code that goes to `otherwise` unless the test holds.
    pub(super) fn test(&mut self, closing: &str, otherwise: Hidden) -> Parsed {
        let words = &mut self.words;
        let first = words.comparison(self.size)?;
        let is_either = words.eat("OR");
        let second_size = (is_either || words.eat("AND")).then(|| words.suffix());
        let second = second_size.map(|size| words.comparison(size)).transpose()?;
        let fail = Jump::Branch(words.closing_word(self.asm, closing), otherwise);
        match second {
            None => self.compare(&first, false, &fail),
            Some(second) if is_either => {
                let pass = self.new_hidden();
                let short = Jump::Branch(Some(Token { text: ".s", ..self.at }), pass);
                let result = self.compare(&first, true, &short);
                let result = result.and_then(|()| self.compare(&second, false, &fail));
                self.place_hidden(pass);
                result
            }
            Some(second) => [first, second].iter().try_for_each(|test| self.compare(test, false, &fail)),
        }
    }

    /// The end of a `DBLOOP`.
    pub(super) fn test_to_count(&mut self, jump: Jump<'a>) -> Parsed {
        let (size, words) = (self.size, &mut self.words);
        let never = Comparison { code: 0, operands: None, size };
        let is_plain = words.is_at_end() || words.is_constant("f");
        let comparison = if is_plain { never } else { words.comparison(size)? };
        self.compare(&comparison, false, &jump)
    }

    /// Compares, and jumps on the condition if `holds`, or else on its opposite.
    fn compare(&mut self, comparison: &Comparison<'_, 'a>, holds: bool, jump: &Jump<'a>) -> Parsed {
        let mut code = comparison.code;
        if let Some([left, right]) = comparison.operands {
            let is_number = |tokens: &[Token]| tokens[0].text == "#";
            let is_register = |tokens: &[Token]| matches!(tokens, [name] if register(name.text).is_some());
            // `CMP` takes its second operand from its first, so the left one goes second where it can.
            let is_mirrored =
                is_number(left) || (!is_number(right) && !is_register(left) && is_register(right));
            let is_in_order = is_mirrored
                || (matches!(register_mode(left), Some(Operand::PostIncrement(_))) && !is_number(right));
            let operands = if is_in_order { [left, right] } else { [right, left] };
            let note = "a test becomes a `CMP`, so one side must be a register or a number";
            self.generate("cmp", comparison.size, &operands).map_err(|error| error.with_note(note))?;
            if is_in_order && !is_mirrored && mirrored(code) != code {
                let error =
                    Diagnostic::error(span_of(left), "EASy68K compares these two the wrong way round");
                let help = "write `CMPM` on a line of its own, and test the condition alone";
                self.asm.accident(error.with_help(help));
            }
            code = if is_mirrored { mirrored(code) } else { code };
        }
        let condition = CONDITIONS[code ^ usize::from(!holds)].0;
        match jump {
            Jump::Branch(size, to) => self.jump(&format!("b{condition}"), *size, *to),
            Jump::Counted(counter, to) => {
                self.generate(&format!("db{condition}"), None, &[counter, &[self.token(&to.text())]])
            }
        }
    }
}

fn code_of(name: &str) -> Option<usize> {
    let name = name.to_ascii_lowercase();
    let name = match name.as_str() {
        "hs" => "cc",
        "lo" => "cs",
        name => name,
    };
    CONDITIONS.iter().position(|&(known, _)| known == name)
}

/// The condition that says the same of the operands in the other order.
fn mirrored(code: usize) -> usize {
    let pairs = [["gt", "lt"], ["ge", "le"], ["hi", "cs"], ["cc", "ls"]];
    let other = |pair: [_; 2]| Some(pair[1 - pair.iter().position(|&name| name == CONDITIONS[code].0)?]);
    pairs.into_iter().find_map(other).and_then(code_of).unwrap_or(code)
}
