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
    /// What the site needs: the programs of the blocks that it shows, and the files that those include.
    /// Also gives the number here of each of its blocks.
    pub(crate) fn published(&self) -> (Self, Vec<usize>) {
        let shown = (0..self.blocks.len()).filter(|&block| !self.blocks[block].hidden);
        let firsts: BTreeSet<usize> = shown.map(|block| self.first_with_image_of(block)).collect();
        let (mut needed, recorder) = (BTreeSet::new(), Recorder::new(self, &self.pages));
        for first in firsts {
            needed.extend(self.members(first));
            // A solution finds its place in the program by its exercise, even a hidden one.
            needed.extend(self.exercise_solved_by(first));
            if !self.includes.is_empty() {
                self.assemble(first, &recorder);
            }
        }
        let carried = |&number: &usize| {
            let mut block = self.blocks[number].clone();
            if block.hidden {
                block.run = block.run.map(|_| RunSpec::default());
            }
            block
        };
        let (blocks, includes) = (needed.iter().map(carried).collect(), recorder.includes.into_inner());
        let (pages, usual_settings) = (self.pages.clone(), self.usual_settings.clone());
        (Self { blocks, pages, includes, usual_settings, ..Self::default() }, needed.into_iter().collect())
    }
}
