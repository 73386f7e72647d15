//! What we assemble, against GNU as.

use std::fs;

use super::instructions::{instructions, operand};
use super::{GNU_AS, OBJCOPY, have, link_with_gnu};
use crate::support::{Folder, in_repository};

/// Checks that both assemblers make the same section of `p.s`, and returns the first index that differs.
pub fn first_difference(folder: &Folder, xlen: u32, dialect: &str, section: &str) -> Option<usize> {
    folder.tool(OBJCOPY, &format!("-O binary -j .{section} p.elf theirs.bin"));
    folder
        .asmlab(&format!("asm p.s -m riscv{xlen} --dialect {dialect} --section {section} -o ours.bin"))
        .succeeded();
    let (ours, theirs) = (folder.read("ours.bin"), folder.read("theirs.bin"));
    assert!(!theirs.is_empty());
    (0..ours.len().max(theirs.len())).find(|&index| ours.get(index) != theirs.get(index))
}

#[test]
fn every_instruction_is_encoded_as_gnu_as_does() {
    if !have(&[GNU_AS]) {
        return;
    }
    let mut random = fastrand::Rng::with_seed(1);
    for (xlen, dialect) in [(32, "rars"), (32, "gnu"), (64, "rars"), (64, "gnu")] {
        let others = [("jalr", "dm"), ("ecall", ""), ("ebreak", ""), ("uret", ""), ("wfi", "")];
        let mut all = instructions(xlen);
        all.extend(others.map(|(name, operands)| (name.to_owned(), operands)));
        // These exact conversions take no rounding mode in GNU as, and RARS fills in another than it does.
        all.retain(|(name, _)| {
            dialect == "gnu" || !matches!(name.as_str(), "fcvt.d.s" | "fcvt.d.w" | "fcvt.d.wu")
        });
        let mut lines = vec![
            "fence iorw, rw".to_owned(),
            "fence o, ir".to_owned(),
            "jal ra, . + 0xffffe".to_owned(),
            "j . - 0x100000".to_owned(),
        ];
        for (name, letters) in all.iter().flat_map(|instruction| [instruction; 40]) {
            let operands: Vec<String> =
                letters.chars().map(|letter| operand(letter, xlen, &mut random)).collect();
            lines.push(format!("{name} {}", operands.join(", ")));
        }
        let folder = Folder::with(lines.join("\n") + "\n");
        link_with_gnu(&folder, xlen);
        assert_eq!(
            first_difference(&folder, xlen, dialect, "text").map(|index| &lines[index / 4]),
            None,
            "rv{xlen}, {dialect}"
        );
    }
}

#[test]
fn gnu_spellings_make_the_same_bytes_as_in_gnu_as() {
    if !have(&[GNU_AS]) {
        return;
    }
    for xlen in [32, 64] {
        let folder = Folder::with(fs::read(in_repository("tests/programs/gnu_spellings.s")).unwrap());
        link_with_gnu(&folder, xlen);
        for section in ["text", "data"] {
            assert_eq!(first_difference(&folder, xlen, "gnu", section), None, "rv{xlen}, {section}");
        }
    }
}

#[test]
fn objcopy_reads_our_images_and_we_read_its() {
    if !have(&[OBJCOPY]) {
        return;
    }
    let folder = Folder::with(".text 0x40fff4\n.rept 20\naddi a0, a0, 1\n.endr\nli a7, 93\necall");
    folder.asmlab("asm p.s -o ours.bin").succeeded();
    for (extension, format) in [("hex", "ihex"), ("srec", "srec")] {
        folder.asmlab(&format!("asm p.s -o ours.{extension}")).succeeded();
        folder.tool(OBJCOPY, &format!("-I {format} -O binary ours.{extension} theirs.bin"));
        assert_eq!(folder.read("theirs.bin"), folder.read("ours.bin"));
        folder.tool(
            OBJCOPY,
            &format!("-I binary -O {format} --change-addresses 0x40fff4 ours.bin theirs.{extension}"),
        );
        folder.asmlab(&format!("run theirs.{extension}")).ended(20, "");
    }
}
