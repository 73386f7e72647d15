//! Making a region executable, and calling it.
//!
//! The invariant: native code touches nothing but the processor, the memory and its own tables. The emitter
//! asserts that each field lies within the processor, checks each guest address against the memory's shape, and checks
//! each index against its table's length. [`Guest::Cpu`] promises that those fields are plain integers.
#![expect(unsafe_code, reason = "native code is several times as fast as the interpreter")]

use std::any::TypeId;
use std::ffi::c_void;

use asmlab_steps::{Guest, Layout, Ram};
use cranelift_codegen::isa::OwnedTargetIsa;
use cranelift_codegen::settings::{self, Configurable};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, default_libcall_names};

use crate::emit::{self, Surroundings};
use crate::plan::Plan;
use crate::shape::Shape;

/// It takes the processor, the data's bytes, a [`Call`] and the spare steps, and returns what is left of those.
type Function = unsafe extern "C" fn(*mut c_void, *mut u8, *mut c_void, i64) -> i64;

/// What the interpreter needs when native code asks it for one instruction.
struct Call<'c, G: Guest> {
    guest: &'c G,
    cpu: *mut G::Cpu,
    memory: *mut Ram,
}

extern "C" fn interpret<G: Guest>(call: &Call<G>, index: u32) -> u32 {
    // SAFETY: both come from the exclusive borrows that `Native::run` holds, and the native code waits meanwhile.
    let (cpu, memory) = unsafe { (&mut *call.cpu, &mut *call.memory) };
    call.guest.interpret_at(cpu, memory, index).into()
}

pub(crate) struct Compiler(OwnedTargetIsa);

impl Compiler {
    pub(crate) fn for_host() -> Option<Self> {
        if cfg!(any(target_endian = "big", not(target_pointer_width = "64"))) {
            return None;
        }
        let mut flags = settings::builder();
        let verifies = if cfg!(debug_assertions) { "true" } else { "false" };
        flags.set("opt_level", "speed").ok()?;
        flags.set("enable_verifier", verifies).ok()?;
        flags.set("is_pic", "false").ok()?;
        flags.set("unwind_info", "false").ok()?;
        cranelift_native::builder().ok()?.finish(settings::Flags::new(flags)).ok().map(Self)
    }

    /// `None` if the system refuses executable memory.
    pub(crate) fn compile<G: Guest>(&self, plan: &Plan, layout: Layout, shape: Shape) -> Option<Native> {
        let table = emit::table_of_entries(plan);
        let mut code =
            Code(Some(JITModule::new(JITBuilder::with_isa(self.0.clone(), default_libcall_names()))));
        let module = code.0.as_mut()?;
        let mut context = module.make_context();

        let surroundings = Surroundings {
            layout: &layout,
            cpu_size: size_of::<G::Cpu>(),
            shape,
            table: &table,
            interpreter: interpret::<G> as extern "C" fn(&Call<G>, u32) -> u32 as usize,
            has_fused: self.0.has_native_fma(),
        };
        emit::function(&mut context.func, self.0.frontend_config(), plan, surroundings);
        let id = module.declare_anonymous_function(&context.func.signature).ok()?;
        let defined = module.define_function(id, &mut context);
        debug_assert!(defined.is_ok(), "{defined:?}");
        defined.ok().and_then(|()| module.finalize_definitions().ok())?;
        // SAFETY: the emitter gives the function this signature, in the host's calling convention.
        let function =
            unsafe { std::mem::transmute::<*const u8, Function>(module.get_finalized_function(id)) };
        Some(Native {
            function,
            cpu_type: TypeId::of::<G::Cpu>(),
            shape,
            _tables: (table, layout),
            _code: code,
        })
    }
}

struct Code(Option<JITModule>);

impl Drop for Code {
    fn drop(&mut self) {
        if let Some(module) = self.0.take() {
            // SAFETY: the only pointer to its function goes with the `Native` that owns this.
            unsafe { module.free_memory() };
        }
    }
}

/// A translated region.
pub(crate) struct Native {
    function: Function,
    cpu_type: TypeId,
    shape: Shape,
    _tables: (Vec<u16>, Layout),
    _code: Code,
}

impl Native {
    /// Runs from the next instruction, for `fuel` steps and then to the next check at most. Returns how many.
    pub(crate) fn run<G: Guest>(&self, guest: &G, cpu: &mut G::Cpu, memory: &mut Ram, fuel: u64) -> u64 {
        assert!(Shape::of(memory) == self.shape && TypeId::of::<G::Cpu>() == self.cpu_type);
        // Native code reaches the stack by its distance from the data.
        memory.stack.bytes.as_mut_ptr().expose_provenance();
        let (bytes, fuel) = (memory.data.bytes.as_mut_ptr(), fuel.min(1 << 62) as i64);
        let mut call = Call { guest, cpu, memory };
        // SAFETY: see the invariant. The processor and the memory are of the kind that it was translated for.
        let left = unsafe { (self.function)(call.cpu.cast(), bytes, (&raw mut call).cast(), fuel) };
        (fuel - left) as u64
    }
}
