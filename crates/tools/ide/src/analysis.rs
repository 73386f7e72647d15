//! A program as it stands in an editor, and trials of edits to it.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use asmlab_core::encoding::UTF_8;
use asmlab_core::{AssembleOptions, Diagnostic, FileId, Loader, Program, RawFile, Span, Target, encoding};
use asmlab_project::{Build, Project, Refusal, Settings};
use asmlab_registry::{Glossary, targets};

use crate::names::Names;

/// All that a program is made from.
#[derive(Clone)]
pub struct Inputs {
    pub files: Vec<RawFile>,
    pub loader: Rc<dyn Loader>,
    pub settings: Settings,
    /// The machine to answer for while the files do not show theirs.
    pub likely_machine: Option<&'static dyn Target>,
}

/// One build of a program, from which every question about it is answered.
pub struct Analysis {
    pub target: &'static dyn Target,
    /// As far as it could be built.
    pub program: Program,
    pub diagnostics: Vec<Diagnostic>,
    inputs: Inputs,
    names: OnceCell<Names>,
    glossary: OnceCell<Glossary>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

impl Analysis {
    pub fn new(inputs: Inputs) -> Self {
        let Build { target, program, diagnostics } =
            inputs.build(&inputs.settings).unwrap_or_else(|refusal| inputs.build_despite(refusal));
        Self { target, program, diagnostics, inputs, names: OnceCell::new(), glossary: OnceCell::new() }
    }

    /// The source of this name.
    pub fn file(&self, name: &str) -> Option<FileId> {
        self.program.sources.files().find(|(_, file)| file.name == name).map(|(id, _)| id)
    }

    pub(crate) fn names(&self) -> &Names {
        self.names.get_or_init(|| Names::new(self.target, &self.program))
    }

    pub(crate) fn glossary(&self) -> &Glossary {
        self.glossary.get_or_init(|| Glossary::of(self.target, &self.program))
    }

    pub(crate) fn text(&self, span: Span) -> &str {
        self.program.sources.text(span)
    }

    pub(crate) fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|it| it.is_error())
    }

    /// What the program would be after edits, which are in order and do not overlap.
    pub(crate) fn after(&self, edits: &[Edit]) -> Self {
        let mut edited = BTreeMap::new();
        for edits in edits.chunk_by(|a, b| a.span.file == b.span.file) {
            let (file, mut text, mut done) =
                (self.program.sources.file(edits[0].span.file), String::new(), 0);
            for edit in edits {
                text.extend([&file.text[done..edit.span.start as usize], &edit.text]);
                done = edit.span.end as usize;
            }
            text += &file.text[done..];
            // Some dialects store a string in the bytes that its file has for it.
            let own = file.encoding.output_encoding();
            let (encoding, bytes) =
                encoding::bytes_of(own, &text).map_or((UTF_8, text.as_bytes().into()), |it| (own, it));
            edited.insert(
                file.name.clone(),
                RawFile { encoding: Some(encoding), ..RawFile::new(&file.name, bytes) },
            );
        }
        let loader = Edited { edited, others: self.inputs.loader.clone() };
        let files = self.inputs.files.iter().map(|file| loader.replaced(file.clone())).collect();
        Self::new(Inputs {
            files,
            loader: Rc::new(loader),
            likely_machine: Some(self.target),
            ..self.inputs.clone()
        })
    }

    /// Whether both make the same program, as far as they get.
    pub(crate) fn makes_the_same_as(&self, other: &Self) -> bool {
        let cells = |Self { target, program, .. }: &Self| {
            let addresses =
                program.placed.iter().flat_map(|it| (it.address..=u32::MAX).take(it.size as usize));
            let own = target.abilities().own_formats?;
            Some(Vec::from_iter(addresses.map(|address| own.code_at(program, address))))
        };
        let places = |it: &Self| Vec::from_iter(it.program.placed.iter().map(|it| (it.address, it.size)));
        self.target.name() == other.target.name()
            && (&self.program.segments, self.program.entry) == (&other.program.segments, other.program.entry)
            && places(self) == places(other)
            && cells(self) == cells(other)
    }
}

impl Inputs {
    fn build(&self, settings: &Settings) -> Result<Build, Refusal> {
        let needs = AssembleOptions { records_references: true, ..AssembleOptions::default() };
        Project { files: &self.files, loader: &*self.loader, settings }.build(needs)
    }

    /// A build on a guess, which serves to answer questions. The refusal is its only diagnostic.
    fn build_despite(&self, Refusal { cause, blames_source }: Refusal) -> Build {
        let target = self.settings.machine.or(self.likely_machine).unwrap_or(targets()[0]);
        let include_dirs = self.settings.include_dirs.clone();
        let program =
            self.build(&Settings { include_dirs, ..Settings::for_machine(target) }).map(|it| it.program);
        let program = program.unwrap_or_else(|_| {
            let mut program = Program::default();
            self.files.iter().for_each(|file| _ = program.sources.add(file));
            program
        });
        let is_statement = |line: &str| line.trim_start().starts_with(|first| !";#*/".contains(first));
        let is_blank = !self.files.iter().any(|file| file.text().lines().any(is_statement));
        let help = "an `asmlab.toml` can name the machine, and so can a comment such as `@dialect rars`";
        let error = Diagnostic::unplaced(cause).with_optional_help(blames_source.then(|| help.to_owned()));
        Build { target, program, diagnostics: Vec::from_iter((!is_blank).then_some(error)) }
    }
}

struct Edited {
    edited: BTreeMap<String, RawFile>,
    others: Rc<dyn Loader>,
}

impl Edited {
    fn replaced(&self, file: RawFile) -> RawFile {
        self.edited.get(&file.name).cloned().unwrap_or(file)
    }
}

impl Loader for Edited {
    fn load(&self, including: &str, name: &str) -> Result<RawFile, String> {
        self.others.load(including, name).map(|file| self.replaced(file))
    }

    fn load_binary(&self, including: &str, name: &str) -> Result<RawFile, String> {
        self.others.load_binary(including, name)
    }
}
