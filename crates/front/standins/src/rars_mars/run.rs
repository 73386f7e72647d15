//! Running the program, and counting its steps as the tool does.

use std::io;

use anyhow::Result;
use asmlab_core::{Address, Budget, Content, Machine, Stream};
use asmlab_risc::Trap;
use asmlab_session::{Ending, Frontend, Progress, Session};
use asmlab_system::messages;

use super::{Guest, Job, faults, show};
use crate::SLICE_STEPS;
use crate::console::Console;
use crate::files::give_files;

/// Attends to a run, and keeps the tool's own counts, which differ from the machine's.
struct Tally<'t> {
    job: &'t Job,
    console: &'t mut Console,
    limit: u64,
    /// The machine's steps and program counter before this slice.
    before: (u64, Address),
    /// Whether the run goes an instruction at a time, because the machine's count would not tell enough.
    is_careful: bool,
    /// The instructions begun since the limit was set, those that trapped included.
    begun: u64,
    /// In a careful run, the fetches from the text section that were not from the same place as the last.
    fetches: u64,
    last_fetch: Address,
}

pub(super) fn run(job: &Job, guest: &mut Guest, console: &mut Console) -> Result<u8> {
    let _report = give_files(&mut guest.session, job.words.files.iter().chain(&job.words.arguments))?;
    let mut tally = Tally::new(job, guest, console);
    let mut ending = guest.session.run(&mut tally)?;
    let (count, facts) =
        (tally.count(guest, &ending), job.examine(guest.session.machine.as_ref()).post_mortem());
    if matches!(ending, Ending::Fault(_)) && facts.trap == Some(Trap::EndOfInput) {
        // The tool's simulator crashes here, and its launcher takes that for the limit.
        messages::error("the program reads a line, but the input has ended");
        ending = Ending::TimeUp;
    }
    if job.habits.closes_output && facts.has_printed && ending != Ending::TimeUp {
        console.close_output();
    }
    let (trailer, status) = match &ending {
        Ending::Exit(status) => (job.habits.on_exit.to_owned(), *status as u8),
        Ending::Halt => (job.habits.on_cliff.to_owned(), 0),
        Ending::Fault(fault) => {
            let report = faults::report(job, guest, fault, facts.trap.clone());
            (format!("{report}\n{}\n", job.habits.on_fault), job.words.fault_status)
        }
        _ => (format!("\nProgram terminated when maximum step limit {} reached.\n", job.words.step_limit), 0),
    };
    console.say(&trailer)?;
    show::all(job, guest.session.machine.as_ref(), count, console)?;

    Ok(status)
}

impl Frontend for Tally<'_> {
    type Error = io::Error;

    fn budget(&self, _: &dyn Machine) -> Budget {
        Budget::steps(if self.is_careful { 1 } else { SLICE_STEPS.min(self.limit - self.begun) })
    }

    fn write(&mut self, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        self.console.write(stream, bytes)
    }

    fn attend(&mut self, session: &mut Session, progress: &Progress) -> io::Result<Option<Ending>> {
        let machine = session.machine.as_ref();
        let (steps, pc) = std::mem::replace(&mut self.before, (machine.steps(), machine.pc()));
        let has_trapped = self.is_careful && *progress == Progress::Running;
        let begun = (machine.steps() - steps).max(has_trapped.into());
        self.begun += begun;
        if begun > 0 {
            self.fetch(pc);
        }
        match *progress {
            // The limit is looked at before the next instruction is.
            Progress::Running | Progress::Ended(Ending::Halt) => {}
            Progress::Ended(_) => return Ok(None),
            Progress::Waiting(_) => self.console.feed(&mut session.host),
            Progress::Sleeping(until) => session.wait_until(until),
            Progress::Breakpoint => {
                show::all(self.job, machine, machine.steps(), self.console)?;
                self.begun = 0;
            }
        }
        Ok((self.begun >= self.limit).then_some(Ending::TimeUp))
    }
}

impl<'t> Tally<'t> {
    fn new(job: &'t Job, guest: &Guest, console: &'t mut Console) -> Self {
        let words = &job.words;
        let (has_limit, counts_fetches) = (words.step_limit > 0, words.counts && job.habits.counts_fetches);
        let has_kernel = (guest.session.program.segments.iter())
            .any(|segment| segment.content == Content::Code && !job.layout().is_text(segment.address));
        let may_trap = has_kernel || job.original.installs_handler(&guest.session.program);
        // Only a limit ends an instruction that jumps to itself, which is fetched once.
        let fetches_differ =
            has_limit || may_trap || words.self_modifying || guest.session.program.entry == 0;
        let is_careful = (has_limit && may_trap) || (counts_fetches && fetches_differ);
        let limit = if has_limit { words.step_limit as u64 } else { u64::MAX };
        let before = (0, guest.session.machine.pc());
        Self { job, console, limit, before, is_careful, begun: 0, fetches: 0, last_fetch: 0 }
    }

    fn fetch(&mut self, address: Address) {
        if self.job.layout().is_text(address) {
            self.fetches += u64::from(std::mem::replace(&mut self.last_fetch, address) != address);
        }
    }

    /// What `ic` shows.
    fn count(&mut self, guest: &Guest, ending: &Ending) -> u64 {
        let job = self.job;
        let machine = guest.session.machine.as_ref();
        if !job.habits.counts_fetches {
            let is_unfinished = match ending {
                Ending::Exit(_) => true,
                Ending::Fault(_) => {
                    !matches!(job.examine(machine).post_mortem().trap, Some(Trap::Fetch | Trap::Unplaced(_)))
                }
                _ => false,
            };
            return machine.steps().saturating_sub(is_unfinished.into());
        }
        if !self.is_careful {
            return machine.steps() + u64::from(*ending == Ending::Halt);
        }
        if *ending == Ending::Halt {
            self.fetch(machine.pc());
        }
        self.fetches
    }
}
