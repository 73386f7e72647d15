//! `asmlab playground`.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::path::PathBuf;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use anyhow::{Result, ensure};
use asmlab_system::messages;
use asmlab_system::site::{self, Server, SharedFiles};

use super::web::{RUNTIME_ADVICE, built};
use super::{SUCCESS, Status};

/// The playground's page has it, and a book's does not, whatever its title.
const MARK: &str = r#"<script src="playground.js""#;
const USUAL_PORT: u16 = 8080;
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub struct Arguments {
    /// Open these files, or those under a folder, and save back to them
    #[arg(value_name = "FILE", conflicts_with = "export")]
    files: Vec<PathBuf>,

    /// Write it as static files into this folder instead of serving it
    #[arg(long, value_name = "DIR")]
    export: Option<PathBuf>,

    /// The port on 127.0.0.1; 0 is any. A browser keeps work for each port apart [default: 8080, or any with FILE]
    #[arg(long, conflicts_with = "export")]
    port: Option<u16>,
}

pub fn main(arguments: &Arguments) -> Result<Status> {
    let site = built("playground");
    ensure!(!site.is_empty(), "this asmlab was built without the browser runtime: {RUNTIME_ADVICE}");
    if let Some(folder) = &arguments.export {
        return site::write(&site, folder, "playground", "src=\"playground.js\"").map(|()| SUCCESS);
    }
    if !arguments.files.is_empty() {
        let files = SharedFiles::new(&arguments.files)?;
        return Server::start_with(arguments.port.unwrap_or(0), Server::USE_PORT_FLAG, Some(files))?
            .answer_for_ever(&site);
    }
    let port = arguments.port.unwrap_or(USUAL_PORT);
    match Server::start(port, Server::USE_PORT_FLAG) {
        Ok(server) => server.answer_for_ever(&site),
        Err(_) if is_playground_at(port) => {
            messages::plain("A playground is running already, and your work is at its address:");
            writeln!(io::stdout(), "http://{}:{}/", Ipv4Addr::LOCALHOST, port)?;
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
