//! Bounds on what a run costs: its cycles, and the figures of the models.

use asmlab_core::text::{counted, counted_with_es};
use asmlab_core::{Machine, Target};
use asmlab_models::{Choice, Models};
use asmlab_session::Session;

use crate::Failure;
use crate::costs::Costs;

/// A figure of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// The pipeline's if there is one, or else the machine's own.
    Cycles,
    Stalls,
    Flushed,
    DataMisses,
    CodeMisses,
    SecondLevelMisses,
    WrongPredictions,
}

#[derive(Clone, Copy, Debug)]
pub struct Bound {
    pub measure: Measure,
    pub count: u64,
    /// Whether less is wrong too.
    pub is_exact: bool,
}

impl Measure {
    /// Each with the key of its limit.
    pub const LIMITS: [(&str, Self); 7] = [
        ("max_cycles", Self::Cycles),
        ("max_stalls", Self::Stalls),
        ("max_flushed", Self::Flushed),
        ("max_dcache_misses", Self::DataMisses),
        ("max_icache_misses", Self::CodeMisses),
        ("max_l2cache_misses", Self::SecondLevelMisses),
        ("max_wrong_predictions", Self::WrongPredictions),
    ];

    /// What a run has come to, if anything counts it.
    pub fn of(self, session: &Session) -> Option<u64> {
        let models = Models::of(session);
        let pipeline = models.and_then(|it| it.pipeline.as_ref()).map(|it| it.counts);
        Some(match self {
            Self::Cycles => pipeline.map(|it| it.cycles).or(session.machine.cycles())?,
            Self::Stalls => pipeline?.stalls(),
            Self::Flushed => pipeline?.flushed(),
            Self::DataMisses => models?.dcache.as_ref()?.counts.all_misses(),
            Self::CodeMisses => models?.icache.as_ref()?.counts.all_misses(),
            Self::SecondLevelMisses => models?.l2cache.as_ref()?.counts.all_misses(),
            Self::WrongPredictions => models?.predictor.as_ref()?.counts.wrong,
        })
    }

    /// The setting that counts it, and whether that is among `models`.
    fn model(self, models: &Choice) -> (&'static str, bool) {
        match self {
            Self::Cycles | Self::Stalls | Self::Flushed => ("pipeline", models.pipeline().is_some()),
            Self::DataMisses => ("dcache", models.dcache.is_some()),
            Self::CodeMisses => ("icache", models.icache.is_some()),
            Self::SecondLevelMisses => ("l2cache", models.l2cache.is_some()),
            Self::WrongPredictions => ("predictor", models.predictor.is_some()),
        }
    }

    /// So many of it, in words.
    pub fn counted(self, count: u64, cycle_name: &str) -> String {
        let misses = |cache| format!("{} in the {cache} cache", counted_with_es(count, "miss"));
        match self {
            Self::Cycles => counted(count, cycle_name),
            Self::Stalls => counted(count, "stall"),
            Self::Flushed => counted(count, "flushed cycle"),
            Self::DataMisses => misses("data"),
            Self::CodeMisses => misses("code"),
            Self::SecondLevelMisses => misses("second-level"),
            Self::WrongPredictions => counted(count, "wrong prediction"),
        }
    }
}

impl Bound {
    /// The bound that a key such as `max_stalls` sets. Without `max_` it is exact.
    pub fn named(key: &str, count: u64) -> Option<Self> {
        let mut all = Measure::LIMITS
            .iter()
            .flat_map(|&(_, measure)| [false, true].map(|is_exact| Self { measure, count, is_exact }));
        all.find(|bound| bound.key() == key)
    }

    fn key(&self) -> &'static str {
        let limit = Measure::LIMITS[self.measure as usize].0;
        if self.is_exact { &limit["max_".len()..] } else { limit }
    }

    /// Refuses a bound that lacks its model, whatever the machine. The error is a cause, for a message.
    pub fn suit_models(&self, models: &Choice) -> Result<(), String> {
        match self.measure.model(models) {
            (model, false) if self.measure != Measure::Cycles => {
                Err(format!("`{}` has nothing to count without a model: set `{model}`", self.key()))
            }
            _ => Ok(()),
        }
    }

    /// The same, and one on cycles that nothing counts on this machine.
    pub fn suit(&self, models: &Choice, target: &dyn Target, machine: &dyn Machine) -> Result<(), String> {
        self.suit_models(models)?;
        if self.measure != Measure::Cycles || models.pipeline().is_some() || machine.cycles().is_some() {
            return Ok(());
        }
        let advice = match target.abilities().anatomy {
            Some(_) => format!(", or set a `pipeline` for `{}` to count", self.key()),
            None => String::new(),
        };
        Err(format!("{} counts no cycles: use `max_steps`{advice}", target.name()))
    }

    /// How a run under these `models` misses it, if it does. The error is a check that cannot be made.
    fn failure(&self, models: &Choice, session: &Session) -> Result<Option<Failure>, String> {
        self.suit(models, session.target, &*session.machine)?;
        let Self { measure, count, is_exact } = *self;
        let found = measure.of(session).ok_or("the models did not watch this run")?;
        if found == count || found < count && !is_exact {
            return Ok(None);
        }
        let (verb, base) = if measure == Measure::Cycles { ("takes", "take") } else { ("has", "have") };
        let (found, mood) = (
            measure.counted(found, session.target.facts().cycle_name),
            if is_exact { "should" } else { "may" },
        );
        let message = format!("it {verb} {found}, but {mood} {base} {count}");
        Ok(Some(Failure { costs: Costs::of(measure, session), ..message.into() }))
    }
}

/// The error is a check that cannot be made.
pub(crate) fn missed_bounds(
    bounds: &[Bound],
    models: &Choice,
    session: &Session,
) -> Result<Vec<Failure>, String> {
    let (cycles, others): (Vec<&Bound>, _) = bounds.iter().partition(|it| it.measure == Measure::Cycles);
    let (mut failures, mut is_explained) = (Vec::new(), false);
    for bound in others.into_iter().chain(cycles) {
        let Some(mut failure) = bound.failure(models, session)? else { continue };
        // The lost cycles would be the same lines again.
        failure.costs.take_if(|_| is_explained && bound.measure == Measure::Cycles);
        is_explained |= matches!(bound.measure, Measure::Stalls | Measure::Flushed);
        failures.push(failure);
    }
    Ok(failures)
}
