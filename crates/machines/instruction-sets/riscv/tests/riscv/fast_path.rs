//! A budget of one step never enters the fast loop, so it is the reference for every other budget and engine.

use std::sync::Arc;

use asmlab_boards::{RISCV32, RISCV64};
use asmlab_core::{AssembleOptions, BootOptions, Budget, Engine, Machine, Program, Stop, Target};
use asmlab_mars_dialect::original::Original;
use asmlab_riscv::Rars;
use fastrand::Rng;

use crate::support::{assemble_for, host, program};
use crate::watching::watched;

const PROGRAMS: u64 = 60;
const MOST_STEPS: u64 = 20_000;
const SUBROUTINES: usize = 3;

/// Few, so that neighbours often depend on each other. The `s` registers and `t6` are the scaffolding's:
/// `s5` points at the data and at the stack in turn.
const REGISTERS: &str = "zero t0 t1 t2 a0 a1";
const ON_REGISTERS: &str =
    "add add sub mul and or xor sll srl sra slt sltu mulh mulhu mulhsu div divu rem remu";
const ON_FLOATS: &str = "fadd fadd fsub fmul fmul fdiv fmin fsgnj fsgnjn fsgnjx";
const BRANCHES: &str = "beq bne blt bge bltu bgeu";

struct Generator {
    rng: Rng,
    wide: bool,
    /// Whether the program is compressed, and runs in machine mode.
    is_bare: bool,
    labels: usize,
}

impl Generator {
    fn pick(&mut self, words: &str) -> String {
        self.pick_by_width(words, "")
    }

    fn pick_by_width(&mut self, always: &str, if_wide: &str) -> String {
        let words = always.split_whitespace().chain(if_wide.split_whitespace().filter(|_| self.wide));
        self.rng.choice(words.collect::<Vec<_>>()).unwrap().to_owned()
    }

    fn label(&mut self) -> String {
        self.labels += 1;
        format!("l{}", self.labels)
    }

    fn straight(&mut self, length: usize) -> String {
        (0..length).map(|_| self.plain() + "\n").collect()
    }

    fn plain(&mut self) -> String {
        let [rd, rs1, rs2] = [(); 3].map(|()| self.pick(REGISTERS));
        let (small, offset) = (self.rng.i32(-2048..2048), 8 * self.rng.i32(0..8));
        let (base, shift) = (self.pick("s0 sp"), self.rng.u8(..32));
        match self.rng.u8(..18) {
            0..3 => {
                format!("{} {rd}, {rs1}, {rs2}", self.pick_by_width(ON_REGISTERS, "addw subw mulw divw sraw"))
            }
            3..5 => format!(
                "{} {rd}, {rs1}, {small}",
                self.pick_by_width("addi addi andi ori xori slti", "addiw")
            ),
            5 => format!("{} {rd}, {rs1}, {shift}", self.pick_by_width("slli srli srai", "slliw srliw")),
            6 => format!("li {rd}, {}", self.rng.i32(..) >> shift),
            7 => format!("{} {rd}, {offset}({base})", self.pick_by_width("lw lw lbu lb lh lhu", "ld lwu")),
            8 => format!("{} {rs1}, {offset}({base})", self.pick_by_width("sw sb sh", "sd")),
            9 => format!(
                "addi t6, {base}, {offset}\n{} {rd}, (t6)",
                self.pick_by_width("lw lbu sw sb", "ld sd")
            ),
            10 => format!("auipc {rd}, {shift}"),
            11 => format!("xor s5, s5, s6\n{} {rd}, {offset}(s5)", self.pick("lw sw lbu sh")),
            12 => format!(
                "{} {rd}, {rs1}, ({base})",
                self.pick_by_width("amoadd.w amomax.w amoswap.w sc.w", "amominu.d sc.d")
            ),
            13 => format!("{} {rd}, ({base})", self.pick_by_width("lr.w", "lr.d")),
            14 => format!("addi {rd}, {rd}, {}", small / 64),
            _ => self.float(&rd, &format!("{offset}({base})")),
        }
    }

    /// Random bits, overflows and singles read as doubles bring NaNs, infinities and tiny numbers.
    fn float(&mut self, integer: &str, place: &str) -> String {
        let ([a, b, c], size) = ([(); 3].map(|()| self.pick("ft0 ft1 ft2")), self.pick("s s s s d"));
        match self.rng.u8(..19) {
            0..3 => format!("fcvt.{size}.w {a}, {integer}"),
            3 => format!("{} {a}, {place}", self.pick("flw fld fsw fsd")),
            4 => format!("{}.{size} {integer}, {a}, {b}", self.pick("feq flt fle")),
            5 => format!("{}.{size} {a}, {b}, {c}, {a}", self.pick("fmadd fmsub fnmadd")),
            6 => format!("{}.{size} {a}, {b}", self.pick("fsqrt fneg fabs")),
            7 => format!("fcvt.w.{size} {integer}, {a}"),
            8 => format!("{} {a}, {integer}", self.pick_by_width("fmv.w.x", "fmv.d.x")),
            9 => format!("{} {integer}, {a}", self.pick_by_width("fmv.x.w", "fmv.x.d")),
            10 => format!("fcvt.{size}.w {a}, zero"),
            11 => format!("{} {a}, {b}", self.pick("fcvt.s.d fcvt.d.s")),
            _ => format!("{}.{size} {a}, {b}, {c}", self.pick(ON_FLOATS)),
        }
    }

    /// Something that leaves the fast loop, maybe in the middle of a pair.
    fn disturbance(&mut self) -> String {
        let register = self.pick(REGISTERS);
        match self.rng.u8(..11) {
            4 if self.is_bare => format!("li t6, 0x6000\n{} mstatus, t6", self.pick("csrs csrs csrc")),
            5 if self.is_bare => {
                "rdtime t0\naddi t0, t0, 2000\nli t6, 0x2004000\nsw t0, (t6)\nsw zero, 4(t6)".to_owned()
            }
            // The second makes the instruction longer or shorter.
            7 if self.is_bare => {
                format!("la t6, patched\nlbu s4, (t6)\nxori s4, s4, {}\nsb s4, (t6)", self.pick("0x80 2"))
            }
            0 => format!("lw {register}, 2(s0)"),
            1 => format!("addi {register}, t0, 1\nsw t1, ({register})"),
            2 => format!("rdinstret {register}"),
            3 => "li a7, 1\necall".to_owned(),
            4 => format!(
                "li t6, 0xffff\nslli t6, t6, 16\nsw t0, 12(t6)\n{}lw {register}, 8(t6)",
                "nop\n".repeat(self.rng.usize(..8))
            ),
            5 => {
                "li t6, 0xffff\nslli t6, t6, 16\nlw t0, 0x18(t6)\naddi t0, t0, 1\nsw t0, 0x20(t6)".to_owned()
            }
            6 => format!("fscsr {register}, s7\nxori s7, s7, {}", self.pick("1 1 33")),
            7 => "la t6, patched\nlw s4, (t6)\nxori s4, s4, 0x80\nsw s4, (t6)".to_owned(),
            // Around the ends of the two regions of memory.
            8 | 9 => {
                let end = self.pick(if self.is_bare {
                    "0x80800000 0x81000000 0x87c00000 0x88000000"
                } else {
                    "0x10000000 0x10400000 0x7fbffffc 0x7fc00000 0x80000000"
                });
                let access = self.pick_by_width("lw sw lbu sb lh", "ld sd");
                format!("andi s4, s1, 12\nli t6, {end}\nadd t6, t6, s4\n{access} {register}, -8(t6)")
            }
            _ => format!("lbu {register}, (zero)"),
        }
    }

    fn block(&mut self, counters: &[&str], may_call: bool) -> String {
        let mut text = String::new();
        for _ in 0..self.rng.usize(2..8) {
            let (label, short) = (self.label(), self.rng.usize(..6));
            text += &match (self.rng.u8(..16), counters) {
                (0..4, [counter, inner @ ..]) => {
                    let (turns, body) = (self.rng.u8(1..20), self.block(inner, may_call));
                    format!(
                        "li {counter}, {turns}\n{label}:\n{body}addi {counter}, {counter}, -1\nblez {counter}, {label}_end\nj {label}\n{label}_end:"
                    )
                }
                (4..8, _) => {
                    let [branch, left, right] =
                        [BRANCHES, REGISTERS, REGISTERS].map(|words| self.pick(words));
                    format!("{branch} {left}, {right}, {label}\n{}{label}:", self.straight(short))
                }
                (8..10, _) if may_call => {
                    format!("{} routine{}", self.pick("jal call"), self.rng.usize(..SUBROUTINES))
                }
                (10, _) => {
                    let length = self.rng.usize(120..300);
                    self.straight(length)
                }
                (11, _) => self.disturbance(),
                _ => self.straight(short),
            };
            text.push('\n');
        }
        text
    }

    fn source(&mut self) -> String {
        let handling = self.pick("0 1");
        let ending = match self.rng.u8(..3) {
            0 => "li a7, 93\necall",
            1 if self.is_bare => "csrw mtvec, zero\njr zero",
            1 => "csrci ustatus, 1\njr zero",
            _ => "j end",
        };
        let main = self.block(&["s1", "s2"], true) + &self.block(&["s1", "s2"], true);
        let subroutines: String = (0..SUBROUTINES)
            .map(|index| format!("routine{index}:\n{}", self.block(&[], false)) + "j patched\n")
            .collect();
        if self.is_bare {
            return format!(
        ".option rvc\nli s0, 0x80400000\nli sp, 0x87ffe000\nmv s5, sp\nxor s6, s0, sp\nla t0, handler\ncsrw mtvec, t0
                li t0, 0x80\ncsrs mie, t0\ncsrsi mstatus, 8\n{main}{ending}\n{subroutines}patched: addi a0, a0, 1\nnop\nret
                .align 2\nhandler: rdinstret s8\nadd s3, s3, s8\ncsrr s8, mcause\nbltz s8, timer
                csrr s8, mepc\nlbu s9, (s8)\nandi s9, s9, 3\nsltiu s9, s9, 3\nslli s9, s9, 1\nsub s8, s8, s9
                addi s8, s8, 4\ncsrw mepc, s8\nmret
                timer: li s8, 0x2004004\nsw s8, (s8)\nmret
                end: nop"
    );
        }
        // The handler folds each trap's step into `s3`, and skips an instruction that faulted.
        format!(
            "li s0, 0x10010000\nli sp, 0x7fffe000\nmv s5, sp\nxor s6, s0, sp\nla t0, handler\ncsrw t0, utvec\ncsrsi uie, 0x10
            csrsi ustatus, {handling}\n{main}{ending}\n{subroutines}patched: addi a0, a0, 1\nret
            handler: rdinstret s4\nadd s3, s3, s4\ncsrr s4, ucause\nbltz s4, resume
            csrr s4, uepc\naddi s4, s4, 4\ncsrw s4, uepc
            resume: uret
            end: nop"
        )
    }
}

fn memory(machine: &dyn Machine) -> Vec<Option<u8>> {
    [0x1001_0000, 0x7fff_e000, 0x8040_0000, 0x87ff_e000]
        .into_iter()
        .flat_map(|base| base..base + 64)
        .map(|at| machine.peek(at))
        .collect()
}

/// Runs two machines side by side, and compares them after each of the budgets. Returns the last stop and the fast one.
fn compare(
    target: &dyn Target,
    engine: Engine,
    program: &Arc<Program>,
    mut budget: impl FnMut() -> u64,
    case: u64,
) -> (Stop, Box<dyn Machine>) {
    // A slow clock, so that the timer interrupts within a short program.
    let hertz = Some(300_000);
    let options =
        BootOptions { hertz, engine, self_modifying: case.is_multiple_of(2), ..BootOptions::default() };
    let [mut fast, mut plain] = [(); 2].map(|()| target.boot(program.clone(), &options).unwrap());
    let [mut fast_host, mut plain_host] = [host(), host()];
    loop {
        let steps = budget();
        let end = fast.steps() + steps;
        let stop = fast.run(&mut fast_host, Budget::steps(steps));
        let mut plain_stop = Stop::BudgetSpent;
        while plain_stop == Stop::BudgetSpent && plain.steps() < end {
            plain_stop = plain.run(&mut plain_host, Budget::steps(1));
        }
        assert_eq!((&stop, fast.steps()), (&plain_stop, plain.steps()), "case {case}");
        assert_eq!(fast.registers(), plain.registers(), "case {case}");
        assert_eq!(memory(&*fast), memory(&*plain), "case {case}");
        assert_eq!(fast_host.take_output(), plain_host.take_output(), "case {case}");
        if stop != Stop::BudgetSpent || fast.steps() >= MOST_STEPS {
            return (stop, fast);
        }
    }
}

fn compare_random_programs(target: &dyn Target, wide: bool) {
    let (mut stops, mut native_steps, mut ordinary) = (Vec::new(), 0, 0);
    for case in 0..PROGRAMS {
        let mut generator = Generator { rng: Rng::with_seed(case), wide, is_bare: case % 3 == 2, labels: 0 };
        let program = program(assemble_for(target, generator.source(), &AssembleOptions::default()));
        stops.push(compare(target, Engine::Interpreter, &program, || MOST_STEPS, case).0);
        compare(target, Engine::Interpreter, &program, || generator.rng.u64(1..600), case);
        // The fast loop starts at a budget of 128.
        compare(target, Engine::Interpreter, &program, || generator.rng.u64(126..132), case);
        let (_, machine) = compare(target, Engine::Eager, &program, || generator.rng.u64(1..3000), case);
        native_steps += Rars.examine(&*machine).unwrap().native_steps();
        // Fewer, as Cranelift is slow when it is built for tests.
        if case < 8 {
            compare(target, Engine::EagerWithCranelift, &program, || generator.rng.u64(1..3000), case);
        }
        let boot = || {
            target
                .boot(program.clone(), &BootOptions { self_modifying: true, ..BootOptions::default() })
                .unwrap()
        };
        let (glided, count) = watched(&mut *boot(), || Box::new(host()), 3000, || generator.rng.u64(1..600));
        let stepped = watched(&mut *boot(), || Box::new(host()), 3000, || 1).0;
        assert_eq!(
            (glided.len(), glided.iter().zip(&stepped).find(|(a, b)| a != b)),
            (stepped.len(), None),
            "case {case}"
        );
        ordinary += count;
    }
    assert_eq!(native_steps > 5000, cfg!(feature = "translate"), "{native_steps}");
    assert!(ordinary > 5000, "{ordinary}");
    assert!(stops.contains(&Stop::Halt));
    assert!(stops.iter().any(|stop| matches!(stop, Stop::Exit(_))));
    assert!(stops.iter().any(|stop| matches!(stop, Stop::Fault(_))));
}

#[test]
fn budget_and_engine_change_nothing_on_rv32() {
    compare_random_programs(&RISCV32, false);
}

#[test]
fn budget_and_engine_change_nothing_on_rv64() {
    compare_random_programs(&RISCV64, true);
}

#[test]
fn every_budget_is_met_exactly_in_straight_code() {
    let program =
        program(assemble_for(&RISCV32, "addi t0, t0, 1\n".repeat(700), &AssembleOptions::default()));
    for steps in 0..700 {
        let mut machine = RISCV32.boot(program.clone(), &BootOptions::default()).unwrap();
        assert_eq!(machine.run(&mut host(), Budget::steps(steps)), Stop::BudgetSpent);
        assert_eq!((machine.steps(), u64::from(machine.pc())), (steps, 0x0040_0000 + 4 * steps));
    }
}
