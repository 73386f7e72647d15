//! Every game of a tournament, on all cores.

use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, ensure};
use asmlab_core::Random;
use asmlab_lambdaman::game::tournament::{Fixture, fixtures};
use asmlab_lambdaman::game::{Board, Game, Log, Map, Maze};
use asmlab_registry::contest::Part;
use asmlab_system::disk::file_names;
use asmlab_system::{messages, workers};
use rayon::prelude::*;

use crate::{Entry, parts};

/// Plays the games, and gives what `result` makes of the end of each. It warns of the entries whose calls fail.
pub fn play<T: Send>(
    entries: &[Entry],
    maps: &[(String, Map)],
    result: impl Fn(Fixture, &Board) -> T + Sync,
) -> Result<Vec<T>> {
    let fixtures = fixtures(maps.len(), entries.len());
    let bar = workers::progress_bar("playing", fixtures.len())?;
    let play = |&fixture: &Fixture| {
        let ghosts: Vec<_> = entries[fixture.ghosts].ghosts.iter().map(AsRef::as_ref).collect();
        let lambda_man = entries[fixture.lambda_man].lambda_man.clone();
        let mut game = Game::new(&maps[fixture.map].1, Some(lambda_man), &ghosts, Log::default());
        game.finish();
        bar.inc(1);
        (result(fixture, game.board()), (game.log.failure_count() > 0).then_some(fixture))
    };
    let (results, failed): (Vec<_>, Vec<_>) = fixtures.par_iter().with_max_len(1).map(play).unzip();
    bar.finish_and_clear();
    for (index, entry) in entries.iter().enumerate() {
        if let Some(fixture) = failed.iter().flatten().find(|fixture| fixture.lambda_man == index) {
            let (map, ghosts) = (&maps[fixture.map].0, &entries[fixture.ghosts].name);
            let message = format!("the Lambda-Man of {} has calls that fail", entry.name);
            let help = format!("`lambdaman play` on {map} against the ghosts of {ghosts} says why");
            messages::warning(&message, &help);
        }
    }
    Ok(results)
}

pub fn maps(paths: &[PathBuf], generated: u16, seed: u64) -> Result<Vec<(String, Map)>> {
    let mut files = Vec::new();
    for path in paths {
        let paths = if path.is_dir() { maps_in(path)? } else { vec![path.clone()] };
        files.extend(paths.iter().map(|path| parts::file(Part::Maze, path)).collect::<Result<Vec<_>>>()?);
    }
    if files.is_empty() && generated == 0 {
        files.extend(Part::Maze.built_in().iter().map(|file| file.raw()));
    }
    let read = files.iter().map(|file| Ok((file.name.clone(), parts::map(file)?)));
    let mut random = Random::new(seed);
    let generated = (0..generated).map(|_| {
        let [width, height, seed] = [(15, 35), (11, 25), (0, 999_999)].map(|(a, b)| random.between(a, b));
        let map = Maze::new(width as usize, height as usize, seed as u64).generate().map_err(Error::msg)?;
        Ok((format!("maze --width {width} --height {height} --seed {seed}"), map))
    });
    read.chain(generated).collect()
}

fn maps_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut names = file_names(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    names.retain(|name| name.to_lowercase().ends_with(".txt") && !name.starts_with('.'));
    ensure!(!names.is_empty(), "there is no .txt map in {}", folder.display());
    Ok(names.iter().map(|name| folder.join(name)).collect())
}
