//! `asmlab run` without a terminal.

use std::io::Read;
use std::process::Stdio;

use serde_json::json;

use crate::support::{ASMLAB, EXIT, Folder, finish};

const PRINT_FOR_EVER: &str = "li a0, 'x'\nli a7, 11\nloop: ecall\nj loop";

#[test]
fn each_ending_has_its_status_and_report() {
    for (source, stop, status, steps) in [
        ("li a0, 300\nli a7, 93\necall", "exit", 44, 3),
        ("nop\nnop", "halt", 0, 2),
        ("nop\nnop\nnop\nnop\nnop", "halt", 0, 5),
        ("nop\nlw a0, 0(zero)", "fault", 70, 2),
        ("loop: j loop", "limit", 124, 5),
    ] {
        let folder = Folder::with(source);
        let ran =
            folder.asmlab("run p.s -m riscv32 --max-steps 5 --seed 9 --report r.json").ended(status, "");
        assert_eq!((ran.stdout.as_str(), ran.stderr.is_empty()), ("", matches!(stop, "exit" | "halt")));
        let mut report = folder.json("r.json");
        assert_eq!(report["registers"].take()["sp"], 0x7fff_effc);
        let expected = json!({"machine": "riscv32", "stop": stop, "exit_code": status, "steps": steps, "cycles": null, "seed": 9, "registers": null});
        assert_eq!(report, expected);
    }
}

#[test]
fn wrong_calls_give_2_and_source_errors_65() {
    let folder = Folder::with("li a0, 1");
    for (arguments, message) in [
        ("run missing.s", "cannot read missing.s"),
        ("run p.s Ada", "arguments for the program go after `--`"),
        ("debug p.s Ada", "arguments for the program go after `--`"),
        ("run .", "cannot read ."),
        ("run p.s -m z81", "choose from riscv32, riscv64"),
        ("run p.s --keys a", "KEY@MILLISECONDS"),
        ("run p.s --screen unit=3", "`unit` must be"),
        ("run p.s --start nowhere", "no label `nowhere`"),
        ("run p.s --dialect intel", "choose from rars, gnu"),
        ("run p.s --report no/such/r.json", "cannot write no/such/r.json"),
        ("run p.s --report p.s", "it is one of the sources"),
    ] {
        folder.asmlab(arguments).ended(2, message);
    }
    Folder::with("li a0, 1\nnip").asmlab("run p.s").ended(65, "p.s:2:1");
}

#[test]
fn the_contents_choose_the_width() {
    for (source, machine) in [
        ("li a0, 1", "riscv32"),
        ("x: LD a0, 0(sp)", "riscv64"),
        (".macro ld(%r)\n.end_macro\nld a0 # sd a0", "riscv32"),
        (".attribute arch, \"rv64i2p1\"", "riscv64"),
    ] {
        let folder = Folder::with(source);
        folder.asmlab("run p.s --report r.json").succeeded();
        assert_eq!(folder.json("r.json")["machine"], machine, "{source}");
    }
}

#[test]
fn a_width_that_one_instruction_chose_is_pointed_out() {
    let folder = Folder::with("nop\nld a0, 0(sp)");
    folder.asmlab("run p.s").ended(0, "taken to be riscv64\n --> p.s:2");
    folder.asmlab("run p.s --strict").ended(65, "-m riscv64");
    assert_eq!(folder.asmlab("run p.s --strict -m riscv64").succeeded().stderr, "");
}

#[test]
fn the_reported_seed_repeats_random_numbers_and_the_clock() {
    let folder = Folder::with("li a7, 41\necall\nli a7, 1\necall\nli a7, 30\necall\nli a7, 34\necall");
    let first = folder.asmlab("run p.s --report r.json").succeeded().stdout;
    let seed = folder.json("r.json")["seed"].as_u64().unwrap();
    assert_eq!(folder.asmlab(&format!("run p.s --seed {seed}")).stdout, first);
    assert_ne!(folder.asmlab(&format!("run p.s --seed {}", seed + 1)).stdout[..4], first[..4]);
}

#[test]
fn arguments_lie_where_rars_puts_them() {
    let folder = Folder::with("mv s0, a0\nlw a0, 4(a1)\nli a7, 4\necall");
    assert_eq!(folder.asmlab("run p.s --report r.json -- one --two").stdout, "--two");
    let registers = &folder.json("r.json")["registers"];
    assert_eq!(
        [&registers["s0"], &registers["sp"], &registers["a1"], &registers["a0"]],
        [2, 0x7fff_eff0, 0x7fff_eff4, 0x7fff_fff3]
    );
}

#[test]
fn start_names_the_first_instruction_and_a_fault_suggests_it() {
    let folder = Folder::with(format!("helper: ret\nmain: jal helper{EXIT}"));
    folder.asmlab("run p.s").ended(70, "--start main");
    folder.asmlab("run p.s --start main").succeeded();
}

#[test]
fn a_trace_has_a_line_for_each_step() {
    let ran =
        Folder::with("li t0, 2\nloop: addi t0, t0, -1\nbnez t0, loop").asmlab("run p.s --trace").succeeded();
    let lines: Vec<String> =
        ran.stderr.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    let expected = [
        "00400000 p.s:1 addi t0, zero, 2 t0=0x00000002",
        "00400004 p.s:2 addi t0, t0, -1 t0=0x00000001",
        "00400008 p.s:3 bne t0, zero, loop",
        "00400004 p.s:2 addi t0, t0, -1 t0=0x00000000",
        "00400008 p.s:3 bne t0, zero, loop",
    ];
    assert_eq!((lines, ran.stdout), (expected.map(String::from).to_vec(), String::new()));
}

#[test]
fn the_screen_flag_sets_up_or_changes_the_display() {
    let source = ".data\n.word 0\ncells: .word 0xff0000, 0x00ff00, 0x0000ff, 0xffffffff\n.text\nnop";
    let folder = Folder::with(source);
    folder.asmlab("run p.s --screenshot s.png --screen unitWidth=2,width=4,height=2,base=cells").succeeded();
    let (red, green, blue, white) = (0xff_0000, 0xff00, 0xff, 0xff_ffff);
    assert_eq!(folder.picture("s.png"), (4, vec![red, red, green, green, blue, blue, white, white]));

    folder.asmlab("run p.s --screenshot s.png").ended(0, "the default one");
    let (width, pixels) = folder.picture("s.png");
    assert_eq!((width, pixels.len(), pixels[1]), (512, 512 * 256, red));

    folder.write("p.s", format!("# @screen width=2 height=huge base=cells\n{source}"));
    folder.asmlab("run p.s --screenshot s.png --screen height=1").ended(0, "`height` must be");
    assert_eq!(folder.picture("s.png"), (2, vec![red, green]));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let folder = Folder::with(PRINT_FOR_EVER);
    let mut child =
        folder.command(ASMLAB, "run p.s").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_prompt_arrives_before_the_program_waits_for_its_answer() {
    let folder = Folder::with("li a0, '?'\nli a7, 11\necall\nli a7, 5\necall\nli a7, 93\necall");
    let mut child =
        folder.command(ASMLAB, "run p.s").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    std::io::Write::write_all(child.stdin.as_mut().unwrap(), b"7\r\n").unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(7));
}

#[test]
fn messages_have_colour_only_on_request_and_never_the_sources_control_codes() {
    let folder = Folder::with(".error \"\x1b[31m\" # \x1b]0;title\x07 \u{9b}");
    assert!(!folder.asmlab("run p.s").ended(65, "\\u{1b}[31m").stderr.contains(['\x1b', '\x07', '\u{9b}']));
    let coloured =
        finish(folder.command(ASMLAB, "run p.s").env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR"), b"");
    assert!(coloured.stderr.contains("\x1b[1m") && !coloured.stderr.contains("\x1b]"));
}

#[test]
fn a_source_in_the_wrong_place_of_a_command_gets_advice() {
    let folder = Folder::with(EXIT);
    folder.asmlab("p.s").ended(2, "use `asmlab run p.s`");
    folder.asmlab("cpm ./p.asm").ended(2, "use `asmlab run ./p.asm`");
}

#[test]
fn a_long_source_is_recognised_by_its_opening_and_its_end() {
    let folder = Folder::new();
    for (line, end, machine) in [
        ("addiu $t0, $t0, 1\n", "", "mips"),
        ("addi t0, t0, 1\n", "", "riscv32"),
        ("addi t0, t0, 1\n", "addiw t0, t0, 1", "riscv64"),
        ("# Nothing to go by\n", "addiu $t0, $t0, 1", "mips"),
    ] {
        folder.write("p.s", line.repeat(10_000) + end);
        folder.asmlab("run p.s --report r.json").succeeded();
        assert_eq!(folder.json("r.json")["machine"], machine);
    }
}

#[test]
fn equivalents_can_be_tested_for_and_listed_and_comments_choose_nothing() {
    let source = "/*\nld a0, 0(sp)\n*/\n.ifndef N\n.eqv N 2+2\n.endif\n.ifndef N\n.error \"twice\"\n.endif\n\
                  .data\n.identity: .byte 1\nw: .word 1 N\n.text\nlw a0, w+4\nli a7, 1\necall";
    let ran = Folder::with(source).asmlab("run p.s").succeeded();
    assert_eq!((ran.stdout.as_str(), ran.stderr.as_str()), ("4", ""));
}

#[test]
fn compiled_code_counts_its_own_name_among_its_arguments() {
    Folder::with(".ident \"GCC\"\n.globl main\nmain: ret").asmlab("run p.s -- one two").ended(3, "");
}

#[test]
fn an_access_with_no_base_of_the_programmers_blames_none() {
    let ran = Folder::with("lw a0, 5").asmlab("run p.s").ended(70, "`li` loads a number");
    assert!(!ran.stderr.contains("zero is"), "{}", ran.stderr);
}

#[test]
fn two_devices_may_wait_to_interrupt_at_once() {
    let source = "la t0, handler\ncsrw t0, utvec\nli t0, 0x100\ncsrw t0, uie\nli s0, 0xffff0000\nli t0, 2\nsw t0, (s0)\nsw t0, 8(s0)\n\
                  li t0, '>'\nsw t0, 12(s0)\nli a0, 200\nli a7, 32\necall\ncsrsi ustatus, 1\nli a7, 10\necall\n\
                  handler: csrr a0, utval\nli a7, 1\necall\nli a7, 10\nuret";
    assert_eq!(Folder::with(source).asmlab("run p.s --keys a@100").succeeded().stdout, ">64128");
}

#[test]
fn no_output_replaces_an_input_or_another_output() {
    let folder = Folder::with(" org 100h\n incbin \"d.bin\"\n ld a,(hl)\n ret");
    folder.write("d.bin", [0]);
    folder.write("script", "c");
    folder.asmlab("asm p.s -o p.com").succeeded();
    for arguments in
        ["asm p.s -o d.bin", "cpm --report p.com ./p.com", "debug p.s --script script --report script"]
    {
        folder.asmlab(arguments).ended(2, "one of the sources");
    }
    folder.asmlab("asm p.s -o x --listing x").ended(2, "two outputs");
}

#[test]
fn a_flag_that_would_do_nothing_is_refused() {
    let folder = Folder::new();
    folder.write("p.md", "```z80 run\n halt\n```\n");
    folder.write("p.cardiac", "10 900\n");
    for (arguments, message) in [
        ("run p.md --start x", "--start does not apply"),
        ("debug p.md -m z80", "--machine does not apply"),
        ("run p.md --screenshot s.png", "has a screen"),
        ("run p.cardiac --record s.gif", "no screen"),
        ("example champion --max-steps 1", "asmlab lambdaman play"),
    ] {
        folder.asmlab(arguments).ended(2, message);
    }
}

#[test]
fn a_flag_for_another_machine_is_refused() {
    let folder = Folder::with("ecall");
    folder.write("p.z80", " ld a,1\n halt");
    folder.asmlab("run p.s --interrupts 5").ended(2, "--interrupts does not apply to riscv32");
    folder.asmlab("run p.z80 --screen default").ended(2, "z80 has no screen");
    folder.asmlab("example hello --copy here --trace").ended(2, "--trace does not apply");
}
