//! A run-time error in the tool's words.

use asmlab_core::{Address, Fault};
use asmlab_mars_dialect::check::Message;
use asmlab_risc::Trap;

use super::{Guest, Job};

pub(super) fn report(job: &Job, guest: &Guest, fault: &Fault, trap: Option<Trap>) -> String {
    let (pc, unplaced) = (guest.session.machine.pc(), |text| Message::unplaced(text).to_string());
    let (address, text) = match trap {
        Some(Trap::Fetch) => {
            let text = job.habits.bad_fetch[usize::from(!pc.is_multiple_of(4))];
            return unplaced(text.replace("PC", &format!("{pc:#010x}")));
        }
        Some(Trap::Unplaced(text)) => return unplaced(text.to_owned()),
        Some(Trap::Access { is_store, address, size }) => {
            (fault.address, format!("{}{address:#010x}", refusal(job, is_store, address, size)))
        }
        Some(Trap::Instruction(text)) => (fault.address, text),
        Some(Trap::EndOfInput) | None => (fault.address, fault.message.clone()),
    };
    let text = format!("Runtime exception at {address:#010x}: {text}");
    match guest.statement_at(address) {
        Some((origin, is_first)) => origin.run_time_error(is_first, text).to_string(),
        None => unplaced(text),
    }
}

/// Why memory refused an access, up to the address.
fn refusal(job: &Job, is_store: bool, address: Address, size: usize) -> &'static str {
    let [word_load, word_store, half_load] = job.habits.misaligned;
    let in_kernel = job.layout().has_kernel_text(job.original.tool(), address);
    match (size, is_store) {
        (2, false) if !address.is_multiple_of(2) => half_load,
        (2, true) if !address.is_multiple_of(2) => "store address not aligned on halfword boundary ",
        (4.., false) if !address.is_multiple_of(4) => word_load,
        (4.., true) if !address.is_multiple_of(4) => word_store,
        (_, false) if job.layout().is_text(address) => "Cannot read directly from text segment!",
        (_, true) if job.layout().is_text(address) => "Cannot write directly to text segment!",
        (_, false) if in_kernel => "DEVELOPER: You must use getStatement() to read from kernel text segment!",
        (_, true) if in_kernel => "DEVELOPER: You must use setStatement() to write to kernel text segment!",
        _ => "address out of range ",
    }
}
