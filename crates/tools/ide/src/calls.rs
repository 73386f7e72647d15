//! Which system call a line makes, by the lines before it.

use asmlab_core::{Form, Span};
use asmlab_registry::Calls;

use crate::words::Word;
use crate::{Analysis, Piece};

/// How many lines may lie between the choice of a call and the call.
const REACH: usize = 16;

impl Analysis {
    /// The call that a line makes, or all that it could. `None` if it makes none.
    pub(crate) fn call_made_by(&self, line: Span) -> Option<Vec<Form>> {
        let (calls, operand) = (self.glossary().calls.as_ref()?, self.operand_of_call(line)?);
        let mut number = operand.filter(|_| calls.register.is_none());
        let mut later = line;
        for earlier in
            (1..self.program.sources.line_of(line)).rev().take(REACH).map(|it| self.line(line.file, it))
        {
            // A jump to a label may come with any number.
            if number.is_some() || self.words_in(later).iter().any(|word| word.piece == Piece::Label) {
                break;
            }
            later = earlier;
            let Some((operation, operands)) = self.statement(earlier) else { continue };
            number = self.number_chosen_by(earlier);
            // A subroutine or a macro may set the register too.
            let name = self.text(operation.span).to_lowercase();
            let may_set = ["call", "jal", "jsr", "bsr"].iter().any(|call| name.starts_with(call));
            if may_set || operation.piece == Piece::Directive || self.names_number_register(operands) {
                break;
            }
        }
        Some(match number {
            Some(number) => vec![described(calls, number)],
            None => calls.list.iter().map(|&(number, _)| described(calls, number)).collect(),
        })
    }

    /// The call whose number a line puts in its register, if a call follows.
    pub(crate) fn call_chosen_by(&self, line: Span) -> Option<Form> {
        let (number, sources) = (self.number_chosen_by(line)?, &self.program.sources);
        let later = (sources.line_of(line) + 1..=sources.file(line.file).lines()).take(REACH);
        let ends =
            |line: &Span| self.operand_of_call(*line).is_some() || self.number_chosen_by(*line).is_some();
        self.operand_of_call(later.map(|number| self.line(line.file, number)).find(ends)?)?;
        Some(described(self.glossary().calls.as_ref()?, number))
    }

    /// Whether a statement is about to put a constant in the register for a call's number.
    pub(crate) fn sets_number_register(&self, operation: Word, operands: &[Word]) -> bool {
        let name = self.text(operation.span).split('.').next().unwrap_or_default().to_lowercase();
        let is_other = |word: &&Word| word.piece == Piece::Register && !self.register(word).ends_with("zero");
        self.glossary().calls.as_ref().is_some_and(|calls| calls.setters.contains(&name.as_str()))
            && self.names_number_register(operands)
            && operands.iter().filter(is_other).count() == 1
    }

    fn number_chosen_by(&self, line: Span) -> Option<i64> {
        let (operation, operands) = self.statement(line)?;
        let is_address = |(_, sign)| "()[]+-*".contains(sign);
        let is_plain = self.sets_number_register(operation, operands) && !self.signs(line).any(is_address);
        match Vec::from_iter(operands.iter().filter(|word| word.piece != Piece::Register))[..] {
            [&only] if is_plain => self.value_of(only),
            _ => None,
        }
    }

    /// `None` unless the line makes a call.
    fn operand_of_call(&self, line: Span) -> Option<Option<i64>> {
        let (calls, (operation, operands)) = (self.glossary().calls.as_ref()?, self.statement(line)?);
        let operand = operands.last().and_then(|&word| self.value_of(word));
        let is_call =
            calls.instructions.iter().any(|name| name.eq_ignore_ascii_case(self.text(operation.span)));
        (is_call && calls.operand.is_none_or(|wanted| operand == Some(wanted))).then_some(operand)
    }

    fn names_number_register(&self, operands: &[Word]) -> bool {
        let register = self.glossary().calls.as_ref().and_then(|calls| calls.register);
        operands.iter().any(|word| Some(self.register(word)) == register)
    }

    fn register(&self, word: &Word) -> &'static str {
        self.target.register_named(self.text(word.span)).unwrap_or_default()
    }
}

fn described(calls: &Calls, number: i64) -> Form {
    let meaning = calls.list.iter().find(|(own, _)| *own == number).map(|(_, meaning)| meaning.clone());
    let choice = format!(
        "{} {number}",
        calls.register.map_or(calls.instructions[0].to_owned(), |it| format!("{it} ="))
    );
    (choice, meaning.unwrap_or("There is no such call".to_owned()))
}
