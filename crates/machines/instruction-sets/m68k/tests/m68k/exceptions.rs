//! Exceptions, interrupts and protected memory, with frames and cycles from Motorola's manual.

use asmlab_m68k::cpu::{Cause, Cpu, Exception, Reason, SP, SUPERVISOR, TRACE};
use asmlab_m68k::protection::Protection;

use crate::processor::{START, cpu_with};

const RTE: u16 = 0x4e73;

fn handler(vector: u32) -> u32 {
    0x4000 + 2 * vector
}

/// A processor that takes exceptions, with a handler for each that returns at once.
fn with_handlers(statements: &str, sr: u16) -> Cpu {
    let mut cpu = cpu_with(statements);
    cpu.options.takes_exceptions = true;
    for vector in 2..48 {
        cpu.memory.set_long(4 * vector, handler(vector));
        cpu.memory.set_word(handler(vector), RTE);
    }
    cpu.set_sr(sr);
    cpu
}

/// The status register and the PC that lie this far above the stack pointer.
fn frame(cpu: &Cpu, offset: u32) -> (u16, u32) {
    (cpu.memory.word(cpu.registers[SP] + offset), cpu.memory.long(cpu.registers[SP] + offset + 2))
}

fn cause_of(mut cpu: Cpu) -> (Cause, u32) {
    let Reason::Exception(Exception { cause, instruction }) = cpu.run(99, u64::MAX) else {
        panic!("{cpu:?}")
    };
    assert_eq!(cpu.pc, instruction);
    (cause, instruction)
}

#[test]
fn each_exception_has_its_vector_return_address_and_cycles() {
    const V: u16 = 2;
    for (statement, vector, length, cycles) in [
        ("illegal", 4, 0, 34),
        ("dc.w $4e7a", 4, 0, 34),
        ("bftst d0{0:1}", 4, 0, 34),
        ("divu d1,d0", 5, 2, 38),
        ("divs #0,d0", 5, 4, 42),
        ("trapv", 7, 2, 34),
        ("move #0,sr", 8, 0, 34),
        ("andi #0,sr", 8, 0, 34),
        ("move a0,usp", 8, 0, 34),
        ("stop #0", 8, 0, 34),
        ("reset", 8, 0, 34),
        ("rte", 8, 0, 34),
        ("dc.w $a123", 10, 0, 34),
        ("dc.w $ffff,0", 11, 0, 34),
        ("trap #3", 35, 2, 34),
    ] {
        let mut cpu = with_handlers(statement, V);
        assert_eq!(cpu.run(1, u64::MAX), Reason::Budget);
        assert_eq!(
            (cpu.pc, frame(&cpu, 0).1, cpu.cycles),
            (handler(vector), START + length, cycles),
            "{statement}"
        );
        assert_eq!((cpu.is_supervisor(), cpu.registers[SP], cpu.usp()), (true, 0xff_fffa, 0xff_0000));
        cpu.run(2, u64::MAX);
        assert_eq!((cpu.is_supervisor(), cpu.registers[SP], cpu.pc), (false, 0xff_0000, START + length));
    }
}

#[test]
fn an_address_error_stacks_the_access() {
    let mut cpu = with_handlers("move.w d0,$2001", 0);
    cpu.run(1, u64::MAX);
    assert_eq!((cpu.pc, cpu.registers[SP]), (handler(3), 0x100_0000 - 14));
    let (status, address) = frame(&cpu, 0);
    // A write of user data, by this instruction.
    assert_eq!((status & 0x1f, address, cpu.memory.word(cpu.registers[SP] + 6)), (1, 0x2001, 0x31c0));
}

#[test]
fn without_the_vector_table_the_run_ends_at_the_instruction() {
    assert_eq!(cause_of(cpu_with("nop | divu d1,d0")), (Cause::DivisionByZero, START + 2));
    assert_eq!(cause_of(cpu_with("moveq #8,d0 | chk #7,d0")).0, Cause::Chk { value: 8, bound: 7 });
    let (cause, instruction) = cause_of(cpu_with("pea $2001 | rts"));
    let Cause::AddressError(access) = cause else { panic!("{cause:?}") };
    assert_eq!((access.address, access.is_fetch, instruction), (0x2001, true, START + 4));
}

#[test]
fn an_unset_vector_is_a_double_fault_that_names_the_first() {
    let mut cpu = cpu_with("nop | trap #1");
    cpu.options.takes_exceptions = true;
    let Reason::DoubleFault { first, then } = cpu.run(9, u64::MAX) else { panic!() };
    assert_eq!(first, Exception { cause: Cause::Trap(1), instruction: START + 2 });
    assert_eq!((then.access().unwrap().address, cpu.pc), (0xffff_ffff, START + 2));
}

/// That of a trace or an interrupt, where a run pauses.
fn run_into_a_handler(cpu: &mut Cpu) {
    assert!(cpu.run(99, u64::MAX) == Reason::Budget && cpu.steps < 99);
}

#[test]
fn a_trace_follows_an_instruction_that_began_with_the_bit_set() {
    let mut cpu = with_handlers("ori #$8000,sr | nop | trap #0 | illegal", SUPERVISOR);
    run_into_a_handler(&mut cpu);
    assert_eq!(
        (cpu.pc, frame(&cpu, 0), cpu.cycles),
        (handler(9), (TRACE | SUPERVISOR, START + 6), 20 + 4 + 34)
    );
    run_into_a_handler(&mut cpu);
    assert_eq!((cpu.pc, frame(&cpu, 0).1), (handler(9), handler(32)));
    // An instruction that is refused is not traced.
    cpu.run(7, u64::MAX);
    assert_eq!((cpu.pc, frame(&cpu, 0).1), (handler(4), START + 8));
}

#[test]
fn interrupts_wait_for_the_mask_and_the_highest_comes_first() {
    let mut cpu = with_handlers("nop | move #$2100,sr | nop", 0x2500);
    cpu.request_interrupt(2);
    cpu.request_interrupt(5);
    run_into_a_handler(&mut cpu);
    assert_eq!((cpu.pc, cpu.sr(), frame(&cpu, 0)), (handler(29), 0x2500, (0x2100, START + 6)));
    assert_eq!(cpu.cycles, 4 + 16 + 44);
    run_into_a_handler(&mut cpu);
    assert_eq!((cpu.pc, cpu.sr()), (handler(26), 0x2200));
}

#[test]
fn stop_waits_for_an_interrupt_and_level_7_cannot_be_masked() {
    let mut cpu = with_handlers("stop #$2700", SUPERVISOR);
    cpu.request_interrupt(0);
    assert_eq!(cpu.run(9, u64::MAX), Reason::Stopped);
    cpu.request_interrupt(6);
    assert_eq!((cpu.run(9, u64::MAX), cpu.steps), (Reason::Stopped, 1));
    cpu.request_interrupt(7);
    assert_eq!((cpu.run(9, u64::MAX), cpu.pc, frame(&cpu, 0).1), (Reason::Budget, handler(31), START + 4));
}

#[test]
fn protected_ranges_refuse_what_their_kind_forbids() {
    use Protection::{Invalid, ReadOnly, Rom, Supervisor};
    for (protection, statements, is_refused) in [
        (Invalid, "tst.b $2000", true),
        (Invalid, "tst.l $1ffe", true),
        (Invalid, "tst.w $1ffe | tst.b $2100", false),
        (Invalid, "jmp $2000", true),
        (Supervisor, "tst.b $20ff", false),
        (Supervisor, "move #0,sr | tst.b $20ff", true),
        (ReadOnly, "tst.b $2000", false),
        (ReadOnly, "clr.b $2000", true),
        (Rom, "clr.b $2000", false),
    ] {
        let mut cpu = cpu_with(statements);
        cpu.memory.protect(0x2000..=0x20ff, protection);
        match cpu.run(9, u64::MAX) {
            Reason::Exception(Exception { cause: Cause::BusError(_, kind), .. }) if is_refused => {
                assert_eq!(kind, protection);
            }
            reason => assert!(reason == Reason::SimHalt && !is_refused, "{statements}: {reason:?}"),
        }
        assert_eq!(cpu.memory.byte(0x2000), 0xff);
    }
}
