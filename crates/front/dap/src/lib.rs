//! `asmlab dap`: the Debug Adapter Protocol around the requests of `asmlab_debug`.

mod adapter;
mod breakpoints;
mod client;
mod console;
mod debuggee;
mod launch;
mod memory;
mod panel;
mod sources;
mod stops;
mod variables;

use std::sync::mpsc::RecvTimeoutError;

use self::adapter::Adapter;
pub use self::launch::{Call, Starter};

/// Serves the client on the standard streams until that ends, and gives the exit status.
pub fn serve(start: Starter) -> anyhow::Result<u8> {
    let (messages, mut adapter) = (asmlab_wire::listen(), Adapter::new(start));
    while !adapter.is_done {
        let message = match adapter.work()? {
            Some(wait) => messages.recv_timeout(wait),
            None => messages.recv().map_err(Into::into),
        };
        match message {
            Ok(message) => adapter.take(message)?,
            Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) => break,
        }
        // A client asks many things at once.
        messages.try_iter().try_for_each(|message| adapter.take(message))?;
    }
    Ok(0)
}
