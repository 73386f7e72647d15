//! `asmlab lambdaman tournament`.

mod entry;
mod standings;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, ensure};
use asmlab_core::Random;
use asmlab_grade::UniqueNames;
use asmlab_lambdaman::game::{Game, Log, Map, Maze};
use asmlab_registry::contest::Part;
use rayon::prelude::*;
use serde_json::{Value, json};

use self::entry::Entry;
use super::{parts, result_json};
use crate::cli::load::file_names;
use crate::cli::run::number;
use crate::cli::{SUCCESS, Status, messages, workers};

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

/// One entry's Lambda-Man against another's ghosts.
#[derive(Clone, Copy)]
struct Fixture {
    map: usize,
    lambda_man: usize,
    ghosts: usize,
}

struct Played {
    fixture: Fixture,
    score: i32,
    failures: u64,
    result: Value,
}

pub fn main(arguments: &Arguments) -> Result<Status> {
    anyhow::ensure!(arguments.entries.len() > 1, "a tournament needs two entries or more");
    workers::start(arguments.jobs)?;
    let mut names = UniqueNames::default();
    let entries: Vec<_> =
        arguments.entries.iter().map(|it| Entry::read(it, arguments.strict, &mut names)).collect();
    let (maps, entries) = (arguments.maps()?, entries.into_iter().collect::<Result<Vec<_>>>()?);
    let pairs: Vec<_> = (0..entries.len()).flat_map(|a| (0..a).map(move |b| (a, b))).collect();
    // The two games of a match stand together.
    let fixtures: Vec<Fixture> = (0..maps.len())
        .flat_map(|map| pairs.iter().flat_map(move |&(a, b)| [(map, b, a), (map, a, b)]))
        .map(|(map, lambda_man, ghosts)| Fixture { map, lambda_man, ghosts })
        .collect();

    let bar = workers::progress_bar("playing", fixtures.len())?;
    let play = |&fixture: &Fixture| {
        let (lambda_man, ghosts) = (&entries[fixture.lambda_man], &entries[fixture.ghosts]);
        let programs: Vec<_> = ghosts.ghosts.iter().map(AsRef::as_ref).collect();
        let (map_name, map) = &maps[fixture.map];
        let mut game = Game::new(map, Some(lambda_man.lambda_man.clone()), &programs, Log::default());
        game.finish();
        bar.inc(1);
        let mut result = json!({ "map": map_name, "lambdaman": lambda_man.name, "ghosts": ghosts.name });
        if let (Value::Object(fields), Value::Object(more)) = (&mut result, result_json(game.board())) {
            fields.extend(more);
        }
        Played { fixture, score: game.board().score, failures: game.log.failure_count(), result }
    };
    let games: Vec<Played> = fixtures.par_iter().with_max_len(1).map(play).collect();
    bar.finish_and_clear();

    for (index, entry) in entries.iter().enumerate() {
        if let Some(game) = games.iter().find(|game| game.fixture.lambda_man == index && game.failures > 0) {
            let (map, ghosts) = (&maps[game.fixture.map].0, &entries[game.fixture.ghosts].name);
            let message = format!("the Lambda-Man of {} has calls that fail", entry.name);
            messages::warning(
                &message,
                &format!("`lambdaman play` on {map} against the ghosts of {ghosts} says why"),
            );
        }
    }
    let standings = standings::rank(&entries, &games);
    if arguments.json {
        let standings: Vec<_> = standings.iter().map(standings::Standing::json).collect();
        let games: Vec<_> = games.into_iter().map(|game| game.result).collect();
        writeln!(io::stdout(), "{:#}", json!({ "standings": standings, "games": games }))?;
    } else {
        write!(io::stdout(), "{}", standings::table(&standings))?;
    }
    Ok(SUCCESS)
}

impl Arguments {
    /// The maps, each with its name.
    fn maps(&self) -> Result<Vec<(String, Map)>> {
        let mut files = Vec::new();
        for path in &self.maps {
            let paths = if path.is_dir() { maps_in(path)? } else { vec![path.clone()] };
            files.extend(paths.iter().map(|path| parts::file(Part::Maze, path)).collect::<Result<Vec<_>>>()?);
        }
        if files.is_empty() && self.generate == 0 {
            files.extend(Part::Maze.built_in().iter().map(|file| file.raw()));
        }
        let read = files.iter().map(|file| Ok((file.name.clone(), parts::map(file)?)));
        let mut random = Random::new(self.seed);
        let generated = (0..self.generate).map(|_| {
            let [width, height, seed] = [(15, 35), (11, 25), (0, 999_999)].map(|(a, b)| random.between(a, b));
            let map =
                Maze::new(width as usize, height as usize, seed as u64).generate().map_err(Error::msg)?;
            Ok((format!("maze --width {width} --height {height} --seed {seed}"), map))
        });
        read.chain(generated).collect()
    }
}

fn maps_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut names = file_names(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    names.retain(|name| name.to_lowercase().ends_with(".txt") && !name.starts_with('.'));
    ensure!(!names.is_empty(), "there is no .txt map in {}", folder.display());
    Ok(names.iter().map(|name| folder.join(name)).collect())
}
