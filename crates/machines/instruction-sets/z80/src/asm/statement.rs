//! Telling a statement's label from its operation.

use asmlab_asm::{Assembler, Binding, Cursor, Export, Kind, Parsed, Token, span_of};

use super::operands::{self, Command, intel_register};
use super::spellings::Directive;
use super::{Grounds, Language, Tool, mistakes};
use crate::isa::Mnemonics;

/// The parts of a statement that has a label.
pub(super) struct Parts<'t, 'a> {
    pub(super) name: Token<'a>,
    colons: usize,
    /// The operation and its operands; may be empty.
    rest: &'t [Token<'a>],
}

pub(super) fn colon_label<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<Parts<'t, 'a>> {
    let [name, after @ ..] = tokens else { return None };
    let colons = after.iter().take(2).take_while(|token| token.text == ":").count();
    (name.is_word() && colons > 0).then(|| Parts { name: *name, colons, rest: &after[colons..] })
}

/// The directive of a statement that is not being assembled, and where it stands.
pub(super) fn directive_in(tokens: &[Token]) -> Option<(Directive, usize)> {
    let at = |index: usize| Some((Directive::named(tokens.get(index)?.text)?, index));
    if let Some(parts) = colon_label(tokens) {
        return at(1 + parts.colons);
    }
    let first = tokens.first().filter(|first| first.is_word())?;
    match at(1) {
        Some((Directive::Macro, _)) => at(1),
        Some((Directive::Assign(_), _)) => None,
        // A `jp else` or a `dw endm` closes nothing.
        _ if Mnemonics::Zilog.has(&first.text.to_ascii_lowercase()) || !first.in_margin => at(0),
        second => at(0).or(second),
    }
}

/// The count and the statement of sjasmplus's `.3 nop` or `.(n+1) nop`.
fn dot_repeat<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<(Vec<Token<'a>>, &'t [Token<'a>])> {
    let (first, rest) = tokens.split_first().filter(|(first, _)| !first.in_margin)?;
    let digits = first.text.strip_prefix('.')?;
    let (count, statement) = if digits.starts_with(|c: char| c.is_ascii_digit()) {
        (vec![Token { kind: Kind::Number, text: digits, ..*first }], rest)
    } else if digits.is_empty() && rest.first()?.text == "(" {
        let (_, after) = operands::bracketed(rest)?;
        (rest[..rest.len() - after.len()].to_vec(), after)
    } else {
        return None;
    };
    statement.first()?.is_word().then_some((count, statement))
}

impl Language {
    pub(super) fn assemble_statement<'a>(&mut self, asm: &mut Assembler<'a>, tokens: &[Token<'a>]) -> Parsed {
        let sees_names =
            matches!(directive_in(tokens), Some((directive, _)) if directive.takes_names_as_written());
        let substituted = if sees_names { None } else { asm.substitute_equivalents(tokens)? };
        self.labelled_statement(asm, substituted.as_deref().unwrap_or(tokens))
    }

    /// Assembles a statement in which nothing is left to replace.
    pub(super) fn labelled_statement<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        mut tokens: &[Token<'a>],
    ) -> Parsed {
        while !tokens.is_empty() {
            if let Some((count, statement)) = dot_repeat(tokens) {
                self.note_doubt();
                if self.file.tool == Tool::Sjasmplus {
                    return self.repeat_statement(asm, &count, statement);
                }
            }
            let bare = || Parts { name: tokens[0], colons: 0, rest: &tokens[1..] };
            let parts = colon_label(tokens).or_else(|| self.starts_with_bare_label(asm, tokens).then(bare));
            let Some(Parts { name, colons, rest }) = parts else { return self.operation(asm, tokens) };
            if colons == 2 {
                asm.export(name, Export::Required);
            }
            if colons == 0 && self.file.tool == Tool::Maz {
                asm.extension(name.span, "a label without a colon");
            }
            if let Some(result) = self.definition(asm, name, rest) {
                return result;
            }
            if colons == 0 && self.file.tool == Tool::M80 {
                asm.extension(name.span, "a label without a colon");
            }
            if colons == 0 && rest.is_empty() && !self.file.is_surely(Tool::Sjasmplus) {
                let warning = mistakes::doubtful_label(asm, name);
                self.file.names.doubtful_labels.extend(warning.map(|it| (name.text.to_owned(), it)));
            }
            if colons == 1 && !name.in_margin && !rest.is_empty() && self.find_macro(asm, name.text).is_some()
            {
                return Err(mistakes::macro_before_colon(name).into());
            }
            let is_origin =
                rest.first().is_some_and(|word| Directive::named(word.text) == Some(Directive::Origin));
            if is_origin {
                self.note_doubt();
            }
            if is_origin && matches!(self.file.tool, Tool::Dri | Tool::Pasmo) {
                let result = self.operation(asm, rest);
                self.define_label(asm, name);
                return result;
            }
            self.define_label(asm, name);
            tokens = rest;
        }
        Ok(())
    }

    fn starts_with_bare_label(&self, asm: &Assembler, tokens: &[Token]) -> bool {
        let (first, second) = (tokens[0], tokens.get(1));
        let next_directive = second.and_then(|second| Directive::named(second.text));
        if !first.is_word() {
            return false;
        }
        if self.file.tool == Tool::Sjasmplus && first.in_margin {
            // Many an ordinary file has its instructions there, so they stay instructions unless the tool is known.
            let is_end = || Directive::named(first.text) == Some(Directive::End);
            if self.file.is_surely(Tool::Sjasmplus) || is_end() || dot_repeat(&tokens[1..]).is_some() {
                return true;
            }
        }
        if self.file.is_surely(Tool::Sjasmplus)
            && next_directive != Some(Directive::Macro)
            && self.binding(&tokens[1..]).is_none()
        {
            return false;
        }
        if self.binding(&tokens[1..]).is_some() && tokens.len() > 2
            || next_directive == Some(Directive::Macro)
        {
            return true;
        }
        let is_operation = |word: &Token| {
            self.is_mnemonic(word.text)
                || Directive::named(word.text).is_some()
                || self.find_macro(asm, word.text).is_some()
        };
        if is_operation(&first) {
            return first.in_margin
                && self.find_macro(asm, first.text).is_none()
                && self.is_keyword_as_label(asm, tokens);
        }
        let may_be_indented = matches!(self.file.tool, Tool::Dri | Tool::Pasmo) && !self.file.is_guessed();
        match second {
            None if first.text.starts_with('.') && self.file.tool.is_vintage() => false,
            None => first.in_margin || may_be_indented,
            Some(second) if first.in_margin || may_be_indented => {
                // Of two unknown words, the second is the mistake if operands follow it.
                is_operation(second)
                    || (second.kind == Kind::Name && tokens.get(2).is_some_and(|third| third.is_word()))
            }
            // Unless the tool is known, `jmp end` among Zilog's mnemonics is taken for the mistake that it is.
            Some(second)
                if matches!(self.file.tool, Tool::Dri | Tool::Pasmo) && self.is_mnemonic(second.text) =>
            {
                self.file.grounds == Grounds::Candidate
                    && !self.file.mnemonics.other().has(&first.text.to_ascii_lowercase())
            }
            Some(_) => next_directive.is_some_and(Directive::is_data) && tokens.len() > 2,
        }
    }

    /// Whether an operation's name in the first column is a label after all, as in `name db "x"`.
    fn is_keyword_as_label(&self, asm: &Assembler, tokens: &[Token]) -> bool {
        let directive = Directive::named(tokens[0].text);
        let is_common_word =
            directive.is_some_and(Directive::is_common_word) && !tokens[0].text.starts_with('.');
        match tokens {
            [word] if is_common_word => {
                !matches!(directive, Some(Directive::Open(_) | Directive::Ignored))
                    || self.file.names.used.contains(word.text)
            }
            [_, second, _, ..] if Directive::named(second.text).is_some_and(Directive::is_data) => {
                // In `ld byte,a` or `if word > 1` the second word is a symbol.
                (tokens[2].kind != Kind::Punctuation || (is_common_word && tokens[2].text != ","))
                    && !directive.is_some_and(Directive::takes_text_first)
            }
            [_, second, rest @ ..]
                if is_common_word
                    && (self.is_mnemonic(second.text) || self.find_macro(asm, second.text).is_some()) =>
            {
                rest.first().map_or(directive != Some(Directive::Public), |third| third.text != ",")
            }
            [first, second, third, ..]
                if directive.is_some_and(|directive| !directive.takes_text_first()) =>
            {
                !self.file.tool.has_directive(first.text)
                    && self.is_mnemonic(second.text)
                    && (third.is_word() || third.text == "(")
            }
            _ => false,
        }
    }

    pub(super) fn is_mnemonic(&self, word: &str) -> bool {
        let word = word.to_ascii_lowercase();
        self.file.mnemonics.has(&word)
            || (self.file.mnemonics == Mnemonics::Zilog && operands::alias(&word).is_some())
    }

    /// How `rest` binds the name before it, if it is an `equ` or its kin. `set` with two operands is the Z80's.
    fn binding(&self, rest: &[Token]) -> Option<Binding> {
        let word = rest.first()?;
        match Directive::named(word.text) {
            Some(Directive::Assign(binding)) => Some(binding),
            _ => (word.text.eq_ignore_ascii_case("set") && rest.iter().all(|token| token.text != ","))
                .then_some(Binding::Variable),
        }
    }

    /// Assembles `rest` if it is a definition that takes the label as its name.
    fn definition<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        name: Token<'a>,
        rest: &[Token<'a>],
    ) -> Option<Parsed> {
        let (word, operands) = rest.split_first()?;
        if Directive::named(word.text) == Some(Directive::Macro) {
            self.check_directive(asm, *word);
            self.note_doubt();
            return Some(self.define_macro(asm, *word, Some(name), operands));
        }
        let binding = self.binding(rest)?;
        self.check_directive(asm, *word);
        let command = Command { directive: Directive::Assign(binding), word: *word, operands };
        Some(self.assign(asm, name, command, binding))
    }

    pub(super) fn assign<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        name: Token<'a>,
        command: Command<'_, 'a>,
        binding: Binding,
    ) -> Parsed {
        let is_sjasmplus = self.file.has_all_of(Tool::Sjasmplus);
        let operands = command.at_most(1 + usize::from(is_sjasmplus), "a value");
        let page = operands.as_ref().ok().and_then(|operands| operands.get(1).copied());
        let value = operands.and_then(|operands| {
            if is_sjasmplus {
                self.note_assigned(asm, operands[0]);
            }
            self.value(asm, operands[0])
        });
        if self.file.mnemonics == Mnemonics::Intel && self.mentions_register(asm, command.operands) {
            self.file.names.register_aliases.insert(asm.canonical(name.text).to_owned());
        }
        // The name is defined even so, or each of its uses would be another error.
        self.define(asm, name, *value.as_ref().unwrap_or(&asmlab_asm::Value::UNKNOWN), binding);
        if is_sjasmplus {
            self.adopt_local_labels(name);
            if let Some(page) = page {
                let page = self.value(asm, page)?.number;
                self.set_page_of_last_label(page);
            }
        }
        if binding == Binding::Variable && name.text.contains('$') {
            self.note_doubt();
        }
        value.map(drop)
    }

    /// Whether an expression has one of Intel's registers in it, or a name that was defined by one.
    pub(super) fn mentions_register<'a>(&self, asm: &Assembler<'a>, tokens: &[Token<'a>]) -> bool {
        let is_alias = |name| self.file.names.register_aliases.contains(asm.canonical(name));
        tokens.iter().any(|token| intel_register(token.text).is_some() || is_alias(token.text))
    }

    pub(super) fn operation<'a>(&mut self, asm: &mut Assembler<'a>, tokens: &[Token<'a>]) -> Parsed {
        asm.set_statement_span(span_of(tokens));
        let (word, operands) = match tokens {
            [at @ Token { text: "@", .. }, word, operands @ ..] => {
                (Token { text: asm.keep(&[at.text, word.text].concat()), ..*word }, operands)
            }
            _ => (tokens[0], &tokens[1..]),
        };
        if word.in_margin && !operands.is_empty() && self.file.tool == Tool::Sjasmplus {
            asm.extension(word.span, "an instruction in the first column");
        }
        let is_sjasmplus = self.file.has_all_of(Tool::Sjasmplus);
        // `@` passes over a macro of the same name.
        let bare = word.text.strip_prefix('@').filter(|_| is_sjasmplus).map(|text| Token { text, ..word });
        let directive = Directive::named(bare.unwrap_or(word).text);
        let definition = self.find_macro(asm, word.text).filter(|definition| {
            // A macro replaces an instruction only under the very name that it was given.
            asm.canonical(definition.name.text) == asm.canonical(word.text)
                || (directive.is_none() && !self.is_mnemonic(word.text))
        });
        let word = bare.unwrap_or(word);
        match (definition, directive) {
            (Some(definition), _) => self.use_macro(asm, &definition, tokens),
            _ if is_sjasmplus && let Some(outcome) = self.sjasmplus_directive(asm, word, operands) => outcome,
            (None, Some(directive)) => self.directive(asm, Command { directive, word, operands }),
            (None, None) if word.kind == Kind::Name => self.instruction(asm, word, operands),
            (None, None) => {
                Err(Cursor::new(tokens).expected("an instruction, a directive or a label").into())
            }
        }
    }
}
