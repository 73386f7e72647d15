//! The browser's calls, made natively on a clock that stands still.

use std::time::Duration;

use asmlab_browser::{Runtime, answer_book, answer_playground};
use serde_json::{Value, json};

fn project(machine: &str, text: &str) -> Value {
    json!({ "machine": machine, "files": [{ "name": "p", "text": text }] })
}

struct Page(Runtime);

impl Page {
    fn new() -> Self {
        Self(Runtime::new(|| Duration::ZERO, || 0))
    }

    fn running(machine: &str, text: &str) -> Self {
        let mut page = Self::new();
        let started = page.call("start", json!({ "project": project(machine, text), "checks": false }));
        assert_eq!(started, json!({ "session": 1, "diagnostics": [] }));
        page
    }

    fn call(&mut self, name: &str, mut request: Value) -> Value {
        request["session"] = 1.into();
        let answer = [answer_book, answer_playground]
            .iter()
            .find_map(|answer| answer(&mut self.0, name, &request.to_string()));
        serde_json::from_str(&answer.unwrap().unwrap()).unwrap()
    }

    fn colours(&mut self, machine: &str, text: &str) -> String {
        let highlights = self.call("highlight", json!({ "machine": machine, "text": text }));
        let units: Vec<u16> = text.encode_utf16().collect();
        let described = highlights.as_array().unwrap().iter().map(|piece| {
            let [from, to] = ["from", "to"].map(|end| piece[end].as_u64().unwrap() as usize);
            format!("{} {}", piece["kind"].as_str().unwrap(), String::from_utf16(&units[from..to]).unwrap())
        });
        described.collect::<Vec<_>>().join("|")
    }

    fn advance(&mut self) -> (Value, String) {
        (self.call("advance", json!({})), String::from_utf8(self.0.take_output(1)).unwrap())
    }
}

#[test]
fn offsets_count_utf16_units() {
    let (text, mut page) = ("; 😀\nx: ld a,'é' ;c\n ex af,af' ;'\n jp y", Page::new());
    let expected = "comment ; 😀|label x|instruction ld|register a|string 'é'|comment ;c|instruction ex|register af|register af|comment ;'|instruction jp";
    assert_eq!(page.colours("z80", text), expected);
    let problems = page.call("check", json!({ "project": project("z80", "nop ; 😀\njp y") }));
    assert_eq!(problems[0]["place"], json!({ "file": "p", "from": 12, "to": 13 }));
}

#[test]
fn a_line_is_echoed_and_edited_and_a_character_needs_no_enter() {
    let mut page = Page::running(
        "riscv32",
        "li a7, 5\necall\nmv s0, a0\nli a7, 12\necall\nsub a0, a0, s0\nli a7, 93\necall",
    );
    assert_eq!(page.advance().0["needsInput"], true);
    page.call("type", json!({ "keys": "19\x7f\x1b[15~0\r" }));
    assert_eq!(page.advance().1, "19\x08 \x080\n");
    page.call("type", json!({ "keys": "a" }));
    let (slice, output) = page.advance();
    assert_eq!((&slice["ending"]["summary"], output.as_str()), (&json!("Exited with status 87"), "a"));
}

#[test]
fn a_sleep_is_left_to_the_page_and_a_frame_is_sent_only_when_it_changes() {
    let source = "# @screen width=2 height=1\nli t0, 0x10010004\nli t1, 0x123456\nsw t1, (t0)\nli a0, 35\nli a7, 32\necall";
    let mut page = Page::running("riscv32", source);
    let (first, second) = (page.advance().0, page.advance().0);
    assert_eq!((&first["frame"]["columns"], &second["frame"]), (&json!(2), &Value::Null));
    assert_eq!(page.0.frame_cells(1), [0, 0, 0, 255, 0x12, 0x34, 0x56, 255]);
    assert_eq!([first, second].map(|slice| slice["waitMs"].as_f64().unwrap().round()), [20.0, 35.0]);
}

#[test]
fn a_step_is_one_instruction_and_memory_is_found_by_label_register_or_number() {
    let mut page = Page::running("z80", "ld hl,text+1\nhalt\ntext: db 'ab'");
    page.call("step", json!({}));
    let snapshot = page.call("inspect", json!({}));
    assert_eq!([&snapshot["steps"], &snapshot["cycles"], &snapshot["next"]["line"]], [1, 10, 2]);
    for (at, address, bytes) in
        [("", 4, json!([97, 98])), ("HL", 5, json!([98, 0])), ("0ffffh", 0xffff, json!([0, null]))]
    {
        assert_eq!(
            page.call("memory", json!({ "at": at, "length": 2 })),
            json!({ "address": address, "bytes": bytes })
        );
    }
    assert_eq!(page.call("memory", json!({ "at": "gone", "length": 2 })), Value::Null);
}

#[test]
fn a_card_is_read_only_when_it_is_wanted_and_a_halt_can_be_taken_back() {
    let mut page = Page::running("cardiac", "ADDRESS CONTENTS\n10 050\n11 150\n12 550\n13 910");
    assert_eq!(page.advance().0["needsInput"], true);
    page.call("deal", json!({ "cards": ["-7", "8"] }));
    let (slice, output) = page.advance();
    assert_eq!((&slice["ending"]["resumable"], output.as_str()), (&json!(true), "-007\n"));
    let machine = page.call("inspect", json!({}))["cardMachine"].take();
    assert_eq!([&machine["bug"], &machine["cardsRead"]], [10, 1]);
    assert_eq!([&machine["accumulator"], &machine["cells"][50]], ["-007", "-007"]);
    assert_eq!(machine["cells"][51], Value::Null);

    page.call("deal", json!({ "cards": ["1", "9"] }));
    page.call("resume", json!({}));
    assert_eq!(page.advance().1, "009\n");
}

#[test]
fn a_listing_is_comment_but_for_its_addresses_and_words() {
    let highlights =
        Page::new().call("highlight", json!({ "machine": "cardiac", "text": "Add é\n10\t-001 2 ADD" }));
    let span = |from, to, kind| json!({ "from": from, "to": to, "kind": kind });
    let expected =
        [span(0, 5, "comment"), span(6, 8, "label"), span(10, 13, "number"), span(13, 19, "comment")];
    assert_eq!(highlights, json!(expected));
}

#[test]
fn every_example_assembles_and_every_machine_has_help() {
    let mut page = Page::new();
    let examples = page.call("examples", json!({ "texts": {} }));
    assert_eq!(
        examples.as_array().unwrap().len(),
        asmlab_registry::EXAMPLES.iter().filter(|example| !example.is_book()).count()
    );
    for example in examples.as_array().unwrap() {
        assert_eq!(page.call("check", json!({ "project": example })), json!([]));
    }
    for machine in page.call("machines", json!({})).as_array().unwrap() {
        let words = page.call("help", json!({ "machine": machine["name"], "text": "\nx: ADD", "line": 2 }));
        let usage = words[0]["forms"][0][0].as_str().unwrap().to_lowercase();
        assert_eq!((usage.split([' ', '.']).next(), &words[0]["from"]), (Some("add"), &json!(3)));
    }
}

#[test]
fn lisp_has_colours_and_help_of_its_own() {
    let (text, mut page) = ("; a\n(define (add n) #| é\n(if |# (if (zero? n) None -1))", Page::new());
    let expected = "comment ; a|directive define|label add|comment #| é|comment (if |#|instruction if|\
                    instruction zero?|register None|number -1";
    assert_eq!(page.colours("gcc", text), expected);
    let words = page.call("help", json!({ "machine": "gcc", "text": "(add (zero? n))", "line": 1 }));
    assert_eq!((&words[0]["from"], &words[0]["to"]), (&json!(6), &json!(11)));
}

#[test]
fn a_game_says_which_parts_it_lacks_or_has_too_many_of() {
    let messages = |names: &[&str]| {
        let files: Value = names.iter().map(|name| json!({ "name": name, "text": "hlt" })).collect();
        let project = json!({ "machine": "lambdaman", "files": files });
        let started = Page::new().call("startGame", json!({ "project": project, "steered": false }));
        assert_eq!(started["session"], Value::Null);
        let message = |it: &Value| it["message"].as_str().unwrap().split(':').next().unwrap().to_owned();
        started["diagnostics"].as_array().unwrap().iter().map(message).collect::<Vec<_>>()
    };
    assert_eq!(
        messages(&["notes"]),
        ["the game has no ghost", "the game has no map", "Lambda-Man has no program"]
    );
    assert_eq!(
        messages(&["a.ghc", "b.ghc", "c.ghc", "d.ghc", "e.GHC"])[0],
        "a game has at most 4 .ghc files, not 5"
    );
}
