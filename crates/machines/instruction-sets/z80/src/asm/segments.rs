//! Where bytes go: origins, phases, and the layout that L80 gives relocatable modules.
//!
//! L80 leaves room for a jump at 100h. Then come each module's new common blocks, its data and its code.

use asmlab_asm::{Assembler, Parsed, SectionSpec, Token, span_of};
use asmlab_core::image::COM_ORIGIN;
use asmlab_core::{Address, AddressSpace, Content, Diagnostic, Span, has_tools};

use super::{Language, Tool};
use crate::recognise::Signs;

const END_OF_MEMORY: Address = 0x1_0000;
/// The engine refuses a program before it has made this many bytes.
const MOST_IN_ORDER: usize = 128 << 20;
const JUMP: u8 = 0xc3;
const FIRST_MODULE: Address = COM_ORIGIN + 3;

pub(super) static MEMORY: [SectionSpec; 1] = [SectionSpec {
    name: "program",
    origin: 0,
    ranges: std::slice::from_ref(&(0..END_OF_MEMORY as u64)),
    space: AddressSpace::BITS_16,
}];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Segment {
    #[default]
    Absolute,
    Code,
    Data,
    Common,
}

#[derive(Clone, Copy, Default)]
struct Extent {
    base: Address,
    counter: Address,
    end: Address,
}

#[derive(Default)]
pub(super) struct Layout {
    current: Segment,
    extents: [Extent; 4],
    /// Each common block's name and extent, and the one that was entered last.
    commons: Vec<(String, Extent)>,
    common: usize,
    /// Where the current module starts, and where its next new common block goes.
    module_start: Address,
    next_common: Address,
    /// The top-level files so far.
    pub(super) modules: usize,
    /// The segment that a file starts in, until its first statement is read.
    pub(super) opening: Option<Segment>,
    /// The first statement of the current file, and of the program.
    pub(super) file_start: Option<Span>,
    pub(super) program_start: Option<Span>,
    is_relocatable: bool,
    pub(super) is_in_phase: bool,
    /// Where the modules so far end.
    linked_end: Option<Address>,
    /// Where their data ends, once one has an address for that.
    data_end: Option<Address>,
    /// The end of the absolute bytes, and whether any lie where L80's jump would.
    absolute_end: Address,
    fills_jump: bool,
    /// For TASM and sjasmplus, every byte in the order in which it was made.
    pub(super) in_order: Vec<u8>,
    first_byte: Option<Address>,
    first_code: Option<Address>,
    pub(super) start: Option<(Address, Span)>,
}

impl Layout {
    pub(super) fn begin_file(&mut self, signs: &Signs, tool: Tool, is_placed: bool) {
        self.is_relocatable |=
            is_placed || signs.has_segments || (tool == Tool::M80 && signs.is_linked && !signs.is_absolute);
        self.opening =
            Some(if self.is_relocatable && !signs.is_absolute { Segment::Code } else { Segment::Absolute });
        self.modules += 1;
    }

    pub(super) fn keep_in_order(&mut self, bytes: &[u8]) {
        if self.in_order.len() < MOST_IN_ORDER {
            self.in_order.extend_from_slice(bytes);
        }
    }

    pub(super) fn entry(&self) -> Option<Address> {
        self.start.map(|(address, _)| address).or(self.first_byte)
    }
}

fn data_size(module: usize) -> String {
    format!("the size of the data of module {module}")
}

fn commons_size(module: usize) -> String {
    format!("the size of the common blocks of module {module}")
}

fn common_size(name: &str) -> String {
    format!("the size of common block {name}")
}

fn recall(asm: &mut Assembler, what: &str) -> Address {
    asm.recall(what).unwrap_or(0) as Address
}

impl Language {
    /// Places the segments of a file, if `first` starts its first statement.
    pub(super) fn enter_file(&mut self, asm: &mut Assembler, first: Token) {
        let layout = &mut self.layout;
        let Some(opening) = layout.opening.take() else { return };
        layout.file_start = Some(first.span);
        if layout.program_start.is_none() {
            layout.program_start = Some(first.span);
            layout.extents[Segment::Absolute as usize].counter = self.origin.into();
        }
        let given = self.link_addresses.get(layout.modules - 1).cloned().flatten();
        let next = given.as_ref().map(|address| address.code.into()).or(layout.linked_end);
        let next = next.unwrap_or_else(|| recall(asm, "the start of the modules").max(FIRST_MODULE));
        layout.data_end = given.and_then(|address| address.data).map(Address::from).or(layout.data_end);
        let start = layout.data_end.unwrap_or(next);
        (layout.module_start, layout.next_common) = (start, start);
        let data = start + recall(asm, &commons_size(layout.modules));
        let after_data = data + recall(asm, &data_size(layout.modules));
        let code = if layout.data_end.is_some() { next } else { after_data };
        for (segment, base) in [(Segment::Data, data), (Segment::Code, code)] {
            layout.extents[segment as usize] = Extent { base, counter: base, end: base };
        }
        self.resume(asm, opening, first.span);
    }

    pub(super) fn leave_file(&mut self, asm: &mut Assembler, is_last: bool) {
        if let Some(span) = self.layout.file_start.take() {
            self.suspend(asm);
            let Layout { extents: [_, code, data, _], module_start, next_common, .. } = self.layout;
            asm.note(&commons_size(self.layout.modules), (next_common - module_start).into(), span);
            for (name, extent) in self.layout.commons.iter().filter(|_| is_last) {
                asm.note(&common_size(name), (extent.end - extent.base).into(), span);
            }
            asm.note(&data_size(self.layout.modules), (data.end - data.base).into(), span);
            self.layout.data_end = self.layout.data_end.map(|_| data.end);
            if code.end > code.base || data.end > module_start {
                self.layout.linked_end = Some(code.end);
            }
        }
        let layout = &mut self.layout;
        let Some(span) = layout.program_start.filter(|_| is_last && layout.linked_end.is_some()) else {
            return;
        };
        if self.link_addresses.first().is_some_and(Option::is_some) {
            // The program is not for 100h, or has its own first bytes there.
            layout.first_byte = layout.first_code.or(layout.first_byte);
            return;
        } else if layout.fills_jump {
            return asm.note("the start of the modules", layout.absolute_end.into(), span);
        }
        // With no start, L80 leaves zeros and so runs into the first module, which is of no use if that is data.
        let start =
            layout.start.or(layout.first_code.filter(|&code| code != FIRST_MODULE).map(|code| (code, span)));
        let bytes = start.map_or([0; 3], |(address, _)| [JUMP, address as u8, (address >> 8) as u8]);
        asm.set_statement_span(start.map_or(span, |(_, span)| span));
        if asm.set_origin(COM_ORIGIN, span).is_ok() {
            asm.emit(&bytes, Content::Code);
            layout.first_byte = Some(COM_ORIGIN);
        }
    }

    fn suspend(&mut self, asm: &mut Assembler) {
        let extent = &mut self.layout.extents[self.layout.current as usize];
        extent.counter = asm.load_address().min(END_OF_MEMORY);
        extent.end = extent.end.max(extent.counter);
        if let (Segment::Common, extent) = (self.layout.current, *extent) {
            self.layout.commons[self.layout.common].1 = extent;
        }
        asm.run_at(asm.load_address());
    }

    fn resume(&mut self, asm: &mut Assembler, segment: Segment, span: Span) {
        self.layout.current = segment;
        if let Err(error) = asm.set_origin(self.layout.extents[segment as usize].counter, span) {
            asm.report(*error);
        }
    }

    pub(super) fn switch_segment(&mut self, asm: &mut Assembler, segment: Segment, span: Span) {
        self.suspend(asm);
        self.resume(asm, segment, span);
    }

    /// `common /name/`, which starts again at the start of the block that all modules share under that name.
    pub(super) fn enter_common(&mut self, asm: &mut Assembler, word: Token, operands: &[Token]) -> Parsed {
        let text = asm.spell(operands).to_ascii_uppercase();
        let name = text.strip_prefix('/').and_then(|rest| rest.strip_suffix('/')).map(str::trim);
        let name = name.ok_or_else(|| word.blame("takes a name between slashes, as in `common /shared/`"))?;
        self.suspend(asm);
        let layout = &mut self.layout;
        layout.common =
            layout.commons.iter().position(|(own, _)| own == name).unwrap_or(layout.commons.len());
        if layout.common == layout.commons.len() {
            asm.charge(layout.common, word.span);
            let base = layout.next_common;
            layout.commons.push((name.to_owned(), Extent { base, counter: base, end: base }));
            layout.next_common = (base + recall(asm, &common_size(name))).min(END_OF_MEMORY);
        }
        let extent = layout.commons[layout.common].1;
        layout.extents[Segment::Common as usize] = Extent { counter: extent.base, ..extent };
        self.resume(asm, Segment::Common, word.span);
        Ok(())
    }

    /// `org`, which in a relocatable segment counts from the segment's start.
    pub(super) fn set_origin<'a>(&mut self, asm: &mut Assembler<'a>, operand: &[Token<'a>]) -> Parsed {
        let value = self.value(asm, operand)?;
        let address = Address::from(self.as_word(asm, value, operand));
        if self.file.tool == Tool::Sjasmplus && self.layout.is_in_phase {
            asm.run_at(address);
            return Ok(());
        }
        self.suspend(asm);
        let base =
            if value.is_address() { 0 } else { self.layout.extents[self.layout.current as usize].base };
        asm.set_origin(base + address, span_of(operand))
    }

    /// The operand of `end`.
    pub(super) fn set_start<'a>(&mut self, asm: &mut Assembler<'a>, operand: &[Token<'a>]) -> Parsed {
        let (address, span) = (self.word(asm, operand)?, span_of(operand));
        let Some((_, first)) = self.layout.start.replace((address.into(), span)) else { return Ok(()) };
        Err(Diagnostic::error(span, "the program has two starts").with_related(first, "the other one").into())
    }

    pub(super) fn emit(&mut self, asm: &mut Assembler, bytes: &[u8], content: Content) {
        match self.file.tool {
            Tool::Sjasmplus if has_tools() => {
                self.layout.keep_in_order(bytes);
                return self.emit_to_device(asm, bytes, content, false);
            }
            Tool::Tasm if has_tools() => self.layout.keep_in_order(bytes),
            Tool::Z88dk if has_tools() => self.sections.keep(bytes),
            _ => {}
        }
        self.emit_to_program(asm, bytes, content);
    }

    pub(super) fn emit_to_program(&mut self, asm: &mut Assembler, bytes: &[u8], content: Content) {
        let (layout, address) = (&mut self.layout, asm.load_address());
        if !bytes.is_empty() {
            layout.first_byte.get_or_insert(address);
            if layout.current == Segment::Code {
                layout.first_code.get_or_insert(address);
            } else if layout.current == Segment::Absolute {
                let end = address.saturating_add(bytes.len() as Address).min(END_OF_MEMORY);
                layout.absolute_end = layout.absolute_end.max(end);
                layout.fills_jump |= address < FIRST_MODULE && end > COM_ORIGIN;
            }
        }
        asm.emit(bytes, content);
    }

    /// Fills `size` bytes. Without a `fill`, the CP/M assemblers only reserve them.
    pub(super) fn space(&mut self, asm: &mut Assembler, size: i64, fill: Option<u8>, span: Span) -> Parsed {
        let room = END_OF_MEMORY.saturating_sub(asm.load_address());
        if size < 0 {
            self.findings.has_overflow = true;
            let message = format!("a size cannot be negative, and this is {size}");
            return Err(Diagnostic::error(span, message).into());
        } else if size > room.into() {
            let error = Diagnostic::error(span, format!("{size} bytes do not fit in memory"));
            return Err(error.with_note(format!("{room} are left after this address")).into());
        }
        match fill {
            None if self.file.tool.is_vintage() || self.file.tool == Tool::Tasm => {
                asm.reserve(size as u64, span)?
            }
            _ => self.emit(asm, &vec![fill.unwrap_or(0); size as usize], Content::Data),
        }
        Ok(())
    }
}
