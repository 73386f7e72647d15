//! `asmlab lambdaman maze`.

use std::path::PathBuf;

use anyhow::{Error, Result};
use asmlab_lambdaman::game::Maze;
use asmlab_system::output::OutputFile;

use crate::cli::run::number;
use crate::cli::{SUCCESS, Status};

#[derive(clap::Args)]
pub struct Arguments {
    /// Chooses the maze; the same options always give the same one
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = number)]
    seed: u64,

    /// The squares in a row, from 5 to 256
    #[arg(long, value_name = "N", default_value_t = 25)]
    width: usize,

    /// The rows, from 5 to 256
    #[arg(long, value_name = "N", default_value_t = 21)]
    height: usize,

    /// The number of ghosts [default: by the size]
    #[arg(long, value_name = "N")]
    ghosts: Option<usize>,

    /// The number of power pills [default: by the size]
    #[arg(long, value_name = "N")]
    power_pills: Option<usize>,

    /// The percentage of dead ends that are opened into loops [default: 90]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(0..=100))]
    loops: Option<u8>,

    /// Write the map to this file
    #[arg(short, long, value_name = "FILE", default_value = "-", hide_default_value = true)]
    output: PathBuf,
}

pub fn main(arguments: &Arguments) -> Result<Status> {
    let usual = Maze::new(arguments.width, arguments.height, arguments.seed);
    let maze = Maze {
        ghosts: arguments.ghosts.unwrap_or(usual.ghosts),
        power_pills: arguments.power_pills.unwrap_or(usual.power_pills),
        loops: arguments.loops.unwrap_or(usual.loops),
        ..usual
    };
    let text = maze.generate().map_err(Error::msg)?.to_string();
    OutputFile::create(&arguments.output)?.finish_with(text.as_bytes())?;
    Ok(SUCCESS)
}
