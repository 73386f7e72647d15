//! A budget of one step never enters the fast loop, so it is the reference for every other budget.

use asmlab_core::{BootOptions, Budget, Stop, Target};
use asmlab_mips::Mips;
use fastrand::Rng;

use crate::support::{host, program};

const LENGTH: usize = 300;
const STEPS: u64 = 8_000;
/// Skips the instruction that raised an exception.
const HANDLER: &str =
    ".ktext 0x80000180\nmfc0 $k0, $14\naddiu $k0, $k0, 4\nmtc0 $k0, $14\naddiu $k1, $k1, 1\neret";

fn line(rng: &mut Rng, index: usize) -> String {
    let mut pick = |words: &'static str| rng.choice(words.split(' ').collect::<Vec<_>>()).unwrap();
    // Few registers, so that neighbours often depend on each other.
    let [d, s, t] = [(); 3].map(|()| pick("$zero $at $t0 $t1 $t2"));
    let (base, offset) = (pick("$gp $gp $gp $t0"), pick("0 4 8 9"));
    let [three, two, with_number, shift, access, branch, float] = [
        "add addu sub subu and or xor nor slt sltu mul sllv movn movz rem",
        "mult div maddu clz tlt",
        "addi addiu slti andi ori xori",
        "sll srl sra",
        "lw lw lbu lh lwl sw sw sb swr sc",
        "beq bne blt bgeu",
        "add.s mul.d",
    ]
    .map(pick);
    let (number, ahead) = (rng.i32(..) >> rng.u32(..32), (index + rng.usize(1..6)).min(LENGTH));
    match rng.u8(..16) {
        0..4 => format!("{three} {d}, {s}, {t}"),
        4..6 => format!("{with_number} {d}, {s}, {}", number as i16),
        6 => format!("{shift} {d}, {s}, {}", number & 31),
        7..9 => format!("li {d}, {number}"),
        9..12 => format!("{access} {d}, {offset}({base})"),
        12 => format!("{two} {s}, {t}\nmflo {d}"),
        13 => format!("mtc1 {s}, $f1\n{float} $f0, $f0, $f0\nmfc1 {d}, $f1"),
        14 if number % 2 == 0 => "jal leaf".to_owned(),
        _ => format!("{branch} {s}, {t}, l{ahead}"),
    }
}

#[test]
fn the_budget_changes_nothing() {
    for case in 0..60 {
        let mut rng = Rng::with_seed(case);
        let body: String =
            (0..LENGTH).map(|index| format!("l{index}: {}\n", line(&mut rng, index))).collect();
        let slots = if case % 2 == 0 { "# @delay-slots" } else { "" };
        let program = program(&format!(
            "{slots}\n{body}l{LENGTH}: nop\nnop\nj l0\nnop\nleaf: addiu $t2, $t2, 1\njr $ra\nnop\n{HANDLER}"
        ));
        let [mut fast, mut plain] =
            [(); 2].map(|()| Mips.boot(program.clone(), &BootOptions::default()).unwrap());
        let mut host = host();
        while fast.steps() < STEPS {
            let steps = rng.u64(100..900);
            assert_eq!(fast.run(&mut host, Budget::steps(steps)), Stop::BudgetSpent, "case {case}");
            (0..steps).for_each(|_| _ = plain.run(&mut host, Budget::steps(1)));
            assert_eq!((fast.steps(), fast.registers()), (plain.steps(), plain.registers()), "case {case}");
            assert!((0x1000_8000..0x1000_8010).all(|at| fast.peek(at) == plain.peek(at)), "case {case}");
        }
    }
}
