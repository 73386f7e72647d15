//! One connection, from its first packet to its last.

use std::io;
use std::time::Duration;

use asmlab_system::signals;
use gdbstub::stub::state_machine::GdbStubStateMachine as State;
use gdbstub::stub::{DisconnectReason, GdbStub, GdbStubError};

use crate::guest::{Guest, Stop};
use crate::link::Link;

/// The longest packet that gdb may send, and so about the most that it asks for at once.
const PACKET_SIZE: usize = 16 << 10;

/// How a connection has ended.
pub(crate) enum Parting {
    /// The program has ended or was killed, or a signal has come.
    Over,
    /// gdb has let the program go.
    Detached,
    /// gdb has gone, and left the program where it is.
    Lost,
    /// What came made no sense, for this cause.
    Garbled(String),
}

/// Answers gdb until it parts. The error is one of the guest's own streams.
pub(crate) fn converse(guest: &mut Guest, link: Link) -> anyhow::Result<Parting> {
    let parting = answer(guest, link);
    guest.forget_gdb();
    parting
}

fn answer(guest: &mut Guest, link: Link) -> anyhow::Result<Parting> {
    // A buffer of gdbstub's own would grow without limit.
    let mut buffer = [0; PACKET_SIZE];
    let mut next = GdbStub::builder(link).with_packet_buffer(&mut buffer).build()?.run_state_machine(guest);
    while signals::received().is_none() {
        next = match next {
            Ok(State::Idle(mut gdb)) => match gdb.borrow_conn().byte_within(signals::PATIENCE) {
                Ok(Some(byte)) => gdb.incoming_data(guest, byte),
                Ok(None) => Ok(gdb.into()),
                Err(_) => return Ok(Parting::Lost),
            },
            Ok(State::Running(mut gdb)) => {
                let stop = guest.work()?;
                let link = gdb.borrow_conn();
                let shown = link.show(&guest.console.take_for_gdb());
                let byte = shown
                    .and_then(|()| if stop.is_some() { Ok(None) } else { link.byte_within(Duration::ZERO) });
                match (stop, byte) {
                    (_, Err(_)) => return Ok(Parting::Lost),
                    (Some(stop), _) => gdb.report_stop(guest, stop),
                    (None, Ok(Some(byte))) => gdb.incoming_data(guest, byte),
                    (None, Ok(None)) => Ok(gdb.into()),
                }
            }
            Ok(State::CtrlCInterrupt(gdb)) => {
                guest.interrupt();
                gdb.interrupt_handled(guest, None::<Stop>)
            }
            Ok(State::Disconnected(gdb)) => match gdb.get_reason() {
                DisconnectReason::Disconnect => return Ok(Parting::Detached),
                _ if guest.outlives_program => Ok(gdb.return_to_idle()),
                _ => break,
            },
            Err(error) => return parting_for(error),
        };
    }
    Ok(Parting::Over)
}

fn parting_for(error: GdbStubError<io::Error, io::Error>) -> anyhow::Result<Parting> {
    if error.is_connection_error() {
        return Ok(Parting::Lost);
    }
    // The rest of gdbstub's message is advice for programmers.
    let cause = error.to_string().split(['.', ':']).next().unwrap_or_default().to_lowercase();
    error.into_target_error().map_or(Ok(Parting::Garbled(cause)), |error| Err(error.into()))
}
