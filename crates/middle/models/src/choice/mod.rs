//! Which models watch a run, and how each is built.

mod cache;
mod pipeline;
mod predictor;
mod stretch;
mod words;

use asmlab_core::{Cell, Target};

pub(crate) use self::cache::Grain;
pub use self::cache::{CacheChoice, Replacement};
pub use self::pipeline::{PipelineChoice, Style};
pub use self::predictor::{PredictorChoice, PredictorKind};
pub use self::stretch::{Start, Stretch};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Choice {
    pub pipeline: Option<PipelineChoice>,
    pub dcache: Option<CacheChoice>,
    pub icache: Option<CacheChoice>,
    /// A second level, behind both.
    pub l2cache: Option<CacheChoice>,
    pub predictor: Option<PredictorChoice>,
    /// The instructions whose way through the pipeline is kept.
    pub diagram: Option<Stretch>,
}

impl Choice {
    /// The names of the settings.
    pub const KEYS: [&str; 6] = ["pipeline", "dcache", "icache", "l2cache", "predictor", "diagram"];

    /// The same without `diagram`, which is no model of its own.
    pub const MODELS: [&str; 5] = ["pipeline", "dcache", "icache", "l2cache", "predictor"];

    /// Takes the value of one of [`Choice::KEYS`]. `off` is none. The error is a cause, for a message.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        if !asmlab_core::has_tools() {
            return Err("this runtime has no models".to_owned());
        }
        let value = Some(value.trim()).filter(|value| !["off", "false", "none"].contains(value));
        let value = value.map(|value| if ["on", "true"].contains(&value) { "" } else { value });
        let cache = || value.map(CacheChoice::read).transpose();
        let outcome = match key {
            "pipeline" => value.map(PipelineChoice::read).transpose().map(|it| self.pipeline = it),
            "dcache" => cache().map(|it| self.dcache = it),
            "icache" => cache().map(|it| self.icache = it),
            // A second level is asked for lines, not for loads and stores.
            "l2cache" => {
                cache().map(|it| self.l2cache = it.map(|it| CacheChoice { grain: Grain::Line, ..it }))
            }
            "predictor" => value.map(PredictorChoice::read).transpose().map(|it| self.predictor = it),
            _ => value.map(Stretch::read).transpose().map(|it| self.diagram = it),
        };
        outcome.map_err(|cause| format!("in `{key}`, {cause}"))
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// A diagram asks for a pipeline too.
    pub fn pipeline(&self) -> Option<PipelineChoice> {
        self.pipeline.or(self.diagram.as_ref().map(|_| PipelineChoice::DEFAULT))
    }

    /// Refuses what a machine cannot have. The error is a cause, for a message.
    pub fn check(&self, target: &dyn Target) -> Result<(), String> {
        let (name, space) = (target.name(), target.facts().space);
        let staged = [
            ("pipeline", self.pipeline.is_some()),
            ("diagram", self.diagram.is_some()),
            ("predictor", self.predictor.is_some()),
        ];
        let caches = [("dcache", self.dcache), ("icache", self.icache), ("l2cache", self.l2cache)];
        if let Some((key, _)) =
            staged.iter().find(|(_, is_on)| *is_on && target.abilities().anatomy.is_none())
        {
            Err(format!("`{key}` is for RISC-V and MIPS, not for {name}"))
        } else if let Some((key, _)) =
            caches.iter().find(|(_, it)| it.is_some() && (space.cell != Cell::Byte || space.code_is_apart))
        {
            Err(format!("`{key}` needs a memory of bytes, which {name} does not have"))
        } else if self.l2cache.is_some() && self.dcache.or(self.icache).is_none() {
            Err("`l2cache` lies behind `dcache` or `icache`, so set one of those too".to_owned())
        } else {
            Ok(())
        }
    }
}
