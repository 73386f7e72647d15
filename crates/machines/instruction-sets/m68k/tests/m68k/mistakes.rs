//! What the assembler says about bad sources.

use asmlab_core::Diagnostic;
use asmlab_m68k::{asm, recognise};

use crate::assembling::assemble;

fn diagnostics(body: &str) -> Vec<Diagnostic> {
    assemble(format!("{body}\n end 0"), false).diagnostics
}

/// Each case has one error, or under `--strict` one warning.
fn check(cases: &[(&str, &str)], is_error: bool) {
    for (body, words) in cases {
        let all = assemble(format!("{body}\n end 0"), !is_error).diagnostics;
        let [only] = &all[..] else { panic!("{body}: {all:?}") };
        let text = format!("{} {:?} {:?}", only.message, only.notes, only.help);
        assert!(text.contains(words) && only.is_error() == is_error, "{body}: {text}");
    }
}

#[test]
fn each_mistake_gets_one_error_that_says_what_to_try() {
    let cases = [
        (" mvoe.l d0,d1", "did you mean `move`?"),
        ("mvoe d0,d1", "did you mean `move`?"),
        (" movel d0,d1", "did you mean `move.l`?"),
        (" xor d0,d1", "`EOR`"),
        (" loop move d0,d1", "first column"),
        (" m\nm macro\n endm", "defined above its first use"),
        ("count dc.w 0\n clr cuont", "did you mean `count`?"),
        ("a\n.x nop\nb bra .x", "local label"),
        ("a\n.next bra .nxt", "did you mean `a.next`?"),
        ("a nop\n.x nop\n.x nop", "`a.x` is defined twice"),
        (
            " lea (a0)+,a1",
            "takes `(An)`, `d(An)`, `d(An,Xn)`, `address.w`, `address.l`, `d(PC)` or `d(PC,Xn)`",
        ),
        (" add (a0),(a1)", "data register first"),
        (" move d0,#1", "the source comes first"),
        (" move.b d0,a0", "never read or written as a byte"),
        (" btst.b #1,d0", "write `.l`"),
        (" trap 15", "needs `#`"),
        (" move (d0),d1", "cannot point to memory"),
        (" move d0-d3,(a0)", "only `MOVEM`"),
        (" move 4(a0,d0*2),d1", "cannot scale"),
        (" move d0", "second operand"),
        (" clr d0,d1", "too many operands"),
        (" move.q d0,d1", "the sizes are"),
        (" move.b #256,d0", "from -128 to 255"),
        (" lsl #9,d0", "in a data register"),
        (" bra.s next\nnext nop", "cannot go to the next instruction"),
        (" move #0x1f,d0", "`$1F`"),
        (" dc.b 'abc", "never closed"),
        (" dc.b #1", "`#` belongs"),
        (" dc.b 1/0", "division by zero"),
        (" ds.b 1,2", "`DCB count,value`"),
        (" ds.b -1", "cannot be -1"),
        (" org $1000000\n nop", "past the end of memory"),
        (" equ 1", "needs a name"),
        (" opt mexx", "did you mean `MEX`?"),
        (" fail too big", "too big"),
        (" if <eq> then\n nop", "`ENDI`"),
        (" if d0 = #1 then\n endi", "`<EQ>`"),
        (" if (a0) <eq> (a1) then\n endi", "one side must be"),
        (" for d0 = #1 #2 do\n endf", "`TO` or `DOWNTO`"),
        (" endw", "no block to end"),
        (" ifeq 1", "`ENDC`"),
        ("m macro\n nop", "`ENDM`"),
        ("m macro\n m\n endm\n m", "more than 200 deep"),
        ("x equ y\ny equ x", "circle"),
    ];
    check(&cases, true);
}

#[test]
fn what_easy68k_takes_in_another_sense_is_refused_unless_strict() {
    let cases = [
        ("RTS", "is a label here"),
        ("x equ 1 + 2", "this is a comment"),
        (" dc.b 1\nloop\n nop", "odd address"),
        ("n equ 1\nx equ (n+1) * 4", "this is a comment"),
        (" move.w d1,2 (a0)", "this is a comment"),
        (" move.b d1,(a0) +", "this is a comment"),
        (" dc.b 'Hi' 0", "this is a comment"),
        (" movem.l (sp)+,d0 - d2", "the list of registers ends here"),
        (" movem.l (sp)+,d0,d1", "the list of registers ends here"),
        ("m macro\n nop\n endm\n dc.b 1\nsub1 m", "odd address"),
        (" dc.b 1\ngo repeat\n nop\n until <eq>", "odd address"),
        (" if <eq> then\n nop\n else if d2 <eq> #2 then\n nop\n endi", "nothing is tested"),
        (" ifne 0\n nop\n else\n nop\n endc", "has no `ELSE`"),
        (" if <eq> then\n nop\n else\n nop\n else\n nop\n endi", "has had its `else`"),
        ("a1 dc.w 42", "also a register"),
        (" nop\n end * of the program", "start at its end"),
        (" tst $12345.w", "means $002345"),
        (" dc.l $123456789", "32 bits"),
        (" nop\n org 0\n rts", "two statements fill"),
        (" dc.w 1\n org 0\n dc.w 2", "two statements fill"),
        (" dcb.b 2,256", "does not fit"),
        (" move.l #'abcde',d0", "four characters"),
        (" org 1", "is odd"),
        (" nop\n end", "names no start"),
        (" if (a0)+ <gt> (a1)+ then\n nop\n endi", "wrong way round"),
        (" if d0 <eq> #1 and d1 <eq> #1 and d2 <eq> #1 then\n nop\n endi", "expected"),
        (" memory rom 0,9\n memory rom 20,29", "earlier range"),
        ("page macro\n nop\n endm", "built in"),
    ];
    check(&cases, true);
    check(&cases, false);
    assert!(diagnostics("RTS\n beq rts\nx equ 1    * 2").is_empty());
    for sound in [
        "count equ d1\n moveq #7,COUNT",
        " move.w #5,d1  {count}",
        " dbloop d0 = #1\n nop\n unless   * done",
        " ifne 0\n if <eq> then\n else\n endi\n endc",
    ] {
        assert_eq!(diagnostics(sound).len(), 0, "{sound}");
    }
}

#[test]
fn all_of_a_files_errors_come_together() {
    let assembly = assemble("a mvoe d0,d1\n bra a\n clr a0\n bra b\nc equ (\n dc.b c,300\n end a", false);
    let line = |error: &Diagnostic| assembly.program.sources.line_of(error.span().unwrap());
    assert_eq!(assembly.diagnostics.iter().map(line).collect::<Vec<_>>(), [1, 3, 4, 5, 6]);
}

#[test]
fn mangled_sources_never_panic() {
    let mut random = fastrand::Rng::with_seed(1);
    let cases: Vec<&str> = include_str!("easy68k.txt").split("\n== ").collect();
    let pieces: Vec<&str> =
        " |\n|,|'|\"|(|)|*|.|\\|\\1|<|>|#|{|:|;|é|$|-|=|.l|d0|99999| end| org -1".split('|').collect();
    for round in 0..3000 {
        let mut text: Vec<char> =
            random.choice(&cases).unwrap().split("\n->").next().unwrap().chars().collect();
        for _ in 0..random.usize(1..8) {
            let start = random.usize(..=text.len());
            let end = text.len().min(start + random.usize(..4));
            text.splice(start..end, random.choice(&pieces).unwrap().chars().take(random.usize(..9)));
        }
        let text: String = text.into_iter().collect();
        text.lines().for_each(|line| assert!(line.is_char_boundary(asm::fields(line).comment)));
        recognise::source(&text);
        recognise::code(text.as_bytes());
        assemble(text, round % 3 == 0);
    }
}
