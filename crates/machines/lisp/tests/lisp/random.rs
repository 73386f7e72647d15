//! Seeded programs, well typed and otherwise.

use fastrand::Rng;

use crate::evaluator::evaluate;
use crate::generator::program;
use crate::support::{assemble_with, rendered, run, run_with};

/// `ASMLAB_LISP_SEEDS` asks for a longer search.
fn seeds() -> u64 {
    std::env::var("ASMLAB_LISP_SEEDS").map_or(400, |count| count.parse().unwrap())
}

#[test]
fn well_typed_programs_do_what_the_evaluator_does() {
    let (mut values, mut faults) = (0, 0);
    for seed in 0..seeds() {
        let source = program(seed);
        let Some(expected) = evaluate(&source) else { continue };
        let found = run(&source).text;
        let found = match found.split_once("fault at ") {
            Some((printed, rest)) => {
                faults += 1;
                format!("{printed}fault: {}", rest.split_once(": ").unwrap().1.lines().next().unwrap())
            }
            None => {
                values += 1;
                found
            }
        };
        assert_eq!(found, expected, "seed {seed}:\n{source}");
    }
    assert!(values > seeds() / 2 && faults > 0, "{values} values and {faults} faults");
}

#[test]
fn a_damaged_program_is_refused_or_runs_without_a_machine_fault() {
    let (mut refused, mut accepted) = (0, 0);
    for seed in 0..seeds() {
        let mut random = Rng::with_seed(seed);
        let spaced = program(seed).replace('(', " ( ").replace(')', " ) ");
        let mut words: Vec<&str> = spaced.split_whitespace().collect();
        let names: Vec<usize> = (0..words.len()).filter(|&index| !"()".contains(words[index])).collect();
        let [from, to] = [(); 2].map(|()| names[random.usize(..names.len())]);
        words[to] = if seed % 4 == 0 { "" } else { words[from] };
        let source = words.join(" ");
        let assembly = assemble_with(&source, &[]);
        if assembly.has_errors() {
            refused += 1;
            continue;
        }
        accepted += 1;
        let text = run_with(assembly.program, &[], Some(100_000)).unwrap().text;
        assert!(!["Mismatch", "Illegal", "Empty"].iter().any(|it| text.contains(it)), "{text}\n{source}");
    }
    assert!(refused > 20 && accepted > 20, "{refused} refused and {accepted} accepted");
}

#[test]
fn garbage_gets_diagnostics() {
    const WORDS: &str = "define define-type define-record define-alias include lambda let let* letrec do if cond else \
        when match set! error and or : #:when -> List Tuple Int T a x main world _ 1 -1 #t \"t\" '() ' . cons pair tuple \
        list ref = + print Some None é #| 99999999999 () [] \\ \"";
    fn form(random: &mut Rng, words: &[&str], depth: u32) -> String {
        if depth == 0 || random.u8(..5) < 2 {
            return words[random.usize(..words.len())].to_owned();
        }
        let items: Vec<String> = (0..random.u8(..5)).map(|_| form(random, words, depth - 1)).collect();
        let heads = if random.bool() { &words[..18] } else { words };
        format!("({} {})", random.choice(heads).unwrap(), items.join(" "))
    }
    let words: Vec<&str> = WORDS.split(' ').collect();
    for seed in 0..seeds() {
        let mut random = Rng::with_seed(seed);
        // The last few words spoil a whole file, so most files do without them.
        let words = &words[..words.len() - if seed % 4 == 0 { 0 } else { 6 }];
        let source: String = (0..6).map(|_| form(&mut random, words, 3) + "\n").collect();
        let assembly = assemble_with(&source, &[]);
        assert_eq!(assembly.has_errors(), rendered(&assembly).contains("error: "), "{source}");
        assert!(assembly.has_errors() || assembly.program.placed_at(0).is_some(), "{source}");
    }
}
