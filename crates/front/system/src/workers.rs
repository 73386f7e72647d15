//! Work that is shared among the cores.

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};

/// As much as the main thread has, for which the assembler's limits on nesting are set.
const STACK_BYTES: usize = 8 << 20;

/// Starts the threads. Without `jobs` there is one for each core.
pub fn start(jobs: Option<u16>) -> Result<()> {
    let builder = rayon::ThreadPoolBuilder::new().num_threads(jobs.unwrap_or(0).into());
    builder.stack_size(STACK_BYTES).build_global().context("cannot start the threads")
}

/// A bar that shows on standard error if that is a terminal.
pub fn progress_bar(activity: &str, count: usize) -> Result<ProgressBar> {
    let style =
        ProgressStyle::with_template(&format!("{activity} {{wide_bar}} {{pos}} of {{len}}, {{eta}} left"))?;
    let bar = ProgressBar::new(count as u64).with_style(style);
    bar.tick();
    Ok(bar)
}
