//! The language server and the debug adapter, driven by their protocols.

mod debug_adapter;
mod debug_views;
mod glossary;
mod language_edits;
mod language_server;

use std::cell::Cell;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{ASMLAB, Folder};

const PATIENCE: Duration = Duration::from_secs(120);

/// A server, and what it has sent that no test has asked for yet.
struct Server {
    folder: Folder,
    child: Child,
    messages: Receiver<Value>,
    unread: Vec<Value>,
    requests: Cell<u64>,
}

impl Server {
    fn start(command: &str, files: &[(&str, &str)]) -> Self {
        let folder = Folder::new();
        files.iter().for_each(|(name, text)| folder.write(name, text));
        let mut child =
            folder.command(ASMLAB, command).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut output, (sender, messages)) =
            (BufReader::new(child.stdout.take().unwrap()), mpsc::channel());
        thread::spawn(move || {
            let mut header = String::new();
            while output.read_line(&mut header).unwrap() > 0 && output.read_line(&mut header).unwrap() > 0 {
                let length =
                    header.strip_prefix("Content-Length: ").unwrap().strip_suffix("\r\n\r\n").unwrap();
                let mut body = vec![0; length.parse().unwrap()];
                // A test that is over kills its server.
                _ = output
                    .read_exact(&mut body)
                    .map(|()| sender.send(serde_json::from_slice(&body).unwrap()));
                header.clear();
            }
        });
        Self { folder, child, messages, unread: Vec::new(), requests: Cell::new(0) }
    }

    fn path(&self, name: &str) -> String {
        self.folder.path(name).to_str().unwrap().to_owned()
    }

    fn write(&self, bytes: &str) {
        self.child.stdin.as_ref().unwrap().write_all(bytes.as_bytes()).unwrap();
    }

    fn send(&self, body: impl ToString) {
        let body = body.to_string();
        self.write(&format!("Content-Length: {}\r\n\r\n{body}", body.len()));
    }

    fn next_number(&self) -> u64 {
        self.requests.set(self.requests.get() + 1);
        self.requests.get()
    }

    #[track_caller]
    fn take(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(index) = self.unread.iter().position(&is_wanted) {
                return self.unread.remove(index);
            }
            match self.messages.recv_timeout(PATIENCE) {
                Ok(message) => self.unread.push(message),
                Err(error) => panic!("{error}, with only {}", json!(self.unread)),
            }
        }
    }

    fn status(&mut self) -> i32 {
        self.child.wait().unwrap().code().unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// A field of each item of a list, as text.
fn each(list: &Value, pointer: &str) -> Vec<String> {
    let text = |it: &Value| it.as_str().map_or_else(|| it.to_string(), str::to_owned);
    let items = list.as_array().unwrap_or_else(|| panic!("{list} is no list"));
    items.iter().map(|item| text(item.pointer(pointer).unwrap_or_default())).collect()
}

#[track_caller]
fn assert_has(text: &Value, parts: &[&str]) {
    let text = text.as_str().unwrap_or_else(|| panic!("{text} is no text"));
    parts.iter().for_each(|part| assert!(text.contains(part), "no {part:?} in:\n{text}"));
}
