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

/// Stops when a straight run might not fit in the budget.
pub(super) fn run(cpu: &mut Cpu, ram: &mut Ram, code: &Code, budget: u64) -> u64 {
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

/// Takes the result of the first of `$rest`, and moves on to the next instruction or leaves the handler.
macro_rules! advance {
    ($flow:expr, $cpu:ident, $ram:ident, $rest:ident, $credit:ident, $code:ident) => {
        match $flow {
            Some(Flow::Next) => $rest = &$rest[1..],
            Some(Flow::Jump(target)) => {
                return jump($cpu, $ram, target, $credit + $rest.len() as i64 - 1, $code)
            }
            None => return leave($cpu, $rest, $credit, $code),
        }
    };
}

/// The handler for one instruction, or for two. A field after the second names the source that is the
/// first one's destination: told so, the optimiser hands the value over in a register.
macro_rules! handler_for {
    ($first:ident $($second:ident $($forwarded:ident)?)?) => {{
        // Thousands of closures in one function would take the compiler a minute to check.
        fn run(cpu: &mut Cpu, ram: &mut Ram, mut rest: &[Op], credit: i64, code: &Code) -> i64 {
            // One check here spares all those on indexing.
            if rest.len() <= [Kind::$first $(, Kind::$second)?].len() {
                return leave(cpu, rest, credit, code);
            }
            let first = rest[0];
            advance!(by_kind::$first(cpu, ram, &first, code.index_of_tail(rest)), cpu, ram, rest, credit, code);
            $(
                let second = Op { $($forwarded: first.rd,)? ..rest[0] };
                advance!(by_kind::$second(cpu, ram, &second, code.index_of_tail(rest)), cpu, ram, rest, credit, code);
            )?
            (rest[0].handler)(cpu, ram, rest, credit, code)
        }
        run as Handler
    }};
}

#[inline(always)]
fn jump(cpu: &mut Cpu, ram: &mut Ram, target: u32, spare: i64, code: &Code) -> i64 {
    match code.ops.get(target as usize..) {
        Some(rest @ [first, ..]) if spare >= 0 => {
            (first.handler)(cpu, ram, rest, spare - rest.len() as i64, code)
        }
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
    advance!(
        execute(cpu, ram, rest[0].kind, &rest[0], code.index_of_tail(rest)),
        cpu,
        ram,
        rest,
        credit,
        code
    );
    jump(cpu, ram, code.index_of_tail(rest), credit + rest.len() as i64, code)
}

/// Defines `handler`. Every kind is in one list: those that start or end a pair, with or without a
/// result to hand over; those that can only end one; and the rest.
macro_rules! handlers {
    (results: [$($result:ident)*] effects: [$($effect:ident)*] jumps: [$($jump:ident)*] single: [$($single:ident)*]) => {
        handlers!(
            @define [$($result)*] [$($effect)*]
            [$($result)* $($effect)* $($jump)*] [$($result)* $($effect)* $($jump)* $($single)*]
        );
    };
    (@define [$($result:ident)*] [$($effect:ident)*] $seconds:tt [$($any:ident)*]) => {
        /// [`execute`] for each kind. Inlining these, already simplified, keeps the build quick.
        #[expect(non_snake_case)]
        mod by_kind {
            use super::{Cpu, Flow, Kind, Op, Ram, execute};
            $(
                #[inline]
                pub(super) fn $any(cpu: &mut Cpu, ram: &mut Ram, op: &Op, pc: u32) -> Option<Flow> {
                    execute(cpu, ram, Kind::$any, op, pc)
                }
            )*
        }

        /// The handler for `first`, which may also run the instruction after it.
        pub(super) fn handler(first: &Op, second: &Op) -> Handler {
            let pair = match first.kind {
                $(
                    Kind::$result if first.rd == second.rs1 => handlers!(@pairs second $result $seconds rs1),
                    Kind::$result if first.rd == second.rs2 => handlers!(@pairs second $result $seconds rs2),
                    Kind::$result => handlers!(@pairs second $result $seconds),
                )*
                $(Kind::$effect => handlers!(@pairs second $effect $seconds),)*
                _ => None,
            };
            pair.unwrap_or_else(|| match first.kind {
                $(Kind::$any => handler_for!($any),)*
            })
        }
    };
    (@pairs $op:ident $first:ident [$($second:ident)*]) => {
        match $op.kind {
            $(Kind::$second => Some(handler_for!($first $second)),)*
            _ => None,
        }
    };
    (@pairs $op:ident $first:ident [$($second:ident)*] $forwarded:ident) => {
        match $op.kind {
            $(Kind::$second => Some(handler_for!($first $second $forwarded)),)*
            _ => None,
        }
    };
}

handlers! {
    results: [Li AddiW AddW SubW MulW SlliW SrliW Andi And Or Xor Lw Lbu Addi Add Slli Ld]
    effects: [Sw Sb Sd Beq Bne Blt Bge Bltu Bgeu]
    jumps: [Jal Jalr]
    single: [
        Nop Auipc Slti Sltiu Xori Ori Srli Srai SraiW Sub Sll Srl Sra Slt Sltu SllW SrlW SraW
        Mul Mulh Mulhsu Mulhu Div Divu Rem Remu MulhW MulhsuW MulhuW DivW DivuW RemW RemuW
        Lb Lh Lhu Lwu Flw Fld Sh Fsw Fsd Single Double
        Ecall Ebreak Uret Wfi CsrWrite CsrSet CsrClear Illegal Absent
    ]
}
