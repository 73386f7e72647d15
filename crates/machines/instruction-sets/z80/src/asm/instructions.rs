//! Reading an instruction's operands into the shapes that the table knows.

use asmlab_asm::{Assembler, Parsed, Token, span_of};
use asmlab_core::text::quoted;
use asmlab_core::{Diagnostic, has_tools};

use super::compounds::{self, Compound};
use super::encoding::Operand;
use super::operands::{self, Shape, index_half, intel_register, zilog_register};
use super::{Grounds, Language, Tool, mistakes, sjasmplus, z88dk};
use crate::isa::{Form, Forms, Mnemonics, Slot};

/// A word in lower case, if it is short enough for a mnemonic.
fn lower_case<'w>(word: &'w str, buffer: &'w mut [u8]) -> &'w str {
    let Some(copy) = buffer.get_mut(..word.len()) else { return word };
    copy.copy_from_slice(word.as_bytes());
    copy.make_ascii_lowercase();
    str::from_utf8(copy).unwrap_or(word)
}

impl Language {
    pub(super) fn instruction<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        word: Token<'a>,
        tokens: &[Token<'a>],
    ) -> Parsed {
        let mnemonics = self.file.mnemonics;
        let mut buffer = [0; 8];
        let lower = lower_case(word.text, &mut buffer);
        let (mnemonic, implied) =
            operands::alias(lower).filter(|_| mnemonics == Mnemonics::Zilog).unwrap_or((lower, ""));
        if mnemonic != lower {
            self.only_in(asm, &[Tool::Sjasmplus], word, "this spelling of the instruction");
        }
        let implied =
            if implied.is_empty() { Vec::new() } else { [&asm.tokens_of(implied, word), tokens].concat() };
        let tokens = if implied.is_empty() { tokens } else { &implied };
        let forms = Forms::of(mnemonics).named(mnemonic);
        let is_compound =
            || self.compounds().iter().any(|(own, ..)| own.split(' ').any(|own| own == mnemonic));
        if forms.is_empty() && (mnemonics == Mnemonics::Intel || !is_compound()) {
            return Err(mistakes::unknown_operation(asm, word, tokens, mnemonics).into());
        }
        asm.note_mnemonic(mnemonic);
        if mnemonics == Mnemonics::Zilog && self.file.has_all_of(Tool::Sjasmplus) {
            return self.sjasmplus_instruction(asm, word, mnemonic, tokens);
        }
        let list = if tokens.is_empty() { Vec::new() } else { operands::list(word, tokens, "an operand")? };
        if mnemonics == Mnemonics::Intel {
            let operands = self.intel_operands(asm, word, forms, &list)?;
            return self.encode_fitting(asm, word, forms, &operands);
        }
        let operands = Vec::from_iter(list.into_iter().map(|tokens| self.zilog_operand(asm, tokens)));
        if matches!(mnemonic, "push" | "pop") && self.file.tool == Tool::Maz && operands.len() > 1 {
            asm.extension(word.span, "a list of registers");
            return operands
                .chunks(1)
                .try_for_each(|operand| self.zilog_instruction(asm, word, mnemonic, operand));
        }
        self.zilog_instruction(asm, word, mnemonic, &operands)
    }

    fn compounds(&self) -> &'static [Compound] {
        match self.file.tool {
            Tool::Sjasmplus if has_tools() => sjasmplus::instructions::FAKES,
            Tool::Z88dk if has_tools() && self.file.mnemonics == Mnemonics::Zilog => {
                z88dk::instructions::SYNTHETICS
            }
            _ => &[],
        }
    }

    /// Assembles one instruction, or the few that the dialect writes for it.
    pub(super) fn zilog_instruction<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        word: Token<'a>,
        mnemonic: &str,
        operands: &[Operand<'_, 'a>],
    ) -> Parsed {
        let forms = Forms::of(Mnemonics::Zilog).named(mnemonic);
        let respelled = self.respelled(asm, word, mnemonic, operands);
        let plain = respelled.as_deref().unwrap_or(operands);
        // `sp+2` has the shape of a value.
        let has_register = |operand: &Operand| {
            matches!(operand.shape, Shape::Value) && zilog_register(operand.tokens[0].text).is_some()
        };
        if has_tools()
            && !self.compounds().is_empty()
            && (self.form_cache.forms(forms, plain).is_empty() || operands.iter().any(has_register))
            && let Some(lines) = compounds::instructions(asm, self.compounds(), mnemonic, operands)
        {
            return self.nested(word.span, |language| {
                lines.iter().try_for_each(|line| {
                    let tokens = asm.tokens_of(line, Token { in_margin: false, ..word });
                    language.instruction(asm, tokens[0], &tokens[1..])
                })
            });
        } else if forms.is_empty() {
            return Err(word.blame("does not take these operands").into());
        }
        self.encode_fitting(asm, word, forms, plain)
    }

    pub(super) fn zilog_operand<'t, 'a>(
        &self,
        asm: &mut Assembler<'a>,
        tokens: &'t [Token<'a>],
    ) -> Operand<'t, 'a> {
        let shape = match (operands::shape(tokens), tokens) {
            (Shape::Value, [word]) => index_half(word.text)
                .filter(|_| !self.exists(asm, word.text))
                .map_or(Shape::Value, Shape::Register),
            (shape, _) => shape,
        };
        Operand { tokens, shape }
    }

    /// Drops the redundant `a` of `sub a,1`, and returns the operand that is left.
    fn without_idle_a<'t, 'a>(
        &self,
        asm: &mut Assembler,
        mnemonic: &str,
        [a, other]: [Operand<'t, 'a>; 2],
    ) -> Operand<'t, 'a> {
        if self.file.tool == Tool::M80 && !self.file.is_guessed() {
            let message = format!("M80 ignores this operand, and assembles `{mnemonic} a`");
            asm.report(Diagnostic::warning(span_of(other.tokens), message).with_help("leave out the `a,`"));
            return a;
        } else if !matches!(self.file.tool, Tool::Maz | Tool::Sjasmplus | Tool::Z88dk) {
            asm.extension(span_of(a.tokens), &format!("`a,` after `{mnemonic}`"));
        }
        other
    }

    /// The operands as the table spells them, unless they are so already.
    fn respelled<'t, 'a>(
        &self,
        asm: &mut Assembler<'a>,
        word: Token,
        mnemonic: &str,
        operands: &[Operand<'t, 'a>],
    ) -> Option<Vec<Operand<'t, 'a>>> {
        use Shape::{Pointer, Register};
        let like = |index: usize, shape| Operand { shape, ..operands[index] };
        let shapes = [0, 1].map(|index| operands.get(index).map_or(Shape::Value, |operand| operand.shape));
        let respelled = match (mnemonic, shapes.get(..operands.len())?) {
            ("sub" | "and" | "xor" | "or" | "cp", [Register("a"), _]) => {
                return Some(vec![self.without_idle_a(asm, mnemonic, [operands[0], operands[1]])]);
            }
            ("add" | "adc" | "sbc", [_]) => vec![like(0, Register("a")), operands[0]],
            ("ex", [Register("af"), Register("af")]) => vec![operands[0], like(1, Register("af'"))],
            ("ex", [Register("hl"), Register("de")] | [Register(_), Pointer("sp", _)]) => {
                vec![operands[1], operands[0]]
            }
            ("jp", [Register(pair @ ("hl" | "ix" | "iy"))]) => vec![like(0, Pointer(pair, &[]))],
            ("in", [Register("a"), Shape::Value]) => {
                vec![operands[0], like(1, Shape::Memory(operands[1].tokens))]
            }
            ("out", [Shape::Value, Register("a")]) => {
                vec![like(0, Shape::Memory(operands[0].tokens)), operands[1]]
            }
            ("in", [Pointer("c", _)]) => vec![like(0, Register("f")), operands[0]],
            ("ld", [Register("a" | "bc" | "de" | "hl" | "sp" | "ix" | "iy"), Shape::Value])
                if operands[1].tokens[0].text == "(" =>
            {
                return Some(vec![operands[0], self.leading_bracket(asm, operands[1])]);
            }
            _ => return None,
        };
        if matches!(self.file.tool, Tool::Pasmo | Tool::M80) {
            asm.extension(word.span, "this spelling of the instruction");
        }
        Some(respelled)
    }

    /// Decides whether the second operand of `ld a,(1+2)*3` is a value or memory, on which the tools differ.
    fn leading_bracket<'t, 'a>(&self, asm: &mut Assembler, operand: Operand<'t, 'a>) -> Operand<'t, 'a> {
        let span = span_of(operand.tokens);
        let is_bracketed = operand.tokens.last().is_some_and(|last| last.text == ")");
        if self.file.tool == Tool::Tasm && is_bracketed {
            let error = Diagnostic::error(span, "TASM reads memory here, but uz80as takes the value");
            asm.report(error.with_help(
                "write `0+` before it for the value, or put brackets around all of it for memory",
            ));
            return Operand { shape: Shape::Memory(operand.tokens), ..operand };
        } else if self.file.may_be_tasm && is_bracketed {
            let note =
                "TASM reads memory here, because the operand starts and ends with a bracket".to_owned();
            asm.report(self.unlike_tasm(span, note, "write `0+` before it for the value"));
        } else if self.file.tool == Tool::Pasmo {
            asm.extension(span, "a value that starts with a bracket");
        } else if self.file.tool == Tool::M80 {
            if self.file.is_guessed() {
                let warning =
                    Diagnostic::warning(span, "M80 reads this from memory, because it starts with a bracket");
                asm.report(warning.with_help("write `0+` before it for the value itself"));
            }
            return Operand { shape: Shape::Memory(operand.tokens), ..operand };
        }
        operand
    }

    fn is_zilog_register<'a>(&self, asm: &mut Assembler<'a>, tokens: &[Token<'a>]) -> bool {
        match operands::shape(tokens) {
            Shape::Register(_) => !self.exists(asm, tokens[0].text),
            Shape::Pointer(register, _) => register.len() == 2,
            Shape::Memory(_) | Shape::Value => false,
        }
    }

    /// In Intel's mnemonics brackets only group, and a register is any expression with its number.
    fn intel_operands<'t, 'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        word: Token,
        forms: &'static [Form],
        list: &[&'t [Token<'a>]],
    ) -> Parsed<Vec<Operand<'t, 'a>>> {
        if !self.file.shows_mnemonics && matches!(forms[0].mnemonic.as_str(), "jp" | "cp") {
            let name = quoted(word.text);
            let message = format!("{name} means one thing in Intel's mnemonics and another in Zilog's");
            let error = Diagnostic::error(word.span, message);
            let is_assumed = self.file.grounds == Grounds::Assumed;
            let problem = if is_assumed { error.into_warning().with_note("Intel's is taken") } else { error };
            let help = "start the file with `.8080` or `.z80` to say which it uses, or name its `--dialect`";
            asm.report(problem.with_help(help));
        }
        let mut operands = Vec::new();
        for (index, &tokens) in list.iter().enumerate() {
            let registers = || {
                forms.iter().filter_map(|form| match form.slots.get(index)? {
                    Slot::Fixed(name) => Some(name.as_str()),
                    _ => None,
                })
            };
            let named = matches!(tokens, [word] if intel_register(word.text).is_some());
            let shape = if registers().next().is_none() {
                let is_register = named && !self.exists(asm, tokens[0].text);
                if is_register { Shape::Register("") } else { Shape::Value }
            } else if self.file.tool == Tool::Dri
                && named
                && tokens[0].text.eq_ignore_ascii_case("a")
                && registers().any(|name| name == "psw")
            {
                // MAC drops the lowest bit of a pair's number, so `push a` is `push psw`.
                Shape::Register("psw")
            } else if named || forms[0].slots.len() != list.len() || self.is_zilog_register(asm, tokens) {
                Shape::Value
            } else {
                let value = self.value(asm, tokens)?;
                let register =
                    registers().find(|name| !value.known || intel_register(name) == Some(value.number));
                if let Some(name) = register.filter(|_| value.known && !self.mentions_register(asm, tokens)) {
                    asm.report(mistakes::number_as_register(tokens, name, self.file.is_guessed()));
                }
                register.map_or(Shape::Value, Shape::Register)
            };
            operands.push(Operand { tokens, shape });
        }
        Ok(operands)
    }
}
