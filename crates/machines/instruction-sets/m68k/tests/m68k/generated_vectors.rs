//! The processor against vectors that an independent emulator, the crate `m68k`, makes from seeded states.

use std::collections::BTreeMap;

use fastrand::Rng;
use m68k::{AddressBus, CpuCore, CpuType, NoOpHleHandler};

use crate::vectors::{Case, State};

const ADDRESSES: u32 = 0xff_ffff;
const ADDRESS_ERROR_VECTOR: u32 = 12;
const SUPERVISOR: u16 = 0x2000;

#[test]
fn every_opcode_agrees_with_an_independent_emulator() {
    let mut rng = Rng::with_seed(68000);
    let cases: Vec<_> = (0..=u16::MAX).filter_map(|opcode| case(opcode, &mut rng)).collect();
    assert!(cases.len() > 60_000, "{}", cases.len());
    let failures: Vec<_> = cases.iter().filter_map(Case::differences).collect();
    assert!(failures.is_empty(), "{} differ:\n{}", failures.len(), failures.join("\n"));
}

/// Each word gets a random value when it is first touched.
struct Memory {
    rng: Rng,
    before: BTreeMap<u32, u16>,
    after: BTreeMap<u32, u16>,
}

impl Memory {
    fn word(&mut self, address: u32) -> &mut u16 {
        let address = address & ADDRESSES & !1;
        let first = *self.before.entry(address).or_insert_with(|| mostly_even(&mut self.rng) as u16);
        self.after.entry(address).or_insert(first)
    }
}

impl AddressBus for Memory {
    fn read_byte(&mut self, address: u32) -> u8 {
        self.word(address).to_be_bytes()[address as usize % 2]
    }

    fn read_word(&mut self, address: u32) -> u16 {
        *self.word(address)
    }

    fn read_long(&mut self, address: u32) -> u32 {
        u32::from(self.read_word(address)) << 16 | u32::from(self.read_word(address.wrapping_add(2)))
    }

    fn write_byte(&mut self, address: u32, value: u8) {
        let mut bytes = self.word(address).to_be_bytes();
        bytes[address as usize % 2] = value;
        self.write_word(address, u16::from_be_bytes(bytes));
    }

    fn write_word(&mut self, address: u32, value: u16) {
        *self.word(address) = value;
    }

    fn write_long(&mut self, address: u32, value: u32) {
        self.write_word(address, (value >> 16) as u16);
        self.write_word(address.wrapping_add(2), value as u16);
    }
}

/// Odd addresses end most instructions early.
fn mostly_even(rng: &mut Rng) -> u32 {
    rng.u32(..) & if rng.u8(..8) == 0 { !0 } else { !1 }
}

/// `None` after an address error, which that emulator takes later than the chip, or with another frame.
fn case(opcode: u16, rng: &mut Rng) -> Option<Case> {
    let mut cpu = CpuCore::new();
    cpu.set_cpu_type(CpuType::M68000);
    // The flags after a division that overflows are undefined, and this gives those of MAME's microcode.
    cpu.set_sst_m68000_compat(opcode & 0xf0c0 == 0x80c0);
    cpu.set_sr(SUPERVISOR);
    for number in 0..8 {
        cpu.set_d(number, mostly_even(rng));
        cpu.set_a(number, mostly_even(rng));
    }
    cpu.set_sp(rng.u32(..) & !1);
    cpu.set_usp(rng.u32(..) & !1);
    cpu.set_sr(rng.u16(..) & (SUPERVISOR | 0x071f));
    cpu.pc = rng.u32(0x400..ADDRESSES - 16) & !1;
    let handlers = (0..0x100).step_by(2).map(|address| (address, rng.u16(..) & !1));
    let before = handlers.chain([(cpu.pc, opcode)]).collect();
    let mut memory = Memory { rng: rng.fork(), before, after: BTreeMap::new() };

    let registers_before = registers(&mut cpu);
    let cycles = cpu.step_with_hle_handler(&mut memory, &mut NoOpHleHandler).cycles().unwrap();
    (cpu.pc.is_multiple_of(2) && !memory.after.contains_key(&ADDRESS_ERROR_VECTOR)).then(|| Case {
        name: format!("{opcode:04x}"),
        before: State { registers: registers_before, words: memory.before.into_iter().collect() },
        after: State { registers: registers(&mut cpu), words: memory.after.into_iter().collect() },
        cycles: cycles as u32,
    })
}

fn registers(cpu: &mut CpuCore) -> [u32; 19] {
    let (sr, usp) = (cpu.get_sr(), cpu.get_usp());
    cpu.set_sr(sr | SUPERVISOR);
    let ssp = cpu.a(7);
    cpu.set_sr(sr);
    let prefetch = cpu.pc.wrapping_add(if cpu.stopped == 0 { 4 } else { 0 });
    let general = (0..8).map(|number| cpu.d(number)).chain((0..7).map(|number| cpu.a(number)));
    general.chain([usp, ssp, sr.into(), prefetch]).collect::<Vec<_>>().try_into().unwrap()
}
