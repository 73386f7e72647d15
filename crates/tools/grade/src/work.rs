//! The program under test, assembled with the teacher's files.

use std::sync::Arc;

use asmlab_core::text::{counted, quoted};
use asmlab_core::{
    AssembleOptions, Colour, Diagnostic, FileId, Loader, Placed, RawFile, Sources, Span, Target,
};
use asmlab_expect::Tested;
use asmlab_project::{Build, Compiled, Project, SourceKind};

use crate::executables::OwnSources;
use crate::failure::Failure;
use crate::secrets::{Reader, censored};
use crate::{Spec, compiler_messages};

const MOST_ERRORS_SHOWN: usize = 5;

/// A program's files, as its author handed them in.
pub struct Work<'w> {
    /// The files to link, in order.
    pub files: Vec<RawFile>,
    /// All that they may include, besides what the spec offers.
    pub folder: &'w dyn Loader,
}

/// A program that assembled.
pub(crate) struct Built {
    pub(crate) tested: Tested,
    pub(crate) warnings: Vec<Diagnostic>,
    /// The files from `link` and `includes`.
    pub(crate) teachers: Vec<FileId>,
    /// The files of which a student may see no line.
    pub(crate) secret: Vec<FileId>,
    /// Whether it was handed in as an ELF file, all of which then counts as its own.
    pub(crate) is_linked: bool,
}

/// The teacher's copy of a file wins over a student's.
pub(crate) struct Includes<'i> {
    pub(crate) teachers: &'i dyn Loader,
    pub(crate) own: &'i dyn Loader,
}

impl Loader for Includes<'_> {
    fn load(&self, including: &str, name: &str) -> Result<RawFile, String> {
        self.teachers.load(including, name).or_else(|_| self.own.load(including, name))
    }

    /// A program could print the teacher's source if it had it as data.
    fn load_binary(&self, including: &str, name: &str) -> Result<RawFile, String> {
        match self.teachers.load(including, name) {
            Ok(file) if is_source(&file) => Err("it is a source of the teacher's, and no data".to_owned()),
            _ => self.load(including, name),
        }
    }
}

pub(crate) fn is_source(file: &RawFile) -> bool {
    let extension = file.extension();
    asmlab_project::source_extensions().any(|it| it == extension)
}

pub(crate) fn place_of(sources: &Sources, span: Span) -> (String, usize) {
    (asmlab_expect::visible(&sources.file(span.file).name), sources.line_of(span))
}

/// Why a program does not assemble, or whatever else the `verb` says.
fn unassembled(errors: &[Diagnostic], sources: &Sources, verb: &str) -> Failure {
    let mut shown: Vec<_> =
        errors.iter().take(MOST_ERRORS_SHOWN).map(|error| error.render(sources, Colour::Off)).collect();
    if errors.len() > shown.len() {
        shown.push(format!("and {}", counted((errors.len() - shown.len()) as u64, "more error")));
    }
    Failure {
        place: errors[0].span().map(|span| place_of(sources, span)),
        ..Failure::new(format!("it does not {verb}: {}", errors[0].message), shown.join("\n"))
    }
}

impl Spec {
    /// The machine for which a program assembles, if there is one.
    pub fn machine_of(&self, work: &Work) -> Option<&'static dyn Target> {
        self.build(work).ok().map(|built| built.tested.target)
    }

    /// The files of a program, which may be C only as far as the spec's `program` is.
    fn in_its_languages(&self, files: &[RawFile]) -> Result<Vec<RawFile>, String> {
        let is_c = |name: &String| SourceKind::of_name(name) == SourceKind::C;
        let is_reference = self.solution.is_none() && !self.reference.is_empty();
        let checked = |(index, file): (usize, &RawFile)| match self.program.get(index).is_some_and(is_c) {
            // An editor or a course's site has given it this extension.
            true if file.extension() == "txt" => {
                Ok(RawFile { name: format!("{}.c", file.name), ..file.clone() })
            }
            false if is_c(&file.name) && !is_reference => {
                Err(format!("{} is C, but the spec asks for assembly", quoted(&file.name)))
            }
            _ => Ok(file.clone()),
        };
        files.iter().enumerate().map(checked).collect()
    }

    pub(crate) fn build(&self, work: &Work) -> Result<Built, Failure> {
        let is_linked = self.takes_as_linked(work)?;
        if !is_linked && work.files.iter().all(|file| file.text().trim().is_empty()) {
            return Err("the program is empty".to_owned().into());
        }
        let files = [self.linked.clone(), self.in_its_languages(&work.files)?].concat();
        let needs = AssembleOptions {
            start_is_given: self.cases().all(|it| it.scenario.start.is_some() || it.scenario.call.is_some()),
            records_mnemonics: self.cases().any(|case| case.judges_instructions()),
            ..AssembleOptions::default()
        };
        let loader = Includes { teachers: &self.includes, own: work.folder };
        let loader: &dyn Loader =
            if is_linked { &OwnSources { spec: self, folder: work.folder } } else { &loader };
        let project = Project { files: &files, loader, settings: &self.settings };
        let secret: Vec<_> = self.linked.iter().map(|file| file.name.as_str()).collect();
        let built = match self.compiler {
            Some(compiler) => project.build_with(compiler, &secret, needs),
            None => project.build(needs).map(|build| (build, Compiled::default())),
        };
        let (Build { target, mut program, mut diagnostics }, compiled) =
            built.map_err(|refusal| refusal.cause)?;
        let mut said = compiler_messages::diagnostics(&compiled, &files, &mut program.sources);
        if !diagnostics.iter().any(Diagnostic::is_error) {
            said = said.into_iter().map(Diagnostic::into_warning).collect();
        } else if compiled.refusal.is_none() && said.iter().any(Diagnostic::is_error) {
            diagnostics.clear();
        }
        diagnostics.extend(said);
        let verb =
            if compiled.messages.is_empty() && compiled.refusal.is_none() { "assemble" } else { "compile" };
        let sources = &program.sources;
        let is_teachers = |name: &str, text: &str| {
            let given = self.linked.iter().find(|file| file.name == name).cloned();
            given
                .or_else(|| self.includes.load("", name).ok())
                .is_some_and(|file| RawFile { encoding: self.settings.encoding, ..file }.text() == text)
        };
        let files = sources.files().filter(|(_, file)| !is_linked && is_teachers(&file.name, &file.text));
        let teachers: Vec<_> = files.map(|(id, _)| id).collect();
        let (errors, warnings): (Vec<_>, _) = diagnostics.into_iter().partition(Diagnostic::is_error);
        if !errors.is_empty() {
            let open: Vec<_> = errors.iter().map(|error| censored(error, sources, &teachers)).collect();
            let for_student = Some(Box::new(unassembled(&open, sources, verb)));
            return Err(Failure { for_student, ..unassembled(&errors, sources, verb) });
        }
        let tested = Tested { target, program: Arc::new(program) };
        Ok(Built { tested, warnings, secret: teachers.clone(), teachers, is_linked })
    }
}

impl Built {
    /// Whether a statement is the program's own, and not from a file of the teacher's.
    pub(crate) fn is_own(&self, placed: &Placed) -> bool {
        !self.teachers.contains(&self.tested.program.visible_site(placed).file)
    }

    /// A warning as `reader` may see it. One that is only about the teacher's files is not for a student.
    pub(crate) fn warning_for(&self, reader: Reader, warning: &Diagnostic) -> Option<String> {
        let secret = if reader == Reader::Student { &self.secret[..] } else { &[] };
        let open = censored(warning, &self.tested.program.sources, secret);
        (open.span().is_some() || warning.span().is_none())
            .then(|| asmlab_expect::visible(&open.render(&self.tested.program.sources, Colour::Off)))
    }

    /// The addresses that its own code and data fill.
    pub(crate) fn size(&self) -> u64 {
        let program = &self.tested.program;
        let own = program.placed.iter().filter(|placed| placed.content.is_some() && self.is_own(placed));
        match self.is_linked || program.placed.is_empty() {
            true => program.segments.iter().map(|segment| segment.bytes.len() as u64).sum(),
            false => own.map(|placed| u64::from(placed.size)).sum(),
        }
    }
}
