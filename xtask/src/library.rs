//! Compiles the C library of RISC-V to the assembly that asmlab links.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};

use crate::output_of;

const GCC: &str = "riscv64-unknown-elf-gcc";
const TARGETS: [(&str, &str); 2] =
    [("rv32.s", "-march=rv32imfd -mabi=ilp32d"), ("rv64.s", "-march=rv64imfd -mabi=lp64d")];
/// Any function may be replaced by a program's own, so none may count on what another does with its registers.
/// Floats are computed just as they are written. gdb needs the tables of frames to step backwards over a call.
const FLAGS: &str = "-Os -Wall -Werror -Wno-missing-attributes -ffreestanding -nostdinc -isystem include \
    -iwithprefix include -mcmodel=medany -msmall-data-limit=0 -fno-section-anchors -fno-ipa-ra -fno-ipa-icf \
    -fno-tree-loop-distribute-patterns -fno-schedule-insns -fno-schedule-insns2 -fno-jump-tables \
    -ffp-contract=off -fno-math-errno -fno-trapping-math -fasynchronous-unwind-tables";
/// The directives that make neither code nor data.
const NOISE: [&str; 6] = [".file", ".attribute", ".type", ".size", ".ident", ".globl"];

fn folder() -> PathBuf {
    crate::root().join("crates/machines/instruction-sets/riscv/src/asm/runtime")
}

pub fn main() -> Result<()> {
    for (name, target) in TARGETS {
        let mut text = first_line()?;
        for source in files_in(&folder().join("source"))? {
            let stage: &[&str] = match source.extension().and_then(|it| it.to_str()) {
                Some("c") => &["-S", "-o", "-"],
                Some("S") => &["-E", "-P"],
                _ => continue,
            };
            let mut command = Command::new(GCC);
            command.current_dir(folder()).stderr(Stdio::inherit());
            command.args(target.split(' ')).args(FLAGS.split_whitespace()).args(stage).arg(&source);
            let assembly =
                output_of(&mut command).with_context(|| format!("{GCC} failed on {}", source.display()))?;
            text += &part(&source.file_stem().unwrap_or_default().to_string_lossy(), &assembly);
        }
        fs::write(folder().join(name), &text)?;
        println!("wrote {} lines to {name}", text.lines().count());
    }
    Ok(())
}

/// It holds a digest of all that the assembly is made from, apart from the compiler.
fn first_line() -> Result<String> {
    let mut bytes = FLAGS.as_bytes().to_vec();
    for path in [files_in(&folder().join("source"))?, files_in(&folder().join("include"))?].concat() {
        bytes.extend(fs::read(path)?);
    }
    let step = |digest: u64, &byte: &u8| (digest ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    let digest = bytes.iter().fold(0xcbf2_9ce4_8422_2325, step);
    Ok(format!("# Written by `cargo xtask library`, from sources with the digest {digest:016x}.\n"))
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in folder.read_dir()? {
        let path = entry?.path();
        if path.is_dir() { files.extend(files_in(&path)?) } else { files.push(path) }
    }
    files.sort();
    Ok(files)
}

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || "_.$".contains(c)
}

/// One source's assembly, under a line that names it and what it needs. Its names are weak, so that a program's win.
fn part(name: &str, assembly: &str) -> String {
    let lines: Vec<(&str, &str)> = (assembly.lines().map(str::trim))
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .map(|line| {
            line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()))
        })
        .collect();
    let operands_of =
        |wanted: &'static str| lines.iter().filter(move |(word, _)| *word == wanted).map(|it| it.1);
    let globals: Vec<&str> =
        operands_of(".globl").flat_map(|names| names.split(',')).map(str::trim).collect();
    let aliases: Vec<(&str, &str)> = operands_of(".set").filter_map(|pair| pair.split_once(',')).collect();
    let labels = lines.iter().filter_map(|(word, _)| word.strip_suffix(':')).chain(operands_of(".local"));
    // A private name still shows in the debugger, and must differ from those of all other parts and of the program.
    let renamed: BTreeMap<&str, String> = labels
        .filter(|label| {
            label.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') && !globals.contains(label)
        })
        .map(|label| match aliases.iter().any(|&(_, original)| original == label) {
            true => (label, format!(".L{label}")),
            false => (label, format!("__{name}_{label}")),
        })
        .collect();
    let spelled = |text: &str| -> String {
        let pieces = text.split_inclusive(|c| !is_in_name(c)).map(|piece| {
            let (word, rest) = piece.split_at(piece.find(|c| !is_in_name(c)).unwrap_or(piece.len()));
            format!("{}{rest}", renamed.get(word).map_or(word, String::as_str))
        });
        pieces.collect()
    };

    let (mut body, mut needs, mut section) = (String::new(), BTreeSet::new(), ".text");
    for &(word, rest) in &lines {
        if let Some(label) = word.strip_suffix(':') {
            let others = aliases.iter().filter(|&&(_, original)| original == label);
            body += &format!("{}:\n", spelled(label));
            body.extend(others.map(|(alias, _)| format!("{alias}:\n")));
            body.extend((!rest.is_empty()).then(|| format!("\t{rest}\n")));
        } else if matches!(word, ".text" | ".data" | ".bss")
            || word == ".section" && !rest.starts_with(".text")
        {
            let kind = if word == ".section" { rest } else { word };
            let next = [".text", ".data", ".bss"].into_iter().find(|it| kind.starts_with(it));
            let next = next.unwrap_or(".section .rodata");
            body.extend((std::mem::replace(&mut section, next) != next).then(|| format!("\t{next}\n")));
        } else if NOISE.contains(&word)
            || word == ".set"
            || rest == "nopic"
            || (word, section) == (".align", ".text")
        {
        } else {
            let operands = if rest.contains('"') { rest.to_owned() } else { spelled(rest) };
            // Only these take a name from another part.
            if matches!(word, "call" | "tail" | "lla" | "lw" | "ld" | "sw" | "sd" | ".word" | ".dword") {
                let names = rest
                    .split(|c| !is_in_name(c))
                    .filter(|it| it.len() > 3 || matches!(word, "call" | "tail"));
                let names = names.chain(rest.rsplit(',').next().filter(|_| word == "lla"));
                needs
                    .extend(names.filter(|it| it.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')));
            }
            body += &format!("{}\n", format!("\t{word}\t{operands}").trim_end());
        }
    }
    if globals.is_empty() {
        return String::new();
    }
    needs.retain(|it| {
        *it != "zero" && it.chars().all(is_in_name) && !globals.contains(it) && !renamed.contains_key(it)
    });
    let binding = if globals == ["_start"] { ".globl" } else { ".weak" };
    let needs: String = needs.iter().map(|it| format!(" {it}")).collect();
    format!(
        "\n# {name}.s needs{needs}\n\t{binding}\t{}\n\t.ident\t\"asmlab\"\n\t.cfi_sections\t.debug_frame\n\t.text\n{body}",
        globals.join(", ")
    )
}

#[test]
fn the_assembly_is_of_the_present_sources() {
    for (name, _) in TARGETS {
        let text = fs::read_to_string(folder().join(name)).unwrap();
        assert!(text.starts_with(&first_line().unwrap()), "{name} is stale: run `cargo xtask library`");
    }
}
