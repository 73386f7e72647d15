//! The requests, and the sessions that they open.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use asmlab_book::Workbook;
use asmlab_core::{Address, BootOptions, MemoryFiles, Program, QueueHost, Runner, Target};
use asmlab_debug::Input;
use asmlab_lambdaman::game::{Maze, Tick};
use asmlab_registry::named;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::catalogue::Catalogue;
use crate::editing::{self, Project};
use crate::game::{self, LineUp, Match};
use crate::session::Session;
use crate::typing::Control;
use crate::{blocks, reading, typing};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Request {
    Machines {},
    Examples(Catalogue),
    Open { name: String, bytes: Vec<u8>, encoding: String },
    Highlight { machine: String, text: String },
    Help { machine: String, text: String, line: usize },
    Check(Project),
    Start(Project),
    Advance { session: u32 },
    Step { session: u32 },
    Command { session: u32, line: String, is_hurried: bool },
    Pause { session: u32 },
    Type { session: u32, keys: String },
    Control { session: u32, control: Control },
    Deal { session: u32, cards: Vec<String> },
    Resume { session: u32 },
    MoveBug { session: u32, cell: Address },
    Inspect { session: u32 },
    Memory { session: u32, at: String, length: u32 },
    Rows { session: u32, at: String, format: String },
    Assembled { session: u32 },
    Close { session: u32 },
    Listings { workbook: Workbook },
    StartBlock { workbook: Workbook, block: usize },
    DetachBlock { workbook: Workbook, block: usize },
    Result { session: u32 },
    Contest(Catalogue),
    GenerateMaze { width: usize, height: usize, seed: u64 },
    StartGame { project: Project, is_steered: bool },
    Play { session: u32, until: Option<Tick> },
    Steer { session: u32, direction: i32 },
}

/// All that a page has open.
pub struct Runtime {
    sessions: BTreeMap<u32, Session>,
    matches: BTreeMap<u32, Match>,
    opened: u32,
    wall_clock: fn() -> Duration,
    new_seed: fn() -> u64,
}

impl Runtime {
    /// A runtime that reads the time and gets its seeds from these.
    pub fn new(wall_clock: fn() -> Duration, new_seed: fn() -> u64) -> Self {
        Self { sessions: BTreeMap::new(), matches: BTreeMap::new(), opened: 0, wall_clock, new_seed }
    }

    /// Answers a request. The error is a cause, for a message.
    pub fn answer(&mut self, request: &str) -> Result<Value, String> {
        self.answer_as::<true>(request)
    }

    /// The same for the requests that a book's page makes. The code for the others is not linked.
    pub fn answer_for_book(&mut self, request: &str) -> Result<Value, String> {
        self.answer_as::<false>(request)
    }

    fn answer_as<const IS_PLAYGROUND: bool>(&mut self, request: &str) -> Result<Value, String> {
        Ok(match serde_json::from_str(request).map_err(|error| error.to_string())? {
            Request::Highlight { machine, text } if IS_PLAYGROUND && machine == game::NAME => {
                reading::highlight(&text, game::map_pieces)
            }
            Request::Highlight { machine, text } => reading::highlight_source(named(&machine)?, &text),
            Request::Help { machine, text, line } => reading::help(named(&machine)?, &text, line),
            Request::Advance { session } => self.session(session)?.advance()?,
            Request::Pause { session } => self.session(session)?.pause(),
            Request::Type { session, keys } => {
                let session = self.session(session)?;
                typing::keys(&keys).into_iter().all(|key| session.give(Input::Press(key))).into()
            }
            Request::Control { session, control } => self.session(session)?.give(control.input()?).into(),
            Request::Close { session } => {
                self.sessions.remove(&session);
                self.matches.remove(&session);
                Value::Null
            }
            Request::Listings { workbook } => blocks::listings(&workbook),
            Request::StartBlock { workbook, block } => {
                match blocks::start(&workbook, block, (self.new_seed)(), self.wall_clock) {
                    Ok(session) => json!({ "session": self.open(session), "diagnostics": [] }),
                    Err(diagnostics) => json!({ "session": null, "diagnostics": diagnostics }),
                }
            }
            Request::DetachBlock { workbook, block } => blocks::detach(&workbook, block)?,
            Request::Result { session } => {
                blocks::result(self.session(session)?).ok_or("the run is not a block's")?.into()
            }
            _ if !IS_PLAYGROUND => return Err("only the playground can do that".to_owned()),
            Request::Machines {} => editing::machines(),
            Request::Examples(catalogue) => catalogue.examples(),
            Request::Open { name, bytes, encoding } => editing::open(name, bytes, &encoding)?,
            Request::Check(project) if project.machine == game::NAME => {
                LineUp::of(&project).diagnostics.into()
            }
            Request::Check(project) => editing::diagnostics(&project.assemble()?.1),
            Request::Start(project) => self.start(&project)?,
            Request::Step { session } => self.session(session)?.step()?,
            Request::Command { session, line, is_hurried } => {
                self.session(session)?.command(&line, is_hurried)
            }
            Request::Deal { session, cards } => json!(self.session(session)?.deal(cards)),
            Request::Resume { session } => json!(self.session(session)?.resume()?),
            Request::MoveBug { session, cell } => json!(self.session(session)?.move_bug(cell)?),
            Request::Inspect { session } => self.session(session)?.inspect(),
            Request::Memory { session, at, length } => self.session(session)?.bytes(&at, length),
            Request::Rows { session, at, format } => self.session(session)?.rows(&at, &format)?,
            Request::Assembled { session } => self.session(session)?.assembled(),
            Request::Contest(catalogue) => game::built_in(&catalogue),
            Request::GenerateMaze { width, height, seed } => {
                Maze::new(width, height, seed).generate()?.to_string().into()
            }
            Request::StartGame { project, is_steered } => self.start_game(&project, is_steered),
            Request::Play { session, until } => self.match_of(session)?.play(until),
            Request::Steer { session, direction } => json!(self.match_of(session)?.steer(direction)),
        })
    }

    /// What a session has printed since the last call.
    pub fn take_output(&mut self, session: u32) -> Vec<u8> {
        self.session(session).map(|session| std::mem::take(&mut session.output)).unwrap_or_default()
    }

    /// The cells of a session's last frame, as red, green, blue and alpha.
    pub fn frame_cells(&self, session: u32) -> Vec<u8> {
        let frame = self.sessions.get(&session).and_then(|session| session.frame.as_ref());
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

    fn session(&mut self, number: u32) -> Result<&mut Session, String> {
        self.sessions.get_mut(&number).ok_or_else(|| "the run is over".to_owned())
    }

    fn match_of(&mut self, number: u32) -> Result<&mut Match, String> {
        self.matches.get_mut(&number).ok_or_else(|| "the game is over".to_owned())
    }

    fn start_game(&mut self, project: &Project, is_steered: bool) -> Value {
        let mut line_up = LineUp::of(project);
        let session = line_up.start(is_steered, self.wall_clock).map(|started| {
            self.opened += 1;
            self.matches.insert(self.opened, started);
            self.opened
        });
        json!({ "session": session, "diagnostics": line_up.diagnostics })
    }

    fn open(&mut self, session: Session) -> u32 {
        self.opened += 1;
        self.sessions.insert(self.opened, session);
        self.opened
    }

    fn start(&mut self, project: &Project) -> Result<Value, String> {
        let (target, assembly) = project.assemble()?;
        let diagnostics = editing::diagnostics(&assembly);
        if assembly.has_errors() {
            return Ok(json!({ "session": null, "diagnostics": diagnostics }));
        }
        let session = match project.block()? {
            Some(block) => {
                block.prepare(&project.machine, assembly).map_err(blocks::problems).and_then(|prepared| {
                    blocks::session_of(&prepared, (self.new_seed)(), project.checks, self.wall_clock)
                })
            }
            None => self.boot(project, target, Arc::new(assembly.program)),
        };
        Ok(match session {
            Ok(session) => json!({ "session": self.open(session), "diagnostics": diagnostics }),
            Err(diagnostics) => json!({ "session": null, "diagnostics": diagnostics }),
        })
    }

    /// The error is a list of diagnostics.
    fn boot(
        &self,
        project: &Project,
        target: &'static dyn Target,
        program: Arc<Program>,
    ) -> Result<Session, Value> {
        // A decimal machine has piles of cards in place of the terminal.
        let options = BootOptions { on_terminal: target.decimal_cells().is_none(), ..BootOptions::default() };
        let machine =
            target.boot(program.clone(), &options).map_err(|cause| json!([editing::unplaced(cause)]))?;
        let files = MemoryFiles::default();
        project.files.iter().for_each(|file| files.insert(&file.name, &file.raw().bytes[..]));
        let mut host = QueueHost::new((self.new_seed)(), Box::new(files));
        host.connect_keyboard();
        Ok(Session::new(
            target,
            program,
            Runner::new(machine, host, &[], None),
            project.checks,
            self.wall_clock,
        ))
    }
}
