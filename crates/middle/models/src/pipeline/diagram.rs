//! Instructions against cycles, with a reason for each cycle that is lost.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use asmlab_core::text::{counted, printable};
use asmlab_core::{Address, Line, Work};

use super::{Cause, Detour, Passage, Stage, Why};
use crate::PipelineChoice;
use crate::places::Places;

/// A long diagram is written in parts of about this many columns.
const MOST_COLUMNS: usize = 24;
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
    /// `coming` is a detour after the last passage.
    pub(crate) fn new(
        passages: &[Passage],
        coming: Option<Detour>,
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
            let detour = passages.get(index + 1).map_or(coming, |next| next.detour);
            rows.extend(detour.iter().flat_map(|detour| discarded(detour, passage, places)));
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

    /// As text that is safe for a terminal. A stage that is held is `--`, and `xx` follows what is thrown away.
    pub fn text(&self) -> String {
        let parts = Vec::from_iter(self.parts(MOST_COLUMNS).iter().map(|part| part_text(&part.rows)));
        printable(&parts.join("\n")).into_owned()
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

/// The instructions that follow `before` through the stages until a detour ends.
fn discarded(detour: &Detour, before: &Passage, places: &Places) -> Vec<DiagramRow> {
    let (mut rows, mut address, mut ahead) = (Vec::new(), detour.first, before.enters);
    while ahead[1] < detour.until && rows.len() < Stage::ALL.len() {
        let mut enters = [ahead[1]; 5];
        for stage in 1..5 {
            enters[stage] = (enters[stage - 1] + 1).max(ahead.get(stage + 1).copied().unwrap_or(0));
        }
        let reached = (0..4).take_while(|&stage| enters[stage] < detour.until);
        let stages: Vec<_> =
            reached.map(|stage| enters[stage]..=enters[stage + 1].min(detour.until) - 1).collect();
        let reasons =
            vec![(Stage::ALL[stages.len() - 1], format!("thrown away: {}", why(detour, address, places)))];
        rows.push(DiagramRow { stages, reasons, ..row_at(address, places) });
        (address, ahead) = (address.wrapping_add(places.dissect(address).map_or(4, |it| it.size)), enters);
    }
    rows
}

fn why(detour: &Detour, from: Address, places: &Places) -> String {
    let place = places.name(detour.by, from);
    match detour.why {
        Why::Jump => format!("{place} jumps"),
        Why::Taken => format!("the branch at {place} is taken"),
        Why::NotTaken => format!("the branch at {place} was guessed to be taken, and is not"),
        Why::SkippedSlot => format!("the branch at {place} is not taken, and skips its delay slot"),
        Why::SystemInstruction => format!("fetching starts again after the system instruction at {place}"),
        Why::Trap => format!("a trap is taken at {place}"),
    }
}

/// Why an instruction waits.
pub(crate) fn reasons(passage: &Passage, choice: &PipelineChoice, places: &Places) -> Vec<(Stage, String)> {
    let cycles = |cause: Cause| Some(u64::from(passage.lost[cause as usize])).filter(|&cycles| cycles > 0);
    let miss = |cause, cache| {
        Some(format!("waits {} for a miss in the {cache} cache", counted(cycles(cause)?, "cycle")))
    };
    let operand = passage.awaited.map(|(register, writer)| {
        let verb =
            if places.dissect(writer).is_some_and(|it| it.work == Work::Load) { "loads" } else { "computes" };
        format!(
            "waits for {}, which {} {verb}",
            places.registers[usize::from(register)],
            places.name(writer, passage.address)
        )
    });
    let work = places.dissect(passage.address).map(|it| it.work).unwrap_or_default();
    let latency = Some(choice.latency(work))
        .filter(|&cycles| cycles > 1)
        .map(|cycles| format!("takes {cycles} cycles in EX"));
    let draining =
        cycles(Cause::Draining).map(|_| "waits for the instructions before it to finish".to_owned());
    let all = [
        (Stage::Fetch, miss(Cause::CodeMiss, "code")),
        (Stage::Decode, operand),
        (if work == Work::SystemCall { Stage::Execute } else { Stage::Decode }, draining),
        (Stage::Execute, latency),
        (Stage::Memory, miss(Cause::DataMiss, "data")),
    ];
    all.into_iter().filter_map(|(stage, reason)| Some((stage, reason?))).collect()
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
    let changes =
        Vec::from_iter(BTreeSet::from_iter(all.flat_map(|cycles| [*cycles.start(), cycles.end() + 1])));
    let columns = changes.windows(2).flat_map(|pair| match pair[1] - pair[0] - 1 {
        ..=LONGEST_PAUSE => Vec::from_iter((pair[0]..pair[1]).map(|cycle| cycle..=cycle)),
        _ => vec![pair[0]..=pair[0], pair[0] + 1..=pair[1] - 1],
    });
    columns.collect()
}

fn part_text(rows: &[DiagramRow]) -> String {
    let columns = columns_of(rows);
    let label = |row: &DiagramRow| {
        format!("{:>4}  {}", row.line.map(|it| it.number.to_string()).unwrap_or_default(), row.text)
    };
    let width = rows.iter().map(|row| label(row).chars().count()).max().unwrap_or(0);
    let heading = columns.iter().map(|it| {
        if it.start() == it.end() { format!("{:<4}", it.start() % 1000) } else { "... ".to_owned() }
    });
    let first = format!("line  from cycle {}", span_of(rows).start());
    let first = if *span_of(rows).end() < 1000 { "line" } else { &first };
    let width = width.max(first.len());
    let mut text = format!("{first:width$}  {}", String::from_iter(heading)).trim_end().to_owned() + "\n";
    for row in rows {
        let end = row.stages.last().map_or(0, |cycles| *cycles.end());
        let cell = |column: &RangeInclusive<u64>| match row.stage_at(*column.start()) {
            Some(_) if row.is_held_at(*column.start()) => "--",
            Some(stage) => stage.name(),
            None if row.number.is_none() && *column.start() == end + 1 => "xx",
            None => "",
        };
        let cells: String = columns.iter().map(|column| format!("{:4}", cell(column))).collect();
        let reasons = Vec::from_iter(row.reasons.iter().map(|(_, reason)| reason.as_str())).join("; ");
        text += format!("{:width$}  {}  {reasons}", label(row), cells.trim_end()).trim_end();
        text.push('\n');
    }
    text
}
