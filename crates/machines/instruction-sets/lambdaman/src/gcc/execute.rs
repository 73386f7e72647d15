//! What each instruction does.

use super::Opcode;
use super::faults::Failure;
use super::heap::NO_FRAME;
use super::value::{CLOSURE, DUMMY, HEADER, INTEGER, PAIR, Value};

/// The state that instructions change, apart from the stacks' and the heap's contents.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Registers {
    pub(super) pc: usize,
    pub(super) frame: usize,
    /// The values on the data stack.
    pub(super) data: usize,
    /// The entries on the control stack. The stop entry at its bottom is not stored.
    pub(super) control: usize,
    /// The first free word of the heap.
    pub(super) free: usize,
    /// The cycles left.
    pub(super) fuel: u64,
}

/// Why an instruction was not executed. Nothing has changed, so it can be explained or tried again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Trap {
    Fault(Failure),
    /// A stack or the heap is full.
    NoRoom,
    Halt,
    Debug,
    Break,
}

/// What a call has overwritten in frames older than itself.
#[derive(Clone, Default)]
pub(super) struct Journal {
    /// Frames from this index on are the call's own.
    pub(super) first_new: usize,
    /// A slot, as a closure of its frame and its number, and then its old value.
    pub(super) entries: Vec<[Value; 2]>,
}

/// The machine while it runs. The stacks and the heap are as long as they may get without [`Trap::NoRoom`].
pub(super) struct Running<'m> {
    pub(super) at: Registers,
    pub(super) heap: &'m mut [Value],
    pub(super) data: &'m mut [Value],
    pub(super) control: &'m mut [Value],
    pub(super) journal: &'m mut Journal,
    pub(super) minds_breakpoints: bool,
}

type Step<T = ()> = Result<T, Trap>;

#[inline(always)]
fn check(holds: bool, trap: Trap) -> Step {
    if holds { Ok(()) } else { Err(trap) }
}

const TAG_MISMATCH: Trap = Trap::Fault(Failure::TagMismatch);
const ILLEGAL_FRAME: Trap = Trap::Fault(Failure::IllegalFrame);
const STACK_EMPTY: Trap = Trap::Fault(Failure::DataStackEmpty);

impl Running<'_> {
    /// The same memories under other registers.
    #[inline(always)]
    pub(super) fn with(&mut self, at: Registers) -> Running<'_> {
        let Self { heap, data, control, journal, minds_breakpoints, .. } = self;
        Running { at, heap, data, control, journal, minds_breakpoints: *minds_breakpoints }
    }

    /// Executes one instruction. Inlined with a constant opcode, only that instruction's code remains.
    #[inline(always)]
    pub(super) fn execute(&mut self, opcode: Opcode, [first, second]: [u32; 2]) -> Step {
        let mut next = self.at.pc + 1;
        match opcode {
            Opcode::Ldc => self.push(Value::integer(first.cast_signed()))?,
            Opcode::Ld => self.push(self.word(self.frame_with(first, second)? + 1 + second as usize)?)?,
            Opcode::St => self.store(first, second)?,
            Opcode::Add => self.arithmetic(|x, y| Ok(x.wrapping_add(y)))?,
            Opcode::Sub => self.arithmetic(|x, y| Ok(x.wrapping_sub(y)))?,
            Opcode::Mul => self.arithmetic(|x, y| Ok(x.wrapping_mul(y)))?,
            Opcode::Div => self.arithmetic(divide)?,
            Opcode::Ceq => self.arithmetic(|x, y| Ok((x == y).into()))?,
            Opcode::Cgt => self.arithmetic(|x, y| Ok((x > y).into()))?,
            Opcode::Cgte => self.arithmetic(|x, y| Ok((x >= y).into()))?,
            Opcode::Atom => self.replace(1, Value::integer(self.peek(0)?.as_integer().is_some().into()))?,
            Opcode::Cons => self.cons()?,
            Opcode::Car | Opcode::Cdr => {
                let pair = self.peek(0)?;
                check(pair.tag() == PAIR, TAG_MISMATCH)?;
                self.replace(1, self.word(pair.index() + usize::from(opcode == Opcode::Cdr))?)?;
            }
            Opcode::Sel | Opcode::Tsel => {
                let condition = self.peek(0)?.as_integer().ok_or(TAG_MISMATCH)?;
                if opcode == Opcode::Sel {
                    self.push_control(Value::new(INTEGER, 0, next as u32))?;
                }
                self.at.data -= 1;
                next = if condition == 0 { second } else { first } as usize;
            }
            Opcode::Join => {
                next = self.pop_control(INTEGER, Trap::Fault(Failure::RtnMismatch))?.high() as usize
            }
            Opcode::Rtn => {
                let entry = self.pop_control(CLOSURE, Trap::Halt)?;
                (next, self.at.frame) = (entry.high() as usize, entry.index());
            }
            Opcode::Ldf => self.push(Value::new(CLOSURE, self.at.frame, first))?,
            Opcode::Ap | Opcode::Tap => next = self.apply(first as usize, opcode == Opcode::Ap)?,
            Opcode::Rap | Opcode::Trap => next = self.fill_dummy(first as usize, opcode == Opcode::Rap)?,
            Opcode::Dum => {
                let place = self.room_for_frame(first as usize)?;
                self.enter(place, Value::new(HEADER, self.at.frame, first | DUMMY))?;
                self.at.free += 1 + first as usize;
            }
            Opcode::Stop => return Err(Trap::Halt),
            Opcode::Dbug => return self.peek(0).and(Err(Trap::Debug)),
            Opcode::Brk => check(!self.minds_breakpoints, Trap::Break)?,
        }
        self.at.pc = next;
        self.at.fuel -= 1;
        Ok(())
    }

    /// Every index that the machine makes is in the heap. A panic for any other would slow each handler down.
    #[inline(always)]
    fn word(&self, index: usize) -> Step<Value> {
        self.heap.get(index).copied().ok_or(ILLEGAL_FRAME)
    }

    #[inline(always)]
    fn peek(&self, depth: usize) -> Step<Value> {
        self.data.get(self.at.data.wrapping_sub(1 + depth)).copied().ok_or(STACK_EMPTY)
    }

    #[inline(always)]
    fn push(&mut self, value: Value) -> Step {
        *self.data.get_mut(self.at.data).ok_or(Trap::NoRoom)? = value;
        self.at.data += 1;
        Ok(())
    }

    /// Puts `value` in place of the top `count`, which are there.
    #[inline(always)]
    fn replace(&mut self, count: usize, value: Value) -> Step {
        *self.data.get_mut(self.at.data.wrapping_sub(count)).ok_or(STACK_EMPTY)? = value;
        self.at.data -= count - 1;
        Ok(())
    }

    #[inline(always)]
    fn push_control(&mut self, entry: Value) -> Step {
        *self.control.get_mut(self.at.control).ok_or(Trap::NoRoom)? = entry;
        self.at.control += 1;
        Ok(())
    }

    #[inline(always)]
    fn pop_control(&mut self, tag: u32, at_bottom: Trap) -> Step<Value> {
        let entry = *self.control.get(self.at.control.wrapping_sub(1)).ok_or(at_bottom)?;
        check(entry.tag() == tag, Trap::Fault(Failure::RtnMismatch))?;
        self.at.control -= 1;
        Ok(entry)
    }

    #[inline(always)]
    fn arithmetic(&mut self, operation: impl FnOnce(i32, i32) -> Step<i32>) -> Step {
        let (y, x) = (self.peek(0)?, self.peek(1)?);
        let (x, y) = x.as_integer().zip(y.as_integer()).ok_or(TAG_MISMATCH)?;
        self.replace(2, Value::integer(operation(x, y)?))
    }

    #[inline(always)]
    fn cons(&mut self) -> Step {
        let (second, first, place) = (self.peek(0)?, self.peek(1)?, self.at.free);
        *self.heap.get_mut(place..).and_then(<[_]>::first_chunk_mut).ok_or(Trap::NoRoom)? = [first, second];
        self.at.free += 2;
        self.replace(2, Value::new(PAIR, place, 0))
    }

    /// The frame that is `up` parents away, if it has this slot.
    #[inline(always)]
    fn frame_with(&self, mut up: u32, slot: u32) -> Step<usize> {
        let mut frame = self.at.frame;
        let mut header = self.word(frame)?;
        while up > 0 {
            frame = header.index();
            check(frame != NO_FRAME, ILLEGAL_FRAME)?;
            header = self.word(frame)?;
            up -= 1;
        }
        if slot.cast_signed() < header.high().cast_signed() {
            return Ok(frame);
        }
        let is_dummy = header.high() & DUMMY != 0;
        Err(if is_dummy { ILLEGAL_FRAME } else { Trap::Fault(Failure::IllegalFrameEntry) })
    }

    #[inline(always)]
    fn store(&mut self, up: u32, slot: u32) -> Step {
        let (frame, value) = (self.frame_with(up, slot)?, self.peek(0)?);
        let old = std::mem::replace(&mut self.heap[frame + 1 + slot as usize], value);
        if frame < self.journal.first_new {
            self.journal.entries.push([Value::new(CLOSURE, frame, slot), old]);
        }
        self.at.data -= 1;
        Ok(())
    }

    /// The closure on top of the stack, and where the `count` values under it start.
    #[inline(always)]
    fn callee(&self, count: usize) -> Step<(Value, usize)> {
        let closure = self.peek(0)?;
        check(closure.tag() == CLOSURE, TAG_MISMATCH)?;
        Ok((closure, (self.at.data - 1).checked_sub(count).ok_or(STACK_EMPTY)?))
    }

    /// Where a frame of `size` slots can go.
    #[inline(always)]
    fn room_for_frame(&self, size: usize) -> Step<usize> {
        check(self.at.free + size < self.heap.len(), Trap::NoRoom).and(Ok(self.at.free))
    }

    #[inline(always)]
    fn enter(&mut self, frame: usize, header: Value) -> Step {
        *self.heap.get_mut(frame).ok_or(ILLEGAL_FRAME)? = header;
        self.at.frame = frame;
        Ok(())
    }

    /// Enters `frame`, and moves into it the values that lie from `start` up to the closure on top.
    #[inline(always)]
    fn fill(&mut self, frame: usize, parent: usize, start: usize, count: usize) -> Step {
        self.enter(frame, Value::new(HEADER, parent, count as u32))?;
        let values = self.data.get(start..start + count).ok_or(STACK_EMPTY)?;
        let slots = self.heap.get_mut(frame + 1..frame + 1 + count).ok_or(ILLEGAL_FRAME)?;
        // A general copy costs more than the usual few values do.
        match (slots, values) {
            ([a], &[w]) => *a = w,
            ([a, b], &[w, x]) => (*a, *b) = (w, x),
            ([a, b, c], &[w, x, y]) => (*a, *b, *c) = (w, x, y),
            ([a, b, c, d], &[w, x, y, z]) => (*a, *b, *c, *d) = (w, x, y, z),
            (slots, values) => slots.copy_from_slice(values),
        }
        self.at.data = start;
        Ok(())
    }

    #[inline(always)]
    fn apply(&mut self, count: usize, comes_back: bool) -> Step<usize> {
        let ((closure, start), frame) = (self.callee(count)?, self.room_for_frame(count)?);
        if comes_back {
            self.push_control(Value::new(CLOSURE, self.at.frame, self.at.pc as u32 + 1))?;
        }
        self.at.free += 1 + count;
        self.fill(frame, closure.index(), start, count).and(Ok(closure.high() as usize))
    }

    #[inline(always)]
    fn fill_dummy(&mut self, count: usize, comes_back: bool) -> Step<usize> {
        let ((closure, start), header) = (self.callee(count)?, self.word(self.at.frame)?);
        let is_its_dummy = header.high() & DUMMY != 0 && closure.index() == self.at.frame;
        check(is_its_dummy, Trap::Fault(Failure::FrameMismatch))?;
        check(header.high() & !DUMMY == count as u32, Trap::Fault(Failure::FrameSizeMismatch))?;
        if comes_back {
            self.push_control(Value::new(CLOSURE, header.index(), self.at.pc as u32 + 1))?;
        }
        self.fill(self.at.frame, header.index(), start, count).and(Ok(closure.high() as usize))
    }
}

#[inline(always)]
fn divide(x: i32, y: i32) -> Step<i32> {
    floor_quotient(x, y).ok_or(Trap::Fault(Failure::DivByZero))
}

/// What `DIV` computes. `None` for a division by zero.
#[inline(always)]
pub fn floor_quotient(x: i32, y: i32) -> Option<i32> {
    let remainder = (y != 0).then(|| x.wrapping_rem(y))?;
    Some(x.wrapping_div(y) - i32::from(remainder != 0 && (remainder < 0) != (y < 0)))
}
