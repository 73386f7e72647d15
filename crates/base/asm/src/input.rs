//! Where statements come from: files, included files and expanded blocks.

use std::rc::Rc;

use asmlab_core::text::quoted;
use asmlab_core::{
    AddressSpace, Diagnostic, Expansion, ExpansionId, ExpansionKind, FileId, RawFile, Sources, Span,
};
use rustc_hash::FxHashMap;

use crate::lexer::Lexer;
use crate::{Assembler, Parsed, Token};

const DEEPEST_EXPANSION: usize = 200;
/// The tokens that all passes together may read. It ends macros and repeats that multiply without bound.
const FUEL: usize = 100_000_000;
/// What a statement or an expansion costs besides its tokens.
const OVERHEAD: usize = 8;

/// Statements kept to be read later.
pub type Block<'a> = Rc<[Vec<Token<'a>>]>;

/// What came of loading each name from each file.
type Loaded<'a, T> = FxHashMap<(FileId, &'a str), Result<T, String>>;

#[derive(Default)]
pub(crate) struct Input<'a> {
    frames: Vec<Frame<'a>>,
    texts: FxHashMap<FileId, &'a str>,
    included: Loaded<'a, FileId>,
    binaries: Loaded<'a, Rc<[u8]>>,
    pub(crate) pragmas: Vec<Span>,
    /// The files that this pass has asked to have linked.
    pub(crate) linked: Vec<FileId>,
    pub(crate) other_comment: Option<Span>,
    fuel: usize,
    full_fuel: usize,
    /// Set when a limit is passed: the assembly ends with this error.
    pub(crate) fatal: Option<Diagnostic>,
}

struct Frame<'a> {
    source: Source<'a>,
    expansion: Option<ExpansionId>,
}

enum Source<'a> {
    File(Lexer<'a>),
    Block { statements: Block<'a>, next: usize, rounds_left: u64 },
}

impl<'a> Input<'a> {
    pub(crate) fn new(space: AddressSpace) -> Self {
        // A program for a small memory needs far fewer tokens, so a runaway one can be refused sooner.
        let fuel = if space.size <= 1 << 16 { FUEL / 5 } else { FUEL };
        Self { fuel, full_fuel: fuel, ..Self::default() }
    }

    /// The expansion in which the current statement stands.
    pub(crate) fn expansion(&self) -> Option<ExpansionId> {
        self.frames.last().and_then(|frame| frame.expansion)
    }

    /// The separator before the next statement, if that shares its line with the last one.
    pub(crate) fn separator(&self) -> Option<Span> {
        match &self.frames.last()?.source {
            Source::File(lexer) => lexer.separator,
            Source::Block { .. } => None,
        }
    }

    pub(crate) fn spend(&mut self, tokens: usize, at: Option<Span>) {
        self.fuel = self.fuel.saturating_sub(tokens + OVERHEAD);
        if let (0, None, Some(span)) = (self.fuel, &self.fatal, at) {
            let message = format!(
                "the source expands to more than asmlab will read: the limit is {} million tokens over all passes",
                self.full_fuel / 1_000_000
            );
            let error = Diagnostic::error(span, message);
            self.fatal =
                Some(error.with_help("look for a macro or a repeat count that multiplies out of hand"));
        }
    }

    /// Reads the next statement of the innermost file or block.
    fn read_from_frame(&mut self, tokens: &mut Vec<Token<'a>>) -> bool {
        tokens.clear();
        let more = match self.frames.last_mut().map(|frame| &mut frame.source) {
            None => false,
            Some(Source::File(lexer)) => {
                let more = lexer.statement(tokens);
                self.pragmas.append(&mut lexer.pragmas);
                self.other_comment = lexer.other_comment.take().or(self.other_comment);
                more
            }
            Some(Source::Block { statements, next, rounds_left }) => {
                if *next == statements.len() && *rounds_left > 0 {
                    (*next, *rounds_left) = (0, *rounds_left - 1);
                }
                *next += 1;
                statements.get(*next - 1).map(|statement| tokens.extend_from_slice(statement)).is_some()
            }
        };
        if let Some(first) = tokens.first() {
            let long_texts: usize = tokens.iter().map(|token| token.text.len() / OVERHEAD).sum();
            self.spend(tokens.len() + long_texts, Some(first.span));
        }
        more && self.fatal.is_none()
    }

    /// Reads the next statement of the current top-level file, through all that it expands to.
    pub(crate) fn read(&mut self, tokens: &mut Vec<Token<'a>>) -> bool {
        while !self.read_from_frame(tokens) {
            if self.frames.pop().is_none() {
                return false;
            }
        }
        true
    }
}

/// Looks beside the file that names it, and then beside the top-level one, where most tools are run.
fn load(
    find: impl Fn(&str) -> Result<RawFile, String>,
    sources: &Sources,
    naming: FileId,
    top: Option<FileId>,
    starts_at_current_folder: bool,
) -> Result<RawFile, String> {
    if starts_at_current_folder && let Ok(file) = find("") {
        return Ok(file);
    }
    let beside = |file| find(&sources.file(file).name);
    beside(naming)
        .or_else(|cause| top.filter(|&top| top != naming).and_then(|top| beside(top).ok()).ok_or(cause))
}

impl<'a> Assembler<'a> {
    pub(crate) fn text(&mut self, file: FileId) -> &'a str {
        let text = &self.program.sources.file(file).text;
        self.input.texts.entry(file).or_insert_with(|| self.arena.alloc_str(text))
    }

    pub(crate) fn open(&mut self, file: FileId) {
        let lexer = Lexer::new(self.syntax, file, self.text(file));
        self.input.frames.push(Frame { source: Source::File(lexer), expansion: None });
    }

    /// Reads the file called `name` next. `site` is the place that names it.
    pub fn include(&mut self, name: &'a str, site: Span) -> Parsed {
        self.include_within(name, site, 1)
    }

    /// The same, where a file may be open `most` times at once.
    pub fn include_within(&mut self, name: &'a str, site: Span, most: usize) -> Parsed {
        let cannot =
            |cause: &str| Diagnostic::error(site, format!("cannot include {}: {cause}", quoted(name)));
        let file = self.source_file(name, site).map_err(|cause| cannot(&cause))?;
        let is_open = |frame: &&Frame| matches!(&frame.source, Source::File(lexer) if lexer.file == file);
        if self.input.frames.iter().filter(is_open).count() >= most {
            return Err(cannot("it would include itself").into());
        }
        let text = self.text(file);
        self.input.spend(text.len() / OVERHEAD, Some(site));
        self.push(Source::File(Lexer::new(self.syntax, file, text)), ExpansionKind::Include, site);
        Ok(())
    }

    /// The place of the current statement, and the macro use or the include that led to it.
    pub fn whereabouts(&self) -> Option<(Span, Option<ExpansionId>)> {
        Some((self.statement?, self.input.expansion()))
    }

    /// Makes the file called `name` one more top-level file, unless one with its text is. `site` names it.
    pub fn link(&mut self, name: &'a str, site: Span) -> Parsed {
        let cannot = |cause| Diagnostic::error(site, format!("cannot link {}: {cause}", quoted(name)));
        let file = self.source_file(name, site).map_err(cannot)?;
        self.input.linked.push(file);
        Ok(())
    }

    fn source_file(&mut self, name: &'a str, site: Span) -> Result<FileId, String> {
        let (sources, top) = (&mut self.program.sources, self.symbols.scope.file());
        let loaded = self.input.included.entry((site.file, name)).or_insert_with(|| {
            let raw = load(
                |beside| self.loader.load(beside, name),
                sources,
                site.file,
                top,
                self.syntax.includes_from_current_folder,
            )?;
            let known = sources.files().find(|(_, file)| file.name == raw.name).map(|(id, _)| id);
            Ok(known.unwrap_or_else(|| sources.add(&raw)))
        });
        loaded.clone()
    }

    /// The bytes of the file called `name`. `site` is the place that names it.
    pub fn binary_file(&mut self, name: &'a str, site: Span) -> Parsed<Rc<[u8]>> {
        let loaded = self.input.binaries.entry((site.file, name)).or_insert_with(|| {
            let top = self.symbols.scope.file();
            let find = |beside: &str| self.loader.load_binary(beside, name);
            Ok(load(find, &self.program.sources, site.file, top, self.syntax.includes_from_current_folder)?
                .bytes
                .into())
        });
        let cannot =
            |cause| Diagnostic::error(site, format!("cannot include {}: {cause}", quoted(name))).into();
        loaded.clone().map_err(cannot)
    }

    /// The text of the file that is being read, if no macro's body is.
    pub fn open_text(&self) -> Option<&'a str> {
        match &self.input.frames.last()?.source {
            Source::File(lexer) => self.input.texts.get(&lexer.file).copied(),
            Source::Block { .. } => None,
        }
    }

    /// Counts text that a dialect makes up against the limit on all expansion.
    pub fn charge(&mut self, bytes: usize, site: Span) {
        self.input.spend(bytes, Some(site));
    }

    /// How many files and blocks are being read.
    pub fn depth(&self) -> usize {
        self.input.frames.len()
    }

    /// Drops the rest of the innermost macro's body or repeat. Returns whether there is one.
    pub fn leave_block(&mut self) -> bool {
        self.leave(self.input.frames.iter().rposition(|frame| matches!(frame.source, Source::Block { .. })))
    }

    /// Drops the rest of the top-level file.
    pub fn leave_file(&mut self) {
        self.input.frames.clear();
        self.conditions.clear();
    }

    /// Reads `statements` next, `count` times over.
    pub fn repeat(&mut self, statements: Block<'a>, count: u64, site: Span) {
        if let Some(rounds_left) = count.checked_sub(1) {
            self.push(Source::Block { statements, next: 0, rounds_left }, ExpansionKind::Repeat, site);
        }
    }

    /// Reads `statements` next, as what the use of a macro at `site` stands for.
    pub fn push_macro_body(&mut self, statements: Block<'a>, site: Span) {
        self.push(Source::Block { statements, next: 0, rounds_left: 0 }, ExpansionKind::Macro, site);
    }

    fn push(&mut self, source: Source<'a>, kind: ExpansionKind, site: Span) {
        let parent = self.input.expansion();
        if self.input.frames.len() > DEEPEST_EXPANSION {
            let message =
                format!("macros, includes and repeats are nested more than {DEEPEST_EXPANSION} deep");
            let error = Diagnostic::error(site, message)
                .with_help("that is the limit: a macro that uses itself must stop sooner");
            self.input.fatal.get_or_insert(error.with_chain(&self.program.expansions, parent));
        }
        self.input.spend(OVERHEAD, Some(site));
        let expansion = Some(ExpansionId(self.program.expansions.len() as u32));
        self.program.expansions.push(Expansion { kind, site, parent });
        self.input.frames.push(Frame { source, expansion });
    }

    /// Whether the current statement comes from a macro's body.
    pub fn is_in_macro(&self) -> bool {
        self.macro_frame().is_some()
    }

    /// Drops the rest of the innermost macro's body. Returns whether there is one.
    pub fn leave_macro(&mut self) -> bool {
        self.leave(self.macro_frame())
    }

    fn macro_frame(&self) -> Option<usize> {
        let is_macro = |id: ExpansionId| self.program.expansions[id.0 as usize].kind == ExpansionKind::Macro;
        self.input.frames.iter().rposition(|frame| frame.expansion.is_some_and(is_macro))
    }

    fn leave(&mut self, frame: Option<usize>) -> bool {
        let Some(depth) = frame else { return false };
        self.input.frames.truncate(depth);
        self.conditions.retain(|open| open.depth <= depth);
        true
    }

    /// Takes statements out of the input up to the one that ends a block, and returns both.
    ///
    /// `opens` and `closes` recognise nested blocks. The result is `None` if the file ends first.
    pub fn take_block(
        &mut self,
        opens: impl Fn(&[Token]) -> bool,
        closes: impl Fn(&[Token]) -> bool,
    ) -> Option<(Vec<Vec<Token<'a>>>, Vec<Token<'a>>)> {
        let (mut body, mut statement, mut depth) = (Vec::new(), Vec::new(), 0_usize);
        while self.input.read_from_frame(&mut statement) {
            if depth == 0 && closes(&statement) {
                return Some((body, statement));
            }
            depth = depth + usize::from(opens(&statement)) - usize::from(closes(&statement));
            if !statement.is_empty() {
                body.push(statement.clone());
            }
        }
        None
    }
}
