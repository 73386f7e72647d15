//! Programs whose results were recorded from the reference tools.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{ASMLAB, Folder, finish, in_repository, skip};

/// The cases that record results which only `--strict` reproduces.
const WITH_ACCIDENTS: [&str; 2] = ["alignment_rules.s", "integer_semantics.s"];

fn sources(folder: &Path, kind: &str) -> Vec<PathBuf> {
    let paths = folder
        .read_dir()
        .unwrap_or_else(|error| panic!("{}: {error}", folder.display()))
        .map(|entry| entry.unwrap().path());
    let sources: Vec<PathBuf> =
        paths.filter(|path| path.extension().is_some_and(|extension| extension == kind)).collect();
    assert!(!sources.is_empty(), "no cases in {}", folder.display());
    sources
}

fn check_outputs(folder: &Path) {
    for source in sources(folder, "s") {
        let input = fs::read(source.with_extension("in")).unwrap_or_default();
        let expected = fs::read_to_string(source.with_extension("out")).unwrap();
        let has_accidents = WITH_ACCIDENTS.iter().any(|name| source.ends_with(name));
        // Without `--strict`, a string is stored in UTF-8 whatever the file's encoding.
        let is_recoded = source.ends_with("latin1_and_kernel_data.s");
        for flags in ["--strict", ""].into_iter().take(if is_recoded { 1 } else { 2 }) {
            let ran = Folder::with(fs::read(&source).unwrap())
                .asmlab_with_input(&format!("run p.s {flags}"), &input);
            if has_accidents && flags.is_empty() {
                // Only the line of the comparison that MARS reverses may differ.
                let differing =
                    ran.stdout.lines().zip(expected.lines()).filter(|(ours, theirs)| ours != theirs);
                let is_mended = differing.map(|(ours, _)| ours.starts_with("bgt $t1, 0x7fffffff")).eq([true]);
                assert!(ran.status == 65 || is_mended, "{}", source.display());
                continue;
            }
            assert_eq!(
                (ran.status, &ran.stdout),
                (0, &expected),
                "{} {flags}\n{}",
                source.display(),
                ran.stderr
            );
        }
    }
}

#[test]
fn programs_print_what_rars_prints() {
    check_outputs(&in_repository("tests/cases/riscv"));
}

#[test]
fn programs_print_what_mars_prints() {
    check_outputs(&in_repository("tests/cases/mips"));
}

fn check_cpm_outputs(folder: &Path) {
    for source in sources(folder, "z80") {
        let (input, drive) = (fs::read(source.with_extension("in")).unwrap_or_default(), Folder::new());
        let ran = finish(drive.command(ASMLAB, "run").arg(&source), &input).succeeded();
        let expected = fs::read_to_string(source.with_extension("out")).unwrap();
        assert_eq!(
            (ran.stdout.replace('\r', ""), ran.stderr),
            (expected, String::new()),
            "{}",
            source.display()
        );
    }
}

#[test]
fn cpm_programs_print_what_runcpm_prints() {
    check_cpm_outputs(&in_repository("tests/cases/cpm"));
}

#[test]
fn the_z80_benchmarks_print_their_checksums() {
    check_cpm_outputs(&in_repository("bench/z80"));
}

/// Each case must also print the same as a deck, and as its own disassembly.
fn check_cardiac_outputs(cases: &Path) {
    for source in [sources(cases, "cardiac"), sources(cases, "deck")].concat() {
        let (input, folder) = (fs::read(source.with_extension("in")).unwrap_or_default(), Folder::new());
        let expected = fs::read_to_string(source.with_extension("out")).unwrap();
        let ran = finish(folder.command(ASMLAB, "run").arg(&source), &input);
        let status = if source.ends_with("no_halt.cardiac") { 70 } else { 0 };
        assert_eq!((ran.status, &ran.stdout), (status, &expected), "{}\n{}", source.display(), ran.stderr);
        assert!(!ran.stderr.contains("warning"), "{}", ran.stderr);

        finish(folder.command(ASMLAB, "asm -o p.deck").arg(&source), b"").succeeded();
        folder.write("p.cardiac", finish(folder.command(ASMLAB, "disasm").arg(&source), b"").stdout);
        for converted in ["p.deck", "p.cardiac"] {
            let ran = folder.asmlab_with_input(&format!("run {converted}"), &input);
            assert_eq!(ran.stdout, expected, "{} as {converted}\n{}", source.display(), ran.stderr);
        }
    }
}

#[test]
fn the_outside_conformance_cases_match() {
    match std::env::var_os("ASMLAB_CONFORMANCE") {
        Some(folder) => {
            check_outputs(&Path::new(&folder).join("cases/riscv"));
            check_outputs(&Path::new(&folder).join("cases/mips"));
            check_cpm_outputs(&Path::new(&folder).join("cases/cpm"));
            check_cardiac_outputs(&Path::new(&folder).join("cases/cardiac"));
        }
        None => skip("ASMLAB_CONFORMANCE does not name a folder of outside cases"),
    }
}

/// Compares the image that these flags make of a source with the dump that has its name and this extension.
fn check_dump(source: &Path, flags: &str, extension: &str) {
    let folder = Folder::with(fs::read(source).unwrap());
    folder.asmlab(&format!("asm p.s --strict {flags} -o p.bin")).succeeded();
    let ours: Vec<String> = folder
        .read("p.bin")
        .as_chunks()
        .0
        .iter()
        .map(|&word| format!("{:08x}", u32::from_le_bytes(word)))
        .collect();
    let dump = fs::read_to_string(source.with_extension(extension)).unwrap();
    for (index, (ours, theirs)) in ours.iter().zip(dump.lines()).enumerate() {
        assert_eq!(ours, theirs, "word {index} of {} {flags}", source.display());
    }
    assert_eq!(ours.len(), dump.lines().count());
}

#[test]
fn every_instruction_form_assembles_as_in_rars() {
    for source in sources(&in_repository("tests/cases/riscv-dumps"), "s") {
        let machine = if source.ends_with("rv64.s") { "riscv64" } else { "riscv32" };
        check_dump(&source, &format!("-m {machine} --section text"), "text");
    }
}

#[test]
fn every_instruction_form_and_directive_assembles_as_in_mars() {
    let [forms, data] =
        ["forms", "data"].map(|name| in_repository(&format!("tests/cases/mips-dumps/{name}.s")));
    check_dump(&forms, "--section text", "text");
    check_dump(&forms, "--section text --delay-slots", "delayed");
    check_dump(&data, "--section text", "text");
    check_dump(&data, "--section data", "data");
}

fn check_benchmarks(machine: &str, size: &str) {
    let programs = in_repository(&format!("bench/{machine}"));
    let table: toml::Table = fs::read_to_string(programs.join("programs.toml")).unwrap().parse().unwrap();
    assert_eq!(table.len(), sources(&programs, "s").len());
    for (name, runs) in table.into_iter().filter(|(name, _)| (name.as_str(), size) != ("compiled", "small")) {
        let number = |key: &str| runs[size][key].as_integer().unwrap();
        let folder = Folder::with(fs::read(programs.join(format!("{name}.s"))).unwrap());
        let ran = folder
            .asmlab_with_input("run p.s --report r.json", format!("{}\n", number("n")).as_bytes())
            .succeeded();
        assert_eq!(ran.stdout, format!("{}\n", number("output")), "{name}");
        assert_eq!(folder.json("r.json")["steps"], number("steps"), "{name}");
    }
}

#[test]
fn benchmarks_give_the_recorded_outputs_and_counts_on_small_inputs() {
    check_benchmarks("riscv", "small");
    check_benchmarks("mips", "small");
}

#[test]
fn benchmarks_give_the_recorded_outputs_and_counts_on_large_inputs() {
    check_benchmarks("riscv", "large");
}
