//! `asmlab test`: the simple form, and each key of a spec.

use serde_json::Value;

use asmlab_registry::contest::Part;
use asmlab_registry::{EXAMPLES, Example};

use crate::support::{ASMLAB, EXIT, Folder, finish, in_repository};

pub const DOUBLER: &str = "li a7, 5\necall\nadd a0, a0, a0\nli a7, 1\necall\nli a7, 10\necall\n";

/// A folder with a program called `name`, and a spec for it.
fn folder(name: &str, source: &str, spec: &str) -> Folder {
    let folder = Folder::new();
    folder.write(name, source);
    folder.write("p.test.toml", format!("version = 1\n{spec}"));
    folder
}

fn results(folder: &Folder) -> Vec<Value> {
    let ran = folder.asmlab("test --format json");
    let report: Value = serde_json::from_str(&ran.stdout).unwrap_or_else(|_| panic!("{}", ran.stderr));
    assert_eq!(ran.status, i32::from(report["failed"] != 0));
    report["suites"][0]["tests"].as_array().unwrap().clone()
}

/// Checks the message of each test, which is empty if it passes. `;` parts a test's keys.
#[track_caller]
fn check_in(folder: &Folder, top: &str, tests: &[(&str, &str)]) {
    let spec: String =
        tests.iter().map(|(keys, _)| format!("[[test]]\n{}\n", keys.replace("; ", "\n"))).collect();
    folder.write("p.test.toml", format!("version = 1\n{top}\n{spec}"));
    let results = results(folder);
    assert_eq!(results.len(), tests.len());
    for (result, (keys, message)) in results.iter().zip(tests) {
        assert_eq!(result["message"], *message, "{keys}\n{}", result["details"]);
        assert_eq!(result["status"] == "passed", message.is_empty());
    }
}

#[track_caller]
fn check(name: &str, source: &str, tests: &[(&str, &str)]) {
    check_in(&folder(name, source, ""), "", tests);
}

#[test]
fn every_example_is_tested_and_passes() {
    let ran = finish(Folder::new().command(ASMLAB, "test").arg(in_repository("examples")), b"");
    assert_eq!(ran.status, 0, "{}{}", ran.stdout, ran.stderr);
    // Lambda-Man's players are tested in games.
    let is_player = |example: &Example| Part::of(&example.source) == Some(Part::Player);
    for example in EXAMPLES.iter().filter(|example| !example.is_book() && !is_player(example)) {
        let is_test = |name: &str| name.ends_with(".test.toml") || name.ends_with(".out");
        assert!(example.companions.iter().any(|file| is_test(file.name())), "{}", example.name());
    }
    assert!(ran.stdout.contains("book: "), "{}", ran.stdout);
}

#[test]
fn the_simple_form_takes_files_as_people_save_them() {
    let folder = Folder::with(DOUBLER);
    folder.write("p.in", "\u{feff}21\r\n");
    folder.write("p.out", "\u{feff}42\r\n");
    folder.write("p.big.IN", "500");
    folder.write("p.big.OUT", "1000");
    folder.write("untested.s", "not assembly");
    for path in ["", "p.s"] {
        let ran = folder.asmlab(&format!("test {path}")).succeeded();
        assert_eq!(ran.stdout, "ok     p.big\nok     p\n2 passed, 0 failed; 2 of 2 points\n");
    }
    folder.asmlab("test untested.s").ended(2, "untested.s has no tests");
}

#[test]
fn a_failure_has_a_diff_and_a_command_that_repeats_it() {
    let source = format!(".data\nt: .asciz \"a\\nb\\nc\\n\"\n.text\nla a0, t\nli a7, 4\necall{EXIT}");
    let table = "output = ['a', '{x}', 'c']\ncolumns = ['x']\nrows = [['b'], ['B']]";
    let folder = folder("p.s", &source, &format!("[[test]]\nname = \"it's; $odd\"\n{table}"));
    let ran = folder.asmlab("test").ended(1, "");
    let (report, command) = ran.stdout.split_once("    reproduce: asmlab").unwrap();
    assert_eq!(
        report,
        "FAILED it's; $odd: line 2 of the output is `b`, but should be `B`\n    in case 2 of 2: x = \"B\"\n    \
         --- expected\n    +++ actual\n    @@ line 1\n     a\n    -B\n    +b\n     c\n"
    );
    let words = shlex::split(command.lines().next().unwrap()).unwrap();
    assert_eq!(finish(folder.command(ASMLAB, "").args(words), b"").stdout, ran.stdout);
}

#[test]
fn output_is_compared_exactly_by_words_or_by_pattern() {
    let source = format!(".data\nt: .asciz \"1  2\\n3\\n\"\n.text\nla a0, t\nli a7, 4\necall{EXIT}");
    check(
        "p.s",
        &source,
        &[
            ("output = ['1  2', 3]", ""),
            (
                "output = ['1 2', 3]",
                "line 1 of the output is `1  2`, but should be `1 2` (the white space differs)",
            ),
            ("output = '1  2'", "line 2 of the output is `3`, but should be absent"),
            ("output_words = '1 2 3'", ""),
            ("output_words = '1 2 3 4'", "word 4 of the output is missing, but should be `4`"),
            ("output_pattern = '^\\d$'", ""),
            ("output_pattern = '^2'", "nothing in the output matches `^2`"),
        ],
    );
}

#[test]
fn endings_and_limits() {
    let source = "li a0, 3\nli a7, 93\necall\nspin: j spin\nbad: lw a0, 0(zero)\n\
                  flood: li a0, 65\nli a7, 11\necall\nj flood";
    check(
        "p.s",
        source,
        &[
            ("status = 3; max_steps = 3; max_size = 36", ""),
            ("status = 0", "the exit status is 3, but should be 0"),
            ("max_steps = 2", "it stopped: the limit of 2 steps was reached"),
            ("max_size = 35", "it fills 36 bytes, but may fill 35"),
            ("start = 'spin'; run_steps = 9; registers = { a0 = 0 }", ""),
            (
                "start = 'spin'; run_ms = 1; status = 0",
                "it should exit with status 0, but stopped as planned",
            ),
            ("start = 'bad'; faults = true", ""),
            ("faults = true", "it should fault, but does not"),
            ("start = 'flood'; output = ''", "it stopped: the limit of 1 MiB of output was reached"),
        ],
    );
}

#[test]
fn a_riscv_subroutine_is_called_with_registers_and_memory() {
    let source = ".data\npair: .word 0, 0\n.text\nleave: li a7, 10\necall\n\
                  swap: lw t0, 0(a0)\nlw t1, 4(a0)\nsw t1, 0(a0)\nsw t0, 4(a0)\nsub a0, t0, t1\nret\n\
                  half: fdiv.s fa0, fa0, fa1\nfadd.d fa2, fa2, fa2\nret\nunfinished: nop";
    let swap = |more: &str| {
        format!(
            "call = 'swap'; set = {{ x10 = 'pair' }}; set_memory = [{{ at = 'pair', words = [1, 7] }}]; {more}"
        )
    };
    check(
        "p.s",
        source,
        &[
            (&swap("registers = { a0 = -6 }; memory = [{ at = 'pair', words = [7, 1] }]; max_steps = 6"), ""),
            (&swap("registers = { a0 = 6 }"), "a0 is -6 (0xfffffffa), but should be 6"),
            (
                &swap("memory = [{ at = 'pair+4', bytes = [1, 1] }]"),
                "memory at pair+5 is `0`, but should be `1`",
            ),
            (&swap("memory = [{ at = 'pair', string = \"\\u0007\" }]"), ""),
            (
                "call = 'half'; set = { fa0 = '3.0f', fa1 = '2.0f', fa2 = 0.25 }; registers = { fa0 = '1.5f', fa2 = 0.5 }",
                "",
            ),
            (&swap("registers = { sp = 'sp', t0 = 't0+1' }"), ""),
            (&swap("registers = { t1 = 't1' }"), "t1 is 7, but should be 0"),
            ("call = 'leave'; output = ''", "the program ends before `leave` returns"),
            ("call = 'unfinished'; output = ''", "the program ends before `unfinished` returns"),
            ("call = 'absent'; output = ''", "the program has no label `absent`"),
        ],
    );
}

#[test]
fn a_call_on_the_z80_family_costs_only_the_subroutine() {
    // By the data sheets: 11 + 10 T-states on the Z80, and 10 + 10 on the 8080.
    let z80 = "halt\ntwice: add hl, hl\nret\nstop: halt\nloose: nop";
    for (machine, source, cycles) in
        [("z80", z80, 21), ("cpm", z80, 21), ("8080", "hlt\ntwice: dad h\nret\nstop: hlt\nloose: nop", 20)]
    {
        let call = |most| {
            format!(
                "call = 'twice'; set = {{ hl = 300 }}; registers = {{ hl = 600, sp = 'sp' }}; max_steps = 2; max_cycles = {most}"
            )
        };
        check_in(
            &folder("p.asm", source, ""),
            &format!("machine = '{machine}'"),
            &[
                (&call(cycles), ""),
                (&call(9), &format!("it takes {cycles} T-states, but may take 9")),
                ("call = 'loose'; output = ''", "the program ends before `loose` returns"),
                ("call = 'stop'; output = ''", "the program ends before `stop` returns"),
            ],
        );
    }
}

#[test]
fn a_cardiac_has_cells_subroutines_and_halts_to_resume() {
    let source = "10 040\n11 540\n12 910\n20 199\n21 625\n22 140\n23 741\n24 642\n25 8--\n30 900\n";
    check(
        "p.cardiac",
        source,
        &[
            ("start = 10; input = [4, 5]; output = '004'", ""),
            (
                "start = 10; input = [4, 5]; resume = true; output = ['004', '005']; requires = { OUT = 2 }",
                "",
            ),
            ("start = 10; input = 4; requires = ['SFT']", "it never executes `SFT`, which is required"),
            (
                "call = 20; set_memory = [{ at = 40, cells = [5, 12] }]; memory = [{ at = 42, cells = -7 }]; registers = { acc = -7 }",
                "",
            ),
            ("call = 20; memory = [{ at = 42, cells = 1 }]", "memory at 42 is `0`, but should be `1`"),
            ("start = 10; input = 4; output = 4; status = 0", ""),
            (
                "start = 10; status = 0",
                "it should exit with status 0, but stopped: there is no card left to read",
            ),
            ("call = 30; output = ''", "the program ends before `30` returns"),
        ],
    );
}

#[test]
fn instructions_are_judged_by_what_the_program_itself_executes() {
    let folder = folder("p.s", ".globl f\nf: mv a1, a0 # mul\nret\ndiv a0, a0, a0", "");
    folder.write("main.s", format!("mul a0, a0, a0\njal f\njal f{EXIT}"));
    check_in(
        &folder,
        "link = 'main.s'",
        &[
            ("forbids = ['mul', 'div']; requires = { mv = 2, jalr = 2 }; max_size = 12", ""),
            ("requires = ['div']", "it never executes `div`, which is required"),
            ("requires = { mv = 3 }", "it executes `mv` 2 times, but must at least 3 times"),
            ("forbids = ['RET']", "it executes `RET`, which is forbidden"),
        ],
    );
    assert!(folder.asmlab("test --coverage").stdout.contains("p.s: 2 of 3 lines run; never run: 4\n"));
}

#[test]
fn a_guest_has_arguments_and_only_the_files_that_it_is_given() {
    let source = format!(
        ".data\nout: .asciz \"out.txt\"\nbuffer: .space 9\n.text\nlw a0, 0(a1)\nli a1, 0\nli a7, 1024\necall\n\
         la a1, buffer\nli a2, 9\nli a7, 63\necall\nmv a2, a0\nbltz a0, end\nla a0, out\nli a1, 1\nli a7, 1024\necall\n\
         la a1, buffer\nli a7, 64\necall\nend:{EXIT}"
    );
    let folder = folder("p.s", &source, "");
    folder.write("disk.txt", "on disk");
    check_in(
        &folder,
        "",
        &[
            ("args = ['a']; files = { a = 'hello' }; written = { 'out.txt' = 'hello' }", ""),
            (
                "args = ['a']; files = { a = 'x' }; written = { 'out.txt' = 'y' }",
                "line 1 of `out.txt` is `x`, but should be `y`",
            ),
            ("args = ['disk.txt']; files_from = ['disk.txt']; written = { 'out.txt' = 'on disk' }", ""),
            ("args = ['disk.txt']; written = { 'out.txt' = 'on disk' }", "it leaves no file `out.txt`"),
        ],
    );
    assert!(!folder.path("out.txt").exists());
}

#[test]
fn the_screen_is_checked_by_cell_by_count_and_against_a_solution() {
    let source = |colour: u32| format!("li t0, 0x10010004\nli t1, {colour}\nsw t1, 0(t0){EXIT}");
    let folder = folder("p.s", &source(0xff), "");
    folder.write("solution.s", source(0xff00));
    check_in(
        &folder,
        "reference = 'solution.s'\ndefaults.screen = 'unit=16 width=64 height=64 base=0x10010000'",
        &[
            ("screen_cells = [[1, 0, 0xff]]; screen_counts = [[0, 15]]", ""),
            ("screen_counts = [[0xff, 2]]", "the screen has 1 cell of 0x0000ff, but should have 2"),
            (
                "screen_cells = [[4, 0, 0]]",
                "the screen's cell in column 4, row 0 is missing: the screen has 4 by 4",
            ),
            ("same = ['screen']", "the screen's cell in column 1, row 0 is 0x0000ff, but should be 0x00ff00"),
            ("same = ['0x10010004:1 words']", "memory at 0x10010004 is `255`, but should be `65280`"),
        ],
    );
}

#[test]
fn random_cases_follow_splitmix64_and_a_reference_gives_their_answers() {
    let spec = "reference = 'solution.s'\n[[test]]\nname = '{n}'\ninput = '{n}'\nseed = 0x34418633\ncount = 3\nrandom.n = { from = 0, to = 65535 }";
    let folder = folder("p.s", &DOUBLER.replace("add a0, a0, a0", "slli a0, a0, 17\nsrli a0, a0, 16"), spec);
    folder.write("solution.s", DOUBLER);
    // The seed cancels the name's FNV-1a, which leaves the top 16 bits of the published sequence for 0.
    // The program is wrong from 0x8000 up.
    let expected = [(0xe220, "failed"), (0x6e78, "passed"), (0x06c4, "passed")];
    let results = results(&folder);
    let found = results
        .iter()
        .map(|test| (test["name"].as_str().unwrap().parse().unwrap(), test["status"].as_str().unwrap()));
    assert_eq!(found.collect::<Vec<(u32, _)>>(), expected);
}

#[test]
fn a_hidden_random_test_has_cases_of_its_own() {
    let test =
        "[[test]]\nname = '{n}'\ninput = 1\nstatus = 0\ncount = 1\nrandom.n = { from = 0, to = 999999 }\n";
    let results = results(&folder("p.s", DOUBLER, &format!("{test}{test}hidden = true")));
    assert!(!results[1]["name"].as_str().unwrap().starts_with(results[0]["name"].as_str().unwrap()));
}

#[test]
fn partial_tests_share_their_points_among_their_cases() {
    let table = "points = 6\ninput = '{n}'\noutput = '{twice}'\ncolumns = ['n', 'twice']\nrows = [[1, 2], [2, 5], [3, 6]]";
    let results =
        results(&folder("p.s", DOUBLER, &format!("[[test]]\n{table}\n[[test]]\npartial = true\n{table}")));
    assert_eq!([&results[0]["points"], &results[1]["points"]], [0.0, 4.0]);
}

#[test]
fn a_mistake_in_a_spec_is_shown_at_its_line() {
    for (spec, line, message) in [
        ("[[test]]\noutput = ''", 1, "start the spec with `version = 1`"),
        ("version = 2\nnew = 1", 1, "reads specs of version 1"),
        ("version = '1'", 1, "a whole number without quotes"),
        ("version = 1\nprogramme = 'p.s'", 2, "unknown key `programme`"),
        ("version = 1\n[[test]]\noutput = ''\noutptu = ''", 4, "unknown key `outptu`"),
        ("version = 1\n[defaults]\nstatus = 'ok'\n[[test]]", 3, "expected i32"),
        ("version = 1\n[[test]]\ninput = 1", 2, "expects nothing"),
        ("version = 1\n[[test]]\noutput_pattern = '('", 3, "no regular expression"),
        ("version = 1\n[[test]]\nsame = ['a0']", 2, "needs a `reference`"),
        ("version = 1\n[[test]]\noutput_file = 'gone'", 3, "cannot read `gone`"),
        ("version = 1\n[[test]]\nmemory = [{ at = 0, word = 1 }]", 3, "unknown key `word`"),
        ("version = 1\n[[test]]\ncolumns = ['a']\nrows = [[1], []]", 2, "give row 2 a value"),
        ("version = 1\n[[test]]\nrandom.n = { from = 2, to = 1 }", 2, "rising order"),
        (
            "version = 1\nreference = 'p.s'\n[[test]]\nmax_steps = 1\ninput = 1",
            3,
            "the reference solution fails",
        ),
        ("version = 1\n[[test]]\noutput = '{m}'\ncolumns = ['n']\nrows = [[1]]", 3, "no column `m`"),
        ("version = 1\n[[test]]\ncall = 'f'\nmax_steps = 9", 2, "expects nothing"),
        ("version = 1\nmachine = 'riscv'\n[[test]]\nforbids = 'mull'", 3, "no instruction of riscv32"),
        ("version = 1\nprogram = 'p.z80'\n[[test]]\nregisters.a0 = 1", 3, "z80 has no register `a0`"),
        ("version = 1\nprogram = 'p.cardiac'\n[[test]]\nmax_cycles = 1", 3, "counts no cycles"),
        ("version = 1\n[[test]\n", 2, "unclosed"),
    ] {
        let folder = Folder::with(DOUBLER);
        folder.write("p.test.toml", spec);
        folder.asmlab("test").ended(65, message).ended(65, &format!("p.test.toml:{line}:"));
    }
}

#[test]
fn the_specs_in_the_teachers_guide_pass() {
    let read = |path| std::fs::read_to_string(in_repository(path)).unwrap();
    let (folder, guide) = (Folder::new(), read("docs/writing-tests.md"));
    folder.write("nim.cardiac", read("examples/cardiac/nim.cardiac"));
    folder.write("solution.s", read("examples/grading/largest.s"));
    folder.write("twice.s", DOUBLER);
    for (number, rest) in guide.split("```toml\n").skip(1).enumerate() {
        folder.write(&format!("{number}.test.toml"), rest.split_once("```").unwrap().0);
    }
    let ran = folder.asmlab("test");
    assert!(ran.stdout.ends_with("5 passed, 0 failed; 8 of 8 points\n"), "{}{}", ran.stdout, ran.stderr);
}

#[test]
fn a_test_that_cannot_fail_or_cannot_pass_is_the_specs_mistake() {
    for (spec, message) in [
        ("[defaults]\nmax_steps = 99\n[[test]]\ninput = 5", "expects nothing"),
        ("[[test]]\noutput_pattern = ''", "matches any output"),
        ("[[test]]\nmemory = [{ at = 0, words = [] }]", "checks nothing"),
        ("reference = 'p.s'\n[[test]]\ninput = 1\nsame = 'written'", "leaves no file"),
        ("[[test]]\noutput_pattern = '^.*$'", "matches any output"),
        ("[[test]]\noutput_pattern = '42|'", "matches any output"),
        ("[[test]]\noutput_pattern = '\\d*'", "matches any output"),
        ("[[test]]\nmemory = [{ at = 0, words = '{l}' }]\ncolumns = ['l']\nrows = [[[]]]", "checks nothing"),
        ("reference = 'f.s'\n[[test]]\ncall = 'f'\nsame = ['status']", "checks nothing"),
        ("reference = 'p.s'\n[[test]]\nrun_steps = 1\nsame = ['status']", "checks nothing"),
        ("reference = 'p.s'\n[[test]]\ninput = 1\noutput = 3\nsame = ['output']", "fails this test"),
        ("[[test]]\nregisters.x0 = 0", "always holds 0"),
        ("[[test]]\nscreen_counts = [[0x1000000, 0]]", "no cell has the colour"),
        ("[[test]]\nrun_steps = 0\nforbids = 'mul'", "executes nothing"),
        ("[[test]]\nrequires = 'mul'\nforbids = 'MUL'", "both requires and forbids"),
        ("[[test]]\nforbids = 'mull'", "no instruction of riscv32"),
        ("[[test]]\nregisters.q9 = 1", "riscv32 has no register `q9`"),
        ("[[test]]\nmax_cycles = 9", "counts no cycles"),
        ("machine = 'm68k'\n[[test]]\nforbids = 'add.q'", "no instruction of m68k"),
        ("machine = 'm68k'\n[[test]]\nargs = 'a'\nstatus = 0", "arguments"),
        ("machine = 'z80'\n[[test]]\nregisters.hi = 0", "no register `hi`"),
        ("machine = 'cpm'\n[[test]]\nset.ab = 0\nstatus = 0", "no register `ab`"),
        ("machine = 'ghc'\n[[test]]\nregisters.bc = 0", "no register `bc`"),
        ("machine = 'gcc'\n[[test]]\nregisters.a0 = 0", "no register `a0`"),
        ("machine = 'cardiac'\n[[test]]\nregisters.a0 = 0", "no register `a0`"),
        ("machine = 'mips'\n[[test]]\nregisters.x1 = 0", "no register `x1`"),
        ("machine = 'ghc'\n[[test]]\nstatus = 0\ncheck = true", "has no checks"),
        ("[[test]]\nmax_steps = 3\nrun_steps = 9\nstatus = 0", "not both"),
        ("machine = 'riscv32'\ndialect = 'gas'\n[[test]]\nstatus = 0", "no dialect `gas`"),
    ] {
        let folder = folder("p.s", DOUBLER, spec);
        folder.write("f.s", "f: li a0, 1\nret");
        assert_eq!(folder.asmlab("test").ended(65, message).stderr.matches("error: ").count(), 1);
    }
}

#[test]
fn the_source_is_tested_and_not_an_image_beside_it() {
    let folder = folder("p.s", DOUBLER, "[[test]]\ninput = 2\noutput_pattern = 4");
    folder.write("p.hex", ":00000001FF");
    folder.asmlab("test").succeeded();
}

#[test]
fn a_failure_is_the_status_even_if_nobody_reads_the_report() {
    let folder = folder("p.s", DOUBLER, "[[test]]\ninput = 2\noutput = 5");
    folder.write("p.md", "```z80 run expect=x\n halt\n```\n");
    for arguments in ["test", "book test p.md"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(folder.command(ASMLAB, arguments).stdout(writer).output().unwrap().status.code(), Some(1));
    }
}

#[test]
fn single_brackets_around_test_are_pointed_out() {
    let folder = Folder::new();
    for tests in ["[test]\noutput=1\n", "[test]\noutput=1\n[[test]]\noutput=2\n", "[test]\n[test]\n"] {
        folder.write("p.test.toml", format!("version=1\n{tests}"));
        folder.asmlab("test p.test.toml").ended(65, "write `[[test]]`\n --> p.test.toml:2:1");
    }
}
