//! The assembler beside GNU as and sjasmplus, on long sources.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use super::measure::{Cost, best_of};
use super::{Arguments, asmlab};

const LINES: usize = 100_000;

/// A machine, its GNU as with flags, and a source: its start, ten lines in which `@` stands for a number, and its end.
pub(super) const SOURCES: [(&str, &[&str], [&str; 3]); 3] = [
    (
        "riscv32",
        &["riscv64-unknown-elf-as", "-march=rv32im", "-mno-relax"],
        [
            ".data\ntable: .word 1, 2, 3\n.text\n",
            "part@: addi sp, sp, -16\nsw ra, 12(sp)  # kept\nla t0, table\nlw t1, 4(t0)\nli t2, @\n\
         beq t1, t2, skip@\nmul a0, t1, t2\njal part@\nskip@: lw ra, 12(sp)\nret\n",
            "",
        ],
    ),
    (
        "mips",
        &["mipsel-linux-gnu-as", "-mips32"],
        [
            ".data\ntable: .word 1, 2, 3\n.text\n",
            "part@: addiu $sp, $sp, -16\nsw $ra, 12($sp)  # kept\nla $t0, table\nlw $t1, 4($t0)\nli $t2, @\n\
         beq $t1, $t2, skip@\nmul $a0, $t1, $t2\njal part@\nskip@: lw $ra, 12($sp)\njr $ra\n",
            "",
        ],
    ),
    (
        "m68k",
        &["m68k-linux-gnu-as", "--mri", "--no-warn"],
        [
            "table: dc.l 1,2,3\n",
            "part@: link a6,#-16\n move.l d2,-(sp) ; kept\n lea table,a0\n move.w 4(a0),d1\n cmp.w #@,d1\n \
         beq skip@\n mulu d1,d2\n jsr part@\nskip@: unlk a6\n rts\n",
            " end part0\n",
        ],
    ),
];

pub(super) fn compare(arguments: &Arguments) -> Result<()> {
    if !arguments.wants("assembler", "assembler") {
        return Ok(());
    }
    println!("\nThe assembler");
    let scratch = tempfile::tempdir()?;
    let (source, output) = (scratch.path().join("long.s"), scratch.path().join("long.o"));
    let best = |command: &mut Command| best_of(3 * arguments.rounds, command, "");
    for (machine, peer, text) in SOURCES {
        let ours = |lines| -> Result<Cost> {
            write_source(&source, text, lines)?;
            best(assembling(&source, text).args(["-m", machine]))
        };
        let (short, long) = (ours(LINES / 10)?, ours(LINES)?);
        let theirs = best(Command::new(peer[0]).args(&peer[1..]).arg(&source).arg("-o").arg(&output))?;
        println!(
            "{machine:8} {LINES} lines: {long}, {:.2}x as fast as GNU as ({theirs}); {:.1}x the time and {:.1}x the memory of a tenth",
            theirs.seconds / long.seconds,
            long.seconds / short.seconds,
            long.peak_bytes as f64 / short.peak_bytes as f64
        );
    }
    arguments
        .sjasmplus
        .as_ref()
        .map_or(Ok(()), |peer| compare_with_sjasmplus(arguments, peer, scratch.path()))
}

/// A game's worth of modules in 64 pages, with a structure, macros and local labels. Both must save the same bytes.
fn compare_with_sjasmplus(arguments: &Arguments, peer: &Path, folder: &Path) -> Result<()> {
    const START: &str = " device zxspectrum1024\n struct actor\nx byte\ny byte\nspeed word\n ends\n define ROWS 24\n \
                         macro advance pair?,step?\n ld de,step?\n add pair?,de\n endm\n";
    const MODULE: &str = " module part@\nlimit equ @ & 127\nmove: push bc\n ld b,ROWS ; each row\n.row: ld a,(ix+actor.x)\n \
                          cp limit\n jr nc,.skip\n inc (ix+actor.y)\n ld hl,table\n call draw\n.skip: advance ix,actor\n \
                          djnz .row\n pop bc\n ret\ndraw: ld (hl),a\n bit 7,h\n ret nz\ntable: db 1,2,limit,\"end\"\n \
                          dw move,draw\n endmodule\n";
    const MODULES_IN_A_PAGE: usize = 100;
    let modules = (0..LINES / MODULE.lines().count()).map(|number| {
        let page = (number % MODULES_IN_A_PAGE == 0)
            .then(|| format!(" org $c000,{}\n", 8 + number / MODULES_IN_A_PAGE));
        page.unwrap_or_default() + &MODULE.replace('@', &number.to_string())
    });
    let (source, saved) = (folder.join("game.asm"), folder.join("game.bin"));
    fs::write(&source, format!("{START}{} savedev \"game.bin\",0,0,$100000\n", String::from_iter(modules)))?;
    let cost = |command: &mut Command| {
        anyhow::Ok((best_of(3 * arguments.rounds, command.current_dir(folder), "")?, fs::read(&saved)?))
    };
    let (theirs, expected) =
        cost(Command::new(std::path::absolute(peer)?).args(["--nologo", "--msg=none"]).arg(&source))?;
    fs::remove_file(&saved)?;
    let (ours, bytes) = cost(&mut asmlab("asm", &source))?;
    ensure!(bytes == expected, "asmlab and sjasmplus have saved different bytes");
    println!(
        "z80      {LINES} lines: {ours}, {:.2}x as fast as sjasmplus ({theirs})",
        theirs.seconds / ours.seconds
    );
    Ok(())
}

pub(super) fn assembling(source: &Path, text: [&str; 3]) -> Command {
    let mut command = asmlab("asm", source);
    // A raw binary holds only one of two sections that lie far apart.
    command.args(if text[0].contains(".data") { &["--section", "text"][..] } else { &[] });
    command.arg("-o").arg(source.with_extension("bin"));
    command
}

pub(super) fn write_source(path: &Path, [start, part, end]: [&str; 3], lines: usize) -> Result<()> {
    let parts: String = (0..lines / 10).map(|number| part.replace('@', &number.to_string())).collect();
    Ok(fs::write(path, start.to_owned() + &parts + end)?)
}
