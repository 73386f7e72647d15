//! The whole machine: a processor, a clock, and the firmware that gives ports and `halt` their meaning.

mod effects;
mod firmware;

use std::time::Duration;

use asmlab_core::{
    Abilities, Address, BootOptions, Budget, Clock, Console, Conventions, Effects, Follower, Host, Inspect,
    Link, Machine, Program, Register, RegisterIndex, RegisterKind, Rules, Snapshot, Stop, Subroutines,
    Transfer,
};

use self::effects::Upcoming;
use self::firmware::Wiring;
pub use self::firmware::{FLOATING_BUS, Firmware};
use crate::isa::timing::Timing;
use crate::{Cpu, Model};

const USUAL_HERTZ: u64 = 4_000_000;
/// The most T-states between two looks at how much output has piled up.
const LONGEST_RUN: u64 = 1 << 20;

/// The pairs that the 8080 lacks.
const Z80_PAIRS: [&str; 6] = ["ix", "iy", "af'", "bc'", "de'", "hl'"];
const HALT: u8 = 0x76;

#[derive(Clone)]
pub struct System<F> {
    cpu: Box<Cpu>,
    firmware: F,
    clock: Clock,
    timer: Option<Timer>,
    interrupts_taken: u64,
    landing: Option<Landing>,
}

/// The `halt` to which a subroutine under test returns.
#[derive(Clone, Copy)]
struct Landing {
    address: u16,
    /// Where the return address lies. A subroutine with no `ret` can slide here too, but leaves that there.
    stack: u16,
}

/// Interrupts at a steady rate. One that finds them disabled is lost.
#[derive(Clone)]
struct Timer {
    period: u64,
    /// The T-state of the next.
    due: u64,
}

impl Cpu {
    /// Loads a program, and points PC at its entry. The error is a cause, for a message.
    pub fn load(&mut self, program: &Program) -> Result<(), String> {
        let no_memory = |address: u64| format!("the machine has no memory at {address:#x}");
        for segment in &program.segments {
            let rest = self.memory.get_mut(segment.address as usize..);
            let place = rest.and_then(|rest| rest.get_mut(..segment.bytes.len()));
            place.ok_or_else(|| no_memory(segment.end() - 1))?.copy_from_slice(&segment.bytes);
        }
        self.state.pc = program.entry.try_into().map_err(|_| no_memory(program.entry.into()))?;
        Ok(())
    }
}

impl<F: Firmware> System<F> {
    /// A machine about to go on from the state of `cpu`.
    pub fn new(cpu: Box<Cpu>, firmware: F, options: &BootOptions) -> Self {
        let hertz = options.hertz.unwrap_or(USUAL_HERTZ);
        let period = options.interrupt_hertz.map(|rate| (hertz / rate.max(1)).max(1));
        let timer = period.map(|period| Timer { period, due: period });
        Self { cpu, firmware, clock: Clock::new(hertz), timer, interrupts_taken: 0, landing: None }
    }

    /// Whether the subroutine under test has come back. A `halt` that stopped it there is taken back.
    fn has_returned(&mut self) -> bool {
        let (Some(Landing { address, stack }), state) = (self.landing, &self.cpu.state) else { return false };
        let is_there = state.pc == address.wrapping_add(state.halted.into());
        if is_there && state.sp.wrapping_sub(stack).cast_signed() > 0 {
            if state.halted {
                self.cpu.steps -= 1;
                self.cpu.cycles -=
                    Timing::of(self.cpu.model(), &[HALT]).map_or(0, |timing| timing.plain.into());
            }
            (self.cpu.state.pc, self.cpu.state.halted, self.landing) = (address, false, None);
        }
        self.landing.is_none()
    }

    /// An address that the program is unlikely to use: far up its largest empty stretch, but below any stack.
    fn unused_address(&self) -> u16 {
        let runs = self.cpu.memory.chunk_by(|a, b| (*a == 0) == (*b == 0));
        let runs = runs.scan(0, |end, run| {
            *end += run.len();
            Some((*end, if run[0] == 0 { run.len() } else { 0 }))
        });
        let (end, length) = runs.max_by_key(|&(_, length)| length).unwrap_or_default();
        (end - length / 7).wrapping_sub(1) as u16
    }

    /// Offers the timer's interrupt if it is due, and returns the T-state at which to look again.
    fn attend_to_timer(&mut self, host: &mut dyn Host) -> u64 {
        let Some(Timer { period, mut due }) = self.timer else { return u64::MAX };
        host.note_clock_use();
        if due <= self.cpu.cycles && !self.cpu.state.after_ei {
            self.offer_interrupt(FLOATING_BUS);
            due = (self.cpu.cycles + 1).next_multiple_of(period);
            self.timer = Some(Timer { period, due });
        }
        due.max(self.cpu.cycles + 1)
    }

    fn offer_interrupt(&mut self, bus: u8) {
        let before = self.cpu.state;
        let (pc, stack) = (before.pc.into(), Some(before.sp.into()));
        if self.cpu.interrupt(bus) {
            self.interrupts_taken += 1;
            self.firmware.protect(&mut self.cpu, &before);
            self.cpu.observer.wrote(self.cpu.state.sp.into(), 2);
            self.cpu.observer.note(|effects| {
                effects.writes.insert(effects::SP);
                effects.transfer = Some(Transfer::Trap(Link { site: pc, returns_to: pc, stack }));
            });
        }
    }
}

impl<F: Firmware> Machine for System<F> {
    fn run(&mut self, host: &mut dyn Host, budget: Budget) -> Stop {
        let last_step = self.cpu.steps.saturating_add(budget.steps);
        let last_cycle = budget.until.map_or(u64::MAX, |until| self.clock.tick_at(until));
        loop {
            if self.has_returned() {
                return Stop::Halt;
            }
            match self.cpu.state.halted.then(|| self.firmware.halted(&mut self.cpu, host)).flatten() {
                Some(Stop::Halt) if self.cpu.state.iff1 && self.timer.is_some() => {}
                Some(stop) => return stop,
                None => {}
            }
            if self.cpu.steps >= last_step || self.cpu.cycles >= last_cycle || host.output_is_full() {
                return Stop::BudgetSpent;
            }
            let interrupts = self.interrupts_taken;
            let mut pause = self.attend_to_timer(host).min(last_cycle);
            if F::IS_ATTENTIVE && self.interrupts_taken == interrupts {
                match self.firmware.attend(&self.cpu, host) {
                    Ok(request) => request.into_iter().for_each(|bus| self.offer_interrupt(bus)),
                    Err(stop) => return stop,
                }
            }
            if F::IS_ATTENTIVE {
                pause = pause.min(self.cpu.cycles + 1);
            }
            // To whoever goes step by step, entering a handler is a move of its own.
            if budget.steps == 1 && self.interrupts_taken > interrupts {
                return Stop::BudgetSpent;
            }
            let (steps, cycles) = (last_step - self.cpu.steps, pause.saturating_sub(self.cpu.cycles));
            if self.cpu.state.halted {
                self.cpu.idle(cycles);
            } else {
                let (upcoming, cpu) = (Upcoming::of(&self.cpu), &mut *self.cpu);
                if cycles > 0 {
                    cpu.observer.note(|effects| effects::foresee(cpu, effects));
                    let ports = &mut Wiring { firmware: &mut self.firmware, host };
                    let before = cpu.state;
                    cpu.run(ports, steps, cycles.min(LONGEST_RUN));
                    self.firmware.protect(cpu, &before);
                    cpu.observer.note(|effects| upcoming.finish(cpu, effects));
                }
            }
        }
    }

    fn moves(&self) -> u64 {
        self.cpu.steps + self.interrupts_taken
    }

    fn step(&mut self, host: &mut dyn Host, until: Option<Duration>, effects: &mut Effects) -> Stop {
        self.cpu.observer.begin(effects);
        let stop = self.run(host, Budget { steps: 1, until });
        self.cpu.observer.end(effects);
        stop
    }

    fn save(&self) -> Snapshot {
        // The firmware may keep a copy of the memory.
        Snapshot::new(self.clone(), 2 * size_of::<Cpu>())
    }

    fn restore(&mut self, snapshot: &Snapshot) {
        self.clone_from(snapshot.state());
    }

    fn register_value(&self, index: RegisterIndex) -> u64 {
        match index {
            effects::SP => self.cpu.state.sp.into(),
            _ => self.registers()[usize::from(index)].value,
        }
    }

    fn steps(&self) -> u64 {
        self.cpu.steps
    }

    fn now(&self) -> Duration {
        self.clock.time_at(self.cpu.cycles)
    }

    fn wait(&mut self, time: Duration) {
        self.clock.wait(time);
    }

    fn abilities(&self) -> Abilities<'_> {
        Abilities {
            cycles: Some(self.cpu.cycles),
            console: Some(self),
            rules: Some(self),
            inspect: Some(self),
            ..Abilities::default()
        }
    }

    fn subroutines(&mut self) -> Option<&mut dyn Subroutines> {
        Some(self)
    }

    fn pc(&self) -> Address {
        self.cpu.state.pc.into()
    }

    fn registers(&self) -> Vec<Register> {
        let state = &self.cpu.state;
        let sized =
            |bits: u8| move |(name, value): (&'static str, u16)| Register::new(name, value.into(), bits);
        let ([b, c], [d, e], [h, l]) =
            (state.bc.to_be_bytes(), state.de.to_be_bytes(), state.hl.to_be_bytes());
        let bytes =
            [("a", state.a), ("f", state.f), ("b", b), ("c", c), ("d", d), ("e", e), ("h", h), ("l", l)];
        let mut registers = Vec::from([("pc", state.pc), ("sp", state.sp)].map(sized(16)));
        let pair = |name| ["af", "bc", "de", "hl"].into_iter().find(|pair| pair.contains(name));
        let half = |(name, value): (_, u8)| Register { pair: pair(name), ..sized(8)((name, value.into())) };
        registers.extend(bytes.map(half));
        if self.cpu.model() == Model::Z80 {
            let values = state.index.into_iter().chain(state.shadow);
            registers.extend(Z80_PAIRS.into_iter().zip(values).map(sized(16)));
            let [i, r] = [("i", state.i.into()), ("r", state.r.into())].map(sized(8));
            registers.extend([i, r.of_kind(RegisterKind::Counter)]);
        }
        registers
    }

    fn set_register(&mut self, name: &str, value: u64) -> Option<()> {
        self.registers().iter().find(|register| register.name == name)?;
        let (state, word, byte) = (&mut self.cpu.state, value as u16, value as u8);
        let set_half =
            |pair: &mut u16, shift: u8| *pair = *pair & !(0xff << shift) | u16::from(byte) << shift;
        match name {
            "pc" => state.pc = word,
            "sp" => state.sp = word,
            "a" => state.a = byte,
            "f" => state.f = byte,
            "i" => state.i = byte,
            "r" => state.r = byte,
            "b" | "c" => set_half(&mut state.bc, if name == "b" { 8 } else { 0 }),
            "d" | "e" => set_half(&mut state.de, if name == "d" { 8 } else { 0 }),
            "h" | "l" => set_half(&mut state.hl, if name == "h" { 8 } else { 0 }),
            _ => {
                let mut pairs = Z80_PAIRS.into_iter().zip(state.index.iter_mut().chain(&mut state.shadow));
                *pairs.find(|&(own, _)| own == name)?.1 = word;
            }
        }
        Some(())
    }

    fn set_cell(&mut self, address: Address, value: i64) -> Option<()> {
        *self.cpu.memory.get_mut(address as usize)? = asmlab_core::byte_of(value)?;
        Some(())
    }

    fn cell(&self, address: Address) -> Option<i64> {
        self.cpu.memory.get(address as usize).copied().map(i64::from)
    }
}

impl<F: Firmware> Subroutines for System<F> {
    fn call(&mut self, subroutine: Address) -> Option<Address> {
        let (address, stack) = (self.unused_address(), self.cpu.state.sp.wrapping_sub(2));
        let [low, high] = address.to_le_bytes();
        for (place, byte) in [(stack, low), (stack.wrapping_add(1), high), (address, HALT)] {
            self.cpu.memory[usize::from(place)] = byte;
        }
        (self.cpu.state.pc, self.cpu.state.sp) = (subroutine.try_into().ok()?, stack);
        self.landing = Some(Landing { address, stack });
        Some(address.into())
    }

    fn skim(&mut self, host: &mut dyn Host, budget: Budget, follower: &mut Follower) {
        let last_step = self.cpu.steps.saturating_add(budget.steps);
        let deadline = budget.until.map(|until| self.clock.tick_at(until));
        let pause =
            deadline.into_iter().chain(self.timer.as_ref().map(|timer| timer.due)).min().unwrap_or(u64::MAX);
        let (cpu, ports) = (&mut *self.cpu, &mut Wiring { firmware: &mut self.firmware, host });
        while cpu.steps < last_step && cpu.cycles < pause && !cpu.state.halted && self.landing.is_none() {
            let upcoming = Upcoming::of(cpu);
            if F::IS_ATTENTIVE || upcoming.is_eventful(cpu) {
                return;
            }
            cpu.run(ports, 1, u64::MAX);
            if !follower.follow(upcoming.transfer(cpu), cpu.state.pc.into()) {
                return;
            }
        }
    }
}

impl<F: Firmware> Rules for System<F> {
    fn conventions(&self) -> Conventions {
        let last = if self.cpu.model() == Model::Z80 { effects::IY } else { effects::L };
        Conventions {
            unset_registers: [effects::A].into_iter().chain(effects::B..=last).collect(),
            set_memory: self.firmware.own_memory(),
            stack_pointer: Some(effects::SP),
            ..Conventions::default()
        }
    }
}

impl<F: Firmware> Inspect for System<F> {
    fn repeats(&self) -> bool {
        matches!(self.code_at(self.pc())[..], [0xed, 0xb0..=0xb3 | 0xb8..=0xbb, ..])
    }
}

impl<F: Firmware> Console for System<F> {
    fn reads_control_c(&self) -> bool {
        self.firmware.reads_control_c()
    }
}
