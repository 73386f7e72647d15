//! The GCC's values.

use asmlab_core::Address;

/// A word of the machine. The low two bits are a tag, the next thirty an index into the heap.
///
/// | Tag | In a stack or a slot | High half |
/// |---|---|---|
/// | 0 | An integer, or a join on the control stack. The index is 0 | The integer or the address |
/// | 1 | A pair | 0 |
/// | 2 | A closure, or a return on the control stack. The index is a frame | The address |
/// | 3 | Never; it starts a frame in the heap. The index is the parent | The size, negative for a dummy |
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Value(u64);

pub(super) const INTEGER: u32 = 0;
pub(super) const PAIR: u32 = 1;
pub(super) const CLOSURE: u32 = 2;
pub(super) const HEADER: u32 = 3;
/// Set in the size of a frame that has yet to be filled.
pub(super) const DUMMY: u32 = 1 << 31;

impl Value {
    /// The integer 0, which also ends a list.
    pub(crate) const NIL: Self = Self(0);

    #[inline(always)]
    pub(super) fn new(tag: u32, index: usize, high: u32) -> Self {
        Self(u64::from(high) << 32 | (index as u64) << 2 | u64::from(tag))
    }

    #[inline(always)]
    pub(crate) fn integer(number: i32) -> Self {
        Self::new(INTEGER, 0, number.cast_unsigned())
    }

    #[inline(always)]
    pub(super) fn tag(self) -> u32 {
        self.0 as u32 & 3
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        (self.0 as u32 >> 2) as usize
    }

    #[inline(always)]
    pub(super) fn high(self) -> u32 {
        (self.0 >> 32) as u32
    }

    #[inline(always)]
    pub(crate) fn as_integer(self) -> Option<i32> {
        (self.0 as u32 == 0).then_some(self.high().cast_signed())
    }

    pub(crate) fn is_closure(self) -> bool {
        self.tag() == CLOSURE
    }
}

/// A value, with the heap that it lives in. It displays as the contest's simulator prints it.
#[derive(Clone, Copy)]
pub struct Datum<'h> {
    pub(super) value: Value,
    pub(super) words: &'h [Value],
}

#[derive(Clone, Copy)]
pub enum Shape<'h> {
    Integer(i32),
    Pair(Datum<'h>, Datum<'h>),
    Closure(Address),
}

impl<'h> Datum<'h> {
    pub fn shape(self) -> Shape<'h> {
        let part = |offset| Self { value: self.words[self.value.index() + offset], ..self };
        match self.value.tag() {
            INTEGER => Shape::Integer(self.value.high().cast_signed()),
            PAIR => Shape::Pair(part(0), part(1)),
            _ => Shape::Closure(self.value.high()),
        }
    }
}
