//! The commands that change the machine, or give it input.

use asmlab_core::Key;
use asmlab_core::text::{counted, quoted};

use super::{Outcome, say};
use crate::expression::Expression;
use crate::subject::WIDEST;
use crate::views::describe_held;
use crate::{Debugger, Input, Subject, Value};

impl Debugger {
    pub(super) fn set(&mut self, rest: &str) -> Outcome {
        let rest = rest.strip_prefix("var ").or(rest.strip_prefix("variable ")).unwrap_or(rest);
        let (what, text) =
            rest.split_once('=').or(rest.split_once(' ')).ok_or("write it as `set WHAT = VALUE`")?;
        let [_, now, latest] = self.moments();
        let set = match Expression::parse(what.trim(), self.scope()) {
            Ok(Expression::Local(name)) => self.set_variable(&name, text.trim())?,
            _ => self.set_subject(what, text.trim())?,
        };
        say(if latest > now {
            format!("{set}; dropped {}", counted(latest - now, "later step"))
        } else {
            set
        })
    }

    fn set_variable(&mut self, name: &str, text: &str) -> Result<String, String> {
        self.evaluate(name)?;
        let number = i32::try_from(self.evaluate(text)?.number)
            .map_err(|_| format!("{} does not fit the 32 bits of {name}", quoted(text)))?;
        self.change(|history| history.set_variable(name, number)).ok_or(format!("{name} stays as it is"))?;
        Ok(format!("{name} = {number}"))
    }

    fn set_subject(&mut self, what: &str, text: &str) -> Result<String, String> {
        let (subject, name) = self.subject(what)?;
        if matches!(subject, Subject::Memory { size, .. } if size > WIDEST) {
            return Err(format!("a value takes {WIDEST} bytes at most"));
        }
        let old = self.scope().value_of(&subject)?;
        let (bits, as_float) = (old.bits, float(text, old));
        let number = match as_float {
            Some(pattern) if self.scope().is_float(&subject) => pattern,
            _ => self.evaluate(text).map(|value| value.number).or_else(|cause| as_float.ok_or(cause))?,
        };
        if let Some(bits @ ..64) = bits
            && !(-(1 << (bits - 1))..1 << bits).contains(&number)
        {
            return Err(format!("{} does not fit the {bits} bits of {name}", quoted(text)));
        }
        self.edit(&subject, number).map_err(|cause| format!("{name} stays as it is: {cause}"))?;
        Ok(format!("{name} = {}", describe_held(&subject, self.scope().value_of(&subject)?, self.scope())))
    }

    pub(super) fn input(&mut self, text: &str) -> Outcome {
        let line = format!("{text}\n").into_bytes();
        self.give_all(vec![Input::Echo(line.clone()), Input::Text(line)])
    }

    pub(super) fn end_input(&mut self, _: &str) -> Outcome {
        self.give_all(vec![Input::End])
    }

    pub(super) fn press(&mut self, names: &str) -> Outcome {
        let keys = names.split_whitespace().map(|name| Key::named(name).map(Input::Press));
        self.give_all(keys.collect::<Result<_, _>>()?)
    }

    fn give_all(&mut self, inputs: Vec<Input>) -> Outcome {
        if !inputs.into_iter().all(|input| self.give(input)) {
            return Err(
                "this is the past, which has had its input: `forget` drops what came after".to_owned()
            );
        }
        say("")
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
