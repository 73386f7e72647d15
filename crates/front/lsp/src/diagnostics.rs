//! The diagnostics of all the open programs, and which of them the client has yet to hear.

use std::collections::BTreeMap;
use std::slice;

use asmlab_core::{Diagnostic, Sources};
use asmlab_ide::Mark;
use lsp_types::{
    self as lsp, DiagnosticRelatedInformation, DiagnosticSeverity, PublishDiagnosticsParams, Uri,
};

use crate::positions::range;
use crate::workspace::Workspace;

/// What the client has for each file, and the version of the file that it is about.
#[derive(Default)]
pub(crate) struct Published(BTreeMap<Uri, (Option<i32>, Vec<lsp::Diagnostic>)>);

impl Published {
    pub(crate) fn update(&mut self, workspace: &mut Workspace) -> Vec<PublishDiagnosticsParams> {
        let open =
            workspace.documents.open.values().map(|it| (it.uri.clone(), (Some(it.version), Vec::new())));
        let mut all = BTreeMap::from_iter(open);
        for built in workspace.all_programs() {
            let (problems, sources) = match &built.analysis {
                Ok(analysis) => (&analysis.diagnostics[..], &analysis.program.sources),
                Err(mistake) => (slice::from_ref(&mistake.diagnostic), &mistake.sources),
            };
            for problem in problems {
                let (uri, diagnostic) = converted(workspace, problem, sources);
                let Some(uri) = uri.or_else(|| workspace.documents.uri_of(&built.root)) else { continue };
                let (_, list) = all.entry(uri).or_default();
                // Two programs may include one file.
                if !list.contains(&diagnostic) {
                    list.push(diagnostic);
                }
            }
        }
        let gone =
            self.0.keys().filter(|uri| !all.contains_key(uri)).map(|uri| (uri.clone(), Default::default()));
        let changed = all
            .iter()
            .filter(|&(uri, now)| self.0.get(uri) != Some(now))
            .map(|(uri, now)| (uri.clone(), now.clone()));
        let changes = gone.chain(changed).map(|(uri, (version, diagnostics))| PublishDiagnosticsParams {
            uri,
            version,
            diagnostics,
        });
        let changes = changes.collect();
        self.0 = all;
        changes
    }
}

/// With its file, if it has a place in one of the user's.
pub(crate) fn converted(
    workspace: &Workspace,
    problem: &Diagnostic,
    sources: &Sources,
) -> (Option<Uri>, lsp::Diagnostic) {
    let mut places = problem.labels.iter().filter_map(|it| Some((it, workspace.location(sources, it.span)?)));
    let own = places.next();
    let related = places
        .map(|(label, location)| DiagnosticRelatedInformation { location, message: label.text.clone() });
    let diagnostic = lsp::Diagnostic {
        range: own.as_ref().map(|(label, _)| range(sources, label.span)).unwrap_or_default(),
        severity: Some(if problem.is_error() {
            DiagnosticSeverity::Error
        } else {
            DiagnosticSeverity::Warning
        }),
        source: Some("asmlab".to_owned()),
        message: lsp::Message::String(Mark::of(problem, sources).message),
        related_information: Some(Vec::from_iter(related)).filter(|all| !all.is_empty()),
        code: None,
        code_description: None,
        tags: None,
        data: None,
    };
    (own.map(|(_, location)| location.uri), diagnostic)
}
