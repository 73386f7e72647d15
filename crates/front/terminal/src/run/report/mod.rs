//! The files that tell of the end of a run: `--report` and `--screenshot`.

mod models;

use anyhow::Result;
use asmlab_core::{Host, Program, Register, RegisterKind, Span};
use asmlab_session::{Ending, Finding, Session};
use asmlab_system::output::OutputFile;
use asmlab_watchers::Profile;
use serde_json::{Map, Value, json};

use super::Showing;

/// They are made before the run, so that one which cannot be written costs no work.
pub struct FinalFiles {
    report: Option<OutputFile>,
    screenshot: Option<OutputFile>,
}

impl FinalFiles {
    pub(crate) fn create(showing: &Showing) -> Result<Self> {
        let [report, screenshot] = [&showing.report, &showing.screenshot]
            .map(|path| path.as_deref().map(OutputFile::create).transpose());
        Ok(Self { report: report?, screenshot: screenshot? })
    }

    pub(crate) fn finish(
        self,
        session: &Session,
        ending: &Ending,
        status: u8,
        findings: Option<&Vec<Finding>>,
        profile: Option<Profile>,
    ) -> Result<()> {
        if let Some(file) = self.report {
            let mut report = json(session, ending, status);
            add_watched(&mut report, &session.program, findings, profile);
            models::add_to_report(&mut report, session);
            file.finish_with(format!("{report:#}\n").as_bytes())?;
        }
        let picture = self.screenshot.and_then(|file| Some((file, session.machine.picture()?)));
        picture.map_or(Ok(()), |(file, frame)| file.finish_with(&frame.png()?))
    }
}

fn json(Session { target, machine, host, .. }: &Session, ending: &Ending, status: u8) -> Value {
    let value = |it: Register| {
        if it.kind == RegisterKind::Signed { Value::from(it.signed()) } else { Value::from(it.value) }
    };
    let registers: Map<String, Value> =
        machine.registers().into_iter().map(|register| (register.name.to_owned(), value(register))).collect();
    json!({
        "machine": target.name(),
        "stop": ending.name(),
        "exit_code": status,
        "steps": machine.steps(),
        "cycles": machine.cycles(),
        "seed": host.seed(),
        "registers": registers,
    })
}

/// Adds what `--check` and `--profile` have found.
fn add_watched(
    report: &mut Value,
    program: &Program,
    findings: Option<&Vec<Finding>>,
    profile: Option<Profile>,
) {
    let place_of = |file, line: usize| json!({ "file": program.sources.file(file).name, "line": line });
    let place = |span: Span| place_of(span.file, program.sources.line_of(span));
    let finding = |Finding { kind, address, diagnostic }: &Finding| {
        let mut places = diagnostic.labels.iter().map(|label| place(label.span));
        json!({
            "kind": kind,
            "message": diagnostic.message,
            "address": address,
            "place": places.next(),
            "causes": places.collect::<Value>(),
            "help": diagnostic.help,
        })
    };
    if let Some(findings) = findings {
        report["findings"] = findings.iter().map(finding).collect();
    }
    if let Some(Profile { unit, total, lines, subroutines }) = profile {
        let lines = lines.iter().map(|it| json!({ "place": it.line.map(|line| place_of(line.file, line.number)), "address": it.address, "runs": it.runs, "cost": it.cost }));
        let subroutines = subroutines
            .iter()
            .map(|it| json!({ "name": it.name, "calls": it.calls, "own": it.own, "total": it.total }));
        report["profile"] = json!({ "unit": unit, "total": total, "subroutines": subroutines.collect::<Value>(), "lines": lines.collect::<Value>() });
    }
}
