//! What a run gave.

use asmlab_core::text::printable;
use asmlab_core::{Colour, Ending, Frame, Machine};
use base64::prelude::{BASE64_STANDARD, Engine};

use super::console::console;
use super::escaped;
use crate::{Audience, Outcome, Prepared, Report, Role};

/// A machine with more registers shows only those that the run has changed.
const MOST_REGISTERS: usize = 20;

/// Why a block cannot run.
pub fn errors(report: &Report) -> String {
    let errors = report.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
    errors.map(|error| text("problem", &error.render(&report.sources, Colour::Off))).collect()
}

/// A run's screen, output, ending, registers and whatever else its block asks for.
/// `is_judged` says that it had the block's own input, so that the checks apply.
pub fn result(prepared: &Prepared, outcome: &Outcome, is_judged: bool) -> String {
    let picture = outcome.machine.screen().and_then(|frame| picture(&frame));
    picture.unwrap_or_default() + &result_without_screen(prepared, outcome, is_judged)
}

/// For a browser, which has a PNG encoder of its own and so need not download ours.
pub fn result_without_screen(prepared: &Prepared, outcome: &Outcome, is_judged: bool) -> String {
    let (program, machine, spec) = (&prepared.program, outcome.machine, &prepared.spec);
    let mut html = String::new();
    if !outcome.written.console.is_empty() {
        // A parser drops one line feed after the tag.
        html +=
            &format!("<pre class=\"output\" tabindex=\"0\">\n{}</pre>", console(&outcome.written.console));
    }
    if let Some(Ending::Fault(fault)) = outcome.ending {
        html += &text("problem", &fault.diagnostic(program).render(&program.sources, Colour::Off));
    }
    html += &format!("<p class=\"ending\">{}.</p>", outcome.summary(prepared.target));
    if !spec.hides_registers {
        html += &registers(prepared, machine);
    }
    for dump in prepared.dumps(machine).unwrap_or_default() {
        html += &text("dump", &dump);
    }
    if spec.trace {
        html += &text("trace", &prepared.trace().unwrap_or_default());
    }
    if is_judged && spec.has_checks() && outcome.ending.is_some() {
        html += &verdict(prepared.role, &prepared.failures(outcome));
    }
    html
}

fn text(class: &str, text: &str) -> String {
    format!("<pre class=\"{class}\" tabindex=\"0\">{}</pre>", escaped(&printable(text)))
}

fn picture(frame: &Frame) -> Option<String> {
    let png = BASE64_STANDARD.encode(Frame { cell_width: 1, cell_height: 1, ..frame.clone() }.png().ok()?);
    let size = format!("width=\"{}\" height=\"{}\"", frame.width(), frame.height());
    Some(format!(
        "<img class=\"picture\" alt=\"The screen after the run\" {size} src=\"data:image/png;base64,{png}\">"
    ))
}

fn registers(prepared: &Prepared, machine: &dyn Machine) -> String {
    let at_start =
        prepared.runner(Audience::Recorder).map(|runner| runner.machine.registers()).unwrap_or_default();
    let mut html = String::new();
    for (register, before) in machine.registers().iter().zip(&at_start) {
        let class = if register == before { "" } else { " class=\"changed\"" };
        if register != before || at_start.len() <= MOST_REGISTERS {
            let value = register.text(prepared.target.address_width());
            html += &format!("<div{class}><dt>{}</dt><dd>{value}</dd></div>", escaped(register.name));
        }
    }
    format!("<dl class=\"registers\">{html}</dl>")
}

fn verdict(role: Role, failures: &[String]) -> String {
    let (class, headline) = match (role, failures) {
        (Role::Exercise | Role::Solution, []) => ("passed", "Solved: every check passes."),
        (_, []) => return String::new(),
        (Role::Exercise, _) => ("unsolved", "Not solved yet:"),
        _ => ("unsolved", "The text expects another result:"),
    };
    let items: String =
        failures.iter().map(|failure| format!("<li>{}</li>", escaped(&printable(failure)))).collect();
    let list = if items.is_empty() { items } else { format!("<ul>{items}</ul>") };
    format!("<div class=\"verdict {class}\">{headline}{list}</div>")
}
