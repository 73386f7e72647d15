//! Running the program, and counting its steps as the tool does.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use asmlab_core::{Address, Budget, Content, Ending, QueueHost, Stop, Trap};

use super::console::Console;
use super::{Guest, Job, faults, show};
use crate::cli::run::{GuestFiles, clock_seed};
use crate::cli::{SUCCESS, Status, messages};

/// The most instructions between two looks at the output.
const SLICE_STEPS: u64 = 1 << 20;
/// More folders for the guest, listed as in `PATH`.
const FOLDERS_VARIABLE: &str = "ASMLAB_DIRS";

/// The tool's own counts, which differ from the machine's.
struct Tally {
    /// Whether the run goes an instruction at a time, because the machine's count would not tell enough.
    is_careful: bool,
    /// The instructions begun since the limit was set, those that trapped included.
    begun: u64,
    /// In a careful run, the fetches from the text section that were not from the same place as the last.
    fetches: u64,
    last_fetch: Address,
}

pub(super) fn run(job: &Job, guest: &mut Guest, console: &mut Console) -> Result<Status> {
    let files = GuestFiles::new(&folders(job)).context(FOLDERS_VARIABLE)?;
    let refusals = files.refusals();
    let mut host = QueueHost::new(clock_seed(), Box::new(files));
    let mut tally = Tally::new(job, guest);
    let mut ending = execute(job, guest, &mut host, &mut tally, console)?;

    let (count, facts) = (tally.count(job, guest, &ending), guest.machine.post_mortem());
    if matches!(ending, Ending::Fault(_)) && facts.trap == Some(Trap::EndOfInput) {
        // The tool's simulator crashes here, and its launcher takes that for the limit.
        messages::error("the program reads a line, but the input has ended");
        ending = Ending::StepLimit;
    }
    if job.manner.closes_output && facts.has_printed && ending != Ending::StepLimit {
        console.close_output();
    }
    let (trailer, status) = match &ending {
        Ending::Exit(status) => (job.manner.on_exit.to_owned(), *status as Status),
        Ending::Halt => (job.manner.on_cliff.to_owned(), SUCCESS),
        Ending::StepLimit => (
            format!("\nProgram terminated when maximum step limit {} reached.\n", job.words.step_limit),
            SUCCESS,
        ),
        Ending::Fault(fault) => {
            let report = faults::report(job, guest, fault, facts.trap);
            (format!("{report}\n{}\n", job.manner.on_fault), job.words.fault_status)
        }
    };
    console.say(&trailer)?;
    show::all(job, guest.machine.as_ref(), count, console)?;
    refusals.show(FOLDERS_VARIABLE);
    Ok(status)
}

/// The current folder, those of the files that the command line names, and any that the user adds.
fn folders(job: &Job) -> Vec<PathBuf> {
    let named = job.words.files.iter().chain(&job.words.arguments).map(Path::new);
    let named = named.filter_map(|path| if path.is_dir() { Some(path) } else { path.parent() });
    let added = std::env::var_os(FOLDERS_VARIABLE).unwrap_or_default();
    let added = std::env::split_paths(&added).filter(|path| !path.as_os_str().is_empty());
    [Path::new(".")]
        .into_iter()
        .chain(named.filter(|folder| folder.is_dir()))
        .map(Into::into)
        .chain(added)
        .collect()
}

fn execute(
    job: &Job,
    guest: &mut Guest,
    host: &mut QueueHost,
    tally: &mut Tally,
    console: &mut Console,
) -> Result<Ending> {
    let limit = u64::try_from(job.words.step_limit).ok().filter(|&limit| limit > 0).unwrap_or(u64::MAX);
    while tally.begun < limit {
        let machine = guest.machine.as_mut();
        let (before, pc) = (machine.steps(), machine.pc());
        let steps = if tally.is_careful { 1 } else { SLICE_STEPS.min(limit - tally.begun) };
        let stop = machine.run(host, Budget::steps(steps));
        let has_trapped = tally.is_careful && stop == Stop::BudgetSpent;
        let begun = (machine.steps() - before).max(has_trapped.into());
        tally.begun += begun;
        if begun > 0 {
            tally.fetch(job, pc);
        }
        for (stream, bytes) in host.take_output() {
            console.write(stream, &bytes)?;
        }
        match stop {
            Stop::Exit(status) => return Ok(Ending::Exit(status)),
            // The limit is looked at before the next instruction is.
            Stop::Halt if tally.begun >= limit => {}
            Stop::Halt => return Ok(Ending::Halt),
            Stop::Fault(fault) => return Ok(Ending::Fault(fault)),
            Stop::NeedsInput(_) => console.feed(host),
            Stop::Sleep(until) => machine.wait(until.saturating_sub(machine.now())),
            Stop::Breakpoint => {
                show::all(job, machine, machine.steps(), console)?;
                tally.begun = 0;
            }
            Stop::BudgetSpent => {}
        }
    }
    Ok(Ending::StepLimit)
}

impl Tally {
    fn new(job: &Job, guest: &Guest) -> Self {
        let words = &job.words;
        let (has_limit, counts_fetches) = (words.step_limit > 0, words.counts && job.manner.counts_fetches);
        let has_kernel = (guest.program.segments.iter())
            .any(|segment| segment.content == Content::Code && !job.layout().is_text(segment.address));
        let may_trap = has_kernel || job.original.installs_handler(&guest.program);
        // Only a limit ends an instruction that jumps to itself, which is fetched once.
        let fetches_differ = has_limit || may_trap || words.self_modifying || guest.program.entry == 0;
        let is_careful = (has_limit && may_trap) || (counts_fetches && fetches_differ);
        Self { is_careful, begun: 0, fetches: 0, last_fetch: 0 }
    }

    fn fetch(&mut self, job: &Job, address: Address) {
        if job.layout().is_text(address) {
            self.fetches += u64::from(std::mem::replace(&mut self.last_fetch, address) != address);
        }
    }

    /// What `ic` shows.
    fn count(&mut self, job: &Job, guest: &Guest, ending: &Ending) -> u64 {
        let machine = guest.machine.as_ref();
        if !job.manner.counts_fetches {
            let is_unfinished = match ending {
                Ending::Exit(_) => true,
                Ending::Fault(_) => {
                    !matches!(machine.post_mortem().trap, Some(Trap::Fetch | Trap::Unplaced(_)))
                }
                Ending::Halt | Ending::StepLimit => false,
            };
            return machine.steps().saturating_sub(is_unfinished.into());
        }
        if !self.is_careful {
            return machine.steps() + u64::from(*ending == Ending::Halt);
        }
        if *ending == Ending::Halt {
            self.fetch(job, machine.pc());
        }
        self.fetches
    }
}
