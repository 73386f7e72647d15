//! Requests to stop. They end the run in order, so that the terminal is restored and files are complete.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// The longest that a wait may last before it looks for a signal.
pub const PATIENCE: Duration = Duration::from_millis(50);

#[cfg(unix)]
const WATCHED: &[i32] = &[SIGINT, SIGTERM, signal_hook::consts::SIGHUP, signal_hook::consts::SIGQUIT];
#[cfg(not(unix))]
const WATCHED: &[i32] = &[SIGINT, SIGTERM];

static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
/// Whether a signal has its usual effect, because nobody is looking for one.
static KILLS: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(AtomicBool::new(true)));

pub fn watch() -> io::Result<()> {
    static IS_REGISTERED: AtomicBool = AtomicBool::new(false);
    KILLS.store(false, Ordering::SeqCst);
    if !IS_REGISTERED.swap(true, Ordering::SeqCst) {
        for &signal in WATCHED {
            flag::register_conditional_default(signal, KILLS.clone())?;
            flag::register_usize(signal, SIGNAL.clone(), signal as usize)?;
        }
    }
    Ok(())
}

/// Runs `work` to its end. A signal that would have killed the process meanwhile does so afterwards.
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> io::Result<T> {
    let kills = KILLS.load(Ordering::SeqCst);
    watch()?;
    let result = work();
    KILLS.store(kills, Ordering::SeqCst);
    if let (true, signal @ 1..) = (kills, SIGNAL.load(Ordering::SeqCst)) {
        signal_hook::low_level::emulate_default_handler(signal as i32)?;
    }
    Ok(result)
}

/// Runs `wait`, which may block for ever, so that a signal kills the process meanwhile.
pub fn killable<T>(wait: impl FnOnce() -> T) -> T {
    let kills = KILLS.swap(true, Ordering::SeqCst);
    let result = wait();
    KILLS.store(kills, Ordering::SeqCst);
    result
}

/// Ctrl-C came as a key, as it does in raw mode.
pub fn interrupt() {
    SIGNAL.store(SIGINT as usize, Ordering::SeqCst);
}

/// The exit status for the signal that came, if one did.
pub fn received() -> Option<u8> {
    Some(SIGNAL.load(Ordering::SeqCst)).filter(|&signal| signal != 0).map(|signal| 128 + signal as u8)
}
