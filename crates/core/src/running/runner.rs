//! The part of running a program that is the same in every front end: scripted keys and the step limit.

use std::time::Duration;

use crate::{Budget, Fault, Host, KeyPress, Machine, MemoryFiles, QueueHost, Snapshot, Stop, Stream, Wanted};

/// The pixels that could be painted while a system call goes through one byte.
const PIXELS_FOR_A_BYTE: u64 = 16;

/// A machine with its host, run in slices.
pub struct Runner {
    /// The machine.
    pub machine: Box<dyn Machine>,
    /// Its host, which the front end fills and drains between slices.
    pub host: QueueHost,
    /// Whether a machine that can go on after a halt does so while input remains.
    pub resumes: bool,
    /// Painting more pixels than this also counts as reaching the step limit, and so does as much work in
    /// system calls that go through memory.
    pub max_pixels: u64,
    script: Vec<KeyPress>,
    keys_pressed: usize,
    max_steps: u64,
}

/// A [`Runner`] at one moment, without its guest's files.
pub struct SavedRun {
    machine: Snapshot,
    host: QueueHost,
    keys_pressed: usize,
}

impl SavedRun {
    /// About how many bytes of our memory it holds.
    pub fn size(&self) -> usize {
        size_of::<Self>() + self.machine.size() + self.host.unread()
    }
}

/// The state of a run after a slice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Progress {
    /// There is more to execute.
    Running,
    /// Nothing happens before this virtual time; pass it to [`Runner::wait_until`].
    Sleeping(Duration),
    /// The host must be given input.
    Waiting(Wanted),
    /// The run is over.
    Ended(Ending),
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The guest ended itself with this status.
    Exit(i32),
    /// The guest halted, or ran past its last instruction.
    Halt,
    /// The guest made a fatal mistake.
    Fault(Box<Fault>),
    /// The step limit was reached.
    StepLimit,
}

impl Runner {
    /// For a run that nobody watches, as a game that never ends may take hours to use up its steps.
    /// It is about 28,000 frames of 640 by 480 pixels, each cleared and then shown.
    pub const USUAL_MAX_PIXELS: u64 = 1 << 34;

    /// A run that presses the keys of `script`, which is sorted by time, and ends after `max_steps`.
    pub fn new(
        machine: Box<dyn Machine>,
        host: QueueHost,
        script: &[KeyPress],
        max_steps: Option<u64>,
    ) -> Self {
        let max_steps = max_steps.or(machine.step_limit()).unwrap_or(u64::MAX);
        Self {
            machine,
            host,
            resumes: false,
            max_pixels: u64::MAX,
            script: script.to_vec(),
            keys_pressed: 0,
            max_steps,
        }
    }

    /// Replaces the script if there is a new one, and likewise the limit, before the run has begun.
    pub fn direct(&mut self, script: &[KeyPress], max_steps: Option<u64>) {
        if !script.is_empty() {
            self.script = script.to_vec();
        }
        self.max_steps = max_steps.unwrap_or(self.max_steps);
    }

    /// Runs one slice.
    pub fn advance(&mut self, slice: Budget) -> Progress {
        self.advance_by(slice, &mut |machine, host, budget| machine.run(host, budget))
    }

    /// Runs one slice with something that stands in for [`Machine::run`], such as [`crate::Effects::watch`].
    pub fn advance_by(
        &mut self,
        slice: Budget,
        run: &mut dyn FnMut(&mut dyn Machine, &mut dyn Host, Budget) -> Stop,
    ) -> Progress {
        let now = self.machine.now();
        while let Some(&press) = self.script.get(self.keys_pressed).filter(|press| press.at <= now) {
            self.host.play(press);
            self.keys_pressed += 1;
        }
        let next_key = self.script.get(self.keys_pressed).map(|press| press.at);
        self.host.more_keys_scripted = next_key.is_some();

        let steps = slice.steps.min(self.max_steps - self.machine.steps());
        let stop = run(self.machine.as_mut(), &mut self.host, Budget { steps, ..slice.ending_by(next_key) });
        self.host.now = self.machine.now();
        match stop {
            Stop::Exit(status) => Progress::Ended(Ending::Exit(status)),
            Stop::Halt if self.resumes && self.machine.can_resume() => self.resume_if_input_remains(),
            Stop::Halt => Progress::Ended(Ending::Halt),
            Stop::Fault(fault) => Progress::Ended(Ending::Fault(fault)),
            _ if self.machine.steps() >= self.max_steps && steps == 0 => Progress::Ended(Ending::StepLimit),
            _ if self.machine.pixels_painted() > self.max_pixels => Progress::Ended(Ending::StepLimit),
            _ if self.host.copied() as u64 > self.max_pixels / PIXELS_FOR_A_BYTE => {
                Progress::Ended(Ending::StepLimit)
            }
            Stop::Sleep(until) => Progress::Sleeping(next_key.map_or(until, |key| key.min(until))),
            Stop::NeedsInput(Wanted::Line) => Progress::Waiting(Wanted::Line),
            Stop::NeedsInput(key) => next_key.map_or(Progress::Waiting(key), Progress::Sleeping),
            Stop::Breakpoint | Stop::BudgetSpent => Progress::Running,
        }
    }

    /// The run as it is now.
    pub fn save(&self) -> SavedRun {
        let host = self.host.with_files(Box::new(MemoryFiles::default()));
        SavedRun { machine: self.machine.save(), host, keys_pressed: self.keys_pressed }
    }

    /// Goes back, or forward, to what [`Runner::save`] gave. The guest's files stay as they are.
    pub fn restore(&mut self, saved: &SavedRun) {
        self.machine.restore(&saved.machine);
        self.host = saved.host.with_files(self.host.replace_files(Box::new(MemoryFiles::default())));
        self.keys_pressed = saved.keys_pressed;
    }

    fn resume_if_input_remains(&mut self) -> Progress {
        let queued = self.machine.queued_input().first().map(|line| !line.is_empty());
        match queued.or_else(|| self.host.has_filled_line()) {
            None => Progress::Waiting(Wanted::Line),
            Some(true) if self.machine.resume() => Progress::Running,
            Some(_) => Progress::Ended(Ending::Halt),
        }
    }

    /// Lets virtual time pass up to `time`.
    pub fn wait_until(&mut self, time: Duration) {
        self.machine.wait(time.saturating_sub(self.machine.now()));
        self.host.now = self.machine.now();
    }

    /// Runs to the end at full speed with the input that the host already has, and returns the output too.
    pub fn finish(&mut self) -> (Ending, Vec<u8>) {
        self.finish_keeping(usize::MAX)
    }

    /// The same, with only the first `most` bytes of the output.
    pub fn finish_keeping(&mut self, most: usize) -> (Ending, Vec<u8>) {
        let mut output = Vec::new();
        let ending = self.finish_into(&mut |_, bytes| output.extend(bytes.iter().take(most - output.len())));
        (ending, output)
    }

    /// The same, with each piece of the output given to `take`.
    pub fn finish_into(&mut self, take: &mut dyn FnMut(Stream, &[u8])) -> Ending {
        self.host.end_input();
        loop {
            let progress = self.advance(Budget::steps(u64::MAX));
            self.host.take_output().into_iter().for_each(|(stream, bytes)| take(stream, &bytes));
            match progress {
                Progress::Ended(ending) => return ending,
                Progress::Sleeping(until) => self.wait_until(until),
                Progress::Running | Progress::Waiting(_) => {}
            }
        }
    }
}
