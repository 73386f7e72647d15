//! The runs and games that calls open, and the calls that need more than a line.

use std::collections::BTreeMap;
use std::time::Duration;

use asmlab_book::Workbook;
use asmlab_debug::Input;
use asmlab_registry::{TARGETS, named};
use asmlab_watchers::Checker;

use crate::game::{self, LineUp, Match};
use crate::project::Start;
use crate::protocol::*;
use crate::run::Run;
use crate::{blocks, cards, offers, reading};

/// The error is a cause, for a message.
type Answered<T> = Result<T, String>;

pub struct Runtime {
    runs: BTreeMap<u32, Run>,
    matches: BTreeMap<u32, Match>,
    opened: u32,
    wall_clock: fn() -> Duration,
    new_seed: fn() -> u64,
}

impl Runtime {
    /// A runtime that reads the time and gets its seeds from these.
    pub fn new(wall_clock: fn() -> Duration, new_seed: fn() -> u64) -> Self {
        Self { runs: BTreeMap::new(), matches: BTreeMap::new(), opened: 0, wall_clock, new_seed }
    }

    /// What a session has printed since the last call.
    pub fn take_output(&mut self, session: u32) -> Vec<u8> {
        self.run(session).map(|run| std::mem::take(&mut run.output)).unwrap_or_default()
    }

    /// The cells of a session's last frame, as red, green, blue and alpha.
    pub fn frame_cells(&self, session: u32) -> Vec<u8> {
        let frame = self.runs.get(&session).and_then(|run| run.frame.as_ref());
        let cells = frame.map_or(&[][..], |frame| &frame.cells);
        let mut pixels = vec![[0; 4]; cells.len()];
        // A plain loop, as this crate is optimised for size and a frame may have a million cells.
        let mut index = 0;
        while index < cells.len() {
            pixels[index] = (cells[index] << 8 | 0xff).to_be_bytes();
            index += 1;
        }
        pixels.into_flattened()
    }

    pub(crate) fn run(&mut self, number: u32) -> Result<&mut Run, String> {
        self.runs.get_mut(&number).ok_or_else(|| "the run is over".to_owned())
    }

    pub(crate) fn match_of(&mut self, number: u32) -> Result<&mut Match, String> {
        self.matches.get_mut(&number).ok_or_else(|| "the game is over".to_owned())
    }

    fn opened(&mut self, run: Result<Run, Vec<Diagnostic>>, diagnostics: Vec<Diagnostic>) -> Started {
        match run {
            Ok(run) => {
                self.opened += 1;
                self.runs.insert(self.opened, run);
                Started { session: Some(self.opened), diagnostics }
            }
            Err(diagnostics) => Started { session: None, diagnostics },
        }
    }

    pub(crate) fn highlight(&self, machine: String, text: String) -> Answered<Vec<Highlight>> {
        if machine == game::NAME {
            return Ok(reading::highlight(&text, &mut game::map_pieces));
        }
        let mut highlighter = asmlab_ide::Highlighter::new(named(&machine)?, &text);
        Ok(reading::highlight(&text, &mut |line| highlighter.pieces(line)))
    }

    pub(crate) fn press(&mut self, session: u32, keys: String) -> Answered<bool> {
        let run = self.run(session)?;
        Ok(asmlab_panels::keys(&keys).into_iter().all(|key| run.give(Input::Press(key))))
    }

    pub(crate) fn close(&mut self, session: u32) -> Answered<()> {
        self.runs.remove(&session);
        self.matches.remove(&session);
        Ok(())
    }

    pub(crate) fn start_block(&mut self, workbook: Workbook, block: usize) -> Answered<Started> {
        workbook.blocks.get(block).ok_or("there is no such block")?;
        Ok(self.opened(blocks::start(&workbook, block, (self.new_seed)(), self.wall_clock), Vec::new()))
    }

    pub(crate) fn detach_block(&self, workbook: Workbook, block: usize) -> Answered<Project> {
        let files = workbook.detach(block)?.into_iter().map(|(name, text)| SourceFile {
            name,
            text,
            ..SourceFile::default()
        });
        Ok(Project {
            machine: workbook.blocks[block].target()?.name().to_owned(),
            files: files.collect(),
            models: None,
            settings: None,
        })
    }

    pub(crate) fn machines(&self) -> Answered<Vec<MachineInfo>> {
        let describe = |&target: &&'static dyn asmlab_core::Target| MachineInfo {
            name: target.name(),
            extension: target.facts().source_extension,
            card_machine: cards::describe_empty(target),
            can_have_models: offers::possible(target).next().is_some(),
        };
        Ok(TARGETS.iter().map(describe).collect())
    }

    pub(crate) fn check(&self, project: Project) -> Answered<Vec<Diagnostic>> {
        Ok(if project.machine == game::NAME { LineUp::of(&project).diagnostics } else { project.build().1 })
    }

    pub(crate) fn start(
        &mut self,
        project: Project,
        checks: bool,
        test: Option<TestCase>,
    ) -> Answered<Started> {
        let (started, diagnostics) = match test {
            Some(case) => (project.start_case(&case), Vec::new()),
            None => {
                let (build, diagnostics) = project.build();
                let Some(build) = build else { return Ok(Started { session: None, diagnostics }) };
                (project.start(build, (self.new_seed)()), diagnostics)
            }
        };
        let run = started.map(|Start { mut session, is_played, files }| {
            checks.then(|| Checker::switch(&mut session, true));
            Run::new(session, is_played, self.wall_clock).with_files(files)
        });
        Ok(self.opened(run, diagnostics))
    }

    pub(crate) fn start_game(&mut self, project: Project, is_steered: bool) -> Answered<Started> {
        let mut line_up = LineUp::of(&project);
        let session = line_up.start(is_steered, self.wall_clock).map(|started| {
            self.opened += 1;
            self.matches.insert(self.opened, started);
            self.opened
        });
        Ok(Started { session, diagnostics: line_up.diagnostics })
    }
}
