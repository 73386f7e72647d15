//! `asmlab lsp`: the Language Server Protocol around the answers of `asmlab_ide`.

mod answers;
mod diagnostics;
mod documents;
mod edits;
mod markdown;
mod positions;
mod server;
mod workspace;

use self::server::Server;

/// Serves the client on the standard streams until that ends, and gives the exit status.
pub fn serve() -> anyhow::Result<u8> {
    let (messages, mut server) = (asmlab_wire::listen(), Server::default());
    loop {
        // While edits keep coming, only the last of them needs its diagnostics.
        let message = match messages.try_recv() {
            Ok(message) => message,
            Err(_) => {
                server.publish()?;
                let Ok(message) = messages.recv() else { return Ok(0) };
                message
            }
        };
        if let Some(status) = server.take(message)? {
            return Ok(status);
        }
    }
}
