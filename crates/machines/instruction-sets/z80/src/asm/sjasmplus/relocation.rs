//! The table of the places that must change when a program is moved.
//!
//! Within a block each value is worked out twice, the second time as if the labels had been moved.

use std::hash::BuildHasher;

use asmlab_asm::{Assembler, Binding, Parsed, Token, Value, span_of};
use asmlab_core::{Content, Diagnostic, Span};
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::asm::Language;
use crate::asm::directives::is_spelt;
use crate::asm::operands::none;

/// How far the labels are taken to move: by any distance, or by whole pages of 256 bytes.
const ANY_DISTANCE: i64 = 0x272;
const WHOLE_PAGES: i64 = 0x300;
const TABLE: &str = "the table of relocations";
const COUNT: &str = "the number of relocations";

#[derive(Default)]
pub(super) struct Relocation {
    /// The start of the open block.
    open: Option<Span>,
    distance: i64,
    /// Whether a `disp` was open already when the block began.
    is_within_phase: bool,
    is_shifting: bool,
    /// Whether the value that is about to be given a name moves.
    next_moves: Option<bool>,
    /// The labels that move, the numbered ones by their addresses. Those of the last pass stand in until this one has reached them.
    movable: FxHashSet<String>,
    entries: Vec<u16>,
    earlier_entries: Vec<u16>,
}

impl Relocation {
    pub(super) fn renewed(&mut self) -> Self {
        let Self { movable, entries, .. } = std::mem::take(self);
        Self { movable, earlier_entries: entries, ..Self::default() }
    }
}

impl Language {
    fn moves_here(&self) -> bool {
        let relocation = &self.sjasmplus.relocation;
        relocation.open.is_some() && (!self.layout.is_in_phase || relocation.is_within_phase)
    }

    /// What the second working-out adds to `$`.
    pub(super) fn shift_of_here(&self) -> i64 {
        let relocation = &self.sjasmplus.relocation;
        if relocation.is_shifting && self.moves_here() { relocation.distance } else { 0 }
    }

    pub(in crate::asm) fn shift_of(&self, label: &str) -> i64 {
        let relocation = &self.sjasmplus.relocation;
        if relocation.is_shifting && relocation.movable.contains(label) { relocation.distance } else { 0 }
    }

    pub(super) fn unshifted<T>(&mut self, evaluate: impl FnOnce(&mut Self) -> T) -> T {
        let is_shifting = std::mem::take(&mut self.sjasmplus.relocation.is_shifting);
        let result = evaluate(self);
        self.sjasmplus.relocation.is_shifting = is_shifting;
        result
    }

    /// How much a value grows when the labels move, if a block is open.
    fn growth<'a>(&mut self, asm: &mut Assembler<'a>, tokens: &[Token<'a>]) -> Option<i64> {
        self.sjasmplus.relocation.open?;
        let [plain, shifted] = [false, true].map(|is_shifting| {
            self.sjasmplus.relocation.is_shifting = is_shifting;
            asm.without_reports(|asm| self.target(asm, tokens)).ok().filter(|value| value.known)
        });
        self.sjasmplus.relocation.is_shifting = false;
        Some(shifted?.number.wrapping_sub(plain?.number)).filter(|&growth| growth != 0)
    }

    /// Looks at the value of an `equ`, before its name is defined.
    pub(in crate::asm) fn note_assigned<'a>(&mut self, asm: &mut Assembler<'a>, tokens: &[Token<'a>]) {
        self.sjasmplus.relocation.next_moves = Some(self.moves(asm, tokens));
    }

    pub(super) fn moves<'a>(&mut self, asm: &mut Assembler<'a>, tokens: &[Token<'a>]) -> bool {
        self.growth(asm, tokens) == Some(self.sjasmplus.relocation.distance)
    }

    /// Says whether the next label moves, if that does not follow from where it stands.
    pub(super) fn set_next_moves(&mut self, moves: Option<bool>) {
        self.sjasmplus.relocation.next_moves = moves;
    }

    pub(in crate::asm) fn note_movable(&mut self, name: &str, binding: Binding) {
        let moves = self
            .sjasmplus
            .relocation
            .next_moves
            .take()
            .unwrap_or(binding == Binding::Label && self.moves_here());
        let movable = &mut self.sjasmplus.relocation.movable;
        if moves {
            movable.insert(name.to_owned());
        } else if !movable.is_empty() {
            movable.remove(name);
        }
    }

    /// Which byte of a value of `size` bytes the table must name, if it moves.
    pub(super) fn moved_byte<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        tokens: &[Token<'a>],
        size: usize,
    ) -> Option<usize> {
        let (growth, distance) = (self.growth(asm, tokens)?, self.sjasmplus.relocation.distance);
        let place = match size {
            2 if growth == distance => Some(usize::from(distance == WHOLE_PAGES)),
            1 | 2 if distance == WHOLE_PAGES && growth == distance >> 8 => Some(0),
            1 if distance == WHOLE_PAGES && growth == distance => Some(1),
            _ => None,
        };
        if place.is_none() {
            asm.report(Diagnostic::warning(
                span_of(tokens),
                "moving the program changes this in a way that the table cannot tell",
            ));
        }
        place
    }

    /// Enters a value that will lie `offset` bytes ahead, if it moves.
    pub(in crate::asm) fn note_relocation<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        tokens: &[Token<'a>],
        offset: usize,
        size: usize,
    ) {
        if let Some(byte) = self.moved_byte(asm, tokens, size) {
            self.add_relocation(asm, offset + byte);
        }
    }

    pub(super) fn add_relocation(&mut self, asm: &Assembler, offset: usize) {
        let here = if self.moves_here() { asm.here() } else { asm.load_address() };
        let relocation = &mut self.sjasmplus.relocation;
        relocation.entries.extend(relocation.open.map(|_| (here as usize + offset) as u16));
    }

    pub(super) fn start_relocation<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        word: Token<'a>,
        operands: &[Token<'a>],
    ) -> Parsed {
        let is_high = operands.first().is_some_and(|mode| is_spelt(*mode, "high"));
        let (relocation, distance) =
            (&mut self.sjasmplus.relocation, if is_high { WHOLE_PAGES } else { ANY_DISTANCE });
        if relocation.open.replace(word.span).is_some() {
            return Err(word.blame("stands within another block").into());
        }
        relocation.is_within_phase = self.layout.is_in_phase;
        match std::mem::replace(&mut relocation.distance, distance) {
            0 => {}
            earlier if earlier == distance => return none(word, &operands[is_high.into()..]),
            _ => return Err(word.blame("cannot mix `high` blocks with others").into()),
        }
        let count = asm.recall(COUNT).unwrap_or(0);
        asm.recall(TABLE);
        for (name, number) in [("relocate_count", count), ("relocate_size", 2 * count)] {
            asm.define(Token { text: name, ..word }, Value::constant(number), Binding::Variable);
        }
        none(word, &operands[is_high.into()..])
    }

    pub(super) fn stop_relocation(&mut self, word: Token) -> Parsed {
        let open = self.sjasmplus.relocation.open.take();
        open.map(drop).ok_or_else(|| word.blame("has no `relocate_start` before it").into())
    }

    /// `relocate_table base`.
    pub(super) fn relocation_table<'a>(&mut self, asm: &mut Assembler<'a>, operands: &[Token<'a>]) -> Parsed {
        let base = if operands.is_empty() { 0 } else { self.word(asm, operands)? };
        asm.recall(TABLE);
        let entries = self.sjasmplus.relocation.earlier_entries.iter();
        let bytes = Vec::from_iter(entries.flat_map(|entry| entry.wrapping_sub(base).to_le_bytes()));
        self.emit(asm, &bytes, Content::Data);
        Ok(())
    }

    pub(super) fn end_relocation(&mut self, asm: &mut Assembler, span: Span) {
        let relocation = &self.sjasmplus.relocation;
        if let Some(open) = relocation.open {
            asm.report(asmlab_asm::never_closed(open, "relocate_start", "relocate_end"));
        }
        if relocation.distance != 0 {
            // The engine makes another pass if either note has changed.
            let fingerprint = FxBuildHasher.hash_one((&relocation.entries, relocation.movable.len()));
            asm.note(TABLE, fingerprint.cast_signed(), span);
            asm.note(COUNT, relocation.entries.len() as i64, span);
        }
    }
}
