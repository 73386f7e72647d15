//! What the assembler's tests share.

pub use asmlab_boards::{I8080, Z80};
use asmlab_core::image::Format;
use asmlab_core::{AssembleOptions, Assembly, Colour, MemoryLoader, RawFile, Target};

pub fn options(dialect: &str) -> AssembleOptions {
    AssembleOptions {
        dialect: (!dialect.is_empty()).then(|| dialect.to_owned()),
        ..AssembleOptions::default()
    }
}

/// Assembles and links sources, which may include `defs.lib` and `three.bin`.
pub fn link(board: &dyn Target, sources: &[&str], options: &AssembleOptions) -> Assembly {
    let mut loader = MemoryLoader::default();
    loader.insert(RawFile::new("defs.lib", "five equ 5\n"));
    loader.insert(RawFile::new("three.bin", [0x80, 0x0d, 0x1a]));
    let files: Vec<RawFile> =
        (1..).zip(sources).map(|(number, source)| RawFile::new(format!("p{number}.asm"), *source)).collect();
    board.assemble(&files, &loader, options)
}

pub fn assemble(source: &str) -> Assembly {
    link(&Z80, &[source], &options(""))
}

pub fn messages(assembly: &Assembly) -> String {
    let rendered =
        assembly.diagnostics.iter().map(|problem| problem.render(&assembly.program.sources, Colour::Off));
    rendered.collect::<Vec<_>>().join("\n\n")
}

#[track_caller]
pub fn bytes(assembly: &Assembly) -> Vec<u8> {
    assert!(!assembly.has_errors(), "{}", messages(assembly));
    Format::Binary.write(&assembly.program, None).unwrap()
}

#[track_caller]
pub fn hex(assembly: &Assembly) -> String {
    bytes(assembly).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Each source gives its bytes, with no warning.
#[track_caller]
pub fn assert_bytes(dialect: &str, cases: &[(&str, &str)]) {
    for (source, expected) in cases {
        let assembly = link(&Z80, &[source], &options(dialect));
        assert_eq!(messages(&assembly), "", "{source}");
        assert_eq!(hex(&assembly), expected.replace(' ', ""), "{source}");
    }
}
