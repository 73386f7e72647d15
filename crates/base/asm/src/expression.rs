//! Expressions, evaluated as they are read.

use asmlab_core::Diagnostic;

use crate::formulas::{Part, Traced};
use crate::{Assembler, Cursor, Kind, Operator, Parsed, Syntax, Token, Value};

const DEEPEST_NESTING: u32 = 200;

/// A dialect's own terms. It reads one if the cursor is at one, and otherwise leaves the cursor alone.
pub type Terms<'f, 'a> = &'f mut dyn FnMut(&mut Assembler<'a>, &mut Cursor<'_, 'a>) -> Parsed<Option<Value>>;

impl<'a> Assembler<'a> {
    /// Reads and evaluates the longest expression at the cursor.
    pub fn expression(&mut self, cursor: &mut Cursor<'_, 'a>) -> Parsed<Value> {
        self.expression_in(self.syntax, cursor, &mut |_, _| Ok(None))
    }

    /// The same by the rules of `syntax`, with `terms` tried before the general ones.
    pub fn expression_in(
        &mut self,
        syntax: &'static Syntax,
        cursor: &mut Cursor<'_, 'a>,
        terms: Terms<'_, 'a>,
    ) -> Parsed<Value> {
        let traced = Reader { asm: self, syntax, terms }.operation(cursor, 0, 0)?;
        Ok(self.symbols.formulas.hand_out(traced))
    }

    /// Whether a token is one of the dialect's binary operators.
    pub fn is_operator(&self, token: &Token) -> bool {
        operator(self.syntax, token).is_some()
    }
}

fn operator(syntax: &Syntax, token: &Token) -> Option<(usize, Operator)> {
    if matches!(token.text, "," | "(" | ")") {
        return None;
    }
    syntax.operators.iter().enumerate().find_map(|(level, operators)| {
        let found = operators.iter().find(|(text, _)| text.eq_ignore_ascii_case(token.text));
        found.map(|&(_, operator)| (level, operator))
    })
}

struct Reader<'r, 'f, 'a> {
    asm: &'r mut Assembler<'a>,
    syntax: &'static Syntax,
    terms: Terms<'f, 'a>,
}

impl<'a> Reader<'_, '_, 'a> {
    fn operation(&mut self, cursor: &mut Cursor<'_, 'a>, loosest: usize, depth: u32) -> Parsed<Traced> {
        let mut left = self.term(cursor, depth)?;
        while let Some(token) = cursor.peek()
            && let Some((level, operator)) = operator(self.syntax, &token)
            && level >= loosest
        {
            cursor.skip(1);
            let right = self.operation(cursor, level + 1, depth)?;
            let value = operator.apply(left.0, right.0, self.syntax).unwrap_or_else(|| {
                self.asm.report(Diagnostic::error(token.span, "division by zero"));
                Value::UNKNOWN
            });
            left = (value, self.asm.symbols.formulas.binary(operator, [left, right], self.syntax));
        }
        Ok(left)
    }

    fn term(&mut self, cursor: &mut Cursor<'_, 'a>, depth: u32) -> Parsed<Traced> {
        if depth > DEEPEST_NESTING {
            let message = format!("this expression is nested more than {DEEPEST_NESTING} deep");
            return Err(Diagnostic::error(cursor.span(), message).into());
        }
        if let Some(value) = (self.terms)(self.asm, cursor)? {
            return Ok(self.asm.symbols.formulas.take_back(value));
        }
        let next = cursor.peek().map_or("", |token| token.text);
        let found = self.syntax.prefixes.iter().find(|(text, ..)| text.eq_ignore_ascii_case(next));
        if let Some(&(_, prefix, level)) = found {
            cursor.skip(1);
            let (operand, formula) = self.operation(cursor, level, depth + 1)?;
            let part = formula.map(|formula| Part::Prefixed(prefix, formula, self.syntax));
            let formula = part.and_then(|part| self.asm.symbols.formulas.add(part));
            return Ok((prefix.apply(operand, self.syntax), formula));
        }
        let is_term = |token: &Token| token.is_word() || token.kind == Kind::Character || token.text == "(";
        let token = cursor.take_if(is_term).ok_or_else(|| cursor.expected("a number or a label"))?;
        let literal = |number: Result<i64, String>| match number {
            Ok(number) => Ok((Value::constant(number), None)),
            Err(cause) => Err(Diagnostic::error(token.span, cause).into()),
        };
        match token.kind {
            Kind::Name if token.text == self.syntax.here => {
                Ok((Value::address(self.asm.here().into()), None))
            }
            Kind::Name => Ok(self.asm.lookup_traced(token)),
            Kind::Character => literal((self.syntax.character)(token.contents())),
            Kind::Number if let Some(value) = self.asm.numeric_label(token) => {
                self.asm.extension(token.span, "numeric labels");
                Ok((value, None))
            }
            Kind::Number => literal((self.syntax.number)(token.text)),
            _ => {
                let value = self.operation(cursor, 0, depth + 1)?;
                cursor.expect(")")?;
                Ok(value)
            }
        }
    }
}
