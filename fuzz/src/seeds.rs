//! Good inputs to start from.

use std::fs;
use std::path::Path;
use std::process::Command;

use asmlab_core::image::Format;
use asmlab_core::{AssembleOptions, MemoryLoader, RawFile};
use asmlab_project::Build;
use asmlab_registry::TARGETS;

use super::subjects::{DEBUGGED, Subject, classes, disks, encode};

/// A source is still of use when it is cut to this.
const LONGEST_TEXT: usize = 6000;
const LONGEST_BINARY: usize = 12_000;

/// Compilers with their flags, for several machines and versions of DWARF.
const COMPILERS: [&str; 4] = [
    "riscv64-unknown-elf-gcc -march=rv32imafdc -mabi=ilp32d -mno-relax -g",
    "riscv64-unknown-elf-gcc -march=rv64imafdc -mabi=lp64d -mno-relax -g -O2",
    "mips-linux-gnu-gcc -fno-pic -mno-abicalls -gdwarf-2",
    "mipsel-linux-gnu-gcc -fno-pic -mno-abicalls -gdwarf-4 -O1",
];

const TYPED: [(Subject, &str); 4] = [
    (Subject::Keys, "s@250,left@0+500,click:3:4@900,comma@1"),
    (Subject::Screen, "unit=8 width=512 height=256 base=0x10010000"),
    (Subject::Prompt, "dir *.*\nsave 1 a.com\nren b.com=a.com\ntype b.com\nb x\nuser 1\nera *.*\ny\nb:\n"),
    (
        Subject::Commands,
        "break 3 if pc > 1 + 2\nwatch sp\nstep 9\nnext\nx/4xw sp\nprint (pc << 2) / 3\nset pc = pc\n\
         who pc\nreverse-step\nfinish\nbacktrace\ninfo registers\nlist\ngoto 2\ndelete 1\ncontinue",
    ),
];

/// From the examples and test cases under `repository`, with the images of those that assemble.
pub fn all(repository: &Path) -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    for (subject, text) in TYPED {
        seeds.extend((0..TARGETS.len()).map(|machine| encode(subject, machine, text.as_bytes())));
    }
    let mut paths =
        vec![repository.join("examples"), repository.join("tests/cases"), repository.join("fuzz/seeds")];
    while let Some(path) = paths.pop() {
        if let Ok(entries) = path.read_dir() {
            paths.extend(entries.flatten().map(|entry| entry.path()));
            paths.sort();
        } else if let Ok(bytes) = fs::read(&path) {
            seeds.extend(of_file(&RawFile::new(path.to_string_lossy(), bytes)));
        }
    }
    let typed = b"save 2 a.txt\nsave 200 big.com\nsave 0 none\nuser 1\nsave 3 a.txt\n";
    for format in 0..disks::FORMATS.len() {
        seeds.push(encode(Subject::Disk, format, &disks::patches_after(format, typed)));
    }
    seeds.extend(COMPILERS.iter().filter_map(|compiler| compiled(repository, compiler)));
    for seed in seeds.iter_mut().filter(|seed| Subject::of(seed) != Some(Subject::Elf)) {
        seed.truncate(LONGEST_TEXT);
    }
    seeds
}

/// A program in C with its DWARF, if the compiler is installed.
fn compiled(repository: &Path, compiler: &str) -> Option<Vec<u8>> {
    let (folder, (name, flags)) = (tempfile::tempdir().ok()?, compiler.split_once(' ')?);
    let (made, sources) =
        (folder.path().join("p.elf"), repository.join("tests/programs").canonicalize().ok()?);
    let mut command = Command::new(name);
    command
        .current_dir(&sources)
        .args(flags.split(' '))
        .arg(format!("-fdebug-prefix-map={}=.", sources.display()));
    // With no padding to whole pages.
    command.args("-static -nostdlib -e main -Wl,-n,--defsym=length=square variables.c -o".split(' '));
    command.arg(&made).output().ok()?;
    Some(encode(Subject::Elf, 0, &fs::read(made).ok()?))
}

fn of_file(file: &RawFile) -> Vec<Vec<u8>> {
    let only = |subject| vec![encode(subject, 0, &file.bytes)];
    match file.extension().as_str() {
        "md" => only(Subject::Book),
        "csv" => only(Subject::Roster),
        "class" => vec![
            encode(Subject::Download, 0, &file.bytes),
            encode(Subject::Archive, 0, &classes::zipped(&file.bytes)),
        ],
        "lsp" => only(Subject::Lsp),
        "dap" => {
            let about = |program| encode(Subject::Dap, 0, file.text().replace("PROGRAM", program).as_bytes());
            DEBUGGED.map(about).into()
        }
        "gdb" => (0..4).map(|program| encode(Subject::Gdb, program, &file.bytes)).collect(),
        "txt" => only(Subject::Map),
        "toml" if file.name.ends_with(".test.toml") => only(Subject::Spec),
        "toml" => only(Subject::Project),
        "s" | "mips" | "x68" | "z80" | "asm" | "cardiac" | "gcc" | "ghc" | "lisp" => of_source(file),
        _ => Vec::new(),
    }
}

fn of_source(file: &RawFile) -> Vec<Vec<u8>> {
    let files = std::slice::from_ref(file);
    let name = asmlab_project::detect(files, None).map_or("", |target| target.name());
    let Some(machine) = TARGETS.iter().position(|target| target.name() == name) else { return Vec::new() };
    let mut seeds = vec![encode(Subject::Source, machine, &file.bytes)];
    // A file's own marks may not last, so one of a dialect's cases also names that in its variant.
    let dialects = (1..).zip(TARGETS[machine].facts().dialects);
    for (number, _) in dialects.filter(|(_, it)| file.name.replace("sj-", "sjasmplus").contains(**it)) {
        seeds.push([&[Subject::Source as u8, machine as u8, number << 5], &file.bytes[..]].concat());
    }
    let assembly = TARGETS[machine].assemble(files, &MemoryLoader::default(), &AssembleOptions::default());
    let build =
        Build { target: TARGETS[machine], program: assembly.program, diagnostics: assembly.diagnostics };
    if file.name.contains("examples") && !build.has_errors() {
        let elf = build.to_elf("").ok().filter(|elf| elf.len() < LONGEST_BINARY);
        seeds.extend(elf.map(|elf| encode(Subject::Elf, 0, &elf)));
    }
    let mut program = build.program;
    program.segments.truncate(1);
    for (subject, format) in [
        (Subject::Memory, Format::Binary),
        (Subject::Hex, Format::IntelHex),
        (Subject::Records, Format::SRecords),
    ] {
        let image = format.write(&program, None).ok().filter(|_| !program.segments.is_empty());
        seeds.extend(image.map(|bytes| encode(subject, machine, &bytes)));
    }
    seeds
}
