//! Expressions over registers, labels and memory, with C's operators.

use asmlab_core::text::{parse_number, quoted};
use asmlab_core::{Address, AddressWidth, Machine, Program, Target};

use crate::Subject;

const MOST_TOKENS: usize = 200;
/// From the loosest to the tightest.
const OPERATORS: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["==", "!="],
    &["<=", ">=", "<", ">"],
    &["|"],
    &["^"],
    &["&"],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];

/// A number, and the width of the place that it came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value {
    /// The number.
    pub number: i64,
    /// The width, unless it was computed.
    pub bits: Option<u8>,
}

impl Value {
    /// A wide pattern is signed, and a narrow one is not, as programs mostly mean them.
    pub(crate) fn of_pattern(pattern: u64, bits: u8) -> Self {
        let value = Self { number: pattern.cast_signed(), bits: Some(bits) };
        Self { number: if bits > 16 { value.signed() } else { value.number }, ..value }
    }

    fn plain(number: i64) -> Self {
        Self { number, bits: None }
    }

    fn unused_bits(self) -> u32 {
        64 - u32::from(self.bits.unwrap_or(64).clamp(1, 64))
    }

    /// Its bits as a two's complement number.
    pub fn signed(self) -> i64 {
        self.number << self.unused_bits() >> self.unused_bits()
    }

    /// Its bits as a number without a sign.
    pub fn unsigned(self) -> u64 {
        self.number.cast_unsigned() << self.unused_bits() >> self.unused_bits()
    }

    /// Whether `number` is its bits, read with a sign or without.
    fn reads_as(self, number: i64) -> bool {
        [self.number, self.signed(), self.unsigned().cast_signed()].contains(&number)
    }
}

/// What names in an expression stand for.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'s> {
    pub(crate) target: &'static dyn Target,
    pub(crate) program: &'s Program,
    pub(crate) machine: &'s dyn Machine,
}

impl Scope<'_> {
    pub(crate) fn register(&self, name: &str) -> Option<Subject> {
        let lower = name.to_lowercase();
        let bare = lower.strip_prefix(['$', '%']).unwrap_or(&lower);
        let with_sign = format!("${bare}");
        let mut spellings = vec![lower.as_str(), bare];
        spellings.extend(bare.starts_with(char::is_alphabetic).then_some(with_sign.as_str()));
        spellings.into_iter().find_map(|spelling| {
            let own = || Subject::register(self.machine, spelling);
            let usual = self.target.register_named(spelling);
            // Any two letters might pass for a pair, so one that the assembly does not know yields to a label.
            let is_shadowed = usual.is_none() && self.program.symbol(name).is_some();
            usual
                .and_then(|usual| Subject::register(self.machine, usual))
                .or_else(|| own().filter(|_| !is_shadowed))
        })
    }

    pub(crate) fn label(&self, name: &str) -> Option<Address> {
        let mut all = self.program.symbols.iter().chain(&self.program.variables);
        self.program.symbol(name).or_else(|| Some(all.find(|it| it.name.eq_ignore_ascii_case(name))?.address))
    }

    /// The cells that a user most likely means by an address alone: a small variable, or else a word.
    pub(crate) fn usual_size(&self, address: Address) -> u32 {
        let variable = self.program.placed_at(address).filter(|placed| placed.address == address);
        match (self.program.address_width, variable.map(|placed| placed.size)) {
            (AddressWidth::Bits32, Some(size @ (1 | 2 | 4)))
            | (AddressWidth::Bits16, Some(size @ (1 | 2))) => size,
            (AddressWidth::Bits32, _) if address.is_multiple_of(4) => 4,
            (AddressWidth::Bits32, _) if address.is_multiple_of(2) && self.target.is_big_endian() => 4,
            _ => 1,
        }
    }

    pub(crate) fn value_of(&self, subject: &Subject) -> Result<Value, String> {
        let value = subject.value(self.machine, self.target.is_big_endian()).ok_or_else(|| {
            let address = subject.cells().start as Address;
            format!("there is no memory at {}", self.program.address_width.literal(address))
        })?;
        Ok(match (self.target.decimal_cells(), subject) {
            (None, _) => value,
            (Some(_), Subject::Register(_)) => {
                Value::plain(if value.bits > Some(8) { value.signed() } else { value.number })
            }
            (Some(_), Subject::Memory { .. }) => Value::plain(value.number),
        })
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Expression {
    Number(i64),
    Register(Subject),
    Steps,
    Cycles,
    /// At an address, with its size and whether it has a sign, if the user said.
    Memory(Box<Self>, Option<(u32, bool)>),
    Unary(&'static str, Box<Self>),
    Binary(&'static str, Box<[Self; 2]>),
}

impl Expression {
    pub(crate) fn parse(text: &str, scope: Scope) -> Result<Self, String> {
        let mut parser = Parser { tokens: tokens(text)?, scope };
        parser.tokens.reverse();
        let expression = parser.binary(0)?;
        match parser.tokens.pop() {
            Some("=") => Err("`=` is no operator: compare with `==`".to_owned()),
            Some(token) => Err(format!("expected an operator, not {}", quoted(token))),
            None => Ok(expression),
        }
    }

    pub(crate) fn evaluate(&self, scope: Scope) -> Result<Value, String> {
        Ok(Value::plain(match self {
            Self::Number(number) => *number,
            Self::Steps => scope.machine.moves().cast_signed(),
            Self::Cycles => scope.machine.cycles().unwrap_or(scope.machine.steps()).cast_signed(),
            Self::Register(_) | Self::Memory(_, None) => return scope.value_of(&self.subject(scope)?),
            Self::Memory(_, Some((_, is_signed))) => {
                let value = scope.value_of(&self.subject(scope)?)?;
                let number = if *is_signed { value.signed() } else { value.unsigned().cast_signed() };
                return Ok(Value { number, ..value });
            }
            Self::Unary(operator, operand) => match (*operator, operand.evaluate(scope)?.number) {
                ("-", number) => number.wrapping_neg(),
                ("~", number) => !number,
                ("!", number) => (number == 0).into(),
                (_, number) => number,
            },
            Self::Binary(operator, operands) => match (*operator, operands[0].evaluate(scope)?) {
                ("&&", left) if left.number == 0 => 0,
                ("||", left) if left.number != 0 => 1,
                (_, left) => combine(operator, left, operands[1].evaluate(scope)?)?,
            },
        }))
    }

    pub(crate) fn address(&self, scope: Scope) -> Result<Address, String> {
        let number = self.evaluate(scope)?.number;
        let address = Address::try_from(number).ok().or(i32::try_from(number).ok().map(i32::cast_unsigned));
        address.ok_or_else(|| format!("{number:#x} is no address"))
    }

    /// The register or memory that it names. Any other expression is the address of some memory.
    pub(crate) fn subject(&self, scope: Scope) -> Result<Subject, String> {
        let (address, size) = match self {
            Self::Register(register) => return Ok(register.clone()),
            Self::Memory(address, shape) => (address.address(scope)?, shape.map(|(size, _)| size)),
            _ => (self.address(scope)?, None),
        };
        Ok(Subject::Memory { address, size: size.unwrap_or_else(|| scope.usual_size(address)) })
    }
}

fn combine(operator: &str, left: Value, right: Value) -> Result<i64, String> {
    let (a, b) = (left.number, right.number);
    Ok(match operator {
        "||" | "&&" => (b != 0).into(),
        "==" | "!=" => ((left.reads_as(b) || right.reads_as(a)) == (operator == "==")).into(),
        "<" => (a < b).into(),
        ">" => (a > b).into(),
        "<=" => (a <= b).into(),
        ">=" => (a >= b).into(),
        "|" => a | b,
        "^" => a ^ b,
        "&" => a & b,
        "<<" => a.unbounded_shl(b.clamp(0, 64) as u32),
        ">>" => a.unbounded_shr(b.clamp(0, 64) as u32),
        "+" => a.wrapping_add(b),
        "-" => a.wrapping_sub(b),
        "*" => a.wrapping_mul(b),
        _ if b == 0 => return Err("the expression divides by zero".to_owned()),
        "/" => a.wrapping_div(b),
        _ => a.wrapping_rem(b),
    })
}

fn is_in_a_word(character: char) -> bool {
    character.is_alphanumeric() || "_.$@?".contains(character)
}

fn tokens(text: &str) -> Result<Vec<&str>, String> {
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let length = if is_in_a_word(first) {
            // The Z80's second set of registers ends in an apostrophe.
            rest.find(|character| !is_in_a_word(character) && character != '\'').unwrap_or(rest.len())
        } else if first == '\'' {
            rest.char_indices().skip(2).find(|&(_, it)| it == '\'').ok_or("a `'` is not closed")?.0 + 1
        } else {
            let mut pairs = OPERATORS.into_iter().flatten().filter(|operator| operator.len() == 2);
            if pairs.any(|pair| rest.starts_with(pair)) { 2 } else { first.len_utf8() }
        };
        tokens.push(&rest[..length]);
        rest = rest[length..].trim_start();
    }
    if tokens.len() > MOST_TOKENS {
        return Err(format!("an expression may have {MOST_TOKENS} parts at most"));
    }
    Ok(tokens)
}

struct Parser<'p> {
    /// The last first.
    tokens: Vec<&'p str>,
    scope: Scope<'p>,
}

impl Parser<'_> {
    fn take(&mut self, any_of: &[&'static str]) -> Option<&'static str> {
        let found = any_of.iter().find(|token| self.tokens.last() == Some(token))?;
        self.tokens.pop();
        Some(found)
    }

    fn binary(&mut self, level: usize) -> Result<Expression, String> {
        let Some(operators) = OPERATORS.get(level) else { return self.operand() };
        let mut left = self.binary(level + 1)?;
        while let Some(operator) = self.take(operators) {
            left = Expression::Binary(operator, Box::new([left, self.binary(level + 1)?]));
        }
        Ok(left)
    }

    fn enclosed(&mut self, closing: &'static str) -> Result<Expression, String> {
        let inner = self.binary(0)?;
        self.take(&[closing]).map(|_| inner).ok_or_else(|| format!("a `{closing}` is missing"))
    }

    fn operand(&mut self) -> Result<Expression, String> {
        if let Some(operator) = self.take(&["-", "~", "!", "+", "&", "#"]) {
            return Ok(Expression::Unary(operator, self.operand()?.into()));
        }
        match self.tokens.pop().ok_or("expected a number, a register or a label")? {
            "(" => self.enclosed(")"),
            "[" => Ok(Expression::Memory(self.enclosed("]")?.into(), None)),
            "*" => Ok(Expression::Memory(self.operand()?.into(), None)),
            word if self.take(&["["]).is_some() => {
                let shape = word.split_at_checked(1).and_then(|(sign, bits)| {
                    let size = ["8", "16", "32", "64"].iter().position(|known| *known == bits)?;
                    ["u", "i"].contains(&sign).then_some((1 << size, sign == "i"))
                });
                let shape = shape.ok_or_else(|| {
                    format!("memory is read as `[{word} + OFFSET]`, or with a size as `u8[…]` to `i64[…]`")
                })?;
                Ok(Expression::Memory(self.enclosed("]")?.into(), Some(shape)))
            }
            word => self.word(word),
        }
    }

    fn word(&self, word: &str) -> Result<Expression, String> {
        let character = word.strip_prefix('\'').and_then(|rest| match rest.strip_suffix('\'')? {
            "\\n" => Some('\n'),
            "\\t" => Some('\t'),
            "\\0" => Some('\0'),
            other => other.parse().ok(),
        });
        let binary = word.strip_prefix("0b").and_then(|digits| u64::from_str_radix(digits, 2).ok());
        let number = || character.map(u64::from).or(binary).or_else(|| parse_number(word));
        let counter = || match word {
            "steps" => Some(Expression::Steps),
            "cycles" => Some(Expression::Cycles),
            _ => None,
        };
        (self.scope.register(word).map(Expression::Register))
            .or_else(|| self.scope.label(word).map(|address| Expression::Number(address.into())))
            .or_else(|| number().map(|number| Expression::Number(number.cast_signed())))
            .or_else(counter)
            .ok_or_else(|| format!("{} is no number, register or label", quoted(word)))
    }
}
