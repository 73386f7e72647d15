//! `asmlab lambdaman tournament`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use asmlab_core::text::printable;
use asmlab_game::{Entry, tournament};
use asmlab_grade::UniqueNames;
use asmlab_lambdaman::game::tournament::{Standing, rank};
use asmlab_system::workers;
use serde_json::{Value, json};

use super::result_json;
use crate::cli::run::number;
use crate::cli::{SUCCESS, Status};

#[derive(clap::Args)]
pub struct Arguments {
    /// A folder with a program for Lambda-Man and its ghosts, or a list such as champion,flank or
    /// mine=me.lisp,a.ghc,b.ghc
    #[arg(required = true, value_name = "ENTRY")]
    entries: Vec<String>,

    /// Maps, folders of .txt maps, or built-in mazes [default: all built-in ones, unless mazes are generated]
    #[arg(long, visible_alias = "map", value_name = "FILE,...", value_delimiter = ',')]
    maps: Vec<PathBuf>,

    /// Also play on this many generated mazes, of various sizes
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    generate: u16,

    /// Chooses the generated mazes
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = number, requires = "generate")]
    seed: u64,

    /// Print the standings and every game as JSON
    #[arg(long)]
    json: bool,

    /// Refuse programs that the contest's simulator would refuse
    #[arg(long)]
    strict: bool,

    /// How many games to play at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

pub fn main(arguments: &Arguments) -> Result<Status> {
    anyhow::ensure!(arguments.entries.len() > 1, "a tournament needs two entries or more");
    workers::start(arguments.jobs)?;
    let mut names = UniqueNames::default();
    let entries: Vec<_> =
        arguments.entries.iter().map(|it| Entry::read(it, arguments.strict, &mut names)).collect();
    let maps = tournament::maps(&arguments.maps, arguments.generate, arguments.seed)?;
    let entries = entries.into_iter().collect::<Result<Vec<_>>>()?;
    let played = tournament::play(&entries, &maps, |fixture, board| {
        let [lambda_man, ghosts] = [fixture.lambda_man, fixture.ghosts].map(|entry| &entries[entry].name);
        let mut game = json!({ "map": maps[fixture.map].0, "lambdaman": lambda_man, "ghosts": ghosts });
        if let (Value::Object(fields), Value::Object(more)) = (&mut game, result_json(board)) {
            fields.extend(more);
        }
        ((fixture, board.score), game)
    })?;
    let (scores, games): (Vec<_>, Vec<_>) = played.into_iter().unzip();
    let (mut standings, mut table) =
        (Vec::new(), "    points    won  drawn   lost      scored    conceded  entry".to_owned());
    for (place, standing) in (1..).zip(rank(entries.len(), &scores)) {
        let Standing { entry, wins, draws, losses, scored, conceded } = standing;
        let (points, name) = (standing.points(), &entries[entry].name);
        table += &format!(
            "\n{place:3} {points:6} {wins:6} {draws:6} {losses:6} {scored:11} {conceded:11}  {}",
            printable(name)
        );
        standings.push(json!({
            "entry": name, "points": points, "wins": wins, "draws": draws, "losses": losses,
            "scored": scored, "conceded": conceded,
        }));
    }
    let text = if arguments.json {
        format!("{:#}", json!({ "standings": standings, "games": games }))
    } else {
        table
    };
    writeln!(io::stdout(), "{text}")?;
    Ok(SUCCESS)
}
