//! The memory maps. The two compact ones of RARS and MARS fit in 32 KiB, and differ in what lies at address 0.

use std::ops::Range;

use asmlab_core::{Address, Program};
use asmlab_interpreter::Text;
use asmlab_interpreter::ram::{DATA, STACK, TEXT};

use crate::{Details, Simulator, Tool};

/// The layouts' names, in the order of [`Layout::numbered`].
pub const NAMES: &[&str] = &["Default", "CompactDataAtZero", "CompactTextAtZero"];

/// Where the kernel's code may lie, on MARS.
pub const KERNEL_TEXT: Range<u64> = 0x8000_0000..0x8040_0000;
pub const DEVICES: Range<u64> = 0xffff_0000..0x1_0000_0000;

#[derive(Clone, Debug)]
pub struct Layout {
    /// Where code may lie.
    pub text: Range<u64>,
    /// Where static data and the heap may lie.
    pub data: Range<u64>,
    /// Where the stack may lie. In a compact layout that is within the data.
    pub stack: Range<u64>,
    /// Where the kernel's code may lie, on MARS.
    pub kernel_text: Range<u64>,
    /// Where the kernel's data may lie, on MARS.
    pub kernel_data: Range<u64>,
    pub devices: Range<u64>,
    /// The start of `.data`.
    pub data_base: Address,
    /// The start of the space that `.extern` hands out.
    pub extern_base: Address,
    /// The first value of the global pointer.
    pub global_pointer: Address,
    /// The start of the heap, unless the data reaches past it.
    pub heap_base: Address,
    /// The first value of the stack pointer.
    pub stack_pointer: Address,
    /// Where MARS looks for the handler of exceptions and interrupts.
    pub handler: Address,
    /// Whether a program may read and write its code, with no flag.
    pub has_open_text: bool,
    /// Whether every other address is memory too, and no access need be aligned.
    pub is_flat: bool,
}

pub const DEFAULT: Layout = Layout {
    text: TEXT,
    data: DATA,
    stack: STACK,
    kernel_text: KERNEL_TEXT,
    kernel_data: 0x9000_0000..0x9040_0000,
    devices: DEVICES,
    data_base: 0x1001_0000,
    extern_base: 0x1000_0000,
    global_pointer: 0x1000_8000,
    heap_base: 0x1004_0000,
    stack_pointer: 0x7fff_effc,
    handler: 0x8000_0180,
    has_open_text: false,
    is_flat: false,
};

/// `CompactDataAtZero`.
pub const DATA_AT_ZERO: Layout = Layout {
    text: 0x3000..0x3ffc,
    data: 0..0x3000,
    stack: 0x2000..0x3000,
    kernel_text: 0x4000..0x4ffc,
    kernel_data: 0x5000..0x7f00,
    devices: 0x7f00..0x8000,
    data_base: 0,
    extern_base: 0x1000,
    global_pointer: 0x1800,
    heap_base: 0x2000,
    stack_pointer: 0x2ffc,
    handler: 0x4180,
    ..DEFAULT
};

/// `CompactTextAtZero`.
pub const TEXT_AT_ZERO: Layout = Layout {
    text: 0..0xffc,
    data: 0x1000..0x4000,
    stack: 0x3000..0x4000,
    data_base: 0x2000,
    heap_base: 0x3000,
    stack_pointer: 0x3ffc,
    ..DATA_AT_ZERO
};

/// The default, and before its devices the frames and the keyboard of FPGRARS.
pub const WITH_FRAMES: Layout = Layout { devices: 0xff00_0000..DEVICES.end, ..DEFAULT };

pub const FPGRARS: Layout = Layout { has_open_text: true, is_flat: true, ..WITH_FRAMES };

pub const SPIM: Layout = Layout { heap_base: 0x1002_0000, has_open_text: true, ..DEFAULT };

pub const VENUS: Layout = Layout {
    text: 0..TEXT.end - TEXT.start,
    devices: 0..0,
    data_base: 0x1000_0000,
    global_pointer: 0x1000_0000,
    heap_base: 0x1000_8000,
    stack_pointer: 0x7fff_fff0,
    ..FPGRARS
};

pub const RIPES: Layout = Layout { devices: 0xf000_0000..0xf100_0000, ..VENUS };

pub const QTRVSIM: Layout = Layout {
    devices: 0xffe0_0000..DEVICES.end,
    global_pointer: 0,
    stack: 0xbfc0_0000..0xc000_0000,
    stack_pointer: 0xbfff_ff00,
    ..VENUS
};

/// The 128 MiB of QEMU's `virt`, as they are divided for a source.
pub const VIRT: Layout = Layout {
    text: 0x8000_0000..0x8040_0000,
    data: 0x8040_0000..0x87c0_0000,
    stack: 0x87c0_0000..0x8800_0000,
    kernel_text: 0..0,
    kernel_data: 0..0,
    devices: 0x10_0000..0x1000_0100,
    data_base: 0x8040_0000,
    extern_base: 0x8780_0000,
    global_pointer: 0,
    heap_base: 0x8040_0000,
    stack_pointer: 0x87ff_f000,
    ..DEFAULT
};

impl Layout {
    /// The layout with this index in [`NAMES`].
    pub fn numbered(index: usize) -> &'static Self {
        match index {
            1 => &DATA_AT_ZERO,
            2 => &TEXT_AT_ZERO,
            _ => &DEFAULT,
        }
    }

    /// A program's layout. An image names none, but its start shows it, as no two have code at one address.
    pub fn of(program: &Program) -> &'static Self {
        let Details { simulator, layout, .. } = *Details::of(program);
        let is_image =
            program.placed.is_empty() && !program.segments.is_empty() && simulator == Simulator::Usual;
        let shown =
            [&DATA_AT_ZERO, &TEXT_AT_ZERO].into_iter().find(|it| is_image && it.is_text(program.entry));
        shown.unwrap_or(simulator.layout(layout))
    }

    /// Where a program's heap starts. RARS and MARS do not move it, however large the data is.
    pub fn heap_start(&self, program: &Program) -> Address {
        let data = program.segments.iter().filter(|segment| self.data.contains(&segment.address.into()));
        let Details { keeps_accidents, simulator, .. } = *Details::of(program);
        let moves = !keeps_accidents || simulator != Simulator::Usual;
        let end = data.map(|segment| segment.end()).max().filter(|_| moves);
        self.heap_base.max(end.unwrap_or(0).next_multiple_of(8) as Address)
    }

    /// Whether every address fits in 15 bits.
    pub fn is_compact(&self) -> bool {
        self.data.end <= 1 << 15
    }

    pub fn text_base(&self) -> Text {
        Text::of_words(self.text.start as Address)
    }

    /// Whether an address lies in the text section.
    pub fn is_text(&self, address: Address) -> bool {
        self.text.contains(&address.into())
    }

    /// Whether the tool has a kernel, and the address lies in its text section.
    pub fn has_kernel_text(&self, tool: Tool, address: Address) -> bool {
        tool == Tool::Mars && self.kernel_text.contains(&address.into())
    }
}
