//! `asmlab lsp`: the Language Server Protocol around the answers of `asmlab_ide`.

mod answers;
mod diagnostics;
mod documents;
mod edits;
mod markdown;
mod positions;
mod server;
mod storage;
mod workspace;

pub use self::server::Server;
pub use self::storage::Storage;

/// Serves the client on the standard streams until that ends, and gives the exit status.
pub fn serve() -> anyhow::Result<u8> {
    let (messages, mut server) = (asmlab_wire::listen(), Server::new(Storage::Disk));
    loop {
        // While edits keep coming, only the last of them needs its diagnostics.
        let message = match messages.try_recv() {
            Ok(message) => message,
            Err(_) => {
                server.publish();
                server.outgoing().iter().try_for_each(asmlab_wire::send)?;
                let Ok(message) = messages.recv() else { return Ok(0) };
                message
            }
        };
        let status = server.take(message);
        server.outgoing().iter().try_for_each(asmlab_wire::send)?;
        if let Some(status) = status {
            return Ok(status);
        }
    }
}
