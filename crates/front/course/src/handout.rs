//! Writing the students' copy of a spec.

use std::path::Path;

use anyhow::{Context, Error, Result};
use asmlab_core::text::counted;
use asmlab_grade::Suite;
use asmlab_project::Settings;
use asmlab_system::output::OutputFolder;
use asmlab_system::paths::file_name;

use crate::Judging;
use crate::discover::{SPEC_ENDING, stem};
use crate::plan::{Audience, Plan, add_commands};

/// Writes a handout into a folder, and says what it holds.
pub fn write_handout(spec: &Path, output: &Path) -> Result<String> {
    let mut plan = Plan::read(spec, Audience::Teacher, &Settings::default())?;
    plan.settle_on(plan.own_machine())?;
    plan.check_reference(&Default::default(), "no handout has been written")?;
    let handout = plan.spec.handout(&name_of(spec), &plan.folder).map_err(Error::msg);
    let handout = handout.with_context(|| format!("cannot make a handout of {}", spec.display()))?;
    let folder = OutputFolder::open(output, "handout")?;
    handout.files.iter().for_each(|(name, contents)| folder.add(name, contents.clone()));
    folder.commit()?;
    let paths: String =
        handout.files.keys().map(|name| format!("\n{}", output.join(name).display())).collect();
    let left_out = match plan.spec.test_names().count() - handout.tests {
        0 => String::new(),
        hidden => format!(", and leaves out {}", counted(hidden as u64, "hidden test")),
    };
    Ok(format!(
        "The handout has {}{left_out}. Give your students:{paths}",
        counted(handout.tests as u64, "test")
    ))
}

/// `asmlab test` finds only a spec of such a name.
fn name_of(spec: &Path) -> String {
    Some(file_name(spec)).filter(|name| name.ends_with(SPEC_ENDING)).unwrap_or(stem(spec) + SPEC_ENDING)
}

/// A student's results, with the commands that repeat the failures in the handout's folder.
pub(crate) fn feedback(suite: &Suite, spec: &Path, judging: &Judging) -> Suite {
    let mut feedback = suite.without_secrets();
    feedback.tests.iter_mut().for_each(|test| test.failed_case = test.failed_case.and(test.open_case));
    add_commands(&mut feedback, &judging.words(name_of(spec), None));
    if feedback.problem.is_none() {
        feedback
            .tests
            .iter_mut()
            .filter(|test| test.open_case.is_none())
            .for_each(|test| test.reproduce = None);
    }
    feedback
}
