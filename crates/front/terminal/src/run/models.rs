//! What the models of the hardware have found, as text at the end of a run.

use std::io::IsTerminal;

use asmlab_models::Models;
use asmlab_session::Session;
use asmlab_system::messages;

pub(super) fn show(session: &Session) {
    let Some(models) = Models::of(session) else { return };
    let diagram = models.diagram(session).filter(|_| models.has_diagram_to_show());
    match diagram {
        Some(diagram) if diagram.rows.is_empty() => {
            messages::plain("\nnote: the run never came to the start of the diagram")
        }
        Some(diagram) => {
            let text = width().map_or_else(|| diagram.text(), |width| diagram.text_within(width));
            messages::plain(&format!("\n{}", text.trim_end()));
            diagram.legend().inspect(|legend| messages::plain(&format!("\n      {legend}")));
        }
        None => {}
    }
    messages::plain(&format!("\n{}", models.figures(session).text().trim_end()));
}

/// The columns of the terminal that shows messages, if one does.
fn width() -> Option<usize> {
    let (columns, _) = std::io::stderr().is_terminal().then(crossterm::terminal::size)?.ok()?;
    (columns > 0).then_some(columns.into())
}
