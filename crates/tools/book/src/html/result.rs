//! What a run gave.

use asmlab_core::text::{marked_up, printable};
use asmlab_core::{Colour, Frame, Machine, has_tools};
use asmlab_expect::{Failure, Tested, visible};
use asmlab_session::{Ending, Session, Transcript};
use base64::prelude::{BASE64_STANDARD, Engine};

use super::console::console;
use super::escaped;
use super::models::models;
use crate::{Audience, Prepared, Report, Role};

/// A machine with more registers shows only those that the run has changed.
const MOST_REGISTERS: usize = 20;

/// What a result may tell besides the run itself.
#[derive(Clone, Copy)]
pub struct Shown {
    /// The block's input and keys, as the run had those and not a person's.
    pub input: bool,
    /// Whether it has passed its checks.
    pub verdict: bool,
}

/// Why a block cannot run.
pub fn errors(report: &Report) -> String {
    let errors = report.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
    errors.map(|error| text("problem", &error.render(&report.sources, Colour::Off))).collect()
}

/// A run's output, ending, registers and whatever else its block asks for. A browser draws the screen itself.
pub fn result(
    prepared: &Prepared,
    ending: &Ending,
    transcript: &Transcript,
    session: &Session,
    shown: Shown,
) -> String {
    let machine = session.machine.as_ref();
    let (Tested { target, program }, spec, mut html) = (&prepared.tested, &prepared.spec, String::new());
    if shown.input {
        html += &given(prepared, session);
    }
    if !transcript.console.is_empty() {
        // A parser drops one line feed after the tag.
        html += &format!("<pre class=\"output\" tabindex=\"0\">\n{}</pre>", console(&transcript.console));
    }
    if let Ending::Fault(fault) = ending {
        html += &text("problem", &fault.diagnostic(program).render(&program.sources, Colour::Off));
    }
    html += &format!("<p class=\"ending\">{}.</p>", escaped(&printable(&ending.summary(*target, machine))));
    if !spec.hides_registers {
        html += &registers(prepared, machine);
    }
    for dump in prepared.dumps(machine).unwrap_or_default() {
        html += &text("dump", &dump);
    }
    if spec.trace {
        html += &text("trace", &prepared.trace().unwrap_or_default());
    }
    if has_tools() {
        html += &models(&prepared.scenario.models, session);
    }
    if shown.verdict && prepared.has_checks() && !matches!(ending, Ending::Interrupted(_)) {
        html += &verdict(prepared.role, &prepared.failures(ending, transcript, session).0);
    }
    html
}

/// The input and the keys. Cards that were never read are set apart.
fn given(prepared: &Prepared, session: &Session) -> String {
    let labelled = |label: &str, html: String| {
        format!(
            "<div class=\"given\"><span>{label}</span><pre class=\"input\" tabindex=\"0\">\n{html}</pre></div>"
        )
    };
    let shown = |text: &str| escaped(&printable(text));
    let input = prepared.spec.input.as_deref().filter(|text| !text.is_empty()).map(|text| {
        if session.machine.abilities().cards.is_none() {
            return labelled("Input", shown(text));
        }
        let (read, unread) =
            text.split_at(text.floor_char_boundary(text.len().saturating_sub(session.host.unread())));
        labelled(
            "Cards",
            format!("{}<span class=\"unread\" title=\"Not read\">{}</span>", shown(read), shown(unread)),
        )
    });
    input.into_iter().chain(prepared.spec.keys.as_deref().map(|keys| labelled("Keys", shown(keys)))).collect()
}

pub(super) fn text(class: &str, text: &str) -> String {
    format!("<pre class=\"{class}\" tabindex=\"0\">{}</pre>", escaped(&printable(text)))
}

pub(crate) fn picture(frame: &Frame) -> Option<String> {
    let png = BASE64_STANDARD.encode(Frame { cell_width: 1, cell_height: 1, ..frame.clone() }.png().ok()?);
    let size = format!("width=\"{}\" height=\"{}\"", frame.width(), frame.height());
    Some(format!(
        "<img class=\"picture\" alt=\"The screen after the run\" {size} src=\"data:image/png;base64,{png}\">"
    ))
}

fn registers(prepared: &Prepared, machine: &dyn Machine) -> String {
    let at_start =
        prepared.start(Audience::Recorder).map(|session| session.machine.registers()).unwrap_or_default();
    let mut html = String::new();
    for (register, before) in machine.registers().iter().zip(&at_start) {
        let class = if register == before { "" } else { " class=\"changed\"" };
        if register != before || at_start.len() <= MOST_REGISTERS {
            let value = register.text(prepared.tested.program.space);
            html += &format!("<div{class}><dt>{}</dt><dd>{value}</dd></div>", escaped(register.name));
        }
    }
    format!("<dl class=\"registers\">{html}</dl>")
}

fn verdict(role: Role, failures: &[Failure]) -> String {
    let (class, headline) = match (role, failures) {
        (Role::Exercise | Role::Solution, []) => ("passed", "Solved: every check passes."),
        (_, []) => return String::new(),
        (Role::Exercise, _) => ("unsolved", "Not solved yet:"),
        _ => ("unsolved", "The text expects another result:"),
    };
    let item = |failure: &Failure| {
        let code = |code: &str| format!("<code>{}</code>", escaped(code));
        format!("<li>{}</li>", marked_up(&visible(&failure.message), &escaped, &code))
    };
    let items: String = failures.iter().map(item).collect();
    let list = if items.is_empty() { items } else { format!("<ul>{items}</ul>") };
    format!("<div class=\"verdict {class}\">{headline}{list}</div>")
}
