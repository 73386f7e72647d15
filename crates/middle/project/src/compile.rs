//! Programs that need a compiler: C, and assembly for its preprocessor. A front end supplies the compiler.

use std::sync::atomic::{AtomicBool, Ordering};

use asmlab_core::text::quoted;
use asmlab_core::{AssembleOptions, Diagnostic, Loader, Program, RawFile, Target};

use crate::{Build, Project, Refusal, Settings, detect, is_image};

/// A cross compiler with its linker.
pub trait Compiler: Sync {
    /// The machines that it makes code for, the usual one first.
    fn machines(&self) -> &'static [&'static str];

    /// Whether a source shows that it is for some simulator's own assembler.
    fn leaves_alone(&self, text: &str) -> bool;

    /// Sees whether it is installed, before anything is blamed on a program. The error is a cause, for a message.
    fn find(&self) -> Result<(), String>;

    /// The error is a cause, for a message, that is not the program's fault.
    fn compile(&self, job: &Job) -> Result<Compiled, String>;
}

/// What to make an executable of.
pub struct Job<'j> {
    pub target: &'static dyn Target,
    pub files: &'j [RawFile],
    /// What they may include.
    pub loader: &'j dyn Loader,
    pub settings: &'j Settings,
    /// The names of those files that the others must not read.
    pub secret: &'j [&'j str],
    /// Whether the program needs no start of its own.
    pub start_is_given: bool,
}

/// What a compiler has made and said.
#[derive(Default)]
pub struct Compiled {
    /// An ELF file.
    pub executable: Option<Vec<u8>>,
    /// In its own words, which may have colours.
    pub messages: String,
    /// Why there is no executable, if the messages do not say.
    pub refusal: Option<String>,
    /// The files that it was given from the loader, each with the path by which it knows it.
    pub included: Vec<(String, RawFile)>,
}

/// What a file is to a compiler.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SourceKind {
    C,
    /// Assembly that goes through the preprocessor first.
    Preprocessed,
    Assembly,
    LinkerScript,
}

impl SourceKind {
    pub fn of(file: &RawFile) -> Self {
        Self::of_name(&file.name)
    }

    pub fn of_name(name: &str) -> Self {
        match name.rsplit_once('.').map(|(_, extension)| extension) {
            Some("c" | "C") => Self::C,
            Some("S" | "sx") => Self::Preprocessed,
            Some("ld" | "lds") => Self::LinkerScript,
            _ => Self::Assembly,
        }
    }

    /// Whether nothing but a compiler can use such a file.
    pub fn needs_compiler(self) -> bool {
        matches!(self, Self::C | Self::LinkerScript)
    }
}

/// Refuses the files that [`Project::build`] cannot use. The error is a cause, for a message.
pub(crate) fn refuse_without_compiler(files: &[RawFile]) -> Result<(), String> {
    if let Some((file, what)) = files.iter().find_map(|file| Some((file, foreign_kind(file)?))) {
        return Err(format!(
            "{} is {what}, which asmlab cannot build: link it to a static ELF file, and run that",
            file.name
        ));
    }
    let advice = "run it with asmlab's command line, or paste the assembly that a compiler makes of it";
    let refusal =
        |file: &RawFile| Err(format!("{} needs a C compiler, and there is none here: {advice}", file.name));
    files.iter().find(|file| SourceKind::of(file).needs_compiler()).map_or(Ok(()), refusal)
}

fn foreign_kind(file: &RawFile) -> Option<&'static str> {
    match file.extension().as_str() {
        "cpp" | "cc" | "cxx" => Some("C++"),
        _ => file.bytes.starts_with(b"!<arch>\n").then_some("an archive of object files"),
    }
}

/// How surely a file of assembly has lines for the preprocessor, which to our assembler are comments.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Preprocessing {
    None,
    /// It defines a name, which matters only if our assembler misses that.
    Possible,
    /// It includes a file or has a condition, without which it would be another program.
    Certain,
}

impl Preprocessing {
    fn of(file: &RawFile) -> Self {
        let text = file.text();
        let lines = || text.lines().filter_map(|line| line.trim().strip_prefix('#'));
        let has_end = lines().any(|line| line.split_whitespace().next() == Some("endif"));
        let of_line = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["include", name, ..] if name.starts_with(['"', '<']) && name.ends_with(['"', '>']) => {
                Self::Certain
            }
            ["ifdef" | "ifndef", ..] if has_end => Self::Certain,
            // A comment such as `#if a0 > 5` has a name in lower case.
            ["if", first, ..]
                if has_end
                    && (first.contains("defined")
                        || first.contains("__")
                        || first == first.to_uppercase()) =>
            {
                Self::Certain
            }
            ["define", _, ..] if line.starts_with("define") => Self::Possible,
            _ => Self::None,
        };
        lines().map(of_line).max().unwrap_or(Self::None)
    }
}

/// Answers as a compiler does, but only notes that it was asked to compile.
struct Idle<'c>(&'c dyn Compiler, AtomicBool);

impl Compiler for Idle<'_> {
    fn machines(&self) -> &'static [&'static str] {
        self.0.machines()
    }

    fn leaves_alone(&self, text: &str) -> bool {
        self.0.leaves_alone(text)
    }

    fn find(&self) -> Result<(), String> {
        Ok(())
    }

    fn compile(&self, _: &Job) -> Result<Compiled, String> {
        self.1.store(true, Ordering::Relaxed);
        Ok(Compiled::default())
    }
}

impl Project<'_> {
    /// Whether [`Project::build_with`] would run the compiler.
    pub fn needs(&self, compiler: &dyn Compiler) -> bool {
        let idle = Idle(compiler, AtomicBool::new(false));
        if self.files.iter().any(|file| SourceKind::of(file) != SourceKind::Assembly) {
            _ = self.build_with(&idle, &[], AssembleOptions::default());
        }
        idle.1.into_inner()
    }

    /// The same as [`Project::build`], with a compiler for the files that need one. No other file may read the
    /// `secret` ones. A compiler's errors are in what it has said, and are followed by one among the diagnostics.
    pub fn build_with(
        &self,
        compiler: &dyn Compiler,
        secret: &[&str],
        needs: AssembleOptions,
    ) -> Result<(Build, Compiled), Refusal> {
        let (files, settings) = (self.files, self.settings);
        let compile = |target| {
            let start_is_given = needs.start_is_given || settings.start.is_some();
            self.compile(compiler, &Job { target, files, loader: self, settings, secret, start_is_given })
        };
        let assemble = || self.build(needs.clone()).map(|build| (build, Compiled::default()));
        let usual = asmlab_registry::named(compiler.machines()[0])?;
        let is_served = |target: &&dyn Target| compiler.machines().contains(&target.name());
        let other_dialect =
            settings.dialect.iter().chain(&settings.usual_dialect).next().filter(|it| *it != "gnu");
        let detected = || {
            let assembly: Vec<_> =
                files.iter().filter(|file| !SourceKind::of(file).needs_compiler()).cloned().collect();
            (!assembly.is_empty()).then(|| detect(&assembly, settings.dialect.as_deref()).ok()).flatten()
        };
        if files.iter().any(is_image) {
            return assemble();
        } else if let Some(file) = files.iter().find(|file| SourceKind::of(file).needs_compiler()) {
            let target = settings.machine.or_else(|| detected().filter(is_served)).unwrap_or(usual);
            if !is_served(&target) {
                let (served, asked) = (compiler.machines().join(" and "), target.name());
                return Err(format!("{} can be compiled for {served}, but not for {asked}", file.name).into());
            } else if let Some(dialect) = other_dialect {
                return Err(format!(
                    "a compiler knows no dialect {}, so it cannot build {}",
                    quoted(dialect),
                    file.name
                )
                .into());
            }
            return compile(target);
        }

        // Files for RARS and the other simulators have long been called `.S` too.
        let preprocessed = files.iter().filter(|file| SourceKind::of(file) == SourceKind::Preprocessed);
        let Some(preprocessing) = preprocessed.map(Preprocessing::of).max() else { return assemble() };
        let is_for_assembler = other_dialect.is_some()
            || settings.strict
            || settings.layout.is_some()
            || crate::dialect::named_in(files).is_some_and(|name| name != "gnu")
            || files.iter().any(|file| compiler.leaves_alone(&file.text()));
        let target =
            settings.machine.or_else(detected).or((preprocessing > Preprocessing::None).then_some(usual));
        let Some(target) = target.filter(|it| is_served(it) && !is_for_assembler) else { return assemble() };
        if preprocessing == Preprocessing::Certain && settings.dialect.is_some() {
            return compile(target);
        }
        match assemble() {
            Ok((mut build, nothing)) if !build.has_errors() => {
                let cause = match (preprocessing == Preprocessing::Certain).then(|| compile(target)) {
                    None => return Ok((build, nothing)),
                    Some(Ok(compiled)) if !compiled.0.has_errors() => return Ok(compiled),
                    Some(Ok(_)) => {
                        "the compiler refuses the program, and says why if it is given `--dialect gnu`"
                            .to_owned()
                    }
                    Some(Err(refusal)) => refusal.cause,
                };
                let ignored = Diagnostic::unplaced("the lines for the preprocessor are taken for comments");
                build.diagnostics.push(ignored.with_note(cause).into_warning());
                Ok((build, nothing))
            }
            _ if preprocessing > Preprocessing::None => compile(target),
            own => compile(target).ok().filter(|(build, _)| !build.has_errors()).map_or(own, Ok),
        }
    }

    fn compile(&self, compiler: &dyn Compiler, job: &Job) -> Result<(Build, Compiled), Refusal> {
        let mut compiled = compiler.compile(job)?;
        let Some(executable) = compiled.executable.take() else {
            let cause = compiled.refusal.as_deref().unwrap_or("the program does not compile");
            let diagnostics = vec![Diagnostic::unplaced(cause)];
            return Ok((Build { target: job.target, program: Program::default(), diagnostics }, compiled));
        };
        let loader = CompilersView { files: self.files, included: &compiled.included, rest: self.loader };
        let first = self.files.iter().find(|file| !job.secret.contains(&file.name.as_str()));
        let file = RawFile::new(first.map_or("program", |file| &file.name), executable);
        let build = Project { loader: &loader, ..*self }
            .read_elf(&RawFile { encoding: self.settings.encoding, ..file })?;
        Ok((build, compiled))
    }
}

impl Compiled {
    /// The file that the compiler knows by this path, among those that it was given.
    pub fn source<'f>(&'f self, files: &'f [RawFile], path: &str) -> Option<&'f RawFile> {
        find_source(files, &self.included, path)
    }
}

fn find_source<'f>(
    files: &'f [RawFile],
    included: &'f [(String, RawFile)],
    path: &str,
) -> Option<&'f RawFile> {
    let mut all =
        files.iter().map(|file| (&file.name, file)).chain(included.iter().map(|(path, file)| (path, file)));
    all.find(|(name, _)| name.trim_start_matches("./") == path.trim_start_matches("./")).map(|(_, file)| file)
}

/// Finds sources by the paths that a compiler has written down.
struct CompilersView<'v> {
    files: &'v [RawFile],
    included: &'v [(String, RawFile)],
    rest: &'v dyn Loader,
}

impl Loader for CompilersView<'_> {
    fn load(&self, including: &str, name: &str) -> Result<RawFile, String> {
        let given = find_source(self.files, self.included, name).filter(|_| including.is_empty());
        given.cloned().map_or_else(|| self.rest.load(including, name), Ok)
    }
}
