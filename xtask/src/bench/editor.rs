//! The time from an edit to its diagnostics, beside that of assembling the file.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::Arguments;
use super::assembler::{SOURCES, assembling, write_source};
use super::measure::measure;
use crate::release_binary;

const LINES: usize = 10_000;

pub(super) fn compare(arguments: &Arguments) -> Result<()> {
    if !arguments.wants("editor", "editor") {
        return Ok(());
    }
    println!("\nThe language server, in elapsed time");
    for (machine, _, text) in SOURCES {
        let scratch = tempfile::tempdir()?;
        let source = scratch.path().join("long.s");
        write_source(&source, text, LINES)?;
        let mut server =
            Command::new(release_binary()).arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (mut input, output) =
            server.stdin.take().zip(server.stdout.take()).context("no standard streams")?;
        let mut output = BufReader::new(output);
        let mut exchange = |message: Value| -> Result<Value> {
            let body = message.to_string();
            input.write_all(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes())?;
            read(&mut output)
        };
        let uri = format!("file://{}", source.display());
        exchange(json!({ "id": 1, "method": "initialize", "params": {} }))?;
        let document =
            json!({ "uri": uri, "languageId": "asm", "version": 0, "text": fs::read_to_string(&source)? });
        exchange(json!({ "method": "textDocument/didOpen", "params": { "textDocument": document } }))?;
        // The edits make a mistake, and take it back.
        let mut best = [Duration::MAX; 3];
        for version in 1..=10 * arguments.rounds as usize {
            let (is_wrong, place) = (version % 2 == 1, |line| json!({ "line": line, "character": 0 }));
            let (end, new) = if is_wrong { (LINES / 2, " bogus\n") } else { (LINES / 2 + 1, "") };
            let change = json!({ "range": { "start": place(LINES / 2), "end": place(end) }, "text": new });
            let params =
                json!({ "textDocument": { "uri": uri, "version": version }, "contentChanges": [change] });
            let start = Instant::now();
            let answer = exchange(json!({ "method": "textDocument/didChange", "params": params }))?;
            best[usize::from(is_wrong)] = best[usize::from(is_wrong)].min(start.elapsed());
            let found = answer["params"]["diagnostics"].as_array().map(Vec::len);
            ensure!(found == Some(is_wrong.into()), "wrong diagnostics: {answer}");
            let start = Instant::now();
            measure(&mut assembling(&source, text), "", str::is_empty)?;
            best[2] = best[2].min(start.elapsed());
        }
        drop(input);
        server.wait()?;
        let (edit, whole) = (best[0].max(best[1]), best[2]);
        println!(
            "{machine:8} {LINES} lines: {edit:.1?}, {:.2}x the time of `asm` ({whole:.1?})",
            edit.div_duration_f64(whole)
        );
    }
    Ok(())
}

fn read(output: &mut impl BufRead) -> Result<Value> {
    let mut header = String::new();
    output.read_line(&mut header).and_then(|_| output.read_line(&mut header))?;
    let mut body = vec![0; header.trim_start_matches("Content-Length:").trim().parse()?];
    output.read_exact(&mut body)?;
    Ok(serde_json::from_slice(&body)?)
}
