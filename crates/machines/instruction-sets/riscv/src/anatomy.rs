//! Instructions for a model of a pipeline, and their fields for a person.

use asmlab_core::{Address, Anatomy, BitField, Dissected, Sorting, Work};

use crate::RiscV;
use crate::cpu::{FloatOp, Kind};
use crate::disasm::operand;
use crate::isa::{Compressed, Instruction, Slot, instructions, size_of_instruction};
use crate::system::{FLOATS, INTEGERS};

/// The standard fields of an instruction, with their lowest and highest bits. They name the bits that belong to no
/// operand.
const FIXED: [(&str, u32, u32); 6] = [
    ("funct7", 25, 31),
    ("rs2", 20, 24),
    ("rs1", 15, 19),
    ("funct3", 12, 14),
    ("rd", 7, 11),
    ("opcode", 0, 6),
];

impl Anatomy for RiscV {
    fn dissect(&self, bytes: &[u8], address: Address) -> Option<Dissected> {
        use Slot::*;
        let bits = instructions(bytes).next()?;
        let word = Instruction::expanded(bits, self.xlen)?;
        let instruction = Instruction::decode(word, self.xlen)?;
        let register = |slot: Slot| match slot {
            Rd | Rs1 | Rs2 => Some(INTEGERS + slot.extract(word) as u8).filter(|&it| it != INTEGERS),
            Fd | Fs1 | Fs2 | Fs3 => Some(FLOATS + slot.extract(word) as u8),
            _ => None,
        };
        let has =
            |slot: &Slot| instruction.slots.iter().any(|own| own == slot || *slot == Rs1 && own.has_base());
        let target = [Branch, Jump].into_iter().find(has);
        Some(Dissected {
            size: size_of_instruction(bits),
            work: work_of(instruction, word),
            sources: [Rs1, Fs1, Rs2, Fs2, Fs3].into_iter().filter(has).filter_map(register).collect(),
            results: [Rd, Fd].into_iter().filter(has).filter_map(register).collect(),
            has_destination: has(&Rd) || has(&Fd),
            access_size: instruction.rv64.access_size().unwrap_or(0) as u32,
            target: target.map(|slot| address.wrapping_add(slot.extract(word) as u32)),
        })
    }

    fn fields(&self, bytes: &[u8]) -> Vec<BitField> {
        let Some(bits) = instructions(bytes).next() else { return Vec::new() };
        if size_of_instruction(bits) == 2 {
            let Some((compressed, word)) = Compressed::decode(bits as u16, self.xlen) else {
                return Vec::new();
            };
            let owners: Vec<_> = (0..16).rev().map(|place| (place, compressed.slot_at(place))).collect();
            let field = |run: &[(u32, Option<Slot>)]| match (run[run.len() - 1].0..=run[0].0, run[0].1) {
                (places, Some(slot)) => BitField::new(name_of(slot), places, bits, meaning(slot, word)),
                (places, None) if *places.start() == 0 => BitField::new("op", places, bits, compressed.name),
                (places, None) => BitField::new("funct", places, bits, ""),
            };
            return owners.chunk_by(|a, b| a.1 == b.1 && a.0 != 2).map(field).collect();
        }
        let Some(instruction) = Instruction::decode(bits, self.xlen) else { return Vec::new() };
        let bases = instruction.slots.iter().filter(|slot| slot.has_base()).map(|_| Slot::Rs1);
        let (mut fields, mut taken) = (Vec::new(), 0);
        for slot in instruction.slots.iter().copied().chain(bases) {
            taken |= slot.mask();
            for &(from, to, length) in slot.runs() {
                let name = match (slot.runs().len(), length) {
                    (1, _) => name_of(slot).to_owned(),
                    (_, 1) => format!("imm[{from}]"),
                    _ => format!("imm[{}:{from}]", from + length - 1),
                };
                fields.push(BitField::new(name, to..=to + length - 1, bits, meaning(slot, bits)));
            }
        }
        for (name, lowest, highest) in FIXED {
            let mut free = (lowest..=highest).filter(|place| taken >> place & 1 == 0);
            if let Some(first) = free.next() {
                let meaning = if name == "opcode" { instruction.name } else { "" };
                fields.push(BitField::new(name, first..=free.next_back().unwrap_or(first), bits, meaning));
            }
        }
        fields.order_by_key(|field| std::cmp::Reverse(*field.bits.start()));
        fields
    }
}

fn name_of(slot: Slot) -> &'static str {
    match slot {
        Slot::LoadAt | Slot::StoreAt | Slot::Branch | Slot::Jump => "imm",
        Slot::Shift | Slot::WordShift => "shamt",
        Slot::AtomicAt => "aq/rl",
        Slot::Rounding => "rm",
        _ => slot.name(),
    }
}

fn meaning(slot: Slot, word: u32) -> String {
    match slot {
        Slot::AtomicAt => String::new(),
        Slot::LoadAt | Slot::StoreAt | Slot::Branch | Slot::Jump => slot.extract(word).to_string(),
        _ => operand(slot, word),
    }
}

fn work_of(instruction: &Instruction, word: u32) -> Work {
    use FloatOp::*;
    use Kind::*;
    match instruction.rv64 {
        Sb | Sh | Sw | Sd | Fsw | Fsd => Work::Store,
        kind if kind.access_size().is_some() => Work::Load,
        Beq | Bne | Blt | Bge | Bltu | Bgeu => Work::Branch,
        Jal | Jalr => Work::Jump,
        Kind::Mul | Mulh | Mulhsu | Mulhu | MulW => Work::Multiply,
        Kind::Div | Divu | Rem | Remu | DivW | DivuW | RemW | RemuW => Work::Divide,
        Single | Double => match instruction.float {
            FloatOp::Div | Sqrt => Work::FloatDivide,
            CopySign | NegateSign | XorSign | BitsToInteger | BitsFromInteger | Classify => Work::Simple,
            _ => Work::Float,
        },
        Ecall | Ebreak => Work::SystemCall,
        CsrWrite => Work::Control(true),
        CsrSet | CsrClear => Work::Control(Slot::Rs1.extract(word) != 0),
        Uret | Mret => Work::TrapReturn,
        _ => Work::Simple,
    }
}
