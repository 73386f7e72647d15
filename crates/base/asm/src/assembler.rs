//! The state of an assembly, and its diagnostics.

use std::borrow::Cow;

use asmlab_core::{AssembleOptions, Diagnostic, Loader, Program, Severity, Sorting, Span, text};
use bumpalo::Bump;
use rustc_hash::FxHashSet;

use crate::conditions::Condition;
use crate::input::Input;
use crate::layout::Layout;
use crate::macros::Macros;
use crate::symbols::Symbols;
use crate::{Dialect, Syntax, Token};

/// The most errors, and the most warnings, that one assembly reports.
const MOST_DIAGNOSTICS: usize = 100;

/// An assembly in progress: what a dialect asks for values and gives its bytes to.
pub struct Assembler<'a> {
    pub(crate) syntax: &'static Syntax,
    pub(crate) arena: &'a Bump,
    pub(crate) loader: &'a dyn Loader,
    pub(crate) options: &'a AssembleOptions,
    pub(crate) input: Input<'a>,
    pub(crate) symbols: Symbols<'a>,
    pub(crate) macros: Macros<'a>,
    pub(crate) conditions: Vec<Condition<'a>>,
    pub(crate) defines: Vec<(Token<'a>, i64)>,
    pub(crate) layout: Layout<'a>,
    pub(crate) program: Program,
    pub(crate) reports: Reports,
    /// The place of the statement being assembled.
    pub(crate) statement: Option<Span>,
    pub(crate) is_loaded_as_written: bool,
    /// Under `--strict`, the name of the tool whose limits apply.
    pub(crate) strict_to: Option<&'static str>,
}

#[derive(Default)]
pub(crate) struct Reports {
    pub(crate) list: Vec<Diagnostic>,
    seen: FxHashSet<(Option<Span>, String)>,
    errors: usize,
    warnings: usize,
    /// All that were added, kept or not.
    offered: usize,
}

impl Reports {
    pub(crate) fn add(&mut self, diagnostic: Diagnostic) {
        self.offered += 1;
        let count = match diagnostic.severity {
            Severity::Error => &mut self.errors,
            Severity::Warning => &mut self.warnings,
        };
        // A mistake in a macro's body is reported for its first use only.
        if *count < MOST_DIAGNOSTICS && self.seen.insert((diagnostic.span(), diagnostic.message.clone())) {
            *count += 1;
            self.list.push(diagnostic);
        }
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.errors > 0
    }

    pub(crate) fn is_full(&self) -> bool {
        self.errors == MOST_DIAGNOSTICS
    }

    /// The diagnostics in source order.
    pub(crate) fn into_sorted(mut self) -> Vec<Diagnostic> {
        self.list.order_by_key(|diagnostic| (diagnostic.span().is_none(), diagnostic.span()));
        if self.is_full() {
            self.list
                .push(Diagnostic::unplaced(format!("only the first {MOST_DIAGNOSTICS} errors are shown")));
        }
        self.list
    }
}

impl<'a> Assembler<'a> {
    pub(crate) fn new(
        arena: &'a Bump,
        dialect: &dyn Dialect,
        loader: &'a dyn Loader,
        options: &'a AssembleOptions,
    ) -> Self {
        Self {
            syntax: dialect.syntax(),
            arena,
            loader,
            options,
            input: Input::new(dialect.sections()[0].space),
            symbols: Symbols::default(),
            macros: Macros::default(),
            conditions: Vec::new(),
            defines: Vec::new(),
            layout: Layout::new(dialect.sections()),
            program: Program::default(),
            reports: Reports::default(),
            statement: None,
            is_loaded_as_written: dialect.is_loaded_as_written(),
            strict_to: options.strict.then(|| dialect.reference_tool()),
        }
    }

    /// The program as far as this pass has made it.
    pub fn program(&mut self) -> &mut Program {
        &mut self.program
    }

    /// Records a problem with the current statement, with the macro uses and includes that led there.
    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.reports.add(diagnostic.with_chain(&self.program.expansions, self.input.expansion()));
    }

    /// The names, uses of undefined names and problems so far.
    pub(crate) fn things_kept(&self) -> usize {
        self.symbols.entries.len() + self.symbols.unresolved.len() + self.reports.offered
    }

    /// Whether an error has been reported in this pass.
    pub fn has_errors(&self) -> bool {
        self.reports.has_errors()
    }

    /// Does something just to see what comes of it, and drops the problems that it finds.
    pub fn without_reports<T>(&mut self, trial: impl FnOnce(&mut Self) -> T) -> T {
        let reports = std::mem::take(&mut self.reports);
        let result = trial(self);
        self.reports = reports;
        result
    }

    /// Withdraws the warnings at `span`, in favour of a better message.
    pub fn retract(&mut self, span: Span) {
        self.reports.list.retain(|diagnostic| diagnostic.is_error() || diagnostic.span() != Some(span));
    }

    /// Whether the reference tool's limits apply.
    pub fn is_strict(&self) -> bool {
        self.strict_to.is_some()
    }

    /// Marks a use of something that the reference tool lacks, which `--strict` refuses.
    pub fn extension(&mut self, span: Span, what: &str) {
        if let Some(tool) = self.strict_to {
            let error = Diagnostic::error(span, format!("{tool} does not accept {what}"));
            self.report(error.with_note("asmlab does, without `--strict`"));
        }
    }

    /// Whether to give the reference tool's result even where that is wrong.
    pub fn keeps_accidents(&self) -> bool {
        self.options.strict || self.options.as_original
    }

    /// Refuses something that the reference tool takes and gets wrong. Where its accidents are kept, this only warns.
    pub fn accident(&mut self, problem: Diagnostic) {
        let severity = if self.keeps_accidents() { Severity::Warning } else { Severity::Error };
        self.report(Diagnostic { severity, ..problem });
    }

    /// Narrows the place that the current statement's bytes are ascribed to, as past its label.
    pub fn set_statement_span(&mut self, span: Span) {
        self.statement = Some(span);
    }

    /// Says what the instruction that is about to be emitted is called, after macros and equivalents.
    pub fn note_mnemonic(&mut self, mnemonic: &str) {
        if asmlab_core::has_tools() && self.options.records_mnemonics {
            self.program.mnemonics.insert(self.load_address(), mnemonic.to_owned());
        }
    }

    /// Keeps text for as long as the assembly lasts.
    pub fn keep(&self, text: &str) -> &'a str {
        self.arena.alloc_str(text)
    }

    /// The form in which two spellings of one name are equal.
    pub fn canonical(&self, name: &'a str) -> &'a str {
        match (self.syntax.canonical)(name) {
            Cow::Borrowed(name) => name,
            Cow::Owned(name) => self.keep(&name),
        }
    }

    /// "did you mean ...?", if one of `candidates` could be what `word` was meant to be.
    pub fn did_you_mean<'c>(
        &self,
        word: &str,
        candidates: impl IntoIterator<Item = &'c str>,
    ) -> Option<String> {
        if self.reports.is_full() || self.reports.offered > 10 * MOST_DIAGNOSTICS {
            return None;
        }
        text::did_you_mean(word, candidates)
    }
}
