//! What a compiler has declared of a program: its functions, its variables and their types.
//!
//! Tools ask [`Declarations`], and never see the format that the answers come from.

mod abi;
mod callers;
mod object;
mod text;
mod types;

use std::ops::Range;

use asmlab_core::{Address, Machine, Program, Subject};

pub use abi::{Abi, FrameStep, RegisterNumber};
pub use callers::with_callers;
pub use object::{Number, Object, Reader, Storage};
pub use types::{Member, Type};

/// A frame is named by its place among [`Declarations::frames`]. `None` is the innermost that has a source.
pub trait Declarations: Send + Sync {
    /// The bytes of a pointer.
    fn pointer_size(&self) -> u32;

    fn is_big_endian(&self) -> bool;

    /// The compiled function that holds an address, if it has a source.
    fn function_at(&self, address: Address) -> Option<&Function>;

    /// The running functions from the inside out, as far as the stack tells.
    fn frames(&self, program: &Program, machine: &dyn Machine, most: usize) -> Vec<Frame>;

    /// Whether a variable or a constant anywhere has this name.
    fn declares(&self, name: &str) -> bool;

    /// What a name means in a frame.
    fn find(
        &self,
        name: &str,
        program: &Program,
        machine: &dyn Machine,
        frame: Option<usize>,
    ) -> Option<Object>;

    /// The parameters of a frame, and then the locals that can be seen in it.
    fn locals(&self, program: &Program, machine: &dyn Machine, frame: Option<usize>) -> Vec<Variable>;

    /// The variables that belong to no function.
    fn globals(&self, machine: &dyn Machine) -> Vec<Variable>;

    /// What a function has just returned, if that is in registers.
    fn result(&self, function: &Function, machine: &dyn Machine) -> Option<Object>;

    /// The register in which a function expects its own address.
    fn entry_register(&self, machine: &dyn Machine) -> Option<Subject>;

    /// The members of a [`Type::Record`].
    fn members(&self, record: usize) -> Vec<Member>;

    /// The type that a `typedef` has named, or one with a tag, as in `struct node`.
    fn type_named(&self, name: &str) -> Option<Type>;
}

impl dyn Declarations {
    /// Those of an executable.
    #[inline]
    pub fn of(program: &Program) -> Option<&Self> {
        // The browser reads no executables, and so sheds all that depends on this.
        if cfg!(target_arch = "wasm32") { None } else { program.own.get::<Box<Self>>().map(Box::as_ref) }
    }
}

#[derive(Clone, Debug)]
pub struct Function {
    pub name: String,
    /// From its entry on.
    pub code: Range<Address>,
    /// The end of its prologue, by which its parameters are in their places.
    pub body: Address,
    pub result: Type,
}

/// A running function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    /// The next instruction in the innermost, and an address within the call in the others.
    pub address: Address,
    /// The stack pointer from before its call, if that is known.
    pub base: Option<u64>,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub object: Object,
    pub is_parameter: bool,
}
