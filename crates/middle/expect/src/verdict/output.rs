//! Comparing what a run has printed, and the files that it has left.

use asmlab_core::Cell;
use asmlab_core::text::quoted;

use crate::differences::{exact_difference, number_difference, word_difference};
use crate::printed::as_cards;
use crate::{Expected, Failure, Outcome, Printed, Tested, excerpt, plain};

/// Gives the message and the details, if what was found differs from what was wanted.
type Comparison<'c> = &'c dyn Fn(&str, &str) -> Option<(String, String)>;

impl Tested {
    pub(super) fn wrong_output(&self, expected: &Expected, outcome: &Outcome) -> Vec<Failure> {
        let printed = if expected.output_is_plain {
            self.printed(&plain(outcome.output))
        } else {
            self.printed(outcome.output)
        };
        let cell = self.program.space.cell;
        let differ = |wanted: &Option<Printed>, by: Comparison| {
            let by = |wanted: &str, found: &str| {
                // With no number to compare, any words would pass.
                if expected.only_numbers && wanted.contains(|c: char| c.is_ascii_digit()) {
                    number_difference(wanted, found, expected.tolerance)
                } else {
                    by(wanted, found)
                }
            };
            self.difference(wanted.as_ref()?, &printed, |wanted, found| {
                if cell == Cell::Byte { by(wanted, found) } else { by(&as_cards(wanted, cell), found) }
            })
        };
        let exact = differ(&expected.output, &|wanted, found| exact_difference("the output", wanted, found));
        let words = differ(&expected.output_words, &|wanted, found| {
            word_difference(wanted, found, expected.tolerance)
        });
        let unmatched = expected
            .output_pattern
            .as_ref()
            .filter(|pattern| !printed.readings().any(|text| (pattern.matches)(text)));
        let pattern = unmatched.map(|pattern| {
            (
                format!("nothing in the output matches {}", quoted(&pattern.text)),
                excerpt("its output", printed.text()),
            )
        });
        [exact, words, pattern].into_iter().flatten().map(Failure::from).collect()
    }

    pub(super) fn wrong_files(&self, expected: &Expected, outcome: &Outcome) -> Vec<Failure> {
        let wrong = |(name, contents): &(String, Vec<u8>)| {
            let Some(found) = outcome.files.get(name) else {
                return Some(format!("it leaves no file {}", quoted(name)).into());
            };
            let is_text = |bytes: &[u8]| !bytes.contains(&0) && str::from_utf8(bytes).is_ok();
            if is_text(contents) {
                // CP/M fills a text file's last record after this mark.
                let text =
                    |bytes: &[u8]| bytes.split(|&byte| byte == 0x1a).next().unwrap_or_default().to_vec();
                let differ = |wanted: &str, found: &str| exact_difference(&quoted(name), wanted, found);
                let (wanted, found) = (Printed::exactly(&text(contents)), self.written(&text(&found)));
                return self.difference(&wanted, &found, differ).map(Failure::from);
            }
            let offset =
                (0..contents.len().max(found.len())).find(|&at| contents.get(at) != found.get(at))?;
            Some(format!("{} differs from byte {offset} on", quoted(name)).into())
        };
        expected.files.iter().filter_map(wrong).collect()
    }
}
