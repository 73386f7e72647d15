//! Good inputs to start from.

use std::fs;
use std::path::Path;

use asmlab_core::image::Format;
use asmlab_core::{AssembleOptions, MemoryLoader, RawFile};
use asmlab_registry::TARGETS;

use super::subjects::{Subject, encode};

const LONGEST: usize = 6000;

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
    let mut paths = vec![repository.join("examples"), repository.join("tests/cases")];
    while let Some(path) = paths.pop() {
        if let Ok(entries) = path.read_dir() {
            paths.extend(entries.flatten().map(|entry| entry.path()));
            paths.sort();
        } else if let Ok(bytes) = fs::read(&path) {
            seeds.extend(of_file(&RawFile::new(path.to_string_lossy(), bytes)));
        }
    }
    seeds.iter_mut().for_each(|seed| seed.truncate(LONGEST));
    seeds
}

fn of_file(file: &RawFile) -> Vec<Vec<u8>> {
    let only = |subject| vec![encode(subject, 0, &file.bytes)];
    match file.extension().as_str() {
        "md" => only(Subject::Book),
        "txt" => only(Subject::Map),
        "toml" if file.name.ends_with(".test.toml") => only(Subject::Spec),
        "s" | "mips" | "x68" | "z80" | "asm" | "cardiac" | "gcc" | "ghc" | "lisp" => of_source(file),
        _ => Vec::new(),
    }
}

fn of_source(file: &RawFile) -> Vec<Vec<u8>> {
    let files = std::slice::from_ref(file);
    let name = asmlab_project::detect(files, None).map_or("", |target| target.name());
    let Some(machine) = TARGETS.iter().position(|target| target.name() == name) else { return Vec::new() };
    let mut seeds = vec![encode(Subject::Source, machine, &file.bytes)];
    let mut program =
        TARGETS[machine].assemble(files, &MemoryLoader::default(), &AssembleOptions::default()).program;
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
