//! Bad input ends in a message, never in a panic or a hang.

use std::sync::Arc;

use asmlab_boards::{RISCV32, RISCV64};
use asmlab_core::{AssembleOptions, Assembly, BootOptions, Budget, Colour, Stop, Target};
use fastrand::Rng;

use crate::support::{assemble, assemble_for, host, link, messages, program, self_modifying};

const TOKENS: &str = r#"add addi li la lw sw beq j jal jalr call lui csrw csrrwi fence fadd.s fld ecall uret wfi
    t0 a0 a7 sp zero ft0 utvec rne x y x: y: 1: 1f 1b . m %a \a $t0 %hi %lo %pcrel_hi %pcrel_lo @plt
    0 1 -1 4 31 64 2048 0x 0b1 08 1e999 1.5 0xffffffff 0x7fffffffffffffff -9223372036854775808 99999999999999999999
    ( ) ( ) , , : ; = + - * / % << >> ~ # ' 'a' '\ " "s" "\u12 "\u00e9" é 字 /* */
    .text .data .section .bss .word .byte .dword .float .ascii .asciz .space .align .balign .globl .extern .comm
    .eqv .equ .set .macro .end_macro .endm .rept .endr .if .else .endif .include @screen base=x unit=0"#;

const SAMPLE: &str = r#"# @screen unit=8 width=64 height=64 base=cells
.eqv COUNT 3
.macro show(%value, %call)
again:  mv a0, %value
        li a7, %call
        ecall
.end_macro
.data
cells:  .word 7:4, main, 'x'
text:   .asciz "sum\t\u00e9\n"
half:   .double 0.5
.text
.globl main
main:   li s0, COUNT * (1 << 2)
1:      lui t0, %hi(cells)
        lw t1, %lo(cells)(t0)
        fld ft0, half, t2
        fcvt.w.d t1, ft0, rtz
        .rept 2
        sw t1, -4(sp)
        .endr
        la t1, text+1
        show(t1, 4)
        addi s0, s0, -1
        bnez s0, 1b
"#;

fn any_target(rng: &mut Rng) -> &'static dyn Target {
    if rng.bool() { &RISCV32 } else { &RISCV64 }
}

/// Assembles with random options, and runs the result if there is one. Returns whether there was.
fn survive(source: &[u8], rng: &mut Rng) -> bool {
    let target = any_target(rng);
    let options = AssembleOptions {
        strict: rng.u8(..8) == 0,
        dialect: (rng.u8(..4) == 0).then(|| "gnu".into()),
        ..AssembleOptions::default()
    };
    let assembly = assemble_for(target, source, &options);
    let rendered = messages(&assembly);
    assert_eq!(rendered.lines().any(|line| line.starts_with("error")), assembly.has_errors(), "{rendered}");
    let assembled = !assembly.has_errors();
    if assembled {
        run_briefly(target, assembly, &BootOptions::default());
    }
    assembled
}

fn run_briefly(target: &dyn Target, assembly: Assembly, options: &BootOptions) {
    const STEPS: u64 = 2_000;
    let program = Arc::new(assembly.program);
    let Ok(mut machine) = target.boot(program.clone(), options) else { return };
    if let Stop::Fault(fault) = machine.run(&mut host(), Budget::steps(STEPS)) {
        let rendered = fault.diagnostic(&program).render(&program.sources, Colour::Off);
        assert!(rendered.contains(&format!("{:#010x}", fault.address)), "{rendered}");
    }
    assert!(machine.steps() <= STEPS);
}

#[test]
fn token_soup() {
    let tokens: Vec<&str> = TOKENS.split_whitespace().collect();
    let mut rng = Rng::with_seed(1);
    let mut assembled = 0;
    for _ in 0..4_000 {
        let mut source = String::new();
        for _ in 0..rng.usize(1..24) {
            source += rng.choice(&tokens).unwrap();
            source += rng.choice([" ", " ", " ", "\n", ""]).unwrap();
        }
        assembled += usize::from(survive(source.as_bytes(), &mut rng));
    }
    assert!((1..2_000).contains(&assembled), "{assembled}");
}

#[test]
fn mutated_sources() {
    assert_eq!(messages(&assemble(SAMPLE)), "");
    let tokens: Vec<&str> = TOKENS.split_whitespace().collect();
    let mut rng = Rng::with_seed(2);
    let mut assembled = 0;
    for _ in 0..3_000 {
        let mut source = SAMPLE.as_bytes().to_vec();
        for _ in 0..rng.usize(1..4) {
            let start = rng.usize(..source.len());
            let end = source.len().min(start + rng.usize(..6));
            let from = rng.usize(..SAMPLE.len() - 30);
            let replacement = match rng.u8(..4) {
                0 => Vec::new(),
                1 => vec![rng.u8(..)],
                2 => SAMPLE.as_bytes()[from..from + 30].to_vec(),
                _ => format!(" {} ", rng.choice(&tokens).unwrap()).into_bytes(),
            };
            source.splice(start..end, replacement);
        }
        assembled += usize::from(survive(&source, &mut rng));
    }
    assert!((30..2_000).contains(&assembled), "{assembled}");
}

#[test]
fn random_machine_code() {
    const OPCODES: [u32; 17] = [
        0x03, 0x07, 0x0f, 0x13, 0x17, 0x1b, 0x23, 0x27, 0x33, 0x37, 0x3b, 0x43, 0x53, 0x63, 0x67, 0x6f, 0x73,
    ];
    const BASES: [i32; 5] = [0x0040_0100, 0x1001_0000, 0x7fff_fff8, -0x1_0000, -8];
    let mut rng = Rng::with_seed(3);
    for _ in 0..300 {
        // The handler skips whatever faults, or hardly any of the words would run.
        let mut source = "j start\nhandler: csrr t6, uepc\naddi t6, t6, 4\ncsrw t6, uepc\nuret
            start: la t0, handler\ncsrw t0, utvec\ncsrsi ustatus, 1\n"
            .to_owned();
        for register in 1..31 {
            source += &format!("li x{register}, {}\n", rng.choice(BASES).unwrap());
        }
        source += "la t6, words\njr t6\n.data\nwords:\n";
        let target = any_target(&mut rng);
        for _ in 0..100 {
            let mask = rng.choice([!0x7f, 0x01ff_ff80]).unwrap();
            let word = rng.u32(..) & mask | rng.choice(OPCODES).unwrap();
            assert_eq!(target.disassemble(&word.to_le_bytes(), 0x0040_0000).size, 4, "{word:#x}");
            source += &format!(".word {word:#x}\n");
        }
        let assembly = assemble_for(target, source, &AssembleOptions::default());
        assert!(!assembly.has_errors(), "{}", messages(&assembly));
        run_briefly(target, assembly, &self_modifying());
    }
}

#[test]
fn system_calls_with_extreme_arguments() {
    const VALUES: [i32; 9] = [0, 1, -1, i32::MAX, i32::MIN, 0x1001_0000, 0x103f_ffff, 0x0040_0000, -0x1_0000];
    let mut rng = Rng::with_seed(4);
    for number in (0..=64).chain([93, 1024]) {
        for _ in 0..20 {
            let [a0, a1, a2] = [(); 3].map(|()| rng.choice(VALUES).unwrap());
            let source = format!("li a0, {a0}\nli a1, {a1}\nli a2, {a2}\nli a7, {number}\necall");
            let mut machine = RISCV32.boot(program(assemble(&source)), &BootOptions::default()).unwrap();
            let mut host = host();
            host.feed(b"12\n");
            let stop = machine.run(&mut host, Budget::steps(100));
            // A call that fills a frame ends the slice.
            assert!(stop != Stop::BudgetSpent || number == 48, "{source}");
        }
    }
}

#[track_caller]
fn assert_refused(assembly: &Assembly) {
    assert!(assembly.has_errors());
    let length = messages(assembly).len();
    assert!(length < 100_000, "{length} bytes of messages");
}

/// Forty levels, each of which uses the one below it twice.
fn doubling(level: impl Fn(u32, u32) -> String) -> String {
    (1..=40).map(|this| level(this, this - 1)).collect()
}

#[test]
fn macro_bomb() {
    let levels = doubling(|this, below| format!(".macro m{this}\nm{below}\nm{below}\n.end_macro\n"));
    assert_refused(&assemble(&format!(".macro m0\n.end_macro\n{levels}m40")));
}

#[test]
fn macro_argument_bomb() {
    let levels = doubling(|this, below| format!(".macro m{this}(%a)\nm{below}(%a+%a)\n.end_macro\n"));
    assert_refused(&assemble(&format!(".macro m0(%a)\nli t0, %a\n.end_macro\n{levels}m40(1)")));
}

#[test]
fn eqv_bomb() {
    let levels = doubling(|this, below| format!(".eqv e{this} e{below} e{below}\n"));
    assert_refused(&assemble(&format!(".eqv e0 1\n{levels}.data\n.word e40")));
}

#[test]
fn rept_bomb() {
    assert_refused(&assemble(".rept 1000000\n.rept 1000000\nnop\n.endr\n.endr"));
}

#[test]
fn data_bombs() {
    for directive in [".space 0x7fffffff", ".word 1:0x7fffffff", ".align 63", ".zero 0x7fffffffffffffff"] {
        assert_refused(&assemble(&format!(".data\n.byte 1\n{directive}\n.byte 1")));
    }
}

#[test]
fn definitions_that_use_themselves() {
    for source in [
        ".macro m\nm\nm\n.end_macro\nm",
        ".eqv A B\n.eqv B A\nli t0, A",
        ".equ A, B + 1\n.equ B, A + 1\nli t0, A",
        ".data\nx: .space y - x + 1\ny:",
    ] {
        assert_refused(&assemble(source));
    }
    let twice = ".include \"main.s\"\n.include \"main.s\"";
    assert_refused(&link(&[("main.s", twice)], &[("main.s", twice)]));
}

#[test]
fn deep_nesting() {
    const DEPTH: usize = 20_000;
    let nested = |open: &str, core: &str, close: &str| open.repeat(DEPTH) + core + &close.repeat(DEPTH);
    assert_refused(&assemble(&format!("li t0, {}", nested("(", "1", ")"))));
    assert_refused(&assemble(&format!("li t0, {}", nested("-~", "1", ""))));
    assert_refused(&assemble(&format!("lui t0, {}", nested("%hi(", "1", ")"))));
    assert_refused(&assemble(&nested(".rept 1\n", "nop\n", ".endr\n")));
    assert_refused(&assemble(&nested(".macro m\n", "", "")));
}

#[test]
fn a_flood_of_errors_is_cut_short() {
    assert_refused(&assemble(&"no such thing\n".repeat(20_000)));
}
