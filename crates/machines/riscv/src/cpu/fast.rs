//! Where programs spend their time: a handler for each instruction, which ends by calling the next one's.
//!
//! The optimiser turns those calls into jumps. Nothing relies on that, because a chain returns after a
//! bounded number of instructions. Steps are counted only at jumps, and two instructions share a handler
//! where both are of the commonest kinds. Each instruction keeps a handler, so a jump may land inside a pair.

use asmlab_mars::memory::Ram;

use super::{Code, Cpu, Flow, Kind, Op, execute};

/// Steps are counted at least this often, even in code with no jumps.
pub(super) const LONGEST_RUN: usize = 128;
/// The steps after which a chain returns. Without optimisation, each is a stack frame.
const LONGEST_CHAIN: u64 = if cfg!(debug_assertions) { 64 } else { 1024 };

/// Runs the first of `rest`, which is a tail of the code, and goes on from there.
///
/// The number is the chain's spare steps less the length of `rest`, which stays the same until a jump.
/// The result is the spare steps at the end, negative if it overran, with `Cpu::pc` set.
pub(super) type Handler = fn(&mut Cpu, &mut Ram, &[Op], i64, &Code) -> i64;

/// Executes up to `budget` instructions, and returns how many. It stops early before an instruction
/// that needs more than registers and plain memory, and when a straight run might not fit in the budget.
pub(crate) fn run_fast(cpu: &mut Cpu, ram: &mut Ram, code: &Code, budget: u64) -> u64 {
    let mut executed = 0;
    while let Some(spare) = (budget - executed).checked_sub(LONGEST_RUN as u64)
        && let Some(rest @ [first, ..]) = code.ops.get(cpu.pc as usize..)
    {
        let spare = spare.min(LONGEST_CHAIN) as i64;
        let steps = spare - (first.handler)(cpu, ram, rest, spare - rest.len() as i64, code);
        executed += steps as u64;
        if steps <= spare {
            break;
        }
    }
    executed
}

/// Executes the first of `$rest`, which is of this kind, and moves on to the next or leaves the handler.
macro_rules! step {
    ($kind:expr, $cpu:ident, $ram:ident, $rest:ident, $credit:ident, $code:ident) => {
        match execute($cpu, $ram, $kind, &$rest[0], $code.index_of_tail($rest)) {
            Some(Flow::Next) => $rest = &$rest[1..],
            Some(Flow::Jump(target)) => return jump($cpu, $ram, target, $credit + $rest.len() as i64 - 1, $code),
            None => return leave($cpu, $rest, $credit, $code),
        }
    };
}

/// The handler for instructions of these kinds in a row.
macro_rules! handler_for {
    ($($kind:ident)+) => {
        (|cpu, ram, mut rest, credit, code| {
            // One check here spares all those on indexing.
            if rest.len() <= [$(Kind::$kind),+].len() {
                return leave(cpu, rest, credit, code);
            }
            $(step!(Kind::$kind, cpu, ram, rest, credit, code);)+
            (rest[0].handler)(cpu, ram, rest, credit, code)
        }) as Handler
    };
}

#[inline(always)]
fn jump(cpu: &mut Cpu, ram: &mut Ram, target: u32, spare: i64, code: &Code) -> i64 {
    match code.ops.get(target as usize..) {
        Some(rest @ [first, ..]) if spare >= 0 => (first.handler)(cpu, ram, rest, spare - rest.len() as i64, code),
        _ => {
            std::hint::cold_path();
            cpu.pc = target;
            spare
        }
    }
}

#[inline(always)]
fn leave(cpu: &mut Cpu, rest: &[Op], credit: i64, code: &Code) -> i64 {
    std::hint::cold_path();
    cpu.pc = code.index_of_tail(rest);
    credit + rest.len() as i64
}

/// The handler for an instruction of any kind, which also counts the steps.
pub(super) fn counting(cpu: &mut Cpu, ram: &mut Ram, mut rest: &[Op], credit: i64, code: &Code) -> i64 {
    step!(rest[0].kind, cpu, ram, rest, credit, code);
    jump(cpu, ram, code.index_of_tail(rest), credit + rest.len() as i64, code)
}

/// Defines `handler`. Every kind is in one of the lists: those that pair with each other, those that
/// can only end a pair, and the rest.
macro_rules! handlers {
    (paired: [$($paired:ident)*] ending: [$($ending:ident)*] single: [$($single:ident)*]) => {
        handlers!(@define [$($paired)*] [$($paired)* $($ending)*] [$($paired)* $($ending)* $($single)*]);
    };
    (@define [$($first:ident)*] $seconds:tt [$($any:ident)*]) => {
        /// The handler for an instruction of kind `first`, which may also run a following one of kind `second`.
        pub(super) fn handler(first: Kind, second: Kind) -> Handler {
            let pair = match first {
                $(Kind::$first => handlers!(@pairs $first second $seconds),)*
                _ => None,
            };
            pair.unwrap_or_else(|| match first {
                $(Kind::$any => handler_for!($any),)*
            })
        }
    };
    (@pairs $first:ident $kind:ident [$($second:ident)*]) => {
        match $kind {
            $(Kind::$second => Some(handler_for!($first $second)),)*
            _ => None,
        }
    };
}

handlers! {
    paired: [
        Li AddiW AddW SubW MulW SlliW SrliW Andi And Or Xor Lw Sw Lbu Sb
        Addi Add Slli Ld Sd
        Beq Bne Blt Bge Bltu Bgeu
    ]
    ending: [Jal Jalr]
    single: [
        Nop Auipc Slti Sltiu Xori Ori Srli Srai SraiW Sub Sll Srl Sra Slt Sltu SllW SrlW SraW
        Mul Mulh Mulhsu Mulhu Div Divu Rem Remu MulhW MulhsuW MulhuW DivW DivuW RemW RemuW
        Lb Lh Lhu Lwu Flw Fld Sh Fsw Fsd Single Double
        Ecall Ebreak Uret Wfi CsrWrite CsrSet CsrClear Illegal Absent
    ]
}
