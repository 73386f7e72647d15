//! Memory in which code and data lie together, wherever a linker has put them.

use std::ops::Range;

use asmlab_core::{Address, Executable, Program};
use asmlab_interpreter::ram::from_little_endian;
use asmlab_interpreter::{Ram, Window};

use crate::SystemBus;
use crate::layout::{DEFAULT, Layout, VIRT};
use crate::memory::{clear, enlarge};

/// The most bytes of an executable's image and its heap together.
const CAPACITY: u64 = 256 << 20;
const LINUX_STACK: Range<u64> = 0x7f80_0000..0x8000_0000;
/// Parts of an executable that lie closer together than this share a window.
const WIDEST_GAP: u64 = 16 << 20;
const LEAST_WINDOW: u64 = 1 << 20;
const PAGE: u64 = 4096;
/// Where a subroutine that is called from outside returns to.
pub(crate) const LANDING: Address = 0xffff_fff0;

/// What a board adds to its [`Layout`], whose `data` then holds the code too. No access need be aligned.
#[derive(Clone, Default)]
pub struct MemoryMap {
    /// The instructions that are decoded ahead.
    code: Vec<Range<Address>>,
    /// What the program brings, which need not lie in the layout's data, and whether it may be written.
    parts: Vec<(Range<u64>, bool)>,
    /// Whether all of the layout's data is there from the start, and all memory can be run.
    is_bare: bool,
    /// Whether running past the last instruction ends the program.
    is_source: bool,
    /// Eight bytes. A store to the first is passed on to [`crate::SystemCalls::read_mailbox`].
    mailbox: Option<Address>,
}

impl MemoryMap {
    /// The memory of a process under Linux.
    pub fn of_process(executable: &Executable) -> (Layout, Self) {
        let parts: Vec<_> = executable.parts.iter().map(|it| (it.memory.clone(), it.is_writable)).collect();
        let mut map = Self { code: executable.code.clone(), parts, ..Self::default() };
        map.add_load_addresses(executable);
        let image = image_of(executable);
        let limit = if image.start < LINUX_STACK.end { LINUX_STACK.start } else { LANDING.into() };
        let layout = Layout {
            text: map.keep_code_near(executable.code.first().map_or(0, |code| code.start)),
            data: image.start..(image.start + CAPACITY).min(limit & !(PAGE - 1)).max(image.start),
            stack: LINUX_STACK,
            kernel_text: 0..0,
            kernel_data: 0..0,
            devices: 0..0,
            heap_base: image.end as Address,
            global_pointer: 0,
            stack_pointer: (LINUX_STACK.end - PAGE) as Address,
            ..DEFAULT
        };
        (layout, map)
    }

    /// The memory of QEMU's `virt`. A program that was linked for other addresses finds memory everywhere.
    pub fn of_bare_metal(program: &Program) -> (Layout, Self) {
        let bare = Self { is_bare: true, mailbox: program.symbol("tohost"), ..Self::default() };
        let Some(executable) = Executable::of(program) else {
            let code = program.segments.iter().filter(|it| it.in_text);
            let code = code.map(|it| it.address..it.end() as Address).collect();
            let end = program.placed.iter().map(|it| u64::from(it.address) + u64::from(it.size)).max();
            let heap_base = end.unwrap_or(0).max(program.end()).next_multiple_of(8) as Address;
            let layout = Layout {
                data: VIRT.text.start..VIRT.data.end,
                heap_base: heap_base.max(VIRT.heap_base),
                ..VIRT
            };
            return (layout, Self { code, is_source: true, ..bare });
        };
        let (mut layout, Self { code, mut parts, .. }) = Self::of_process(executable);
        parts.iter_mut().for_each(|(_, is_writable)| *is_writable = true);
        let is_on_virt = (VIRT.text.start + 1..=VIRT.stack.end).contains(&layout.heap_base.into());
        if is_on_virt {
            (layout.data, layout.stack) = (VIRT.text.start..VIRT.data.end, VIRT.stack);
            layout.stack_pointer = VIRT.stack_pointer;
        }
        (Layout { devices: VIRT.devices, is_flat: !is_on_virt, ..layout }, Self { code, parts, ..bare })
    }

    /// A program for a board with flash memory copies its data from there.
    fn add_load_addresses(&mut self, executable: &Executable) {
        let moved = executable.parts.iter().filter(|it| u64::from(it.load_address) != it.memory.start);
        self.parts.extend(moved.map(|it| {
            let start = u64::from(it.load_address);
            (start..start + (it.memory.end - it.memory.start), true)
        }));
    }

    /// Leaves far code to be decoded as it runs, and gives the addresses from the first to the last of the rest.
    fn keep_code_near(&mut self, first: Address) -> Range<u64> {
        self.code.retain(|code| u64::from(code.end - first) <= 4 * WIDEST_GAP);
        u64::from(first & !3)..self.code.last().map_or(first, |code| code.end).into()
    }

    /// Whether a store there is refused although a load is not.
    pub(crate) fn protects(&self, address: Address) -> bool {
        let mut there = self.parts.iter().filter(|(memory, _)| memory.contains(&address.into())).peekable();
        there.peek().is_some() && there.all(|(_, is_writable)| !is_writable)
    }

    /// What the program has given a value, if only zero.
    pub(crate) fn parts(&self) -> impl Iterator<Item = Range<u64>> {
        self.parts.iter().map(|(memory, _)| memory.clone())
    }

    pub(crate) fn is_bare(&self) -> bool {
        self.is_bare
    }

    pub(crate) fn code(&self) -> Vec<Range<Address>> {
        self.code.clone()
    }

    /// The error is a cause, for a message.
    pub(crate) fn new_ram(&self, layout: &Layout) -> Result<Ram, String> {
        let Layout { data, stack, .. } = layout;
        let image_end = u64::from(layout.heap_base);
        if image_end > if self.is_bare { data.end.max(stack.end) } else { data.end } || image_end < data.start
        {
            return Err(format!(
                "the program does not fit in {} MiB of memory",
                (data.end - data.start) >> 20
            ));
        }
        let code = self.code.iter().map(|code| u64::from(code.end));
        let constants =
            self.parts.iter().filter(|(_, is_writable)| !is_writable).map(|(memory, _)| memory.end);
        let ends = code.chain(constants).chain(self.mailbox.map(|address| u64::from(address) + 8));
        let guarded = ends.filter(|end| data.contains(end)).max().map_or(0, |end| end - data.start);
        Ok(Ram {
            data: Window::new(data.start as Address, window_size(data, image_end)),
            stack: Window::new(stack.start as Address, (stack.end - stack.start) as usize),
            guarded: guarded.next_multiple_of(8) as u32,
            takes_unaligned: true,
        })
    }
}

/// The pages of the last part that may be written, and of those that lie close before it.
fn image_of(executable: &Executable) -> Range<u64> {
    let parts = &executable.parts;
    let count = parts.iter().rposition(|part| part.is_writable).map_or(parts.len(), |last| last + 1);
    let mut image = parts[..count].last().map_or(0..0, |part| part.memory.clone());
    for part in parts[..count].iter().rev().chain(&parts[count..]).map(|part| &part.memory) {
        if part.end + WIDEST_GAP > image.start && part.start < image.end + WIDEST_GAP {
            image = image.start.min(part.start)..image.end.max(part.end);
        }
    }
    image.start & !(PAGE - 1)..image.end.next_multiple_of(PAGE)
}

/// Sizes double, since each change costs a copy and all that was translated.
fn window_size(data: &Range<u64>, end: u64) -> usize {
    end.saturating_sub(data.start).next_power_of_two().max(LEAST_WINDOW).min(data.end - data.start) as usize
}

impl SystemBus {
    /// Makes sure that the layout's data is there, up to an address within it.
    pub fn extend_data(&mut self, end: u64) {
        let size = window_size(&self.layout.data, end);
        if self.map.is_some() && size > self.ram.data.bytes.len() {
            enlarge(&mut self.ram.data, size);
        }
    }

    /// Fills a part of the heap with zeros.
    pub fn clear_data(&mut self, addresses: Range<Address>) {
        self.ram.data.get_mut(addresses.start, addresses.len()).map(clear);
    }

    pub(super) fn load_mapped(&self, map: &MemoryMap, address: Address, size: usize) -> Option<u64> {
        if let Some(bytes) = self.ram.data.get(address, size).or_else(|| self.ram.stack.get(address, size)) {
            Some(from_little_endian(bytes))
        } else if size > 1 {
            let byte = |offset| self.load_mapped(map, address.checked_add(offset)?, 1);
            (0..size as u32).try_rfold(0, |value, offset| Some(value << 8 | byte(offset)?))
        } else if self.layout.data.contains(&address.into()) {
            map.is_bare.then_some(0)
        } else {
            let is_there = map.parts.iter().any(|(memory, _)| memory.contains(&address.into()));
            is_there.then(|| self.elsewhere.load(address, 1))
        }
    }

    /// A store that no protection stops.
    pub(super) fn poke_mapped(&mut self, address: Address, size: usize, value: u64) -> Option<()> {
        let map = self.map.as_ref()?;
        self.load_mapped(map, address, size)?;
        let end = address.saturating_add(size as u32);
        if let Some(code) = map.code.iter().find(|code| code.start < end && address < code.end) {
            self.note_changed_text(address.max(code.start)..end.min(code.end));
        }
        for (address, byte) in (address..end).zip(value.to_le_bytes()) {
            if self.layout.data.contains(&address.into()) {
                self.extend_data(u64::from(address) + 1);
            }
            match self.ram.data.get_mut(address, 1).or(self.ram.stack.get_mut(address, 1)) {
                Some(place) => place[0] = byte,
                None => self.elsewhere.store(address, 1, byte.into())?,
            }
        }
        Some(())
    }

    pub(super) fn store_mapped(&mut self, address: Address, size: usize, value: u64) -> Option<()> {
        let map = self.map.as_ref()?;
        let is_protected = map.protects(address) || map.protects(address.wrapping_add(size as u32 - 1));
        self.has_mail |= map.mailbox == Some(address);
        (self.self_modifying || !is_protected).then(|| self.poke_mapped(address, size, value))?
    }

    /// Puts a segment in place, which is quicker than a store for each byte.
    pub(super) fn load_segment(&mut self, address: Address, bytes: &[u8]) -> Option<()> {
        self.ram
            .data
            .get_mut(address, bytes.len())
            .filter(|_| self.map.is_some())
            .map(|place| place.copy_from_slice(bytes))
    }

    /// See [`SystemBus::fetch`].
    pub(super) fn fetch_mapped(&self, map: &MemoryMap, address: Address, size: usize) -> Option<Option<u32>> {
        let is_code = map.code.iter().any(|code| code.contains(&address));
        if address == LANDING || (map.is_source && !is_code && self.layout.is_text(address)) {
            return Some(None);
        }
        let may_run = is_code || map.is_bare || self.self_modifying;
        let bits = self.load_mapped(map, address, size).filter(|_| may_run);
        let flat =
            || self.layout.is_flat.then(|| self.elsewhere.load(address, size)).filter(|&bits| bits != 0);
        Some(Some(bits.or_else(flat)? as u32))
    }
}
