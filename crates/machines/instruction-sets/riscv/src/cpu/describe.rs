//! What each instruction does, as the translator is told. Whatever is not described here is left to `execute`.

use std::mem::offset_of;

use asmlab_interpreter::Text;
use asmlab_interpreter::described::{Translatable, destination, source};
use asmlab_steps::{
    Action, Comparison, Ending, Field, FloatOperation, FloatRules, Interpreted, Layout, Operator, Place,
    Register, SCRATCH, Source, Step, Test,
};

use super::float::{FCSR_FOR_NATIVE_FLOATS, FloatOp};
use super::{Cpu, DISCARD, Kind, Op};
use crate::isa::registers::DYNAMIC_ROUNDING;

impl Translatable for Op {
    fn layout(cpu: &Cpu) -> Layout {
        let (mask, value) = FCSR_FOR_NATIVE_FLOATS;
        Layout {
            registers: offset_of!(Cpu, x),
            register_size: size_of::<u64>(),
            is_wide: cpu.is_wide(),
            pc: offset_of!(Cpu, pc),
            text: cpu.text.clone(),

            floats: FloatRules { is_boxed: true, status: Some((offset_of!(Cpu, fcsr), mask, value)) },
        }
    }

    fn describe(&self, _: &Self, index: u32, text: &Text) -> Option<Step> {
        use Kind::*;
        let (to, a, b) = (destination(self.rd, DISCARD), source(self.rs1), source(self.rs2));
        let imm = Source::Constant(self.imm.into());
        let link = Action::Copy {
            to,
            from: Source::Constant(text.address_of(index).wrapping_add(self.size.into()).into()),
        };
        let branch = |test| Some(Step::new(Vec::new(), Ending::Branch(test, self.imm as u32)));
        match self.kind {
            Beq => branch(Test(a, Comparison::Equal, b)),
            Bne => branch(Test(a, Comparison::NotEqual, b)),
            Blt => branch(Test(a, Comparison::Less, b)),
            Bge => branch(Test(b, Comparison::LessOrEqual, a)),
            Bltu => branch(Test(a, Comparison::LessUnsigned, b)),
            Bgeu => branch(Test(b, Comparison::LessOrEqualUnsigned, a)),
            Jal if self.rd == DISCARD => Some(Step::new(Vec::new(), Ending::Jump(self.imm as u32))),
            Jal => Some(Step::new(vec![link], Ending::Call(self.imm as u32))),
            Jalr => {
                let target = SCRATCH + 1;
                let compute =
                    |operator, operands| Action::Compute { to: target, operator, operands, is_narrow: false };
                let blame = Field { offset: offset_of!(Cpu, last_indirect_jump), size: 4 };
                let actions = vec![
                    compute(Operator::Add, [a, imm]),
                    compute(Operator::And, [Source::Register(target), Source::Constant(!1)]),
                    link,
                    Action::Write { from: Source::Constant(text.address_of(index).into()), to: blame },
                ];
                Some(Step::new(actions, Ending::Indirect(Source::Register(target))))
            }
            Single | Double if let Some(actions) = self.move_of_bits() => {
                Some(Step::new(actions, Ending::Next))
            }
            Nop => Some(Step::new(Vec::new(), Ending::Next)),
            Ecall | Ebreak | Uret | Mret | Wfi | CsrWrite | CsrSet | CsrClear | Illegal | Absent => None,
            _ => Some(Step::new(
                vec![self.action(index, text).unwrap_or_else(|| self.interpreted(index))],
                Ending::Next,
            )),
        }
    }

    fn next_step(cpu: &Cpu) -> Option<u32> {
        Some(cpu.pc)
    }

    fn register(cpu: &Cpu, register: Register) -> u32 {
        cpu.get(register) as u32
    }
}

fn float(register: u8) -> usize {
    offset_of!(Cpu, f) + size_of::<u64>() * usize::from(register)
}

impl Op {
    fn interpreted(&self, index: u32) -> Action {
        // `rd`, `rs1` and `rs2` may be float registers here. Listing the integer registers with those numbers does no
        // harm.
        let writes = Vec::from_iter((self.rd != DISCARD).then_some(self.rd));
        Action::Interpret(Interpreted { index, reads: [&[self.rs1, self.rs2], &writes[..]].concat(), writes })
    }

    fn action(&self, index: u32, text: &Text) -> Option<Action> {
        use Kind::*;
        use Operator as O;
        let (to, a, b) = (destination(self.rd, DISCARD), source(self.rs1), source(self.rs2));
        let imm = Source::Constant(self.imm.into());
        let here = i64::from(text.address_of(index));
        let at = |size| Place { base: a, offset: self.imm, size };
        let load = |size, is_signed| Some(Action::Load { to, at: at(size), is_signed });
        let compare = |comparison, other| Some(Action::Compare { to, test: Test(a, comparison, other) });
        let operator = match self.kind {
            Li => return Some(Action::Copy { to, from: imm }),
            Auipc => return Some(Action::Copy { to, from: Source::Constant(here + i64::from(self.imm)) }),
            Slti => return compare(Comparison::Less, imm),
            Sltiu => return compare(Comparison::LessUnsigned, imm),
            Slt => return compare(Comparison::Less, b),
            Sltu => return compare(Comparison::LessUnsigned, b),
            Lb | Lbu => return load(1, self.kind == Lb),
            Lh | Lhu => return load(2, self.kind == Lh),
            Lw | Lwu => return load(4, self.kind == Lw),
            Ld => return load(8, true),
            Sb => return Some(Action::Store { from: b, at: at(1) }),
            Sh => return Some(Action::Store { from: b, at: at(2) }),
            Sw => return Some(Action::Store { from: b, at: at(4) }),
            Sd => return Some(Action::Store { from: b, at: at(8) }),
            Flw => return Some(Action::LoadFloat { to: float(self.rd), at: at(4) }),
            Fld => return Some(Action::LoadFloat { to: float(self.rd), at: at(8) }),
            Fsw => return Some(Action::StoreFloat { from: float(self.rs2), at: at(4) }),
            Fsd => return Some(Action::StoreFloat { from: float(self.rs2), at: at(8) }),
            Single | Double => return self.float_action(index),
            Addi | AddiW | Add | AddW => O::Add,
            Sub | SubW => O::Sub,
            Xori | Xor => O::Xor,
            Ori | Or => O::Or,
            Andi | And => O::And,
            Slli | SlliW | Sll | SllW => O::ShiftLeft,
            Srli | SrliW | Srl | SrlW => O::ShiftRight,
            Srai | SraiW | Sra | SraW => O::ShiftRightSigned,
            Mul | MulW => O::Mul,
            Mulh | MulhW => O::MulHigh,
            Mulhu | MulhuW => O::MulHighUnsigned,
            Div | DivW => O::Div,
            Divu | DivuW => O::DivUnsigned,
            Rem | RemW => O::Rem,
            Remu | RemuW => O::RemUnsigned,
            _ => return None,
        };
        let has_immediate = matches!(
            self.kind,
            Addi | AddiW | Xori | Ori | Andi | Slli | SlliW | Srli | SrliW | Srai | SraiW
        );
        let is_narrow = matches!(self.kind, AddiW | SlliW | SrliW | SraiW | AddW | SubW | SllW | SrlW | SraW)
            || matches!(self.kind, MulW | MulhW | MulhuW | DivW | DivuW | RemW | RemuW);
        Some(Action::Compute { to, operator, operands: [a, if has_immediate { imm } else { b }], is_narrow })
    }

    /// `fmv`, between an integer register and a float.
    fn move_of_bits(&self) -> Option<Vec<Action>> {
        let (to, size) = (destination(self.rd, DISCARD), if self.kind == Kind::Single { 4 } else { 8 });
        let (plain, for_single) = match self.float {
            FloatOp::BitsFromInteger => (
                Action::Write { from: source(self.rs1), to: Field { offset: float(self.rd), size } },
                Action::Write { from: Source::Constant(-1), to: Field { offset: float(self.rd) + 4, size } },
            ),
            FloatOp::BitsToInteger => (
                Action::Read { to, from: Field { offset: float(self.rs1), size } },
                Action::Compute {
                    to,
                    operator: Operator::Add,
                    operands: [Source::Register(to), Source::Constant(0)],
                    is_narrow: true,
                },
            ),
            _ => return None,
        };
        Some(if self.kind == Kind::Single { vec![plain, for_single] } else { vec![plain] })
    }

    fn float_action(&self, index: u32) -> Option<Action> {
        let field =
            |register| Field { offset: float(register), size: if self.kind == Kind::Single { 4 } else { 8 } };
        let compare = |comparison| {
            let operands = [self.rs1, self.rs2].map(field);
            Some(Action::CompareFloats { to: destination(self.rd, DISCARD), comparison, operands })
        };
        let operation = match self.float {
            _ if self.imm != 0 && self.imm != DYNAMIC_ROUNDING.into() => return None,
            FloatOp::Equal => return compare(Comparison::Equal),
            FloatOp::Less => return compare(Comparison::Less),
            FloatOp::LessOrEqual => return compare(Comparison::LessOrEqual),
            FloatOp::Add => FloatOperation::Add,
            FloatOp::Sub => FloatOperation::Sub,
            FloatOp::Mul => FloatOperation::Mul,
            FloatOp::Div => FloatOperation::Div,
            FloatOp::Sqrt => FloatOperation::Sqrt,
            FloatOp::MulAdd => FloatOperation::MulAdd,
            FloatOp::MulSub => FloatOperation::MulSub,
            FloatOp::CopySign if self.rs1 == self.rs2 => FloatOperation::Copy,
            FloatOp::NegateSign if self.rs1 == self.rs2 => FloatOperation::Negate,
            FloatOp::XorSign if self.rs1 == self.rs2 => FloatOperation::Abs,
            _ => return None,
        };
        let operands = [self.rs1, self.rs2, self.rs3].map(float);
        Some(Action::Float { to: field(self.rd), operation, operands, index })
    }
}
