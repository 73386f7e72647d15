//! How `asmlab dap` runs and stops.

use serde_json::{Value, json};

use super::{Server, assert_has, each};

pub(super) struct Debugging(pub(super) Server);

impl Debugging {
    fn initialized(files: &[(&str, &str)]) -> Self {
        let mut debugging = Self(Server::start("dap", files));
        assert_eq!(debugging.ask("initialize", json!({ "adapterID": "asmlab" }))["supportsStepBack"], true);
        debugging
    }

    /// The first file is the program. It waits for its breakpoints.
    pub(super) fn launch(files: &[(&str, &str)], mut arguments: Value) -> Self {
        let mut debugging = Self::initialized(files);
        arguments["program"] = debugging.0.path(files[0].0).into();
        debugging.ask("launch", arguments);
        debugging.event("initialized");
        debugging
    }

    /// It has stopped at a line.
    pub(super) fn at(name: &str, source: &str, line: u32) -> Self {
        let mut debugging = Self::launch(&[(name, source)], json!({}));
        debugging.break_at(name, json!([{ "line": line }]));
        assert_eq!(debugging.go("configurationDone"), format!("breakpoint {line}"));
        debugging.break_at(name, json!([]));
        debugging
    }

    pub(super) fn response(&mut self, command: &str, arguments: Value) -> Value {
        let number = self.0.next_number();
        self.0.send(json!({ "seq": number, "type": "request", "command": command, "arguments": arguments }));
        self.0.take(|message| message["request_seq"] == number)
    }

    #[track_caller]
    pub(super) fn ask(&mut self, command: &str, arguments: Value) -> Value {
        let mut response = self.response(command, arguments);
        assert!(response["success"] == true, "{response}");
        response["body"].take()
    }

    #[track_caller]
    pub(super) fn event(&mut self, name: &str) -> Value {
        self.0.take(|message| message["event"] == name)["body"].take()
    }

    pub(super) fn break_at(&mut self, name: &str, breakpoints: Value) -> Value {
        let arguments = json!({ "source": { "path": self.0.path(name) }, "breakpoints": breakpoints });
        self.ask("setBreakpoints", arguments)["breakpoints"].take()
    }

    pub(super) fn frames(&mut self) -> Value {
        self.ask("stackTrace", json!({ "threadId": 1 }))["stackFrames"].take()
    }

    /// The reason and the line of the next stop, or the exit status.
    pub(super) fn stop(&mut self) -> String {
        let body =
            self.0.take(|message| message["event"] == "stopped" || message["event"] == "exited")["body"]
                .take();
        match body["reason"].as_str() {
            Some(reason) => format!("{reason} {}", self.frames()[0]["line"]),
            None => format!("exit {}", body["exitCode"]),
        }
    }

    #[track_caller]
    pub(super) fn go(&mut self, command: &str) -> String {
        self.ask(command, json!({ "threadId": 1 }));
        self.stop()
    }

    #[track_caller]
    pub(super) fn value(&mut self, expression: &str) -> Value {
        self.ask("evaluate", json!({ "expression": expression, "context": "watch" }))["result"].take()
    }

    #[track_caller]
    fn typed(&mut self, line: &str) -> Value {
        self.ask("evaluate", json!({ "expression": line, "context": "repl" }))["result"].take()
    }

    /// All of a category so far.
    fn output(&self, category: &str) -> Value {
        let own = self.0.unread.iter().filter(|message| message["body"]["category"] == category);
        String::from_iter(own.map(|message| message["body"]["output"].as_str().unwrap())).into()
    }
}

pub(super) const SUM: &str = "\
        .data
list:   .word 3, 1, 4, 1
total:  .word 0
        .text
main:   la   s0, list
        li   s1, 4
loop:   lw   a0, 0(s0)
        jal  add_up
        addi s0, s0, 4
        addi s1, s1, -1
        bnez s1, loop
        lw   a0, total
        li   a7, 1
        ecall
        li   a7, 93
        ecall

add_up: lw   t0, total
        add  t0, t0, a0
        sw   t0, total, t1
        ret
";

#[test]
fn it_steps_both_ways() {
    let mut it = Debugging::launch(&[("p.s", SUM)], json!({ "stopOnEntry": true }));
    let commands = [
        "configurationDone",
        "next",
        "next",
        "next",
        "stepIn",
        "next",
        "stepBack",
        "stepOut",
        "stepBack",
        "next",
    ];
    let lines = [
        "entry 5", "step 6", "step 7", "step 8", "step 18", "step 19", "step 18", "step 9", "step 8",
        "step 9",
    ];
    assert_eq!(commands.map(|command| it.go(command)), lines);
    assert_eq!(it.go("reverseContinue"), "entry 5");
    it.ask("stepIn", json!({ "threadId": 1, "granularity": "instruction" }));
    assert_eq!(
        (it.stop(), it.frames()[0]["instructionPointerReference"].take()),
        ("step 5".into(), json!("0x400004"))
    );
    assert_has(&it.response("stepOut", json!({ "threadId": 1 }))["message"], &["no subroutine"]);
    assert_eq!((it.go("continue"), it.output("stdout")), ("exit 9".into(), json!("9")));
    it.event("terminated");
    it.ask("disconnect", json!({}));
    assert_eq!(it.0.status(), 0);
}

#[test]
fn breakpoints_have_conditions_counts_and_logs() {
    let mut it = Debugging::launch(&[("p.s", SUM), ("other.s", "nop")], json!({}));
    let set = it.break_at("p.s", json!([{ "line": 1 }, { "line": 17, "condition": "a0 == 4" }, { "line": 9, "hitCondition": "% 2" },
        { "line": 10, "logMessage": "{s1} left" }, { "line": 99 }, { "line": 6, "condition": "a0 +" }, { "line": 6, "hitCondition": "x" }]));
    assert_eq!(each(&set, "/line"), ["5", "18", "9", "10", "null", "null", "null"]);
    assert_eq!(it.break_at("other.s", json!([{ "line": 1 }]))[0]["verified"], false);
    assert_eq!([it.go("configurationDone"), it.go("continue")], ["breakpoint 5", "breakpoint 9"]);
    assert_eq!([it.value("s1"), it.output("console")], ["3", "4 left\n"]);
    assert_eq!(it.go("continue"), "breakpoint 18");
    let frames = it.frames();
    assert_eq!([each(&frames, "/name"), each(&frames, "/line")], [["add_up", "main"], ["18", "8"]]);
    assert_eq!(frames[1]["source"]["path"], it.0.path("p.s"));
    // The count of one that stays goes on.
    it.break_at("p.s", json!([{ "line": 9, "hitCondition": "% 2" }]));
    assert_eq!((it.go("continue"), it.value("s1")), ("breakpoint 9".into(), json!("1")));
    it.break_at("p.s", json!([{ "line": 19 }]));
    assert_eq!((it.go("reverseContinue"), it.value("t0")), ("breakpoint 19".into(), json!("8")));
}

#[test]
fn data_instructions_and_functions_have_breakpoints() {
    let mut it = Debugging::at("p.s", SUM, 6);
    let id = it.ask("dataBreakpointInfo", json!({ "name": "total" }))["dataId"].take();
    it.ask(
        "setDataBreakpoints",
        json!({ "breakpoints": [{ "dataId": id, "accessType": "write", "condition": "[total] > 4" }] }),
    );
    assert_eq!((it.go("continue"), it.value("[total]")), ("data breakpoint 21".into(), json!("8")));
    assert_has(&it.output("console"), &["changes total from 4 to 8"]);
    assert_eq!(it.ask("dataBreakpointInfo", json!({ "name": "nothing" })).get("dataId"), Some(&Value::Null));
    it.ask("setDataBreakpoints", json!({ "breakpoints": [] }));
    it.ask("setFunctionBreakpoints", json!({ "breakpoints": [{ "name": "add_up" }] }));
    it.ask(
        "setInstructionBreakpoints",
        json!({ "breakpoints": [{ "instructionReference": "0x400010", "offset": -4 }] }),
    );
    assert_eq!(
        [it.go("continue"), it.go("continue")],
        ["instruction breakpoint 7", "function breakpoint 18"]
    );
}

#[test]
fn the_guest_reads_and_writes_in_the_debug_console() {
    let source = ".data\ns: .byte 0xc3, 0, 0xa9, 0\n.text\nla a0, s\nli a7, 4\necall\naddi a0, a0, 2\necall
        li a7, 5\necall\nmv t0, a0\necall\nadd a0, a0, t0\nli a7, 93\necall";
    let mut it = Debugging::launch(&[("p.s", source)], json!({}));
    it.ask("configurationDone", json!({}));
    it.0.take(|message| message["body"]["category"] == "console");
    assert_eq!(it.output("stdout"), "é");
    it.typed("40");
    it.typed("input 2");
    assert_eq!(it.stop(), "exit 42");
    let mut it = Debugging::launch(
        &[("p.s", source), ("in.txt", "5\n6\n")],
        json!({ "stdin": "in.txt", "noDebug": true }),
    );
    it.break_at("p.s", json!([{ "line": 5 }]));
    assert_eq!(it.go("configurationDone"), "exit 11");
}

#[test]
fn commands_work_in_the_debug_console() {
    let mut it = Debugging::at("p.s", SUM, 12);
    assert_eq!([it.typed("s1 + 2"), it.typed("print s1")], ["2", "s1 = 0"]);
    assert_has(&it.typed("x/4dw list"), &["3 1 4 1"]);
    it.typed("who total");
    it.event("continued");
    assert_eq!(it.stop(), "step 20");
    it.typed("break 13");
    assert_eq!(it.event("breakpoint")["breakpoint"]["line"], 13);
    it.typed("c");
    assert_eq!(it.stop(), "breakpoint 13");
    it.typed("delete");
    assert_eq!(it.event("breakpoint")["reason"], "removed");
    assert_eq!(
        it.response("evaluate", json!({ "expression": "nonsense", "context": "repl" }))["success"],
        false
    );
}

#[test]
fn faults_and_findings_are_exceptions() {
    let source = "li t0, 1\nadd t1, t0, t2\nlw t1, 0(t0)\n";
    for (arguments, filters) in [(json!({ "check": true }), json!([])), (json!({}), json!(["check"]))] {
        let mut it = Debugging::launch(&[("p.s", &format!("{source}ecall"))], arguments);
        it.ask("setExceptionBreakpoints", json!({ "filters": filters }));
        assert_eq!(it.go("configurationDone"), "exception 3");
        assert_has(&it.ask("exceptionInfo", json!({ "threadId": 1 }))["description"], &["t2"]);
    }
    let mut it = Debugging::launch(&[("p.s", source)], json!({ "machine": "riscv32" }));
    assert_eq!(
        [it.go("configurationDone"), it.go("next"), it.go("stepBack"), it.go("continue")],
        ["exception 3", "exception 3", "step 2", "exception 3"]
    );
    assert_eq!(it.ask("exceptionInfo", json!({ "threadId": 1 }))["exceptionId"], "fault");
    assert_eq!(it.go("continue"), "exit 70");
}

#[test]
fn it_can_be_paused_and_stopped_at_its_end() {
    let mut it = Debugging::launch(&[("p.z80", "loop: jr loop")], json!({}));
    it.ask("configurationDone", json!({}));
    assert_eq!(it.go("pause"), "pause 1");
    it.ask("continue", json!({ "threadId": 1 }));
    // Waiting closes the adapter's input.
    assert_eq!(it.0.status(), 0);
    let mut it = Debugging::launch(&[("p.s", SUM)], json!({}));
    it.ask("setExceptionBreakpoints", json!({ "filters": ["end"] }));
    assert!(it.go("configurationDone").starts_with("end "));
    assert_eq!([it.go("stepBack"), it.go("stepBack")], ["step 16", "step 15"]);
}

#[test]
fn launch_takes_settings_and_arguments_and_says_what_is_wrong() {
    let source = "addi a0, a0, N\nli a7, 93\necall\n";
    let mut it = Debugging::launch(
        &[("p.s", source)],
        json!({ "defines": { "N": 40 }, "args": ["a", "-b"], "seed": 1, "delay_slot": true }),
    );
    assert_eq!(it.go("configurationDone"), "exit 42");
    assert_has(&it.output("console"), &["`delay_slots`"]);
    let mut it = Debugging::initialized(&[("p.s", source)]);
    for (arguments, cause) in [
        (json!({ "program": "p.s" }), "p.s:1:14: error: `N` is not defined"),
        (json!({ "program": "q.s" }), "q.s"),
        (json!({ "program": "p.s", "machine": "vax" }), "vax"),
        (json!({ "program": "p.s", "mhz": "fast" }), "mhz"),
        (json!({ "program": "p.s", "stopOnEntry": 1 }), "wrong arguments"),
    ] {
        assert_has(&it.response("launch", arguments)["message"], &[cause]);
    }
    for bytes in ["Content-Length: 3\r\n\r\n{x}", "Content-Length: 2\r\n\r\n[]", "Nonsense\r\n\r\n"] {
        it.0.write(bytes);
        assert_eq!(it.0.take(|message| message["request_seq"] == 0)["success"], false);
    }
    assert_eq!(it.response("next", json!({}))["success"], false);
    it.ask("launch", json!({ "program": "p.s", "defines": { "N": 1 } }));
}

#[test]
fn a_panel_is_shown_the_screen_and_the_models() {
    let source = "# @screen unit=8 width=16 height=16 base=0x10010000\nli t0, 0xffff0000\nwait: lw t1, (t0)\nbeqz t1, wait
        lw t1, 4(t0)\nli t2, 0x10010000\nsw t1, 4(t2)\nli a7, 10\necall";
    let mut it = Debugging::launch(
        &[("p.s", source)],
        json!({ "panel": true, "pipeline": "default", "stopOnEntry": true }),
    );
    it.go("configurationDone");
    assert_eq!(it.event("asmlab/screen")["frame"]["runs"], json!([[4, 0]]));
    it.event("asmlab/models");
    it.ask("asmlab/cycles", json!({ "count": 3 }));
    it.stop();
    assert_eq!(it.event("asmlab/models")["hardware"]["pipeline"]["cycle"], 3);
    it.ask("continue", json!({ "threadId": 1 }));
    it.ask("asmlab/control", json!({ "control": { "hold": "a" } }));
    assert_eq!(
        (it.stop(), it.event("asmlab/screen")["frame"]["runs"].take()),
        ("exit 0".into(), json!([[1, 0], [1, 97], [2, 0]]))
    );
}
