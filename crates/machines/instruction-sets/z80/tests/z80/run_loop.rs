//! Long bursts, which work out R, Q and the counts lazily, against single steps.

use asmlab_z80::{Cpu, Model};

use crate::support::{LoggingPorts, cpu_with, run_steps};

/// The instructions that read or set a latch, which random bytes seldom spell.
const LATCH_USERS: [&[u8]; 8] =
    [&[0x37], &[0x3f], &[0xdd, 0x37], &[0xfb], &[0xed, 0x5f], &[0xed, 0x4f], &[0xed, 0x57], &[0xcb, 0x46]];

fn random_cpu(model: Model, random: &mut fastrand::Rng) -> Box<Cpu> {
    let mut cpu = Cpu::new(model);
    random.fill(&mut cpu.memory);
    for _ in 0..8000 {
        let code = random.choice(LATCH_USERS).unwrap();
        cpu.memory[random.usize(..0xfff0)..][..code.len()].copy_from_slice(code);
    }
    cpu
}

#[test]
fn a_burst_ends_in_the_state_that_single_steps_reach() {
    let mut random = fastrand::Rng::with_seed(80);
    for model in [Model::Z80, Model::I8080].repeat(40) {
        let mut burst = random_cpu(model, &mut random);
        let (mut single, mut burst_ports, mut single_ports) =
            (burst.clone(), LoggingPorts::default(), LoggingPorts::default());
        for _ in 0..100 {
            let (steps, cycles) = (random.u64(..300), random.u64(..3000));
            let (last_step, last_cycle) = (single.steps + steps, single.cycles + cycles);
            burst.run(&mut burst_ports, steps, cycles);
            while !single.state.halted && single.steps < last_step && single.cycles < last_cycle {
                single.run(&mut single_ports, 1, u64::MAX);
            }
            assert_eq!((burst.state, burst.steps, burst.cycles), (single.state, single.steps, single.cycles));
            (burst.state.halted, burst.state.pc) = (false, random.u16(..));
            single.state = burst.state;
        }
        assert!(burst.memory == single.memory && burst_ports.log == single_ports.log);
    }
}

#[test]
fn counts_stay_exact_over_many_bursts() {
    let mut cpu = Cpu::new(Model::Z80);
    run_steps(&mut cpu, 40_000_003);
    assert_eq!((cpu.steps, cpu.cycles), (40_000_003, 160_000_012));
    assert_eq!((cpu.state.pc, cpu.state.r), (40_000_003_u32 as u16, 3));
}

#[test]
fn memory_full_of_prefixes_is_no_endless_instruction() {
    let mut cpu = Cpu::new(Model::Z80);
    cpu.memory.fill(0xdd);
    run_steps(&mut cpu, 100_000);
    assert_eq!(cpu.cycles, 400_000);
}

#[test]
fn words_wrap_around_the_end_of_memory() {
    // ld hl,1234h; ld (0ffffh),hl; ld de,(0ffffh)
    let mut cpu = cpu_with(Model::Z80, &[0x21, 0x34, 0x12, 0x22, 0xff, 0xff, 0xed, 0x5b, 0xff, 0xff]);
    run_steps(&mut cpu, 3);
    assert_eq!((cpu.memory[0xffff], cpu.memory[0], cpu.state.de), (0x34, 0x12, 0x1234));
}
