//! The part of a run that a diagram shows.

use asmlab_core::text::{did_you_mean, quoted};
use asmlab_core::{Address, Content, Line, Program};

const USUAL_LENGTH: u64 = 20;
const LONGEST: u64 = 1000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stretch {
    pub start: Start,
    /// In instructions.
    pub length: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Start {
    /// The instruction of this number in the run, from 1.
    Number(u64),
    /// A label, an address or a `file:line`, when the run comes there for this time.
    Place(String, u64),
}

impl Default for Stretch {
    fn default() -> Self {
        Self { start: Start::Number(1), length: USUAL_LENGTH }
    }
}

impl Stretch {
    /// Reads `FIRST..LAST`, or `START+LENGTH`, of which either part may be missing.
    pub(super) fn read(text: &str) -> Result<Self, String> {
        let wrong = || {
            format!("{} is no stretch: write as in `1..20`, `loop+12`, `loop@3` or `main.s:40`", quoted(text))
        };
        let number =
            |text: &str| text.trim().parse::<u64>().ok().filter(|&number| number > 0).ok_or_else(wrong);
        let range = text.split_once("..").filter(|(first, _)| number(first).is_ok());
        let (start, length) = match (range, text.rsplit_once('+')) {
            (Some((first, last)), _) => {
                (first, number(last)?.checked_sub(number(first)?).ok_or_else(wrong)? + 1)
            }
            (None, Some((start, length))) => (start, number(length)?),
            (None, None) => (text, USUAL_LENGTH),
        };
        let start = match start.trim() {
            "" | "default" => Start::Number(1),
            digits if digits.bytes().all(|byte| byte.is_ascii_digit()) => Start::Number(number(digits)?),
            place => match place.rsplit_once('@') {
                Some((place, time)) => Start::Place(place.to_owned(), number(time)?),
                None => Start::Place(place.to_owned(), 1),
            },
        };
        if length > LONGEST {
            return Err(format!("a stretch can have {LONGEST} instructions at most"));
        }
        Ok(Self { start, length })
    }

    /// The address of its start, unless that is a number. The error is a cause, for a message.
    pub(crate) fn address_in(&self, program: &Program) -> Result<Option<Address>, String> {
        let Start::Place(place, _) = &self.start else { return Ok(None) };
        let mut code = program.placed.iter().filter(|placed| placed.content == Some(Content::Code));
        // The file's folders may be left out.
        let is_it = |whole: String| {
            whole
                .strip_suffix(place.as_str())
                .is_some_and(|rest| rest.is_empty() || rest.ends_with(['/', '\\']))
        };
        let on_line = || code.find(|placed| is_it(Line::of(program, placed).place(program)));
        let found = program.address(place).or(place
            .contains(':')
            .then(on_line)
            .flatten()
            .map(|placed| placed.address));
        found.map(Some).ok_or_else(|| {
            let advice = did_you_mean(place, program.symbols.iter().map(|symbol| symbol.name.as_str()));
            format!(
                "in `diagram`, the program has no code at {}{}",
                quoted(place),
                advice.map(|it| format!(": {it}")).unwrap_or_default()
            )
        })
    }
}
