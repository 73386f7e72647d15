//! The life of a connection, and the choice of what answers each message.

use std::panic::{AssertUnwindSafe, catch_unwind};

use asmlab_wire::{Received, usual_settings_from};
use lsp_server::{ErrorCode, Message, Notification, Request};
use lsp_types as lsp;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::diagnostics::Published;
use crate::storage::Storage;
use crate::workspace::Workspace;
use crate::{answers, edits};

/// One client's server, which has no streams of its own.
#[derive(Default)]
pub struct Server {
    stage: Stage,
    workspace: Workspace,
    published: Published,
    outbox: Vec<Value>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Starting,
    Serving,
    ShutDown,
}

type Answer = Result<Value, (ErrorCode, String)>;

impl Server {
    pub fn new(storage: Storage) -> Self {
        let mut server = Self::default();
        server.workspace.documents.storage = storage;
        server
    }

    /// Gives an exit status if the message is the last.
    pub fn take(&mut self, message: Received) -> Option<u8> {
        let id = message.as_ref().ok().and_then(|message| message.get("id"));
        let id = id.filter(|id| id.is_string() || id.is_number()).cloned().unwrap_or_default();
        let answer = match message.map(serde_json::from_value) {
            Err(cause) => Err((ErrorCode::ParseError, cause)),
            Ok(Ok(Message::Request(request))) => guarded(|| self.answer(request)),
            Ok(Ok(Message::Notification(Notification { method, .. }))) if method == "exit" => {
                return Some(u8::from(self.stage != Stage::ShutDown));
            }
            Ok(Ok(Message::Notification(notification))) if id.is_null() => {
                self.attempt(|server| server.heed(notification));
                return None;
            }
            Ok(Ok(Message::Response(_))) => return None,
            Ok(_) => Err((ErrorCode::InvalidRequest, "this is no message of JSON-RPC".to_owned())),
        };
        self.outbox.push(reply(&id, answer));
        None
    }

    /// Tells the client of the diagnostics that have changed.
    pub fn publish(&mut self) {
        self.attempt(|server| {
            for change in server.published.update(&mut server.workspace) {
                server.notify("textDocument/publishDiagnostics", json!(change));
            }
            Ok(Value::Null)
        });
    }

    /// Takes the messages that are yet to be sent.
    pub fn outgoing(&mut self) -> Vec<Value> {
        std::mem::take(&mut self.outbox)
    }

    /// For work that answers no request, so that its failure can only be logged.
    fn attempt(&mut self, work: impl FnOnce(&mut Self) -> Answer) {
        if let Err((_, cause)) = guarded(|| work(self)) {
            self.notify("window/logMessage", json!({ "type": 1, "message": cause }));
        }
    }

    fn notify(&mut self, method: &str, params: Value) {
        self.outbox.push(json!({ "jsonrpc": "2.0", "method": method, "params": params }));
    }

    fn answer(&mut self, Request { method, params, .. }: Request) -> Answer {
        let invalid = |cause: &str| Err((ErrorCode::InvalidRequest, cause.to_owned()));
        match (self.stage, method.as_str()) {
            (Stage::Starting, "initialize") => {
                self.stage = Stage::Serving;
                self.configure(&params["initializationOptions"]);
                let about = json!({ "name": "asmlab", "version": env!("CARGO_PKG_VERSION") });
                return Ok(json!({ "capabilities": capabilities(), "serverInfo": about }));
            }
            (Stage::Starting, _) => {
                return Err((ErrorCode::ServerNotInitialized, "`initialize` comes first".into()));
            }
            (Stage::ShutDown, _) => return invalid("only `exit` may follow `shutdown`"),
            (_, "initialize") => return invalid("`initialize` has been sent already"),
            (_, "shutdown") => {
                self.stage = Stage::ShutDown;
                return Ok(Value::Null);
            }
            _ => {}
        }
        let workspace = &mut self.workspace;
        match method.strip_prefix("textDocument/").unwrap_or(&method) {
            "asmlab/commentMarker" => call(workspace, params, answers::comment_marker),
            "hover" => call(workspace, params, answers::hover),
            "completion" => call(workspace, params, answers::completion),
            "signatureHelp" => call(workspace, params, answers::signature_help),
            "definition" => call(workspace, params, answers::definition),
            "references" => call(workspace, params, answers::references),
            "documentHighlight" => call(workspace, params, answers::highlights),
            "documentSymbol" => call(workspace, params, answers::symbols),
            "semanticTokens/full" => call(workspace, params, answers::semantic_tokens),
            "codeAction" => call(workspace, params, edits::quick_fixes),
            "prepareRename" => try_call(workspace, params, edits::prepare_rename),
            "rename" => try_call(workspace, params, edits::rename),
            "formatting" => try_call(workspace, params, edits::format),
            _ => Err((ErrorCode::MethodNotFound, format!("asmlab does not serve {method}"))),
        }
    }

    fn heed(&mut self, Notification { method, params }: Notification) -> Answer {
        match method.as_str() {
            _ if self.stage != Stage::Serving => {}
            "textDocument/didOpen" => {
                self.workspace.open(parsed::<lsp::DidOpenTextDocumentParams>(params)?.text_document)
            }
            "textDocument/didChange" => self.workspace.change(parsed(params)?),
            "textDocument/didClose" => {
                self.workspace.close(&parsed::<lsp::DidCloseTextDocumentParams>(params)?.text_document.uri)
            }
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => self.workspace.forget_programs(),
            "workspace/didChangeConfiguration" => self.configure(&params["settings"]["asmlab"]),
            _ => {}
        }
        Ok(Value::Null)
    }

    fn configure(&mut self, options: &Value) {
        match options.as_object().map(usual_settings_from) {
            Some(Ok(settings)) => self.workspace.configure(settings),
            Some(Err(cause)) => {
                self.notify(
                    "window/showMessage",
                    json!({ "type": 1, "message": format!("In asmlab's settings, {cause}") }),
                );
            }
            None => {}
        }
    }
}

fn capabilities() -> Value {
    const INCREMENTAL: u8 = 2;
    json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": { "openClose": true, "change": INCREMENTAL, "save": true },
        "hoverProvider": true,
        "completionProvider": { "triggerCharacters": [".", "$"] },
        "signatureHelpProvider": { "triggerCharacters": [" ", ","] },
        "definitionProvider": true,
        "referencesProvider": true,
        "documentHighlightProvider": true,
        "documentSymbolProvider": true,
        "semanticTokensProvider": {
            "legend": { "tokenTypes": answers::TOKEN_TYPES, "tokenModifiers": [] },
            "full": true,
        },
        "codeActionProvider": { "codeActionKinds": ["quickfix"] },
        "renameProvider": { "prepareProvider": true },
        "documentFormattingProvider": true,
    })
}

fn parsed<P: DeserializeOwned>(params: Value) -> Result<P, (ErrorCode, String)> {
    serde_json::from_value(params)
        .map_err(|error| (ErrorCode::InvalidParams, format!("wrong parameters: {error}")))
}

fn call<P: DeserializeOwned, R: serde::Serialize>(
    workspace: &mut Workspace,
    params: Value,
    answer: fn(&mut Workspace, P) -> Option<R>,
) -> Answer {
    Ok(json!(answer(workspace, parsed(params)?)))
}

/// For a request that may be refused, with a cause for the user.
fn try_call<P: DeserializeOwned, R: serde::Serialize>(
    workspace: &mut Workspace,
    params: Value,
    answer: fn(&mut Workspace, P) -> Option<Result<R, String>>,
) -> Answer {
    let answer = answer(workspace, parsed(params)?).transpose();
    answer.map(|it| json!(it)).map_err(|cause| (ErrorCode::RequestFailed, cause))
}

/// A fault of ours in one answer should not cost the user the server.
fn guarded(work: impl FnOnce() -> Answer) -> Answer {
    let failure = |_| Err((ErrorCode::InternalError, "asmlab has failed: its log says where".to_owned()));
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(failure)
}

/// The id of a message that could not be read is null, for which `lsp_server` has no type.
fn reply(id: &Value, answer: Answer) -> Value {
    let mut message = json!({ "jsonrpc": "2.0", "id": id });
    match answer {
        Ok(result) => message["result"] = result,
        Err((code, cause)) => message["error"] = json!({ "code": code as i32, "message": cause }),
    }
    message
}
