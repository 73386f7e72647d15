//! Killing the program, starting it again, and letting it go.

use std::io::{self, Write};

use asmlab_debug::{Reason, Request};
use asmlab_system::{messages, signals};
use gdbstub::common::Pid;
use gdbstub::target::TargetResult;
use gdbstub::target::ext::extended_mode::{
    Args, AttachKind, CurrentActivePid, CurrentActivePidOps, ExtendedMode, ShouldTerminate,
};

use super::Guest;
use super::state::INVALID;

/// The number of the one process.
const PROCESS: Pid = Pid::MIN;

impl Guest<'_> {
    /// Runs to the end without gdb.
    pub(crate) fn run_on(&mut self) -> io::Result<()> {
        self.debugger.start(Request::Run).map_err(io::Error::other)?;
        let mut is_done = false;
        while !is_done && signals::received().is_none() {
            is_done = self.work_slice()?;
            io::stderr().write_all(&self.console.take_for_gdb())?;
        }
        self.console.flush()?;
        let (program, machine) = (self.debugger.program(), self.debugger.machine());
        let error = match self.debugger.reason() {
            Reason::Fault(fault) => Some(fault.diagnostic(program)),
            Reason::Ended(ending) => ending.diagnostic(program, machine),
            Reason::Told(_) => {
                messages::error("the program waits for input, and none is left");
                None
            }
            _ => None,
        };
        error.iter().for_each(|error| messages::show(error, &program.sources));
        Ok(())
    }
}

impl ExtendedMode for Guest<'_> {
    /// The program and its arguments are those of our own command line, and gdb may name no others.
    fn run(&mut self, file: Option<&[u8]>, mut arguments: Args<'_, '_>) -> TargetResult<Pid, Self> {
        if file.is_some() || arguments.next().is_some() {
            return Err(INVALID);
        }
        self.restart()?;
        Ok(PROCESS)
    }

    fn attach(&mut self, _: Pid) -> TargetResult<(), Self> {
        Err(INVALID)
    }

    /// This makes gdb's `quit` end the program, and not leave it running.
    fn query_if_attached(&mut self, _: Pid) -> TargetResult<AttachKind, Self> {
        Ok(AttachKind::Run)
    }

    fn kill(&mut self, _: Option<Pid>) -> TargetResult<ShouldTerminate, Self> {
        Ok(if self.outlives_program { ShouldTerminate::No } else { ShouldTerminate::Yes })
    }

    fn restart(&mut self) -> io::Result<()> {
        self.remove_points(|_| true);
        self.go_to(0);
        self.debugger.forget_future();
        Ok(())
    }

    fn on_start(&mut self) -> io::Result<()> {
        self.outlives_program = true;
        Ok(())
    }

    fn support_current_active_pid(&mut self) -> Option<CurrentActivePidOps<'_, Self>> {
        Some(self)
    }
}

impl CurrentActivePid for Guest<'_> {
    fn current_active_pid(&mut self) -> io::Result<Pid> {
        Ok(PROCESS)
    }
}
