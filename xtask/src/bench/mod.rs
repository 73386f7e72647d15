//! `cargo xtask bench`: asmlab and its peers on the same programs, taking turns.

mod assembler;
mod browser;
mod compiled;
mod debugger;
mod editor;
mod grading;
mod lambdaman;
mod m68k;
mod measure;
mod models;
mod risc;
mod watching;
mod z80;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::{build_release, release_binary, web};

#[derive(clap::Args)]
pub struct Arguments {
    /// RARS's jar file
    #[arg(long, value_name = "JAR")]
    rars: Option<PathBuf>,
    /// MARS's jar file
    #[arg(long, value_name = "JAR")]
    mars: Option<PathBuf>,
    /// libriscv's command-line emulator, rvlinux
    #[arg(long, value_name = "PROGRAM")]
    libriscv: Option<PathBuf>,
    /// qemu-riscv32
    #[arg(long, value_name = "PROGRAM")]
    qemu: Option<PathBuf>,
    /// qemu-riscv64
    #[arg(long, value_name = "PROGRAM")]
    qemu64: Option<PathBuf>,
    /// rvlinux as it is built with its translator
    #[arg(long, value_name = "PROGRAM")]
    libriscv_translator: Option<PathBuf>,
    /// A folder of C programs that check their own results, each built as NAME.rv32, NAME.rv64 and NAME.native
    #[arg(long, value_name = "FOLDER")]
    compiled: Option<PathBuf>,
    /// A program that runs a binary file at $1000 on Musashi, with EASy68K's tasks 3 and 9
    #[arg(long, value_name = "PROGRAM")]
    musashi: Option<PathBuf>,
    /// QtRvSim's command line, qtrvsim_cli
    #[arg(long, value_name = "PROGRAM")]
    qtrvsim: Option<PathBuf>,
    /// zextest, as the Makefile of anotherlin/z80emu builds it
    #[arg(long, value_name = "PROGRAM")]
    z80emu: Option<PathBuf>,
    /// sjasmplus
    #[arg(long, value_name = "PROGRAM")]
    sjasmplus: Option<PathBuf>,
    /// Measure this zexdoc.com too
    #[arg(long, value_name = "FILE")]
    zexdoc: Option<PathBuf>,
    /// game.js, the simulator of the ICFP Programming Contest 2014, which Node.js runs
    #[arg(long, value_name = "FILE", requires_all = ["map", "player"])]
    icfp: Option<PathBuf>,
    /// The map of the game of Lambda-Man
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// Its player, in the contest's syntax
    #[arg(long, value_name = "FILE")]
    player: Option<PathBuf>,
    /// Measure books in the browser at this path beside the native program, instead of the peers
    #[arg(long, value_name = "PROGRAM")]
    chromium: Option<PathBuf>,
    /// How often to run each; the best counts. RARS, MARS and QtRvSim run once, on the small input
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Run only these programs, or those of `risc` (RISC-V and MIPS), `compiled-c`, `worst`, `m68k`, `assembler`, `editor`, `z80`, `lambdaman`, `debug`, `watching`, `models` or `grading`
    programs: Vec<String>,
}

impl Arguments {
    fn wants(&self, machine: &str, program: &str) -> bool {
        self.programs.is_empty() || self.programs.iter().any(|wanted| wanted == machine || wanted == program)
    }
}

pub fn main(arguments: &Arguments) -> Result<()> {
    if let Some(chromium) = &arguments.chromium {
        web::build().and_then(|()| build_release())?;
        return browser::compare(arguments, chromium);
    }
    build_release()?;
    risc::compare(arguments)?;
    compiled::compare(arguments)?;
    compiled::worst_cases(arguments)?;
    m68k::compare(arguments)?;
    assembler::compare(arguments)?;
    editor::compare(arguments)?;
    z80::compare(arguments)?;
    lambdaman::compare(arguments)?;
    debugger::compare(arguments)?;
    watching::compare(arguments)?;
    models::compare(arguments)?;
    grading::compare(arguments)
}

fn asmlab(subcommand: &str, file: &Path) -> Command {
    let mut command = Command::new(release_binary());
    command.arg(subcommand).arg(file);
    command
}

/// Speeds, printed as they come. It keeps the ratios to each peer.
struct Table(BTreeMap<&'static str, Vec<f64>>);

impl Table {
    fn new(unit: &str) -> Self {
        println!("\n{unit}, and how many times as fast asmlab is");
        Self(BTreeMap::new())
    }

    /// The first speed is ours.
    fn add(&mut self, program: &str, mut speeds: impl Iterator<Item = (&'static str, f64)>) {
        let Some((_, ours)) = speeds.next() else { return };
        print!("{program:15} asmlab {ours:6.0}");
        for (peer, speed) in speeds {
            print!("   {peer} {speed:6.1} ({:.2}x)", ours / speed);
            self.0.entry(peer).or_default().push(ours / speed);
        }
        println!();
    }

    fn finish(self) {
        for (peer, ratios) in self.0 {
            let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
            println!("geometric mean against {peer}: {mean:.2}x");
        }
    }
}
