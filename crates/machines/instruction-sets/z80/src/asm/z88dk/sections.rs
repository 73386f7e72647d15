//! Sections. They lie in the order in which they are first named, each after the last unless it has an `org`.

use asmlab_asm::{Assembler, Parsed, Token, Value, span_of};
use asmlab_core::image::Parts;
use asmlab_core::{Address, Diagnostic, Program, Span};
use rustc_hash::FxHashMap;

use crate::asm::Language;
use crate::asm::operands::Command;

#[derive(Default)]
pub(in crate::asm) struct Sections {
    all: Vec<Section>,
    by_name: FxHashMap<String, usize>,
    current: Option<usize>,
}

#[derive(Default)]
struct Section {
    name: String,
    /// Where the last pass put it.
    base: Address,
    bytes: Vec<u8>,
    /// Its `org`, and the module that has it.
    origin: Option<(Address, usize, Span)>,
    /// Whether `org -1` makes it start a file.
    is_split: bool,
    alignment: Address,
    /// The last module to enter it, and how many bytes those before had put there.
    piece: (usize, usize),
}

/// The name of a note about a section, or with no name about the whole program.
fn bound(which: &str, section: &str) -> String {
    format!("the {which} of section {section}")
}

impl Sections {
    pub(in crate::asm) fn keep(&mut self, bytes: &[u8]) {
        // More than fits is an error, which the engine reports.
        if let Some(section) =
            self.current.map(|index| &mut self.all[index]).filter(|it| it.bytes.len() <= 1 << 16)
        {
            section.bytes.extend_from_slice(bytes);
        }
    }

    /// Whether several have an address of their own, as the banks of one machine do.
    pub(in crate::asm) fn has_several_origins(&self) -> bool {
        self.all.iter().filter(|section| section.origin.is_some()).count() > 1
    }
}

impl Language {
    pub(super) fn enter_section(&mut self, asm: &mut Assembler, name: &str) {
        let sections = &mut self.sections;
        let index = *sections.by_name.entry(name.to_owned()).or_insert(sections.all.len());
        if index == sections.all.len() {
            let base = asm.recall(&bound("start", name)).unwrap_or(0) as Address;
            sections.all.push(Section { name: name.to_owned(), base, alignment: 1, ..Section::default() });
        }
        sections.current = Some(index);
        let section = &mut sections.all[index];
        if section.piece.0 != self.layout.modules {
            section.piece = (self.layout.modules, section.bytes.len());
        }
        let address = section.base + section.bytes.len() as Address;
        asm.move_to(address);
        asm.run_at(address);
    }

    /// `org`, which places the whole section, wherever in it the directive stands.
    pub(super) fn set_section_origin<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        operand: &[Token<'a>],
    ) -> Parsed {
        let (address, span) = (self.within(asm, operand, -1..=0xff_ffff, "an address")?, span_of(operand));
        let section = &mut self.sections.all[self.sections.current.unwrap_or(0)];
        match section.origin {
            Some((_, module, first)) if module == self.layout.modules => {
                let error = Diagnostic::error(span, "this section has two origins")
                    .with_related(first, "the other one");
                return Err(error.with_help("start another section for each `org`").into());
            }
            _ if address < 0 => section.is_split = true,
            // Above 16 bits stands the number of a bank.
            _ => section.origin = Some((address as Address & 0xffff, self.layout.modules, span)),
        }
        Ok(())
    }

    /// At the start of a module's piece `align` moves the whole section. Elsewhere it pads, counting from that start.
    pub(super) fn align_in_section<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        command: Command<'_, 'a>,
    ) -> Parsed {
        let index = self.sections.current.unwrap_or(0);
        let Section { base, ref bytes, piece: (_, start), .. } = self.sections.all[index];
        if bytes.len() > start {
            let is_phased = asm.here() != base + bytes.len() as Address;
            return self.align(asm, command, if is_phased { 0 } else { base + start as Address });
        }
        self.sections.all[index].alignment =
            self.within(asm, command.at_most(2, "a boundary")?[0], 1..=0xffff, "a boundary")? as Address;
        Ok(())
    }

    /// The value of `__name_head`, `__name_tail` or `__name_size`, which the linker defines.
    pub(super) fn section_bound<'a>(&self, asm: &mut Assembler<'a>, name: Token<'a>) -> Option<Value> {
        let (section, which) = name.text.strip_prefix('_')?.rsplit_once('_')?;
        let section = if section.is_empty() { " all" } else { section.strip_prefix('_')? };
        let mut recall = |which| asm.recall(&bound(which, section));
        match which {
            "head" => recall("start").map(Value::address),
            "tail" => recall("end").map(Value::address),
            "size" => recall("end").zip(recall("start")).map(|(end, start)| Value::constant(end - start)),
            _ => None,
        }
    }

    pub(in crate::asm) fn end_z88dk_file(&mut self, asm: &mut Assembler, span: Span, is_last: bool) {
        self.report_open_table(asm);
        if !is_last {
            return;
        }
        let given = self.link_addresses.iter().flatten().next().map(|address| Address::from(address.code));
        let (mut address, mut first) = (given.unwrap_or(self.origin.into()), None);
        for (index, section) in self.sections.all.iter().enumerate() {
            address = match section.origin.filter(|_| index > 0 || given.is_none()) {
                Some((origin, ..)) => origin,
                None if section.bytes.is_empty() => address,
                None => address.next_multiple_of(section.alignment),
            };
            first.get_or_insert(address);
            asm.note(&bound("start", &section.name), address.into(), span);
            address = (address + section.bytes.len() as Address).min(1 << 20);
            // The padding before an aligned section counts as part of this one.
            let next = self
                .sections
                .all
                .get(index + 1)
                .filter(|next| next.origin.is_none() && !next.bytes.is_empty());
            address = address.next_multiple_of(next.map_or(1, |next| next.alignment));
            asm.note(&bound("end", &section.name), address.into(), span);
        }
        asm.note(&bound("start", " all"), first.unwrap_or(0).into(), span);
        asm.note(&bound("end", " all"), address.into(), span);
    }

    /// z80asm starts another file at each named section that has an `org`.
    pub(in crate::asm) fn finish_z88dk(&mut self, program: &mut Program) {
        let mut parts: Vec<(String, Address, Vec<u8>)> = Vec::new();
        for section in &self.sections.all {
            match parts.last_mut().filter(|_| section.origin.is_none() && !section.is_split) {
                Some(_) if section.bytes.is_empty() => {}
                Some((_, base, bytes)) => {
                    bytes.resize(section.base.saturating_sub(*base) as usize, 0);
                    bytes.extend(&section.bytes);
                }
                None => parts.push((section.name.clone(), section.base, section.bytes.clone())),
            }
        }
        parts.retain(|(.., bytes)| !bytes.is_empty());
        program.entry = parts.first().map_or(program.entry, |&(_, base, _)| base);
        program.own.set(Parts(parts.into_iter().map(|(name, _, bytes)| (name, bytes)).collect()));
    }
}
