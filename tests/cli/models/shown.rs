//! What `asmlab run` shows of the models, reports of them, and says about their settings.

use serde_json::json;

use super::asmlab;
use crate::support::Folder;

/// It runs 3 + 4 * 5 + 3 instructions, stalls after each of 4 loads, and takes its branch 3 times.
const SUM: &str = "\
.data
list: .word 3, 1, 4, 1
.text
la a0, list
li a1, 4
loop: lw t0, 0(a0)
add t1, t1, t0
addi a0, a0, 4
addi a1, a1, -1
bnez a1, loop
mv a0, t1
li a7, 1
ecall
";

fn shown(source: &str, flags: &str) -> String {
    asmlab(&Folder::with(source), &format!("run p.s {flags}")).succeeded().stderr
}

#[track_caller]
fn assert_shows(source: &str, flags: &str, parts: &[&str]) {
    let shown = shown(source, flags);
    parts.iter().for_each(|part| assert!(shown.contains(part), "no {part:?} in\n{shown}"));
}

#[test]
fn a_diagram_comes_before_the_summary_and_the_costliest_lines() {
    let expected = "
line                      4   5   6   7   8   9   10  11  12  13  14  15  16
   6  lw t0, 0(a0)        IF  ID  EX  MEM WB
   7  add t1, t1, t0          IF  ID  --  EX  MEM WB  waits for t0, which line 6 loads
   8  addi a0, a0, 4              IF  --  ID  EX  MEM WB
   9  addi a1, a1, -1                     IF  ID  EX  MEM WB
  10  bne a1, zero, loop                      IF  ID  EX  MEM WB
  11  add a0, zero, t1                            IF  ID  xx  thrown away: the branch at line 10 is taken
  12  addi a7, zero, 1                                IF  xx  thrown away: the branch at line 10 is taken
   6  lw t0, 0(a0)                                        IF  ID  EX  MEM WB

      -- stays in its stage    xx is thrown away

pipeline (forwarding, branches decided in EX)
  40 cycles for 26 instructions (CPI 1.54)
  4 stalls (4 for operands), 6 flushed, 4 to fill the pipeline

  stalls  flushed  runs  line
       0        6     4  p.s:10  bnez a1, loop   is taken, so what follows is thrown away
       4        0     4  p.s:7   add t1, t1, t0  waits for t0, which line 6 loads
";
    for stretch in ["loop+6", "4..9", "4+6", "p.s:6+6", "loop@1+6"] {
        assert_eq!(shown(SUM, &format!("--diagram {stretch}")), expected, "{stretch}");
    }
}

#[test]
fn a_diagram_is_unasked_only_for_a_short_run() {
    assert!(!shown(SUM, "--pipeline default").contains("MEM WB"));
    assert_shows("li t0, 1\nli t1, 2", "--pipeline default", &["IF  ID  EX  MEM WB", "6 cycles"]);
    assert_shows(SUM, "--diagram loop@5", &["the run never came to the start of the diagram"]);
    // Each round takes 8 cycles, and the first starts in cycle 4.
    assert_shows(SUM, "--diagram loop@3+1", &["  20  21  22  23  24\n"]);
}

#[test]
fn each_kind_of_lost_cycle_has_its_words() {
    let calls = "jal f\nli a7, 10\necall\nf: mul t0, t0, t0\nfdiv.s f0, f0, f0\nret";
    let handler =
        "la t0, h\ncsrw t0, utvec\ncsrsi ustatus, 1\nj bad\nnop\nbad: lw t0, 1(zero)\nh: li a7, 10\necall";
    let overflow = "lui $t0, 0x7fff\nadd $t0, $t0, $t0\nnop\n.ktext 0x80000180\nli $v0, 10\nsyscall";
    let likely = "main: bnel $0, $0, main\nnop\nli $v0, 10\nsyscall";
    for (source, flags, parts) in [
        (SUM, "--pipeline forwarding=off", &["waits for a0, which the auipc of line 4 computes"][..]),
        (SUM, "--pipeline textbook", &["waits for a1, which line 9 computes"]),
        (
            SUM,
            "--pipeline ripes",
            &["waits for the instructions before it to finish", "2 for system instructions"],
        ),
        (
            SUM,
            "--dcache penalty=10",
            &["waits 10 cycles for a miss in the data cache", "... cycles in which"],
        ),
        (SUM, "--icache penalty=1", &["waits 1 cycle for a miss in the code cache"]),
        (
            SUM,
            "--predictor 1-bit",
            &["line 10 is taken, against the guess", "line 10 is not taken, against the guess"],
        ),
        (
            calls,
            "--pipeline 'mul=3 fdiv=4'",
            &["takes 3 cycles in EX", "takes 4 cycles", "line 1 jumps", "mul=3, fdiv=4)"],
        ),
        // A jump loses 2 cycles, and the instruction that traps in MEM loses 4 with those behind it.
        (
            handler,
            "",
            &[
                "line 4 jumps",
                "a trap is taken at line 6",
                "0        4     0  p.s:6",
                "0        2     1  p.s:4",
            ],
        ),
        (overflow, "", &["a trap is taken at line 2", "3 flushed"]),
        (
            likely,
            "--dialect spim --delay-slots",
            &["line 1 is not taken, and skips its delay slot", "1 flushed"],
        ),
    ] {
        assert_shows(source, &format!("--diagram 1..40 {flags}"), parts);
    }
}

#[test]
fn a_line_gives_all_its_reasons_with_the_costliest_first() {
    let shown = shown(SUM, "--pipeline forwarding=off");
    let rows = Vec::from_iter(shown.lines().skip_while(|line| !line.contains("p.s:10")).take(2));
    assert!(
        rows[0].ends_with("waits for a1, which line 9 computes") && rows[0].contains(" 8        6 "),
        "{shown}"
    );
    assert_eq!(rows[1].trim(), "is taken, so what follows is thrown away");
}

#[test]
fn caches_and_a_predictor_have_tables_of_data_and_branches() {
    let expected = "
dcache (64 bytes: 8 sets, 1 way, 8 bytes in a line)
  4 accesses, 2 hits (50.0%)
  2 misses (2 compulsory), 0 writebacks
predictor (rars, entries=16, history=1)
  4 branches, 2 right (50.0%), 2 wrong

  data misses  wrong  runs  line
            2      0     4  p.s:6   loop: lw t0, 0(a0)
            0      2     4  p.s:10  bnez a1, loop

  misses  compulsory  capacity  conflict  accesses   hits  data
       2           2         0         0         4  50.0%  list

  wrong  runs  taken  right  branch
      2     4      3  50.0%  p.s:10  bne a1, zero, loop
";
    assert_eq!(shown(SUM, "--dcache 'rars line=8' --predictor rars"), expected);
}

#[test]
fn the_report_has_an_object_for_each_model_that_is_on() {
    let folder = Folder::with(SUM);
    let flags = "--pipeline default --dcache line=8 --icache line=64 --l2cache line=64 --predictor backward";
    assert_eq!(asmlab(&folder, &format!("run p.s --report r.json {flags}")).succeeded().stdout, "9");
    let (report, place) = (folder.json("r.json"), |line| json!({ "file": "p.s", "line": line }));
    let lines = json!([
        { "place": place(7), "stalls": 4, "flushed": 0, "reason": "waits for t0, which line 6 loads" },
        { "place": place(10), "stalls": 0, "flushed": 2, "reason": "is guessed wrong, so what follows is thrown away" },
    ]);
    assert_eq!(
        report["pipeline"],
        json!({ "cycles": 36, "instructions": 26, "stalls": 4, "flushed": 2, "lines": lines })
    );
    let cache = |accesses: u64, misses: u64, mut more: serde_json::Value| {
        let counts = [accesses, accesses - misses, misses, misses, 0, 0];
        for (field, count) in
            ["accesses", "hits", "misses", "compulsory", "capacity", "conflict"].iter().zip(counts)
        {
            more[field] = count.into();
        }
        more
    };
    let (lines, labels) =
        ([cache(4, 2, json!({ "place": place(6) }))], [cache(4, 2, json!({ "name": "list" }))]);
    assert_eq!(report["dcache"], cache(4, 2, json!({ "writebacks": 0, "lines": lines, "labels": labels })));
    assert_eq!(
        report["icache"],
        cache(26, 1, json!({ "writebacks": 0, "lines": [{ "place": place(4), "misses": 1 }] }))
    );
    assert_eq!(report["l2cache"], cache(3, 2, json!({ "writebacks": 0 })));
    let lines = json!([{ "place": place(10), "address": 0x40_001c, "runs": 4, "taken": 3, "wrong": 1 }]);
    assert_eq!(
        report["predictor"],
        json!({ "branches": 4, "right": 3, "wrong": 1, "jumps": 0, "wrong_jumps": 0, "lines": lines })
    );

    asmlab(&folder, "run p.s --report plain.json --pipeline off").succeeded();
    let plain = folder.json("plain.json");
    assert!(
        ["pipeline", "dcache", "icache", "l2cache", "predictor"].iter().all(|it| plain.get(it).is_none())
    );
}

#[test]
fn a_bad_setting_is_named() {
    let folder = Folder::with(SUM);
    for (flags, message) in [
        ("--pipeline ripse", "in `pipeline`, there is no preset `ripse`: did you mean `ripes`?"),
        ("--pipeline forwardng=off", "unknown key `forwardng`: did you mean `forwarding`?"),
        ("--pipeline forwarding=half", "`forwarding` cannot be `half`"),
        ("--pipeline 'ripes branch=wb'", "`branch` cannot be `wb`"),
        ("--pipeline 'branch= mul=2'", "`branch` needs a value"),
        ("--pipeline mul=0", "`mul` is a number from 1 to 1000, not `0`"),
        ("--pipeline fdiv=99999999999999999999", "`fdiv` is a number from 1 to 1000"),
        ("--dcache line=12", "in `dcache`, `line` is a power of two, not 12"),
        ("--dcache sets=0", "`sets` is a number from 1"),
        ("--dcache ways=-1", "`ways` is a number from 1"),
        ("--dcache size=100", "`size` is `sets` times `ways` times `line`"),
        ("--dcache 'size=8 ways=full'", "`size` is"),
        ("--dcache 'size=1M ways=full'", "`ways` can be 4096 at most"),
        ("--dcache 'sets=1M ways=2'", "`sets` times `ways` can be 1048576 at most"),
        ("--dcache write=around", "`write` cannot be `around`"),
        ("--dcache allocate=2", "`allocate` cannot be `2`"),
        ("--icache replace=lfu", "in `icache`, `replace` cannot be `lfu`"),
        ("--icache penalty=1M", "`penalty` is a number from 0 to 100000"),
        ("--l2cache default", "`l2cache` lies behind `dcache` or `icache`"),
        ("--predictor kind=oracle", "in `predictor`, `kind` cannot be `oracle`"),
        ("--predictor entries=0", "`entries` is a number from 1"),
        ("--predictor 'rars history=0'", "`history` is a number from 1 to 20"),
        ("--predictor history=20", "`entries` and `history` make a table of more than"),
        ("--diagram 9..3", "in `diagram`, `9..3` is no stretch"),
        ("--diagram 1..1001", "1000 instructions at most"),
        ("--diagram lop", "no code at `lop`: did you mean `loop`?"),
        ("--diagram .s:6", "no code at `.s:6`"),
    ] {
        assert_eq!(asmlab(&folder, &format!("run p.s {flags}")).ended(2, message).stdout, "", "{flags}");
    }
}
