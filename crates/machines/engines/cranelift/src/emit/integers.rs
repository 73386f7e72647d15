//! Arithmetic on integers.

use std::cmp::Ordering;

use asmlab_steps::{Comparison, Operator, Source, Test};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I32;
use cranelift_codegen::ir::{InstBuilder, InstructionData, Opcode, Type, Value};

use super::Emitter;

impl Emitter<'_> {
    pub(super) fn constant(&mut self, kind: Type, number: i64) -> Value {
        self.builder.ins().iconst(kind, number & (u64::MAX >> (64 - kind.bits())) as i64)
    }

    pub(super) fn known(&self, value: Value) -> Option<i64> {
        let graph = &self.builder.func.dfg;
        match graph.insts[graph.value_def(value).inst()?] {
            InstructionData::UnaryImm { opcode: Opcode::Iconst, imm } => Some(imm.bits()),
            _ => None,
        }
    }

    pub(super) fn resized(&mut self, value: Value, kind: Type, is_signed: bool) -> Value {
        match self.builder.func.dfg.value_type(value).bits().cmp(&kind.bits()) {
            Ordering::Equal => value,
            Ordering::Greater => self.builder.ins().ireduce(kind, value),
            Ordering::Less if is_signed => self.builder.ins().sextend(kind, value),
            Ordering::Less => self.builder.ins().uextend(kind, value),
        }
    }

    pub(super) fn test(&mut self, Test(a, comparison, b): Test) -> Value {
        let code = match comparison {
            Comparison::Equal => IntCC::Equal,
            Comparison::NotEqual => IntCC::NotEqual,
            Comparison::Less => IntCC::SignedLessThan,
            Comparison::LessOrEqual => IntCC::SignedLessThanOrEqual,
            Comparison::LessUnsigned => IntCC::UnsignedLessThan,
            Comparison::LessOrEqualUnsigned => IntCC::UnsignedLessThanOrEqual,
        };
        let (a, b) = (self.get(a), self.get(b));
        self.builder.ins().icmp(code, a, b)
    }

    pub(super) fn compute(&mut self, operator: Operator, operands: [Source; 2], is_narrow: bool) -> Value {
        use Operator::*;
        let kind = if is_narrow { I32 } else { self.word };
        let [a, b] = operands.map(|source| self.get(source));
        // An address is made in two halves, and one that is known needs no check.
        match (operator, self.known(a).zip(self.known(b)), kind == self.word) {
            (Add, Some((a, b)), true) => return self.constant(kind, a.wrapping_add(b)),
            (Or, Some((a, b)), true) => return self.constant(kind, a | b),
            _ => {}
        }
        let [a, b] = [a, b].map(|value| self.resized(value, kind, false));
        if matches!(operator, Div | DivUnsigned | Rem | RemUnsigned) {
            self.check_divisor(b, kind);
        }
        let code = self.builder.ins();
        let result = match operator {
            Add => code.iadd(a, b),
            Sub => code.isub(a, b),
            Mul => code.imul(a, b),
            And => code.band(a, b),
            Or => code.bor(a, b),
            Xor => code.bxor(a, b),
            ShiftLeft => code.ishl(a, b),
            ShiftRight => code.ushr(a, b),
            ShiftRightSigned => code.sshr(a, b),
            MulHigh => code.smulhi(a, b),
            MulHighUnsigned => code.umulhi(a, b),
            Div => code.sdiv(a, b),
            DivUnsigned => code.udiv(a, b),
            Rem => code.srem(a, b),
            RemUnsigned => code.urem(a, b),
            SwapBytes => code.bswap(a),
            CheckedAdd | CheckedSub => {
                let (result, overflows) =
                    if operator == CheckedAdd { code.sadd_overflow(a, b) } else { code.ssub_overflow(a, b) };
                let block = self.give_up();
                self.when(overflows, block);
                result
            }
        };
        self.resized(result, self.word, true)
    }

    /// The host would trap on 0, and may on -1.
    fn check_divisor(&mut self, divisor: Value, kind: Type) {
        if self.known(divisor).is_none_or(|number| !(1..=i32::MAX.into()).contains(&number)) {
            let one = self.constant(kind, 1);
            let moved = self.builder.ins().iadd(divisor, one);
            let is_safe = self.builder.ins().icmp(IntCC::UnsignedGreaterThan, moved, one);
            let block = self.give_up();
            self.unless(is_safe, block);
        }
    }
}
