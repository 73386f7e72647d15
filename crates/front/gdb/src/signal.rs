//! The signal by which gdb hears of a run that has gone wrong.

use asmlab_session::Ending;
use gdbstub::common::Signal;

/// Words in a fault's message, and what Unix sends for such a fault. The first match counts.
const SIGNALS: [(&[&str], Signal); 6] = [
    (&["not a multiple of", "misaligned", "address error", "bus error"], Signal::SIGBUS),
    (&["division by zero", "arithmetic overflow", "`TRAPV`", "`CHK`"], Signal::SIGFPE),
    (&["no system call", "no task"], Signal::SIGSYS),
    (
        &["no instruction", "`ILLEGAL`", "ran into data", "CSR", " mode", "cannot hold a double", "`TRAP #"],
        Signal::SIGILL,
    ),
    (&["load of", "store of", "jumped to", "returned", "execution reached"], Signal::SIGSEGV),
    (&["`break`", "trap's condition", "trapped", "trace bit"], Signal::SIGTRAP),
];

/// `None` for an ending that is no failure.
pub(crate) fn signal_for(ending: &Ending) -> Option<Signal> {
    match ending {
        Ending::Fault(fault) => {
            let fits = |words: &[&str]| words.iter().any(|word| fault.message.contains(word));
            Some(SIGNALS.iter().find(|(words, _)| fits(words)).map_or(Signal::SIGABRT, |&(_, signal)| signal))
        }
        Ending::Limit(_) => Some(Signal::SIGXCPU),
        _ => None,
    }
}
