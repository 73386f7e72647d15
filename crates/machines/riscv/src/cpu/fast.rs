//! The loop in which programs spend their time.
//!
//! It counts instructions only at jumps, and dispatches once for two instructions where both are of
//! the commonest kinds. Every instruction has a handler of its own, so a jump may land inside a pair.

use asmlab_mars::memory::Ram;

use super::{Code, Cpu, Flow, Kind, execute};

const KINDS: u16 = Kind::Absent as u16 + 1;

/// Defines [`run_fast`]. Every kind is in one of the lists: `plain` for those that pair
/// with nothing, `ending` for those that can only be second, and `paired`.
macro_rules! fast_loop {
    (paired: $paired:tt ending: [$($ending:ident)*] plain: [$($plain:ident)*]) => {
        fast_loop!(@seconds $paired $paired [$($ending)*] [$($plain)*]);
    };
    (@seconds $firsts:tt [$($paired:ident)*] [$($ending:ident)*] [$($plain:ident)*]) => {
        fast_loop!(@pairs $firsts [$($paired)* $($ending)*] [$($paired)* $($ending)* $($plain)*]);
    };
    (@pairs [$($first:ident)*] $seconds:tt $all:tt) => {
        fast_loop!(@define [$($first $seconds)*] $seconds $all);
    };
    (@define [$($first:ident [$($second:ident)*])*] [$($any_second:ident)*] [$($single:ident)*]) => {
        const FIRSTS: &[Kind] = &[$(Kind::$first),*];
        const SECONDS: &[Kind] = &[$(Kind::$any_second),*];
        const _: () = assert!([$(Kind::$single),*].len() == KINDS as usize, "every kind needs a handler");

        /// Executes up to `budget` instructions, and returns how many. It stops early, before an
        /// instruction that needs more than registers and plain memory, or when the next straight run of
        /// code might not fit in the budget.
        pub(crate) fn run_fast(cpu: &mut Cpu, ram: &mut Ram, code: &Code, budget: u64) -> u64 {
            let Some(spare) = budget.min(u32::MAX.into()).checked_sub(code.longest_run) else { return 0 };
            let ops = code.ops.as_slice();
            let mut pc = cpu.pc as usize;
            // The index at which the spare steps would be used up if there were no more jumps.
            let mut horizon = pc as i64 + spare as i64;
            'run: while let Some([first, second]) = ops.get(pc..).and_then(<[_]>::first_chunk) {
                macro_rules! step {
                    ($kind:ident, $op:ident) => {
                        match execute(cpu, ram, Kind::$kind, $op, pc as u32) {
                            Some(Flow::Next) => pc += 1,
                            Some(Flow::Jump(target)) => {
                                horizon += i64::from(target) - (pc as i64 + 1);
                                pc = target as usize;
                                if horizon < pc as i64 {
                                    break 'run;
                                }
                                continue 'run;
                            }
                            None => break 'run,
                        }
                    };
                }
                match first.handler {
                    $(Number::<{ Kind::$single as u16 }>::PATTERN => step!($single, first),)*
                    $($(Number::<{ handler(Kind::$first, Kind::$second) }>::PATTERN => {
                        step!($first, first);
                        step!($second, second);
                    })*)*
                    _ => break,
                }
            }
            cpu.pc = pc as u32;
            (spare as i64 - (horizon - pc as i64)) as u64
        }
    };
}

fast_loop! {
    paired: [
        Li AddiW AddW SubW MulW SlliW SrliW Andi And Or Xor Lw Sw Lbu Sb
        Addi Add Slli Ld Sd
        Beq Bne Blt Bge Bltu Bgeu
    ]
    ending: [Jal Jalr]
    plain: [
        Nop Auipc Slti Sltiu Xori Ori Srli Srai SraiW Sub Sll Srl Sra Slt Sltu SllW SrlW SraW
        Mul Mulh Mulhsu Mulhu Div Divu Rem Remu MulhW MulhsuW MulhuW DivW DivuW RemW RemuW
        Lb Lh Lhu Lwu Flw Fld Sh Fsw Fsd Single Double
        Ecall Ebreak Uret Wfi CsrWrite CsrSet CsrClear Illegal Absent
    ]
}

/// Makes a computed number usable as a pattern.
struct Number<const VALUE: u16>;

impl<const VALUE: u16> Number<VALUE> {
    const PATTERN: u16 = VALUE;
}

/// The handler for an instruction of kind `first` that is followed by one of kind `second`.
pub(super) const fn handler(first: Kind, second: Kind) -> u16 {
    match (position(FIRSTS, first), position(SECONDS, second)) {
        (Some(row), Some(column)) => KINDS + row * SECONDS.len() as u16 + column,
        _ => first as u16,
    }
}

const fn position(kinds: &[Kind], wanted: Kind) -> Option<u16> {
    let mut index = 0;
    while index < kinds.len() {
        if kinds[index] as u16 == wanted as u16 {
            return Some(index as u16);
        }
        index += 1;
    }
    None
}
