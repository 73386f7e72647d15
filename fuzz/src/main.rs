//! One target for all subjects, which share their corpus.

#![no_main]

mod seeds;
mod subjects;

use std::fs;
use std::path::Path;

libfuzzer_sys::fuzz_target!(init: plant_seeds(), |input: &[u8]| subjects::exercise(input));

fn plant_seeds() {
    let own = Path::new(env!("CARGO_MANIFEST_DIR"));
    let corpus = own.join("corpus/everything");
    fs::create_dir_all(&corpus).expect("the corpus can be written");
    for (number, seed) in seeds::all(&own.join("..")).iter().enumerate() {
        fs::write(corpus.join(format!("seed-{number}")), seed).expect("the corpus can be written");
    }
}
