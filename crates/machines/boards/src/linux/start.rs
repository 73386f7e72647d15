//! What a process finds on its stack.

use asmlab_core::{Address, Executable, Program};
use asmlab_risc::{Start, SystemBus};

use crate::words::Words;

// The keys of the auxiliary vector.
const HEADERS: u32 = 3;
const HEADER_SIZE: u32 = 4;
const HEADER_COUNT: u32 = 5;
const PAGE_SIZE: u32 = 6;
const ENTRY: u32 = 9;
const TICKS: u32 = 17;
const SECURE: u32 = 23;
const RANDOM: u32 = 25;

/// The count of the arguments, their pointers, an empty environment and the auxiliary vector.
pub(crate) fn start(bus: &mut SystemBus, program: &Program, arguments: &[String]) -> Result<Start, String> {
    let Some(executable) = Executable::of(program) else { return Start::usual(bus, program, arguments) };
    copy_to_flash(bus, program, executable)?;
    bus.layout.global_pointer = program.symbol("__global_pointer$").or(program.symbol("_gp")).unwrap_or(0);
    // A C library takes sixteen bytes for the value that guards its stack.
    let strings = [&["not very random!".to_owned(), executable.name.clone()], arguments].concat();
    let pointers = bus.push_strings(bus.layout.stack_pointer, &strings)?;
    let words =
        Words { size: if executable.is_wide { 8 } else { 4 }, is_big_endian: executable.is_big_endian };
    let auxiliary = [
        [HEADERS, executable.headers.0],
        [HEADER_SIZE, if executable.is_wide { 56 } else { 32 }],
        [HEADER_COUNT, if executable.headers.0 == 0 { 0 } else { executable.headers.1 }],
        [PAGE_SIZE, 4096],
        [ENTRY, program.entry],
        [TICKS, 100],
        [SECURE, 0],
        [RANDOM, pointers[0]],
        [0, 0],
    ];
    let all = [&[pointers.len() as u32 - 1], &pointers[1..], &[0, 0], auxiliary.as_flattened()].concat();
    let bytes: Vec<u8> = all.into_iter().flat_map(|word| words.bytes(word.into(), words.size)).collect();
    let stack_pointer = pointers[pointers.len() - 1].wrapping_sub(bytes.len() as Address) & !15;
    bus.put(stack_pointer, &bytes)?;
    Ok(Start { stack_pointer, arguments: None, return_address: None })
}

/// Start-up code for a board with flash memory copies the first values of its variables from there.
fn copy_to_flash(bus: &mut SystemBus, program: &Program, executable: &Executable) -> Result<(), String> {
    for part in executable.parts.iter().filter(|part| u64::from(part.load_address) != part.memory.start) {
        for segment in program.segments.iter().filter(|segment| part.memory.contains(&segment.address.into()))
        {
            bus.put(
                part.load_address.wrapping_add(segment.address - part.memory.start as Address),
                &segment.bytes,
            )?;
        }
    }
    Ok(())
}
