//! Telling a spec that has been mended or renamed from that of another assignment.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::Spec;

/// What a gradebook is for.
#[derive(Clone, Deserialize, Serialize)]
pub struct Assignment {
    pub title: String,
    /// The absolute path of its spec.
    pub path: String,
    program: Vec<String>,
    tests: Vec<String>,
}

impl Assignment {
    pub fn new(spec: &Spec, path: &Path) -> Self {
        Self {
            title: spec.title.clone(),
            path: path.to_string_lossy().into_owned(),
            program: spec.program.clone(),
            tests: spec.test_names().map(str::to_owned).collect(),
        }
    }

    /// One edit changes the file, the title or what is asked for. The next assignment differs in two or more.
    /// If the `earlier` spec `is_gone`, this may be the same file under a new name.
    pub fn continues(&self, earlier: &Self, is_gone: bool) -> bool {
        let asks_the_same =
            self.program == earlier.program && self.tests.iter().any(|test| earlier.tests.contains(test));
        let likenesses = [is_gone || self.path == earlier.path, self.title == earlier.title, asks_the_same];
        likenesses.into_iter().filter(|&is_alike| is_alike).count() >= 2
    }
}
