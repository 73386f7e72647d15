//! Requests to stop. They end the run in order, so that the terminal is restored and files are complete.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::cli::Status;

/// The longest that a wait may last before it looks for a signal.
pub const PATIENCE: Duration = Duration::from_millis(50);

#[cfg(unix)]
const WATCHED: &[i32] = &[SIGINT, SIGTERM, signal_hook::consts::SIGHUP, signal_hook::consts::SIGQUIT];
#[cfg(not(unix))]
const WATCHED: &[i32] = &[SIGINT, SIGTERM];

static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
/// Whether a signal has its usual effect, because we are waiting where we cannot look for one.
static BLOCKED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub fn watch() -> io::Result<()> {
    for &signal in WATCHED {
        flag::register_conditional_default(signal, BLOCKED.clone())?;
        flag::register_usize(signal, SIGNAL.clone(), signal as usize)?;
    }
    Ok(())
}

/// Runs `wait`, which may block for ever, so that a signal kills the process meanwhile.
pub fn killable<T>(wait: impl FnOnce() -> T) -> T {
    BLOCKED.store(true, Ordering::SeqCst);
    let result = wait();
    BLOCKED.store(false, Ordering::SeqCst);
    result
}

/// Ctrl-C came as a key, as it does in raw mode.
pub fn interrupt() {
    SIGNAL.store(SIGINT as usize, Ordering::SeqCst);
}

/// The exit status for the signal that came, if one did.
pub fn received() -> Option<Status> {
    Some(SIGNAL.load(Ordering::SeqCst)).filter(|&signal| signal != 0).map(|signal| 128 + signal as Status)
}
