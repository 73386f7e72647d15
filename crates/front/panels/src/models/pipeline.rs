//! The stages and the diagram, with what the picture of the datapath needs to know of each instruction.

use asmlab_core::{Address, BitField};
use asmlab_debug::Debugger;
use asmlab_debug::hardware::{self, PipelineView};

use super::{figures, literal, source_line};
use crate::protocol::{
    DiagramCell, DiagramRow, Forward, Occupant, Pipeline, Stage, StageState, StageView, Work,
};

/// The fields of an encoding that are wired to the upper and to the lower port of the register file.
const PORTS: [&[&str]; 2] = [&["rs1", "rs", "base", "fs"], &["rs2", "rt", "ft"]];
const IMMEDIATES: [&str; 3] = ["imm", "offset", "address"];

pub(super) fn pipeline(debugger: &Debugger, view: &PipelineView) -> Pipeline {
    let columns = Vec::from_iter(view.diagram.columns().into_iter().map(|it| it.into_inner()));
    let forward = |it: &hardware::Forward| {
        let taker = view.stages[it.to as usize].instruction.as_ref();
        let port = taker.map_or(0, |taker| port(debugger, taker.address, it.register, it.operand));
        Forward { register: it.register, port, from: it.from.into(), to: it.to.into() }
    };
    let stage = |it: &hardware::StageView| StageView {
        stage: it.stage.into(),
        state: match it.state {
            hardware::StageState::Empty => StageState::Empty,
            hardware::StageState::Bubble => StageState::Bubble,
            hardware::StageState::Working => StageState::Working,
            hardware::StageState::Held => StageState::Held,
            hardware::StageState::Discarded => StageState::Discarded,
        },
        occupant: it.instruction.as_ref().map(|it| occupant(debugger, it)),
        reason: it.reason.clone().or_else(|| {
            (view.awaits_input == Some(it.stage)).then(|| "will ask for input when it ends".to_owned())
        }),
    };
    Pipeline {
        tally: figures::of_pipeline(view.choice, view.counts),
        cycle: view.counts.cycles,
        has_forwarding: view.choice.forwards,
        decides_in: view.choice.decides_in.into(),
        stages: view.stages.iter().map(stage).collect(),
        forwards: view.forwards.iter().map(forward).collect(),
        rows: view.diagram.rows.iter().map(|it| row(debugger, it, &columns)).collect(),
        columns,
    }
}

fn row(debugger: &Debugger, row: &hardware::DiagramRow, columns: &[(u64, u64)]) -> DiagramRow {
    let cell = |&(first, last): &(u64, u64)| {
        Some(DiagramCell {
            stage: row.stage_at(first)?.into(),
            is_held: row.is_held_at(first),
            is_fed: row.forwards.iter().any(|it| (first..=last).contains(&it.cycle)),
        })
    };
    DiagramRow {
        line: source_line(debugger, row.line),
        text: row.text.clone(),
        is_discarded: row.number.is_none(),
        cells: columns.iter().map(cell).collect(),
        reasons: row.reasons.iter().map(|(_, words)| words.clone()).collect(),
        forwards: row.forwards.iter().map(|it| format!("{} from {}", it.register, it.from.name())).collect(),
    }
}

fn occupant(debugger: &Debugger, it: &hardware::Occupant) -> Occupant {
    let (machine, anatomy) = (debugger.machine(), debugger.target().abilities().anatomy);
    let parts = anatomy.and_then(|anatomy| anatomy.dissect(&machine.code_at(it.address), it.address));
    let (parts, registers) = (parts.unwrap_or_default(), machine.registers());
    let name = |&index| registers.get(usize::from(index)).map(|register| register.name);
    let mut reads = [None; 2];
    for (operand, register) in parts.sources.iter().filter_map(name).enumerate() {
        reads[port(debugger, it.address, register, operand)].get_or_insert(register);
    }
    let fields = debugger.fields(it.address).map(|it| it.fields).unwrap_or_default();
    Occupant {
        address: literal(debugger, it.address),
        line: source_line(debugger, it.line),
        text: it.text.clone(),
        work: match it.work {
            asmlab_core::Work::Load => Work::Load,
            asmlab_core::Work::Store => Work::Store,
            asmlab_core::Work::Branch => Work::Branch,
            asmlab_core::Work::Jump => Work::Jump,
            _ => Work::Other,
        },
        reads,
        writes: parts.results.iter().filter_map(name).collect(),
        has_immediate: fields.iter().any(is_immediate),
    }
}

/// MIPS has a field for a shift in every instruction on three registers too, where it is 0.
fn is_immediate(field: &BitField) -> bool {
    IMMEDIATES.iter().any(|name| field.name.starts_with(name)) || field.name == "shamt" && field.value != 0
}

/// The count of operands leaves out a register that is always zero, so the encoding is asked first.
fn port(debugger: &Debugger, address: Address, register: &str, operand: usize) -> usize {
    let fields = debugger.fields(address).map(|it| it.fields).unwrap_or_default();
    let is_named = |meaning: &str| meaning.trim_start_matches('$') == register.trim_start_matches('$');
    let [upper, lower] =
        PORTS.map(|names| fields.iter().any(|it| names.contains(&it.name.as_str()) && is_named(&it.meaning)));
    if upper == lower { operand.min(1) } else { usize::from(lower) }
}

impl From<hardware::Stage> for Stage {
    fn from(stage: hardware::Stage) -> Self {
        match stage {
            hardware::Stage::Fetch => Self::Fetch,
            hardware::Stage::Decode => Self::Decode,
            hardware::Stage::Execute => Self::Execute,
            hardware::Stage::Memory => Self::Memory,
            hardware::Stage::WriteBack => Self::WriteBack,
        }
    }
}
