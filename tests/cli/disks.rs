//! Images of CP/M's disks, against cpmtools.

use crate::reference::have;
use crate::support::Folder;

/// Copies its first argument to its second, and fails if the disk is full.
const COPY: &str = "
    org 100h
    ld hl,6ch : ld de,to : ld bc,12 : ldir
    ld de,5ch : ld c,15 : call 5
    xor a : ld (7ch),a
    ld de,to : ld c,22 : call 5
next:
    ld de,5ch : ld c,20 : call 5
    or a : ret nz
    ld de,to : ld c,21 : call 5
    or a : jr z,next
    ld de,7 : ld c,108 : jp 5
to: ds 36";

/// Reads the directory's second record through the BIOS, prints its first name, and writes it back with another.
const PATCH: &str = "
    org 100h
    ld c,1 : ld a,9 : call bios
    ld e,(hl) : inc hl : ld d,(hl) : push de
    ld de,9 : add hl,de : ld e,(hl) : inc hl : ld d,(hl)
    ld hl,13 : add hl,de : ld c,(hl) : inc hl : ld b,(hl)
    ld a,10 : call bios
    pop de : ld bc,1 : ld a,16 : call bios
    ld b,h : ld c,l : ld a,11 : call bios
    ld bc,sector : ld a,12 : call bios
    ld a,13 : call bios
    ld a,(sector+1) : ld e,a : ld c,2 : call 5
    ld a,'Z' : ld (sector+1),a
    ld a,14
bios:
    ld hl,(1) : ld l,a : add a,a : add a,l : ld l,a : jp (hl)
sector: ds 128";

fn with_program(name: &str, source: &str) -> Folder {
    let folder = Folder::with(source);
    folder.asmlab(&format!("asm p.s -m cpm -o {name}.com")).succeeded();
    folder
}

fn noise(length: usize) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(1);
    (0..length).map(|_| random.u8(..)).collect()
}

#[test]
fn files_pass_both_ways_in_every_format() {
    if !have(&["cpmls"]) {
        return;
    }
    let formats = "ibm-3740 4mb-hd 8megAltairSIMH simh z80pack-hd mds-sd mds-dd sdcard pcw cf2dd cpcsys cpcdata p112 interak \
                   epsqx10 ibm-8ss alpha osb1sssd osborne1 osborne4 nc200cf kpii kpiv apple-do apple-po microbee40";
    let folder = with_program("copy", COPY);
    let bytes = noise(39 * 1024 + 128);
    folder.write("data", &bytes);
    for format in formats.split(' ') {
        folder.tool("mkfs.cpm", &format!("-f {format} {format}.img"));
        folder.tool("cpmcp", &format!("-f {format} {format}.img data 0:theirs"));
        let cpm = |command: &str| {
            folder.asmlab(&format!("cpm --drive B={format}.img:{format} {command}")).succeeded()
        };
        for command in ["copy b:theirs back", "copy data b:first", "era b:theirs", "ren b:ours=b:first"] {
            assert_eq!(cpm(command).stderr, "", "{format}");
        }
        folder.tool("cpmcp", &format!("-f {format} {format}.img 0:ours out"));
        assert!(folder.read("back") == bytes && folder.read("out") == bytes, "{format}");
        assert_eq!(
            folder.tool("cpmls", &format!("-f {format} {format}.img")).stdout,
            "0:\nours\n",
            "{format}"
        );
        // It finds fault with the dates in the label that its own `mkfs.cpm` writes for CP/M 3.
        let checked = folder.tool("fsck.cpm", &format!("-n -f {format} {format}.img")).stdout;
        assert!(
            !checked.lines().any(|line| line.contains("Error") && !line.contains(" date ")),
            "{format}: {checked}"
        );
    }
}

#[test]
fn the_bios_reaches_the_sectors() {
    if !have(&["cpmls"]) {
        return;
    }
    let folder = with_program("patch", PATCH);
    folder.write("empty", "");
    for format in ["ibm-3740", "4mb-hd", "apple-do"] {
        folder.tool("mkfs.cpm", &format!("-f {format} {format}.img"));
        for name in ["a", "b", "c", "d", "e"] {
            folder.tool("cpmcp", &format!("-f {format} {format}.img empty 0:{name}"));
        }
        let ran = folder
            .asmlab_with_input(&format!("cpm --drive B={format}.img:{format}"), b"dir b:e\npatch\ndir b:z\n");
        assert!(ran.stdout.contains("patch\r\nE") && ran.stdout.contains("B: Z"), "{format}: {ran:?}");
        assert_eq!(folder.tool("cpmls", &format!("-f {format} {format}.img")).stdout, "0:\na\nb\nc\nd\nz\n");
    }
}

#[test]
fn a_run_that_is_cut_short_or_fills_the_disk_leaves_it_sound() {
    if !have(&["cpmls"]) {
        return;
    }
    let folder = with_program("copy", COPY);
    let bytes = noise(250 * 1024);
    folder.write("data", &bytes);
    for (steps, least) in [(700, 1), (3001, 16 * 1024), (1_000_000, 241 * 1024)] {
        let ran =
            folder.asmlab(&format!("cpm --max-steps {steps} --drive B=new.img:ibm-3740 copy data b:part"));
        assert_eq!(ran.status == 7 && ran.stderr.contains("the disk is full"), steps == 1_000_000, "{ran:?}");
        assert!(!folder.tool("fsck.cpm", "-n -f ibm-3740 new.img").stdout.contains("Error"));
        // Debian's cpmtools cannot read this format's last track, even of its own images.
        match steps {
            1_000_000 => folder.asmlab("cpm --drive B=new.img copy b:part out").succeeded(),
            _ => folder.tool("cpmcp", "-f ibm-3740 new.img 0:part out"),
        };
        assert!(bytes.starts_with(&folder.read("out")) && folder.read("out").len() >= least);
    }
}

#[test]
fn what_is_no_sound_image_stays_as_it_is() {
    let folder = with_program("copy", COPY);
    for (contents, format, status, cause) in [
        (noise(128 * 26 * 77), "", 7, "damaged, or its format is not ibm-3740"),
        (noise(300_032), "", 2, "name its format"),
        (b"some notes".to_vec(), "", 2, "not whole sectors"),
        (b"IMD 1.18".to_vec(), "", 2, "ImageDisk"),
        (Vec::new(), ":ibm3740", 2, "did you mean `ibm-3740`"),
    ] {
        folder.write("d.img", &contents);
        folder.asmlab(&format!("cpm --drive B=d.img{format} copy copy.com b:x")).ended(status, cause);
        assert!(folder.read("d.img") == contents, "{cause}");
    }
    folder.asmlab("cpm --drive B=d.img --drive C=./d.img dir").ended(2, "in two drives");
}
