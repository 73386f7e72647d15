//! Where programs spend their time: straight runs of instructions, decoded ahead into handlers that end by calling the next.
//!
//! A handler is made for its operation, its size and its modes, and does only what is ordinary. Before anything else it
//! declines, with nothing changed, and `execute` takes the instruction. The cycles are counted as they are there.

mod choice;
mod handlers;
mod operands;

use rustc_hash::FxHashMap;

use super::{Cpu, Memory};

/// In WebAssembly the handlers would cost more to load than they save.
pub(super) const HAS_BLOCKS: bool = !cfg!(target_family = "wasm");
/// The steps before anything is decoded, at the start and after the code has changed.
const WARM_UP: u64 = 2000;
/// The most instructions in a block. [`MOST_CYCLES`] is more than such a block can take.
const LONGEST: u64 = 24;
const MOST_CYCLES: u64 = LONGEST * 160;
const MOST_ENTRIES: usize = 1 << 18;
const RECENT: usize = 1 << 12;

/// It runs the first of the entries and goes on from there. The numbers are the cycles so far and that entry's words,
/// which the handler before has fetched early.
type Handler = fn(&mut Cpu, &[Entry], u64, u64) -> (End, u64);

#[derive(Clone, Copy)]
struct Entry {
    handler: Handler,
    /// The instruction, and whatever follows it.
    words: u64,
    address: u32,
    /// How many come before it in its block.
    number: u32,
}

/// The next address, the steps that were made, and whether one was declined. They are packed to be returned in a register.
#[derive(Clone, Copy)]
struct End(u64);

impl End {
    const DECLINED: u64 = 1 << 63;

    #[inline(always)]
    fn at(address: u32, steps: u32) -> Self {
        Self(u64::from(steps) << 32 | u64::from(address))
    }
}

fn end(_: &mut Cpu, entries: &[Entry], cycles: u64, _: u64) -> (End, u64) {
    (End::at(entries[0].address, entries[0].number), cycles)
}

#[cold]
#[inline(never)]
fn decline(cpu: &mut Cpu, entries: &[Entry], cycles: u64, words: u64) -> (End, u64) {
    (End(end(cpu, entries, cycles, words).0.0 | End::DECLINED), cycles)
}

/// The blocks that have run.
#[derive(Default)]
struct Blocks {
    entries: Vec<Entry>,
    starts: FxHashMap<u32, u32>,
    /// A guess at the start for an address, by its low bits.
    recent: Vec<u32>,
}

/// The decoded blocks of a processor. They are only a cache, so a clone starts with none.
#[derive(Default)]
pub(super) struct KeptBlocks(Option<Box<Blocks>>);

impl Clone for KeptBlocks {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl std::fmt::Debug for KeptBlocks {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("KeptBlocks")
    }
}

impl Blocks {
    #[cold]
    #[inline(never)]
    fn find(&mut self, memory: &mut Memory, start: u32) {
        if self.entries.len() > MOST_ENTRIES {
            *self = Self::default();
        }
        self.recent.resize(RECENT, 0);
        self.recent[start as usize / 2 % RECENT] = *self.starts.entry(start).or_insert_with(|| {
            let (first, mut address, mut goes_on) = (self.entries.len(), start, true);
            for number in 0..=LONGEST as u32 {
                let words =
                    u64::from(memory.long(address)) << 32 | u64::from(memory.long(address.wrapping_add(4)));
                let is_last = !goes_on || u64::from(number) == LONGEST;
                let chosen = choice::handler((words >> 48) as u16).filter(|_| !is_last);
                let handler = chosen.map_or(if is_last { end } else { decline }, |it| it.handler);
                self.entries.push(Entry { handler, words, address, number });
                let Some(chosen) = chosen else { break };
                for _ in 0..chosen.words {
                    memory.mark_as_code(address);
                    address = address.wrapping_add(2);
                }
                goes_on = chosen.may_go_on;
            }
            first as u32
        });
    }
}

impl Cpu {
    /// Executes instructions until one is declined. It leaves at least one to `execute` before either limit.
    #[inline]
    pub(super) fn run_fast(&mut self, step_limit: u64) {
        let is_warm = self.steps >= self.warm_from.max(WARM_UP);
        let has_room = self.steps + LONGEST < step_limit && self.cycles + MOST_CYCLES < self.horizon;
        if HAS_BLOCKS && is_warm && has_room {
            self.run_blocks(step_limit - LONGEST, self.horizon - MOST_CYCLES);
        }
    }

    #[inline(never)]
    fn run_blocks(&mut self, step_limit: u64, cycle_limit: u64) {
        if self.memory.take_change_of_code() {
            (self.blocks, self.warm_from) = (KeptBlocks::default(), self.steps + WARM_UP);
            return;
        }
        let mut blocks = self.blocks.0.take().unwrap_or_default();
        let (mut pc, mut steps, mut cycles) = (self.pc, self.steps, self.cycles);
        while steps < step_limit && cycles < cycle_limit {
            let guess = blocks
                .recent
                .get(pc as usize / 2 % RECENT)
                .and_then(|&start| blocks.entries.get(start as usize..));
            let Some(entries @ [first, ..]) =
                guess.filter(|it| it.first().is_some_and(|first| first.address == pc))
            else {
                blocks.find(&mut self.memory, pc);
                continue;
            };
            let (Entry { handler, words, address, .. }, mut end) = (*first, 0);
            // A loop of one block needs no look-up.
            while pc == address && end & End::DECLINED == 0 && steps < step_limit && cycles < cycle_limit {
                (End(end), cycles) = handler(self, entries, cycles, words);
                (pc, steps) = (end as u32, steps + u64::from((end >> 32) as u8));
            }
            if end & End::DECLINED != 0 {
                break;
            }
        }
        (self.pc, self.steps, self.cycles, self.blocks.0) = (pc, steps, cycles, Some(blocks));
    }
}
