//! What CP/M keeps in the guest's memory.

use asmlab_z80::Cpu;

use crate::cpm::{Format, bios};

pub const PROGRAM_START: u16 = 0x0100;

pub(crate) const IO_BYTE: usize = 0x0003;
/// The prompt's user in the high four bits, and its drive in the low four.
pub(crate) const USER_AND_DRIVE: usize = 0x0004;
pub(crate) const DEFAULT_FCBS: [usize; 2] = [0x005c, 0x006c];
pub(crate) const DEFAULT_BUFFER: u16 = 0x0080;

/// The end of the programs' memory. Six bytes of serial number follow, as in the original.
pub(crate) const SYSTEM_START: u16 = 0xfc00;
const BDOS_ENTRY: u16 = SYSTEM_START + 6;
/// After the jump at the entry, and the four error vectors that some programs overwrite.
pub(crate) const BDOS_TRAP: u16 = BDOS_ENTRY + 11;
const STACK_TOP: u16 = 0xfc80;
const DIRECTORY_BUFFER: u16 = 0xfc80;
pub(crate) const ALLOCATION_VECTOR: u16 = 0xfd00;
const BIOS_TABLE: u16 = 0xff00;
/// A `halt` and a `ret` for each entry of the table.
pub(crate) const BIOS_TRAPS: u16 = 0xff40;
pub(crate) const DISK_HEADER: u16 = 0xff70;
pub(crate) const DISK_PARAMETERS: u16 = 0xff80;
const TRANSLATION: u16 = 0xff90;
/// The bytes below the system in which the original has its command processor.
const PROMPT_SIZE: usize = 0x800;

pub(crate) const RECORD: usize = 128;
/// Every drive claims to be a disk of 8 MiB, in blocks of 2 KiB, with 1024 directory entries.
pub(crate) const RECORDS_IN_A_BLOCK: u32 = 16;
pub(crate) const BLOCKS: u32 = 4096;
pub(crate) const DIRECTORY_BLOCKS: u32 = 16;
const PARAMETERS: [u8; 15] = [64, 0, 4, 15, 0, 0xff, 0x0f, 0xff, 0x03, 0xff, 0xff, 0, 0, 0, 0];

const JUMP: u8 = 0xc3;
const HALT_AND_RETURN: [u8; 2] = [0x76, 0xc9];

/// Writes the system afresh, as a warm boot does, and leaves the processor about to enter the prompt.
pub(crate) fn install(cpu: &mut Cpu) {
    let jump = |cpu: &mut Cpu, from: u16, to: u16| {
        cpu.memory[usize::from(from)] = JUMP;
        cpu.set_word(from + 1, to);
    };
    jump(cpu, 0, BIOS_TABLE + 3);
    jump(cpu, 5, BDOS_ENTRY);
    jump(cpu, BDOS_ENTRY, BDOS_TRAP);
    store(cpu, BDOS_TRAP, &HALT_AND_RETURN);
    for entry in 0..bios::ENTRIES {
        jump(cpu, BIOS_TABLE + 3 * entry, BIOS_TRAPS + 2 * entry);
        store(cpu, BIOS_TRAPS + 2 * entry, &HALT_AND_RETURN);
    }
    describe_drive(cpu, None);
    // A program may end with `ret`.
    cpu.state.sp = STACK_TOP - 2;
    cpu.set_word(cpu.state.sp, 0);
    cpu.state.pc = BIOS_TRAPS + 2 * bios::WARM_BOOT + u16::from(cpu.state.halted);
}

/// Writes the header and the parameters, which all drives share. A folder has no format.
pub(crate) fn describe_drive(cpu: &mut Cpu, format: Option<Format>) {
    let table = format.and_then(|format| format.translation());
    let header = [
        table.as_ref().map_or(0, |_| TRANSLATION),
        0,
        0,
        0,
        DIRECTORY_BUFFER,
        DISK_PARAMETERS,
        0,
        ALLOCATION_VECTOR,
    ];
    store(cpu, DISK_HEADER, header.map(u16::to_le_bytes).as_flattened());
    store(cpu, DISK_PARAMETERS, &format.map_or(PARAMETERS.to_vec(), |format| format.parameters()));
    store(cpu, TRANSLATION, &table.unwrap_or_default());
}

/// Fills the place of the command processor, where programs such as Pascal/Z's optimiser count on finding no zeros.
pub(crate) fn leave_prompt_behind(cpu: &mut Cpu) {
    const RESTART: u8 = 0xc7;
    cpu.memory[..SYSTEM_START.into()].rchunks_mut(PROMPT_SIZE).take(1).for_each(|place| place.fill(RESTART));
}

/// Writes bytes, wrapping around the end of memory.
pub(crate) fn store(cpu: &mut Cpu, address: u16, bytes: &[u8]) {
    cpu.observer.wrote(address.into(), bytes.len());
    for (offset, &byte) in (0..=u16::MAX).zip(bytes) {
        cpu.memory[usize::from(address.wrapping_add(offset))] = byte;
    }
}

/// Reads bytes, wrapping around the end of memory.
pub(crate) fn load<const LENGTH: usize>(cpu: &Cpu, address: u16) -> [u8; LENGTH] {
    std::array::from_fn(|offset| cpu.memory[usize::from(address.wrapping_add(offset as u16))])
}
