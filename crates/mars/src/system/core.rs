//! The state that a machine has with either processor.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use asmlab_core::{Address, BootOptions, Fault, Host, Program, Snapshot};

use crate::processor::{Code, Driver, Runnable, address_of};
use crate::services::{Call, CallRegisters, Interruption, RegisterFile, Service, Services};
use crate::{Board, SavedBoard, Tool};

/// A processor that runs `O`s, with its trap registers `C`, on its board.
pub struct Core<O: Runnable, C> {
    /// The registers that instructions compute with.
    pub cpu: O::Cpu,
    /// The registers of traps and interrupts.
    pub control: C,
    /// The text section, if the fast loop can run it.
    pub code: Code<O>,
    /// Memory, devices and the clock.
    pub board: Board,
    /// What was loaded.
    pub program: Arc<Program>,
    /// The stack pointer at the start, below any arguments.
    pub first_stack_pointer: Address,
    /// The instructions executed.
    pub steps: u64,
    /// The entries into a handler that were no step.
    pub trap_entries: u64,
    /// Why the processor executes nothing for now, if so.
    pub rest: Option<Rest>,
    /// The mistakes that the guest has gone on from, and that nobody has been told of.
    pub warnings: Vec<Fault>,
    pub(super) tool: Tool,
    pub(super) driver: Driver,
    pub(super) services: Services,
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
    board: SavedBoard,
    services: Services,
    steps: u64,
    trap_entries: u64,
    rest: Option<Rest>,
}

impl<O: Runnable, C: Clone + Default + 'static> Core<O, C> {
    /// Loads `program`, and puts `arguments` on the stack. The error is a cause, for a message.
    pub fn new(
        tool: Tool,
        cpu: O::Cpu,
        program: Arc<Program>,
        options: &BootOptions,
        arguments: &[String],
    ) -> Result<Self, String> {
        let mut board = Board::new(tool, &program, options)?;
        let first_stack_pointer = if arguments.is_empty() {
            board.layout.stack_pointer
        } else {
            board.push_arguments(arguments)?
        };
        Ok(Self {
            cpu,
            control: C::default(),
            code: Code::default(),
            board,
            program,
            first_stack_pointer,
            steps: 0,
            trap_entries: 0,
            rest: None,
            warnings: Vec::new(),
            tool,
            driver: Driver::new(options.engine),
            services: Services::default(),
        })
    }

    /// The first values of the global pointer, the stack pointer and the first two argument registers.
    pub fn first_registers(&self) -> [u32; 4] {
        let (layout, stack_pointer) = (self.board.layout, self.first_stack_pointer);
        let [count, array] =
            if self.has_arguments() { [self.word_at(stack_pointer), stack_pointer + 4] } else { [0, 0] };
        [layout.global_pointer, stack_pointer, count, array]
    }

    /// Whether the guest was given any.
    pub fn has_arguments(&self) -> bool {
        self.first_stack_pointer != self.board.layout.stack_pointer
    }

    /// The address of the next instruction.
    pub fn pc(&self) -> Address {
        address_of(O::next(&self.cpu))
    }

    /// Virtual time since the start.
    pub fn now(&self) -> Duration {
        self.board.clock.time_at(self.steps)
    }

    /// A word of memory, or 0 where there is none.
    pub fn word_at(&self, address: Address) -> u32 {
        self.board.word_at(address)
    }

    /// Counts the instruction, and goes on at the index `pc`.
    pub fn retire_to(&mut self, pc: u32) {
        *O::pc(&mut self.cpu) = pc;
        self.steps += 1;
    }

    /// Makes `addresses` known to the fast loop, if they are for it to run.
    pub fn decode(&mut self, addresses: Range<Address>, op_at: impl Fn(&Board, &Program, Address) -> O) {
        if self.board.is_fast() && self.board.layout.is_text(addresses.start) {
            self.driver.forget();
            self.code.decode(addresses, |address| op_at(&self.board, &self.program, address));
        }
    }

    /// Makes the system call that the registers ask for. `None` if there is none of that number.
    pub fn system_call(&mut self, host: &mut dyn Host) -> Option<Result<(), Interruption>>
    where
        O::Cpu: RegisterFile,
    {
        let had_heap = !self.services.heap(&self.board).is_empty();
        let registers = CallRegisters::new(&mut self.cpu, &self.board.observer);
        let service = Service::numbered(self.tool, registers.number())?;
        let mut call = Call { registers, board: &mut self.board, host, steps: self.steps };
        let outcome = self.services.call(service, &mut call);
        let heap = self.services.heap(&self.board);
        if !had_heap && !heap.is_empty() {
            self.warnings.extend(self.heap_in_data(heap.start));
        }
        Some(outcome)
    }

    pub(super) fn save(&self) -> Snapshot {
        let board = self.board.save();
        let size = board.size() + self.services.size();
        let (cpu, control, services) = (self.cpu.clone(), self.control.clone(), self.services.clone());
        let Self { steps, trap_entries, rest, .. } = *self;
        Snapshot::new(Saved { cpu, control, board, services, steps, trap_entries, rest }, size)
    }

    /// Returns whether the code has changed.
    pub(super) fn restore(&mut self, snapshot: &Snapshot) -> bool {
        let saved: &Saved<O::Cpu, C> = snapshot.state();
        (self.cpu, self.control, self.services) =
            (saved.cpu.clone(), saved.control.clone(), saved.services.clone());
        (self.steps, self.trap_entries, self.rest) = (saved.steps, saved.trap_entries, saved.rest);
        self.board.restore(&saved.board)
    }
}
