//! Development chores: `cargo xtask --help` lists them.

mod bench;
mod checks;
mod dist;
mod exercisers;
mod layers;
mod library;
mod pictures;
mod tools;
mod wasm;
mod web;
mod words;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::Parser;

/// Development chores for asmlab.
#[derive(Parser)]
#[command(name = "cargo xtask", bin_name = "cargo xtask")]
enum Task {
    /// Install the reference tools and Chromium if they are missing, and run every test
    Test,
    /// Check the layers, the formatting, the lints and the API's documentation
    Lint {
        /// Run only these
        only: Option<checks::Lints>,
    },
    /// Build the browser runtime for the next build to embed, installing a wasm32 toolchain if need be
    Web,
    /// Install an asmlab that has the browser runtime
    Install,
    /// Make this system's archive, its Python wheel, its npm package and the extension for VS Code
    Dist,
    /// Measure asmlab beside its peers, and print the ratios
    Bench(Box<bench::Arguments>),
    /// Run ZEXDOC, ZEXALL and the 8080 exerciser
    Conformance {
        /// A folder with zexdoc.com, zexall.com, and 8080exm.com or 8080ex1.com
        folder: PathBuf,
    },
    /// Compile the C library of RISC-V again, after a change to its sources
    Library,
    /// Make the pictures in docs/pictures again, with Chromium, tmux and pngquant
    Pictures(pictures::Arguments),
    /// Choose Wordle's words again, from Debian's wamerican
    Words,
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Test => checks::test(),
        Task::Lint { only } => checks::lint(only),
        Task::Web => web::build(),
        Task::Install => {
            web::build().and_then(|()| run(cargo().args(["install", "--locked", "--path", "."])))
        }
        Task::Dist => dist::main(),
        Task::Bench(arguments) => bench::main(&arguments),
        Task::Conformance { folder } => exercisers::run_all(&folder),
        Task::Library => library::main(),
        Task::Pictures(arguments) => pictures::main(arguments),
        Task::Words => words::main(),
    }
}

/// The top of the workspace.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the workspace")
}

fn cargo() -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(root());
    command
}

fn build_release() -> Result<()> {
    run(cargo().args(["build", "--release", "--locked", "--quiet"]))
}

fn builds() -> PathBuf {
    root().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

fn release_binary() -> PathBuf {
    builds().join("release/asmlab").with_extension(std::env::consts::EXE_EXTENSION)
}

fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot start {:?}", command.get_program()))?;
    ensure!(
        status.success(),
        "{:?} {:?} failed ({status})",
        command.get_program(),
        command.get_args().collect::<Vec<_>>()
    );
    Ok(())
}

/// What a command prints, if it can be started and succeeds.
fn output_of(command: &mut Command) -> Option<String> {
    let output = command.output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

fn is_installed(program: &str) -> bool {
    // Not every program knows this flag, so it is enough that it starts.
    Command::new(program).arg("--version").output().is_ok()
}

/// Nothing is installed without a word first.
fn announce(how_and_what: &str) {
    eprintln!("About to install {how_and_what}");
}
