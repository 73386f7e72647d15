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
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

pub(crate) use self::editing::*;
pub(crate) use self::game::*;
pub(crate) use self::running::*;
use crate::Runtime;

/// Answers a call as JSON, if it knows the name. The error is a cause, for a message.
pub type Answer = fn(&mut Runtime, &str, &str) -> Option<Result<String, String>>;

type Arguments<'a> = BTreeMap<&'a str, &'a RawValue>;

fn argument<T: DeserializeOwned>(arguments: &Arguments, name: &str) -> Result<T, String> {
    serde_json::from_str(arguments.get(name).map_or("null", |raw| raw.get()))
        .map_err(|error| format!("{name}: {error}"))
}

/// An [`Answer`] that passes each call to a method of the [`Runtime`], and a description of those calls.
macro_rules! calls {
    (
        #[doc = $purpose:literal] $answer:ident, $describe:ident;
        $($(#[doc = $doc:literal])? $name:literal => $method:ident($($argument:ident: $type:ty),*) -> $reply:ty;)*
    ) => {
        #[doc = $purpose]
        pub fn $answer(runtime: &mut Runtime, name: &str, request: &str) -> Option<Result<String, String>> {
            let call: fn(&mut Runtime, &Arguments) -> _ = match name {
                $($name => |runtime, _arguments| {
                    let reply: $reply = runtime.$method($(argument::<$type>(_arguments, stringify!($argument))?),*)?;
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
    answer_book, describe_book;
    "highlight" => highlight(machine: String, text: String) -> Vec<Highlight>;
    "help" => help(machine: String, text: String, line: usize) -> Vec<ExplainedWord>;
    /// Works on the request for a few milliseconds at most. Without one, it begins to run at full speed.
    "advance" => advance(session: u32) -> Slice;
    /// Ends the request, which may take further calls of `advance`.
    "pause" => pause(session: u32) -> Slice;
    /// Presses keys, given as a terminal sends them. False in the past.
    "type" => press(session: u32, keys: String) -> bool;
    /// A key that is held also types, as it does again each time that it repeats.
    "control" => control(session: u32, control: Control) -> bool;
    "close" => close(session: u32) -> ();
    "listings" => listings(workbook: Workbook) -> Vec<Listing>;
    "startBlock" => start_block(workbook: Workbook, block: usize) -> Started;
    /// A block's whole program, with what it needs to be run from that block.
    "detachBlock" => detach_block(workbook: Workbook, block: usize) -> Project;
    /// A block's result so far, as the HTML that the page first had, but for the screen.
    "result" => result(session: u32) -> String;
}

calls! {
    /// The calls that only the playground makes.
    answer_playground, describe_playground;
    "machines" => machines() -> Vec<MachineInfo>;
    /// `texts` has the examples' files by their paths, which the WebAssembly does not hold.
    "examples" => examples(texts: BTreeMap<String, String>) -> Vec<Example>;
    /// Decodes a file, and guesses its machine. A byte order mark overrules `encoding`.
    "open" => open(name: String, bytes: Vec<u8>, encoding: String) -> Opened;
    "check" => check(project: Project) -> Vec<Diagnostic>;
    /// With `checks`, the run looks out for beginners' mistakes.
    "start" => start(project: Project, checks: bool) -> Started;
    /// Executes one instruction.
    "step" => step(session: u32) -> Slice;
    /// Asks something of the debugger, and gives the first slice of any motion that begins.
    "debug" => debug(session: u32, action: Action) -> Slice;
    /// Replaces the input pile. As many of its cards as have been read are passed over.
    "deal" => deal(session: u32, cards: Vec<String>) -> ();
    /// Takes back an ending that is `resumable`.
    "resume" => resume(session: u32) -> ();
    /// Chooses the cell that runs next.
    "moveBug" => move_bug(session: u32, cell: u32) -> ();
    "inspect" => inspect(session: u32) -> Snapshot;
    /// `at` is an expression, or empty for the program's data. Null if it has no value.
    "memory" => memory(session: u32, at: String, length: u32) -> Option<MemoryView>;
    /// `format` is what follows `x` in a command.
    "rows" => rows(session: u32, at: String, format: String) -> Vec<MemoryRow>;
    "assembled" => assembled(session: u32) -> Vec<AssembledLine>;
    "contest" => contest(texts: BTreeMap<String, String>) -> Contest;
    /// Gives the map's text.
    "generateMaze" => generate_maze(width: usize, height: usize, seed: u64) -> String;
    /// Runs the player's `main`, which the contest allows to take long. `close` ends the session.
    "startGame" => start_game(project: Project, steered: bool) -> Started;
    /// Plays towards a tick for a few milliseconds, or else through Lambda-Man's next move.
    "play" => play(session: u32, until: Option<u32>) -> Scene;
    /// Lambda-Man turns that way at the first opening.
    "steer" => steer(session: u32, direction: i32) -> ();
}
