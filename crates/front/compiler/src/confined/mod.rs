//! Compiling a stranger's files, so that nothing else reaches the program or the messages.
//!
//! Each step runs in a fresh folder with only what the loader gives for it. Two guards keep it there, and each would
//! do alone: the kernel's, in [`process`], and the checks of what the sources name, in [`names`].

mod names;
mod process;

use std::fs;
use std::path::Path;

use asmlab_core::RawFile;
use asmlab_core::text::quoted;
use asmlab_project::{Compiled, Job, SourceKind};
use asmlab_riscv::toolchain::HEADERS;

use self::names::{Directive, inner_path};
use self::process::Cell;
use crate::{Failure, Installed, Outcome, Runner, as_argument, language, words, write_file, write_headers};

/// Our own files in a step's folder. No loader gives a file of a hidden folder.
const LIBRARY: &str = ".asmlab/include";
const OFFERED: &str = ".asmlab/offered";
const OUTPUT: &str = ".asmlab/output";
const DEPENDENCIES: &str = ".asmlab/dependencies";
const MOST_INCLUDES: usize = 500;
/// These could tell whether a file exists, and no list of dependencies would show it.
const PROBES: &str = "-U__has_include -U__has_include_next -U__has_embed -Wno-builtin-macro-redefined";

pub(crate) struct Confined<'c> {
    installed: &'static Installed,
    compiled: &'c mut Compiled,
    started: std::time::Instant,
}

impl<'c> Confined<'c> {
    pub(crate) fn new(installed: &'static Installed, compiled: &'c mut Compiled) -> Self {
        Self { installed, compiled, started: std::time::Instant::now() }
    }

    fn cell(&self) -> Outcome<Cell> {
        let cell = Cell::new(self.installed, self.started)?;
        fs::create_dir_all(cell.path().join(OFFERED))?;
        Ok(cell)
    }

    /// Gives the file that a step has made, and keeps its messages.
    fn finish(&mut self, cell: &Cell, (has_succeeded, messages): (bool, String)) -> Outcome<Vec<u8>> {
        let own = messages.lines().filter(|line| !line.starts_with("<command-line>: warning"));
        self.compiled.messages.extend(own.map(|line| format!("{line}\n")));
        if has_succeeded { Ok(fs::read(cell.path().join(OUTPUT))?) } else { Err(Failure::Reported) }
    }

    /// Whether a list of dependencies stays within the folder and the compiler's own headers.
    fn stays_inside(&self, list: &str) -> bool {
        let list = list.replace(&format!("{}/", self.installed.headers), "");
        list.split_whitespace().all(|name| name == "\\" || inner_path("", name).is_some())
    }

    /// Puts into the folder whatever the loader has of the files that `source`, which lies at `path`, may include.
    fn add_headers(&mut self, job: &Job, cell: &Cell, path: &str, source: &RawFile) -> Outcome<()> {
        let (mut pending, mut count) = (vec![(path.to_owned(), source.clone())], 0);
        while let Some((path, file)) = pending.pop() {
            for (name, is_quoted) in names::headers_in(&file.text()) {
                let place = inner_path(if is_quoted { &path } else { ".asmlab/offered/" }, &name);
                let is_library = !is_quoted && HEADERS.iter().any(|&(own, _)| own == name);
                let Some(place) = place.filter(|it| !is_library && !cell.path().join(it).exists()) else {
                    continue;
                };
                // A teacher's file may include a student's header, wherever the student's files lie.
                let mut includers = [&file].into_iter().chain(job.files).map(|it| &it.name);
                let Some(header) = includers.find_map(|it| job.loader.load(it, &name).ok()) else { continue };
                count += 1;
                if count > MOST_INCLUDES {
                    return Err(refusal(source, &format!("includes more than {MOST_INCLUDES} files")));
                }
                // A name that no file can have is then not found.
                if write_file(&cell.path().join(&place), &header.bytes).is_ok() {
                    self.compiled.included.push((place.clone(), header.clone()));
                    pending.push((place, header));
                }
            }
        }
        Ok(())
    }

    /// Compiles C, or preprocesses assembly.
    fn assembly_of(&mut self, job: &Job, source: &RawFile) -> Outcome<Vec<u8>> {
        let cell = self.cell()?;
        write_headers(&cell.path().join(LIBRARY))?;
        let path = inner_path("", &source.name).ok_or_else(|| refusal(source, "lies outside the folder"))?;
        self.add_headers(job, &cell, &path, source)?;
        let mut arguments = self.installed.source_flags(job, LIBRARY);
        arguments.extend(words(&format!("{PROBES} -I{OFFERED} -x {}", language(source))));
        // Through a header, a student's text is compiled with a secret one. So that is in no file that it could name.
        let input =
            job.secret.contains(&source.name.as_str()).then(|| with_name(&path, &source.bytes, "#line"));
        if input.is_some() {
            let folder = Path::new(".").join(Path::new(&path).parent().unwrap_or(Path::new("")));
            arguments.extend([format!("-iquote{}", folder.display()), "-".to_owned()]);
        } else {
            write_file(&cell.path().join(&path), &source.bytes)
                .map_err(|_| refusal(source, "has an unusable name"))?;
            arguments.push(as_argument(&path));
        }
        let run = |step: &str| cell.run(&[&arguments[..], &words(step)].concat(), input.as_deref());
        let listed = || {
            String::from_utf8_lossy(&fs::read(cell.path().join(DEPENDENCIES)).unwrap_or_default())
                .into_owned()
        };
        let outside = || refusal(source, "includes a file from outside the program's folder");

        // The first run only lists the files, and is not stopped by a missing one. Nothing that it says is shown.
        let (_, opened) = run(&format!("-w -H -M -MG -MT it -MF {DEPENDENCIES}"))?;
        let headers =
            opened.lines().filter(|line| line.starts_with('.')).filter_map(|line| line.split_once(". "));
        let headers: Vec<_> = headers.map(|(_, name)| name).collect();
        if !self.stays_inside(&listed())
            || !self.stays_inside(&headers.join(" "))
            || names::misses_outside(&opened)
        {
            return Err(outside());
        }
        let step = if SourceKind::of(source) == SourceKind::C { "-S" } else { "-E" };
        let result = run(&format!("{step} -MD -MT it -MF {DEPENDENCIES} -o {OUTPUT}"))?;
        if !self.stays_inside(&listed()) || names::misses_outside(&result.1) {
            return Err(outside());
        }
        let assembly = self.finish(&cell, result)?;
        // The linker names a file as these directives do.
        let renamed = |line: &[u8]| match str::from_utf8(line) {
            Ok(text) if text.trim_start().starts_with(".file") => {
                text.replace("<stdin>", &plain_name(&path)).into()
            }
            _ => line.to_vec(),
        };
        Ok(assembly.split_inclusive(|&byte| byte == b'\n').flat_map(renamed).collect())
    }

    /// Puts the files that `text` includes into the folder, and gives the text that names them there.
    fn with_included(
        &mut self,
        job: &Job,
        cell: &Cell,
        file: &RawFile,
        known: &mut Vec<(String, String)>,
    ) -> Outcome<Vec<u8>> {
        let (mut text, mut done) = (Vec::new(), 0);
        for (place, directive) in names::directives_in(&file.bytes) {
            let (name, is_data) = match directive {
                Directive::Macro if cell.is_guarded() => continue,
                Directive::Macro => {
                    let cause =
                        "has a macro of the assembler, which can be graded only on Linux with Landlock";
                    return Err(refusal(file, cause));
                }
                Directive::Unclear => {
                    return Err(refusal(file, "must name each included file plainly, in quotes"));
                }
                Directive::Include(name) => (name, false),
                Directive::Data(name) => (name, true),
            };
            let loaded = if is_data {
                job.loader.load_binary(&file.name, name)
            } else {
                job.loader.load(&file.name, name)
            };
            let loaded = loaded
                .map_err(|cause| refusal(file, &format!("cannot include {}: {cause}", quoted(name))))?;
            let key = format!("{is_data} {}", loaded.name);
            if known.len() > MOST_INCLUDES {
                return Err(refusal(file, &format!("includes more than {MOST_INCLUDES} files")));
            } else if known.iter().all(|(other, _)| *other != key) {
                // No macro can guess this name, and so take a teacher's source for data.
                let path = tempfile::Builder::new()
                    .rand_bytes(16)
                    .tempfile_in(cell.path())?
                    .keep()
                    .map_err(|it| it.error)?
                    .1;
                known
                    .push((key.clone(), path.file_name().unwrap_or_default().to_string_lossy().into_owned()));
                self.compiled.included.push((loaded.name.clone(), loaded.clone()));
                match is_data {
                    true => fs::write(path, &loaded.bytes)?,
                    false => fs::write(
                        path,
                        with_name(&loaded.name, &self.with_included(job, cell, &loaded, known)?, "#"),
                    )?,
                }
            }
            text.extend(&file.bytes[done..place.start]);
            text.extend(known.iter().filter(|(other, _)| *other == key).flat_map(|(_, path)| path.bytes()));
            done = place.end;
        }
        Ok([&text, &file.bytes[done..]].concat())
    }
}

impl Runner for Confined<'_> {
    fn installed(&self) -> &'static Installed {
        self.installed
    }

    fn compile(&mut self, job: &Job, source: &RawFile) -> Outcome<Vec<u8>> {
        let kind = SourceKind::of(source);
        let bytes = match kind {
            SourceKind::Assembly => with_name(&source.name, &source.bytes, "#"),
            _ => self.assembly_of(job, source)?,
        };
        let cell = self.cell()?;
        let text = self.with_included(job, &cell, &RawFile::new(&source.name, bytes), &mut Vec::new())?;
        let mut arguments = self.installed.source_flags(job, LIBRARY);
        arguments.extend((kind == SourceKind::C).then(|| "-g0".to_owned()));
        arguments.extend((!self.installed.is_clang).then(|| format!("-Wa,--MD,{DEPENDENCIES}")));
        arguments.extend(words(&format!("-c -x assembler - -o {OUTPUT}")));
        let result = cell.run(&arguments, Some(&text))?;
        // A macro may have spelled the name of one of the compiler's own files, which the kernel lets it read.
        if !self.stays_inside(&String::from_utf8_lossy(
            &fs::read(cell.path().join(DEPENDENCIES)).unwrap_or_default(),
        )) {
            return Err(refusal(source, "includes a file from outside the program's folder"));
        }
        self.finish(&cell, result)
    }

    fn script(&self, script: &RawFile, inputs: &mut Vec<RawFile>) -> Outcome<String> {
        let text = names::script_without_files(&script.text());
        let text =
            text.ok_or_else(|| refusal(script, "names another file, which a graded linker script may not"))?;
        let name = format!("script-{}.ld", inputs.len());
        inputs.push(RawFile::new(&name, text));
        Ok(name)
    }

    fn run(&mut self, inputs: &[RawFile], arguments: &[String]) -> Outcome<Vec<u8>> {
        let cell = self.cell()?;
        inputs.iter().try_for_each(|file| write_file(&cell.path().join(&file.name), &file.bytes))?;
        let result = cell.run(&[arguments, &words(&format!("-o {OUTPUT}"))].concat(), None)?;
        self.finish(&cell, result)
    }
}

fn refusal(file: &RawFile, cause: &str) -> Failure {
    Failure::Refused(format!("{} {cause}", quoted(&file.name)))
}

/// A text after the line that gives it a name for messages.
fn with_name(name: &str, text: &[u8], mark: &str) -> Vec<u8> {
    let name = plain_name(name);
    [format!("{mark} 1 \"{name}\"\n").as_bytes(), text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text)]
        .concat()
}

/// A name as it can stand between quotes.
fn plain_name(name: &str) -> String {
    name.replace(|c: char| c.is_control() || c == '"' || c == '\\', "_")
}
