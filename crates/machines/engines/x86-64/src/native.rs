//! Making a region executable, and calling it.
#![expect(unsafe_code, reason = "see asmlab-translator's invariant")]

use std::ffi::c_void;

use asmlab_steps::{Field, Text};
use asmlab_translator::{Code, Job};
use memmap2::{Mmap, MmapMut};

use crate::flow::{Emitter, IS_ADDRESS};

/// It takes the processor, the call, the fuel and where to start.
type Function = unsafe extern "sysv64" fn(*mut c_void, *mut c_void, i64, *const u8) -> Exit;

#[repr(C)]
struct Exit {
    fuel: i64,
    /// The next instruction's index, or its address with [`IS_ADDRESS`].
    next: u64,
}

/// For each halfword from an address on, the place of its entry in the code. Place 0 leaves.
pub(crate) struct Table {
    pub(crate) first: u32,
    pub(crate) places: Vec<u32>,
}

struct Native {
    code: Mmap,
    function: usize,
    table: Table,
    text: Text,
    pc: usize,
}

pub(crate) unsafe extern "sysv64" fn interpret(call: *mut c_void, index: u32) -> u32 {
    // SAFETY: the code passes on the call that it was given.
    unsafe { asmlab_translator::interpret(call, index) }
}

pub(crate) fn compile(job: Job) -> Option<Box<dyn Code>> {
    let (text, pc) = (job.layout.text.clone(), job.offset(Field { offset: job.layout.pc, size: 4 }) as usize);
    let [first, last] =
        [job.plan.entries.first()?, job.plan.entries.last()?].map(|&index| text.address_of(index));
    let mut table = Table { first, places: vec![0; last.checked_sub(first)? as usize / 2 + 1] };
    let (bytes, function) = Emitter::emit(job, &mut table);
    let mut code = MmapMut::map_anon(bytes.len()).ok()?;
    code.copy_from_slice(&bytes);
    Some(Box::new(Native { code: code.make_exec().ok()?, function, table, text, pc }))
}

impl Code for Native {
    unsafe fn run(&self, cpu: *mut c_void, call: *mut c_void, fuel: i32) -> i32 {
        // SAFETY: the caller vouches for the processor, and the emitter has put a function of this kind there.
        unsafe {
            let pc = cpu.byte_add(self.pc).cast::<u32>();
            let halfword = self.text.address_of(*pc).wrapping_sub(self.table.first) as usize / 2;
            let Some(&place @ 1..) = self.table.places.get(halfword) else { return fuel };
            let function = std::mem::transmute::<*const u8, Function>(self.code[self.function..].as_ptr());
            let Exit { fuel, next } = function(cpu, call, fuel.into(), self.code[place as usize..].as_ptr());
            *pc = if next & IS_ADDRESS == 0 { next as u32 } else { self.text.index_of(next as u32) };
            fuel as i32
        }
    }
}
