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

pub use self::adapter::Adapter;
pub use self::launch::{Call, Started, Starter};

/// Serves the client on the standard streams until that ends, and gives the exit status.
pub fn serve(start: fn(Call) -> Started) -> anyhow::Result<u8> {
    let (messages, mut adapter) = (asmlab_wire::listen(), Adapter::new(Starter::OnDisk(start)));
    while !adapter.is_done {
        let wait = adapter.work();
        adapter.outgoing().iter().try_for_each(asmlab_wire::send)?;
        let first = match wait.map_or_else(|| Ok(messages.recv()?), |wait| messages.recv_timeout(wait)) {
            Ok(message) => message,
            Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) => break,
        };
        // A client asks many things at once.
        for message in [first].into_iter().chain(messages.try_iter()) {
            adapter.take(message);
            adapter.outgoing().iter().try_for_each(asmlab_wire::send)?;
        }
    }
    Ok(0)
}
