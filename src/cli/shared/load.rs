//! From files on disk to a program.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Error, Result, ensure};
use asmlab_core::image::Format;
use asmlab_core::text::quoted;
use asmlab_core::{
    AssembleOptions, Diagnostic, Encoding, Loader, Program, RawFile, Sources, Target, encoding,
};

use super::messages;
use super::output::guard::{self, Input};
use crate::cli::{book, first_given};

const LARGEST_FILE: u64 = 64 << 20;

/// How to read the source.
#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Reading the source")]
pub struct SourceOptions {
    /// The machine: riscv32, riscv64, mips, m68k, z80, 8080, cpm, cardiac, gcc or ghc [default: what the files look like]
    #[arg(short, long, value_parser = |name: &str| asmlab_registry::named(name).map(|target| target.name()))]
    machine: Option<&'static str>,

    /// Whose meaning to follow where assemblers differ: rars or gnu; maz, pasmo, sjasmplus, m80 or dri; listing, deck or assembly [default: the comment `@dialect NAME`, or what each file shows]
    #[arg(long)]
    dialect: Option<String>,

    /// On RISC-V and MIPS, the memory map: Default, CompactDataAtZero or CompactTextAtZero
    #[arg(long)]
    layout: Option<String>,

    /// The encoding of the sources, such as utf-8, windows-1251 or gbk [default: what each file looks like]
    #[arg(long, value_name = "NAME", value_parser = encoding::named)]
    encoding: Option<&'static Encoding>,

    /// Refuse whatever the machine's original assembler refuses
    #[arg(long)]
    strict: bool,

    /// On MIPS, run the instruction after a branch before the branch takes effect
    #[arg(long)]
    pub delay_slots: bool,

    #[arg(skip)]
    start_is_given: bool,
}

/// A program, and the machine that it is for.
pub struct Loaded {
    pub target: &'static dyn Target,
    pub program: Program,
}

/// The source has errors, and they have been shown.
#[derive(Debug)]
pub struct SourceErrors;

impl fmt::Display for SourceErrors {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("the source has errors")
    }
}

impl std::error::Error for SourceErrors {}

impl SourceOptions {
    /// The options for files that can only be meant for this machine.
    pub fn for_machine(machine: &'static str, strict: bool) -> Self {
        Self {
            machine: Some(machine),
            dialect: None,
            layout: None,
            encoding: None,
            strict,
            delay_slots: false,
            start_is_given: false,
        }
    }

    /// The same for a command that may say where the program starts, or not need to know.
    pub fn with_start(&self, start_is_given: bool) -> Self {
        Self { start_is_given, ..self.clone() }
    }

    /// One of these flags that was given.
    pub fn any_flag(&self) -> Option<&'static str> {
        first_given([
            (self.machine.is_some(), "--machine"),
            (self.dialect.is_some(), "--dialect"),
            (self.layout.is_some(), "--layout"),
            (self.encoding.is_some(), "--encoding"),
            (self.strict, "--strict"),
            (self.delay_slots, "--delay-slots"),
        ])
    }

    pub fn load_paths(&self, paths: &[PathBuf]) -> Result<Loaded> {
        if let [path] = paths
            && book::is_page(path)
        {
            return book::first_program(path);
        }
        let read = |path: &PathBuf| {
            let file = read(path).with_context(|| format!("cannot read {}", path.display()))?;
            Ok(RawFile { encoding: self.encoding, ..file })
        };
        self.load(&paths.iter().map(read).collect::<Result<Vec<_>>>()?, &InEncoding(self.encoding))
    }

    /// Assembles `files`, and shows the errors and warnings.
    pub fn load(&self, files: &[RawFile], loader: &dyn Loader) -> Result<Loaded> {
        let target = match self.machine {
            Some(name) => asmlab_registry::named(name).map_err(Error::msg)?,
            None => asmlab_registry::detect_in(files, self.dialect.as_deref()).map_err(|cause| {
                // An image has no line to mend, so the call is at fault.
                if files.iter().any(|file| Format::of_extension(&file.extension()).is_some()) {
                    return Error::msg(cause);
                }
                messages::show(&Diagnostic::unplaced(cause), &Sources::default());
                SourceErrors.into()
            })?,
        };
        let options = AssembleOptions {
            strict: self.strict,
            delay_slots: self.delay_slots,
            start_is_given: self.start_is_given,
            dialect: self.dialect.clone(),
            layout: self.layout.as_deref().map_or(Ok(0), |name| layout_named(target, name, files))?,
            machine_is_guessed: self.machine.is_none(),
            ..AssembleOptions::default()
        };
        let assembly = asmlab_registry::load(target, files, loader, &options).map_err(Error::msg)?;
        for diagnostic in &assembly.diagnostics {
            messages::show(diagnostic, &assembly.program.sources);
        }
        if assembly.has_errors() {
            Err(SourceErrors.into())
        } else {
            Ok(Loaded { target, program: assembly.program })
        }
    }
}

fn layout_named(target: &dyn Target, name: &str, files: &[RawFile]) -> Result<usize> {
    let (machine, known) = (target.name(), target.layouts());
    ensure!(!known.is_empty(), "--layout: {machine} has only one memory map");
    let is_image = |file: &RawFile| Format::of_extension(&file.extension()).is_some();
    ensure!(!files.iter().any(is_image), "--layout: it is for sources, not for a memory image");
    let found = known.iter().position(|known| known.eq_ignore_ascii_case(name));
    found.with_context(|| {
        format!("{machine} has no layout {}: choose from {}", quoted(name), known.join(", "))
    })
}

/// Applies `--start`, or says which start was inferred.
pub fn choose_start(program: &mut Program, start: Option<&str>) -> Result<()> {
    if let Some(start) = start {
        program.entry = program
            .address(start)
            .with_context(|| format!("--start: there is no label {}", quoted(start)))?;
    } else if let Some(note) = &program.start_note {
        messages::plain(&format!("note: {note}"));
    }
    Ok(())
}

pub fn read(path: &Path) -> io::Result<RawFile> {
    let mut bytes = Vec::new();
    File::open(path)?.take(LARGEST_FILE + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(io::Error::other(format!("it is larger than {} MiB", LARGEST_FILE >> 20)));
    }
    guard::note_input(path, Input::Source);
    Ok(RawFile::new(path.to_string_lossy(), bytes))
}

/// A file's extension, in lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// The names of the files directly in a folder, in order.
pub fn file_names(folder: &Path) -> io::Result<Vec<String>> {
    let files = Path::new(".").join(folder).read_dir()?.flatten().filter(|entry| entry.path().is_file());
    let mut names: Vec<_> = files.map(|entry| super::folder::readable(&entry.file_name())).collect();
    names.sort();
    Ok(names)
}

/// Finds included files relative to the file that names them.
pub struct DiskLoader;

impl Loader for DiskLoader {
    fn load(&self, including: &str, name: &str) -> Result<RawFile, String> {
        let folder = Path::new(including).parent().unwrap_or(Path::new(""));
        let path = without_detours(find(folder, name));
        // Opening a pipe or a terminal would wait for ever.
        if path.exists() && !path.is_file() {
            return Err(format!("{} is not a file", path.display()));
        }
        read(&path).map_err(|error| format!("{}: {error}", path.display()))
    }
}

/// A [`DiskLoader`] for files whose encoding the user may have named.
struct InEncoding(Option<&'static Encoding>);

impl Loader for InEncoding {
    fn load(&self, including: &str, name: &str) -> Result<RawFile, String> {
        Ok(RawFile { encoding: self.0, ..DiskLoader.load(including, name)? })
    }
}

/// The file called `name` in `folder`, in any letter case if there is no exact match.
pub fn find(folder: &Path, name: &str) -> PathBuf {
    let exact: PathBuf = folder.join(name).components().collect();
    if exact.exists() { exact } else { as_on_windows(folder, name).unwrap_or(exact) }
}

/// `a/../b` as `b`, unless a link makes those two files. A file reached by two ways then has one name.
fn without_detours(path: PathBuf) -> PathBuf {
    let mut direct = PathBuf::new();
    for component in path.components() {
        match (component, direct.components().next_back()) {
            (Component::ParentDir, Some(Component::Normal(_))) => _ = direct.pop(),
            _ => direct.push(component),
        }
    }
    if direct.canonicalize().ok() == path.canonicalize().ok() { direct } else { path }
}

/// The file that `name` means on a system that ignores letter case and takes backslashes.
fn as_on_windows(folder: &Path, name: &str) -> Option<PathBuf> {
    Path::new(&name.replace('\\', "/")).components().try_fold(folder.to_owned(), |path, component| {
        let Component::Normal(wanted) = component else { return Some(path.join(component)) };
        let entries = Path::new(".").join(&path).read_dir().ok()?.flatten().map(|entry| entry.file_name());
        Some(
            path.join(
                entries
                    .filter(|entry| entry.eq_ignore_ascii_case(wanted))
                    .min_by_key(|entry| (entry != wanted, entry.clone()))?,
            ),
        )
    })
}
