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
        Why::WrongGuess(true) => format!("the branch at {place} is taken, against the guess"),
        Why::WrongGuess(false) => format!("the branch at {place} is not taken, against the guess"),
        Why::SkippedSlot => format!("the branch at {place} is not taken, and skips its delay slot"),
        Why::SystemInstruction => format!("fetching starts again after the system instruction at {place}"),
        Why::Trap => format!("a trap is taken at {place}"),
    }
}

/// Why an instruction waits, each with the stage in which it does.
pub(super) fn reasons(passage: &Passage, choice: &PipelineChoice, places: &Places) -> Vec<(Stage, String)> {
    let is_call = places.dissect(passage.address).is_some_and(|it| it.work == Work::SystemCall);
    let all = [
        (Stage::Fetch, Cause::CodeMiss),
        (Stage::Decode, Cause::Operand),
        (if is_call { Stage::Execute } else { Stage::Decode }, Cause::Draining),
        (Stage::Execute, Cause::Latency),
        (Stage::Memory, Cause::DataMiss),
    ];
    all.into_iter()
        .filter_map(|(stage, cause)| Some((stage, reason(cause, passage, choice, places)?)))
        .collect()
}

/// One cause of an instruction's waiting, if it has that.
pub(crate) fn reason(
    cause: Cause,
    passage: &Passage,
    choice: &PipelineChoice,
    places: &Places,
) -> Option<String> {
    let work = |address| places.dissect(address).map(|it| it.work).unwrap_or_default();
    let (lost, latency) = (passage.own_loss(cause), choice.latency(work(passage.address)));
    let miss = |cache| format!("waits {} for a miss in the {cache} cache", counted(lost, "cycle"));
    Some(match (cause, passage.awaited) {
        (Cause::Operand, Some((register, writer))) => {
            let verb = if work(writer) == Work::Load { "loads" } else { "computes" };
            let register = places.registers[usize::from(register)];
            format!("waits for {register}, which {} {verb}", places.name_apart(writer, passage.address))
        }
        (Cause::Latency, _) if latency > 1 => format!("takes {latency} cycles in EX"),
        _ if lost == 0 => return None,
        (Cause::Operand, None) => "waits for the load to zero before it".to_owned(),
        (Cause::Draining, _) => DRAINING.to_owned(),
        (Cause::CodeMiss, _) => miss("code"),
        (Cause::DataMiss, _) => miss("data"),
        (Cause::Latency | Cause::Flush, _) => return None,
    })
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
            Self::WrongGuess(_) => "is guessed wrong, so what follows is thrown away",
            Self::SkippedSlot => "is not taken, and skips its delay slot",
            Self::SystemInstruction => "makes fetching start again",
            Self::Trap => "is left for a trap's handler",
        }
    }
}
