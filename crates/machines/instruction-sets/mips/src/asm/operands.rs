//! Reading an instruction's operands, and seeing which form they fit.

use asmlab_asm::{Assembler, Cursor, Kind, Parsed, Token, Value};
use asmlab_core::{Diagnostic, Span};
use asmlab_mars_dialect::{Flavour, bad_base, fitted, has_operand, value};
use smallvec::SmallVec;

use super::forms::{Expansion, Form, Meaning, Want};
use super::mistakes;
use crate::isa::{Slot, registers};

#[derive(Clone, Copy, Debug)]
pub(super) struct Operand<'a> {
    pub(super) span: Span,
    pub(super) shape: Shape<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Shape<'a> {
    Integer(u8),
    Float(u8),
    /// A lone name that is not defined. It is looked up only if the form takes a value there.
    Undefined(Token<'a>),
    /// A value, a base register in brackets, or both.
    Value(Option<Amount>, Option<u8>),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Amount {
    pub(super) value: Value,
    is_one_token: bool,
}

/// An operand as a form has taken it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Argument {
    /// The value, or a register's number.
    pub(super) value: i32,
    pub(super) base: Option<i32>,
    pub(super) written: Written,
    pub(super) is_known: bool,
    /// Whether it has a label that is defined further down, which SPIM leaves room for.
    pub(super) is_ahead: bool,
}

/// How an operand was written, which decides the length of an expansion as much as its value does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Written {
    Register,
    /// As a base register alone.
    BaseOnly,
    Number,
    Label,
    LabelWithOffset,
}

impl Argument {
    pub(super) fn fits(self, slot: Slot) -> bool {
        self.written == Written::Number && slot.range().contains(&self.value)
    }
}

/// A list of an instruction's operands. Functions fill the caller's list, because returning one would copy it, which
/// is a large part of the time per line.
pub(super) type List<T> = SmallVec<[T; 3]>;

pub(super) fn parse<'a>(
    asm: &mut Assembler<'a>,
    cursor: &mut Cursor<'_, 'a>,
    operands: &mut List<Operand<'a>>,
) -> Parsed {
    while has_operand(cursor) {
        let (start, first) = (*cursor, &cursor.rest()[0]);
        // Most operands are integer registers.
        if let Some(number) = registers::integer(first.text) {
            cursor.skip(1);
            operands.push(Operand { span: first.span, shape: Shape::Integer(number) });
        } else {
            let shape = shape(asm, cursor)?;
            operands.push(Operand { span: cursor.span_since(start), shape });
        }
    }
    Ok(())
}

fn shape<'a>(asm: &mut Assembler<'a>, cursor: &mut Cursor<'_, 'a>) -> Parsed<Shape<'a>> {
    if let Some(base) = base_register(asm, cursor) {
        return Ok(Shape::Value(None, Some(base)));
    }
    if let [word, after @ ..] = cursor.rest()
        && word.kind == Kind::Name
        && word.text != "."
    {
        let undefined = |asm: &mut Assembler<'a>| {
            let is_alone = after.first().is_none_or(|next| next.text != "(" && !asm.is_operator(next));
            (is_alone && asm.try_lookup(word.text).is_none()).then_some(Shape::Undefined(*word))
        };
        if let Some(shape) = register(asm, *word).or_else(|| undefined(asm)) {
            cursor.skip(1);
            return Ok(shape);
        }
    }
    let start = *cursor;
    let value = amount(asm, cursor)?;
    fitted(asm, value, 4, cursor.span_since(start));
    let amount = Some(Amount { value, is_one_token: cursor.since(start).len() == 1 });
    let mut ahead = *cursor;
    while ahead.eat(",") {}
    if let Some(base) = base_register(asm, &mut ahead) {
        *cursor = ahead;
        return Ok(Shape::Value(amount, Some(base)));
    }
    if cursor.eat("(") {
        return Err(bad_base(*cursor, registers::integer, mistakes::undefined_hint));
    }
    Ok(Shape::Value(amount, None))
}

/// The register that a name stands for. Capitals will do, and so will `$s8`, unless the name is a symbol.
fn register<'a>(asm: &mut Assembler<'a>, word: Token<'a>) -> Option<Shape<'a>> {
    let named = |name: &str| {
        registers::integer(name).map(Shape::Integer).or_else(|| registers::float(name).map(Shape::Float))
    };
    word.text.strip_prefix('$')?;
    named(word.text).or_else(|| {
        let lower = word.text.to_ascii_lowercase();
        let register = if lower == "$s8" {
            Some(Shape::Integer(registers::FP))
        } else {
            named(&lower.replace("$kt", "$k"))
        };
        register.filter(|_| asm.try_lookup(word.text).is_none())
    })
}

fn base_register<'a>(asm: &mut Assembler<'a>, cursor: &mut Cursor<'_, 'a>) -> Option<u8> {
    let [Token { text: "(", .. }, word, Token { text: ")", .. }, ..] = cursor.rest() else { return None };
    let Shape::Integer(base) = register(asm, *word)? else { return None };
    cursor.skip(3);
    Some(base)
}

fn amount<'a>(asm: &mut Assembler<'a>, cursor: &mut Cursor<'_, 'a>) -> Parsed<Value> {
    match cursor.rest() {
        [
            Token { text: "%", .. },
            function @ Token { text: "hi" | "lo", .. },
            Token { text: "(", .. },
            ..,
        ] => {
            cursor.skip(3);
            let start = *cursor;
            let whole = value(asm, cursor, Flavour::Native)?;
            let whole = fitted(asm, whole, 4, cursor.span_since(start)) as i32;
            cursor.expect(")")?;
            Ok(Value::constant(if function.text == "hi" { high(whole) } else { low(whole) }.into()))
        }
        // `label+4` is the one expression that MARS has. Without `--strict`, any will do.
        [label @ Token { kind: Kind::Name, .. }, Token { text: "+", .. }, next, ..]
            if asm.is_strict() && next.kind != Kind::Name =>
        {
            cursor.skip(2);
            let mut sum = asm.lookup(*label);
            sum.number = sum.number.wrapping_add(value(asm, cursor, Flavour::Native)?.number);
            Ok(sum)
        }
        _ => value(asm, cursor, Flavour::Native),
    }
}

/// The upper 16 bits of `value`, rounded so that adding [`low`] gives it back.
pub(super) fn high(value: i32) -> i32 {
    value.wrapping_add(0x8000) >> 16 & 0xffff
}

/// The low 16 bits of `value`, signed.
pub(super) fn low(value: i32) -> i32 {
    (value as i16).into()
}

impl Form {
    pub(super) fn takes(&self, operands: &[Operand]) -> bool {
        let fits = |(want, operand): (&Want, _)| want.has_shape(operand) && want.has_room(operand);
        self.wants.len() == operands.len() && self.wants.iter().zip(operands).all(fits)
    }
}

impl Want {
    /// Whether the operand is of the right kind, whatever its value.
    pub(super) fn has_shape(self, operand: &Operand) -> bool {
        use Slot::*;
        match (self, operand.shape) {
            (Self::Basic(Rd | Rs | Rt | ToRt | Control), shape) => matches!(shape, Shape::Integer(_)),
            (Self::Basic(Fd | Fs | Ft | Fr | Dd | Ds | Dt | Dr), shape) => matches!(shape, Shape::Float(_)),
            (Self::Basic(Numbered), shape) => matches!(shape, Shape::Integer(_) | Shape::Float(_)),
            (Self::Basic(Base), shape) => matches!(shape, Shape::Value(None, Some(_))),
            (Self::Basic(At), shape) => matches!(shape, Shape::Value(Some(_), Some(_))),
            (Self::Source, Shape::Integer(_)) | (Self::Address, Shape::Value(..)) => true,
            (_, shape) => matches!(shape, Shape::Value(_, None) | Shape::Undefined(_)),
        }
    }

    pub(super) fn has_room(self, operand: &Operand) -> bool {
        match (self, operand.shape) {
            (Self::Basic(Slot::Branch | Slot::Jump), _) => true,
            (Self::Basic(slot), Shape::Value(Some(Amount { value, .. }), _))
                if value.known || slot == Slot::At =>
            {
                !value.is_address() && slot.range().contains(&(value.number as i32))
            }
            _ => true,
        }
    }
}

/// The values of operands that fit a form.
pub(super) fn resolve<'a>(
    asm: &mut Assembler<'a>,
    form: &Form,
    operands: &[Operand<'a>],
    arguments: &mut List<Argument>,
    is_spim: bool,
) {
    let argument = |(&want, operand): (&Want, &Operand<'a>)| {
        let plain = |value: u8, written| Argument {
            value: value.into(),
            base: None,
            written,
            is_known: true,
            is_ahead: false,
        };
        let (Amount { value, is_one_token }, base) = match operand.shape {
            Shape::Integer(number) | Shape::Float(number) => {
                // After the last register SPIM takes `$zero`.
                if !(is_spim && matches!(form.name, "ld" | "sd")) {
                    check_register(asm, form, want, operand, number);
                }
                return plain(number, Written::Register);
            }
            Shape::Value(None, base) => {
                return Argument { base: base.map(i32::from), ..plain(0, Written::BaseOnly) };
            }
            Shape::Value(Some(amount), base) => (amount, base),
            Shape::Undefined(name) => (Amount { value: asm.lookup(name), is_one_token: true }, None),
        };
        let written = match (value.is_address(), is_one_token) {
            (false, _) => Written::Number,
            (true, true) => Written::Label,
            (true, false) => Written::LabelWithOffset,
        };
        Argument {
            value: value.number as i32,
            base: base.map(i32::from),
            written,
            is_known: value.known,
            is_ahead: false,
        }
    };
    form.wants.iter().zip(operands).map(argument).for_each(|argument| arguments.push(argument));
}

fn check_register(asm: &mut Assembler, form: &Form, want: Want, operand: &Operand, number: u8) {
    let takes_next =
        matches!(form.meaning, Meaning::Pseudo(Expansion::MovePair)) || matches!(form.name, "ld" | "sd");
    if takes_next && number == 31 {
        let message = format!("`{}` also uses the next register, but this is the last", form.name);
        asm.report(Diagnostic::error(operand.span, message));
    } else if matches!(want, Want::Basic(slot) if slot.is_pair()) && number % 2 == 1 {
        let message = "a double needs an even register, so running this is a fault";
        let help = "a double takes an even register and the one after it: use $f0, $f2, $f4 and so on";
        asm.report(Diagnostic::warning(operand.span, message).with_help(help));
    }
}
