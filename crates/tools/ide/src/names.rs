//! Which words are one name.
//!
//! The assembler tells that exactly for all that it has evaluated. The rest is matched by spelling: names in lines with
//! mistakes, in branches that are left out, in macros that are never used, and after directives such as `.globl`.

use std::collections::BTreeMap;

use asmlab_core::{FileId, Meaning, Program, Span, Target};

use crate::words::{Place, Word, words_of};
use crate::{Analysis, Piece};

pub(crate) struct Names {
    pub(crate) words: BTreeMap<FileId, Vec<Word>>,
    /// From each occurrence of a name, its definition too, to that definition.
    pub(crate) occurrences: BTreeMap<Span, Span>,
}

impl Names {
    pub(crate) fn new(target: &dyn Target, program: &Program) -> Self {
        let text = |span| program.sources.text(span);
        let is_name =
            |span| !text(span).is_empty() && !text(span).contains(|c: char| c.is_whitespace() || c == ',');
        let mut firsts = BTreeMap::new();
        let mut occurrences = BTreeMap::new();
        for (&span, meaning) in program.definitions.iter().filter(|&(&span, _)| is_name(span)) {
            let may_repeat = matches!(meaning, Meaning::Macro | Meaning::Counter(_) | Meaning::Text(_));
            let first =
                if may_repeat { *firsts.entry((span.file, text(span))).or_insert(span) } else { span };
            occurrences.insert(span, first);
        }
        // The use of an equivalent or of a parameter also refers to whatever that stands for, which is another name.
        for (&used, &defined) in &program.references {
            if is_name(used) && is_name(defined) && is_spelling_of(text(used), text(defined)) {
                let first = *occurrences.entry(defined).or_insert(defined);
                occurrences.entry(used).or_insert(first);
            }
        }
        let own = program.sources.files().filter(|(_, file)| !file.is_built_in());
        let words = own.map(|(file, _)| (file, words_of(target, program, file))).collect();
        let mut names = Self { words, occurrences };
        names.match_the_rest(program);
        names
    }

    fn match_the_rest(&mut self, program: &Program) {
        let text = |span| program.sources.text(span);
        let mut by_spelling = BTreeMap::<String, Vec<Span>>::new();
        for (&span, _) in self.occurrences.iter().filter(|(span, first)| span == first) {
            by_spelling.entry(text(span).to_lowercase()).or_default().push(span);
        }
        let mut rest =
            Vec::from_iter(self.words.values().flatten().filter(|word| self.within(word.span).is_none()));
        rest.sort_by_key(|word| word.piece != Piece::Label);
        // A compiler that has read the whole program has left only names that are not defined.
        let is_complete = program.definitions.values().any(|meaning| matches!(meaning, Meaning::Typed(_)));
        let mut found = Vec::new();
        for &Word { span, piece } in rest {
            let before = &program.sources.file(span.file).text[..span.start as usize];
            if text(span).starts_with(|c: char| c.is_ascii_digit()) || before.ends_with('\\') {
                continue;
            }
            let spelling = match piece {
                Piece::Directive => {
                    text(span).split_once('.').filter(|it| !it.0.is_empty()).map_or(text(span), |it| it.0)
                }
                Piece::Name | Piece::Label => text(span),
                _ => continue,
            };
            let span = Span { end: span.start + spelling.len() as u32, ..span };
            let alike = by_spelling.entry(spelling.to_lowercase()).or_default();
            let fits = |defined: &&Span| {
                let is_text =
                    matches!(program.definitions.get(defined), Some(Meaning::Macro | Meaning::Text(_)));
                !is_complete && (is_text || piece != Piece::Directive)
            };
            // They are in order, and a local label may have thousands of namesakes.
            let middle = alike.partition_point(|it| *it < span);
            let near = alike[middle.saturating_sub(4)..alike.len().min(middle + 4)].iter().filter(fits);
            let distance =
                |it: &&Span| (text(**it) != spelling, it.file != span.file, it.start.abs_diff(span.start));
            match near.min_by_key(distance).copied() {
                Some(defined) => found.push((span, defined)),
                None if piece == Piece::Label => {
                    alike.insert(middle, span);
                    found.push((span, span));
                }
                None => {}
            }
        }
        self.occurrences.extend(found);
    }

    /// The first occurrence that starts within a word, and its definition.
    pub(crate) fn within(&self, word: Span) -> Option<(Span, Span)> {
        let (first, last) = (Span { end: 0, ..word }, Span { start: word.end, end: 0, ..word });
        self.occurrences.range(first..last).next().map(|(&span, &defined)| (span, defined))
    }

    pub(crate) fn definitions(&self) -> impl Iterator<Item = Span> {
        self.occurrences.iter().filter(|(span, first)| span == first).map(|(&span, _)| span)
    }
}

/// A use may have a module or a record before the name, and `1f` and `1b` refer to `1`.
fn is_spelling_of(used: &str, defined: &str) -> bool {
    let (used, defined) = (used.to_lowercase(), defined.trim_start_matches('@').to_lowercase());
    let is_qualified =
        |before: &str| before.is_empty() || before.ends_with(['.', '-', '@']) || defined.starts_with('.');
    used.strip_suffix(&defined).is_some_and(is_qualified)
        || (defined.starts_with(|c: char| c.is_ascii_digit()) && used.starts_with(&defined))
}

impl Analysis {
    /// The name at a place, or just before it, and its definition.
    pub fn name_at(&self, Place { file, offset }: Place) -> Option<(Span, Span)> {
        let mut before = self.names().occurrences.range(..=Span { file, start: offset, end: u32::MAX });
        let (&span, &defined) = before.next_back()?;
        (span.file == file && offset <= span.end).then_some((span, defined))
    }

    /// Where the name at a place is defined, or the start of the file that its line includes.
    pub fn definition(&self, place: Place) -> Option<Span> {
        self.name_at(place).map(|(_, defined)| defined).or_else(|| {
            let line = self.text(self.line_at(place)).replace('\\', "/").to_lowercase();
            let is_named = |path: &str| {
                let name = path.rsplit(['/', '\\']).next().unwrap_or(path).to_lowercase();
                line.split(|c: char| c.is_whitespace() || "/\"'<>()".contains(c)).any(|word| word == name)
            };
            let mut others = self.program.sources.files().filter(|&(id, _)| id != place.file);
            others.find(|(_, file)| is_named(&file.name)).map(|(id, _)| Span::new(id, 0..0))
        })
    }

    /// Every occurrence of a name, in order, with its definition among them.
    pub fn occurrences(&self, definition: Span) -> impl Iterator<Item = Span> {
        self.names().occurrences.iter().filter(move |&(_, &it)| it == definition).map(|(&span, _)| span)
    }
}
