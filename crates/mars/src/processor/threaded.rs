//! Where programs spend their time: a handler for each instruction, which ends by calling the next one's.
//!
//! The optimiser turns those calls into jumps. Nothing relies on that, because a chain returns after a
//! bounded number of instructions. Steps are counted only at jumps, and two instructions share a handler
//! where both are of the commonest kinds. Each instruction keeps a handler, so a jump may land inside a pair.

use super::{Code, Flow, Operation};
use crate::memory::Ram;

/// Steps are counted at least this often, even in code with no jumps.
pub(super) const LONGEST_RUN: usize = 128;
/// The steps after which a chain returns. Without optimisation, each is a stack frame.
const LONGEST_CHAIN: u64 = if cfg!(debug_assertions) { 64 } else { 4096 };

/// Runs the first of `rest`, which is a tail of the code, and goes on from there.
///
/// The number is the chain's spare steps less the length of `rest`, which stays the same until a jump.
/// The result is the spare steps at the end, negative if it overran, with [`Operation::pc`] set.
pub type Handler<O> = fn(&mut <O as Operation>::Cpu, &mut Ram, &[Entry<O>], i64, &Code<O>) -> i64;

/// An instruction and its handler.
#[derive(Clone, Copy)]
#[expect(missing_docs, reason = "the types say it all")]
pub struct Entry<O: Operation> {
    pub handler: Handler<O>,
    pub op: O,
}

/// Stops when a straight run might not fit in the budget.
pub(super) fn run<O: Operation>(cpu: &mut O::Cpu, ram: &mut Ram, code: &Code<O>, budget: u64) -> u64 {
    let mut executed = 0;
    while let Some(spare) = (budget - executed).checked_sub(LONGEST_RUN as u64)
        && let Some(rest @ [first, ..]) = code.entries.get(*O::pc(cpu) as usize..)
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
/// `$otherwise` is the handler for an instruction that was declined.
#[doc(hidden)]
#[macro_export]
macro_rules! advance {
    ($flow:expr, $otherwise:ident, $cpu:ident, $ram:ident, $rest:ident, $credit:ident, $code:ident) => {
        match $flow {
            Some(Flow::Next) => $rest = &$rest[1..],
            Some(Flow::Jump(target)) => {
                return jump($cpu, $ram, target, $credit + $rest.len() as i64 - 1, $code)
            }
            None => return $otherwise($cpu, $ram, $rest, $credit, $code),
        }
    };
}

/// The handler for one instruction, or for two. A field after the second names the source that is the
/// first one's destination: told so, the optimiser hands the value over in a register.
#[doc(hidden)]
#[macro_export]
macro_rules! handler_for {
    ($first:ident $($second:ident $($forwarded:ident)?)?) => {{
        // Thousands of closures in one function would take the compiler a minute to check.
        fn run(cpu: &mut Cpu, ram: &mut Ram, mut rest: &[Entry<Op>], credit: i64, code: &Code<Op>) -> i64 {
            // One check here spares all those on indexing.
            if rest.len() <= [Kind::$first $(, Kind::$second)?].len() {
                return declined(cpu, ram, rest, credit, code);
            }
            let first = rest[0].op;
            $crate::advance!(by_kind::$first(cpu, ram, &first, code.index_of_tail(rest)), declined, cpu, ram, rest, credit, code);
            $(
                let second = Op { $($forwarded: first.rd,)? ..rest[0].op };
                $crate::advance!(by_kind::$second(cpu, ram, &second, code.index_of_tail(rest)), declined, cpu, ram, rest, credit, code);
            )?
            (rest[0].handler)(cpu, ram, rest, credit, code)
        }
        run as Handler<Op>
    }};
}

/// Goes on at `target` while there are steps to spare.
#[inline(always)]
pub fn jump<O: Operation>(cpu: &mut O::Cpu, ram: &mut Ram, target: u32, spare: i64, code: &Code<O>) -> i64 {
    match code.entries.get(target as usize) {
        Some(first) if spare >= 0 => {
            let rest = &code.entries[target as usize..];
            (first.handler)(cpu, ram, rest, spare - rest.len() as i64, code)
        }
        _ => {
            std::hint::cold_path();
            *O::pc(cpu) = target;
            spare
        }
    }
}

/// Ends the chain before the first of `rest`.
#[inline(always)]
fn leave<O: Operation>(cpu: &mut O::Cpu, _: &mut Ram, rest: &[Entry<O>], credit: i64, code: &Code<O>) -> i64 {
    *O::pc(cpu) = code.index_of_tail(rest);
    credit + rest.len() as i64
}

/// Where a handler goes that cannot do its instruction. Out of line, it costs the handlers no register.
#[cold]
#[inline(never)]
pub fn declined<O: Operation>(
    cpu: &mut O::Cpu,
    ram: &mut Ram,
    rest: &[Entry<O>],
    credit: i64,
    code: &Code<O>,
) -> i64 {
    counting(cpu, ram, rest, credit, code)
}

/// The handler for an instruction of any kind, which also counts the steps.
pub(super) fn counting<O: Operation>(
    cpu: &mut O::Cpu,
    ram: &mut Ram,
    mut rest: &[Entry<O>],
    credit: i64,
    code: &Code<O>,
) -> i64 {
    advance!(rest[0].op.execute(cpu, ram, code.index_of_tail(rest)), leave, cpu, ram, rest, credit, code);
    jump(cpu, ram, code.index_of_tail(rest), credit + rest.len() as i64, code)
}

/// Defines `handler` and `switch`. Every kind is in one list: those that start or end a pair, with or without a
/// result to hand over; those that can only end one; and the rest.
///
/// `Cpu`, `Kind`, `Op` and `execute` must be in scope. An `Op` has a `kind`, and names its registers in
/// `rd`, `rs1` and `rs2`.
#[macro_export]
macro_rules! handlers {
    (results: [$($result:ident)*] effects: [$($effect:ident)*] jumps: [$($jump:ident)*] single: [$($single:ident)*]) => {
        $crate::handlers!(
            @define [$($result)*] [$($effect)*]
            [$($result)* $($effect)* $($jump)*] [$($result)* $($effect)* $($jump)* $($single)*]
        );
    };
    (@define [$($result:ident)*] [$($effect:ident)*] $seconds:tt [$($any:ident)*]) => {
        use $crate::memory::Ram;
        use $crate::processor::threaded::{Entry, Handler, declined, jump};
        use $crate::processor::{Code, Flow};

        /// `execute` for each kind. Inlining these, already simplified, keeps the build quick.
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

        /// `execute`, with a copy for each kind that loads only the operands that it needs.
        #[inline(always)]
        pub(super) fn switch(cpu: &mut Cpu, ram: &mut Ram, op: &Op, pc: u32) -> Option<u32> {
            Some(match op.kind {
                $(Kind::$any => execute(cpu, ram, Kind::$any, op, pc)?.after(pc),)*
            })
        }

        /// The handler for `first`, which may also run the instruction after it.
        pub(super) fn handler(first: &Op, second: &Op) -> Handler<Op> {
            let pair = match first.kind {
                $(
                    Kind::$result if first.rd == second.rs1 => $crate::handlers!(@pairs second $result $seconds rs1),
                    Kind::$result if first.rd == second.rs2 => $crate::handlers!(@pairs second $result $seconds rs2),
                    Kind::$result => $crate::handlers!(@pairs second $result $seconds),
                )*
                $(Kind::$effect => $crate::handlers!(@pairs second $effect $seconds),)*
                _ => None,
            };
            pair.unwrap_or_else(|| match first.kind {
                $(Kind::$any => $crate::handler_for!($any),)*
            })
        }
    };
    (@pairs $op:ident $first:ident [$($second:ident)*]) => {
        match $op.kind {
            $(Kind::$second => Some($crate::handler_for!($first $second)),)*
            _ => None,
        }
    };
    (@pairs $op:ident $first:ident [$($second:ident)*] $forwarded:ident) => {
        match $op.kind {
            $(Kind::$second => Some($crate::handler_for!($first $second $forwarded)),)*
            _ => None,
        }
    };
}
