//! The whole machine: the processor on RARS's board, with traps, interrupts and system calls.

mod calls;
mod csr;
mod effects;
mod faults;
mod step;
mod traps;

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use asmlab_core::{
    Address, BootOptions, Budget, Conventions, Effects, Follower, Frame, Host, Machine, PostMortem, Program,
    Register, RegisterIndex, Snapshot, Stop, Wanted,
};
use asmlab_mars::processor::{Code, Driver, address_of, index_of};
use asmlab_mars::services::Services;
use asmlab_mars::{Board, SavedBoard, Tool};

use self::csr::Csrs;
use self::effects::{FLOATS, INTEGERS};
use crate::cpu::{Cpu, Op, extend};
use crate::isa::Xlen;
use crate::isa::registers::{self, A0, A1, GP, SP};

pub(crate) struct System {
    xlen: Xlen,
    cpu: Cpu,
    csrs: Csrs,
    code: Code<Op>,
    driver: Driver,
    board: Board,
    services: Services,
    program: Arc<Program>,
    first_stack_pointer: Address,
    steps: u64,
    /// The entries into a handler that were no step.
    trap_entries: u64,
    rest: Option<Rest>,
}

/// All of a [`System`] that can change.
struct Saved {
    cpu: Cpu,
    csrs: Csrs,
    board: SavedBoard,
    services: Services,
    steps: u64,
    trap_entries: u64,
    rest: Option<Rest>,
}

/// Why the processor executes nothing for now.
#[derive(Clone, Copy)]
enum Rest {
    Sleep { until: Duration },
    WaitForInterrupt,
}

impl System {
    pub(crate) fn boot(xlen: Xlen, program: Arc<Program>, options: &BootOptions) -> Result<Self, String> {
        let mut board = Board::new(Tool::Rars, &program, options)?;
        let mut cpu = Cpu::new(index_of(program.entry), xlen == Xlen::Rv64);
        cpu.set(GP, board.layout.global_pointer.into());
        cpu.set(SP, board.layout.stack_pointer.into());
        if !options.arguments.is_empty() {
            let count_at = u64::from(board.push_arguments(&options.arguments)?);
            cpu.set(SP, count_at);
            cpu.set(A0, options.arguments.len() as u64);
            cpu.set(A1, count_at + 4);
        }
        let (csrs, code, services) = Default::default();
        let first_stack_pointer = cpu.get(SP) as Address;
        let mut system = Self {
            xlen,
            cpu,
            csrs,
            code,
            driver: Driver::new(options.engine),
            board,
            services,
            program,
            first_stack_pointer,
            steps: 0,
            trap_entries: 0,
            rest: None,
        };
        system.decode_afresh();
        Ok(system)
    }

    fn decode_afresh(&mut self) {
        self.driver.forget();
        self.code = Code::default();
        self.board.written_code().into_iter().for_each(|addresses| self.decode(addresses));
    }

    /// Makes addresses known to the fast loop, if they are for it to run.
    fn decode(&mut self, addresses: Range<Address>) {
        if !self.board.is_fast() || !self.board.layout.is_text(addresses.start) {
            return;
        }
        let word_at = |address| self.board.peek(address, 4).unwrap_or(0) as u32;
        self.driver.forget();
        self.code.decode(addresses, |address| Op::decode(word_at(address), address, self.xlen));
    }

    /// Why the processor still rests, if it does.
    fn keep_resting(&mut self, host: &dyn Host) -> Option<Stop> {
        let stop = match self.rest? {
            Rest::Sleep { until } => (self.now() < until).then_some(Stop::Sleep(until)),
            Rest::WaitForInterrupt => {
                self.board.devices.idle();
                match self.board.devices.alarm() {
                    _ if self.pending_interrupts() != 0 => None,
                    Some(alarm) => Some(Stop::Sleep(alarm)),
                    None if self.board.devices.keyboard_interrupts() && host.expects_keys() => {
                        Some(Stop::NeedsInput(Wanted::Key))
                    }
                    None => Some(Stop::Fault(self.endless_wait().into())),
                }
            }
        };
        self.rest = self.rest.filter(|_| stop.is_some());
        stop
    }

    /// The step at which a device next needs attention.
    fn next_event(&self) -> u64 {
        let alarm = self.board.devices.alarm().map(|alarm| self.board.clock.tick_at(alarm));
        let events = [alarm, self.board.devices.busy_until()];
        events.into_iter().flatten().filter(|&step| step > self.steps).min().unwrap_or(u64::MAX)
    }
}

impl Machine for System {
    fn run(&mut self, host: &mut dyn Host, budget: Budget) -> Stop {
        let end = self.board.clock.last_tick(self.steps, budget);
        loop {
            self.board.devices.update(self.steps, host);
            if let Some(stop) = self.keep_resting(host) {
                return stop;
            }
            if self.steps >= end {
                return if self.has_run_off_the_end() { Stop::Halt } else { Stop::BudgetSpent };
            }
            let before = self.steps;
            let stepped = self.take_interrupt().and_then(|taken| {
                if taken {
                    return Ok(());
                }
                let budget = end.min(self.next_event()) - self.steps;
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
        if self.rest.is_none() && self.ready_interrupts() == 0 {
            let end = self.board.clock.last_tick(self.steps, budget).min(self.next_event());
            let budget = end.saturating_sub(self.steps);
            self.steps += self.code.skim(&mut self.cpu, &mut self.board.ram, budget, follower);
        }
    }

    fn save(&self) -> Snapshot {
        let board = self.board.save();
        let size = board.size() + self.services.size();
        let (cpu, services) = (self.cpu.clone(), self.services.clone());
        let Self { steps, trap_entries, rest, .. } = *self;
        Snapshot::new(
            Saved { cpu, csrs: self.csrs.clone(), board, services, steps, trap_entries, rest },
            size,
        )
    }

    fn restore(&mut self, snapshot: &Snapshot) {
        let saved: &Saved = snapshot.state();
        (self.cpu, self.csrs, self.services) =
            (saved.cpu.clone(), saved.csrs.clone(), saved.services.clone());
        (self.steps, self.trap_entries, self.rest) = (saved.steps, saved.trap_entries, saved.rest);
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
        let bits = self.xlen as u8;
        let sized = |name, value: u64| Register { name, value: value & (u64::MAX >> (64 - bits)), bits };
        let integers = registers::INTEGER.into_iter().zip(self.cpu.x).map(|(name, value)| sized(name, value));
        let floats = registers::FLOAT.into_iter().zip(self.cpu.f).map(|(name, value)| Register {
            name,
            value,
            bits: 64,
        });
        let csrs =
            registers::CSRS.into_iter().filter_map(|(name, csr)| Some(sized(name, self.stored_csr(csr)?)));
        std::iter::once(sized("pc", self.pc().into())).chain(integers).chain(floats).chain(csrs).collect()
    }

    fn register_value(&self, index: RegisterIndex) -> u64 {
        match index {
            INTEGERS..FLOATS => self.cpu.get(index - INTEGERS) & (u64::MAX >> (64 - self.xlen as u8)),
            _ => self.cpu.f[..32]
                .get(usize::from(index.wrapping_sub(FLOATS)))
                .copied()
                .unwrap_or_else(|| self.registers()[usize::from(index)].value),
        }
    }

    fn peek(&self, address: Address) -> Option<u8> {
        self.board.peek(address, 1).map(|byte| byte as u8)
    }

    fn set_register(&mut self, name: &str, value: u64) -> Option<()> {
        match (registers::integer(name), registers::float(name)) {
            (Some(number @ 1..), _) => {
                self.cpu.set(number, if self.xlen == Xlen::Rv32 { extend(value as u32) } else { value })
            }
            (_, Some(number)) => self.cpu.f[usize::from(number)] = value,
            _ if name == "pc" => self.cpu.pc = index_of(value as Address),
            _ => return None,
        }
        Some(())
    }

    fn poke(&mut self, address: Address, byte: u8) -> Option<()> {
        self.board.poke(address, byte)?;
        self.decode(address & !3..(address & !3).saturating_add(4));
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
        self.set_register("ra", landing.into())?;
        self.cpu.pc = index_of(subroutine);
        Some(landing)
    }

    fn screen(&self) -> Option<Frame> {
        self.board.screen()
    }
}
