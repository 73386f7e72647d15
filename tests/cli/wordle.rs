//! The Wordle example, played through a pipe.

use std::fs;

use crate::support::{Folder, in_repository};

fn play(start_key: char, lines: &[&str]) -> String {
    let input = format!("{start_key}{}\n", lines.join("\n"));
    Folder::new().asmlab_with_input("example wordle", input.as_bytes()).succeeded().stdout.replace('\r', "")
}

/// The first word after this key, which a pipe always presses at the same moment.
fn secret(start_key: char) -> String {
    play(start_key, &["qqqqq"; 6]).split_once("The word was ").unwrap().1[..5].to_owned()
}

/// Wordle's marks: exact matches first, then from the left while copies of the letter remain.
fn marks(secret: &str, guess: &str) -> String {
    let pairs = || secret.chars().zip(guess.chars());
    let mut spare: Vec<char> =
        pairs().filter(|(hidden, tried)| hidden != tried).map(|(hidden, _)| hidden).collect();
    let tiles = pairs().map(|(hidden, tried)| match spare.iter().position(|&letter| letter == tried) {
        _ if hidden == tried => format!("[{tried}]"),
        Some(index) => format!("({})", spare.remove(index)),
        None => format!("-{tried}-"),
    });
    tiles.collect::<Vec<_>>().join(" ")
}

#[test]
fn letters_are_counted_off_as_in_wordle() {
    let mut random = fastrand::Rng::with_seed(5);
    for key in ('d'..='z').chain('0'..='9') {
        let secret = secret(key);
        let mut guess = || {
            (0..5)
                .map(|_| random.choice(secret[..4].chars().chain(['E']).collect::<Vec<_>>()).unwrap())
                .collect()
        };
        let guesses: Vec<String> =
            std::iter::repeat_with(&mut guess).filter(|guess| *guess != secret).take(5).collect();
        let output = play(key, &guesses.iter().map(String::as_str).collect::<Vec<_>>());
        for guess in guesses {
            assert!(
                output.contains(&format!("{guess}\n         {}\n", marks(&secret, &guess))),
                "{secret}\n{output}"
            );
        }
    }
}

#[test]
fn either_case_wins_and_a_malformed_guess_does_not_count() {
    let secret = secret(' ');
    let output = play(' ', &["abc", "12345", "qqqqq", &secret.to_lowercase(), "y", &secret]);
    assert_eq!(output.matches("Type five letters").count(), 2);
    assert_eq!(output.matches("You got it").collect::<Vec<_>>().len(), 1, "the second game has another word");
    assert!(
        output.contains("You got it in 2.") && output.contains("Out: Q  Untried: ABCDEFGHIJKLMNOPRSTUVWXYZ")
    );
    assert!(
        output.lines().all(|line| line.len() < 72 && line.bytes().all(|byte| (b' '..=b'~').contains(&byte)))
    );
}

#[test]
fn colour_comes_on_request() {
    assert!(play('c', &[&secret('c')]).contains("\x1b[30;42m["));
}

#[test]
fn the_list_has_4096_different_words_and_none_that_is_left_out() {
    let read =
        |name: &str| fs::read_to_string(in_repository(&format!("examples/cpm/wordle/{name}"))).unwrap();
    let folder = Folder::new();
    folder.write("words.asm", read("words.inc"));
    folder.asmlab("asm words.asm -m 8080 -o words.bin").succeeded();
    let bytes = folder.read("words.bin").to_ascii_lowercase();
    let words: Vec<&[u8]> = bytes.chunks(5).collect();
    assert!(
        bytes.len() == 5 * 4096
            && bytes.iter().all(u8::is_ascii_lowercase)
            && words.is_sorted_by(|a, b| a < b)
    );
    for line in read("left-out.txt").lines().filter(|line| !line.starts_with('#')) {
        let rot13 =
            |word: &str| word.bytes().map(|letter| (letter - b'a' + 13) % 26 + b'a').collect::<Vec<_>>();
        assert!(line.split_whitespace().all(|word| !words.contains(&&rot13(word)[..])));
    }
}
