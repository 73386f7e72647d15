//! The three protocols, over memory. No server here has a disk, a compiler or a port.
//!
//! Each line of an input is one message, and is given its length or its checksum. One that starts with `!` goes as it is.

use std::io::Cursor;

use anyhow::{Context, Error};
use asmlab_core::Loader;
use asmlab_dap::{Adapter, Call, Started, Starter};
use asmlab_debug::Debugger;
use asmlab_lsp::{Server, Storage};
use asmlab_project::Settings;
use asmlab_wire::Received;

use super::{debugged, started};

const MOST_MESSAGES: usize = 80;
/// How often a guest may run on between two messages.
const TURNS: usize = 4;

/// `ending` follows each line that goes as it is.
fn framed(script: &[u8], ending: &[u8], frame: fn(&[u8]) -> Vec<u8>) -> Vec<u8> {
    let lines = script.split(|&byte| byte == b'\n').filter(|line| !line.is_empty()).take(MOST_MESSAGES);
    let message =
        |line: &[u8]| line.strip_prefix(b"!").map_or_else(|| frame(line), |raw| [raw, ending].concat());
    lines.flat_map(message).collect()
}

fn messages(script: &[u8]) -> impl Iterator<Item = Received> {
    let frame = |body: &[u8]| [format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat();
    let mut input = Cursor::new(framed(script, b"\r\n", frame));
    std::iter::from_fn(move || asmlab_wire::read(&mut input).expect("memory can be read"))
}

pub fn language_server(script: &[u8]) -> String {
    let (mut server, mut said) = (Server::new(Storage::Nothing), String::new());
    for message in messages(script) {
        if server.take(message).is_some() {
            break;
        }
        server.publish();
        for answer in server.outgoing() {
            // The server survives a panic, and says so.
            let failure = answer["error"]["message"].as_str().or(answer["params"]["message"].as_str());
            assert!(!failure.is_some_and(|it| it.starts_with("asmlab has failed")), "{answer}");
            said += &answer.to_string();
        }
    }
    said
}

fn launch(Call { files, settings, .. }: Call) -> Started {
    let name = files.first().context("name a program")?.to_string_lossy();
    let file = super::EXAMPLES.with(|it| it.load("", &name)).map_err(Error::msg)?;
    Ok((started(&[file], &settings).map_err(Error::msg)?, None))
}

pub fn debug_adapter(script: &[u8]) -> String {
    let mut adapter = Adapter::new(Starter::InMemory(launch));
    for message in messages(script) {
        adapter.take(message);
        (0..TURNS).find(|_| adapter.work().is_none());
    }
    adapter.outgoing().iter().map(ToString::to_string).collect()
}

pub fn gdb(example: usize, script: &[u8]) -> String {
    let packet = |body: &[u8]| {
        let sum = body.iter().copied().fold(0, u8::wrapping_add);
        [b"$", body, format!("#{sum:02x}").as_bytes()].concat()
    };
    let session = started(&[debugged(example)], &Settings::default()).expect("an example starts");
    let (mut debugger, mut said) = (Debugger::new(session, Debugger::HISTORY_BYTES), Vec::new());
    let ending = asmlab_gdb::on_streams(&mut debugger, Cursor::new(framed(script, b"", packet)), &mut said);
    format!("{} {:?}", said.escape_ascii(), ending.map_err(|error| error.to_string()))
}
