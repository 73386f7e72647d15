//! `--report` and `--screenshot` for a run in the debugger: they tell of the moment at which it is left.

use std::path::PathBuf;

use anyhow::Result;
use asmlab_core::{Ending, Host};
use asmlab_debug::Debugger;

use super::session::Finish;
use super::{RunOptions, report};
use crate::cli::output::OutputFile;
use crate::cli::{SUCCESS, Status};

pub struct Keepsakes {
    report: Option<OutputFile>,
    screenshot: Option<OutputFile>,
}

impl Keepsakes {
    pub fn create(options: &RunOptions) -> Result<Self> {
        let create = |path: &Option<PathBuf>| path.as_deref().map(OutputFile::create).transpose();
        Ok(Self { report: create(&options.session.report)?, screenshot: create(&options.screenshot)? })
    }

    /// Returns the exit status, which is the guest's unless there is one of `our_own`.
    pub fn finish(
        self,
        debugger: &Debugger,
        ending: Option<Ending>,
        our_own: Option<Status>,
    ) -> Result<Status> {
        let finish = ending.map_or(Finish::Interrupted(our_own.unwrap_or(SUCCESS)), Finish::Guest);
        let (machine, status) = (debugger.machine(), our_own.unwrap_or(finish.status()));
        if let Some(file) = self.report {
            let report = report::json(debugger.target(), machine, &finish, status, debugger.host().seed());
            file.finish_with(format!("{report:#}\n").as_bytes())?;
        }
        if let Some((file, frame)) = self.screenshot.zip(machine.picture()) {
            file.finish_with(&frame.png()?)?;
        }
        Ok(status)
    }
}
