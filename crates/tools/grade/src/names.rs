//! Names that must differ, as those of tests and of students' files do.

use std::collections::BTreeMap;

/// Hands out names that differ in more than letter case.
#[derive(Default)]
pub struct UniqueNames {
    /// Each name given so far, in lower case, and the last number put after it.
    given: BTreeMap<String, u32>,
}

impl UniqueNames {
    /// `wanted`, with a number after it if it is taken.
    pub fn unique(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while self.given.contains_key(&name.to_lowercase()) {
            let number = self.given.entry(wanted.to_lowercase()).or_insert(1);
            *number += 1;
            name = format!("{wanted} ({number})");
        }
        self.given.insert(name.to_lowercase(), 1);
        name
    }
}
