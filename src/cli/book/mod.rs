//! `asmlab book`.

mod serve;
mod shelf;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, ensure};
use asmlab_book::{Book, Role, html};
use asmlab_core::text::printable;
use asmlab_core::{Diagnostic, MemoryLoader, Sources};
use asmlab_registry::{Example, ExampleFile};

pub use self::shelf::{Shelf, is_page};
use super::load::Loaded;
use super::site::{self, RUNTIME_ADVICE, Server, Site};
use super::{SUCCESS, Status, TEST_FAILED, despite_closed_pipe, messages};

/// The playground has 8080, and `book serve` has 8081.
const EXAMPLE_PORT: u16 = 8082;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write a static site, with the results of the run blocks
    Build {
        /// A Markdown file, or a folder of them
        path: PathBuf,
        /// The site's folder
        #[arg(short, long, value_name = "DIR", default_value = "site")]
        output: PathBuf,
    },
    /// Run the run blocks, and fail if a result is not the expected one
    Test {
        /// A Markdown file, or a folder of them
        path: PathBuf,
        /// The step limit of blocks that set none [default: 250 million]
        #[arg(long, value_name = "N", value_parser = super::run::number)]
        max_steps: Option<u64>,
    },
    /// Show the site on this computer, and build it again at each save
    Serve {
        /// A Markdown file, or a folder of them
        path: PathBuf,
        /// The port on 127.0.0.1; 0 is any. A browser keeps edits for each port apart
        #[arg(long, default_value_t = 8081)]
        port: u16,
    },
}

pub fn main(command: &Command) -> Result<Status> {
    match command {
        Command::Build { path, output } => {
            let shelf = Shelf::open(path)?;
            let files = build(&shelf, &shelf.read()?);
            warn_if_not_live();
            site::write(&files, output, "book", "asmlab/book.css\"").map(|()| SUCCESS)
        }
        Command::Test { path, max_steps } => test(&Shelf::open(path)?.read()?, *max_steps),
        Command::Serve { path, port } => serve::serve(&Shelf::open(path)?, *port),
    }
}

/// The program of a page's first block, for the subcommands that take one program.
pub fn first_program(path: &Path) -> Result<Loaded> {
    let workbook = Shelf::open(path)?.read()?.workbook;
    let block = workbook
        .blocks
        .first()
        .with_context(|| format!("{} has no fence that is named after a machine", path.display()))?;
    Ok(Loaded { target: block.target().map_err(Error::msg)?, program: workbook.image(0).program })
}

/// Serves a built-in book.
pub fn serve_example(example: &Example) -> Result<Status> {
    let loader = MemoryLoader::default();
    let book = Book::read("", example.files().map(ExampleFile::raw).collect(), &loader);
    warn_if_not_live();
    let way_out = "copy the book with --copy, and use `asmlab book serve` with --port";
    Server::start(EXAMPLE_PORT, way_out)?
        .answer_for_ever(&html::site(&book, &loader, site::built_for_books()).files)
}

fn warn_if_not_live() {
    if site::built("book").is_empty() {
        messages::warning(
            "the pages cannot be edited and run, because this asmlab lacks the browser runtime",
            RUNTIME_ADVICE,
        );
    }
}

fn build(shelf: &Shelf, book: &Book) -> Site {
    let html::Site { files, failures, broken_links } = html::site(book, shelf, site::built_for_books());
    for (block, failures) in failures {
        let (failure, sources) = failure(book, block, failures);
        messages::show(&failure.into_warning(), sources);
    }
    for message in broken_links {
        messages::show(&Diagnostic::unplaced(message).into_warning(), &Sources::default());
    }
    files
}

pub fn failure(book: &Book, block: usize, mut failures: Vec<String>) -> (Diagnostic, &Sources) {
    let (error, sources) = book.error_at(block, failures.remove(0));
    (failures.into_iter().fold(error, Diagnostic::with_note), sources)
}

fn test(book: &Book, max_steps: Option<u64>) -> Result<Status> {
    let say = |line: String| despite_closed_pipe(writeln!(io::stdout(), "{line}").map_err(Error::from));
    let (mut passed, mut failed) = (0, 0);
    for block in book.workbook.run_blocks() {
        let failures = book.test(block, max_steps);
        let (count, verdict) =
            if failures.is_empty() { (&mut passed, "ok") } else { (&mut failed, "FAILED") };
        let role = if book.workbook.blocks[block].role == Role::Exercise { " (exercise)" } else { "" };
        *count += 1;
        say(format!("{verdict:6} {}{role}", printable(&book.workbook.place(block))))?;
        if !failures.is_empty() {
            let (failure, sources) = failure(book, block, failures);
            messages::show(&failure, sources);
        }
    }
    ensure!(passed + failed > 0, "there is nothing to test: open a fence as in ```z80 run");
    say(format!("{passed} passed, {failed} failed"))?;
    Ok(if failed == 0 { SUCCESS } else { TEST_FAILED })
}
