//! Telling the client why the run has stopped, or that it is over.

use asmlab_core::Colour;
use asmlab_debug::{PointKind, Reason};
use asmlab_session::Ending;
use asmlab_system::messages;
use asmlab_watchers::Checker;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::client::{Answer, THREAD};
use crate::debuggee::{Debuggee, Stage};

const CHECK: &str = "check";
const END: &str = "end";
/// Each with its label and its description.
pub(crate) const FILTERS: [(&str, &str, &str); 2] = [
    (
        CHECK,
        "Beginners' mistakes",
        "Stop at each finding of --check, such as an unset register or a broken convention",
    ),
    (END, "End of the program", "Stop where the program ends, to look at it and to step back"),
];

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Filters {
    filters: Vec<String>,
}

impl Filters {
    fn has(&self, name: &str) -> bool {
        self.filters.iter().any(|it| it == name)
    }
}

impl Debuggee {
    pub(crate) fn set_filters(&mut self, filters: Filters) -> Answer {
        let breakpoints =
            filters.filters.iter().map(|name| json!({ "verified": name == CHECK || name == END }));
        let body = json!({ "breakpoints": Vec::from_iter(breakpoints) });
        self.filters = filters;
        self.switch_checks();
        Ok(body)
    }

    /// The checks must have seen the run from its start, so it is replayed.
    pub(crate) fn switch_checks(&mut self) {
        let is_wanted = self.wishes.check || self.filters.has(CHECK);
        if !Checker::differs(self.debugger.session(), is_wanted) {
            return;
        }
        self.debugger.change_watchers(|session| Checker::switch(session, is_wanted));
        while self.debugger.is_seeking() {
            self.debugger.work(None);
        }
    }

    pub(crate) fn tell_of_stop(&mut self, arrival: &'static str) {
        let (debugger, mut numbers) = (&self.debugger, None);
        let reason = match debugger.reason() {
            Reason::Ended(Ending::Fault(_) | Ending::Limit(_)) | Reason::Fault(_)
                if !self.wishes.no_debug =>
            {
                "exception"
            }
            Reason::Ended(_) if self.filters.has(END) && !self.wishes.no_debug => "end",
            Reason::Ended(_) | Reason::Fault(_) => return self.finish(),
            Reason::Findings(_) => "exception",
            Reason::Points(met, _) => self.kind_of_stop(&numbers.insert(met.clone())[..]),
            Reason::BreakInstruction => "breakpoint",
            Reason::Paused => "pause",
            _ => arrival,
        };
        let summary = debugger.summary();
        // That a breakpoint has been met, the editor shows well enough.
        let goes_without_saying = match debugger.reason() {
            Reason::Points(_, text) => !text.contains(':'),
            other => matches!(other, Reason::Start | Reason::Paused),
        };
        if let Some(text) = self.details().or(summary.clone().filter(|_| !goes_without_saying)) {
            self.console.say(&text, &mut self.events);
        }
        self.stage = Stage::Stopped;
        self.sync_breakpoints();
        self.show_models(false);
        let text = summary.filter(|_| reason == "exception" || reason == "end");
        let body = json!({
            "reason": reason, "threadId": THREAD, "allThreadsStopped": true, "hitBreakpointIds": numbers, "text": text,
        });
        self.events.add("stopped", body);
    }

    fn kind_of_stop(&self, numbers: &[u32]) -> &'static str {
        match self.debugger.points().iter().find(|point| numbers.contains(&point.number)) {
            Some(point) if point.kind == PointKind::Assertion => "exception",
            Some(point) if matches!(point.kind, PointKind::Watch(..)) => "data breakpoint",
            point => {
                point.and_then(|point| self.breakpoints.reason_for(point.number)).unwrap_or("breakpoint")
            }
        }
    }

    /// The fault, the limit or the findings that it has stopped for, as the command line shows them.
    fn details(&self) -> Option<String> {
        let (mut all, program) = (self.debugger.diagnostics(), self.debugger.program());
        if let Reason::Ended(limit @ Ending::Limit(_)) = self.debugger.reason() {
            all.extend(limit.diagnostic(program, self.debugger.machine()));
        }
        let texts = Vec::from_iter(all.iter().map(|it| it.render(&program.sources, Colour::Off)));
        (!texts.is_empty()).then(|| texts.join("\n\n"))
    }

    pub(crate) fn exception_info(&self) -> Answer {
        let (kind, first) = match self.debugger.reason() {
            Reason::Findings(findings) => (CHECK, findings.first().map(|it| it.message.clone())),
            Reason::Fault(fault) | Reason::Ended(Ending::Fault(fault)) => {
                ("fault", Some(fault.message.clone()))
            }
            Reason::Ended(Ending::Limit(_)) => ("limit", None),
            Reason::Points(numbers, _) if self.kind_of_stop(numbers) == "exception" => ("assertion", None),
            _ => return Err("the program has not stopped for an exception".to_owned()),
        };
        let help = self
            .debugger
            .diagnostics()
            .into_iter()
            .take(1)
            .flat_map(|it| it.notes.into_iter().chain(it.help));
        let description =
            Vec::from_iter(first.or(self.debugger.summary()).into_iter().chain(help)).join("\n");
        Ok(json!({ "exceptionId": kind, "description": description, "breakMode": "always" }))
    }

    /// The run has come to its end.
    pub(crate) fn finish(&mut self) {
        let ending = self.debugger.ending_or_fault().unwrap_or(Ending::Halt);
        let details = self.details().filter(|_| self.stage != Stage::Stopped);
        let summary = ending.summary(self.debugger.target(), self.debugger.machine());
        details.iter().chain([&summary]).for_each(|text| self.console.say(text, &mut self.events));
        self.show_models(true);
        self.tell_of_refusals();
        self.events.add("exited", json!({ "exitCode": ending.status() }));
        self.terminate();
    }

    pub(crate) fn terminate(&mut self) {
        if self.stage != Stage::Over {
            self.stage = Stage::Over;
            self.debugger.end_search();
            self.tell_of_refusals();
            self.events.add("terminated", Value::Object(Default::default()));
        }
    }

    fn tell_of_refusals(&mut self) {
        let ((), said) = messages::captured(|| self.refusals = None);
        self.events.output("console", &said);
    }
}
