//! Whether this build has the parts that the smallest module for the browser leaves out: the models, CP/M, the larger
//! Z80 dialects, the debugger's breakpoints and history, and the code that guesses a file's machine.
//!
//! Most pages for the Z80 need none of those. Their WebAssembly module never calls [`load_tools`], so the linker
//! sees that [`has_tools`] is always false there, and drops all that lies behind it.

use std::sync::atomic::{AtomicBool, Ordering};

static ARE_LOADED: AtomicBool = AtomicBool::new(false);

pub fn load_tools() {
    ARE_LOADED.store(true, Ordering::Relaxed);
}

/// True everywhere but in a browser.
#[inline(always)]
pub fn has_tools() -> bool {
    !cfg!(target_family = "wasm") || ARE_LOADED.load(Ordering::Relaxed)
}
