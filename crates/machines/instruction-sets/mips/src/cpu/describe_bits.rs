//! What the translator is told of the instructions that move bits and bytes about.

use asmlab_interpreter::described::{destination, source};
use asmlab_steps::Operator::{And, Or, ShiftLeft, ShiftRight, ShiftRightSigned, Sub, SwapBytes};
use asmlab_steps::{Action, Field, Place, Source};

use super::describe::{TEMPORARIES, compute, float};
use super::{DISCARD, Kind, Op};

fn number(value: u32) -> Source {
    Source::Constant(value.cast_signed().into())
}

impl Op {
    pub(super) fn bit_actions(&self) -> Option<Vec<Action>> {
        let (to, a, b) = (destination(self.rd, DISCARD), source(self.rs1), source(self.rs2));
        let ([first, second], [x, y]) = (TEMPORARIES, TEMPORARIES.map(Source::Register));
        let (mask, position) = (number(self.imm), number(self.flag.into()));
        let rotate = |value, count| {
            vec![
                compute(second, Sub, number(0), count),
                compute(second, ShiftLeft, value, y),
                compute(first, ShiftRight, value, count),
                compute(to, Or, x, y),
            ]
        };
        let extend =
            |count| vec![compute(first, ShiftLeft, b, count), compute(to, ShiftRightSigned, x, count)];
        Some(match self.action {
            Kind::Rotr => rotate(b, number(self.imm)),
            Kind::Rotrv => rotate(b, a),
            Kind::Wsbh => [vec![compute(first, SwapBytes, b, b)], rotate(x, number(16))].concat(),
            Kind::Seb => extend(number(24)),
            Kind::Seh => extend(number(16)),
            Kind::Ext => vec![compute(first, And, a, mask), compute(to, ShiftRight, x, position)],
            Kind::Ins if self.rd != DISCARD => vec![
                compute(first, ShiftLeft, a, position),
                compute(first, And, x, mask),
                compute(second, And, source(self.rd), number(!self.imm)),
                compute(to, Or, x, y),
            ],
            _ => return None,
        })
    }

    pub(super) fn big_endian_actions(&self) -> Option<Vec<Action>> {
        let (to, b) = (destination(self.rd, DISCARD), source(self.rs2));
        let ([first, second], [x, y]) = (TEMPORARIES, TEMPORARIES.map(Source::Register));
        let at = |more, size| Place { base: source(self.rs1), offset: self.imm.cast_signed() + more, size };
        let swap = |to, from| compute(to, SwapBytes, from, from);
        let load = |to, more, size| {
            vec![Action::Load { to, at: at(more, size), is_signed: false }, swap(to, Source::Register(to))]
        };
        let store = |from, more| vec![swap(first, from), Action::Store { from: x, at: at(more, 4) }];
        let field = |half: u8| Field { offset: float(self.rs2 + half), size: 4 };
        let write = |from, half| vec![Action::Write { from, to: field(half) }];
        let store_float =
            |half, more| [vec![Action::Read { to: first, from: field(half) }], store(x, more)].concat();
        Some(match self.action {
            Kind::BigLw => load(to, 0, 4),
            Kind::BigLh => [load(first, 0, 2), vec![compute(to, ShiftRightSigned, x, number(16))]].concat(),
            Kind::BigLhu => [load(first, 0, 2), vec![compute(to, ShiftRight, x, number(16))]].concat(),
            Kind::BigSw => store(b, 0),
            Kind::BigSh => vec![
                swap(first, b),
                compute(first, ShiftRight, x, number(16)),
                Action::Store { from: x, at: at(0, 2) },
            ],
            Kind::BigLwc1 => [load(first, 0, 4), write(x, 0)].concat(),
            Kind::BigSwc1 => store_float(0, 0),
            Kind::BigLdc1 => {
                [self.check_alignment(), load(first, 0, 4), load(second, 4, 4), write(x, 1), write(y, 0)]
                    .concat()
            }
            // An aligned double lies all in memory or not at all, so the second store cannot give up.
            Kind::BigSdc1 => [self.check_alignment(), store_float(1, 0), store_float(0, 4)].concat(),
            _ => return None,
        })
    }
}
