//! The stages as a list and as a datapath, and the diagram.

use asmlab_debug::hardware::{Diagram, DiagramRow, Forward, PipelineView, Stage, StageState, StageView};

use super::{Room, Row, Tone, fitted};

const WIDEST_BOX: usize = 28;
const WIDEST_INSTRUCTION: usize = 26;
/// Of a cycle in the diagram.
const CELL: usize = 4;

fn tone(view: &StageView) -> Tone {
    match view.state {
        StageState::Empty | StageState::Bubble => Tone::Faint,
        StageState::Working => Tone::Part(view.stage as usize),
        StageState::Held => Tone::Waiting,
        StageState::Discarded => Tone::Bad,
    }
}

fn guess(view: &PipelineView) -> Option<Row> {
    let words = format!("what is behind {} is a guess until that has its input", view.awaits_input?.name());
    Some(vec![(Tone::Faint, words)])
}

/// A line for each stage, and one for each value that is forwarded.
pub fn stages(view: &PipelineView) -> Vec<Row> {
    let texts = view.stages.iter().flat_map(|it| &it.instruction).map(|it| it.text.chars().count());
    let width = texts.max().unwrap_or(0).max("(bubble)".len());
    let stage = |it: &StageView| {
        let (line, text) = match &it.instruction {
            Some(own) => (own.line.map(|line| line.number.to_string()), own.text.as_str()),
            None => (None, if it.state == StageState::Bubble { "(bubble)" } else { "" }),
        };
        let (name, line) = (it.stage.name(), line.unwrap_or_default());
        let held = if it.state == StageState::Held { "held: " } else { "" };
        let reason = format!("{held}{}", it.reason.as_deref().unwrap_or_default());
        vec![(tone(it), format!("{name:3} {line:>4}  ")), (Tone::Plain, format!("{text:width$}  {reason}"))]
    };
    let forward = |it: &Forward| {
        vec![(
            Tone::Good,
            format!("{} is forwarded from {} to {}", it.register, it.from.name(), it.to.name()),
        )]
    };
    let mut rows = Vec::from_iter(view.stages.iter().map(stage).chain(view.forwards.iter().map(forward)));
    rows.dedup();
    rows.extend(guess(view));
    rows
}

/// A box for each stage, the forwarding paths under them, and then the reasons.
pub fn datapath(view: &PipelineView, columns: usize) -> Vec<Row> {
    let width = (columns / Stage::ALL.len()).clamp(6, WIDEST_BOX);
    let mut rows = vec![Row::new(); 4];
    for stage in &view.stages {
        rows.iter_mut().zip(stage_box(stage, width - 2)).for_each(|(row, part)| row.extend(part));
    }
    rows.extend(paths(&view.forwards, width).into_iter().map(|path| vec![(Tone::Good, path)]));
    // The furthest stage comes first, as it holds up those before it.
    let mut told = Vec::new();
    for stage in view.stages.iter().rev().filter(|it| it.instruction.is_some()) {
        if let Some(reason) = stage.reason.as_ref().filter(|reason| !told.contains(reason)) {
            let alike = view.stages.iter().filter(|it| it.reason == stage.reason).map(|it| it.stage.name());
            rows.push(vec![
                (tone(stage), Vec::from_iter(alike).join(", ")),
                (Tone::Plain, format!(" {reason}")),
            ]);
            told.push(reason);
        }
    }
    rows.extend(guess(view));
    rows
}

fn stage_box(view: &StageView, inner: usize) -> [Row; 4] {
    let (frame, instruction) = (tone(view), view.instruction.as_ref());
    let text =
        instruction.map_or(if view.state == StageState::Bubble { "bubble" } else { "" }, |it| &it.text);
    let (name, operands) =
        if text.starts_with('(') { ("", text) } else { text.split_once(' ').unwrap_or((text, "")) };
    let operands =
        if operands.chars().count() > inner { operands.replace(", ", ",") } else { operands.into() };
    let line = instruction.and_then(|it| it.line).map(|it| format!(" {} ", it.number)).unwrap_or_default();
    let state = match view.state {
        StageState::Held => " held ",
        StageState::Discarded => " discarded ",
        _ => "",
    };
    let title = format!(" {} ", view.stage.name());
    let rest = inner.saturating_sub(title.len());
    let within =
        |tone, text: &str| vec![(frame, "│".into()), (tone, fitted(text, inner)), (frame, "│".into())];
    [
        vec![(frame, format!("┌{title:.inner$}{line:─>rest$.rest$}┐"))],
        within(if instruction.is_some() { Tone::Strong } else { Tone::Faint }, name),
        within(Tone::Plain, &operands),
        vec![(frame, format!("└{state:─^inner$.inner$}┘"))],
    ]
}

/// A line for each pair of stages that values go between. The shorter lie above, so that few cross.
fn paths(forwards: &[Forward], width: usize) -> Vec<String> {
    let mut pairs = Vec::from_iter(forwards.iter().map(|it| (it.from, it.to)));
    pairs.sort_by_key(|&(from, to)| (from as usize - to as usize, from));
    pairs.dedup();
    let mut lines = vec![vec![' '; width * Stage::ALL.len()]; pairs.len()];
    for (depth, &(from, to)) in pairs.iter().enumerate() {
        let middle = |stage: Stage| stage as usize * width + width / 2;
        let (head, tail) = (middle(to).saturating_sub(2 * depth), middle(from) + depth);
        let own = forwards.iter().filter(|it| (it.from, it.to) == (from, to));
        let mut names = Vec::from_iter(own.map(|it| it.register));
        names.dedup();
        let (names, length) = (format!(" {} ", names.join(", ")), tail - head - 1);
        let path = format!("{}{names:─^length$.length$}┘", if depth == 0 { '▲' } else { '└' });
        lines[depth].iter_mut().skip(head).zip(path.chars()).for_each(|(place, mark)| *place = mark);
        for (above, line) in lines[..depth].iter_mut().enumerate() {
            (line[head], line[tail]) = (if above == 0 { '▲' } else { '│' }, '│');
        }
    }
    lines.into_iter().map(String::from_iter).collect()
}

/// The latest instructions against the latest cycles, with the marks of `asmlab run`.
pub fn diagram(view: &PipelineView, room: Room) -> Vec<Row> {
    let all = &view.diagram.rows;
    let mut rows = &all[all.len().saturating_sub(room.rows.saturating_sub(1))..];
    let longest = rows.iter().map(|row| row.text.chars().count()).max().unwrap_or(0);
    let width = longest.min(WIDEST_INSTRUCTION).min(room.columns / 3);
    let mut columns = Diagram { rows: rows.to_vec() }.columns();
    columns.drain(..columns.len().saturating_sub(room.columns.saturating_sub(width + 7) / CELL));
    let Some(first) = columns.first().map(|it| *it.start()) else { return Vec::new() };
    let end = |row: &DiagramRow| row.stages.last().map_or(0, |cycles| *cycles.end());
    rows = &rows[rows.iter().take_while(|row| end(row) < first).count()..];

    let mut heading = vec![(Tone::Faint, format!("{:1$}", "line", width + 8))];
    heading.extend(columns.iter().map(|it| {
        let tone = if it.contains(&view.counts.cycles) { Tone::Strong } else { Tone::Faint };
        (
            tone,
            if it.start() == it.end() { format!("{:<CELL$}", it.start() % 1000) } else { "... ".to_owned() },
        )
    }));
    let row = |row: &DiagramRow| {
        let line = row.line.map(|it| it.number.to_string()).unwrap_or_default();
        let own = if row.number.is_some() { Tone::Plain } else { Tone::Faint };
        let mut pieces = vec![(Tone::Faint, format!("{line:>4}  ")), (own, fitted(&row.text, width) + "  ")];
        pieces.extend(columns.iter().map(|column| {
            let (tone, mark) = match row.stage_at(*column.start()) {
                Some(_) if row.is_held_at(*column.start()) => (Tone::Waiting, "--"),
                Some(stage) if row.number.is_some() => (Tone::Part(stage as usize), stage.name()),
                Some(stage) => (Tone::Bad, stage.name()),
                None if row.number.is_none() && *column.start() == end(row) + 1 => (Tone::Bad, "xx"),
                None => (Tone::Plain, ""),
            };
            (tone, format!("{mark:CELL$}"))
        }));
        let reasons = Vec::from_iter(row.reasons.iter().map(|(_, words)| words.as_str()));
        pieces.push((Tone::Faint, format!(" {}", reasons.join("; "))));
        pieces
    };
    [heading].into_iter().chain(rows.iter().map(row)).collect()
}
