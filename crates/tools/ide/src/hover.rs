//! What there is to say about a word.

use asmlab_core::disassembly::made_by;
use asmlab_core::text::counted;
use asmlab_core::{Address, Content, Decoded, Form, Meaning, Placed, Span};

use crate::words::Word;
use crate::{Analysis, Piece, Place};

const MOST_ROWS: usize = 12;
const LONGEST_LINE: usize = 200;

impl Analysis {
    /// The word at a place, and pairs of some code and what it means. Either of a pair may be empty.
    pub fn hover(&self, place: Place) -> Option<(Span, Vec<Form>)> {
        let (word, line) = (self.word_at(place)?, self.line_at(place));
        let (text, name) = (self.text(word.span), self.name_at(place));
        if matches!(word.piece, Piece::Comment | Piece::String) {
            return None;
        }
        let mut forms = Vec::from_iter(name.map(|(_, defined)| self.about_name(defined)));
        if let Some(language) = self.language(place.file) {
            let is_own =
                name.is_some_and(|(_, defined)| !self.program.sources.file(defined.file).is_built_in());
            if !is_own {
                let typed = name.and_then(|(_, defined)| self.about_meaning(defined));
                forms = language.help(text).into_iter().chain(typed.map(|it| (String::new(), it))).collect();
            }
        } else {
            match word.piece {
                _ if name.is_some() => {}
                Piece::Instruction => {
                    let calls = self.call_made_by(line).unwrap_or_default();
                    forms = if calls.len() == 1 {
                        calls
                    } else {
                        [self.target.instruction_help(text), calls].concat()
                    }
                }
                Piece::Directive => forms = self.glossary().directive(text),
                Piece::Register => forms.extend(self.about_register(text)),
                _ => forms.extend(self.about_number(word)),
            }
            if word.piece != Piece::Label {
                forms.splice(..0, self.call_chosen_by(line));
            }
            if word.is_operation() {
                forms.splice(..0, self.about_code(line));
            }
        }
        (!forms.is_empty()).then_some((name.map_or(word.span, |(span, _)| span), forms))
    }

    /// The same for each word of a line.
    pub fn hovers_in_line(&self, place: Place) -> impl Iterator<Item = (Span, Vec<Form>)> {
        let words = self.words_in(self.line_at(place)).iter().take(LONGEST_LINE);
        words.filter_map(|word| self.hover(Place::start_of(word.span)))
    }

    /// Its line, and then its value and its comments.
    pub(crate) fn about_name(&self, definition: Span) -> Form {
        let line = self.line_at(Place::start_of(definition));
        let comment_in = |line| self.words_in(line).last().filter(|word| word.piece == Piece::Comment);
        let own = comment_in(line).filter(|comment| comment.span.start >= definition.end);
        let code = self.text(Span { end: own.map_or(line.end, |it| it.span.start), ..line });
        let earlier =
            (1..self.program.sources.line_of(line)).rev().map(|number| self.line(line.file, number));
        let above = earlier.map_while(|line| comment_in(line).filter(|_| self.words_in(line).len() == 1));
        // Those above a line are about the first name in it, and not about its parameters.
        let is_first = self.names().within(line).is_some_and(|(first, _)| first == definition);
        let mut comments = Vec::from_iter(above.take(if is_first { MOST_ROWS } else { 0 }));
        comments.reverse();
        let is_mark = |c: char| c.is_whitespace() || "#;/*|=-".contains(c);
        let comments =
            comments.into_iter().chain(own).map(|it| self.text(it.span).trim_matches(is_mark).to_owned());
        let lines =
            self.about_meaning(definition).into_iter().chain(comments).filter(|line| !line.is_empty());
        (format!("{:.LONGEST_LINE$}", code.trim()), Vec::from_iter(lines).join("\n"))
    }

    pub(crate) fn about_meaning(&self, definition: Span) -> Option<String> {
        Some(match self.program.definitions.get(&definition)? {
            &Meaning::Label(address) => {
                let data = self.program.placed_at(address).filter(|it| it.content != Some(Content::Code));
                let size =
                    data.filter(|_| !self.program.space.is_decimal).map(|it| counted(it.size.into(), "byte"));
                let place = self.program.space.literal(address);
                size.map_or(format!("At {place}"), |size| format!("{size} at {place}"))
            }
            &(Meaning::Constant(value) | Meaning::Counter(value)) => in_other_bases(value),
            Meaning::Text(text) => format!("Stands for `{text:.LONGEST_LINE$}`"),
            Meaning::Macro => "A macro".to_owned(),
            Meaning::Typed(of) => format!("Of type `{of}`"),
        })
    }

    pub(crate) fn about_register(&self, word: &str) -> Option<Form> {
        let (usual, glossary) = (self.target.register_named(word)?, self.glossary());
        let (_, role) = glossary.registers.iter().find(|(name, _)| name == usual)?;
        let mut numbered =
            glossary.numbered.iter().flat_map(|start| (0..32).map(move |it| format!("{start}{it}")));
        let other = numbered.find(|name| self.target.register_named(name) == Some(usual));
        Some((other.map_or(usual.to_owned(), |other| format!("{usual} = {other}")), role.clone()))
    }

    fn about_number(&self, word: Word) -> Option<Form> {
        let is_negative =
            self.program.sources.file(word.span.file).text[..word.span.start as usize].ends_with('-');
        let value = self.value_of(word)?;
        Some((String::new(), in_other_bases(if is_negative { value.wrapping_neg() } else { value })))
    }

    /// The instructions that a line has become. For one in a macro, they are those of its first use.
    fn about_code(&self, line: Span) -> Option<Form> {
        let is_here = |span: Span| span.file == line.file && (line.start..=line.end).contains(&span.start);
        let is_own = |it: &&Placed| is_here(it.span) || is_here(self.program.visible_site(it));
        let mut own = self
            .program
            .placed
            .iter()
            .filter(|it| it.content == Some(Content::Code))
            .filter(is_own)
            .peekable();
        let first = **own.peek()?;
        let own = own.filter(|it| !is_here(first.span) || it.expansion == first.expansion);
        let made =
            Vec::from_iter(own.flat_map(|it| made_by(self.target, &self.program, it)).take(MOST_ROWS + 1));
        let mut rows =
            Vec::from_iter(made.iter().take(MOST_ROWS).map(|(address, it)| self.code_row(*address, it)));
        rows.extend((made.len() > MOST_ROWS).then(|| "...".to_owned()));
        if let ([(address, _)], Some(anatomy)) = (&made[..], self.target.abilities().anatomy) {
            let (mut names, mut bits) = (String::new(), String::new());
            for field in anatomy.fields(self.program.bytes_at(*address)) {
                let digits = format!("{:01$b}", field.value, field.bits.count());
                let width = digits.len().max(field.name.len()) + 1;
                names += &format!("{:width$}", field.name);
                bits += &format!("{digits:width$}");
            }
            rows.extend(
                [names, bits].map(|row| row.trim_end().to_owned()).into_iter().filter(|row| !row.is_empty()),
            );
        }
        (!rows.is_empty()).then(|| (rows.join("\n"), String::new()))
    }

    fn code_row(&self, address: Address, decoded: &Decoded) -> String {
        let timing = self.target.abilities().timing.and_then(|it| it.timing(self.program.bytes_at(address)));
        let cycles = timing.map(|cycles| format!("  ({cycles} {}s)", self.target.facts().cycle_name));
        let (place, text) =
            (self.program.space.digits(address), decoded.text_with(|it| self.program.describe(it)));
        format!("{place}  {}  {text}{}", decoded.encoding, cycles.unwrap_or_default())
    }
}

fn in_other_bases(value: i64) -> String {
    let bits = i32::try_from(value).map_or(value.cast_unsigned(), |value| value.cast_unsigned().into());
    let binary = if bits <= 0xffff { format!(" = {bits:#b}") } else { String::new() };
    let letter =
        u8::try_from(value).ok().filter(u8::is_ascii_graphic).map(|it| format!(" = '{}'", char::from(it)));
    format!("{value} = {bits:#x}{binary}{}", letter.unwrap_or_default())
}
