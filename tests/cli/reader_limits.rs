//! Files and messages that would cost far more than their size, under a cap on memory and on processor time.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::limits::{CAPS, under};
use crate::support::{EXIT, Folder, Ran};

fn capped(folder: &Folder, arguments: &str) -> Ran {
    // Each thread, and its part of the heap, counts against the cap.
    under(&format!("{CAPS}; export RAYON_NUM_THREADS=1 MALLOC_ARENA_MAX=1"), folder, arguments)
}

/// A file of zeros that takes no room on the disk.
fn write_hollow(folder: &Folder, name: &str, size: u64) {
    std::fs::File::create(folder.path(name)).unwrap().set_len(size).unwrap();
}

fn course() -> Folder {
    let folder = Folder::with(EXIT);
    folder.write(
        "p.test.toml",
        "version=1\ntitle='Lab'\nmachine='riscv32'\nprogram='p.s'\n[[test]]\nstatus=0\n",
    );
    folder.write("class/ada.s", EXIT);
    folder
}

fn stored<'f>(files: impl IntoIterator<Item = (String, &'f [u8])>) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        writer
            .start_file(name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored))
            .unwrap();
        writer.write_all(contents).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn zip_of(name: &str, contents: &[u8]) -> Vec<u8> {
    stored([(name.to_owned(), contents)])
}

/// A zip whose one file unpacks to 2 GB.
fn bomb(name: &str) -> Vec<u8> {
    // After this start of a block, each byte of zeros stands for 1032 of them.
    let start = b"\xed\xc1\x01\x01\0\0\0\x80\x90\xfe\xaf\xee\x08\x0a";
    let mut zip = zip_of(name, &[&start[..], &vec![0; 2_000_000]].concat());
    let entry = zip.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    const DEFLATED: u8 = 8;
    (zip[8], zip[entry + 10]) = (DEFLATED, DEFLATED);
    // The last byte of the size that it claims.
    (zip[25], zip[entry + 27]) = (0x7f, 0x7f);
    zip
}

#[test]
fn a_students_archive_past_a_limit_costs_only_that_student() {
    let folder = course();
    let nested = (0..4).fold(zip_of("p.s", EXIT.as_bytes()), |inner, _| zip_of("in.zip", &inner));
    let cases = [
        ("bomb", bomb("p.s"), "is larger than 4 MiB"),
        ("inner", bomb("in.zip"), "is larger than 64 MiB"),
        ("nested", nested, "lies within 3 other archives"),
        ("many", stored((0..10_001).map(|n| (format!("{n}.s"), &[][..]))), "more than 10000 files"),
        ("deep", zip_of(&("a/".repeat(30_000) + "p.s"), b""), "longer than 1024 bytes"),
    ];
    cases.iter().for_each(|(student, zip, _)| folder.write(&format!("class/{student}.zip"), zip));
    capped(&folder, "grade p.test.toml class").succeeded();
    let gradebook = String::from_utf8(folder.read("grades/gradebook.csv")).unwrap();
    let row = |student: &str| gradebook.lines().find(|row| row.starts_with(&format!("{student},"))).unwrap();
    assert!(row("ada").starts_with("ada,1,1"), "{gradebook}");
    cases.iter().for_each(|(student, _, cause)| assert!(row(student).contains(cause), "{gradebook}"));
}

#[test]
fn a_download_past_a_limit_is_refused() {
    let folder = course();
    for (zip, cause) in [
        (b"PK\x01\x02".repeat(1_000_001), "holds more than 1000000 files and folders"),
        (stored((0..20_001).map(|n| (format!("{n}.s"), &[][..]))), "more than 20000 submissions in all.zip"),
    ] {
        folder.write("all.zip", zip);
        capped(&folder, "grade p.test.toml all.zip").ended(2, cause);
    }
    write_hollow(&folder, "all.zip", 3 << 30);
    capped(&folder, "grade p.test.toml all.zip").ended(2, "larger than 2048 MiB");
}

#[test]
fn a_roster_past_a_limit_is_refused() {
    let (folder, grade) = (course(), "grade p.test.toml class --roster r.csv");
    folder.write("r.csv", format!("Student,ID{}\n{}", ",x".repeat(99_998), "x\n".repeat(100_000)));
    capped(&folder, grade).ended(2, "r.csv:21: the roster has more than 2000000 cells");
    write_hollow(&folder, "r.csv", 17 << 20);
    capped(&folder, grade).ended(2, "r.csv is larger than 16 MiB");
}

#[test]
fn a_project_file_past_a_limit_is_refused() {
    let folder = Folder::with(EXIT);
    let defines: String = (0..5001).map(|n| format!("a{n} ")).collect();
    for (rest, cause) in [
        (format!("program = {}", "[".repeat(50_000)), "recurs"),
        (format!("program = {}", "{a=".repeat(50_000)), "recurs"),
        (format!("{}a = 1", "a.".repeat(50_000)), "recurs"),
        (format!("program = [{}]", "1,".repeat(10 << 20)), "larger than 1 MiB"),
        (format!("program = {:?}", ["p.s"; 1001]), "at most 1000 files"),
        (format!("defines = {:?}", Vec::from_iter(defines.split_whitespace())), "more than 5000 values"),
    ] {
        folder.write("asmlab.toml", format!("version = 1\n{rest}\n"));
        let ran = capped(&folder, "asm").ended(65, cause);
        assert!(ran.stderr.contains("asmlab.toml") && ran.stderr.len() < 2000, "{:.500}", ran.stderr);
    }
}

#[test]
fn a_spec_of_too_many_values_is_refused() {
    let folder = course();
    folder.write(
        "p.test.toml",
        format!("version = 1\n[[test]]\ninput = [\n{}]", "1,1,1,1,1,\n".repeat(2 << 20)),
    );
    capped(&folder, "test p.test.toml").ended(65, "more than 2000000 words, numbers and signs");
}

#[test]
fn a_disk_image_past_the_size_of_its_format_is_refused() {
    let folder = Folder::new();
    write_hollow(&folder, "a.img", 3 << 30);
    capped(&folder, "cpm --drive A=a.img dir").ended(2, "a disk in the format ibm-3740 has 256256");
}

/// A program for RV32 that ends with status 7. It claims so much memory, and each section claims its size.
fn elf(memory: u32, sections: &[(&str, &[u8], usize)]) -> Vec<u8> {
    let words = |words: &[u32]| Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()));
    let (start, code) = (0x10000, words(&[0x0070_0513, 0x05d0_0893, 0x73]));
    let names: String = sections.iter().map(|(name, ..)| format!("\0{name}")).chain(["\0".into()]).collect();
    let (mut body, mut headers) = (code, vec![0; 40]);
    for (name, bytes, size) in [&[("", names.as_bytes(), names.len())], sections].concat() {
        let (name, offset) = (names.find(name).unwrap() as u32, 84 + body.len() as u32);
        headers.extend(words(&[name, 1, 0, 0, offset, size as u32, 0, 0, 1, 0]));
        body.extend(bytes);
    }
    body.resize(body.len().next_multiple_of(4), 0);
    let (table, count) = (84 + body.len() as u32, sections.len() as u32 + 2);
    let header =
        words(&[243 << 16 | 2, 1, start, 52, table, 0, 32 << 16 | 52, 40 << 16 | 1, 1 << 16 | count]);
    let load = words(&[1, 84, start, start, 12, memory, 7, 4]);
    [&b"\x7fELF\x01\x01\x01\0\0\0\0\0\0\0\0\0"[..], &header, &load, &body, &headers].concat()
}

#[test]
fn an_elf_file_gets_no_more_than_it_holds() {
    let folder = Folder::new();
    // Each of the units starts at another place in one long table of abbreviations.
    let abbreviation = |n: u32| [n as u8 | 0x80, (n >> 7) as u8 | 0x80, (n >> 14) as u8, 0x11, 0, 0, 0];
    let table = Vec::from_iter((1..=40_000).flat_map(abbreviation));
    let unit =
        |n: u32| [&[10, 0, 0, 0, 4, 0], &(7 * n).to_le_bytes()[..], &[4], &abbreviation(n + 1)[..3]].concat();
    let units = Vec::from_iter((0..8000).flat_map(unit));
    let dwarf = [(".debug_abbrev", &table[..], table.len()), (".debug_info", &units[..], units.len())];
    for (file, status, cause) in [
        (elf(12, &dwarf), 7, ""),
        (elf(3 << 30, &[]), 2, "MiB"),
        (elf(u32::MAX, &[]), 2, "goes past 4 GiB"),
        (elf(12, &[(".debug_info", b"", 3 << 30)]), 2, "a section does not fit in it"),
    ] {
        folder.write("p.elf", file);
        capped(&folder, "run p.elf").ended(status, cause);
    }
}

#[test]
fn an_editors_message_past_a_limit_is_refused_and_the_next_is_answered() {
    let folder = Folder::new();
    let framed = |body: &str| format!("Content-Length: {}\r\n\r\n{body}", body.len());
    let first =
        r#"{"id":1,"method":"initialize","params":{},"seq":1,"type":"request","command":"initialize"}"#;
    let bad = [
        ("Content-Length: 99999999999\r\n\r\n".to_owned(), "at most 128 MiB"),
        (framed(&format!("[{}0]", "0,".repeat(1_000_000))), "more than 1000000 values"),
        (framed(&"[".repeat(100_000)), "recursion limit"),
        // Marks in a string are no values.
        (framed(&format!(r#""\"{}"#, ",".repeat(1_000_001))), "EOF while parsing a string"),
    ];
    // The last header has a line that goes on and on.
    folder
        .write("in", bad.iter().map(|it| &*it.0).collect::<String>() + &"x".repeat(1 << 20) + &framed(first));
    for (server, answer) in [("lsp", "hoverProvider"), ("dap", "supportsStepBack")] {
        let said = capped(&folder, &format!("{server} < in")).succeeded().stdout;
        assert!(bad.iter().all(|(_, cause)| said.contains(cause)) && said.contains(answer), "{said:.2000}");
    }
}

#[test]
fn an_endless_packet_from_gdb_ends_the_connection() {
    let folder = Folder::with(EXIT);
    folder.write("in", "$");
    std::fs::File::options().write(true).open(folder.path("in")).unwrap().set_len(3 << 30).unwrap();
    capped(&folder, "debug p.s --gdb stdio < in").ended(2, "not in gdb's remote protocol");
}
