//! `asmlab book`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Error, Result, ensure};
use asmlab_book::{Book, Role};
use asmlab_core::text::{counted, printable};
use asmlab_core::{Encoding, MemoryLoader};
use asmlab_project::Settings;
use asmlab_registry::{Example, ExampleFile};
use asmlab_system::book_folder::{BookFolder, show};
use asmlab_system::messages::{self, SourceErrors};
use asmlab_system::site::{self, Server};

use super::web::{RUNTIME_ADVICE, built, built_for_books};
use super::{SUCCESS, Status, TEST_FAILED, despite_closed_pipe};

/// The playground has 8080, and `book serve` has 8081.
const EXAMPLE_PORT: u16 = 8082;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write a static site, with the results of the run blocks
    Build {
        #[command(flatten)]
        pages: Pages,
        /// The site's folder
        #[arg(short, long, value_name = "DIR", default_value = "site")]
        output: PathBuf,
    },
    /// Run the run blocks, and fail if a result is not the expected one or a link is broken
    Test {
        #[command(flatten)]
        pages: Pages,
        /// The step limit of blocks that set none [default: 250 million]
        #[arg(long, value_name = "N", value_parser = super::run::number)]
        max_steps: Option<u64>,
    },
    /// Show the site on this computer, and build it again at each save
    Serve {
        #[command(flatten)]
        pages: Pages,
        /// The port on 127.0.0.1; 0 is any. A browser keeps edits for each port apart
        #[arg(long, default_value_t = 8081)]
        port: u16,
    },
}

#[derive(clap::Args)]
pub struct Pages {
    /// A Markdown file, or a folder of them
    path: PathBuf,
    /// The encoding of the pages, such as utf-8, windows-1251 or gbk [default: what each file looks like]
    #[arg(long, value_name = "NAME", value_parser = asmlab_core::encoding::named)]
    encoding: Option<&'static Encoding>,
    /// Also look for included files in this folder, which may lie outside the book
    #[arg(short = 'I', long = "include-dir", value_name = "DIR")]
    include_dirs: Vec<String>,
}

pub fn main(command: &Command) -> Result<Status> {
    let (Command::Build { pages, .. } | Command::Test { pages, .. } | Command::Serve { pages, .. }) = command;
    let settings = Settings {
        encoding: pages.encoding,
        include_dirs: pages.include_dirs.clone(),
        ..Settings::default()
    };
    let folder = BookFolder::open(&pages.path, &settings)?;
    match command {
        Command::Build { output, .. } => {
            let files =
                site::build_book(&folder, &folder.read()?, &built_for_books()).map_err(|_| SourceErrors)?;
            warn_if_not_live();
            site::write(&files, output, "book", "asmlab/book.css\"")?;
            say(format!("The site starts at {}", output.join("index.html").display())).map(|()| SUCCESS)
        }
        Command::Test { max_steps, .. } => test(&folder, *max_steps),
        Command::Serve { port, .. } => {
            warn_if_not_live();
            site::serve_book(&folder, &built_for_books(), &Server::start(*port, Server::USE_PORT_FLAG)?)
        }
    }
}

/// Serves a built-in book.
pub fn serve_example(example: &Example) -> Result<Status> {
    let loader = MemoryLoader::default();
    let book = Book::read("", example.files().map(ExampleFile::raw).collect(), &loader);
    warn_if_not_live();
    let way_out = "copy the book with --copy, and use `asmlab book serve` with --port";
    let site = asmlab_book::site::build(&book, &loader, built_for_books())
        .inspect_err(show)
        .map_err(|_| SourceErrors)?;
    Server::start(EXAMPLE_PORT, way_out)?.answer_for_ever(&site.files)
}

fn warn_if_not_live() {
    if built("book").is_empty() {
        messages::warning(
            "the pages cannot be edited and run, because this asmlab lacks the browser runtime",
            RUNTIME_ADVICE,
        );
    }
}

fn say(line: String) -> Result<()> {
    despite_closed_pipe(writeln!(io::stdout(), "{line}").map_err(Error::from))
}

fn test(folder: &BookFolder, max_steps: Option<u64>) -> Result<Status> {
    let book = &folder.read()?;
    let (mut passed, mut failed, mut verdicts) = (0, 0, Vec::new());
    for block in book.workbook.run_blocks() {
        let verdict = book.test(block, max_steps);
        let (count, word) =
            if verdict.failures.is_empty() { (&mut passed, "ok") } else { (&mut failed, "FAILED") };
        let role = if book.workbook.blocks[block].role == Role::Exercise { " (exercise)" } else { "" };
        *count += 1;
        say(format!("{word:6} {}{role}", printable(&book.workbook.place(block))))?;
        book.failure(block, &verdict).iter().for_each(|(failure, sources)| messages::show(failure, sources));
        verdicts.push(verdict);
    }
    for place in book.unrunnable() {
        failed += 1;
        say(format!("FAILED {} (its fence names no machine)", printable(&place)))?;
    }
    book.unreached(&verdicts).iter().for_each(|(warning, sources)| messages::show(warning, sources));
    let (links, flaws) = asmlab_book::site::check_links(book, folder);
    flaws.iter().for_each(show);
    let broken = flaws.iter().flat_map(|report| &report.diagnostics).filter(|flaw| flaw.is_error()).count();
    ensure!(passed + failed + links > 0, "there is nothing to test: open a fence as in ```z80 run");
    let of_links =
        if broken > 0 { format!(", {}", counted(broken as u64, "broken link")) } else { String::new() };
    say(format!("{passed} passed, {failed} failed{of_links}"))?;
    Ok(if failed + broken == 0 { SUCCESS } else { TEST_FAILED })
}
