//! The models that watch a spec's tests.

use asmlab_models::Choice;
use asmlab_project::Settings;
use asmlab_project::tables::{Problem, Table, word};

/// What a spec says at its top, and the flags that overrule both that and each test.
pub(super) struct SpecModels<'m> {
    pub(super) top: Choice,
    pub(super) flags: &'m Settings,
}

impl SpecModels<'_> {
    /// Takes a test's own keys, each of which replaces that model whole.
    pub(super) fn for_test(&self, keys: &mut Table) -> Result<Choice, Problem> {
        let mut models = self.top.clone();
        for key in Choice::MODELS {
            keys.take(key, |value| models.set(key, &word(value)?))?;
        }
        refuse_diagram(keys)?;
        Ok(Settings { models, ..Settings::default() }.overruled_by(self.flags).models)
    }
}

pub(super) fn refuse_diagram(keys: &Table) -> Result<(), Problem> {
    let cause = "a test draws no `diagram`: set `pipeline` here, and use `asmlab run --diagram` to see one";
    if keys.entries.contains_key("diagram") {
        Err(Problem(keys.place("diagram"), cause.to_owned()))
    } else {
        Ok(())
    }
}
