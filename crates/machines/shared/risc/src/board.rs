//! What a board is: a memory map, devices and system calls.

use std::time::Duration;

use asmlab_core::{Address, Block, BootOptions, Frame, Host, Program};
use dyn_clone::DynClone;

use crate::layout::Layout;
use crate::{BuildStart, Call, Interruption, MemoryMap, Roles, Start, SystemBus};

pub struct Board {
    pub layout: Layout,
    /// Where code and data share their memory.
    pub map: Option<MemoryMap>,
    /// Whether the layout's regions for a kernel exist.
    pub has_kernel: bool,
    /// What answers at [`Layout::devices`].
    pub devices: Box<dyn Devices>,
    pub calls: Box<dyn SystemCalls>,
    pub start: BuildStart,
    /// Instructions in a virtual second, unless the user chooses.
    pub hertz: u64,
    /// Whether a breakpoint instruction ends the program.
    pub ends_at_break: bool,
    /// On RISC-V, in place of RARS's traps in user mode.
    pub machine_mode: Option<MachineMode>,
}

/// Who gets a system call that is made in machine mode, once the program has a handler.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MachineMode {
    /// The handler, as on real hardware.
    Alone,
    /// The board, if it has a call of that number.
    Hosted,
}

impl Board {
    /// A board that is in all else as RARS's.
    pub fn new(layout: &Layout, devices: impl Devices + 'static, calls: impl SystemCalls + 'static) -> Self {
        let (devices, calls) = (Box::new(devices), Box::new(calls));
        Self {
            layout: layout.clone(),
            map: None,
            machine_mode: None,
            has_kernel: false,
            devices,
            calls,
            start: Start::usual,
            hertz: 10_000_000,
            ends_at_break: false,
        }
    }
}

pub type BuildBoard = fn(&Program, &BootOptions) -> Board;

/// Devices in memory. An offset counts from their first address. Those that never interrupt need only the first three
/// methods.
pub trait Devices: DynClone {
    /// Reads them with no effect. `None` where there is nothing.
    fn peek(&self, offset: usize, size: usize) -> Option<u64>;

    /// Writes them likewise.
    fn poke(&mut self, offset: usize, byte: u8) -> Option<()>;

    /// A store by the instruction that follows `steps` others.
    fn store(
        &mut self,
        offset: usize,
        size: usize,
        value: u64,
        steps: u64,
        host: &mut dyn Host,
    ) -> Option<()>;

    /// A load, at the virtual time that `now` gives.
    fn load(
        &mut self,
        offset: usize,
        size: usize,
        _now: &dyn Fn() -> Duration,
        _host: &mut dyn Host,
    ) -> Option<u64> {
        self.peek(offset, size)
    }

    /// The count of a timer that the program can set, at the time that `now` gives. It is asked before each store.
    fn timer_count(&mut self, _now: &dyn Fn() -> Duration) -> u64 {
        0
    }

    /// Brings them up to date. It is called between instructions, and at [`Signals::busy_until`].
    fn update(&mut self, _steps: u64, _host: &mut dyn Host) {}

    /// Lets them finish their work while the processor waits for an interrupt.
    fn idle(&mut self) {}

    /// What they ask of the processor.
    fn signals(&self) -> Signals {
        Signals::default()
    }

    /// Takes in that an interrupt has been taken or dropped. `None` is that of [`Signals::alarm`].
    fn acknowledge(&mut self, _interrupt: Option<Interrupt>) {}

    /// The picture of a display among them.
    fn frame(&self) -> Option<Frame> {
        None
    }

    /// About how many bytes of our memory a display among them holds.
    fn size(&self) -> usize {
        0
    }
}

/// The devices of a board that has none.
#[derive(Clone)]
pub struct NoDevices;

impl Devices for NoDevices {
    fn peek(&self, _: usize, _: usize) -> Option<u64> {
        None
    }

    fn poke(&mut self, _: usize, _: u8) -> Option<()> {
        None
    }

    fn store(&mut self, _: usize, _: usize, _: u64, _: u64, _: &mut dyn Host) -> Option<()> {
        None
    }
}

/// What devices ask of the processor.
#[derive(Clone, Copy, Default)]
pub struct Signals {
    /// A bit for each [`Interrupt`] that waits to be taken.
    pub interrupts: u8,
    /// The step at which they next need an update.
    pub busy_until: Option<u64>,
    /// The time at which a timer interrupts.
    pub alarm: Option<Duration>,
    /// Whether a key waits to be read.
    pub has_key: bool,
    /// Whether a key would cause an interrupt.
    pub awaits_key: bool,
    /// Whether a serial port has been asked for a byte, and cannot say before the console has more input.
    pub awaits_console: bool,
    /// The interrupts of machine mode that are raised, as in `mip`, apart from that of the alarm.
    pub lines: u32,
    /// The status with which the machine has been switched off.
    pub exit: Option<i32>,
}

impl Signals {
    /// The interrupts that wait to be taken, the most urgent first.
    pub fn pending(self) -> impl Iterator<Item = Interrupt> {
        let all = [Interrupt::Keyboard, Interrupt::Keypad, Interrupt::Terminal, Interrupt::Counter];
        all.into_iter().filter(move |&interrupt| self.interrupts >> interrupt as u8 & 1 != 0)
    }
}

/// A device that asks for an interrupt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interrupt {
    /// A key was pressed.
    Keyboard,
    /// The terminal is ready again.
    Terminal,
    /// A key of the Digital Lab was pressed.
    Keypad,
    /// The Digital Lab's counter has run out.
    Counter,
}

impl Interrupt {
    /// The number that tells a handler which device it was.
    pub fn code(self) -> u32 {
        match self {
            Self::Keyboard => 0x40,
            Self::Terminal => 0x80,
            Self::Counter => 0x100,
            Self::Keypad => 0x200,
        }
    }
}

/// System calls, with whatever they remember.
pub trait SystemCalls: DynClone {
    /// Makes the call that the registers ask for. `None` if there is no such call.
    fn call(&mut self, call: &mut Call) -> Option<Result<(), Interruption>>;

    /// The same for a request by semihosting, whose number is in the first argument register.
    fn semihost(&mut self, _call: &mut Call) -> Option<Result<(), Interruption>> {
        None
    }

    /// Deals with a store to the mailbox of a [`MemoryMap`]. It gives a status if that ends the program.
    fn read_mailbox(&mut self, _bus: &mut SystemBus, _host: &mut dyn Host) -> Option<i32> {
        None
    }

    /// What to tell a programmer who asks for a call that is not there, given the first argument.
    fn advice(&self, number: i32, first_argument: i32) -> &'static str;

    /// Where the values of a call lie, if not where the instruction set usually has them.
    fn roles(&self, usual: Roles) -> Roles {
        usual
    }

    /// Whether the call of this number takes a key, which the devices must then leave to it.
    fn takes_key(&self, _number: i32) -> bool {
        false
    }

    /// See [`asmlab_core::Rules::block_before`].
    fn block_before(&self, _address: Address) -> Option<Block> {
        None
    }

    /// The bytes that have been handed out, from [`crate::SystemBus::heap_start`] on.
    fn heap_size(&self) -> Address {
        0
    }

    /// About how many bytes of our memory they hold.
    fn size(&self) -> usize {
        0
    }
}

dyn_clone::clone_trait_object!(Devices);
dyn_clone::clone_trait_object!(SystemCalls);
