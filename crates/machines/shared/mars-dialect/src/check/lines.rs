//! A file's lines, with `.include` and `.eqv` applied. The tools do both on the text, before all else.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use asmlab_core::{Loader, RawFile};

use super::messages::{Message, Messages};
use super::tokens::{Kind, Lexer, Token, is_open_string};

/// More rounds, or a longer line, mean that names stand for each other in a circle.
const MOST_SUBSTITUTIONS: usize = 32;
const MOST_GROWTH: usize = 1 << 20;
const DEEPEST_INCLUDE: usize = 100;

#[derive(Clone)]
pub(super) struct Line {
    pub file: Rc<str>,
    pub number: usize,
    pub text: String,
    pub tokens: Vec<Token>,
}

impl Line {
    pub(super) fn error(&self, column: usize, text: String) -> Message {
        Message { file: self.file.clone(), line: self.number, column, ..Message::unplaced(text) }
    }

    /// Finds the tokens of the text, and reports those that are none.
    pub(super) fn tokenize(&mut self, lexer: &Lexer, messages: &mut Messages) {
        self.tokens = lexer.tokens(&self.text);
        for token in &self.tokens {
            if token.kind == Kind::Invalid {
                let text = format!("{}\nInvalid language element: {}", self.text, token.text);
                messages.add(self.error(token.column, text));
            } else if lexer.language.reports_open_strings && is_open_string(token) {
                messages.add(self.error(token.column, "String is not terminated.".into()));
            }
        }
    }

    /// Replaces some tokens in the text, and returns whether it did. The tokens are then out of date.
    pub(super) fn replace(&mut self, mut replacement: impl FnMut(&Token) -> Option<String>) -> bool {
        let changes: Vec<_> =
            self.tokens.iter().filter_map(|token| Some((token, replacement(token)?))).collect();
        if changes.is_empty() {
            return false;
        }
        let (old, mut copied): (Vec<char>, _) = (self.text.chars().collect(), 0);
        self.text.clear();
        for (token, new) in changes {
            self.text.extend(&old[copied..token.column - 1]);
            self.text += &new;
            copied = token.column - 1 + token.text.chars().count();
        }
        self.text.extend(&old[copied..]);
        true
    }
}

/// A file that was named on the command line, with all that it includes.
pub(super) struct Unit {
    pub path: Rc<str>,
    pub lines: Vec<Rc<Line>>,
    equivalents: HashMap<String, String>,
}

impl Unit {
    /// `None` after errors.
    pub(super) fn read(
        file: &RawFile,
        loader: &dyn Loader,
        defines: &[(String, i64)],
        lexer: &Lexer,
        messages: &mut Messages,
    ) -> Option<Self> {
        let mut includes = Includes { loader, lexer, messages, lines: Vec::new(), seen: HashSet::new() };
        if let Err(error) = includes.add(file, 0) {
            messages.add(error);
            return None;
        }
        let equivalents = defines.iter().map(|(name, value)| (name.clone(), value.to_string())).collect();
        let mut unit = Self { path: file.name.as_str().into(), lines: Vec::new(), equivalents };
        // The tools tokenize each line a second time here, and so report a bad token twice.
        for mut line in includes.lines {
            unit.substitute(&mut line, lexer, messages);
            if let Err((column, text)) = unit.define(&line) {
                messages.add(line.error(column, text));
            }
            unit.lines.push(line.into());
        }
        (!messages.has_errors()).then_some(unit)
    }

    /// Tokenizes a line, with each name of an `.eqv` replaced by its text.
    pub(super) fn substitute(&self, line: &mut Line, lexer: &Lexer, messages: &mut Messages) {
        let longest = line.text.len() + MOST_GROWTH;
        for _ in 0..MOST_SUBSTITUTIONS {
            line.tokenize(lexer, messages);
            let mut length = line.text.len();
            let meaning = |token: &Token| {
                let text = self.equivalents.get(&token.text)?;
                length += text.len();
                Some(if length <= longest { text.clone() } else { String::new() })
            };
            if definition(&line.tokens).is_some() || !line.replace(meaning) {
                return;
            }
            if length > longest {
                break;
            }
        }
        line.tokens.clear();
        messages.add(line.error(0, "the names of .eqv directives stand for each other without end".into()));
    }

    fn define(&mut self, line: &Line) -> Result<(), (usize, String)> {
        let Some([directive, operands @ ..]) = definition(&line.tokens) else { return Ok(()) };
        let [name, first, ..] = operands else {
            return Err((directive.column, "Too few operands for .eqv directive".into()));
        };
        if name.kind != Kind::Name {
            return Err((directive.column, "Malformed .eqv directive".into()));
        }
        if operands[1..].iter().any(|token| token.text == name.text) {
            let text = format!("Cannot substitute {} for itself in .eqv directive", name.text);
            return Err((directive.column, text));
        }
        // A character's token holds its code, so its length is not that of what was written.
        let last = &operands[operands.len() - 1];
        let before_last = line.text.chars().take(last.column - 1).skip(first.column - 1);
        let text: String = before_last.chain(last.text.chars()).collect();
        match self.equivalents.insert(name.text.clone(), text.clone()) {
            Some(old) if old != text => Err((name.column, format!("\"{}\" is already defined", name.text))),
            _ => Ok(()),
        }
    }
}

/// The tokens from `.eqv` on, if the line is such a definition.
fn definition(tokens: &[Token]) -> Option<&[Token]> {
    let starts = |&index: &usize| tokens.len() > 2 && tokens[index].kind == Kind::Directive(".eqv");
    [0, 2].into_iter().find(starts).map(|index| &tokens[index..])
}

struct Includes<'i> {
    loader: &'i dyn Loader,
    lexer: &'i Lexer,
    messages: &'i mut Messages,
    lines: Vec<Line>,
    seen: HashSet<String>,
}

impl Includes<'_> {
    fn add(&mut self, source: &RawFile, depth: usize) -> Result<(), Message> {
        let (file, text) = (Rc::<str>::from(source.name.as_str()), source.text());
        for (number, text) in (1..).zip(text.lines()) {
            let mut line = Line { file: file.clone(), number, text: text.to_owned(), tokens: Vec::new() };
            line.tokenize(self.lexer, self.messages);
            let is_include =
                |pair: &&[Token]| (pair[0].kind, pair[1].kind) == (Kind::Directive(".include"), Kind::Text);
            let Some([_, name]) = line.tokens.windows(2).find(is_include) else {
                self.lines.push(line);
                continue;
            };
            let error = |text| line.error(name.column, text);
            let included = self.loader.load(&file, name.text.trim_matches('"'));
            let included = included.map_err(|cause| error(format!("Error reading include file {cause}")))?;
            if !self.seen.insert(included.name.clone()) || depth == DEEPEST_INCLUDE {
                return Err(error(format!("Recursive include of file {}", included.name)));
            }
            self.add(&included, depth + 1)?;
        }
        Ok(())
    }
}
