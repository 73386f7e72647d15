//! The Z80 and the 8080 under `asmlab run`.

use crate::support::Folder;

fn folder_with(source: &str) -> Folder {
    let folder = Folder::new();
    folder.write("p.z80", source);
    folder
}

#[test]
fn port_1_prints_and_the_report_counts_t_states() {
    let folder = folder_with("ld a,'x'\nout (1),a\nout (2),a\nin a,(1)\nhalt");
    for (machine, cycles) in [("z80", 7 + 11 + 11 + 11 + 4), ("8080", 7 + 10 + 10 + 10 + 7)] {
        assert_eq!(folder.asmlab(&format!("run p.z80 -m {machine} --report r.json")).succeeded().stdout, "x");
        let report = folder.json("r.json");
        assert_eq!([&report["machine"], &report["stop"]], [machine, "halt"]);
        assert_eq!([&report["steps"], &report["cycles"]], [5, cycles]);
        assert_eq!([&report["registers"]["a"], &report["registers"]["sp"]], [0xff, 0xdff0]);
    }
}

#[test]
fn a_program_that_starts_at_100h_runs_under_cpm() {
    let print = "ld e,'!'\nld c,2\ncall 5\nret";
    let folder = folder_with(&format!("org 100h\n{print}"));
    folder.write("bare.asm", print);
    folder.asmlab("asm p.z80 -o P.COM").succeeded();
    for arguments in ["p.z80", "p.z80 -m 8080", "P.COM", "P.COM -m 8080", "bare.asm -m cpm"] {
        assert_eq!(folder.asmlab(&format!("run {arguments}")).succeeded().stdout, "!");
    }
}

#[test]
fn a_halt_waits_for_the_timer_while_interrupts_are_enabled() {
    let source = "ld b,3\nim 1\nmore: ei\nhalt\ndjnz more\nhalt\norg 38h\nld a,'t'\nout (1),a\nreti";
    let folder = folder_with(source);
    assert_eq!(folder.asmlab("run p.z80").succeeded().stdout, "");
    assert_eq!(folder.asmlab("run p.z80 --interrupts 50 --report r.json").succeeded().stdout, "ttt");
    // The third interrupt comes after 60 ms at 4 MHz, within the 4 T-states of one round of the halt.
    let after_interrupt = 13 + 7 + 11 + 14 + 8 + 4;
    let late = folder.json("r.json")["cycles"].as_u64().unwrap() - 240_000 - after_interrupt;
    assert!(late < 4, "{late}");
}
