//! One program gives the same ending, output and verdict through every front end.

use std::time::Duration;

use asmlab_book::Book;
use asmlab_browser::{Runtime, answer_book, answer_playground};
use asmlab_core::{MemoryLoader, RawFile};
use serde_json::{Value, json};

use crate::support::Folder;

const PRINT_42: &str = "li a0, 42\nli a7, 1\necall\n";

struct Program {
    last_lines: &'static str,
    status: i32,
    ending: &'static str,
    /// What is wrong with it, where the output should be 43.
    failure: &'static str,
}

const WRONG_OUTPUT: &str = "line 1 of the output is `42`, but should be `43`";
const PROGRAMS: [Program; 3] = [
    Program {
        last_lines: "li a0, 3\nli a7, 93\necall",
        status: 3,
        ending: "exited with status 3",
        failure: WRONG_OUTPUT,
    },
    Program { last_lines: "nop", status: 0, ending: "halted", failure: WRONG_OUTPUT },
    Program {
        last_lines: "lw a0, 0(zero)",
        status: 70,
        ending: "faulted: load of 4 bytes from 0x00000000, where there is no memory",
        failure: "it faulted: load of 4 bytes from 0x00000000, where there is no memory",
    },
];

impl Program {
    fn source(&self) -> String {
        format!("{PRINT_42}{}\n", self.last_lines)
    }

    fn page(&self, expected: &str) -> String {
        format!("```riscv32 run expect={expected}\n{}```\n", self.source())
    }

    /// A folder with the program alone, in a class and in a page, and a spec.
    fn folder(&self, expected: &str) -> Folder {
        let folder = Folder::with(self.source());
        folder.write("class/ann.s", self.source());
        folder.write("p.test.toml", format!("version = 1\n[[test]]\nname = 't'\noutput = '{expected}'"));
        folder.write("page.md", self.page(expected));
        folder
    }
}

/// Starts a run in the browser's runtime, and gives it with its last slice.
fn in_browser(call: &str, request: Value) -> (Runtime, Value) {
    let mut runtime = Runtime::new(|| Duration::ZERO, || 0);
    assert_eq!(ask(&mut runtime, call, request)["session"], 1);
    let slice = ask(&mut runtime, "advance", json!({ "session": 1 }));
    (runtime, slice)
}

fn ask(runtime: &mut Runtime, name: &str, request: Value) -> Value {
    let answer = [answer_book, answer_playground]
        .iter()
        .find_map(|answer| answer(runtime, name, &request.to_string()));
    serde_json::from_str(&answer.unwrap().unwrap()).unwrap()
}

#[test]
fn the_ending_and_the_output_are_the_same() {
    for program @ Program { status, ending, .. } in PROGRAMS {
        let folder = program.folder("42");
        let cause = ending.strip_prefix("faulted: ").unwrap_or_default();
        for command in ["run p.s", "run page.md"] {
            assert_eq!(folder.asmlab(command).ended(status, cause).stdout, "42", "{command}");
        }
        let stood_in = folder.asmlab("rars nc me se70 p.s");
        assert_eq!((stood_in.status, &*stood_in.stdout), (status, "42"));

        let debugged = folder.asmlab_with_input("debug p.s --script -", b"continue\n").stdout;
        assert!(
            debugged.contains("42") && debugged.contains(if status == 70 { cause } else { ending }),
            "{debugged}"
        );

        let project = json!({ "machine": "riscv32", "files": [{ "name": "p.s", "text": program.source() }] });
        let (mut runtime, slice) = in_browser("start", json!({ "project": project, "checks": false }));
        assert_eq!(slice["ending"]["summary"].as_str().unwrap().to_lowercase(), ending);
        assert_eq!(runtime.take_output(1), b"42");

        let assembled = asmlab::Program::assemble("riscv32", "p.s", program.source()).unwrap();
        let outcome = assembled.run(&asmlab::RunOptions::default()).unwrap();
        assert_eq!(outcome.output, b"42");
        match outcome.ending {
            asmlab::Ending::Fault(message) => assert_eq!(message, folder.asmlab("run p.s").stderr.trim()),
            asmlab::Ending::Exit(found) => assert_eq!(found, status),
            other => assert_eq!((other, ending), (asmlab::Ending::Halt, "halted")),
        }
    }
}

#[test]
fn the_verdict_is_the_same() {
    for (program, expected) in PROGRAMS.iter().flat_map(|program| [(program, "42"), (program, "43")]) {
        let (folder, fails) = (program.folder(expected), expected == "43" || program.status == 70);
        let (tested, book) = (folder.asmlab("test p.test.toml"), folder.asmlab("book test page.md"));
        assert_eq!([tested.status, book.status], [i32::from(fails); 2]);
        folder.asmlab("grade p.test.toml class").succeeded();
        let feedback = String::from_utf8(folder.read("grades/feedback/ann.txt")).unwrap();

        // A reader is told the verdict only of an exercise.
        let pages =
            vec![RawFile::new("page.md", program.page(expected).replacen(" expect", " exercise expect", 1))];
        let workbook = Book::read("", pages, &MemoryLoader::default()).workbook;
        let (mut runtime, _) = in_browser("startBlock", json!({ "workbook": workbook, "block": 0 }));
        let result = ask(&mut runtime, "result", json!({ "session": 1 })).to_string();

        let plain = |text: &str| text.replace("<code>", "`").replace("</code>", "`").to_lowercase();
        for report in [tested.stdout, book.stderr, feedback, result] {
            assert_eq!(plain(&report).contains(program.failure), fails, "{report}");
        }
    }
}
