//! Chooses the 4096 words of the CP/M Wordle example and writes its `words.inc`.

use std::collections::BTreeSet;
use std::fs;

use anyhow::{Context, Result, ensure};

const DICTIONARY: &str = "/usr/share/dict/american-english";
/// The edition that the example credits.
const EDITION: &str = "wamerican 2020.12.07-2";
/// How many five-letter words that edition has.
const CANDIDATES: usize = 4667;
/// A power of two, so that the game picks a word by masking a random number.
const WANTED: usize = 4096;
const WORDS_PER_LINE: usize = 8;

pub fn main() -> Result<()> {
    let folder = crate::root().join("examples/cpm/wordle");
    let dictionary = fs::read_to_string(DICTIONARY)
        .with_context(|| format!("cannot read {DICTIONARY}; `apt-get install wamerican` provides it"))?;
    let path = folder.join("left-out.txt");
    let left_out = fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;

    let words = select(&dictionary, &left_out)?;
    let path = folder.join("words.inc");
    fs::write(&path, source(&words)).with_context(|| format!("cannot write {}", path.display()))?;
    println!("wrote {} words to {}", words.len(), path.display());
    Ok(())
}

/// The dictionary's five-letter words, less those left out, less enough plurals to leave `WANTED`.
fn select<'a>(dictionary: &'a str, left_out: &str) -> Result<Vec<&'a str>> {
    let all: BTreeSet<&str> =
        dictionary.lines().filter(|word| word.bytes().all(|byte| byte.is_ascii_lowercase())).collect();
    let mut words: BTreeSet<&str> = all.iter().copied().filter(|word| word.len() == 5).collect();
    ensure!(
        words.len() == CANDIDATES,
        "{DICTIONARY} has {} five-letter words, but {EDITION}, which the example credits, has {CANDIDATES}",
        words.len()
    );

    for entry in left_out.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace) {
        ensure!(
            words.remove(rot13(entry).as_str()),
            "left-out.txt: `{entry}` is listed twice, or is not the ROT13 of a five-letter word"
        );
    }

    let surplus = words.len().checked_sub(WANTED).context("left-out.txt leaves too few words")?;
    let is_plural =
        |word: &&str| word.strip_suffix('s').is_some_and(|stem| !stem.ends_with('s') && all.contains(stem));
    let plurals: Vec<&str> = words.iter().copied().filter(is_plural).collect();
    ensure!(surplus <= plurals.len(), "{surplus} words must go, but only {} are plurals", plurals.len());
    // Evenly spaced, so that no initial letter loses more than its share.
    for n in 0..surplus {
        words.remove(plurals[n * plurals.len() / surplus]);
    }
    Ok(words.into_iter().collect())
}

fn rot13(word: &str) -> String {
    let rotate = |letter| match letter {
        'a'..='m' => char::from(letter as u8 + 13),
        'n'..='z' => char::from(letter as u8 - 13),
        other => other,
    };
    word.chars().map(rotate).collect()
}

/// The words as assembly source.
fn source(words: &[&str]) -> String {
    let mut text = format!(
        "; {WANTED} five-letter words, sorted. Written by `cargo xtask words`: do not edit.\n\
         ; From Debian's {EDITION} (SCOWL).\n\
         ; Copyright 2000-2011 by Kevin Atkinson and others: see NOTICE.\n\n"
    );
    for line in words.chunks(WORDS_PER_LINE) {
        text += &format!("        db      '{}'\n", line.join("','").to_ascii_uppercase());
    }
    text
}
