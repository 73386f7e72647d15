//! How compilers use the registers and the stacks of RISC-V and MIPS.

use asmlab_core::text::parse_signed;
use asmlab_declarations::{Abi, FrameStep};

pub(crate) static RISCV: Abi = Abi {
    register: |number| if number < 32 { format!("x{number}") } else { format!("f{}", number - 32) },
    stack_pointer: 2,
    return_address: 1,
    entry: None,
    results: [10, 11],
    float_result: |flags, size| match (flags & 0x6, size) {
        (2.., 4) | (4.., 8) => Some(42),
        (_, 4) => Some(10),
        _ => None,
    },
    frame_step: riscv_step,
};

pub(crate) static MIPS: Abi = Abi {
    register: |number| if number < 32 { format!("${number}") } else { format!("$f{}", number - 32) },
    stack_pointer: 29,
    return_address: 31,
    entry: Some(25),
    results: [2, 3],
    // The flags do not say whether floats are passed in their own registers.
    float_result: |_, _| None,
    frame_step: mips_step,
};

fn words(text: &str) -> Vec<&str> {
    text.split([' ', ',', '(', ')']).filter(|word| !word.is_empty()).collect()
}

fn number(text: &str) -> Option<i64> {
    parse_signed(text).map(u64::cast_signed)
}

fn riscv_step(text: &str) -> Option<FrameStep<'_>> {
    Some(match words(text)[..] {
        ["addi", "sp", "sp", by] | ["c.addi" | "c.addi16sp", "sp", by] => FrameStep::Move(number(by)?),
        ["add", "sp", "sp", by] | ["c.add", "sp", by] => FrameStep::MoveBy(by, 1),
        ["sub", "sp", "sp", by] => FrameStep::MoveBy(by, -1),
        ["sw" | "sd" | "c.swsp" | "c.sdsp", register, offset, "sp"] => {
            FrameStep::Save(register, number(offset)?)
        }
        ["addi" | "c.addi4spn", "s0", "sp", offset] => FrameStep::Anchor("s0", Some(number(offset)?)),
        ["lui" | "c.lui", register, high] => FrameStep::Set(register, ((number(high)? as i32) << 12).into()),
        ["addi" | "addiw", register, same, more] if register == same => {
            FrameStep::Add(register, number(more)?)
        }
        ["c.addi" | "c.addiw", register, more] => FrameStep::Add(register, number(more)?),
        _ => return None,
    })
}

fn mips_step(text: &str) -> Option<FrameStep<'_>> {
    Some(match words(text)[..] {
        ["addiu", "$sp", "$sp", by] => FrameStep::Move(number(by)?),
        ["sw", register, offset, "$sp"] => FrameStep::Save(register, number(offset)?),
        ["or" | "addu", "$fp", "$sp", "$zero"] => FrameStep::Anchor("$fp", None),
        _ => return None,
    })
}
