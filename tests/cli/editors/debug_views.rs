//! What `asmlab dap` shows of a stopped program, and lets be changed.

use serde_json::{Value, json};

use super::debug_adapter::{Debugging, SUM};
use super::{assert_has, each};
use crate::support::Folder;

impl Debugging {
    /// The reference of a scope, or of a variable under one.
    #[track_caller]
    fn branch(&mut self, frame: u32, path: &[&str]) -> Value {
        let mut list = self.ask("scopes", json!({ "frameId": frame }))["scopes"].take();
        let mut reference = Value::Null;
        for name in path {
            let found = list.as_array().unwrap().iter().find(|it| it["name"] == *name);
            reference = found.unwrap_or_else(|| panic!("no {name} in {list}"))["variablesReference"].clone();
            list = self.ask("variables", json!({ "variablesReference": reference }))["variables"].take();
        }
        reference
    }

    #[track_caller]
    fn variables(&mut self, frame: u32, path: &[&str]) -> Vec<String> {
        let reference = self.branch(frame, path);
        let list = self.ask("variables", json!({ "variablesReference": reference }))["variables"].take();
        each(&list, "/name")
            .iter()
            .zip(each(&list, "/value"))
            .map(|(name, value)| format!("{name} = {value}"))
            .collect()
    }

    #[track_caller]
    fn set(&mut self, frame: u32, path: &[&str], name: &str, value: &str) -> Value {
        let reference = self.branch(frame, path);
        self.ask("setVariable", json!({ "variablesReference": reference, "name": name, "value": value }))["value"].take()
    }
}

#[test]
fn registers_and_labelled_data_can_be_set() {
    let source = SUM.replace(".word 0", ".word 0\ns: .string \"hi\\n\"\nf: .float 1.5");
    let mut it = Debugging::at("p.s", &source, 9);
    assert_eq!(it.variables(1, &["Data"]), ["list = {3, 1, 4, 1}", "total = 0", "s = \"hi\\n\"", "f = 1.5"]);
    assert!(it.variables(1, &["Registers"]).contains(&"s0 = 0x10010000 <list>".into()));
    assert_eq!(it.value("list"), "0x10010000, which holds {3, 1, 4, 1}");
    assert_eq!(
        [it.set(1, &["Data"], "f", "2"), it.set(1, &["Float registers"], "fa0", "0.5")],
        ["2.0", "0.5 (0x3fe0000000000000)"]
    );
    assert_eq!(
        [it.set(1, &["Data", "list"], "[1]", "20"), it.set(1, &["Registers"], "s1", "1 + 1")],
        ["20 (0x14)", "2"]
    );
    assert_eq!(
        it.ask("setExpression", json!({ "expression": "total", "value": "100" }))["value"],
        "100 (0x64)"
    );
    assert_eq!(it.go("continue"), "exit 123");
}

#[test]
fn memory_is_read_written_and_disassembled() {
    let mut it = Debugging::at("p.s", SUM, 7);
    let place = it.ask("evaluate", json!({ "expression": "s0" }))["memoryReference"].take();
    it.ask("writeMemory", json!({ "memoryReference": place, "offset": 4, "data": "Ag==" }));
    // The bytes 3, 0, 0, 0, 2 and 0.
    assert_eq!(it.ask("readMemory", json!({ "memoryReference": place, "count": 6 }))["data"], "AwAAAAIA");
    assert_eq!(it.ask("readMemory", json!({ "memoryReference": "0x0", "count": 6 }))["unreadableBytes"], 6);
    let arguments = json!({ "memoryReference": "0x40000c", "instructionOffset": -5, "instructionCount": 6 });
    let listed = it.ask("disassemble", arguments)["instructions"].take();
    assert_eq!(each(&listed, "/line"), ["null", "null", "5", "5", "6", "7"]);
    assert_eq!(
        [&listed[5]["address"], &listed[5]["instructionBytes"], &listed[5]["symbol"]],
        ["0x40000c", "00042503", "loop"]
    );

    let mut it = Debugging::at("p.z80", " org 100h\n ld hl,1\n inc a\n ld (ix+1),2\n halt\n", 5);
    let arguments = json!({ "memoryReference": "0x108", "instructionOffset": -3, "instructionCount": 4 });
    assert_eq!(
        each(&it.ask("disassemble", arguments)["instructions"], "/address"),
        ["0x100", "0x103", "0x104", "0x108"]
    );
}

#[test]
fn every_machine_is_debugged() {
    for (name, source, line, expression) in [
        ("p.asm", "li $t0, 7\nli $v0, 10\nsyscall\n", 2, "$t0"),
        ("p.x68", "start moveq #7,d3\n simhalt\n end start\n", 2, "d3"),
        ("p.z80", " ld b,7\n halt\n", 2, "b"),
        ("p.cardiac", "CLA n\nHRS 0\nn: DATA 7\n", 2, "[n]"),
        ("p.ghc", "mov c,7\nhlt\n", 2, "c"),
        ("p.lisp", "(define (f n)\n  (if (< n 1) 0\n (+ n (f (- n 1)))))\n(f 3)\n", 3, "n + 4"),
    ] {
        let mut it = Debugging::at(name, source, line);
        assert_eq!(it.value(expression), "7", "{name}");
        let first = each(&it.ask("scopes", json!({ "frameId": 1 }))["scopes"], "/name").remove(0);
        assert!(!it.variables(1, &[&first]).is_empty(), "{name}");
        assert_eq!(it.go("continue"), "exit 0", "{name}");
    }
}

const LIST: &str = "#include <stdio.h>
struct node { int value; struct node *next; };
int table[3] = {1, 2, 3};
int sum(struct node *at) {
    return at ? at->value + sum(at->next) : 0;
}
int main(void) {
    struct node last = {5, 0}, first = {4, &last};
    int total = sum(&first);
    printf(\"%d\\n\", total + table[1]);
    return total;
}
";

#[test]
fn c_has_frames_and_trees_of_variables() {
    if !crate::reference::have(&["riscv64-unknown-elf-gcc"]) {
        return;
    }
    let mut it = Debugging::launch(&[("p.c", LIST)], json!({ "stopOnEntry": true }));
    assert_eq!([it.go("configurationDone"), it.go("next"), it.go("stepIn")], ["entry 8", "step 9", "step 5"]);
    assert_eq!(each(&it.frames(), "/name")[..2], ["sum", "main"]);
    assert_eq!(it.variables(1, &["Locals", "at", "next"]), ["value = 5", "next = NULL"]);
    assert_eq!(it.variables(1, &["Globals", "table"]), ["[0] = 1", "[1] = 2", "[2] = 3"]);

    // A pointer leads to the memory that it points at, which starts with the word 4. A null one cannot be expanded.
    let place = it.ask("evaluate", json!({ "expression": "at" }))["memoryReference"].take();
    assert_eq!(it.ask("readMemory", json!({ "memoryReference": place, "count": 4 }))["data"], "BAAAAA==");
    assert_eq!(it.ask("evaluate", json!({ "expression": "at->next->next" }))["variablesReference"], 0);
    assert_eq!(it.ask("evaluate", json!({ "expression": "first.next->value", "frameId": 2 }))["result"], "5");
    assert_eq!(it.set(2, &["Locals", "last"], "value", "first.value * 10"), "40");
    let table = it.branch(1, &["Globals", "table"]);
    let id =
        it.ask("dataBreakpointInfo", json!({ "variablesReference": table, "name": "[1]" }))["dataId"].take();
    it.ask("setDataBreakpoints", json!({ "breakpoints": [{ "dataId": id, "accessType": "read" }] }));
    assert_eq!([it.go("continue"), it.go("continue")], ["data breakpoint 10", "exit 44"]);

    let folder = Folder::new();
    folder.write("p.c", LIST);
    folder.asmlab("asm p.c -o p.elf").succeeded();
    let mut it = Debugging(super::Server::start("dap", &[]));
    it.ask("initialize", json!({ "linesStartAt1": false }));
    it.ask("launch", json!({ "program": folder.path("p.elf") }));
    it.ask(
        "setBreakpoints",
        json!({ "source": { "path": folder.path("p.c") }, "breakpoints": [{ "line": 9 }] }),
    );
    assert_eq!((it.go("configurationDone"), it.value("total")), ("breakpoint 9".into(), json!("9")));
    assert_has(&it.frames()[0]["source"]["path"], &["p.c"]);
}
