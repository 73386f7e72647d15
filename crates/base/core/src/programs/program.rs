//! An assembled program, and the map from its addresses back to its source.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::text::parse_number;
use crate::{Address, AddressSpace, Bitmap, Diagnostic, Encoding, Extent, FileId, OwnData, Sources, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Code,
    /// Anything else.
    Data,
}

/// Bytes to load at an address.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Segment {
    /// Where the first byte goes.
    pub address: Address,
    pub bytes: Vec<u8>,
    pub content: Content,
    /// Whether they lie in the section for code, as a table between two subroutines does.
    pub in_text: bool,
}

impl Segment {
    /// One past the last address, which may be 2^32.
    pub fn end(&self) -> u64 {
        u64::from(self.address) + self.bytes.len() as u64
    }

    /// The addresses that it fills.
    #[inline]
    pub fn range(&self) -> Range<u64> {
        self.address.into()..self.end()
    }
}

#[derive(Clone, Debug)]
pub struct Symbol {
    pub name: String,
    pub address: Address,
    /// Whether other files can see it.
    pub global: bool,
}

/// What a definition makes of a name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Meaning {
    Label(Address),
    Constant(i64),
    /// A number that may be set again.
    Counter(i64),
    /// It is replaced by this text.
    Text(String),
    Macro,
    /// A variable or a function of a compiled language, with its type.
    Typed(String),
}

/// An index into [`Program::expansions`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExpansionId(pub u32);

/// How lines came to be read away from where they stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExpansionKind {
    /// A macro was used.
    Macro,
    /// A block was repeated.
    Repeat,
    /// A file was included.
    Include,
}

/// One link in the chain of macros and includes that led to a line.
#[derive(Clone, Copy, Debug)]
pub struct Expansion {
    pub kind: ExpansionKind,
    pub site: Span,
    /// The expansion in which that statement stands.
    pub parent: Option<ExpansionId>,
}

/// The memory that one statement filled or reserved.
#[derive(Clone, Copy, Debug)]
pub struct Placed {
    pub address: Address,
    pub size: u32,
    /// The bytes in the first item, of a statement that lists several.
    pub item_size: u32,
    /// What they are; `None` for space that was only reserved.
    pub content: Option<Content>,
    pub span: Span,
    pub expansion: Option<ExpansionId>,
}

impl Placed {
    /// The addresses that it takes up, which may end at 2^32.
    #[inline]
    pub fn range(&self) -> Range<u64> {
        self.address.into()..u64::from(self.address) + u64::from(self.size)
    }
}

/// What an assembler makes and a machine boots.
#[derive(Clone, Debug, Default)]
pub struct Program {
    /// The bytes to load. Where two segments overlap, the later one wins.
    pub segments: Vec<Segment>,
    /// Where execution starts.
    pub entry: Address,
    pub space: AddressSpace,
    /// The labels, by address.
    pub symbols: Vec<Symbol>,
    /// What the symbols of an executable stand for, by address.
    pub extents: Vec<Extent>,
    /// The names of places in memory, if that is apart from the code.
    pub variables: Vec<Symbol>,
    /// The other names that the sources define, in no order, each with the number or the text that it stands for.
    pub constants: Vec<(String, String)>,
    /// What each statement made, by address.
    pub placed: Vec<Placed>,
    /// The macro uses and includes that [`Placed::expansion`] refers to.
    pub expansions: Vec<Expansion>,
    pub sources: Sources,
    /// The encoding of its strings, once one has a character beyond ASCII in the bytes of its file.
    pub encoding: Option<&'static Encoding>,
    /// The comments that start with `@`, which are addressed to tools, each from that sign on.
    pub pragmas: Vec<Span>,
    /// From each use of a name to its definition, if [`crate::AssembleOptions::records_references`] is set.
    pub references: BTreeMap<Span, Span>,
    /// Each name where it is defined, under the same condition.
    pub definitions: BTreeMap<Span, Meaning>,
    /// The mnemonic that the assembler took each instruction for, which its bytes may not tell, if
    /// [`crate::AssembleOptions::records_mnemonics`] is set.
    pub mnemonics: BTreeMap<Address, String>,
    /// The bitmap display that the source asks for.
    pub screen: Option<Bitmap>,
    /// The names that a screen's `base` may have besides labels, such as `heap`.
    pub screen_bases: Vec<(&'static str, Address)>,
    /// Whether a compiler made it, so that its sources have names and calls of their own kind.
    pub is_compiled: bool,
    /// The sources that are a compiler's output, although they do not say so.
    pub pasted_files: Vec<FileId>,
    /// What only its machine understands.
    pub own: OwnData,
    /// What to tell a user who names no start, where the source names none either.
    pub start_note: Option<String>,
}

impl Program {
    /// Appends a string's character in the bytes that its file has for it. Those of UTF-16 become UTF-8.
    pub fn copy_character(&mut self, file: FileId, character: char, bytes: &mut Vec<u8>) {
        if character.is_ascii() {
            return bytes.push(character as u8);
        }
        let (encoding, text) = (self.sources.file(file).encoding.output_encoding(), character.to_string());
        self.encoding.get_or_insert(encoding);
        // A few characters of GBK and Big5 can be read but not written, and so can the sign for a bad byte.
        bytes.extend_from_slice(&crate::encoding::bytes_of(encoding, &text).unwrap_or(b"?".into()));
    }

    /// The address after the last byte that it loads.
    pub fn end(&self) -> u64 {
        self.segments.iter().map(Segment::end).max().unwrap_or(0)
    }

    /// The statement that made the byte at `address`.
    pub fn placed_at(&self, address: Address) -> Option<&Placed> {
        let after = self.placed.partition_point(|placed| placed.address <= address);
        self.placed[..after].last().filter(|placed| address - placed.address < placed.size)
    }

    /// The assembled bytes from `address` to the end of their segment.
    pub fn bytes_at(&self, address: Address) -> &[u8] {
        let holds = |segment: &&Segment| segment.range().contains(&address.into());
        let segment = self.segments.iter().rev().find(holds);
        segment.map_or(&[], |segment| &segment.bytes[(address - segment.address) as usize..])
    }

    /// The address of a label, preferring a global one.
    pub fn symbol(&self, name: &str) -> Option<Address> {
        let named = self.symbols.iter().chain(&self.variables).filter(|symbol| symbol.name == name);
        named.min_by_key(|symbol| !symbol.global).map(|symbol| symbol.address)
    }

    /// The address that a user means by a number or a label, which may be in another letter case.
    pub fn address(&self, text: &str) -> Option<Address> {
        parse_number(text).and_then(|number| number.try_into().ok()).or_else(|| self.label(text))
    }

    /// The address of a label, in any letter case if there is no exact match.
    pub fn label(&self, name: &str) -> Option<Address> {
        let mut all = self.symbols.iter().chain(&self.variables);
        self.symbol(name).or_else(|| Some(all.find(|it| it.name.eq_ignore_ascii_case(name))?.address))
    }

    /// The label at which the program seems meant to start, if it starts elsewhere.
    pub fn skipped_start(&self) -> Option<&'static str> {
        let (label, address) =
            ["_start", "main"].into_iter().find_map(|label| Some((label, self.symbol(label)?)))?;
        // A jump at the start is the usual way to get there.
        let is_labelled = self.symbols.iter().any(|symbol| symbol.address == self.entry);
        (address != self.entry && is_labelled && crate::Executable::of(self).is_none()).then_some(label)
    }

    /// Switches the bitmap display on, and applies settings to it. The error is a cause, for a message.
    pub fn configure_screen(&mut self, settings: &str) -> Result<(), String> {
        let mut screen = self.screen.unwrap_or_default();
        let problem = screen.configure(settings, self).into_iter().next();
        self.screen = Some(screen);
        problem.map_or(Ok(()), |problem| Err(problem.message))
    }

    /// Changes every place in the sources that the program refers to.
    pub fn move_spans(&mut self, moved: impl Fn(Span) -> Span) {
        let sites = self.expansions.iter_mut().map(|expansion| &mut expansion.site);
        let spans =
            self.placed.iter_mut().map(|placed| &mut placed.span).chain(sites).chain(&mut self.pragmas);
        spans.for_each(|span| *span = moved(*span));
        let (references, definitions) =
            (std::mem::take(&mut self.references), std::mem::take(&mut self.definitions));
        self.references.extend(references.into_iter().map(|(from, to)| (moved(from), moved(to))));
        self.definitions.extend(definitions.into_iter().map(|(span, meaning)| (moved(span), meaning)));
    }

    /// An address within the program as `label` or `label+offset`.
    pub fn describe(&self, address: Address) -> Option<String> {
        if let Some(Extent { name, address: start, .. }) = self.extent_at(address) {
            return Some(if address == *start {
                name.clone()
            } else {
                format!("{name}+{}", address - start)
            });
        }
        self.placed_at(address)?;
        let symbol =
            self.symbols[..self.symbols.partition_point(|symbol| symbol.address <= address)].last()?;
        let is_code = |address| self.placed_at(address).is_some_and(|p| p.content == Some(Content::Code));
        match address - symbol.address {
            0 => Some(symbol.name.clone()),
            _ if is_code(symbol.address) != is_code(address) => None,
            offset => Some(format!("{}+{offset}", symbol.name)),
        }
    }

    /// The label of the subroutine that starts at `entry`. A compiler's calls within a function bear its name.
    pub fn subroutine_name(&self, entry: Address) -> Option<String> {
        let name = self.describe(entry)?;
        let function =
            name.rsplit_once('+').filter(|(_, offset)| self.is_compiled && offset.parse::<u32>().is_ok());
        Some(function.map_or(&*name, |(function, _)| function).to_owned())
    }

    /// The line that a reader would say made `placed`: for a macro's body, the line that used the macro.
    pub fn visible_site(&self, placed: &Placed) -> Span {
        Expansion::chain(&self.expansions, placed.expansion)
            .take_while(|expansion| expansion.kind != ExpansionKind::Include)
            .filter(|expansion| expansion.kind == ExpansionKind::Macro)
            .last()
            .map_or(placed.span, |expansion| expansion.site)
    }

    /// An error that points at the statement behind `address`, if the program has one there.
    pub fn error_at(&self, address: Address, message: impl Into<String>) -> Diagnostic {
        match self.placed_at(address) {
            Some(placed) => {
                Diagnostic::error(placed.span, message).with_chain(&self.expansions, placed.expansion)
            }
            None => Diagnostic::unplaced(message),
        }
    }
}

impl Expansion {
    /// The expansions around a line, from the inside out.
    pub fn chain(all: &[Self], innermost: Option<ExpansionId>) -> impl Iterator<Item = &Self> {
        let find = |id: Option<ExpansionId>| id.map(|id| &all[id.0 as usize]);
        std::iter::successors(find(innermost), move |expansion| find(expansion.parent))
    }
}

impl Diagnostic {
    /// Marks the macro uses and includes that led to the problem.
    pub fn with_chain(mut self, all: &[Expansion], innermost: Option<ExpansionId>) -> Self {
        for expansion in Expansion::chain(all, innermost) {
            let text = match expansion.kind {
                ExpansionKind::Macro => "in this use of a macro",
                ExpansionKind::Repeat => "in this repeated block",
                ExpansionKind::Include => "in the file included here",
            };
            if self.labels.iter().all(|label| label.span != expansion.site) {
                self = self.with_related(expansion.site, text);
            }
        }
        self
    }
}

/// The result of [`crate::Target::assemble`].
#[derive(Clone, Debug)]
pub struct Assembly {
    /// The program. After an error it must not be run, and only its sources are sure to be whole.
    pub program: Program,
    /// The errors and warnings, in source order.
    pub diagnostics: Vec<Diagnostic>,
}

impl Assembly {
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}
