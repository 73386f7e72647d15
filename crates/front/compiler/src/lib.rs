//! The cross compiler that is installed, as the [`Compiler`] of a project. It is given asmlab's own C library.

mod confined;
mod installed;
mod link;
mod on_disk;

use std::path::Path;
use std::{fs, io};

use asmlab_core::RawFile;
use asmlab_project::{Compiled, Compiler, Job, SourceKind};
use asmlab_riscv::toolchain;

use self::confined::Confined;
use self::installed::Installed;
use self::on_disk::OnDisk;

/// The compiler, and whose files it is to compile.
#[derive(Clone, Copy)]
pub enum CrossCompiler {
    /// The user's own, which it reads from the disk by their names.
    Trusting,
    /// A stranger's. It sees only what the project's loader gives, and has limits of time and memory.
    Confined,
}

impl Compiler for CrossCompiler {
    fn machines(&self) -> &'static [&'static str] {
        &["riscv32", "riscv64"]
    }

    fn leaves_alone(&self, text: &str) -> bool {
        toolchain::is_for_simulator(text)
    }

    fn find(&self) -> Result<(), String> {
        Installed::get().map(drop)
    }

    fn compile(&self, job: &Job) -> Result<Compiled, String> {
        let installed = Installed::get()?;
        let mut compiled = Compiled::default();
        let outcome = match self {
            Self::Trusting => OnDisk::new(installed, &mut compiled).and_then(|mut it| build(job, &mut it)),
            Self::Confined => build(job, &mut Confined::new(installed, &mut compiled)),
        };
        match outcome {
            Ok(executable) => compiled.executable = Some(executable),
            Err(Failure::Reported) => {}
            Err(Failure::Refused(cause)) => compiled.refusal = Some(cause),
            Err(Failure::System(error)) => {
                return Err(format!("cannot run {}: {error}", installed.path.display()));
            }
        }
        Ok(compiled)
    }
}

/// Why a step has made nothing.
enum Failure {
    /// The compiler has said why.
    Reported,
    /// The program is to blame, for this cause.
    Refused(String),
    System(io::Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::System(error)
    }
}

type Outcome<T> = Result<T, Failure>;

/// A way to run the compiler. What that says is kept for the [`Compiled`].
trait Runner {
    fn installed(&self) -> &'static Installed;

    /// Makes an object file of one of a job's sources.
    fn compile(&mut self, job: &Job, source: &RawFile) -> Outcome<Vec<u8>>;

    /// The argument by which [`Runner::run`] names one of the job's linker scripts, which may join `inputs`.
    fn script(&self, script: &RawFile, inputs: &mut Vec<RawFile>) -> Outcome<String>;

    /// Runs it on some files of our own, which `arguments` may name, and gives the file that it makes.
    fn run(&mut self, inputs: &[RawFile], arguments: &[String]) -> Outcome<Vec<u8>>;
}

fn build(job: &Job, runner: &mut dyn Runner) -> Outcome<Vec<u8>> {
    let (scripts, sources): (Vec<_>, Vec<_>) =
        job.files.iter().partition(|file| SourceKind::of(file) == SourceKind::LinkerScript);
    let (mut objects, mut has_failed) = (Vec::<RawFile>::new(), false);
    for source in sources {
        // The linker's messages show this name.
        let stem = Path::new(&source.name).file_stem().unwrap_or_default().to_string_lossy();
        let mut name = stem.replace(|c: char| !c.is_ascii_alphanumeric(), "_") + ".o";
        while objects.iter().any(|object| object.name.eq_ignore_ascii_case(&name)) {
            name.insert(0, '_');
        }
        match runner.compile(job, source) {
            Ok(bytes) => objects.push(RawFile::new(name, bytes)),
            // The other files' errors are worth seeing too.
            Err(Failure::Reported) => has_failed = true,
            Err(other) => return Err(other),
        }
    }
    if has_failed { Err(Failure::Reported) } else { link::link(job, objects, &scripts, runner) }
}

/// A file's name in the form that the compiler takes for neither a flag nor a list of flags.
fn as_argument(name: &str) -> String {
    format!("{}{name}", if name.starts_with(['-', '@']) { "./" } else { "" })
}

/// What `-x` calls a source's language.
fn language(source: &RawFile) -> &'static str {
    match SourceKind::of(source) {
        SourceKind::C => "c",
        SourceKind::Preprocessed => "assembler-with-cpp",
        SourceKind::Assembly | SourceKind::LinkerScript => "assembler",
    }
}

fn write_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, bytes))
}

fn write_headers(folder: &Path) -> io::Result<()> {
    toolchain::HEADERS.iter().try_for_each(|(name, text)| write_file(&folder.join(name), text.as_bytes()))
}

fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(str::to_owned).collect()
}
