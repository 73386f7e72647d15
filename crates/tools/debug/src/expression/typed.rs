//! Expressions over the variables of a program in C, by that language's rules.

use asmlab_core::{Address, Subject};
use asmlab_declarations::{Number, Object, Reader, Storage, Type};

use super::{Expression, Scope};
use crate::Value;

/// What only an expression about C can be.
#[derive(Clone, Debug)]
pub(crate) enum Typed {
    /// A variable or a constant, and what the word means where none can be seen.
    Name(String, Option<Expression>),
    Float(f64),
    Member(Expression, String),
    Item(Expression, Expression),
    /// `first@count`, as an array.
    Run(Expression, Expression),
    Cast(Type, Expression),
    Size(Expression),
}

const LONG_LONG: Type = Type::Integer { size: 8, is_signed: true };

impl From<Typed> for Expression {
    fn from(typed: Typed) -> Self {
        Self::Typed(typed.into())
    }
}

impl Expression {
    /// What it stands for, if it has a type of C's.
    pub(crate) fn typed(&self, scope: Scope) -> Option<Result<Object, String>> {
        let reader = scope.reader().filter(|_| self.has_type(scope))?;
        Some(self.object(scope, reader))
    }

    fn has_type(&self, scope: Scope) -> bool {
        match self {
            Self::Typed(typed) => {
                !matches!(&**typed, Typed::Name(name, Some(_)) if scope.find(name).is_none())
            }
            Self::Unary(_, inner) => inner.has_type(scope),
            // What an integer points to is a word.
            Self::Memory(inner, None) => inner.typed(scope).is_some_and(|inner| {
                !inner.is_ok_and(|it| !matches!(it.kind, Type::Pointer { .. } | Type::Array { .. }))
            }),
            Self::Binary(_, operands) => operands.iter().any(|operand| operand.has_type(scope)),
            _ => false,
        }
    }

    /// The word's other meaning, if it is a name that no variable has here.
    pub(crate) fn meant(&self, scope: Scope) -> &Self {
        match self {
            Self::Typed(typed)
                if let Typed::Name(name, Some(other)) = &**typed
                    && scope.find(name).is_none() =>
            {
                other
            }
            _ => self,
        }
    }

    pub(crate) fn object(&self, scope: Scope, reader: Reader) -> Result<Object, String> {
        let object = |expression: &Self| expression.object(scope, reader);
        let truth = |is_true: bool| reader.constant(Type::INT, Number::Whole(is_true.into()));
        match self {
            Self::Typed(typed) => typed.object(scope, reader),
            Self::Unary("&", inner) if inner.has_type(scope) => {
                let inner = object(inner)?;
                let address = Number::Whole(reader.address(&inner)?.into());
                Ok(reader.constant(reader.pointer_to(inner.kind.into()), address))
            }
            Self::Unary(operator, inner) if inner.has_type(scope) => match (*operator, object(inner)?) {
                ("!", inner) => Ok(truth(!reader.number(&inner)?.is_true())),
                ("-", inner) => combine(reader, "*", &inner, &reader.constant(Type::INT, Number::Whole(-1))),
                ("~", inner) => combine(reader, "^", &inner, &reader.constant(Type::INT, Number::Whole(-1))),
                (_, inner) => Ok(inner),
            },
            Self::Memory(inner, None) if inner.has_type(scope) => match object(inner)? {
                pointer @ Object { kind: Type::Pointer { .. } | Type::Array { .. }, .. } => {
                    reader.item(&pointer, 0)
                }
                _ => self.untyped_object(scope, reader),
            },
            Self::Binary(operator @ ("&&" | "||"), operands) => {
                let is_true = |operand| Ok::<_, String>(reader.number(&object(operand)?)?.is_true());
                let left = is_true(&operands[0])?;
                Ok(truth(if left == (*operator == "||") { left } else { is_true(&operands[1])? }))
            }
            Self::Binary(operator, operands) if self.has_type(scope) => {
                combine(reader, operator, &object(&operands[0])?, &object(&operands[1])?)
            }
            _ => self.untyped_object(scope, reader),
        }
    }

    /// A number has the narrowest type that holds it.
    fn untyped_object(&self, scope: Scope, reader: Reader) -> Result<Object, String> {
        let number = self.evaluate_untyped(scope)?.number;
        let kind = if i32::try_from(number).is_ok() { Type::INT } else { LONG_LONG };
        Ok(reader.constant(kind, Number::Whole(number.into())))
    }
}

impl Typed {
    fn object(&self, scope: Scope, reader: Reader) -> Result<Object, String> {
        let object = |expression: &Expression| expression.object(scope, reader);
        let whole = |expression| Ok::<_, String>(reader.number(&object(expression)?)?.whole());
        match self {
            Self::Name(name, other) => match (scope.find(name), other) {
                (Some(found), _) => Ok(found),
                (None, Some(other)) => object(other),
                (None, None) => Err(format!("there is no `{name}` here")),
            },
            Self::Float(number) => Ok(reader.constant(Type::DOUBLE, Number::Float(*number))),
            Self::Member(inner, name) => reader.member_named(&object(inner)?, name),
            Self::Item(array, index) => reader.item(&object(array)?, whole(index)?),
            Self::Run(first, count) => {
                let (first, length) =
                    (object(first)?, u32::try_from(whole(count)?).ok().filter(|&it| it > 0));
                reader.address(&first)?;
                let length = Some(length.ok_or("a length is 1 or more")?);
                Ok(Object { kind: Type::Array { item: first.kind.into(), length }, ..first })
            }
            Self::Cast(kind, _) if !kind.is_scalar() => Err("a cast is to a number or a pointer".to_owned()),
            Self::Cast(kind, inner) => Ok(reader.constant(kind.clone(), reader.number(&object(inner)?)?)),
            Self::Size(inner) => {
                Ok(reader.constant(LONG_LONG, Number::Whole(object(inner)?.kind.size().into())))
            }
        }
    }
}

/// What a pointer or an array leads to.
fn target_of(kind: &Type) -> Option<&std::sync::Arc<Type>> {
    if let Type::Pointer { target, .. } | Type::Array { item: target, .. } = kind {
        Some(target)
    } else {
        None
    }
}

/// The type in which C computes with two numbers.
fn common_type(reader: Reader, kinds: [&Type; 2]) -> Type {
    let floats = kinds.iter().filter(|kind| matches!(kind, Type::Float { .. }));
    if let Some(size) = floats.map(|kind| kind.size().min(8)).max() {
        return Type::Float { size };
    }
    let [left, right] = kinds.map(|kind| match kind {
        Type::Array { .. } | Type::Function => (reader.declarations.pointer_size(), true),
        _ => (kind.size().max(4), kind.size() >= 4 && !kind.is_signed()),
    });
    let (size, is_unsigned) = left.max(right);
    Type::Integer { size, is_signed: !is_unsigned }
}

fn combine(reader: Reader, operator: &str, left: &Object, right: &Object) -> Result<Object, String> {
    let (a, b) = (reader.number(left)?, reader.number(right)?);
    let stride = |target: &Type| i128::from(target.size().max(1));
    let moved = |start: Number, by: i128, target: &std::sync::Arc<Type>| {
        let address = start.whole().wrapping_add(by.wrapping_mul(stride(target)));
        Ok(reader.constant(reader.pointer_to(target.clone()), Number::Whole(address)))
    };
    match (operator, target_of(&left.kind), target_of(&right.kind)) {
        ("+", Some(target), None) => return moved(a, b.whole(), target),
        ("+", None, Some(target)) => return moved(b, a.whole(), target),
        ("-", Some(target), None) => return moved(a, b.whole().wrapping_neg(), target),
        ("-", Some(target), Some(_)) => {
            return Ok(reader.constant(LONG_LONG, Number::Whole((a.whole() - b.whole()) / stride(target))));
        }
        _ => {}
    }
    let is_shift = matches!(operator, "<<" | ">>");
    let kind = common_type(reader, [&left.kind, if is_shift { &left.kind } else { &right.kind }]);
    let convert = |number| reader.number(&reader.constant(kind.clone(), number));
    let (a, b) = (convert(a)?, convert(b)?);
    let order = match (a, b) {
        (Number::Whole(a), Number::Whole(b)) => Some(a.cmp(&b)),
        _ => a.float().partial_cmp(&b.float()),
    };
    let truth = |is_true: bool| Ok(reader.constant(Type::INT, Number::Whole(is_true.into())));
    let result = match (operator, a, b) {
        ("==", ..) => return truth(order.is_some_and(|it| it.is_eq())),
        ("!=", ..) => return truth(order.is_none_or(|it| it.is_ne())),
        ("<", ..) => return truth(order.is_some_and(|it| it.is_lt())),
        (">", ..) => return truth(order.is_some_and(|it| it.is_gt())),
        ("<=", ..) => return truth(order.is_some_and(|it| it.is_le())),
        (">=", ..) => return truth(order.is_some_and(|it| it.is_ge())),
        (_, Number::Whole(a), Number::Whole(b)) => Number::Whole(with_wholes(operator, a, b)?),
        ("+", ..) => Number::Float(a.float() + b.float()),
        ("-", ..) => Number::Float(a.float() - b.float()),
        ("*", ..) => Number::Float(a.float() * b.float()),
        ("/", ..) => Number::Float(a.float() / b.float()),
        _ => return Err(format!("`{operator}` is not for floats")),
    };
    Ok(reader.constant(kind, result))
}

/// The arithmetic and bitwise operators, on integers.
pub(super) fn with_wholes(operator: &str, a: i128, b: i128) -> Result<i128, String> {
    Ok(match operator {
        "|" => a | b,
        "^" => a ^ b,
        "&" => a & b,
        "<<" => a << b.clamp(0, 64),
        ">>" => a >> b.clamp(0, 64),
        "+" => a.wrapping_add(b),
        "-" => a.wrapping_sub(b),
        "*" => a.wrapping_mul(b),
        _ if b == 0 => return Err("the expression divides by zero".to_owned()),
        "/" => a.wrapping_div(b),
        _ => a.wrapping_rem(b),
    })
}

impl Scope<'_> {
    /// An object as a plain number. A float that is not zero stays so, for a condition.
    pub(super) fn value_of_object(&self, object: &Object, reader: Reader) -> Result<Value, String> {
        Ok(Value::plain(match reader.number(object)? {
            Number::Float(number) if number.abs() < 1.0 && number != 0.0 => number.signum() as i64,
            number => number.whole() as i64,
        }))
    }

    /// The register or the memory in which an object lies.
    pub(crate) fn subject_of(&self, object: &Object) -> Result<Subject, String> {
        let memory = |address: Address, size: u32| Ok(Subject::Memory { address, size: size.max(1) });
        match object.storage {
            Storage::Memory(address) => memory(address, object.kind.size()),
            Storage::Bits { address, bytes, .. } => memory(address, bytes),
            Storage::Register(index) => {
                Ok(Subject::Register(vec![(index, self.machine.registers()[usize::from(index)].bits)]))
            }
            Storage::Bytes(_) => Err("it is a value, and has no place".to_owned()),
            Storage::Lost => Err("it was optimised away".to_owned()),
        }
    }
}
