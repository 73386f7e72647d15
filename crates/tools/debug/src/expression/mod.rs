//! Expressions over registers, labels and memory, with C's operators.

mod c_syntax;
mod parse;
mod scope;
mod subjects;
mod typed;
mod value;

use asmlab_core::{Address, Flag, Flags, Subject};
use asmlab_declarations::{Object, Storage, Type};

pub(crate) use self::scope::Scope;
use self::typed::{Typed, with_wholes};
pub use self::value::Value;

#[derive(Clone, Debug)]
pub(crate) enum Expression {
    Number(i64),
    /// A label of data, which stands for its address.
    Variable(Address, String),
    /// A variable of a compiled program, which has a value only where it can be seen.
    Local(String),
    Typed(Box<Typed>),
    Register(Subject),
    /// One of the processor's flags, or all of them, with the register that holds them.
    Flags(Subject, &'static Flags, Option<&'static Flag>),
    Steps,
    Cycles,
    /// At an address, with its size and whether it has a sign, if the user said.
    Memory(Box<Self>, Option<(u32, bool)>),
    Unary(&'static str, Box<Self>),
    Binary(&'static str, Box<[Self; 2]>),
}

impl Expression {
    pub(crate) fn evaluate(&self, scope: Scope) -> Result<Value, String> {
        match scope.reader().and_then(|reader| Some((reader, self.typed(scope)?))) {
            Some((reader, object)) => scope.value_of_object(&object?, reader),
            None => self.meant(scope).evaluate_untyped(scope),
        }
    }

    fn evaluate_untyped(&self, scope: Scope) -> Result<Value, String> {
        Ok(Value::plain(match self {
            Self::Typed(_) => return Err("the program has no variables of C's".to_owned()),
            Self::Number(number) => *number,
            Self::Variable(address, _) => (*address).into(),
            Self::Local(name) => {
                let missing = || format!("there is no `{name}` here, or it was optimised away");
                let text = scope.variable(name).ok_or_else(missing)?;
                text.parse().map_err(|_| format!("`{name}` is {text}, which is no number"))?
            }
            Self::Flags(register, flags, one) => {
                let contents = scope.value_of(register)?.number;
                one.map_or(contents & flags.mask(), |flag| contents >> flag.bit & 1)
            }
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
        if let Some(Ok(Object { kind: Type::Record { .. }, storage: Storage::Memory(address), .. })) =
            self.typed(scope)
        {
            return Ok(address);
        }
        let number = self.evaluate(scope)?.number;
        let address = Address::try_from(number).ok().or(i32::try_from(number).ok().map(i32::cast_unsigned));
        address.ok_or_else(|| format!("{number:#x} is no address"))
    }

    /// The register or memory that it names. Any other expression is the address of some memory.
    pub(crate) fn subject(&self, scope: Scope) -> Result<Subject, String> {
        if let Some(object) = self.typed(scope).transpose()? {
            let is_address =
                matches!((&object.kind, &object.storage), (Type::Pointer { .. }, Storage::Bytes(_)));
            let reader = scope.reader().filter(|_| is_address);
            return scope.subject_of(&reader.map_or(Ok(object.clone()), |reader| reader.item(&object, 0))?);
        }
        let (address, size) = match self.meant(scope) {
            Self::Register(register) => return Ok(register.clone()),
            Self::Flags(_, flags, one) => {
                let name = one.map_or(Flags::NAME, |flag| flag.names[0]);
                return Err(format!(
                    "`{name}` is only a part of a register: name `{}` instead",
                    flags.register
                ));
            }
            Self::Local(name) => {
                let advice = format!("test it with `break PLACE if {name} == 1`");
                return Err(format!("`{name}` has no fixed place: {advice}"));
            }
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
        _ => with_wholes(operator, a.into(), b.into())? as i64,
    })
}
