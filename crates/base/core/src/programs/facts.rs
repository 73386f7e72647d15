//! What is known of a kind of machine without asking it anything.

use crate::{Address, AddressSpace, Flags};

/// The facts of an instruction set, and of the board that it runs on.
#[derive(Clone, Copy, Debug)]
pub struct Facts {
    /// The name that `-m` takes.
    pub name: &'static str,
    /// The file extensions that mean this machine whatever the file holds.
    pub extensions: &'static [&'static str],
    /// The extension of a new source file.
    pub source_extension: &'static str,
    /// The names of its dialects, the usual one first.
    pub dialects: &'static [&'static str],
    /// The names of its memory maps, the usual one first, if it has more than one.
    pub layouts: &'static [&'static str],
    /// What starts a comment in its assembly.
    pub comment_marker: &'static str,
    pub space: AddressSpace,
    /// Where a raw binary is loaded.
    pub origin: Address,
    /// Whether the bytes of a number lie in memory with the highest first.
    pub is_big_endian: bool,
    pub flags: Option<&'static Flags>,
    /// What its manuals call a clock cycle.
    pub cycle_name: &'static str,
    /// The most instructions that its own rules allow a run, unless the user sets a limit.
    pub step_limit: Option<u64>,
    /// Whether its programs may ask for delay slots.
    pub has_delay_slots: bool,
    /// Whether it is a Z80 or an 8080, which take a timer, a serial port, ROM and addresses for linking.
    pub is_z80_like: bool,
    /// Whether its console takes and gives UTF-8, whatever the character set of a program.
    pub converts_text: bool,
    /// Whether its programs switch the screen on by drawing, and choose its size as they run.
    pub opens_own_screen: bool,
    /// The statements, in lower case, after which the next one never runs. A space at the end stands for one operand.
    pub jumps_and_halts: &'static [&'static str],
    /// The instruction that calls the system, if it has no operand.
    pub system_call: Option<&'static str>,
    /// Whether a run halts by itself after the program's last instruction.
    pub halts_after_code: bool,
}

impl Facts {
    /// What holds of most machines.
    pub const USUAL: Self = Self {
        name: "",
        extensions: &[],
        source_extension: "s",
        dialects: &[],
        layouts: &[],
        comment_marker: ";",
        space: AddressSpace::BITS_32,
        origin: 0,
        is_big_endian: false,
        flags: None,
        cycle_name: "cycle",
        step_limit: None,
        has_delay_slots: false,
        is_z80_like: false,
        converts_text: false,
        opens_own_screen: false,
        jumps_and_halts: &[],
        system_call: None,
        halts_after_code: false,
    };
}
