//! Instructions for a model of a pipeline, and their fields for a person.

use asmlab_core::{Address, Anatomy, BitField, Dissected, RegisterSet, Sorting, Work};

use crate::Mips;
use crate::cpu::{FloatOp, Kind};
use crate::isa::{Instruction, Slot, registers};
use crate::system::{INTEGERS, Uses, uses_of};

/// The standard fields of an instruction, with their lowest and highest bits. They name the bits that belong to no
/// operand.
const FIXED: [(&str, u32, u32); 6] =
    [("opcode", 26, 31), ("rs", 21, 25), ("rt", 16, 20), ("rd", 11, 15), ("shamt", 6, 10), ("funct", 0, 5)];

impl Mips {
    fn decode(&self, bytes: &[u8]) -> Option<(&'static Instruction, u32)> {
        let bytes = *bytes.first_chunk()?;
        let word =
            if self.facts.is_big_endian { u32::from_be_bytes(bytes) } else { u32::from_le_bytes(bytes) };
        Some((Instruction::decode(word)?, word))
    }
}

impl Anatomy for Mips {
    fn dissect(&self, bytes: &[u8], address: Address) -> Option<Dissected> {
        let (instruction, word) = self.decode(bytes)?;
        let (Uses { reads, writes, moved }, (work, access_size)) =
            (uses_of(instruction, word), work_of(instruction, word));
        let stored =
            if work == Work::Store || instruction.kind == Kind::Sc { moved } else { RegisterSet::default() };
        let mut sources = Vec::from_iter((reads | stored).iter());
        sources.order_by_key(|&register| register != INTEGERS + Slot::Rs.extract(word) as u8);
        Some(Dissected {
            size: 4,
            work,
            sources,
            results: writes.iter().collect(),
            has_destination: !writes.is_empty()
                || instruction.slots.iter().any(|slot| matches!(slot, Slot::Rd | Slot::ToRt)),
            access_size,
            target: instruction.slots.last().and_then(|slot| slot.target(slot.extract(word), address)),
        })
    }

    fn fields(&self, bytes: &[u8]) -> Vec<BitField> {
        use Slot::*;
        let Some((instruction, word)) = self.decode(bytes) else { return Vec::new() };
        let base = instruction.slots.contains(&At).then_some(Rs);
        let (mut fields, mut taken) = (Vec::new(), 0);
        for slot in instruction.slots.iter().copied().chain(base) {
            let ((lowest, width), value) = (slot.field(), slot.extract(word));
            let meaning = match slot {
                Rd | Rs | Rt | ToRt | Base => registers::INTEGER[value as usize].to_owned(),
                Fd | Fs | Ft | Fr | Dd | Ds | Dt | Dr => format!("$f{value}"),
                Jump => format!("{:#x}", value << 2),
                _ => value.to_string(),
            };
            let name = match slot {
                Imm | Uimm => "immediate",
                At | Branch => "offset",
                Jump => "address",
                Shift => "shamt",
                Base => "base",
                _ => slot.name(),
            };
            taken |= slot.mask();
            fields.push(BitField::new(name, lowest..=lowest + width - 1, word, meaning));
        }
        for (name, lowest, highest) in FIXED {
            let mut free = (lowest..=highest).filter(|place| taken >> place & 1 == 0);
            if let Some(first) = free.next() {
                let names_it = name == if word >> 26 == 0 { "funct" } else { "opcode" };
                let meaning = if names_it { instruction.name } else { "" };
                fields.push(BitField::new(name, first..=free.next_back().unwrap_or(first), word, meaning));
            }
        }
        fields.order_by_key(|field| std::cmp::Reverse(*field.bits.start()));
        fields
    }
}

/// The kind of work that an instruction does, and the number of bytes that it loads or stores.
fn work_of(instruction: &Instruction, word: u32) -> (Work, u32) {
    use Kind::*;
    let work = match instruction.kind {
        Lb | Lbu => return (Work::Load, 1),
        Lh | Lhu => return (Work::Load, 2),
        Lw | Lwl | Lwr | Lwc1 | Lwxc1 | Sc => return (Work::Load, 4),
        Ldc1 | Ldxc1 => return (Work::Load, 8),
        Sb => return (Work::Store, 1),
        Sh => return (Work::Store, 2),
        Sw | Swl | Swr | Swc1 | Swxc1 => return (Work::Store, 4),
        Sdc1 | Sdxc1 => return (Work::Store, 8),
        J | Jal | Jr | Jalr => Work::Jump,
        // This is how `b` and `bal` are written.
        Bgez | Bgezal if Slot::Rs.extract(word) == 0 => Work::Jump,
        kind if kind.is_branch() => Work::Branch,
        Mul | Mult | Multu | Madd | Maddu | Msub | Msubu => Work::Multiply,
        Div | Divu => Work::Divide,
        Single | Double if matches!(instruction.float, FloatOp::Div | FloatOp::Sqrt) => Work::FloatDivide,
        Single | Double if instruction.float.may_raise_flags() => Work::Float,
        Syscall | Break => Work::SystemCall,
        Mfc0 | Mtc0 => Work::Control(instruction.kind == Mtc0),
        Eret => Work::TrapReturn,
        _ => Work::Simple,
    };
    (work, 0)
}
