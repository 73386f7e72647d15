//! The pictures of the manual and the README, which the scripts in `web/tests/pictures` take of real runs.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::{build_release, is_installed, release_binary, run, web};

#[derive(clap::Args)]
pub struct Arguments {
    /// Use this asmlab, which must have the browser runtime, and build nothing
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
    /// Make only the pictures whose name, or whose script's name, matches this regular expression
    only: Option<String>,
}

pub fn main(Arguments { binary, only }: Arguments) -> Result<()> {
    for tool in ["tmux", "pngquant"] {
        ensure!(is_installed(tool), "the pictures need {tool}, which is not installed");
    }
    let binary = match binary {
        Some(path) => path.canonicalize().with_context(|| format!("cannot find {}", path.display()))?,
        None => web::build().and_then(|()| build_release()).map(|()| release_binary())?,
    };
    let mut words = vec!["test", "--", "--config", "tests/pictures"];
    words.extend(only.iter().flat_map(|pattern| ["--grep", pattern]));
    run(web::script_runner("web")?.env("ASMLAB", binary).args(words))
}
