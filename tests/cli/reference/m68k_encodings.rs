//! Every 68000 instruction, size and addressing mode, against GNU as.

use std::collections::BTreeSet;

use asmlab_core::{AssembleOptions, MemoryLoader, RawFile};

use super::have;
use crate::support::{Folder, finish};

const GNU_AS: &str = "m68k-linux-gnu-as";
const FLAGS: &str = "-m68000 --register-prefix-optional p.s -o p.o";
/// The room that each statement gets.
const SLOT: usize = 16;

const OPERANDS: &str = "d3 a2 (a1) (a4)+ -(a5) -300(a6) (18,a3,d5.w) -7(a0,a1.l) $1234.w $123456.l @(pc) \
    @(pc,d2.l) #5 #100 sr ccr usp";
const WITH_TWO: &str = "abcd add adda addi addq addx and andi asl asr bchg bclr bset btst chk cmp cmpa cmpi \
    cmpm divs divu eor eori exg lea link lsl lsr move movea movem movep moveq muls mulu or ori rol ror roxl \
    roxr sbcd sub suba subi subq subx";
const WITH_ONE: &str = "asl asr lsl lsr rol ror roxl roxr clr ext jmp jsr nbcd neg negx not pea stop swap tas \
    trap tst unlk st sf";
const CONDITIONS: &str = "hi ls cc hs cs lo ne eq vc vs pl mi ge lt gt le";

/// Every combination, valid or not. `@` is the statement's own label.
fn statements() -> Vec<String> {
    let mut all: Vec<String> = "illegal nop reset rte rtr rts trapv".split(' ').map(str::to_owned).collect();
    let conditions = || CONDITIONS.split(' ');
    let sets: Vec<String> = conditions().map(|condition| format!("s{condition}")).collect();
    for size in ["", ".b", ".w", ".l"] {
        for first in OPERANDS.split(' ') {
            let names = WITH_ONE.split(' ').chain(sets.iter().map(String::as_str));
            all.extend(names.map(|name| format!("{name}{size} {first}")));
            for second in OPERANDS.split(' ') {
                all.extend(WITH_TWO.split(' ').map(|name| format!("{name}{size} {first},{second}")));
            }
            all.extend([format!("movem{size} d1-d3/a4,{first}"), format!("movem{size} {first},d0/a5-a6")]);
        }
    }
    for name in conditions().chain(["ra", "sr"]) {
        all.extend([format!("b{name}.s @"), format!("b{name}.w @+300")]);
    }
    all.extend(conditions().chain(["ra", "t", "f"]).map(|name| format!("db{name} d6,@")));
    all.retain(|statement| !is_a_known_difference(statement));
    all
}

/// Where the two dialects differ, and the crate's tests have EASy68K's own bytes.
fn is_a_known_difference(statement: &str) -> bool {
    let (operation, operands) = statement.split_once(' ').unwrap_or((statement, ""));
    let (name, size) = operation.split_once('.').unwrap_or((operation, ""));
    match (name, size) {
        // EASy68K chooses other variants.
        ("adda" | "addi" | "suba" | "subi", _) => operands.starts_with("#5,"),
        ("and" | "or" | "cmp", _) => operands.starts_with('#') && operands.ends_with(",d3"),
        // GNU as takes more than Motorola's manual does.
        ("bchg" | "bclr" | "bset" | "btst", "b" | "l") => (size == "b") == operands.ends_with(",d3"),
        ("movem", _) => operands.contains('#'),
        ("sub" | "subq", "b") => operands == "#5,a2",
        // It takes less.
        ("abcd", "b") | ("exg", "l") | ("jmp" | "jsr", "w") => true,
        ("movep", _) => operands.contains("(a1)"),
        _ => false,
    }
}

/// One line for each statement, in the spelling of GNU as.
fn for_gnu(statements: &[&String]) -> String {
    let line = |(index, statement): (usize, &&String)| {
        let text = statement.replace("$1234.w", "0x1234:w").replace("$123456.l", "0x123456:l");
        let text = text.replace("hs", "cc").replace("lo", "cs");
        format!(".org {}; x{index}: {}\n", index * SLOT, text.replace('@', &format!("x{index}")))
    };
    statements.iter().enumerate().map(line).collect()
}

#[test]
fn every_68000_instruction_is_encoded_or_refused_as_gnu_as_does() {
    if !have(&[GNU_AS]) {
        return;
    }
    let all = statements();
    let folder = Folder::with(for_gnu(&all.iter().collect::<Vec<_>>()));
    let complaints = finish(&mut folder.command(GNU_AS, FLAGS), b"").stderr;
    let refused: BTreeSet<usize> =
        complaints.lines().filter_map(|line| line.split(':').nth(1)?.parse().ok()).collect();
    let valid: Vec<&String> =
        (1..).zip(&all).filter(|(line, _)| !refused.contains(line)).map(|(_, text)| text).collect();
    assert!(valid.len() > 3500, "{}", valid.len());

    folder.write("p.s", for_gnu(&valid));
    folder.tool(GNU_AS, FLAGS);
    folder.tool("m68k-linux-gnu-objcopy", "-O binary p.o theirs.bin");
    let line = |(index, text): (usize, &&String)| {
        format!(" org {}\nx{index} {}\n", index * SLOT, text.replace('@', &format!("x{index}")))
    };
    folder.write("p.x68", valid.iter().enumerate().map(line).collect::<String>() + " end 0\n");
    folder.asmlab("asm p.x68 -o ours.bin").succeeded();
    let (ours, theirs) = (folder.read("ours.bin"), folder.read("theirs.bin"));
    assert_eq!(ours.len(), theirs.len());
    for (statement, (ours, theirs)) in valid.iter().zip(ours.chunks(SLOT).zip(theirs.chunks(SLOT))) {
        assert_eq!(ours, theirs, "{statement}");
    }

    let target = asmlab_registry::named("m68k").unwrap();
    for statement in refused.iter().map(|line| &all[line - 1]) {
        let file = RawFile::new("p.x68", format!("x {}", statement.replace('@', "x")));
        let assembly = target.assemble(&[file], &MemoryLoader::default(), &AssembleOptions::default());
        assert!(assembly.has_errors(), "{statement}");
    }
}

#[test]
fn a_68000_image_is_disassembled_to_a_source_of_itself() {
    let folder = Folder::new();
    let source = " org $1000\ngo lea text,a1\n move.l #14.l,d0\n bsr print\n dbra d1,go\n simhalt\n\
        print trap #15\n rts\ntext dc.b 'Hello, world',0,1\n end go";
    folder.write("p.x68", source);
    folder.asmlab("asm p.x68 -o p.s68").succeeded();
    for input in ["p.s68", "p.x68"] {
        folder.write("again.x68", folder.asmlab(&format!("disasm {input}")).succeeded().stdout);
        folder.asmlab("asm again.x68 -o again.s68").succeeded();
        let flat = |name: &str| {
            folder.asmlab(&format!("asm {name} -o flat.bin")).succeeded();
            folder.read("flat.bin")
        };
        assert_eq!(flat("again.s68"), flat("p.x68"));
    }
}
