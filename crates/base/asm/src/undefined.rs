//! Explaining the names that have no value.

use asmlab_core::Diagnostic;
use asmlab_core::text::quoted;

use crate::Assembler;
use crate::symbols::{SERIAL, Scope};

impl<'a> Assembler<'a> {
    pub(crate) fn visible_names(&self, file: Scope, block: Option<u32>) -> impl Iterator<Item = &'a str> {
        let scopes: Vec<Scope> = self.symbols.visible(file, block).collect();
        let visible = self
            .symbols
            .entries
            .iter()
            .filter(move |&(&(scope, name), _)| scopes.contains(&scope) && !name.contains([SERIAL, ' ']));
        visible
            .filter_map(|(_, entry)| Some(entry.current?.spelling))
            .chain(self.symbols.equivalents.iter().copied())
    }

    /// Reports the names that have no value after the last pass. `hint` may know why.
    pub(crate) fn report_undefined(&mut self, hint: impl Fn(&str) -> Option<String>) {
        let mut reported = rustc_hash::FxHashSet::default();
        for used in std::mem::take(&mut self.symbols.unresolved) {
            if self.reports.is_full() || !reported.insert(used.name.span) {
                continue;
            }
            let name = used.name.text;
            let error = Diagnostic::error(used.name.span, format!("{} is not defined", quoted(name)));
            let elsewhere = (self.symbols.entries.iter())
                .filter(|((_, other), _)| *other == used.key)
                .filter_map(|((scope, _), entry)| {
                    Some((entry.current?.span, matches!(scope, Scope::Block(_))))
                })
                .min();
            let error = if let Some(span) = used.late_equivalent {
                error
                    .with_related(span, "this applies only from its own line on")
                    .with_help("move the definition above its first use")
            } else if let Some((span, true)) = elsewhere {
                error
                    .with_related(span, "this one is private to its block")
                    .with_help(format!("define it as `@{name}` to use it outside"))
            } else if let Some((span, false)) = elsewhere {
                let help = self
                    .syntax
                    .export_directive
                    .map(|directive| format!("make it global there, with `{directive} {name}`"));
                error.with_related(span, "this one is private to its file").with_optional_help(help)
            } else {
                error.with_optional_help(
                    hint(name)
                        .or_else(|| self.did_you_mean(name, self.visible_names(used.scope, used.block))),
                )
            };
            self.reports.add(error.with_chain(&self.program.expansions, used.expansion));
        }
        if !self.reports.has_errors() {
            let definitions =
                self.symbols.entries.iter().filter_map(|(&(_, name), entry)| Some((name, entry.current?)));
            if let Some((span, name)) =
                definitions.filter(|(_, d)| !d.value.known).map(|(name, d)| (d.span, name)).min()
            {
                self.reports.add(Diagnostic::error(
                    span,
                    format!("the value of {} goes round in a circle", quoted(name)),
                ));
            }
        }
    }
}
