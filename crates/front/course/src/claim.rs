//! Which files a spec takes for its program, so that no file answers two specs.

use std::path::Path;

use asmlab_core::text::quoted;
use asmlab_system::paths::{file_name, readable};

use super::discover::{is_c, is_source, prefer_sources, stem};

/// A spec's claim to some of a student's files: the names by which it knows its program.
#[derive(Clone)]
pub struct Claim {
    /// Its files, as the spec names them. With none, any source of that stem is it.
    program: Vec<String>,
    stem: String,
    /// The name of the folder in which the teacher's copy would lie.
    home: String,
}

/// The claims of the other specs.
#[derive(Default)]
pub struct Rivals {
    /// Those that lie beside this one.
    pub beside: Vec<Claim>,
    /// Those that the same submission must answer now.
    pub tested: Vec<Claim>,
}

impl Claim {
    pub fn new(spec: &Path, program: &[String]) -> Self {
        let first = program.first().map_or(spec.to_owned(), |name| spec.with_file_name(name));
        let first = std::path::absolute(&first).unwrap_or(first);
        let home = first.parent().and_then(Path::file_name).map(readable).unwrap_or_default();
        Self { program: program.to_vec(), stem: stem(&first), home }
    }

    /// The program's first file, for a message.
    pub fn first(&self) -> &str {
        self.program.first().unwrap_or(&self.stem)
    }

    /// What to call a program that came without a name.
    pub fn file_name(&self) -> String {
        self.program.first().map_or_else(|| format!("{}.s", self.stem), |first| file_name(first.as_ref()))
    }

    /// Whether `path` is a source in the program's language. A sketch in C beside assembly is not, nor a compiler's output.
    pub fn is_source(&self, path: &str) -> bool {
        is_source(path.as_ref()) && is_c(path) == is_c(self.first())
    }

    /// Whether `path` has the name of the program's first file.
    pub fn is_first(&self, path: &str) -> bool {
        match self.program.first() {
            Some(wanted) => is_called(path, wanted),
            None => self.is_source(path) && stem(path.as_ref()).eq_ignore_ascii_case(&self.stem),
        }
    }

    /// Whether `path` has the name of any of its files.
    pub fn names(&self, path: &str) -> bool {
        self.is_first(path) || self.program.iter().any(|wanted| is_called(path, wanted))
    }

    /// Whether `path` has that name but for its extension, which may be the `.txt` of an editor.
    pub fn nearly_names(&self, path: &str) -> bool {
        let name = file_name(path.as_ref()).to_lowercase();
        name.starts_with(&format!("{}.", self.stem.to_lowercase()))
            && (self.is_source(path) || name.ends_with(".txt"))
    }

    /// Whether a source's name holds the program's, or is a slip of the finger away from it.
    pub fn resembles(&self, path: &str) -> bool {
        const LETTERS_FOR_A_SLIP: usize = 4;
        let (own, other) = (self.stem.to_lowercase(), stem(path.as_ref()).to_lowercase());
        let is_word = |(at, _): (usize, &str)| {
            !other[..at].ends_with(char::is_alphabetic)
                && !other[at + own.len()..].starts_with(char::is_alphabetic)
        };
        let slips = (own.len() / LETTERS_FOR_A_SLIP).min(2);
        self.nearly_names(path)
            || self.is_source(path)
                && (other.match_indices(&own).any(is_word) || strsim::osa_distance(&own, &other) <= slips)
    }

    /// Whether both are for one program, as a spec of open tests and one of hidden tests are.
    fn is_like(&self, other: &Self) -> bool {
        let firsts = self.program.first().zip(other.program.first());
        self.stem.eq_ignore_ascii_case(&other.stem) && firsts.is_none_or(|(own, other)| is_called(own, other))
    }

    /// Whether `path` is another program's, by its name.
    pub fn yields(&self, path: &str, rivals: &Rivals) -> bool {
        let mut others = rivals.beside.iter().chain(&rivals.tested).filter(|rival| !self.is_like(rival));
        !self.names(path)
            && others.any(|rival| rival.names(path) || rival.nearly_names(path) && !self.nearly_names(path))
    }

    /// The program among the paths in a submission: under its name at any depth, or else the only file that
    /// could be it. The error is a cause, for a message.
    pub fn choose(&self, all: &[String], rivals: &Rivals) -> Result<Vec<String>, String> {
        let lies_in =
            |path: &str, home: &str| path.split('/').rev().skip(1).any(|it| it.eq_ignore_ascii_case(home));
        let is_elsewhere =
            |path: &str| !lies_in(path, &self.home) && rivals.tested.iter().any(|it| lies_in(path, &it.home));
        let files: Vec<_> =
            all.iter().filter(|path| !is_elsewhere(path) && !self.yields(path, rivals)).cloned().collect();
        let only = |wanted: &str, found: Vec<String>| match &found[..] {
            [only] => Ok(only.clone()),
            [] if all.is_empty() => Err("the folder is empty".to_owned()),
            [] => Err(format!("there is no file {} among {}", quoted(wanted), quoted(&all.join(", ")))),
            _ => Err(format!("{} could be any of {}", quoted(wanted), quoted(&found.join(", ")))),
        };
        let first = only(self.first(), self.candidates(&files))?;
        self.check_uncontested(&first, all, rivals)?;
        let named = |wanted: &String| only(wanted, nearest(&files, |it| is_called(it, wanted)));
        [Ok(first)].into_iter().chain(self.program.iter().skip(1).map(named)).collect()
    }

    fn candidates(&self, files: &[String]) -> Vec<String> {
        let mut named = nearest(files, |path| self.is_first(path));
        let mut sources: Vec<_> = files.iter().filter(|path| self.is_source(path)).cloned().collect();
        [&mut named, &mut sources].into_iter().for_each(prefer_sources);
        let near = |files| nearest(files, |path| self.nearly_names(path));
        let (near_source, near_text) = (near(&sources), near(files));
        sources.retain(|_| self.program.len() <= 1);
        [named, near_source, sources, near_text]
            .into_iter()
            .find(|found| !found.is_empty())
            .unwrap_or_default()
    }

    /// Refuses a file under another name, if a second spec has as good a claim to it.
    pub fn check_uncontested(&self, path: &str, all: &[String], rivals: &Rivals) -> Result<(), String> {
        let wants = |rival: &&Self| match self.nearly_names(path) {
            true => rival.nearly_names(path) && !all.iter().any(|other| rival.is_first(other)),
            false => {
                rival.names(path)
                    || rival.nearly_names(path)
                    || !all.iter().any(|other| rival.nearly_names(other))
            }
        };
        match rivals.tested.iter().filter(|rival| !self.is_like(rival)).find(wants) {
            Some(rival) if !self.names(path) => Err(format!(
                "{} could be meant for {}: to test it here, call it {}",
                quoted(path),
                quoted(rival.first()),
                quoted(self.first())
            )),
            _ => Ok(()),
        }
    }
}

fn is_called(path: &str, wanted: &str) -> bool {
    file_name(path.as_ref()).to_lowercase() == file_name(wanted.as_ref()).to_lowercase()
}

/// The wanted paths that lie least deep.
fn nearest(paths: &[String], is_wanted: impl Fn(&str) -> bool) -> Vec<String> {
    let depth = |path: &String| path.matches('/').count();
    let found = || paths.iter().filter(|path| is_wanted(path));
    let least = found().map(depth).min();
    found().filter(|path| Some(depth(path)) == least).cloned().collect()
}
