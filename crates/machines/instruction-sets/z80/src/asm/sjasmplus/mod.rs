//! What only sjasmplus has.

pub(super) mod arguments;
mod data;
mod defines;
mod device;
mod directives;
pub(super) mod instructions;
pub(super) mod lexing;
mod options;
mod relocation;
mod saving;
mod spectrum_files;
mod structures;
pub(super) mod subwords;
mod terms;

use asmlab_asm::{Assembler, Binding, Kind, Parsed, Token, Value, span_of};
use asmlab_core::image::{SavedFiles, Unspread};
use asmlab_core::{Program, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Language;
use super::spellings::Directive;

struct HiddenPages;

/// Whether some of a program's bytes lie in pages that are not mapped at its end.
pub(crate) fn has_hidden_pages(program: &Program) -> bool {
    program.own.get::<HiddenPages>().is_some()
}

/// What a pass has seen so far.
#[derive(Default)]
pub(super) struct State {
    pub(super) options: options::Options,
    structures: structures::Structures,
    defines: defines::Defines,
    devices: device::Devices,
    saving: saving::Saving,
    relocation: relocation::Relocation,
    /// The rounds that each open `while` has left.
    loops: Vec<i64>,
    /// `encoding "dos"`.
    pub(super) writes_dos_text: bool,
    /// The label of `name+*`, which waits for its instruction's value.
    open_label: Option<(String, Span)>,
    /// The full name of the last label.
    last_label: String,
    /// The full names that expressions have used.
    used: FxHashSet<String>,
    /// Where each label lies, if that is not told by its value alone.
    places: FxHashMap<String, Place>,
    /// What has been asked about labels, to be answered at the end of the pass.
    questions: Vec<(Question, String, Span)>,
}

#[derive(Clone, Copy)]
struct Place {
    page: i64,
    /// Where it is loaded, and in which page, if `disp` makes it run elsewhere.
    loaded: (i64, i64),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Question {
    IsUsed,
    Page,
    LoadAddress,
    LoadPage,
}

impl State {
    /// The state that the next pass starts with.
    pub(super) fn renewed(&mut self) -> Self {
        Self { devices: self.devices.renewed(), relocation: self.relocation.renewed(), ..Self::default() }
    }

    pub(super) fn note_use(&mut self, name: &str) {
        if !self.used.contains(name) {
            self.used.insert(name.to_owned());
        }
    }

    pub(super) fn is_used(&self, name: &str) -> bool {
        self.used.contains(name)
    }

    /// Whether its bytes go to files of its own choosing, or to pages, so that several may have one address.
    pub(super) fn has_several_images(&self) -> bool {
        !self.saving.files.is_empty() || self.devices.has_hidden_bytes
    }
}

impl Language {
    pub(super) fn sjasmplus_line<'a>(&mut self, asm: &mut Assembler<'a>, tokens: &[Token<'a>]) -> Parsed {
        self.settle_in_slot(asm, tokens[0].span);
        let substituted = self.with_defines(asm, tokens)?;
        let tokens = substituted.as_deref().unwrap_or(tokens);
        let respelt = self.with_margin(tokens);
        let tokens = respelt.as_deref().unwrap_or(tokens);
        if tokens.is_empty() {
            return Ok(());
        } else if let Some(outcome) = self.structure_statement(asm, tokens) {
            return outcome;
        }
        let [name, Token { text: "+", spaced: false, .. }, offset, rest @ ..] = tokens else {
            return self.labelled_statement(asm, tokens);
        };
        if !name.in_margin || name.kind != Kind::Name {
            return self.labelled_statement(asm, tokens);
        }
        // Such a label names a byte within the instruction, for the program to change.
        self.adopt_local_labels(*name);
        if offset.text == "*" {
            self.sjasmplus.open_label = Some((name.text.to_owned(), name.span));
        } else {
            let address = self.value(asm, &[*offset])?.number + i64::from(asm.here());
            self.define(asm, *name, Value::address(address), Binding::Label);
        }
        let rest = &rest[usize::from(rest.first().is_some_and(|next| next.text == ":"))..];
        let outcome = if rest.is_empty() { Ok(()) } else { self.operation(asm, rest) };
        if self.sjasmplus.open_label.take().is_some() && outcome.is_ok() {
            return Err(Token { span: span_of(tokens), ..*name }
                .blame("has no value in its instruction to point at")
                .into());
        }
        outcome
    }

    /// A statement whose first word is in the margin if it is a label, and only then. `None` if that is so already.
    fn with_margin<'a>(&self, tokens: &[Token<'a>]) -> Option<Vec<Token<'a>>> {
        let (first, rest, in_margin) = match tokens {
            [Token { text: ">", .. }, label, rest @ ..] => (label, rest, true),
            [first, rest @ ..]
                if first.in_margin && self.sjasmplus.options.chosen.has_directives_in_margin =>
            {
                let is_directive = match Directive::named(first.text) {
                    Some(directive) => {
                        directive != Directive::End && self.file.tool.has_directive(first.text)
                    }
                    None => {
                        directives::is_own(first.text)
                            || first.text.trim_start_matches(['.']).starts_with(|c: char| c.is_ascii_digit())
                                && first.kind == Kind::Name
                    }
                };
                (
                    Some(first)
                        .filter(|_| is_directive && rest.first().is_none_or(|next| next.text != ":"))?,
                    rest,
                    false,
                )
            }
            _ => return None,
        };
        Some([&[Token { in_margin, ..*first }], rest].concat())
    }

    /// Defines the label of `name+*`, if one waits for a value that lies `offset` bytes ahead.
    pub(super) fn close_open_label(&mut self, asm: &mut Assembler, offset: usize) {
        if let Some((name, span)) = self.sjasmplus.open_label.take() {
            let (name, address) =
                (Token::made_up(asm.keep(&name), span), i64::from(asm.here()) + offset as i64);
            self.define(asm, name, Value::address(address), Binding::Label);
        }
    }

    /// Records what sjasmplus knows about a name besides its value: its page, its load address, and whether
    /// relocation moves it.
    pub(super) fn note_definition(&mut self, asm: &Assembler, full: &str, value: Value, binding: Binding) {
        if binding != Binding::Variable {
            full.clone_into(&mut self.sjasmplus.last_label);
        }
        self.note_movable(full, binding);
        if self.has_device() || self.layout.is_in_phase {
            let page =
                if binding == Binding::Label { self.running_page(asm) } else { self.page_at(value.number) };
            let loaded = (asm.load_address().into(), self.page_at(asm.load_address().into()));
            self.sjasmplus.places.insert(full.to_owned(), Place { page, loaded });
        }
    }

    /// `name equ value, page`.
    pub(super) fn set_page_of_last_label(&mut self, page: i64) {
        let State { places, last_label, .. } = &mut self.sjasmplus;
        places.get_mut(last_label).into_iter().for_each(|place| place.page = page);
    }

    /// What the whole source says about a label. With no name, about the last one.
    pub(super) fn ask<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        question: Question,
        name: Option<Token<'a>>,
        span: Span,
    ) -> Option<i64> {
        let full = match (name, question) {
            (Some(name), Question::IsUsed) => self.full_name(asm, name.text).to_owned(),
            (Some(name), _) => self.resolved(asm, name.text).to_owned(),
            (None, _) => self.sjasmplus.last_label.clone(),
        };
        let answer = asm.recall(&format!("{question:?} of {full}"));
        self.sjasmplus.questions.push((question, full, span));
        answer
    }

    pub(super) fn end_sjasmplus_file(&mut self, asm: &mut Assembler, span: Span, is_last: bool) {
        self.sjasmplus.structures.report_loose_end(asm);
        if !is_last {
            return;
        }
        for (question, name, span) in std::mem::take(&mut self.sjasmplus.questions) {
            let place = self.sjasmplus.places.get(&name);
            let answer = match question {
                Question::IsUsed => Some(self.sjasmplus.is_used(&name).into()),
                Question::Page => place.map(|place| place.page),
                Question::LoadAddress => place.map(|place| place.loaded.0),
                Question::LoadPage => place.map(|place| place.loaded.1),
            };
            answer.into_iter().for_each(|answer| asm.note(&format!("{question:?} of {name}"), answer, span));
        }
        self.end_saving(asm, span);
        self.end_relocation(asm, span);
        self.sjasmplus.devices.note_end(asm, span);
    }

    pub(super) fn finish_sjasmplus(&mut self, program: &mut Program) {
        let state = &mut self.sjasmplus;
        let filled = Vec::from_iter(program.placed.iter().filter(|placed| placed.content.is_some()));
        let overlaps = filled.array_windows().any(|[one, next]| one.address + one.size > next.address);
        // Without a device, sjasmplus has no memory in which to patch.
        let is_binary = state.devices.has_hidden_bytes || (overlaps && !state.devices.is_any_chosen());
        program.own.set(Unspread { bytes: std::mem::take(&mut self.layout.in_order), is_binary });
        program.own.set(SavedFiles(std::mem::take(&mut state.saving.files)));
        if state.devices.has_hidden_bytes {
            program.own.set(HiddenPages);
        }
        if let Some(start) = state.saving.start.filter(|_| self.layout.start.is_none()) {
            program.entry = start.into();
        }
    }
}
