//! Venus's command line.

use anyhow::{Context, Result, bail, ensure};
use asmlab_core::RawFile;

const USUAL_STEPS: u64 = 500_000;

#[derive(Default)]
pub(super) struct Flags {
    /// The file, and then the program's arguments.
    pub(super) program: Vec<String>,
    pub(super) libraries: Vec<String>,
    pub(super) folder: Option<String>,
    pub(super) most_steps: Option<u64>,
    /// Where to write the counts of instructions, and whether as JSON.
    pub(super) coverage: Vec<(String, bool)>,
    pub(super) is_wide: bool,
    pub(super) dumps: bool,
    pub(super) counts: bool,
    pub(super) protects_text: bool,
    pub(super) allows_gap: bool,
    pub(super) checks_calls: bool,
    pub(super) returns_in_all: bool,
    pub(super) checks_memory: bool,
    pub(super) lists_blocks: bool,
    defines: Vec<(String, String)>,
}

impl Flags {
    /// `None` if they ask for help. Flags may follow the file too.
    pub(super) fn parse(words: &[String]) -> Result<Option<Self>> {
        let (mut flags, mut words) =
            (Self { most_steps: Some(USUAL_STEPS), ..Self::default() }, words.iter());
        while let Some(word) = words.next() {
            let mut value =
                || words.next().cloned().with_context(|| format!("`{word}` needs a value after it"));
            let list = |text: String| {
                text.split(';').filter(|it| !it.is_empty()).map(str::to_owned).collect::<Vec<_>>()
            };
            match word.as_str() {
                "-h" | "--help" => return Ok(None),
                "-l" | "--libs" => flags.libraries.extend(list(value()?)),
                "--def" => {
                    for define in list(value()?) {
                        let (name, text) = define.split_once('=').context("`--def` takes NAME=TEXT")?;
                        flags.defines.push((name.to_owned(), text.to_owned()));
                    }
                }
                "-wd" | "--workingDirectory" => flags.folder = Some(value()?),
                "-r" | "--regwidth" => flags.is_wide = value()? == "64",
                "-ms" | "--maxsteps" => {
                    flags.most_steps =
                        value()?.parse::<i64>().context("`--maxsteps` takes a number")?.try_into().ok()
                }
                "-cf" | "--coverageFile" => flags.coverage.push((value()?, false)),
                "-jcf" | "--jsonCoverageFile" => flags.coverage.push((value()?, true)),
                "-d" | "--dump" => flags.dumps = true,
                "-n" | "--numberCycles" => flags.counts = true,
                "-it" | "--immutableText" => flags.protects_text = true,
                "-ahs" | "--AllowHSAccess" => flags.allows_gap = true,
                "-cc" | "--callingConvention" => flags.checks_calls = true,
                "--retToAllA" => flags.returns_in_all = true,
                "-mc" | "--memcheck" => flags.checks_memory = true,
                "-mcv" | "--memcheckVerbose" => (flags.checks_memory, flags.lists_blocks) = (true, true),
                "--" => flags.program.extend(words.by_ref().cloned()),
                _ if word.starts_with('-') && word.parse::<f64>().is_err() => {
                    bail!("`{word}` is not among the flags that `asmlab venus -h` lists")
                }
                _ => flags.program.push(word.clone()),
            }
        }
        ensure!(!flags.program.is_empty(), "name a file to run; `asmlab venus -h` lists the flags");
        Ok(Some(flags))
    }

    /// A source with each word replaced that `--def` names. That may be a comment, which so becomes code.
    pub(super) fn defined(&self, file: RawFile) -> RawFile {
        if self.defines.is_empty() {
            return file;
        }
        let replaced = |piece: &str| {
            let text = self.defines.iter().find(|(name, _)| name == piece.trim_end());
            text.map_or(piece.to_owned(), |(name, text)| piece.replacen(name, text, 1))
        };
        RawFile::new(
            &file.name,
            file.text().split_inclusive(char::is_whitespace).map(replaced).collect::<String>(),
        )
    }
}
