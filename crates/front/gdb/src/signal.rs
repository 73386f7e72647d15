//! The signal by which gdb hears of a run that has gone wrong.

use asmlab_core::FaultKind;
use asmlab_session::Ending;
use gdbstub::common::Signal;

/// `None` for an ending that is no failure.
pub(crate) fn signal_for(ending: &Ending) -> Option<Signal> {
    match ending {
        Ending::Fault(fault) => Some(match fault.kind {
            FaultKind::Address => Signal::SIGSEGV,
            FaultKind::Alignment => Signal::SIGBUS,
            FaultKind::Arithmetic => Signal::SIGFPE,
            FaultKind::Instruction => Signal::SIGILL,
            FaultKind::NoSuchCall => Signal::SIGSYS,
            FaultKind::Trap => Signal::SIGTRAP,
            FaultKind::Other => Signal::SIGABRT,
        }),
        Ending::Limit(_) => Some(Signal::SIGXCPU),
        _ => None,
    }
}
