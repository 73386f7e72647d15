//! The whole machine: the processor on MARS's board, with exceptions, interrupts and system calls.

mod calls;
mod effects;
mod faults;
mod step;
mod traps;

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use asmlab_core::{
    Address, BootOptions, Budget, Conventions, Effects, Follower, Frame, Host, Machine, PostMortem, Program,
    Register, RegisterIndex, Snapshot, Stop,
};
use asmlab_mars::processor::{Code, Driver, address_of, index_of};
use asmlab_mars::services::Services;
use asmlab_mars::{Board, SavedBoard, Tool};
use rustc_hash::FxHashMap;

use self::effects::{CONTROL, FLOATS, INTEGERS};
use self::traps::Coprocessor0;
use crate::cpu::{Cpu, HI, LO, Op};
use crate::isa::registers::{self, A0, A1, GP, RA, SP};

pub(crate) struct System {
    cpu: Cpu,
    control: Coprocessor0,
    code: Code<Op>,
    driver: Driver,
    /// The kernel's instructions. Handlers are short, so they run step by step.
    kernel_code: FxHashMap<Address, Op>,
    board: Board,
    services: Services,
    program: Arc<Program>,
    first_stack_pointer: Address,
    steps: u64,
    /// The entries into a handler that were no step.
    trap_entries: u64,
    sleeps_until: Option<Duration>,
}

/// All of a [`System`] that can change.
struct Saved {
    cpu: Cpu,
    control: Coprocessor0,
    board: SavedBoard,
    services: Services,
    steps: u64,
    trap_entries: u64,
    sleeps_until: Option<Duration>,
}

impl System {
    pub(crate) fn boot(program: Arc<Program>, options: &BootOptions) -> Result<Self, String> {
        let mut board = Board::new(Tool::Mars, &program, options)?;
        let mut cpu = Cpu::new(index_of(program.entry));
        cpu.set(GP, board.layout.global_pointer);
        cpu.set(SP, board.layout.stack_pointer);
        if !options.arguments.is_empty() {
            let count_at = board.push_arguments(&options.arguments)?;
            cpu.set(SP, count_at);
            cpu.set(A0, options.arguments.len() as u32);
            cpu.set(A1, count_at + 4);
        }
        let (control, code, kernel_code, services) = Default::default();
        let mut system = Self {
            first_stack_pointer: cpu.get(SP),
            cpu,
            control,
            code,
            driver: Driver::new(options.engine),
            kernel_code,
            board,
            services,
            program,
            steps: 0,
            trap_entries: 0,
            sleeps_until: None,
        };
        system.decode_afresh();
        Ok(system)
    }

    fn decode_afresh(&mut self) {
        self.driver.forget();
        (self.code, self.kernel_code) = Default::default();
        self.board.written_code().into_iter().for_each(|addresses| self.decode(addresses));
    }

    /// Decodes the words at `addresses`, if code may lie there.
    fn decode(&mut self, addresses: Range<Address>) {
        let (board, program) = (&self.board, &self.program);
        if board.is_fast() && board.layout.is_text(addresses.start) {
            self.driver.forget();
            self.code.decode(addresses, |address| op_at(board, program, address));
        } else if board.layout.kernel_text.contains(&addresses.start.into()) {
            let words = (addresses.start & !3..addresses.end).step_by(4);
            self.kernel_code.extend(words.map(|address| (address, op_at(board, program, address))));
        }
    }

    /// Decodes what has been written, and the next instruction, which may now be in a delay slot.
    fn decode_again(&mut self, addresses: Range<Address>) {
        let next = addresses.end.next_multiple_of(4);
        self.decode(addresses);
        if self.has_code_at(next) {
            self.decode(next..next.saturating_add(4));
        }
    }
}

fn op_at(board: &Board, program: &Program, address: Address) -> Op {
    let word_at = |address| board.peek(address, 4).unwrap_or(0) as u32;
    let op = Op::decode(word_at(address), address, program.wide_operands.get(&address).copied());
    if program.delay_slots { op.with_delay_slots(word_at(address.wrapping_sub(4))) } else { op }
}

impl Machine for System {
    fn run(&mut self, host: &mut dyn Host, budget: Budget) -> Stop {
        let end = self.board.clock.last_tick(self.steps, budget);
        loop {
            self.board.devices.update(self.steps, host);
            self.sleeps_until = self.sleeps_until.filter(|&until| self.now() < until);
            if let Some(until) = self.sleeps_until {
                return Stop::Sleep(until);
            }
            if self.steps >= end {
                return if self.has_run_off_the_end() { Stop::Halt } else { Stop::BudgetSpent };
            }
            let before = self.steps;
            let stepped = self.take_interrupt().and_then(|taken| {
                if taken {
                    return Ok(());
                }
                // An interrupt that waits for a delay slot to end is taken straight after it.
                let waits = self.board.devices.pending.is_some() && self.cpu.after_slot.is_some();
                let next_event =
                    if waits { self.steps + 1 } else { self.board.devices.busy_until().unwrap_or(end) };
                let budget = end.min(next_event) - self.steps;
                let unwatched = if self.board.observer.is_on() { 0 } else { budget };
                let executed = self.driver.run(&self.code, &mut self.cpu, &mut self.board.ram, unwatched);
                self.steps += executed;
                if executed < budget { self.execute_one(host) } else { Ok(()) }
            });
            match stepped {
                Err(stop) => return stop,
                // To whoever goes step by step, entering a handler is a move of its own.
                Ok(()) if (budget.steps == 1 && self.steps == before) || host.output_is_full() => {
                    return Stop::BudgetSpent;
                }
                Ok(()) => {}
            }
        }
    }

    fn steps(&self) -> u64 {
        self.steps
    }

    fn native_steps(&self) -> u64 {
        self.driver.native_steps()
    }

    fn moves(&self) -> u64 {
        self.steps + self.trap_entries
    }

    fn step(&mut self, host: &mut dyn Host, until: Option<Duration>, effects: &mut Effects) -> Stop {
        self.board.observer.begin(effects);
        let stop = self.run(host, Budget { steps: 1, until });
        self.board.observer.end(effects);
        stop
    }

    fn skim(&mut self, host: &mut dyn Host, budget: Budget, follower: &mut Follower) {
        self.board.devices.update(self.steps, host);
        if self.sleeps_until.is_none() && !self.may_be_interrupted() {
            let end = self
                .board
                .clock
                .last_tick(self.steps, budget)
                .min(self.board.devices.busy_until().unwrap_or(u64::MAX));
            let budget = end.saturating_sub(self.steps);
            self.steps += self.code.skim(&mut self.cpu, &mut self.board.ram, budget, follower);
        }
    }

    fn save(&self) -> Snapshot {
        let board = self.board.save();
        let size = board.size() + self.services.size();
        let (cpu, services) = (self.cpu.clone(), self.services.clone());
        let Self { steps, trap_entries, sleeps_until, .. } = *self;
        Snapshot::new(
            Saved { cpu, control: self.control.clone(), board, services, steps, trap_entries, sleeps_until },
            size,
        )
    }

    fn restore(&mut self, snapshot: &Snapshot) {
        let saved: &Saved = snapshot.state();
        (self.cpu, self.control, self.services) =
            (saved.cpu.clone(), saved.control.clone(), saved.services.clone());
        (self.steps, self.trap_entries, self.sleeps_until) =
            (saved.steps, saved.trap_entries, saved.sleeps_until);
        if self.board.restore(&saved.board) {
            self.decode_afresh();
        }
    }

    fn conventions(&self) -> Option<Conventions> {
        Some(self.calling_conventions())
    }

    fn heap(&self) -> Option<Range<Address>> {
        Some(self.services.heap(self.board.layout))
    }

    fn now(&self) -> Duration {
        self.board.clock.time_at(self.steps)
    }

    fn wait(&mut self, time: Duration) {
        self.board.clock.wait(time);
    }

    fn pc(&self) -> Address {
        address_of(self.cpu.pc)
    }

    fn registers(&self) -> Vec<Register> {
        let words = [("pc", self.pc())]
            .into_iter()
            .chain(registers::INTEGER.into_iter().zip(self.cpu.x))
            .chain([("hi", self.cpu.get(HI)), ("lo", self.cpu.get(LO))])
            .chain(registers::FLOAT.into_iter().zip(self.cpu.f))
            .chain(self.control.named());
        let flags = Register { name: "flags", value: self.cpu.flags.into(), bits: 8 };
        words.map(|(name, value)| Register { name, value: value.into(), bits: 32 }).chain([flags]).collect()
    }

    fn register_value(&self, index: RegisterIndex) -> u64 {
        match index {
            INTEGERS..effects::HI => self.cpu.get(index - INTEGERS).into(),
            FLOATS..CONTROL => self.cpu.f[usize::from(index - FLOATS)].into(),
            _ => self.registers()[usize::from(index)].value,
        }
    }

    fn peek(&self, address: Address) -> Option<u8> {
        self.board.peek(address, 1).map(|byte| byte as u8)
    }

    fn set_register(&mut self, name: &str, value: u64) -> Option<()> {
        let value = value as u32;
        match (name, registers::integer(name), registers::float(name)) {
            (_, Some(number @ 1..), _) => self.cpu.set(number, value),
            (_, _, Some(number)) => self.cpu.f[usize::from(number)] = value,
            ("hi", ..) => self.cpu.set(HI, value),
            ("lo", ..) => self.cpu.set(LO, value),
            ("flags", ..) => self.cpu.flags = value as u8,
            ("pc", ..) => (self.cpu.pc, self.cpu.after_slot) = (index_of(value), None),
            _ => *self.control.by_name(name)? = value,
        }
        Some(())
    }

    fn poke(&mut self, address: Address, byte: u8) -> Option<()> {
        self.board.poke(address, byte)?;
        if self.board.layout.is_text(address) || self.board.layout.has_kernel_text(Tool::Mars, address) {
            self.decode_again(address..address + 1);
        }
        Some(())
    }

    fn is_blank(&self, address: Address) -> bool {
        self.board.is_blank(address)
    }

    fn post_mortem(&self) -> PostMortem {
        self.board.post_mortem.clone()
    }

    fn call(&mut self, subroutine: Address) -> Option<Address> {
        // The machine halts at any unused word of the text section, and this one is far from the program.
        let landing = self.board.layout.text.end as Address - 4;
        self.cpu.set(RA, landing);
        self.set_register("pc", subroutine.into())?;
        Some(landing)
    }

    fn screen(&self) -> Option<Frame> {
        self.board.screen()
    }
}
