//! From the arguments of `launch` to a run at its first instruction.

use std::env;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Error, Result};
use asmlab_core::text::{did_you_mean, quoted};
use asmlab_project::{KEYS, Settings};
use asmlab_session::Session;
use asmlab_system::guest_files::RefusalReport;
use asmlab_system::messages::{self, SourceErrors};
use asmlab_system::paths::without_detours;
use asmlab_system::{disk, programs};
use asmlab_wire::{settings_from, words_of};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::client::{Events, parsed};
use crate::debuggee::Debuggee;
use crate::sources::{NO_FOLDER, Places};

/// The keys that stand for flags of `asmlab debug`.
const RUN_KEYS: [&str; 8] =
    ["dir", "interrupts", "keys", "max_steps", "mhz", "resume", "seed", "self_modifying"];
const OWN_KEYS: [&str; 7] = ["program", "args", "cwd", "stdin", "stopOnEntry", "check", "noDebug"];

/// What `asmlab debug` would be given.
pub struct Call {
    pub files: Vec<PathBuf>,
    pub settings: Settings,
    /// The flags of the run, and after `--` the guest's arguments.
    pub words: Vec<String>,
}

pub type Started = Result<(Session, Option<RefusalReport>)>;

/// What starts a run.
#[derive(Clone, Copy)]
pub enum Starter {
    /// It does so as the command line does, in the run's folder.
    OnDisk(fn(Call) -> Started),
    /// It finds the files by itself. The run has no folder, and no path is ever looked up on a disk.
    InMemory(fn(Call) -> Started),
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Launch {
    cwd: Option<PathBuf>,
    /// A file that is all of the console's input.
    stdin: Option<PathBuf>,
    pub(crate) stop_on_entry: bool,
    pub(crate) no_debug: bool,
    pub(crate) check: bool,
    /// Whether the client has a panel for the screen and the models.
    pub(crate) panel: bool,
    /// The editor's settings. They are for a program that no `asmlab.toml` is about.
    usual_settings: Map<String, Value>,
}

/// The error is a cause, for a message.
pub(crate) fn launch(
    arguments: &Value,
    start: Starter,
    firsts: [usize; 2],
    events: &mut Events,
) -> Result<Debuggee, String> {
    let (wishes, all) = (parsed::<Launch>(arguments)?, parsed::<Map<String, Value>>(arguments)?);
    let known = KEYS.iter().map(|key| key.name).chain(RUN_KEYS).chain(OWN_KEYS);
    // Editors add keys of their own, so only one that is nearly ours is worth a word.
    for key in all.keys().filter(|key| known.clone().all(|it| it != *key)) {
        if let Some(question) = did_you_mean(key, known.clone()) {
            events.say(&format!("warning: the key {} is passed over: {question}", quoted(key)));
        }
    }
    let (started, said) = messages::captured(|| {
        let (Starter::OnDisk(begin) | Starter::InMemory(begin)) = start;
        let names = words_of("program", all.get("program").unwrap_or_default(), true).map_err(Error::msg)?;
        let (folder, files) = match start {
            Starter::OnDisk(_) => {
                enter_folder(&wishes, &names).map(|(folder, files)| (Some(folder), files))?
            }
            Starter::InMemory(_) => (None, names.iter().map(PathBuf::from).collect()),
        };
        let mut settings = settings_from(&all).map_err(Error::msg)?;
        if folder.is_none() || programs::project_of(&files)?.is_none() {
            settings = asmlab_wire::usual_settings_from(&wishes.usual_settings)
                .map_err(Error::msg)?
                .overruled_by(&settings);
        }
        let read = |path| folder.as_ref().context(NO_FOLDER).and_then(|_| disk::read_named(path));
        let input = wishes.stdin.as_deref().map(read).transpose()?;
        let (session, refusals) = begin(Call { files, settings, words: words(&all)? })?;
        let places = Places { folder, firsts };
        anyhow::Ok(Debuggee::new(session, refusals, wishes, input.map(|file| file.bytes), places))
    });
    events.output("console", &said);
    started.map_err(|error| match error.is::<SourceErrors>() {
        true => first_error(&said),
        false => format!("{error:#}"),
    })
}

/// Makes the run's folder the current one, and gives it with the program's files as they are named from there.
fn enter_folder(wishes: &Launch, names: &[String]) -> Result<(PathBuf, Vec<PathBuf>)> {
    let base = wishes.cwd.as_deref().filter(|it| !it.as_os_str().is_empty());
    let whole = |path: &Path| path::absolute(base.unwrap_or(".".as_ref()).join(path)).map(without_detours);
    let files = names.iter().map(|name| whole(name.as_ref())).collect::<Result<Vec<_>, _>>()?;
    let own = files.first().and_then(|first| first.parent()).filter(|it| base.is_none() && it.is_dir());
    let folder = whole(own.unwrap_or(".".as_ref()))?;
    env::set_current_dir(&folder).with_context(|| format!("cannot open the folder {}", folder.display()))?;
    let files = files.iter().map(|file| file.strip_prefix(&folder).unwrap_or(file).to_owned()).collect();
    Ok((folder, files))
}

fn words(all: &Map<String, Value>) -> Result<Vec<String>> {
    let mut words = Vec::new();
    for (key, value) in RUN_KEYS.iter().filter_map(|key| Some((key, all.get(*key)?))) {
        let flag = format!("--{}", key.replace('_', "-"));
        match value {
            Value::Bool(is_on) => words.extend(is_on.then_some(flag)),
            _ => words.extend(
                words_of(key, value, *key == "dir")
                    .map_err(Error::msg)?
                    .iter()
                    .map(|it| format!("{flag}={it}")),
            ),
        }
    }
    words.push("--".to_owned());
    words.extend(words_of("args", all.get("args").unwrap_or_default(), true).map_err(Error::msg)?);
    Ok(words)
}

/// Among the messages of a build, with its place.
fn first_error(said: &str) -> String {
    let mut lines = said.lines().skip_while(|line| !line.contains("error"));
    let (error, place) = (lines.next(), lines.next().and_then(|line| line.trim().strip_prefix("--> ")));
    let place = place.map(|place| format!("{place}: ")).unwrap_or_default();
    format!("{place}{}", error.unwrap_or("the source has errors"))
}
