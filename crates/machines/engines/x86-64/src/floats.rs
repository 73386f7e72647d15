//! Floats, which stay in the processor. The host computes those whose result and flags are sure to be the guest's.

use asmlab_steps::{Comparison, Field, FloatOperation, Place, Register};

use crate::assembler::Operand::{self, Immediate};
use crate::assembler::{Arithmetic, Condition, Host, Label, RAX, RCX, Shift};
use crate::flow::Emitter;

const LOAD: u8 = 0x10;
const STORE: u8 = 0x11;
/// The host's floats before this one hold values on their way.
const FIRST_KEPT: Host = 2;

/// The floats that the host's registers have too.
#[derive(Clone, Copy, Default)]
pub(crate) struct Floats {
    fields: [Option<Field>; 14],
    next: usize,
}

impl Floats {
    pub(crate) fn forget(&mut self, field: Field) {
        // A single's box lies just above it.
        let overlaps = |own: &mut Field| own.offset < field.offset + 8 && field.offset < own.offset + 8;
        self.fields.iter_mut().for_each(|own| _ = own.take_if(overlaps));
    }

    fn all(self) -> impl Iterator<Item = (Host, Field)> {
        (FIRST_KEPT..).zip(self.fields).filter_map(|(host, field)| Some((host, field?)))
    }

    fn find(&self, field: Field) -> Option<Host> {
        self.all().find(|own| own.1 == field).map(|own| own.0)
    }
}

impl Emitter<'_> {
    pub(crate) fn load_float(&mut self, to: usize, at: Place) {
        let place = self.locate(at, false);
        self.move_float(at.size, 0, place);
        self.set_float(Field { offset: to, size: at.size });
    }

    pub(crate) fn store_float(&mut self, from: usize, at: Place) {
        let (place, from) = (self.locate(at, true), Field { offset: from, size: at.size });
        self.move_float(at.size, 0, self.path.floats.find(from).map_or(self.field(from), Operand::Register));
        self.code.scalar(at.size, STORE, 0, place);
    }

    fn move_float(&mut self, size: usize, to: Host, from: Operand) {
        match from {
            Operand::Register(_) => self.code.instruction(4, &[0x0f, 0x28], to, from),
            _ => self.code.scalar(size, LOAD, to, from),
        }
    }

    /// Gives a float the value in XMM0.
    fn set_float(&mut self, to: Field) {
        self.code.scalar(to.size, STORE, 0, self.field(to));
        self.finish_float(to);
        let floats = &mut self.path.floats;
        let place = floats.next;
        (floats.fields[place], floats.next) = (Some(to), (place + 1) % floats.fields.len());
        self.move_float(to.size, FIRST_KEPT + place as Host, Operand::Register(0));
    }

    fn finish_float(&mut self, to: Field) {
        self.path.floats.forget(to);
        if let Some(above) = self.job.box_of(to) {
            self.code.store(4, self.field(above), Immediate(-1));
        }
    }

    /// The step is given up if a single lacks its box.
    fn float_operand(&mut self, field: Field) -> Operand {
        if let Some(host) = self.path.floats.find(field) {
            return Operand::Register(host);
        } else if let Some(above) = self.job.box_of(field) {
            self.code.arithmetic(4, Arithmetic::Compare, self.field(above), Immediate(-1));
            self.give_up_if(Condition::NotEqual);
        }
        self.field(field)
    }

    pub(crate) fn float(&mut self, to: Field, operation: FloatOperation, operands: [usize; 3], index: u32) {
        use FloatOperation::*;
        let (size, [a, b, c]) = (to.size, operands.map(|offset| Field { offset, ..to }));
        let first = self.float_operand(a);
        self.spoil(RAX);
        if matches!(operation, Copy | Negate | Abs) {
            self.code.load(size, RAX, self.field(a));
            if operation != Copy {
                self.code.instruction(
                    size,
                    &[0x0f, 0xba],
                    if operation == Abs { 6 } else { 7 },
                    Operand::Register(RAX),
                );
                self.code.raw(&[8 * size as u8 - 1]);
            }
            self.code.store(size, self.field(to), Operand::Register(RAX));
            return self.finish_float(to);
        }
        let second = if operation == Sqrt { Operand::Register(0) } else { self.float_operand(b) };
        let (doubtful, done) = self.interpreted_float(to, index);
        self.move_float(size, 0, first);
        match operation {
            MulAdd | MulSub if is_x86_feature_detected!("fma") => {
                let third = self.float_operand(c);
                self.move_float(size, 1, second);
                self.code.fused(size, operation == MulSub, third);
            }
            Sqrt => self.code.scalar(size, 0x51, 0, second),
            Add => self.code.scalar(size, 0x58, 0, second),
            Mul => self.code.scalar(size, 0x59, 0, second),
            Sub => self.code.scalar(size, 0x5c, 0, second),
            Div => self.code.scalar(size, 0x5e, 0, second),
            _ => self.code.jump(doubtful),
        }
        self.check_result(size, operation, [first, second], [doubtful, done]);
        self.code.bind(done);
        self.set_float(to);
    }

    /// The label of code that has the interpreter put a result in XMM0, and the one that it then goes to.
    fn interpreted_float(&mut self, to: Field, index: u32) -> (Label, Label) {
        let (giving_up, done, floats) = (self.give_up(), self.code.label(), self.path.floats);
        self.spoil(RCX);
        let start = self.aside(move |emitter| {
            emitter.call_interpreter(index, giving_up);
            floats
                .all()
                .chain([(0, to)])
                .for_each(|(host, field)| emitter.move_float(field.size, host, emitter.field(field)));
            emitter.code.jump(done);
        });
        (start, done)
    }

    fn check_result(
        &mut self,
        size: usize,
        operation: FloatOperation,
        operands: [Operand; 2],
        [doubtful, done]: [Label; 2],
    ) {
        let rax = Operand::Register(RAX);
        let Some((offset, mask, wanted)) = self.job.layout.floats.status else {
            self.compare_float(size, 0, Operand::Register(0));
            return self.code.jump_if(Condition::Unordered, doubtful);
        };
        self.code.extend(4, RAX, 1, self.field(Field { offset, size: 1 }), false);
        self.code.arithmetic(4, Arithmetic::And, rax, Immediate(mask.into()));
        self.code.arithmetic(4, Arithmetic::Compare, rax, Immediate(wanted.into()));
        self.code.jump_if(Condition::NotEqual, doubtful);
        // The smallest normal numbers may have been rounded up from an underflow.
        let (fraction_bits, largest_exponent) = if size == 4 { (23, 0xfe) } else { (52, 0x7fe) };
        self.code.raw(&[0x66]);
        self.code.instruction(size, &[0x0f, 0x7e], 0, rax);
        self.code.arithmetic(size, Arithmetic::Add, rax, rax);
        self.code.shift(size, Shift::Right, RAX, Some(fraction_bits + 1));
        // A sum is exact wherever it is tiny.
        if matches!(operation, FloatOperation::Add | FloatOperation::Sub) {
            self.code.arithmetic(4, Arithmetic::Compare, rax, Immediate(largest_exponent));
            return self.code.jump_if(Condition::Above, doubtful);
        }
        self.code.arithmetic(4, Arithmetic::Sub, rax, Immediate(2));
        self.code.arithmetic(4, Arithmetic::Compare, rax, Immediate(largest_exponent - 2));
        let factors = if matches!(operation, FloatOperation::Div | FloatOperation::Sqrt) { 1 } else { 2 };
        // So is whatever comes of a factor of zero, unless it is NaN.
        let unusual = self.aside(move |emitter| {
            emitter.compare_float(size, 0, Operand::Register(0));
            emitter.code.jump_if(Condition::Unordered, doubtful);
            emitter.code.instruction(4, &[0x0f, 0x57], 1, Operand::Register(1));
            for &factor in &operands[..factors] {
                emitter.compare_float(size, 1, factor);
                emitter.code.jump_if(Condition::Equal, done);
            }
            emitter.code.jump(doubtful);
        });
        self.code.jump_if(Condition::Above, unusual);
    }

    fn compare_float(&mut self, size: usize, host: Host, other: Operand) {
        self.code.raw(if size == 8 { &[0x66] } else { &[] });
        self.code.instruction(4, &[0x0f, 0x2e], host, other);
    }

    pub(crate) fn compare_floats(&mut self, to: Register, comparison: Comparison, operands: [Field; 2]) {
        let ([a, b], size) = (operands.map(|field| self.float_operand(field)), operands[0].size);
        self.move_float(size, 0, a);
        self.compare_float(size, 0, b);
        self.give_up_if(Condition::Unordered);
        self.set_if(
            to,
            match comparison {
                Comparison::Equal => Condition::Equal,
                Comparison::Less => Condition::Below,
                _ => Condition::NotAbove,
            },
        );
    }
}
