//! Seeded random programs, against QEMU. After each instruction the program logs its result and the
//! float flags, and at the end it writes the log out.

use std::fmt::Write;

use fastrand::Rng;

use super::instructions::{instructions, operand};
use super::{GNU_AS, have, link_with_gnu};
use crate::support::Folder;

pub const INSTRUCTIONS: usize = 8000;
pub const ENTRY_SIZE: usize = 16;
pub const POOL_SIZE: usize = 250;
/// Registers from here up are the program's own: a temporary, the pools, scratch memory and the log.
const FIRST_RESERVED: u32 = 26;

/// A float's bits, often at an edge of its format or of the integers, or with few bits set.
pub fn float_bits(random: &mut Rng, fraction_bits: u32, exponent_bits: u32) -> u64 {
    let (top, bias) = ((1_u64 << exponent_bits) - 1, (1 << (exponent_bits - 1)) - 1);
    let near = |random: &mut Rng, centre: u64, reach: u64| {
        (centre + random.u64(0..=2 * reach)).saturating_sub(reach).min(top)
    };
    let exponent = match random.u32(..10) {
        0 => near(random, 0, 2),
        1 => near(random, top, 2),
        2 => random.u64(0..=top),
        3 => near(random, bias + 31, 2),
        4 => near(random, bias + 63, 2),
        5 => near(random, bias - 126, 25),
        6 => near(random, bias / 2, 3),
        _ => near(random, bias, 4),
    };
    let ones = (1 << fraction_bits) - 1;
    let fraction = match random.u32(..6) {
        0 => 0,
        1 => ones - random.u64(..3),
        2 => 1 << random.u32(..fraction_bits),
        3 => random.u64(..) << random.u32(..fraction_bits) & ones,
        _ => random.u64(..) & ones,
    };
    (u64::from(random.bool()) << exponent_bits | exponent) << fraction_bits | fraction
}

pub fn integer(random: &mut Rng) -> u64 {
    let edge = random.choice([0_u64, 1 << 31, 1 << 32, 1 << 63, 1 << 24, 1 << 53]).unwrap();
    match random.u32(..3) {
        0 => edge.wrapping_add_signed(random.i64(-2..=2)),
        1 => (random.i64(..) >> random.u32(..64)) as u64,
        _ => random.u64(..),
    }
}

/// One instruction, with what loads its sources and logs its result. Returns the instruction's line.
fn add_instruction(
    text: &mut String,
    (name, letters): &(String, &str),
    xlen: u32,
    random: &mut Rng,
) -> String {
    let (load, store) = if xlen == 64 { ("ld", "sd") } else { ("lw", "sw") };
    let reads_singles = name.ends_with(".s") || name == "fmv.x.w";
    let mut log = String::new();
    let mut operands = Vec::new();
    for letter in letters.chars() {
        let (number, pool_offset) = (random.u32(..FIRST_RESERVED), 8 * random.usize(..POOL_SIZE));
        let fresh = random.u32(..4) > 0;
        match letter {
            'x' if fresh => writeln!(text, "{load} x{number}, {pool_offset}(x27)").unwrap(),
            'F' if fresh && reads_singles => writeln!(text, "flw f{number}, {pool_offset}(x28)").unwrap(),
            'F' if fresh => writeln!(text, "fld f{number}, {pool_offset}(x29)").unwrap(),
            'd' => log = format!("{store} x{number}, 0(x31)"),
            'D' => log = format!("fsd f{number}, 0(x31)"),
            _ => {}
        }
        operands.push(match letter {
            'd' | 'x' => format!("x{number}"),
            'D' | 'F' => format!("f{number}"),
            'm' => {
                let size = [('b', 1), ('h', 2), ('w', 4), ('d', 8)]
                    .into_iter()
                    .find(|(sign, _)| name.contains(*sign))
                    .unwrap()
                    .1;
                format!("{}(x30)", size * random.i32(-64 / size..64 / size))
            }
            'a' => "(x30)".to_owned(),
            'l' => "1f".to_owned(),
            'c' => "fflags".to_owned(),
            other => operand(other, xlen, random),
        });
    }
    // QEMU tells by the value whether a reservation holds, so each `sc` has its own `lr`.
    if let Some(size) = name.strip_prefix("sc.") {
        writeln!(text, "lr.{} x26, (x30)", &size[..1]).unwrap();
    }
    let line = format!("{name} {}", operands.join(", "));
    let skipped = if letters.contains('l') { "sw x30, 12(x31)\n1:" } else { "" };
    writeln!(text, "{line}\n{skipped}\n{log}\nfrcsr x26\nsw x26, 8(x31)\naddi x31, x31, {ENTRY_SIZE}")
        .unwrap();
    match random.u32(..8) {
        0 => writeln!(text, "fsrmi {}", random.u32(..10).saturating_sub(5)).unwrap(),
        1..6 => writeln!(text, "fsflagsi {}", random.u32(..2)).unwrap(),
        _ => {}
    }
    line
}

/// The program, and the line of each instruction that it logs.
fn program(xlen: u32, is_compressed: bool, random: &mut Rng) -> (String, Vec<String>) {
    let mut text = if is_compressed { ".option rvc\n.data\n" } else { ".data\n" }.to_owned();
    let mut pool = |name: &str, value: &mut dyn FnMut() -> u64| {
        writeln!(text, "{name}:").unwrap();
        (0..POOL_SIZE).for_each(|_| writeln!(text, ".8byte {:#x}", value()).unwrap());
    };
    pool("integers", &mut || integer(random));
    pool("singles", &mut || float_bits(random, 23, 8));
    pool("doubles", &mut || float_bits(random, 52, 11));
    pool("scratch", &mut || random.u64(..));
    writeln!(text, "log: .zero {}\n.text", ENTRY_SIZE * INSTRUCTIONS).unwrap();
    text += "la x27, integers\nla x28, singles\nla x29, doubles\nla x30, scratch + 64\nla x31, log\n";
    (0..FIRST_RESERVED).for_each(|number| writeln!(text, "li x{number}, 0\nfld f{number}, 0(x29)").unwrap());

    let all = instructions(xlen);
    let mut add = |_| match is_compressed && random.bool() {
        true => super::compressed::add_instruction(&mut text, xlen, random),
        false => add_instruction(&mut text, &all[random.usize(..all.len())], xlen, random),
    };
    let lines = (0..INSTRUCTIONS).map(&mut add).collect();
    text += "li a0, 1\nla a1, log\nsub a2, x31, a1\nli a7, 64\necall\nli a0, 0\nli a7, 93\necall\n";
    (text, lines)
}

fn compare(xlen: u32) {
    let qemu = format!("qemu-riscv{xlen}");
    if !have(&[GNU_AS, &qemu]) {
        return;
    }
    for seed in seeds(12) {
        let (text, lines) = program(xlen, seed % 3 == 2, &mut Rng::with_seed(seed));
        let folder = Folder::with(text);
        link_with_gnu(&folder, xlen);
        let theirs = folder.tool(&qemu, "p.elf").bytes;
        let ours = folder.asmlab(&format!("run p.s -m riscv{xlen} --dialect gnu")).succeeded().bytes;
        compare_logs(&ours, &theirs, &lines, seed);
        if seed % 3 == 2 {
            compare_logs(&folder.asmlab("run p.elf").succeeded().bytes, &theirs, &lines, seed);
        }
    }
}

/// A seed for each program, of which there are this many unless the environment says otherwise.
pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("ASMLAB_RANDOM_PROGRAMS").map_or(usual, |count| count.parse().unwrap())
}

pub fn compare_logs(ours: &[u8], theirs: &[u8], lines: &[String], seed: u64) {
    assert_eq!((ours.len(), theirs.len()), (ENTRY_SIZE * INSTRUCTIONS, ENTRY_SIZE * INSTRUCTIONS));
    for (index, (ours, theirs)) in ours.chunks(ENTRY_SIZE).zip(theirs.chunks(ENTRY_SIZE)).enumerate() {
        assert_eq!(ours, theirs, "seed {seed}, instruction {index}: {}", lines[index]);
    }
}

#[test]
fn rv32_agrees_with_qemu() {
    compare(32);
}

#[test]
fn rv64_agrees_with_qemu() {
    compare(64);
}
