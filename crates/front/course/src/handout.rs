//! Writing the students' copy of a spec.

use std::path::Path;

use anyhow::{Context, Error, Result};
use asmlab_core::text::counted;
use asmlab_project::Settings;
use asmlab_system::output::OutputFolder;
use asmlab_system::paths::file_name;

use crate::discover::{SPEC_ENDING, stem};
use crate::plan::{Audience, Plan};

/// Writes a handout into a folder, and says what it holds.
pub fn write_handout(spec: &Path, output: &Path) -> Result<String> {
    let mut plan = Plan::read(spec, Audience::Teacher, &Settings::default())?;
    plan.settle_on(plan.own_machine())?;
    plan.check_reference(&Default::default(), "no handout has been written")?;
    // `asmlab test` finds only a spec of such a name.
    let name =
        Some(file_name(spec)).filter(|name| name.ends_with(SPEC_ENDING)).unwrap_or(stem(spec) + SPEC_ENDING);
    let handout = plan.spec.handout(&name, &plan.folder).map_err(Error::msg);
    let handout = handout.with_context(|| format!("cannot make a handout of {}", spec.display()))?;
    let folder = OutputFolder::open(output, "handout")?;
    handout.files.iter().for_each(|(name, contents)| folder.add(name, contents.clone()));
    folder.commit()?;
    let paths: String =
        handout.files.keys().map(|name| format!("\n{}", output.join(name).display())).collect();
    let hidden = plan.spec.test_names().count() - handout.tests;
    Ok(format!("The handout has {}, and leaves out {hidden}:{paths}", counted(handout.tests as u64, "test")))
}
