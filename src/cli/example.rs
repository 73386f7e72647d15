//! `asmlab example`.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use asmlab_core::MemoryLoader;
use asmlab_core::text::quoted;
use asmlab_project::Project;
use asmlab_registry::contest::Part;
use asmlab_registry::{EXAMPLES, Example, ExampleFile, example_files};
use asmlab_system::output::OutputFile;
use asmlab_system::programs;

use super::run::RunOptions;
use super::settings::SettingFlags;
use super::{SUCCESS, Status, book, lambdaman};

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
    settings: SettingFlags,
}

impl Arguments {
    fn refuse_flags(&self, what: &str) -> Result<()> {
        match self.run.any_flag().map(str::to_owned).or(self.settings.any_but(&[])) {
            Some(flag) => bail!("{flag} does not apply to {what}"),
            None => Ok(()),
        }
    }
}

/// The copies are the user's to change, so none is ever replaced.
fn copy(files: &[(&ExampleFile, PathBuf)]) -> Result<()> {
    let mut missing = Vec::new();
    for (file, path) in files {
        match fs::read(path) {
            Ok(old) => ensure!(
                old == file.text.as_bytes(),
                "{} already exists and is different: move it away, or choose another folder",
                path.display()
            ),
            Err(_) => missing.push((file, path)),
        }
    }
    let start = |&(file, path): &(&&ExampleFile, &PathBuf)| {
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
        }
        OutputFile::create(path)?.holding(file.text.as_bytes())
    };
    // Some systems allow a process few open files.
    missing
        .chunks(32)
        .try_for_each(|some| OutputFile::commit_all(some.iter().map(start).collect::<Result<_>>()?))?;
    for (file, path) in files {
        if file.text.starts_with("#!") {
            #[cfg(unix)]
            fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
        }
        // A reader that has seen enough must not stop the copying.
        let _ = writeln!(std::io::stdout(), "{}", path.display());
    }
    Ok(())
}

fn find(name: &str) -> Result<&'static Example> {
    EXAMPLES.iter().find(|example| example.answers_to(name)).with_context(|| {
        let names: Vec<_> = EXAMPLES.iter().map(Example::own_name).collect();
        format!("there is no example {}: choose from {}", quoted(name), names.join(", "))
    })
}

pub fn main(arguments: &Arguments) -> Result<Status> {
    if arguments.copy.is_some() {
        arguments.refuse_flags("--copy")?;
    }
    match (arguments.name.as_deref().map(find).transpose()?, &arguments.copy) {
        (Some(example), None) if example.is_book() => {
            arguments.refuse_flags("a book: copy it, and use `asmlab book`")?;
            return book::serve_example(example);
        }
        (Some(example), None) => {
            if let Some(part) = Part::of(&example.source) {
                arguments.refuse_flags("a game: use `asmlab lambdaman play`")?;
                return lambdaman::play_example(part, &example.source);
            }
            let mut loader = MemoryLoader::default();
            example.companions.iter().for_each(|file| loader.insert(file.raw()));
            let project =
                Project { files: &[example.source.raw()], loader: &loader, settings: &arguments.settings.0 };
            return arguments
                .run
                .run((programs::build(project, Default::default())?, project.settings.clone()));
        }
        (Some(example), Some(folder)) => {
            copy(&example.files().map(|file| (file, folder.join(file.name()))).collect::<Vec<_>>())?
        }
        (None, Some(folder)) => {
            copy(&example_files().map(|file| (file, folder.join(file.path))).collect::<Vec<_>>())?
        }
        (None, None) => {
            let width = EXAMPLES.iter().map(|example| example.own_name().len()).max().unwrap_or(0);
            for example in EXAMPLES {
                writeln!(
                    std::io::stdout(),
                    "{:width$} {:9} {}",
                    example.own_name(),
                    example.folder(),
                    example.summary()
                )?;
            }
        }
    }
    Ok(SUCCESS)
}
