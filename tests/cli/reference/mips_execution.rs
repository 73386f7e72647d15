//! Seeded random MIPS programs with delay slots, against QEMU. Each instruction's result goes into a log.
//!
//! They leave out what MARS defines otherwise than the hardware; `tests/cases/mips` has MARS's results for that.

use std::fmt::Write;

use fastrand::Rng;

use super::execution::{ENTRY_SIZE, INSTRUCTIONS, POOL_SIZE, compare_logs, float_bits, integer, seeds};
use super::have;
use crate::support::Folder;

/// Registers from here up are the program's own: a temporary, the pools, scratch memory, the log and the link.
const FIRST_RESERVED: u32 = 25;

/// Mnemonics, and their operands as letters. Integers: `d` a destination, `x` a source, `h` one that is halved so
/// that no sum overflows, `n` one that is not 0. Floats: `S` and `D` destinations, `W` one for an integer, `f`, `g`
/// and `w` sources. Numbers: `i` signed, `u` unsigned, `s` a shift, `c` a flag. `1` to `8` are memory at that
/// alignment, and `l` is a label.
const TABLE: &[(&str, &str)] = &[
    ("addu subu and or xor nor slt sltu sllv srlv srav movz movn mul", "dxx"),
    ("add sub", "dhh"),
    ("addi", "dhi"),
    ("addiu slti sltiu", "dxi"),
    ("andi ori xori", "dxu"),
    ("lui", "du"),
    ("sll srl sra", "dxs"),
    ("clz clo", "dx"),
    ("movf movt", "dxc"),
    ("mult multu madd maddu msub msubu", "xx"),
    ("div divu", "xn"),
    ("mthi mtlo", "x"),
    ("lb lbu lwl lwr", "d1"),
    ("lh lhu", "d2"),
    ("lw ll", "d4"),
    ("sb swl swr", "x1"),
    ("sh", "x2"),
    ("sw", "x4"),
    ("lwc1", "W4"),
    ("ldc1", "D8"),
    ("swc1", "f4"),
    ("sdc1", "g8"),
    ("beq bne", "xxl"),
    ("blez bgtz bltz bgez bltzal bgezal", "xl"),
    ("j jal", "l"),
    ("bc1f bc1t", "cl"),
    ("mfc1", "df"),
    ("mtc1", "xW"),
    ("add.s sub.s mul.s div.s", "Sff"),
    ("add.d sub.d mul.d div.d", "Dgg"),
    ("sqrt.s abs.s neg.s mov.s", "Sf"),
    ("sqrt.d abs.d neg.d mov.d", "Dg"),
    ("movf.s movt.s", "Sfc"),
    ("movf.d movt.d", "Dgc"),
    ("movz.s movn.s", "Sfx"),
    ("movz.d movn.d", "Dgx"),
    ("round.w.s trunc.w.s ceil.w.s floor.w.s", "Wf"),
    ("round.w.d trunc.w.d ceil.w.d floor.w.d", "Wg"),
    ("cvt.s.w", "Sw"),
    ("cvt.d.w", "Dw"),
    ("cvt.s.d", "Sg"),
    ("cvt.d.s", "Df"),
    ("c.eq.s c.lt.s c.le.s", "cff"),
    ("c.eq.d c.lt.d c.le.d", "cgg"),
];

/// One instruction, with what loads its sources and logs its results. Returns the instruction's line.
fn add_instruction(text: &mut String, name: &str, letters: &str, random: &mut Rng) -> String {
    let (mut operands, mut fixes, mut log) = (Vec::new(), String::new(), String::new());
    for (index, letter) in (0..).zip(letters.chars()) {
        let (x, pool) = (random.u32(..FIRST_RESERVED), 8 * random.usize(..POOL_SIZE));
        // Each operand has float registers of its own, since a NaN left by another would have other bits on QEMU.
        let (single, double) = (8 * index + random.u32(..8), 8 * index + 2 * random.u32(..4));
        match letter {
            'x' | 'h' | 'n' if random.u32(..4) > 0 => writeln!(text, "lw ${x}, {pool}($26)").unwrap(),
            'f' | 'S' | 'W' => writeln!(text, "lwc1 $f{single}, {pool}($27)").unwrap(),
            'g' | 'D' => writeln!(text, "ldc1 $f{double}, {pool}($28)").unwrap(),
            'w' => writeln!(text, "lwc1 $f{single}, {pool}($26)").unwrap(),
            _ => {}
        }
        match letter {
            'h' => writeln!(fixes, "sra ${x}, ${x}, 1").unwrap(),
            'n' => writeln!(fixes, "movz $25, $26, ${x}\nmovn $25, ${x}, ${x}").unwrap(),
            'd' => log = format!("sw ${x}, 0($30)"),
            'W' => log = format!("swc1 $f{single}, 0($30)"),
            'S' => log = format!("c.eq.s $f{single}, $f{single}\nbc1f 1f\nnop\nswc1 $f{single}, 0($30)"),
            'D' => log = format!("c.eq.d $f{double}, $f{double}\nbc1f 1f\nnop\nsdc1 $f{double}, 0($30)"),
            'c' if name.starts_with("c.") => log = "li $25, 1\nFLAGS".to_owned(),
            'l' => log = "addiu $1, $1, 1\nsw $30, 0($30)\n1: sw $1, 4($30)".to_owned(),
            _ => {}
        }
        let anywhere = random.i32(-0x8000..0x8000);
        let number = random.choice([-0x8000, -1, 0, 0x7fff, anywhere, anywhere]).unwrap();
        operands.push(match letter {
            'd' | 'x' | 'h' => format!("${x}"),
            'n' => "$25".to_owned(),
            'S' | 'W' | 'f' | 'w' => format!("$f{single}"),
            'D' | 'g' => format!("$f{double}"),
            'i' => number.to_string(),
            'u' => (number & 0xffff).to_string(),
            's' => (number & 31).to_string(),
            'c' => format!("FLAG{}", random.u32(..8)),
            'l' => "1f".to_owned(),
            size => format!("{}($29)", random.i32(-32..32) & -(size.to_digit(10).unwrap() as i32)),
        });
    }
    let line = format!("{name} {}", operands.join(", "));
    let log = log.replace("FLAGS", &format!("movf $25, $0, {}\nsw $25, 0($30)", operands[0]));
    let after = match name {
        // On the hardware, `mul` leaves hi and lo undefined.
        "mul" => "mult $26, $27",
        "jal" => "move $1, $31",
        _ => "",
    };
    writeln!(text, "{fixes}{line}\n{after}\n{log}\n1: mfhi $25\nsw $25, 8($30)\nmflo $25\nsw $25, 12($30)")
        .unwrap();
    writeln!(text, "addiu $30, $30, {ENTRY_SIZE}").unwrap();
    line
}

/// The program, and the line of each instruction that it logs.
fn program(random: &mut Rng) -> (String, Vec<String>) {
    let mut text = ".set noreorder\n.set noat\n.data\n".to_owned();
    let mut pool = |name: &str, value: &mut dyn FnMut() -> u64| {
        writeln!(text, "{name}:").unwrap();
        (0..POOL_SIZE).for_each(|_| writeln!(text, ".8byte {:#x}", value()).unwrap());
    };
    pool("integers", &mut || integer(random));
    pool("singles", &mut || float_bits(random, 23, 8));
    // MARS tests the range before it rounds, which tells just below the least integer.
    let is_on_edge = |bits: &u64| (-2_147_483_649.0..-2_147_483_648.0).contains(&f64::from_bits(*bits));
    pool("doubles", &mut || Some(float_bits(random, 52, 11)).filter(|bits| !is_on_edge(bits)).unwrap_or(0));
    pool("scratch", &mut || random.u64(..));
    writeln!(text, "log: .space {}\n.text", ENTRY_SIZE * INSTRUCTIONS).unwrap();
    text += "la $26, integers\nla $27, singles\nla $28, doubles\nla $29, scratch + 64\nla $30, log\nmult $0, $0\n";
    (0..=FIRST_RESERVED).for_each(|number| writeln!(text, "li ${number}, 0").unwrap());

    let all: Vec<_> = TABLE
        .iter()
        .flat_map(|&(names, letters)| names.split(' ').map(move |name| (name, letters)))
        .collect();
    let mut add = |_| {
        let (name, letters) = all[random.usize(..all.len())];
        add_instruction(&mut text, name, letters, random)
    };
    let lines = (0..INSTRUCTIONS).map(&mut add).collect();
    text += "li $4, 1\nla $5, log\nsubu $6, $30, $5\nli $2, WRITE\nsyscall\nli $4, 0\nli $2, EXIT\nsyscall\n";
    (text, lines)
}

#[test]
fn mips_agrees_with_qemu() {
    if !have(&["mipsel-linux-gnu-as", "qemu-mipsel"]) {
        return;
    }
    for seed in seeds(2) {
        let (text, lines) = program(&mut Rng::with_seed(seed));
        let spelled = |words: &[(&str, &str)]| {
            words.iter().fold(text.clone(), |text, (from, to)| text.replace(from, to))
        };
        let folder = Folder::with(spelled(&[("FLAG", ""), ("WRITE", "15"), ("EXIT", "17")]));
        let bare_division = [("\ndiv ", "\ndiv $0, "), ("\ndivu ", "\ndivu $0, ")];
        folder.write(
            "gnu.s",
            spelled(&[&[("FLAG", "$fcc"), ("WRITE", "4004"), ("EXIT", "4001")], &bare_division[..]].concat()),
        );
        folder.write(
            "p.ld",
            "SECTIONS { .text 0x400000 : { *(.text) } .data 0x10010000 : { *(.data) } /DISCARD/ : { *(*) } }",
        );
        folder.tool(
            "mipsel-linux-gnu-as",
            "-mips32 -mfp32 -modd-spreg -mno-fix-loongson3-llsc -G0 gnu.s -o p.o",
        );
        folder.tool("mipsel-linux-gnu-ld", "-T p.ld -e 0x400000 p.o -o p.elf");
        let theirs = folder.tool("qemu-mipsel", "p.elf").bytes;
        compare_logs(&folder.asmlab("run p.s --delay-slots").succeeded().bytes, &theirs, &lines, seed);
    }
}
