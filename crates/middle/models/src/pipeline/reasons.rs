//! Why cycles are lost, in words.

use asmlab_core::text::counted;
use asmlab_core::{Address, Work};

use super::{Cause, Detour, Passage, Stage, Why};
use crate::PipelineChoice;
use crate::places::Places;

const DRAINING: &str = "waits for the instructions before it to finish";

/// Why the instruction at `from` is thrown away.
pub(super) fn why(detour: &Detour, from: Address, places: &Places) -> String {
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
        let register = places.registers[usize::from(register)];
        format!("waits for {register}, which {} {verb}", places.name_apart(writer, passage.address))
    });
    let operand = operand.or_else(|| {
        let is_own =
            cycles(Cause::Operand) > Some(u64::from(passage.detour.is_some_and(|it| it.stall.is_some())));
        is_own.then(|| "waits for the load to zero before it".to_owned())
    });
    let work = places.dissect(passage.address).map(|it| it.work).unwrap_or_default();
    let latency = Some(choice.latency(work))
        .filter(|&cycles| cycles > 1)
        .map(|cycles| format!("takes {cycles} cycles in EX"));
    let is_system = matches!(work, Work::SystemCall | Work::Control(_));
    let draining = cycles(Cause::Draining).filter(|_| is_system).map(|_| DRAINING.to_owned());
    let all = [
        (Stage::Fetch, miss(Cause::CodeMiss, "code")),
        (Stage::Decode, operand),
        (if work == Work::SystemCall { Stage::Execute } else { Stage::Decode }, draining),
        (Stage::Execute, latency),
        (Stage::Memory, miss(Cause::DataMiss, "data")),
    ];
    all.into_iter().filter_map(|(stage, reason)| Some((stage, reason?))).collect()
}

/// Why an instruction waits that is then thrown away.
pub(super) fn vain_wait(cause: Cause) -> String {
    if cause == Cause::Draining { DRAINING } else { "waits for an operand" }.to_owned()
}

impl Why {
    /// What it says of the instruction that is to blame.
    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::Jump => "jumps, so what follows is thrown away",
            Self::Taken => "is taken, so what follows is thrown away",
            Self::NotTaken => "is not taken, against the guess",
            Self::SkippedSlot => "is not taken, and skips its delay slot",
            Self::SystemInstruction => "makes fetching start again",
            Self::Trap => "is left for a trap's handler",
        }
    }
}
