//! Models of a pipeline, of caches and of a branch predictor.
//!
//! They watch an ordinary run, and so never change what it does. A [`Choice`] says which there are, [`Models`] is the
//! watcher, and [`Figures`] and a [`Diagram`] are what it has found.

mod cache;
mod choice;
mod figures;
mod models;
mod pipeline;
mod places;
mod predictor;
mod summary;

pub use cache::{Cache, CacheCounts, CacheLine, Miss, Touch};
pub use choice::{
    CacheChoice, Choice, PipelineChoice, PredictorChoice, PredictorKind, Replacement, Start, Stretch, Style,
};
pub use figures::{BranchFigures, Figures, LineFigures, RegionFigures};
pub use models::Models;
pub use pipeline::{Cause, Diagram, DiagramRow, Forward, Pipeline, PipelineCounts, Stage};
pub use predictor::{Prediction, Predictor, PredictorCounts};
pub use summary::Table;
