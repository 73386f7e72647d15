//! The GCC's instructions.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    /// A signed integer.
    Constant,
    /// A number of frames, slots or arguments.
    Count,
    /// An instruction's address.
    Address,
}

macro_rules! opcodes {
    ($($name:ident $mnemonic:literal $usage:literal [$($operand:ident)*] $effect:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Opcode {
            $(#[doc = $effect] $name),*
        }

        pub(super) const TABLE: &[Row] = &[$(Row {
            opcode: Opcode::$name,
            mnemonic: $mnemonic,
            usage: $usage,
            operands: &[$(Operand::$operand),*],
            effect: $effect,
        }),*];
    };
}

pub(super) struct Row {
    pub(super) opcode: Opcode,
    pub(super) mnemonic: &'static str,
    pub(super) usage: &'static str,
    pub(super) operands: &'static [Operand],
    pub(super) effect: &'static str,
}

opcodes! {
    Ldc "LDC" "number" [Constant] "Push an integer";
    Ld "LD" "frame slot" [Count Count] "Push a slot of the frame that many parents up";
    St "ST" "frame slot" [Count Count] "Pop a value into a slot of the frame that many parents up";
    Add "ADD" "" [] "Pop y and x, and push x + y";
    Sub "SUB" "" [] "Pop y and x, and push x - y";
    Mul "MUL" "" [] "Pop y and x, and push x * y";
    Div "DIV" "" [] "Pop y and x, and push x / y, rounded down";
    Ceq "CEQ" "" [] "Pop two integers, and push 1 if they are equal, else 0";
    Cgt "CGT" "" [] "Pop y and x, and push 1 if x > y, else 0";
    Cgte "CGTE" "" [] "Pop y and x, and push 1 if x >= y, else 0";
    Atom "ATOM" "" [] "Pop a value, and push 1 if it is an integer, else 0";
    Cons "CONS" "" [] "Pop y and x, and push the pair (x, y)";
    Car "CAR" "" [] "Pop a pair, and push its first half";
    Cdr "CDR" "" [] "Pop a pair, and push its second half";
    Sel "SEL" "then else" [Address Address] "Pop an integer, and branch to `else` if it is 0; JOIN comes back";
    Tsel "TSEL" "then else" [Address Address] "Pop an integer, and jump to `else` if it is 0, or to `then`";
    Join "JOIN" "" [] "Go on after the last SEL";
    Ldf "LDF" "function" [Address] "Push a closure of the function and the current frame";
    Ap "AP" "count" [Count] "Pop a closure and that many arguments, and call it";
    Tap "TAP" "count" [Count] "Pop a closure and that many arguments, and jump to it";
    Rtn "RTN" "" [] "Return from a call, or halt if there is none";
    Dum "DUM" "count" [Count] "Enter a dummy frame of that many slots, for RAP to fill";
    Rap "RAP" "count" [Count] "Pop a closure and that many values, fill the dummy frame, and call the closure in it";
    Trap "TRAP" "count" [Count] "Pop a closure and that many values, fill the dummy frame, and jump to the closure in it";
    Stop "STOP" "" [] "Halt";
    Dbug "DBUG" "" [] "Pop a value and print it";
    Brk "BRK" "" [] "Stop in a debugger";
}

impl Opcode {
    pub fn mnemonic(self) -> &'static str {
        TABLE[self as usize].mnemonic
    }

    pub fn operands(self) -> &'static [Operand] {
        TABLE[self as usize].operands
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instruction {
    pub opcode: Opcode,
    /// Its operands. A constant is in two's complement, and one that the opcode lacks is 0.
    pub operands: [u32; 2],
}

impl fmt::Display for Instruction {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.opcode.mnemonic())?;
        self.opcode.operands().iter().zip(self.operands).try_for_each(|(kind, value)| match kind {
            Operand::Constant => write!(formatter, " {}", value.cast_signed()),
            Operand::Count | Operand::Address => write!(formatter, " {value}"),
        })
    }
}
