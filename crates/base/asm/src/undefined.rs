//! Explaining the names that have no value.

use asmlab_core::Diagnostic;
use asmlab_core::text::quoted;

use crate::Assembler;
use crate::symbols::{SERIAL, Scope};

impl<'a> Assembler<'a> {
    pub(crate) fn visible_names(&self, file: Scope, block: Option<u32>) -> impl Iterator<Item = &'a str> {
        let scopes: Vec<Scope> = self.symbols.visible(file, block).collect();
        let visible = self.symbols.entries.iter().filter(move |((scope, _), _)| scopes.contains(scope));
        let spellable = visible.filter(|((_, name), _)| !name.contains([SERIAL, ' ']));
        let spellings = spellable.filter_map(|(_, entry)| Some(entry.current?.spelling));
        spellings.chain(self.symbols.equivalents.iter().copied())
    }

    /// Reports the names that have no value after the last pass. `hint` may know why.
    pub(crate) fn report_undefined(&mut self, hint: impl Fn(&str) -> Option<String>) {
        let mut reported = rustc_hash::FxHashSet::default();
        for used in std::mem::take(&mut self.symbols.unresolved) {
            if self.reports.is_full() || !reported.insert(used.name.span) {
                continue;
            }
            let name = used.name.text;
            let error = used.name.blame("is not defined");
            let namesakes = self.symbols.entries.iter().filter(|((_, other), _)| *other == used.key);
            let elsewhere = namesakes
                .filter_map(|((scope, _), entry)| {
                    Some((entry.current?.span, matches!(scope, Scope::Block(_))))
                })
                .min();
            let error = if let Some(span) = used.late_equivalent {
                let help = "move the definition above its first use";
                error.with_related(span, "this applies only from its own line on").with_help(help)
            } else if let Some((span, true)) = elsewhere {
                let help = format!("define it as `@{name}` to use it outside");
                error.with_related(span, "this one is private to its block").with_help(help)
            } else if let Some((span, false)) = elsewhere {
                let directive = self.syntax.export_directive;
                let help =
                    directive.map(|directive| format!("make it global there, with `{directive} {name}`"));
                error.with_related(span, "this one is private to its file").with_optional_help(help)
            } else {
                let similar = || self.did_you_mean(name, self.visible_names(used.scope, used.block));
                error.with_optional_help(hint(name).or_else(similar))
            };
            self.reports.add(error.with_chain(&self.program.expansions, used.expansion));
        }
        if self.reports.has_errors() {
            return;
        }
        let unknown = self.symbols.entries.iter().filter_map(|(&(_, name), entry)| {
            Some((entry.current.filter(|definition| !definition.value.known)?.span, name))
        });
        if let Some((span, name)) = unknown.min() {
            let message = format!("the value of {} goes round in a circle", quoted(name));
            self.reports.add(Diagnostic::error(span, message));
        }
    }
}
