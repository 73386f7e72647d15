//! Every Z80 instruction, as we spell it, through other assemblers.

use super::have;
use crate::support::Folder;

/// Writes every opcode of every page to `all.bin`, and its disassembly to `all.z80`.
fn every_opcode() -> (Folder, String) {
    let prefixes: [&[u8]; 7] =
        [&[], &[0xcb], &[0xed], &[0xdd], &[0xfd], &[0xdd, 0xcb, 0x85], &[0xfd, 0xcb, 0x05]];
    // Each is followed by bytes that serve as operands or else as instructions.
    let page = |prefix: &[u8]| {
        (0..=255).flat_map(|opcode| [prefix, &[opcode, 0x05, 0x92, 0x00]].concat()).collect::<Vec<u8>>()
    };
    let folder = Folder::new();
    folder.write("all.bin", prefixes.map(page).concat());
    let text = folder.asmlab("disasm all.bin -m z80").succeeded().stdout;
    folder.write("all.z80", &text);
    (folder, text)
}

#[test]
fn gnu_as_agrees_on_every_instruction() {
    if !have(&["z80-unknown-coff-as"]) {
        return;
    }
    let (folder, text) = every_opcode();
    folder.tool("z80-unknown-coff-as", "-march=z80+full all.z80 -o all.o");
    folder.tool("z80-unknown-coff-objcopy", "-O binary all.o theirs.bin");
    assert!(folder.read("theirs.bin") == folder.read("all.bin"));
    // What is left as data proves nothing, so it must be only what has another encoding or none.
    let spelled = |prefix: &str| {
        let lines = text.lines().filter(|line| !line.trim_start().starts_with("db"));
        let encodings = lines.filter_map(|line| line.split_once("; ")?.1.get(6..));
        encodings
            .filter(|encoding| encoding.starts_with(prefix))
            .collect::<std::collections::BTreeSet<_>>()
            .len()
    };
    assert_eq!(
        [spelled("cb"), spelled("ed"), spelled("dd cb 85"), spelled("dd") - spelled("dd cb")],
        [256, 58, 200, 85]
    );
}

#[test]
fn pasmo_agrees_on_every_instruction_that_it_has() {
    if !have(&["pasmo"]) {
        return;
    }
    let (folder, text) = every_opcode();
    let pasmo_lacks = |line: &str| {
        line.contains("in f,") || line.contains("(c),0") || (line.contains("d cb ") && line.contains("),"))
    };
    let source: String =
        text.lines().flat_map(|line| [if pasmo_lacks(line) { "" } else { line }, "\n"]).collect();
    folder.write("some.z80", source);
    folder.tool("pasmo", "some.z80 theirs.bin");
    folder.asmlab("asm some.z80 -o ours.bin").succeeded();
    assert!(folder.read("theirs.bin") == folder.read("ours.bin"));
}
