//! The operands of the instruction, macro or call that is being typed.

use std::ops::Range;

use asmlab_core::{Form, Span};

use crate::{Analysis, Piece, Place};

/// One way to write it.
pub struct Hint {
    pub usage: String,
    pub effect: String,
    /// Their places in `usage`.
    pub operands: Vec<Range<usize>>,
    /// The one that is being typed, if it has so many.
    pub present: Option<usize>,
}

impl Analysis {
    /// The ways to write what is being typed at a place. Those that have enough operands come first.
    pub fn hints(&self, place: Place) -> Vec<Hint> {
        let is_compiled = self.language(place.file).is_some();
        let found = if is_compiled { self.enclosing_call(place) } else { self.enclosing_statement(place) };
        let (forms, count) = found.unwrap_or_default();
        let hint = |(usage, effect): Form| {
            let operands = operands_of(&usage, is_compiled);
            let repeated = operands
                .iter()
                .position(|it| usage[it.clone()].starts_with("..."))
                .map(|it| it.saturating_sub(1));
            let present = repeated.map(|last| last.min(count)).or((count < operands.len()).then_some(count));
            Hint { usage, effect, operands, present }
        };
        let mut hints = Vec::from_iter(forms.into_iter().map(hint));
        hints.sort_by_key(|hint| hint.present.is_none());
        hints
    }

    /// The forms, and how many operands are complete.
    fn enclosing_statement(&self, place: Place) -> Option<(Vec<Form>, usize)> {
        let before = Span { end: place.offset, ..self.line_at(place) };
        let (operation, _) =
            self.statement(before).filter(|(operation, _)| operation.span.end < place.offset)?;
        self.words_in(before).iter().all(|word| word.piece != Piece::Comment).then_some(())?;
        let (mut depth, mut count) = (0, 0);
        let name = self.names().within(operation.span).map(|(_, defined)| defined);
        for (_, sign) in self.signs(Span { start: operation.span.end, ..before }) {
            depth += i32::from(sign == '(') - i32::from(sign == ')');
            // A macro's arguments may all be in brackets.
            count += usize::from(sign == ',' && depth <= i32::from(name.is_some()));
        }
        let word = self.text(operation.span);
        let forms = match name {
            Some(defined) => {
                let (line, meaning) = self.about_name(defined);
                let rest = line.split_once(self.text(defined)).map_or("", |(_, rest)| rest);
                let words = rest.split(|c: char| c.is_whitespace() || ",():".contains(c));
                let parameters = words.filter(|it| !it.is_empty() && !it.eq_ignore_ascii_case("macro"));
                vec![(format!("{word} {}", Vec::from_iter(parameters).join(", ")), meaning)]
            }
            None if operation.piece == Piece::Instruction => self.target.instruction_help(word),
            None => self.glossary().directive(word),
        };
        Some((forms, count))
    }

    fn enclosing_call(&self, place: Place) -> Option<(Vec<Form>, usize)> {
        let before = Span { end: place.offset, ..self.top_level_form(place) };
        let words = self.words_in(before).iter().filter(|word| word.piece != Piece::Comment);
        let brackets = self
            .signs(before)
            .filter(|&(_, sign)| "()[]".contains(sign))
            .map(|(at, sign)| (at, Some(sign), at + 1));
        let mut items =
            Vec::from_iter(words.map(|word| (word.span.start, None, word.span.end)).chain(brackets));
        items.sort_unstable();
        // Each open list, with its start and the items that are complete.
        let mut open = Vec::<(u32, usize)>::new();
        for (start, bracket, end) in items {
            match bracket {
                Some('(' | '[') => open.push((start, 0)),
                _ => {
                    open.truncate(open.len().saturating_sub(bracket.is_some().into()));
                    open.last_mut()
                        .into_iter()
                        .for_each(|(_, count)| *count += usize::from(end < place.offset));
                }
            }
        }
        let (start, count) = open.pop()?;
        let head =
            self.word_at(Place { offset: start + 1, ..place }).filter(|word| word.span.start > start)?;
        let own = self
            .names()
            .within(head.span)
            .filter(|(_, it)| !self.program.sources.file(it.file).is_built_in());
        let forms = match own {
            Some((_, defined)) => vec![(self.header_of(defined)?, self.about_name(defined).1)],
            None => self.language(place.file)?.help(self.text(head.span)),
        };
        Some((forms, count.checked_sub(1)?))
    }

    /// The list that starts with a function's name in its definition.
    fn header_of(&self, definition: Span) -> Option<String> {
        let text = &self.program.sources.file(definition.file).text;
        let (start, mut depth) = (text[..definition.start as usize].strip_suffix('(')?.len(), 0);
        let length = text[start..].find(|c| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            depth == 0
        })?;
        Some(Vec::from_iter(text[start..=start + length].split_whitespace()).join(" "))
    }

    /// The start of the last line up to a place that starts with a bracket.
    pub(crate) fn top_level_form(&self, Place { file, offset }: Place) -> Span {
        let start =
            self.program.sources.file(file).text[..offset as usize].rfind("\n(").map_or(0, |at| at + 1);
        Span::new(file, start..start)
    }
}

/// What follows the first word of a usage, cut at the commas or else the spaces that lie in no brackets.
fn operands_of(usage: &str, is_compiled: bool) -> Vec<Range<usize>> {
    let (usage, cut) =
        if is_compiled { (usage.strip_suffix(')').unwrap_or(usage), ' ') } else { (usage, ',') };
    let Some(mut start) = usage.find(' ') else { return Vec::new() };
    let (mut operands, mut depth, first) = (Vec::new(), 0, start);
    for (at, sign) in usage.char_indices().filter(|&(at, _)| at > first).chain([(usage.len(), cut)]) {
        depth += i32::from(sign == '(') - i32::from(sign == ')');
        if sign == cut && depth == 0 {
            let operand = usage[start + 1..at].trim_start();
            operands.extend((!operand.is_empty()).then_some(at - operand.len()..at));
            start = at;
        }
    }
    operands
}
