//! What a site may carry. Nothing of a hidden solution is among it.

use std::collections::BTreeSet;

use asmlab_core::{Loader, RawFile};

use crate::attributes::{has_word, opening_words};
use crate::book::Recorder;
use crate::{RunSpec, Workbook};

/// Loads the files that are published as they are: those that pages include or link to.
pub(crate) struct Publishable<'p>(pub(crate) &'p dyn Loader);

impl Loader for Publishable<'_> {
    fn load(&self, including: &str, name: &str) -> Result<RawFile, String> {
        let file = self.0.load(including, name)?;
        // A copy of a page may have any name, but a picture is not worth decoding.
        let line = match file.extension().as_str() {
            "md" | "markdown" => hidden_solution_in(&file.text()),
            _ => hidden_solution_in(&String::from_utf8_lossy(&file.bytes)),
        };
        line.map_or(Ok(file), |line| {
            Err(format!("its line {} opens a hidden solution, which the site would give away", line + 1))
        })
    }
}

/// The first line, counted from 0, that reads as the opening of a hidden solution.
pub(crate) fn hidden_solution_in(text: &str) -> Option<usize> {
    text.lines().position(|line| {
        line.find("```").or(line.find("~~~")).is_some_and(|fence| {
            let words = opening_words(&line[fence..]);
            has_word(&words, "solution") && has_word(&words, "hidden")
        })
    })
}

impl Workbook {
    /// What one page needs: the programs of the blocks that it shows, and the files that those include.
    pub(crate) fn of_page(&self, page: usize) -> Self {
        let is_shown = |block: usize| self.blocks[block].page == page && !self.blocks[block].hidden;
        let (mut programs, recorder) = (BTreeSet::new(), Recorder::new(self, &self.pages));
        for block in (0..self.blocks.len()).filter(|&block| is_shown(block)) {
            if programs.insert(self.members(block)) && !self.includes.is_empty() {
                self.assemble(block, &recorder);
            }
        }
        let mut needed: BTreeSet<usize> = programs.into_iter().flatten().collect();
        // A solution finds its place in the program by its exercise, even a hidden one.
        needed.extend(needed.clone().into_iter().filter_map(|block| self.exercise_solved_by(block)));
        let carried = |number: usize| {
            let mut block = self.blocks[number].clone();
            if !is_shown(number) {
                block.run = block.run.map(|_| RunSpec::default());
            }
            block
        };
        Self {
            blocks: needed.into_iter().map(carried).collect(),
            pages: self.pages.clone(),
            shown_page: page,
            includes: recorder.includes.into_inner(),
            root: String::new(),
        }
    }
}
