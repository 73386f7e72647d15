//! The panes of the pipeline, the caches and the predictor.

use asmlab_commands::pictures::{self, Room, Row, Tone};
use asmlab_core::text::printable;
use asmlab_debug::Debugger;
use asmlab_debug::hardware::{
    CacheView, Fields, Hardware, Occupant, PipelineView, PredictorView, Stage, StageState,
};
use ratatui::prelude::{Color, Line, Span, Style};

use crate::window::Size;

/// Red, green and yellow have meanings of their own. The terminal's colours suit its background.
const PART_COLOURS: [Color; 3] = [Color::Blue, Color::Magenta, Color::Cyan];
/// Of the stages that a line of source is in.
const MARK_WIDTH: usize = 7;

pub(super) enum Model<'v> {
    Datapath(&'v PipelineView),
    Diagram(&'v PipelineView),
    Cache(&'v CacheView),
    Predictor(&'v PredictorView),
    /// Those of the instruction in ID.
    Fields(Option<Fields>),
}

/// The most important first.
pub(super) fn all<'v>(debugger: &Debugger, hardware: &'v Hardware) -> Vec<Model<'v>> {
    let pipeline = hardware.pipeline.iter();
    let decoded = |view: &PipelineView| {
        debugger.fields(view.stages[Stage::Decode as usize].instruction.as_ref()?.address)
    };
    (pipeline.clone().map(Model::Datapath))
        .chain(pipeline.clone().map(Model::Diagram))
        .chain(hardware.caches.iter().map(Model::Cache))
        .chain(hardware.predictor.iter().map(Model::Predictor))
        .chain(pipeline.map(|view| Model::Fields(decoded(view))))
        .collect()
}

impl Model<'_> {
    pub(super) fn title(&self) -> String {
        match self {
            Self::Datapath(view) => view.summary(),
            Self::Diagram(_) => "diagram".to_owned(),
            Self::Cache(view) => format!("{}: {}", view.name, view.summary()),
            Self::Predictor(view) => format!("predictor: {}", view.summary()),
            Self::Fields(Some(fields)) => format!("fields in ID: {}", fields.instruction.text),
            Self::Fields(None) => "fields in ID".to_owned(),
        }
    }

    /// All but a small table take all of `size`, so that nothing jumps about from one cycle to the next.
    pub(super) fn rows(&self, debugger: &Debugger, size: Size) -> Vec<Line<'static>> {
        let (room, space) = (Room { columns: size.columns, rows: size.rows }, debugger.program().space);
        let (mut rows, most) = match self {
            Self::Datapath(view) => (pictures::datapath(view, room.columns), room.rows),
            Self::Diagram(view) => (pictures::diagram(view, room), room.rows),
            Self::Cache(view) => (pictures::cache(view, space, room), view.sets.len() + 6),
            Self::Predictor(view) => (pictures::predictor(view, space, room), view.entries.len() + 2),
            Self::Fields(fields) => (fields.iter().flat_map(pictures::fields).collect(), 4),
        };
        rows.resize(most.min(room.rows), Row::new());
        let piece = |(tone, text): &(Tone, String)| Span::styled(printable(text).into_owned(), style(*tone));
        rows.iter().map(|row| row.iter().map(piece).collect()).collect()
    }
}

fn style(tone: Tone) -> Style {
    match tone {
        Tone::Plain => Style::new(),
        Tone::Faint => Style::new().dim(),
        Tone::Strong => Style::new().bold(),
        Tone::Good => Style::new().green().bold(),
        Tone::Bad => Style::new().red().bold(),
        Tone::Waiting => Style::new().yellow().bold(),
        Tone::Part(place) => Style::new().fg(PART_COLOURS[place % PART_COLOURS.len()]),
    }
}

/// The stages whose instructions are a line's own. It has no width where there is no pipeline.
pub(super) fn mark(hardware: Option<&Hardware>, is_own: impl Fn(&Occupant) -> bool) -> Span<'static> {
    let Some(view) = hardware.and_then(|it| it.pipeline.as_ref()) else { return Span::default() };
    let own = Vec::from_iter(view.stages.iter().filter(|it| it.instruction.as_ref().is_some_and(&is_own)));
    let (text, tone) = match own[..] {
        [] => (String::new(), Tone::Plain),
        [only] => (only.stage.name().to_owned(), Tone::Part(only.stage as usize)),
        [first, last] => (format!("{} {}", first.stage.name(), last.stage.name()), Tone::Strong),
        [first, .., last] => (format!("{}…{}", first.stage.name(), last.stage.name()), Tone::Strong),
    };
    let tone = match () {
        () if own.iter().any(|it| it.state == StageState::Held) => Tone::Waiting,
        () if own.iter().all(|it| it.state == StageState::Discarded) => Tone::Bad,
        () => tone,
    };
    Span::styled(format!("{text:MARK_WIDTH$}"), style(tone))
}
