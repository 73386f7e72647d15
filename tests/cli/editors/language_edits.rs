//! The edits that `asmlab lsp` offers.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::language_server::{Editor, range};
use super::{assert_has, each};
use crate::support::in_repository;

fn applied(text: &str, edits: &Value) -> String {
    let mut lines = Vec::from_iter(text.split('\n').map(|line| Vec::from_iter(line.encode_utf16())));
    for edit in edits.as_array().unwrap().iter().rev() {
        let number = |pointer| edit.pointer(pointer).unwrap().as_u64().unwrap() as usize;
        let old = number("/range/start/character")..number("/range/end/character");
        lines[number("/range/start/line")].splice(old, edit["newText"].as_str().unwrap().encode_utf16());
    }
    Vec::from_iter(lines.iter().map(|line| String::from_utf16(line).unwrap())).join("\n")
}

impl Editor {
    fn formatted(&mut self, name: &str) -> String {
        let options = json!({ "tabSize": 8, "insertSpaces": true });
        let edits = self.ask(
            "textDocument/formatting",
            json!({ "textDocument": { "uri": self.uri(name) }, "options": options }),
        );
        applied(&self.texts[name], &edits)
    }

    fn rename(&mut self, name: &str, piece: &str, new_name: &str) -> Value {
        let mut params = self.at(name, piece);
        params["newName"] = new_name.into();
        self.response("textDocument/rename", params)
    }
}

#[test]
fn a_suggestion_is_a_quick_fix() {
    for (name, wrong, right) in [
        ("p.s", "loop: adid a0, a0, 1\necall", "loop: addi a0, a0, 1\necall"),
        ("p.s", "again: j agian\necall", "again: j again\necall"),
        ("p.s", "li $t0, 1 \nsyscal\nsyscall", "li $t0, 1 \nsyscall\nsyscall"),
        ("p.z80", "again: djnz agian\n halt", "again: djnz again\n halt"),
        ("p.lisp", "(define (double n) (+ n n))\n(doubel 2)", "(define (double n) (+ n n))\n(double 2)"),
    ] {
        let mut editor = Editor::with(name, wrong);
        let (uri, problems) = (editor.uri(name), editor.diagnostics(name));
        let params = json!({ "textDocument": { "uri": uri }, "range": problems[0]["range"], "context": { "diagnostics": problems } });
        let actions = editor.ask("textDocument/codeAction", params);
        assert!(!actions[0].is_null(), "{wrong}: {problems}");
        assert_eq!(applied(wrong, &actions[0]["edit"]["changes"][&uri]), right);
    }
}

#[test]
fn a_name_is_renamed_in_all_files_and_nowhere_else() {
    let project = "version = 1\nprogram = [\"main.s\", \"lib.s\"]\n";
    let (main, library) =
        ("loop: jal work # work\nj loop\necall\n", ".globl work\nwork: nop\nloop: j loop\n");
    let mut editor = Editor::new(&[("asmlab.toml", project), ("main.s", main), ("lib.s", library)]);
    editor.open("main.s", main);
    let changes = editor.rename("main.s", "jal w|ork", "toil")["result"]["changes"].take();
    assert_eq!(applied(main, &changes[editor.uri("main.s")]), "loop: jal toil # work\nj loop\necall\n");
    assert_eq!(applied(library, &changes[editor.uri("lib.s")]), library.replace("work", "toil"));
    let changes = editor.rename("main.s", "|loop", "again")["result"]["changes"].take();
    assert_eq!(
        each(&changes[editor.uri("main.s")], "/range"),
        [range(0, 0, 4), range(1, 2, 6)].map(|it| it.to_string())
    );
    assert_eq!(changes.as_object().unwrap().len(), 1);
    // The label `work` of this file would take the calls from the library's.
    assert_has(&editor.rename("main.s", "|loop", "work")["error"]["message"], &["work"]);
    assert_has(&editor.rename("main.s", "|loop", "a b")["error"]["message"], &["cannot be a name"]);
}

#[test]
fn formatting_puts_fields_in_columns() {
    let mut editor = Editor::with(
        "p.s",
        "# Top.\r\n .data\r\ns:.string \"a,  b\"  \r\n.text\r\n  main:  addi a0,a0 ,1 #one\r\necall",
    );
    let expected = "# Top.\r\n        .data\r\ns:      .string \"a,  b\"\r\n        .text\r\n\
                    main:   addi    a0, a0, 1               #one\r\n        ecall";
    assert_eq!(editor.formatted("p.s"), expected);
    // On the 68000 a space after a comma would start the comment.
    editor.open("p.x68", "start move.l #1,d0 set it\n end start\n");
    assert_eq!(
        editor.formatted("p.x68"),
        "start   move.l  #1,d0                   set it\n        end     start\n"
    );
    editor.open("p.lisp", "(define (f x)\n(+ x\n1))\n (f 1)\n");
    assert_eq!(editor.formatted("p.lisp"), "(define (f x)\n  (+ x\n     1))\n(f 1)\n");
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[test]
fn formatting_changes_no_example_and_settles_at_once() {
    let (mut editor, mut changed) = (Editor::new(&[]), 0);
    for (number, path) in files_under(&in_repository("examples")).iter().enumerate() {
        let (extension, text) =
            (path.extension().unwrap_or_default().display(), fs::read_to_string(path).unwrap_or_default());
        let text = text.replace("    ", " ");
        let name = format!("{number}/p.{extension}");
        let disassembly = |editor: &Editor, text: &str| {
            editor.server.folder.write(&name, text);
            Some(editor.server.folder.asmlab(&format!("disasm {name}")))
                .filter(|ran| ran.status == 0)
                .map(|ran| ran.stdout)
        };
        let is_source = !["md", "toml", "txt", "c"].contains(&&*extension.to_string());
        let Some(before) = is_source.then(|| disassembly(&editor, &text)).flatten() else { continue };
        editor.open(&name, &text);
        let formatted = editor.formatted(&name);
        editor.open(&name, &formatted);
        assert_eq!(editor.formatted(&name), formatted, "{}", path.display());
        assert_eq!(disassembly(&editor, &formatted), Some(before), "{}", path.display());
        editor.notify("textDocument/didClose", json!({ "textDocument": { "uri": editor.uri(&name) } }));
        changed += usize::from(formatted != text);
    }
    assert!(changed >= 20, "{changed}");
}
