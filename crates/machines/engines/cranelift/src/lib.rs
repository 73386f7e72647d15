//! The back end for hosts other than x86-64. Cranelift generates its code, and takes many times as long as our own
//! back end for x86-64 does.
#![expect(unsafe_code, reason = "see asmlab-translator's invariant")]

mod emit;
mod zones;

use std::ffi::c_void;

use asmlab_translator::{Backend, Code, DATA, Job};
use cranelift_codegen::settings::{self, Configurable};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, default_libcall_names};

use crate::emit::Surroundings;
use crate::zones::Plan;

pub const BACKEND: Backend = Backend { compile, price: 15_000, largest: 3000 };

/// It takes the processor, the data's bytes, the call and the fuel, and returns what is left of that.
type Function = unsafe extern "C" fn(*mut c_void, usize, *mut c_void, i64) -> i64;

struct Native {
    function: Function,
    data: usize,
    _table: Vec<u16>,
    _memory: Memory,
}

struct Memory(Option<JITModule>);

fn compile(job: Job) -> Option<Box<dyn Code>> {
    if cfg!(any(target_endian = "big", not(target_pointer_width = "64"))) {
        return None;
    }
    let mut flags = settings::builder();
    flags.set("opt_level", "speed").ok()?;
    flags.set("enable_verifier", if cfg!(debug_assertions) { "true" } else { "false" }).ok()?;
    flags.set("is_pic", "false").ok()?;
    flags.set("unwind_info", "false").ok()?;
    let host = cranelift_native::builder().ok()?.finish(settings::Flags::new(flags)).ok()?;

    let mut numbers = 1..;
    let table = job.plan.table_of_entries(|_| numbers.next().unwrap_or(0));
    let mut memory =
        Memory(Some(JITModule::new(JITBuilder::with_isa(host.clone(), default_libcall_names()))));
    let module = memory.0.as_mut()?;
    let mut context = module.make_context();
    let surroundings = Surroundings { job, table: &table, has_fused: host.has_native_fma() };
    emit::function(&mut context.func, host.frontend_config(), &Plan::new(job.plan), surroundings);
    let id = module.declare_anonymous_function(&context.func.signature).ok()?;
    let defined = module.define_function(id, &mut context);
    debug_assert!(defined.is_ok(), "{defined:?}");
    defined.ok().and_then(|()| module.finalize_definitions().ok())?;
    // SAFETY: the emitter gives the function this signature, in the host's calling convention.
    let function = unsafe { std::mem::transmute::<*const u8, Function>(module.get_finalized_function(id)) };
    Some(Box::new(Native { function, data: job.shape.regions[DATA].host, _table: table, _memory: memory }))
}

impl Code for Native {
    unsafe fn run(&self, cpu: *mut c_void, call: *mut c_void, fuel: i32) -> i32 {
        // SAFETY: the caller vouches for the processor and the memory.
        unsafe { (self.function)(cpu, self.data, call, fuel.into()) as i32 }
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        if let Some(module) = self.0.take() {
            // SAFETY: the only pointer to its function goes with the `Native` that owns this.
            unsafe { module.free_memory() };
        }
    }
}
