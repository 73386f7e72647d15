//! Structured control: `IF`, `WHILE`, `REPEAT`, `FOR` and `DBLOOP`, as the instructions that EASy68K makes.

use asmlab_asm::{Assembler, Cursor, Parsed, Token, span_of};
use asmlab_core::text::quoted;
use asmlab_core::{Diagnostic, Span};

use super::Language;
use super::comparisons::{Jump, Suffix, Words};
use super::instructions::{Operands, forms_named};
use super::keywords::Control;
use super::statement::Statement;

/// A label that structured control makes, by its serial number.
#[derive(Clone, Copy)]
pub(super) struct Hidden(u32);

/// A block that is open.
pub(super) struct Structure {
    opener: Control,
    span: Span,
    /// Where a loop goes back to.
    top: Hidden,
    /// The label that the block's end defines.
    bottom: Hidden,
    /// Its `ELSE`, once that has been read.
    otherwise: Option<Span>,
    /// What the end needs from the first line, unless that had a mistake.
    counting: Option<Counting>,
}

/// The text of the operands of `FOR`, or of `DBLOOP`'s register.
#[derive(Default)]
struct Counting {
    counter: String,
    limit: String,
    step: String,
    is_downward: bool,
    size: Option<String>,
    reach: Option<String>,
}

/// Makes the code for one line of structured control.
pub(super) struct Generator<'g, 't, 'a> {
    language: &'g mut Language,
    pub(super) asm: &'g mut Assembler<'a>,
    /// The line's keyword, which is the place of all that is made.
    pub(super) at: Token<'a>,
    pub(super) size: Suffix<'a>,
    pub(super) words: Words<'t, 'a>,
}

impl<'a> Generator<'_, '_, 'a> {
    fn open(&mut self, opener: Control) -> Parsed {
        use Control::*;
        let (top, bottom) = (self.new_hidden(), self.new_hidden());
        let structure =
            Structure { opener, span: self.at.span, top, bottom, otherwise: None, counting: None };
        self.language.pass.structures.push(structure);
        if matches!(opener, While | Repeat) {
            self.place_hidden(top);
        }
        let counting = match opener {
            If => return self.test("THEN", bottom),
            While if self.words.is_constant("t") => return Ok(()),
            While => return self.test("DO", bottom),
            Repeat => return Ok(()),
            _ => self.start_counting(opener, bottom),
        };
        self.place_hidden(top);
        if let Some(structure) = self.language.pass.structures.last_mut() {
            structure.counting = Some(counting?);
        }
        Ok(())
    }

    fn start_counting(&mut self, control: Control, test: Hidden) -> Parsed<Counting> {
        let counter = self.words.operand()?;
        self.words.expect(&["="])?;
        let start = self.words.operand()?;
        let mut counting = Counting { counter: self.asm.spell(counter), ..Counting::default() };
        if !self.asm.spell(start).eq_ignore_ascii_case(&counting.counter) {
            self.generate("move", self.size, &[start, counter])?;
        }
        if control == Control::For {
            let Self { asm, words, .. } = self;
            counting.is_downward = words.expect(&["TO", "DOWNTO"])? == "DOWNTO";
            counting.limit = asm.spell(words.operand()?);
            counting.step = if words.eat("BY") { asm.spell(words.operand()?) } else { "#1".to_owned() };
            let reach = words.closing_word(asm, "DO");
            [counting.size, counting.reach] =
                [self.size, reach].map(|token| token.map(|token| token.text.to_owned()));
            self.jump("bra", reach, test)?;
        }
        Ok(counting)
    }

    fn close(&mut self, control: Control) -> Parsed {
        use Control::*;
        let (at, structures) = (self.at, &mut self.language.pass.structures);
        let Some(structure) = structures.pop_if(|open| closers(open.opener).0.contains(&control)) else {
            let error = Diagnostic::error(at.span, format!("{} has no block to end", quoted(at.text)));
            let needs = |open: &Structure| format!("this one needs {} first", closers(open.opener).1);
            return Err(Box::new(match structures.last() {
                Some(open) => error.with_related(open.span, needs(open)),
                None if control == Else => error.with_note("conditional assembly has no `ELSE`"),
                None => error,
            }));
        };
        let Structure { top, bottom, .. } = structure;
        let result = match (control, &structure.counting) {
            (Else, _) => {
                let rest = self.words.0.rest();
                if self.words.eat("IF") && rest.iter().any(|token| token.text == "<") {
                    let error = Diagnostic::error(span_of(rest), "this is a comment, so nothing is tested");
                    let help = "put the `IF` on a line of its own, and give it its own `ENDI`";
                    self.asm.accident(error.with_help(help));
                }
                if let Some(first) = structure.otherwise {
                    self.asm.accident(asmlab_asm::second_else(at.span, first));
                }
                let end = self.new_hidden();
                let second_part = Structure { bottom: end, otherwise: Some(at.span), ..structure };
                self.language.pass.structures.push(second_part);
                self.jump("bra", self.size, end)
            }
            (Endw, _) => self.jump("bra", None, top),
            (Until, _) => return self.test("DO", top),
            (Unless, Some(counting)) => {
                return self.test_to_count(Jump::Counted(self.asm.tokens_of(&counting.counter, at), top));
            }
            (Endf, Some(counting)) => return self.end_for(counting, top, bottom),
            _ => Ok(()),
        };
        self.place_hidden(bottom);
        result
    }

    fn end_for(&mut self, counting: &Counting, top: Hidden, test: Hidden) -> Parsed {
        let Counting { counter, limit, step, is_downward, size, reach } = counting;
        let [counter, limit, step] = [counter, limit, step].map(|text| self.asm.tokens_of(text, self.at));
        let [size, reach] = [size, reach].map(|suffix| suffix.as_ref().map(|text| self.token(text)));
        let (change, again) = if *is_downward { ("sub", "bge") } else { ("add", "ble") };
        let stepped = self.generate(change, size, &[&step, &counter]);
        self.place_hidden(test);
        stepped?;
        self.generate("cmp", size, &[&limit, &counter])?;
        self.jump(again, reach, top)
    }

    /// Assembles an instruction that the source does not spell out.
    pub(super) fn generate(
        &mut self,
        mnemonic: &str,
        suffix: Suffix<'a>,
        operands: &[&[Token<'a>]],
    ) -> Parsed {
        self.language.align_code(self.asm);
        let name = [self.token(mnemonic)];
        let statement = Statement { label: None, name: name[0], suffix, rest: Cursor::new(&name) };
        let mut written = Operands::new();
        for &tokens in operands {
            if tokens.is_empty() {
                return Err(Diagnostic::error(span_of(&name), "an operand is missing").into());
            }
            let replaced = self.asm.substitute_equivalents(tokens)?;
            written.push(self.language.operand(self.asm, replaced.as_deref().unwrap_or(tokens))?);
        }
        self.language.encode(self.asm, forms_named(mnemonic), &statement, &mut written)
    }

    pub(super) fn jump(&mut self, mnemonic: &str, suffix: Suffix<'a>, to: Hidden) -> Parsed {
        self.generate(mnemonic, suffix, &[&[self.token(&to.text())]])
    }

    pub(super) fn token(&self, text: &str) -> Token<'a> {
        Token { text: self.asm.keep(text), ..self.at }
    }

    pub(super) fn new_hidden(&mut self) -> Hidden {
        self.language.pass.hidden_labels += 1;
        Hidden(self.language.pass.hidden_labels)
    }

    pub(super) fn place_hidden(&mut self, label: Hidden) {
        self.asm.note(&label.text(), self.asm.here().into(), self.at.span);
        self.language.pass.names.start_stretch();
    }
}

impl Language {
    pub(super) fn control<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        control: Control,
        statement: Statement<'_, 'a>,
    ) -> Parsed {
        use Control::*;
        let Statement { label, name: at, suffix: size, rest } = statement;
        self.label_ahead_of_code(asm, label);
        let mut generator = Generator { language: self, asm, at, size, words: Words(rest) };
        let opens = matches!(control, If | While | Repeat | For | Dbloop);
        if opens { generator.open(control) } else { generator.close(control) }
    }

    pub(super) fn report_open_structures(&mut self, asm: &mut Assembler) {
        for open in std::mem::take(&mut self.pass.structures) {
            let error = Diagnostic::error(open.span, "this block is never closed");
            asm.report(error.with_help(format!("end it with {}", closers(open.opener).1)));
        }
    }
}

impl Hidden {
    pub(super) fn text(self) -> String {
        format!("HIDDEN LABEL {}", self.0)
    }
}

/// What may end a block, and how a message names that.
fn closers(opener: Control) -> (&'static [Control], &'static str) {
    match opener {
        Control::While => (&[Control::Endw], "`ENDW`"),
        Control::Repeat => (&[Control::Until], "`UNTIL`"),
        Control::For => (&[Control::Endf], "`ENDF`"),
        Control::Dbloop => (&[Control::Unless], "`UNLESS`"),
        _ => (&[Control::Else, Control::Endi], "`ENDI`"),
    }
}
