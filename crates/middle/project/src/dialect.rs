//! The comment `@dialect NAME`, with which a source names its own dialect.

use asmlab_core::text::quoted;
use asmlab_core::{AssembleOptions, Assembly, Diagnostic, Loader, Program, RawFile, Sources, Span, Target};

const WORD: &str = "@dialect";

/// Assembles and links `files`, in the dialect of `options`, or else the one that a comment names, or else `usual`.
pub(crate) fn assemble(
    target: &dyn Target,
    files: &[RawFile],
    loader: &dyn Loader,
    options: &AssembleOptions,
    usual: &Option<String>,
) -> Assembly {
    if options.dialect.is_some() {
        return target.assemble(files, loader, options);
    }
    let in_dialect = |named: Option<String>| {
        let options = AssembleOptions { dialect: named.or(usual.clone()), ..options.clone() };
        target.assemble(files, loader, &options)
    };
    let known = named_in(files).filter(|name| target.facts().dialects.contains(&name.as_str()));
    let assembly = in_dialect(known.clone());
    // Only now are the included files known.
    match checked(target, &assembly.program.sources) {
        Ok(named) if named == known => assembly,
        Ok(named) => in_dialect(named),
        Err(error) => Assembly {
            program: Program { sources: assembly.program.sources, ..Program::default() },
            diagnostics: vec![error],
        },
    }
}

/// The first name that a comment in `files` gives.
pub(crate) fn named_in(files: &[RawFile]) -> Option<String> {
    let mut sources = Sources::default();
    for file in files.iter().filter(|file| file.bytes.contains(&b'@')) {
        sources.add(file);
    }
    comments(&sources).next().map(|(name, _)| name)
}

/// The one dialect that the comments name, if there are any.
fn checked(target: &dyn Target, sources: &Sources) -> Result<Option<String>, Diagnostic> {
    let mut first = None;
    for (name, span) in comments(sources) {
        check(target, &name).map_err(|cause| Diagnostic::error(span, cause))?;
        let (first_name, first_span) = first.get_or_insert_with(|| (name.clone(), span));
        if *first_name != name {
            return Err(Diagnostic::error(span, "the program names two dialects")
                .with_related(*first_span, "the other one")
                .with_help("keep one of these comments, or overrule both with `--dialect`"));
        }
    }
    Ok(first.map(|(name, _)| name))
}

/// Refuses a dialect that a machine does not have. The error is a cause, for a message.
pub(crate) fn check(target: &dyn Target, name: &str) -> Result<(), String> {
    if target.facts().dialects.contains(&name) {
        return Ok(());
    }
    let known = target.facts().dialects.join(", ");
    Err(format!("{} has no dialect {}: choose from {known}", target.name(), quoted(name)))
}

/// Each comment's name and place.
fn comments(sources: &Sources) -> impl Iterator<Item = (String, Span)> {
    sources.files().flat_map(|(id, file)| {
        file.text.match_indices(WORD).filter_map(move |(start, _)| {
            let line = file.line_range(file.line_of(start as u32));
            let rest = &file.text[start + WORD.len()..line.end];
            let is_word = rest.is_empty() || rest.starts_with([' ', '\t', ':', '=']);
            let words = rest.trim_start_matches([' ', '\t', ':', '=']);
            let name = words.split([' ', '\t', '*']).next().unwrap_or_default();
            let end = line.end - words.len() + name.len();
            (is_word && opens_comment(&file.text[line.start..start]))
                .then(|| (name.to_ascii_lowercase(), Span::new(id, start..end)))
        })
    })
}

/// Whether the start of a line ends with the mark that opens its comment. Any machine's mark will do, because the
/// comment helps to choose the machine.
fn opens_comment(before: &str) -> bool {
    let code = before.trim_end().trim_end_matches([';', '#', '/', '*']);
    let mark = before[code.len()..].trim_end();
    let is_mark = mark.starts_with([';', '#']) || mark.len() > 1 || (mark == "*" && code.trim().is_empty());
    let is_quoted = ['"', '\''].iter().any(|&quote| code.matches(quote).count() % 2 == 1);
    let is_in_comment =
        code.contains(';') || code.contains("# ") || code.trim_start().starts_with(['#', '*']);
    is_mark && !is_quoted && !is_in_comment
}
