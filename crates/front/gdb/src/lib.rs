//! `asmlab debug --gdb`: the debugger as a remote target of gdb.

mod console;
mod conversation;
mod delay_slots;
mod executable;
mod guest;
mod link;
mod processors;
mod signal;
mod subroutines;
mod unwinding;

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use asmlab_debug::Debugger;
use asmlab_session::Session;
use asmlab_system::{messages, signals};
use asmlab_terminal::debug::with_debugger;
use asmlab_terminal::run::Showing;

use self::console::Console;
use self::conversation::{Parting, converse};
use self::guest::Guest;
use self::link::Link;
use self::processors::Processor;

/// The time between two looks for a connection.
const ACCEPT_INTERVAL: Duration = Duration::from_millis(10);

/// Where gdb is met.
#[derive(Clone, Copy)]
pub enum Endpoint {
    /// A port on loopback, or with 0 any that is free.
    Port(u16),
    Stdio,
}

impl FromStr for Endpoint {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text == "stdio" {
            return Ok(Self::Stdio);
        }
        let port = text.strip_prefix(':').unwrap_or(text).parse();
        port.map(Self::Port)
            .or(Err("give a port from 0 to 65535, which is opened on loopback only, or `stdio`"))
    }
}

/// Lets gdb debug a run, and gives the exit status.
pub fn serve(session: Session, endpoint: Endpoint, showing: &Showing) -> Result<u8> {
    let processor = processor_of(&session)?;
    with_debugger(session, showing, |debugger| {
        match endpoint {
            Endpoint::Port(port) => on_port(&mut Guest::new(debugger, processor, Console::own()), port)?,
            Endpoint::Stdio => on_streams(debugger, io::stdin(), io::stdout())?,
        }
        Ok(None)
    })
}

fn processor_of(session: &Session) -> Result<Processor> {
    Processor::of(session).with_context(|| {
        let name = session.target.name();
        format!(
            "--gdb is for RISC-V, MIPS and the 68000: leave it out to debug {name} in asmlab's own debugger"
        )
    })
}

/// Answers one gdb, which also shows the program's console, until it parts.
pub fn on_streams(
    debugger: &mut Debugger,
    input: impl Read + Send + 'static,
    output: impl Write,
) -> Result<()> {
    let processor = processor_of(debugger.session())?;
    match converse(&mut Guest::new(debugger, processor, Console::in_gdb()), Link::new(input, output))? {
        Parting::Garbled(cause) => bail!("standard input is not in gdb's remote protocol: {cause}"),
        // The program has no console without gdb, so it does not run on.
        Parting::Over | Parting::Detached | Parting::Lost => Ok(()),
    }
}

fn on_port(guest: &mut Guest, port: u16) -> Result<()> {
    let listener = match TcpListener::bind((Ipv4Addr::LOCALHOST, port)) {
        Err(error) if error.kind() == ErrorKind::AddrInUse => {
            bail!("port {port} is in use: end the program that has it, or let `--gdb 0` pick a free one")
        }
        listener => listener.with_context(|| format!("cannot listen on port {port}"))?,
    };
    listener.set_nonblocking(true)?;
    while signals::received().is_none() {
        messages::plain(&format!("waiting for gdb: target remote {}", listener.local_addr()?));
        let Some(stream) = accept(&listener)? else { break };
        let parting = converse(guest, Link::new(stream.try_clone()?, stream.try_clone()?))?;
        // This ends the thread that reads it. It fails if gdb has gone first.
        let _ = stream.shutdown(Shutdown::Both);
        match parting {
            Parting::Over => break,
            Parting::Detached => {
                drop(listener);
                return Ok(guest.run_on()?);
            }
            Parting::Lost => {}
            Parting::Garbled(cause) => {
                messages::warning("closed a connection that was not in gdb's remote protocol", &cause)
            }
        }
    }
    Ok(())
}

/// The next connection, unless a signal comes first.
fn accept(listener: &TcpListener) -> io::Result<Option<TcpStream>> {
    while signals::received().is_none() {
        match listener.accept() {
            Ok((stream, _)) => {
                stream.set_nonblocking(false)?;
                stream.set_nodelay(true)?;
                return Ok(Some(stream));
            }
            Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::ConnectionAborted) => {
                std::thread::sleep(ACCEPT_INTERVAL)
            }
            Err(error) => return Err(error),
        }
    }
    Ok(None)
}
