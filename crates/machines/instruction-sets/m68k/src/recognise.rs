//! Telling the 68000 from other machines.

use asmlab_core::Likeness;

use crate::asm::lines::{Directive, Keyword, Line, register};
use crate::isa::{self, Op};

/// How much a source looks like the 68000's.
///
/// `a0` and `sp` are RISC-V's too, and `add`, `or` and `move` are everybody's, so a line counts only with a
/// size, a data register or a `#` that no other machine would have there.
pub fn source(text: &str) -> Likeness {
    let (mut ours, mut statements) = (0, 0);
    for line in text.lines().map(Line::of).filter(|line| !line.operation.is_empty()) {
        statements += usize::from(line.keyword.is_some());
        ours += usize::from(is_ours(&line));
    }
    match ours {
        0 => Likeness::None,
        _ if ours * 4 >= statements => Likeness::Unmistakable,
        _ => Likeness::Family,
    }
}

fn is_ours(line: &Line) -> bool {
    let has_size = matches!(line.operation.as_bytes(), [.., b'.', b'b' | b'w' | b'l' | b'B' | b'W' | b'L']);
    let words = || line.operands.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '$');
    match line.keyword {
        Some(Keyword::Directive(Directive::Simhalt)) => true,
        Some(Keyword::Directive(Directive::Dc | Directive::Dcb | Directive::Ds)) => has_size,
        Some(Keyword::Instruction(forms)) => match forms[0].op {
            _ if has_size => true,
            Op::Trap | Op::Moveq => line.operands.starts_with('#'),
            Op::Lea | Op::Pea | Op::Rts | Op::Bsr | Op::Dbcc => true,
            // A third operand is a RISC processor's, and a lone one the Z80's.
            _ if line.operands.matches(',').count() != 1 => {
                !matches!(forms[0].slots, [_, _]) && register(line.operands).is_some_and(|number| number < 8)
            }
            _ => {
                let has_data = words().any(|word| register(word).is_some_and(|number| number < 8));
                let is_first_ours = line.operands.starts_with(['#', '(', '-']);
                let is_z80 = line.operands.split(',').next().is_some_and(|first| first.len() == 1);
                (has_data && !is_z80) || (is_first_ours && words().any(|word| register(word).is_some()))
            }
        },
        _ => false,
    }
}

/// How much some bytes look like the 68000's code.
///
/// Most words are instructions of some kind, so the common ones must be as common as in real programs.
pub fn code(bytes: &[u8]) -> Likeness {
    const SAMPLE: usize = 64;
    let (mut rest, mut count, mut typical) = (bytes, 0, 0);
    while count < SAMPLE && !rest.is_empty() {
        if rest.starts_with(&isa::SIMHALT) {
            (count, typical) = (count + 1, typical + usize::from(count > 0));
            break;
        }
        let Some(instruction) = isa::decode(rest, 0) else { break };
        let is_typical = match instruction.form.op {
            Op::Trap => rest[1] == 0x4f,
            Op::Rts | Op::Jsr | Op::Jmp => true,
            Op::Lea => rest[1] >= 0xf8,
            // A number, as a byte with its zero or as a long word of modest size.
            Op::Move | Op::Movea => rest[1] & 0x3f == 0x3c && rest[2] == 0,
            Op::Branch | Op::Bsr => rest[1] == 0 && matches!(rest[2], 0..=0x0f | 0xf0..),
            _ => false,
        };
        (count, typical) = (count + 1, typical + usize::from(is_typical));
        rest = &rest[instruction.length..];
    }
    match typical {
        2.. if typical * 6 >= count => Likeness::Unmistakable,
        1.. if typical * 2 >= count => Likeness::Family,
        _ => Likeness::None,
    }
}
