//! What could be typed at a place.

use std::collections::BTreeSet;

use asmlab_core::{Form, Language, Span};
use asmlab_registry::Glossary;

use crate::colours::{ends_symbol, is_word};
use crate::{Analysis, Piece, Place, Role};

pub struct Completions {
    /// The part of a word before the place, which a choice replaces. The list is not narrowed to it.
    pub typed: Span,
    /// The likelier kinds first.
    pub items: Vec<Completion>,
}

pub struct Completion {
    pub text: String,
    pub role: Role,
    /// A few words for the list.
    pub detail: String,
}

impl Analysis {
    pub fn completions(&self, place: Place) -> Completions {
        let (line, language) = (self.line_at(place), self.language(place.file));
        let before = self.text(Span { end: place.offset, ..line });
        let rest = before.trim_end_matches(|c| if language.is_some() { !ends_symbol(c) } else { is_word(c) });
        let typed = Span { start: line.start + rest.len() as u32, end: place.offset, ..line };
        let is_prose =
            self.word_at(place).is_some_and(|word| matches!(word.piece, Piece::Comment | Piece::String))
                || self.signs(Span { end: place.offset, ..line }).any(|(_, sign)| sign == '"');
        let mut items = match (language, self.statement(Span { end: typed.start, ..line })) {
            _ if is_prose => Vec::new(),
            (Some(language), _) => self.symbols(language, typed),
            (None, None) => self.operations(typed),
            (None, Some((operation, operands))) => {
                let has_comma = self.signs(Span { end: typed.start, ..line }).any(|(_, sign)| sign == ',');
                let calls = self.glossary().calls.iter().flat_map(|calls| &calls.list);
                let calls = calls.filter(|_| has_comma && self.sets_number_register(operation, operands));
                let calls = calls.map(|(number, meaning)| item(&number.to_string(), Role::Number, meaning));
                calls.chain(self.operands(typed)).collect()
            }
        };
        let mut seen = BTreeSet::new();
        items.retain(|item| seen.insert(item.text.clone()));
        Completions { typed, items }
    }

    fn operations(&self, typed: Span) -> Vec<Completion> {
        let summary =
            |forms: Vec<Form>| forms.into_iter().next().map(|(usage, effect)| format!("{usage}: {effect}"));
        let instructions = BTreeSet::from_iter(self.target.mnemonics()).into_iter().filter_map(|word| {
            Some(item(
                &self.in_case_of(typed, word),
                Role::Instruction,
                &summary(self.target.own_forms(word))?,
            ))
        });
        let directives = self.glossary().directives.iter().flat_map(|(usage, effect)| {
            let name = Glossary::name_in(usage);
            let sized =
                name.strip_suffix(".b/w/l").map(|stem| ["b", "w", "l"].map(|size| format!("{stem}.{size}")));
            let names = sized.map_or(vec![name.to_owned()], Vec::from).into_iter();
            names.map(move |name| {
                item(&self.in_case_of(typed, &name), Role::Directive, &format!("{usage}: {effect}"))
            })
        });
        let macros = self.defined(typed).filter(|it| it.role == Role::Macro);
        macros.chain(instructions).chain(directives).collect()
    }

    fn operands(&self, typed: Span) -> impl Iterator<Item = Completion> {
        let registers = self.glossary().registers.iter();
        let registers =
            registers.map(move |(name, role)| item(&self.in_case_of(typed, name), Role::Register, role));
        registers.chain(self.defined(typed).filter(|it| it.role != Role::Macro))
    }

    /// A compiled language's own words, its top-level names, and those bound earlier in the same top-level form.
    fn symbols(&self, language: &dyn Language, typed: Span) -> Vec<Completion> {
        let form = self.top_level_form(Place::start_of(typed));
        let is_visible = |defined: &Span| {
            let line = self.line_at(Place::start_of(*defined));
            let is_top = self.text(line).starts_with('(')
                && self.names().within(line).is_some_and(|it| it.0 == *defined);
            is_top || self.role_of(*defined) == Role::Type || (form..typed).contains(defined)
        };
        let own = self.own_definitions(typed).filter(is_visible).map(|defined| self.name_item(defined));
        // A record's readers and copiers are known only where they are used.
        let made = self.names().occurrences.iter().filter(|&(&used, &defined)| {
            used != typed
                && !self.program.sources.file(used.file).is_built_in()
                && self.text(used) != self.text(defined)
        });
        let made = made.map(|(&used, _)| item(self.text(used), Role::Code, ""));
        let words = language.words().into_iter().filter_map(|word| {
            let (usage, effect) = language.help(word).into_iter().next()?;
            Some(item(word, Role::Instruction, &format!("{usage}: {effect}")))
        });
        own.chain(made).chain(words).collect()
    }

    fn defined(&self, typed: Span) -> impl Iterator<Item = Completion> {
        self.own_definitions(typed).map(|defined| self.name_item(defined))
    }

    /// A word that is being typed may count as a label already.
    fn own_definitions(&self, typed: Span) -> impl Iterator<Item = Span> {
        self.names().definitions().filter(move |&it| {
            let is_hidden = self.text(it).starts_with(|c: char| c.is_ascii_digit());
            (it.file, it.start) != (typed.file, typed.start)
                && !is_hidden
                && !self.program.sources.file(it.file).is_built_in()
        })
    }

    fn name_item(&self, defined: Span) -> Completion {
        item(
            self.text(defined),
            self.role_of(defined),
            &self.about_meaning(defined).unwrap_or_default().replace('`', ""),
        )
    }

    /// In capitals, for somebody who has begun in them.
    fn in_case_of(&self, typed: Span, word: &str) -> String {
        if self.text(typed).contains(char::is_uppercase) { word.to_uppercase() } else { word.to_owned() }
    }
}

fn item(text: &str, role: Role, detail: &str) -> Completion {
    Completion { text: text.to_owned(), role, detail: detail.to_owned() }
}
