//! The fuzzer's subjects, on seeded damage to good inputs.

#[path = "../../fuzz/src/seeds.rs"]
mod seeds;
#[path = "../../fuzz/src/subjects.rs"]
mod subjects;

use std::{fs, panic, thread};

use fastrand::Rng;

use crate::support::{Folder, in_repository};

const EXTREMES: [&str; 8] =
    ["-1", "0", "65536", "4294967295", "-2147483648", "18446744073709551615", "é", "\""];

fn damage(bytes: &mut Vec<u8>, rng: &mut Rng) {
    for _ in 0..rng.usize(1..4) {
        let start = rng.usize(..=bytes.len());
        let range = start..(start + rng.usize(..6)).min(bytes.len());
        let elsewhere = bytes.iter().skip(rng.usize(..=bytes.len())).take(rng.usize(..40)).copied().collect();
        let patch: Vec<u8> = match rng.u8(..3) {
            0 => range.clone().map(|_| rng.u8(..)).collect(),
            1 => rng.choice(EXTREMES).unwrap().into(),
            _ => elsewhere,
        };
        bytes.splice(range, patch);
    }
}

#[test]
fn no_damage_to_a_good_input_causes_a_panic() {
    let work = || {
        let (seeds, mut rng) = (seeds::all(&in_repository("")), Rng::with_seed(1));
        assert!(seeds.len() > 300);
        for seed in seeds.iter().cycle().take(3 * seeds.len()) {
            let mut bytes = seed[3..].to_vec();
            damage(&mut bytes, &mut rng);
            let input = [&seed[..2], &[rng.u8(..)], &bytes].concat();
            assert!(panic::catch_unwind(|| subjects::exercise(&input)).is_ok(), "{}", input.escape_ascii());
        }
    };
    // The limits on nesting are set for the stack of a main thread.
    thread::Builder::new().stack_size(8 << 20).spawn(work).unwrap().join().unwrap();
}

#[test]
fn the_stand_ins_for_rars_and_mars_survive_damaged_sources() {
    let (folder, mut rng) = (Folder::new(), Rng::with_seed(2));
    for (tool, case) in [("rars", "riscv/macro_forms.s"), ("mars", "mips/spellings.s")] {
        let source = fs::read(in_repository("tests/cases").join(case)).unwrap();
        for _ in 0..100 {
            let mut bytes = source.clone();
            damage(&mut bytes, &mut rng);
            folder.write("p.s", &bytes);
            let ran = folder.asmlab(&format!("{tool} nc 1000 p.s"));
            assert!(!ran.stderr.contains("panicked"), "{}\n{}", ran.stderr, bytes.escape_ascii());
        }
    }
}
