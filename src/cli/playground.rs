//! `asmlab playground`.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::path::PathBuf;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use anyhow::{Result, ensure};
use asmlab_system::messages;
use asmlab_system::site::{self, Server};

use super::web::{RUNTIME_ADVICE, built};
use super::{SUCCESS, Status};

/// The playground's page has it, and a book's does not, whatever its title.
const MARK: &str = r#"<script src="playground.js""#;
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub struct Arguments {
    /// Write it as static files into this folder instead of serving it
    #[arg(long, value_name = "DIR")]
    export: Option<PathBuf>,

    /// The port on 127.0.0.1; 0 is any. A browser keeps work for each port apart
    #[arg(long, conflicts_with = "export", default_value_t = 8080)]
    port: u16,
}

pub fn main(arguments: &Arguments) -> Result<Status> {
    let site = built("playground");
    ensure!(!site.is_empty(), "this asmlab was built without the browser runtime: {RUNTIME_ADVICE}");
    if let Some(folder) = &arguments.export {
        return site::write(&site, folder, "playground", "src=\"playground.js\"").map(|()| SUCCESS);
    }
    match Server::start(arguments.port, Server::USE_PORT_FLAG) {
        Ok(server) => server.answer_for_ever(&site),
        Err(_) if is_playground_at(arguments.port) => {
            messages::plain("A playground is running already, and your work is at its address:");
            writeln!(io::stdout(), "http://{}:{}/", Ipv4Addr::LOCALHOST, arguments.port)?;
            Ok(SUCCESS)
        }
        Err(error) => Err(error),
    }
}

fn is_playground_at(port: u16) -> bool {
    let front_page = move || -> io::Result<String> {
        let (mut stream, mut start) = (TcpStream::connect((Ipv4Addr::LOCALHOST, port))?, Vec::new());
        stream.write_all(b"GET / HTTP/1.0\r\n\r\n")?;
        stream.take(4096).read_to_end(&mut start)?;
        Ok(String::from_utf8_lossy(&start).into_owned())
    };
    // Another program may answer slowly, or never.
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(front_page().is_ok_and(|page| page.contains(MARK))));
    receiver.recv_timeout(PATIENCE).unwrap_or(false)
}
