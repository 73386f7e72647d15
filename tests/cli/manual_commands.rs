//! The manual's commands, run as a reader would run them.
//!
//! Each page has an empty folder, and is read from the top. `docs/testing.md` gives the rules.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, thread};

use regex::Regex;

use crate::manual::pages;
use crate::reference::have;
use crate::support::{ASMLAB, Folder, in_repository, skip};

struct Fence<'t> {
    language: &'t str,
    /// The name that the sentence before it gives it.
    file: Option<&'t str>,
    body: &'t str,
}

fn fences(text: &str) -> Vec<Fence<'_>> {
    let (opening, mut all, mut at) =
        (Regex::new(r"(?m)(?:\bas\s`([^`\s]+)`:\n\n)?^(`{3,})(\S*).*\n").unwrap(), Vec::new(), 0);
    while let Some(found) = opening.captures_at(text, at) {
        let (start, closing) = (found.get(0).unwrap().end(), format!("\n{}\n", &found[2]));
        let end = start + text[start - 1..].find(&closing).expect("a fence is closed");
        let [file, language] = [1, 3].map(|group| found.get(group).map(|it| it.as_str()));
        all.push(Fence { language: language.unwrap(), file, body: &text[start..end] });
        at = end + closing.len() - 1;
    }
    all
}

fn shell(folder: &Folder, line: &str) -> Command {
    let others = env::var_os("PATH").unwrap();
    let path = [Path::new(ASMLAB).parent().unwrap().to_owned()].into_iter().chain(env::split_paths(&others));
    let mut command = folder.command("sh", "-c");
    command.arg(format!("exec 2>&1\n{line}")).stdin(Stdio::null()).stdout(Stdio::piped());
    command.env("PATH", env::join_paths(path).unwrap()).env("HOME", folder.path(""));
    command
}

/// `...` stands for any text. Alone on a line, it stands for any number of lines.
fn is_as_shown(printed: &str, shown: &str) -> bool {
    let line = |line: &str| match line.trim_end() {
        "..." => "(?:.*\n)*".to_owned(),
        line => Vec::from_iter(line.split("...").map(regex::escape)).join(".*") + "\n",
    };
    let pattern = String::from_iter(shown.trim_end().lines().map(line));
    let printed = String::from_iter(printed.trim_end().lines().map(|line| line.trim_end().to_owned() + "\n"));
    Regex::new(&format!("^{pattern}$")).unwrap().is_match(&printed)
}

/// Runs each line after `$ `, and compares what it prints with the lines below it.
fn replay(folder: &Folder, transcript: &str) -> Vec<Result<(), String>> {
    let (transcript, mut status) = (format!("\n{transcript}"), 0);
    let exchanges =
        Vec::from_iter(transcript.split("\n$ ").skip(1).map(|it| it.split_once('\n').unwrap_or((it, ""))));
    let exchange = |&(line, shown): &(&str, &str)| {
        let output = shell(folder, &format!("(exit {status})\n{line}")).output().unwrap();
        let printed = String::from_utf8_lossy(&output.stdout);
        status = output.status.code().unwrap_or(-1);
        let may_fail = !shown.trim().trim_matches('.').is_empty() || transcript.contains("$ echo $?");
        match is_as_shown(&printed, shown) && (status == 0 || may_fail) {
            true => Ok(()),
            false => Err(format!("`{line}` ended with status {status}, and printed:\n{printed}")),
        }
    };
    exchanges.iter().map(exchange).collect()
}

/// A command must succeed. A server must print its address, and is then stopped.
fn start(folder: &Folder, line: &str) -> Result<(), String> {
    let is_site =
        (line.contains(" playground") && !line.contains("--export")) || line.contains(" book serve");
    // The page's own port may be busy.
    let free = Regex::new(r"--(port|gdb) \d+").unwrap().replace(line, "--$1 0");
    let port = if is_site && !free.contains("--port") { " --port 0" } else { "" };
    let is_server = is_site || free.contains("--gdb 0");
    let mut child = shell(folder, &format!("exec {free}{port}")).spawn().unwrap();
    let mut printed = String::new();
    for bytes in BufReader::new(child.stdout.take().unwrap()).split(b'\n') {
        printed += &(String::from_utf8_lossy(&bytes.unwrap()) + "\n");
        if is_server && printed.contains("127.0.0.1:") {
            child.kill().unwrap();
            break;
        }
    }
    let has_succeeded = child.wait().unwrap().success();
    let is_right = if is_server { printed.contains("127.0.0.1:") } else { has_succeeded };
    if is_right { Ok(()) } else { Err(format!("`{line}` failed:\n{printed}")) }
}

fn follow(text: &str) -> Vec<Result<(), String>> {
    let (folder, mut outcomes) = (Folder::new(), Vec::new());
    let tools = text.lines().filter_map(|line| line.strip_prefix("<!-- needs ")?.strip_suffix(" -->"));
    if !have(&Vec::from_iter(tools)) {
        return outcomes;
    }
    for Fence { language, file, body } in fences(text) {
        match (file, language) {
            (Some(name), "console") => outcomes.push(Err(format!("a transcript would be saved as `{name}`"))),
            (Some(name), _) => folder.write(name, body),
            (None, "console") => outcomes.extend(replay(&folder, body)),
            (None, "sh") => outcomes.extend(
                body.lines().filter(|line| line.starts_with("asmlab ")).map(|line| start(&folder, line)),
            ),
            _ => {}
        }
    }
    outcomes
}

#[test]
fn every_command_does_what_its_page_says() {
    if !in_repository("web/dist").exists() && env::var_os("ASMLAB_REQUIRE_TOOLS").is_none() {
        return skip("the manual's commands need the browser runtime, which `cargo xtask web` builds");
    }
    let only = env::var("ASMLAB_PAGE").ok();
    let pages = pages().into_iter().filter(|(name, _)| only.as_ref().is_none_or(|only| only == name));
    let outcomes = thread::scope(|scope| {
        let runs = Vec::from_iter(pages.map(|(name, text)| (name, scope.spawn(move || follow(&text)))));
        Vec::from_iter(runs.into_iter().flat_map(|(name, run)| {
            run.join()
                .unwrap()
                .into_iter()
                .map(move |outcome| outcome.map_err(|cause| format!("{name}: {cause}")))
        }))
    });
    assert!(only.is_some() || outcomes.len() > 150, "only {} commands were run", outcomes.len());
    let failures = Vec::from_iter(outcomes.into_iter().filter_map(Result::err));
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn no_command_hides_in_an_indented_block() {
    for (name, text) in pages() {
        assert!(!text.contains("\n\n    asmlab "), "{name} must put its commands in a fence");
    }
}

#[test]
fn a_page_that_is_wrong_is_found_out() {
    let page = |shown: &str| {
        format!(
            "Save this as `p.s`:\n\n```riscv32\nli a0, 7\nli a7, 1\necall\n```\n\n```console\n$ asmlab run p.s\n{shown}\n```\n"
        )
    };
    assert!(matches!(follow(&page("7"))[..], [Ok(())]));
    assert!(matches!(follow(&page("8"))[..], [Err(_)]));
    assert!(matches!(follow("```console\n$ asmlab run none.s\n...\n```\n")[..], [Err(_)]));
    assert!(matches!(follow("```sh\nasmlab run --none\n```\n")[..], [Err(_)]));
}
