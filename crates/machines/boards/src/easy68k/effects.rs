//! The registers that an instruction uses. The processor notes its accesses itself.

use asmlab_core::{Conventions, Effects, RegisterIndex, RegisterSet};
use asmlab_m68k::cpu::{A0, SP};
use asmlab_m68k::isa::{FieldPart, Instruction, Op, Operand};

use super::MEMORY_SIZE;

const SR: RegisterIndex = 17;
const USP: RegisterIndex = 18;

/// Adds the registers of an instruction that has just run, or else failed.
pub(super) fn note_registers(instruction: &Instruction, has_completed: bool, effects: &mut Effects) {
    use Op::*;
    let (op, mnemonic) = (instruction.form.op, instruction.form.mnemonic.as_str());
    let (mut reads, mut writes) = (RegisterSet::default(), RegisterSet::default());
    let operands: Vec<RegisterSet> =
        instruction.operands.iter().map(|it| follow(it, &mut reads, &mut writes)).collect();
    let none = RegisterSet::default();
    let (last, others) = operands.split_last().map_or((none, &[][..]), |(&last, others)| (last, others));
    let source = others.iter().fold(none, |all, &one| all | one);
    let is_memory =
        |operand: &Operand| operand.mode_field().is_some_and(|field| (0o20..0o74).contains(&field));
    if matches!(op, Clr | Scc | MoveFromSr) {
        // The chip reads what it is about to overwrite, and makes no use of it.
        effects.accesses.retain(|access| access.is_write);
    }
    let (read, written) = match op {
        Move | Movea | StoreMultiple | LoadMultiple if instruction.operands.iter().any(is_memory) => {
            let is_descending =
                matches!((op, instruction.operands.last()), (StoreMultiple, Some(Operand::PreDecrement(_))));
            if is_descending {
                join_descending(effects);
            }
            effects.assign_accesses((source | last).iter());
            (none, last)
        }
        Link => {
            effects.assign_accesses(source.iter());
            (none, source)
        }
        Unlk => {
            effects.assign_accesses(last.iter());
            (last, last)
        }
        Exg => {
            effects
                .copies
                .extend(source.iter().zip(last.iter()).flat_map(|(one, other)| [(one, other), (other, one)]));
            (none, source | last)
        }
        Eor | SubFromRegister | Suba if source == last => (none, last),
        Move | Movea | Moveq | Movep | MoveToCcr | MoveToSr | MoveFromSr | MoveUsp | Lea | Clr | Scc => {
            (source, last)
        }
        Cmp | Cmpa | Cmpi | Cmpm | Tst | Chk => (source | last, none),
        Bit if mnemonic == "btst" => (source | last, none),
        Dbcc => (source, source),
        BitField if mnemonic == "bfins" => (source, operands[1]),
        BitField if matches!(mnemonic, "bfchg" | "bfclr" | "bfset") => (source, source),
        BitField => (source, last),
        _ => (source | last, last),
    };
    let uses_stack = matches!(op, Pea | Link | Unlk | Bsr | Jsr | Rts | Rtr | Rte);
    let keeps_flags = matches!(
        op,
        Movea
            | MoveFromSr
            | MoveUsp
            | StoreMultiple
            | LoadMultiple
            | Movep
            | Lea
            | Pea
            | Exg
            | Link
            | Unlk
            | Adda
            | Suba
            | Branch
            | Bsr
            | Jmp
            | Jsr
            | Rts
            | Dbcc
            | Scc
            | Nop
            | Trap
            | Trapv
            | Reset
    ) || (matches!(op, Addq | Subq)
        && matches!(instruction.operands[1], Operand::Address(_)));
    writes.extend(uses_stack.then_some(SP as u8).into_iter().chain((!keeps_flags).then_some(SR)));
    effects.reads = effects.reads | reads | read;
    if has_completed {
        effects.writes = effects.writes | writes | written;
    }
}

/// The registers that an operand is. Those that make its address go to `reads`, and to `writes` if they move.
fn follow(operand: &Operand, reads: &mut RegisterSet, writes: &mut RegisterSet) -> RegisterSet {
    let address = |number: u8| A0 as u8 + number;
    match *operand {
        Operand::Data(number) => return [number].into_iter().collect(),
        Operand::Address(number) => return [address(number)].into_iter().collect(),
        Operand::Registers(list) => return (0..16).filter(|bit| list >> bit & 1 != 0).collect(),
        Operand::Ccr | Operand::Sr => return [SR].into_iter().collect(),
        Operand::Usp => return [USP].into_iter().collect(),
        Operand::Indirect(base) | Operand::Displaced(base, _) => reads.insert(address(base)),
        Operand::PostIncrement(base) | Operand::PreDecrement(base) => {
            reads.insert(address(base));
            writes.insert(address(base));
        }
        Operand::Indexed(base, index, _) => reads.extend([address(base), index.register]),
        Operand::PcIndexed(index, _) => reads.insert(index.register),
        Operand::Field { offset, width } => {
            let numbers = [offset, width]
                .map(|part| if let FieldPart::Data(number) = part { Some(number) } else { None });
            reads.extend(numbers.into_iter().flatten());
        }
        Operand::AbsoluteShort(_)
        | Operand::AbsoluteLong(_)
        | Operand::PcDisplaced(_)
        | Operand::Immediate(_) => {}
    }
    RegisterSet::default()
}

/// Makes one access of those that went down through memory, one below the other.
fn join_descending(effects: &mut Effects) {
    let size = effects.accesses.iter().map(|access| access.size).sum();
    if let Some(lowest) = effects.accesses.pop() {
        effects.accesses.clear();
        effects.accesses.push(asmlab_core::MemoryAccess { size, ..lowest });
    }
}

pub(super) fn conventions() -> Conventions {
    /// EASy68K's hardware window.
    const PANEL: std::ops::Range<u64> = 0xe0_0000..0xe0_0016;
    /// Room for both stacks, which start 64 KiB apart.
    const STACKS: u32 = 0x2_0000;
    Conventions {
        unset_registers: (0..SP as u8).collect(),
        set_memory: vec![PANEL],
        stack_pointer: Some(SP as u8),
        stack: (MEMORY_SIZE - STACKS).into()..MEMORY_SIZE.into(),
        ..Conventions::default()
    }
}
