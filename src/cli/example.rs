//! `asmlab example`.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use asmlab_core::text::quoted;
use asmlab_core::{MemoryLoader, RawFile, Sources};

use super::load::SourceOptions;
use super::output_file::OutputFile;
use super::run::{self, RunOptions};
use super::{SUCCESS, Status};

#[derive(clap::Args)]
pub struct Arguments {
    /// The example to run; without it they are listed
    name: Option<String>,

    /// Copy the example's source, or all of them, into this folder instead
    #[arg(long, value_name = "DIR")]
    copy: Option<PathBuf>,

    #[command(flatten)]
    run: RunOptions,

    #[command(flatten)]
    source: SourceOptions,
}

/// A file under `examples`.
struct File {
    path: &'static str,
    text: &'static str,
}

struct Example {
    /// Its first line is a comment that says what the example is.
    source: File,
    /// The other files in a folder of its own.
    companions: &'static [File],
}

macro_rules! examples {
    (@file $path:expr) => {
        File { path: $path, text: include_str!(concat!("../../examples/", $path)) }
    };
    ($($folder:literal $source:literal $(with [$($companion:literal),*])?),* $(,)?) => {
        &[$(Example {
            source: examples!(@file concat!($folder, $source)),
            companions: &[$($(examples!(@file concat!($folder, $companion))),*)?],
        }),*]
    };
}

/// A bare name means the first example that has it.
const EXAMPLES: &[Example] = examples![
    "riscv/" "hello.s",
    "riscv/" "ball.s",
    "riscv/" "square.s",
    "riscv/" "snake.s",
    "cpm/wordle/" "wordle.asm" with ["words.inc", "left-out.txt", "NOTICE", "README.md"],
];

impl File {
    fn name(&self) -> &'static str {
        self.path.rsplit('/').next().unwrap_or(self.path)
    }

    fn raw(&self) -> RawFile {
        RawFile::new(self.name(), self.text)
    }

    fn copy_to(&self, path: &Path) -> Result<()> {
        let is_changed = fs::read(path).is_ok_and(|old| old != self.text.as_bytes());
        ensure!(
            !is_changed,
            "{} already exists and is different: move it away, or choose another folder",
            path.display()
        );
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
        }
        OutputFile::create(path, &Sources::default())?.finish_with(self.text.as_bytes())?;
        Ok(writeln!(std::io::stdout(), "{}", path.display())?)
    }
}

impl Example {
    fn files(&self) -> impl Iterator<Item = &File> {
        std::iter::once(&self.source).chain(self.companions)
    }

    fn name(&self) -> &'static str {
        without_extension(self.source.name())
    }

    fn folder(&self) -> &'static str {
        self.source.path.split('/').next().unwrap_or_default()
    }

    fn summary(&self) -> &'static str {
        self.source.text.lines().next().unwrap_or_default().trim_start_matches(|c: char| !c.is_alphanumeric())
    }

    fn answers_to(&self, name: &str) -> bool {
        let in_folder = format!("{}/{}", self.folder(), self.name());
        [self.name(), self.source.name(), &in_folder, self.source.path]
            .iter()
            .any(|own| own.eq_ignore_ascii_case(name))
    }
}

fn without_extension(path: &str) -> &str {
    path.rsplit_once('.').map_or(path, |(stem, _)| stem)
}

fn find(name: &str) -> Result<&'static Example> {
    EXAMPLES.iter().find(|example| example.answers_to(name)).with_context(|| {
        let names: Vec<&str> = EXAMPLES.iter().map(Example::name).collect();
        format!("there is no example {}: choose from {}", quoted(name), names.join(", "))
    })
}

pub fn main(arguments: &Arguments) -> Result<Status> {
    match (arguments.name.as_deref().map(find).transpose()?, &arguments.copy) {
        (Some(example), None) => {
            let mut loader = MemoryLoader::default();
            example.companions.iter().for_each(|file| loader.insert(file.raw()));
            let loaded = arguments.source.load(&[example.source.raw()], &loader)?;
            return run::run(loaded, &arguments.run);
        }
        (Some(example), Some(folder)) => {
            example.files().try_for_each(|file| file.copy_to(&folder.join(file.name())))?
        }
        (None, Some(folder)) => EXAMPLES
            .iter()
            .flat_map(Example::files)
            .try_for_each(|file| file.copy_to(&folder.join(file.path)))?,
        (None, None) => {
            for example in EXAMPLES {
                writeln!(
                    std::io::stdout(),
                    "{:8} {:7} {}",
                    example.name(),
                    example.folder(),
                    example.summary()
                )?;
            }
        }
    }
    Ok(SUCCESS)
}
