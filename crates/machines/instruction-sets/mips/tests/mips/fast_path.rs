//! A budget of one step never enters the fast loop, so it is the reference for every other budget and engine.

use asmlab_boards::MIPS;
use asmlab_core::{BootOptions, Budget, Engine, Stop, Target};
use asmlab_mars_dialect::original::Original;
use asmlab_mips::Mars;
use fastrand::Rng;

use crate::support::{host, program};
use crate::watching::watched;

const LENGTH: usize = 300;
const STEPS: u64 = 8_000;
/// Skips the instruction that raised an exception.
const HANDLER: &str =
    ".ktext 0x80000180\nmfc0 $k0, $14\naddiu $k0, $k0, 4\nmtc0 $k0, $14\naddiu $k1, $k1, 1\neret";

fn line(rng: &mut Rng, index: usize) -> String {
    let mut pick = |words: &'static str| rng.choice(words.split(' ').collect::<Vec<_>>()).unwrap();
    // Few registers, so that neighbours often depend on each other.
    let [d, s, t] = [(); 3].map(|()| pick("$zero $v1 $t0 $t1 $t2"));
    let (base, offset) = (pick("$gp $gp $sp $t0"), pick("0 4 8 9"));
    let [three, two, with_number, shift, access, branch, float] = [
        "add addu sub subu and or xor nor slt sltu mul sllv srlv srav movn movz rem rotrv",
        "mult multu div divu madd maddu msub clz tlt teq seb seh wsbh",
        "addi addiu slti sltiu andi ori xori",
        "sll srl sra rotr",
        "lw lw lb lbu lh lhu lwl sw sw sb sh swr sc",
        "beq bne blt bgeu beql",
        "add.s sub.s mul.s div.s add.d mul.d div.d",
    ]
    .map(&mut pick);
    let on_one = pick("bgez bgtz blez bltz bgezal bltzal");
    let on_floats = [
        "c.lt.s $f0, $f2",
        "c.eq.d $f0, $f2",
        "c.le.s $f1, $f3",
        "cvt.s.w $f2, $f2",
        "neg.d $f2, $f0",
        "sqrt.s $f0, $f2",
        "lwc1 $f1, 4($gp)",
        "sdc1 $f0, 8($gp)",
    ][rng.usize(..8)];
    let (number, ahead) = (rng.i32(..) >> rng.u32(..32), (index + rng.usize(1..6)).min(LENGTH));
    match rng.u8(..18) {
        0..4 => format!("{three} {d}, {s}, {t}"),
        4..6 => format!("{with_number} {d}, {s}, {}", number as i16),
        6 => format!("{shift} {d}, {s}, {}", number & 31),
        7..9 => format!("li {d}, {number}"),
        9..12 => format!("{access} {d}, {offset}({base})"),
        12 => format!("{two} {s}, {t}\n{} {d}", if number % 2 == 0 { "mflo" } else { "mfhi" }),
        13 => format!("mtc1 {s}, $f{}\n{float} $f0, $f0, $f2\nmfc1 {d}, $f1", number & 3),
        14 if number % 2 == 0 => "jal leaf".to_owned(),
        15 => format!("{on_floats}\nbc1t l{ahead}"),
        16 => format!("{on_one} {s}, l{ahead}"),
        _ => format!("{branch} {s}, {t}, l{ahead}"),
    }
}

/// Returns the share of the steps that were native code.
fn compare_random_programs(engine: Engine, cases: u64) -> f64 {
    let (options, mut native_steps) = (BootOptions { engine, ..BootOptions::default() }, 0);
    for case in 0..cases {
        let mut rng = Rng::with_seed(case);
        let body: String =
            (0..LENGTH).map(|index| format!("l{index}: {}\n", line(&mut rng, index))).collect();
        let slots = if case % 2 == 0 { "# @delay-slots" } else { "" };
        let program = program(&format!(
            "{slots}\n{body}l{LENGTH}: nop\nnop\nj l0\nnop\nleaf: addiu $t2, $t2, 1\njr $ra\nnop\n{HANDLER}"
        ));
        if engine == Engine::Interpreter {
            let boot = || MIPS.boot(program.clone(), &options).unwrap();
            let (glided, ordinary) = watched(&mut *boot(), || Box::new(host()), 1500, || rng.u64(1..600));
            assert!(
                ordinary > 300 && glided == watched(&mut *boot(), || Box::new(host()), 1500, || 1).0,
                "case {case}"
            );
        }
        let [mut fast, mut plain] = [(); 2].map(|()| MIPS.boot(program.clone(), &options).unwrap());
        let mut host = host();
        while fast.steps() < STEPS {
            let steps = rng.u64(100..1500);
            assert_eq!(fast.run(&mut host, Budget::steps(steps)), Stop::BudgetSpent, "case {case}");
            (0..steps).for_each(|_| _ = plain.run(&mut host, Budget::steps(1)));
            assert_eq!((fast.steps(), fast.registers()), (plain.steps(), plain.registers()), "case {case}");
            let mut used = (0x1000_8000..0x1000_8010).chain(0x7fff_effc..0x7fff_f00c);
            assert!(used.all(|at| fast.peek(at) == plain.peek(at)), "case {case}");
        }
        native_steps += Mars.examine(&*fast).unwrap().native_steps();
    }
    native_steps as f64 / (cases * STEPS) as f64
}

#[test]
fn the_budget_changes_nothing() {
    assert_eq!(compare_random_programs(Engine::Interpreter, 60), 0.0);
}

#[test]
#[cfg(feature = "translate")]
fn translation_changes_nothing() {
    for (engine, cases) in [(Engine::Eager, 60), (Engine::EagerWithCranelift, 4)] {
        let share = compare_random_programs(engine, cases);
        assert!(share > 0.1, "{engine:?}: {share}");
    }
}
