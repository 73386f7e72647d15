//! The run loop. A common run of instructions is dispatched once, and still executes them one by one.

use super::execute::{Running, Trap};
use super::faults::Failure;
use super::{Instruction, Opcode};

/// The most instructions in an idiom.
const LONGEST: usize = 4;

/// A program, ready to run.
#[derive(Clone)]
pub(super) struct Code {
    pub(super) instructions: Vec<Instruction>,
    ops: Vec<Op>,
}

/// The longest idiom that starts at an address, and the operands of its instructions.
#[derive(Clone, Copy)]
struct Op {
    idiom: Idiom,
    operands: [[u32; 2]; LONGEST],
}

macro_rules! idioms {
    ($($name:ident: $($opcode:ident)+;)* [$($single:ident)+]) => {
        idioms!(@all $($name: $($opcode)+;)* $($single: $single;)+);
    };
    (@all $($name:ident: $($opcode:ident)+;)*) => {
        #[derive(Clone, Copy)]
        enum Idiom {
            $($name),*
        }

        /// Longer ones come first. Only the last instruction of one may jump.
        const IDIOMS: &[(Idiom, &[Opcode])] = &[$((Idiom::$name, &[$(Opcode::$opcode),+])),*];

        #[inline(always)]
        fn execute_idiom(machine: &mut Running, op: &Op) -> Result<(), Trap> {
            let mut operands = op.operands.iter();
            let mut next = || operands.next().copied().unwrap_or_default();
            match op.idiom {
                $(Idiom::$name => { $(machine.execute(Opcode::$opcode, next())?;)+ })*
            }
            Ok(())
        }
    };
}

idioms! {
    BranchOnConstant: Ld Ldc Ceq Tsel;
    BranchOnAtom: Ld Atom Tsel;
    LoadSecond: Ld Cdr Car;
    LoadRest: Ld Cdr Cdr;
    LoadPlus: Ld Ldc Add;
    LoadMinus: Ld Ldc Sub;
    CallWithLoad: Ld Ld Ap;
    JumpWithLoad: Ld Ld Tap;
    EqualsConstant: Ldc Ceq Tsel;
    Call: Ld Ap;
    TailCall: Ld Tap;
    LoadFirst: Ld Car;
    LoadTail: Ld Cdr;
    Branch: Ld Tsel;
    Give: Ld Rtn;
    Copy: Ld St;
    LoadTwo: Ld Ld;
    LoadAndConstant: Ld Ldc;
    GiveConstant: Ldc Rtn;
    Goto: Ldc Tsel;
    Let: Ldf Ap;
    TailLet: Ldf Tap;
    Letrec: Ldf Rap;
    TailLetrec: Ldf Trap;
    BranchIfEqual: Ceq Tsel;
    BranchIfGreater: Cgt Tsel;
    BranchIfNotLess: Cgte Tsel;
    Second: Cdr Car;
    Rest: Cdr Cdr;
    GivePair: Cons Rtn;
    Triple: Cons Cons;
    [Ldc Ld St Add Sub Mul Div Ceq Cgt Cgte Atom Cons Car Cdr Sel Tsel Join Ldf Ap Tap Rtn Dum Rap
        Trap Stop Dbug Brk]
}

impl Code {
    pub(super) fn new(instructions: Vec<Instruction>) -> Self {
        let op = |address| {
            let ahead: &[Instruction] = &instructions[address..];
            let opcodes = |length| ahead.iter().take(length).map(|instruction| &instruction.opcode);
            let &(idiom, _) = IDIOMS.iter().find(|(_, wanted)| opcodes(wanted.len()).eq(*wanted))?;
            let operands = std::array::from_fn(|index| ahead.get(index).map_or([0; 2], |it| it.operands));
            Some(Op { idiom, operands })
        };
        Self { ops: (0..instructions.len()).map_while(op).collect(), instructions }
    }

    /// Runs until the fuel is spent, which is no trap.
    pub(super) fn run(&self, machine: &mut Running) -> Result<(), Trap> {
        self.run_idioms(machine)?;
        while machine.at.fuel > 0 {
            let instruction =
                self.instructions.get(machine.at.pc).ok_or(Trap::Fault(Failure::IllegalAddr))?;
            machine.execute(instruction.opcode, instruction.operands)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn run_idioms(&self, outer: &mut Running) -> Result<(), Trap> {
        // A copy that nothing else can see stays in the host's registers.
        let mut machine = Running {
            heap: &mut *outer.heap,
            data: &mut *outer.data,
            control: &mut *outer.control,
            journal: &mut *outer.journal,
            ..*outer
        };
        let ops = self.ops.as_slice();
        let result = loop {
            let Some(op) = ops.get(machine.at.pc).filter(|_| machine.at.fuel >= LONGEST as u64) else {
                break Ok(());
            };
            if let Err(trap) = execute_idiom(&mut machine, op) {
                break Err(trap);
            }
        };
        outer.at = machine.at;
        result
    }
}
