//! A typed Lisp for the GCC. `docs/lisp.md` describes the language.
//!
//! `reader` and `files` make forms of the text. `expand` makes a `tree` of them, and `check` infers its
//! types. `lower` makes untyped `code`, which `optimise` rewrites and `generate` turns into instructions.
//! `annotations` then answers the running machine's questions.

mod annotations;
mod check;
mod code;
mod compile;
mod expand;
mod files;
mod generate;
mod library;
mod lower;
mod optimise;
mod reader;
mod report;
mod scopes;
mod tree;
mod types;
mod values;
mod vocabulary;

use asmlab_core::{AssembleOptions, Assembly, Language, Loader, RawFile};
use asmlab_lambdaman::ContestTarget;
use asmlab_lambdaman::gcc::Instruction;

use self::vocabulary::{BUILTINS, SPECIAL_FORMS, name_in};

/// The GCC, as the registry lists it.
pub static GCC: ContestTarget<Instruction> = ContestTarget::new(Some(&Lisp));

struct Lisp;

impl Language for Lisp {
    fn name(&self) -> &'static str {
        "lisp"
    }

    fn compile(&self, files: &[RawFile], loader: &dyn Loader, options: &AssembleOptions) -> Assembly {
        compile::compile(files, loader, options)
    }

    /// No assembly starts with a bracket.
    fn recognises(&self, text: &str) -> bool {
        let mut lines = text.lines().map(str::trim_start);
        let first = lines.find(|line| !line.is_empty() && !line.starts_with(';'));
        first.is_some_and(|line| line.starts_with('(') || (line.starts_with("#|") && text.contains("|#")))
    }

    fn words(&self) -> Vec<&'static str> {
        entries().map(|(usage, _)| name_in(usage)).collect()
    }

    fn help(&self, word: &str) -> Vec<(String, String)> {
        let own = entries().filter(|(usage, _)| name_in(usage) == word);
        own.map(|(usage, effect)| (usage.into(), effect.into())).collect()
    }
}

/// The usage of each form and function, and what it does.
fn entries() -> impl Iterator<Item = (&'static str, &'static str)> {
    let builtins = BUILTINS.iter().map(|&(usage, effect, _)| (usage, effect));
    SPECIAL_FORMS.iter().copied().chain(builtins).chain(library::entries())
}
