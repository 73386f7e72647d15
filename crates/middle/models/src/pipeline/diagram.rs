//! Instructions against cycles, with a reason for each cycle that is lost.

use std::ops::RangeInclusive;

use asmlab_core::{Address, Line, Sorting, Work};

use super::reasons::{reasons, vain_wait, why};
use super::{Detour, Passage, Stage};
use crate::PipelineChoice;
use crate::places::Places;

/// More cycles than this in which nothing moves share a column.
const LONGEST_PAUSE: u64 = 3;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagram {
    /// In the order of fetching.
    pub rows: Vec<DiagramRow>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DiagramRow {
    /// Its number in the run, from 1. One that was thrown away has none.
    pub number: Option<u64>,
    pub address: Address,
    pub line: Option<Line>,
    pub text: String,
    /// The cycles that it spends in each stage that it reaches, from IF on.
    pub stages: Vec<RangeInclusive<u64>>,
    /// Why it waits, or why it was thrown away, each with the stage in which that happens.
    pub reasons: Vec<(Stage, String)>,
    pub forwards: Vec<Forward>,
}

/// A value that reaches an instruction without going through the registers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forward {
    pub cycle: u64,
    pub register: &'static str,
    /// Which of the instruction's sources it is, from 0.
    pub operand: usize,
    /// Where the instruction that made it is: in MEM or in WB.
    pub from: Stage,
    /// EX, or ID for a branch that is decided there.
    pub to: Stage,
}

impl DiagramRow {
    /// The stage that it is in.
    pub fn stage_at(&self, cycle: u64) -> Option<Stage> {
        self.stages.iter().position(|cycles| cycles.contains(&cycle)).map(|stage| Stage::ALL[stage])
    }

    /// Whether it was in that stage in the cycle before too.
    pub fn is_held_at(&self, cycle: u64) -> bool {
        self.stages.iter().any(|cycles| cycles.contains(&cycle) && *cycles.start() != cycle)
    }
}

impl Diagram {
    /// `coming` are the detours after the last passage.
    pub(crate) fn new(
        passages: &[Passage],
        coming: [Option<Detour>; 2],
        choice: &PipelineChoice,
        places: &Places,
    ) -> Self {
        let mut rows = Vec::new();
        for (index, passage) in passages.iter().enumerate() {
            let [fetch, decode, execute, memory, write_back] = passage.enters;
            let ends = [decode, execute, memory, write_back, write_back + 1];
            rows.push(DiagramRow {
                number: Some(passage.number),
                stages: [fetch, decode, execute, memory, write_back]
                    .into_iter()
                    .zip(ends)
                    .map(|(from, end)| from..=end - 1)
                    .collect(),
                reasons: reasons(passage, choice, places),
                forwards: if choice.forwards {
                    forwards(passage, &passages[..index], choice, places)
                } else {
                    Vec::new()
                },
                ..row_at(passage.address, places)
            });
            let mut ahead = passage.enters;
            for detour in passages.get(index + 1).map_or(coming, Passage::detours).iter().flatten() {
                rows.extend(discarded(detour, ahead, places));
                ahead = std::array::from_fn(|stage| ahead[stage].max(detour.until + stage as u64 - 1));
            }
        }
        Self { rows }
    }

    /// The first cycle and the last.
    pub fn cycles(&self) -> RangeInclusive<u64> {
        span_of(&self.rows)
    }

    /// The row in each stage.
    pub fn at(&self, cycle: u64) -> [Option<&DiagramRow>; 5] {
        Stage::ALL.map(|stage| self.rows.iter().find(|row| row.stage_at(cycle) == Some(stage)))
    }

    /// The cycles of each column. A long pause has only one.
    pub fn columns(&self) -> Vec<RangeInclusive<u64>> {
        columns_of(&self.rows)
    }

    /// It cut into parts of so many columns at most, unless one row has more.
    pub fn parts(&self, most_columns: usize) -> Vec<Self> {
        let (mut parts, mut rest) = (Vec::new(), &self.rows[..]);
        while !rest.is_empty() {
            let fits = |count: &usize| columns_of(&rest[..*count]).len() <= most_columns;
            let count = (2..=rest.len()).take_while(fits).last().unwrap_or(1);
            parts.push(Self { rows: rest.split_off(..count).unwrap_or_default().to_vec() });
        }
        parts
    }
}

fn row_at(address: Address, places: &Places) -> DiagramRow {
    let (line, text) = (Line::at(places.program, address), places.instruction_text(address));
    DiagramRow {
        number: None,
        address,
        line,
        text,
        stages: Vec::new(),
        reasons: Vec::new(),
        forwards: Vec::new(),
    }
}

/// The instructions of a detour, which follow one that enters the stages in the cycles `ahead`.
fn discarded(detour: &Detour, mut ahead: [u64; 5], places: &Places) -> Vec<DiagramRow> {
    let (mut rows, mut address) = (Vec::new(), detour.first);
    while ahead[1] < detour.until && rows.len() < Stage::ALL.len() {
        let mut enters = [ahead[1]; 5];
        for stage in 1..5 {
            enters[stage] = (enters[stage - 1] + 1).max(ahead.get(stage + 1).copied().unwrap_or(0));
            enters[stage] += u64::from(stage == 2 && rows.is_empty() && detour.stall.is_some());
        }
        let reached = (0..4).take_while(|&stage| enters[stage] < detour.until);
        let stages: Vec<_> =
            reached.map(|stage| enters[stage]..=enters[stage + 1].min(detour.until) - 1).collect();
        let waits = detour.stall.filter(|_| rows.is_empty()).map(|cause| (Stage::Decode, vain_wait(cause)));
        let end = (Stage::ALL[stages.len() - 1], format!("thrown away: {}", why(detour, address, places)));
        let reasons = waits.into_iter().chain([end]).collect();
        rows.push(DiagramRow { stages, reasons, ..row_at(address, places) });
        (address, ahead) = (address.wrapping_add(places.dissect(address).map_or(4, |it| it.size)), enters);
    }
    rows
}

fn forwards(passage: &Passage, before: &[Passage], choice: &PipelineChoice, places: &Places) -> Vec<Forward> {
    let Some(instruction) = places.dissect(passage.address) else { return Vec::new() };
    let is_early =
        choice.decides_in == Stage::Decode && matches!(instruction.work, Work::Branch | Work::Jump);
    let (to, cycle) =
        if is_early { (Stage::Decode, passage.enters[2] - 1) } else { (Stage::Execute, passage.enters[2]) };
    let forward = |(operand, source): (usize, &u8)| {
        let writes = |it: &&Passage| places.dissect(it.address).is_some_and(|it| it.results.contains(source));
        let write_back = before.iter().rev().take(3).find(writes)?.enters[4];
        // ID reads what WB writes in the same cycle.
        let from = if cycle < write_back {
            Stage::Memory
        } else {
            (cycle == write_back && !is_early).then_some(Stage::WriteBack)?
        };
        Some(Forward { cycle, register: places.registers[usize::from(*source)], operand, from, to })
    };
    instruction.sources.iter().enumerate().filter_map(forward).collect()
}

fn span_of(rows: &[DiagramRow]) -> RangeInclusive<u64> {
    let all = || rows.iter().flat_map(|row| &row.stages);
    all().map(|it| *it.start()).min().unwrap_or(1)..=all().map(|it| *it.end()).max().unwrap_or(0)
}

fn columns_of(rows: &[DiagramRow]) -> Vec<RangeInclusive<u64>> {
    let all = rows.iter().flat_map(|row| &row.stages);
    let mut changes = Vec::from_iter(all.flat_map(|cycles| [*cycles.start(), cycles.end() + 1]));
    changes.order();
    changes.dedup();
    let columns = changes.windows(2).flat_map(|pair| match pair[1] - pair[0] - 1 {
        ..=LONGEST_PAUSE => Vec::from_iter((pair[0]..pair[1]).map(|cycle| cycle..=cycle)),
        _ => vec![pair[0]..=pair[0], pair[0] + 1..=pair[1] - 1],
    });
    columns.collect()
}
