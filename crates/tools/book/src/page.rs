//! Finding a page's title and blocks.

use std::collections::{BTreeMap, BTreeSet};

use asmlab_core::{Diagnostic, FileId, Loader, RawFile, Sources, Span};
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use crate::attributes::{Attributes, Words, has_word, is_bound, opening_words};
use crate::inclusion::Includer;
use crate::secrets::hidden_solution_in;
use crate::workbook::Program;
use crate::{Block, Report, Role, testcase};

const MARKDOWN: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_GFM)
    .union(Options::ENABLE_YAML_STYLE_METADATA_BLOCKS);

pub(crate) fn markdown(is_for_mdbook: bool) -> Options {
    if is_for_mdbook { MARKDOWN | Options::ENABLE_HEADING_ATTRIBUTES } else { MARKDOWN }
}

pub(crate) struct Page {
    pub(crate) title: String,
    pub(crate) has_heading: bool,
    /// It shares no program with other pages.
    pub(crate) separate: bool,
    /// The lines that open a fence which is hidden, or only describes the run before it.
    pub(crate) unshown: BTreeSet<usize>,
    /// The texts of the fences that include a file, by the lines that open them.
    pub(crate) filled: BTreeMap<usize, String>,
    /// The lines that open a fence which asks to be run, but names no machine.
    pub(crate) unrunnable: Vec<usize>,
    /// Its text, and its mistakes.
    pub(crate) report: Report,
    file: FileId,
}

/// What reading a page needs to know of its book.
pub(crate) struct Context<'c> {
    /// What messages put before a name.
    pub(crate) root: &'c str,
    /// What loads the files that it includes, if it is written for mdBook.
    pub(crate) mdbook: Option<&'c dyn Loader>,
}

struct Fence {
    line: usize,
    words: Words,
    text: String,
    /// No prose stands between it and the fence before.
    follows_fence: bool,
}

impl Page {
    /// Reads the page of this number, and adds its blocks to `blocks`.
    pub(crate) fn read(file: &RawFile, number: usize, context: &Context, blocks: &mut Vec<Block>) -> Self {
        let stem = file.name.rsplit('/').next().and_then(|name| name.split('.').next()).unwrap_or_default();
        let mut page = Self::of(&RawFile { name: format!("{}{}", context.root, file.name), ..file.clone() });
        let mut includer = context.mdbook.map(Includer::new);
        includer.iter_mut().for_each(|includer| page.include_prose(&file.name, includer));
        let mut fences = page.scan(context.mdbook.is_some());
        includer.iter_mut().for_each(|includer| page.fill(&mut fences, &file.name, includer));
        if page.title.is_empty() {
            page.title = stem.to_owned();
        }
        let is_lesson = fences.iter().flat_map(|fence| &fence.words.1).any(|(name, _)| name == "playground");
        let mut own: Vec<Block> = Vec::new();
        let mut last_is_block = false;
        for fence in fences {
            let before = own.last_mut().filter(|_| last_is_block && fence.follows_fence);
            match (fence.words.0.as_str(), before.and_then(|block| block.run.as_mut())) {
                ("input", Some(run)) => run.input = Some(fence.text),
                ("output", Some(run)) => {
                    run.expect_output(fence.text).unwrap_or_else(|cause| page.complain(fence.line, cause))
                }
                ("testcase", Some(run)) => {
                    if let Err(error) = testcase::apply(&fence.text, run) {
                        let message = error.to_string();
                        let cause = message.rsplit_once(" at line ").map_or(&message[..], |(cause, _)| cause);
                        let line = fence.line + error.line().min(fence.text.lines().count());
                        page.complain(line, format!("in this testcase: {cause}"));
                    }
                }
                // It may belong to a block for a machine that we do not have.
                ("testcase", None) if fence.follows_fence && !last_is_block => {}
                ("testcase", None) => {
                    page.complain(fence.line, "a testcase must come straight after a run block".to_owned())
                }
                _ => {
                    page.unshown.extend(has_word(&fence.words, "hidden").then_some(fence.line));
                    let block = page.block(fence, number, is_lesson, &own);
                    last_is_block = block.is_some();
                    own.extend(block);
                    continue;
                }
            }
            page.unshown.insert(fence.line);
        }
        blocks.append(&mut own);
        page
    }

    pub(crate) fn of(file: &RawFile) -> Self {
        let (mut sources, (title, has_heading, separate, unshown, filled)) =
            (Sources::default(), Default::default());
        let file = sources.add(file);
        Self {
            title,
            has_heading,
            separate,
            unshown,
            filled,
            unrunnable: Vec::new(),
            file,
            report: Report { sources, diagnostics: Vec::new() },
        }
    }

    /// Follows the directives outside fences. Those inside come later, so that they do not move the page's lines.
    fn include_prose(&mut self, name: &str, includer: &mut Includer) {
        let text = self.text();
        let is_fence =
            |event: &Event| matches!(event, Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))));
        let fences = Parser::new_ext(text, MARKDOWN).into_offset_iter().filter(|(event, _)| is_fence(event));
        let (mut expanded, mut done) = (String::new(), 0);
        for fence in
            Vec::from_iter(fences.map(|(_, range)| range).chain(std::iter::once(text.len()..text.len())))
        {
            match includer.expand(name, &text[done..fence.start]) {
                Ok(prose) => expanded = expanded + &prose + &text[fence.clone()],
                Err((offset, cause)) => return self.complain(self.line_of(done + offset), cause),
            }
            done = fence.end;
        }
        if expanded != text {
            let file = RawFile::new(&self.report.sources.file(self.file).name, expanded);
            *self = Self::of(&file);
        }
    }

    fn fill(&mut self, fences: &mut [Fence], name: &str, includer: &mut Includer) {
        for Fence { line, text, .. } in fences {
            match includer.expand(name, text) {
                Ok(filled) if filled == *text => {}
                Ok(filled) => *text = self.filled.entry(*line).or_insert(filled).clone(),
                Err((offset, cause)) => {
                    self.complain(*line + 1 + text[..offset].matches('\n').count(), cause)
                }
            }
        }
    }

    pub(crate) fn text(&self) -> &str {
        &self.report.sources.file(self.file).text
    }

    pub(crate) fn line_of(&self, offset: usize) -> usize {
        self.report.sources.file(self.file).line_of(offset as u32)
    }

    pub(crate) fn line_span(&self, line: usize) -> Span {
        Span::new(self.file, self.report.sources.file(self.file).line_range(line))
    }

    pub(crate) fn complain(&mut self, line: usize, message: String) {
        self.report.diagnostics.push(Diagnostic::error(self.line_span(line), message));
    }

    fn scan(&mut self, is_for_mdbook: bool) -> Vec<Fence> {
        let text = self.text().to_owned();
        let (mut fences, mut follows_fence) = (Vec::new(), false);
        let mut events = Parser::new_ext(&text, markdown(is_for_mdbook)).into_offset_iter();
        while let Some((event, range)) = events.next() {
            let mut contents = |end: TagEnd| plain_text(events.by_ref().map(|(event, _)| event), end);
            let follows = std::mem::replace(&mut follows_fence, false);
            match event {
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))) => {
                    // The parser would take the backslashes out of the attributes.
                    let words = opening_words(text[range.clone()].lines().next().unwrap_or_default());
                    let (line, text) = (self.line_of(range.start), contents(TagEnd::CodeBlock));
                    let is_quoting = ["md", "markdown"].contains(&words.0.as_str());
                    if !is_quoting && !has_word(&words, "hidden") {
                        self.refuse_hidden_solution(&text, line + 1, "close the fence before it");
                    }
                    fences.push(Fence { line, words, text, follows_fence: follows });
                    follows_fence = true;
                }
                Event::Start(Tag::HtmlBlock) if !text[range.clone()].trim_start().starts_with("<!--") => {
                    self.has_heading |= text[range.clone()].contains("<h1");
                    let advice = "put a blank line between it and the HTML";
                    self.refuse_hidden_solution(&text[range.clone()], self.line_of(range.start), advice);
                }
                Event::Start(tag @ Tag::Heading { .. })
                    if !std::mem::replace(&mut self.has_heading, true) && self.title.is_empty() =>
                {
                    self.title = contents(tag.to_end());
                }
                Event::Start(tag @ Tag::MetadataBlock(_)) => self.read_front_matter(&contents(tag.to_end())),
                _ => {}
            }
        }
        fences
    }

    /// For text that Markdown shows as it stands, and that starts on `line`.
    fn refuse_hidden_solution(&mut self, text: &str, line: usize, advice: &str) {
        if let Some(offset) = hidden_solution_in(text) {
            let message =
                format!("this hidden solution would be shown, as its fence is read as text: {advice}");
            self.complain(line + offset, message);
        }
    }

    fn read_front_matter(&mut self, text: &str) {
        for (key, value) in text.lines().filter_map(|line| line.split_once(':')) {
            match key {
                "title" => self.title = value.trim().trim_matches(['"', '\'']).to_owned(),
                "separate" => self.separate = value.trim() == "true",
                _ => {}
            }
        }
    }

    /// `None` for a fence that is only shown.
    fn block(&mut self, fence: Fence, page: usize, is_lesson: bool, earlier: &[Block]) -> Option<Block> {
        let Fence { line, words, text, .. } = fence;
        let machine = asmlab_registry::named(&words.0);
        let has = |word: &str| has_word(&words, word);
        if let (Err(cause), false) = (&machine, has("ignore")) {
            let has_bound = words.1.iter().any(|(name, value)| value.is_some() && is_bound(name));
            let advice = "to only show it, add `ignore`";
            if has_bound || ["expect", "exercise", "faults"].into_iter().any(has) {
                self.complain(line, format!("this block cannot be checked, as {cause}; {advice}"));
            } else if has("run") || has("standalone") {
                let message = format!("this block is only shown, as {cause}");
                self.report
                    .diagnostics
                    .push(Diagnostic::warning(self.line_span(line), message).with_help(advice));
                self.unrunnable.push(line);
            }
        }
        let machine = machine.ok().filter(|_| !(is_lesson && words.1.is_empty()))?.name().to_owned();
        let exercise = earlier.iter().rfind(|block| block.role == Role::Exercise);
        // A solution's own attributes add to those of its exercise.
        let run = exercise.filter(|_| has("solution")).and_then(|exercise| exercise.run.clone());
        let mut attributes = Attributes { run, ..Attributes::default() };
        for (name, value) in words.1 {
            attributes.apply(&name, value).unwrap_or_else(|cause| self.complain(line, cause));
        }
        let Attributes { run, role, program, settings, standalone, hidden, ignored } = attributes;
        let program = match program {
            _ if ignored => return None,
            _ if standalone => Program::Standalone(page, line),
            Some(name) => Program::Named(page, name),
            None => Program::WholeBook,
        };
        let block = Block {
            machine,
            program,
            page,
            line,
            text,
            hidden,
            settings,
            role,
            run,
            cards: None,
            cells: None,
        };
        if role != Role::Solution {
            return Some(block);
        }
        let Some(exercise) = exercise else {
            self.complain(line, "no exercise comes before this solution".to_owned());
            return None;
        };
        let settings = [exercise.settings.clone(), block.settings].concat();
        Some(Block { line, text: block.text, hidden, settings, role, run: block.run, ..exercise.clone() })
    }
}

/// The text of the events up to `end`.
pub(crate) fn plain_text<'e>(events: impl Iterator<Item = Event<'e>>, end: TagEnd) -> String {
    let mut text = String::new();
    for event in events.take_while(|event| *event != Event::End(end)) {
        if let Event::Text(piece) | Event::Code(piece) | Event::InlineMath(piece) = event {
            text += &piece;
        }
    }
    text
}
