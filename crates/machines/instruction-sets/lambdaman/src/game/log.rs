//! What the programs print during a game, and how they fail.

use asmlab_core::Fault;

use super::Tick;

/// The most bytes that are kept between two calls of [`Log::take_printed`].
const MOST_PRINTED: usize = 4 << 20;
/// The most failures that are explained.
const MOST_FAILURES: usize = 100;

/// A game's messages. A program's mistakes do not end a game, so they are only noted.
#[derive(Default)]
pub struct Log {
    pub(super) tick: Tick,
    /// `None` if nobody reads it.
    printed: Option<String>,
    failures: Vec<(Tick, Fault)>,
    failure_count: u64,
    /// The places that have been explained. Running out of cycles has none, as it can happen anywhere.
    failed_at: Vec<Option<usize>>,
    ghost_failures: Vec<(usize, Fault)>,
}

impl Log {
    /// A log that keeps what `DBUG` and `INT 8` print, as the default one does not.
    pub fn with_printing() -> Self {
        Self { printed: Some(String::new()), ..Self::default() }
    }

    /// Takes the lines printed since the last call.
    pub fn take_printed(&mut self) -> String {
        self.printed.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// The first failure at each place, with its tick, which is 0 for `main`.
    pub fn failures(&self) -> &[(Tick, Fault)] {
        &self.failures
    }

    /// How many calls of Lambda-Man's program have failed.
    pub fn failure_count(&self) -> u64 {
        self.failure_count
    }

    /// The first error of each ghost's program that has had one, with its index among those given to the game.
    pub fn ghost_failures(&self) -> &[(usize, Fault)] {
        &self.ghost_failures
    }

    pub(super) fn fail_ghost(&mut self, program: usize, fault: impl FnOnce() -> Option<Fault>) {
        if self.ghost_failures.iter().all(|&(known, _)| known != program) {
            self.ghost_failures.extend(fault().map(|fault| (program, fault)));
        }
    }

    pub(super) fn print(&mut self, line: impl FnOnce() -> String) {
        if let Some(printed) = self.printed.as_mut().filter(|printed| printed.len() < MOST_PRINTED) {
            *printed += &(line() + "\n");
            if printed.len() >= MOST_PRINTED {
                *printed += "(more was printed than is shown)\n";
            }
        }
    }

    pub(super) fn fail(&mut self, place: Option<usize>, fault: impl FnOnce() -> Fault) {
        self.failure_count += 1;
        if self.failed_at.len() < MOST_FAILURES && !self.failed_at.contains(&place) {
            self.failed_at.push(place);
            let fault = fault();
            if self.failures.iter().all(|(_, known)| known.address != fault.address) {
                self.failures.push((self.tick, fault));
            }
        }
    }
}
