use asmlab_core::{Likeness, Target};
use asmlab_lambdaman::GHC;

use crate::support::{GCC, assemble, messages, program, session};

fn plain(target: &dyn Target, source: &str) -> String {
    let text = target.abilities().own_formats.unwrap().write(&program(target, source), "plain").unwrap();
    assert_eq!(messages(&assemble(target, &text, true)), "", "what is written must be the contest's syntax");
    text.lines().map(|line| line.split(';').next().unwrap().trim()).collect::<Vec<_>>().join(" | ")
}

#[test]
fn labels_constants_and_macros_become_plain_syntax() {
    let source = ".include \"seven.inc\" | .equ N, SEVEN * 2 | .alias count, 0 1
        .macro skip_if a, b | ld count | ldc a | b | tsel over, $+1 | brk | over: | .endm
        top: skip_if N - 1, CEQ | skip_if -0x10 CGT
        .rept 2 | 1: LDF 1b | .endr | .if N > 14 | STOP | .else | TSEL top end | .endif | end:";
    assert_eq!(
        plain(&GCC, source),
        "LD 0 1 | LDC 13 | CEQ | TSEL 5 4 | BRK | LD 0 1 | LDC -16 | CGT | TSEL 10 9 | BRK | LDF 10 | LDF 11 | TSEL 0 13"
    );
    let source = ".var list, 3 | .var total | .alias sum, [total] | UP equ 0
        Loop: add sum, [ list + 1 ] | jlt loop, [A], -1 | mov[c],UP,";
    assert_eq!(plain(&GHC, source), "ADD [3],[1] | JLT 0,[A],255 | MOV [C],0");
}

#[test]
fn only_strict_cuts_a_number_or_a_ghost_short() {
    let wide = "LDC 4294967298 LDC 36893488147419103235";
    for (target, source) in [(&GCC as &dyn Target, wide), (&GHC, &"inc a\n".repeat(257))] {
        assert_eq!([true, false].map(|strict| assemble(target, source, strict).has_errors()), [false, true]);
    }
    let written =
        GCC.abilities().own_formats.unwrap().write(&assemble(&GCC, wide, true).program, "plain").unwrap();
    assert_eq!(plain(&GCC, &written), "LDC 2 | LDC 3");
}

#[test]
fn strict_takes_what_the_contests_simulator_takes() {
    let too_long = "hlt\n".repeat(257);
    for (target, source) in [
        (&GCC as &dyn Target, "LDC -3 LDC 99999999999\r\n\tLDF 1000 ; é\r\n"),
        (&GHC, "Mov[0],001,\r\n JEQ 255 , pc , [H]"),
        (&GHC, "; nothing"),
        (&GHC, &too_long),
    ] {
        assert!(!assemble(target, source, true).has_errors(), "{source}");
    }
    let gcc = ["ldc 1", "LDC +3", "LDC 0x10", "LD 0,1", "a: RTN"].map(|source| (&GCC as &dyn Target, source));
    let ghc = ["mov a,-1", "mov a,0x1", "mov a,[ 1 ]", "x = 1", "div a,2 xor [0],a"]
        .map(|source| (&GHC as &dyn Target, source));
    for (target, source) in gcc.into_iter().chain(ghc) {
        assert_eq!(
            [true, false].map(|strict| assemble(target, source, strict).has_errors()),
            [true, false],
            "{source}"
        );
    }
}

#[test]
fn mistakes_are_explained() {
    let far = format!("jeq end,0,0 | {}end: hlt", "inc a\n".repeat(255));
    for (target, source, expected) in [
        (&GCC as &dyn Target, "; empty", "has no instructions"),
        (&GCC, "TSLE 1 2", "did you mean `TSEL`?"),
        (&GCC, "LD 1", "it is written `LD frame slot`"),
        (&GCC, "AP -1", "is never negative"),
        (&GCC, "LDF mian | main: RTN", "did you mean `main`?"),
        (&GCC, ".var x", "no addressed memory"),
        (&GCC, ".macro m a | LDC a", "never closed"),
        (&GCC, ".macro m a | LDC a | .endm | m 1, 2", "no macro `m` takes 2 arguments"),
        (&GHC, "mov a,256", "but this is 256"),
        (&GHC, "mov 1,a", "a constant cannot be changed"),
        (&GHC, "inc pc", "only `MOV` can change `PC`"),
        (&GHC, "mov a,[pc]", "cannot address memory"),
        (&GHC, "mov a,[b+1]", "work a sum out in a register"),
        (&GHC, "jeq a,b,c", "a jump's target is a label"),
        (&GHC, "int 9", "goes from 0 to 8"),
        (&GHC, "c = 1", "`c` is a register"),
        (&GHC, ".var x, 200 | .var y, 57", "does not fit in the 256 bytes"),
        (&GHC, &far, "a jump's target goes from 0 to 255, but this is 256"),
    ] {
        let shown = messages(&assemble(target, source, false));
        assert!(shown.starts_with("error") && shown.contains(expected), "{source}\n{shown}");
    }
}

#[test]
fn sources_are_told_apart_from_other_machines() {
    let likeness =
        |source| [GCC.recognise_source(source), GHC.recognise_source(source)].map(|it| it > Likeness::None);
    assert_eq!(likeness("f: LDC 1\n LD 0 0\n ADD\n RTN"), [true, false]);
    assert_eq!(likeness("mov a,2\nint 0\nhlt"), [false, true]);
    assert_eq!(likeness(" mov a,b\n add c\n hlt"), [false, false]);
    assert_eq!(likeness(" ld a,1\n add a,b\n ret"), [false, false]);
}

#[test]
fn random_text_never_panics() {
    let words = "LDC LD ST AP RAP TAP DUM LDF SEL JOIN RTN CONS CAR DBUG mov int jeq div hlt a pc [ ] , : = $ x 0 1 2 255 \
                 -1 99999999999 1f .macro .endm .rept .endr .if .else .endif .alias .var .equ ( ) ' \" é \n \n \n \n";
    let (words, mut random): (Vec<_>, _) = (words.split(' ').collect(), fastrand::Rng::with_seed(7));
    let mut assembled = 0;
    for round in 0..20_000 {
        let source: Vec<_> = (0..random.usize(1..9)).map(|_| words[random.usize(..words.len())]).collect();
        let target: &dyn Target = if round % 2 == 0 { &GCC } else { &GHC };
        let assembly = assemble(target, &source.join(" "), false);
        if !assembly.has_errors() {
            session(target, &assembly.program.into(), &[], Some(1000)).finished();
            assembled += 1;
        }
    }
    assert!(assembled > 100);
}
