//! The bare board with a serial port or ROM, as an RC2014 has them.

use std::ops::Range;
use std::sync::Arc;

use asmlab_core::{BootOptions, Hardware, Host, Stop};
use asmlab_z80::{Cpu, FLOATING_BUS, Firmware, State};

use super::BareBoard;
use super::chips::Chip;
use super::typist::{Occupation, Typist};
use crate::cpm::TerminalType;
use crate::cpm::console::Console;

/// A person's keys are looked for once in so many steps.
const KEY_INTERVAL: u64 = 1024;

#[derive(Clone)]
pub(super) struct Computer {
    chip: Option<Chip>,
    rom: Range<usize>,
    /// All of memory as it was loaded.
    image: Arc<[u8]>,
    console: Console,
    typist: Typist,
    /// Whether the program has looked for input since the last byte came or went.
    has_polled: bool,
    /// With a timer, a program that only waits may still have things to do.
    has_timer: bool,
}

impl Computer {
    pub(super) fn new(hardware: &Hardware, cpu: &Cpu, options: &BootOptions) -> Self {
        Self {
            chip: hardware.serial.map(Chip::new),
            rom: hardware.rom.clone(),
            image: cpu.memory.into(),
            console: Console::new(TerminalType::Ansi, true),
            typist: Typist::default(),
            has_polled: false,
            has_timer: options.interrupt_hertz.is_some(),
        }
    }

    fn note_traffic(&mut self) {
        (self.typist, self.has_polled) = Default::default();
    }
}

impl Firmware for Computer {
    const IS_ATTENTIVE: bool = true;

    fn halted(&mut self, cpu: &mut Cpu, _: &mut dyn Host) -> Option<Stop> {
        let may_wake =
            |chip: &Chip| cpu.state.iff1 && (chip.interrupts_on_input() || chip.request().is_some());
        (!self.chip.as_ref().is_some_and(may_wake)).then_some(Stop::Halt)
    }

    fn attend(&mut self, cpu: &Cpu, host: &mut dyn Host) -> Result<Option<u8>, Stop> {
        let Some(chip) = &mut self.chip else { return Ok(None) };
        let request = chip.request();
        if request.is_some() || !chip.is_listening() || !(self.has_polled || chip.interrupts_on_input()) {
            return Ok(request);
        }
        let occupation = if cpu.state.halted { Occupation::Stuck } else { self.typist.watch(cpu) };
        let may_wait = occupation == Occupation::Stuck && !self.has_timer;
        let is_due = match host.expects_keys() {
            true if may_wait => true,
            true => {
                let is_time = cpu.state.halted || cpu.steps.is_multiple_of(KEY_INTERVAL);
                if is_time && occupation > Occupation::Working {
                    host.note_clock_use();
                }
                is_time && (host.has_key() || self.console.has_typed())
            }
            false => occupation > Occupation::Working,
        };
        match is_due.then(|| self.console.read(host)) {
            Some(Ok(byte)) => {
                chip.received = Some(byte);
                self.note_traffic();
            }
            // The end of the input ends only a run that has nothing else to do.
            Some(Err(Stop::Exit(_))) if !may_wait => {}
            Some(Err(stop)) => return Err(stop),
            None => {}
        }
        Ok(self.chip.as_ref().and_then(Chip::request))
    }

    fn protect(&self, cpu: &mut Cpu, before: &State) {
        let State { bc, de, hl, sp, pc, index: [ix, iy], .. } = *before;
        // An instruction in ROM may just have overwritten its own operand.
        let code = |offset: u16| usize::from(pc.wrapping_add(offset));
        let byte = |offset| {
            if self.rom.contains(&code(offset)) { self.image[code(offset)] } else { cpu.memory[code(offset)] }
        };
        let displaced = |base: u16| base.wrapping_add_signed(byte(2).cast_signed().into());
        let named = |offset| u16::from_le_bytes([byte(offset), byte(offset + 1)]);
        for word in [bc, de, hl, sp, sp.wrapping_sub(2), displaced(ix), displaced(iy), named(1), named(2)] {
            for address in
                [word, word.wrapping_add(1)].map(usize::from).into_iter().filter(|it| self.rom.contains(it))
            {
                cpu.memory[address] = self.image[address];
            }
        }
    }

    fn input(&mut self, port: u16) -> u8 {
        let value = self.chip.as_mut().and_then(|chip| chip.read(port as u8));
        if value.is_some() {
            self.has_polled = true;
            self.typist.note_poll();
        }
        value.unwrap_or(FLOATING_BUS)
    }

    fn output(&mut self, port: u16, value: u8, host: &mut dyn Host) {
        match self.chip.as_mut().and_then(|chip| chip.write(port as u8, value)) {
            Some(true) => {
                self.console.print(&[value], host);
                self.note_traffic();
            }
            Some(false) => {}
            None => BareBoard.output(port, value, host),
        }
    }

    fn own_memory(&self) -> Vec<Range<u64>> {
        vec![Range { start: self.rom.start as u64, end: self.rom.end as u64 }]
    }

    fn reads_control_c(&self) -> bool {
        self.chip.is_some()
    }
}
