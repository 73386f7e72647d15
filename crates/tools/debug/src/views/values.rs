//! Numbers as text.

use asmlab_core::text::quoted;
use asmlab_core::{Address, Content, Register, RegisterKind, Subject};

use crate::expression::{Expression, Scope};
use crate::{Debugger, Value};

/// The most items of memory that one request shows.
const MOST_ITEMS: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// `x`.
    Hexadecimal,
    /// `d`, with a sign.
    Decimal,
    /// `u`.
    Unsigned,
    /// `t`.
    Binary,
    /// `c`.
    Character,
    /// `f`.
    Float,
    /// `a`, as a label where there is one.
    Address,
    /// `s`, as the text that lies there up to a zero.
    Text,
    /// `i`, as the instruction that lies there.
    Instruction,
}

/// What follows the slash in gdb's `x/8xw`. Whatever is missing is chosen to suit the machine and the place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Format {
    pub count: Option<usize>,
    pub style: Option<Style>,
    /// The bytes in each.
    pub size: Option<u32>,
}

impl Format {
    /// Reads the `/8xw` that `text` may start with, and gives the rest. The error is a cause, for a message.
    pub fn split_off(text: &str) -> Result<(Self, &str), String> {
        let Some(text) = text.trim().strip_prefix('/') else { return Ok((Self::default(), text.trim())) };
        let (letters, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let (digits, letters) =
            letters.split_at(letters.find(|it: char| !it.is_ascii_digit()).unwrap_or(letters.len()));
        let count = digits.parse().ok().filter(|count| (1..=MOST_ITEMS).contains(count));
        if count.is_none() && !digits.is_empty() {
            return Err(format!("the count must be from 1 to {MOST_ITEMS}"));
        }
        let mut format = Self { count, ..Self::default() };
        for letter in letters.chars() {
            use Style::*;
            let styles =
                [Hexadecimal, Decimal, Unsigned, Binary, Character, Float, Address, Text, Instruction];
            match ("xdutcfasi".find(letter), "bhwg".find(letter)) {
                (Some(index), _) => format.style = Some(styles[index]),
                (_, Some(index)) => format.size = Some(1 << index),
                _ => {
                    let known = "the styles are x d u t c f a s i, and the sizes b h w g";
                    return Err(format!("{} is no format: {known}", quoted(&letter.to_string())));
                }
            }
        }
        Ok((format, rest.trim()))
    }
}

/// The label that a value points at or into. Small numbers are seldom meant so.
fn label_of(value: Value, scope: Scope) -> Option<String> {
    let is_wide_enough = value.bits.is_none_or(|bits| bits > 8) && !scope.program.space.is_decimal;
    let address =
        Address::try_from(value.unsigned()).ok().filter(|&address| address >= 0x100 && is_wide_enough)?;
    let is_code = scope.program.content_at(address)? == Content::Code;
    scope.program.describe(address).filter(|label| !is_code || value.bits.is_some() || !label.contains('+'))
}

pub(crate) fn describe_value(value: Value, scope: Scope) -> String {
    match label_of(value, scope) {
        Some(label) => format!("{:#x} <{label}>", value.unsigned()),
        None if scope.program.space.is_decimal || (-9..=9).contains(&value.number) => {
            value.number.to_string()
        }
        None => format!("{} ({:#x})", value.number, value.unsigned()),
    }
}

/// The same for the value of a register or memory.
pub(crate) fn describe_held(subject: &Subject, value: Value, scope: Scope) -> String {
    if scope.is_float(subject) {
        format!("{} ({:#x})", styled(value, Style::Float, scope), value.unsigned())
    } else {
        describe_value(value, scope)
    }
}

pub(super) fn meaning(register: Register, scope: Scope) -> String {
    let value = Value::of_pattern(register.value, register.bits);
    match label_of(value, scope) {
        _ if scope.program.space.is_decimal => String::new(),
        _ if register.kind == RegisterKind::Float => styled(value, Style::Float, scope),
        Some(label) => label,
        None => value.number.to_string(),
    }
}

pub(super) fn styled(value: Value, style: Style, scope: Scope) -> String {
    let (bits, pattern) = (usize::from(value.bits.unwrap_or(0)), value.unsigned());
    match style {
        Style::Decimal => value.signed().to_string(),
        Style::Unsigned => pattern.to_string(),
        Style::Binary => format!("{pattern:0bits$b}"),
        Style::Character => format!("'{}'", (pattern as u8).escape_ascii()),
        // A 64-bit register may hold a single float under a top half of ones.
        Style::Float if bits == 32 || pattern >> 32 == u32::MAX.into() => {
            format!("{:?}", f32::from_bits(pattern as u32))
        }
        Style::Float => format!("{:?}", f64::from_bits(pattern)),
        Style::Address => {
            let address = scope.program.space.literal(pattern as Address);
            let label = scope.program.describe(pattern as Address);
            label.map(|label| format!("{address} <{label}>")).unwrap_or(address)
        }
        Style::Hexadecimal | Style::Text | Style::Instruction => {
            format!("0x{pattern:0digits$x}", digits = bits / 4)
        }
    }
}

impl Debugger {
    /// The value of an expression. The error is a cause, for a message.
    pub fn evaluate(&self, expression: &str) -> Result<Value, String> {
        Expression::parse(expression, self.scope())?.evaluate(self.scope())
    }

    /// The same as text. A variable's label alone gives its address and what it holds.
    pub fn show(&self, text: &str, format: Format) -> Result<String, String> {
        if let Some(value) = self.scope().variable(text.trim()).filter(|_| format.style.is_none()) {
            return Ok(value);
        }
        let (scope, expression) = (self.scope(), Expression::parse(text, self.scope())?);
        if let Some(reader) = scope.reader()
            && let Some(object) = expression.typed(scope)
            && !matches!(format.style, Some(Style::Text | Style::Instruction))
        {
            let style = format
                .style
                .map(|style| move |pattern, bits| styled(Value::of_pattern(pattern, bits), style, scope));
            return reader.text(&object?, style.as_ref().map(|style| style as _));
        }
        let value = expression.evaluate(scope)?;
        Ok(match (format.style, expression.meant(scope)) {
            (Some(Style::Text | Style::Instruction), _) => {
                let rows = self.memory(text, Format { count: Some(1), ..format })?;
                rows.into_iter().flat_map(|row| row.items).collect()
            }
            (Some(style), _) => styled(value, style, scope),
            (None, Expression::Register(subject)) => describe_held(subject, value, scope),
            (None, Expression::Flags(_, flags, None)) => flags.letters(value.unsigned()),
            (None, Expression::Variable(..)) => {
                let held = describe_value(scope.value_of(&expression.subject(scope)?)?, scope);
                format!("{}, which holds {held}", self.program.space.literal(value.number as Address))
            }
            (None, _) => describe_value(value, scope),
        })
    }

    /// An expression that may end in a style, as `a0:x`, as a bare number. A variable gives what it holds.
    pub(crate) fn show_briefly(&self, text: &str) -> Result<String, String> {
        if let Some((expression, letters)) = text.rsplit_once(':') {
            return self.show(expression, Format::split_off(&format!("/{letters}"))?.0);
        }
        let scope = self.scope();
        Ok(match Expression::parse(text, scope)?.meant(scope) {
            Expression::Local(_) | Expression::Flags(..) => self.show(text, Format::default())?,
            typed if typed.typed(scope).is_some() => self.show(text, Format::default())?,
            Expression::Register(subject) if scope.is_float(subject) => {
                styled(scope.value_of(subject)?, Style::Float, scope)
            }
            variable @ Expression::Variable(..) => {
                scope.value_of(&variable.subject(scope)?)?.number.to_string()
            }
            other => other.evaluate(scope)?.number.to_string(),
        })
    }
}
