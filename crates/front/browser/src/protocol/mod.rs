//! What a page can ask. `web/src/runtime/protocol.ts` is generated from this, by the test in `typescript`.
//!
//! Offsets count UTF-16 units, and lines count from 1.

/// Types that cross to TypeScript, with the traits of serde that they need for it.
macro_rules! crossing {
    ($derives:tt $($item:item)*) => {
        $(#[derive $derives] #[cfg_attr(test, derive(ts_rs::TS))] #[serde(rename_all = "camelCase")] $item)*
    };
}

mod editing;
mod game;
mod running;
#[cfg(test)]
mod typescript;

use std::collections::BTreeMap;

use asmlab_book::Workbook;
use asmlab_lambdaman::game::Maze;
pub(crate) use asmlab_panels::{Control, Encoding, Figures, Hardware, Instruction, SourceLine};
use asmlab_registry::named;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

pub(crate) use self::editing::*;
pub(crate) use self::game::*;
pub(crate) use self::running::*;
use crate::catalogue::Catalogue;
use crate::{Runtime, blocks, reading};

/// Answers a call as JSON, if it knows the name. The error is a cause, for a message.
pub type Answer = fn(&mut Runtime, &str, &str) -> Option<Result<String, String>>;

type Arguments<'a> = BTreeMap<&'a str, &'a RawValue>;

fn argument<T: DeserializeOwned>(arguments: &Arguments, name: &str) -> Result<T, String> {
    serde_json::from_str(arguments.get(name).map_or("null", |raw| raw.get()))
        .map_err(|error| format!("{name}: {error}"))
}

/// An [`Answer`] that gives each call the value of its expression, and a description of those calls.
macro_rules! calls {
    (
        #[doc = $purpose:literal] $answer:ident($runtime:ident), $describe:ident;
        $($(#[doc = $doc:literal])? $name:literal($($argument:ident: $type:ty),*) -> $reply:ty = $body:expr;)*
    ) => {
        #[doc = $purpose]
        #[allow(unused_variables, reason = "some calls need no runtime, and some no arguments")]
        pub fn $answer(runtime: &mut Runtime, name: &str, request: &str) -> Option<Result<String, String>> {
            let call: fn(&mut Runtime, &Arguments) -> _ = match name {
                $($name => |$runtime, arguments| {
                    $(let $argument: $type = argument(arguments, stringify!($argument))?;)*
                    let reply: $reply = $body;
                    serde_json::to_string(&reply).map_err(|error| error.to_string())
                },)*
                _ => return None,
            };
            Some(serde_json::from_str(request).map_err(|error| error.to_string()).and_then(|all| call(runtime, &all)))
        }

        #[cfg(test)]
        fn $describe(file: &mut typescript::File) {
            $(let (arguments, reply) = ([$((stringify!($argument), file.name::<$type>())),*], file.name::<$reply>());
            file.add_call(concat!("" $(, $doc)?), $name, &arguments, &reply);)*
        }
    };
}

calls! {
    /// The calls of a book's page. Its runtime links no others, to stay small.
    answer_book(runtime), describe_book;
    "highlight"(machine: String, text: String) -> Vec<Highlight> = runtime.highlight(machine, text)?;
    "help"(machine: String, text: String, line: usize) -> Vec<ExplainedWord> =
        reading::help(named(&machine)?, &text, line);
    /// Works on the request for a few milliseconds at most. Without one, it begins to run at full speed.
    "advance"(session: u32) -> Slice = runtime.run(session)?.advance()?;
    /// Ends the request, which may take further calls of `advance`.
    "pause"(session: u32) -> Slice = runtime.run(session)?.pause();
    /// Presses keys, given as a terminal sends them. False in the past.
    "type"(session: u32, keys: String) -> bool = runtime.press(session, keys)?;
    /// A key that is held also types, as it does again each time that it repeats.
    "control"(session: u32, control: Control) -> bool = runtime.run(session)?.give(control.input()?);
    "close"(session: u32) -> () = runtime.close(session)?;
    "listings"(workbook: Workbook, page: usize) -> Vec<Listing> = blocks::listings(&workbook, page);
    "table"(workbook: Workbook, block: usize) -> Option<Table> = blocks::table(&workbook, block);
    "startBlock"(workbook: Workbook, block: usize) -> Started = runtime.start_block(workbook, block)?;
    /// A block's whole program, with what it needs to be run from that block.
    "detachBlock"(workbook: Workbook, block: usize) -> Project = runtime.detach_block(workbook, block)?;
    /// A block's result so far, as the HTML that the page first had, but for the screen.
    "result"(session: u32) -> String =
        blocks::result(runtime.run(session)?).ok_or("the run is not a block's")?;
}

calls! {
    /// The calls that only the playground makes.
    answer_playground(runtime), describe_playground;
    "machines"() -> Vec<MachineInfo> = runtime.machines()?;
    /// `texts` has the examples' files by their paths, which the WebAssembly does not hold.
    "examples"(texts: BTreeMap<String, String>) -> Vec<Example> = Catalogue(texts).examples();
    /// Decodes a file. A byte order mark overrules `encoding`.
    "open"(name: String, bytes: String, encoding: String) -> Opened = crate::files::open(name, &bytes, &encoding)?;
    "choose"(files: Vec<SourceFile>) -> Choice = crate::project::choose(files);
    "settings"(project: Project) -> SettingOffers = project.setting_offers()?;
    "complete"(project: Project, file: String, offset: usize) -> Option<Completions> = project.complete(&file, offset);
    "definition"(project: Project, file: String, offset: usize) -> Option<Place> = project.definition(&file, offset);
    "test"(project: Project, spec: String) -> TestResults = project.test(&spec);
    /// The path and the size of each file that the guest has written.
    "written"(session: u32) -> Vec<(String, usize)> = runtime.run(session)?.written();
    /// The contents of one, in Base64.
    "writtenFile"(session: u32, path: String) -> String = runtime.run(session)?.written_file(&path)?;
    "check"(project: Project) -> Vec<Diagnostic> = runtime.check(project)?;
    /// The words of a line, as the language server explains them.
    "explain"(project: Project, line: SourceLine) -> Vec<ExplainedWord> = project.explain(&line);
    /// With `checks`, the run looks out for beginners' mistakes.
    "start"(project: Project, checks: bool, test: Option<TestCase>) -> Started = runtime.start(project, checks, test)?;
    /// Executes one instruction.
    "step"(session: u32) -> Slice = runtime.run(session)?.step()?;
    /// Asks something of the debugger, and gives the first slice of any motion that begins.
    "debug"(session: u32, action: Action) -> Slice = runtime.run(session)?.debug(action);
    /// Replaces the input pile. As many of its cards as have been read are passed over.
    "deal"(session: u32, cards: Vec<String>) -> () = runtime.run(session)?.deal(cards);
    /// Takes back an ending that is `resumable`.
    "resume"(session: u32) -> () = runtime.run(session)?.resume()?;
    /// Chooses the cell that runs next.
    "moveBug"(session: u32, cell: u32) -> () = runtime.run(session)?.move_bug(cell)?;
    "inspect"(session: u32) -> Snapshot = runtime.run(session)?.inspect();
    /// `at` is an expression, or empty for the program's data. Null if it has no value.
    "memory"(session: u32, at: String, length: u32) -> Option<MemoryView> =
        runtime.run(session)?.bytes(&at, length);
    /// `format` is what follows `x` in a command.
    "rows"(session: u32, at: String, format: String) -> MemoryPage =
        runtime.run(session)?.rows(&at, &format)?;
    "assembled"(session: u32) -> Vec<AssembledLine> = runtime.run(session)?.assembled();
    "models"(project: Project) -> Vec<ModelOffer> = project.offers()?;
    /// Null if no model watches the run.
    "hardware"(session: u32) -> Option<Hardware> = asmlab_panels::hardware(&mut runtime.run(session)?.debugger);
    "figures"(session: u32) -> Option<Figures> = asmlab_panels::figures(&runtime.run(session)?.debugger);
    /// The bit fields of the instructions at the cursor and in the pipeline.
    "encodings"(session: u32, cursor: Option<SourceLine>) -> Vec<Encoding> =
        asmlab_panels::encodings(&mut runtime.run(session)?.debugger, cursor);
    "contest"(texts: BTreeMap<String, String>) -> Contest = crate::game::built_in(&Catalogue(texts));
    /// Gives the map's text.
    "generateMaze"(width: usize, height: usize, seed: u64) -> String =
        Maze::new(width, height, seed).generate()?.to_string();
    /// Runs the player's `main`, which the contest allows to take long. `close` ends the session.
    "startGame"(project: Project, steered: bool) -> Started = runtime.start_game(project, steered)?;
    /// Plays towards a tick for a few milliseconds, or else through Lambda-Man's next move.
    "play"(session: u32, until: Option<u32>) -> Scene = runtime.match_of(session)?.play(until);
    /// Lambda-Man turns that way at the first opening.
    "steer"(session: u32, direction: i32) -> () = runtime.match_of(session)?.steer(direction);
}
