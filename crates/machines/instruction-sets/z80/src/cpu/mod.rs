//! The processor and its memory.

mod access;
mod alu;
mod bit_page;
mod extended_page;
mod main_page;
mod run;
mod switched;
mod threaded;

use asmlab_core::Observer;

use self::alu::PV;
use crate::isa::Model;

/// What `in` and `out` reach.
pub trait Ports {
    fn input(&mut self, port: u16) -> u8;
    fn output(&mut self, port: u16, value: u8);
}

/// All that a processor remembers, its hidden latches included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct State {
    pub a: u8,
    pub f: u8,
    pub bc: u16,
    pub de: u16,
    pub hl: u16,
    /// AF', BC', DE' and HL'.
    pub shadow: [u16; 4],
    /// IX and IY.
    pub index: [u16; 2],
    pub sp: u16,
    pub pc: u16,
    /// The address latch, also called MEMPTR, which shows in the flags of `bit n,(hl)`.
    pub wz: u16,
    pub i: u8,
    pub r: u8,
    /// F if the last instruction wrote the flags, else 0. It shows in the flags of `scf` and `ccf`.
    pub q: u8,
    pub iff1: bool,
    pub iff2: bool,
    pub interrupt_mode: u8,
    /// The last instruction was `ei`, so no interrupt is taken yet.
    pub after_ei: bool,
    /// The last instruction was `ld a,i` or `ld a,r`, whose P/V flag an interrupt now clears.
    pub after_ld_a_ir: bool,
    /// A `halt` waits for an interrupt; `pc` is past it.
    pub halted: bool,
}

/// A Z80 or an 8080 with 64 KiB of memory.
#[derive(Clone)]
#[repr(C)] // The registers come first, where the run loop reaches them with short offsets.
pub struct Cpu {
    pub state: State,
    burst: run::Burst,
    model: Model,
    /// The instructions executed. Each round of a block instruction is one.
    pub steps: u64,
    /// The T-states used.
    pub cycles: u64,
    pub memory: [u8; 0x1_0000],
    /// Where the firmware notes what it does, while the machine is stepped.
    pub observer: Observer,
}

impl Cpu {
    /// A processor with zeros in its registers and memory.
    pub fn new(model: Model) -> Box<Self> {
        let f = if model == Model::I8080 { alu::intel_flags(0) } else { 0 };
        let state = State { f, ..State::default() };
        let (burst, observer) = Default::default();
        Box::new(Self { state, burst, model, steps: 0, cycles: 0, memory: [0; _], observer })
    }

    pub fn model(&self) -> Model {
        self.model
    }

    #[inline(always)]
    pub fn word(&self, address: u16) -> u16 {
        match self.memory[address.into()..].first_chunk() {
            Some(&bytes) => u16::from_le_bytes(bytes),
            None => {
                std::hint::cold_path();
                u16::from_le_bytes([self.memory[0xffff], self.memory[0]])
            }
        }
    }

    #[inline(always)]
    pub fn set_word(&mut self, address: u16, value: u16) {
        match self.memory[address.into()..].first_chunk_mut() {
            Some(bytes) => *bytes = value.to_le_bytes(),
            None => {
                std::hint::cold_path();
                [self.memory[0xffff], self.memory[0]] = value.to_le_bytes();
            }
        }
    }

    /// Offers a maskable interrupt, and returns whether it was taken.
    ///
    /// `bus` is the device's answer: in mode 2 the low byte of a vector's address, and in mode 0 and on
    /// the 8080 an `rst` instruction.
    pub fn interrupt(&mut self, bus: u8) -> bool {
        let state = &mut self.state;
        if !state.iff1 || state.after_ei {
            return false;
        }
        (state.iff1, state.iff2) = (false, false);
        if state.after_ld_a_ir {
            state.f &= !PV;
        }
        let vector = u16::from_be_bytes([state.i, bus]);
        match (self.model, state.interrupt_mode) {
            (Model::I8080, _) => self.enter_handler(11, |_| (bus & 0x38).into()),
            (Model::Z80, 0) => self.enter_handler(13, |_| (bus & 0x38).into()),
            (Model::Z80, 1) => self.enter_handler(13, |_| 0x38),
            (Model::Z80, _) => self.enter_handler(19, |cpu| cpu.word(vector)),
        }
        true
    }

    /// The handler's address is found after the push, which may have overwritten its vector.
    fn enter_handler(&mut self, t_states: u64, handler: impl FnOnce(&Self) -> u16) {
        self.state.sp = self.state.sp.wrapping_sub(2);
        self.set_word(self.state.sp, self.state.pc);
        let pc = handler(self);
        self.state =
            State { pc, wz: pc, q: 0, after_ei: false, after_ld_a_ir: false, halted: false, ..self.state };
        self.refresh(1);
        self.cycles += t_states;
    }

    /// Stays in a `halt` for at least `cycles` T-states.
    pub fn idle(&mut self, cycles: u64) {
        let fetches = if self.model == Model::Z80 { cycles.div_ceil(4) } else { 0 };
        self.refresh(fetches as u8);
        self.cycles += cycles.max(4 * fetches);
    }

    /// Counts opcode fetches in the low seven bits of R.
    fn refresh(&mut self, fetches: u8) {
        self.state.r = self.state.r & 0x80 | self.state.r.wrapping_add(fetches) & 0x7f;
    }
}
