//! Results, flags and the run loop, with expected values from Motorola's manuals.

use asmlab_core::{AssembleOptions, MemoryLoader, RawFile};
use asmlab_m68k::asm::assemble;
use asmlab_m68k::cpu::{A0, Cpu, Memory, Options, Reason, SP};

pub const START: u32 = 0x1000;

/// The bytes of statements that are divided by ` | ` or by lines, assembled at `START`.
pub fn code(statements: &str) -> Vec<u8> {
    let body = statements.replace(" | ", "\n").replace('\n', "\n ");
    let source = format!(" opt bit\n org ${START:x}\n {body}\n end ${START:x}\n");
    let options = AssembleOptions { strict: true, ..AssembleOptions::default() };
    let assembly = assemble(&[RawFile::new("test.x68", source)], &MemoryLoader::default(), &options);
    let first_error = assembly.diagnostics.iter().find(|diagnostic| diagnostic.is_error());
    assert!(first_error.is_none(), "{first_error:?} in {statements:.200}");
    assembly.program.segments.iter().flat_map(|segment| segment.bytes.iter().copied()).collect()
}

pub fn cpu_with(statements: &str) -> Cpu {
    let mut cpu = Cpu::new();
    cpu.memory.load(START, &code(statements));
    cpu.pc = START;
    cpu
}

/// Runs into the blank memory after the statements.
fn finished(statements: &str) -> Cpu {
    let mut cpu = cpu_with(statements);
    cpu.options.has_bit_fields = true;
    assert_eq!(cpu.run(1000, u64::MAX), Reason::SimHalt, "{statements}");
    cpu
}

fn flag_letters(cpu: &Cpu) -> String {
    "XNZVC"
        .chars()
        .zip((0..5).rev())
        .filter(|(_, bit)| cpu.sr() >> bit & 1 != 0)
        .map(|(name, _)| name)
        .collect()
}

#[test]
fn results_and_flags_are_the_manuals() {
    const X: u16 = 0x10;
    const Z: u16 = 4;
    // The instruction; D1, D0 and the flags before; D0 and the flags after.
    let cases: &[(&str, u32, u32, u16, u32, &str)] = &[
        ("add.b d1,d0", 1, 0x1234_567f, 0, 0x1234_5680, "NV"),
        ("add.w d1,d0", 1, 0x1_ffff, 0, 0x1_0000, "XZC"),
        ("add.l d1,d0", 0x8000_0000, 0x8000_0000, 0, 0, "XZVC"),
        ("sub.b d1,d0", 1, 0, 0, 0xff, "XNC"),
        ("sub.w d1,d0", 1, 0x8000, X, 0x7fff, "V"),
        ("cmp.l d1,d0", 2, 1, 0, 1, "NC"),
        ("addx.b d1,d0", 0, 0xff, X, 0, "XC"),
        ("addx.b d1,d0", 0, 0xff, X | Z, 0, "XZC"),
        ("subx.l d1,d0", 0, 0, X | Z, 0xffff_ffff, "XNC"),
        ("neg.b d0", 0, 0x80, 0, 0x80, "XNVC"),
        ("negx.w d0", 0, 1, X, 0xfffe, "XNC"),
        ("abcd d1,d0", 0x19, 0x28, X, 0x48, ""),
        ("abcd d1,d0", 0x01, 0x99, Z, 0, "XZC"),
        ("sbcd d1,d0", 0x19, 0x42, 0, 0x23, ""),
        ("nbcd d0", 0, 0x75, 0, 0x25, "XVC"),
        ("and.w d1,d0", 0xff00, 0x1_8fff, 0x1f, 0x1_8f00, "XN"),
        ("or.b d1,d0", 0x100, 0, 0, 0, "Z"),
        ("eor.l d1,d0", 0xff, 0xf0f, 0, 0xff0, ""),
        ("not.w d0", 0, 0x1_00ff, 0, 0x1_ff00, "N"),
        ("clr.b d0", 0, 0x1234, 0x1b, 0x1200, "XZ"),
        ("moveq #-2,d0", 0, 0, 3, 0xffff_fffe, "N"),
        ("ext.w d0", 0, 0x1234_0080, 0, 0x1234_ff80, "N"),
        ("swap d0", 0, 0x1234_8000, 0, 0x8000_1234, "N"),
        ("mulu d1,d0", 0xffff, 0x5_ffff, 0, 0xfffe_0001, "N"),
        ("muls d1,d0", 0xffff, 3, 0, 0xffff_fffd, "N"),
        ("divu d1,d0", 7, 100, 0, 0x2_000e, ""),
        ("divs d1,d0", 2, 0xffff_fff9, 0, 0xffff_fffd, "N"),
        ("divu d1,d0", 1, 0x1_0000, 0, 0x1_0000, "NV"),
        ("divs d1,d0", 0xffff, 0x8000_0000, 0, 0x8000_0000, "NV"),
        ("asl.b #2,d0", 0, 0x40, 0, 0, "XZVC"),
        ("asr.w d1,d0", 20, 0x8000, 0, 0xffff, "XNC"),
        ("lsl.l d1,d0", 32, 1, 0, 0, "XZC"),
        ("lsr.w d1,d0", 64, 5, X | 1, 5, "X"),
        ("rol.b #1,d0", 0, 0x81, 0, 3, "C"),
        ("ror.l #4,d0", 0, 0x18, 0, 0x8000_0001, "NC"),
        ("roxl.b #1,d0", 0, 0x40, X, 0x81, "N"),
        ("roxr.w d1,d0", 0, 1, X, 1, "XC"),
        ("bset d1,d0", 33, 0, 0, 2, "Z"),
        ("bclr #31,d0", 0, 0x8000_0001, Z, 1, ""),
        ("tas d0", 0, 0, 0, 0x80, "Z"),
        ("sle d0", 0, 0x100, 2, 0x1ff, "V"),
        ("sge d0", 0, 0x1ff, 8, 0x100, "N"),
        ("bfextu d1{4:8},d0", 0x1834_5678, 0, 0, 0x83, "N"),
        ("bfexts d1{28:8},d0", 0x1234_5678, 0, 0, 0xffff_ff81, "N"),
        ("bfffo d1{8:16},d0", 0xff00_1000, 0, 0, 19, ""),
        ("bfins d1,d0{24:4}", 0x10, 0xffff, 0, 0xff0f, "Z"),
        ("bfchg d0{0:32}", 0, 0xff, 0, 0xffff_ff00, ""),
    ];
    for &(statement, source, destination, flags, result, flags_after) in cases {
        let cpu = finished(&format!(
            "move.l #{source},d1 | move.l #{destination},d0 | move #{flags},ccr | {statement}"
        ));
        assert_eq!((cpu.registers[0], flag_letters(&cpu).as_str()), (result, flags_after), "{statement}");
    }
}

#[test]
fn every_addressing_mode_finds_its_operand() {
    let setup = "move.l #$11223344,$2000 | lea $2000,a0 | lea $2004,a1 | move.l #$7fffc,d1 | lea $1000,a2";
    for mode in [
        "(a0)",
        "(a0)+",
        "-(a1)",
        "-4(a1)",
        "4(a0,d1.w)",
        "0(a2,a2.l)",
        "$2000.w",
        "$ff002000.l",
        "$2000(pc)",
        "$1000(pc,a2.l)",
    ] {
        assert_eq!(finished(&format!("{setup} | move.l {mode},d0")).registers[0], 0x1122_3344, "{mode}");
    }
}

#[test]
fn stacks_and_lists_lie_in_memory_as_the_manual_draws_them() {
    let cpu = finished("move.b #1,-(sp)");
    assert_eq!((cpu.registers[SP], cpu.memory.word(0xff_fffe)), (0xff_fffe, 0x01ff));

    let cpu = finished("moveq #-1,d2 | lea 5,a1 | movem.w d2/a1,-(sp) | movem.w (sp)+,d3/d4");
    assert_eq!((cpu.memory.long(0xff_fffc), cpu.registers[SP]), (0xffff_0005, 0x100_0000));
    assert_eq!(cpu.registers[3..5], [0xffff_ffff, 5]);

    let cpu = finished("lea 9,a6 | link a6,#-8 | move.l sp,d0 | move.l a6,d1 | unlk a6");
    assert_eq!(
        (&cpu.registers[..2], &cpu.registers[14..]),
        (&[0xff_fff4, 0xff_fffc][..], &[9, 0x100_0000][..])
    );

    let cpu = finished("move.l #$11223344,d0 | movep.l d0,$2001(a0) | moveq #-4,d1 | bfclr $2001{d1:8}");
    assert_eq!([0x2000, 0x2004].map(|address| cpu.memory.long(address)), [0xf001_ff22, 0xff33_ff44]);
}

#[test]
fn budgets_are_exact() {
    let mut cpu = cpu_with("moveq #9,d0 | addq.w #1,d1 | dbra d0,*-2");
    assert_eq!((cpu.run(0, u64::MAX), cpu.steps), (Reason::Budget, 0));
    assert_eq!((cpu.run(3, u64::MAX), cpu.steps, cpu.cycles), (Reason::Budget, 3, 18));
    assert_eq!((cpu.run(u64::MAX, 23), cpu.steps, cpu.cycles), (Reason::Budget, 5, 32));
    assert_eq!(cpu.run(u64::MAX, u64::MAX), Reason::SimHalt);
    assert_eq!((cpu.steps, cpu.cycles, cpu.registers[1], cpu.pc), (22, 4 + 40 + 90 + 14, 10, START + 12));
}

#[test]
fn a_task_waits_until_it_is_finished() {
    let mut cpu = cpu_with("nop | trap #15");
    for _ in 0..2 {
        assert_eq!((cpu.run(9, u64::MAX), cpu.pc, cpu.steps), (Reason::Task, START + 2, 1));
    }
    cpu.finish_task();
    assert_eq!((cpu.run(9, u64::MAX), cpu.steps, cpu.cycles), (Reason::SimHalt, 3, 4));
}

#[test]
fn memory_starts_as_ff_wraps_at_24_bits_and_is_not_shared_by_clones() {
    let mut memory = Memory::default();
    memory.load(0xff_fffe, &[1, 2, 3]);
    let copy = memory.clone();
    memory.set_byte(0x7700_0001, 4);
    assert_eq!((memory.long(0xff_fffe), copy.long(0xff_fffe)), (0x0102_0304, 0x0102_03ff));
    assert_eq!(memory.long(0x80_0000), 0xffff_ffff);
}

#[test]
fn random_memory_runs_the_same_in_one_go_and_in_single_steps() {
    let mut random = fastrand::Rng::with_seed(68000);
    for _ in 0..400 {
        let mut whole = Cpu::new();
        whole.options =
            Options { takes_exceptions: true, has_tasks: false, has_simhalt: true, has_bit_fields: true };
        whole.memory.load(0, &std::iter::repeat_with(|| random.u8(..)).take(0x4000).collect::<Vec<_>>());
        (0..64).for_each(|vector| whole.memory.set_long(vector * 4, random.u32(0x100..0x2000) * 2));
        whole.registers = std::array::from_fn(|_| random.u32(..) >> random.u32(..32));
        whole.registers[A0..].iter_mut().for_each(|address| *address &= !1);
        whole.pc = START;
        whole.request_interrupt(random.u8(1..8));
        let mut stepped = whole.clone();
        let finish = |cpu: &mut Cpu, stride: u64| loop {
            let reason = cpu.run((cpu.steps + stride).min(500), u64::MAX);
            if reason != Reason::Budget || cpu.steps == 500 {
                return reason;
            }
        };
        let (reason, other) = (finish(&mut whole, 500), finish(&mut stepped, 1));
        let state = |cpu: &Cpu| (cpu.registers, cpu.pc, cpu.sr(), cpu.steps, cpu.cycles);
        assert_eq!((reason, state(&whole)), (other, state(&stepped)));
    }
}
