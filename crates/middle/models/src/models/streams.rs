//! The fast way through a stream: block by block, with the pipeline brought up to date only at the end.

use asmlab_core::{Executed, Machine};

use super::Models;
use super::blocks::{Blocks, LONGEST_BLOCK, Use};
use super::branches::Turn;
use crate::pipeline::RECENT;

/// Fewer instructions than this are not worth the search for a block.
const SHORTEST_STREAM: usize = 48;
/// How many go one by one after a cache has held the pipeline, since misses come in crowds.
const PAUSE: usize = 16;
const MOST_SUCCESSORS: usize = 24;

/// The blocks that have run since the pipeline was up to date.
#[derive(Default)]
struct Trail {
    /// Each with the cycles by which it is later than when it was made.
    blocks: Vec<(usize, u64)>,
    instructions: u64,
    /// How many of the blocks the code cache has seen. The fetches of the others are known to hit.
    fetched: usize,
}

impl Models {
    pub(super) fn take_stream(&mut self, mut stream: &[Executed], machine: &dyn Machine) {
        let (mut blocks, mut trail) = (std::mem::take(&mut self.blocks), Trail::default());
        while let Some(executed) = stream.first() {
            let needs_each = self.pipeline.as_ref().is_some_and(|pipeline| {
                !self.recording.is_complete() || pipeline.coming_detours()[0].is_some()
            });
            let mut singles = 1;
            if stream.len() >= SHORTEST_STREAM && !needs_each && self.undecided.is_none() {
                if std::mem::take(&mut self.sites.has_changed) || blocks.is_full() {
                    blocks = Blocks::default();
                }
                let first = self.block_at(executed.address, &mut blocks, machine);
                singles = self.take_blocks(first, &mut stream, &mut blocks, &mut trail, machine);
            }
            for executed in stream.split_off(..singles.min(stream.len())).unwrap_or_default() {
                let number = self.sites.go_to(executed.address, machine);
                self.execute(number, executed, machine, |it| it.access_in_stream(number, executed.accessed));
            }
        }
        self.blocks = blocks;
    }

    /// Goes from block to block while it knows the way. Gives the instructions that are then to go one by one.
    fn take_blocks(
        &mut self,
        mut number: usize,
        stream: &mut &[Executed],
        blocks: &mut Blocks,
        trail: &mut Trail,
        machine: &dyn Machine,
    ) -> usize {
        let (mut now, mut turn) = (self.pipeline.as_ref().map_or(0, |it| it.now()), None);
        let mut waits = [[0; 2]; LONGEST_BLOCK];
        loop {
            let block = &blocks.all[number];
            // A stream can end within a block, and a branch can skip its delay slot.
            let run = stream.get(..block.sites.len()).unwrap_or_default();
            let Some(last) = run.last().filter(|last| last.address == block.last_address) else {
                let singles = block.sites.len().max(1);
                self.catch_up(trail, turn, blocks, machine);
                return singles;
            };
            *stream = &stream[run.len()..];
            let has_waited = match (&self.icache, block.hits) {
                (Some(cache), hits) if hits.is_none_or(|(version, _)| version != cache.version()) => {
                    self.fetch_and_use_caches(number, run, &mut waits, blocks, trail)
                }
                _ => self.use_caches(&block.data_uses, run, &mut waits),
            };
            let block = &blocks.all[number];
            if has_waited && self.pipeline.is_some() {
                // The code cache may be owed this block's fetches too.
                trail.blocks.push((number, 0));
                self.catch_up_fetches(trail, blocks);
                trail.blocks.pop();
                self.catch_up(trail, turn, blocks, machine);
                for (index, executed) in run.iter().enumerate() {
                    self.pass(blocks.all[number].sites[index], executed, waits[index], machine);
                }
                return PAUSE;
            }
            let later = now - block.span[0];
            trail.blocks.push((number, later));
            (trail.instructions, now) = (trail.instructions + run.len() as u64, block.span[1] + later);
            let (is_taken, next) = (last.has_jumped, last.next);
            let guess = match block.branch {
                Some((site, moments)) => self.guess(site, moments.later(later), is_taken.then_some(next)),
                None => None,
            };
            let taken = *turn.insert(Turn { guess, is_taken, next });
            if let Some(&(_, successor)) = block.successors.iter().find(|(known, _)| *known == taken) {
                number = successor;
                continue;
            }
            self.catch_up(trail, turn, blocks, machine);
            let successor = self.block_at(next, blocks, machine);
            let successors = &mut blocks.all[number].successors;
            successors.truncate(MOST_SUCCESSORS - 1);
            successors.push((taken, successor));
            if blocks.is_full() {
                return 0;
            }
            number = successor;
        }
    }

    /// Answers whether any instruction has to wait, and notes how long.
    #[inline(always)]
    fn use_caches(&mut self, uses: &[Use], run: &[Executed], waits: &mut [[u64; 2]]) -> bool {
        let mut has_waited = false;
        for &Use { index, site, is_fetch } in uses {
            let cycles =
                if is_fetch { self.fetch(site) } else { self.access_in_stream(site, run[index].accessed) };
            if cycles > 0 {
                (waits[index][usize::from(!is_fetch)], has_waited) = (cycles, true);
            }
        }
        has_waited
    }

    /// The same for a block that the code cache must see now.
    #[inline(never)]
    fn fetch_and_use_caches(
        &mut self,
        number: usize,
        run: &[Executed],
        waits: &mut [[u64; 2]],
        blocks: &mut Blocks,
        trail: &mut Trail,
    ) -> bool {
        self.catch_up_fetches(trail, blocks);
        trail.fetched += 1;
        let block = &mut blocks.all[number];
        let before = self.icache.as_ref().map(|cache| (cache.version(), cache.counts.accesses));
        let has_waited = self.use_caches(&block.uses, run, waits);
        if let Some((cache, (version, accesses))) = self.icache.as_mut().zip(before) {
            cache.counts.accesses += block.idle_fetches;
            block.hits = Some((version, cache.counts.accesses - accesses));
        }
        has_waited
    }

    /// Only the last run of each block matters to the order of the code cache's lines.
    fn catch_up_fetches(&mut self, trail: &mut Trail, blocks: &mut Blocks) {
        let unseen = trail.blocks.get(trail.fetched..).filter(|_| self.icache.is_some()).unwrap_or_default();
        for (number, runs) in tally(unseen, blocks) {
            let block = &blocks.all[number];
            for &Use { site, .. } in block.uses.iter().filter(|it| it.is_fetch) {
                self.fetch(site);
            }
            if let Some((cache, (_, accesses))) = self.icache.as_mut().zip(block.hits) {
                cache.counts.accesses += block.idle_fetches + (runs - 1) * accesses;
            }
        }
        trail.fetched = trail.blocks.len();
    }

    /// Makes all as if the trail had gone one by one. `turn` is what its last block has done.
    #[inline(never)]
    fn catch_up(
        &mut self,
        trail: &mut Trail,
        turn: Option<Turn>,
        blocks: &mut Blocks,
        machine: &dyn Machine,
    ) {
        self.catch_up_fetches(trail, blocks);
        trail.fetched = 0;
        let Some((&(last, later), turn)) = trail.blocks.last().zip(turn) else { return };
        self.count_runs(trail, blocks);
        if let Some(pipeline) = &mut self.pipeline {
            let end = pipeline.counts.instructions + trail.instructions;
            let passages = trail.blocks.iter().rev().flat_map(|&(block, later)| {
                blocks.all[block].passages.iter().rev().map(move |passage| (passage, later))
            });
            for (age, (passage, later)) in passages.take(RECENT).enumerate() {
                pipeline.repeat(passage, later, end - age as u64);
            }
            pipeline.resume(end, &blocks.all[last].state_after);
        }
        if let Some((site, moments)) = blocks.all[last].branch {
            self.follow(site, moments.later(later), turn, machine);
        }
        trail.blocks.clear();
        trail.instructions = 0;
    }

    fn count_runs(&mut self, trail: &Trail, blocks: &mut Blocks) {
        for (number, runs) in tally(&trail.blocks, blocks) {
            let block = &blocks.all[number];
            block.sites.iter().for_each(|&site| self.sites[site].runs += runs);
            let Some(pipeline) = &mut self.pipeline else { continue };
            for (passage, &site) in
                block.passages.iter().zip(&block.sites).filter(|(it, _)| it.lost != [0; 6])
            {
                pipeline
                    .counts
                    .lost
                    .iter_mut()
                    .zip(passage.lost)
                    .for_each(|(sum, cycles)| *sum += cycles * runs);
                self.sites.charge(passage, site, block.culprits, runs);
            }
        }
    }
}

/// Each block of a trail with its runs, in the order of their last runs. So a site keeps its latest reasons.
fn tally(trail: &[(usize, u64)], blocks: &mut Blocks) -> Vec<(usize, u64)> {
    let mut latest_first = Vec::new();
    for &(number, _) in trail.iter().rev() {
        let runs = &mut blocks.all[number].runs;
        if *runs == 0 {
            latest_first.push(number);
        }
        *runs += 1;
    }
    latest_first.into_iter().rev().map(|it| (it, std::mem::take(&mut blocks.all[it].runs))).collect()
}
