//! Interrupts, as Zilog's and Intel's manuals describe them.

use asmlab_z80::Model;

use crate::support::{cpu_with, run_steps};

const EI: u8 = 0xfb;
const HALT: u8 = 0x76;

#[test]
fn each_mode_has_its_handler_and_its_time() {
    for (model, set_mode, handler, t_states) in [
        (Model::Z80, [0xed, 0x46], 0x0010, 13),
        (Model::Z80, [0xed, 0x56], 0x0038, 13),
        (Model::Z80, [0xed, 0x5e], 0xbeef, 19),
        (Model::I8080, [0x00, 0x00], 0x0010, 11),
    ] {
        let mut cpu = cpu_with(model, &[set_mode[0], set_mode[1], EI, HALT]);
        cpu.state.i = 0x20;
        cpu.set_word(0x20d7, 0xbeef);
        assert!(!cpu.interrupt(0xd7));
        run_steps(&mut cpu, 10);
        let (cycles, r) = (cpu.cycles, cpu.state.r);
        assert!(cpu.state.halted && cpu.interrupt(0xd7));
        assert_eq!((cpu.state.pc, cpu.cycles - cycles, cpu.state.r - r), (handler, t_states, 1));
        assert_eq!((cpu.word(cpu.state.sp), cpu.state.halted), (0x1004, false));
        assert!(!cpu.state.iff1 && !cpu.state.iff2);
    }
}

#[test]
fn no_interrupt_comes_straight_after_ei() {
    let mut cpu = cpu_with(Model::Z80, &[EI, EI, 0x00]);
    for is_taken in [false, false, true] {
        run_steps(&mut cpu, 1);
        assert_eq!(cpu.interrupt(0xff), is_taken);
    }
}

#[test]
fn an_interrupt_just_after_ld_a_i_clears_the_parity_flag() {
    for (steps, parity) in [(2, 0), (3, 4)] {
        let mut cpu = cpu_with(Model::Z80, &[EI, 0xed, 0x57, 0x00]);
        run_steps(&mut cpu, steps);
        assert!(cpu.interrupt(0xff));
        assert_eq!(cpu.state.f & 4, parity);
    }
}
