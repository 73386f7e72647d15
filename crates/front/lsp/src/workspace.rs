//! The program that each open file belongs to.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::SystemTime;

use asmlab_compiler::CrossCompiler;
use asmlab_core::{Diagnostic, FileId, Sources, Span, Target};
use asmlab_ide::{Analysis, Inputs, Place};
use asmlab_project::tables::Mistake;
use asmlab_project::{Project, ProjectFile, Settings, SourceKind};
use asmlab_system::paths::{extension, file_name, is_page};
use lsp_types::{DidChangeTextDocumentParams, Location, TextDocumentItem, TextDocumentPositionParams, Uri};

use crate::documents::{Document, Documents, path_of, with_line_feeds};
use crate::positions::{offset, range};

/// How far the search goes for a file that includes an open one.
const MOST_NEIGHBOURS: usize = 400;
const LARGEST_NEIGHBOUR: u64 = 2 << 20;
const DEEPEST_INCLUDE: usize = 8;

#[derive(Default)]
pub(crate) struct Workspace {
    pub(crate) documents: Documents,
    /// The editor's. They are for files that no `asmlab.toml` is about.
    settings: Settings,
    /// For each open file, the project file or the source from which its program is built.
    roots: BTreeMap<PathBuf, PathBuf>,
    programs: BTreeMap<PathBuf, Rc<Built>>,
    /// The machine that each root was last found to be for.
    machines: BTreeMap<PathBuf, &'static dyn Target>,
}

pub(crate) struct Built {
    /// Or else what is wrong with the project file.
    pub(crate) analysis: Result<Rc<Analysis>, Box<Mistake>>,
    pub(crate) root: PathBuf,
    /// Each source's [`crate::Storage::identity`].
    files: BTreeMap<PathBuf, FileId>,
    /// When each file that is not open was last written.
    stamps: Vec<(PathBuf, Option<SystemTime>)>,
}

fn is_project_file(path: &Path) -> bool {
    file_name(path) == ProjectFile::NAME
}

impl Workspace {
    pub(crate) fn open(&mut self, TextDocumentItem { uri, version, text, .. }: TextDocumentItem) {
        let path = self.documents.storage.identity(path_of(&uri));
        self.documents.open.insert(path, Document { uri, version, text: with_line_feeds(&text).into() });
        self.forget_programs();
    }

    pub(crate) fn change(&mut self, change: DidChangeTextDocumentParams) {
        let Some(path) = self.key_of(&change.text_document.text_document_identifier.uri) else { return };
        self.documents.open.entry(path.clone()).and_modify(|document| {
            document.version = change.text_document.version;
            document.apply(change.content_changes);
        });
        if is_project_file(&path) {
            self.forget_programs();
        }
        self.programs.retain(|_, built| !built.files.contains_key(&path));
    }

    pub(crate) fn close(&mut self, uri: &Uri) {
        self.documents.open.retain(|_, document| document.uri != *uri);
        self.forget_programs();
    }

    pub(crate) fn configure(&mut self, settings: Settings) {
        self.settings = settings;
        self.forget_programs();
    }

    /// After anything that may change which files belong together.
    pub(crate) fn forget_programs(&mut self) {
        (self.roots, self.programs) = Default::default();
    }

    fn key_of(&self, uri: &Uri) -> Option<PathBuf> {
        self.documents.open.iter().find(|(_, document)| document.uri == *uri).map(|(path, _)| path.clone())
    }

    /// The programs of all the open files, and any project file above them that cannot be read.
    pub(crate) fn all_programs(&mut self) -> Vec<Rc<Built>> {
        let open = Vec::from_iter(self.documents.open.keys().cloned());
        let mut all = Vec::from_iter(open.iter().filter_map(|path| self.program_of(path)));
        all.extend(self.programs.values().filter(|built| built.analysis.is_err()).cloned());
        all.sort_by(|a, b| a.root.cmp(&b.root));
        all.dedup_by(|a, b| a.root == b.root);
        all
    }

    pub(crate) fn file(&mut self, uri: &Uri) -> Option<(Rc<Analysis>, FileId)> {
        let path = self.key_of(uri)?;
        let built = self.program_of(&path)?;
        Some((built.analysis.as_ref().ok()?.clone(), *built.files.get(&path)?))
    }

    pub(crate) fn place(&mut self, at: &TextDocumentPositionParams) -> Option<(Rc<Analysis>, Place)> {
        let (analysis, file) = self.file(&at.text_document.uri)?;
        let offset = offset(&analysis.program.sources.file(file).text, at.position) as u32;
        Some((analysis, Place { file, offset }))
    }

    pub(crate) fn location(&self, sources: &Sources, span: Span) -> Option<Location> {
        Some(Location {
            uri: self.documents.uri_of(&sources.file(span.file).name)?,
            range: range(sources, span),
        })
    }

    fn program_of(&mut self, path: &Path) -> Option<Rc<Built>> {
        let is_foreign = SourceKind::of_name(&file_name(path)).needs_compiler() || is_page(path);
        if is_project_file(path) {
            return Some(self.built(path));
        } else if is_foreign || extension(path) == "toml" {
            return None;
        }
        let holds = |built: &Rc<Built>| built.files.contains_key(path);
        let known = self.roots.get(path).cloned().map(|root| self.built(&root)).filter(holds);
        let storage = self.documents.storage;
        let project =
            || path.parent().filter(|_| path.is_absolute()).and_then(|it| storage.nearest_project(it));
        let built = known.or_else(|| project().map(|root| self.built(&root)).filter(holds));
        let built = built.unwrap_or_else(|| self.outermost(path));
        self.roots.insert(path.to_owned(), built.root.clone());
        Some(built)
    }

    /// The program of the file that includes this one, directly or not, or else its own.
    fn outermost(&mut self, path: &Path) -> Rc<Built> {
        let mut chain = vec![path.to_owned()];
        while chain.len() < DEEPEST_INCLUDE {
            let mut others =
                self.includers(&chain[chain.len() - 1]).into_iter().filter(|it| !chain.contains(it));
            let Some(outer) = others.find(|it| self.built(it).files.contains_key(path)) else { break };
            chain.push(outer);
        }
        self.built(&chain[chain.len() - 1])
    }

    /// Among the open files, and those in its folder and the one above. They only seem to include it.
    fn includers(&self, path: &Path) -> Vec<PathBuf> {
        let (name, storage) = (file_name(path).to_lowercase(), self.documents.storage);
        let folders = path.ancestors().skip(1).take(if path.is_absolute() { 2 } else { 0 });
        let saved =
            folders.flat_map(|folder| storage.file_names(folder).into_iter().map(|it| folder.join(it)));
        let is_alike = |other: &PathBuf| {
            extension(other) == extension(path)
                || extension(other) == "inc"
                || asmlab_project::has_source_name(&file_name(other))
        };
        let is_small = |other: &PathBuf| other.metadata().is_ok_and(|facts| facts.len() <= LARGEST_NEIGHBOUR);
        let includes =
            |line: &str| line.contains(&name) && (line.contains("include") || line.contains("import"));
        let all = self
            .documents
            .open
            .keys()
            .cloned()
            .chain(saved.filter(is_alike).take(MOST_NEIGHBOURS).filter(is_small));
        let reads = |other: &PathBuf| {
            self.documents.read(other).is_ok_and(|it| it.text().to_lowercase().lines().any(includes))
        };
        all.filter(|other| other != path).filter(reads).map(|it| storage.identity(it)).collect()
    }

    fn built(&mut self, root: &Path) -> Rc<Built> {
        let storage = self.documents.storage;
        let is_fresh =
            |built: &&Rc<Built>| built.stamps.iter().all(|(path, then)| storage.last_written(path) == *then);
        if let Some(built) = self.programs.get(root).filter(is_fresh) {
            return built.clone();
        }
        let analysis = self.inputs(root).map(|inputs| Rc::new(analyse(inputs)));
        self.machines.extend(analysis.as_ref().ok().map(|it| (root.to_owned(), it.target)));
        let sources =
            analysis.iter().flat_map(|it| it.program.sources.files()).filter(|(_, it)| !it.is_built_in());
        let files = BTreeMap::from_iter(sources.map(|(id, file)| (storage.identity(&file.name), id)));
        let closed = files
            .keys()
            .map(PathBuf::as_path)
            .chain([root])
            .filter(|it| !self.documents.open.contains_key(*it));
        let stamps = closed.map(|path| (path.to_owned(), storage.last_written(path))).collect();
        let built = Rc::new(Built { analysis, root: root.to_owned(), files, stamps });
        self.programs.insert(root.to_owned(), built.clone());
        built
    }

    fn inputs(&self, root: &Path) -> Result<Inputs, Box<Mistake>> {
        let read = |path: &Path| {
            self.documents.read(path).map_err(|cause| {
                Box::new(Mistake { diagnostic: Diagnostic::unplaced(cause), sources: Sources::default() })
            })
        };
        let (files, settings) = if is_project_file(root) {
            let project = ProjectFile::read(&read(root)?)?;
            let files = project.program.iter().map(|name| read(&self.documents.storage.path("", name)));
            (files.collect::<Result<_, _>>()?, project.settings)
        } else {
            (vec![read(root)?], self.settings.clone())
        };
        let loader = Rc::new(self.documents.clone());
        Ok(Inputs { files, loader, settings, likely_machine: self.machines.get(root).copied() })
    }
}

/// What a compiler builds is for that to judge. Our reading of it still serves to find its names.
fn analyse(mut inputs: Inputs) -> Analysis {
    let project = Project { files: &inputs.files, loader: &*inputs.loader, settings: &inputs.settings };
    let is_compiled = project.needs(&CrossCompiler::Trusting);
    inputs.files.retain(|file| !SourceKind::of(file).needs_compiler());
    let mut analysis = Analysis::new(inputs);
    analysis.diagnostics.retain(|_| !is_compiled);
    analysis
}
