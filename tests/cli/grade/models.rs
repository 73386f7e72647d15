//! Pipelines, caches and predictors in specs.

use serde_json::{Value, json};

use super::{holding, points, text};
use crate::c::GCC;
use crate::reference::have;
use crate::support::Folder;

/// For n words, `sum` runs 5n + 3 instructions. It stalls after each load, and takes its branch n - 1 times.
/// With branches decided in EX, that makes 5n + 3 + 4 + n + 2(n - 1) = 8n + 5 cycles.
const SUM: &str = ".data\nlist: .space 256\n.text\n.globl sum\nsum: li t1, 0
next: lw t0, 0(a0)\nadd t1, t1, t0\naddi a0, a0, 4\naddi a1, a1, -1\nbnez a1, next\nmv a0, t1\nret\n";
const CALL: &str = "[[test]]\ncall='sum'\nset={a0='list',a1=8}\n";

fn lab(spec: &str) -> Folder {
    holding(&[("p.s", SUM), ("p.test.toml", &format!("version=1\nmachine='riscv32'\n{spec}"))])
}

fn tests(folder: &Folder, arguments: &str) -> Value {
    let ran = folder.asmlab(&format!("test --format json {arguments}"));
    let report: Value = serde_json::from_str(&ran.stdout).unwrap_or_else(|_| panic!("{}", ran.stderr));
    report["suites"][0]["tests"].clone()
}

#[test]
fn each_limit_passes_at_the_figure_and_explains_itself_below_it() {
    let models = "pipeline='default'\ndcache='line=16'\nicache='line=8'\nl2cache='line=32 ways=2'";
    let waits = "p.s:7, `add t1, t1, t0`: waits for t0, which line 6 loads";
    for (models, key, figure, message, details) in [
        (models, "max_cycles", 69, "it takes 69 cycles, but may take 68", waits),
        (models, "max_stalls", 8, "it has 8 stalls, but may have 7", waits),
        (models, "max_flushed", 14, "it has 14 flushed cycles", "p.s:10, `bnez a1, next`: what was fetched"),
        // The data and the code each fill 32 bytes.
        (models, "max_dcache_misses", 2, "2 misses in the data cache", "2 misses of 8 accesses in `list`"),
        (models, "max_icache_misses", 4, "4 misses in the code cache", "1 miss at p.s:5"),
        (models, "max_l2cache_misses", 2, "2 misses in the second-level cache", "2 compulsory"),
        // One bit is wrong as the loop starts and as it ends.
        ("predictor='rars'", "max_wrong_predictions", 2, "2 wrong predictions", "p.s:10, `bnez a1, next`"),
    ] {
        let tests = tests(&lab(&format!("{models}\n{CALL}{key}={figure}\n{CALL}{key}={}", figure - 1)), "");
        assert!(tests[0]["status"] == "passed" && tests[1]["status"] == "failed", "{tests:#}");
        let has = |field: &str, part| tests[1][field].as_str().unwrap().contains(part);
        assert!(has("message", message) && has("details", details), "{tests:#}");
    }
}

#[test]
fn a_test_overrules_the_top_and_a_flag_overrules_both() {
    // Without forwarding, the load and the counter each cost 2 stalls a round.
    let spec =
        format!("pipeline='default'\n{CALL}max_stalls=99\n{CALL}max_stalls=99\npipeline='forwarding=off'");
    let stalls = |flags| [0, 1].map(|index| tests(&lab(&spec), flags)[index]["pipeline"]["stalls"].clone());
    assert_eq!(stalls(""), [8, 32]);
    assert_eq!(stalls("--pipeline branch=id"), [16, 16]);
    lab(&spec).asmlab("test --pipeline off").ended(65, "`max_stalls` has nothing to count");
}

#[test]
fn what_cannot_be_counted_is_a_mistake_in_the_spec() {
    for (spec, message) in [
        ("[[test]]\nmax_stalls=0", "`max_stalls` has nothing to count without a model: set `pipeline`"),
        ("icache='default'\n[[test]]\nmax_dcache_misses=0", "`max_dcache_misses` has nothing"),
        ("pipeline='default'\n[defaults]\nmax_wrong_predictions=1\n[[test]]", "set `predictor`"),
        ("dcache='default'\n[[test]]\nmax_cycles=9", "set a `pipeline` for `max_cycles`"),
        ("[[test]]\nstatus=0\ndcache='line=3'", "in `dcache`, `line` is a power of two"),
        ("[[test]]\nstatus=0\nl2cache='default'", "`l2cache` lies behind"),
        ("diagram='1..9'\n[[test]]\nstatus=0", "draws no `diagram`"),
        ("pipeline='default'\n[[test]]\nmax_stalls=0\nrun_steps=0", "a run of no length"),
    ] {
        lab(spec).asmlab("test").ended(65, message);
    }
    let folder = lab(CALL);
    folder.write("book.md", "```riscv32 run\nnop\n```\n");
    folder.asmlab("test --diagram 1..9").ended(2, "draws no diagram");
    folder.asmlab("test book.md --dcache default").ended(2, "do not apply to a book");
    folder.asmlab("asm p.s --pipeline default").ended(2, "--pipeline watches a run");
}

#[test]
fn a_machine_keeps_its_own_cycles_beside_a_cache() {
    // 13 T-states for each load, and 4 for the halt.
    let spec = "version=1\ndcache='default'\n[[test]]\nmax_cycles=29\nmax_dcache_misses=1";
    let test = &tests(&holding(&[("p.z80", "ld a,(100h)\nld a,(101h)\nhalt"), ("p.test.toml", spec)]), "")[0];
    assert_eq!(test["message"], "it takes 30 T-states, but may take 29");
    assert_eq!(test["dcache"], json!({ "accesses": 2, "hits": 1, "misses": 1, "writebacks": 0 }));
    assert_eq!(test["pipeline"], Value::Null);
}

#[test]
fn figures_add_up_over_rows_but_hidden_ones_stay_out_of_reports_and_handouts() {
    let folder = lab("pipeline='default'\nreference='p.s'\n[[test]]\ncall='sum'\nset={a0='list',a1='{n}'}\n\
        max_stalls='{n}'\ndcache='line=4'\nhidden='{h}'\ncolumns=['n','h']\nrows=[[1,false],[2,false],[50,true]]\n\
        [[test]]\ncall='sum'\nset={a0='list',a1=37}\nhidden=true\nmax_stalls=37");
    assert_eq!(tests(&folder, "")[0]["cycles"], 8 * 53 + 3 * 5);
    let open = tests(&folder, "--student");
    assert_eq!(open[0]["pipeline"], json!({ "cycles": 34, "instructions": 21, "stalls": 3, "flushed": 2 }));
    assert_eq!([&open[1]["pipeline"], &open[1]["cycles"]], [&Value::Null; 2]);

    folder.asmlab("handout p.test.toml -o out").succeeded();
    folder.write("out/p.s", SUM.replace("mv a0, t1", "lw t0, -4(a0)\nmv a0, t0"));
    let handed = &tests(&folder, "out")[0];
    assert_eq!(handed["message"], "it has 2 stalls, but may have 1");
    assert_eq!(handed["dcache"]["misses"], 1);
}

#[test]
fn a_student_neither_sets_the_models_nor_sees_the_teachers_lines() {
    let main = ".data\n.align 2\nn: .word 2\n.text\nla a0, n\nlw t0, 0(a0)\nmv a1, t0 # SECRET\njal sum\nli a7, 10\necall";
    let folder = holding(&[
        (
            "p.test.toml",
            "version=1\nprogram='p.s'\nlink='main.s'\npipeline='default'\n[[test]]\nmax_stalls=1",
        ),
        ("main.s", main),
        ("class/ada/p.s", &format!("{SUM}# @pipeline off")),
        ("class/ada/asmlab.toml", "version=1\nprogram='p.s'\npipeline='off'"),
    ]);
    assert_eq!(points(&folder, "class"), "ada 0");
    let told = text(&folder, "grades/feedback/ada.txt");
    assert!(told.contains("2 stalls at") && told.contains("1 stall in the teacher's files"), "{told}");
    assert!(!told.contains("SECRET") && !told.contains("mv a1"), "{told}");
    assert!(folder.asmlab("test p.test.toml --program class/ada").stdout.contains("SECRET"));
}

#[test]
fn a_c_function_is_measured_without_the_start_up_code() {
    if !have(&[GCC]) {
        return;
    }
    let source = "int grid[64] __attribute__((aligned(16)));\nint sum(void) {\n    int total = 0;\n\
        for (int i = 0; i < 64; i++) total += grid[i];\n    return total;\n}\nint main(void) { return sum(); }\n";
    let spec =
        "version=1\nprogram='p.c'\noptimize=1\ndcache='line=16'\n[[test]]\ncall='sum'\nmax_dcache_misses=15";
    let test = &tests(&holding(&[("p.c", source), ("p.test.toml", spec)]), "")[0];
    assert_eq!(test["dcache"], json!({ "accesses": 64, "hits": 48, "misses": 16, "writebacks": 0 }));
    assert_eq!(test["line"], 4);
    assert!(test["details"].as_str().unwrap().contains("16 misses of 64 accesses in `grid`"), "{test:#}");
}

#[test]
fn the_starter_of_each_lab_fails_only_its_limit() {
    // Two stalls in each of four rounds. Each of 1024 stores misses, and one load in eight.
    for (name, message) in [("reorder", "it has 8 stalls"), ("transpose", "it has 1152 misses")] {
        let folder = Folder::new();
        folder.asmlab(&format!("example {name} --copy lab")).succeeded();
        let ran = folder.asmlab(&format!("test lab --program lab/{name}-starter.s")).ended(1, "");
        assert!(ran.stdout.contains(message) && ran.stdout.contains("1 failed; 4 of 10"), "{}", ran.stdout);
    }
}
