//! The BDOS's files. The command tail names the file in the default FCB.

use crate::support::Computer;

const EX_S2_RC_CR: &str = "peek fcb+12 | peek fcb+14 | peek fcb+15 | peek fcb+32";

/// A file whose records each start with the two bytes of their number.
fn numbered(records: u16) -> Vec<u8> {
    (0..records).flat_map(|record| record.to_le_bytes().repeat(64)).collect()
}

fn random(function: u8, record: u16) -> String {
    format!("ld hl,{record} | ld (fcb+33),hl | report {function}, fcb")
}

#[test]
fn a_copy_crosses_extents_and_modules_and_pads_the_last_record() {
    let original = [numbered(4200), b"end".to_vec()].concat();
    let computer = Computer::with(&[("Big.DAT", &original)]);
    let copy = "
        ld hl,6ch | ld de,2000h | ld bc,12 | ldir
        report 15, fcb | report 22, 2000h
        more: bdos 20, fcb | or a | jr nz,done | bdos 21, 2000h | jr more
        done: call hex | report 16, 2000h";
    assert_eq!(
        computer.run(&format!("{copy} | {EX_S2_RC_CR}"), "big.dat b:copy", ""),
        "00 00 01 00 00 01 69 69 "
    );
    assert!(computer.file("b/copy") == [original, vec![0x1a; 125]].concat());
}

#[test]
fn opening_counts_the_records_of_the_extent_asked_for() {
    let computer = Computer::with(&[("f", &numbered(200)), ("empty", b"")]);
    let open = |extent: u8| format!("poke fcb+12, {extent} | report 15, fcb | peek fcb+15");
    assert_eq!(computer.run(&[0, 1, 2].map(open).join("|"), "f", ""), "00 80 00 48 FF 48 ");
    assert_eq!(computer.run(&format!("{} | report 20, fcb", open(0)), "empty", ""), "00 00 01 ");
}

#[test]
fn opening_a_pattern_fills_in_the_name() {
    let computer = Computer::with(&[("zebra.txt", b"z")]);
    assert_eq!(
        computer.run("report 15, fcb | peek fcb+2 | report 20, fcb | peek 80h", "z*.*", ""),
        "00 45 00 7A "
    );
}

#[test]
fn a_failed_random_read_says_why_and_still_sets_the_position() {
    let computer = Computer::with(&[("f", &numbered(3))]);
    let source = format!(
        "bdos 15, fcb | {} | {} | {EX_S2_RC_CR} | poke fcb+35, 1 | report 33, fcb",
        random(33, 5),
        random(33, 65530)
    );
    assert_eq!(computer.run(&source, "f", ""), "01 04 1F 0F 00 7A 06 ");
    assert_eq!(computer.file("f"), numbered(3));
}

#[test]
fn writing_past_the_end_keeps_the_padding_and_fills_the_gap_with_zeros() {
    let computer = Computer::with(&[("f", b"text")]);
    let source = format!(
        "bdos 15, fcb | bdos 26, 2000h | poke 2000h, 7 | {} | report 35, fcb | peek fcb+33",
        random(40, 2)
    );
    assert_eq!(computer.run(&source, "f", ""), "00 00 03 ");
    assert_eq!(computer.file("f"), [&b"text"[..], &[0x1a; 124], &[0; 128], &[7], &[0; 127]].concat());
}

#[test]
fn a_copied_fcb_and_a_closed_one_go_on_from_their_own_positions() {
    let computer = Computer::with(&[("f", &numbered(9))]);
    let source = "
        bdos 15, fcb | bdos 20, fcb | ld hl,fcb | ld de,2000h | ld bc,36 | ldir
        bdos 20, fcb | bdos 20, fcb | bdos 16, fcb
        bdos 20, 2000h | peek 80h | bdos 20, fcb | peek 80h | bdos 36, fcb | peek fcb+33";
    assert_eq!(computer.run(source, "f", ""), "01 03 04 ");
    assert_eq!(computer.file("f"), numbered(9));
}

#[test]
fn a_record_may_lie_right_after_an_fcb_of_33_bytes() {
    let computer = Computer::with(&[("f", b"ab")]);
    assert_eq!(
        computer.run("bdos 15, fcb | bdos 26, fcb+33 | bdos 20, fcb | peek fcb+33 | peek fcb+34", "f", ""),
        "61 62 "
    );
}

#[test]
fn attribute_bits_and_small_letters_name_the_same_file() {
    let computer = Computer::with(&[("ab.c", b"x")]);
    assert_eq!(computer.run("poke fcb+1, 'a' | poke fcb+9, 'C'+80h | report 15, fcb", "ab.c", ""), "00 ");
}

#[test]
fn a_search_gives_an_entry_for_each_extent_and_user_on_request() {
    let computer = Computer::with(&[
        ("f", &numbered(130)),
        ("3/g", b""),
        ("too-long-a-name", b""),
        (".hidden", b""),
        ("a.b.c", b""),
    ]);
    let list = "bdos 17, fcb | more: inc a | ret z | peek 80h | peek 81h | peek 8ch | peek 8fh | bdos 18, 0 | jr more";
    assert_eq!(computer.run(list, "*.*", ""), "00 46 00 80 ");
    assert_eq!(computer.run(&format!("poke fcb+12, '?' | {list}"), "*.*", ""), "00 46 00 80 00 46 01 02 ");
    assert_eq!(
        computer.run(&format!("poke fcb, '?' | {list}"), "none", ""),
        "00 46 00 80 00 46 01 02 03 47 00 00 "
    );
}

#[test]
fn drives_and_users_are_folders() {
    let computer = Computer::new();
    let source =
        "bdos 22, fcb | bdos 14, 1 | bdos 22, fcb | bdos 32, 12 | bdos 22, fcb | report 25, 0 | report 24, 0";
    assert_eq!(computer.run(source, "NEW.$$$", ""), "01 03 ");
    assert_eq!(computer.names(), ["b/12/new.$$$", "b/new.$$$", "new.$$$"]);
    let warning = "warning: there is no drive C:, until `--drive C=DIR` names its folder\n";
    assert_eq!(
        computer.run("report 22, fcb | report 14, 2 | report 25, 0", "c:x", ""),
        format!("{warning}FF FF 00 ")
    );
}

#[test]
fn renaming_never_replaces_another_file() {
    let computer = Computer::with(&[("OLD", b"1"), ("Taken", b"2")]);
    assert!(computer.run("report 23, fcb", "old taken", "").ends_with("FF "));
    assert_eq!(computer.run("report 23, fcb | report 23, fcb", "old new.txt", ""), "00 FF ");
    assert_eq!(
        (computer.names(), computer.file("Taken")),
        (vec!["Taken".into(), "new.txt".into()], b"2".to_vec())
    );
}

#[test]
fn no_name_can_hold_a_path() {
    for name in [
        "../UP      ",
        "..      /UP",
        "B/IN       ",
        "B\\IN       ",
        "        GIT",
        "A B        ",
        "A\0         ",
    ] {
        let computer = Computer::with(&[("old", b"")]);
        let bytes = name.bytes().map(|byte| byte.to_string()).collect::<Vec<_>>().join(",");
        let source = format!(
            "report 22, named | report 23, renamed | ret | renamed: db 0,\"OLD        \",0,0,0,0 | named: db 0,{bytes} | ds 24,0"
        );
        assert_eq!(computer.run(&source, "", "").matches("FF ").count(), 2, "{name}");
        assert_eq!(computer.names(), ["old"]);
    }
}

#[test]
fn a_protected_drive_refuses_writes_until_it_is_reset() {
    let computer = Computer::new();
    let output =
        computer.run("bdos 28, 0 | report 29, 0 | report 22, fcb | bdos 37, 1 | report 22, fcb", "f", "");
    assert!(output.starts_with("01 warning") && output.ends_with("FF 00 "), "{output}");
}

#[test]
fn the_printer_and_the_punch_add_to_files() {
    let computer = Computer::with(&[("lst.txt", b"a")]);
    assert_eq!(computer.run("bdos 5, 'b' | bdos 4, 'p' | report 3, 0", "", ""), "1A ");
    assert_eq!((computer.file("lst.txt"), computer.file("pun.txt")), (b"ab".to_vec(), b"p".to_vec()));
}
