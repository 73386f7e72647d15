//! Assembling the blocks of one program, so that everything points at the Markdown's own lines.

use std::collections::BTreeMap;
use std::ops::Range;

use asmlab_core::{
    AssembleOptions, Diagnostic, Expansion, FileId, Loader, Placed, Program, RawFile, Sources, Span,
};
use asmlab_project::{Build, Project};

use crate::workbook::Program::Standalone;
use crate::workbook::settings_of;
use crate::{Role, Workbook};

/// A program's blocks, assembled.
pub struct Image {
    /// The program. Its sources are the pages, with all but its own blocks blank.
    pub program: Program,
    pub diagnostics: Vec<Diagnostic>,
    /// Where each block's text lies.
    pub(crate) spans: BTreeMap<usize, Span>,
}

fn contains(outer: Span, inner: Span) -> bool {
    outer.file == inner.file && (outer.start..outer.end).contains(&inner.start)
}

impl Image {
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// The block that holds a place, and where that block starts.
    pub fn block_at(&self, place: Span) -> Option<(usize, Span)> {
        self.spans.iter().find(|&(_, &span)| contains(span, place)).map(|(&block, &span)| (block, span))
    }

    /// What a block made, each with the statement of that block which is behind it.
    pub(crate) fn made_by(&self, block: usize) -> impl Iterator<Item = (Span, &Placed)> {
        self.program.placed.iter().filter_map(move |placed| {
            let outermost = Expansion::chain(&self.program.expansions, placed.expansion).last();
            let sites = [Some(self.program.visible_site(placed)), outermost.map(|expansion| expansion.site)];
            Some((sites.into_iter().flatten().find(|&site| contains(self.spans[&block], site))?, placed))
        })
    }
}

impl Workbook {
    /// The blocks of a block's program, in order. A solution stands in for its exercise, and is otherwise left out.
    pub(crate) fn members(&self, block: usize) -> Vec<usize> {
        let own = &self.blocks[block];
        let solved = self.exercise_solved_by(block);
        let is_member = |&other: &usize| {
            let other = &self.blocks[other];
            other.machine == own.machine && other.program == own.program && other.role != Role::Solution
        };
        let runs_alone = own.is_compiled_run();
        (0..self.blocks.len())
            .filter(is_member)
            .map(|other| if Some(other) == solved { block } else { other })
            .filter(|&other| !runs_alone || other == block || self.blocks[other].run.is_none())
            .collect()
    }

    /// What all the fences of a block's program have set.
    pub(crate) fn settings(&self, block: usize) -> Vec<(String, String)> {
        self.members(block).into_iter().flat_map(|member| self.blocks[member].settings.clone()).collect()
    }

    /// The program that a block belongs to.
    pub fn image(&self, block: usize) -> Image {
        self.assemble(block, self)
    }

    /// Whether the assembler stops at an `END` in this block, although another of its program follows.
    pub(crate) fn ends_early(&self, block: usize) -> bool {
        let is_end = |word: &str| word.trim_start_matches('.').eq_ignore_ascii_case("end");
        let has_end = |line: &str| line.split([' ', '\t', ':', ';']).any(is_end);
        if !self.blocks[block].text.lines().any(has_end) {
            return false;
        }
        let Some(next) = self.members(block).into_iter().find(|&member| member > block) else { return false };
        // The word may be a label, or end a procedure. Only if reading stops does nonsense after it pass.
        let mut trial = self.clone();
        trial.blocks[next].text.insert_str(0, "\t)(\n");
        !trial.image(block).has_errors()
    }

    pub(crate) fn assemble(&self, block: usize, loader: &dyn Loader) -> Image {
        // One text holds the pages in turn, each with its blocks on their own lines where that can be.
        let (mut text, mut lines) = (String::new(), 0);
        let mut pages: Vec<(usize, usize)> = Vec::new();
        let mut ranges: Vec<(usize, Range<usize>)> = Vec::new();
        for number in self.members(block) {
            let member = &self.blocks[number];
            if pages.last().is_none_or(|&(page, _)| page != member.page) {
                pages.push((member.page, text.len()));
                lines = 0;
            }
            text += &"\n".repeat(member.line.saturating_sub(lines).max(1));
            let start = text.len();
            text.extend(member.text.lines().flat_map(|line| [line, "\n"]));
            lines = member.line.max(lines + 1) + member.text.lines().count();
            ranges.push((number, start..text.len()));
        }
        let file = RawFile::new(&self.pages[pages[0].0].source, text.as_bytes());
        let own = &self.blocks[block];
        let options = AssembleOptions {
            records_references: true,
            assumes_usual_dialect: true,
            // Any other run starts at its own block.
            start_is_given: !matches!(own.program, Standalone(..))
                || own.run.as_ref().is_some_and(|run| run.starts_at_main || run.start.is_some()),
            ..AssembleOptions::default()
        };
        let build = |target| {
            let settings = settings_of(target, &self.settings(block))?;
            Project { files: &[file], loader, settings: &settings }.assemble(options).map_err(|it| it.cause)
        };
        let (mut program, mut diagnostics) = match own.target().and_then(build) {
            Ok(Build { program, diagnostics, .. }) => (program, diagnostics),
            Err(cause) => {
                (Program::default(), vec![Diagnostic::unplaced(format!("{}: {cause}", self.place(block)))])
            }
        };

        let mut sources = Sources::default();
        let mut add =
            |name: &str, text: &str| sources.add(&RawFile::new(format!("{}{name}", self.root), text));
        let ends = pages.iter().skip(1).map(|&(_, start)| start).chain([text.len()]);
        let starts: Vec<(u32, FileId)> = (pages.iter().zip(ends))
            .map(|(&(page, start), end)| (start as u32, add(&self.pages[page].source, &text[start..end])))
            .collect();
        let included: BTreeMap<FileId, FileId> =
            program.sources.files().skip(1).map(|(id, file)| (id, add(&file.name, &file.text))).collect();
        let on_page = |range: Range<u32>| {
            let (start, file) = starts[starts.partition_point(|&(start, _)| start <= range.start) - 1];
            let length = sources.file(file).text.len() as u32;
            Span { file, start: (range.start - start).min(length), end: (range.end - start).min(length) }
        };
        let moved = |span: Span| match included.get(&span.file) {
            Some(&file) => Span { file, ..span },
            None => on_page(span.start..span.end),
        };
        let spans =
            ranges.into_iter().map(|(block, it)| (block, on_page(it.start as u32..it.end as u32))).collect();
        for label in diagnostics.iter_mut().flat_map(|diagnostic| &mut diagnostic.labels) {
            label.span = moved(label.span);
        }
        program.move_spans(moved);
        program.sources = sources;
        Image { program, diagnostics, spans }
    }
}
