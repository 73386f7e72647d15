//! The requests that only ask.

use asmlab_core::Sources;
use asmlab_ide::{Heading, Hint, Role};
use lsp_types::{self as lsp, CompletionItemKind, SymbolKind, TextDocumentPositionParams as At};

use crate::markdown::markdown;
use crate::positions::{position, range, units};
use crate::workspace::Workspace;

/// They are all the protocol's own, so that every theme has a colour for them.
pub(crate) const TOKEN_TYPES: [&str; 10] = [
    "comment",
    "string",
    "number",
    "keyword",
    "parameter",
    "macro",
    "function",
    "variable",
    "enumMember",
    "type",
];

fn kinds(role: Role) -> (&'static str, CompletionItemKind, SymbolKind) {
    match role {
        Role::Comment => ("comment", CompletionItemKind::Text, SymbolKind::String),
        Role::String => ("string", CompletionItemKind::Text, SymbolKind::String),
        Role::Number => ("number", CompletionItemKind::Value, SymbolKind::Number),
        Role::Instruction => ("keyword", CompletionItemKind::Keyword, SymbolKind::Operator),
        Role::Register => ("parameter", CompletionItemKind::Field, SymbolKind::Field),
        Role::Directive => ("macro", CompletionItemKind::Property, SymbolKind::Property),
        Role::Macro => ("macro", CompletionItemKind::Method, SymbolKind::Method),
        Role::Code => ("function", CompletionItemKind::Function, SymbolKind::Function),
        Role::Data => ("variable", CompletionItemKind::Variable, SymbolKind::Variable),
        Role::Constant => ("enumMember", CompletionItemKind::Constant, SymbolKind::Constant),
        Role::Type => ("type", CompletionItemKind::Struct, SymbolKind::Struct),
    }
}

pub(crate) fn hover(workspace: &mut Workspace, at: At) -> Option<lsp::Hover> {
    let (analysis, place) = workspace.place(&at)?;
    let (span, forms) = analysis.hover(place)?;
    let contents = lsp::MarkupContent { kind: lsp::MarkupKind::Markdown, value: markdown(&forms) };
    Some(lsp::Hover { contents: contents.into(), range: Some(range(&analysis.program.sources, span)) })
}

pub(crate) fn completion(workspace: &mut Workspace, at: At) -> Option<Vec<lsp::CompletionItem>> {
    let (analysis, place) = workspace.place(&at)?;
    let completions = analysis.completions(place);
    let range = range(&analysis.program.sources, completions.typed);
    let items = completions.items.into_iter().enumerate().map(|(index, item)| lsp::CompletionItem {
        text_edit: Some(lsp::TextEdit { range, new_text: item.text.clone() }.into()),
        label: item.text,
        kind: Some(kinds(item.role).1),
        detail: Some(item.detail).filter(|detail| !detail.is_empty()),
        sort_text: Some(format!("{index:06}")),
        ..Default::default()
    });
    Some(items.collect())
}

pub(crate) fn signature_help(workspace: &mut Workspace, at: At) -> Option<lsp::SignatureHelp> {
    let (analysis, place) = workspace.place(&at)?;
    let signature = |Hint { usage, effect, operands, present }: Hint| {
        let label = |it: &std::ops::Range<usize>| (units(&usage[..it.start]), units(&usage[..it.end])).into();
        let parameters =
            operands.iter().map(|it| lsp::ParameterInformation { label: label(it), documentation: None });
        lsp::SignatureInformation {
            parameters: Some(parameters.collect()),
            active_parameter: Some(lsp::ActiveParameter::Int(present.unwrap_or(operands.len()) as u32)),
            documentation: Some(effect.into()),
            label: usage,
        }
    };
    let signatures = Vec::from_iter(analysis.hints(place).into_iter().map(signature));
    let active_parameter = signatures.first()?.active_parameter;
    Some(lsp::SignatureHelp { signatures, active_signature: Some(0), active_parameter })
}

pub(crate) fn definition(workspace: &mut Workspace, at: At) -> Option<lsp::Location> {
    let (analysis, place) = workspace.place(&at)?;
    workspace.location(&analysis.program.sources, analysis.definition(place)?)
}

pub(crate) fn references(
    workspace: &mut Workspace,
    params: lsp::ReferenceParams,
) -> Option<Vec<lsp::Location>> {
    let (analysis, place) = workspace.place(&params.text_document_position_params)?;
    let (_, defined) = analysis.name_at(place)?;
    let spans =
        analysis.occurrences(defined).filter(|&span| span != defined || params.context.include_declaration);
    Some(spans.filter_map(|span| workspace.location(&analysis.program.sources, span)).collect())
}

pub(crate) fn highlights(workspace: &mut Workspace, at: At) -> Option<Vec<lsp::DocumentHighlight>> {
    let (analysis, place) = workspace.place(&at)?;
    let spans = analysis.occurrences(analysis.name_at(place)?.1).filter(|span| span.file == place.file);
    Some(
        spans
            .map(|span| lsp::DocumentHighlight { range: range(&analysis.program.sources, span), kind: None })
            .collect(),
    )
}

pub(crate) fn symbols(
    workspace: &mut Workspace,
    params: lsp::DocumentSymbolParams,
) -> Option<Vec<lsp::DocumentSymbol>> {
    let (analysis, file) = workspace.file(&params.text_document.uri)?;
    Some(analysis.outline(file).into_iter().map(|it| symbol(&analysis.program.sources, it)).collect())
}

#[expect(deprecated, reason = "the type has a field that must be filled in")]
fn symbol(sources: &Sources, heading: Heading) -> lsp::DocumentSymbol {
    lsp::DocumentSymbol {
        name: sources.text(heading.name).to_owned(),
        detail: Some(heading.detail),
        kind: kinds(heading.role).2,
        range: range(sources, heading.whole),
        selection_range: range(sources, heading.name),
        children: Some(heading.parts.into_iter().map(|part| symbol(sources, part)).collect()),
        tags: None,
        deprecated: None,
    }
}

pub(crate) fn semantic_tokens(
    workspace: &mut Workspace,
    params: lsp::SemanticTokensParams,
) -> Option<lsp::SemanticTokens> {
    let (analysis, file) = workspace.file(&params.text_document.uri)?;
    let (source, mut last) = (analysis.program.sources.file(file), (1, 0));
    let tokens = analysis.roles(file).map(|(span, role)| {
        let line = source.line_of(span.start);
        let (last_line, last_start) = std::mem::replace(&mut last, (line, span.start as usize));
        lsp::SemanticToken {
            delta_line: (line - last_line) as u32,
            delta_start: match line == last_line {
                true => units(&source.text[last_start..span.start as usize]),
                false => position(source, span.start).character,
            },
            length: units(&source.text[span.range()]),
            token_type: TOKEN_TYPES.iter().take_while(|name| **name != kinds(role).0).count() as u32,
            token_modifiers_bitset: 0,
        }
    });
    Some(lsp::SemanticTokens { result_id: None, data: tokens.collect() })
}

/// A file's extension does not tell its machine, so an editor cannot know this by itself.
pub(crate) fn comment_marker(
    workspace: &mut Workspace,
    document: lsp::TextDocumentIdentifier,
) -> Option<&'static str> {
    Some(workspace.file(&document.uri)?.0.target.facts().comment_marker)
}
