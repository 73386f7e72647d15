//! Trying a key on a copy of the machine, to see whether the program cares.

use asmlab_z80::{Cpu, Ports};

use crate::cpm::bios::{CONSOLE_INPUT, CONSOLE_STATUS};
use crate::cpm::system::Trap;

const HORIZON: u64 = 50_000;
const LIKELY_KEYS: &[u8] = b"x\rY 1";

struct NoPorts;

impl Ports for NoPorts {
    fn input(&mut self, _: u16) -> u8 {
        0xff
    }

    fn output(&mut self, _: u16, _: u8) {}
}

/// Whether a key would make a program that is polling do something, when it otherwise would not.
pub(super) fn reacts_to_a_key(cpu: &Cpu) -> bool {
    !stops_polling(cpu, None) && LIKELY_KEYS.iter().any(|&key| stops_polling(cpu, Some(key)))
}

fn stops_polling(cpu: &Cpu, mut key: Option<u8>) -> bool {
    let (mut copy, last_step) = (cpu.clone(), cpu.steps + HORIZON);
    while copy.state.halted {
        let (trap, state) = (Trap::at(&copy), &mut copy.state);
        state.a = match (trap, state.bc as u8, state.de as u8, key) {
            (Some(Trap::Bios(CONSOLE_STATUS)), ..)
            | (Some(Trap::Bdos), 11, ..)
            | (Some(Trap::Bdos), 6, 0xfe, _) => key.map_or(0, |_| 0xff),
            (Some(Trap::Bios(CONSOLE_INPUT)), .., Some(_))
            | (Some(Trap::Bdos), 1, _, Some(_))
            | (Some(Trap::Bdos), 6, 0xff, _) => key.take().unwrap_or(0),
            _ => return true,
        };
        if trap == Some(Trap::Bdos) {
            (state.hl, state.bc) = (state.a.into(), state.bc & 0xff);
        }
        state.halted = false;
        copy.run(&mut NoPorts, last_step - copy.steps, u64::MAX);
    }
    false
}
