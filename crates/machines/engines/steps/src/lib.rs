//! The language in which an instruction set tells a translator what its instructions do. It knows no back end.

mod ram;
mod text;

pub use ram::{Ram, Window};
pub use text::{Packing, Text};

/// An integer register. Those from [`SCRATCH`] on last only through a step, and are not the guest's.
pub type Register = u8;

/// The first of the eight scratch registers.
pub const SCRATCH: Register = 64;

/// Where a guest keeps its state, in bytes from the start of its processor.
#[derive(Clone, Debug)]
pub struct Layout {
    pub registers: usize,
    /// The bytes of each there, 4 or 8. A 32-bit value in 8 is sign-extended.
    pub register_size: usize,
    /// Whether their values have 64 bits, and not 32.
    pub is_wide: bool,
    /// The index of the next instruction, as a `u32`.
    pub pc: usize,
    pub text: Text,
    /// When the host's floats may stand in for the guest's.
    pub floats: FloatRules,
}

/// When the host's arithmetic gives the guest's result. One that is NaN is always left to the interpreter.
#[derive(Clone, Copy, Debug)]
pub struct FloatRules {
    /// Whether a single is followed by four bytes of ones, and is NaN without them.
    pub is_boxed: bool,
    /// If the guest has flags and rounding modes: the place of a byte, a mask and the value that it must have.
    /// Then only a result that can raise no flag but the inexact one will do.
    pub status: Option<(usize, u8, u8)>,
}

/// Some bytes of the structure that holds the guest's registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    /// From the start of that structure.
    pub offset: usize,
    /// 1, 4 or 8.
    pub size: usize,
}

/// An integer operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Register(Register),
    Constant(i64),
}

/// Bytes of the guest's memory. They must be aligned to their size, or to 4 if they are 8.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub base: Source,
    pub offset: i32,
    pub size: usize,
}

/// Shifts take their count modulo the width. A division gives up if the divisor is 0 or -1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Operator {
    Add, Sub, Mul, And, Or, Xor, ShiftLeft, ShiftRight, ShiftRightSigned,
    MulHigh, MulHighUnsigned, Div, DivUnsigned, Rem, RemUnsigned,
    /// It gives up on a signed overflow.
    CheckedAdd,
    /// Likewise.
    CheckedSub,
    /// It reverses the bytes of the first operand, and ignores the second.
    SwapBytes,
}

/// Only the first three are for floats too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Comparison { Equal, Less, LessOrEqual, NotEqual, LessUnsigned, LessOrEqualUnsigned }

/// Whether two integers compare so.
#[derive(Clone, Copy, Debug)]
pub struct Test(pub Source, pub Comparison, pub Source);

/// On up to three floats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum FloatOperation { Add, Sub, Mul, Div, Sqrt, MulAdd, MulSub, Copy, Negate, Abs }

/// An instruction for the interpreter, called from native code.
#[derive(Clone, Debug, Default)]
pub struct Interpreted {
    pub index: u32,
    /// The integer registers that it may read, or leave as they are in place of writing them.
    pub reads: Vec<Register>,
    pub writes: Vec<Register>,
}

/// A part of a step. Before one that can give up, a step may only set registers, and none whose old value it needs.
#[derive(Clone, Debug)]
pub enum Action {
    Copy {
        to: Register,
        from: Source,
    },
    /// The same, if a test holds.
    CopyIf {
        to: Register,
        from: Source,
        test: Test,
    },
    /// Arithmetic. If it `is_narrow`, it is on the low 32 bits, and the result is sign-extended.
    Compute {
        to: Register,
        operator: Operator,
        operands: [Source; 2],
        is_narrow: bool,
    },
    /// Sets a register to 1 or 0.
    Compare {
        to: Register,
        test: Test,
    },
    /// Leaves the whole step to the interpreter if a test holds.
    GiveUpIf(Test),
    Load {
        to: Register,
        at: Place,
        is_signed: bool,
    },
    Store {
        from: Source,
        at: Place,
    },
    /// From memory, to the float at this offset in the processor.
    LoadFloat {
        to: usize,
        at: Place,
    },
    /// The other way.
    StoreFloat {
        from: usize,
        at: Place,
    },
    /// From the processor, with zeros above.
    Read {
        to: Register,
        from: Field,
    },
    Write {
        from: Source,
        to: Field,
    },
    /// Arithmetic on the floats at these offsets. The instruction at `index` is interpreted where the rules ask for that.
    Float {
        to: Field,
        operation: FloatOperation,
        operands: [usize; 3],
        index: u32,
    },
    /// Sets a register to 1 or 0, and gives up if either float is NaN.
    CompareFloats {
        to: Register,
        comparison: Comparison,
        operands: [Field; 2],
    },
    /// Gives up if the interpreter does.
    Interpret(Interpreted),
}

/// Where a step leads, with instructions given by their indices.
#[derive(Clone, Copy, Debug)]
pub enum Ending {
    /// To the instruction after it.
    Next,
    /// There too, unless a test holds.
    Branch(Test, u32),
    /// Elsewhere.
    Jump(u32),
    /// The same, to come back.
    Call(u32),
    /// To an address.
    Indirect(Source),
}

/// One instruction, or a branch with its delay slot.
#[derive(Clone, Debug)]
pub struct Step {
    /// What it does, in order.
    pub actions: Vec<Action>,
    pub ending: Ending,
    /// How many instructions it is.
    pub length: u32,
}

impl Step {
    pub fn new(actions: Vec<Action>, ending: Ending) -> Self {
        Self { actions, ending, length: 1 }
    }

    pub fn stores(&self) -> bool {
        self.actions.iter().any(|action| matches!(action, Action::Store { .. } | Action::StoreFloat { .. }))
    }

    pub fn place(&self) -> Option<Place> {
        self.actions.iter().find_map(|action| match *action {
            Action::Load { at, .. }
            | Action::Store { at, .. }
            | Action::LoadFloat { at, .. }
            | Action::StoreFloat { at, .. } => Some(at),
            _ => None,
        })
    }

    /// The guest's registers that its translation reads, and those that it writes, as a bit for each.
    pub fn registers(&self) -> [u64; 2] {
        let bits = |sources: &[Source]| {
            let bit = |source: &Source| {
                if let Source::Register(it) = *source { 1u64.unbounded_shl(it.into()) } else { 0 }
            };
            sources.iter().fold(0, |all, source| all | bit(source))
        };
        let mut reads = match self.ending {
            Ending::Branch(Test(a, _, b), _) => bits(&[a, b]),
            Ending::Indirect(address) => bits(&[address]),
            Ending::Next | Ending::Jump(_) | Ending::Call(_) => 0,
        };
        reads |= bits(self.place().map(|place| place.base).as_slice());
        let mut writes = 0;
        for action in &self.actions {
            let (to, from): (_, &[Source]) = match *action {
                Action::Copy { to, from } => (Some(to), &[from]),
                Action::CopyIf { to, from, test: Test(a, _, b) } => {
                    (Some(to), &[from, a, b, Source::Register(to)])
                }
                Action::Compute { to, ref operands, .. } => (Some(to), operands),
                Action::Compare { to, test: Test(a, _, b) } => (Some(to), &[a, b]),
                Action::GiveUpIf(Test(a, _, b)) => (None, &[a, b]),
                Action::Load { to, .. } | Action::Read { to, .. } | Action::CompareFloats { to, .. } => {
                    (Some(to), &[])
                }
                Action::Store { from, .. } | Action::Write { from, .. } => (None, &[from]),
                Action::LoadFloat { .. }
                | Action::StoreFloat { .. }
                | Action::Float { .. }
                | Action::Interpret(_) => (None, &[]),
            };
            reads |= bits(from);
            writes |= bits(to.map(Source::Register).as_slice());
        }
        [reads, writes]
    }
}

/// A processor with its code and its memory.
pub trait Guest {
    /// Its state, of which the layout and the steps name only plain integers.
    type Cpu: 'static;

    /// Where its state lies.
    fn layout(cpu: &Self::Cpu) -> Layout;

    /// What starts at an index. `None` unless that needs only the processor and the memory.
    fn describe(&self, index: u32) -> Option<Step>;

    /// The index of the next instruction. `None` in the middle of a step.
    fn next_step(cpu: &Self::Cpu) -> Option<u32>;

    /// The low half of an integer register.
    fn register(cpu: &Self::Cpu, register: Register) -> u32;

    /// Executes the next instruction. False, and nothing has changed, if that needs more than the processor and the memory.
    fn interpret_next(&self, cpu: &mut Self::Cpu, memory: &mut Ram) -> bool;

    /// The same for an [`Interpreted`] instruction, which leaves the program counter alone.
    fn interpret_at(&self, cpu: &mut Self::Cpu, memory: &mut Ram, index: u32) -> bool;

    /// Executes up to `budget` instructions at the interpreter's full speed, and returns how many.
    fn interpret(&self, cpu: &mut Self::Cpu, memory: &mut Ram, budget: u64) -> u64;
}
