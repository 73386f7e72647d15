//! The CARDIAC on the command line.

use crate::support::Folder;

const NEGATE: &str =
    "ADDRESS CONTENTS COMMENTS\n05 000\n10 050 Read\n11 105\n12 750\n13 650\n14 550\n15 910\n";

fn with_negate() -> Folder {
    let folder = Folder::new();
    folder.write("p.cardiac", NEGATE);
    folder
}

#[test]
fn an_inferred_start_is_reported_and_a_given_one_is_not() {
    let folder = with_negate();
    let ran = folder.asmlab_with_input("run p.cardiac", b"7\n8\n").ended(0, "starting at cell 10");
    assert_eq!(ran.stdout, "-007\n");
    let ran = folder.asmlab("run p.cardiac --start 15").succeeded();
    assert_eq!((ran.stdout.as_str(), ran.stderr.as_str()), ("", ""));
    folder.asmlab("run p.cardiac --start 100").ended(2, "there is no cell 100");
}

#[test]
fn a_run_resumes_while_cards_remain() {
    let folder = with_negate();
    let ran = folder.asmlab_with_input("run p.cardiac --resume --report r.json", b"7\r\n-8\r\n45\r\n\r\n");
    assert_eq!(ran.succeeded().stdout, "-007\n008\n-045\n");
    let report = folder.json("r.json");
    assert_eq!((&report["stop"], &report["registers"]["acc"]), (&"halt".into(), &(-45).into()));
}

#[test]
fn running_out_of_cards_is_a_normal_stop_with_its_own_reason() {
    let folder = with_negate();
    folder
        .asmlab("run p.cardiac --report r.json")
        .ended(0, "at 10, the program stopped: there is no card left");
    assert_eq!(folder.json("r.json")["stop"], "no-card");
}

#[test]
fn a_trace_is_decimal_and_shows_stores() {
    let trace = with_negate().asmlab_with_input("run p.cardiac --start 10 --trace", b"45\n").stderr;
    let lines: Vec<String> =
        trace.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(lines[0], "10 p.cardiac:3 INP 50 [50]=045");
    assert_eq!(lines[2], "12 p.cardiac:5 SUB 50 acc=-045");
    assert_eq!(lines.len(), 6);
}

#[test]
fn a_warning_during_the_run_points_at_its_line() {
    let ran = with_negate().asmlab("run p.cardiac --start 14").ended(0, "warning: cell 50 is read while");
    assert!(ran.stderr.contains("p.cardiac:7:1"), "{}", ran.stderr);
    assert_eq!(ran.stdout, "000\n");
}

#[test]
fn assembly_is_recognised_and_written_as_a_listing_or_a_deck() {
    let folder = Folder::with("  ORG 10\n  CLA n\n  STO 50\n  OUT 50\n  HRS\nn: DATA -4\n");
    let listing = folder.asmlab("asm p.s -o p.cardiac -m cardiac --listing -").succeeded().stdout;
    assert!(listing.contains("10   114  CLA 14") && listing.contains("14  -004"), "{listing}");
    folder.asmlab("asm p.s -o cards.txt --format deck").succeeded();
    assert_eq!(
        folder.read("cards.txt"),
        b"002\n800\n010\n114\n011\n650\n012\n550\n013\n900\n014\n-004\n002\n810\n"
    );
    for file in ["p.s", "p.cardiac", "cards.txt"] {
        assert_eq!(folder.asmlab(&format!("run {file}")).succeeded().stdout, "-004\n", "{file}");
    }
}

#[test]
fn formats_of_other_machines_are_refused() {
    let folder = with_negate();
    folder.asmlab("asm p.cardiac -o p.hex").ended(2, "use `--format listing` or `--format deck`");
    folder.write("p.s", "li a0, 1\n");
    folder.asmlab("asm p.s -o p.deck --format deck").ended(2, "formats are bin");
    folder.write("p.bin", [1, 2, 3]);
    folder.asmlab("run p.bin -m cardiac").ended(2, "cardiac has no memory images");
}

#[test]
fn a_reserved_cell_beside_another_table_and_a_label_called_halt() {
    let folder = Folder::new();
    folder.write("p.cardiac", "ADDRESS CONTENTS ADDRESS CONTENTS\n10 515 14 007\n11 900\n13      15 008\n");
    assert_eq!(folder.asmlab("run p.cardiac --start 10").succeeded().stdout, "008\n");
    folder.write("p.cardiac", "      JMP halt\nhalt  HRS\n");
    folder.asmlab("run p.cardiac").succeeded();
}
