//! The types of calls, and of the builtins.

use asmlab_core::Diagnostic;
use asmlab_core::text::{counted, quoted};
use rustc_hash::FxHashMap;

use super::{Checker, Reason};
use crate::tree::{Builtin, Comparison, Expression, Kind};
use crate::types::{Comparable, Constructor, Head, Signature, Type};

impl Checker<'_> {
    pub(super) fn call(&mut self, call: &Expression, expected: Type, reason: Reason) {
        let (function, operands) = (&call.parts[0], &call.parts[1..]);
        let found = self.infer(function);
        if self.types.is_unknown(found) {
            let wanted = self.fresh_function(operands.len());
            self.expect(wanted, found, function.span, Reason::None);
        }
        let name = if let Kind::Variable(_) = function.kind { Some(function.span) } else { None };
        let subject = || name.map_or("this".to_owned(), |name| quoted(self.sources.text(name)));
        let error = match self.types.signature(found) {
            Some((parameters, result)) if parameters.len() == operands.len() => {
                return self.apply((parameters, result), call, expected, reason);
            }
            Some((parameters, _)) => {
                let wanted = counted(parameters.len() as u64, "argument");
                let message = format!("{} takes {wanted}, but is given {}", subject(), operands.len());
                Diagnostic::error(call.span, message)
            }
            None => Diagnostic::error(function.span, format!("{} is not a function", subject()))
                .with_help("brackets make a call; a list is written `(list 1 2)` or `'(1 2)`"),
        };
        if !self.types.has_overflowed && !self.types.is_unknown(found) {
            self.report.add(error.with_note(format!("its type is `{}`", self.types.text(found))));
        }
        operands.iter().for_each(|operand| _ = self.infer(operand));
    }

    fn apply(&mut self, (parameters, result): Signature, call: &Expression, expected: Type, reason: Reason) {
        let operands = &call.parts[usize::from(matches!(call.kind, Kind::Call))..];
        let fits = self.types.unify(result, expected).is_ok();
        for (index, (operand, parameter)) in operands.iter().zip(parameters).enumerate() {
            self.check(operand, parameter, Reason::Argument(call.span, index));
        }
        if !fits {
            self.expect(result, expected, call.span, reason);
        }
    }

    pub(super) fn constructor(&mut self, constructor: Constructor) -> Signature {
        let mut chosen = FxHashMap::default();
        let generic =
            [&self.types.data[constructor.data].parameters, &self.types.variant(constructor).fields];
        let [parameters, fields] = generic.map(Vec::clone).map(|generic| {
            generic.into_iter().map(|of| self.types.instantiate(of, self.level, &mut chosen)).collect()
        });
        (fields, self.types.apply(Head::Data(constructor.data), parameters))
    }

    pub(super) fn builtin(&mut self, builtin: Builtin, call: &Expression, expected: Type, reason: Reason) {
        let count = call.parts.len();
        let any = self.fresh();
        let signature = match builtin {
            Builtin::Add | Builtin::Subtract | Builtin::Multiply | Builtin::Divide => {
                (vec![Type::INT; count], Type::INT)
            }
            Builtin::Compare(Comparison::Equal | Comparison::Unequal) => {
                (vec![self.types.comparable(self.level, Comparable::AsInteger); count], Type::BOOL)
            }
            Builtin::Compare(_) => (vec![Type::INT; count], Type::BOOL),
            Builtin::Not => (vec![Type::BOOL], Type::BOOL),
            Builtin::Ordinal => (vec![self.types.comparable(self.level, Comparable::AsInteger)], Type::INT),
            Builtin::List => (vec![any; count], self.types.list(any)),
            Builtin::Tuple => {
                let parts: Vec<Type> = (0..count).map(|_| self.fresh()).collect();
                let whole = self.types.tuple(&parts);
                (parts, whole)
            }
            Builtin::Construct(constructor) => self.constructor(constructor),
            Builtin::Read(record, field) => {
                let (fields, whole) = self.constructor(record);
                (vec![whole], fields[field])
            }
            Builtin::Copy(record, field) => {
                let (fields, whole) = self.constructor(record);
                (vec![whole, fields[field]], whole)
            }
            Builtin::Ref => (vec![any], self.types.apply(Head::Ref, vec![any])),
            Builtin::Deref => (vec![self.types.apply(Head::Ref, vec![any])], any),
            Builtin::SetRef => (vec![self.types.apply(Head::Ref, vec![any]), any], Type::UNIT),
            Builtin::Print => {
                self.printed.insert(call.span, any);
                (vec![any], Type::UNIT)
            }
            Builtin::Cast => (vec![any], self.fresh()),
            Builtin::Parts => (vec![self.types.comparable(self.level, Comparable::ByParts)], self.fresh()),
        };
        self.apply(signature, call, expected, reason);
    }
}
