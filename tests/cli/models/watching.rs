//! The models only watch, and see the same however a run is made.

use std::fs;

use asmlab_models::Models;

use super::programs::Program;
use super::{Steps, asmlab, figures, finished, session};
use crate::support::{Folder, in_repository};

const ALL: [(&str, &str); 5] = [
    ("pipeline", "mul=3 div=7 float=2"),
    ("dcache", "sets=4 ways=2 line=4 penalty=3"),
    ("icache", "sets=4 penalty=2"),
    ("l2cache", "sets=8 ways=2 replace=random penalty=9"),
    ("predictor", "gshare entries=16"),
];

/// `others` overrule the models.
#[track_caller]
fn assert_streams_are_as_steps(source: &str, others: &[(&str, &str)]) {
    let settings = [&ALL, others].concat();
    let [mut streamed, mut stepped] = [(); 2].map(|()| session(source, &settings));
    stepped.watchers.add(Steps::default());
    let ending = streamed.finished();
    assert_eq!(ending, stepped.finished());
    assert_eq!(figures(&streamed), figures(&stepped), "{others:?}\n{source}");

    let [ours, theirs] = [&streamed, &stepped].map(|it| Models::of(it).unwrap().recent_diagram(it));
    assert_eq!(ours, theirs, "{others:?}\n{source}");

    let off = ALL.map(|(key, _)| (key, "off"));
    let mut unwatched = session(source, &[others, &off].concat());
    assert_eq!(ending, unwatched.finished());
    let state = |it: &asmlab_session::Session| {
        let machine = &it.machine;
        (
            machine.steps(),
            Vec::from_iter((0..machine.registers().len()).map(|it| machine.register_value(it as _))),
        )
    };
    assert_eq!(state(&streamed), state(&unwatched), "{source}");
}

#[test]
fn streams_count_as_steps_do_on_random_programs_and_change_no_result() {
    for seed in 0..240 {
        let (program, mut random) = (Program::new(seed), fastrand::Rng::with_seed(seed));
        let mut pick = |choices: &[&'static str]| *random.choice(choices).unwrap();
        let caches = ["off", "rars", "ripes", "qtrvsim", "line=2", "sets=4 ways=2 penalty=3", "penalty=1"];
        let pipelines =
            ["off", "textbook", "ripes forwarding=off", "qtrvsim", "qtrvsim forwarding=off", "mul=4 fdiv=9"];
        let models = [
            ("pipeline", pick(&pipelines)),
            ("dcache", pick(&caches[1..])),
            ("icache", pick(&caches)),
            ("l2cache", pick(&caches)),
            ("predictor", pick(&["off", "qtrvsim", "qtrvsim buffer=32 history=2", "gshare"])),
        ];
        assert_streams_are_as_steps(
            &program.repeated_source(12),
            &[&program.settings()[..], &models].concat(),
        );
    }
}

#[test]
fn so_they_do_on_more_code_than_the_models_keep_timed() {
    let body = "lw t1, (gp)\nandi t1, t0, 1\nbeqz t1, 1f\nmul t2, t2, t1\n1:\n".repeat(6000);
    let source = format!("li t0, 3\ntop: {body}addi t0, t0, -1\nbeqz t0, end\nj top\nend: nop");
    assert_streams_are_as_steps(
        &source,
        &[("machine", "riscv32"), ("dialect", "gnu"), ("icache", "default")],
    );
}

#[test]
fn so_they_do_on_unusual_accesses_traps_and_code_that_changes() {
    let atomics =
        "mv t0, gp\namoadd.w t1, t0, (t0)\nlr.w t1, (t0)\nsc.w t2, t1, (t0)\nsc.w t2, t1, (t0)\nlw t1, (t0)";
    assert_streams_are_as_steps(atomics, &[("machine", "riscv32")]);
    assert_streams_are_as_steps(
        "sd gp, (gp)\nld t0, (gp)\nlwu t1, 4(t0)\nmulw t1, t1, t1",
        &[("machine", "riscv64")],
    );
    let parts = "lwl $t0, 1($gp)\nlwr $t0, 6($gp)\nswl $t0, 9($gp)\nswr $t0, 14($gp)\nll $t0, 16($gp)\nsc $t0, 16($gp)";
    for cache in ["line=1", "line=4", "rars"] {
        assert_streams_are_as_steps(parts, &[("machine", "mips"), ("dcache", cache)]);
    }
    let likely =
        "main: li $t0, 3\ntop: addiu $t0, $t0, -1\nbnel $t0, $0, top\nlw $t1, ($gp)\nli $v0, 10\nsyscall";
    assert_streams_are_as_steps(likely, &[("machine", "mips"), ("dialect", "spim"), ("delay_slots", "true")]);
    let overflow = fs::read_to_string(in_repository("examples/mips/overflow.s")).unwrap();
    assert_streams_are_as_steps(&overflow, &[("machine", "mips")]);
    assert_streams_are_as_steps("li t0, 1\nlw t1, (t0)", &[("machine", "riscv32")]);
    assert_streams_are_as_steps("top: lw t1, (gp)\nj top", &[("machine", "riscv32")]);
    // The first word of a subroutine, among the code or the data, turns from `nop` into `mul t0, t0, t0`.
    for (section, body) in [(".text", "nop\nret"), (".data", ".word 0x13, 0x8067")] {
        let source = format!(
            "la s0, f\n{}li t1, 0x025282b3\nsw t1, (s0)\n{0}li a7, 10\necall\n{section}\nf: {body}",
            "jalr s0\n".repeat(40)
        );
        let settings = [("machine", "riscv32")];
        assert_streams_are_as_steps(&source, &settings);
        let counts =
            figures(&finished(&source, &[&settings[..], &[("pipeline", "mul=5")]].concat())).pipeline;
        assert_eq!(counts.unwrap().1.stalls(), 40 * 4, "{section}");
    }
}

#[test]
fn the_command_gives_the_same_output_status_and_time_with_them() {
    let source = "li t0, 50000\ntop: sw t0, (gp)\naddi t0, t0, -1\nbnez t0, top\nrdcycle a0\nli a7, 1\necall
        li a7, 30\necall\nli a7, 1\necall\nli a0, 3\nli a7, 93\necall";
    let folder = Folder::with(source);
    let run = |flags: &str| {
        let ran = asmlab(&folder, &format!("run p.s --seed 1 --report r.json {flags}")).ended(3, "");
        let report = folder.json("r.json");
        (ran.stdout, ["steps", "cycles", "registers"].map(|field| report[field].clone()))
    };
    assert_eq!(run(&ALL.map(|(key, value)| format!("--{key} '{value}'")).join(" ")), run(""));
}

#[test]
fn every_machine_with_bytes_has_caches() {
    // Each loads the bytes at 0, 1 and 16 from a multiple of 16, and then stores at 0.
    let risc = "lb t0, 0(gp)\nlb t0, 1(gp)\nlb t0, 16(gp)\nsb t0, 0(gp)";
    let z80 = " ld a,(4000h)\n ld a,(4001h)\n ld a,(4010h)\n ld (4000h),a\n";
    let m68k = " org $1000\ns move.b $4000,d0\n move.b $4001,d0\n move.b $4010,d0\n move.b d0,$4000\n simhalt\n end s";
    for (machine, source) in [
        ("riscv32", risc.to_owned()),
        ("riscv64", risc.to_owned()),
        ("mips", risc.replace("t0", "$t0").replace("gp", "$gp")),
        ("m68k", m68k.to_owned()),
        ("z80", format!("{z80} halt")),
        ("cpm", format!(" org 100h\n{z80} jp 0")),
        ("8080", " lda 4000h\n lda 4001h\n lda 4010h\n sta 4000h\n hlt".to_owned()),
    ] {
        let folder = Folder::with(source);
        asmlab(&folder, &format!("run p.s -m {machine} --dcache sets=1 --icache line=256 --report r.json"))
            .succeeded();
        let report = folder.json("r.json");
        let data = ["accesses", "hits", "compulsory", "capacity"].map(|field| &report["dcache"][field]);
        assert_eq!(data, [4, 1, 2, 1], "{machine}");
        assert_eq!(report["icache"]["accesses"], report["steps"], "{machine}");
        assert_eq!(report["icache"]["lines"][0]["misses"], 1, "{machine}");
    }
}

#[test]
fn a_machine_refuses_the_models_that_it_cannot_have() {
    for (machine, source, flag, message) in [
        ("z80", " halt", "--pipeline default", "`pipeline` is for RISC-V and MIPS, not for z80"),
        ("z80", " halt", "--diagram 1..5", "`diagram` is for RISC-V and MIPS, not for z80"),
        ("m68k", " simhalt", "--predictor rars", "`predictor` is for RISC-V and MIPS, not for m68k"),
        (
            "cardiac",
            "HRS 0",
            "--dcache default",
            "`dcache` needs a memory of bytes, which cardiac does not have",
        ),
        ("gcc", "RTN", "--icache default", "`icache` needs a memory of bytes, which gcc does not have"),
        ("ghc", "HLT", "--dcache default", "`dcache` needs"),
    ] {
        asmlab(&Folder::with(source), &format!("run p.s -m {machine} {flag}")).ended(2, message);
    }
}
