//! One target for all subjects, which share their corpus.

#![no_main]

mod seeds;
mod subjects;

use std::path::Path;
use std::sync::LazyLock;
use std::{env, fs};

use libfuzzer_sys::Corpus;

use self::subjects::Subject;

/// The names of the only subjects to try, with commas between them.
static CHOSEN: LazyLock<Option<String>> = LazyLock::new(|| env::var("ASMLAB_SUBJECTS").ok());

libfuzzer_sys::fuzz_target!(init: plant_seeds(), |input: &[u8]| -> Corpus {
    let is_chosen = |it: Subject| CHOSEN.iter().all(|all| all.split(',').any(|name| name == format!("{it:?}")));
    if !Subject::of(input).is_some_and(is_chosen) {
        return Corpus::Reject;
    }
    subjects::exercise(input);
    Corpus::Keep
});

fn plant_seeds() {
    let own = Path::new(env!("CARGO_MANIFEST_DIR"));
    let corpus = own.join("corpus/everything");
    // With `-fork`, every job starts here.
    if corpus.join("seed-0").exists() {
        return;
    }
    fs::create_dir_all(&corpus).expect("the corpus can be written");
    for (number, seed) in seeds::all(&own.join("..")).iter().enumerate() {
        fs::write(corpus.join(format!("seed-{number}")), seed).expect("the corpus can be written");
    }
}
