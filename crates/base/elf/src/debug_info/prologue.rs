//! Working out a stack frame from a function's prologue. Most functions of a C library have no unwinding table.

use std::collections::BTreeMap;

use asmlab_core::{Address, Content, Program};
use asmlab_declarations::{Abi, FrameStep, RegisterNumber};
use gimli::RegisterRule;

use super::DebugInfo;
use super::unwind::Shape;

/// How far into a function its prologue may lie, behind the ways out that need no frame.
const FURTHEST: usize = 4096;

impl DebugInfo {
    /// What the instructions before `address` have built. Outside any function, that is nothing.
    pub(super) fn shape_by_prologue(&self, program: &Program, address: Address) -> Shape {
        let Abi { stack_pointer, return_address, frame_step, .. } = *self.abi;
        let function = program.extent_at(address).filter(|extent| extent.content == Content::Code);
        let start = function.map_or(address, |function| function.address);
        let bytes = program.bytes_at(start);
        let mut code = &bytes[..bytes.len().min((address - start) as usize).min(FURTHEST)];
        let (mut size, mut anchor, mut saved) = (0, None, Vec::new());
        // The size of a large frame is built in a register.
        let mut numbers = BTreeMap::<String, i64>::new();
        // Past an epilogue, the code belongs to another way through the function, and the frame is still there.
        let mut is_complete = false;
        while !code.is_empty() {
            let decoded = self.target.disassemble(code, start);
            code = code.get(decoded.size.max(1)..).unwrap_or_default();
            let step = match frame_step(decoded.meaning.as_ref().unwrap_or(&decoded.text)) {
                Some(FrameStep::MoveBy(name, sign)) => numbers.get(name).map(|it| FrameStep::Move(sign * it)),
                other => other,
            };
            match step {
                Some(FrameStep::Set(name, number)) => _ = numbers.insert(name.to_owned(), number),
                Some(FrameStep::Add(name, more)) => {
                    numbers.get_mut(name).into_iter().for_each(|it| *it += more)
                }
                Some(FrameStep::Move(by @ ..0)) if is_complete && !has(&saved, return_address) => {
                    // The earlier frame was that of a way out which makes no call.
                    (size, is_complete, saved) = (-by, false, Vec::new());
                }
                Some(FrameStep::Move(by @ ..0)) if !is_complete => size -= by,
                Some(FrameStep::Move(_)) => is_complete = size > 0,
                Some(FrameStep::Save(name, offset)) if size > 0 => {
                    let number = self.number_of(name).filter(|&number| !has(&saved, number));
                    saved.extend(number.map(|number| (number, RegisterRule::Offset(offset - size))));
                }
                Some(FrameStep::Anchor(name, offset))
                    if anchor.is_none() && size > 0 && offset.is_none_or(|it| it == size) =>
                {
                    anchor = self.number_of(name).map(|number| (number, size - offset.unwrap_or(0)));
                }
                _ => {}
            }
        }
        Shape { base: anchor.unwrap_or((stack_pointer, size)), saved, return_address }
    }

    fn number_of(&self, name: &str) -> Option<RegisterNumber> {
        let usual = self.target.register_named(name)?;
        (0..Abi::REGISTERS as RegisterNumber)
            .find(|&it| self.target.register_named(&(self.abi.register)(it)) == Some(usual))
    }
}

fn has(saved: &[(RegisterNumber, RegisterRule<usize>)], number: RegisterNumber) -> bool {
    saved.iter().any(|&(known, _)| known == number)
}
