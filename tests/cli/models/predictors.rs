//! A plain predictor, and patterns whose outcome is known.

use std::collections::HashMap;

use fastrand::Rng;

use super::{figures, finished};

pub struct PlainPredictor {
    kind: &'static str,
    entries: u32,
    history: usize,
    starts_taken: bool,
    /// Of all branches, in order.
    outcomes: Vec<bool>,
    entry_states: HashMap<(u32, u32), Entry>,
    pub right: u64,
    pub wrong: u64,
}

struct Entry {
    says_taken: bool,
    is_sure: bool,
    outcomes: Vec<bool>,
}

impl PlainPredictor {
    pub fn new(random: &mut Rng) -> Self {
        let kinds = ["not-taken", "taken", "backward", "1-bit", "2-bit", "hysteresis", "rars", "gshare"];
        let kind = random.choice(kinds).unwrap();
        let (entries, starts_taken) = (random.choice([1, 3, 4, 16, 64]).unwrap(), random.bool());
        let history = random.usize(usize::from(kind == "rars")..4);
        let (outcomes, entry_states, right, wrong) = Default::default();
        Self { kind, entries, history, starts_taken, outcomes, entry_states, right, wrong }
    }

    pub fn words(&self) -> String {
        let start = if self.starts_taken { "taken" } else { "not-taken" };
        format!("kind={} entries={} history={} start={start}", self.kind, self.entries, self.history)
    }

    pub fn is_right(&mut self, address: u32, is_backward: bool, is_taken: bool) -> bool {
        let latest = self.outcomes.iter().rev().take(self.history).enumerate();
        let history: u32 = latest.map(|(age, &was_taken)| u32::from(was_taken) << age).sum();
        let key = match self.kind {
            "gshare" => (0, ((address / 4) ^ history) % self.entries),
            "rars" => (0, address / 4 % self.entries),
            _ => (history, address / 4 % self.entries),
        };
        let outcomes = vec![self.starts_taken; self.history];
        let entry = self.entry_states.entry(key).or_insert(Entry {
            says_taken: self.starts_taken,
            is_sure: false,
            outcomes,
        });
        let guess = match self.kind {
            "not-taken" => false,
            "taken" => true,
            "backward" => is_backward,
            _ => entry.says_taken,
        };
        entry.outcomes.push(is_taken);
        match self.kind {
            "1-bit" => entry.says_taken = is_taken,
            "rars" if entry.outcomes.iter().rev().take(self.history).all(|&it| it == is_taken) => {
                entry.says_taken = is_taken;
            }
            "rars" => {}
            _ if guess == is_taken => entry.is_sure = true,
            _ if entry.is_sure => entry.is_sure = false,
            kind => (entry.says_taken, entry.is_sure) = (is_taken, kind == "hysteresis"),
        }
        self.outcomes.push(is_taken);
        *if guess == is_taken { &mut self.right } else { &mut self.wrong } += 1;
        guess == is_taken
    }
}

/// The wrong guesses of one forward branch that goes as the letters say. Only jumps lie around it.
fn wrong_guesses(predictor: &str, pattern: &str) -> u64 {
    let calls = pattern.chars().map(|letter| format!("li t0, {}\njal f\n", u8::from(letter == 'T')));
    let source = format!("{}li a7, 10\necall\nf: bnez t0, out\nnop\nout: ret\n", String::from_iter(calls));
    let figures = figures(&finished(&source, &[("machine", "riscv32"), ("predictor", predictor)]));
    let ([branch], Some((_, counts))) = (&figures.branches[..], figures.predictor) else {
        panic!("{figures:?}")
    };
    assert_eq!(
        [branch.counts.branches, branch.counts.taken],
        [pattern.len(), pattern.matches('T').count()].map(|it| it as u64)
    );
    assert_eq!(branch.counts.wrong, counts.wrong);
    counts.wrong
}

#[test]
fn a_loop_of_ten_rounds_fools_one_bit_twice_and_two_bits_once() {
    // Patterson and Hennessy's example: 80% and 90% in the steady state.
    let pattern = "TTTTTTTTTN";
    let steady = |kind| wrong_guesses(kind, &pattern.repeat(3)) - wrong_guesses(kind, &pattern.repeat(2));
    assert_eq!(["1-bit", "2-bit", "taken", "not-taken", "backward"].map(steady), [2, 1, 1, 9, 9]);
}

#[test]
fn history_learns_an_alternation() {
    let steady = |kind| wrong_guesses(kind, &"TN".repeat(20)) - wrong_guesses(kind, &"TN".repeat(10));
    assert_eq!(["1-bit", "gshare", "2-bit history=1"].map(steady), [20, 0, 0]);
}

#[test]
fn the_table_of_rars_flips_only_when_its_whole_history_agrees() {
    for (predictor, pattern, wrong) in [
        // One outcome of history is one bit, which starts as not taken.
        ("rars", "TTNTNN", 4),
        ("rars start=taken", "TTNTNN", 3),
        // It takes two misses in a row to flip, so only the Ts are wrong.
        ("rars history=2", "TNTNTN", 3),
        // It flips after TT, misses N, is right on T, and flips back after NN.
        ("rars history=2", "TTNTNNN", 5),
        // A counter that starts at the same end flips back at the lone N, and so misses the T after it.
        ("rars history=2", "TTNT", 3),
        ("2-bit start=strongly-not-taken", "TTNT", 4),
    ] {
        assert_eq!(wrong_guesses(predictor, pattern), wrong, "{predictor} on {pattern}");
    }
}

#[test]
fn branches_that_lie_sixteen_words_apart_share_an_entry_of_rars() {
    // The first is never taken, and the second is taken 9 times out of 10.
    let wrong = |gap: usize| {
        let source =
            format!("li t0, 10\ntop: bltz t0, top\n{}addi t0, t0, -1\nbnez t0, top", "nop\n".repeat(gap - 2));
        figures(&finished(&source, &[("machine", "riscv32"), ("predictor", "rars")]))
            .predictor
            .unwrap()
            .1
            .wrong
    };
    assert_eq!([wrong(8), wrong(15), wrong(16)], [2, 2, 18]);
}
