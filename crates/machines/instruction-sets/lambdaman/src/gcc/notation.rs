//! Values as text, in both directions.

use std::fmt;

use asmlab_core::Address;
use asmlab_core::text::quoted;

use super::annotations::annotations;
use super::{Datum, Heap, Processor, Shape, Value};

/// The most characters of a value that are written. Shared pairs make a small heap a huge text.
const LONGEST_TEXT: usize = 1 << 20;
const DEEPEST_NESTING: usize = 100;

/// A precision is the most characters to write before an ellipsis.
impl fmt::Display for Datum<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let longest = formatter.precision().unwrap_or(LONGEST_TEXT);
        let (mut text, mut pending) = (String::new(), vec![Ok(*self)]);
        while let Some(piece) = pending.pop() {
            if text.len() >= longest {
                return write!(formatter, "{text}…");
            }
            match piece.map(Datum::shape) {
                Err(punctuation) => text += punctuation,
                Ok(Shape::Integer(number)) => text += &number.to_string(),
                Ok(Shape::Closure(address)) => text += &format!("{{{address} <env>}}"),
                Ok(Shape::Pair(first, second)) => {
                    pending.extend([Err(")"), Ok(second), Err(", "), Ok(first), Err("(")]);
                }
            }
        }
        formatter.write_str(&text)
    }
}

impl Processor {
    /// The line for a value that `DBUG` has just popped.
    pub(crate) fn printed(&self, value: Value) -> String {
        let (datum, address) = (self.heap.datum(value), self.at.pc as Address - 1);
        let text = annotations(&self.program).and_then(|known| known.printed(address, datum));
        format!("trace lambdaman: {}", text.unwrap_or_else(|| datum.to_string()))
    }
}

/// Reads an integer, a tuple `(a, b, c)` or a list `[a, b]`. The error is a cause, for a message.
pub(super) fn parse(text: &str, heap: &mut Heap) -> Result<Value, String> {
    let mut rest = text;
    read(&mut rest, heap, 0).filter(|_| rest.trim().is_empty()).ok_or_else(|| {
        format!("the argument {} is not a value such as `-7`, `(1, 2)` or `[1, 2, 3]`", quoted(text))
    })
}

fn read(rest: &mut &str, heap: &mut Heap, depth: usize) -> Option<Value> {
    let eat =
        |rest: &mut &str, sign| rest.trim_start().strip_prefix(sign).map(|after| rest.len() - after.len());
    let eat = |rest: &mut &str, sign: char| eat(rest, sign).map(|length| *rest = &rest[length..]).is_some();
    let Some((_, closer)) = [('(', ')'), ('[', ']')].into_iter().find(|&(opener, _)| eat(rest, opener))
    else {
        let text = rest.trim_start();
        let (digits, after) = text.split_at(text.find([',', ' ', ')', ']']).unwrap_or(text.len()));
        *rest = after;
        return digits.parse().ok().map(Value::integer);
    };
    let mut items = Vec::new();
    while !eat(rest, closer) {
        items.push(read(rest, heap, Some(depth + 1).filter(|&depth| depth <= DEEPEST_NESTING)?)?);
        eat(rest, ',');
    }
    let last = if closer == ')' { items.pop()? } else { Value::NIL };
    Some(heap.chain(items.into_iter(), last))
}
