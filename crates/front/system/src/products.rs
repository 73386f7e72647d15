//! The files that an assembly makes beside its image: those that the source asks for, and the rules for `make`.

use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use asmlab_core::image::{Format, SavedFile, SavedFiles};
use asmlab_core::{Diagnostic, Program};

use crate::messages;
use crate::output::{OutputFile, guard};
use crate::paths::{extension, file_name};

/// Beside those of memory images.
const OUTPUT_EXTENSIONS: [&str; 9] = ["sna", "tap", "scr", "raw", "dat", "dot", "exe", "prg", "exp"];

/// The files that a program's source asks for, each with its contents. `others` are the outputs that the user has named.
pub fn saved_files(program: &Program, others: &[&Path]) -> Result<Vec<(OutputFile, Vec<u8>)>> {
    let real = |path: &Path| guard::real_path(path).ok();
    let is_named = |file: &SavedFile| {
        real(file.name.as_ref())
            .is_some_and(|own| others.iter().any(|other| real(other).as_ref() == Some(&own)))
    };
    let files =
        program.own.get::<SavedFiles>().into_iter().flat_map(|files| &files.0).filter(|file| !is_named(file));
    let refusal = |file: &SavedFile, error| {
        messages::refuse(&Diagnostic::error(file.span, format!("{error:#}")), &program.sources)
    };
    files.map(|file| saved(file).map_err(|error| refusal(file, error))).collect()
}

/// What the source has saved under the name `path`, if anything.
pub fn saved_as(program: &Program, path: &Path) -> Result<Option<Vec<u8>>> {
    let is_it = |file: &&SavedFile| {
        guard::real_path(file.name.as_ref()).is_ok_and(|own| guard::real_path(path).is_ok_and(|it| it == own))
    };
    program.own.get::<SavedFiles>().and_then(|files| files.0.iter().find(is_it)).map(contents).transpose()
}

fn contents(file: &SavedFile) -> Result<Vec<u8>> {
    let old =
        if file.is_new || !Path::new(&file.name).is_file() { Vec::new() } else { std::fs::read(&file.name)? };
    file.written_over(old).context("`fpos` leads outside the file")
}

/// A source may be a stranger's, so it does not get to write a file that some other program would obey.
fn saved(file: &SavedFile) -> Result<(OutputFile, Vec<u8>)> {
    let path = Path::new(&file.name);
    let check = || {
        let (real, here) = (guard::real_path(path)?, Path::new(".").canonicalize()?);
        let shared = real.components().zip(here.components()).take_while(|(one, other)| one == other).count();
        let is_hidden = |part: Component| part.as_os_str().as_encoded_bytes().starts_with(b".");
        let kind = extension(&real);
        let is_output = Format::of_extension(&kind).is_some() || OUTPUT_EXTENSIONS.contains(&&*kind);
        ensure!(!real.components().skip(shared).any(is_hidden), "a source may write no hidden file");
        ensure!(
            !file_name(&real).to_lowercase().ends_with("makefile") && kind != "mk",
            "a source may write no makefile"
        );
        ensure!(
            is_output || real.starts_with(&here),
            "outside the current folder, a source may write only images, such as .bin, .sna and .tap"
        );
        ensure!(!real.exists() || real.is_file(), "it is no plain file");
        Ok(real)
    };
    let real = check().with_context(|| format!("cannot write {}", file.name))?;
    Ok((OutputFile::create(if file.name == "-" { &real } else { path })?, contents(file)?))
}

/// A rule that makes `targets` depend on all the sources that this run has read, and an empty one for each of those,
/// so that `make` goes on after one is deleted.
pub fn make_rules(targets: &[&Path]) -> String {
    let escaped = |path: &Path| {
        // To `make` a backslash is an escape, on Windows too.
        path.to_string_lossy()
            .replace(std::path::MAIN_SEPARATOR, "/")
            .replace('$', "$$")
            .replace(' ', "\\ ")
            .replace('#', "\\#")
            .replace(':', "\\:")
    };
    let sources: Vec<PathBuf> = guard::sources_read();
    let (targets, sources) = (
        Vec::from_iter(targets.iter().copied().map(escaped)),
        Vec::from_iter(sources.iter().map(|it| escaped(it))),
    );
    let rule = format!("{}: {}\n", targets.join(" "), sources.join(" \\\n  "));
    sources.iter().fold(rule, |rules, source| format!("{rules}\n{source}:\n"))
}
