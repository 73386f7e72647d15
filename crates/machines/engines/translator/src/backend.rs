//! The seam to a back end, and calling its code.
//!
//! The invariant: translated code touches nothing but the processor, the memory and its own tables. A back end takes each
//! field's place from [`Job::offset`], checks each guest address against the memory's shape, and checks each index against
//! its table's length. [`Guest::Cpu`] promises that those fields are plain integers.
#![expect(unsafe_code, reason = "translated code is several times as fast as the interpreter")]

use std::any::TypeId;
use std::ffi::c_void;

use asmlab_steps::{Field, Guest, Layout, Ram, Register};

use crate::{Plan, Shape};

#[derive(Clone, Copy)]
pub struct Backend {
    /// `None` if the host refuses.
    pub compile: fn(Job) -> Option<Box<dyn Code>>,
    /// The steps that could be interpreted in the time that it takes to translate one.
    pub price: u64,
    /// The most steps in a region, which bounds the pause for translating it.
    pub largest: usize,
}

/// What a back end is given.
#[derive(Clone, Copy)]
pub struct Job<'j> {
    pub plan: &'j Plan,
    pub layout: &'j Layout,
    pub shape: Shape,
    cpu_size: usize,
}

impl Job<'_> {
    pub fn offset(&self, field: Field) -> i32 {
        assert!(field.offset + field.size <= self.cpu_size, "a field is outside the processor");
        field.offset as i32
    }

    pub fn field_of(&self, register: Register) -> Field {
        let size = self.layout.register_size;
        Field { offset: self.layout.registers + size * usize::from(register), size }
    }

    /// The four bytes of ones that must follow a float, if any.
    pub fn box_of(&self, float: Field) -> Option<Field> {
        (self.layout.floats.is_boxed && float.size == 4)
            .then_some(Field { offset: float.offset + 4, size: 4 })
    }
}

/// A translated region.
pub trait Code {
    /// Runs from the next instruction, which is an entry. It returns what is left of `fuel`, which it may overdraw by the
    /// plan's longest path. `call` is for [`interpret`].
    ///
    /// # Safety
    /// The processor and the memory must be those that it was translated for, and nothing else may be using them.
    unsafe fn run(&self, cpu: *mut c_void, call: *mut c_void, fuel: i32) -> i32;
}

type Call<'c> = &'c mut dyn FnMut(u32) -> bool;

/// Has the interpreter run the instruction at an index, and says whether it has.
///
/// # Safety
/// `call` must be what [`Code::run`] was given, and that must still be running.
pub unsafe extern "C" fn interpret(call: *mut c_void, index: u32) -> u32 {
    // SAFETY: `Region::run` made it of a `Call`.
    unsafe { (*call.cast::<Call>())(index).into() }
}

pub(crate) struct Region {
    pub(crate) plan: Plan,
    code: Box<dyn Code>,
    cpu_type: TypeId,
    shape: Shape,
    /// The code may use its tables.
    _layout: Layout,
}

impl Region {
    pub(crate) fn new<G: Guest>(backend: Backend, plan: Plan, layout: Layout, shape: Shape) -> Option<Self> {
        let code =
            (backend.compile)(Job { plan: &plan, layout: &layout, shape, cpu_size: size_of::<G::Cpu>() })?;
        Some(Self { plan, code, cpu_type: TypeId::of::<G::Cpu>(), shape, _layout: layout })
    }

    /// Runs for about `fuel` steps, and for the longest path more at most. Returns how many.
    pub(crate) fn run<G: Guest>(&self, guest: &G, cpu: &mut G::Cpu, memory: &mut Ram, fuel: i32) -> u64 {
        assert!(Shape::of(memory) == self.shape && TypeId::of::<G::Cpu>() == self.cpu_type);
        let (cpu, memory) = (std::ptr::from_mut(cpu), std::ptr::from_mut(memory));
        // SAFETY: both come from exclusive borrows, and the translated code waits meanwhile.
        let mut call: Call = &mut |index| unsafe { guest.interpret_at(&mut *cpu, &mut *memory, index) };
        // SAFETY: see the invariant, and the assertion.
        (fuel - unsafe { self.code.run(cpu.cast(), (&raw mut call).cast(), fuel) }) as u64
    }
}
