//! sjasmplus's SLD file, version 1, from which DeZog learns the lines, the labels and the pages.

use std::fmt::Write;

use asmlab_asm::{Assembler, Binding, Kind, Parsed, Token, Value};
use asmlab_core::{ExpansionId, Placed, Program, Span};

use super::Language;
use super::directives::is_spelt;

/// A source with no device has the memory of `noslot64k`.
const WHOLE_MEMORY: &str = "pages.size:65536,pages.count:32,slots.count:1,slots.adr:0";

#[derive(Default)]
pub(super) struct Sld {
    records: Vec<Record>,
    /// The words that make a comment matter to the debugger.
    keywords: Vec<String>,
}

struct Record {
    place: (Span, Option<ExpansionId>),
    page: i64,
    value: i64,
    what: What,
}

enum What {
    /// A statement, whose comments may have a keyword.
    Statement,
    Instruction,
    Device(String),
    /// Its full name, and that in three parts: the module, the main label and the local one.
    Label {
        full: String,
        parts: String,
        is_constant: bool,
    },
    Module(String),
}

impl Language {
    fn record(&mut self, asm: &Assembler, value: i64, what: impl FnOnce(&Self) -> What) {
        let Some(place) = self.sld.as_ref().and(asm.whereabouts()) else { return };
        let what = what(self);
        let page = match what {
            What::Device(_) | What::Module(_) | What::Label { is_constant: true, .. } => -1,
            _ if self.geometry().is_none() => 0,
            _ => self.running_page(asm),
        };
        self.sld
            .iter_mut()
            .zip([what])
            .for_each(|(sld, what)| sld.records.push(Record { place, page, value, what }));
    }

    pub(super) fn record_statement(&mut self, asm: &Assembler) {
        self.record(asm, asm.here().into(), |_| What::Statement);
    }

    pub(super) fn record_instruction(&mut self, asm: &Assembler) {
        self.record(asm, asm.here().into(), |_| What::Instruction);
    }

    pub(super) fn record_device(&mut self, asm: &Assembler) {
        self.record(asm, -1, |it| {
            What::Device(it.geometry().map_or(WHOLE_MEMORY.to_owned(), |geometry| {
                let (size, slots) = (geometry.page_size, geometry.mapping.len());
                let starts = Vec::from_iter((0..slots).map(|slot| (slot * size).to_string())).join(",");
                format!(
                    "pages.size:{size},pages.count:{},slots.count:{slots},slots.adr:{starts}",
                    geometry.pages
                )
            }))
        });
    }

    /// `mark` is `+module` or `+endmod`.
    pub(super) fn record_module(&mut self, asm: &Assembler, mark: &str) {
        self.record(asm, asm.here().into(), |it| {
            What::Module(format!("{},,,{mark}", it.file.names.module().trim_end_matches('.')))
        });
    }

    pub(super) fn record_name(
        &mut self,
        asm: &Assembler,
        written: &str,
        full: &str,
        value: Value,
        binding: Binding,
    ) {
        if binding == Binding::Variable {
            return;
        }
        self.record(asm, value.number, |it| {
            let module =
                Some(it.file.names.module()).filter(|module| full.starts_with(module)).unwrap_or_default();
            let own = &full[module.len()..];
            let parts = match own.strip_suffix(written).filter(|_| written.starts_with('.')) {
                Some(main) => format!("{},{main},{},+local", module.trim_end_matches('.'), &written[1..]),
                None => format!("{},{own},", module.trim_end_matches('.')),
            };
            What::Label { full: full.to_owned(), parts, is_constant: binding == Binding::Constant }
        });
    }

    /// `sldopt comment words`.
    pub(super) fn record_keywords(&mut self, operands: &[Token]) -> Parsed {
        if let (Some(sld), [kind, words @ ..]) = (&mut self.sld, operands)
            && is_spelt(*kind, "comment")
        {
            sld.keywords
                .extend(words.iter().filter(|word| word.kind == Kind::Name).map(|word| word.text.to_owned()));
        }
        Ok(())
    }

    pub(super) fn sld_text(&self, program: &Program) -> Option<String> {
        let Sld { records, keywords } = self.sld.as_ref()?;
        let mut text = "|SLD.data.version|1\n".to_owned();
        if !keywords.is_empty() {
            text += &format!("||K|KEYWORDS|{}\n", keywords.join(","));
        }
        let has_device = records.iter().any(|record| matches!(record.what, What::Device(_)));
        let device = records.first().filter(|_| !has_device).map(|first| Record {
            page: -1,
            value: -1,
            what: What::Device(WHOLE_MEMORY.to_owned()),
            ..*first
        });
        let mut last_line = None;
        for Record { place: (span, expansion), page, value, what } in device.iter().chain(records) {
            let placed = Placed {
                address: 0,
                size: 0,
                item_size: 0,
                content: None,
                span: *span,
                expansion: *expansion,
            };
            let (site, file, own_line) = (
                program.visible_site(&placed),
                program.sources.file(span.file),
                program.sources.line_of(*span),
            );
            let mut write = |line: usize, kind: char, data: &str| {
                let (used, defined) =
                    if site == *span { (line, 0) } else { (program.sources.line_of(site), line) };
                let (outer, inner) = (
                    &program.sources.file(site.file).name,
                    if site.file == span.file { "" } else { &file.name },
                );
                _ = writeln!(text, "{outer}|{used}|{inner}|{defined}|{page}|{value}|{kind}|{data}");
            };
            match what {
                What::Instruction => write(own_line, 'T', ""),
                What::Device(layout) => write(own_line, 'Z', layout),
                What::Module(parts) => write(own_line, 'L', parts),
                What::Label { full, parts, is_constant } => {
                    write(own_line, if *is_constant { 'D' } else { 'F' }, full);
                    let marks = [(*is_constant, ",+equ"), (self.sjasmplus.is_used(full), ",+used")];
                    write(
                        own_line,
                        'L',
                        &marks
                            .iter()
                            .filter(|(holds, _)| *holds)
                            .fold(parts.clone(), |all, (_, mark)| all + mark),
                    );
                }
                What::Statement
                    if keywords.is_empty()
                        || last_line.replace((span.file, own_line, *expansion))
                            == Some((span.file, own_line, *expansion)) => {}
                What::Statement => {
                    let line = |number: usize| &file.text[file.line_range(number)];
                    let is_bare = |&number: &usize| {
                        line(number).trim_start().chars().next().is_none_or(|first| first == ';')
                    };
                    for number in
                        (1..own_line).rev().take_while(is_bare).last().unwrap_or(own_line)..=own_line
                    {
                        let comment = comment_of(line(number))
                            .filter(|comment| keywords.iter().any(|word| comment.contains(word)));
                        comment.into_iter().for_each(|comment| write(number, 'K', comment));
                    }
                }
            }
        }
        Some(text)
    }
}

fn comment_of(line: &str) -> Option<&str> {
    let is_outside_strings = |&(at, _): &(usize, &str)| {
        line[..at].matches('"').count().is_multiple_of(2) && !line[..at].ends_with('\'')
            || line[..at].ends_with("af'")
    };
    line.match_indices(';').find(is_outside_strings).map(|(at, _)| &line[at..])
}
