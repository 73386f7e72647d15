//! The command line: a module for each subcommand, which reads its arguments and shows its results.

mod asm;
mod book;
mod cpm;
mod debug;
mod disasm;
mod example;
mod grade;
mod handout;
mod lambdaman;
mod playground;
mod reference;
mod run;
mod settings;
mod shell;
mod test;
mod web;
mod xorshift;

use std::path::Path;
use std::process::ExitCode;

use asmlab_core::text::printable;
use asmlab_system::{is_closed_pipe, messages};
use clap::error::{ContextKind, ContextValue};
use clap::{Parser, Subcommand};

/// An exit status.
type Status = u8;

const SUCCESS: Status = 0;
const TEST_FAILED: Status = 1;
const WRONG_CALL: Status = 2;
const SOURCE_ERRORS: Status = 65;

/// Assemble, run, debug, test and publish programs for small machines.
#[derive(Parser)]
#[command(name = "asmlab", version, after_help = "To begin, try `asmlab example snake`.")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Assemble a program and run it
    Run(run::Arguments),
    /// Assemble a program into a memory image or a listing
    Asm(asm::Arguments),
    /// Show the instructions in a memory image or a source
    Disasm(disasm::Arguments),
    /// Step through a program, forwards and backwards
    Debug(debug::Arguments),
    /// Test programs by what they do
    Test(test::Arguments),
    /// Run a test spec over a class's submissions, and write a gradebook and feedback
    Grade(grade::Arguments),
    /// Write the students' copy of a test spec, with the answers worked in and nothing hidden
    Handout(handout::Arguments),
    /// Run a CP/M program with folders for drives, or get the A> prompt
    Cpm(cpm::Arguments),
    /// Build, test or serve Markdown whose code runs in the browser
    #[command(subcommand)]
    Book(book::Command),
    /// Edit and run programs in the browser
    Playground(playground::Arguments),
    /// Serve an editor by the Language Server Protocol, on standard input and output
    Lsp(Stdio),
    /// Serve an editor by the Debug Adapter Protocol, on standard input and output
    Dap(Stdio),
    /// Play Lambda-Man, hold a tournament or make a maze
    #[command(subcommand)]
    Lambdaman(lambdaman::Command),
    /// Find the shifts a, b and c that give a xorshift generator its full period
    Xorshift(xorshift::Arguments),
    /// Stand in for `java -jar rars.jar`, with its words, messages and exit statuses
    ///
    /// `asmlab rars h` lists the words.
    Rars(Words),
    /// Stand in for `java -jar Mars.jar`, with its words, messages and exit statuses
    ///
    /// `asmlab mars h` lists the words.
    Mars(Words),
    /// Stand in for `spim`
    ///
    /// `asmlab spim -h` lists the flags.
    Spim(Words),
    /// Stand in for `java -jar venus.jar`
    ///
    /// `asmlab venus -h` lists the flags.
    Venus(Words),
    /// List, run or copy out the built-in examples
    Example(example::Arguments),
    /// List a machine's instructions, or explain one
    Reference(reference::Arguments),
    /// Print the script with which a shell completes asmlab's words
    Completions(shell::Completions),
    /// Write the man pages
    Man(shell::ManPages),
}

#[derive(clap::Args)]
#[command(disable_help_flag = true)]
struct Words {
    /// What would follow the tool's own command
    #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
    words: Vec<String>,
}

#[derive(clap::Args)]
struct Stdio {
    /// Clients often pass this, which changes nothing
    #[arg(long, hide = true)]
    stdio: bool,
}

pub fn main() -> ExitCode {
    let result = match parse().command {
        Command::Run(arguments) => run::main(&arguments),
        Command::Asm(arguments) => asm::main(&arguments),
        Command::Disasm(arguments) => disasm::main(&arguments),
        Command::Debug(arguments) => debug::main(&arguments),
        Command::Test(arguments) => test::main(&arguments),
        Command::Grade(arguments) => grade::main(&arguments),
        Command::Handout(arguments) => handout::main(&arguments),
        Command::Cpm(arguments) => cpm::main(&arguments),
        Command::Book(command) => book::main(&command),
        Command::Playground(arguments) => playground::main(&arguments),
        Command::Lsp(_) => asmlab_lsp::serve(),
        Command::Dap(_) => asmlab_dap::serve(debug::start_for_editor),
        Command::Lambdaman(command) => lambdaman::main(&command),
        Command::Xorshift(arguments) => xorshift::main(&arguments),
        Command::Rars(arguments) => asmlab_standins::rars(&arguments.words),
        Command::Mars(arguments) => asmlab_standins::mars(&arguments.words),
        Command::Spim(arguments) => asmlab_standins::spim(&arguments.words),
        Command::Venus(arguments) => asmlab_standins::venus(&arguments.words),
        Command::Example(arguments) => example::main(&arguments),
        Command::Reference(arguments) => reference::main(&arguments),
        Command::Completions(arguments) => shell::completions(&arguments),
        Command::Man(arguments) => shell::man(&arguments),
    };
    ExitCode::from(result.unwrap_or_else(|error| {
        if error.is::<messages::SourceErrors>() {
            SOURCE_ERRORS
        } else if error.downcast_ref().is_some_and(is_closed_pipe) {
            SUCCESS
        } else {
            messages::error(&format!("{error:#}"));
            WRONG_CALL
        }
    }))
}

fn parse() -> Arguments {
    Arguments::try_parse().unwrap_or_else(|mut error| {
        if let Some(ContextValue::String(word)) = error.get(ContextKind::InvalidSubcommand)
            && std::env::args_os().nth(1).is_some_and(|first| first == **word)
            && Path::new(word).is_file()
        {
            let tip = format!("to run it, use `asmlab run {}`", printable(word));
            error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
        }
        error.exit()
    })
}

/// The first flag that is marked as given.
fn first_given<const N: usize>(flags: [(bool, &'static str); N]) -> Option<&'static str> {
    flags.into_iter().find_map(|(is_given, flag)| is_given.then_some(flag))
}

/// For a report whose verdict is the exit status, which must survive a reader that has seen enough.
fn despite_closed_pipe(written: anyhow::Result<()>) -> anyhow::Result<()> {
    written
        .or_else(|error| if error.downcast_ref().is_some_and(is_closed_pipe) { Ok(()) } else { Err(error) })
}
