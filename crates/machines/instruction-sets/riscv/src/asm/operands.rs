//! Reading an instruction's operands, and seeing which form they fit.

use asmlab_asm::{Assembler, Binding, Cursor, Kind, Parsed, Token, Value};
use asmlab_core::{Diagnostic, Span};
use asmlab_mars_dialect::{Flavour, bad_base, fitted, has_operand, value};

use super::forms::Form;
use crate::isa::{Slot, registers};

#[derive(Clone, Copy, Debug)]
pub(super) struct Operand<'a> {
    pub(super) span: Span,
    pub(super) shape: Shape<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Shape<'a> {
    /// A lone name. Only the form says whether it is a label, which compilers may name like a register.
    Word(Token<'a>, Option<Register>),
    Value(Immediate),
    /// `offset(base)`, where the offset may be left out.
    Memory(Option<Immediate>, u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Register {
    Integer(u8),
    Float(u8),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Immediate {
    pub(super) value: Value,
    /// Which part of an address it is, if it was written with `%hi` or `%lo`.
    pub(super) part: Option<Part>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    High,
    Low,
}

/// The upper 20 bits of `number`, rounded so that adding [`low`] gives it back.
pub(super) fn high(number: i64) -> i64 {
    number.wrapping_add(0x800) >> 12 & 0xf_ffff
}

/// The low 12 bits of `number`, signed.
pub(super) fn low(number: i64) -> i64 {
    number << 52 >> 52
}

pub(super) fn parse<'a>(
    asm: &mut Assembler<'a>,
    cursor: &mut Cursor<'_, 'a>,
    flavour: Flavour,
) -> Parsed<Vec<Operand<'a>>> {
    let mut operands = Vec::with_capacity(3);
    while has_operand(cursor) {
        let start = *cursor;
        let shape = shape(asm, cursor, flavour)?;
        operands.push(Operand { span: cursor.span_since(start), shape });
    }
    Ok(operands)
}

/// Reads `lw t0, 4, sp` as `lw t0, 4(sp)`. With a label there, the register is a temporary.
pub(super) fn join_base<'a>(asm: &mut Assembler<'a>, operands: &mut Vec<Operand<'a>>) {
    // Ripes's own tests name a temporary after a whole address, where none is needed.
    if let [_, address, Operand { shape: Shape::Word(_, Some(Register::Integer(_))), .. }] = operands[..]
        && matches!(address.shape, Shape::Memory(..))
    {
        operands.pop();
    }
    let [_, offset, Operand { shape: Shape::Word(_, Some(Register::Integer(base))), .. }] = operands[..]
    else {
        return;
    };
    let immediate = match offset.shape {
        Shape::Value(immediate) => Some(immediate),
        Shape::Word(name, None) => asm.try_lookup(name.text).map(|value| Immediate { value, part: None }),
        _ => None,
    };
    if let Some(immediate) = immediate.filter(|it| it.value.known && !it.value.is_address()) {
        operands.splice(1.., [Operand { shape: Shape::Memory(Some(immediate), base), ..offset }]);
    }
}

fn shape<'a>(asm: &mut Assembler<'a>, cursor: &mut Cursor<'_, 'a>, flavour: Flavour) -> Parsed<Shape<'a>> {
    if let Some(base) = base_register(asm, cursor) {
        return Ok(Shape::Memory(None, base));
    }
    if let [word, after @ ..] = cursor.rest()
        && word.kind == Kind::Name
        && word.text != "."
    {
        let register = register(asm, *word);
        let next = after.first().filter(|next| next.text != ",");
        let goes_on = match register {
            // Commas are optional, so `addi sp, sp -16` is no subtraction.
            Some(_) => flavour == Flavour::Gnu && next.is_some_and(|next| asm.is_operator(next)),
            None => next.is_some_and(|next| next.text == "(" || asm.is_operator(next)),
        };
        if !goes_on {
            cursor.skip(1);
            if next.is_some_and(|next| next.text == "@")
                && after.get(1).is_some_and(|suffix| suffix.text == "plt")
            {
                cursor.skip(2);
            }
            return Ok(Shape::Word(*word, register));
        }
    }
    let immediate = immediate(asm, cursor, flavour)?;
    let mut ahead = *cursor;
    while ahead.eat(",") {}
    if let Some(base) = base_register(asm, &mut ahead) {
        *cursor = ahead;
        return Ok(Shape::Memory(Some(immediate), base));
    }
    if cursor.eat("(") {
        return Err(bad_base(*cursor, registers::integer, super::mistakes::undefined_hint));
    }
    Ok(Shape::Value(immediate))
}

/// The register that a name stands for. Capitals will do, unless the name is a symbol.
fn register<'a>(asm: &mut Assembler<'a>, word: Token<'a>) -> Option<Register> {
    let named = |name: &str| {
        registers::integer(name)
            .map(Register::Integer)
            .or_else(|| registers::float(name).map(Register::Float))
    };
    if word.text.len() > 4 {
        return None;
    }
    named(word.text)
        .or_else(|| named(&word.text.to_ascii_lowercase()).filter(|_| asm.try_lookup(word.text).is_none()))
}

fn base_register<'a>(asm: &mut Assembler<'a>, cursor: &mut Cursor<'_, 'a>) -> Option<u8> {
    let [Token { text: "(", .. }, word, Token { text: ")", .. }, ..] = cursor.rest() else { return None };
    let Register::Integer(base) = register(asm, *word)? else { return None };
    cursor.skip(3);
    Some(base)
}

fn immediate<'a>(
    asm: &mut Assembler<'a>,
    cursor: &mut Cursor<'_, 'a>,
    flavour: Flavour,
) -> Parsed<Immediate> {
    let [Token { text: "%", .. }, function @ Token { text: "hi" | "lo" | "pcrel_hi" | "pcrel_lo", .. }, ..] =
        cursor.rest()
    else {
        return Ok(Immediate { value: value(asm, cursor, flavour)?, part: None });
    };
    cursor.skip(2);
    cursor.expect("(")?;
    let start = *cursor;
    let mut argument = value(asm, cursor, flavour)?;
    fitted(asm, argument, 4, cursor.span_since(start));
    cursor.expect(")")?;
    if function.text.starts_with("pcrel") {
        argument = relative(asm, *function, argument, flavour);
    }
    let (part, number) = if function.text.ends_with("hi") {
        (Part::High, high(argument.number))
    } else {
        (Part::Low, low(argument.number))
    };
    Ok(Immediate { value: if argument.known { Value::constant(number) } else { argument }, part: Some(part) })
}

/// The distance that `%pcrel_hi(target)` or `%pcrel_lo(label of that instruction)` is a part of.
/// It passes from one to the other as a symbol, since either may come first.
fn relative<'a>(asm: &mut Assembler<'a>, function: Token<'a>, argument: Value, flavour: Flavour) -> Value {
    let here = i64::from(asm.here());
    let is_high = function.text == "pcrel_hi";
    let text = asm.keep(&format!("%pcrel_hi at {:#x}", if is_high { here } else { argument.number }));
    if is_high {
        let distance = Value::constant(argument.number.wrapping_sub(here));
        asm.define(Token { text, ..function }, distance, Binding::Variable);
        return distance;
    }
    asm.try_lookup(text).unwrap_or_else(|| {
        // Ripes and QtRvSim name the target again, and count from the instruction before.
        if flavour == Flavour::Other {
            return Value::constant(argument.number.wrapping_sub(here - 4));
        } else if argument.known {
            asm.report(Diagnostic::error(
                function.span,
                "`%pcrel_lo` needs the label of an instruction with `%pcrel_hi`",
            ));
        }
        argument
    })
}

/// Whether the operands are of the number and kinds that the form takes. Their values are not looked at.
pub(super) fn fit(form: &Form, operands: &[Operand], flavour: Flavour) -> bool {
    form.slots.len() == operands.len()
        && form.slots.iter().zip(operands).all(|(&slot, operand)| fits(slot, operand, flavour))
}

pub(super) fn fits(slot: Slot, operand: &Operand, flavour: Flavour) -> bool {
    match (slot, operand.shape) {
        (Slot::Rd | Slot::Rs1 | Slot::Rs2, shape) => {
            matches!(shape, Shape::Word(_, Some(Register::Integer(_))))
        }
        (Slot::Fd | Slot::Fs1 | Slot::Fs2 | Slot::Fs3, shape) => {
            matches!(shape, Shape::Word(_, Some(Register::Float(_))))
        }
        (Slot::LoadAt | Slot::StoreAt | Slot::AtomicAt, shape) => matches!(shape, Shape::Memory(..)),
        (Slot::Rounding, shape) => {
            matches!(shape, Shape::Word(word, _) if registers::rounding_mode(word.text).is_some())
        }
        (Slot::Jump | Slot::Branch, Shape::Word(_, register)) => {
            register.is_none() || flavour != Flavour::Native
        }
        (_, Shape::Word(_, register)) => register.is_none(),
        (_, shape) => matches!(shape, Shape::Value(_)),
    }
}
