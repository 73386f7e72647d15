//! The one list of machines, the choice among them, and their examples.

pub mod contest;
mod dialect;
mod examples;

use asmlab_core::image::Format;
use asmlab_core::{
    AddressWidth, AssembleOptions, Assembly, Likeness, Loader, RawFile, Target, encoding, text,
};
use asmlab_cpm::{CPM, I8080, Z80};

pub use asmlab_mips::Mars;
pub use asmlab_riscv::Rars;

pub use self::dialect::assemble;
pub use self::examples::{EXAMPLES, Example, ExampleFile, example_files};

/// The bytes of a long source that may settle its language, as every machine's reading of all of it would be slow.
const OPENING: usize = 32 << 10;

/// Every machine.
pub static TARGETS: &[&dyn Target] = &[
    &asmlab_riscv::RISCV32,
    &asmlab_riscv::RISCV64,
    &asmlab_mips::Mips,
    &asmlab_m68k::M68k,
    &Z80,
    &I8080,
    &CPM,
    &asmlab_cardiac::Cardiac,
    &asmlab_lisp::GCC,
    &asmlab_lambdaman::GHC,
];

/// The machine of this name, in any letter case. `riscv` is the first of `riscv32` and `riscv64`.
/// The error is a cause, for a message.
pub fn named(name: &str) -> Result<&'static dyn Target, String> {
    let lower = name.to_ascii_lowercase();
    let answers = |target: &&dyn Target| matches!(target.name().strip_prefix(&lower), Some("" | "32"));
    let found = TARGETS.iter().copied().find(answers);
    found.ok_or_else(|| format!("there is no machine {}: choose from {}", text::quoted(name), names(TARGETS)))
}

/// The machine that a file's extension stands for, whatever the file holds.
pub fn owner(file: &RawFile) -> Option<&'static dyn Target> {
    TARGETS.iter().copied().find(|target| target.extensions().contains(&file.extension().as_str()))
}

/// The machine that `files` are meant for, by their extensions or else their contents.
pub fn detect(files: &[RawFile]) -> Result<&'static dyn Target, String> {
    detect_in(files, None)
}

/// The same, among the machines that have `dialect`, or else the dialect that a comment names.
pub fn detect_in(files: &[RawFile], dialect: Option<&str>) -> Result<&'static dyn Target, String> {
    if let Some(target) = files.iter().find_map(owner) {
        return Ok(target);
    }
    let mut scores: Vec<_> = TARGETS.iter().map(|&target| (target, Likeness::None)).collect();
    for file in files {
        scores
            .iter_mut()
            .zip(likenesses(file))
            .for_each(|((_, score), likeness)| *score = likeness.max(*score));
    }
    let named = dialect.map(str::to_owned).or_else(|| dialect::named_in(files));
    let has_dialect =
        |target: &dyn Target| named.as_deref().is_some_and(|name| target.dialects().contains(&name));
    if TARGETS.iter().copied().any(has_dialect) {
        scores.retain(|&(target, _)| has_dialect(target));
    }
    let best = scores.iter().map(|&(_, score)| score).max();
    let candidates: Vec<&dyn Target> =
        scores.iter().filter(|&&(_, score)| Some(score) == best).map(|&(target, _)| target).collect();
    match candidates[..] {
        [only] => Ok(only),
        // A dialect means the first of its family. One that no machine has is refused later, at its line.
        [first, ..] if named.is_some() && candidates.iter().all(|it| it.dialects() == first.dialects()) => {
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

/// How much `file` looks meant for each of [`TARGETS`].
fn likenesses(file: &RawFile) -> Vec<Likeness> {
    if let Some(format) = Format::of_extension(&file.extension()) {
        let image = format.read(file, 0).program;
        let likeness = |target: &&dyn Target| match target.address_width() {
            AddressWidth::Bits16 if !image.fits_64_kib() => Likeness::None,
            _ => target.recognise_code(image.bytes_at(image.entry)),
        };
        return TARGETS.iter().map(likeness).collect();
    }
    let source = file.text();
    let language =
        (source.len() > 4 * OPENING).then(|| language_of(&source[..source.floor_char_boundary(OPENING)]));
    let likeness = |target: &&dyn Target| match language.flatten() {
        Some(dialects) if dialects != target.dialects() => Likeness::None,
        Some(dialects) if TARGETS.iter().filter(|it| it.dialects() == dialects).count() == 1 => {
            Likeness::Unmistakable
        }
        _ => target.recognise_source(&source),
    };
    TARGETS.iter().map(likeness).collect()
}

/// The dialects of the machines with the best claim to a text, if they all have the same.
fn language_of(text: &str) -> Option<&'static [&'static str]> {
    let claims: Vec<_> =
        TARGETS.iter().map(|target| (target.recognise_source(text), target.dialects())).collect();
    let best = claims.iter().map(|&(claim, _)| claim).max().filter(|&best| best >= Likeness::Family)?;
    let mut languages =
        claims.into_iter().filter_map(|(claim, dialects)| (claim == best).then_some(dialects));
    languages.next().filter(|first| languages.all(|other| other == *first))
}

/// Refuses options that a machine does not have. The error is a cause, for a message.
pub fn check_options(target: &dyn Target, options: &AssembleOptions) -> Result<(), String> {
    if let Some(name) = &options.dialect {
        dialect::check(target, name)?;
    }
    if options.delay_slots && !target.has_delay_slots() {
        return Err(format!("{} has no delay slots", target.name()));
    }
    Ok(())
}

/// The program in `files`: sources are assembled, and a memory image is read.
pub fn load(
    target: &dyn Target,
    files: &[RawFile],
    loader: &dyn Loader,
    options: &AssembleOptions,
) -> Result<Assembly, String> {
    check_options(target, options)?;
    match files.iter().find_map(|file| Some((file, Format::of_extension(&file.extension())?))) {
        None => Ok(assemble(target, files, loader, options)),
        Some((file, _)) if !target.own_formats().is_empty() => {
            Err(format!("{} has no memory images, so it cannot read {}", target.name(), file.name))
        }
        Some((file, format)) if files.len() == 1 => {
            let mut assembly = format.read_for(file, target);
            assembly.program.delay_slots = options.delay_slots;
            Ok(assembly)
        }
        Some((file, _)) => {
            Err(format!("{} is a memory image, which cannot be linked with other files", file.name))
        }
    }
}

fn names(targets: &[&dyn Target]) -> String {
    targets.iter().map(|target| target.name()).collect::<Vec<_>>().join(", ")
}
