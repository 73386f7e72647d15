//! Code that is only shown, in colour.

use std::sync::LazyLock;

use asmlab_core::RawFile;
use syntect::easy::ScopeRegionIterator;
use syntect::parsing::{ParseState, Scope, ScopeStack, SyntaxSet};

use crate::html::{escaped, highlighted};

/// The grammars backtrack, so a longer line leaves its fence plain.
const LONGEST_LINE: usize = 1000;
const ANY_ASSEMBLY: [&str; 5] = ["asm", "assembly", "nasm", "rgbasm", "s"];
/// Names that the grammars do not answer to, each with the nearest one that they do.
const ALIASES: [(&str, &str); 12] = [
    ("console", "sh"),
    ("shell", "sh"),
    ("shell-session", "sh"),
    ("python3", "py"),
    ("ts", "js"),
    ("typescript", "js"),
    ("toml", "properties"),
    ("ini", "properties"),
    ("csharp", "cs"),
    ("golang", "go"),
    ("jsonc", "json"),
    ("make", "makefile"),
];
/// The start of a scope's name, and the class of its colour. The first that fits counts.
const CLASSES: [(&str, &str); 15] = [
    ("comment", "comment"),
    ("string", "string"),
    ("constant", "number"),
    ("keyword.operator", ""),
    ("keyword.control.import", "directive"),
    ("keyword", "instruction"),
    ("storage", "instruction"),
    ("entity.name", "label"),
    ("support", "register"),
    ("variable.function", "label"),
    ("variable.other.readwrite.shell", "register"),
    ("entity.other", "register"),
    ("markup.heading", "label"),
    ("markup.inserted", "string"),
    ("markup.deleted", "directive"),
];

static GRAMMARS: LazyLock<SyntaxSet> = LazyLock::new(SyntaxSet::load_defaults_newlines);

pub(super) fn quotation(language: &str, text: &str) -> String {
    let guessed = || {
        let by_text = asmlab_project::detect(&[RawFile::new("", text)], None);
        // Most other assemblers have the Z80's comments, numbers and strings.
        by_text.or_else(|_| asmlab_registry::named("z80"))
    };
    let html =
        match if ANY_ASSEMBLY.contains(&language) { guessed() } else { asmlab_registry::named(language) } {
            Ok(target) => {
                let mut highlighter = asmlab_ide::Highlighter::new(target, text);
                text.lines().map(|line| highlighted(&mut highlighter, line, |_| None) + "\n").collect()
            }
            Err(_) => coloured(language, text).unwrap_or_else(|| escaped(text)),
        };
    format!("<pre tabindex=\"0\"><code>{html}</code></pre>\n")
}

fn coloured(language: &str, text: &str) -> Option<String> {
    if ["", "text", "txt"].contains(&language) || text.lines().any(|line| line.len() > LONGEST_LINE) {
        return None;
    }
    let name = ALIASES.into_iter().find(|&(alias, _)| alias == language).map_or(language, |(_, name)| name);
    let classes = Vec::from_iter(
        CLASSES.into_iter().filter_map(|(scope, class)| Some((Scope::new(scope).ok()?, class))),
    );
    let class_of = |scope: &Scope| {
        classes.iter().find(|(prefix, _)| prefix.is_prefix_of(*scope)).map(|&(_, class)| class)
    };
    let (mut state, mut scopes) = (ParseState::new(GRAMMARS.find_syntax_by_token(name)?), ScopeStack::new());
    let mut runs: Vec<(&str, String)> = Vec::new();
    for line in text.split_inclusive('\n') {
        for (piece, change) in ScopeRegionIterator::new(&state.parse_line(line, &GRAMMARS).ok()?, line) {
            scopes.apply(change).ok()?;
            let class = scopes.as_slice().iter().rev().find_map(class_of).unwrap_or_default();
            match runs.last_mut() {
                Some((last, text)) if *last == class || piece.is_empty() => *text += piece,
                _ => runs.push((class, piece.to_owned())),
            }
        }
    }
    let span = |(class, text): (&str, String)| match class {
        "" => escaped(&text),
        _ => format!("<span class=\"tok-{class}\">{}</span>", escaped(&text)),
    };
    Some(runs.into_iter().map(span).collect())
}
