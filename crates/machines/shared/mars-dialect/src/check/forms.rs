//! Matching an instruction with the tool's examples of it.

use std::collections::HashMap;

use super::language::Language;
use super::tokens::{Kind, Token};
use crate::original::Reserved;

const WRONG_TYPE: &str = "operand is of incorrect type";

#[derive(Clone)]
pub(super) struct Form {
    pub is_basic: bool,
    example: &'static str,
    operands: Vec<Token>,
}

#[derive(Default)]
pub(super) struct Forms(HashMap<&'static str, Vec<Form>>);

impl Forms {
    /// Reads [`crate::original::Original::forms`].
    pub(super) fn parse(table: &'static str, is_wide: bool, tokens: impl Fn(&str) -> Vec<Token>) -> Self {
        let mut forms = Self::default();
        for row in table.lines() {
            let [kind, example, mnemonics] = row.split('|').collect::<Vec<_>>()[..] else { continue };
            if kind.contains(if is_wide { "32" } else { "64" }) {
                continue;
            }
            let form = Form { is_basic: kind.starts_with("basic"), example, operands: tokens(example) };
            for mnemonic in mnemonics.split_whitespace() {
                forms.0.entry(mnemonic).or_default().push(form.clone());
            }
        }
        forms
    }

    /// The forms of a mnemonic. The tool's messages are about the first.
    pub(super) fn of(&self, mnemonic: &str) -> &[Form] {
        self.0.get(mnemonic.to_ascii_lowercase().as_str()).map_or(&[], Vec::as_slice)
    }
}

impl Form {
    /// The token to blame and the message, unless a statement has this form.
    pub(super) fn mismatch<'t>(
        &self,
        tokens: &'t [Token],
        language: &Language,
    ) -> Option<(&'t Token, String)> {
        let (mnemonic, operands) = tokens.split_first()?;
        if operands.len() != self.operands.len() {
            let amount = if operands.len() < self.operands.len() { "few" } else { "many" };
            let space = if self.example.is_empty() { "" } else { " " };
            let example = format!("{}{space}{}", mnemonic.text.to_ascii_lowercase(), self.example);
            let message = format!("Too {amount} or incorrectly formatted operands. Expected: {example}");
            return Some((mnemonic, message));
        }
        let mut pairs = operands.iter().zip(&self.operands);
        pairs.find_map(|(operand, example)| Some((operand, misfit(operand, example, language)?.to_owned())))
    }
}

fn misfit(operand: &Token, example: &Token, language: &Language) -> Option<&'static str> {
    match (example.kind, operand.kind) {
        (Kind::Name, Kind::Mnemonic) => None,
        (Kind::Sign, _) => (operand.text != example.text).then_some(WRONG_TYPE),
        // These numbers may stand for a control register.
        (Kind::Reserved(Reserved::Control), Kind::Integer(-2048..=4095)) => None,
        (Kind::Integer(sample), Kind::Integer(number)) => {
            let field = language.fields.iter().find(|field| field.contains(&sample))?;
            if field.contains(&number) {
                None
            } else if language.sign_extended.as_ref() == Some(field)
                && (0..=2 * field.end() + 1).contains(&number)
            {
                Some("Unsigned value is too large to fit into a sign-extended immediate")
            } else {
                Some(if i32::try_from(number).is_ok() { "operand is out of range" } else { WRONG_TYPE })
            }
        }
        (wanted, found) => (wanted != found).then_some(WRONG_TYPE),
    }
}
