//! Our pipeline, which computes its times, against a plain one that moves stage by stage.

use std::collections::{BTreeSet, HashMap};

use asmlab_core::Effects;
use asmlab_models::{Models, Stage};
use fastrand::Rng;

use super::caches::PlainCache;
use super::predictors::PlainPredictor;
use super::programs::{Flavour, Instruction, Kind, Program};
use super::{figures, finished, session, steps_of};

const IF: usize = 0;
const ID: usize = 1;
const EX: usize = 2;
const MEM: usize = 3;
const WB: usize = 4;

/// One run of an instruction.
struct Job<'p> {
    instruction: &'p Instruction,
    /// The cycles that it needs in each stage.
    needs: [u64; 5],
    /// Whether what is fetched after it, or after its delay slot, is wrong.
    misleads: bool,
    entered: [u64; 5],
    /// Each with its cycle, and the stages between which it goes.
    forwards: BTreeSet<(u64, Stage, Stage)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Slot {
    Job(usize),
    /// Nothing has come so far yet, or the program is over.
    Empty,
    Bubble,
    Flushed,
}

struct PlainPipeline<'p> {
    forwards: bool,
    decides_in: usize,
    has_slots: bool,
    jobs: Vec<Job<'p>>,
    stages: [Slot; 5],
    fetched: usize,
    cycle: u64,
    stalls: u64,
    flushed: u64,
}

impl PlainPipeline<'_> {
    fn run(&mut self) {
        while self.jobs.last().unwrap().entered[WB] == 0 {
            self.tick();
            // A miss of the very first fetch has no bubble before it.
            let is_late = self.stages[WB] == Slot::Empty && self.cycle > 4;
            self.stalls += u64::from(self.stages[WB] == Slot::Bubble || is_late);
            self.flushed += u64::from(self.stages[WB] == Slot::Flushed);
        }
    }

    /// The clock's edge. Each stage hands on its instruction if that is done, and the next stage is free.
    fn tick(&mut self) {
        let before = self.stages;
        self.cycle += 1;
        self.stages[WB] = Slot::Bubble;
        for stage in (IF..WB).rev() {
            if matches!(self.stages[stage + 1], Slot::Job(_)) {
                continue;
            }
            let slot = self.stages[stage];
            match slot {
                Slot::Job(job) if !self.is_done(job, stage, &before) => self.stages[stage + 1] = Slot::Bubble,
                Slot::Job(job) => {
                    self.jobs[job].entered[stage + 1] = self.cycle;
                    (self.stages[stage + 1], self.stages[stage]) = (Slot::Job(job), Slot::Bubble);
                }
                nothing => (self.stages[stage + 1], self.stages[stage]) = (nothing, Slot::Bubble),
            }
        }
        if !matches!(self.stages[IF], Slot::Job(_)) {
            self.stages[IF] = self.fetch();
        }
    }

    fn is_done(&mut self, job: usize, stage: usize, before: &[Slot; 5]) -> bool {
        let Job { entered, needs, .. } = self.jobs[job];
        self.cycle >= entered[stage] + needs[stage] && (stage != ID || self.read_operands(job, before))
    }

    fn fetch(&mut self) -> Slot {
        let branch = self.fetched.checked_sub(1 + usize::from(self.has_slots)).map(|job| &self.jobs[job]);
        if branch.is_some_and(|it| it.misleads && it.entered[self.decides_in + 1] == 0) {
            return Slot::Flushed;
        }
        let Some(job) = self.jobs.get_mut(self.fetched) else { return Slot::Empty };
        job.entered[IF] = self.cycle;
        self.fetched += 1;
        Slot::Job(self.fetched - 1)
    }

    /// Whether the instruction in ID can go on. The later stages have moved already.
    fn read_operands(&mut self, job: usize, before: &[Slot; 5]) -> bool {
        let instruction = self.jobs[job].instruction;
        let is_early =
            self.decides_in == ID && matches!(instruction.kind, Kind::Branch(_) | Kind::Jump | Kind::Return);
        let (stages, cycle, to) = match is_early || !self.forwards {
            true => (before, self.cycle - 1, ID),
            false => (&self.stages, self.cycle, EX),
        };
        let mut forwards = BTreeSet::new();
        for register in &instruction.reads {
            let writer = (EX..=WB).find_map(|stage| match stages[stage] {
                Slot::Job(other) if self.jobs[other].instruction.writes.contains(register) => {
                    Some((stage, self.jobs[other].instruction.kind))
                }
                _ => None,
            });
            match writer {
                None => {}
                // The registers are written in the first half of a cycle, and read in the second.
                Some((WB, _)) if to == ID => {}
                Some((EX, _) | (MEM, Kind::Load)) => return false,
                Some(_) if !self.forwards => return false,
                Some((from, _)) => _ = forwards.insert((cycle, Stage::ALL[from], Stage::ALL[to])),
            }
        }
        self.jobs[job].forwards = forwards;
        true
    }
}

/// What lies around the five stages.
struct Units {
    latencies: HashMap<&'static str, u64>,
    /// For code and for data, each with its penalty.
    caches: [(PlainCache, u64); 2],
    predictor: Option<PlainPredictor>,
}

impl Units {
    fn new(random: &mut Rng) -> Self {
        let mut sometimes = |most| if random.u32(..3) == 0 { random.u64(1..=most) } else { 0 };
        let latencies = ["mul", "div", "float", "fdiv"].map(|key| (key, 1 + sometimes(5))).into();
        let caches = [sometimes(6), sometimes(6)].map(|penalty| (PlainCache::new(random), penalty));
        Self { latencies, caches, predictor: random.bool().then(|| PlainPredictor::new(random)) }
    }

    fn jobs<'p>(&mut self, program: &'p Program, steps: &[Effects]) -> Vec<Job<'p>> {
        let job = |(number, step): (usize, &Effects)| {
            let index = (step.address - steps[0].address) as usize / 4;
            let instruction = &program.instructions[index];
            let [(icache, code_penalty), (dcache, data_penalty)] = &mut self.caches;
            let code = icache.access(step.address, 4, false, None).fills * *code_penalty;
            let data = dcache.access_for(step, None).fills * *data_penalty;
            let latency = if let Kind::Long(key) = instruction.kind { self.latencies[key] } else { 1 };
            let is_taken =
                || steps[number + usize::from(program.flavour == Flavour::MipsWithSlots)].has_jumped;
            let misleads = match (instruction.kind, &mut self.predictor) {
                (Kind::Branch(label), Some(predictor)) => {
                    !predictor.is_right(step.address, program.labels[label] <= index, is_taken())
                }
                (Kind::Branch(_), None) => is_taken(),
                (Kind::Jump, None) | (Kind::Return, _) => true,
                _ => false,
            };
            let needs = [1 + code, 1, latency, 1 + data, 1];
            Job { instruction, needs, misleads, entered: [0; 5], forwards: BTreeSet::new() }
        };
        steps.iter().enumerate().map(job).collect()
    }
}

#[test]
fn each_instruction_enters_each_stage_when_it_does_in_a_plain_pipeline() {
    for seed in 0..450 {
        let (program, mut random) = (Program::new(seed), Rng::with_seed(!seed));
        let (source, mut units) = (program.source(), Units::new(&mut random));
        let (forwards, decides_in) = (random.bool(), random.usize(ID..=MEM));
        let latencies = String::from_iter(units.latencies.iter().map(|(key, it)| format!(" {key}={it}")));
        let pipeline = format!("forwarding={forwards} branch={}{latencies}", Stage::ALL[decides_in].name());
        let [icache, dcache] =
            units.caches.each_ref().map(|(it, cost)| format!("{} penalty={cost}", it.words()));
        let predictor = units.predictor.as_ref().map_or("off".to_owned(), PlainPredictor::words);
        let mut settings: Vec<(&str, &str)> = program.settings();
        let steps = steps_of(session(&source, &settings));
        settings.extend([("pipeline", &*pipeline), ("icache", &icache), ("dcache", &dcache)]);
        settings.extend([("predictor", &*predictor), ("diagram", "1..1000")]);
        let context = format!("seed {seed}, {settings:?}\n{source}");

        let mut plain = PlainPipeline {
            forwards,
            decides_in,
            has_slots: program.flavour == Flavour::MipsWithSlots,
            jobs: units.jobs(&program, &steps),
            stages: [Slot::Empty; 5],
            fetched: 0,
            cycle: 0,
            stalls: 0,
            flushed: 0,
        };
        plain.run();

        let ours = finished(&source, &settings);
        let (diagram, figures) = (Models::of(&ours).unwrap().diagram(&ours).unwrap(), figures(&ours));
        let (mut ended, mut has_reason) = (4, false);
        for row in &diagram.rows {
            has_reason |= !row.reasons.is_empty();
            let Some(number) = row.number else { continue };
            let job = &plain.jobs[number as usize - 1];
            let entered = Vec::from_iter(row.stages.iter().map(|cycles| *cycles.start()));
            assert_eq!(entered, job.entered, "{row:?}, {context}");
            let forwards = BTreeSet::from_iter(row.forwards.iter().map(|it| (it.cycle, it.from, it.to)));
            assert_eq!(forwards, job.forwards, "{row:?}, {context}");
            assert!(has_reason || entered[WB] == ended + 1, "no reason for {row:?}, {context}");
            (ended, has_reason) = (entered[WB], false);
        }
        let counts = figures.pipeline.unwrap().1;
        assert_eq!(
            [counts.cycles, counts.instructions, counts.stalls(), counts.flushed()],
            [plain.cycle, steps.len() as u64, plain.stalls, plain.flushed],
            "{context}"
        );
        let charged = figures.lines.iter().fold([0; 2], |sum, it| [sum[0] + it.stalls, sum[1] + it.flushed]);
        assert_eq!(charged, [plain.stalls, plain.flushed], "{context}");
        if let Some(((_, ours), plain)) = figures.predictor.zip(units.predictor) {
            assert_eq!([ours.right(), ours.wrong], [plain.right, plain.wrong], "{context}");
        }
    }
}
