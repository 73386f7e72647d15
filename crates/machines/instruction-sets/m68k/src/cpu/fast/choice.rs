//! The handler for a first word.

use super::Handler;
use super::handlers::*;
use super::operands::*;
use crate::cpu::access::{Ea, mode};
use crate::cpu::run::DISPATCH;
use crate::isa::{Op, Size, destination_field};

/// A function of `handlers` as a [`Handler`]. Each of its constants is given, or is the one of a list that equals a value.
macro_rules! pick {
    ($function:ident $(, $($rest:tt)*)?) => { pick!(@ $function [] $($($rest)*,)?) };
    (@ $function:ident [$($known:tt)*]) => {
        Some((|cpu, entries, cycles, words| Run::with(cpu, entries, cycles, words, $function::<$($known),*>)) as Handler)
    };
    (@ $function:ident [$($known:tt)*] $constant:tt, $($rest:tt)*) => { pick!(@ $function [$($known)* $constant] $($rest)*) };
    (@ $function:ident $known:tt $value:ident in sizes, $($rest:tt)*) => { pick!(@ $function $known $value in [BYTE WORD LONG], $($rest)*) };
    (@ $function:ident $known:tt $value:ident in alterable, $($rest:tt)*) => {
        pick!(@ $function $known $value in [REGISTER INDIRECT POST_INCREMENT PRE_DECREMENT DISPLACED INDEXED ABSOLUTE], $($rest)*)
    };
    (@ $function:ident $known:tt $value:ident in modes, $($rest:tt)*) => {
        pick!(@ $function $known $value in [REGISTER INDIRECT POST_INCREMENT PRE_DECREMENT DISPLACED INDEXED ABSOLUTE RELATIVE IMMEDIATE], $($rest)*)
    };
    (@ $function:ident $known:tt $value:ident in control, $($rest:tt)*) => {
        pick!(@ $function $known $value in [INDIRECT DISPLACED INDEXED ABSOLUTE RELATIVE], $($rest)*)
    };
    (@ $function:ident $known:tt $value:ident in conditions, $($rest:tt)*) => {
        pick!(@ $function $known $value in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15], $($rest)*)
    };
    (@ $function:ident $known:tt $value:ident in $list:tt, $($rest:tt)*) => { pick!(@match $function $known $value $list [$($rest)*]) };
    (@match $function:ident $known:tt $value:ident [$($constant:tt)*] $rest:tt) => {
        match $value {
            $($constant => pick!(@one $function $known $constant $rest),)*
            _ => None,
        }
    };
    (@one $function:ident $known:tt $constant:tt [$($rest:tt)*]) => { pick!(@ $function $known $constant, $($rest)*) };
}

/// The mode, and the words that it takes up.
fn mode_of(ea: Ea, size: Size) -> (u8, u32) {
    match ea.mode() {
        ..mode::INDIRECT => (REGISTER, 0),
        mode::INDIRECT => (INDIRECT, 0),
        mode::POST_INCREMENT => (POST_INCREMENT, 0),
        mode::PRE_DECREMENT => (PRE_DECREMENT, 0),
        mode::DISPLACED => (DISPLACED, 1),
        mode::INDEXED => (INDEXED, 1),
        mode::SHORT => (ABSOLUTE, 1),
        mode::LONG => (ABSOLUTE, 2),
        mode::PC_DISPLACED | mode::PC_INDEXED => (RELATIVE, 1),
        _ => (IMMEDIATE, size.bytes().div_ceil(2)),
    }
}

#[derive(Clone, Copy)]
pub(super) struct Chosen {
    pub(super) handler: Handler,
    /// The instruction's length.
    pub(super) words: u32,
    pub(super) may_go_on: bool,
}

pub(super) fn handler(opcode: u16) -> Option<Chosen> {
    let (op, size) = DISPATCH[usize::from(opcode)];
    let usual = mode_of(Ea(opcode & 0o77), size).1;
    let words = 1 + match op {
        Op::Move => usual + mode_of(Ea(destination_field(opcode)), size).1,
        Op::Addi | Op::Subi | Op::Andi | Op::Ori | Op::Eori | Op::Cmpi => usual + size.bytes().div_ceil(2),
        Op::Bit => usual + u32::from(opcode & 0x100 == 0),
        Op::Branch | Op::Bsr => u32::from(size == Size::Word),
        Op::Dbcc | Op::Link | Op::StoreMultiple | Op::LoadMultiple => 1,
        Op::Moveq | Op::ShiftRegister | Op::Rts | Op::Unlk => 0,
        _ => usual,
    };
    let may_go_on = !matches!(op, Op::Bsr | Op::Jmp | Op::Jsr | Op::Rts) && opcode >> 8 != 0x60;
    Some(Chosen { handler: function(opcode).filter(|_| words <= 4)?, words, may_go_on })
}

fn function(opcode: u16) -> Option<Handler> {
    let ((op, whole_size), ea) = (DISPATCH[usize::from(opcode)], Ea(opcode & 0o77));
    let (size, mode, condition) = (whole_size as u8, mode_of(ea, whole_size).0, (opcode >> 8 & 15) as u8);
    let operation = match op {
        Op::AddToRegister | Op::AddToMemory | Op::Addi | Op::Addq | Op::Adda => ADD,
        Op::SubFromRegister | Op::SubFromMemory | Op::Subi | Op::Subq | Op::Suba | Op::Neg => SUBTRACT,
        Op::AndToRegister | Op::AndToMemory | Op::Andi | Op::Clr => AND,
        Op::OrToRegister | Op::OrToMemory | Op::Ori => OR,
        Op::Eor | Op::Eori | Op::Not => EOR,
        Op::Cmp | Op::Cmpi | Op::Cmpa | Op::Tst => COMPARE,
        _ => MOVE,
    };
    match op {
        Op::Move => {
            let to = mode_of(Ea(destination_field(opcode)), whole_size).0;
            pick!(move_any, size in sizes, mode in modes, to in alterable)
        }
        Op::AddToRegister | Op::SubFromRegister | Op::AndToRegister | Op::OrToRegister | Op::Cmp => {
            pick!(into_register, operation in [ADD SUBTRACT AND OR COMPARE], size in sizes, mode in modes)
        }
        Op::Movea | Op::Adda | Op::Suba | Op::Cmpa => {
            pick!(into_address, operation in [MOVE ADD SUBTRACT COMPARE], size in [WORD LONG], mode in modes)
        }
        Op::AddToMemory | Op::SubFromMemory | Op::AndToMemory | Op::OrToMemory | Op::Eor => {
            pick!(from_register, operation in [ADD SUBTRACT AND OR EOR], size in sizes, mode in alterable)
        }
        Op::Addi | Op::Subi | Op::Andi | Op::Ori | Op::Eori | Op::Cmpi => {
            pick!(from_immediate, operation in [ADD SUBTRACT AND OR EOR COMPARE], size in sizes, mode in alterable)
        }
        Op::Addq | Op::Subq if ea.mode() == mode::ADDRESS => pick!(quick_into_address),
        Op::Addq | Op::Subq => {
            pick!(from_quick, operation in [ADD SUBTRACT], size in sizes, mode in alterable)
        }
        Op::Tst | Op::Clr | Op::Not | Op::Neg => {
            pick!(unary, operation in [COMPARE AND EOR SUBTRACT], size in sizes, mode in alterable)
        }
        Op::Moveq => pick!(move_quick),
        Op::Swap => pick!(swap),
        Op::Ext => pick!(extend, size in [WORD LONG]),
        Op::ShiftRegister => {
            let (kind, is_counted) = ((opcode >> 3 & 3 | opcode >> 6 & 4) as u8, (opcode >> 5 & 1) as u8);
            pick!(shift, kind in [0 1 2 3 4 5 6 7], size in sizes, is_counted in [0 1])
        }
        Op::Mulu | Op::Muls => pick!(multiply, mode in modes),
        Op::Bit if opcode & 0xc0 == 0 => pick!(test_bit, size in [BYTE LONG], mode in alterable),
        Op::Lea => pick!(load_address, mode in control),
        Op::Branch => pick!(branch, condition in conditions, size in [BYTE WORD]),
        Op::Bsr => pick!(branch_to_subroutine, size in [BYTE WORD]),
        Op::Dbcc => pick!(count_and_branch, condition in conditions),
        Op::Jmp | Op::Jsr => pick!(jump, mode in control),
        Op::Rts => pick!(return_from_subroutine),
        Op::Link => pick!(link),
        Op::Unlk => pick!(unlink),
        Op::StoreMultiple if (size, mode) == (LONG, PRE_DECREMENT) => pick!(push_multiple),
        Op::LoadMultiple if (size, mode) == (LONG, POST_INCREMENT) => pick!(pop_multiple),
        _ => None,
    }
}
