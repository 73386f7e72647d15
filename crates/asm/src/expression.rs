//! Expressions, evaluated as they are read.

use asmlab_core::Diagnostic;

use crate::{Assembler, Cursor, Kind, Parsed, Token};

const DEEPEST_NESTING: u32 = 200;

/// What an expression or a symbol stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value {
    /// The number; 0 while it is unknown.
    pub number: i64,
    /// False if it rests on a symbol that has no value yet. The engine reports that; a dialect only
    /// keeps from adding errors of its own.
    pub known: bool,
    /// How many addresses were added, less how many were subtracted.
    addresses: i32,
}

impl Value {
    /// The stand-in for a symbol that has no value yet. Most such symbols are labels further down.
    pub(crate) const UNKNOWN: Self = Self { number: 0, known: false, addresses: 1 };

    /// A plain number.
    pub fn constant(number: i64) -> Self {
        Self { number, known: true, addresses: 0 }
    }

    /// The address of something in the program.
    pub fn address(number: i64) -> Self {
        Self { number, known: true, addresses: 1 }
    }

    /// Whether it is a label, give or take a constant.
    pub fn is_address(&self) -> bool {
        self.addresses == 1
    }
}

/// A binary operator. Arithmetic wraps at 64 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRightLogical,
    And,
    Or,
    Xor,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    LogicalAnd,
    LogicalOr,
}

impl Operator {
    /// `None` for a division by zero.
    fn apply(self, left: Value, right: Value, truth: i64) -> Option<Value> {
        let addresses = match self {
            Self::Add => left.addresses.wrapping_add(right.addresses),
            Self::Subtract => left.addresses.wrapping_sub(right.addresses),
            _ => 0,
        };
        if !(left.known && right.known) {
            return Some(Value { addresses, ..Value::UNKNOWN });
        }
        let (a, b) = (left.number, right.number);
        let shift = u32::try_from(b).unwrap_or(u32::MAX);
        let number = match self {
            Self::Divide | Self::Remainder if b == 0 => return None,
            Self::Add => a.wrapping_add(b),
            Self::Subtract => a.wrapping_sub(b),
            Self::Multiply => a.wrapping_mul(b),
            Self::Divide => a.wrapping_div(b),
            Self::Remainder => a.wrapping_rem(b),
            Self::ShiftLeft => a.unbounded_shl(shift),
            Self::ShiftRightLogical => (a as u64).unbounded_shr(shift) as i64,
            Self::And => a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
            Self::Equal => truth * i64::from(a == b),
            Self::NotEqual => truth * i64::from(a != b),
            Self::Less => truth * i64::from(a < b),
            Self::LessOrEqual => truth * i64::from(a <= b),
            Self::Greater => truth * i64::from(a > b),
            Self::GreaterOrEqual => truth * i64::from(a >= b),
            Self::LogicalAnd => i64::from(a != 0 && b != 0),
            Self::LogicalOr => i64::from(a != 0 || b != 0),
        };
        Some(Value { number, known: true, addresses })
    }
}

impl<'a> Assembler<'a> {
    /// Reads and evaluates the longest expression at the cursor.
    pub fn expression(&mut self, cursor: &mut Cursor<'_, 'a>) -> Parsed<Value> {
        self.operation(cursor, 0, 0)
    }

    /// Whether a token is one of the dialect's binary operators.
    pub fn is_operator(&self, token: &Token) -> bool {
        self.operator(token).is_some()
    }

    fn operator(&self, token: &Token) -> Option<(usize, Operator)> {
        self.syntax.operators.iter().enumerate().find_map(|(level, operators)| {
            operators.iter().find(|(text, _)| *text == token.text).map(|&(_, operator)| (level, operator))
        })
    }

    fn operation(&mut self, cursor: &mut Cursor<'_, 'a>, loosest: usize, depth: u32) -> Parsed<Value> {
        let mut left = self.term(cursor, depth)?;
        while let Some(token) = cursor.peek().filter(|token| token.text != ",") {
            let Some((level, operator)) = self.operator(&token).filter(|&(level, _)| level >= loosest) else {
                break;
            };
            cursor.skip(1);
            let right = self.operation(cursor, level + 1, depth)?;
            left = operator.apply(left, right, self.syntax.truth).unwrap_or_else(|| {
                self.report(Diagnostic::error(token.span, "division by zero"));
                Value::UNKNOWN
            });
        }
        Ok(left)
    }

    fn term(&mut self, cursor: &mut Cursor<'_, 'a>, depth: u32) -> Parsed<Value> {
        if depth > DEEPEST_NESTING {
            let message = format!("this expression is nested more than {DEEPEST_NESTING} deep");
            return Err(Diagnostic::error(cursor.span(), message).into());
        }
        let is_term = |token: &Token| {
            token.is_word()
                || token.kind == Kind::Character
                || matches!(token.text, "(" | "+" | "-" | "~" | "!")
        };
        let token = cursor.take_if(is_term).ok_or_else(|| cursor.expected("a number or a label"))?;
        let literal = |number: Result<i64, String>| match number {
            Ok(number) => Ok(Value::constant(number)),
            Err(cause) => Err(Diagnostic::error(token.span, cause).into()),
        };
        match token.kind {
            Kind::Name if token.text == self.syntax.here => Ok(Value::address(self.here().into())),
            Kind::Name => Ok(self.lookup(token)),
            Kind::Character => literal((self.syntax.character)(token.contents())),
            Kind::Number => match self.numeric_label(token) {
                Some(value) => Ok(value),
                None => literal((self.syntax.number)(token.text)),
            },
            _ if token.text == "(" => {
                let value = self.operation(cursor, 0, depth + 1)?;
                cursor.expect(")")?;
                Ok(value)
            }
            _ => {
                let operand = self.term(cursor, depth + 1)?;
                let (operator, left) = match token.text {
                    "+" => (Operator::Add, 0),
                    "-" => (Operator::Subtract, 0),
                    "~" => (Operator::Xor, -1),
                    _ => (Operator::Equal, 0),
                };
                Ok(operator.apply(Value::constant(left), operand, 1).unwrap_or(Value::UNKNOWN))
            }
        }
    }
}
