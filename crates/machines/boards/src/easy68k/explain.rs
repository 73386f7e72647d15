//! What an exception means for the program, and what to try.

use std::collections::BTreeSet;

use asmlab_core::{Address, Content, Fault, FaultKind, Program, Segment};
use asmlab_m68k::cpu::{A0, Access, Cause, Cpu, Exception, SP};
use asmlab_m68k::isa::{Operand, Size, decode};
use asmlab_m68k::protection::Protection;

use super::{MEMORY_SIZE, REGISTERS};

const LONGEST_INSTRUCTION: u32 = 10;
const RTE: u16 = 0x4e73;
const RTS: u16 = 0x4e75;
const RTR: u16 = 0x4e77;
const ILLEGAL: u16 = 0x4afc;
/// What memory holds where nothing was put.
const UNSET: u32 = u32::MAX;
const ENABLING: &str = "a handler is used only after task 32 with D1.B = 5 has enabled exceptions";

/// An address as the assembler writes it, with its label.
pub(super) fn place(address: Address, program: &Program) -> String {
    let label = program.describe(address % MEMORY_SIZE).map(|label| format!(" ({label})"));
    format!("${address:08X}{}", label.unwrap_or_default())
}

pub(super) fn exception(Exception { cause, instruction }: Exception, cpu: &Cpu, program: &Program) -> Fault {
    let (address, opcode) = (instruction % MEMORY_SIZE, cpu.memory.word(instruction));
    let (mut message, mut help) = describe(cause, opcode, cpu, program);
    let (mut kind, mut notes) = (kind_of(cause), Vec::new());
    if program.placed_at(address).is_some_and(|placed| placed.content != Some(Content::Code)) {
        notes.push(format!("run as an instruction, it gave: {message}"));
        (kind, message) = (FaultKind::Instruction, "execution ran into data".to_owned());
        help = "end the code before it with `SIMHALT`, `rts` or a branch, and name the start after `END`"
            .to_owned();
    } else if cause.access().is_some_and(|access| !access.is_fetch) {
        notes.extend(pointers(instruction, cpu).into_iter().map(|index| {
            format!("{} is {}", REGISTERS[index].to_uppercase(), place(cpu.registers[index], program))
        }));
    }
    if !cpu.options.takes_exceptions && has_handler(cause, cpu, program) {
        help = ENABLING.to_owned();
    }
    Fault { kind, address, message, notes, help: Some(help) }
}

fn kind_of(cause: Cause) -> FaultKind {
    match cause {
        Cause::AddressError(_) => FaultKind::Alignment,
        Cause::BusError(..) => FaultKind::Address,
        Cause::DivisionByZero | Cause::Chk { .. } | Cause::Overflow => FaultKind::Arithmetic,
        Cause::Illegal | Cause::LineA | Cause::LineF | Cause::Privilege | Cause::Trap(_) => {
            FaultKind::Instruction
        }
        Cause::Trace => FaultKind::Trap,
        Cause::Interrupt(_) => FaultKind::Other,
    }
}

/// Whether the vector for `cause` points into the program.
pub(super) fn has_handler(cause: Cause, cpu: &Cpu, program: &Program) -> bool {
    program.placed_at(cpu.memory.long(4 * u32::from(cause.vector()))).is_some()
}

/// The registers from which an instruction works out addresses.
fn pointers(instruction: Address, cpu: &Cpu) -> BTreeSet<usize> {
    let bytes: Vec<u8> =
        (0..LONGEST_INSTRUCTION).map(|at| cpu.memory.byte(instruction.wrapping_add(at))).collect();
    let operands = decode(&bytes, instruction).map(|decoded| decoded.operands).unwrap_or_default();
    let used = operands.into_iter().flat_map(|operand| match operand {
        Operand::Indirect(base)
        | Operand::PostIncrement(base)
        | Operand::PreDecrement(base)
        | Operand::Displaced(base, _) => vec![A0 + usize::from(base)],
        Operand::Indexed(base, index, _) => vec![A0 + usize::from(base), index.register.into()],
        Operand::PcIndexed(index, _) => vec![index.register.into()],
        _ => Vec::new(),
    });
    used.collect()
}

/// The message and the help.
fn describe(cause: Cause, opcode: u16, cpu: &Cpu, program: &Program) -> (String, String) {
    let (message, help) = match cause {
        Cause::AddressError(access) if access.is_fetch => odd_jump(access.address, opcode, cpu, program),
        Cause::AddressError(access) => {
            let help = if access.address == UNSET {
                "$FFFFFFFF is what unset memory holds: `lea label,A0` loads an address, `move.l label,A0` its contents"
            } else if cpu.registers[SP] & 1 != 0 {
                "the stack pointer is odd: move it by even amounts only"
            } else {
                "words and long words lie at even addresses: step by 2 or 4, put `DS.W 0` before the label, or use `.B`"
            };
            (format!("address error: {}, which is odd", transfer(access, program)), help)
        }
        Cause::BusError(access, protection) => (
            format!("bus error: {}, which is {}", transfer(access, program), forbidden(protection)),
            "a `MEMORY` directive protects this address",
        ),
        Cause::Illegal if opcode == ILLEGAL => ("`ILLEGAL` was executed".to_owned(), ENABLING),
        Cause::Illegal | Cause::LineA | Cause::LineF => (
            format!("${opcode:04X} is no instruction of the 68000"),
            "look for a jump into data, or a store that has overwritten the code",
        ),
        Cause::DivisionByZero => (
            "division by zero".to_owned(),
            "the divisor is the low word of the first operand: test it before dividing",
        ),
        Cause::Chk { value, bound } => {
            (format!("`CHK` found {value}, which is not from 0 to {bound}"), ENABLING)
        }
        Cause::Overflow => ("`TRAPV` found an overflow".to_owned(), ENABLING),
        Cause::Privilege => (
            "this instruction is for supervisor mode, and the processor is in user mode".to_owned(),
            "a write to SR has cleared bit 13: write to CCR to change only the flags",
        ),
        Cause::Trace => ("the trace bit of SR is set".to_owned(), "write to CCR to change only the flags"),
        Cause::Interrupt(level) => (
            format!("interrupt {level} has no handler"),
            "store the handler's address in the vector before enabling the interrupt",
        ),
        Cause::Trap(number) => (
            format!("`TRAP #{number}` has no handler"),
            "input and output are `TRAP #15`, in decimal, with the task in D0",
        ),
    };
    (message, help.to_owned())
}

fn odd_jump(target: Address, opcode: u16, cpu: &Cpu, program: &Program) -> (String, &'static str) {
    let is_return = matches!(opcode, RTE | RTS | RTR);
    let stack_was_empty = cpu.registers[SP].wrapping_sub(MEMORY_SIZE) <= 6;
    if is_return && stack_was_empty {
        let help = "nothing calls the main program, so end it with `SIMHALT` or task 9\n\
                    if this is a subroutine, execution fell into it, or it was reached with `bra` instead of `bsr`";
        ("returned, but nothing was called".to_owned(), help)
    } else if is_return {
        let help =
            "the return address is not on top of the stack: pop all that was pushed, in the same sizes";
        (format!("address error: return to {}, which is odd", place(target, program)), help)
    } else {
        let help = "instructions lie at even addresses: `lea label,A0` loads an address, `move.l label,A0` its contents";
        (format!("address error: jump to {}, which is odd", place(target, program)), help)
    }
}

fn transfer(access: Access, program: &Program) -> String {
    let size = match access.size {
        Size::Byte => "a byte",
        Size::Word => "a word",
        Size::Long => "a long word",
    };
    let place = place(access.address, program);
    match (access.is_fetch, access.is_write) {
        (true, _) => format!("jump to {place}"),
        (_, true) => format!("write of {size} to {place}"),
        _ => format!("read of {size} from {place}"),
    }
}

pub(super) fn forbidden(protection: Protection) -> &'static str {
    match protection {
        Protection::Invalid => "invalid memory",
        Protection::Supervisor => "for supervisor mode only",
        Protection::ReadOnly | Protection::Rom => "read-only",
    }
}

pub(super) fn double_fault(first: Exception, then: Cause, cpu: &Cpu, program: &Program) -> Fault {
    let mut fault = exception(first, cpu, program);
    let vector = 4 * u32::from(first.cause.vector());
    if fault.help.as_deref() == Some(ENABLING) {
        fault.help = Some("store a handler's address in the vector".to_owned());
    }
    fault.notes.push(match (cpu.memory.long(vector), then.access()) {
        (UNSET, _) | (_, None) => format!("exceptions are enabled, but the vector at ${vector:X} is not set"),
        (_, Some(access)) => {
            format!("its handler could not be entered: the {} failed", transfer(access, program))
        }
    });
    fault
}

/// Unused memory reads as `SIMHALT`. Running off the program's end is usual, but a jump there is a mistake.
pub(super) fn stray_halt(address: Address, stack_pointer: Address, program: &Program) -> Option<Fault> {
    let address = address % MEMORY_SIZE;
    let is_near = |address| !program.bytes_at(address).is_empty();
    let lies_above =
        |segment: &Segment| u64::from(stack_pointer) < segment.end() && segment.content == Content::Code;
    let mut reserved = program.placed.iter().filter(|placed| placed.content.is_none());
    let has_overflowed = program.segments.iter().any(lies_above)
        && !reserved.any(|it| (it.address..=it.address.saturating_add(it.size)).contains(&stack_pointer));
    let help = if has_overflowed {
        "the stack may have grown over the program: look for a recursion that never ends, or a push in a loop"
    } else {
        "look for a push with no pop before `rts`, or a wrong start after `END`"
    };
    let is_stray = !is_near(address) && !is_near(address.wrapping_sub(2)) && !program.placed.is_empty();
    let message = "execution reached memory that holds no code, and halted there";
    is_stray.then(|| Fault::new(address, message, help).of_kind(FaultKind::Address))
}
