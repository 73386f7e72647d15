//! Cycle counts for listings. They are measured on the processor, so there is no table to disagree with it.

use asmlab_core::Sorting;

use crate::cpu::{A0, Cpu, Reason, SUPERVISOR};
use crate::isa::{Instruction, Op, Operand, Slot, decode, encode, forms_of};

const CODE: u32 = 0x400;
const DATA: u32 = 0x800;

/// Condition codes among which every condition both holds and fails: none, N, and ZVC.
const FLAGS: [u16; 3] = [0, 8, 7];

/// The cycles of the instruction at the start of `bytes`.
///
/// `10/8` is for a branch that is taken and one that is not. A `DBcc` has the loop, then the condition
/// holding, then the count running out. `38-70` depends on the data, and `6+2n` on the count of a shift.
pub fn timing(bytes: &[u8]) -> Option<String> {
    let mut instruction = decode(bytes, CODE)?;
    make_harmless(&mut instruction);
    let (op, source) = (instruction.form.op, instruction.form.slots.first());
    let is_on_register = matches!(instruction.operands.last(), Some(Operand::Data(_)));
    let outcomes = |count: u32| FLAGS.into_iter().map(move |flags| (flags, count));
    let plain = || measure(&instruction, 0, 0);
    // What reading the operand costs, for an instruction that might trap on its value.
    let operand =
        || Some(measure(&Instruction { form: &forms_of("cmp")[0], ..instruction.clone() }, 0, 0)? - 4);
    let range = |base: u64, least: u64, most: u64| format!("{}-{}", base + least, base + most);
    Some(match op {
        Op::Mulu | Op::Muls if !matches!(instruction.operands[0], Operand::Immediate(_)) => {
            range(operand()?, 38, 70)
        }
        Op::Divu => range(operand()?, 76, 136),
        Op::Divs => range(operand()?, 120, 156),
        Op::Chk => (operand()? + 10).to_string(),
        Op::ShiftRegister if source != Some(&Slot::Quick) => format!("{}+2n", plain()?),
        Op::Bit
            if is_on_register && source != Some(&Slot::BitNumber) && instruction.form.mnemonic != "btst" =>
        {
            range(plain()?, 0, 2)
        }
        Op::Branch | Op::Dbcc | Op::Scc | Op::Trapv => {
            const TAKEN: u64 = 10;
            let counted = outcomes(0).chain(outcomes(2));
            let mut all: Vec<u64> =
                counted.filter_map(|(flags, count)| measure(&instruction, flags, count)).collect();
            all.order_by_key(|&cycles| (cycles != TAKEN, cycles));
            all.dedup();
            all.iter().map(u64::to_string).collect::<Vec<_>>().join("/")
        }
        _ => plain()?.to_string(),
    })
}

/// Makes every address even, so that the instruction cannot raise an address error. This changes no timing.
fn make_harmless(instruction: &mut Instruction) {
    for operand in &mut instruction.operands {
        match operand {
            Operand::Displaced(_, offset) | Operand::Indexed(_, _, offset) => *offset = 0,
            Operand::AbsoluteShort(address)
            | Operand::AbsoluteLong(address)
            | Operand::PcDisplaced(address)
            | Operand::PcIndexed(_, address) => *address = i64::from(CODE) + 0x40,
            _ => {}
        }
    }
}

/// The cycles with these flags and this in each data register. `None` for what the chip does not have.
fn measure(instruction: &Instruction, flags: u16, data: u32) -> Option<u64> {
    let mut cpu = Cpu::new();
    cpu.options.takes_exceptions = true;
    // The vectors and the stack hold zeros, which are addresses that can be jumped to.
    cpu.memory.load(0, &[0; 0x1000]);
    let (words, _) = encode(instruction.form, instruction.size, &instruction.operands, CODE);
    (CODE..).step_by(2).zip(words).for_each(|(address, word)| cpu.memory.set_word(address, word));
    cpu.registers[..A0].fill(data);
    cpu.registers[A0..].fill(DATA);
    cpu.set_sr(SUPERVISOR | flags);
    cpu.pc = CODE;
    (!instruction.form.is_bit_field() && cpu.step() == Reason::Budget).then_some(cpu.cycles)
}
