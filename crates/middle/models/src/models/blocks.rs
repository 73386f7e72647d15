//! Straight runs of instructions, each timed once for each state in which the pipeline meets it.

use asmlab_core::{Address, Machine, Work};
use rustc_hash::FxHashMap;

use super::Models;
use super::branches::Turn;
use crate::Pipeline;
use crate::pipeline::{Moments, Passage, State};

/// With a delay slot.
pub(super) const LONGEST_BLOCK: usize = 32;
/// Past so many instructions in all blocks, they are made afresh. That bounds their memory.
const MOST_INSTRUCTIONS: usize = 20_000;

#[derive(Default)]
pub(super) struct Blocks {
    pub(super) all: Vec<Block>,
    numbers: FxHashMap<(Address, State), usize>,
    instructions: usize,
}

/// They only save time, so a checkpoint does without them.
impl Clone for Blocks {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// A straight run of instructions, which may be empty. It ends with a branch or a jump, or else before a fence or a
/// system instruction.
#[derive(Default)]
pub(super) struct Block {
    pub(super) sites: Vec<usize>,
    pub(super) last_address: Address,
    /// What the caches must be shown, in order.
    pub(super) uses: Vec<Use>,
    /// The loads and stores among those.
    pub(super) data_uses: Vec<Use>,
    /// The version of the code cache before its last fetches, and how many accesses they were. If that version still
    /// holds, they have all hit.
    pub(super) hits: Option<(u64, u64)>,
    /// The fetches that are no uses, as they are from the line of the one before.
    pub(super) idle_fetches: u64,
    /// The site of its branch or jump.
    pub(super) branch: Option<(usize, Moments)>,
    /// The blocks that have followed it.
    pub(super) successors: Vec<(Turn, usize)>,
    /// As they are if no cache makes it wait, on the occasion when it was made.
    pub(super) passages: Vec<Passage>,
    /// [`Pipeline::now`] before and after those.
    pub(super) span: [u64; 2],
    pub(super) state_after: State,
    /// Those of a detour before it.
    pub(super) culprits: [usize; 2],
    /// Its runs in a trail, while they are being counted.
    pub(super) runs: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Use {
    /// In the block.
    pub(super) index: usize,
    pub(super) site: usize,
    pub(super) is_fetch: bool,
}

impl Blocks {
    pub(super) fn is_full(&self) -> bool {
        self.instructions > MOST_INSTRUCTIONS
    }
}

impl Models {
    /// The number of the block that starts at `address`, for the pipeline as it is now.
    pub(super) fn block_at(&mut self, address: Address, blocks: &mut Blocks, machine: &dyn Machine) -> usize {
        let state = self.pipeline.as_ref().map(Pipeline::state).unwrap_or_default();
        *blocks.numbers.entry((address, state)).or_insert_with(|| {
            let block = self.make_block(address, machine);
            blocks.instructions += block.sites.len() + 1;
            blocks.all.push(block);
            blocks.all.len() - 1
        })
    }

    fn make_block(&mut self, address: Address, machine: &dyn Machine) -> Block {
        let (sites, mut pipeline) = (self.sites_from(address, machine), self.pipeline.clone());
        let now = |pipeline: &Option<Pipeline>| pipeline.as_ref().map_or(0, Pipeline::now);
        let (mut block, start, mut line) = (Block::default(), now(&pipeline), None);
        for (index, &site) in sites.iter().enumerate() {
            let (address, instruction) = (self.sites[site].address, &self.sites[site].instruction);
            if let Some(cache) = &self.icache {
                let before = std::mem::replace(&mut line, cache.only_line(address, instruction.size));
                match before.is_some() && before == line {
                    true => block.idle_fetches += 1,
                    false => block.uses.push(Use { index, site, is_fetch: true }),
                }
            }
            block.uses.extend((instruction.access_size > 0).then_some(Use { index, site, is_fetch: false }));
            block.passages.extend(pipeline.as_mut().map(|it| *it.pass(address, instruction, [0; 2])));
            if matches!(instruction.work, Work::Branch | Work::Jump) {
                block.branch = Some((site, pipeline.as_ref().map(Pipeline::moments).unwrap_or_default()));
            }
            block.last_address = address;
        }
        let state_after = pipeline.as_ref().map(Pipeline::state).unwrap_or_default();
        let data_uses = block.uses.iter().copied().filter(|it| !it.is_fetch).collect();
        Block {
            sites,
            data_uses,
            span: [start, now(&pipeline)],
            state_after,
            culprits: self.culprits,
            ..block
        }
    }

    fn sites_from(&mut self, mut address: Address, machine: &dyn Machine) -> Vec<usize> {
        let (mut sites, mut is_slot) = (Vec::new(), false);
        while is_slot || sites.len() + 1 < LONGEST_BLOCK {
            let number = self.sites.number_of(address, machine);
            let (site, work) = (&self.sites[number], self.sites[number].instruction.work);
            let is_branch = matches!(work, Work::Branch | Work::Jump);
            let is_special = matches!(work, Work::SystemCall | Work::Control(_) | Work::TrapReturn);
            if is_special || site.is_fence || is_branch && is_slot {
                sites.truncate(sites.len() - usize::from(is_slot));
                break;
            }
            sites.push(number);
            if is_slot || is_branch && !self.has_delay_slots {
                break;
            }
            (address, is_slot) = (address.wrapping_add(site.instruction.size), is_branch);
        }
        sites
    }
}
