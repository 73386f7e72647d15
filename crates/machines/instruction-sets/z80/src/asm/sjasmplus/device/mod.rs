//! Devices: memory in pages, which are mapped into the slots of the processor's 64 KiB.

mod directives;

use std::hash::BuildHasher;
use std::ops::Range;

use asmlab_asm::{Assembler, Parsed, Token};
use asmlab_core::{Content, Diagnostic, Span};
use rustc_hash::FxBuildHasher;

use crate::asm::Language;
use crate::spectrum;

pub(super) const MEMORY: usize = 0x1_0000;
/// The page of what lies in no device.
pub(super) const NO_PAGE: i64 = 0x7f00;
const OUT_OF_BOUNDS: i64 = 0x7f80;
const END: &str = "the devices at the end";

#[derive(Clone, Hash)]
pub(in crate::asm) struct Geometry {
    pub(super) name: String,
    pub(in crate::asm) page_size: usize,
    pub(in crate::asm) pages: usize,
    /// The page in each slot.
    pub(in crate::asm) mapping: Vec<usize>,
    /// The top of BASIC's memory, if the device starts as a Spectrum that runs BASIC.
    pub(super) ramtop: Option<u16>,
}

/// What happens when bytes run past the end of a slot.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Overrun {
    #[default]
    GoesOn,
    Warning,
    Error,
    /// The next page takes the slot, and the address goes back to its start.
    NextPage,
}

pub(super) struct Device {
    pub(super) geometry: Geometry,
    pub(super) memory: Vec<u8>,
    /// The slot that `page` changes.
    slot: usize,
    overruns: Vec<Overrun>,
    /// The slot that the last bytes went into.
    filling: Option<usize>,
}

#[derive(Default)]
pub(super) struct Devices {
    all: Vec<Device>,
    current: Option<usize>,
    /// Those of `defdevice`, in any pass, as a source may use one before it defines it.
    own: Vec<Geometry>,
    /// The device of each `device` so far.
    chosen: Vec<Option<Geometry>>,
    /// The page that `disp` has named.
    running_page: Option<i64>,
    pub(super) has_hidden_bytes: bool,
    /// A source with just one `device` has it from its start.
    from_start: Option<Geometry>,
    /// The device as the last pass left it. The program's memory shows the pages that are mapped there.
    at_end: Option<Geometry>,
    has_begun: bool,
}

impl Geometry {
    /// Whether it has the pages that a Spectrum's snapshot or tape needs. One from `defdevice` may not, whatever its
    /// name.
    pub(super) fn is_spectrum(&self) -> bool {
        let is_built_in = directives::KNOWN.iter().any(|(name, ..)| *name == self.name);
        is_built_in && self.name.starts_with("ZXSPECTRUM") && self.page_size == spectrum::PAGE
    }
}

impl Device {
    fn new(geometry: Geometry) -> Self {
        let (slots, memory) = (geometry.mapping.len(), vec![0; geometry.page_size * geometry.pages]);
        let mut device =
            Self { geometry, memory, slot: slots - 1, overruns: vec![Overrun::GoesOn; slots], filling: None };
        if let Some(ramtop) = device.geometry.ramtop {
            for (slot, bytes) in spectrum::fresh_memory(ramtop).chunks(spectrum::PAGE).enumerate().skip(1) {
                let start = device.offset(slot * spectrum::PAGE);
                device.memory[start..][..bytes.len()].copy_from_slice(bytes);
            }
        }
        device
    }

    fn offset(&self, address: usize) -> usize {
        let size = self.geometry.page_size;
        self.geometry.mapping[address / size] * size + address % size
    }

    pub(super) fn read(&self, addresses: Range<usize>) -> Vec<u8> {
        addresses.map(|address| self.memory[self.offset(address)]).collect()
    }

    pub(super) fn page(&self, number: usize) -> &[u8] {
        &self.memory[number * self.geometry.page_size..][..self.geometry.page_size]
    }
}

impl Devices {
    pub(super) fn renewed(&mut self) -> Self {
        let from_start = if let [only] = &self.chosen[..] { only.clone() } else { None };
        let own = self.own.clone();
        Self {
            own,
            from_start,
            at_end: self.current.map(|index| self.all[index].geometry.clone()),
            ..Self::default()
        }
    }

    pub(super) fn is_any_chosen(&self) -> bool {
        !self.all.is_empty()
    }

    fn select(&mut self, geometry: Geometry) {
        let known = self.all.iter().position(|device| device.geometry.name == geometry.name);
        self.current = Some(known.unwrap_or(self.all.len()));
        self.all.extend(known.is_none().then(|| Device::new(geometry)));
    }

    /// Notes the devices that the next pass would start from, so that the engine makes another pass if they have
    /// changed.
    pub(super) fn note_end(&mut self, asm: &mut Assembler, span: Span) {
        let Self { from_start, at_end, .. } = self.renewed();
        if self.is_any_chosen() || !self.own.is_empty() {
            asm.note(END, FxBuildHasher.hash_one((from_start, at_end)).cast_signed(), span);
        }
    }
}

impl Language {
    pub(super) fn has_device(&self) -> bool {
        self.sjasmplus.devices.current.is_some()
    }

    fn current_device(&self) -> Option<&Device> {
        self.sjasmplus.devices.current.map(|index| &self.sjasmplus.devices.all[index])
    }

    pub(in crate::asm) fn geometry(&self) -> Option<&Geometry> {
        self.current_device().map(|device| &device.geometry)
    }

    /// The device, which `word` needs.
    pub(super) fn device(&mut self, word: Token) -> Parsed<&mut Device> {
        let lack = || {
            word.blame("needs a device")
                .with_help("start the source with `device zxspectrum48` or `device noslot64k`")
        };
        let devices = &mut self.sjasmplus.devices;
        Ok(&mut devices.all[devices.current.ok_or_else(lack)?])
    }

    pub(in crate::asm) fn page_at(&self, address: i64) -> i64 {
        let Some(geometry) = self.geometry() else { return NO_PAGE };
        let slot = usize::try_from(address)
            .ok()
            .filter(|&address| address < MEMORY)
            .map(|it| it / geometry.page_size);
        slot.map_or(OUT_OF_BOUNDS, |slot| geometry.mapping[slot] as i64)
    }

    /// The page in which the next byte will run.
    pub(in crate::asm) fn running_page(&self, asm: &Assembler) -> i64 {
        let named = self.sjasmplus.devices.running_page.filter(|_| self.layout.is_in_phase);
        named.unwrap_or_else(|| self.page_at(asm.here().min(MEMORY as u32 - 1).into()))
    }

    /// Goes on in the next page, if the bytes so far have filled a slot that asks for that.
    pub(super) fn settle_in_slot(&mut self, asm: &mut Assembler, span: Span) {
        let devices = &mut self.sjasmplus.devices;
        if !std::mem::replace(&mut devices.has_begun, true) {
            asm.recall(END);
            devices.from_start.clone().into_iter().for_each(|geometry| devices.select(geometry));
        }
        let Some(device) = devices.current.map(|index| &mut devices.all[index]) else { return };
        let (size, address) = (device.geometry.page_size, asm.load_address() as usize);
        let is_full =
            |&slot: &usize| device.overruns[slot] == Overrun::NextPage && address == (slot + 1) * size;
        let Some(slot) = device.filling.filter(is_full) else { return };
        if device.geometry.mapping[slot] + 1 == device.geometry.pages {
            device.overruns[slot] = Overrun::GoesOn;
            return asm.report(Diagnostic::error(span, "the device has no more pages to go on in"));
        }
        device.geometry.mapping[slot] += 1;
        self.jump_to(asm, (slot * size) as u32);
    }

    /// Goes on loading at another address. Within `disp`, the address at which code runs stays.
    fn jump_to(&self, asm: &mut Assembler, address: u32) {
        let here = asm.here();
        asm.move_to(address);
        asm.run_at(if self.layout.is_in_phase { here } else { address });
    }

    /// Puts bytes into the device and the program. With `keeps_memory`, the device's stay as they are.
    pub(in crate::asm) fn emit_to_device(
        &mut self,
        asm: &mut Assembler,
        mut bytes: &[u8],
        content: Content,
        keeps_memory: bool,
    ) {
        let Some((span, _)) = asm.whereabouts() else { return };
        while !bytes.is_empty() {
            self.settle_in_slot(asm, span);
            if asm.load_address() as usize >= MEMORY {
                let problem = Diagnostic::error(span, "this runs past the end of memory");
                // In a trial this stays an error, so that wrapping round never makes sjasmplus the chosen tool.
                asm.report(if self.has_device() || matches!(self.wish, crate::asm::Wish::Trial(_)) {
                    problem
                } else {
                    problem.into_warning().with_note("the address goes back to 0")
                });
                self.jump_to(asm, 0);
            }
            let (address, devices) = (asm.load_address() as usize, &mut self.sjasmplus.devices);
            let device = devices.current.map(|index| &mut devices.all[index]);
            let size = device.as_ref().map_or(MEMORY, |device| device.geometry.page_size);
            let (piece, rest) = bytes.split_at(bytes.len().min(size - address % size).min(MEMORY - address));
            let (slot, mut is_shown) = (address / size, true);
            if let Some(device) = device {
                let problem = || Diagnostic::error(span, "this runs past the end of its slot");
                match device
                    .filling
                    .replace(slot)
                    .filter(|&last| last != slot)
                    .map(|last| device.overruns[last])
                {
                    Some(Overrun::Error) => asm.report(problem()),
                    Some(Overrun::Warning) => asm.report(problem().into_warning()),
                    _ => {}
                }
                let start = device.offset(address);
                if !keeps_memory {
                    device.memory[start..][..piece.len()].copy_from_slice(piece);
                }
                let at_end = devices.at_end.as_ref().filter(|last| last.name == device.geometry.name);
                is_shown =
                    at_end.is_none_or(|last| last.mapping.get(slot) == device.geometry.mapping.get(slot));
            }
            if is_shown {
                self.emit_to_program(asm, piece, content);
            } else {
                devices.has_hidden_bytes = true;
                asm.charge(piece.len() / 8, span);
                asm.move_to((address + piece.len()) as u32);
            }
            bytes = rest;
        }
    }

    /// Notes that the address was moved on purpose, so that the next bytes do not count as running past the end of a
    /// slot.
    pub(super) fn start_afresh_in_slot(&mut self, asm: &Assembler) {
        let devices = &mut self.sjasmplus.devices;
        if let Some(device) = devices.current.map(|index| &mut devices.all[index]) {
            device.filling = Some((asm.load_address() as usize).min(MEMORY - 1) / device.geometry.page_size);
        }
    }
}
