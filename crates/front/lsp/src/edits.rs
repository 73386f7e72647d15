//! The requests that are answered with edits.

use std::collections::HashMap;

use asmlab_core::{Diagnostic, Sources};
use asmlab_ide::{Edit, Indent};
use lsp_types::{self as lsp, TextDocumentPositionParams as At};

use crate::diagnostics::converted;
use crate::positions::range;
use crate::workspace::Workspace;

/// Trying the fixes of one takes several assemblies, and a selection may hold a hundred.
const MOST_PROBLEMS: usize = 8;

pub(crate) fn quick_fixes(
    workspace: &mut Workspace,
    params: lsp::CodeActionParams,
) -> Option<Vec<lsp::CodeAction>> {
    let (analysis, file) = workspace.file(&params.text_document.uri)?;
    let (sources, asked) = (&analysis.program.sources, params.range.start.line..=params.range.end.line);
    let is_asked = |problem: &&Diagnostic| {
        problem
            .span()
            .is_some_and(|span| span.file == file && asked.contains(&range(sources, span).start.line))
    };
    let mut actions = Vec::new();
    for problem in analysis.diagnostics.iter().filter(is_asked).take(MOST_PROBLEMS) {
        actions.extend(analysis.fixes(problem).into_iter().enumerate().map(|(index, fix)| lsp::CodeAction {
            title: fix.title,
            kind: Some(lsp::CodeActionKind::QuickFix),
            diagnostics: Some(vec![converted(workspace, problem, sources).1]),
            is_preferred: Some(index == 0),
            edit: Some(workspace_edit(workspace, sources, vec![fix.edit])),
            ..Default::default()
        }));
    }
    Some(actions)
}

pub(crate) fn prepare_rename(workspace: &mut Workspace, at: At) -> Option<Result<lsp::Range, String>> {
    let (analysis, place) = workspace.place(&at)?;
    Some(analysis.renamable(place).map(|span| range(&analysis.program.sources, span)))
}

pub(crate) fn rename(
    workspace: &mut Workspace,
    params: lsp::RenameParams,
) -> Option<Result<lsp::WorkspaceEdit, String>> {
    let (analysis, place) = workspace.place(&params.text_document_position_params)?;
    let edits = analysis.rename(place, params.new_name.trim());
    Some(edits.map(|edits| workspace_edit(workspace, &analysis.program.sources, edits)))
}

pub(crate) fn format(
    workspace: &mut Workspace,
    params: lsp::DocumentFormattingParams,
) -> Option<Result<Vec<lsp::TextEdit>, String>> {
    let ((analysis, file), options) = (workspace.file(&params.text_document.uri)?, params.options);
    let indent = if options.insert_spaces { Indent::Spaces } else { Indent::Tabs(options.tab_size as usize) };
    let edit = |edit| text_edit(&analysis.program.sources, edit);
    Some(analysis.format(file, indent).map(|edits| edits.into_iter().map(edit).collect()))
}

fn text_edit(sources: &Sources, edit: Edit) -> lsp::TextEdit {
    lsp::TextEdit { range: range(sources, edit.span), new_text: edit.text }
}

fn workspace_edit(workspace: &Workspace, sources: &Sources, edits: Vec<Edit>) -> lsp::WorkspaceEdit {
    let changes = edits.chunk_by(|a, b| a.span.file == b.span.file).filter_map(|edits| {
        let uri = workspace.documents.uri_of(&sources.file(edits[0].span.file).name)?;
        Some((uri, edits.iter().map(|edit| text_edit(sources, edit.clone())).collect()))
    });
    lsp::WorkspaceEdit { changes: Some(HashMap::from_iter(changes)), ..Default::default() }
}
