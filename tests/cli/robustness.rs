//! The fuzzer's subjects, on seeded damage to good inputs.

#[path = "../../fuzz/src/seeds.rs"]
mod seeds;
#[path = "../../fuzz/src/subjects/mod.rs"]
mod subjects;

use std::collections::BTreeSet;
use std::{fs, panic, thread};

use fastrand::Rng;

use self::subjects::Subject;
use crate::reference::have;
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

/// Damage to a seed that is refused at its first byte would try nothing.
#[test]
fn the_seeds_reach_deep_into_their_readers() {
    let seeds = seeds::all(&in_repository(""));
    // Only a compiler makes the DWARF that describes variables.
    let variable = if have(&["riscv64-unknown-elf-gcc"]) { "*list->next = {value = 20" } else { "" };
    for (subject, signs) in [
        (Subject::Elf, &["main", variable][..]),
        (Subject::Archive, &["typed,1,1,1", "zip,1,1,1", "Bo,1,1,1"]),
        (Subject::Download, &["lovelaceada,1,1,1", "Ada Lovelace,1,1,1", "cy,1,1,1"]),
        (Subject::Roster, &["3 students have marks, out of 10", "have marks, out of 1000"]),
        (Subject::Disk, &["BIG      COM", "A>big"]),
        (Subject::Project, &["main+12", "triple+4", "dfee"]),
        (Subject::Lsp, &["did you mean `loop`", r#""newText":"again""#, "signatures"]),
        (Subject::Dap, &["stackFrames", "instructionBytes", r#""bytesWritten":3"#, "asmlab/screen"]),
        (Subject::Gdb, &["swbreak:", "replaylog:begin", "m/program.elf"]),
    ] {
        let own = seeds.iter().filter(|seed| Subject::of(seed) == Some(subject));
        let said: String = own.map(|seed| subjects::exercise(seed) + "\n").collect();
        signs.iter().for_each(|sign| assert!(said.contains(sign), "{subject:?} lacks {sign}: {said:.2000}"));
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
fn a_damaged_source_ends_with_the_status_and_the_message_of_its_cause() {
    let (folder, mut rng, mut endings) = (Folder::new(), Rng::with_seed(3), BTreeSet::new());
    for (machine, path) in [
        ("riscv32", "riscv/ball.s"),
        ("mips", "mips/overflow.s"),
        ("m68k", "m68k/snake.x68"),
        ("z80", "z80/multiply.z80"),
        ("cardiac", "cardiac/nim.cardiac"),
        ("ghc", "lambdaman/flank.ghc"),
        ("gcc", "lambdaman/heapsort.lisp"),
    ] {
        let (source, name) =
            (fs::read(in_repository("examples").join(path)).unwrap(), path.replace('/', "-"));
        for _ in 0..30 {
            let mut bytes = source.clone();
            damage(&mut bytes, &mut rng);
            folder.write(&name, &bytes);
            folder.write("r.json", "{}");
            let ran = folder.asmlab(&format!("run -m {machine} {name} --max-steps 2000 --report r.json"));
            let report = folder.json("r.json");
            let ending = report["stop"].as_str().unwrap_or("refused");
            let (status, message) = match ending {
                "refused" => (65, format!("{name}:")),
                "fault" => (70, "error: ".to_owned()),
                "limit" => (124, "the limit of 2000 steps was reached".to_owned()),
                _ => (report["exit_code"].as_i64().unwrap() as i32, String::new()),
            };
            assert!(
                ran.status == status && ran.stderr.contains(&message),
                "{ran:?}\n{}",
                bytes.escape_ascii()
            );
            endings.insert(ending.to_owned());
        }
    }
    assert!(["refused", "limit", "exit", "halt"].iter().all(|&it| endings.contains(it)), "{endings:?}");
}

#[test]
fn the_stand_ins_answer_a_damaged_source_with_their_own_statuses_and_messages() {
    let (folder, mut rng) = (Folder::new(), Rng::with_seed(2));
    for (tool, case) in [("rars", "riscv/macro_forms.s"), ("mars", "mips/spellings.s")] {
        let (source, mut statuses) =
            (fs::read(in_repository("tests/cases").join(case)).unwrap(), BTreeSet::new());
        for _ in 0..100 {
            let mut bytes = source.clone();
            damage(&mut bytes, &mut rng);
            folder.write("p.s", &bytes);
            let ran = folder.asmlab(&format!("{tool} nc ae3 se4 1000 p.s"));
            let says = |text| ran.stdout.contains(text);
            let is_explained = match ran.status {
                0 => !says("due to errors"),
                3 => says("Error in ") && says("p.s line ") && says("Processing terminated due to errors."),
                4 => says("Error") && says("terminated due to errors."),
                _ => false,
            };
            assert!(is_explained && ran.stderr.is_empty(), "{ran:?}\n{}", bytes.escape_ascii());
            statuses.insert(ran.status);
        }
        assert!(statuses.contains(&0) && statuses.contains(&3), "{tool}: {statuses:?}");
    }
}
