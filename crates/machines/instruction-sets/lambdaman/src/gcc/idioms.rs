//! Common runs of instructions. Each gets one handler, which still executes them one by one.
//!
//! Only an idiom's last instruction may jump. One that traps is run again singly, so none of its instructions
//! may overwrite what was there before the idiom while a later one can still trap.

use super::execute::Running;
use super::isa::TABLE;
use super::{Instruction, Opcode};

/// The most instructions in an idiom, and the most of those that have operands.
pub(super) const LONGEST: usize = 7;
pub(super) const MOST_OPERANDS: usize = 5;
/// Each instruction has a code, called its letter, by which idioms are looked up. This is the letter of an `LD` from
/// the current frame, and any other instruction's is its opcode.
const OWN: u8 = TABLE.len() as u8;

pub(super) type Operands<'o> = std::slice::Iter<'o, [u32; 2]>;

pub(super) fn letter(instruction: &Instruction) -> u8 {
    let is_own = instruction.opcode == Opcode::Ld && instruction.operands[0] == 0;
    if is_own { OWN } else { instruction.opcode as u8 }
}

pub(super) trait Idiom {
    /// Appends the [`letter`] of each instruction.
    fn spell(letters: &mut Vec<u8>);

    /// False if an instruction traps.
    fn execute(machine: &mut Running, operands: &mut Operands) -> bool;
}

pub(super) trait Catalogue {
    fn add<I: Idiom>(&mut self);
}

struct One<const LETTER: u8>;

impl<const LETTER: u8> Idiom for One<LETTER> {
    fn spell(letters: &mut Vec<u8>) {
        letters.push(LETTER);
    }

    #[inline(always)]
    fn execute(machine: &mut Running, operands: &mut Operands) -> bool {
        let row = const { &TABLE[if LETTER == OWN { Opcode::Ld as usize } else { LETTER as usize }] };
        let [first, second] =
            if row.operands.is_empty() { [0; 2] } else { *operands.next().unwrap_or(&[0; 2]) };
        machine.execute(row.opcode, [if LETTER == OWN { 0 } else { first }, second]).is_ok()
    }
}

impl<A: Idiom, B: Idiom> Idiom for (A, B) {
    fn spell(letters: &mut Vec<u8>) {
        A::spell(letters);
        B::spell(letters);
    }

    #[inline(always)]
    fn execute(machine: &mut Running, operands: &mut Operands) -> bool {
        A::execute(machine, operands) && B::execute(machine, operands)
    }
}

/// The idiom of some opcodes and other idioms.
macro_rules! idiom {
    (Own) => { One<OWN> };
    ([$other:ty]) => { $other };
    ($opcode:ident) => { One<{ Opcode::$opcode as u8 }> };
    ($first:tt $($rest:tt)+) => { (idiom!($first), idiom!($($rest)+)) };
}

macro_rules! add {
    ($catalogue:ident: $($($part:ident)+),+) => { $($catalogue.add::<idiom!($($part)+)>();)+ };
    ($catalogue:ident after $head:ty: $($($part:ident)+),+) => {
        $($catalogue.add::<idiom!([$head] $($part)+)>();)+
    };
}

pub(super) fn list(all: &mut impl Catalogue) {
    add!(all: Ldc, Ld, Own, St, Add, Sub, Mul, Div, Ceq, Cgt, Cgte, Atom, Cons, Car, Cdr, Sel, Tsel, Join, Ldf);
    add!(all: Ap, Tap, Rtn, Dum, Rap, Trap, Brk, Ldf Ap, Ldf Tap, Ldf Rap, Ldf Trap, Ceq Tsel, Cgt Tsel, Cgte Tsel);
    add!(all: Ld Ap, Ld Tap, Own Ap, Own Tap, Ld Ld, Ld Own);
    uses::<idiom!(Own)>(all);
    uses::<idiom!(Ld)>(all);
    uses::<idiom!(Ldc)>(all);
    // The rest would add more to a page's size than it saves.
    if cfg!(target_arch = "wasm32") {
        return;
    }
    value::<idiom!(Own Own)>(all);
    add!(all: Own Ld, Own Own Own Ld Ap, Own Own Own Ld Tap);
    value::<idiom!(Own Ldc)>(all);
    value::<idiom!(Own Own Car)>(all);
    value::<idiom!(Own Own Cdr)>(all);
    value::<idiom!(Own Car)>(all);
    value::<idiom!(Own Cdr)>(all);
    value::<idiom!(Own Cdr Car)>(all);
    add!(all after idiom!(Own): Own Cdr Car, Own Cdr Cdr, Own Cdr Cdr Car, Own Cdr Cdr Cdr);
    add!(all: Ld Car, Ld Cdr, Own Cdr Cdr, Own Cdr Cdr Car, Own Cdr Cdr Cdr);
}

fn value<Head: Idiom>(all: &mut impl Catalogue) {
    all.add::<Head>();
    uses::<Head>(all);
}

/// What is usually done with the value that `Head` pushes.
fn uses<Head: Idiom>(all: &mut impl Catalogue) {
    add!(all after Head: Add, Sub, Cons, St, Rtn, Tsel, Atom Tsel, Ceq Tsel, Cgt Tsel, Cgte Tsel, Ld Ap, Ld Tap);
}
