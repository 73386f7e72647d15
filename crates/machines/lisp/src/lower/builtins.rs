//! The code of the builtins, and the representation of data.

use asmlab_core::Span;
use asmlab_lambdaman::gcc::{MOST_INSTRUCTIONS, Opcode};

use super::{Lowering, all};
use crate::code::{Code, Note, Op};
use crate::tree::{Builtin, Comparison};
use crate::types::Constructor;

impl Lowering<'_> {
    pub(super) fn builtin(&mut self, builtin: Builtin, mut operands: Vec<Code>, span: Span) -> Code {
        let integer = |number| Op::Integer(number).at(span);
        let mut statements = Vec::new();
        let result = match builtin {
            Builtin::Add => arithmetic(Opcode::Add, 0, operands, span),
            Builtin::Subtract => arithmetic(Opcode::Sub, 0, operands, span),
            Builtin::Multiply => arithmetic(Opcode::Mul, 1, operands, span),
            Builtin::Divide => arithmetic(Opcode::Div, 1, operands, span),
            Builtin::Compare(comparison) if operands.len() == 2 => compare(comparison, operands, span),
            Builtin::Compare(comparison) => {
                let named: Vec<Code> =
                    operands.into_iter().map(|it| self.named(it, &mut statements)).collect();
                all(named.windows(2).map(|two| compare(comparison, two.to_vec(), span)).collect(), span)
            }
            Builtin::Not => Op::Not.of(operands, span),
            Builtin::Ordinal | Builtin::Cast | Builtin::Parts => operands.remove(0),
            Builtin::List => {
                operands.push(integer(0));
                tuple(operands, span)
            }
            Builtin::Tuple => tuple(operands, span),
            Builtin::Construct(constructor) => {
                let variant = self.types.variant(constructor);
                let layout = self.types.data[constructor.data].layout(variant);
                let tag = (layout.is_tagged || operands.is_empty()).then(|| integer(variant.number));
                let padding = layout.is_padded.then(|| integer(0));
                tuple(tag.into_iter().chain(operands).chain(padding).collect(), span)
            }
            Builtin::Read(record, index) => self.field(record, index, operands.remove(0), span),
            Builtin::Copy(record, index) => {
                let old = self.named(operands.remove(0), &mut statements);
                let mut parts: Vec<Code> =
                    (0..index).map(|it| self.field(record, it, old.clone(), span)).collect();
                parts.push(self.named(operands.remove(0), &mut statements));
                if index + 1 < self.types.variant(record).fields.len() {
                    parts.push(Op::Path { cdrs: index + 1, car: false }.of(vec![old], span));
                }
                tuple(parts, span)
            }
            Builtin::Ref => Op::Call.of(vec![operands.remove(0), Op::Get(self.cell_maker).at(span)], span),
            Builtin::Deref => Op::Deref.of(operands, span),
            Builtin::SetRef => {
                let cell = self.named(operands.remove(0), &mut statements);
                Op::Store.of(vec![operands.remove(0), cell], span)
            }
            Builtin::Print => {
                Op::Print(self.note(Note::Prints(self.checked.printed[&span]))).of(operands, span)
            }
        };
        Code::block(statements, result)
    }

    /// Reads a field of a value that `constructor` has made.
    pub(super) fn field(&mut self, constructor: Constructor, index: usize, value: Code, span: Span) -> Code {
        let variant = self.types.variant(constructor);
        let layout = self.types.data[constructor.data].layout(variant);
        let inner_paths = std::iter::successors(Some(&value), |path| path.parts.first());
        self.path_steps += index + inner_paths.take_while(|it| matches!(it.op, Op::Path { .. })).count();
        match (index + usize::from(layout.is_tagged), layout.is_padded || index + 1 < variant.fields.len()) {
            _ if self.path_steps > MOST_INSTRUCTIONS => Op::Integer(0).at(span),
            (0, false) => value,
            (cdrs, car) => Op::Path { cdrs, car }.of(vec![value], span),
        }
    }
}

fn arithmetic(opcode: Opcode, identity: i32, mut operands: Vec<Code>, span: Span) -> Code {
    while operands.len() < 2 {
        operands.insert(0, Op::Integer(identity).at(span));
    }
    Op::Arithmetic(opcode).of(operands, span)
}

fn compare(comparison: Comparison, operands: Vec<Code>, span: Span) -> Code {
    let (opcode, is_negated) = match comparison {
        Comparison::Equal => (Opcode::Ceq, false),
        Comparison::Unequal => (Opcode::Ceq, true),
        Comparison::Greater => (Opcode::Cgt, false),
        Comparison::AtMost => (Opcode::Cgt, true),
        Comparison::AtLeast => (Opcode::Cgte, false),
        Comparison::Less => (Opcode::Cgte, true),
    };
    let test = Op::Arithmetic(opcode).of(operands, span);
    if is_negated { Op::Not.on(test) } else { test }
}

fn tuple(mut parts: Vec<Code>, span: Span) -> Code {
    if parts.len() == 1 { parts.remove(0) } else { Op::Tuple.of(parts, span) }
}
