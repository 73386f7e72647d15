//! What the models have counted.

use asmlab_debug::Debugger;
use asmlab_models::{
    CacheChoice, CacheCounts, Cause, Miss, PipelineChoice, PipelineCounts, PredictorChoice, PredictorCounts,
    Table,
};

use super::{source_line, title};
use crate::protocol::{CostTable, Figures, Tally};

pub fn figures(debugger: &Debugger) -> Option<Figures> {
    let all = debugger.figures()?;
    let pipeline = all.pipeline.map(|(choice, counts)| {
        of_pipeline(choice, PipelineCounts { cycles: debugger.cycle().unwrap_or(counts.cycles), ..counts })
    });
    let caches = all.caches().map(|(key, choice, counts)| of_cache(key, choice, counts));
    let predictor = all.predictor.map(|(choice, counts)| of_predictor(choice, counts));
    let line_at = |place: &String| {
        let lines = all.lines.iter().map(|it| (&it.place, it.line));
        let mut places = lines.chain(all.branches.iter().map(|it| (&it.place, it.line)));
        source_line(debugger, places.find(|&(own, _)| own == place)?.1)
    };
    let table = |Table { rows, numbers, more }| {
        let placed = |row: Vec<String>| {
            let line = row.get(numbers).and_then(line_at);
            (row, line)
        };
        CostTable { rows: rows.into_iter().map(placed).collect(), numbers, more }
    };
    Some(Figures {
        tallies: pipeline.into_iter().chain(caches).chain(predictor).collect(),
        tables: all.tables().map(table).collect(),
    })
}

pub(super) fn of_pipeline(choice: PipelineChoice, counts: PipelineCounts) -> Tally {
    let stalls = Cause::STALLS.map(|it| (counts.lost[it as usize], format!("stalled for {}", it.name())));
    let ends = [(counts.instructions, "ended an instruction"), (counts.flushed(), "flushed")];
    let figures = vec![
        (counts.cycles.to_string(), "cycles"),
        (counts.instructions.to_string(), "instructions"),
        (ratio(counts.cycles, counts.instructions, |it| format!("{it:.2}")), "CPI"),
        (counts.stalls().to_string(), "stalls"),
        (counts.flushed().to_string(), "flushed"),
    ];
    let shares = ends.map(|(count, name)| (count, name.to_owned())).into_iter().chain(stalls);
    tally("pipeline", &choice, figures, shares.collect())
}

pub(super) fn of_cache(key: &'static str, choice: CacheChoice, counts: CacheCounts) -> Tally {
    let misses = Miss::ALL.map(|miss| (counts.misses[miss as usize], miss.name().to_owned()));
    let figures = vec![
        (counts.accesses.to_string(), "accesses"),
        (counts.hits().to_string(), "hits"),
        (counts.all_misses().to_string(), "misses"),
        (percentage(counts.hits(), counts.accesses), "hit rate"),
        (counts.writebacks.to_string(), "writebacks"),
    ];
    tally(key, &choice, figures, [(counts.hits(), "hit".to_owned())].into_iter().chain(misses).collect())
}

pub(super) fn of_predictor(choice: PredictorChoice, counts: PredictorCounts) -> Tally {
    let figures = vec![
        (counts.branches.to_string(), "branches"),
        (counts.right().to_string(), "right"),
        (counts.wrong.to_string(), "wrong"),
        (percentage(counts.right(), counts.branches), "accuracy"),
    ];
    let shares = vec![(counts.right(), "right".to_owned()), (counts.wrong, "wrong".to_owned())];
    tally("predictor", &choice, figures, shares)
}

fn tally(
    key: &'static str,
    choice: &dyn ToString,
    figures: Vec<(String, &'static str)>,
    shares: Vec<(u64, String)>,
) -> Tally {
    Tally { key, title: title(key), description: choice.to_string(), figures, shares }
}

fn percentage(part: u64, whole: u64) -> String {
    ratio(part, whole, |it| format!("{:.1}%", 100.0 * it))
}

fn ratio(part: u64, whole: u64, write: fn(f64) -> String) -> String {
    if whole == 0 { "–".to_owned() } else { write(part as f64 / whole as f64) }
}
