//! One game, shown or not.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use asmlab_core::text::counted;
use asmlab_core::{Key, KeyPress, Program, RawFile};
use asmlab_lambdaman::game::{Direction, Game, Log};
use asmlab_registry::contest::Part;
use asmlab_system::{messages, signals};

use crate::records::Records;
use crate::{parts, watch};

pub struct Play<'p> {
    pub map: &'p RawFile,
    /// Without one, keys steer Lambda-Man.
    pub player: Option<&'p RawFile>,
    pub ghosts: &'p [RawFile],
    pub strict: bool,
    /// Whether to leave out what the programs print.
    pub is_quiet: bool,
    pub keys: &'p [KeyPress],
    pub speed: f64,
    /// Where to write the trace, the animation and the last picture.
    pub files: [Option<&'p Path>; 3],
}

impl Play<'_> {
    /// Plays to the end, or until the user leaves, and tells of the programs' failures.
    pub fn run(&self, is_shown: bool, is_human: bool) -> Result<Game> {
        let Self { map, player, ghosts, speed, .. } = *self;
        // All are read before any fails, so that every file's errors show in one go.
        let load = |part, file| parts::program(part, file, self.strict);
        let (maze, lambda_man) = (parts::map(map), player.map(|file| load(Part::Player, file)));
        let ghosts: Vec<_> = ghosts.iter().map(|file| load(Part::Ghost, file)).collect();
        let (maze, lambda_man, ghosts) =
            (maze?, lambda_man.transpose()?, ghosts.into_iter().collect::<Result<Vec<_>>>()?);

        let log = if self.is_quiet { Log::default() } else { Log::with_printing() };
        let game =
            Game::new(&maze, lambda_man.clone(), &ghosts.iter().map(AsRef::as_ref).collect::<Vec<_>>(), log);

        signals::watch()?;
        let records = Records::start(self.files, &game, speed)?;
        let script = self.keys.iter().copied().collect();
        let mut played = Match { game, script, records };
        if is_shown { watch::watch(&mut played, speed, is_human) } else { played.play_unseen() }?;

        let Match { game, records, .. } = played;
        records.finish(&game)?;
        lambda_man.inspect(|program| show_failures(&game.log, program));
        for (index, fault) in game.log.ghost_failures() {
            messages::show(&fault.diagnostic(&ghosts[*index]).into_warning(), &ghosts[*index].sources);
        }
        Ok(game)
    }
}

/// A game, with the keys still to be pressed and the files being written.
pub(super) struct Match {
    pub(super) game: Game,
    script: VecDeque<KeyPress>,
    records: Records,
}

impl Match {
    pub(super) fn advance(&mut self) -> Result<()> {
        let now = Duration::from_millis(self.game.board().next_tick().into());
        while let Some(press) = self.script.pop_front_if(|press| press.at <= now) {
            press.key.into_iter().for_each(|key| self.press(key));
        }
        self.game.advance();
        self.records.note(&self.game)
    }

    pub(super) fn press(&mut self, key: Key) {
        self.game.steer(match key {
            Key::Up | Key::Char('w') => Direction::Up,
            Key::Right | Key::Char('d') => Direction::Right,
            Key::Down | Key::Char('s') => Direction::Down,
            Key::Left | Key::Char('a') => Direction::Left,
            _ => return,
        });
    }

    fn play_unseen(&mut self) -> Result<()> {
        let mut errors = io::BufWriter::new(io::stderr());
        loop {
            // There is nowhere left to report a failure to.
            let _ = errors.write_all(self.game.log.take_printed().as_bytes());
            if self.game.board().outcome.is_some() || signals::received().is_some() {
                return Ok(());
            }
            self.advance()?;
        }
    }
}

fn show_failures(log: &Log, program: &Program) {
    for (tick, fault) in log.failures() {
        let note = match tick {
            0 => "this was in `main`, so Lambda-Man has no step function, and never turns".to_owned(),
            _ => format!("the step at tick {tick} was undone, and Lambda-Man kept his direction"),
        };
        messages::show(&fault.diagnostic(program).into_warning().with_note(note), &program.sources);
    }
    if log.failure_count() > log.failures().len() as u64 {
        messages::plain(&format!("note: {} failed in all", counted(log.failure_count(), "step")));
    }
}
