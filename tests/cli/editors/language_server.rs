//! What `asmlab lsp` answers.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{Server, assert_has, each};

pub(super) struct Editor {
    pub(super) server: Server,
    pub(super) texts: BTreeMap<String, String>,
    legend: Vec<String>,
}

impl Editor {
    /// The files are on disk, and none is open.
    pub(super) fn new(files: &[(&str, &str)]) -> Self {
        let mut editor =
            Self { server: Server::start("lsp", files), texts: BTreeMap::new(), legend: Vec::new() };
        let answer = editor.ask("initialize", json!({ "capabilities": {} }));
        editor.legend = each(&answer["capabilities"]["semanticTokensProvider"]["legend"]["tokenTypes"], "");
        editor.notify("initialized", json!({}));
        editor
    }

    /// One file that has never been saved.
    pub(super) fn with(name: &str, text: &str) -> Self {
        let mut editor = Self::new(&[]);
        editor.open(name, text);
        editor
    }

    pub(super) fn uri(&self, name: &str) -> String {
        let path = self.server.path(name).replace('\\', "/").replace(' ', "%20");
        format!("file:///{}", path.trim_start_matches('/'))
    }

    pub(super) fn notify(&self, method: &str, params: Value) {
        self.server.send(json!({ "jsonrpc": "2.0", "method": method, "params": params }));
    }

    pub(super) fn response(&mut self, method: &str, params: Value) -> Value {
        let id = self.server.next_number();
        self.server.send(json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params }));
        self.server.take(|message| message["id"] == id)
    }

    #[track_caller]
    pub(super) fn ask(&mut self, method: &str, params: Value) -> Value {
        let mut response = self.response(method, params.clone());
        assert!(response["error"].is_null(), "{method} {params}: {response}");
        response["result"].take()
    }

    pub(super) fn open(&mut self, name: &str, text: &str) {
        self.texts.insert(name.to_owned(), text.to_owned());
        let document = json!({ "uri": self.uri(name), "languageId": "asm", "version": 1, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub(super) fn change(&mut self, name: &str, change: Value) {
        let document = json!({ "uri": self.uri(name), "version": self.server.next_number() + 1 });
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": [change] }),
        );
    }

    /// The next that are published for a file.
    pub(super) fn diagnostics(&mut self, name: &str) -> Value {
        let uri = self.uri(name);
        self.server.take(|message| message["params"]["uri"] == uri)["params"]["diagnostics"].take()
    }

    /// The place of the `|` in a piece of a file.
    pub(super) fn at(&self, name: &str, piece: &str) -> Value {
        let text = &self.texts[name];
        let before = &text[..text.find(&piece.replace('|', "")).unwrap() + piece.find('|').unwrap()];
        let character = before.rsplit('\n').next().unwrap().encode_utf16().count();
        let position = json!({ "line": before.matches('\n').count(), "character": character });
        json!({ "textDocument": { "uri": self.uri(name) }, "position": position, "context": { "includeDeclaration": true } })
    }

    #[track_caller]
    pub(super) fn ask_at(&mut self, method: &str, name: &str, piece: &str) -> Value {
        self.ask(&format!("textDocument/{method}"), self.at(name, piece))
    }

    pub(super) fn ask_about(&mut self, method: &str, name: &str) -> Value {
        self.ask(&format!("textDocument/{method}"), json!({ "textDocument": { "uri": self.uri(name) } }))
    }

    #[track_caller]
    fn hover_has(&mut self, name: &str, piece: &str, parts: &[&str]) {
        assert_has(&self.ask_at("hover", name, piece)["contents"]["value"], parts);
    }
}

pub(super) fn range(line: u32, start: u32, end: u32) -> Value {
    json!({ "start": { "line": line, "character": start }, "end": { "line": line, "character": end } })
}

const SUM: &str = "\
        .eqv LENGTH, 4
        .data
# The numbers to <b>add</b>.
list:   .word 3, 1, 4, 1
        .text
main:   li   t1, 0x12345678
loop:   addi t0, t0, LENGTH
        blt  t0, t1, loop
        la   a0, list
        li   a7, 4
        ecall
";

#[test]
fn diagnostics_follow_unsaved_edits_after_wide_characters_and_crlf() {
    let mut editor = Editor::new(&[("a b.s", "nop\n")]);
    editor.open("a b.s", "\u{feff}# é\r\n.data\r\n.ascii \"😀é\" nowhere\r\n.text\r\nli a7, 10\r\necall\r\n");
    // The face is two units of UTF-16.
    assert_eq!(editor.diagnostics("a b.s")[0]["range"], range(2, 13, 20));
    editor.change("a b.s", json!({ "range": range(2, 12, 20), "text": "" }));
    assert_eq!(editor.diagnostics("a b.s"), json!([]));
    editor.change("a b.s", json!({ "range": range(4, 0, 0), "text": "x: nop\r\nx: " }));
    let twice = editor.diagnostics("a b.s");
    assert_eq!(
        [&twice[0]["range"], &twice[0]["relatedInformation"][0]["location"]["range"]],
        [&range(5, 0, 1), &range(4, 0, 1)]
    );
    editor.notify("textDocument/didClose", json!({ "textDocument": { "uri": editor.uri("a b.s") } }));
    assert_eq!(editor.diagnostics("a b.s"), json!([]));
}

#[test]
fn an_included_file_is_judged_within_its_program() {
    let main = ".eqv SIZE, 4\n.include \"lib/parts.s\"\nli a7, 10\nfinish\n";
    let mut editor = Editor::new(&[("main.s", main), ("lib/parts.s", "")]);
    editor.open("lib/parts.s", "li a0, SIZE\n");
    assert_eq!(editor.diagnostics("lib/parts.s"), json!([]));
    assert_has(&editor.diagnostics("main.s")[0]["message"], &["finish"]);
    editor.change("lib/parts.s", json!({ "text": "li a0, SIZE\n.macro finish\necall\n.end_macro\n" }));
    assert_eq!(editor.diagnostics("main.s"), json!([]));
    let defined = editor.ask_at("definition", "lib/parts.s", "SI|ZE");
    assert_eq!(defined, json!({ "uri": editor.uri("main.s"), "range": range(0, 5, 9) }));
}

#[test]
fn a_project_file_links_and_defines_even_unsaved() {
    let project = "version = 1\nprogram = [\"main.s\", \"lib.s\"]\nmachine = \"mips\"\n";
    let mut editor =
        Editor::new(&[("asmlab.toml", project), ("main.s", ""), ("lib.s", ".globl twice\ntwice: jr $ra\n")]);
    editor.open("main.s", "li $a0, N\njal twice\n");
    assert_eq!(each(&editor.diagnostics("main.s"), "/range/start/line"), ["0"]);
    assert_eq!(editor.ask_at("definition", "main.s", "|twice")["uri"], editor.uri("lib.s"));
    editor.open("asmlab.toml", &format!("{project}defines = {{ N = 6 }}\n"));
    assert_eq!([editor.diagnostics("main.s"), editor.diagnostics("asmlab.toml")], [json!([]), json!([])]);
    editor.change("asmlab.toml", json!({ "range": range(2, 0, 7), "text": "machin" }));
    assert_has(&editor.diagnostics("asmlab.toml")[0]["message"], &["machin", "`machine`"]);
}

#[test]
fn hover_explains_instructions_registers_calls_and_names() {
    let mut editor = Editor::with("p.s", SUM);
    // The encodings are those of GNU as.
    editor.hover_has("p.s", "l|i   t1", &["12345337", "lui", "67830313"]);
    editor.hover_has("p.s", "ad|di", &["00428293", "rs1"]);
    editor.hover_has("p.s", "a|0", &["x10", "argument"]);
    editor.hover_has("p.s", "e|call", &["a7 = 4", "string"]);
    editor.hover_has("p.s", "a0, l|ist", &["16 bytes at 0x10010000", r"The numbers to \<b\>add"]);
    editor.hover_has("p.s", "t0, L|ENGTH", &["4"]);
    editor.hover_has("p.s", ".w|ord", &[".word"]);
    assert_eq!(editor.ask_at("hover", "p.s", "The n|umbers"), Value::Null);
    editor.open("p.z80", " org 100h\n ld c,9\n ld de,text\n call 5\n ret\ntext: db 'a$'\n");
    editor.hover_has("p.z80", "l|d de", &["10 T-states"]);
    editor.hover_has("p.z80", "c|all", &["c = 9", "$"]);
    editor.open("p.x68", "start moveq #9,d0\n trap #15\n end start\n");
    editor.hover_has("p.x68", "mo|veq", &["7009", "4 cycles"]);
    editor.hover_has("p.x68", "tr|ap", &["d0 = 9"]);
}

#[test]
fn completion_and_hints_know_the_place_in_a_line() {
    let mut editor = Editor::with("p.s", &format!("{SUM} ad\n beq t0, t1, \n li a7, \n# a"));
    let mut offers =
        |piece, word: &str| each(&editor.ask_at("completion", "p.s", piece), "/label").contains(&word.into());
    assert_eq!(
        [offers(" ad|\n", "addi"), offers(" ad|\n", ".word"), offers(" ad|\n", "loop")],
        [true, true, false]
    );
    assert_eq!(
        [offers("t1, |\n", "loop"), offers("t1, |\n", "s11"), offers("t1, |\n", "addi")],
        [true, true, false]
    );
    assert_eq!([offers("a7, |\n", "93"), offers("# a|", "addi")], [true, false]);
    let hint = editor.ask_at("signatureHelp", "p.s", "t1, |\n");
    assert_has(&hint["signatures"][0]["label"], &["beq "]);
    assert_eq!(hint["activeParameter"], 2);
}

#[test]
fn names_are_found_listed_and_coloured() {
    let mut editor = Editor::with("p.s", SUM);
    assert_eq!(each(&editor.ask_at("references", "p.s", "|loop:"), "/range/start/line"), ["6", "7"]);
    assert_eq!(each(&editor.ask_about("documentSymbol", "p.s"), "/name"), ["LENGTH", "list", "main", "loop"]);
    editor.open("q.s", ".data\nx: .ascii \"😀\" # a\n.text\nla a0, x\necall");
    let data = editor.ask_about("semanticTokens/full", "q.s")["data"].take();
    let tokens = data.as_array().unwrap().chunks(5).map(|it| {
        format!("{} {} {} {}", it[0], it[1], it[2], editor.legend[it[3].as_u64().unwrap() as usize])
    });
    let expected = "0 0 5 macro,1 0 1 variable,0 3 6 macro,0 7 4 string,0 5 3 comment,1 0 5 macro,\
                    1 0 2 keyword,0 3 2 parameter,0 4 1 variable,1 0 5 keyword";
    assert_eq!(Vec::from_iter(tokens).join(","), expected);
}

#[test]
fn lisp_is_served_too() {
    let mut editor = Editor::with(
        "p.lisp",
        "; Twice.\n(define (double n) (+ n n))\n(define (other n) n)\n(double (other 2))\n",
    );
    assert_eq!(editor.diagnostics("p.lisp"), json!([]));
    editor.hover_has("p.lisp", "\n(dou|ble", &["Twice", "Int"]);
    assert_eq!(each(&editor.ask_at("references", "p.lisp", "(+ |n"), "/range/start/line"), ["1", "1", "1"]);
    assert_eq!(each(&editor.ask_about("documentSymbol", "p.lisp"), "/name"), ["double", "other"]);
    assert_eq!(editor.ask_at("signatureHelp", "p.lisp", "(other |2")["signatures"][0]["label"], "(other n)");
    editor.change("p.lisp", json!({ "range": range(3, 1, 7), "text": "doubel" }));
    assert_eq!(editor.diagnostics("p.lisp")[0]["range"], range(3, 1, 7));
}

#[test]
fn it_keeps_answering_in_files_full_of_mistakes() {
    const SCRAPS: [&str; 14] =
        ["\"", "(", ")", "😀", ":", ",", "\n", "\r", "/*", " macro ", "\\", "'", "#|", "$"];
    let sources = [
        ("p.s", SUM),
        ("p.x68", "m macro\n move.l \\1,d0\n endm\nstart m #1\n.l dbra d0,.l ; é\n end start\n"),
        ("p.z80", " module a\nx equ 3\n1: ld a,(ix+x)\n djnz 1b\n endmodule\n jp a.x\n"),
        ("p.lisp", "(define (f x)\n(let ((y x)) (+ y 1))) ; é\n(f 2)\n"),
        ("p.cardiac", "n: DATA 5\nCLA n\nOUT n\nHRS 0\n"),
    ];
    let mut random = 1_usize;
    for (name, source) in sources.repeat(4) {
        let mut text = Vec::from_iter(source.chars().map(String::from));
        for _ in 0..6 {
            random = (random * 1_103_515_245 + 12_345) % (1 << 31);
            text.insert((random >> 8) % text.len(), SCRAPS[(random >> 20) % SCRAPS.len()].to_owned());
        }
        let mut editor = Editor::with(name, &text.concat());
        let mut params = json!({
            "textDocument": { "uri": editor.uri(name) }, "newName": "z", "range": range(0, 0, 0),
            "context": { "includeDeclaration": true, "diagnostics": [] }, "options": { "tabSize": 8, "insertSpaces": true },
        });
        params["range"]["end"]["line"] = 99.into();
        let places = (0..12).flat_map(|line| (0..24).step_by(3).map(move |character| (line, character)));
        let at_places = places
            .flat_map(|it| ["hover", "signatureHelp", "definition", "references"].map(|method| (method, it)));
        let rare =
            ["completion", "rename", "documentSymbol", "semanticTokens/full", "codeAction", "formatting"];
        for (method, (line, character)) in at_places.chain(rare.map(|method| (method, (2, random % 9)))) {
            params["position"] = json!({ "line": line, "character": character });
            let error = editor.response(&format!("textDocument/{method}"), params.clone())["error"].take();
            assert!(
                error.is_null() || error["code"] == -32803,
                "{method} at {line}:{character}: {error}\n{}",
                text.concat()
            );
        }
        assert!(editor.diagnostics(name).is_array());
    }
    let mut editor = Editor::with("p.s", "main: bogus 1\nli a7, (\nj main,,\necall\n");
    assert_eq!(editor.ask_at("definition", "p.s", "j m|ain")["range"], range(0, 0, 4));
}

#[test]
fn a_malformed_message_gets_an_error_and_the_server_ends_with_its_client() {
    let mut editor = Editor::with("p.s", SUM);
    let mut code_after = |bytes: &str| {
        editor.server.write(bytes);
        editor.server.take(|message| !message["error"].is_null())["error"]["code"].take()
    };
    assert_eq!(code_after("Content-Length: 3\r\n\r\n{x}"), -32700);
    assert_eq!(code_after("Content-Length: many\r\n\r\n"), -32700);
    assert_eq!(code_after("Content-Length: 2\r\n\r\n[]"), -32600);
    assert_eq!(editor.response("no/such", json!({}))["error"]["code"], -32601);
    assert_eq!(editor.response("textDocument/hover", json!({ "position": 1 }))["error"]["code"], -32602);
    editor.hover_has("p.s", "e|call", &["string"]);
    editor.ask("shutdown", Value::Null);
    editor.notify("exit", Value::Null);
    assert_eq!(editor.server.status(), 0);
    // Waiting closes the server's input.
    assert_eq!(Editor::with("p.s", SUM).server.status(), 0);
}
