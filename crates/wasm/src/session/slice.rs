//! What the page is told after each stretch of work.

use std::time::Duration;

use asmlab_core::text::counted;
use asmlab_core::{Diagnostic, Ending, Frame};
use asmlab_debug::Reason;
use serde_json::{Value, json};

use super::Session;
use crate::{desk, editing};

/// How much of the console is written again after a leap in time.
const MOST_REWRITTEN: usize = 128 << 10;

impl Session {
    pub(super) fn slice(&mut self, wait: Duration) -> Value {
        // Where a search happens to be is not worth showing.
        let is_seeking = self.debugger.is_seeking();
        let is_rewound = !is_seeking && self.catch_up_console();
        let screen = if is_seeking { None } else { self.debugger.machine().screen() };
        let frame = screen.filter(|frame| self.frame.as_ref() != Some(frame)).map(|frame| {
            let Frame { columns, rows, cell_width, cell_height, .. } = *self.frame.insert(frame);
            json!({ "columns": columns, "rows": rows, "cellWidth": cell_width, "cellHeight": cell_height })
        });
        let has_lost_screen = self.debugger.is_stopped()
            && frame.is_none()
            && self.debugger.machine().screen().is_none()
            && self.frame.take().is_some();
        self.block.iter_mut().for_each(|block| block.written.show(&self.output));
        let (mut warnings, notes) = (self.debugger.take_warnings(), self.debugger.take_notes());
        let stop = self.debugger.is_stopped().then(|| {
            let cause = match self.debugger.reason() {
                Reason::Findings(findings) => {
                    warnings.extend_from_slice(findings);
                    "finding"
                }
                Reason::Points(..) | Reason::BreakInstruction => "point",
                Reason::Paused | Reason::Done => "asked",
                _ => "other",
            };
            json!({ "cause": cause, "summary": self.debugger.summary() })
        });
        json!({
            "frame": frame,
            "hasLostScreen": has_lost_screen,
            "isRewound": is_rewound,
            "isSeeking": is_seeking,
            "waitMs": wait.as_secs_f64() * 1e3,
            "needsInput": self.waits_for.is_some(),
            "readsMouse": self.debugger.host().used_mouse(),
            "refusal": self.pile.refusal,
            "warnings": warnings.iter().map(|warning| self.placed(warning)).collect::<Value>(),
            "notes": notes,
            "ending": stop.as_ref().and_then(|_| self.ending()),
            "stop": stop,
        })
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
        if self.debugger.target().decimal_cells().is_some() && !self.is_scripted {
            desk::keep_cards(bytes, &mut self.output);
        } else {
            self.output.extend_from_slice(bytes);
        }
        lacking.is_none()
    }

    fn placed(&self, problem: &Diagnostic) -> Value {
        editing::diagnostic(problem, &self.debugger.program().sources)
    }

    /// A fault ends the run too when the debugger has stepped back to just before it.
    fn ending(&self) -> Option<Value> {
        let (machine, ending) = (self.debugger.machine(), self.debugger.ending());
        let (stop, summary, fault) = match (ending, self.debugger.reason()) {
            (Some(Ending::Fault(fault)), _) | (None, Reason::Fault(fault)) => (
                "fault",
                format!("Fault: {}", fault.message),
                Some(fault.diagnostic(self.debugger.program())),
            ),
            (Some(Ending::Exit(status)), _) => ("exit", format!("Exited with status {status}"), None),
            (Some(Ending::Halt), _) => match machine.shortage() {
                Some(shortage) => ("halt", format!("Stopped: {}", shortage.cause), None),
                None => ("halt", "Halted".to_owned(), None),
            },
            (Some(Ending::StepLimit), _) => {
                ("limit", format!("Stopped after {}", counted(machine.steps(), "step")), None)
            }
            (None, _) => return None,
        };
        Some(json!({
            "stop": stop,
            "summary": summary,
            "fault": fault.map(|fault| self.placed(&fault)),
            "resumable": machine.can_resume() || machine.shortage().is_some(),
        }))
    }
}
