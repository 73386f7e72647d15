//! `asmlab handout`.

use serde_json::Value;

use super::{holding, text};
use crate::support::Folder;

const SOLUTION: &str = "\
.data
name: .asciz \"out.bin\"
kept: .word 0, 0
.text
main: li a7, 5\necall\njal triple\nli a7, 1\necall
li t0, 0x10040000\nsw a0, 0(t0)
la a0, name\nli a1, 1\nli a7, 1024\necall\nla a1, kept\nli a2, 4\nli a7, 64\necall
li a0, 0xe9\nli a7, 11\necall\nli a0, 3\nli a7, 93\necall
.include \"factor.inc\"
triple: li t0, FACTOR\nmul a0, a0, t0\nla t1, kept\nsw a0, 0(t1)\nfcvt.s.w fa0, a0\nret
";
const SPEC: &str = r#"# The hidden test uses 31337.
version = 1
program = "p.s"
reference = "solution.s"
includes = ["factor.inc"]
[defaults]
max_steps = 1000
[[test]]
name = "from a file"
input_file = "open.txt"
[[test]]
name = "drawn and written"
input = 77
screen = "unit=1 width=4 height=2 base=0x10040000"
same = ["screen", "written"]
[[test]]
name = "rows"
points = 6
partial = true
hidden = "{secret}"
call = "triple"
set = { a0 = "{n}" }
same = ["a0", "fa0", "kept:2 words"]
columns = ["n", "secret"]
rows = [[0, false], [-5, false], [424242, true]]
[[test]]
name = "random"
random.n = { from = 1, to = 99 }
count = 3
input = "{n}"
same = ["output_words"]
[[test]]
name = "classified"
hidden = true
input_file = "closed.txt"
"#;

fn teacher() -> Folder {
    holding(&[
        ("p.test.toml", SPEC),
        ("solution.s", SOLUTION),
        ("factor.inc", ".eqv FACTOR 3\n"),
        ("open.txt", "4\n"),
        ("closed.txt", "31337\n"),
    ])
}

fn verdicts(report: &Value) -> Vec<(Value, Value)> {
    let open = report["suites"][0]["tests"].as_array().unwrap().iter().filter(|test| test["hidden"] == false);
    open.map(|test| (test["name"].clone(), test["status"].clone())).collect()
}

#[test]
fn a_handout_gives_the_verdicts_of_grading() {
    let folder = teacher();
    folder.asmlab("handout p.test.toml -o out").succeeded();
    let right = text(&folder, "solution.s");
    let programs = [
        (right.clone(), 4),
        (right.replace("mul a0", "add a0"), 0),
        (right.replace("sw a0, 0(t0)", "nop"), 3),
        (right.replace("li a2, 4", "li a2, 3"), 3),
        (right.replace("fcvt.s.w fa0, a0", "nop"), 3),
        (right.replace("0xe9", "0xe8"), 2),
        (right.replace("li a0, 3", "li a0, 0"), 3),
    ];
    for (program, passed) in programs {
        folder.write("out/p.s", &program);
        folder.asmlab("test out --format json -o theirs.json");
        folder.asmlab("test p.test.toml --program out/p.s --format json -o ours.json");
        let theirs = folder.json("theirs.json");
        assert_eq!(verdicts(&theirs), verdicts(&folder.json("ours.json")));
        assert_eq!(theirs["passed"], passed, "{program}");
    }
}

#[test]
fn a_handout_holds_nothing_hidden() {
    let folder = teacher();
    folder.asmlab("handout p.test.toml -o out").succeeded();
    assert!(["solution.s", "closed.txt"].iter().all(|name| !folder.path("out").join(name).exists()));
    let spec = text(&folder, "out/p.test.toml");
    for secret in ["31337", "424242", "classified", "solution", "closed", "secret"] {
        assert!(!spec.contains(secret), "{secret} is in\n{spec}");
    }

    // A test that becomes hidden takes its files with it.
    folder.write(
        "p.test.toml",
        SPEC.replace("input_file = \"open.txt\"", "input_file = \"open.txt\"\nhidden = true"),
    );
    folder.asmlab("handout p.test.toml -o out").succeeded();
    assert!(!folder.path("out/open.txt").exists());
}

#[test]
fn no_handout_replaces_the_spec_or_gives_away_the_solution() {
    let folder = teacher();
    folder.asmlab("handout p.test.toml -o .").ended(2, "");
    assert_eq!(text(&folder, "p.test.toml"), SPEC);
    folder.write("p.test.toml", SPEC.replace("input = 77", "input = 77\nfiles_from = ['solution.s']"));
    folder.asmlab("handout p.test.toml -o out").ended(2, "which is the reference solution");
}

#[test]
fn a_handout_has_floats_as_floats_and_other_bytes_in_files() {
    let solution = ".data\nx: .float 0\n.text\nli a7, 5\necall\nfcvt.s.w fa0, a0\nfcvt.d.w fa1, a0\nfsqrt.s fa0, fa0\n\
        fsw fa0, x, t0\nli a7, 11\necall\n";
    let spec = "version=1\nprogram='p.s'\nreference='solution.s'\n[[test]]\ncolumns=['n']\nrows=[[2],[-23]]\ninput='{n}'\n\
        same=['output','output_words','fa0','fa1','x:1 floats']\n";
    let folder = holding(&[("p.test.toml", spec), ("solution.s", solution)]);
    folder.asmlab("handout p.test.toml -o out").succeeded();
    let copy = text(&folder, "out/p.test.toml");
    for part in ["fa0 = \"1.4142135f\", fa1 = 2.0", "floats = [1.4142135]", "\"0xffffffff7fc00000\""] {
        assert!(copy.contains(part) && copy.is_ascii(), "{copy}");
    }
    assert_eq!(folder.read("out/expected/1-2-words.txt"), [0xe9]);
}

#[test]
fn the_command_in_a_students_feedback_fails_the_same_case_in_the_handout() {
    let spec = "version=1\nmachine='riscv32'\nprogram='p.s'\n[defaults]\nhidden='{secret}'\noutput='{n}'\ncolumns=['n','secret']\n\
        [[test]]\nname='open'\nrows=[[42,true],[42,false],[7,false],[42,false]]\n\
        [[test]]\nname='shut'\nrows=[[42,false],[8,true]]\n";
    let folder = holding(&[("lab.toml", spec), ("class/adamsada_101_9001_mine.s", super::RIGHT)]);
    folder.asmlab("grade lab.toml class").succeeded();
    let feedback = text(&folder, "grades/feedback/adamsada.txt");
    let commands: Vec<_> = feedback.lines().filter_map(|it| it.split("reproduce: asmlab ").nth(1)).collect();
    assert_eq!(commands, ["test lab.test.toml --only open --case 2"]);
    folder.asmlab("handout lab.toml").succeeded();
    let student =
        holding(&[("lab.test.toml", &text(&folder, "handout/lab.test.toml")), ("p.s", super::RIGHT)]);
    assert!(student.asmlab(commands[0]).ended(1, "").stdout.contains("should be `7`"));
}

#[test]
fn a_spec_and_its_handout_are_told_apart_by_their_paths() {
    let folder =
        holding(&[("p.test.toml", &format!("title='Lab'\n{}", super::ASKS_42)), ("p.s", super::RIGHT)]);
    folder.asmlab("handout p.test.toml").succeeded();
    let report = folder.asmlab("test p.test.toml handout/p.test.toml").ended(1, "").stdout;
    assert!(report.contains("ok     Lab (p.test.toml): 1 passed"), "{report}");
    assert!(report.starts_with("FAILED Lab (handout/p.test.toml): there is no program"), "{report}");
}
