//! Floats, which stay in the processor. The host computes those whose result and flags are sure to be the guest's.

use asmlab_steps::{Comparison, Field, FloatOperation, Place};

use crate::flow::{Emitter, SINGLE, at};

/// From an opcode for arithmetic on singles to that on doubles, and likewise for a comparison.
const WIDER: u8 = 0x0e;
const WIDER_COMPARISON: u8 = 6;
const NOT_EQUAL: u8 = 0x5c;
const ABS: u8 = 0x8b;

/// The local for a float of this size.
fn local(size: usize) -> u32 {
    SINGLE + u32::from(size == 8)
}

impl Emitter<'_> {
    fn read_float(&mut self, size: usize, offset: usize) {
        let mut code = self.code();
        if size == 4 {
            code.f32_load(at(offset))
        } else {
            code.f64_load(at(offset))
        };
    }

    /// Stores the one in its local.
    fn write_float(&mut self, size: usize, offset: usize) {
        self.code().local_get(local(size));
        let mut code = self.code();
        if size == 4 {
            code.f32_store(at(offset))
        } else {
            code.f64_store(at(offset))
        };
    }

    fn get_float(&mut self, field: Field) {
        let offset = self.field(field);
        self.read_float(field.size, offset);
    }

    fn set_float(&mut self, field: Field) {
        let offset = self.field(field);
        self.write_float(field.size, offset);
        if let Some(above) = self.job.box_of(field) {
            let offset = self.field(above);
            self.code().i32_const(-1).i32_store(at(offset));
        }
    }

    /// The same as [`Emitter::get_float`], but the step is given up if a single lacks its box.
    fn float_operand(&mut self, field: Field) {
        if let Some(above) = self.job.box_of(field) {
            let offset = self.field(above);
            self.code().i32_load(at(offset)).i32_const(-1).i32_ne();
            self.give_up_if();
        }
        self.get_float(field);
    }

    pub(crate) fn load_float(&mut self, to: usize, place: Place) {
        let offset = self.locate(place, false);
        self.read_float(place.size, offset);
        self.code().local_set(local(place.size));
        self.set_float(Field { offset: to, size: place.size });
    }

    pub(crate) fn store_float(&mut self, from: usize, place: Place) {
        self.get_float(Field { offset: from, size: place.size });
        self.code().local_set(local(place.size));
        let offset = self.locate(place, true);
        self.write_float(place.size, offset);
    }

    pub(crate) fn float(&mut self, to: Field, operation: FloatOperation, operands: [usize; 3], index: u32) {
        use FloatOperation::*;
        let (count, opcode) = match operation {
            // WebAssembly has none that is sure to round once.
            MulAdd | MulSub => return self.call_interpreter(index),
            Copy => (1, None),
            Abs => (1, Some(ABS)),
            Negate => (1, Some(0x8c)),
            Sqrt => (1, Some(0x91)),
            Add => (2, Some(0x92)),
            Sub => (2, Some(0x93)),
            Mul => (2, Some(0x94)),
            Div => (2, Some(0x95)),
        };
        operands[..count].iter().for_each(|&offset| self.float_operand(Field { offset, ..to }));
        opcode.into_iter().for_each(|opcode| self.opcode(opcode + WIDER * u8::from(to.size == 8)));
        self.code().local_set(local(to.size));
        if !matches!(operation, Copy | Negate | Abs) {
            self.is_doubtful(to.size);
            self.when(&mut |emitter| {
                emitter.call_interpreter(index);
                emitter.get_float(to);
                emitter.code().local_set(local(to.size));
            });
        }
        self.set_float(to);
    }

    /// Pushes 0 if the result in the local is sure to be the guest's.
    fn is_doubtful(&mut self, size: usize) {
        self.code().local_get(local(size));
        let Some((offset, mask, wanted)) = self.job.layout.floats.status else {
            self.code().local_get(local(size));
            return self.compare(NOT_EQUAL, size);
        };
        let largest_exponent = if size == 4 {
            self.code().i32_reinterpret_f32().i32_const(23).i32_shr_u();
            0xfe
        } else {
            self.code().i64_reinterpret_f64().i64_const(52).i64_shr_u().i32_wrap_i64();
            0x7fe
        };
        // The smallest normal numbers may have been rounded up from an underflow.
        self.code()
            .i32_const(largest_exponent + 1)
            .i32_and()
            .i32_const(2)
            .i32_sub()
            .i32_const(largest_exponent - 2)
            .i32_gt_u();
        let offset = self.field(Field { offset, size: 1 });
        self.code()
            .i32_load8_u(at(offset))
            .i32_const(mask.into())
            .i32_and()
            .i32_const(wanted.into())
            .i32_xor()
            .i32_or();
    }

    fn compare(&mut self, opcode: u8, size: usize) {
        self.opcode(opcode + WIDER_COMPARISON * u8::from(size == 8));
    }

    pub(crate) fn compare_floats(&mut self, comparison: Comparison, operands: [Field; 2]) {
        for field in operands {
            self.float_operand(field);
            self.get_float(field);
            self.compare(NOT_EQUAL, field.size);
            self.give_up_if();
        }
        operands.into_iter().for_each(|field| self.get_float(field));
        let opcode = match comparison {
            Comparison::Equal => 0x5b,
            Comparison::Less => 0x5d,
            _ => 0x5f,
        };
        self.compare(opcode, operands[0].size);
    }
}
