//! The processor against the public SingleStepTests vectors, which are not in this repository.
//!
//! `ASMLAB_M68K_VECTORS` names the `v1` folder of github.com/SingleStepTests/m68000, made with MAME's
//! microcoded core. Each case is one instruction, with the registers, memory and cycles that it leaves.

use std::fs;

use asmlab_m68k::cpu::{Cpu, Options, Reason};

const VARIABLE: &str = "ASMLAB_M68K_VECTORS";
const NAMES: [&str; 19] = [
    "d0", "d1", "d2", "d3", "d4", "d5", "d6", "d7", "a0", "a1", "a2", "a3", "a4", "a5", "a6", "usp", "ssp",
    "sr", "pc",
];

#[test]
fn execution_agrees_with_the_single_step_vectors() {
    let Some(folder) = std::env::var_os(VARIABLE) else {
        return eprintln!("skipped: {VARIABLE} is not set");
    };
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "bin"));
    paths.sort();
    let (mut total, mut failed) = (0, 0);
    for path in &paths {
        let cases = Reader(&fs::read(path).unwrap()).cases();
        let failures: Vec<String> = cases.iter().filter_map(Case::differences).collect();
        if !failures.is_empty() {
            eprintln!("{}: {} of {} differ", path.display(), failures.len(), cases.len());
            failures.iter().take(4).for_each(|failure| eprintln!("  {failure}"));
        }
        (total, failed) = (total + cases.len(), failed + failures.len());
    }
    eprintln!("{} of {total} cases in {} files agree", total - failed, paths.len());
    assert!(total > 0 && failed == 0);
}

pub struct Case {
    pub name: String,
    pub before: State,
    pub after: State,
    pub cycles: u32,
}

pub struct State {
    /// In the order of `NAMES`. The PC is that of the chip's prefetch, two words ahead.
    pub registers: [u32; 19],
    pub words: Vec<(u32, u16)>,
}

impl Case {
    pub fn differences(&self) -> Option<String> {
        let mut cpu = Cpu::new();
        cpu.options =
            Options { takes_exceptions: true, has_tasks: false, has_simhalt: false, has_bit_fields: false };
        let [general @ .., usp, ssp, sr, pc] = self.before.registers;
        cpu.registers[..15].copy_from_slice(&general);
        cpu.set_sr(sr as u16);
        cpu.set_usp(usp);
        cpu.set_ssp(ssp);
        cpu.pc = pc.wrapping_sub(4);
        self.before.words.iter().for_each(|&(address, word)| cpu.memory.set_word(address, word));
        // The vectors' memory starts as zero, which shows in the other half of a byte that is written.
        for &(address, _) in &self.after.words {
            if self.before.words.iter().all(|&(given, _)| given != address) {
                cpu.memory.set_word(address, 0);
            }
        }

        let reason = cpu.step();

        // After `stop` nothing is fetched ahead.
        let pc = cpu.pc.wrapping_add(if cpu.is_stopped() { 0 } else { 4 });
        let special = [cpu.usp(), cpu.ssp(), cpu.sr().into(), pc];
        let mut found = String::new();
        let mut compare = |what: &dyn Fn() -> String, ours: u32, theirs: u32| {
            if ours != theirs {
                found += &format!(" {} is {ours:x}, not {theirs:x};", what());
            }
        };
        for (index, &ours) in cpu.registers[..15].iter().chain(&special).enumerate() {
            compare(&|| NAMES[index].to_owned(), ours, self.after.registers[index]);
        }
        for &(address, word) in &self.after.words {
            compare(&|| format!("({address:x})"), cpu.memory.word(address).into(), word.into());
        }
        compare(&|| "cycles".to_owned(), cpu.cycles as u32, self.cycles);
        (!found.is_empty() || reason != Reason::Budget).then(|| format!("{}:{found} {reason:?}", self.name))
    }
}

/// Reads the little-endian format of the vectors, in which a record starts with its length and a mark.
struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn cases(&mut self) -> Vec<Case> {
        assert_eq!(self.long(), 0x1a3f_5d71);
        (0..self.long()).map(|_| self.case()).collect()
    }

    fn case(&mut self) -> Case {
        self.record(0xabc1_2367);
        self.record(0x89ab_cdef);
        let length = self.long() as usize;
        let name = String::from_utf8_lossy(self.bytes(length)).into_owned();
        let (before, after) = (self.state(), self.state());
        self.record(0x4567_89ab);
        let cycles = self.long();
        for _ in 0..self.long() {
            let is_idle = self.bytes(5)[0] == 0;
            self.bytes(if is_idle { 0 } else { 20 });
        }
        Case { name, before, after, cycles }
    }

    fn state(&mut self) -> State {
        self.record(0x0123_4567);
        let registers = std::array::from_fn(|_| self.long());
        // The words in the prefetch queue, which are in memory too.
        self.bytes(8);
        let words = (0..self.long()).map(|_| (self.long(), u16::from_le_bytes(self.array()))).collect();
        State { registers, words }
    }

    fn record(&mut self, mark: u32) {
        self.long();
        assert_eq!(self.long(), mark);
    }

    fn long(&mut self) -> u32 {
        u32::from_le_bytes(self.array())
    }

    fn array<const N: usize>(&mut self) -> [u8; N] {
        self.bytes(N).try_into().unwrap()
    }

    fn bytes(&mut self, count: usize) -> &[u8] {
        self.0.split_off(..count).expect("the file is whole")
    }
}
