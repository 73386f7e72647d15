//! The instruction set as RARS itself writes it, for `asmlab rars`.

use asmlab_core::{Address, Content, Machine, Program};
use asmlab_mars_dialect::original::{Original, Reserved};
use asmlab_risc::{Examined, Tool};

use crate::isa::registers::{self, Csr};
use crate::isa::{Instruction, Slot, Xlen};

/// RARS 1.6.
pub struct Rars;

impl Original for Rars {
    fn tool(&self) -> Tool {
        Tool::Rars
    }

    fn examine<'m>(&self, machine: &'m dyn Machine) -> Option<&'m dyn Examined> {
        asmlab_risc::system::examine::<crate::system::System>(machine)
    }

    fn forms(&self) -> &'static str {
        include_str!("forms.txt")
    }

    fn reserved(&self, word: &str) -> Option<Reserved> {
        (registers::integer(word).map(|_| Reserved::Integer))
            .or_else(|| registers::float(word).map(|_| Reserved::Float))
            .or_else(|| registers::csr(word).map(|_| Reserved::Control))
            .or_else(|| registers::ROUNDING_MODES.contains(&word).then_some(Reserved::Rounding))
    }

    fn contents(&self, machine: &dyn Machine, register: &str, count: u64) -> (u32, Option<u64>) {
        let stored = |name| machine.register(name).map_or(0, |(value, _)| value);
        let value = match registers::csr(register) {
            Some(Csr::Fflags) => stored("fcsr") & 0x1f,
            Some(Csr::Frm) => stored("fcsr") >> 5,
            Some(Csr::Cycle | Csr::Instret) => count,
            Some(Csr::CycleHigh | Csr::InstretHigh) => count >> 32,
            Some(Csr::Time) => machine.now().as_millis() as u64,
            _ => stored(registers::usual_name(register).unwrap_or(register)),
        };
        (value as u32, None)
    }

    fn basic_text(&self, word: u32, _address: Address, is_wide: bool, is_expanded: bool) -> String {
        let Some(instruction) = Instruction::decode(word, if is_wide { Xlen::Rv64 } else { Xlen::Rv32 })
        else {
            return "<INVALID>".to_owned();
        };
        let (name, slots) = match instruction.name {
            "jalr" => ("jalr", &[Slot::Rd, Slot::Rs1, Slot::Imm][..]),
            "fmv.x.w" => ("fmv.x.s", instruction.slots),
            "fmv.w.x" => ("fmv.s.x", instruction.slots),
            name => (name, instruction.slots),
        };
        format!(
            "{name} {}",
            slots.iter().map(|&slot| operand(slot, word, is_expanded)).collect::<Vec<_>>().join(",")
        )
    }

    fn installs_handler(&self, program: &Program) -> bool {
        let code = program.segments.iter().filter(|segment| segment.content == Content::Code);
        let words =
            code.flat_map(|segment| segment.bytes.as_chunks().0).map(|&bytes| u32::from_le_bytes(bytes));
        words
            .filter(|&word| Slot::Csr.extract(word) == Csr::Utvec as i64)
            .any(|word| Instruction::decode(word, Xlen::Rv64).is_some_and(|it| it.slots.contains(&Slot::Csr)))
    }
}

fn operand(slot: Slot, word: u32, is_expanded: bool) -> String {
    let value =
        if slot == Slot::Upper && is_expanded { (word as i32 >> 12).into() } else { slot.extract(word) };
    let hex = format!("{:#010x}", value as u32);
    let number = if (0..32).contains(&value) { value.to_string() } else { hex.clone() };
    match slot {
        Slot::Rd | Slot::Rs1 | Slot::Rs2 => format!("x{value}"),
        Slot::Fd | Slot::Fs1 | Slot::Fs2 | Slot::Fs3 => format!("f{value}"),
        Slot::LoadAt | Slot::StoreAt => format!("{number}({})", operand(Slot::Rs1, word, is_expanded)),
        Slot::Branch | Slot::Jump => hex,
        Slot::Csr if !is_expanded => value.to_string(),
        Slot::Rounding => registers::ROUNDING_MODES[value as usize].to_owned(),
        _ => number,
    }
}
