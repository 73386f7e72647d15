//! Registers and memory that an expression names, and giving them values.

use asmlab_core::text::quoted;
use asmlab_core::{Address, Flag, Subject};
use asmlab_declarations::{Object, Reader, Storage, Type};

use super::Expression;
use crate::views::describe_held;
use crate::{Debugger, Value};

impl Debugger {
    /// The address that a label or an expression means. The error is a cause, for a message.
    pub fn address(&self, text: &str) -> Result<Address, String> {
        let scope = self.scope();
        self.program
            .label(text)
            .filter(|_| scope.find(text).is_none())
            .map_or_else(|| Expression::parse(text, scope)?.address(scope), Ok)
    }

    /// The register or the pair that a word stands for.
    pub fn register(&self, name: &str) -> Option<Subject> {
        self.scope().register(name)
    }

    /// The register or memory that a text names, as `t0`, `score`, `[sp+4]` or `buffer, 16`, and a name for it.
    /// The error is a cause, for a message.
    pub fn subject(&self, text: &str) -> Result<(Subject, String), String> {
        let (scope, text) = (self.scope(), text.trim());
        // A stretch is also known by the name that it was given.
        let inner = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        let text = inner.filter(|inner| inner.contains(',') && !inner.contains(['[', ']'])).unwrap_or(text);
        let (start, length) =
            text.rsplit_once(',').map_or((text, None), |(start, length)| (start, Some(length)));
        let expression = Expression::parse(start, scope)?;
        let subject = match length {
            None => expression.subject(scope)?,
            Some(length) => {
                let size = u32::try_from(self.evaluate(length)?.number).ok().filter(|&size| size > 0);
                let address = expression.address(scope)?;
                Subject::Memory { address, size: size.ok_or("a length is 1 or more")? }
            }
        };
        if let Subject::Memory { address, .. } = subject {
            scope.value_of(&Subject::Memory { address, size: 1 })?;
        }
        let is_computed = matches!(expression, Expression::Binary(..) | Expression::Unary(..));
        let is_bare =
            length.is_some() || is_computed || text.starts_with(|first: char| first.is_ascii_digit());
        Ok((subject, if is_bare { format!("[{text}]") } else { text.to_owned() }))
    }

    /// The same to be watched or asked about, where the label of an array means all of it.
    pub fn watchable(&self, text: &str) -> Result<(Subject, String), String> {
        let (mut subject, name) = self.subject(text)?;
        if let Subject::Memory { address, size } = &mut subject
            && self.scope().is_variable(&name)
            && self.scope().find(&name).is_none()
        {
            let stated = self.program.placed_at(*address).map(|placed| (placed.address, placed.size));
            let whole =
                self.program.extent_at(*address).map(|extent| (extent.address, extent.size)).or(stated);
            *size = whole.filter(|(start, _)| start == address).map_or(*size, |(_, whole)| whole.max(*size));
        }
        if Some(&subject) == self.scope().register("pc").as_ref() {
            return Err("every instruction changes pc: `break` stops at an address".to_owned());
        }
        Ok((subject, name))
    }

    /// Gives a register, memory or a variable the value of an expression, which forgets the future. Answers with
    /// what it now holds, as `name = value`. The error is a cause, for a message.
    pub fn set(&mut self, what: &str, value: &str) -> Result<String, String> {
        match Expression::parse(what, self.scope()) {
            Ok(Expression::Local(name)) => self.set_variable(&name, value),
            Ok(Expression::Flags(register, _, Some(flag))) => self.set_flag(&register, flag, value),
            Ok(expression) if let Some(object) = expression.typed(self.scope()) => {
                self.set_object(what, &object?, value)
            }
            _ => self.subject(what).and_then(|(subject, name)| self.set_subject(&subject, &name, value)),
        }
    }

    /// Converts the value as C's `=` does.
    pub(crate) fn set_object(&mut self, name: &str, object: &Object, text: &str) -> Result<String, String> {
        let scope = self.scope();
        let (subject, reader) = (scope.subject_of(object)?, scope.reader().ok_or("it has no type")?);
        if !object.kind.is_scalar() || object.kind.size() > Subject::WIDEST {
            return Err(format!(
                "only a number of up to {} bytes, or a pointer, can be set",
                Subject::WIDEST
            ));
        }
        let number = reader.number(&Expression::parse(text, scope)?.object(scope, reader)?)?;
        let (pattern, (_, bits)) = (Reader::pattern_of(&object.kind, number), reader.pattern(object)?);
        let is_cut = !matches!(object.kind, Type::Float { .. } | Type::Boolean);
        if is_cut && !(-(1 << (bits - 1))..1 << bits).contains(&number.whole()) {
            return Err(format!("{} does not fit the {bits} bits of {name}", quoted(text)));
        }
        let whole = match object.storage {
            Storage::Bits { address, bytes, shift, width } => {
                let mask = ((1 << width) - 1) << shift;
                reader.load(address, bytes)? & !mask | pattern << shift & mask
            }
            // A wide register holds a single float under a top half of ones.
            Storage::Register(_) if bits == 32 && scope.is_float(&subject) => pattern | u128::MAX << 32,
            _ => pattern,
        };
        self.edit(&subject, whole as i64).map_err(|cause| format!("{name} stays as it is: {cause}"))?;
        let held = self.scope().reader().map(|reader| reader.text(object, None));
        Ok(format!("{name} = {}", held.transpose()?.unwrap_or_default()))
    }

    fn set_flag(&mut self, register: &Subject, flag: &Flag, text: &str) -> Result<String, String> {
        let (name, bit) = (flag.names[0], self.evaluate(text)?.number);
        if !matches!(bit, 0 | 1) {
            return Err(format!("a flag is 0 or 1, not {}", quoted(text)));
        }
        let contents = self.scope().value_of(register)?.number & !(1 << flag.bit) | bit << flag.bit;
        self.edit(register, contents).map_err(|cause| format!("{name} stays as it is: {cause}"))?;
        Ok(format!("{name} = {bit}"))
    }

    fn set_variable(&mut self, name: &str, text: &str) -> Result<String, String> {
        self.evaluate(name)?;
        let number = i32::try_from(self.evaluate(text)?.number)
            .map_err(|_| format!("{} does not fit the 32 bits of {name}", quoted(text)))?;
        self.change(|history| history.set_variable(name, number)).ok_or(format!("{name} stays as it is"))?;
        Ok(format!("{name} = {number}"))
    }

    pub(crate) fn set_subject(
        &mut self,
        subject: &Subject,
        name: &str,
        text: &str,
    ) -> Result<String, String> {
        if matches!(*subject, Subject::Memory { size, .. } if size > Subject::WIDEST) {
            return Err(format!("a value takes {} bytes at most", Subject::WIDEST));
        }
        let old = self.scope().value_of(subject)?;
        let (bits, as_float) = (old.bits, float(text, old));
        let number = match as_float {
            Some(pattern) if self.scope().is_float(subject) => pattern,
            _ => self.evaluate(text).map(|value| value.number).or_else(|cause| as_float.ok_or(cause))?,
        };
        if let Some(bits @ ..64) = bits
            && !(-(1 << (bits - 1))..1 << bits).contains(&number)
        {
            return Err(format!("{} does not fit the {bits} bits of {name}", quoted(text)));
        }
        self.edit(subject, number).map_err(|cause| format!("{name} stays as it is: {cause}"))?;
        Ok(format!("{name} = {}", describe_held(subject, self.scope().value_of(subject)?, self.scope())))
    }
}

/// The bits of a float. In 64 bits it is a double, unless it ends in `f` or the `old` value is a single.
fn float(text: &str, old: Value) -> Option<i64> {
    let single = || Some(i64::from(text.strip_suffix('f').unwrap_or(text).parse::<f32>().ok()?.to_bits()));
    match (old.bits?, text.parse::<f64>()) {
        (32, _) => single(),
        (64, Ok(double)) if old.number >> 32 != -1 => Some(double.to_bits().cast_signed()),
        (64, _) => Some(single()? | -1 << 32),
        _ => None,
    }
}
