//! `--check` and `--profile`.

use std::fs;

use serde_json::{Value, json};

use crate::support::{EXIT, Folder, in_repository};

/// The lines whose comment is one word, with that word.
fn marks(source: &str) -> Vec<(usize, &str)> {
    let comments =
        (1..).zip(source.lines()).filter_map(|(number, line)| Some((number, line.rsplit_once(['#', ';'])?)));
    comments
        .filter(|(_, (code, _))| !code.is_empty())
        .map(|(number, (_, word))| (number, word.trim()))
        .filter(|(_, word)| !word.contains(','))
        .collect()
}

#[test]
fn each_typical_mistake_gets_its_finding_once_with_its_causes() {
    let (folder, mut kinds) = (Folder::new(), Vec::new());
    for path in in_repository("tests/cases/mistakes").read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let (name, source) =
            (path.file_name().unwrap().to_str().unwrap(), fs::read_to_string(&path).unwrap());
        folder.write(name, &source);
        let ran = folder.asmlab(&format!("run {name} --check --max-steps 2000 --report r.json"));
        let report = folder.json("r.json");
        let [finding] = &report["findings"].as_array().unwrap()[..] else {
            panic!("{name}:\n{}", ran.stderr)
        };
        let line = |place: &Value| place["line"].as_u64().unwrap() as usize;
        let mut found = vec![(line(&finding["place"]), finding["kind"].as_str().unwrap())];
        found.extend(finding["causes"].as_array().unwrap().iter().map(|cause| (line(cause), "cause")));
        found.sort_unstable();
        assert_eq!(found, marks(&source), "{name}");
        for part in ["message", "help"] {
            assert!(ran.stderr.contains(finding[part].as_str().unwrap()), "{name}:\n{}", ran.stderr);
        }
        kinds.push(finding["kind"].to_string());
    }
    assert!(kinds.len() >= 20);
    kinds.sort_unstable();
    kinds.dedup();
    assert_eq!(kinds.len(), 9, "{kinds:?}");
}

#[test]
fn the_examples_have_no_findings() {
    let ran = Folder::new().asmlab(&format!("test --check {}", in_repository("examples").display()));
    assert!(ran.status == 0 && ran.stdout.contains("mips/snake.test.toml"), "{}", ran.stdout);
}

#[test]
fn usual_idioms_are_no_findings() {
    let folder = Folder::new();
    for (name, source) in [
        ("clear.s", "xor t0, t0, t0\nadd a0, t0, t0\nlw a1, count\n.data\ncount: .space 4"),
        ("mask.s", "andi t0, t0, 0\nand t1, t1, zero\nadd a0, t0, t1"),
        ("mask.mips", "andi $t0, $t0, 0\nand $t1, $zero, $t1\nadd $a0, $t0, $t1"),
        ("result.s", "li a0, 1\njal same\nmv s0, a0\nli a7, 10\necall\nsame: ret"),
        ("by_hand.s", "la ra, back\nj work\nback: li a7, 10\necall\nwork: ret"),
        ("screen.s", "# @screen base=0x10040000\nli t0, 0x10040000\nlw t1, 8(t0)\nsw t1, 0(t0)"),
        ("jump.z80", " call go\n halt\ngo: ld hl, there\n push hl\n ret\nthere: xor a\n or a\n ret"),
        (
            "inline.z80",
            " call take\n db 7\n halt\ntake: ex (sp), hl\n ld a, (hl)\n inc hl\n ex (sp), hl\n ret",
        ),
        ("saves.z80", " call keep\n halt\nkeep: push bc\n push ix\n exx\n exx\n pop ix\n pop bc\n ret"),
        (
            "frame.x68",
            "start bsr f\n simhalt\nf link a6,#-4\n movem.l d0-d3/a2,-(sp)\n clr.l -4(a6)\n movem.l (sp)+,d0-d3/a2\n unlk a6\n rts\n end start",
        ),
    ] {
        folder.write(name, source);
        assert_eq!(folder.asmlab(&format!("run --check {name}")).succeeded().stderr, "", "{name}");
    }
}

#[test]
fn a_finding_changes_neither_the_output_nor_the_status() {
    let folder = Folder::with("li a0, 'x'\nli a7, 11\necall\naddi a0, t3, 3\nli a7, 93\necall");
    let ran = folder.asmlab("run p.s --check").ended(3, "`t3` is used, but was never set");
    assert!(ran.stdout == "x" && ran.stderr.starts_with("\nwarning:"), "{ran:?}");
    assert_eq!(folder.asmlab("run p.s").stderr, "");
}

#[test]
fn a_spec_can_hold_a_subroutine_to_the_conventions() {
    let folder = Folder::with("good: add a0, a0, a1\nret\nbad: add s1, a0, a1\nmv a0, s1\nret");
    let test = |name: &str, check: bool| {
        format!(
            "[[test]]\nname = '{name} {check}'\ncall = '{name}'\ncheck = {check}\nset = {{ a0 = 2, a1 = 3 }}\nregisters = {{ a0 = 5 }}\n"
        )
    };
    folder.write(
        "p.test.toml",
        format!(
            "version = 1\nprogram = 'p.s'\n{}",
            test("good", true) + &test("bad", false) + &test("bad", true)
        ),
    );
    let ran = folder.asmlab("test").ended(1, "");
    assert!(
        ran.stdout.contains("bad true: check: `bad` returns without restoring the saved register `s1`"),
        "{ran:?}"
    );
    assert!(ran.stdout.contains("2 passed, 1 failed"), "{ran:?}");
}

#[test]
fn a_profile_counts_recursion_once_and_each_line_whole() {
    // `down` runs 8 instructions for each of 2 and 1, and 2 for 0. `la` is two.
    let down = "down: beqz a0, done\naddi sp, sp, -4\nsw ra, (sp)\naddi a0, a0, -1\njal down\nlw ra, (sp)\naddi sp, sp, 4\ndone: ret";
    let folder = Folder::with(format!("main: la t0, main\nli a0, 2\njal down{EXIT}{down}"));
    let ran = folder.asmlab("run p.s --profile --report r.json").ended(0, "profile: 24 steps");
    let profile = &folder.json("r.json")["profile"];
    let subroutines = json!([
        { "name": "down", "calls": 3, "own": 18, "total": 18 },
        { "name": "main", "calls": 1, "own": 6, "total": 24 },
    ]);
    assert_eq!(profile["subroutines"], subroutines);
    assert_eq!(
        profile["lines"][0],
        json!({ "place": { "file": "p.s", "line": 6 }, "address": 0x40_0018, "runs": 3, "cost": 3 })
    );
    assert!(profile["lines"].as_array().unwrap().contains(
        &json!({ "place": { "file": "p.s", "line": 1 }, "address": 0x40_0000, "runs": 1, "cost": 2 })
    ));
    assert!(ran.stdout.is_empty() && ran.stderr.contains("p.s:6   down: beqz a0, done"), "{ran:?}");
}

#[test]
fn a_profile_counts_t_states_on_the_z80() {
    let folder = Folder::new();
    folder.write("p.z80", " call wait\n halt\nwait: ld b, 3\nagain: djnz again\n ret");
    // By Zilog's manual: 17 and 4; then 7, twice 13, 8 and 10.
    folder.asmlab("run p.z80 --profile --report r.json").ended(0, "profile: 72 T-states");
    let profile = &folder.json("r.json")["profile"];
    assert_eq!(profile["subroutines"][0], json!({ "name": "wait", "calls": 1, "own": 51, "total": 51 }));
    assert_eq!(
        profile["lines"][0],
        json!({ "place": { "file": "p.z80", "line": 4 }, "address": 6, "runs": 3, "cost": 34 })
    );
}
