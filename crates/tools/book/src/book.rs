//! Reading pages into a book, and finding its mistakes.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use asmlab_core::text::quoted;
use asmlab_core::{Diagnostic, Loader, RawFile, Sources, Span};

use crate::outline::{self, Entry, is_index};
use crate::page::{Context, Page};
use crate::secrets::Publishable;
use crate::setup::Setup;
use crate::workbook::{Included, PageName, Program};
use crate::{Block, Image, Role, RunSpec, Workbook, html};

/// Markdown pages and the programs in them.
pub struct Book {
    pub(crate) pages: Vec<Page>,
    pub workbook: Workbook,
    pub(crate) outline: Vec<Entry>,
    /// Whether the outline is that of a `SUMMARY.md`, so that the pages are read as mdBook reads them.
    pub(crate) has_summary: bool,
    pub(crate) setup: Setup,
    /// What the assembler said of each program, by the block that it was assembled for.
    assemblies: BTreeMap<usize, Report>,
}

/// Errors and warnings, with the files that they point into.
pub struct Report {
    pub sources: Sources,
    pub diagnostics: Vec<Diagnostic>,
}

fn errors<'r>(reports: impl IntoIterator<Item = &'r Report>) -> usize {
    reports.into_iter().flat_map(|report| &report.diagnostics).filter(|it| it.is_error()).count()
}

/// Notes what is included, so that pages can carry it.
pub(crate) struct Recorder<'r> {
    loader: &'r dyn Loader,
    pages: &'r [PageName],
    pub(crate) includes: RefCell<BTreeMap<String, BTreeMap<String, Included>>>,
}

impl<'r> Recorder<'r> {
    pub(crate) fn new(loader: &'r dyn Loader, pages: &'r [PageName]) -> Self {
        Self { loader, pages, includes: RefCell::default() }
    }
}

impl Loader for Recorder<'_> {
    fn load(&self, including: &str, name: &str) -> Result<RawFile, String> {
        // A program of several pages goes by the name of its first.
        let is_page = self.pages.iter().any(|page| page.source == including);
        let beside_another = || {
            self.pages.iter().filter(|_| is_page).find_map(|page| self.loader.load(&page.source, name).ok())
        };
        let file = self.loader.load(including, name).or_else(|cause| beside_another().ok_or(cause))?;
        let mut includes = self.includes.borrow_mut();
        includes.entry(including.to_owned()).or_default().insert(name.to_owned(), Included::new(&file));
        Ok(file)
    }
}

impl Book {
    /// Reads pages whose names are paths within the book, which is also how `loader` names files.
    /// Messages put `root` before those.
    pub fn read(root: &str, files: Vec<RawFile>, loader: &dyn Loader) -> Self {
        let is_single = files.len() == 1;
        let mut setup = Setup::read(root, is_single, loader);
        let mut files: BTreeMap<String, RawFile> =
            files.into_iter().map(|file| (file.name.clone(), file)).collect();
        let summarised = summarised(root, &files, &mut setup).filter(|_| !is_single);
        let has_summary = summarised.is_some();
        if !has_summary {
            setup.pages_folder.clear();
        }
        let outline =
            summarised.unwrap_or_else(|| outline::of_names(files.keys().map(String::as_str).collect()));
        let publishable = Publishable(loader);
        let context = Context { root, mdbook: has_summary.then_some(&publishable) };
        let mut workbook = Workbook { root: root.to_owned(), ..Workbook::default() };
        let (mut pages, mut taken) = (Vec::new(), BTreeSet::new());
        for file in outline.iter().filter_map(|entry| files.remove(entry.source.as_ref()?)) {
            let within = file.name.strip_prefix(&setup.pages_folder).unwrap_or(&file.name);
            let html = if is_single { "index.html".to_owned() } else { html_path(within, &mut taken) };
            pages.push(Page::read(&file, pages.len(), &context, &mut workbook.blocks));
            workbook.pages.push(PageName { source: file.name, html });
        }
        for target in workbook.blocks.iter().filter_map(|block| block.target().ok()) {
            workbook
                .usual_settings
                .entry(target.name().to_owned())
                .or_insert_with(|| setup.settings_for(target));
        }
        workbook.separate(|page| pages[page].separate);
        let mut assemblies = workbook.assemble_all(loader);
        if errors(assemblies.values()) > 0 && !is_single {
            let mut apart = workbook.clone();
            apart.separate(|_| true);
            let reports = apart.assemble_all(loader);
            if errors(reports.values()) < errors(assemblies.values()) {
                (workbook, assemblies) = (apart, reports);
            }
        }
        let mut book = Self { pages, workbook, outline, has_summary, setup, assemblies };
        for check in [Self::check_ends, Self::check_runs] {
            if !book.has_errors() {
                check(&mut book);
            }
        }
        book
    }

    pub fn reports(&self) -> impl Iterator<Item = &Report> {
        self.reports_of_text().chain(self.assemblies.values())
    }

    fn reports_of_text(&self) -> impl Iterator<Item = &Report> {
        self.setup.mistakes.iter().chain(self.pages.iter().map(|page| &page.report))
    }

    /// The errors as a page may show them, which is without the lines of a hidden solution.
    pub fn errors_as_html(&self) -> String {
        let of_program = |(&block, report): (&usize, &Report)| {
            let Block { hidden, role, .. } = self.workbook.blocks[block];
            if !hidden || role != Role::Solution || errors([report]) == 0 {
                return html::errors(report);
            }
            let place = self.workbook.place(block);
            let error =
                Diagnostic::unplaced(format!("the hidden solution at {place} has errors: see the terminal"));
            html::errors(&Report { sources: Sources::default(), diagnostics: vec![error] })
        };
        let of_pages = self.reports_of_text().map(html::errors);
        of_pages.chain(self.assemblies.iter().map(of_program)).collect()
    }

    pub fn has_errors(&self) -> bool {
        errors(self.reports()) > 0
    }

    /// Finds the blocks that leave the rest of their program unread.
    fn check_ends(&mut self) {
        for (number, block) in self.workbook.blocks.iter().enumerate() {
            if self.workbook.ends_early(number) {
                let message = "this block's `END` would leave out the blocks after it: remove the `END`, \
                               or make the block `standalone`";
                self.pages[block.page].complain(block.line, message.to_owned());
            }
        }
    }

    /// Finds the attributes that name what the program does not have.
    fn check_runs(&mut self) {
        for number in self.workbook.run_blocks() {
            let block = &self.workbook.blocks[number];
            let problem = match block.role {
                Role::Exercise if block.run.as_ref().is_some_and(RunSpec::has_checks) => {
                    block.check_values().err()
                }
                Role::Exercise => {
                    Some("this exercise has no check: give it `expect`, or a `testcase` fence".into())
                }
                _ => {
                    self.workbook.prepare(number).err().and_then(|mut it| Some(it.diagnostics.pop()?.message))
                }
            };
            problem.into_iter().for_each(|message| self.pages[block.page].complain(block.line, message));
        }
    }
}

impl Workbook {
    /// Takes some pages out of the whole book's program.
    fn separate(&mut self, is_separate: impl Fn(usize) -> bool) {
        for block in
            self.blocks.iter_mut().filter(|it| it.program == Program::WholeBook && is_separate(it.page))
        {
            block.program = Program::Named(block.page, String::new());
        }
        self.cache = Default::default();
    }

    fn assemble_all(&mut self, loader: &dyn Loader) -> BTreeMap<usize, Report> {
        let publishable = Publishable(loader);
        let (recorder, mut reports) = (Recorder::new(&publishable, &self.pages), BTreeMap::new());
        for (number, block) in self.blocks.iter().enumerate() {
            let has_own_image = block.role == Role::Solution || block.is_compiled_run();
            if has_own_image || self.fellows(number).first() == Some(&number) {
                let Image { program, diagnostics, .. } = self.assemble(number, &recorder);
                // Mending what does not assemble is a fair exercise, if it holds up nothing else.
                if !(block.role == Role::Exercise && matches!(block.program, Program::Standalone(..))) {
                    reports.insert(number, Report { sources: program.sources, diagnostics });
                }
            }
        }
        for Report { sources, diagnostics } in reports.values_mut() {
            let page_of = |span: Span| {
                let name = sources.file(span.file).name.strip_prefix(&self.root)?;
                self.pages.iter().position(|page| page.source == name)
            };
            for problem in diagnostics.iter_mut().filter(|it| it.message.ends_with("is defined twice")) {
                if BTreeSet::from_iter(problem.labels.iter().filter_map(|it| page_of(it.span))).len() > 1 {
                    problem.help = Some(
                        "the pages share one program: rename one label, or put `separate: true` in a page's front matter".to_owned(),
                    );
                }
            }
        }
        // A solution's program repeats the mistakes of the blocks around it.
        let mut seen = BTreeSet::new();
        for Report { sources, diagnostics } in reports.values_mut() {
            diagnostics.retain(|problem| {
                let place = problem.span().map(|span| (sources.place(span), sources.text(span).to_owned()));
                seen.insert((place, problem.message.clone()))
            });
        }
        self.includes = recorder.includes.into_inner();
        reports
    }
}

/// The entries of the book's `SUMMARY.md`, unless it has none or that links to no page.
fn summarised(root: &str, files: &BTreeMap<String, RawFile>, setup: &mut Setup) -> Option<Vec<Entry>> {
    let file = files.get(&format!("{}SUMMARY.md", setup.pages_folder))?;
    let mut summary = Page::of(&RawFile { name: format!("{root}{}", file.name), ..file.clone() });
    let (entries, offsets): (Vec<_>, Vec<_>) =
        outline::of_summary(&setup.pages_folder, summary.text()).into_iter().unzip();
    let listed: BTreeSet<&String> = entries.iter().filter_map(|entry| entry.source.as_ref()).collect();
    listed.iter().find(|&&source| setup.has_mdbook_file || files.contains_key(source))?;
    for (entry, offset) in entries.iter().zip(offsets) {
        if let Some(source) = entry.source.as_ref().filter(|&source| !files.contains_key(source)) {
            summary.complain(summary.line_of(offset), format!("the book has no page {}", quoted(source)));
        }
    }
    // mdBook's authors keep pieces to include among their pages.
    for name in
        files.keys().filter(|&name| !setup.has_mdbook_file && *name != file.name && !listed.contains(name))
    {
        let message = format!("{root}{name} is left out, as SUMMARY.md does not list it");
        summary.report.diagnostics.push(Diagnostic::unplaced(message).into_warning());
    }
    setup.mistakes.push(summary.report);
    Some(entries)
}

fn html_path(source: &str, taken: &mut BTreeSet<String>) -> String {
    let (folder, name) = source.split_at(source.rfind('/').map_or(0, |slash| slash + 1));
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let choices =
        [if is_index(name) { "index" } else { stem }, stem, name].map(|stem| format!("{folder}{stem}.html"));
    choices.into_iter().find(|path| taken.insert(path.clone())).unwrap_or_default()
}
