//! The instruction set as MARS itself writes it, for `asmlab mars`.

use asmlab_core::{Address, Machine};
use asmlab_mars_dialect::original::{Original, Reserved};
use asmlab_risc::{Examined, Tool};

use crate::isa::{Instruction, Slot, registers};

/// MARS 4.5.
pub struct Mars;

impl Original for Mars {
    fn tool(&self) -> Tool {
        Tool::Mars
    }

    fn examine<'m>(&self, machine: &'m dyn Machine) -> Option<&'m dyn Examined> {
        asmlab_risc::system::examine::<crate::system::System>(machine)
    }

    fn forms(&self) -> &'static str {
        include_str!("forms.txt")
    }

    fn reserved(&self, word: &str) -> Option<Reserved> {
        let integer = registers::integer(word).map(|_| Reserved::Integer);
        integer.or_else(|| registers::float(word).map(|_| Reserved::Float))
    }

    fn contents(&self, machine: &dyn Machine, register: &str, _count: u64) -> (u32, Option<u64>) {
        let value = |name| machine.register(name).map_or(0, |(value, _)| value);
        let low = registers::usual_name(register).map_or(0, value);
        let even = registers::float(register).filter(|number| number % 2 == 0);
        (low as u32, even.map(|even| value(registers::FLOAT[usize::from(even) + 1]) << 32 | low))
    }

    fn basic_text(&self, word: u32, address: Address, _is_wide: bool, is_expanded: bool) -> String {
        let Some(Instruction { name, slots, .. }) = Instruction::decode_as_mars(word) else {
            return "<INVALID>".to_owned();
        };
        if *name == "lui" && is_expanded {
            return format!("lui ${},{:#010x}", Slot::Rt.extract(word), Slot::Imm.extract(word));
        }
        let operands: Vec<String> = slots.iter().map(|&slot| operand(slot, word, address)).collect();
        format!("{name} {}", operands.join(","))
    }
}

fn operand(slot: Slot, word: u32, address: Address) -> String {
    use Slot::*;
    let value = slot.extract(word);
    match slot {
        Rd | Rs | Rt | ToRt | Control => format!("${value}"),
        Fd | Fs | Ft | Dd | Ds | Dt => format!("$f{value}"),
        At => format!("{value:#010x}(${})", Rs.extract(word)),
        Jump => format!("{:#010x}", slot.target(value, address).unwrap_or(0)),
        _ => format!("{value:#010x}"),
    }
}
