//! The whole machine. An instruction set supplies a [`System`], and [`boot`] makes a [`Machine`] of it.

mod core;
mod faults;
mod gliding;
mod unseen_picture;

use std::ops::Range;
use std::time::Duration;

use asmlab_core::{
    Abilities, Address, Block, Budget, Conventions, Effects, Executed, Fault, Follower, Frame, Host, Machine,
    Register, RegisterIndex, Rules, Screen, See, Snapshot, Stop, Subroutines, Wanted,
};
use asmlab_interpreter::described::Translatable;
use asmlab_interpreter::{Code, Operation};

use crate::{Examined, PostMortem, Signals};

pub use self::core::{Core, Rest};

/// `Err` ends the current call of [`Machine::run`].
pub type Stepped = Result<(), Stop>;

/// What differs between the two machines.
pub trait System: 'static {
    /// A decoded instruction.
    type Op: Translatable;
    /// The registers of traps and interrupts.
    type Control: Clone + Default + 'static;
    /// The name of the register that a call links to.
    const RETURN_ADDRESS: &str;

    fn core(&self) -> &Core<Self::Op, Self::Control>;
    /// The state, to change.
    fn core_mut(&mut self) -> &mut Core<Self::Op, Self::Control>;

    /// Decodes the words at `addresses`, which have been written, if code may lie there.
    fn decode(&mut self, addresses: Range<Address>);
    /// Forgets what [`System::decode`] keeps outside the core.
    fn forget_code(&mut self) {}

    /// Whether the fast loop may run now. It can bring the decoded code up to date first.
    fn prepare_fast_loop(&mut self) -> bool {
        true
    }

    /// Executes the next instruction with the whole machine at hand.
    fn execute_one(&mut self, host: &mut dyn Host) -> Stepped;
    /// Whether the next instruction is a system call that takes a key.
    fn is_about_to_read_key(&self) -> bool;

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
    /// The step at which interrupts next need attention, besides [`crate::Signals::busy_until`].
    fn next_interrupt(&self) -> Option<u64>;
    /// Why a processor that is [`Rest::Waiting`] still does, if so.
    fn keep_waiting(&mut self, _host: &dyn Host) -> Option<Stop> {
        None
    }

    /// Whether an instruction that sometimes writes a register is about to leave it alone.
    fn is_idle(_op: &Self::Op, _cpu: &<Self::Op as Operation>::Cpu) -> bool {
        false
    }
    /// The flags that an instruction counts as writing only if it changes them.
    fn accrued_flags(_cpu: &<Self::Op as Operation>::Cpu) -> u8 {
        0
    }
    /// The register that holds those.
    fn flags_register(&self) -> Option<RegisterIndex> {
        None
    }

    /// See [`Machine::registers`].
    fn registers(&self) -> Vec<Register>;
    /// The value of a register, if there is a quicker way to it than [`System::registers`].
    fn quick_value(&self, index: RegisterIndex) -> Option<u64>;
    /// See [`Machine::set_register`].
    fn set_register(&mut self, name: &str, value: u64) -> Option<()>;
    /// See [`Rules::conventions`].
    fn conventions(&self) -> Conventions;
}

/// The machine, about to run the program in the system's memory.
pub fn boot(system: impl System) -> Box<dyn Machine> {
    let mut machine = Booted(system);
    machine.decode_afresh();
    Box::new(machine)
}

/// A machine that [`boot`] made of an `S`.
pub fn examine<S: System>(machine: &dyn Machine) -> Option<&dyn Examined> {
    Some((machine as &dyn std::any::Any).downcast_ref::<Booted<S>>()?)
}

struct Booted<S>(S);

impl<S: System> Booted<S> {
    fn decode_afresh(&mut self) {
        self.0.forget_code();
        let core = self.0.core_mut();
        core.driver.forget();
        core.known_effects = Default::default();
        core.code = Code::new(core.code.text.clone());
        core.bus.written_code().into_iter().for_each(|addresses| self.0.decode(addresses));
    }

    /// Brings the devices up to date, unless they would take the key that a system call waits for.
    fn update_devices(&mut self, host: &mut dyn Host) -> Signals {
        if !(host.has_key() && self.0.is_about_to_read_key()) {
            let core = self.0.core_mut();
            core.bus.devices.update(core.steps, host);
        }
        self.0.core().bus.devices.signals()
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
        let events = [self.0.next_interrupt(), core.bus.devices.signals().busy_until].into_iter().flatten();
        events.filter(|&step| step > core.steps).fold(end, u64::min).saturating_sub(core.steps)
    }

    /// How many steps of a budget a loop may make that knows only registers and plain memory.
    fn ordinary_steps(&mut self, host: &mut dyn Host, budget: Budget) -> u64 {
        let (signals, core) = (self.update_devices(host), self.0.core());
        let end = core.bus.clock.last_tick(core.steps, budget);
        let is_stopped = core.rest.is_some() || signals.awaits_console || signals.exit.is_some();
        if is_stopped || self.0.may_be_interrupted() || !self.0.prepare_fast_loop() {
            0
        } else {
            self.quiet_steps(end)
        }
    }

    /// Takes an interrupt, or else runs the fast loop and the instruction that it stops at.
    fn advance(&mut self, host: &mut dyn Host, end: u64) -> Stepped {
        if self.0.take_interrupt()? {
            return Ok(());
        }
        let (budget, is_fast) = (self.quiet_steps(end), self.0.prepare_fast_loop());
        let core = self.0.core_mut();
        let unwatched = if core.bus.observer.is_on() || !is_fast { 0 } else { budget };
        let executed = core.driver.run(&core.code, &mut core.cpu, &mut core.bus.ram, unwatched);
        core.steps += executed;
        if executed == budget {
            return Ok(());
        }
        let stepped = self.0.execute_one(host);
        if let Some(changed) = self.0.core_mut().bus.take_changed_text() {
            self.0.decode(changed);
        }
        let Core { bus, calls, .. } = self.0.core_mut();
        match std::mem::take(&mut bus.has_mail).then(|| calls.read_mailbox(bus, host)).flatten() {
            Some(status) => Err(Stop::Exit(status)),
            None => stepped,
        }
    }

    fn run_to_stop(&mut self, host: &mut dyn Host, budget: Budget) -> Stop {
        let end = self.0.core().bus.clock.last_tick(self.steps(), budget);
        loop {
            let before = self.steps();
            match self.update_devices(host) {
                Signals { exit: Some(status), .. } => return Stop::Exit(status),
                Signals { awaits_console: true, .. } => return Stop::NeedsInput(Wanted::Line),
                _ => {}
            }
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
        self.0.core_mut().look_for_picture(&stop);
        stop
    }

    fn stream(&mut self, host: &mut dyn Host, budget: Budget, executed: &mut [Executed]) -> Option<usize> {
        let (budget, core) = (self.ordinary_steps(host, budget), self.0.core_mut());
        let room = budget.min(executed.len() as u64) as usize;
        let count = core.code.stream(&mut core.cpu, &mut core.bus.ram, &mut executed[..room]);
        core.steps += count;
        Some(count as usize)
    }

    fn steps(&self) -> u64 {
        self.0.core().steps
    }

    fn moves(&self) -> u64 {
        self.steps() + self.0.core().trap_entries
    }

    fn step(&mut self, host: &mut dyn Host, until: Option<Duration>, effects: &mut Effects) -> Stop {
        let lesson = self.lesson();
        self.0.core_mut().bus.observer.begin(effects);
        let stop = self.run(host, Budget { steps: 1, until });
        self.0.core_mut().bus.observer.end(effects);
        lesson
            .filter(|_| stop == Stop::BudgetSpent)
            .into_iter()
            .for_each(|lesson| self.learn(lesson, effects));
        stop
    }

    fn glide(&mut self, host: &mut dyn Host, budget: Budget, see: &mut See) -> bool {
        let steps = self.ordinary_steps(host, budget);
        self.glide_for(steps, see)
    }

    fn save(&self) -> Snapshot {
        self.0.core().save()
    }

    fn restore(&mut self, snapshot: &Snapshot) {
        if self.0.core_mut().restore(snapshot) {
            self.decode_afresh();
        }
    }

    fn now(&self) -> Duration {
        self.0.core().now()
    }

    fn wait(&mut self, time: Duration) {
        self.0.core_mut().bus.clock.wait(time);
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

    fn cell(&self, address: Address) -> Option<i64> {
        self.0.core().bus.peek(address, 1).map(u64::cast_signed)
    }

    fn set_cell(&mut self, address: Address, value: i64) -> Option<()> {
        self.0.core_mut().bus.poke(address, asmlab_core::byte_of(value)?)?;
        self.0.core_mut().bus.take_changed_text();
        self.0.decode(address..address.saturating_add(1));
        Some(())
    }

    fn abilities(&self) -> Abilities<'_> {
        Abilities { screen: Some(self), rules: Some(self), ..Abilities::default() }
    }

    fn subroutines(&mut self) -> Option<&mut dyn Subroutines> {
        Some(self)
    }

    fn take_warnings(&mut self) -> Vec<Fault> {
        std::mem::take(&mut self.0.core_mut().warnings)
    }
}

impl<S: System> Subroutines for Booted<S> {
    fn call(&mut self, subroutine: Address) -> Option<Address> {
        let landing = self.0.core().bus.landing();
        self.set_register(S::RETURN_ADDRESS, landing.into())?;
        self.set_register("pc", subroutine.into())?;
        Some(landing)
    }

    fn skim(&mut self, host: &mut dyn Host, budget: Budget, follower: &mut Follower) {
        let (budget, core) = (self.ordinary_steps(host, budget), self.0.core_mut());
        core.steps += core.code.skim(&mut core.cpu, &mut core.bus.ram, budget, follower);
    }
}

impl<S: System> Screen for Booted<S> {
    fn frame(&self) -> Option<Frame> {
        self.0.core().bus.screen()
    }

    fn suggested_setting(&self) -> Option<&str> {
        self.0.core().suggested_screen.as_deref()
    }
}

impl<S: System> Rules for Booted<S> {
    fn conventions(&self) -> Conventions {
        self.0.conventions()
    }

    fn heap(&self) -> Range<Address> {
        self.0.core().heap()
    }

    fn block_before(&self, address: Address) -> Option<Block> {
        self.0.core().calls.block_before(address)
    }
}

impl<S: System> Examined for Booted<S> {
    fn post_mortem(&self) -> &PostMortem {
        &self.0.core().bus.post_mortem
    }

    fn is_blank(&self, address: Address) -> bool {
        self.0.core().bus.is_blank(address)
    }

    fn native_steps(&self) -> u64 {
        self.0.core().driver.native_steps()
    }
}
