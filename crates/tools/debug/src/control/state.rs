//! What a client may ask of the debugger at any time.

use std::collections::BTreeMap;
use std::sync::Arc;

use asmlab_core::{CallStack, Diagnostic, Machine, Program, Stream, Target};
use asmlab_session::{Ending, Progress, QueueHost, Session};

use super::{Debugger, Reason};
use crate::{Point, Reading};

impl Debugger {
    pub fn target(&self) -> &'static dyn Target {
        self.target
    }

    pub fn program(&self) -> &Arc<Program> {
        &self.program
    }

    pub fn machine(&self) -> &dyn Machine {
        self.history.machine()
    }

    /// The run, at this moment.
    pub fn session(&self) -> &Session {
        &self.history.session
    }

    pub fn host(&self) -> &QueueHost {
        &self.history.session.host
    }

    /// See [`QueueHost::take_watched_the_world`].
    pub fn take_watched_the_world(&mut self) -> bool {
        self.history.session.host.take_watched_the_world()
    }

    /// The earliest moment that is kept, this one and the latest, each as the steps before it.
    pub fn moments(&self) -> [u64; 3] {
        [self.history.earliest(), self.history.now(), self.history.latest()]
    }

    /// The moment that it is replaying its way to, if it knows that.
    pub fn sought_moment(&self) -> Option<u64> {
        if let Some(super::Activity::Seek(moment, _)) = self.activity { Some(moment) } else { None }
    }

    /// The subroutines that are running.
    pub fn calls(&self) -> &CallStack {
        &self.history.state.calls
    }

    /// Whether going forward repeats what has been.
    pub fn is_in_the_past(&self) -> bool {
        self.history.is_in_the_past()
    }

    /// How the run has ended, if it has by this moment.
    pub fn ending(&self) -> Option<&Ending> {
        match &self.history.state.rest {
            Some(Progress::Ended(ending)) => Some(ending),
            _ => None,
        }
    }

    /// The same, or else the fault that it has stopped just before, which a client tells of as the run's end.
    pub fn ending_or_fault(&self) -> Option<Ending> {
        match self.reason() {
            Reason::Fault(fault) => Some(Ending::Fault(fault.clone())),
            _ => self.ending().cloned(),
        }
    }

    /// About how many bytes the past takes up.
    pub fn history_size(&self) -> usize {
        self.history.size()
    }

    /// The registers and the clocks from before the last request or edit.
    pub fn previous(&self) -> &Reading {
        &self.previous
    }

    pub fn marks(&self) -> &BTreeMap<String, u64> {
        &self.marks
    }

    /// The points, in the order of their numbers.
    pub fn points(&self) -> &[Point] {
        &self.points.all
    }

    /// What the console has shown by this moment, or its last megabytes, and the count of all those bytes.
    pub fn console(&self) -> (&[u8], u64) {
        (self.history.console(), self.history.state.written)
    }

    /// Takes what the guest has written for the first time. It piles up unless it is taken.
    pub fn take_output(&mut self) -> Vec<(Stream, Vec<u8>)> {
        self.history.take_fresh_output()
    }

    /// The bytes of [`crate::Input::Text`] up to this moment, which tells a pipe where to go on from.
    pub fn text_given(&self) -> u64 {
        self.history.state.given
    }

    /// Takes the texts of log points, and remarks on comments that could not become points.
    pub fn take_notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notes)
    }

    /// Takes the machine's own warnings, each of which comes once.
    pub fn take_warnings(&mut self) -> Vec<Diagnostic> {
        let warnings = self.history.warnings.drain(..);
        warnings.map(|warning| warning.diagnostic(&self.program).into_warning()).collect()
    }
}
