//! Text to forms.

use asmlab_core::text::quoted;
use asmlab_core::{Diagnostic, FileId, Span};

use crate::report::Report;

/// Every later stage recurses over forms, and a browser's stack is small.
pub(crate) const DEEPEST_NESTING: usize = 100;

pub(crate) struct Form {
    pub(crate) datum: Datum,
    pub(crate) span: Span,
}

pub(crate) enum Datum {
    /// Its spelling is the text of its span.
    Name,
    Integer(i32),
    Text(String),
    List(Vec<Form>),
    Quoted(Box<Form>),
}

impl Form {
    pub(crate) fn items(&self) -> Option<&[Form]> {
        if let Datum::List(items) = &self.datum { Some(items) } else { None }
    }

    /// The number of forms in it, itself included.
    pub(crate) fn size(&self) -> usize {
        match &self.datum {
            Datum::List(items) => 1 + items.iter().map(Form::size).sum::<usize>(),
            Datum::Quoted(form) => form.size(),
            _ => 1,
        }
    }
}

/// The forms of a file. The error is a mistake after which its shape is unknown.
pub(crate) fn read(file: FileId, text: &str, report: &mut Report) -> Result<Vec<Form>, Diagnostic> {
    let mut reader = Reader { file, text, at: 0, report, first_unindented: None };
    let mut forms = Vec::new();
    while reader.next_character()?.is_some() {
        reader.first_unindented = None;
        forms.push(reader.form(0)?);
    }
    Ok(forms)
}

struct Reader<'r> {
    file: FileId,
    text: &'r str,
    at: usize,
    report: &'r mut Report,
    /// A list that starts a line inside another, where a missing bracket probably belongs.
    first_unindented: Option<Span>,
}

impl Reader<'_> {
    fn since(&self, start: usize) -> Span {
        Span::new(self.file, start..self.at)
    }

    fn sign_at(&self, start: usize) -> Span {
        Span::new(self.file, start..start + 1)
    }

    /// Skips blanks and comments.
    fn next_character(&mut self) -> Result<Option<char>, Diagnostic> {
        loop {
            let rest = self.text[self.at..].trim_start();
            self.at = self.text.len() - rest.len();
            if rest.starts_with(';') {
                self.at += rest.find('\n').unwrap_or(rest.len());
            } else if let Some(comment) = rest.strip_prefix("#|") {
                let endless =
                    || Diagnostic::error(self.sign_at(self.at), "this comment has no `|#` to end it");
                self.at += comment.find("|#").ok_or_else(endless)? + "#||#".len();
            } else if rest.starts_with("#;") {
                let error = Diagnostic::error(self.sign_at(self.at), "there is no `#;`");
                return Err(error.with_help("put the form between `#|` and `|#`"));
            } else {
                return Ok(rest.chars().next());
            }
        }
    }

    fn form(&mut self, depth: usize) -> Result<Form, Diagnostic> {
        let (first, start) = (self.next_character()?, self.at);
        let datum = match first {
            Some('(' | '[' | '\'') if depth == DEEPEST_NESTING => {
                let message = format!("forms are nested more than {DEEPEST_NESTING} deep");
                return Err(Diagnostic::error(self.sign_at(start), message)
                    .with_help("move the inner part to a function of its own"));
            }
            Some('(') => self.list(')', depth)?,
            Some('[') => self.list(']', depth)?,
            Some(closer @ (')' | ']')) => {
                let message = format!("this `{closer}` has nothing to close");
                return Err(Diagnostic::error(self.sign_at(start), message));
            }
            Some('\'') => {
                self.at += 1;
                if matches!(self.next_character()?, None | Some(')' | ']')) {
                    return Err(Diagnostic::error(self.sign_at(start), "nothing follows this quote"));
                }
                Datum::Quoted(Box::new(self.form(depth + 1)?))
            }
            Some('"') => self.string()?,
            _ => self.word(),
        };
        Ok(Form { datum, span: self.since(start) })
    }

    fn list(&mut self, closer: char, depth: usize) -> Result<Datum, Diagnostic> {
        let opener = self.sign_at(self.at);
        if depth > 0 && self.text[..self.at].ends_with('\n') {
            self.first_unindented.get_or_insert(opener);
        }
        self.at += 1;
        let mut items = Vec::new();
        loop {
            match self.next_character()? {
                Some(found) if found == closer => break,
                Some(found @ (')' | ']')) => {
                    let message = format!("expected `{closer}`, found `{found}`");
                    return Err(Diagnostic::error(self.sign_at(self.at), message)
                        .with_related(opener, "to close this"));
                }
                Some(_) => items.push(self.form(depth + 1)?),
                None => {
                    let error = Diagnostic::error(opener, format!("no `{closer}` closes this bracket"));
                    return Err(match self.first_unindented.filter(|place| place.start > opener.start) {
                        Some(place) => error.with_related(place, "it is probably missing before this"),
                        None => error,
                    });
                }
            }
        }
        self.at += 1;
        Ok(Datum::List(items))
    }

    fn string(&mut self) -> Result<Datum, Diagnostic> {
        let mut text = String::new();
        let mut characters = self.text[self.at + 1..].chars();
        loop {
            match characters.next() {
                Some('"') => break,
                Some('\\') => text.extend(characters.next()),
                Some('\n') | None => {
                    return Err(Diagnostic::error(self.sign_at(self.at), "this text has no closing `\"`"));
                }
                Some(character) => text.push(character),
            }
        }
        self.at = self.text.len() - characters.as_str().len();
        Ok(Datum::Text(text))
    }

    fn word(&mut self) -> Datum {
        let (start, rest) = (self.at, &self.text[self.at..]);
        let ends_word = |character: char| character.is_whitespace() || "()[]\";".contains(character);
        let word = &rest[..rest.find(ends_word).unwrap_or(rest.len())];
        self.at += word.len();
        let number = match word.strip_prefix("#x") {
            Some(digits) => u32::from_str_radix(digits, 16).ok().map(u32::cast_signed),
            None if word.trim_start_matches(['-', '+']).starts_with(|first: char| first.is_ascii_digit()) => {
                word.parse().ok()
            }
            None => return Datum::Name,
        };
        Datum::Integer(number.unwrap_or_else(|| {
            let help = "numbers are whole, from -2147483648 to 2147483647; a name starts with no digit";
            self.report.error(self.since(start), format!("{} is not an integer", quoted(word)), help);
            0
        }))
    }
}
