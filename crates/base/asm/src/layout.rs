//! Sections, and the placing of bytes and labels in them.

use std::ops::Range;

use asmlab_core::{Address, AddressSpace, Content, Diagnostic, Placed, Segment, Span};
use rustc_hash::FxHashSet;

use crate::{Assembler, Binding, Parsed, Token, Value};

/// The most bytes that one pass may emit, overwritten ones included.
const MOST_BYTES: usize = 64 << 20;
/// The most that one statement may reserve past the end of its section.
const MOST_OVERHANG: u64 = 256 << 20;
/// A gap up to this size is filled with zeros instead of starting a new segment.
const SMALL_GAP: u64 = 256;

/// A section of a machine's memory that a source can fill.
#[derive(Debug)]
pub struct SectionSpec {
    pub name: &'static str,
    /// Where it starts unless the source says otherwise.
    pub origin: Address,
    /// Where its bytes may lie. A section with no range is thrown away, like debugging data.
    pub ranges: &'static [Range<u64>],
    pub space: AddressSpace,
}

struct Section<'a> {
    spec: &'static SectionSpec,
    counter: u64,
    /// How far from where they are loaded the next bytes will run.
    displacement: Address,
    /// One past the highest byte emitted.
    high_water: u64,
    /// The segment that the last bytes went into.
    segment: Option<usize>,
    /// Labels that wait for the next bytes, and move along if those are aligned first.
    floating: Vec<Token<'a>>,
    overflowed: bool,
}

pub(crate) struct Layout<'a> {
    specs: &'static [SectionSpec],
    sections: Vec<Section<'a>>,
    current: usize,
    emitted: usize,
    /// The serial numbers of the calls of [`Assembler::once_true`] that were true in any pass.
    latched: FxHashSet<u32>,
    latches: u32,
}

impl Layout<'_> {
    pub(crate) fn new(specs: &'static [SectionSpec]) -> Self {
        let section = |spec: &'static SectionSpec| Section {
            spec,
            counter: spec.origin.into(),
            displacement: 0,
            high_water: 0,
            segment: None,
            floating: Vec::new(),
            overflowed: false,
        };
        let sections = specs.iter().map(section).collect();
        Self { specs, sections, current: 0, emitted: 0, latched: FxHashSet::default(), latches: 0 }
    }

    pub(crate) fn begin_pass(&mut self) {
        *self = Self { latched: std::mem::take(&mut self.latched), ..Self::new(self.specs) };
    }

    pub(crate) fn is_floating(&self, name: &str) -> bool {
        self.sections.iter().flat_map(|section| &section.floating).any(|label| label.text == name)
    }
}

impl<'a> Assembler<'a> {
    fn current(&mut self) -> &mut Section<'a> {
        &mut self.layout.sections[self.layout.current]
    }

    /// The address at which the next byte will run.
    pub fn here(&self) -> Address {
        self.load_address().wrapping_add(self.layout.sections[self.layout.current].displacement)
    }

    /// Assembles what follows to run at `address`, without moving it.
    pub fn run_at(&mut self, address: Address) {
        self.current().displacement = address.wrapping_sub(self.load_address());
    }

    /// The address at which the next byte is loaded.
    pub fn load_address(&self) -> Address {
        self.layout.sections[self.layout.current].counter as Address
    }

    /// The current section, as an index into the dialect's list.
    pub fn section(&self) -> usize {
        self.layout.current
    }

    /// Goes on in another section, where that one left off.
    pub fn switch_to(&mut self, section: usize) {
        self.layout.current = section;
    }

    /// Goes on at another address in the current section.
    pub fn set_origin(&mut self, address: Address, span: Span) -> Parsed {
        let spec = self.current().spec;
        if !spec.ranges.iter().any(|range| range.contains(&address.into())) {
            let message = format!("{} is outside the {} section", spec.space.literal(address), spec.name);
            return Err(Diagnostic::error(span, message).with_note(spec.extent()).into());
        }
        self.settle_labels();
        self.current().counter = address.into();
        Ok(())
    }

    /// Goes on at an address of the dialect's choosing. If that is outside the section, emitting there is an error.
    pub fn move_to(&mut self, address: Address) {
        self.current().counter = address.into();
    }

    /// Defines a label at the current address.
    pub fn label(&mut self, name: Token<'a>) {
        let binding = if self.current().spec.ranges.is_empty() { Binding::Constant } else { Binding::Label };
        self.define(name, Value::address(self.here().into()), binding);
    }

    /// Defines a label at the next byte that is emitted or reserved, after any alignment.
    pub fn floating_label(&mut self, name: Token<'a>) {
        self.current().floating.push(name);
    }

    fn settle_labels(&mut self) {
        if self.current().floating.is_empty() {
            return;
        }
        for name in std::mem::take(&mut self.current().floating) {
            self.label(name);
        }
    }

    /// Defines the labels that still float at the end of a file.
    pub(crate) fn settle_all_labels(&mut self) {
        for section in (0..self.layout.sections.len()).rev() {
            self.switch_to(section);
            self.settle_labels();
        }
    }

    /// Skips to a multiple of `boundary`, which is not 0.
    pub fn align(&mut self, boundary: u64) {
        let section = self.current();
        section.counter = section.counter.next_multiple_of(boundary);
    }

    /// Skips `size` bytes.
    pub fn reserve(&mut self, size: u64, span: Span) -> Parsed {
        self.settle_labels();
        let section = self.current();
        let (spec, end) = (section.spec, section.counter.saturating_add(size));
        let range = spec.ranges.iter().find(|range| range.contains(&section.counter));
        let overhang = range.map_or(0, |range| end.saturating_sub(range.end));
        let too_much = || {
            Diagnostic::error(span, format!("{size} bytes do not fit in the {} section", spec.name))
                .with_note(spec.extent())
        };
        if overhang > MOST_OVERHANG || end > 1 << 32 {
            return Err(too_much().into());
        }
        if overhang > 0 {
            self.report(too_much().into_warning().with_note("using the part that does not fit is a fault"));
        }
        self.place(size, None);
        Ok(())
    }

    pub fn emit(&mut self, bytes: &[u8], content: Content) {
        self.settle_labels();
        let section = &mut self.layout.sections[self.layout.current];
        let (start, end) = (section.counter, section.counter + bytes.len() as u64);
        self.layout.emitted += bytes.len();
        if self.layout.emitted > MOST_BYTES {
            self.input.spend(bytes.len() >> 10, self.statement);
        }
        if section.spec.ranges.is_empty() || bytes.is_empty() {
            section.counter = end;
            return;
        }
        let fits = section.spec.ranges.iter().any(|range| range.start <= start && end <= range.end);
        if !fits || self.layout.emitted > MOST_BYTES {
            section.counter = end;
            return self.report_overflow();
        }
        let segments = &mut self.program.segments;
        let in_text = self.layout.current == 0 || content == Content::Code;
        let follows_on = |segment: &Segment| {
            let bridges =
                !self.is_loaded_as_written && content == Content::Data && segment.end() >= section.high_water;
            let gap = start.wrapping_sub(segment.end());
            segment.content == content && (gap == 0 || (bridges && gap <= SMALL_GAP))
        };
        let index = section.segment.filter(|&index| follows_on(&segments[index])).unwrap_or_else(|| {
            segments.push(Segment { address: start as Address, bytes: Vec::new(), content, in_text });
            segments.len() - 1
        });
        let segment = &mut segments[index];
        if segment.end() < start {
            segment.bytes.resize((start - u64::from(segment.address)) as usize, 0);
        }
        segment.bytes.extend_from_slice(bytes);
        (section.segment, section.high_water) = (Some(index), section.high_water.max(end));
        self.place(bytes.len() as u64, Some(content));
    }

    /// Emits `count` copies of `bytes` as data.
    pub fn emit_repeated(&mut self, bytes: &[u8], count: u64) {
        let size = count.saturating_mul(bytes.len() as u64);
        if size <= MOST_BYTES.saturating_sub(self.layout.emitted) as u64 {
            self.emit(&bytes.repeat(count as usize), Content::Data);
        } else {
            self.report_overflow();
        }
    }

    fn report_overflow(&mut self) {
        let section = self.current();
        let (spec, already) = (section.spec, std::mem::replace(&mut section.overflowed, true));
        if let (false, Some(span)) = (already, self.statement) {
            let error = Diagnostic::error(span, format!("this does not fit in the {} section", spec.name));
            self.report(error.with_note(spec.extent()));
        }
    }

    /// Ascribes the next `size` bytes to the current statement, and moves past them.
    fn place(&mut self, size: u64, content: Option<Content>) {
        let (address, expansion) = (self.load_address(), self.input.expansion());
        self.current().counter += size;
        let Some(span) = self.statement.filter(|_| size > 0 && !self.current().spec.ranges.is_empty()) else {
            return;
        };
        let size = size as u32;
        let continues = |last: &&mut Placed| {
            (last.span, last.expansion, last.content) == (span, expansion, content)
                && last.address.checked_add(last.size) == Some(address)
        };
        let placed = &mut self.program.placed;
        match placed.last_mut().filter(continues) {
            Some(last) => last.size += size,
            None => placed.push(Placed { address, size, item_size: size, content, span, expansion }),
        }
    }

    /// True if `condition` holds now, or held at this same point in an earlier pass.
    ///
    /// A choice between a short and a long form made this way only ever grows, so the layout settles.
    pub fn once_true(&mut self, condition: bool) -> bool {
        let serial = self.layout.latches;
        self.layout.latches += 1;
        if condition {
            self.layout.latched.insert(serial);
        }
        self.layout.latched.contains(&serial)
    }

    /// Reports the statements that share an address, once the source map is sorted.
    pub(crate) fn check_overlaps(&mut self, allows_data: bool, allows_code: bool) {
        let mut furthest: Option<&Placed> = None;
        let end = |placed: &Placed| placed.range().end;
        for placed in self.program.placed.iter().filter(|placed| placed.content.is_some()) {
            if let Some(other) = furthest.filter(|other| end(other) > placed.address.into()) {
                let address = self.program.space.literal(placed.address);
                let problem =
                    Diagnostic::error(placed.span, format!("two statements fill address {address}"))
                        .with_related(other.span, "the other one")
                        .with_help("move one of them to another address");
                let both_data = placed.content == Some(Content::Data) && other.content == placed.content;
                let is_allowed = allows_data && (both_data || allows_code || self.is_loaded_as_written);
                self.reports.add(if is_allowed { problem.into_warning() } else { problem });
            }
            furthest = furthest.filter(|other| end(other) > end(placed)).or(Some(placed));
        }
    }
}

impl SectionSpec {
    fn extent(&self) -> String {
        let Some(range) = self.ranges.first() else {
            return format!("the {} section holds nothing", self.name);
        };
        let [first, last] = [range.start, range.end - 1].map(|end| self.space.literal(end as Address));
        format!("the {} section goes from {first} to {last}", self.name)
    }
}
