//! The dialect of SPIM and its stand-in, against the real one.

use crate::reference::have;
use crate::support::Folder;

const SHOW: &str = "li $v0, 1\nsyscall\nli $a0, ' '\nli $v0, 11\nsyscall\n";

/// Checks the stand-in against SPIM, and gives what the program printed.
#[track_caller]
fn as_in_spim(source: &str, input: &str) -> String {
    let folder = Folder::with(source);
    let theirs = crate::support::finish(&mut folder.command("spim", "-file p.s one two"), input.as_bytes());
    let ours = folder.asmlab_with_input("spim -file p.s one two", input.as_bytes());
    assert_eq!(
        (&ours.stdout, ours.status, &ours.stderr),
        (&theirs.stdout, theirs.status, &theirs.stderr),
        "{source}"
    );
    theirs.stdout.split_once("exceptions.s\n").unwrap().1.to_owned()
}

/// Pseudo-instructions on random values. The address at the end shows that each has SPIM's length.
fn random_program(random: &mut fastrand::Rng) -> String {
    let mut source =
        String::from("LIMIT = 42\n.data\nabove: .word 1, -2 3\n.half 7 : 4\n.byte 010, 'x'\n.text\nmain:\n");
    for step in 0..60 {
        let number = [
            random.i32(-3..4),
            random.i32(-40_000..70_000),
            random.i32(-20_000..20_000) << 16,
            random.i32(..) / 2,
        ][random.usize(..4)];
        let [rd, rs, rt] = [(); 3].map(|()| format!("$t{}", random.u8(..6)));
        let source_operand = if random.bool() { rt.clone() } else { number.to_string() };
        let mut any = |names: &'static str| random.choice(names.split(' ').collect::<Vec<_>>()).unwrap();
        source += &match step % 10 {
            0 => format!("li {rd}, {number}"),
            1 | 2 => format!("{} {rd}, {rs}, {source_operand}", any("addu subu and or xor nor slt sltu mul")),
            3 => format!("{} {rd} {rs} {source_operand}", any("seq sne sgt sgtu sge sgeu sle sleu")),
            4 | 5 => format!(
                "{} {rs}, {source_operand}, past{step}\nxori {rd}, {rd}, 5\npast{step}:",
                any("beq bne blt bltu bgt bgtu ble bleu bge bgeu")
            ),
            6 => format!(
                "ori $t7, {rt}, 3\nsrl $t7, $t7, 1\n{} {rd}, {rs}, $t7",
                any("div divu rem remu sll srl sra rol ror")
            ),
            7 => {
                format!("{} {rd}, {}", any("la lw lhu lb"), any("above above+4 below below+4 above+8($zero)"))
            }
            8 => format!("{} {rd}, {rs}", any("move not negu abs")),
            _ => format!("{} {rd}, {}", any("addu subu or xor"), any("LIMIT 70000 3")),
        };
        source += &format!("\nmove $a0, {rd}\n{SHOW}");
    }
    source + &format!("last: la $a0, last\n{SHOW}j $ra\n.data\nbelow: .word 4, 5\n")
}

#[test]
fn random_programs_print_what_spim_does() {
    for seed in (0..40).filter(|_| have(&["spim"])) {
        let source = random_program(&mut fastrand::Rng::with_seed(seed));
        let expected = as_in_spim(&source, "");
        assert_eq!(super::printed(&source, "--dialect spim"), expected);
    }
}

#[test]
fn it_reads_prints_and_starts_as_spim_does() {
    if !have(&["spim"]) {
        return;
    }
    let reads = format!(
        ".data\nline: .space 8\n.text\nmain: move $s0, $a1\n{SHOW}lw $a0, 8($s0)\nli $v0, 4\nsyscall\n\
         li $v0, 5\nsyscall\nmove $a0, $v0\n{SHOW}li $v0, 12\nsyscall\nmove $a0, $v0\n{SHOW}\
         la $a0, line\nli $a1, 4\nli $v0, 8\nsyscall\nli $v0, 4\nsyscall\nli $v0, 8\nsyscall\nli $v0, 4\nsyscall\n\
         li $v0, 6\nsyscall\nmov.s $f12, $f0\nli $v0, 2\nsyscall\nli $v0, 7\nsyscall\nmov.d $f12, $f0\nli $v0, 3\nsyscall\n\
         li.d $f2, 0.1\ns.d $f2, -12($sp)\ns.d $f2, -24($sp)\nl.d $f12, -12($sp)\nsyscall\n\
         li $a0, 5\nli $v0, 9\nsyscall\nli $v0, 9\nsyscall\nmove $a0, $v0\n{SHOW}li $a0, 3\nli $v0, 17\nsyscall\n"
    );
    for input in
        [" -12 apples\nxabcde\n2.5e3x\n1e-7\n", "none\n\nab\n\n-.5\n123456789012345678901\n", "7\nlast", ""]
    {
        as_in_spim(&reads, input);
    }
    as_in_spim(
        "main: lw $a0, 1($gp)\nsw $a0, 0($0)\nli $t0, 0x7fffffff\nadd $t0, $t0, $t0\nteq $0, $0\nli $v0, 42\nsyscall\njr $ra\n",
        "",
    );
}

#[test]
fn it_has_the_expressions_of_later_versions() {
    let source = format!(
        "ROWS = 3\nSIZE = ROWS * (1 << 2 + 1) - 1\nmain: push $ra\nli $a0, SIZE + '\\n'\n{SHOW}pop $ra\njr $ra\n"
    );
    assert_eq!(super::printed(&source, "--dialect spim --check"), "33 ");
    Folder::with("start: nop").asmlab("run p.s --dialect spim").ended(65, "SPIM calls `main`");
}

#[test]
fn the_stand_in_takes_a_handler_and_a_mapped_console() {
    let folder = Folder::with(
        ".globl echo\necho: lui $t0, 0xffff\nwait: lw $t1, ($t0)\nbeqz $t1, wait\nlw $t1, 4($t0)\nsw $t1, 12($t0)\njr $ra",
    );
    folder.write("trap.s", ".globl __start\n__start: jal echo\njal echo\nli $v0, 10\nsyscall");
    let ran = folder.asmlab_with_input("spim -mapped_io -trap_file trap.s -file p.s", b"hi").succeeded();
    assert!(ran.stdout.ends_with("Loaded: trap.s\nhi"), "{ran:?}");
}

#[test]
fn it_has_the_instructions_that_mars_lacks() {
    let mut source = format!(
        "main: li $t0, 0x70\nmtc1 $t0, $6\nmfc1 $a0, $6\n{SHOW}mtc1.d $t0, $8\nmfc1.d $a0, $8\n{SHOW}\
         mtc0 $t0, $3\nmfc0 $a0, $3\n{SHOW}ll $a0, ($gp)\nsc $a0, ($gp)\n{SHOW}\
         ctc0 $t0, $3\ncfc0 $a0, $3\n{SHOW}ctc1 $t0, $25\ncfc1 $a0, $31\n{SHOW}ctc1 $0, $25\n\
         li $a0, 1\nbeql $a0, $0, on\nli $a0, 2\non: {SHOW}\
         move $s0, $ra\nla $ra, there\njal $ra\nli $a0, 3\nthere: move $ra, $s0\n{SHOW}tlbp\nli.s $f0, 2.5\nli.s $f2, -2.7\n"
    );
    for condition in "f un eq ueq olt ult ole ule sf ngle seq ngl lt nge le ngt".split(' ') {
        for operands in ["$f0, $f0", "$f0, $f2", "$f2, $f0"] {
            source += &format!("c.{condition}.s {operands}\nmovt $a0, $t0, 0\n{SHOW}");
        }
    }
    let rounds =
        format!("round.w.s $f0, $f0\nmfc1 $a0, $f0\n{SHOW}round.w.s $f2, $f2\nmfc1 $a0, $f2\n{SHOW}jr $ra\n");
    if have(&["spim"]) {
        assert!(as_in_spim(&(source + &rounds), "").ends_with(" 3 -2 "));
    }
    assert_eq!(
        super::printed(&format!("main: li.s $f0, 2.5\nli.s $f2, -2.7\n{rounds}"), "--dialect spim"),
        "2 -3 "
    );
    for line in ["cfc1 $t0, $31", "c.ult.s $f0, $f2", "teq $t0, $t1, 7", "seb $t0, $t1"] {
        Folder::with(line).asmlab("run p.s --strict").ended(65, "error");
        assert!(Folder::with(line).asmlab("mars nc p.s").stdout.contains("Error"), "{line}");
    }
}

#[test]
fn a_macro_may_have_the_name_of_an_instruction_that_mars_lacks() {
    let source = format!(".macro ins(%n)\nli $a0, %n\n.end_macro\next: ins(4)\n{SHOW}");
    assert_eq!(super::printed(&source, ""), "4 ");
}
