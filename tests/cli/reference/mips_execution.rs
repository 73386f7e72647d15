//! Seeded random MIPS programs with delay slots, against QEMU. Each instruction's result goes into a log.
//!
//! As sources they leave out what MARS defines otherwise than the hardware; `tests/cases/mips` has MARS's results for
//! that. As executables, in both byte orders, they also log NaNs and `fcsr`, under all rounding modes.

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
/// alignment, `X` is an index and a base, `b` is a position and a size, and `l` is a label.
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
    (
        "c.f.s c.un.s c.ueq.s c.olt.s c.ult.s c.ole.s c.ule.s c.sf.s c.ngle.s c.seq.s c.ngl.s c.nge.s c.ngt.s",
        "cff",
    ),
    (
        "c.f.d c.un.d c.ueq.d c.olt.d c.ult.d c.ole.d c.ule.d c.sf.d c.ngle.d c.seq.d c.ngl.d c.nge.d c.ngt.d",
        "cgg",
    ),
    ("rotr", "dxs"),
    ("rotrv", "dxx"),
    ("wsbh seb seh", "dx"),
    ("ext ins", "dxb"),
    ("beql bnel", "xxl"),
    ("blezl bgtzl bltzl bgezl bltzall bgezall", "xl"),
    ("bc1fl bc1tl", "cl"),
    ("mfhc1", "dg"),
    ("mthc1", "xD"),
    ("lwxc1", "WX"),
    ("ldxc1", "DX"),
    ("swxc1", "fX"),
    ("sdxc1", "gX"),
    ("recip.s rsqrt.s", "Sf"),
    ("recip.d rsqrt.d", "Dg"),
    ("madd.s msub.s nmadd.s nmsub.s", "Sfff"),
    ("madd.d msub.d nmadd.d nmsub.d", "Dggg"),
    ("sync ehb ssnop", ""),
];
const ONLY_IN_EXECUTABLES: &[(&str, &str)] =
    &[("cvt.w.s", "Wf"), ("cvt.w.d", "Wg"), ("rdhwr", "dt"), ("cfc1", "dr")];

/// One instruction, with what loads its sources and logs its results. Returns the instruction's line.
fn add_instruction(
    text: &mut String,
    name: &str,
    letters: &str,
    is_executable: bool,
    random: &mut Rng,
) -> String {
    let (mut operands, mut fixes, mut log) = (Vec::new(), String::new(), String::new());
    // With the inexact flag up and the usual rounding, the host computes.
    let control = [4, 4, 0, random.u32(..8)][random.usize(..4)];
    if is_executable {
        writeln!(
            text,
            "ctc1 $0, $26\ncfc1 $25, $31\nins $25, $0, 0, 7\nori $25, $25, {control}\nctc1 $25, $31"
        )
        .unwrap();
    }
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
            'X' => writeln!(fixes, "li $25, {}", 8 * random.i32(-4..4)).unwrap(),
            'S' if is_executable => log = format!("swc1 $f{single}, 0($30)"),
            'D' if is_executable => log = format!("sdc1 $f{double}, 0($30)"),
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
            'X' => "$25($29)".to_owned(),
            'b' => format!("{}, {}", number & 31, random.i32(1..=32 - (number & 31))),
            't' => "$29".to_owned(),
            'r' => format!("${}", random.choice([25, 26, 28, 31]).unwrap()),
            size => format!("{}($29)", random.i32(-32..32) & -(size.to_digit(10).unwrap() as i32)),
        });
    }
    let line = format!("{name} {}", operands.join(", "));
    let log = log.replace(
        "FLAGS",
        &format!("movf $25, $0, {}\nsw $25, 0($30)", operands.first().map_or("", |flag| flag)),
    );
    let after = match name {
        // On the hardware, `mul` leaves hi and lo undefined.
        "mul" => "mult $26, $27",
        "jal" => "move $1, $31",
        "bltzal" | "bgezal" | "bltzall" | "bgezall" if is_executable => "move $1, $31",
        _ if is_executable && name.contains('.') => "cfc1 $25, $31\nandi $25, $25, 0xfff\nmthi $25",
        _ => "",
    };
    writeln!(text, "{fixes}{line}\n{after}\n{log}\n1: mfhi $25\nsw $25, 8($30)\nmflo $25\nsw $25, 12($30)")
        .unwrap();
    writeln!(text, "addiu $30, $30, {ENTRY_SIZE}").unwrap();
    line
}

/// The program, and the line of each instruction that it logs.
fn program(is_executable: bool, [length, rounds]: [usize; 2], random: &mut Rng) -> (String, Vec<String>) {
    let mut text = ".set noreorder\n.set noat\n.data\n".to_owned();
    let mut pool = |name: &str, value: &mut dyn FnMut() -> u64| {
        writeln!(text, "{name}:").unwrap();
        (0..POOL_SIZE).for_each(|_| writeln!(text, ".8byte {:#x}", value()).unwrap());
    };
    pool("integers", &mut || integer(random));
    pool("singles", &mut || float_bits(random, 23, 8));
    // MARS tests the range before it rounds, which tells just below the least integer.
    let is_on_edge =
        |bits: &u64| !is_executable && (-2_147_483_649.0..-2_147_483_648.0).contains(&f64::from_bits(*bits));
    pool("doubles", &mut || Some(float_bits(random, 52, 11)).filter(|bits| !is_on_edge(bits)).unwrap_or(0));
    pool("scratch", &mut || random.u64(..));
    writeln!(text, "rounds: .word {rounds}, 0\nlog: .space {}\n.text", ENTRY_SIZE * length).unwrap();
    if is_executable {
        text += "li $4, 0x1234\nli $2, 4283\nsyscall\n";
    }
    text += "la $26, integers\nla $27, singles\nla $28, doubles\nla $29, scratch + 64\nmult $0, $0\n";
    (0..=FIRST_RESERVED).for_each(|number| writeln!(text, "li ${number}, 0").unwrap());
    // Only code that runs again is translated.
    text += "again: la $30, log\nli $1, 0\n";

    let all: Vec<_> = TABLE
        .iter()
        .chain(if is_executable { ONLY_IN_EXECUTABLES } else { &[] })
        .flat_map(|&(names, letters)| names.split(' ').map(move |name| (name, letters)))
        .collect();
    let mut add = |_| {
        let (name, letters) = all[random.usize(..all.len())];
        add_instruction(&mut text, name, letters, is_executable, random)
    };
    let lines = (0..length).map(&mut add).collect();
    text += "la $25, rounds\nlw $4, ($25)\naddiu $4, $4, -1\nsw $4, ($25)\nbeqz $4, 1f\nnop\nj again\nnop\n";
    text +=
        "1: li $4, 1\nla $5, log\nsubu $6, $30, $5\nli $2, WRITE\nsyscall\nli $4, 0\nli $2, EXIT\nsyscall\n";
    (text, lines)
}

fn spelled(text: &str, words: &[(&str, &str)]) -> String {
    words.iter().fold(text.to_owned(), |text, (from, to)| text.replace(from, to))
}

/// Makes `p.elf`, and gives what it writes on QEMU.
fn on_qemu(folder: &Folder, text: &str, machine: &str) -> Vec<u8> {
    let bare_division = [("\ndiv ", "\ndiv $0, "), ("\ndivu ", "\ndivu $0, ")];
    let text = spelled(text, &bare_division);
    folder.write("gnu.s", spelled(&text, &[("FLAG", "$fcc"), ("WRITE", "4004"), ("EXIT", "4001")]));
    folder.write(
        "p.ld",
        "SECTIONS { .text 0x400000 : { *(.text) } .data 0x10010000 : { *(.data) } /DISCARD/ : { *(*) } }",
    );
    let order = if machine == "mips" { "-EB" } else { "-EL" };
    let flags = "-mips32r2 -mfp32 -modd-spreg -mno-fix-loongson3-llsc -G0";
    folder.tool("mipsel-linux-gnu-as", &format!("{order} {flags} gnu.s -o p.o"));
    folder.tool("mipsel-linux-gnu-ld", &format!("{order} -T p.ld -e 0x400000 p.o -o p.elf"));
    folder.tool(&format!("qemu-{machine}"), "p.elf").bytes
}

#[test]
fn mips_agrees_with_qemu() {
    for seed in seeds(2).filter(|_| have(&["mipsel-linux-gnu-as", "qemu-mipsel"])) {
        let (text, lines) = program(false, [INSTRUCTIONS, 1], &mut Rng::with_seed(seed));
        let folder = Folder::with(spelled(&text, &[("FLAG", ""), ("WRITE", "15"), ("EXIT", "17")]));
        let theirs = on_qemu(&folder, &text, "mipsel");
        compare_logs(&folder.asmlab("run p.s --delay-slots").succeeded().bytes, &theirs, &lines, seed);
    }
}

#[test]
fn mips_executables_agree_with_qemu_in_both_byte_orders() {
    for seed in seeds(2).filter(|_| have(&["mipsel-linux-gnu-as", "qemu-mips", "qemu-mipsel"])) {
        let ((text, lines), folder) =
            (program(true, [INSTRUCTIONS, 1], &mut Rng::with_seed(seed)), Folder::new());
        let theirs = on_qemu(&folder, &text, ["mips", "mipsel"][seed as usize % 2]);
        compare_logs(&folder.asmlab("run p.elf").succeeded().bytes, &theirs, &lines, seed);
    }
}

#[test]
#[cfg(feature = "translate")]
fn translated_mips_executables_agree_with_qemu() {
    use asmlab_core::{AssembleOptions, BootOptions, Engine, MemoryLoader, RawFile};
    use asmlab_project::{Project, Settings};
    use asmlab_session::{MemoryFiles, QueueHost, Session};

    for seed in seeds(2).filter(|_| have(&["mipsel-linux-gnu-as", "qemu-mips", "qemu-mipsel"])) {
        let ((text, lines), folder) = (program(true, [100, 20], &mut Rng::with_seed(seed)), Folder::new());
        let theirs = on_qemu(&folder, &text, ["mips", "mipsel"][seed as usize % 2]);
        let files = [RawFile::new("p.elf", folder.read("p.elf"))];
        let project =
            Project { files: &files, loader: &MemoryLoader::default(), settings: &Settings::default() };
        let build = project.build(AssembleOptions::default()).map_err(|refusal| refusal.cause).unwrap();
        let options = BootOptions { engine: Engine::Eager, ..BootOptions::default() };
        let host = QueueHost::new(0, Box::new(MemoryFiles::default()));
        let (_, ours) = Session::boot(build.target, build.program.into(), &options, host).unwrap().finished();
        assert_eq!(ours.len(), theirs.len());
        for ((ours, theirs), line) in ours.chunks(ENTRY_SIZE).zip(theirs.chunks(ENTRY_SIZE)).zip(lines) {
            assert_eq!(ours, theirs, "seed {seed}: {line}");
        }
    }
}
