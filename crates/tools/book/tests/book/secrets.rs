//! A hidden solution is nowhere in a site.

use std::collections::BTreeMap;

use asmlab_book::site;

use crate::support::{assert_has, fence, messages, read, read_with, rendered};

const SOLVED: &str = "HUSH: ld a,65|out (1),a|halt";

fn exercise() -> String {
    fence("z80 exercise expect=A", "halt")
}

/// The names and texts of all files of a site whose pages carry their programs, and its broken links.
#[track_caller]
fn published(pages: &[(&str, &str)], files: &[(&str, &str)]) -> (String, String) {
    let (book, loader) = read_with(pages, files);
    assert_eq!(messages(&book), "");
    let site =
        site::build(&book, &loader, BTreeMap::from([("loader.js".to_owned(), Vec::new())])).ok().unwrap();
    assert_eq!(site.failures, BTreeMap::new());
    let texts = site.files.iter().map(|(name, bytes)| format!("{name}\n{}", String::from_utf8_lossy(bytes)));
    (texts.collect(), rendered(&site.flaws))
}

#[test]
fn no_page_carries_a_hidden_solution_however_its_fence_is_written() {
    for info in [
        "z80 solution hidden",
        "z80 HIDDEN Solution",
        "{.z80 .solution .hidden}",
        "z80 solution hidden trace",
        "z80 solution hidden ignore",
        "asm solution hidden",
        "hidden solution",
        "z80 hidden standalone",
        "z80 hidden program=answers",
    ] {
        let page = exercise() + &fence(info, SOLVED);
        let (site, _) = published(&[("a.md", &page), ("b.md", &fence("z80 run", "halt ; other"))], &[]);
        assert_has(&site, &["asmlabWorkbook", r#""text":"halt ; other\n""#]);
        assert!(!site.contains("HUSH"), "{info}");
    }
    let (site, _) = published(&[("a.md", &(exercise() + &fence("z80 solution", SOLVED)))], &[]);
    assert_has(&site, &[r#""text":"HUSH: "#]);
}

#[test]
fn a_page_carries_only_the_includes_and_checks_of_what_it_shows() {
    let page = [
        fence("z80", " include \"open.inc\""),
        exercise(),
        fence("z80 solution hidden", " include \"HUSH.inc\""),
        fence("z80 run hidden input=HUSH", "halt"),
    ];
    // In Base64 they begin with Ozs7 and bGQg.
    let files = [("open.inc", ";;;\n"), ("HUSH.inc", "ld a,65\nout (1),a\nhalt\n")];
    let (site, _) = published(&[("a.md", &page.concat())], &files);
    assert_has(&site, &["open.inc", "Ozs7"]);
    assert!(!site.contains("HUSH") && !site.contains("bGQg"));
}

#[test]
fn markdown_with_a_hidden_solution_is_neither_copied_nor_included() {
    let source = exercise() + &fence("z80 solution hidden", SOLVED);
    let files = [("next.md", &source[..]), ("copy.txt", &source), ("notes.md", "for everyone")];
    let (site, broken) = published(&[("a.md", "[a](next.md) [b](copy.txt) [c](notes.md)")], &files);
    assert!(site.contains("for everyone") && !site.contains("HUSH"));
    assert_has(
        &broken,
        &["`next.md` is broken: its line 4 opens a hidden solution", "`copy.txt` is broken: its line 4"],
    );
    let (book, _) = read_with(&[("a.md", &fence("z80", " incbin \"next.md\""))], &files);
    assert_has(&messages(&book), &["opens a hidden solution", "a.md:2"]);
}

#[test]
fn a_hidden_solution_that_markdown_would_show_as_text_is_refused() {
    for (before, advice) in [("<details>\n", "put a blank line"), ("```text\n", "close the fence")] {
        let page = exercise() + before + &fence("z80 solution hidden", SOLVED);
        assert_has(&messages(&read(&[("p.md", &page)])), &[advice, "p.md:5:1"]);
    }
    let lesson = format!("````markdown\n{}````\n", fence("z80 solution hidden", "halt"));
    assert_eq!(messages(&read(&[("p.md", &lesson)])), "");
}

#[test]
fn a_served_page_names_a_faulty_hidden_solution_without_showing_it() {
    let book = read(&[("p.md", &(exercise() + &fence("z80 solution hidden", "ld a,HUSH")))]);
    assert_has(&messages(&book), &["HUSH"]);
    assert_has(&book.errors_as_html(), &["the hidden solution at p.md:4 has errors"]);
    assert!(!book.errors_as_html().contains("HUSH"));
}
