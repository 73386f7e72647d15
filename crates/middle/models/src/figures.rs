//! What the models have counted, by line, by branch and by region of memory.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use asmlab_core::{Address, Line, Sorting};
use asmlab_session::Session;

use crate::models::Site;
use crate::pipeline::reason;
use crate::places::Places;
use crate::{
    CacheChoice, CacheCounts, Cause, Models, PipelineChoice, PipelineCounts, PredictorChoice, PredictorCounts,
};

const MOST_REASONS: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Figures {
    pub pipeline: Option<(PipelineChoice, PipelineCounts)>,
    pub dcache: Option<(CacheChoice, CacheCounts)>,
    pub icache: Option<(CacheChoice, CacheCounts)>,
    pub l2cache: Option<(CacheChoice, CacheCounts)>,
    pub predictor: Option<(PredictorChoice, PredictorCounts)>,
    /// Those that have cost anything, the costliest first.
    pub lines: Vec<LineFigures>,
    /// With a predictor, the most often wrong first.
    pub branches: Vec<BranchFigures>,
    /// With a data cache, the most often missed first.
    pub regions: Vec<RegionFigures>,
}

/// A line of source, or else a function or an instruction that has none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LineFigures {
    pub line: Option<Line>,
    /// Its `file:line`, or else a name or an address.
    pub place: String,
    pub text: String,
    pub runs: u64,
    pub stalls: u64,
    /// The cycles lost to what was thrown away after it.
    pub flushed: u64,
    pub code_misses: u64,
    pub data: CacheCounts,
    pub wrong: u64,
    /// Why it has stalled, and had others thrown away. Semicolons divide the reasons, and the costliest is first.
    pub reason: Option<String>,
    /// The same for its stalls alone.
    pub stall_reason: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BranchFigures {
    pub address: Address,
    pub line: Option<Line>,
    pub place: String,
    pub text: String,
    pub counts: PredictorCounts,
}

/// A label with its data, or `(stack)`, `(heap)` or `(other)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RegionFigures {
    pub name: String,
    pub counts: CacheCounts,
}

impl Figures {
    /// The caches, each with the name of its setting.
    pub fn caches(&self) -> impl Iterator<Item = (&'static str, CacheChoice, CacheCounts)> {
        let all = [("dcache", self.dcache), ("icache", self.icache), ("l2cache", self.l2cache)];
        all.into_iter().filter_map(|(name, cache)| cache.map(|(choice, counts)| (name, choice, counts)))
    }
}

impl Models {
    /// `session` is the run that they watch.
    pub fn figures(&self, session: &Session) -> Figures {
        let (places, cache) =
            (Places::new(session), |it: &Option<crate::Cache>| it.as_ref().map(|it| (it.choice, it.counts)));
        Figures {
            pipeline: self.pipeline.as_ref().map(|it| (it.choice, it.counts)),
            dcache: cache(&self.dcache),
            icache: cache(&self.icache),
            l2cache: cache(&self.l2cache),
            predictor: self.predictor.as_ref().map(|it| (it.choice, it.counts)),
            lines: self.lines(&places),
            branches: if self.predictor.is_some() { self.branches(&places) } else { Vec::new() },
            regions: self.region_figures(),
        }
    }

    fn lines(&self, places: &Places) -> Vec<LineFigures> {
        let (program, mut groups) = (places.program, BTreeMap::<_, Vec<&Site>>::new());
        for site in self.sites.iter().filter(|site| site.runs + site.flushed > 0) {
            let whole = || program.extent_at(site.address).map_or(site.address, |function| function.address);
            groups.entry(Line::at(program, site.address).ok_or_else(whole)).or_default().push(site);
        }
        let sum = |(key, sites): (Result<Line, Address>, Vec<&Site>)| {
            let (place, text) = match key {
                Ok(line) => {
                    (line.place(program), Vec::from_iter(line.text(program).split_whitespace()).join(" "))
                }
                Err(address) if let Some(function) = program.extent_at(address) => {
                    (function.name.clone(), "(no source)".to_owned())
                }
                Err(address) => (program.space.literal(address), places.instruction_text(address)),
            };
            let mut line = LineFigures { line: key.ok(), place, text, ..LineFigures::default() };
            for site in &sites {
                (line.runs, line.stalls, line.flushed) =
                    (line.runs.max(site.runs), line.stalls + site.stalls, line.flushed + site.flushed);
                line.code_misses += site.code_misses;
                line.wrong += if self.predictor.is_some() { site.branches.wrong } else { 0 };
                line.data.add(&site.data);
            }
            let mut reasons = self.stall_reasons(&sites, places);
            line.stall_reason = joined(&reasons);
            let why = sites.iter().max_by_key(|site| site.flushed).and_then(|site| site.detoured);
            reasons.extend(why.map(|why| (line.flushed, why.words().to_owned())));
            reasons.order_by_key(|&(cycles, _)| Reverse(cycles));
            LineFigures { reason: joined(&reasons), ..line }
        };
        let cost =
            |it: &LineFigures| (it.stalls + it.flushed, it.data.all_misses() + it.code_misses, it.wrong);
        let mut lines: Vec<_> = groups.into_iter().map(sum).filter(|line| cost(line) != (0, 0, 0)).collect();
        lines.order_by_key(|line| Reverse(cost(line)));
        lines
    }

    /// Why these instructions have stalled, each with its cycles, the costliest first.
    fn stall_reasons(&self, sites: &[&Site], places: &Places) -> Vec<(u64, String)> {
        let Some(pipeline) = &self.pipeline else { return Vec::new() };
        let all = sites
            .iter()
            .filter_map(|site| site.stalled.as_deref())
            .flat_map(|it| it.iter().zip(Cause::STALLS));
        let mut sums = BTreeMap::<String, u64>::new();
        for ((cycles, passage), cause) in all.filter(|((cycles, _), _)| *cycles > 0) {
            reason(cause, passage, &pipeline.choice, places)
                .into_iter()
                .for_each(|words| *sums.entry(words).or_default() += cycles);
        }
        let mut reasons = Vec::from_iter(sums.into_iter().map(|(words, cycles)| (cycles, words)));
        reasons.order_by_key(|&(cycles, _)| Reverse(cycles));
        reasons.truncate(MOST_REASONS);
        reasons
    }

    fn branches(&self, places: &Places) -> Vec<BranchFigures> {
        let branch = |&Site { address, branches: counts, .. }: &Site| {
            let line = Line::at(places.program, address);
            let place = line.map_or_else(|| places.name(address, address), |line| line.place(places.program));
            BranchFigures { address, line, place, text: places.instruction_text(address), counts }
        };
        let mut branches: Vec<_> =
            self.sites.iter().filter(|site| site.branches.branches > 0).map(branch).collect();
        branches.order_by_key(|it| (Reverse(it.counts.wrong), it.address));
        branches
    }

    fn region_figures(&self) -> Vec<RegionFigures> {
        let mut sums = BTreeMap::<&String, CacheCounts>::new();
        for (name, counts) in
            self.regions.names.iter().zip(&self.by_region).filter(|(_, counts)| counts.accesses > 0)
        {
            sums.entry(name).or_default().add(counts);
        }
        let mut regions: Vec<_> =
            sums.into_iter().map(|(name, counts)| RegionFigures { name: name.clone(), counts }).collect();
        regions.order_by_key(|it| Reverse(it.counts.all_misses()));
        regions
    }
}

fn joined(reasons: &[(u64, String)]) -> Option<String> {
    (!reasons.is_empty()).then(|| Vec::from_iter(reasons.iter().map(|(_, words)| words.as_str())).join("; "))
}
