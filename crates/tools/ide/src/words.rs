//! The words of a source, and what each is in its program.

use asmlab_core::text::parse_signed;
use asmlab_core::{Content, FileId, Language, Meaning, Program, Span, Target};

use crate::{Analysis, Highlighter, Piece};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub file: FileId,
    /// It lies between two characters.
    pub offset: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Word {
    pub(crate) span: Span,
    pub(crate) piece: Piece,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Comment,
    String,
    Number,
    Instruction,
    Register,
    Directive,
    Macro,
    /// A label of code, or a function.
    Code,
    /// A label of data, or a variable.
    Data,
    Constant,
    Type,
}

/// The highlighter's pieces, mended where the assembler knows that a line starts with a name that has no colon.
pub(crate) fn words_of(target: &dyn Target, program: &Program, file: FileId) -> Vec<Word> {
    let source = program.sources.file(file);
    let (mut highlighter, mut words) = (Highlighter::new(target, &source.text), Vec::new());
    for line in (1..=source.lines()).map(|line| source.line_range(line)) {
        let first = words.len();
        words.extend(highlighter.pieces(&source.text[line.clone()]).into_iter().map(|(range, piece)| Word {
            span: Span::new(file, line.start + range.start..line.start + range.end),
            piece,
        }));
        if let [name, rest @ ..] = &mut words[first..]
            && name.is_operation()
            && program.definitions.contains_key(&name.span)
        {
            name.piece = Piece::Label;
            if let Some(next) = rest.first_mut().filter(|next| next.piece == Piece::Name) {
                let is_known = !target.instruction_help(program.sources.text(next.span)).is_empty();
                next.piece = if is_known { Piece::Instruction } else { Piece::Directive };
            }
        }
    }
    words
}

impl Word {
    pub(crate) fn is_operation(&self) -> bool {
        matches!(self.piece, Piece::Instruction | Piece::Directive)
    }
}

impl Analysis {
    /// The words of a file that deserve a colour, in order.
    pub fn roles(&self, file: FileId) -> impl Iterator<Item = (Span, Role)> {
        let is_compiled = self.language(file).is_some();
        self.words(file).iter().filter_map(move |word| {
            let role = match (word.piece, self.names().within(word.span)) {
                (Piece::Comment, _) => Role::Comment,
                (Piece::String, _) => Role::String,
                (Piece::Register, _) if is_compiled => Role::Type,
                (_, Some((span, defined))) => {
                    return Some((Span { end: span.end.min(word.span.end), ..span }, self.role_of(defined)));
                }
                (Piece::Number | Piece::Label, _) => Role::Number,
                (Piece::Instruction, _) => Role::Instruction,
                (Piece::Register, _) => Role::Register,
                (Piece::Directive, _) => Role::Directive,
                (Piece::Name, _) => return None,
            };
            Some((word.span, role))
        })
    }

    pub(crate) fn role_of(&self, definition: Span) -> Role {
        match self.program.definitions.get(&definition) {
            Some(&Meaning::Label(address)) => match self.program.placed_at(address) {
                Some(placed) if placed.content != Some(Content::Code) => Role::Data,
                _ => Role::Code,
            },
            Some(Meaning::Constant(_) | Meaning::Counter(_) | Meaning::Text(_)) => Role::Constant,
            Some(Meaning::Macro) => Role::Macro,
            Some(Meaning::Typed(of)) if !of.starts_with("(->") => Role::Data,
            None if self.language(definition.file).is_some()
                && self.text(definition).starts_with(char::is_uppercase) =>
            {
                Role::Type
            }
            Some(Meaning::Typed(_)) | None => Role::Code,
        }
    }

    pub(crate) fn language(&self, file: FileId) -> Option<&dyn Language> {
        self.target.language_of(&self.program.sources.file(file).text)
    }

    pub(crate) fn words(&self, file: FileId) -> &[Word] {
        self.names().words.get(&file).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn words_in(&self, span: Span) -> &[Word] {
        let words = self.words(span.file);
        let [first, end] =
            [span.start, span.end].map(|at| words.partition_point(|word| word.span.start < at));
        &words[first..end]
    }

    /// The word at a place, or just before it.
    pub(crate) fn word_at(&self, Place { file, offset }: Place) -> Option<Word> {
        let words = self.words(file);
        words[..words.partition_point(|word| word.span.start <= offset)]
            .last()
            .filter(|it| offset <= it.span.end)
            .copied()
    }

    pub(crate) fn line_at(&self, Place { file, offset }: Place) -> Span {
        self.line(file, self.program.sources.file(file).line_of(offset))
    }

    pub(crate) fn line(&self, file: FileId, number: usize) -> Span {
        Span::new(file, self.program.sources.file(file).line_range(number))
    }

    /// The instruction, directive or macro of a line of assembly, and the words of its operands.
    pub(crate) fn statement(&self, line: Span) -> Option<(Word, &[Word])> {
        let words = self.words_in(line);
        let (&operation, operands) = words[words.iter().position(Word::is_operation)?..].split_first()?;
        Some((operation, &operands[..operands.iter().take_while(|it| it.piece != Piece::Comment).count()]))
    }

    /// The number that a word stands for.
    pub(crate) fn value_of(&self, word: Word) -> Option<i64> {
        let number = |text: &str| {
            let binary =
                text.strip_prefix("0b").or(text.strip_prefix('%')).map(|bits| u64::from_str_radix(bits, 2));
            binary.map_or_else(|| parse_signed(text), Result::ok).map(u64::cast_signed)
        };
        match self.names().within(word.span).and_then(|(_, defined)| self.program.definitions.get(&defined)) {
            Some(&(Meaning::Constant(value) | Meaning::Counter(value))) => Some(value),
            Some(&Meaning::Label(address)) => Some(address.into()),
            Some(Meaning::Text(text)) => number(text),
            _ => number(self.text(word.span)),
        }
    }

    /// The characters of a stretch that lie in no word, string or comment, each with its offset.
    pub(crate) fn signs(&self, span: Span) -> impl Iterator<Item = (u32, char)> {
        let mut words = self.words_in(span).iter().peekable();
        let all = self.text(span).char_indices().map(move |(at, sign)| (span.start + at as u32, sign));
        all.filter(move |&(at, _)| {
            while words.next_if(|word| word.span.end <= at).is_some() {}
            words.peek().is_none_or(|word| at < word.span.start)
        })
    }
}

impl Place {
    pub(crate) fn start_of(span: Span) -> Self {
        Self { file: span.file, offset: span.start }
    }
}
