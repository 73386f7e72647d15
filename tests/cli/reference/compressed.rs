//! Compressed instructions, against GNU's assembler and disassembler, and in the random programs for QEMU.

use std::fmt::Write;

use fastrand::Rng;

use super::encodings::first_difference;
use super::execution::{ENTRY_SIZE, POOL_SIZE};
use super::{GNU_AS, have, link_with_gnu};
use crate::support::Folder;

/// In the operands, `R` is a register from x8 to x15 and `A` another, `F` is such a float register, and `N` a number
/// that is a multiple of the step within the bounds, and not 0. `*` stands for `d` and, on RV32, for `w` too.
const FORMS: &[(&str, &str, [i32; 3])] = &[
    ("c.addi c.li c.andi", "R, N", [-32, 31, 1]),
    ("c.slli c.srli c.srai c.lui", "R, N", [1, 31, 1]),
    ("c.lui", "R, N", [0xf_ffe0, 0xf_ffff, 1]),
    ("c.mv c.add c.sub c.and c.or c.xor", "R, A", [1, 1, 1]),
    ("c.addi4spn", "R, sp, N", [4, 1020, 4]),
    ("c.addi16sp", "sp, N", [-512, 496, 16]),
    ("c.lw c.sw", "R, N(A)", [4, 124, 4]),
    ("c.lwsp c.swsp", "R, N(sp)", [4, 252, 4]),
    ("c.fl* c.fs*", "F, N(A)", [8, 120, 8]),
    ("c.fl*sp c.fs*sp", "F, N(sp)", [8, 248, 8]),
    ("c.beqz c.bnez", "R, 1f", [1, 1, 1]),
    ("c.j", "1f", [1, 1, 1]),
];

const RV64_FORMS: &[(&str, &str, [i32; 3])] = &[
    ("c.addiw", "R, N", [-32, 31, 1]),
    ("c.slli c.srli c.srai", "R, N", [32, 63, 1]),
    ("c.addw c.subw", "R, A", [1, 1, 1]),
    ("c.ld c.sd", "R, N(A)", [8, 248, 8]),
    ("c.ldsp c.sdsp", "R, N(sp)", [8, 504, 8]),
];

/// As [`super::execution`] adds one of four bytes.
pub fn add_instruction(text: &mut String, xlen: u32, random: &mut Rng) -> String {
    let forms: Vec<_> = FORMS.iter().chain(if xlen == 64 { RV64_FORMS } else { &[] }).collect();
    let &(names, operands, [least, most, step]) = random.choice(forms).unwrap();
    let size = if xlen == 32 && random.bool() { "w" } else { "d" };
    let name = random.choice(Vec::from_iter(names.split(' '))).unwrap().replace('*', size);
    let number = Some(step * random.i32(least / step..=most / step)).filter(|&it| it != 0).unwrap_or(step);
    let [own, other] = [(); 2].map(|()| random.u32(8..16));
    let (load, store) = if xlen == 64 { ("ld", "sd") } else { ("lw", "sw") };
    for register in [own, other] {
        writeln!(text, "{load} x{register}, {}(x27)", 8 * random.usize(..POOL_SIZE)).unwrap();
    }
    text.push_str("mv sp, x30\n");
    if operands.contains("(A)") {
        writeln!(text, "mv x{other}, x30").unwrap();
    }
    let operands = operands.replace('N', &number.to_string()).replace('A', &format!("x{other}"));
    let line =
        format!("{name} {}", operands.replace('R', &format!("x{own}")).replace('F', &format!("f{own}")));
    let log = if operands.contains('F') { format!("fsd f{own}") } else { format!("{store} x{own}") };
    writeln!(text, "{line}\nsw sp, 12(x31)\n1: {log}, 0(x31)\naddi x31, x31, {ENTRY_SIZE}").unwrap();
    line
}

#[test]
fn every_halfword_is_read_as_objdump_reads_it_and_assembles_back() {
    const OBJDUMP: &str = "riscv64-unknown-elf-objdump";
    if !have(&[GNU_AS, OBJDUMP]) {
        return;
    }
    let halfwords = || (0..=u16::MAX).filter(|bits| bits & 3 != 3);
    for xlen in [32, 64] {
        let folder = Folder::new();
        folder.write("all.bin", Vec::from_iter(halfwords().flat_map(u16::to_le_bytes)));
        let ours = folder.asmlab(&format!("disasm all.bin -m riscv{xlen}")).succeeded().stdout;
        let theirs =
            folder.tool(OBJDUMP, &format!("-D -z -b binary -m riscv:rv{xlen} -M no-aliases all.bin")).stdout;
        let our_names =
            ours.lines().filter(|line| line.contains('#')).filter_map(|it| it.split_whitespace().next());
        let their_lines: Vec<_> = theirs.lines().filter_map(|line| line.splitn(3, '\t').nth(2)).collect();
        assert_eq!(their_lines.len(), halfwords().count());
        for ((bits, name), line) in halfwords().zip(our_names).zip(their_lines) {
            // It has names of its own for shifts by 0 and for what does nothing, and decodes some reserved encodings.
            let is_long_shift = xlen == 32
                && ["c.slli", "c.srli", "c.srai"].iter().any(|it| line.starts_with(it))
                && bits >> 12 & 1 == 1;
            let expected = match line.split('\t').next().unwrap().trim_end_matches("64") {
                _ if bits == 1 => "c.nop",
                _ if is_long_shift || line == "c.addi16sp\tsp,0" => ".insn",
                "c.unimp" | ".2byte" | ".insn" | ".short" => ".insn",
                name => name,
            };
            assert_eq!(name, expected, "rv{xlen}, {bits:#06x}: {line}");
        }
        folder.write("all.s", ours);
        folder.asmlab(&format!("asm all.s -m riscv{xlen} -o again.bin")).succeeded();
        assert!(folder.read("again.bin") == folder.read("all.bin"));
    }
}

#[test]
fn named_and_chosen_encodings_are_those_of_gnu_as() {
    if !have(&[GNU_AS]) {
        return;
    }
    let mut random = Rng::with_seed(2);
    for xlen in [32, 64] {
        let mut text =
            ".option rvc\nback: c.ebreak\nc.nop\nebreak\nnop\nret\njalr a0\nj back\nbeqz a0, far\nj far\n"
                .to_owned();
        for _ in 0..3000 {
            add_instruction(&mut text, xlen, &mut random);
            let [a, b, c] =
                [(); 3].map(|()| random.choice(["zero", "ra", "sp", "s0", "a0", "a0", "a5", "t3"]).unwrap());
            let number =
                random.choice([0, 1, -1, 4, 16, 31, 32, -32, -33, 124, 128, 252, 256, -512, 1020]).unwrap();
            text += &match random.u32(..7) {
                5 => format!("li a2, {number}\nmv {b}, {c}\n"),
                6 => format!("jal {a}, 3f\n3: jalr {b}, {}({c})\n", number & 4),
                0 => {
                    format!("{} {a}, {b}, {c}\n", random.choice(["add", "sub", "and", "or", "xor"]).unwrap())
                }
                1 => format!("{} {a}, {b}, {number}\n", random.choice(["addi", "addi", "andi"]).unwrap()),
                2 => format!("{} {a}, {number}({b})\n", random.choice(["lw", "sw"]).unwrap()),
                3 => format!(
                    "{} {a}, {b}, {}\n",
                    random.choice(["slli", "srli", "srai"]).unwrap(),
                    number & 31
                ),
                _ => format!(
                    "bnez {a}, 2f\n.option push\n.option norvc\nnop\n.option pop\n2: lui {b}, {}\n",
                    number & 0xf_ffff
                ),
            };
        }
        let folder = Folder::with(text + "far: ret\n.align 2\n");
        link_with_gnu(&folder, xlen);
        let difference = first_difference(&folder, xlen, "gnu", "text");
        let around = |name| {
            difference.map(|index| Vec::from_iter(folder.read(name).into_iter().skip(index & !1).take(4)))
        };
        assert_eq!(around("ours.bin"), around("theirs.bin"), "rv{xlen}, at {difference:x?}");
    }
}
