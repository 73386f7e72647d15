//! Our caches against a plain one, and against figures that follow from the rules.

use std::collections::{BTreeMap, BTreeSet};

use asmlab_core::Effects;
use asmlab_models::CacheCounts;
use fastrand::Rng;

use super::programs::Program;
use super::{figures, finished, session, steps_of};

pub struct PlainCache {
    sets: u32,
    ways: usize,
    line: u32,
    is_fifo: bool,
    writes_through: bool,
    allocates: bool,
    /// The numbers of each set's lines, and whether they are dirty. The next victim comes first.
    held: BTreeMap<u32, Vec<(u32, bool)>>,
    /// The same for a fully associative cache with LRU.
    ideal: Vec<u32>,
    seen: BTreeSet<u32>,
    counts: CacheCounts,
}

/// How many lines were brought in, here and at the second level.
#[derive(Default)]
pub struct Traffic {
    pub fills: u64,
    fills_behind: u64,
}

impl PlainCache {
    pub fn new(random: &mut Rng) -> Self {
        let (sets, ways, line) = (random.u32(1..=8), random.usize(1..=4), 1 << random.u32(0..6));
        let [is_fifo, writes_through, allocates] = [(); 3].map(|()| random.bool());
        let (held, ideal, seen, counts) = Default::default();
        Self { sets, ways, line, is_fifo, writes_through, allocates, held, ideal, seen, counts }
    }

    pub fn words(&self) -> String {
        let Self { sets, ways, line, allocates, .. } = self;
        let replace = if self.is_fifo { "fifo" } else { "lru" };
        let write = if self.writes_through { "through" } else { "back" };
        format!("sets={sets} ways={ways} line={line} replace={replace} write={write} allocate={allocates}")
    }

    /// An instruction's load or store. MIPS tells of a double in two halves.
    pub fn access_for(&mut self, step: &Effects, behind: Option<&mut Self>) -> Traffic {
        let Some(first) = step.accesses.iter().min_by_key(|it| it.address) else { return Traffic::default() };
        self.access(first.address, step.accesses.iter().map(|it| it.size).sum(), first.is_write, behind)
    }

    pub fn access(
        &mut self,
        address: u32,
        size: u32,
        is_write: bool,
        mut behind: Option<&mut Self>,
    ) -> Traffic {
        let (mut traffic, line) = (Traffic::default(), self.line);
        let mut pass_on = |address, size, is_write| {
            behind.as_mut().map_or(0, |it| it.access(address, size, is_write, None).fills)
        };
        for number in address / line..=(address + size - 1) / line {
            let fills = !is_write || self.allocates;
            let kind = self.kind_of_miss(number, fills);
            let set = self.held.entry(number % self.sets).or_default();
            self.counts.accesses += 1;
            match set.iter().position(|&(held, _)| held == number) {
                Some(_) if self.is_fifo => {}
                Some(place) => set[place..].rotate_left(1),
                None if !fills => self.counts.misses[kind] += 1,
                None => {
                    self.counts.misses[kind] += 1;
                    if let Some((victim, true)) = (set.len() == self.ways).then(|| set.remove(0)) {
                        self.counts.writebacks += 1;
                        pass_on(victim * line, line, true);
                    }
                    set.push((number, false));
                    traffic.fills += 1;
                    traffic.fills_behind += pass_on(number * line, line, false);
                }
            }
            match set.iter_mut().find(|(held, _)| *held == number) {
                _ if !is_write => {}
                Some((_, is_dirty)) if !self.writes_through => *is_dirty = true,
                _ => {
                    self.counts.writebacks += 1;
                    let start = address.max(number * line);
                    pass_on(start, (address + size).min((number + 1) * line) - start, true);
                }
            }
        }
        traffic
    }

    /// What a miss of this line would be: 0 for compulsory, 1 for capacity and 2 for conflict.
    fn kind_of_miss(&mut self, number: u32, fills: bool) -> usize {
        let kind = usize::from(self.seen.contains(&number)) + usize::from(self.ideal.contains(&number));
        if fills || kind == 2 {
            self.seen.insert(number);
            self.ideal.retain(|&held| held != number);
            self.ideal.insert(0, number);
            self.ideal.truncate(self.sets as usize * self.ways);
        }
        kind
    }
}

#[test]
fn both_levels_count_what_plain_caches_do() {
    for seed in 0..300 {
        let (program, mut random) = (Program::new(seed), Rng::with_seed(!seed));
        let [mut icache, mut dcache, mut l2cache] = [(); 3].map(|()| PlainCache::new(&mut random));
        let words =
            [(&icache, 2), (&dcache, 3), (&l2cache, 10)].map(|(it, n)| format!("{} penalty={n}", it.words()));
        let (source, mut settings): (_, Vec<(&str, &str)>) = (program.source(), program.settings());
        let mut waits = [0; 2];
        for step in steps_of(session(&source, &settings)) {
            let code = icache.access(step.address, 4, false, Some(&mut l2cache));
            let data = dcache.access_for(&step, Some(&mut l2cache));
            waits[0] += 2 * code.fills + 10 * code.fills_behind;
            waits[1] += 3 * data.fills + 10 * data.fills_behind;
        }
        settings.extend([
            ("icache", &*words[0]),
            ("dcache", &words[1]),
            ("l2cache", &words[2]),
            ("pipeline", ""),
        ]);
        let ours = figures(&finished(&source, &settings));
        let counts = [ours.icache, ours.dcache, ours.l2cache].map(|it| it.unwrap().1);
        assert_eq!(
            counts,
            [icache.counts, dcache.counts, l2cache.counts],
            "seed {seed}, {words:?}\n{source}"
        );
        // A fetch can wait while something else does, but nothing hides a wait for data.
        let [.., for_code, for_data, _] = ours.pipeline.unwrap().1.lost;
        assert!(for_code <= waits[0] && for_data == waits[1], "seed {seed}");
        let by_line: u64 = ours.lines.iter().map(|it| it.data.all_misses() + it.code_misses).sum();
        let by_region: u64 = ours.regions.iter().map(|it| it.counts.all_misses()).sum();
        assert_eq!([by_line - icache.counts.all_misses(), by_region], [dcache.counts.all_misses(); 2]);
    }
}

/// The data cache's counts after loads of these bytes.
fn after_loads(cache: &str, offsets: &[u32]) -> CacheCounts {
    let loads = String::from_iter(offsets.iter().map(|offset| format!("lb t0, {offset}(s0)\n")));
    let run = finished(&format!("lui s0, 0x10010\n{loads}"), &[("machine", "riscv32"), ("dcache", cache)]);
    figures(&run).dcache.unwrap().1
}

#[test]
fn associativity_helps_as_in_the_textbook() {
    // Patterson and Hennessy's blocks 0, 8, 0, 6 and 8, in three caches of four words: 5, 4 and 3 misses.
    for (ways, misses) in [("1", [3, 0, 2]), ("2", [3, 0, 1]), ("full", [3, 0, 0])] {
        assert_eq!(after_loads(&format!("size=16 line=4 ways={ways}"), &[0, 32, 0, 24, 32]).misses, misses);
    }
}

#[test]
fn fifo_shows_beladys_anomaly() {
    let pages = [1, 2, 3, 4, 1, 2, 5, 1, 2, 3, 4, 5];
    let misses = |words| after_loads(&format!("sets=1 line=1 {words}"), &pages).all_misses();
    assert_eq!(
        ["ways=3 replace=fifo", "ways=4 replace=fifo", "ways=3", "ways=4"].map(misses),
        [9, 10, 10, 8]
    );
}

#[test]
fn the_seed_settles_random_victims() {
    let offsets = Vec::from_iter((0..300).map(|it| it % 5));
    let misses = |seed| {
        after_loads(&format!("sets=1 ways=4 line=1 replace=random seed={seed}"), &offsets).all_misses()
    };
    let all = [1, 2, 3, 4, 1].map(misses);
    // With LRU all 300 would miss. Here the next miss is 2.5 loads away on average.
    assert!(
        all[0] == all[4] && BTreeSet::from(all).len() > 2 && all.iter().all(|it| (100..145).contains(it)),
        "{all:?}"
    );
}

#[test]
fn the_cache_of_rars_gives_the_rates_of_its_lesson_on_matrices() {
    // MARS's tutorial fills 16 by 16 words. By rows 75% of the stores hit, and by columns none does.
    let hits = |cache, [row, column]: [u32; 2]| {
        let source = format!(
            ".data\nm: .space 1024\n.text\nli t0, 0\nnext: srli t1, t0, 4\nandi t2, t0, 15\nslli t1, t1, {row}
            slli t2, t2, {column}\nla t3, m\nadd t3, t3, t1\nadd t3, t3, t2\nsw t0, (t3)\naddi t0, t0, 1
            slti t1, t0, 256\nbnez t1, next"
        );
        let counts =
            figures(&finished(&source, &[("machine", "riscv32"), ("dcache", cache)])).dcache.unwrap().1;
        assert_eq!(counts.accesses, 256);
        counts.hits()
    };
    assert_eq!(
        [hits("rars", [6, 2]), hits("rars line=32", [6, 2]), hits("rars line=8", [6, 2])],
        [192, 224, 128]
    );
    assert_eq!(
        [hits("rars", [2, 6]), hits("rars line=64", [2, 6]), hits("rars line=64 sets=16", [2, 6])],
        [0, 0, 240]
    );
}

#[test]
fn the_cache_of_rars_sees_words_and_what_a_call_reads_but_no_device() {
    let source = ".data\nd: .double 1\ns: .string \"abc\"\n.text\nla a0, d\nfld f0, (a0)\nli t0, 0xffff0000\nlw t0, (t0)
        la a0, s\nli a7, 4\necall";
    let accesses = |cache| {
        figures(&finished(source, &[("machine", "riscv32"), ("dcache", cache)])).dcache.unwrap().1.accesses
    };
    assert_eq!([accesses("rars"), accesses("default")], [2 + 4, 1]);
}

#[test]
fn the_devices_of_bare_metal_pass_a_cache_by() {
    let source = "csrw mtvec, zero\nli t0, 0x10000000\nlbu t1, 5(t0)\nsb t1, 0(t0)\nsw t1, -4(sp)
        li t0, 0x100000\nli t1, 0x5555\nsw t1, (t0)";
    let run = finished(source, &[("machine", "riscv32"), ("dcache", "")]);
    assert_eq!(figures(&run).dcache.unwrap().1.accesses, 1);
}

#[test]
fn labels_keep_their_misses_beside_the_variables_of_the_library() {
    let source = "# @dialect gnu\n.data\nlist: .word 1\n.text\n.globl main\nmain: lw a0, list\ncall malloc\nli a0, 0\ncall exit";
    let regions = figures(&finished(source, &[("machine", "riscv32"), ("dcache", "")])).regions;
    assert_eq!(regions.iter().find(|it| it.name == "list").unwrap().counts.accesses, 1);
}

#[test]
fn the_cache_of_rars_draws_its_victims_as_java_does() {
    // `new Random(0).nextInt(4)` gives 2, 3 and 0. So lines 4, 5 and 6 put out 2, 3 and 0, and 1 stays.
    let hits = |last: u32| {
        after_loads("rars sets=1 ways=4 line=4 replace=random", &[0, 4, 8, 12, 16, 20, 24, 4 * last]).hits()
    };
    assert_eq!([0, 1, 2, 3, 4, 5, 6].map(hits), [0, 1, 0, 0, 1, 1, 1]);
}

#[test]
fn misses_are_charged_to_labels_the_heap_and_the_stack() {
    let source = ".data\na: .space 32\nb: .word 1\n.word 2, 3, 4\n.text\nla t0, a\nlw t1, 0(t0)\nlw t1, 4(t0)\nlw t1, 16(t0)
        lw t1, 44(t0)\nsw t1, -4(sp)\nli a0, 8\nli a7, 9\necall\nsw t1, (a0)\nsw t1, 4(a0)";
    let regions = figures(&finished(source, &[("machine", "riscv32"), ("dcache", "")])).regions;
    let found =
        Vec::from_iter(regions.iter().map(|it| (&*it.name, it.counts.accesses, it.counts.all_misses())));
    assert_eq!(found, [("a", 3, 2), ("(heap)", 2, 1), ("(stack)", 1, 1), ("b", 1, 1)]);
}
