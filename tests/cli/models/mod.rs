//! Pipelines, caches and predictors.

mod caches;
mod peers;
mod pipelines;
mod predictors;
mod programs;
mod shown;
mod textbook;
mod watching;

use asmlab_core::{AssembleOptions, BootOptions, Effects, Machine, MemoryLoader, RawFile};
use asmlab_models::{Figures, Models};
use asmlab_project::{Key, Project, Settings};
use asmlab_session::{MemoryFiles, QueueHost, Session, Watcher};

use crate::support::{ASMLAB, Folder, Ran, finish};

/// A run at its start. The settings are those of a spec, with the models among them.
fn session(source: &str, given: &[(&str, &str)]) -> Session {
    let (files, mut settings) = ([RawFile::new("p.s", source.to_owned())], Settings::default());
    given.iter().for_each(|(key, value)| settings.set(Key::named(key).unwrap(), value).unwrap());
    let project = Project { files: &files, loader: &MemoryLoader::default(), settings: &settings };
    let build = project.build(AssembleOptions::default()).unwrap();
    assert!(!build.diagnostics.iter().any(|it| it.is_error()), "{:?}\n{source}", build.diagnostics);
    let host = QueueHost::new(0, Box::new(MemoryFiles::default()));
    let options = BootOptions { self_modifying: true, ..BootOptions::default() };
    let session = Session::boot(build.target, build.program.into(), &options, host);
    let mut session = session.unwrap().scripted(&[], Some(100_000));
    settings.models.add_to(&mut session).unwrap();
    session
}

fn finished(source: &str, given: &[(&str, &str)]) -> Session {
    let mut session = session(source, given);
    session.finished();
    session
}

fn figures(session: &Session) -> Figures {
    Models::of(session).unwrap().figures(session)
}

/// Keeps every step. It takes no streams, so the watchers beside it are shown single steps too.
#[derive(Clone, Default)]
struct Steps(Vec<Effects>);

impl Watcher for Steps {
    fn see(&mut self, effects: &Effects, _: &dyn Machine) -> bool {
        self.0.extend(effects.has_moved.then(|| effects.clone()));
        true
    }
}

fn steps_of(mut session: Session) -> Vec<Effects> {
    session.watchers.add(Steps::default());
    session.finished();
    session.watchers.get::<Steps>().unwrap().0.clone()
}

/// Runs the command with words that are quoted as in a shell.
fn asmlab(folder: &Folder, words: &str) -> Ran {
    finish(folder.command(ASMLAB, "").args(shlex::split(words).unwrap()), b"")
}
