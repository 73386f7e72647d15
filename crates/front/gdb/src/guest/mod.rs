//! The debugger, behind gdbstub's traits.

mod files;
mod lifetime;
mod monitor;
mod motion;
mod points;
mod state;
mod stops;

use std::io;

use asmlab_debug::Debugger;
use asmlab_elf::Original;
use asmlab_session::Ending;
use gdbstub::stub::SingleThreadStopReason;
use gdbstub::target::Target;
use gdbstub::target::ext::base::BaseOps;
use gdbstub::target::ext::breakpoints::BreakpointsOps;
use gdbstub::target::ext::exec_file::ExecFileOps;
use gdbstub::target::ext::extended_mode::ExtendedModeOps;
use gdbstub::target::ext::host_io::HostIoOps;
use gdbstub::target::ext::monitor_cmd::MonitorCmdOps;
use gdbstub::target::ext::target_description_xml_override::TargetDescriptionXmlOverrideOps;

use self::motion::Course;
use self::points::Inserted;
use crate::console::Console;
use crate::executable::executable;
use crate::processors::Processor;

pub(crate) type Stop = SingleThreadStopReason<u64>;

pub(crate) struct Guest<'d> {
    debugger: &'d mut Debugger,
    processor: Processor,
    pub(crate) console: Console,
    /// The program as an ELF file.
    file: Option<Vec<u8>>,
    /// gdb's points, each with its number in the debugger, which also has those of the source's comments.
    points: Vec<(Inserted, u32)>,
    /// The motion that gdb asked for last.
    course: Course,
    last_stop: Option<Stop>,
    /// The last fault or limit that gdb was told of, and its moment.
    last_failure: Option<(u64, Ending)>,
    /// Whether Ctrl-C has come, and has not yet stopped a motion.
    is_interrupted: bool,
    /// Whether gdb stays when the program ends, as after `target extended-remote`.
    pub(crate) outlives_program: bool,
}

impl<'d> Guest<'d> {
    pub(crate) fn new(debugger: &'d mut Debugger, processor: Processor, console: Console) -> Self {
        let file = match debugger.program().own.get() {
            Some(Original(bytes)) => Some(bytes.to_vec()),
            None => executable(debugger.target(), debugger.program(), &processor),
        };
        let (points, course, last_stop, last_failure, is_interrupted, outlives_program) = Default::default();
        Self {
            debugger,
            processor,
            console,
            file,
            points,
            course,
            last_stop,
            last_failure,
            is_interrupted,
            outlives_program,
        }
    }

    /// Stops the guest, and drops what belonged to a gdb that has gone.
    pub(crate) fn forget_gdb(&mut self) {
        self.debugger.end_search();
        self.debugger.pause();
        self.remove_points(|_| true);
        (self.is_interrupted, self.outlives_program) = (false, false);
    }
}

impl Target for Guest<'_> {
    type Arch = state::AnyProcessor;
    type Error = io::Error;

    fn base_ops(&mut self) -> BaseOps<'_, Self::Arch, Self::Error> {
        BaseOps::SingleThread(self)
    }

    fn support_breakpoints(&mut self) -> Option<BreakpointsOps<'_, Self>> {
        Some(self)
    }

    fn support_monitor_cmd(&mut self) -> Option<MonitorCmdOps<'_, Self>> {
        Some(self)
    }

    fn support_extended_mode(&mut self) -> Option<ExtendedModeOps<'_, Self>> {
        Some(self)
    }

    fn support_target_description_xml_override(
        &mut self,
    ) -> Option<TargetDescriptionXmlOverrideOps<'_, Self>> {
        Some(self)
    }

    fn support_exec_file(&mut self) -> Option<ExecFileOps<'_, Self>> {
        self.file.is_some().then_some(self)
    }

    fn support_host_io(&mut self) -> Option<HostIoOps<'_, Self>> {
        self.file.is_some().then_some(self)
    }
}
