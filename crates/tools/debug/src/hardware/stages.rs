//! What each stage of the pipeline holds in one cycle.

use asmlab_core::text::counted;
use asmlab_core::{Address, Line, Work};
use asmlab_models::{Diagram, DiagramRow, Forward, PipelineChoice, PipelineCounts, Stage};
use asmlab_session::Session;

const MOST_ROWS: usize = 24;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PipelineView {
    pub choice: PipelineChoice,
    /// Its `cycles` is the present one. The others are of the instructions that have reached WB.
    pub counts: PipelineCounts,
    /// From IF to WB.
    pub stages: [StageView; 5],
    /// The paths that are in use.
    pub forwards: Vec<Forward>,
    /// The latest instructions, as far as the present cycle.
    pub diagram: Diagram,
    /// The stage of an instruction that has yet to get its input. What is behind it may turn out otherwise.
    pub awaits_input: Option<Stage>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StageView {
    pub stage: Stage,
    pub state: StageState,
    pub instruction: Option<Occupant>,
    /// Why it waits, will be thrown away, or is a bubble.
    pub reason: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StageState {
    /// The pipeline is filling or draining.
    Empty,
    /// A stall or a flush has left nothing in it.
    Bubble,
    Working,
    /// Its instruction was there in the cycle before too.
    Held,
    /// Its instruction will be thrown away.
    Discarded,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Occupant {
    /// In the run, from 1. One that will be thrown away has none.
    pub number: Option<u64>,
    pub address: Address,
    pub line: Option<Line>,
    pub text: String,
    pub work: Work,
}

impl PipelineView {
    /// The figures so far, in a few words.
    pub fn summary(&self) -> String {
        let counts = self.counts;
        let (done, stalls) = (counted(counts.instructions, "instruction"), counted(counts.stalls(), "stall"));
        format!("cycle {}: {done} done, with {stalls} and {} flushed", counts.cycles, counts.flushed())
    }

    /// `diagram` goes beyond the present, and is a guess after the instruction of the number `guessed`.
    pub(super) fn new(
        choice: PipelineChoice,
        counts: PipelineCounts,
        diagram: &Diagram,
        guessed: Option<u64>,
        session: &Session,
    ) -> Self {
        let cycle = counts.cycles;
        let forwards = diagram.rows.iter().flat_map(|row| &row.forwards).filter(|it| it.cycle == cycle);
        let fetched = Vec::from_iter(diagram.rows.iter().filter_map(|row| as_far_as(cycle, row)));
        Self {
            choice,
            counts,
            stages: Stage::ALL.map(|stage| stage_view(stage, cycle, diagram, session)),
            forwards: forwards.cloned().collect(),
            diagram: Diagram { rows: fetched[fetched.len().saturating_sub(MOST_ROWS)..].to_vec() },
            awaits_input: guessed.and_then(|number| super::row_of(diagram, number)?.stage_at(cycle)),
        }
    }
}

/// What has happened to an instruction by a cycle, if it has been fetched.
fn as_far_as(cycle: u64, row: &DiagramRow) -> Option<DiagramRow> {
    let mut row = row.clone();
    row.stages.retain(|cycles| *cycles.start() <= cycle);
    let last = row.stages.last_mut()?;
    *last = *last.start()..=cycle.min(*last.end());
    row.reasons.retain(|&(stage, _)| (stage as usize) < row.stages.len());
    row.forwards.retain(|forward| forward.cycle <= cycle);
    Some(row)
}

fn stage_view(stage: Stage, cycle: u64, diagram: &Diagram, session: &Session) -> StageView {
    let Some(row) = diagram.at(cycle)[stage as usize] else {
        let reason = why_bubble(stage, cycle, diagram);
        let state = if reason.is_some() { StageState::Bubble } else { StageState::Empty };
        return StageView { stage, state, instruction: None, reason };
    };
    let (state, reason) = match row.number {
        None => (StageState::Discarded, row.reasons.last().map(|(_, words)| words.clone())),
        Some(_) if row.is_held_at(cycle) => (StageState::Held, Some(why_held(row, stage))),
        Some(_) => (StageState::Working, own_reason(row, stage)),
    };
    let DiagramRow { number, address, line, .. } = *row;
    let anatomy = session.target.abilities().anatomy;
    let work =
        anatomy.and_then(|it| it.dissect(&session.machine.code_at(address), address)).map(|it| it.work);
    let instruction =
        Occupant { number, address, line, text: row.text.clone(), work: work.unwrap_or_default() };
    StageView { stage, state, instruction: Some(instruction), reason }
}

fn own_reason(row: &DiagramRow, stage: Stage) -> Option<String> {
    let own = row.reasons.iter().filter(|(own, _)| *own == stage).map(|(_, words)| words.as_str());
    Some(Vec::from_iter(own).join("; ")).filter(|words| !words.is_empty())
}

fn why_held(row: &DiagramRow, stage: Stage) -> String {
    let ahead = Stage::ALL.get(stage as usize + 1).unwrap_or(&stage);
    own_reason(row, stage).unwrap_or_else(|| format!("waits for {} to be free", ahead.name()))
}

/// Follows an empty place back through the stages, to the instruction that has left it. `None` if none has.
fn why_bubble(stage: Stage, cycle: u64, diagram: &Diagram) -> Option<String> {
    let mut before = Stage::ALL[..stage as usize].iter().rev().zip((1..cycle).rev());
    let (row, stage, cycle) =
        before.find_map(|(&stage, cycle)| Some((diagram.at(cycle)[stage as usize]?, stage, cycle)))?;
    let name = row.line.map_or_else(|| format!("`{}`", row.text), |line| format!("line {}", line.number));
    Some(match row.number {
        None if row.stage_at(cycle + 1).is_none() => format!("{name} was thrown away"),
        _ => format!("{name} was held in {}", stage.name()),
    })
}
