//! The directives that choose a device and map its pages.

use asmlab_asm::{Assembler, Parsed, Token, span_of};
use asmlab_core::Diagnostic;
use asmlab_core::text::quoted;

use super::{Geometry, MEMORY, Overrun};
use crate::asm::Language;
use crate::asm::directives::leading_name;
use crate::asm::operands::Command;
use crate::spectrum;

const MOST_DEVICES: usize = 32;

/// Each known device's name, the size and number of its pages, and those that it starts with.
#[rustfmt::skip]
pub(super) const KNOWN: [(&str, usize, usize, &[usize]); 13] = [
    ("ZXSPECTRUM48", 0x4000, 4, &[0, 1, 2, 3]), ("ZXSPECTRUM128", 0x4000, 8, ZX128), ("ZXSPECTRUM256", 0x4000, 16, ZX128),
    ("ZXSPECTRUM512", 0x4000, 32, ZX128), ("ZXSPECTRUM1024", 0x4000, 64, ZX128), ("ZXSPECTRUM2048", 0x4000, 128, ZX128),
    ("ZXSPECTRUM4096", 0x4000, 256, ZX128), ("ZXSPECTRUM8192", 0x4000, 512, ZX128),
    ("ZXSPECTRUMNEXT", 0x2000, 224, &[14, 15, 10, 11, 4, 5, 0, 1]), ("NOSLOT64K", MEMORY, 32, &[0]),
    ("AMSTRADCPC464", 0x4000, 4, &[0, 1, 2, 3]), ("AMSTRADCPC6128", 0x4000, 8, &[0, 1, 2, 3]),
    ("AMSTRADCPCPLUS", 0x4000, 32, &[0, 1, 2, 3]),
];
const ZX128: &[usize] = &[7, 5, 2, 0];

impl Language {
    /// `device name, ramtop`.
    pub(in crate::asm::sjasmplus) fn choose_device<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        word: Token<'a>,
        operands: &[Token<'a>],
    ) -> Parsed {
        let (name, ramtop) = leading_name(word, operands)?;
        let upper = name.text.to_ascii_uppercase();
        if upper == "NONE" {
            self.sjasmplus.devices.current = None;
            self.sjasmplus.devices.chosen.push(None);
            return Ok(());
        }
        let known =
            KNOWN.into_iter().find(|(own, ..)| *own == upper).map(|(name, page_size, pages, mapping)| {
                Geometry { name: name.to_owned(), page_size, pages, mapping: mapping.to_vec(), ramtop: None }
            });
        let own = || self.sjasmplus.devices.own.iter().find(|own| own.name == upper).cloned();
        let unknown = || {
            name.blame("is no device")
                .with_optional_help(asm.did_you_mean(&upper, KNOWN.map(|(name, ..)| name)))
        };
        let mut geometry = known.or_else(own).ok_or_else(unknown)?;
        let ramtop = match if ramtop.is_empty() {
            spectrum::USUAL_RAMTOP.into()
        } else {
            self.value(asm, ramtop)?.number
        } {
            -1 => None,
            number @ 0x5d00..=0xffff => Some(number as u16),
            _ => return Err(Diagnostic::error(span_of(ramtop), "RAMTOP goes from 0x5d00 to 0xffff").into()),
        };
        geometry.ramtop = ramtop.filter(|_| geometry.is_spectrum());
        self.sjasmplus.devices.chosen.push(Some(geometry.clone()));
        self.sjasmplus.devices.select(geometry);
        self.start_afresh_in_slot(asm);
        self.record_device(asm);
        Ok(())
    }

    /// `defdevice name, size of a page, pages, first pages`.
    pub(in crate::asm::sjasmplus) fn define_device<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        command: Command<'_, 'a>,
    ) -> Parsed {
        let (name, rest) = leading_name(command.word, command.operands)?;
        let numbers = self.numbers(
            asm,
            Command { operands: rest, ..command },
            2..=258,
            "a size and a number of pages",
        )?;
        let (page_size @ 0x100..=0x1_0000, pages @ 1..=1024) = (numbers[0], numbers[1]) else {
            return Err(Diagnostic::error(
                span_of(rest),
                "a device has 1 to 1024 pages, of 256 to 65536 bytes",
            )
            .into());
        };
        let mut last = -1;
        let mapping = (0..MEMORY.div_ceil(page_size as usize)).map(|slot| {
            last = numbers
                .get(2 + slot)
                .copied()
                .filter(|page| (0..pages).contains(page))
                .unwrap_or((last + 1).min(pages - 1));
            last as usize
        });
        let (upper, mapping) = (name.text.to_ascii_uppercase(), mapping.collect());
        let own = &mut self.sjasmplus.devices.own;
        own.retain(|other| other.name != upper);
        if own.len() == MOST_DEVICES {
            return Err(name.blame(&format!("is one device too many: the limit is {MOST_DEVICES}")).into());
        }
        own.push(Geometry {
            name: upper,
            page_size: page_size as usize,
            pages: pages as usize,
            mapping,
            ramtop: None,
        });
        Ok(())
    }

    pub(in crate::asm::sjasmplus) fn page_number<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        word: Token<'a>,
        operand: &[Token<'a>],
    ) -> Parsed<usize> {
        let (number, geometry) = (self.value(asm, operand)?.number, &self.device(word)?.geometry);
        let message = || {
            format!(
                "the pages of {} go from 0 to {}, and this is {number}",
                quoted(&geometry.name),
                geometry.pages - 1
            )
        };
        Ok(usize::try_from(number)
            .ok()
            .filter(|&page| page < geometry.pages)
            .ok_or_else(|| Diagnostic::error(span_of(operand), message()))?)
    }

    /// A slot, by its number or its address.
    fn slot_number(&mut self, word: Token, number: i64) -> Parsed<usize> {
        let geometry = &self.device(word)?.geometry;
        let (slots, size) = (geometry.mapping.len(), geometry.page_size);
        let slot = (0..slots).find(|&slot| [slot, slot * size].map(|it| it as i64).contains(&number));
        Ok(slot.ok_or_else(|| {
            word.blame(&format!("takes a slot from 0 to {}, or the address of one", slots - 1))
        })?)
    }

    pub(in crate::asm::sjasmplus) fn choose_slot<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        word: Token<'a>,
        operand: &[Token<'a>],
    ) -> Parsed {
        let number = self.value(asm, operand)?.number;
        self.device(word)?.slot = self.slot_number(word, number)?;
        Ok(())
    }

    pub(in crate::asm::sjasmplus) fn map_page<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        word: Token<'a>,
        operand: &[Token<'a>],
    ) -> Parsed {
        let page = self.page_number(asm, word, operand)?;
        let device = self.device(word)?;
        device.geometry.mapping[device.slot] = page;
        self.start_afresh_in_slot(asm);
        Ok(())
    }

    /// `disp address, page`.
    pub(in crate::asm::sjasmplus) fn set_running_page(&mut self, page: Option<usize>) {
        self.sjasmplus.devices.running_page = page.map(|page| page as i64);
    }

    /// `mmu first last, page, address`, where `e`, `w` or `n` may stand for the last slot.
    pub(in crate::asm::sjasmplus) fn map_pages<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        command: Command<'_, 'a>,
    ) -> Parsed {
        let (word, operands) = (command.word, command.between(2..=3, "a slot and a page")?);
        let (first, rest) = self.leading_value(asm, operands[0])?;
        let overrun = match asm.spell(rest).to_ascii_lowercase().as_str() {
            "e" => Overrun::Error,
            "w" => Overrun::Warning,
            "n" => Overrun::NextPage,
            _ => Overrun::GoesOn,
        };
        let last = if rest.is_empty() || overrun != Overrun::GoesOn { first } else { self.value(asm, rest)? };
        let slots = self.slot_number(word, first.number)?..=self.slot_number(word, last.number)?;
        let page = self.page_number(asm, word, operands[1])?;
        let device = self.device(word)?;
        if slots.is_empty() || page + slots.clone().count() > device.geometry.pages {
            return Err(Diagnostic::error(
                span_of(command.operands),
                "the device has no such run of slots and pages",
            )
            .into());
        }
        for (slot, page) in slots.zip(page..) {
            (device.geometry.mapping[slot], device.overruns[slot]) = (page, overrun);
        }
        self.jump_to(asm, asm.load_address() % MEMORY as u32);
        operands.get(2).map(|address| self.set_origin(asm, address)).transpose()?;
        self.start_afresh_in_slot(asm);
        Ok(())
    }
}
