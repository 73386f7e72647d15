//! Which lines of a program its tests executed.

use std::collections::BTreeMap;

use asmlab_core::{Address, Content};

use crate::work::{Built, place_of};

/// How often each line of code in a file was executed.
#[derive(Clone, Debug)]
pub struct FileCoverage {
    pub file: String,
    /// By line number.
    pub counts: BTreeMap<usize, u64>,
}

impl FileCoverage {
    /// The lines that were never executed.
    pub fn missed(&self) -> impl Iterator<Item = usize> {
        self.counts.iter().filter(|(_, count)| **count == 0).map(|(&line, _)| line)
    }

    /// Those lines as in `4, 7-12`. Only a line that was executed ends a range.
    pub(crate) fn missed_ranges(&self) -> String {
        let lines: Vec<_> = self.counts.iter().collect();
        let runs = lines.chunk_by(|a, b| (*a.1 == 0) == (*b.1 == 0)).filter(|run| *run[0].1 == 0);
        let range = |run: &[(&usize, &u64)]| match run {
            [(first, _), .., (last, _)] => format!("{first}-{last}"),
            _ => run[0].0.to_string(),
        };
        runs.map(range).collect::<Vec<_>>().join(", ")
    }
}

impl Built {
    /// The coverage of its own files, given how often each address was executed.
    pub(crate) fn coverage(&self, executed: &BTreeMap<Address, u64>) -> Vec<FileCoverage> {
        let mut files: BTreeMap<String, BTreeMap<usize, u64>> = BTreeMap::new();
        for placed in
            self.tested.program.placed.iter().filter(|placed| placed.size > 0 && self.is_own(placed))
        {
            let addresses = placed.address..placed.address.saturating_add(placed.size);
            let count = executed.range(addresses).map(|(_, &count)| count).max().unwrap_or(0);
            if placed.content == Some(Content::Code) || count > 0 {
                let (file, line) =
                    place_of(&self.tested.program.sources, self.tested.program.visible_site(placed));
                let most = files.entry(file).or_default().entry(line).or_default();
                *most = count.max(*most);
            }
        }
        files.into_iter().map(|(file, counts)| FileCoverage { file, counts }).collect()
    }
}
