//! Memory, a board's devices and the clock, as the processor reaches them.

mod mapped;
mod saved;
mod whole;

use std::ops::Range;

use asmlab_core::{
    Address, Bitmap, BootOptions, Clock, Content, Conventions, Frame, Host, Observer, Program,
};
use asmlab_interpreter::ram::{alignment, from_little_endian};
use asmlab_interpreter::{Bus, Ram, Window};

use crate::layout::Layout;
use crate::memory::{Access, AccessError, Pages, Region};
use crate::{Board, Devices, PostMortem, Simulator, Start, Trap};

use self::mapped::LANDING;
pub use self::mapped::MemoryMap;
pub(crate) use self::saved::SavedBus;
pub use self::whole::WholeBus;

/// The reference tools allocate code by the word, and data by the page.
const WORD: usize = 4;
const PAGE: usize = 4096;

/// Memory, devices and the clock.
pub struct SystemBus {
    /// Data and stack, if it [`SystemBus::is_fast`].
    pub ram: Ram,
    pub devices: Box<dyn Devices>,
    /// Virtual time, in which an instruction is one tick.
    pub clock: Clock,
    /// Whether code may be written, and data run.
    pub self_modifying: bool,
    pub layout: Layout,
    pub(crate) map: Option<MemoryMap>,
    /// Whether the map's mailbox has been written, and not yet read.
    pub(crate) has_mail: bool,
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
    /// Whether any code differs from the program's.
    has_new_code: bool,
    screen: Option<Bitmap>,
}

impl SystemBus {
    /// One with `program` loaded. The error is a cause, for a message.
    pub fn new(board: &Board, program: &Program, options: &BootOptions) -> Result<Self, String> {
        let Board { ref layout, ref map, has_kernel, .. } = *board;
        let is_fast = map.is_some() || !(layout.is_compact() || options.tracks_writes);
        let window = |it: &Range<u64>| {
            Window::new(it.start as Address, if is_fast { (it.end - it.start) as usize } else { 0 })
        };
        let plain = || {
            Ok(Ram {
                data: window(&layout.data),
                stack: window(&layout.stack),
                guarded: 0,
                takes_unaligned: false,
            })
        };
        let region =
            |exists, range: &Range<u64>, piece| Region::new(if exists { range.clone() } else { 0..0 }, piece);
        let mut bus = Self {
            ram: map.as_ref().map_or_else(plain, |map| map.new_ram(layout))?,
            devices: board.devices.clone(),
            clock: Clock::new(options.hertz.unwrap_or(board.hertz)),
            self_modifying: options.self_modifying,
            layout: layout.clone(),
            map: map.clone(),
            has_mail: false,
            has_new_code: false,
            heap_start: if map.is_some() { layout.heap_base } else { layout.heap_start(program) },
            post_mortem: PostMortem::default(),
            observer: Observer::default(),
            acts_as_original: options.as_original,
            is_fast,
            code: [region(map.is_none(), &layout.text, WORD), region(has_kernel, &layout.kernel_text, WORD)],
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
        program.segments.iter().try_for_each(|segment| bus.put(segment.address, &segment.bytes))?;
        (bus.changed_text, bus.has_new_code) = (None, false);
        Ok(bus)
    }

    /// Loads bytes. The error is a cause, for a message.
    pub fn put(&mut self, start: Address, bytes: &[u8]) -> Result<(), String> {
        if self.load_segment(start, bytes).is_some() {
            return Ok(());
        }
        (start..=Address::MAX).zip(bytes).try_for_each(|(address, &byte)| {
            self.poke(address, byte).ok_or_else(|| format!("the machine has no memory at {address:#010x}"))
        })
    }

    /// Whether data lies in [`SystemBus::ram`]. If not, no code may be decoded for the fast loop, which keeps
    /// no track of what is written.
    pub fn is_fast(&self) -> bool {
        self.is_fast
    }

    fn load_data(&self, address: Address, size: usize) -> Option<u64> {
        if let Some(map) = &self.map {
            return self.load_mapped(map, address, size);
        }
        let fast = self.ram.data.get(address, size).or_else(|| self.ram.stack.get(address, size));
        let fast = fast.filter(|_| address.is_multiple_of(alignment(size))).map(from_little_endian);
        fast.or_else(|| self.slow_data.iter().find_map(|region| region.load(address, size)))
    }

    pub(crate) fn store_data(&mut self, address: Address, size: usize, value: u64) -> Option<()> {
        let fast = self.ram.store(address, size, value).or_else(|| self.store_mapped(address, size, value));
        fast.or_else(|| self.slow_data.iter_mut().find_map(|region| region.store(address, size, value)))
    }

    fn device_offset(&self, address: Address) -> Option<usize> {
        let (devices, address) = (&self.layout.devices, u64::from(address));
        devices.contains(&address).then(|| (address - devices.start) as usize)
    }

    /// Writes memory with no effect on any device. The text section is writable too.
    pub fn poke(&mut self, address: Address, byte: u8) -> Option<()> {
        self.poke_mapped(address, 1, byte.into())
            .or_else(|| self.store_data(address, 1, byte.into()))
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

    /// Whether an access that no region has taken lies wholly outside them. Regions end at multiples of 8, so only
    /// a misaligned one can lie partly in a region.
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
        self.fetch_part(address, WORD)
    }

    /// The same for an aligned part of an instruction.
    pub fn fetch_part(&self, address: Address, size: usize) -> Option<Option<u32>> {
        if !address.is_multiple_of(size as u32) {
            return None;
        } else if let Some(map) = &self.map {
            return self.fetch_mapped(map, address, size);
        }
        let in_text = self.code.iter().find_map(|region| {
            Some(region.is_written(address)?.then(|| region.load(address, size)).flatten())
        });
        let word =
            in_text.or_else(|| self.load_data(address, size).filter(|_| self.self_modifying).map(Some))?;
        Some(word.map(|word| word as u32))
    }

    /// An address at which the machine halts, and that is far from the program.
    pub(crate) fn landing(&self) -> Address {
        if self.map.is_some() { LANDING } else { self.layout.text.end as Address - 4 }
    }

    /// What an access would be refused with.
    fn error(&self, access: Access, address: Address, size: usize) -> AccessError {
        let error = AccessError::new(access, address, size);
        if self.layout.is_flat || self.map.is_some() { AccessError { alignment: 1, ..error } } else { error }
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
        let error = self.error(Access::Load, address, size);
        if error.is_misaligned() {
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
        let error = self.error(Access::Store, address, size);
        if error.is_misaligned() {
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
            Some(offset) => {
                self.devices.timer_count(&|| self.clock.time_at(steps));
                self.devices.store(offset, size, value, steps, host)
            }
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
        self.note_changed_text(address..address + size as u32);
        Some(())
    }

    fn note_changed_text(&mut self, new: Range<Address>) {
        let old = self.changed_text.clone().unwrap_or(new.clone());
        (self.changed_text, self.has_new_code) = (Some(old.start.min(new.start)..old.end.max(new.end)), true);
    }

    /// The code that has been written since the last call, and must be decoded again.
    pub(crate) fn take_changed_text(&mut self) -> Option<Range<Address>> {
        self.changed_text.take()
    }

    /// The stretches of the text sections that have been written.
    pub fn written_code(&self) -> Vec<Range<Address>> {
        self.map
            .as_ref()
            .map_or_else(|| self.code.iter().flat_map(Region::written_stretches).collect(), MemoryMap::code)
    }

    /// The rules for memory.
    pub fn conventions(&self, start: &Start) -> Conventions {
        let Layout { data, stack, devices, extern_base, global_pointer, .. } = &self.layout;
        if let Some(map) = &self.map {
            let given = [devices.clone(), start.stack_pointer.into()..stack.end];
            let (stack, heap) =
                if map.is_bare() { (0..0, 0..0) } else { (stack.clone(), self.heap_start.into()..data.end) };
            return Conventions {
                set_memory: map.parts().chain(given).collect(),
                reserved_is_zero: true,
                stack,
                heap,
                devices: if self.layout.is_flat { 0..0 } else { devices.clone() },
                ..Conventions::default()
            };
        }
        let arguments = start.arguments.map(|_| start.stack_pointer.into()..stack.end);
        let externs = u64::from(*extern_base)..(2 * global_pointer.max(extern_base) - extern_base).into();
        let screen = self.screen.map(|screen| screen.memory());
        Conventions {
            set_memory: [devices.clone(), externs].into_iter().chain(arguments).chain(screen).collect(),
            reserved_is_zero: true,
            stack: stack.clone(),
            heap: u64::from(self.heap_start)..data.end,
            devices: devices.clone(),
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
