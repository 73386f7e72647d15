//! `asmlab lambdaman play`.

use std::collections::VecDeque;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use asmlab_core::text::counted;
use asmlab_core::{Key, KeyPress, Program, RawFile, parse_key_script};
use asmlab_lambdaman::game::{Direction, Game, Log};
use asmlab_registry::ExampleFile;
use asmlab_registry::contest::Part;

use super::records::{RecordOptions, Records};
use super::{outcome, parts, result_json, ticks, watch};
use crate::cli::{SUCCESS, Status, messages, signals};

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

fn speed(text: &str) -> Result<f64, String> {
    let [least, most] = watch::SPEEDS;
    text.parse()
        .ok()
        .filter(|it| (least..=most).contains(it))
        .ok_or(format!("give a number from {least} to {most}"))
}

/// A game, with the keys still to be pressed and the files being written.
pub(super) struct Session {
    pub(super) game: Game,
    script: VecDeque<KeyPress>,
    records: Records,
}

impl Session {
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
    // All are read before any fails, so that every file's errors show in one go.
    let load = |part, file| parts::program(part, file, arguments.strict);
    let (maze, lambda_man) = (parts::map(map), player.map(|file| load(Part::Player, file)));
    let ghosts: Vec<_> = ghosts.iter().map(|file| load(Part::Ghost, file)).collect();
    let (maze, lambda_man, ghosts) =
        (maze?, lambda_man.transpose()?, ghosts.into_iter().collect::<Result<Vec<_>>>()?);

    let log = if arguments.quiet { Log::default() } else { Log::with_printing() };
    let game =
        Game::new(&maze, lambda_man.clone(), &ghosts.iter().map(AsRef::as_ref).collect::<Vec<_>>(), log);
    let speed = arguments.speed.unwrap_or(1.0);
    signals::watch()?;
    let records = arguments.records.start(&game, speed)?;
    let script = arguments.keys.iter().flatten().copied().collect();
    let mut session = Session { game, script, records };
    if is_shown { watch::watch(&mut session, speed, arguments.human) } else { session.play_unseen() }?;

    let Session { game, records, .. } = session;
    records.finish(&game)?;
    lambda_man.inspect(|program| show_failures(&game.log, program));
    for (index, fault) in game.log.ghost_failures() {
        messages::show(&fault.diagnostic(&ghosts[*index]).into_warning(), &ghosts[*index].sources);
    }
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
