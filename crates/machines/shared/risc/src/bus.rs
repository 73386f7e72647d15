//! Memory, a board's devices and the clock, as the processor reaches them.

use std::ops::Range;

use asmlab_core::{
    Address, Bitmap, BootOptions, Clock, Content, Conventions, Frame, Host, Observer, Program,
};
use asmlab_interpreter::ram::{Bus, DATA, Ram, STACK, from_little_endian, new_ram, place_in_ram};

use crate::layout::Layout;
use crate::memory::{Access, AccessError, Pages, Region, UsedPages};
use crate::{Board, Devices, PostMortem, Simulator, Start, Trap};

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
    /// All other memory, if the layout is flat.
    elsewhere: Pages,
    text_is_readable: bool,
    changed_text: Option<Range<Address>>,
    screen: Option<Bitmap>,
}

impl SystemBus {
    /// One with `program` loaded. The error is a cause, for a message.
    pub fn new(board: &Board, program: &Program, options: &BootOptions) -> Result<Self, String> {
        let Board { layout, has_kernel, .. } = *board;
        let is_fast = [&layout.data, &layout.stack] == [&DATA, &STACK] && !options.tracks_writes;
        let region =
            |exists, range: &Range<u64>, piece| Region::new(if exists { range.clone() } else { 0..0 }, piece);
        let mut bus = Self {
            ram: new_ram(),
            devices: board.devices.clone(),
            clock: Clock::new(options.hertz.unwrap_or(board.hertz)),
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
                region(
                    options.as_original && Simulator::of(program) == Simulator::Usual,
                    &layout.devices,
                    PAGE,
                ),
            ],
            elsewhere: Pages::default(),
            // An image does not say which of its text is data.
            text_is_readable: options.self_modifying
                || layout.has_open_text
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
    /// only the default places of data and stack, and keeps no track of what is written.
    pub fn is_fast(&self) -> bool {
        self.is_fast
    }

    fn load_data(&self, address: Address, size: usize) -> Option<u64> {
        let fast = place_in_ram(address, size)
            .filter(|_| self.is_fast)
            .map(|place| from_little_endian(&self.ram[place]));
        fast.or_else(|| self.slow_data.iter().find_map(|region| region.load(address, size)))
    }

    pub(crate) fn store_data(&mut self, address: Address, size: usize, value: u64) -> Option<()> {
        let fast = if self.is_fast { self.ram.store(address, size, value) } else { None };
        fast.or_else(|| self.slow_data.iter_mut().find_map(|region| region.store(address, size, value)))
    }

    fn device_offset(&self, address: Address) -> Option<usize> {
        let (devices, address) = (&self.layout.devices, u64::from(address));
        devices.contains(&address).then(|| (address - devices.start) as usize)
    }

    /// Writes memory with no effect on any device. The text section is writable too.
    pub fn poke(&mut self, address: Address, byte: u8) -> Option<()> {
        self.store_data(address, 1, byte.into())
            .or_else(|| match self.device_offset(address) {
                Some(offset) => self.devices.poke(offset, byte),
                None => self.code.iter_mut().find_map(|region| region.store(address, 1, byte.into())),
            })
            .or_else(|| self.layout.is_flat.then(|| self.elsewhere.store(address, 1, byte.into()))?)
    }

    /// Reads memory with no effect on any device. The text section is readable too.
    pub fn peek(&self, address: Address, size: usize) -> Option<u64> {
        self.load_data(address, size)
            .or_else(|| match self.device_offset(address) {
                Some(offset) => self.devices.peek(offset, size),
                None => self.code.iter().find_map(|region| region.load(address, size)),
            })
            .or_else(|| self.layout.is_flat.then(|| self.peek_flat(address, size))?)
    }

    /// Reads what no region holds whole, as it is misaligned or lies elsewhere.
    fn peek_flat(&self, address: Address, size: usize) -> Option<u64> {
        if self.lies_elsewhere(address, size) {
            return Some(self.elsewhere.load(address, size));
        }
        (0..size as u32)
            .try_rfold(0, |value, offset| Some(value << 8 | self.peek(address.wrapping_add(offset), 1)?))
    }

    /// Writes it likewise.
    fn store_flat(
        &mut self,
        address: Address,
        size: usize,
        value: u64,
        steps: u64,
        host: &mut dyn Host,
    ) -> Option<()> {
        if self.lies_elsewhere(address, size) {
            return self.elsewhere.store(address, size, value);
        }
        (0..size as u32).try_for_each(|it| {
            self.store_anywhere(address.wrapping_add(it), 1, value >> (8 * it), steps, host)
        })
    }

    /// Regions end at multiples of 8, so an access that none has taken can be split only if it is misaligned.
    fn lies_elsewhere(&self, address: Address, size: usize) -> bool {
        (address as usize).is_multiple_of(size)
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
        if error.is_misaligned() && !self.layout.is_flat {
            return Err(self.refuse(error));
        }
        let value = self.load_data(address, size).or_else(|| match self.device_offset(address) {
            Some(offset) => self.devices.load(offset, size, &|| self.clock.time_at(steps), host),
            None => self.peek(address, size).filter(|_| self.text_is_readable),
        });
        let value = value.or_else(|| self.layout.is_flat.then(|| self.peek(address, size))?);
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
        if error.is_misaligned() && !self.layout.is_flat {
            return Err(self.refuse(error));
        }
        let stored = self.store_anywhere(address, size, value, steps, host);
        stored.inspect(|()| self.observer.wrote(address, size)).ok_or_else(|| self.refuse(error))
    }

    fn store_anywhere(
        &mut self,
        address: Address,
        size: usize,
        value: u64,
        steps: u64,
        host: &mut dyn Host,
    ) -> Option<()> {
        let stored = self.store_data(address, size, value).or_else(|| match self.device_offset(address) {
            Some(offset) => self.devices.store(offset, size, value, steps, host),
            None => self.store_code(address, size, value),
        });
        stored.or_else(|| self.layout.is_flat.then(|| self.store_flat(address, size, value, steps, host))?)
    }

    fn store_code(&mut self, address: Address, size: usize, value: u64) -> Option<()> {
        let text = Some(&mut self.code[0]).filter(|_| self.self_modifying || self.layout.has_open_text)?;
        // Programs for a flat memory keep data after their code, and still end where the code does.
        if self.layout.is_flat && !self.self_modifying && !text.is_written(address)? {
            return text.store_unmarked(address, size, value).map(drop);
        }
        text.store(address, size, value)?;
        let old = self.changed_text.clone().unwrap_or(address..address);
        self.changed_text = Some(old.start.min(address)..old.end.max(address + size as u32));
        Some(())
    }

    /// The code that has been written since the last call, and must be decoded again.
    pub(crate) fn take_changed_text(&mut self) -> Option<Range<Address>> {
        self.changed_text.take()
    }

    /// The stretches of the text sections that have been written.
    pub(crate) fn written_code(&self) -> Vec<Range<Address>> {
        self.code.iter().flat_map(Region::written_stretches).collect()
    }

    /// The rules for memory.
    pub fn conventions(&self, start: &Start) -> Conventions {
        let Layout { data, stack, devices, extern_base, global_pointer, .. } = self.layout;
        let arguments = start.arguments.map(|_| start.stack_pointer.into()..stack.end);
        let externs = u64::from(*extern_base)..(2 * global_pointer.max(extern_base) - extern_base).into();
        let screen = self.screen.map(|screen| screen.memory());
        Conventions {
            set_memory: [devices.clone(), externs].into_iter().chain(arguments).chain(screen).collect(),
            reserved_is_zero: true,
            stack: stack.clone(),
            heap: u64::from(self.heap_start)..data.end,
            ..Conventions::default()
        }
    }

    /// The bitmap display's picture, or else a device's, if there is one.
    pub(crate) fn screen(&self) -> Option<Frame> {
        let bitmap = self.screen.map(|screen| screen.frame(|address| self.word_at(address)));
        // The default display is also what a request for a picture assumes.
        let own = || self.devices.frame();
        if self.has_chosen_screen() { bitmap } else { own().or(bitmap) }
    }

    pub(crate) fn has_chosen_screen(&self) -> bool {
        self.screen.is_some_and(|screen| screen != Bitmap::default())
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
    elsewhere: Pages,
}

impl SavedBus {
    /// About how many bytes of our memory it holds.
    pub(crate) fn size(&self) -> usize {
        let regions = self.code.iter().chain(&self.slow_data).map(Region::size);
        self.ram.size() + DEVICES_SIZE + self.devices.size() + self.elsewhere.size() + regions.sum::<usize>()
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
            elsewhere: self.elsewhere.clone(),
        }
    }

    /// Goes back, or forward, to what [`SystemBus::save`] gave. Returns whether that has changed the code.
    pub(crate) fn restore(&mut self, saved: &SavedBus) -> bool {
        if self.is_fast() {
            saved.ram.restore(&mut self.ram);
        }
        (self.devices, self.clock) = (saved.devices.clone(), saved.clock);
        (self.post_mortem, self.slow_data) = (saved.post_mortem.clone(), saved.slow_data.clone());
        self.elsewhere = saved.elsewhere.clone();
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
