//! Structured control: `IF`, `WHILE`, `REPEAT`, `FOR` and `DBLOOP`, as the instructions that EASy68K makes.

use asmlab_asm::{Assembler, Cursor, Parsed, Token, span_of};
use asmlab_core::text::quoted;
use asmlab_core::{Diagnostic, Span};

use super::Language;
use super::comparisons::{Jump, Words};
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

/// An instruction to make: where it is asked for, its mnemonic, and its size with the dot.
pub(super) type Operation<'n, 'a> = (Token<'a>, &'n str, Option<Token<'a>>);

impl Language {
    pub(super) fn control<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        control: Control,
        statement: Statement<'_, 'a>,
    ) -> Parsed {
        use Control::*;
        self.label_ahead_of_code(asm, statement.label);
        let (at, size) = (statement.name, statement.suffix);
        let mut words = Words::new(statement.rest);
        let (top, bottom) = match control {
            If | While | Repeat | For | Dbloop => {
                let (top, bottom) = (self.new_hidden(), self.new_hidden());
                self.pass.structures.push(Structure {
                    opener: control,
                    span: at.span,
                    top,
                    bottom,
                    otherwise: None,
                    counting: None,
                });
                (top, bottom)
            }
            _ => return self.close_structure(asm, control, &statement),
        };
        if matches!(control, While | Repeat) {
            self.place_hidden(asm, top, at);
        }
        let counting = match control {
            If => return self.test(asm, (at, size), &mut words, "THEN", bottom),
            While if words.is_constant("t") => return Ok(()),
            While => return self.test(asm, (at, size), &mut words, "DO", bottom),
            Repeat => return Ok(()),
            _ => self.start_counting(asm, control, &statement, &mut words, bottom),
        };
        self.place_hidden(asm, top, at);
        if let Some(structure) = self.pass.structures.last_mut() {
            structure.counting = Some(counting?);
        }
        Ok(())
    }

    fn start_counting<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        control: Control,
        statement: &Statement<'_, 'a>,
        words: &mut Words<'_, 'a>,
        test: Hidden,
    ) -> Parsed<Counting> {
        let (at, size) = (statement.name, statement.suffix);
        let counter = words.operand()?;
        words.expect(&["="])?;
        let start = words.operand()?;
        let mut counting = Counting { counter: asm.spell(counter), ..Counting::default() };
        if !asm.spell(start).eq_ignore_ascii_case(&counting.counter) {
            self.generate(asm, (at, "move", size), &[start, counter])?;
        }
        if control == Control::For {
            counting.is_downward = words.expect(&["TO", "DOWNTO"])? == "DOWNTO";
            counting.limit = asm.spell(words.operand()?);
            counting.step = if words.eat("BY") { asm.spell(words.operand()?) } else { "#1".to_owned() };
            let reach = words.closing_word(asm, "DO");
            [counting.size, counting.reach] =
                [size, reach].map(|token| token.map(|token| token.text.to_owned()));
            self.jump(asm, (at, "bra", reach), test)?;
        }
        Ok(counting)
    }

    fn close_structure<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        control: Control,
        statement: &Statement<'_, 'a>,
    ) -> Parsed {
        use Control::*;
        let (at, size) = (statement.name, statement.suffix);
        let wanted = |open: &mut Structure| closers(open.opener).0.contains(&control);
        let Some(structure) = self.pass.structures.pop_if(wanted) else {
            let error = Diagnostic::error(at.span, format!("{} has no block to end", quoted(at.text)));
            return Err(match self.pass.structures.last() {
                Some(open) => {
                    error.with_related(open.span, format!("this one needs {} first", closers(open.opener).1))
                }
                None if control == Else => error.with_note("conditional assembly has no `ELSE`"),
                None => error,
            }
            .into());
        };
        let Structure { top, bottom, .. } = structure;
        let mut words = Words::new(statement.rest);
        let result = match (control, &structure.counting) {
            (Else, _) => {
                let rest = statement.rest.rest();
                if words.eat("IF") && rest.iter().any(|token| token.text == "<") {
                    let error = Diagnostic::error(span_of(rest), "this is a comment, so nothing is tested");
                    asm.accident(
                        error.with_help("put the `IF` on a line of its own, and give it its own `ENDI`"),
                    );
                }
                if let Some(first) = structure.otherwise {
                    asm.accident(asmlab_asm::second_else(at.span, first));
                }
                let end = self.new_hidden();
                self.pass.structures.push(Structure { bottom: end, otherwise: Some(at.span), ..structure });
                self.jump(asm, (at, "bra", size), end)
            }
            (Endw, _) => self.jump(asm, (at, "bra", None), top),
            (Until, _) => return self.test(asm, (at, size), &mut words, "DO", top),
            (Unless, Some(counting)) => {
                let jump = Jump::Counted(asm.tokens_of(&counting.counter, at), top);
                return self.test_to_count(asm, (at, size), &mut words, jump);
            }
            (Endf, Some(counting)) => return self.end_for(asm, at, counting, top, bottom),
            _ => Ok(()),
        };
        self.place_hidden(asm, bottom, at);
        result
    }

    fn end_for<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        at: Token<'a>,
        counting: &Counting,
        top: Hidden,
        test: Hidden,
    ) -> Parsed {
        let [counter, limit, step] =
            [&counting.counter, &counting.limit, &counting.step].map(|text| asm.tokens_of(text, at));
        let [size, reach] = [&counting.size, &counting.reach]
            .map(|suffix| suffix.as_ref().map(|text| Token { text: asm.keep(text), ..at }));
        let (change, again) = if counting.is_downward { ("sub", "bge") } else { ("add", "ble") };
        let stepped = self.generate(asm, (at, change, size), &[&step, &counter]);
        self.place_hidden(asm, test, at);
        stepped?;
        self.generate(asm, (at, "cmp", size), &[&limit, &counter])?;
        self.jump(asm, (at, again, reach), top)
    }

    /// Assembles an instruction that the source does not spell out.
    pub(super) fn generate<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        (at, mnemonic, suffix): Operation<'_, 'a>,
        operands: &[&[Token<'a>]],
    ) -> Parsed {
        self.align_code(asm);
        let name = [Token { text: asm.keep(mnemonic), ..at }];
        let statement = Statement { label: None, name: name[0], suffix, rest: Cursor::new(&name) };
        let mut written = Operands::new();
        for &tokens in operands {
            if tokens.is_empty() {
                return Err(Diagnostic::error(span_of(&name), "an operand is missing").into());
            }
            let replaced = asm.substitute_equivalents(tokens)?;
            written.push(self.operand(asm, replaced.as_deref().unwrap_or(tokens))?);
        }
        self.encode(asm, forms_named(mnemonic), &statement, &mut written)
    }

    pub(super) fn jump<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        operation: Operation<'_, 'a>,
        to: Hidden,
    ) -> Parsed {
        let target = to.name(asm, operation.0);
        self.generate(asm, operation, &[&[target]])
    }

    pub(super) fn new_hidden(&mut self) -> Hidden {
        self.pass.hidden_labels += 1;
        Hidden(self.pass.hidden_labels)
    }

    pub(super) fn place_hidden<'a>(&mut self, asm: &mut Assembler<'a>, label: Hidden, at: Token<'a>) {
        asm.note(&label.text(), asm.here().into(), at.span);
        self.pass.names.start_stretch();
    }

    pub(super) fn report_open_structures(&mut self, asm: &mut Assembler) {
        for open in std::mem::take(&mut self.pass.structures) {
            let error = Diagnostic::error(open.span, "this block is never closed");
            asm.report(error.with_help(format!("end it with {}", closers(open.opener).1)));
        }
    }
}

impl Hidden {
    fn text(self) -> String {
        format!("HIDDEN LABEL {}", self.0)
    }

    pub(super) fn name<'a>(self, asm: &Assembler<'a>, at: Token<'a>) -> Token<'a> {
        Token { text: asm.keep(&self.text()), ..at }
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
