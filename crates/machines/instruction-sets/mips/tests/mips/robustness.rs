//! Seeded random input, which must never cause a panic.

use std::sync::Arc;

use asmlab_boards::MIPS;
use asmlab_core::{Assembly, BootOptions, Budget, Colour, Stop, Target};
use fastrand::Rng;

use crate::support::{assemble, host, messages, program};

const HEADS: &str = "li la lw ulw ush sd l.d mfc1.d add and addi sll lui rol div mulo ble bgt b j jalr bc1t c.eq.d movf break syscall eret mtc0 teqi ext ins ldxc1 pref cfc1 ctc1 beql madd.d .ktext .kdata .text .data .word .align .asciiz .set x:";
const OPERANDS: &str = "$t0 $t0 $0 $ra $f1 $f31 $32 x x y+4 x+ -1 0 7 32768 0x7fffffff 0x80000000 0x803ffffc 0xfffffffc 99999999999 ($sp) 4($t0) x($t0) ( ) %hi(x) %lo( 'a' \"s\" 1.5 . é";

fn run_briefly(assembly: Assembly, self_modifying: bool) {
    let program = Arc::new(assembly.program);
    let Ok(mut machine) =
        MIPS.boot(program.clone(), &BootOptions { self_modifying, ..BootOptions::default() })
    else {
        return;
    };
    if let Stop::Fault(fault) = machine.run(&mut host(), Budget::steps(1_000)) {
        assert!(fault.diagnostic(&program).render(&program.sources, Colour::Off).starts_with("error"));
    }
    assert!(machine.steps() <= 1_000);
}

#[test]
fn random_statements() {
    let [heads, operands] = [HEADS, OPERANDS].map(|words| words.split(' ').collect::<Vec<_>>());
    let (mut rng, mut assembled) = (Rng::with_seed(1), 0);
    for _ in 0..12_000 {
        let mut source =
            rng.choice(["x: y:\n", "# @delay-slots\nx:\n", ".ktext 0x80000180\ny:\n"]).unwrap().to_owned();
        for _ in 0..rng.usize(1..3) {
            let chosen: Vec<&str> = (0..rng.usize(..5)).map(|_| *rng.choice(&operands).unwrap()).collect();
            source += &format!(
                "{} {}\n",
                rng.choice(&heads).unwrap(),
                chosen.join(rng.choice([", ", " "]).unwrap())
            );
        }
        MIPS.recognise_source(&source);
        let assembly = assemble(source, rng.u8(..4) == 0);
        if assembly.has_errors() {
            assert!(assembled % 16 != 0 || messages(&assembly).contains("error"));
        } else {
            assembled += 1;
            run_briefly(assembly, rng.bool());
        }
    }
    assert!(assembled > 200, "{assembled}");
}

/// Sparse words are far more often instructions.
fn word(rng: &mut Rng) -> u32 {
    (0..rng.u8(1..4)).fold(u32::MAX, |word, _| word & rng.u32(..))
        | rng.choice([0, 0, 0x4400_0000, 0x8000_0000]).unwrap()
}

#[test]
fn random_words_run_and_their_disassembly_assembles_to_them() {
    let mut rng = Rng::with_seed(2);
    for case in 0..100 {
        let bytes: Vec<u8> = (0..200).flat_map(|_| word(&mut rng).to_le_bytes()).collect();
        let line = |at: usize| {
            MIPS.disassemble(&bytes[at..], MIPS.facts().origin + at as u32).text_with(|_| None) + "\n"
        };
        let source: String = (0..bytes.len()).step_by(4).map(line).collect();
        assert_eq!(program(&source).segments[0].bytes, bytes, "{source}");
        let slots = if case % 2 == 0 { "# @delay-slots" } else { "" };
        let handler = ".ktext 0x80000180\nmfc0 $k0, $14\naddiu $k0, $k0, 4\nmtc0 $k0, $14\neret";
        run_briefly(assemble(format!("{slots}\n{source}{handler}"), false), rng.bool());
    }
}
