//! What each instruction does, as the translator is told. Whatever is not described here is left to `execute`.

use std::mem::offset_of;

use asmlab_interpreter::Text;
use asmlab_interpreter::described::{Translatable, destination, source};
use asmlab_steps::{
    Action, Comparison, Ending, Field, FloatOperation, FloatRules, Interpreted, Layout, Operator, Place,
    Register, SCRATCH, Source, Step, Test,
};

use super::float::{IF_EQUAL, IF_LESS};
use super::{Cpu, DISCARD, FloatOp, HI, Kind, LO, Op};

const ZERO: Source = Source::Constant(0);
/// Copies of a branch's operands, which the instruction in its delay slot might overwrite.
const DECIDERS: [Register; 2] = [SCRATCH + 1, SCRATCH + 2];
pub(super) const TEMPORARIES: [Register; 2] = [SCRATCH + 3, SCRATCH + 4];
const FLAGS: Field = Field { offset: offset_of!(Cpu, flags), size: 1 };

impl Translatable for Op {
    fn layout(cpu: &Cpu) -> Layout {
        Layout {
            registers: offset_of!(Cpu, x),
            register_size: size_of::<u32>(),
            is_wide: false,
            pc: offset_of!(Cpu, pc),
            text: cpu.text.clone(),
            floats: FloatRules {
                is_boxed: false,
                status: cpu.has_exact_floats.then_some((
                    offset_of!(Cpu, float_control.native_floats_suffice),
                    1,
                    1,
                )),
            },
        }
    }

    fn describe(&self, next: &Self, index: u32, text: &Text) -> Option<Step> {
        if !self.action.is_branch() {
            return Some(Step::new(self.actions(index)?, Ending::Next));
        }
        if self.is_likely {
            return None;
        }
        let length = if self.kind == Kind::Delayed { 2 } else { 1 };
        let (mut actions, ending) = self.branch(index, text, length)?;
        if length == 2 {
            actions.extend((!next.action.is_branch()).then(|| next.actions(index + 1))??);
        }
        Some(Step { actions, ending, length })
    }

    fn next_step(cpu: &Cpu) -> Option<u32> {
        cpu.after_slot.is_none().then_some(cpu.pc)
    }

    fn register(cpu: &Cpu, register: Register) -> u32 {
        cpu.get(register)
    }

    fn undelayed(self) -> Self {
        Self { kind: self.action, ..self }
    }
}

pub(super) fn float(register: u8) -> usize {
    offset_of!(Cpu, f) + size_of::<u32>() * usize::from(register)
}

pub(super) fn compute(to: Register, operator: Operator, a: Source, b: Source) -> Action {
    Action::Compute { to, operator, operands: [a, b], is_narrow: false }
}

impl Op {
    fn branch(&self, index: u32, text: &Text, length: u32) -> Option<(Vec<Action>, Ending)> {
        use Kind::*;
        let [a, b] = DECIDERS.map(Source::Register);
        let link = Action::Copy {
            to: destination(self.rd, DISCARD),
            from: Source::Constant(text.address_of(index + length).into()),
        };
        let keep = |place: usize, register| Action::Copy { to: DECIDERS[place], from: source(register) };
        let test = match self.action {
            J => return Some((Vec::new(), Ending::Jump(self.imm))),
            Jal if self.is_no_call => return Some((vec![link], Ending::Jump(self.imm))),
            Jal => return Some((vec![link], Ending::Call(self.imm))),
            Jr | Jalr => {
                let blame = Field { offset: offset_of!(Cpu, last_indirect_jump), size: 4 };
                let blame =
                    Action::Write { from: Source::Constant(text.address_of(index).into()), to: blame };
                return Some((vec![link, keep(0, self.rs1), blame], Ending::Indirect(a)));
            }
            Bc1f | Bc1t => {
                let flag = compute(DECIDERS[0], Operator::And, a, Source::Constant(1 << self.flag));
                let test =
                    Test(a, if self.action == Bc1f { Comparison::Equal } else { Comparison::NotEqual }, ZERO);
                return Some((
                    vec![Action::Read { to: DECIDERS[0], from: FLAGS }, flag],
                    Ending::Branch(test, self.imm),
                ));
            }
            Beq => Test(a, Comparison::Equal, b),
            Bne => Test(a, Comparison::NotEqual, b),
            Blez => Test(a, Comparison::LessOrEqual, ZERO),
            Bgtz => Test(ZERO, Comparison::Less, a),
            Bltz => Test(a, Comparison::Less, ZERO),
            Bgez => Test(ZERO, Comparison::LessOrEqual, a),
            _ => return None,
        };
        Some((vec![keep(0, self.rs1), keep(1, self.rs2)], Ending::Branch(test, self.imm)))
    }

    fn actions(&self, index: u32) -> Option<Vec<Action>> {
        use Kind::*;
        use Operator as O;
        let (to, a, b) = (destination(self.rd, DISCARD), source(self.rs1), source(self.rs2));
        let imm = Source::Constant(self.imm.cast_signed().into());
        let at = |size| Place { base: a, offset: self.imm.cast_signed(), size };
        let load = |size, is_signed| Action::Load { to, at: at(size), is_signed };
        let compare = |comparison, other| Action::Compare { to, test: Test(a, comparison, other) };
        let copy_if = |comparison| Action::CopyIf { to, from: a, test: Test(b, comparison, ZERO) };
        let both = |high, low| vec![compute(HI, high, a, b), compute(LO, low, a, b)];
        let if_unaligned = |action| Some([self.check_alignment(), vec![action]].concat());
        Some(vec![match self.action {
            Nop => return Some(Vec::new()),
            Li => Action::Copy { to, from: imm },
            Addi => compute(to, O::CheckedAdd, a, imm),
            Addiu => compute(to, O::Add, a, imm),
            Andi => compute(to, O::And, a, imm),
            Ori => compute(to, O::Or, a, imm),
            Xori => compute(to, O::Xor, a, imm),
            Sll => compute(to, O::ShiftLeft, b, imm),
            Srl => compute(to, O::ShiftRight, b, imm),
            Sra => compute(to, O::ShiftRightSigned, b, imm),
            Sllv => compute(to, O::ShiftLeft, b, a),
            Srlv => compute(to, O::ShiftRight, b, a),
            Srav => compute(to, O::ShiftRightSigned, b, a),
            Add if self.rs1 != 0 && self.rs2 != 0 => compute(to, O::CheckedAdd, a, b),
            Add | Addu => compute(to, O::Add, a, b),
            Sub => compute(to, O::CheckedSub, a, b),
            Subu => compute(to, O::Sub, a, b),
            And => compute(to, O::And, a, b),
            Or => compute(to, O::Or, a, b),
            Xor => compute(to, O::Xor, a, b),
            Nor => {
                return Some(vec![
                    compute(to, O::Or, a, b),
                    compute(to, O::Xor, Source::Register(to), Source::Constant(-1)),
                ]);
            }
            Slti => compare(Comparison::Less, imm),
            Sltiu => compare(Comparison::LessUnsigned, imm),
            Slt => compare(Comparison::Less, b),
            Sltu => compare(Comparison::LessUnsigned, b),
            Movz if self.rd != DISCARD => copy_if(Comparison::Equal),
            Movn if self.rd != DISCARD => copy_if(Comparison::NotEqual),
            Mul => {
                return Some(
                    [both(O::MulHigh, O::Mul), vec![Action::Copy { to, from: Source::Register(LO) }]]
                        .concat(),
                );
            }
            MulAlone => compute(to, O::Mul, a, b),
            Teq if self.imm == 0 => Action::GiveUpIf(Test(a, Comparison::Equal, b)),
            Rdhwr if self.rs1 == 29 => {
                Action::Read { to, from: Field { offset: offset_of!(Cpu, thread_pointer), size: 4 } }
            }
            Mult => return Some(both(O::MulHigh, O::Mul)),
            Multu => return Some(both(O::MulHighUnsigned, O::Mul)),
            Div | Divu => {
                // The remainder follows from the quotient, for less than a second division.
                let product = TEMPORARIES[0];
                return Some(vec![
                    compute(LO, if self.action == Div { O::Div } else { O::DivUnsigned }, a, b),
                    compute(product, O::Mul, Source::Register(LO), b),
                    compute(HI, O::Sub, a, Source::Register(product)),
                ]);
            }
            Mthi => Action::Copy { to: HI, from: a },
            Mtlo => Action::Copy { to: LO, from: a },
            Lb | Lbu => load(1, self.action == Lb),
            Lh | Lhu => load(2, self.action == Lh),
            Lw => load(4, true),
            Sb => Action::Store { from: b, at: at(1) },
            Sh => Action::Store { from: b, at: at(2) },
            Sw => Action::Store { from: b, at: at(4) },
            Lwc1 => Action::LoadFloat { to: float(self.rs2), at: at(4) },
            Swc1 => Action::StoreFloat { from: float(self.rs2), at: at(4) },
            Ldc1 => return if_unaligned(Action::LoadFloat { to: float(self.rs2), at: at(8) }),
            Sdc1 => return if_unaligned(Action::StoreFloat { from: float(self.rs2), at: at(8) }),
            Mfc1 => Action::Read { to, from: Field { offset: float(self.rs1), size: 4 } },
            Mtc1 => Action::Write { from: b, to: Field { offset: float(self.rs1), size: 4 } },
            Single | Double | ExactSingle | ExactDouble => {
                return Some(self.float_actions(index).unwrap_or_else(|| vec![self.interpreted(index)]));
            }
            Syscall | Break | Mfc0 | Mtc0 | Eret | OddPair | Illegal | Absent => return None,
            _ => {
                return Some(
                    self.bit_actions()
                        .or_else(|| self.big_endian_actions())
                        .unwrap_or_else(|| vec![self.interpreted(index)]),
                );
            }
        }])
    }

    /// Gives up unless the address will do for a double.
    pub(super) fn check_alignment(&self) -> Vec<Action> {
        let (register, low_bits) = (TEMPORARIES[0], Source::Register(TEMPORARIES[0]));
        vec![
            compute(
                register,
                Operator::Add,
                source(self.rs1),
                Source::Constant(self.imm.cast_signed().into()),
            ),
            compute(register, Operator::And, low_bits, Source::Constant(7)),
            Action::GiveUpIf(Test(low_bits, Comparison::NotEqual, ZERO)),
        ]
    }

    fn interpreted(&self, index: u32) -> Action {
        // `rd`, `rs1` and `rs2` may be float registers here. Listing the integer registers with those numbers does no
        // harm.
        let mut writes = match self.action {
            Kind::Madd | Kind::Maddu | Kind::Msub | Kind::Msubu => vec![HI, LO],
            Kind::Sc => vec![self.rs2],
            _ => vec![self.rd],
        };
        writes.retain(|&register| register != DISCARD);
        Action::Interpret(Interpreted { index, reads: [&[self.rs1, self.rs2], &writes[..]].concat(), writes })
    }

    fn float_actions(&self, index: u32) -> Option<Vec<Action>> {
        let size = if matches!(self.action, Kind::Single | Kind::ExactSingle) { 4 } else { 8 };
        let field = |register| Field { offset: float(register), size };
        let compare = |comparison| {
            let ([result, flags], [result_value, flags_value]) =
                (TEMPORARIES, TEMPORARIES.map(Source::Register));
            Some(vec![
                Action::CompareFloats { to: result, comparison, operands: [self.rs1, self.rs2].map(field) },
                compute(result, Operator::ShiftLeft, result_value, Source::Constant(self.flag.into())),
                Action::Read { to: flags, from: FLAGS },
                compute(flags, Operator::And, flags_value, Source::Constant(!(1 << self.flag))),
                compute(flags, Operator::Or, flags_value, result_value),
                Action::Write { from: flags_value, to: FLAGS },
            ])
        };
        let operation = match self.float {
            // Conditions that are alike here differ only for NaN, which is left to the interpreter.
            comparison if comparison.compares() => {
                return compare(match (self.imm & IF_LESS != 0, self.imm & IF_EQUAL != 0) {
                    (false, false) => return None,
                    (false, true) => Comparison::Equal,
                    (true, false) => Comparison::Less,
                    (true, true) => Comparison::LessOrEqual,
                });
            }
            FloatOp::Add => FloatOperation::Add,
            FloatOp::Sub => FloatOperation::Sub,
            FloatOp::Mul => FloatOperation::Mul,
            FloatOp::Div => FloatOperation::Div,
            FloatOp::Sqrt => FloatOperation::Sqrt,
            FloatOp::Mov => FloatOperation::Copy,
            FloatOp::Neg => FloatOperation::Negate,
            FloatOp::Abs => FloatOperation::Abs,
            _ => return None,
        };
        let operands = [self.rs1, self.rs2, 0].map(float);
        Some(vec![Action::Float { to: field(self.rd), operation, operands, index }])
    }
}
