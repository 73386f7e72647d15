//! The pipeline, the caches and the predictor in the present cycle, as data.
//!
//! The picture is that of the end of [`Debugger::cycle`]. Registers, memory and the console show what the instructions
//! that have reached WB have done, and the program counter names the oldest that has not. The younger ones are found by
//! a look ahead, which leaves no trace. With no pipeline, all is as the last instruction has left it.

mod cache;
mod predictor;
mod stages;

use asmlab_core::{Address, BitField};
use asmlab_models::Models;
pub use asmlab_models::{
    CacheChoice, CacheCounts, Cause, Choice, Diagram, DiagramRow, Figures, Forward, Miss, PipelineChoice,
    PipelineCounts, PredictorChoice, PredictorCounts, Stage,
};
use asmlab_session::Session;

pub use self::cache::{Access, CacheView, LineView};
pub use self::predictor::{EntryView, PredictionView, PredictorView};
pub use self::stages::{Occupant, PipelineView, StageState, StageView};
use crate::{Debugger, Instruction};

/// The instructions that fill the stages, and those that tell what was fetched after the last of them.
const INSTRUCTIONS_AHEAD: u64 = 7;
/// A run of traps executes no instruction.
const MOST_MOVES_AHEAD: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hardware {
    pub pipeline: Option<PipelineView>,
    /// Those that there are of `dcache`, `icache` and `l2cache`, in that order.
    pub caches: Vec<CacheView>,
    pub predictor: Option<PredictorView>,
}

/// An instruction, cut into the fields of its encoding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fields {
    pub instruction: Instruction,
    /// The highest first.
    pub fields: Vec<BitField>,
}

/// The caches and the predictor after so many instructions.
struct Glimpse {
    instructions: u64,
    caches: Vec<CacheView>,
    predictor: Option<PredictorView>,
}

impl Glimpse {
    fn of(models: &Models, session: &Session) -> Self {
        let caches = models.caches().map(|(name, cache)| CacheView::new(name, cache, session));
        Self {
            instructions: models.pipeline.as_ref().map_or(0, |it| it.counts.instructions),
            caches: caches.collect(),
            predictor: models.predictor.as_ref().map(|it| PredictorView::new(it, session)),
        }
    }
}

impl Debugger {
    /// The models that watch the run. [`crate::Request::SetModels`] changes them.
    pub fn models(&self) -> Choice {
        Models::of(self.session()).map_or_else(Choice::default, |models| Choice {
            pipeline: models.pipeline.as_ref().map(|it| it.choice),
            dcache: models.dcache.as_ref().map(|it| it.choice),
            icache: models.icache.as_ref().map(|it| it.choice),
            l2cache: models.l2cache.as_ref().map(|it| it.choice),
            predictor: models.predictor.as_ref().map(|it| it.choice),
            diagram: None,
        })
    }

    /// What `asmlab run` would tell of the instructions that have been executed.
    pub fn figures(&self) -> Option<Figures> {
        Models::of(self.session()).map(|models| models.figures(self.session()))
    }

    /// `None` if there is no model. It changes nothing, but costs as much as a checkpoint, so keep it between stops.
    pub fn hardware(&mut self) -> Option<Hardware> {
        let session = self.session();
        let models = Models::of(session)?;
        let present = Glimpse::of(models, session);
        let Some((cycle, pipeline)) = self.cycle().zip(models.pipeline.as_ref()) else {
            return Some(Hardware { pipeline: None, caches: present.caches, predictor: present.predictor });
        };
        let (choice, counts) = (pipeline.choice, PipelineCounts { cycles: cycle, ..pipeline.counts });
        let (mut diagram, mut glimpses, mut guessed) = (models.recent_diagram(session)?, vec![present], None);
        let mut moves = 0;
        self.history.look_ahead(|session, is_guess| {
            let Some(models) = Models::of(session) else { return false };
            let glimpse = Glimpse::of(models, session);
            let number = glimpse.instructions;
            guessed = guessed.or(is_guess.then_some(number));
            if glimpses.last().is_some_and(|last| last.instructions < number) {
                glimpses.push(glimpse);
            }
            diagram = models.recent_diagram(session).unwrap_or_default();
            moves += 1;
            number < counts.instructions + INSTRUCTIONS_AHEAD && moves < MOST_MOVES_AHEAD
        });
        Some(Hardware {
            caches: (0..glimpses[0].caches.len())
                .map(|it| cache_at(cycle, it, &glimpses, &diagram))
                .collect(),
            predictor: predictor_at(cycle, choice.decides_in, &glimpses, &diagram),
            pipeline: Some(PipelineView::new(choice, counts, &diagram, guessed, self.session())),
        })
    }

    /// `None` where there is no instruction, and on a machine that does not tell its fields.
    pub fn fields(&self, address: Address) -> Option<Fields> {
        let fields = self.target.abilities().anatomy?.fields(&self.machine().code_at(address));
        let instruction = self.disassemble(address, 1).pop().filter(|_| !fields.is_empty())?;
        Some(Fields { instruction, fields })
    }
}

fn row_of(diagram: &Diagram, number: u64) -> Option<&DiagramRow> {
    diagram.rows.iter().find(|row| row.number == Some(number))
}

/// A cache has seen the instructions that have come to its stage.
fn cache_at(cycle: u64, index: usize, glimpses: &[Glimpse], diagram: &Diagram) -> CacheView {
    let mut view = glimpses[0].caches[index].clone();
    let stage = if view.name == "icache" { Stage::Fetch } else { Stage::Memory };
    view.is_lit = false;
    for glimpse in &glimpses[1..] {
        let cycles = row_of(diagram, glimpse.instructions).map(|row| &row.stages[stage as usize]);
        let Some(cycles) = cycles.filter(|cycles| *cycles.start() <= cycle) else { break };
        let next = &glimpse.caches[index];
        let is_lit = cycles.contains(&cycle) && next.counts.accesses > view.counts.accesses;
        view = CacheView { is_lit, ..next.clone() };
    }
    view
}

/// The predictor has seen the branches that have been decided.
fn predictor_at(cycle: u64, stage: Stage, glimpses: &[Glimpse], diagram: &Diagram) -> Option<PredictorView> {
    let mut view = glimpses[0].predictor.clone()?;
    view.is_lit = false;
    for glimpse in &glimpses[1..] {
        let (next, row) = (glimpse.predictor.as_ref()?, row_of(diagram, glimpse.instructions)?);
        let branch = next.last.as_ref().filter(|_| next.counts.branches > view.counts.branches);
        // A branch with a delay slot is counted along with that.
        let is_slot = branch.is_some_and(|branch| branch.address != row.address);
        let decided =
            *row_of(diagram, glimpse.instructions - u64::from(is_slot))?.stages[stage as usize].end();
        if decided > cycle {
            break;
        }
        view = PredictorView { is_lit: branch.is_some() && decided == cycle, ..next.clone() };
    }
    Some(view)
}

/// The `size` places around one of `count`. They change only when it leaves them.
fn window(place: u32, size: u32, count: u32) -> std::ops::Range<u32> {
    let first = place / size * size;
    first..count.min(first + size)
}
