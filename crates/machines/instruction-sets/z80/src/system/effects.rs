//! What an instruction reads and writes, worked out from its row in the table before it runs.

use asmlab_core::{Effects, Link, MemoryAccess, RegisterIndex, Transfer};

use crate::isa::table::documented_on_8080;
use crate::isa::{Form, Forms, Mnemonics, Page, Slot};
use crate::{Cpu, Model};

// The places in `Machine::registers`.
pub(super) const SP: RegisterIndex = 1;
pub(super) const A: RegisterIndex = 2;
const F: RegisterIndex = 3;
pub(super) const B: RegisterIndex = 4;
pub(super) const C: RegisterIndex = 5;
pub(super) const D: RegisterIndex = 6;
pub(super) const E: RegisterIndex = 7;
pub(super) const H: RegisterIndex = 8;
pub(super) const L: RegisterIndex = 9;
pub(super) const IX: RegisterIndex = 10;
pub(super) const IY: RegisterIndex = 11;
const AF_SHADOW: RegisterIndex = 12;
const BC_SHADOW: RegisterIndex = 13;
const DE_SHADOW: RegisterIndex = 14;
const HL_SHADOW: RegisterIndex = 15;
const I: RegisterIndex = 16;
const R: RegisterIndex = 17;

/// The registers behind a name, in the order in which they lie in memory.
fn registers(name: &str) -> &'static [RegisterIndex] {
    match name {
        "a" => &[A],
        "f" => &[F],
        "b" => &[B],
        "c" => &[C],
        "d" => &[D],
        "e" => &[E],
        "h" => &[H],
        "l" => &[L],
        "i" => &[I],
        "r" => &[R],
        "af" => &[F, A],
        "bc" => &[C, B],
        "de" => &[E, D],
        "hl" => &[L, H],
        "sp" => &[SP],
        "ix" | "ixh" | "ixl" => &[IX],
        "iy" | "iyh" | "iyl" => &[IY],
        _ => &[],
    }
}

impl Cpu {
    /// Notes that the firmware has served a call, with arguments and results in the registers of these names.
    pub fn note_system_call(&self, arguments: &[&str], results: &[&str]) {
        self.observer.note(|effects| {
            effects.is_system_call = true;
            effects.reads.extend(arguments.iter().flat_map(|name| registers(name)).copied());
            effects.writes.extend(results.iter().flat_map(|name| registers(name)).copied());
        });
    }
}

/// The instruction at the program counter, before it runs.
#[derive(Clone, Copy)]
pub(super) struct Upcoming {
    pc: u16,
    sp: u16,
    opcode: u8,
}

impl Upcoming {
    #[inline]
    pub(super) fn of(cpu: &Cpu) -> Self {
        let opcode = cpu.memory[usize::from(cpu.state.pc)];
        let opcode = if cpu.model() == Model::I8080 { documented_on_8080(opcode) } else { opcode };
        Self { pc: cpu.state.pc, sp: cpu.state.sp, opcode }
    }

    /// Whether it needs the firmware.
    pub(super) fn is_eventful(self, cpu: &Cpu) -> bool {
        match (self.opcode, cpu.memory[usize::from(self.pc.wrapping_add(1))]) {
            // `halt` and `out (n),a`, perhaps after a prefix that changes nothing.
            (0x76 | 0xd3, _) | (0xdd | 0xfd, 0x76 | 0xd3) => true,
            (0xed, second) => second & 0xc7 == 0x41 || second & 0xe7 == 0xa3,
            _ => false,
        }
    }

    /// The call, return or indirect jump that the instruction was, if any. `cpu` is the processor after it has run.
    #[inline]
    pub(super) fn transfer(self, cpu: &Cpu) -> Option<Transfer> {
        let (sp, second) = (cpu.state.sp, || cpu.memory[usize::from(self.pc.wrapping_add(1))]);
        let way_back = Some(Transfer::Return { stack: Some(sp.into()) });
        match (self.opcode, self.opcode & 0xc7) {
            (0xe9, _) => Some(Transfer::Indirect),
            (0xdd | 0xfd, _) if second() == 0xe9 => Some(Transfer::Indirect),
            _ if sp == self.sp => None,
            (0xcd, _) | (_, 0xc4 | 0xc7) => {
                let (site, returns_to) = (self.pc.into(), cpu.word(sp).into());
                Some(Transfer::Call(Link { site, returns_to, stack: Some(self.sp.into()) }))
            }
            (0xc9, _) | (_, 0xc0) => way_back,
            (0xed, _) if second() & 0xc7 == 0x45 => way_back,
            _ => None,
        }
    }

    /// Adds the use of the stack by a call or a return, which is known only afterwards.
    pub(super) fn finish(self, cpu: &Cpu, effects: &mut Effects) {
        effects.transfer = self.transfer(cpu);
        let (address, is_write) = match effects.transfer {
            Some(Transfer::Call(_)) => (cpu.state.sp, true),
            Some(Transfer::Return { .. }) => (self.sp, false),
            _ => return,
        };
        effects.reads.insert(SP);
        effects.writes.insert(SP);
        effects.accesses.push(MemoryAccess { address: address.into(), size: 2, is_write, register: None });
    }
}

/// Adds what the instruction at the program counter is about to do.
pub(super) fn foresee(cpu: &Cpu, effects: &mut Effects) {
    let byte = |offset: u16| cpu.memory[usize::from(cpu.state.pc.wrapping_add(offset))];
    let (code, operands_at) = match (cpu.model(), byte(0), byte(1)) {
        (Model::I8080, opcode, _) => ((None, Page::Main, documented_on_8080(opcode)), 1),
        (_, index @ (0xdd | 0xfd), 0xcb) => ((Some(index), Page::Bits, byte(3)), 2),
        (_, index @ (0xdd | 0xfd), opcode) => ((Some(index), Page::Main, opcode), 2),
        (_, 0xcb, opcode) => ((None, Page::Bits, opcode), 2),
        (_, 0xed, opcode) => ((None, Page::Extended, opcode), 2),
        (_, opcode, _) => ((None, Page::Main, opcode), 1),
    };
    let forms = Forms::of(Mnemonics::Zilog);
    if let Some(form) = forms.coded(code).or_else(|| forms.coded((None, code.1, code.2))) {
        Forecast { cpu, effects, operands_at: cpu.state.pc.wrapping_add(operands_at) }.instruction(form);
    }
}

/// Works out the effects of one instruction from its form, before it runs.
struct Forecast<'s> {
    cpu: &'s Cpu,
    effects: &'s mut Effects,
    operands_at: u16,
}

/// An operand that holds a value.
#[derive(Clone, Copy)]
enum Place {
    Registers(&'static [RegisterIndex]),
    Memory(u16),
}

impl Forecast<'_> {
    fn instruction(&mut self, form: &Form) {
        const ACCUMULATOR: Place = Place::Registers(&[A]);
        let (mnemonic, state) = (form.mnemonic.as_str(), &self.cpu.state);
        if matches!(mnemonic, "jp" | "jr" | "call" | "ret") {
            return match form.slots.first() {
                Some(Slot::Fixed(name)) if name.starts_with('(') => _ = self.place(&form.slots[0]),
                Some(Slot::Fixed(_)) => self.effects.reads.insert(F),
                _ => {}
            };
        }
        let [first, second, third] = [0, 1, 2]
            .map(|index| form.slots.get(index).map_or(Place::Registers(&[]), |slot| self.place(slot)));
        let last = [first, second, third][form.slots.len().saturating_sub(1)];
        let is_on_itself = form.slots.iter().all(|slot| slot.is("a"));
        let (read, changed, written): (&[Place], &[Place], &[RegisterIndex]) = match mnemonic {
            "ld" => return self.load(first, second, form.slots[1].is("sp") || form.slots[0].is("sp")),
            "push" => return self.on_stack(Place::Memory(state.sp.wrapping_sub(2)), first),
            "pop" => return self.on_stack(first, Place::Memory(state.sp)),
            "ex" | "exx" => return self.exchange(form, first, second),
            // The usual ways to clear A, and to clear the carry, whatever A holds.
            "xor" | "sub" | "sbc" if is_on_itself => (&[], &[], &[A, F]),
            "or" | "and" if is_on_itself => (&[], &[], &[F]),
            "add" | "adc" | "sbc" => (&[second], &[first], &[F]),
            "sub" | "and" | "xor" | "or" => (&[first], &[ACCUMULATOR], &[F]),
            "cp" => (&[first, ACCUMULATOR], &[], &[F]),
            "inc" | "dec" if form.code.2 & 7 == 3 => (&[], &[first], &[]),
            "inc" | "dec" => (&[], &[first], &[F]),
            "daa" | "cpl" | "neg" | "rlca" | "rrca" | "rla" | "rra" => (&[], &[ACCUMULATOR], &[F]),
            "scf" | "ccf" => (&[], &[], &[F]),
            "djnz" => (&[], &[Place::Registers(&[B])], &[]),
            "bit" => (&[last], &[], &[F]),
            "res" | "set" => return self.change_and_copy(second, third),
            "in" => return self.load(first, Place::Registers(&[]), false),
            "out" => (&[second], &[], &[]),
            "rld" | "rrd" => (&[Place::Registers(&[L, H])], &[ACCUMULATOR, Place::Memory(state.hl)], &[F]),
            _ if form.code.1 == Page::Bits => {
                self.effects.writes.insert(F);
                return self.change_and_copy(first, second);
            }
            _ if form.code.1 == Page::Extended && form.code.2 >= 0xa0 => return self.block(form.code.2),
            _ => return,
        };
        read.iter().chain(changed).for_each(|&place| self.touch(place, false));
        changed.iter().for_each(|&place| self.touch(place, true));
        self.effects.writes.extend(written.iter().copied());
    }

    /// Notes the registers that make its address.
    fn place(&mut self, slot: &Slot) -> Place {
        let state = &self.cpu.state;
        let (pointer, address) = match slot {
            Slot::Memory => ("", self.cpu.word(self.operands_at)),
            Slot::Indexed(name) => {
                let distance = self.cpu.memory[usize::from(self.operands_at)].cast_signed();
                (*name, state.index[usize::from(*name == "iy")].wrapping_add_signed(distance.into()))
            }
            Slot::Fixed(name) => match name.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
                None => return Place::Registers(registers(name)),
                Some("c") => {
                    self.effects.reads.insert(C);
                    return Place::Registers(&[]);
                }
                Some("bc") => ("bc", state.bc),
                Some("de") => ("de", state.de),
                Some("sp") => ("sp", state.sp),
                Some(other) => (other, state.hl),
            },
            _ => return Place::Registers(&[]),
        };
        self.effects.reads.extend(registers(pointer).iter().copied());
        Place::Memory(address)
    }

    fn touch(&mut self, place: Place, is_write: bool) {
        match place {
            Place::Registers(all) if is_write => self.effects.writes.extend(all.iter().copied()),
            Place::Registers(all) => self.effects.reads.extend(all.iter().copied()),
            Place::Memory(address) => self.access(address, 1, is_write, None),
        }
    }

    fn access(&mut self, address: u16, size: u32, is_write: bool, register: Option<RegisterIndex>) {
        self.effects.accesses.push(MemoryAccess { address: address.into(), size, is_write, register });
    }

    fn load(&mut self, to: Place, from: Place, is_of_stack_pointer: bool) {
        let (address, all, is_write) = match (to, from) {
            (Place::Memory(address), Place::Registers(all @ [_, ..])) => (address, all, true),
            (Place::Registers(all), Place::Memory(address)) => (address, all, false),
            _ => {
                self.touch(from, false);
                return self.touch(to, true);
            }
        };
        let size = if is_of_stack_pointer || matches!(all, [IX | IY]) { 2 } else { 1 };
        for (offset, &register) in (0..).zip(all) {
            self.access(address.wrapping_add(offset), size, is_write, Some(register));
        }
        if !is_write {
            self.touch(to, true);
        }
    }

    fn on_stack(&mut self, to: Place, from: Place) {
        self.load(to, from, false);
        self.effects.reads.insert(SP);
        self.effects.writes.insert(SP);
    }

    /// With an index register, the result also goes to a register.
    fn change_and_copy(&mut self, changed: Place, copy: Place) {
        self.touch(changed, false);
        self.touch(changed, true);
        self.touch(copy, true);
    }

    fn exchange(&mut self, form: &Form, first: Place, second: Place) {
        let pairs: &[(RegisterIndex, RegisterIndex)] = match form.code.2 {
            0xe3 => {
                self.load(second, first, false);
                return self.load(first, second, false);
            }
            0xeb => &[(D, H), (E, L)],
            0x08 => &[(F, AF_SHADOW), (A, AF_SHADOW)],
            _ => &[
                (B, BC_SHADOW),
                (C, BC_SHADOW),
                (D, DE_SHADOW),
                (E, DE_SHADOW),
                (H, HL_SHADOW),
                (L, HL_SHADOW),
            ],
        };
        for &(one, other) in pairs {
            self.effects.copies.extend([(one, other), (other, one)]);
            self.effects.writes.extend([one, other]);
        }
    }

    /// `ldi`, `cpi`, `ini`, `outi` and their kin, by the low bits of the opcode.
    fn block(&mut self, opcode: u8) {
        let (hl, de) = (self.cpu.state.hl, self.cpu.state.de);
        let counted: &[RegisterIndex] = match opcode & 3 {
            0 => &[H, L, B, C, D, E],
            1 => &[H, L, B, C],
            _ => &[H, L, B],
        };
        // A single round is often used without a count.
        let repeats = opcode & 0x10 != 0;
        self.effects.reads.extend(counted.iter().copied().filter(|&it| repeats || !matches!(it, B | C)));
        self.effects.writes.extend(counted.iter().copied().chain([F]));
        self.access(hl, 1, opcode & 3 == 2, None);
        match opcode & 3 {
            0 => self.access(de, 1, true, None),
            1 => self.effects.reads.insert(A),
            _ => self.effects.reads.insert(C),
        }
    }
}
