//! Assembling the blocks of one program, so that everything points at the Markdown's own lines.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use asmlab_core::{
    Address, AssembleOptions, Content, Diagnostic, Expansion, FileId, Loader, Placed, Program, RawFile,
    Sorting, Sources, Span,
};
use asmlab_project::{Build, Project};

use crate::assertions::Assertions;
use crate::workbook::Program::Standalone;
use crate::workbook::{self, settings_of};
use crate::{Role, Workbook};

/// A program's blocks, assembled.
pub struct Image {
    /// The program. Its sources are the pages, with all but its own blocks blank.
    pub program: Program,
    pub diagnostics: Vec<Diagnostic>,
    /// Where each block's text lies.
    pub(crate) spans: BTreeMap<usize, Span>,
    pub(crate) assertions: Rc<Assertions>,
    /// Whether one of its runs has a model.
    pub(crate) has_models: bool,
    /// The same as `spans`, the other way round.
    holders: Vec<(Span, usize)>,
    /// For each block, what [`Image::made_by`] gives, as indices of [`Program::placed`].
    made: BTreeMap<usize, Vec<(Span, usize)>>,
    /// The copy of the program that runs share.
    runnable: OnceCell<RefCell<Arc<Program>>>,
}

/// What all the blocks of a program would otherwise work out again. A copy is empty, as it is made to be changed.
#[derive(Default)]
pub(crate) struct Cache {
    /// The blocks of each program, without the solutions.
    programs: OnceCell<BTreeMap<(String, workbook::Program), Vec<usize>>>,
    /// By a program's first block. Of the images that serve one block alone, only the latest is kept, under `None`.
    images: RefCell<BTreeMap<Option<usize>, Kept>>,
}

/// An image, after the block that it was made for.
type Kept = (usize, Rc<Image>);

impl Clone for Cache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl std::fmt::Debug for Cache {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Cache").finish_non_exhaustive()
    }
}

impl Image {
    /// `holders` has the blocks in the order of their text.
    pub(crate) fn new(program: Program, diagnostics: Vec<Diagnostic>, holders: Vec<(Span, usize)>) -> Self {
        let (spans, assertions, has_models, made, runnable) = Default::default();
        let mut image = Self { program, diagnostics, spans, assertions, has_models, holders, made, runnable };
        image.spans.extend(image.holders.iter().map(|&(span, block)| (block, span)));
        for (index, placed) in image.program.placed.iter().enumerate() {
            let outermost = Expansion::chain(&image.program.expansions, placed.expansion).last();
            let sites = [Some(image.program.visible_site(placed)), outermost.map(|expansion| expansion.site)];
            if let Some((site, (block, _))) =
                sites.into_iter().flatten().find_map(|site| Some((site, image.block_at(site)?)))
            {
                image.made.entry(block).or_default().push((site, index));
            }
        }
        image
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// The block that holds a place, and where that block starts.
    pub fn block_at(&self, place: Span) -> Option<(usize, Span)> {
        let after =
            self.holders.partition_point(|(span, _)| (span.file, span.start) <= (place.file, place.start));
        let &(span, block) = self.holders[..after].last()?;
        (span.file == place.file && place.start < span.end).then_some((block, span))
    }

    /// What a block made, each with the statement of that block which is behind it.
    pub(crate) fn made_by(&self, block: usize) -> impl Iterator<Item = (Span, &Placed)> {
        self.made.get(&block).into_iter().flatten().map(|&(site, index)| (site, &self.program.placed[index]))
    }

    /// The instructions among that, in the order of the source.
    pub(crate) fn code_of(&self, block: usize) -> Vec<(Span, &Placed)> {
        let mut code =
            Vec::from_iter(self.made_by(block).filter(|(_, it)| it.content == Some(Content::Code)));
        code.order_by_key(|(site, _)| site.start);
        code
    }

    /// The program with another start. It is not copied again unless the run before still has it.
    pub(crate) fn starting_at(&self, entry: Address) -> Arc<Program> {
        let mut shared =
            self.runnable.get_or_init(|| RefCell::new(Arc::new(self.program.clone()))).borrow_mut();
        if shared.entry != entry {
            Arc::make_mut(&mut shared).entry = entry;
        }
        shared.clone()
    }
}

impl Workbook {
    /// The blocks that share a block's program, without the solutions.
    pub(crate) fn fellows(&self, block: usize) -> &[usize] {
        let key = |block: usize| (self.blocks[block].machine.clone(), self.blocks[block].program.clone());
        let programs = self.cache.programs.get_or_init(|| {
            let mut programs = BTreeMap::<_, Vec<_>>::new();
            for number in (0..self.blocks.len()).filter(|&number| self.blocks[number].role != Role::Solution)
            {
                programs.entry(key(number)).or_default().push(number);
            }
            programs
        });
        programs.get(&key(block)).map_or(&[], Vec::as_slice)
    }

    /// The blocks of a block's program, in order. A solution stands in for its exercise, and is otherwise left out.
    pub(crate) fn members(&self, block: usize) -> Vec<usize> {
        let (solved, runs_alone) = (self.exercise_solved_by(block), self.blocks[block].is_compiled_run());
        (self.fellows(block).iter())
            .map(|&other| if Some(other) == solved { block } else { other })
            .filter(|&other| !runs_alone || other == block || self.blocks[other].run.is_none())
            .collect()
    }

    /// The first of the blocks that have the same image as this one.
    pub(crate) fn first_with_image_of(&self, block: usize) -> usize {
        let is_shared = |&block: &usize| {
            self.blocks[block].role != Role::Solution && !self.blocks[block].is_compiled_run()
        };
        Some(block)
            .filter(is_shared)
            .and_then(|_| self.fellows(block).iter().copied().find(is_shared))
            .unwrap_or(block)
    }

    /// What the book and all the fences of a block's program have set.
    pub(crate) fn settings(&self, block: usize) -> Vec<(String, String)> {
        let usual = self.usual_settings.get(&self.blocks[block].machine).into_iter().flatten();
        usual
            .chain(self.members(block).into_iter().flat_map(|member| &self.blocks[member].settings))
            .cloned()
            .collect()
    }

    /// The program that a block belongs to.
    pub fn image(&self, block: usize) -> Rc<Image> {
        let (first, own) = (self.first_with_image_of(block), &self.blocks[block]);
        let is_shared = own.role != Role::Solution && !own.is_compiled_run() && self.fellows(block).len() > 1;
        let (slot, mut images) = (is_shared.then_some(first), self.cache.images.borrow_mut());
        if images.get(&slot).is_none_or(|&(made_for, _)| made_for != first) {
            images.insert(slot, (first, Rc::new(self.assemble(first, self))));
        }
        images[&slot].1.clone()
    }

    /// Whether the assembler stops at an `END` in this block, although another of its program follows.
    pub(crate) fn ends_early(&self, block: usize) -> bool {
        let is_end = |word: &str| word.trim_start_matches('.').eq_ignore_ascii_case("end");
        let has_end = |line: &str| line.split([' ', '\t', ':', ';']).any(is_end);
        if !self.blocks[block].text.lines().any(has_end)
            || self.image(block).made.range(block + 1..).next().is_some()
        {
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
        let included: Vec<(FileId, FileId)> =
            program.sources.files().skip(1).map(|(id, file)| (id, add(&file.name, &file.text))).collect();
        let on_page = |range: Range<u32>| {
            let (start, file) = starts[starts.partition_point(|&(start, _)| start <= range.start) - 1];
            let length = sources.file(file).text.len() as u32;
            Span { file, start: (range.start - start).min(length), end: (range.end - start).min(length) }
        };
        let moved = |span: Span| match included.binary_search_by_key(&span.file, |&(old, _)| old) {
            Ok(index) => Span { file: included[index].1, ..span },
            Err(_) => on_page(span.start..span.end),
        };
        let spans =
            ranges.into_iter().map(|(block, it)| (on_page(it.start as u32..it.end as u32), block)).collect();
        for label in diagnostics.iter_mut().flat_map(|diagnostic| &mut diagnostic.labels) {
            label.span = moved(label.span);
        }
        program.move_spans(moved);
        program.sources = sources;
        let mut image = Image::new(program, diagnostics, spans);
        let runs = || image.spans.keys().filter_map(|&member| self.blocks[member].run.as_ref());
        image.has_models = runs().any(|run| !run.models.is_empty());
        if let (Ok(target), false) = (own.target(), image.has_errors()) {
            let (assertions, mistakes) =
                Assertions::of(target, &image, |member| self.blocks[member].run.is_some());
            image.assertions = Rc::new(assertions);
            image.diagnostics.extend(mistakes);
        }
        image
    }
}
