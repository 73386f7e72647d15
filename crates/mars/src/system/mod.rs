//! The whole machine. An instruction set supplies a [`System`], and [`boot`] makes a [`Machine`] of it.

mod core;
mod faults;

use std::ops::Range;
use std::time::Duration;

use asmlab_core::{
    Address, Budget, Conventions, Effects, Fault, Follower, Frame, Host, Machine, PostMortem, Register,
    RegisterIndex, Snapshot, Stop,
};

pub use self::core::{Core, Rest};
use crate::processor::{Code, Runnable};

/// `Err` ends the current call of [`Machine::run`].
pub type Stepped = Result<(), Stop>;

/// What differs between the two machines.
pub trait System: 'static {
    /// A decoded instruction.
    type Op: Runnable;
    /// The registers of traps and interrupts.
    type Control: Clone + Default + 'static;
    /// The name of the register that a call links to.
    const RETURN_ADDRESS: &str;

    /// The state.
    fn core(&self) -> &Core<Self::Op, Self::Control>;
    /// The state, to change.
    fn core_mut(&mut self) -> &mut Core<Self::Op, Self::Control>;

    /// Decodes the words at `addresses`, which have been written, if code may lie there.
    fn decode(&mut self, addresses: Range<Address>);
    /// Forgets what [`System::decode`] keeps outside the core.
    fn forget_code(&mut self) {}

    /// Executes the next instruction with the whole machine at hand.
    fn execute_one(&mut self, host: &mut dyn Host) -> Stepped;
    /// Whether the next instruction would halt the machine, as nothing was assembled there.
    fn has_run_off_the_end(&self) -> bool;
    /// The mistake that has made it halt, if one has.
    fn cause_of_halt(&self) -> Option<Fault> {
        None
    }

    /// Enters the handler if a device asks for that and may. Returns whether it did.
    fn take_interrupt(&mut self) -> Result<bool, Stop>;
    /// Whether [`System::take_interrupt`] might do anything before the next system instruction.
    fn may_be_interrupted(&self) -> bool;
    /// The step at which interrupts next need attention, besides [`crate::Devices::busy_until`].
    fn next_interrupt(&self) -> Option<u64>;
    /// Why a processor that is [`Rest::Waiting`] still does, if so.
    fn keep_waiting(&mut self, _host: &dyn Host) -> Option<Stop> {
        None
    }

    /// See [`Machine::registers`].
    fn registers(&self) -> Vec<Register>;
    /// The value of a register, if there is a quicker way to it than [`System::registers`].
    fn quick_value(&self, index: RegisterIndex) -> Option<u64>;
    /// See [`Machine::set_register`].
    fn set_register(&mut self, name: &str, value: u64) -> Option<()>;
    /// See [`Machine::conventions`].
    fn conventions(&self) -> Conventions;
}

/// The machine, about to run the program in the system's memory.
pub fn boot(system: impl System) -> Box<dyn Machine> {
    let mut machine = Booted(system);
    machine.decode_afresh();
    Box::new(machine)
}

struct Booted<S>(S);

impl<S: System> Booted<S> {
    fn decode_afresh(&mut self) {
        self.0.forget_code();
        let core = self.0.core_mut();
        core.driver.forget();
        core.code = Code::default();
        core.board.written_code().into_iter().for_each(|addresses| self.0.decode(addresses));
    }

    /// Why the processor still rests, if it does.
    fn keep_resting(&mut self, host: &dyn Host) -> Option<Stop> {
        let stop = match self.0.core().rest? {
            Rest::Sleep(until) => (self.now() < until).then_some(Stop::Sleep(until)),
            Rest::Waiting => self.0.keep_waiting(host),
        };
        self.0.core_mut().rest.take_if(|_| stop.is_none());
        stop
    }

    /// How many steps can be made, up to the step `end`, before a device needs attention.
    fn quiet_steps(&self, end: u64) -> u64 {
        let core = self.0.core();
        let events = [self.0.next_interrupt(), core.board.devices.busy_until()].into_iter().flatten();
        events.filter(|&step| step > core.steps).fold(end, u64::min).saturating_sub(core.steps)
    }

    /// Takes an interrupt, or else runs the fast loop and the instruction that it stops at.
    fn advance(&mut self, host: &mut dyn Host, end: u64) -> Stepped {
        if self.0.take_interrupt()? {
            return Ok(());
        }
        let budget = self.quiet_steps(end);
        let core = self.0.core_mut();
        let unwatched = if core.board.observer.is_on() { 0 } else { budget };
        let executed = core.driver.run(&core.code, &mut core.cpu, &mut core.board.ram, unwatched);
        core.steps += executed;
        if executed == budget {
            return Ok(());
        }
        let stepped = self.0.execute_one(host);
        if let Some(changed) = self.0.core_mut().board.take_changed_text() {
            self.0.decode(changed);
        }
        stepped
    }

    fn run_to_stop(&mut self, host: &mut dyn Host, budget: Budget) -> Stop {
        let end = self.0.core().board.clock.last_tick(self.steps(), budget);
        loop {
            let before = self.steps();
            self.0.core_mut().board.devices.update(before, host);
            if let Some(stop) = self.keep_resting(host) {
                return stop;
            }
            if before >= end {
                return if self.0.has_run_off_the_end() { Stop::Halt } else { Stop::BudgetSpent };
            }
            if let Err(stop) = self.advance(host, end) {
                return stop;
            }
            // To whoever goes step by step, entering a handler is a move of its own.
            if (budget.steps == 1 && self.steps() == before) || host.output_is_full() {
                return Stop::BudgetSpent;
            }
        }
    }
}

impl<S: System> Machine for Booted<S> {
    fn run(&mut self, host: &mut dyn Host, budget: Budget) -> Stop {
        let stop = self.run_to_stop(host, budget);
        if let Stop::Halt = stop
            && let Some(cause) = self.0.cause_of_halt()
        {
            self.0.core_mut().warnings.push(cause);
        }
        stop
    }

    fn steps(&self) -> u64 {
        self.0.core().steps
    }

    fn native_steps(&self) -> u64 {
        self.0.core().driver.native_steps()
    }

    fn moves(&self) -> u64 {
        self.steps() + self.0.core().trap_entries
    }

    fn step(&mut self, host: &mut dyn Host, until: Option<Duration>, effects: &mut Effects) -> Stop {
        self.0.core_mut().board.observer.begin(effects);
        let stop = self.run(host, Budget { steps: 1, until });
        self.0.core_mut().board.observer.end(effects);
        stop
    }

    fn skim(&mut self, host: &mut dyn Host, budget: Budget, follower: &mut Follower) {
        let core = self.0.core_mut();
        core.board.devices.update(core.steps, host);
        let end = core.board.clock.last_tick(core.steps, budget);
        if core.rest.is_none() && !self.0.may_be_interrupted() {
            let budget = self.quiet_steps(end);
            let core = self.0.core_mut();
            core.steps += core.code.skim(&mut core.cpu, &mut core.board.ram, budget, follower);
        }
    }

    fn save(&self) -> Snapshot {
        self.0.core().save()
    }

    fn restore(&mut self, snapshot: &Snapshot) {
        if self.0.core_mut().restore(snapshot) {
            self.decode_afresh();
        }
    }

    fn conventions(&self) -> Option<Conventions> {
        Some(self.0.conventions())
    }

    fn heap(&self) -> Option<Range<Address>> {
        let core = self.0.core();
        Some(core.services.heap(&core.board))
    }

    fn now(&self) -> Duration {
        self.0.core().now()
    }

    fn wait(&mut self, time: Duration) {
        self.0.core_mut().board.clock.wait(time);
    }

    fn pc(&self) -> Address {
        self.0.core().pc()
    }

    fn registers(&self) -> Vec<Register> {
        self.0.registers()
    }

    fn register_value(&self, index: RegisterIndex) -> u64 {
        self.0.quick_value(index).unwrap_or_else(|| self.registers()[usize::from(index)].value)
    }

    fn set_register(&mut self, name: &str, value: u64) -> Option<()> {
        self.0.set_register(name, value)
    }

    fn peek(&self, address: Address) -> Option<u8> {
        self.0.core().board.peek(address, 1).map(|byte| byte as u8)
    }

    fn poke(&mut self, address: Address, byte: u8) -> Option<()> {
        self.0.core_mut().board.poke(address, byte)?;
        self.0.decode(address & !3..(address & !3).saturating_add(4));
        Some(())
    }

    fn is_blank(&self, address: Address) -> bool {
        self.0.core().board.is_blank(address)
    }

    fn take_warnings(&mut self) -> Vec<Fault> {
        std::mem::take(&mut self.0.core_mut().warnings)
    }

    fn post_mortem(&self) -> PostMortem {
        self.0.core().board.post_mortem.clone()
    }

    fn call(&mut self, subroutine: Address) -> Option<Address> {
        // The machine halts at any unused word of the text section, and this one is far from the program.
        let landing = self.0.core().board.layout.text.end as Address - 4;
        self.set_register(S::RETURN_ADDRESS, landing.into())?;
        self.set_register("pc", subroutine.into())?;
        Some(landing)
    }

    fn screen(&self) -> Option<Frame> {
        self.0.core().board.screen()
    }
}
