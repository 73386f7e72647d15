//! The note in which asmlab records an assembled program, so that the file runs exactly as its source does.
//!
//! It is text, with one fact on each line. ELF's own tables say the same for other tools, as far as they can.

use asmlab_core::image::Headers;
use asmlab_core::{Content, Encoding, ImageLimits, Line, Loader, Placed, Program, RawFile, Segment, Symbol};

use crate::ElfFile;
use crate::read::{Finder, SourcePath};

pub(crate) const SECTION: &str = ".note.asmlab";
pub(crate) const OWNER: &[u8] = b"asmlab\0\0";
/// The note's type. It changes whenever a line changes its meaning.
pub(crate) const VERSION: u32 = 0x6173_0001;
/// Of all the segments together.
const MOST_BYTES: usize = 128 << 20;

const CONTENTS: [(&str, Option<Content>); 3] =
    [("code", Some(Content::Code)), ("data", Some(Content::Data)), ("space", None)];

fn word_for(content: Option<Content>) -> &'static str {
    CONTENTS.iter().find(|(_, known)| *known == content).map_or("", |(word, _)| word)
}

fn content_named(word: &str) -> Option<Option<Content>> {
    CONTENTS.iter().find(|(known, _)| *known == word).map(|&(_, content)| content)
}

/// The note's text. The names of the sources start from `folder`.
pub(crate) fn text(program: &Program, limits: Option<&dyn ImageLimits>, folder: &str) -> String {
    let ids: Vec<_> = program.sources.files().map(|(id, _)| id).collect();
    let mut lines = vec![format!("folder {folder}")];
    lines.extend(program.sources.files().map(|(_, file)| format!("source {}", file.name)));
    lines.extend(program.segments.iter().map(|Segment { address, bytes, content, in_text }| {
        format!("segment {address:x} {:x} {} {in_text}", bytes.len(), word_for(Some(*content)))
    }));
    lines.extend(program.placed.iter().map(
        |placed @ Placed { address, size, item_size, content, .. }| {
            let Line { file, number } = Line::of(program, placed);
            let file = ids.partition_point(|&id| id < file);
            format!("{} {address:x} {size:x} {item_size:x} {file:x} {number:x}", word_for(*content))
        },
    ));
    lines
        .extend(program.symbols.iter().map(|it| format!("label {:x} {} {}", it.address, it.global, it.name)));
    lines.extend(program.constants.iter().map(|(name, text)| format!("constant {name} {text}")));
    lines.extend(program.screen.map(|screen| format!("screen {screen}")));
    lines.extend(program.encoding.map(|encoding| format!("encoding {}", encoding.name())));
    lines.extend(
        program.own.get::<Headers>().into_iter().flat_map(|it| &it.0).map(|it| format!("header {it}")),
    );
    lines.extend(limits.into_iter().flat_map(|it| it.record(program)).map(|line| format!("machine {line}")));
    lines.iter().map(|line| line.replace('\n', " ") + "\n").collect()
}

struct Reader<'r> {
    file: &'r ElfFile<'r>,
    limits: Option<&'r dyn ImageLimits>,
    program: Program,
    finder: Finder<'r>,
    folder: &'r str,
    /// What the finder calls each source.
    sources: Vec<usize>,
    statements: Vec<Statement>,
    room: usize,
}

/// Its address, size and item size, what it made, and its source and line.
type Statement = ([u32; 3], Option<Content>, (usize, usize));

impl ElfFile<'_> {
    /// The program, if asmlab assembled it. `file` is the file itself, beside which `loader` looks for the sources.
    /// The error goes after the file's name.
    pub fn assembled(
        &self,
        file: &RawFile,
        loader: &dyn Loader,
        limits: Option<&dyn ImageLimits>,
    ) -> Result<Option<Program>, String> {
        let Some((version, text)) = self.note(SECTION, OWNER) else { return Ok(None) };
        let refusal =
            || "is damaged, or was written by another version of asmlab: assemble it again".to_owned();
        let text = str::from_utf8(text).ok().filter(|_| version == VERSION).ok_or_else(refusal)?;
        let mut reader = Reader {
            file: self,
            limits,
            program: self.bare_program(file),
            finder: Finder::new(file, loader),
            folder: "",
            sources: Vec::new(),
            statements: Vec::new(),
            room: MOST_BYTES,
        };
        text.lines().try_for_each(|line| reader.take(line)).ok_or_else(refusal)?;
        reader.finish().map(Some).ok_or_else(refusal)
    }
}

impl<'r> Reader<'r> {
    fn take(&mut self, line: &'r str) -> Option<()> {
        let (program, (kind, rest)) = (&mut self.program, line.split_once(' ')?);
        let number = |word: &str| u32::from_str_radix(word, 16).ok();
        let words: Vec<_> = rest.splitn(if kind == "label" { 3 } else { 5 }, ' ').collect();
        match (kind, &words[..]) {
            ("folder", _) => self.folder = rest,
            ("source", _) => {
                self.sources.push(self.finder.find_as(SourcePath::new(self.folder, rest), rest)?)
            }
            ("segment", &[address, size, content, in_text]) => {
                let (address, size) = (number(address)?, number(size)? as usize);
                self.room = self.room.checked_sub(size)?;
                let (bytes, content) = (self.file.loaded(address, size)?.to_vec(), content_named(content)??);
                program.segments.push(Segment { address, bytes, content, in_text: in_text.parse().ok()? });
            }
            ("code" | "data" | "space", &[address, size, item_size, source, line]) => {
                let numbers = [number(address)?, number(size)?, number(item_size)?];
                numbers[0].checked_add(numbers[1])?;
                let place = (*self.sources.get(number(source)? as usize)?, number(line)? as usize);
                self.finder.use_line(place.0, place.1);
                self.statements.push((numbers, content_named(kind)?, place));
            }
            ("label", &[address, global, name]) => {
                let (address, global) = (number(address)?, global.parse().ok()?);
                program.symbols.push(Symbol { name: name.to_owned(), address, global });
            }
            ("constant", _) => {
                program.constants.extend(rest.split_once(' ').map(|(a, b)| (a.into(), b.into())))
            }
            ("screen", _) => program.configure_screen(rest).ok()?,
            ("encoding", _) => program.encoding = Some(Encoding::for_label(rest.as_bytes())?),
            ("header", _) => program.own.edit::<Headers>().0.push(rest.to_owned()),
            ("machine", _) => self.limits?.restore(program, rest)?,
            _ => return None,
        }
        Some(())
    }

    fn finish(self) -> Option<Program> {
        let (mut program, found) = (self.program, self.finder.finish());
        for ([address, size, item_size], content, (source, line)) in self.statements {
            let span = found.line(source, line)?;
            program.placed.push(Placed { address, size, item_size, content, span, expansion: None });
        }
        program.placed.sort_by_key(|placed| placed.address);
        program.symbols.sort_by_key(|symbol| symbol.address);
        Some(Program { sources: found.sources, ..program })
    }
}
