//! What the page is told after each stretch of work.

use std::time::Duration;

use asmlab_core::Frame;
use asmlab_debug::Reason;
use asmlab_session::Ending;

use super::Run;
use crate::cards;
use crate::protocol::{self, Slice, Stop};
use crate::reading::{diagnostic, diagnostics};

/// How much of the console is written again after a leap in time.
const MOST_REWRITTEN: usize = 128 << 10;

impl Run {
    pub(super) fn slice(&mut self, wait: Duration) -> Slice {
        // Where a search happens to be is not worth showing.
        let is_seeking = self.debugger.is_seeking();
        let is_rewound = !is_seeking && self.catch_up_console();
        let screen = if is_seeking { None } else { self.debugger.machine().screen() };
        let frame = screen.filter(|frame| self.frame.as_ref() != Some(frame)).map(|frame| {
            let Frame { columns, rows, cell_width, cell_height, .. } = *self.frame.insert(frame);
            protocol::Frame { columns, rows, cell_width, cell_height, rgba: () }
        });
        let has_lost_screen = self.debugger.is_stopped()
            && frame.is_none()
            && self.debugger.machine().screen().is_none()
            && self.frame.take().is_some();
        self.block.iter_mut().for_each(|block| block.written.show(&self.output));
        let (mut warnings, notes) = (self.debugger.take_warnings(), self.debugger.take_notes());
        let stop = self.debugger.is_stopped().then(|| {
            if let Reason::Findings(findings) = self.debugger.reason() {
                warnings.extend_from_slice(findings);
            }
            Stop {
                is_asked: matches!(self.debugger.reason(), Reason::Paused | Reason::Done),
                summary: self.debugger.summary(),
            }
        });
        Slice {
            output: (),
            frame,
            has_lost_screen,
            is_rewound,
            is_seeking,
            progress: self
                .debugger
                .sought_moment()
                .map(|end| self.debugger.moments()[1] as f64 / end.max(1) as f64),
            has_forgotten: false,
            reads_keys: self.debugger.host().used_keyboard(),
            likely_screen: if warnings.is_empty() { None } else { self.take_suggested_screen() },
            wait_ms: wait.as_secs_f64() * 1e3,
            needs_input: self.player.waits_for.is_some(),
            reads_mouse: self.debugger.host().used_mouse(),
            refusal: self.pile.refusal.clone(),
            warnings: diagnostics(&warnings, &self.debugger.program().sources),
            notes,
            reply: None,
            ending: stop.as_ref().and_then(|_| self.ending()),
            stop,
        }
    }

    /// The page is told of it once, along with the machine's warning.
    fn take_suggested_screen(&mut self) -> Option<String> {
        let setting = self.debugger.machine().abilities().screen?.suggested_setting()?;
        (!std::mem::replace(&mut self.has_suggested_screen, true)).then(|| setting.to_owned())
    }

    /// Puts what the page's console lacks in the output. Answers whether that replaces all that it has.
    fn catch_up_console(&mut self) -> bool {
        let (kept, written) = self.debugger.console();
        let lacking = self.shown.replace(written).and_then(|shown| written.checked_sub(shown));
        let most = if self.block.is_some() { kept.len() } else { kept.len().min(MOST_REWRITTEN) };
        let lacking = lacking.filter(|&lacking| lacking <= most as u64);
        let mut bytes = &kept[kept.len() - lacking.map_or(most, |lacking| lacking as usize)..];
        if lacking.is_none() {
            self.output.clear();
            let cut = bytes.iter().position(|&byte| byte == b'\n').filter(|_| written > most as u64);
            bytes = &bytes[cut.map_or(0, |end| end + 1)..];
        }
        if self.debugger.machine().abilities().cards.is_some() && !self.is_scripted {
            cards::keep_cards(bytes, &mut self.output);
        } else {
            self.output.extend_from_slice(bytes);
        }
        lacking.is_none()
    }

    fn ending(&self) -> Option<protocol::Ending> {
        let (machine, program) = (self.debugger.machine(), self.debugger.program());
        let ending = self.debugger.ending_or_fault()?;
        let error = ending.diagnostic(program, machine);
        Some(protocol::Ending {
            is_failure: error.is_some(),
            summary: ending.headline(),
            fault: error.map(|error| diagnostic(&error, &program.sources, 0)),
            resumable: matches!(ending, Ending::Halt | Ending::Short(_))
                && machine.abilities().cards.is_some(),
        })
    }
}
