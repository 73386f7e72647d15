//! Memory, a board's devices and the clock, as the processor reaches them.

use std::ops::Range;

use asmlab_core::{
    Address, Bitmap, BootOptions, Clock, Content, Conventions, Frame, Host, Observer, Program,
};
use asmlab_interpreter::ram::{Bus, DATA, Ram, STACK, TEXT, from_little_endian, new_ram, place_in_ram};

use crate::layout::Layout;
use crate::memory::{Access, AccessError, Region, UsedPages};
use crate::{Board, Devices, PostMortem, Trap};

/// Instructions in a virtual second, unless the user chooses.
const USUAL_HERTZ: u64 = 10_000_000;
/// The reference tools allocate code by the word, and data by the page.
const WORD: usize = 4;
const PAGE: usize = 4096;
/// A guess at how many bytes of our memory the devices hold.
const DEVICES_SIZE: usize = 1 << 16;

/// Memory, devices and the clock.
pub struct SystemBus {
    /// Data and stack, if it [`SystemBus::is_fast`].
    pub ram: Box<Ram>,
    pub devices: Box<dyn Devices>,
    /// Virtual time, in which an instruction is one tick.
    pub clock: Clock,
    /// Whether code may be written, and data run.
    pub self_modifying: bool,
    pub layout: &'static Layout,
    pub heap_start: Address,
    /// What [`crate::Examined::post_mortem`] gives. The bus and the system calls note their own traps.
    pub post_mortem: PostMortem,
    /// Hears of every access while the machine is stepped.
    pub observer: Observer,
    /// Whether the reference tool's command line is being stood in for.
    pub acts_as_original: bool,
    is_fast: bool,
    /// The program's text section and the kernel's. The kernel's regions are empty on RARS.
    code: [Region; 2],
    /// Data that is not in `ram`: the program's, its stack, the kernel's, and the devices' page if that is plain.
    slow_data: [Region; 4],
    text_is_readable: bool,
    changed_text: Option<Range<Address>>,
    screen: Option<Bitmap>,
}

impl SystemBus {
    /// One with `program` loaded. The error is a cause, for a message.
    pub fn new(board: &Board, program: &Program, options: &BootOptions) -> Result<Self, String> {
        let Board { layout, has_kernel, .. } = *board;
        let is_fast =
            [&layout.text, &layout.data, &layout.stack] == [&TEXT, &DATA, &STACK] && !options.tracks_writes;
        let region =
            |exists, range: &Range<u64>, piece| Region::new(if exists { range.clone() } else { 0..0 }, piece);
        let mut bus = Self {
            ram: new_ram(),
            devices: board.devices.clone(),
            clock: Clock::new(options.hertz.unwrap_or(USUAL_HERTZ)),
            self_modifying: options.self_modifying,
            layout,
            heap_start: layout.heap_start(program),
            post_mortem: PostMortem::default(),
            observer: Observer::default(),
            acts_as_original: options.as_original,
            is_fast,
            code: [region(true, &layout.text, WORD), region(has_kernel, &layout.kernel_text, WORD)],
            slow_data: [
                region(!is_fast, &layout.data, PAGE),
                region(!is_fast, &layout.stack, PAGE),
                region(has_kernel, &layout.kernel_data, PAGE),
                region(options.as_original, &layout.devices, PAGE),
            ],
            // An image does not say which of its text is data.
            text_is_readable: options.self_modifying
                || program.placed.is_empty()
                || program
                    .segments
                    .iter()
                    .any(|it| it.content == Content::Data && layout.is_text(it.address)),
            changed_text: None,
            screen: program.screen,
        };
        for segment in &program.segments {
            for (address, &byte) in (segment.address..=Address::MAX).zip(&segment.bytes) {
                bus.poke(address, byte)
                    .ok_or_else(|| format!("the machine has no memory at {address:#010x}"))?;
            }
        }
        Ok(bus)
    }

    /// Whether data lies in [`SystemBus::ram`]. If not, no code may be decoded for the fast loop, which knows
    /// only the default layout and keeps no track of what is written.
    pub fn is_fast(&self) -> bool {
        self.is_fast
    }

    fn load_data(&self, address: Address, size: usize) -> Option<u64> {
        let fast = place_in_ram(address, size)
            .filter(|_| self.is_fast)
            .map(|place| from_little_endian(&self.ram[place]));
        fast.or_else(|| self.slow_data.iter().find_map(|region| region.load(address, size)))
    }

    fn store_data(&mut self, address: Address, size: usize, value: u64) -> Option<()> {
        let fast = if self.is_fast { self.ram.store(address, size, value) } else { None };
        fast.or_else(|| self.slow_data.iter_mut().find_map(|region| region.store(address, size, value)))
    }

    fn device_offset(&self, address: Address) -> Option<usize> {
        let (devices, address) = (&self.layout.devices, u64::from(address));
        devices.contains(&address).then(|| (address - devices.start) as usize)
    }

    /// Writes memory with no effect on any device. The text section is writable too.
    pub fn poke(&mut self, address: Address, byte: u8) -> Option<()> {
        self.store_data(address, 1, byte.into()).or_else(|| match self.device_offset(address) {
            Some(offset) => self.devices.poke(offset, byte),
            None => self.code.iter_mut().find_map(|region| region.store(address, 1, byte.into())),
        })
    }

    /// Reads memory with no effect on any device. The text section is readable too.
    pub fn peek(&self, address: Address, size: usize) -> Option<u64> {
        self.load_data(address, size).or_else(|| match self.device_offset(address) {
            Some(offset) => self.devices.peek(offset, size),
            None => self.code.iter().find_map(|region| region.load(address, size)),
        })
    }

    /// A word as [`SystemBus::peek`] reads it, or 0 where there is none.
    pub fn word_at(&self, address: Address) -> u32 {
        self.peek(address, 4).unwrap_or(0) as u32
    }

    /// The instruction at `address`: `Some(None)` in an unused part of a text section, and `None` where no
    /// code may be.
    pub fn fetch(&self, address: Address) -> Option<Option<u32>> {
        if !address.is_multiple_of(4) {
            return None;
        }
        let in_text = self
            .code
            .iter()
            .find_map(|region| Some(region.is_written(address)?.then(|| region.load(address, 4)).flatten()));
        let word =
            in_text.or_else(|| self.load_data(address, 4).filter(|_| self.self_modifying).map(Some))?;
        Some(word.map(|word| word as u32))
    }

    /// Whether the reference tool would have allocated nothing at `address`. Of the program's data and
    /// stack that is known only if the bus is not fast.
    pub(crate) fn is_blank(&self, address: Address) -> bool {
        let mut regions = self.code.iter().chain(&self.slow_data);
        self.acts_as_original && regions.find_map(|region| region.is_written(address)) == Some(false)
    }

    /// Notes a refused access for the post-mortem.
    fn refuse(&mut self, error: AccessError) -> AccessError {
        let AccessError { access, address, size, .. } = error;
        self.post_mortem.trap = Some(Trap::Access { is_store: access == Access::Store, address, size });
        error
    }

    /// Reads memory for the instruction that follows `steps` others.
    pub fn load(
        &mut self,
        address: Address,
        size: usize,
        steps: u64,
        host: &mut dyn Host,
    ) -> Result<u64, AccessError> {
        let error = AccessError::new(Access::Load, address, size);
        if error.is_misaligned() {
            return Err(self.refuse(error));
        }
        let value = self.load_data(address, size).or_else(|| match self.device_offset(address) {
            Some(offset) => self.devices.load(offset, size, &|| self.clock.time_at(steps), host),
            None => self.peek(address, size).filter(|_| self.text_is_readable),
        });
        value.inspect(|_| self.observer.read(address, size)).ok_or_else(|| self.refuse(error))
    }

    /// Writes memory for the instruction that follows `steps` others.
    pub fn store(
        &mut self,
        address: Address,
        size: usize,
        value: u64,
        steps: u64,
        host: &mut dyn Host,
    ) -> Result<(), AccessError> {
        let error = AccessError::new(Access::Store, address, size);
        if error.is_misaligned() {
            return Err(self.refuse(error));
        }
        let stored = self.store_data(address, size, value).or_else(|| match self.device_offset(address) {
            Some(offset) => self.devices.store(offset, size, value, steps, host),
            None if self.self_modifying && self.code[0].store(address, size, value).is_some() => {
                let old = self.changed_text.clone().unwrap_or(address..address);
                self.changed_text = Some(old.start.min(address)..old.end.max(address + size as u32));
                Some(())
            }
            None => None,
        });
        stored.inspect(|()| self.observer.wrote(address, size)).ok_or_else(|| self.refuse(error))
    }

    /// The code that has been written since the last call, and must be decoded again.
    pub(crate) fn take_changed_text(&mut self) -> Option<Range<Address>> {
        self.changed_text.take()
    }

    /// Puts the guest's arguments on the stack, and returns the stack pointer. It points at their
    /// count, with the array of pointers above it.
    pub(crate) fn push_arguments(&mut self, arguments: &[String]) -> Result<Address, String> {
        const TOO_LONG: &str = "the arguments do not fit on the stack";
        // The first string ends in the lowest byte of the stack's highest word.
        let (mut lowest, usual) = ((self.layout.stack.end - 3) as Address, self.layout.stack_pointer);
        let mut words = vec![arguments.len() as u32];
        for argument in arguments {
            for byte in argument.bytes().chain([0]).rev() {
                lowest = lowest.wrapping_sub(1);
                self.store_data(lowest, 1, byte.into()).ok_or(TOO_LONG)?;
            }
            words.push(lowest);
        }
        let mut pointer = if lowest > usual { usual } else { (lowest.wrapping_sub(1) & !3).wrapping_sub(4) };
        for word in words.into_iter().rev() {
            pointer = pointer.wrapping_sub(4);
            self.store_data(pointer, 4, word.into()).ok_or(TOO_LONG)?;
        }
        Ok(pointer)
    }

    /// The stretches of the text sections that have been written.
    pub(crate) fn written_code(&self) -> Vec<Range<Address>> {
        self.code.iter().flat_map(Region::written_stretches).collect()
    }

    /// The rules for memory, where the stack pointer started at `stack_pointer`.
    pub fn conventions(&self, stack_pointer: Address) -> Conventions {
        let Layout { data, stack, devices, extern_base, global_pointer, .. } = self.layout;
        let has_arguments = stack_pointer != self.layout.stack_pointer;
        let arguments = has_arguments.then(|| stack_pointer.into()..stack.end);
        let externs = u64::from(*extern_base)..(2 * global_pointer - extern_base).into();
        let screen = self.screen.map(|screen| screen.memory());
        Conventions {
            set_memory: [devices.clone(), externs].into_iter().chain(arguments).chain(screen).collect(),
            reserved_is_zero: true,
            stack: stack.clone(),
            heap: u64::from(self.heap_start)..data.end,
            ..Conventions::default()
        }
    }

    /// The bitmap display's picture, or else the Digital Lab's, if there is one.
    pub(crate) fn screen(&self) -> Option<Frame> {
        let bitmap = self.screen.map(|screen| screen.frame(|address| self.word_at(address)));
        bitmap.or_else(|| self.devices.frame())
    }
}

/// All of a [`SystemBus`] that can change.
pub(crate) struct SavedBus {
    ram: UsedPages,
    devices: Box<dyn Devices>,
    clock: Clock,
    post_mortem: PostMortem,
    code: [Region; 2],
    slow_data: [Region; 4],
}

impl SavedBus {
    /// About how many bytes of our memory it holds.
    pub(crate) fn size(&self) -> usize {
        let regions = self.code.iter().chain(&self.slow_data).map(Region::size);
        self.ram.size() + DEVICES_SIZE + regions.sum::<usize>()
    }
}

impl SystemBus {
    /// The board as it is now.
    pub(crate) fn save(&self) -> SavedBus {
        SavedBus {
            ram: if self.is_fast() { UsedPages::of(&self.ram) } else { UsedPages::default() },
            devices: self.devices.clone(),
            clock: self.clock,
            post_mortem: self.post_mortem.clone(),
            code: self.code.clone(),
            slow_data: self.slow_data.clone(),
        }
    }

    /// Goes back, or forward, to what [`SystemBus::save`] gave. Returns whether that has changed the code.
    pub(crate) fn restore(&mut self, saved: &SavedBus) -> bool {
        if self.is_fast() {
            saved.ram.restore(&mut self.ram);
        }
        (self.devices, self.clock) = (saved.devices.clone(), saved.clock);
        (self.post_mortem, self.slow_data) = (saved.post_mortem.clone(), saved.slow_data.clone());
        std::mem::replace(&mut self.code, saved.code.clone()) != saved.code
    }
}

/// The board as a [`Bus`], which remembers why it refused.
pub struct WholeBus<'b> {
    bus: &'b mut SystemBus,
    host: &'b mut dyn Host,
    steps: u64,
    pub refused: Option<AccessError>,
}

impl<'b> WholeBus<'b> {
    /// The bus for the instruction that follows `steps` others.
    pub fn new(bus: &'b mut SystemBus, host: &'b mut dyn Host, steps: u64) -> Self {
        Self { bus, host, steps, refused: None }
    }
}

impl Bus for WholeBus<'_> {
    fn load(&mut self, address: Address, size: usize) -> Option<u64> {
        let loaded = self.bus.load(address, size, self.steps, self.host);
        loaded.inspect_err(|&error| self.refused = Some(error)).ok()
    }

    fn store(&mut self, address: Address, size: usize, value: u64) -> Option<()> {
        let stored = self.bus.store(address, size, value, self.steps, self.host);
        stored.inspect_err(|&error| self.refused = Some(error)).ok()
    }
}
