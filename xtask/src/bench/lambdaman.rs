//! A game of Lambda-Man beside the contest's own simulator.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use super::measure::measure;
use super::{Arguments, Table};
use crate::{release_binary, root};

const GHOSTS: [&str; 4] = ["xorshift", "chase", "faulty", "allints"];

pub(super) fn compare(arguments: &Arguments) -> Result<()> {
    if !arguments.wants("lambdaman", "lambdaman") {
        return Ok(());
    }
    let cases = root().join("tests/cases/lambdaman");
    let map = arguments.map.clone().unwrap_or_else(|| root().join("examples/lambdaman/mazes/catacombs.txt"));
    let player = arguments.player.clone().unwrap_or_else(|| cases.join("lambdamen/hunter.gcc"));
    let ghosts = GHOSTS.map(|name| cases.join(format!("ghosts/{name}.ghc")));
    let ours = |more: &[&str]| {
        let mut command = Command::new(release_binary());
        command.args(["lambdaman", "play", "--json", "--map"]).arg(&map).arg("--lambdaman").arg(&player);
        command.args(ghosts.iter().flat_map(|ghost| [Path::new("--ghosts"), ghost])).args(more);
        command
    };

    let trace = String::from_utf8(ours(&["--trace", "-"]).output()?.stdout)?;
    let cycles: f64 = trace.lines().filter_map(|row| row.split('\t').nth(5)?.parse::<f64>().ok()).sum();
    let result = trace.lines().last().context("the game was not played")?;
    let mut seconds = f64::MAX;
    for _ in 0..arguments.rounds {
        seconds = seconds.min(measure(&mut ours(&[]), "", |output| output.trim() == result)?.seconds);
    }
    let mut speeds = vec![("asmlab", cycles / seconds / 1e6)];
    if let Some(simulator) = &arguments.icfp {
        let mut peer = Command::new("node");
        peer.arg(root().join("bench/lambdaman/play.cjs")).args([simulator, &map, &player]).args(&ghosts);
        let agrees = |output: &str| !output.trim().is_empty() && result.contains(output.trim());
        speeds.push(("game.js", cycles / measure(&mut peer, "", agrees)?.seconds / 1e6));
    }
    let mut table = Table::new("Lambda-Man: millions of GCC instructions a second");
    table.add(&format!("{:.0} million", cycles / 1e6), speeds.into_iter());
    Ok(())
}
