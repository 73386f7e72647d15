//! A single step never uses the handlers, so it is the reference for a longer run.

use asmlab_m68k::cpu::{A0, Cpu, Options, Reason};
use asmlab_m68k::isa::{Op, form_of};
use fastrand::Rng;

/// Two pages, so that some instructions and operands lie across both.
const MEMORY: std::ops::Range<u32> = 0x1000..0x3000;

fn state(cpu: &Cpu) -> impl PartialEq + std::fmt::Debug + use<> {
    (cpu.registers, cpu.sr(), cpu.pc, cpu.steps, cpu.cycles, cpu.last_instruction())
}

fn warm_cpu(rng: &mut Rng) -> Cpu {
    let mut cpu = Cpu::new();
    (cpu.steps, cpu.options) =
        (1 << 20, Options { takes_exceptions: true, has_tasks: false, has_simhalt: false, ..cpu.options });
    // Most words are harmless as instructions, and as addresses lead back here.
    MEMORY.step_by(2).for_each(|address| {
        cpu.memory.set_word(address, if rng.u8(..3) == 0 { 0 } else { rng.u16(0x800..0x1800) * 2 })
    });
    (0..0x100).step_by(4).for_each(|vector| cpu.memory.set_long(vector, MEMORY.start + vector));
    cpu
}

fn scramble(cpu: &mut Cpu, rng: &mut Rng) {
    for (number, register) in cpu.registers.iter_mut().enumerate() {
        *register = match rng.u8(..16) {
            0 => rng.u32(..),
            1 => 0x2000 + rng.u32(..8) - 4,
            _ if number >= A0 => rng.u32(MEMORY) & !1,
            2..5 => rng.u32(..3),
            _ => (rng.i32(..) >> rng.u32(..32)).cast_unsigned(),
        };
    }
    cpu.set_sr(0x2000 | rng.u16(..32));
    cpu.wake();
    cpu.pc = if rng.u8(..16) == 0 { 0x2000 - 2 * rng.u32(..5) } else { rng.u32(MEMORY) & !1 };
}

/// Runs both from where they are, with limits at random places.
fn compare(fast: &mut Cpu, rng: &mut Rng, steps: u64) {
    let mut plain = fast.clone();
    let (end, cycles) =
        (fast.steps + steps, fast.cycles + if rng.bool() { 1 << 40 } else { rng.u64(3900..6000) });
    let opcode = fast.memory.word(fast.pc);
    let reason = fast.run(end, cycles);
    let mut expected = Reason::Budget;
    while plain.steps < fast.steps
        || (plain.entries < fast.entries)
        || (expected != reason && plain.steps == fast.steps)
    {
        assert!(plain.cycles < cycles || expected != reason, "{opcode:04x}");
        assert_eq!(expected, Reason::Budget, "{opcode:04x}");
        expected = plain.run(plain.steps + 1, u64::MAX);
    }
    assert_eq!(state(fast), state(&plain), "{opcode:04x}");
    assert!(
        MEMORY.step_by(4).all(|address| fast.memory.long(address) == plain.memory.long(address)),
        "{opcode:04x}"
    );
}

#[test]
fn every_first_word_does_the_same() {
    let mut rng = Rng::with_seed(1);
    let start = warm_cpu(&mut rng);
    for opcode in (0..=u16::MAX).filter(|&opcode| form_of(opcode).is_some()) {
        let mut cpu = start.clone();
        scramble(&mut cpu, &mut rng);
        cpu.memory.set_word(cpu.pc, opcode);
        compare(&mut cpu, &mut rng, 25);
    }
}

#[test]
fn random_programs_do_the_same() {
    let mut rng = Rng::with_seed(2);
    let is_ordinary = |&opcode: &u16| {
        form_of(opcode).is_some_and(|(form, _)| {
            !matches!(form.op, Op::Stop | Op::MoveToSr | Op::Rte | Op::LogicOnStatus)
        })
    };
    let opcodes: Vec<u16> = (0..=u16::MAX).filter(is_ordinary).collect();
    for _ in 0..100 {
        let mut cpu = warm_cpu(&mut rng);
        MEMORY
            .step_by(6)
            .for_each(|address| cpu.memory.set_word(address, opcodes[rng.usize(..opcodes.len())]));
        for _ in 0..20 {
            scramble(&mut cpu, &mut rng);
            // After a change of the code, the handlers rest for a while.
            cpu.steps += 10_000;
            let steps = rng.u64(20..400);
            compare(&mut cpu, &mut rng, steps);
        }
    }
}

#[test]
fn a_loop_that_rewrites_itself_runs_the_new_code() {
    let source = "lea patch+2,a0 | move.w #9999,d0\nloop: btst #11,d0 | beq.s patch | addq.w #1,(a0)\npatch: add.w #$100,d1 | dbra d0,loop";
    let mut cpu = crate::processor::cpu_with(source);
    assert_eq!(cpu.run(1 << 20, u64::MAX), Reason::SimHalt);
    let added = (0..10_000)
        .rev()
        .scan(0x100, |added, count| Some(*added + (count >> 11 & 1)).inspect(|new| *added = *new));
    assert_eq!(cpu.registers[1], added.sum::<u32>() & 0xffff);
}
