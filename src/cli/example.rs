//! `asmlab example`.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use asmlab_core::text::quoted;
use asmlab_core::{RawFile, Sources};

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

struct Example {
    /// Its path under `examples`.
    path: &'static str,
    /// Its source, whose first line is a comment that says what it is.
    text: &'static str,
}

macro_rules! examples {
    ($($path:literal),* $(,)?) => {
        &[$(Example { path: $path, text: include_str!(concat!("../../examples/", $path)) }),*]
    };
}

/// A bare name means the first example that has it.
const EXAMPLES: &[Example] = examples!["riscv/hello.s", "riscv/ball.s", "riscv/square.s", "riscv/snake.s"];

impl Example {
    fn file_name(&self) -> &'static str {
        self.path.rsplit('/').next().unwrap_or(self.path)
    }

    fn name(&self) -> &'static str {
        without_extension(self.file_name())
    }

    fn folder(&self) -> &'static str {
        self.path.split('/').next().unwrap_or_default()
    }

    fn summary(&self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_start_matches(|c: char| !c.is_alphanumeric())
    }

    fn answers_to(&self, name: &str) -> bool {
        [self.name(), self.file_name(), without_extension(self.path), self.path]
            .iter()
            .any(|own| own.eq_ignore_ascii_case(name))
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
            let loaded = arguments.source.load(&[RawFile::new(example.file_name(), example.text)])?;
            return run::run(loaded, &arguments.run);
        }
        (Some(example), Some(folder)) => example.copy_to(&folder.join(example.file_name()))?,
        (None, Some(folder)) => {
            EXAMPLES.iter().try_for_each(|example| example.copy_to(&folder.join(example.path)))?
        }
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
