//! A project's files as the parts of a game. Their extensions say which is which.

use std::sync::Arc;
use std::time::Duration;

use asmlab_core::{Program, RawFile, Sources, Target};
use asmlab_lambdaman::game::{Game, Log, Map};
use asmlab_project::Settings;
use asmlab_registry::owner;

use super::Match;
use crate::protocol::{Diagnostic, Project, SourceFile};
use crate::reading::{diagnostics, unplaced};

const MOST_GHOST_PROGRAMS: usize = 4;

#[derive(Default)]
pub(crate) struct LineUp {
    map: Option<Map>,
    player: Option<Arc<Program>>,
    ghosts: Vec<Program>,
    has_errors: bool,
    pub(crate) diagnostics: Vec<Diagnostic>,
}

impl LineUp {
    /// Reads every part, so that all their errors show at once.
    pub(crate) fn of(project: &Project) -> Self {
        let files: Vec<RawFile> = project.files.iter().map(SourceFile::raw).collect();
        let sources_for = |machine: &'static str| {
            files.iter().filter_map(move |file| Some((owner(file).filter(|it| it.name() == machine)?, file)))
        };
        let mut line_up = Self::default();
        if let Some((target, source)) = sources_for("gcc").next() {
            line_up.player = Some(Arc::new(line_up.assemble(project, target, source)));
        }
        for (target, source) in sources_for("ghc") {
            let ghost = line_up.assemble(project, target, source);
            line_up.ghosts.push(ghost);
        }
        match line_up.ghosts.len() {
            0 => line_up.refuse("the game has no ghost: add a .ghc file, or choose one under Players"),
            1..=MOST_GHOST_PROGRAMS => {}
            count => {
                line_up.refuse(&format!("a game has at most {MOST_GHOST_PROGRAMS} .ghc files, not {count}"))
            }
        }
        match files.iter().find(|file| file.extension() == "txt") {
            Some(file) => line_up.read_map(file),
            None => line_up.refuse("the game has no map: add a .txt file, or choose one under Maze"),
        }
        line_up
    }

    /// Runs the player's `main`. Gives nothing if there are errors.
    pub(crate) fn start(&mut self, is_steered: bool, wall_clock: fn() -> Duration) -> Option<Match> {
        if self.player.is_none() && !is_steered {
            self.refuse("Lambda-Man has no program: add a .lisp or .gcc file, or steer him yourself");
        }
        let playing = self.player.as_ref().filter(|_| !is_steered && !self.has_errors);
        if let Some(Err(cause)) = playing.map(|player| asmlab_lambdaman::gcc::check_player(player)) {
            self.refuse(&format!("cannot play Lambda-Man's program: {cause}"));
        }
        let map = self.map.as_ref().filter(|_| !self.has_errors)?;
        let player = self.player.clone().filter(|_| !is_steered);
        let ghosts: Vec<&Program> = self.ghosts.iter().collect();
        Some(Match::new(Game::new(map, player.clone(), &ghosts, Log::with_printing()), player, wall_clock))
    }

    fn assemble(&mut self, project: &Project, target: &'static dyn Target, source: &RawFile) -> Program {
        let (build, diagnostics) =
            project.build_from(std::slice::from_ref(source), &Settings::for_machine(target));
        self.has_errors |= build.is_none();
        self.diagnostics.extend(diagnostics);
        build.map(|build| build.program).unwrap_or_default()
    }

    fn read_map(&mut self, file: &RawFile) {
        let mut sources = Sources::default();
        match Map::read(file, &mut sources) {
            Ok(map) => self.map = Some(map),
            Err(errors) => self.diagnostics.extend(diagnostics(&errors, &sources)),
        }
    }

    fn refuse(&mut self, cause: &str) {
        self.has_errors = true;
        self.diagnostics.extend(unplaced(cause.to_owned()));
    }
}
