//! What the models of the hardware have found, in the JSON of `--report`.

use asmlab_core::Line;
use asmlab_models::{CacheCounts, Miss, Models};
use asmlab_session::Session;
use serde_json::{Value, json};

pub(super) fn add_to_report(report: &mut Value, session: &Session) {
    let Some(figures) = Models::of(session).map(|models| models.figures(session)) else { return };
    let place = |line: Option<Line>| {
        line.map(|it| json!({ "file": session.program.sources.file(it.file).name, "line": it.number }))
    };
    if let Some((_, counts)) = figures.pipeline {
        let costly = figures.lines.iter().filter(|it| it.stalls + it.flushed > 0);
        let lines = costly.map(|it| {
            json!({ "place": place(it.line), "stalls": it.stalls, "flushed": it.flushed, "reason": it.reason })
        });
        report["pipeline"] = json!({
            "cycles": counts.cycles,
            "instructions": counts.instructions,
            "stalls": counts.stalls(),
            "flushed": counts.flushed(),
            "lines": lines.collect::<Value>(),
        });
    }
    for (name, _, counts) in figures.caches() {
        report[name] = cache(&counts, json!({ "writebacks": counts.writebacks }));
    }
    if figures.dcache.is_some() {
        let missing = figures.lines.iter().filter(|it| it.data.all_misses() > 0);
        report["dcache"]["lines"] =
            missing.map(|it| cache(&it.data, json!({ "place": place(it.line) }))).collect();
        report["dcache"]["labels"] =
            figures.regions.iter().map(|it| cache(&it.counts, json!({ "name": it.name }))).collect();
    }
    if figures.icache.is_some() {
        let missing = figures.lines.iter().filter(|it| it.code_misses > 0);
        report["icache"]["lines"] =
            missing.map(|it| json!({ "place": place(it.line), "misses": it.code_misses })).collect();
    }
    if let Some((_, counts)) = figures.predictor {
        let each = figures.branches.iter().map(|it| {
            let counts = it.counts;
            json!({
                "place": place(it.line),
                "address": it.address,
                "runs": counts.branches,
                "taken": counts.taken,
                "wrong": counts.wrong,
            })
        });
        report["predictor"] = json!({
            "branches": counts.branches,
            "right": counts.right(),
            "wrong": counts.wrong,
            "jumps": counts.jumps,
            "wrong_jumps": counts.wrong_jumps,
            "lines": each.collect::<Value>(),
        });
    }
}

/// Adds a cache's counts to an object.
fn cache(counts: &CacheCounts, mut object: Value) -> Value {
    let sums = [("accesses", counts.accesses), ("hits", counts.hits()), ("misses", counts.all_misses())];
    for (name, count) in
        sums.into_iter().chain(Miss::ALL.map(|miss| (miss.name(), counts.misses[miss as usize])))
    {
        object[name] = count.into();
    }
    object
}
