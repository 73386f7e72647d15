//! What RARS and MARS allow of files. A failure is the result -1, never a fault.

use asmlab_risc::{Call, Outcome};

use crate::descriptors::{Descriptors, Flags};

const MOST_OPEN: usize = 29;

pub(super) fn open(descriptors: &mut Descriptors, call: &mut Call) -> Outcome {
    let path = call.string_at(0)?;
    let flags = match call.registers.argument(1) {
        0 => Some(Flags::READ),
        1 => Some(Flags::WRITE),
        9 => Some(Flags::APPEND),
        _ => None,
    };
    // The original tools refuse a file that is already open.
    let is_free = descriptors.paths().count() < MOST_OPEN && descriptors.paths().all(|open| open != path);
    let descriptor =
        flags.filter(|_| is_free).and_then(|flags| descriptors.open(path, flags, call.host).ok());
    call.answer(descriptor);
    Ok(())
}

/// They can move only in a file that is open for reading.
pub(super) fn seek(descriptors: &Descriptors, call: &mut Call) {
    if descriptors.is_readable(call.registers.argument(0)) {
        descriptors.seek_call(call)
    } else {
        call.answer(None)
    }
}
