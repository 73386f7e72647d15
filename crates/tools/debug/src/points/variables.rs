//! Watching the variables of a program in C.

use asmlab_core::Subject;
use asmlab_declarations::{Object, Reader, Storage};

use crate::Value;
use crate::expression::{Expression, Scope};

/// How far out a local's frame is looked for.
const MOST_FRAMES: usize = 1 << 12;

impl Scope<'_> {
    /// The variable that a subject's name stands for.
    pub(crate) fn watched(&self, subject: &Subject, name: &str) -> Option<Object> {
        let object = self.reader().and_then(|_| Expression::parse(name, *self).ok()?.typed(*self)?.ok())?;
        Some(object).filter(|object| self.subject_of(object).as_ref() == Ok(subject))
    }

    /// A variable as text, given the value of its subject.
    pub(crate) fn held(&self, variable: &Object, value: Value) -> Option<String> {
        let (reader, pattern) = (self.reader()?, u128::from(value.unsigned()));
        let pattern = match variable.storage {
            Storage::Bits { shift, width, .. } => Reader::bit_field(&variable.kind, pattern, shift, width),
            _ => pattern,
        };
        reader.text(&reader.holding(variable.kind.clone(), pattern), None).ok()
    }

    /// Whether a variable is a local whose place is now another function's.
    pub(crate) fn has_lost(&self, variable: &Object) -> bool {
        let Some((own, reader)) = variable.frame.zip(self.reader()) else { return false };
        let start = |address| reader.declarations.function_at(address).map(|function| function.code.start);
        // Most writes are made in the frame itself, or not far from it.
        [1, 16, MOST_FRAMES].into_iter().find_map(|most| {
            let frames = reader.declarations.frames(self.program, self.machine, most);
            let frame = frames.into_iter().find(|frame| frame.base >= own.base)?;
            Some(frame.base != own.base || start(frame.address) != start(own.address))
        }) == Some(true)
    }
}
