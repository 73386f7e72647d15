//! Working out chains of constants between two passes.
//!
//! A pass takes a value only one link back along a chain of names that are each defined by the next. So a
//! definition keeps its expression, and all are evaluated again in the order that they need. The results are only
//! what the next pass starts from, and that pass checks them like any other value that it reads early.

use crate::symbols::{Scope, Symbols};
use crate::{Operator, Prefix, Syntax, Value};

/// An index into [`Formulas::parts`].
pub(crate) type Formula = u32;

/// A value, and its formula if it rests on a name that was read early.
pub(crate) type Traced = (Value, Option<Formula>);

#[derive(Clone, Copy)]
pub(crate) enum Part<'a> {
    Fixed(Value),
    /// A name that is defined further down, as seen from this file and block.
    Early(&'a str, Scope, Option<u32>),
    Prefixed(Prefix, Formula, &'static Syntax),
    Binary(Operator, [Formula; 2], &'static Syntax),
}

/// The expressions of this pass's definitions.
#[derive(Default)]
pub(crate) struct Formulas<'a> {
    /// Off in the first passes, which are all that most sources need.
    pub(crate) is_on: bool,
    parts: Vec<Part<'a>>,
    /// How many of the parts a definition may refer to.
    kept: usize,
    /// The last name or expression that was read.
    last: Option<(Value, Formula)>,
}

impl<'a> Formulas<'a> {
    pub(crate) fn add(&mut self, part: Part<'a>) -> Option<Formula> {
        self.is_on.then(|| {
            self.parts.push(part);
            self.parts.len() as Formula - 1
        })
    }

    pub(crate) fn binary(
        &mut self,
        operator: Operator,
        operands: [Traced; 2],
        syntax: &'static Syntax,
    ) -> Option<Formula> {
        operands[0].1.or(operands[1].1)?;
        let [left, right] = operands.map(|(value, formula)| formula.or_else(|| self.add(Part::Fixed(value))));
        self.add(Part::Binary(operator, [left?, right?], syntax))
    }

    /// Holds a formula while its value passes through a dialect.
    pub(crate) fn hand_out(&mut self, (value, formula): Traced) -> Value {
        self.last = formula.map(|formula| (value, formula));
        value
    }

    /// The formula of a value that comes back from a dialect, unless that has changed it.
    pub(crate) fn take_back(&mut self, value: Value) -> Traced {
        let same =
            self.last.take().filter(|(last, _)| (last.number, last.known) == (value.number, value.known));
        (value, same.map(|(_, formula)| formula))
    }

    /// The same for a definition, whose formula outlasts the statement.
    pub(crate) fn keep(&mut self, value: Value) -> Option<Formula> {
        self.take_back(value).1.inspect(|_| self.kept = self.parts.len())
    }

    pub(crate) fn end_statement(&mut self) {
        self.parts.truncate(self.kept);
        self.last = None;
    }

    pub(crate) fn begin_pass(&mut self) {
        self.kept = 0;
        self.end_statement();
    }
}

impl Symbols<'_> {
    /// Gives each definition the value that its formula has, now that the pass has seen all names.
    pub(crate) fn work_out_formulas(&mut self) {
        let count = self.formulas.parts.len();
        let (mut values, mut is_begun) = (vec![None; count], vec![false; count]);
        // A chain may be far longer than the call stack is deep.
        let mut stack: Vec<Formula> = (0..count as Formula).collect();
        while let Some(&top) = stack.last() {
            is_begun[top as usize] = true;
            match self.evaluate(top, &values) {
                Ok(value) => values[top as usize] = Some(value),
                Err(needed) if is_begun[needed as usize] => values[top as usize] = Some(Value::UNKNOWN),
                Err(needed) => {
                    stack.push(needed);
                    continue;
                }
            }
            stack.pop();
        }
        for definition in self.entries.values_mut().filter_map(|entry| entry.current.as_mut()) {
            let value = definition.formula.take().and_then(|formula| values[formula as usize]);
            // A dialect may have made an address of the number, which its formula knows nothing of.
            if let Some(value) = value.filter(|value| value.known)
                && (!definition.value.known || value.number != definition.value.number)
            {
                definition.value = value;
            }
        }
    }

    /// The error is a formula that must be evaluated first.
    fn evaluate(&self, formula: Formula, values: &[Option<Value>]) -> Result<Value, Formula> {
        let of = |formula: Formula| values[formula as usize].ok_or(formula);
        Ok(match self.formulas.parts[formula as usize] {
            Part::Fixed(value) => value,
            Part::Early(name, file, block) => {
                let mut definitions = self.visible(file, block).filter_map(|scope| {
                    self.defined(scope, name).filter(|definition| scope == Scope::Global || !definition.weak)
                });
                let Some(definition) = definitions.next() else { return Ok(Value::UNKNOWN) };
                definition.formula.map_or(Ok(definition.value), of)?
            }
            Part::Prefixed(prefix, operand, syntax) => prefix.apply(of(operand)?, syntax),
            Part::Binary(operator, [left, right], syntax) => {
                operator.apply(of(left)?, of(right)?, syntax).unwrap_or(Value::UNKNOWN)
            }
        })
    }
}
