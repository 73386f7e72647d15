//! Floats, which stay in the processor. The host computes those whose result and flags are sure to be the guest's.

use asmlab_steps::{Comparison, Field, FloatOperation, Place};
use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{F32, F64, I8, I32};
use cranelift_codegen::ir::{Block, InstBuilder, MemFlagsData, Type, Value};

use super::state::integer_of_size;
use super::{Emitter, TRUSTED, arguments};

fn float_of_size(size: usize) -> Type {
    if size == 4 { F32 } else { F64 }
}

impl Emitter<'_> {
    pub(super) fn load_float(&mut self, to: usize, at: Place) {
        let (pointer, distance) = self.locate(at, false);
        let value = self.builder.ins().load(float_of_size(at.size), TRUSTED, pointer, distance);
        let to = Field { offset: to, size: at.size };
        self.write_float(to, value);
        self.remember(to, value);
    }

    pub(super) fn store_float(&mut self, from: usize, at: Place) {
        let ((pointer, distance), from) = (self.locate(at, true), Field { offset: from, size: at.size });
        let value = self.remembered(from).unwrap_or_else(|| self.read_float(from));
        self.builder.ins().store(TRUSTED, value, pointer, distance);
    }

    pub(super) fn float(&mut self, to: Field, operation: FloatOperation, operands: [usize; 3], index: u32) {
        use FloatOperation::*;
        if matches!(operation, MulAdd | MulSub) && !self.around.has_fused {
            self.call_interpreter(index);
            return self.state.forget_floats_in(to);
        }
        let count = match operation {
            Sqrt | Copy | Negate | Abs => 1,
            Add | Sub | Mul | Div => 2,
            MulAdd | MulSub => 3,
        };
        let values: Vec<_> =
            operands[..count].iter().map(|&offset| self.operand(Field { offset, ..to })).collect();
        let [a, b, c] = [0, 1, 2].map(|place| values[place % count]);
        let c = if operation == MulSub { self.builder.ins().fneg(c) } else { c };
        let code = self.builder.ins();
        let result = match operation {
            Add => code.fadd(a, b),
            Sub => code.fsub(a, b),
            Mul => code.fmul(a, b),
            Div => code.fdiv(a, b),
            Sqrt => code.sqrt(a),
            MulAdd | MulSub => code.fma(a, b, c),
            Copy => a,
            Negate => code.fneg(a),
            Abs => code.fabs(a),
        };
        let result = if matches!(operation, Copy | Negate | Abs) {
            self.write_float(to, result);
            result
        } else {
            self.write_or_interpret(to, result, index)
        };
        self.remember(to, result);
    }

    /// Returns what the guest's result is.
    fn write_or_interpret(&mut self, to: Field, result: Value, index: u32) -> Value {
        let [doubtful, done] = [(); 2].map(|()| self.builder.create_block());
        self.check_result(result, to.size, doubtful);
        self.write_float(to, result);
        self.builder.ins().jump(done, &arguments([result]));
        if self.builder.current_block().is_some_and(|current| self.builder.func.layout.is_cold(current)) {
            self.builder.set_cold_block(done);
        }

        self.builder.switch_to_block(doubtful);
        self.builder.set_cold_block(doubtful);
        self.call_interpreter(index);
        let exact = self.read_float(to);
        self.builder.ins().jump(done, &arguments([exact]));

        let result = self.builder.append_block_param(done, float_of_size(to.size));
        self.builder.switch_to_block(done);
        result
    }

    fn check_result(&mut self, result: Value, size: usize, doubtful: Block) {
        let Some((offset, mask, wanted)) = self.around.job.layout.floats.status else {
            let is_nan = self.builder.ins().fcmp(FloatCC::Unordered, result, result);
            return self.when(is_nan, doubtful);
        };
        let status = self.read(Field { offset, size: 1 });
        let [mask, wanted] = [mask, wanted].map(|byte| self.constant(I8, byte.into()));
        let status = self.builder.ins().band(status, mask);
        let is_plain = self.builder.ins().icmp(IntCC::Equal, status, wanted);
        self.unless(is_plain, doubtful);

        // With the sign shifted out. The smallest normal number may have been rounded up from an underflow.
        let (kind, fraction_bits) = (integer_of_size(size), if size == 4 { 23 } else { 52 });
        let least = 2 * ((1 << fraction_bits) + 1);
        let [least, span] = [least, (-2 << fraction_bits) - least].map(|number| self.constant(kind, number));
        let bits = self.builder.ins().bitcast(kind, MemFlagsData::new(), result);
        let magnitude = self.builder.ins().iadd(bits, bits);
        let above = self.builder.ins().isub(magnitude, least);
        let is_normal = self.builder.ins().icmp(IntCC::UnsignedLessThan, above, span);
        self.unless(is_normal, doubtful);
    }

    pub(super) fn compare_floats(&mut self, comparison: Comparison, operands: [Field; 2]) -> Value {
        let [a, b] = operands.map(|field| self.operand(field));
        let (has_nan, block) = (self.builder.ins().fcmp(FloatCC::Unordered, a, b), self.give_up());
        self.when(has_nan, block);
        let code = match comparison {
            Comparison::Equal => FloatCC::Equal,
            Comparison::Less => FloatCC::LessThan,
            _ => FloatCC::LessThanOrEqual,
        };
        self.builder.ins().fcmp(code, a, b)
    }

    /// The step is given up if a single lacks its box.
    fn operand(&mut self, field: Field) -> Value {
        if let Some(value) = self.remembered(field) {
            return value;
        }
        if let Some(above) = self.around.job.box_of(field) {
            let ones = self.read(above);
            let (is_boxed, block) = (self.builder.ins().icmp_imm_s(IntCC::Equal, ones, -1), self.give_up());
            self.unless(is_boxed, block);
        }
        let value = self.read_float(field);
        self.state.floats.push((field, value));
        value
    }

    fn read_float(&mut self, field: Field) -> Value {
        let offset = self.offset(field);
        self.builder.ins().load(float_of_size(field.size), TRUSTED, self.cpu, offset)
    }

    fn write_float(&mut self, field: Field, value: Value) {
        let ones = self.around.job.box_of(field).map(|above| (above, self.constant(I32, -1)));
        for (field, value) in [(field, value)].into_iter().chain(ones) {
            let offset = self.offset(field);
            self.builder.ins().store(TRUSTED, value, self.cpu, offset);
        }
    }

    fn remembered(&self, field: Field) -> Option<Value> {
        self.state.floats.iter().find(|(own, _)| *own == field).map(|&(_, value)| value)
    }

    fn remember(&mut self, field: Field, value: Value) {
        self.state.forget_floats_in(field);
        self.state.floats.push((field, value));
    }
}
