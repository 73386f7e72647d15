//! Telling which machine some files are for.

use asmlab_core::image::Format;
use asmlab_core::{Likeness, RawFile, Target, encoding};
use asmlab_registry::{names, owner, targets};

use crate::dialect;

/// The bytes of a long source that may settle its language, as every machine's reading of all of it would be slow.
const OPENING: usize = 32 << 10;

/// The machine that `files` are meant for, by their extensions or else their contents. It is among those that have
/// `dialect`, or else the dialect that a comment names. The error is a cause, for a message.
pub fn detect(files: &[RawFile], dialect: Option<&str>) -> Result<&'static dyn Target, String> {
    #[cfg(feature = "elf")]
    if let Some(file) = files.iter().find(|file| asmlab_core::is_elf(&file.bytes)) {
        return crate::elf::kind_of(file).map(|kind| kind.target);
    }
    by_contents(files, dialect)
}

/// The same for files that are no executables.
pub(crate) fn by_contents(files: &[RawFile], dialect: Option<&str>) -> Result<&'static dyn Target, String> {
    if let Some(target) = files.iter().find_map(owner) {
        return Ok(target);
    }
    let mut scores: Vec<_> = targets().iter().map(|&target| (target, Likeness::None)).collect();
    for file in files {
        scores
            .iter_mut()
            .zip(likenesses(file))
            .for_each(|((_, score), likeness)| *score = likeness.max(*score));
    }
    let named = dialect.map(str::to_owned).or_else(|| dialect::named_in(files));
    let has_dialect =
        |target: &dyn Target| named.as_deref().is_some_and(|name| target.facts().dialects.contains(&name));
    if targets().iter().copied().any(has_dialect) {
        scores.retain(|&(target, _)| has_dialect(target));
    }
    let best = scores.iter().map(|&(_, score)| score).max();
    let candidates: Vec<&dyn Target> =
        scores.iter().filter(|&&(_, score)| Some(score) == best).map(|&(target, _)| target).collect();
    match candidates[..] {
        [only] => Ok(only),
        // A dialect means the first of its family. One that no machine has is refused later, at its line.
        [first, ..]
            if named.is_some()
                && candidates.iter().all(|it| it.facts().dialects == first.facts().dialects) =>
        {
            Ok(first)
        }
        [first, ..] if named.is_some() && !has_dialect(first) => Ok(first),
        _ if let Some(cause) = files.iter().find_map(unreadable) => Err(cause),
        _ => Err(format!(
            "{}the machine could be any of {}: choose one with `-m`, or name the assembler with `--dialect`",
            files.last().and_then(first_statement).unwrap_or_default(),
            names(&candidates)
        )),
    }
}

fn unreadable(file: &RawFile) -> Option<String> {
    let is_source = Format::of_extension(&file.extension()).is_none();
    Some(format!("{}: {}", file.name, encoding::advice(&is_source.then(|| file.text())?)?))
}

/// Where a source's first statement is, as the start of a message.
fn first_statement(file: &RawFile) -> Option<String> {
    let is_statement = |line: &str| line.trim_start().starts_with(|first| !";#*/".contains(first));
    let is_source = Format::of_extension(&file.extension()).is_none();
    let index = is_source.then(|| file.text().lines().position(is_statement))??;
    Some(format!("{}:{}: ", file.name, index + 1))
}

/// How much `file` looks meant for each of [`targets()`].
fn likenesses(file: &RawFile) -> Vec<Likeness> {
    if let Some(format) = Format::of_extension(&file.extension()) {
        let image = format.read(file, 0).program;
        let likeness = |target: &&dyn Target| match image.end() <= target.facts().space.size {
            true => target.recognise_code(image.bytes_at(image.entry)),
            false => Likeness::None,
        };
        return targets().iter().map(likeness).collect();
    }
    let source = file.text();
    let language =
        (source.len() > 4 * OPENING).then(|| language_of(&source[..source.floor_char_boundary(OPENING)]));
    let likeness = |target: &&dyn Target| match language.flatten() {
        Some(dialects) if dialects != target.facts().dialects => Likeness::None,
        Some(dialects) if targets().iter().filter(|it| it.facts().dialects == dialects).count() == 1 => {
            Likeness::Unmistakable
        }
        _ => target.recognise_source(&source),
    };
    targets().iter().map(likeness).collect()
}

/// The dialects of the machines with the best claim to a text, if they all have the same.
fn language_of(text: &str) -> Option<&'static [&'static str]> {
    let claims: Vec<_> =
        targets().iter().map(|target| (target.recognise_source(text), target.facts().dialects)).collect();
    let best = claims.iter().map(|&(claim, _)| claim).max().filter(|&best| best >= Likeness::Family)?;
    let mut languages =
        claims.into_iter().filter_map(|(claim, dialects)| (claim == best).then_some(dialects));
    languages.next().filter(|first| languages.all(|other| other == *first))
}
