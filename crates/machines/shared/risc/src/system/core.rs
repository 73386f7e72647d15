//! The state that a machine has with either processor.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use asmlab_core::{Address, BootOptions, Fault, Host, Program, Snapshot};
use asmlab_interpreter::described::Translatable;
use asmlab_interpreter::{Code, Text};

use super::gliding::KnownEffects;
use super::unseen_picture::FIRST_LOOK;
use crate::bus::SavedBus;
use crate::call::Used;
use crate::driver::Driver;
use crate::{
    BuildBoard, Call, CallRegisters, Interruption, MachineMode, RegisterFile, Start, SystemBus, SystemCalls,
    Tool,
};

/// A processor that runs `O`s, with its trap registers `C`, on its board.
pub struct Core<O: Translatable, C> {
    /// The registers that instructions compute with.
    pub cpu: O::Cpu,
    /// The registers of traps and interrupts.
    pub control: C,
    /// The text section, if the fast loop can run it.
    pub code: Code<O>,
    /// Memory, devices and the clock.
    pub bus: SystemBus,
    pub program: Arc<Program>,
    pub start: Start,
    pub ends_at_break: bool,
    pub machine_mode: Option<MachineMode>,
    /// The instructions executed.
    pub steps: u64,
    /// The entries into a handler that were no step.
    pub trap_entries: u64,
    /// Why the processor executes nothing for now, if so.
    pub rest: Option<Rest>,
    /// The mistakes that the guest has gone on from, and that nobody has been told of.
    pub warnings: Vec<Fault>,
    /// The step after which memory is next searched for a picture that no screen shows.
    pub(super) next_look: u64,
    /// The setting that would show such a picture, once one has been found.
    pub(super) suggested_screen: Option<String>,
    pub(super) tool: Tool,
    pub(super) driver: Driver,
    pub(super) known_effects: KnownEffects<O>,
    pub(super) calls: Box<dyn SystemCalls>,
}

/// Why the processor executes nothing for now.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rest {
    /// It sleeps until this time.
    Sleep(Duration),
    /// It waits for an interrupt.
    Waiting,
}

/// All of a [`Core`] that can change.
struct Saved<P, C> {
    cpu: P,
    control: C,
    bus: SavedBus,
    calls: Box<dyn SystemCalls>,
    steps: u64,
    trap_entries: u64,
    rest: Option<Rest>,
}

impl<O: Translatable, C: Clone + Default + 'static> Core<O, C> {
    /// Loads `program`, and puts `arguments` on the stack. The error is a cause, for a message.
    pub fn new(
        tool: Tool,
        board: BuildBoard,
        cpu: impl FnOnce(Text) -> O::Cpu,
        program: Arc<Program>,
        options: &BootOptions,
        arguments: &[String],
    ) -> Result<Self, String> {
        let board = board(&program, options);
        let mut bus = SystemBus::new(&board, &program, options)?;
        let start = (board.start)(&mut bus, &program, arguments)?;
        bus.take_changed_text();
        let looks = !(options.as_original
            || board.layout.is_flat
            || board.map.is_some()
            || board.layout.is_compact()
            || bus.has_chosen_screen());
        Ok(Self {
            cpu: cpu(board.layout.text_base()),
            next_look: if looks { FIRST_LOOK } else { u64::MAX },
            suggested_screen: None,
            control: C::default(),
            code: Code::new(board.layout.text_base()),
            bus,
            program,
            start,
            ends_at_break: board.ends_at_break,
            machine_mode: board.machine_mode,
            steps: 0,
            trap_entries: 0,
            rest: None,
            warnings: Vec::new(),
            tool,
            driver: Driver::new(options.engine),
            known_effects: KnownEffects::default(),
            calls: board.calls,
        })
    }

    /// The first values of the global pointer, the stack pointer, the first two argument registers and the return
    /// address, where they have any.
    pub fn first_registers(&self) -> [Option<u32>; 5] {
        let Start { stack_pointer, arguments, return_address } = self.start;
        let [count, array] = [0, 1].map(|index| arguments.map(|both| both[index]));
        [Some(self.bus.layout.global_pointer), Some(stack_pointer), count, array, return_address]
    }

    pub fn pc(&self) -> Address {
        self.code.text.address_of(O::next(&self.cpu))
    }

    /// Virtual time since the start.
    pub fn now(&self) -> Duration {
        self.bus.clock.time_at(self.steps)
    }

    /// A word of memory, or 0 where there is none.
    pub fn word_at(&self, address: Address) -> u32 {
        self.bus.word_at(address)
    }

    /// Counts the instruction, and goes on at the index `pc`.
    pub fn retire_to(&mut self, pc: u32) {
        *O::pc(&mut self.cpu) = pc;
        self.steps += 1;
    }

    /// Makes `addresses` known to the fast loop, if they are for it to run.
    pub fn decode(&mut self, addresses: Range<Address>, op_at: impl Fn(&SystemBus, &Program, Address) -> O) {
        if self.bus.is_fast() && self.bus.layout.is_text(addresses.start) {
            self.driver.forget();
            self.known_effects.forget(self.code.text.indices_at(addresses.clone()));
            self.code.decode(addresses, |address| op_at(&self.bus, &self.program, address));
        }
    }

    /// Makes the system call that the registers ask for. `None` if there is none of that number.
    pub fn system_call(&mut self, host: &mut dyn Host) -> Option<Result<(), Interruption>>
    where
        O::Cpu: RegisterFile,
    {
        self.call_board(host, |calls, call| calls.call(call))
    }

    /// The same for a request by semihosting.
    pub fn semihost(&mut self, host: &mut dyn Host) -> Option<Result<(), Interruption>>
    where
        O::Cpu: RegisterFile,
    {
        self.call_board(host, |calls, call| calls.semihost(call))
    }

    fn call_board(
        &mut self,
        host: &mut dyn Host,
        make: impl FnOnce(&mut dyn SystemCalls, &mut Call) -> Option<Result<(), Interruption>>,
    ) -> Option<Result<(), Interruption>>
    where
        O::Cpu: RegisterFile,
    {
        let (had_heap, used) = (!self.heap().is_empty(), Used::default());
        let registers = CallRegisters { roles: self.roles(), file: &mut self.cpu, used: &used };
        let outcome =
            make(&mut *self.calls, &mut Call { registers, bus: &mut self.bus, host, steps: self.steps });
        self.bus.observer.note(|effects| {
            effects.is_system_call = true;
            used.add_to(effects);
        });
        let heap = self.heap();
        if !had_heap && !heap.is_empty() {
            self.warnings.extend(self.heap_in_data(heap.start));
        }
        outcome
    }

    pub(super) fn heap(&self) -> Range<Address> {
        self.bus.heap_start..self.bus.heap_start + self.calls.heap_size()
    }

    pub(super) fn save(&self) -> Snapshot {
        let bus = self.bus.save();
        let size = bus.size() + self.calls.size();
        let (cpu, control, calls) = (self.cpu.clone(), self.control.clone(), self.calls.clone());
        let Self { steps, trap_entries, rest, .. } = *self;
        Snapshot::new(Saved { cpu, control, bus, calls, steps, trap_entries, rest }, size)
    }

    /// Returns whether the code has changed.
    pub(super) fn restore(&mut self, snapshot: &Snapshot) -> bool {
        let saved: &Saved<O::Cpu, C> = snapshot.state();
        (self.cpu, self.control, self.calls) =
            (saved.cpu.clone(), saved.control.clone(), saved.calls.clone());
        (self.steps, self.trap_entries, self.rest) = (saved.steps, saved.trap_entries, saved.rest);
        self.bus.restore(&saved.bus)
    }
}
