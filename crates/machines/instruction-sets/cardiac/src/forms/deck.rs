//! Reading decks: one card a line, for a blank machine that starts at cell 00.

use std::collections::BTreeMap;

use asmlab_core::{Address, Assembly, Content, Diagnostic, Placed, RawFile, Span};

use crate::isa::{self, Operation, Word};
use crate::load::report;
use crate::{Contents, card};

/// The cards that build the loader: a loop in cells 00 to 02, which reads pairs of an address and a word.
pub(crate) const BOOTSTRAP: [Word; 2] = [Operation::Inp.on(LAST_LOADER_CELL), Operation::Jmp.on(0)];
pub(crate) const LAST_LOADER_CELL: Address = 2;

/// The three cells that replace the loader with two more cards, and then jump to `start`.
pub(crate) fn second_stage(start: Address) -> [Word; 3] {
    [Operation::Inp.on(1), Operation::Inp.on(2), Operation::Jmp.on(start)]
}

/// Reads a deck and maps the cells that it will load to their cards. Returns the cell that it then jumps to.
pub(crate) fn read(files: &[RawFile], assembly: &mut Assembly) -> Option<Address> {
    let spans = read_cards(files, assembly);
    let program = &mut assembly.program;
    program.own.edit::<Contents>().loads_itself = true;
    let loading = Loading::of(&Contents::of(program).cards);
    for (address, (word, index)) in loading.cells {
        program.own.edit::<Contents>().cells.insert(address, word);
        let content = Some(Content::Data);
        let span = spans[index];
        program.placed.push(Placed { address, size: 1, item_size: 1, content, span, expansion: None });
    }
    loading.start
}

/// Adds the cards in `files` to the program's, and returns their places.
pub(crate) fn read_cards(files: &[RawFile], assembly: &mut Assembly) -> Vec<Span> {
    const HELP: &str = "a line of a deck holds one number from -999 to 999; a comment starts with `;`";
    let mut spans = Vec::new();
    for file in files {
        let id = assembly.program.sources.add(file);
        let source = assembly.program.sources.file(id).clone();
        for (number, line) in (1..).zip(source.text.trim_end().lines()) {
            let (span, text) = (Span::new(id, source.line_range(number)), card::without_comment(line));
            match card::read(text) {
                Ok(None) if text.len() < line.len() => {}
                Ok(card) => {
                    assembly.program.own.edit::<Contents>().cards.push(card);
                    spans.push(span);
                }

                Err(cause) => report(assembly, Diagnostic::error(span, cause).with_help(HELP)),
            }
        }
    }
    spans
}

/// What the usual loader does with some cards. Other cards load nothing that can be foreseen.
#[derive(Default)]
pub(crate) struct Loading {
    /// Each cell's word, and the index of its card.
    cells: BTreeMap<Address, (Word, usize)>,
    pub(crate) start: Option<Address>,
    /// How many cards it takes.
    pub(crate) length: usize,
}

impl Loading {
    pub(crate) fn of(cards: &[Option<Word>]) -> Self {
        let mut loading = Self::default();
        if !cards.starts_with(&BOOTSTRAP.map(Some)) {
            return loading;
        }
        loading.length = BOOTSTRAP.len();
        while let (None, Some(&first)) = (loading.start, cards.get(loading.length)) {
            let second = cards.get(loading.length + 1).copied().flatten();
            match (first.and_then(isa::decode), second) {
                (Some((Operation::Jmp, start)), _) => {
                    loading.start = Some(start).filter(|&start| start != 0);
                    loading.length += 1;
                    continue;
                }
                (Some((Operation::Inp, LAST_LOADER_CELL)), Some(word)) => match isa::decode(word) {
                    Some((Operation::Jmp, start)) => loading.start = Some(start).filter(|&start| start != 0),
                    _ => break,
                },
                (Some((Operation::Inp, cell)), Some(word)) => {
                    loading.cells.insert(cell, (word, loading.length + 1));
                }
                _ => {
                    // The blank card that ends the manual's decks.
                    loading.length += usize::from(first.is_none());
                    break;
                }
            }
            loading.length += 2;
        }
        loading.follow_second_stage(cards);
        loading
    }

    fn follow_second_stage(&mut self, cards: &[Option<Word>]) -> Option<()> {
        let stage = self.start?;
        let words = [0, 1, 2].map(|offset| self.cells.get(&(stage + offset)).map(|&(word, _)| word));
        let (_, start) = isa::decode(words[2]?)?;
        let &[Some(first), Some(second), ..] = &cards[self.length..] else { return None };
        (words == second_stage(start).map(Some)).then(|| {
            self.cells.retain(|cell, _| !(stage..stage + 3).contains(cell));
            self.cells.extend([(1, (first, self.length)), (2, (second, self.length + 1))]);
            (self.start, self.length) = (Some(start), self.length + 2);
        })
    }
}
