//! `asmlab.toml`.

use std::path::Path;

use asmlab_core::{RawFile, Sources};

use crate::Settings;
use crate::tables::{Mistake, Problem, Table, names};

/// The format that this release reads. Every earlier one must stay readable.
const VERSION: i64 = 1;
const LARGEST: usize = 1 << 20;
const MOST_FILES: usize = 1000;

/// The files and the settings of a program. Paths start where the project file's own path does.
pub struct ProjectFile {
    /// The files to link, in order.
    pub program: Vec<String>,
    pub settings: Settings,
}

fn table_in(text: &str) -> Result<Table, Problem> {
    if text.len() > LARGEST {
        return Err(Problem(0..0, format!("the project file is larger than {} MiB", LARGEST >> 20)));
    }
    Table::of_file(text, "project file", VERSION)
}

impl ProjectFile {
    pub const NAME: &str = "asmlab.toml";

    pub fn read(file: &RawFile) -> Result<Self, Box<Mistake>> {
        let mut sources = Sources::default();
        let id = sources.add(file);
        let folder = Path::new(&file.name).parent().unwrap_or(Path::new(""));
        Self::from_text(&sources.file(id).text, folder).map_err(|problem| problem.within(sources))
    }

    /// Its settings alone, for a book, whose pages are its programs.
    pub fn settings_in(text: &str) -> Result<Settings, Problem> {
        let mut table = table_in(text)?;
        let (_, settings) = (table.take("program", names)?, table.settings()?);
        table.finish().map(|()| settings)
    }

    fn from_text(text: &str, folder: &Path) -> Result<Self, Problem> {
        let mut table = table_in(text)?;
        let places = ["program", "dialect", "layout", "delay_slots"].map(|key| table.place(key));
        let (program, mut settings) = (table.take("program", names)?.unwrap_or_default(), table.settings()?);
        table.finish()?;
        if program.is_empty() {
            let cause = "name the files to link, as in `program = [\"main.s\"]`";
            return Err(Problem(places[0].clone(), cause.to_owned()));
        }
        if program.len() > MOST_FILES {
            return Err(Problem(places[0].clone(), format!("a program has at most {MOST_FILES} files")));
        }
        if let Some(Err(cause)) =
            settings.machine.map(|target| settings.options_for(target, Default::default()))
        {
            let place = places[1..].iter().find(|place| !place.is_empty());
            return Err(Problem(place.cloned().unwrap_or(0..0), cause));
        }
        let in_folder = |names: &[String]| {
            names.iter().map(|name| folder.join(name).to_string_lossy().into_owned()).collect()
        };
        settings.include_dirs = in_folder(&settings.include_dirs);
        (settings.usual_dialect, settings.usual_screen) = (settings.dialect.take(), settings.screen.take());
        Ok(Self { program: in_folder(&program), settings })
    }
}
