//! Values, and the operators on them.

use crate::Syntax;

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
    pub nature: Nature,
}

/// How a value came about, where that says more than its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nature {
    Number,
    /// It is the answer to a comparison.
    Truth,
    /// Its bits were inverted, so the high ones say nothing about its size.
    Mask,
}

impl Value {
    /// The stand-in for a symbol that has no value yet. Most such symbols are labels further down.
    pub const UNKNOWN: Self = Self { number: 0, known: false, addresses: 1, nature: Nature::Number };

    pub fn constant(number: i64) -> Self {
        Self { number, known: true, addresses: 0, nature: Nature::Number }
    }

    /// The address of something in the program.
    pub fn address(number: i64) -> Self {
        Self { number, known: true, addresses: 1, nature: Nature::Number }
    }

    /// Whether it is a label, give or take a constant.
    pub fn is_address(&self) -> bool {
        self.addresses == 1
    }
}

/// A binary operator. Arithmetic wraps at 64 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    /// Division of signed 16-bit numbers.
    ShortDivide,
    ShortRemainder,
    /// Division of signed 32-bit numbers.
    LongDivide,
    LongRemainder,
    /// A logical shift of a 32-bit number.
    LongShiftRight,
    /// An arithmetic shift of a 32-bit number.
    LongShiftRightArithmetic,
    Power,
    Least,
    Greatest,
    ShiftLeft,
    ShiftRightLogical,
    ShiftRightArithmetic,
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
    pub(crate) fn apply(self, left: Value, right: Value, syntax: &Syntax) -> Option<Value> {
        let addresses = match self {
            Self::Add => left.addresses.wrapping_add(right.addresses),
            Self::Subtract => left.addresses.wrapping_sub(right.addresses),
            _ => 0,
        };
        if !(left.known && right.known) {
            return Some(Value { addresses, ..Value::UNKNOWN });
        }
        let mask = if syntax.is_16_bit { 0xffff } else { -1 };
        let (a, b, truth) = (left.number & mask, right.number & mask, syntax.truth);
        let shift = u32::try_from(b).unwrap_or(u32::MAX);
        let number = match self {
            Self::Divide | Self::Remainder | Self::ShortDivide | Self::ShortRemainder if b == 0 => {
                return None;
            }
            Self::LongDivide | Self::LongRemainder if b as i32 == 0 => return None,
            Self::LongDivide => (a as i32).wrapping_div(b as i32).into(),
            Self::LongRemainder => (a as i32).wrapping_rem(b as i32).into(),
            Self::LongShiftRight => (a as u32).unbounded_shr(shift).into(),
            Self::LongShiftRightArithmetic => (a as i32).unbounded_shr(shift).into(),
            Self::Power => a.wrapping_pow(shift),
            Self::Least => a.min(b),
            Self::Greatest => a.max(b),
            Self::ShortDivide => (a as i16).checked_div(b as i16).map_or(a, i64::from),
            Self::ShortRemainder => (a as i16).checked_rem(b as i16).map_or(0, i64::from),
            Self::Add => a.wrapping_add(b),
            Self::Subtract => a.wrapping_sub(b),
            Self::Multiply => a.wrapping_mul(b),
            Self::Divide => a.wrapping_div(b),
            Self::Remainder => a.wrapping_rem(b),
            Self::ShiftLeft => a.unbounded_shl(shift),
            Self::ShiftRightLogical => (a as u64).unbounded_shr(shift) as i64,
            Self::ShiftRightArithmetic => a.unbounded_shr(shift),
            Self::And => a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
            Self::Equal => truth * i64::from(a == b),
            Self::NotEqual => truth * i64::from(a != b),
            Self::Less => truth * i64::from(a < b),
            Self::LessOrEqual => truth * i64::from(a <= b),
            Self::Greater => truth * i64::from(a > b),
            Self::GreaterOrEqual => truth * i64::from(a >= b),
            Self::LogicalAnd => syntax.logical_truth * i64::from(a != 0 && b != 0),
            Self::LogicalOr => syntax.logical_truth * i64::from(a != 0 || b != 0),
        };
        let nature = self.nature(left.nature, right.nature);
        Some(Value { number: number & mask, known: true, addresses, nature })
    }

    fn nature(self, left: Nature, right: Nature) -> Nature {
        use Operator::*;
        match self {
            Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual | LogicalAnd | LogicalOr => {
                Nature::Truth
            }
            And | Or | Xor if left == right => left,
            And | Or | Xor if left == Nature::Mask || right == Nature::Mask => Nature::Mask,
            _ => Nature::Number,
        }
    }
}

/// An operator that comes before its only operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prefix {
    Plus,
    Minus,
    Complement,
    LogicalNot,
    /// The opposite of a comparison, and the complement of anything else.
    Not,
    HighByte,
    LowByte,
}

impl Prefix {
    /// The level of a prefix whose operand takes in no binary operator.
    pub const TIGHTEST: usize = usize::MAX;

    pub(crate) fn apply(self, operand: Value, syntax: &Syntax) -> Value {
        let with = |operator: Operator, left: i64, right: Value| {
            operator.apply(Value::constant(left), right, syntax).unwrap_or(Value::UNKNOWN)
        };
        let answer = |truth: i64| {
            let number = if operand.number == 0 { truth } else { 0 };
            Value { nature: Nature::Truth, ..with(Operator::Or, 0, Value { number, ..operand }) }
        };
        match self {
            Self::Plus => with(Operator::Add, 0, operand),
            Self::Minus => with(Operator::Subtract, 0, operand),
            Self::LogicalNot => answer(syntax.logical_truth),
            Self::Not if operand.nature == Nature::Truth => answer(syntax.truth),
            Self::Complement | Self::Not => {
                Value { nature: Nature::Mask, ..with(Operator::Xor, -1, operand) }
            }
            Self::HighByte => with(Operator::And, 0xff, Value { number: operand.number >> 8, ..operand }),
            Self::LowByte => with(Operator::And, 0xff, operand),
        }
    }
}
