//! `asmlab lambdaman play`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use asmlab_core::{KeyPress, RawFile, parse_key_script};
use asmlab_game::{Play, parts};
use asmlab_registry::ExampleFile;
use asmlab_registry::contest::Part;
use asmlab_system::signals;

use super::{outcome, result_json, ticks};
use crate::cli::{SUCCESS, Status};

#[derive(clap::Args, Default)]
#[command(
    after_help = "Built in: the mazes courtyard, keyhole, rings and catacombs; the players champion and \
    nearest; the ghosts flank, random and champion."
)]
pub struct Arguments {
    /// The map: a file, or a built-in maze [default: courtyard]
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,

    /// Lambda-Man's program, in Lisp or for the GCC [default: champion]
    #[arg(long, value_name = "FILE")]
    lambdaman: Option<PathBuf>,

    /// The programs that the ghosts take in turn [default: flank]
    #[arg(long, value_name = "FILE,...", value_delimiter = ',')]
    ghosts: Vec<PathBuf>,

    /// Take Lambda-Man's place, with the arrow keys
    #[arg(long, conflicts_with = "lambdaman")]
    human: bool,

    /// Steer Lambda-Man by pressing keys at these ticks, as in left@0,up@600
    #[arg(long, value_name = "KEY@TICK,...", conflicts_with = "lambdaman", value_parser = parse_key_script)]
    keys: Option<std::vec::Vec<KeyPress>>,

    /// Print the result as JSON, and do not show the game
    #[arg(long)]
    json: bool,

    /// Print the result without showing the game, as on a pipe
    #[arg(long)]
    no_display: bool,

    /// Leave out what the programs print
    #[arg(long, short)]
    quiet: bool,

    /// How many times faster than a tick a millisecond to show and record the game [default: 1]
    #[arg(long, value_name = "X", value_parser = speed)]
    speed: Option<f64>,

    /// Refuse programs that the contest's simulator would refuse
    #[arg(long)]
    strict: bool,

    #[command(flatten)]
    records: RecordOptions,
}

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Files to write")]
struct RecordOptions {
    /// Write the state after each tick here, as tab-separated columns (- for standard output)
    #[arg(long, value_name = "FILE.tsv")]
    trace: Option<PathBuf>,

    /// Write the game as an animation
    #[arg(long, value_name = "FILE.gif", value_parser = asmlab_system::output::picture_path("gif"))]
    record: Option<PathBuf>,

    /// Write the last picture
    #[arg(long, value_name = "FILE.png", value_parser = asmlab_system::output::picture_path("png"))]
    screenshot: Option<PathBuf>,
}

fn speed(text: &str) -> Result<f64, String> {
    let [least, most] = asmlab_game::SPEEDS;
    text.parse()
        .ok()
        .filter(|it| (least..=most).contains(it))
        .ok_or(format!("give a number from {least} to {most}"))
}

pub fn main(arguments: &Arguments) -> Result<Status> {
    let chosen = |part, path: &Option<PathBuf>| {
        path.as_ref().map_or(Ok(parts::usual(part)), |it| parts::file(part, it))
    };
    let mut ghosts =
        arguments.ghosts.iter().map(|path| parts::file(Part::Ghost, path)).collect::<Result<Vec<_>>>()?;
    if ghosts.is_empty() {
        ghosts.push(parts::usual(Part::Ghost));
    }
    let is_steered = arguments.human || arguments.keys.is_some();
    let player = (!is_steered).then(|| chosen(Part::Player, &arguments.lambdaman)).transpose()?;
    play(&chosen(Part::Maze, &arguments.map)?, player.as_ref(), &ghosts, arguments)
}

/// Plays the usual game with one part replaced.
pub fn play_example(part: Part, example: &ExampleFile) -> Result<Status> {
    let file = |wanted| if wanted == part { example.raw() } else { parts::usual(wanted) };
    play(&file(Part::Maze), Some(&file(Part::Player)), &[file(Part::Ghost)], &Arguments::default())
}

fn play(
    map: &RawFile,
    player: Option<&RawFile>,
    ghosts: &[RawFile],
    arguments: &Arguments,
) -> Result<Status> {
    let is_shown =
        io::stdout().is_terminal() && io::stdin().is_terminal() && !arguments.json && !arguments.no_display;
    ensure!(
        is_shown || !arguments.human,
        "`--human` needs the game to be shown on a terminal: script it with `--keys`"
    );
    let RecordOptions { trace, record, screenshot } = &arguments.records;
    let play = Play {
        map,
        player,
        ghosts,
        strict: arguments.strict,
        is_quiet: arguments.quiet,
        keys: arguments.keys.as_deref().unwrap_or_default(),
        speed: arguments.speed.unwrap_or(1.0),
        files: [trace, record, screenshot].map(Option::as_deref),
    };
    let game = play.run(is_shown, arguments.human)?;
    let board = game.board();
    if arguments.json {
        writeln!(io::stdout(), "{}", result_json(board))?;
    } else {
        let lives = if board.lives == 1 { "1 life".to_owned() } else { format!("{} lives", board.lives) };
        writeln!(
            io::stdout(),
            "{}: {} points, {lives} left, {} ticks",
            outcome(board),
            board.score,
            ticks(board)
        )?;
    }
    Ok(signals::received().unwrap_or(SUCCESS))
}
