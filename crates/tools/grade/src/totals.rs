//! What the models have counted in the cases of a test.

use asmlab_expect::Measure;
use asmlab_models::Models;
use asmlab_session::Session;

/// Each figure with the name of its model and its own, as `asmlab run --report` has them.
#[derive(Clone, Debug, Default)]
pub struct Totals(Vec<(&'static str, &'static str, u64)>);

impl Totals {
    pub(crate) fn of(session: &Session) -> Self {
        let Some(models) = Models::of(session) else { return Self::default() };
        let mut all = Vec::new();
        let mut note = |model, figures: &[(&'static str, u64)]| {
            all.extend(figures.iter().map(|&(name, count)| (model, name, count)));
        };
        if let Some(it) = models.pipeline.as_ref().map(|it| it.counts) {
            note("pipeline", &[("cycles", it.cycles), ("instructions", it.instructions)]);
            note("pipeline", &[("stalls", it.stalls()), ("flushed", it.flushed())]);
        }
        for (name, cache) in models.caches() {
            let it = cache.counts;
            note(name, &[("accesses", it.accesses), ("hits", it.hits())]);
            note(name, &[("misses", it.all_misses()), ("writebacks", it.writebacks)]);
        }
        if let Some(it) = models.predictor.as_ref().map(|it| it.counts) {
            note("predictor", &[("branches", it.branches), ("right", it.right()), ("wrong", it.wrong)]);
        }
        Self(all)
    }

    pub(crate) fn add(&mut self, other: &Self) {
        for &(model, name, count) in &other.0 {
            match self.0.iter_mut().find(|own| (own.0, own.1) == (model, name)) {
                Some(own) => own.2 += count,
                None => self.0.push((model, name, count)),
            }
        }
    }

    /// The figures of one model. There are none unless it has watched.
    pub(crate) fn of_model(&self, model: &str) -> impl Iterator<Item = (&'static str, u64)> {
        self.0.iter().filter(move |it| it.0 == model).map(|&(_, name, count)| (name, count))
    }

    /// The main figures in brackets, to follow a test's name.
    pub(crate) fn brief(&self) -> String {
        let words = self.0.iter().filter_map(|&(model, name, count)| {
            let measure = match (model, name) {
                (_, "cycles") => Measure::Cycles,
                (_, "stalls") => Measure::Stalls,
                ("dcache", "misses") => Measure::DataMisses,
                ("icache", "misses") => Measure::CodeMisses,
                ("l2cache", "misses") => Measure::SecondLevelMisses,
                (_, "wrong") => Measure::WrongPredictions,
                _ => return None,
            };
            Some(measure.counted(count, "cycle"))
        });
        if self.0.is_empty() { String::new() } else { format!(" ({})", Vec::from_iter(words).join(", ")) }
    }
}
