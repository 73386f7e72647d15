//! Everything that reads a user's bytes. The first three choose a subject, a machine and a variant.
//!
//! Refusing an input is fine. A panic, a crash, a hang or a message that says nothing is a fault.

pub mod classes;
pub mod disks;
mod protocols;

use std::sync::Arc;

use asmlab_boards::cpm::Medium;
use asmlab_book::{Audience, Book, html};
use asmlab_commands::{Reply, execute, report};
use asmlab_core::{
    AssembleOptions, Bitmap, BootOptions, Budget, Colour, Diagnostic, Loader, MemoryLoader, Program, RawFile,
    Sources, Target, disassembly, listing, parse_key_script, text,
};
use asmlab_debug::{Debugger, Input, Status};
use asmlab_grade::{Choices, Spec, Work};
use asmlab_ide::Highlighter;
use asmlab_lambdaman::game::{Game, Log, Map};
use asmlab_project::{Build, Project, ProjectFile, Settings};
use asmlab_registry::{TARGETS, example_files};
use asmlab_session::{MemoryFiles, QueueHost, Session};
use asmlab_watchers::Checker;

const STEPS: u64 = 1000;
const CONSOLE_INPUT: &[u8] = b"12\n-3\nword\n";

/// What is asked about a program in an ELF file. The names are those of `variables.c`.
const QUESTIONS: &str = "break fact\ncontinue\nbacktrace\nup\ninfo locals\ninfo globals\nprint *list->next\n\
    print bits.b + grid[1][2]\nwatch sum\nset bits.a = 1\nlist\ndisassemble main\nfinish\nback\nnext 3\ncontinue";

/// The programs that commands and protocols are tried on. gdb has no use for those after the first four.
pub const DEBUGGED: [&str; 8] = [
    "riscv/square.s",
    "mips/overflow.s",
    "m68k/snake.x68",
    "riscv/ball.s",
    "z80/multiply.z80",
    "cardiac/nim.cardiac",
    "lambdaman/heapsort.lisp",
    "lambdaman/flank.ghc",
];

thread_local! {
    /// The only files that an input can name.
    static EXAMPLES: MemoryLoader = {
        let mut loader = MemoryLoader::default();
        example_files().for_each(|file| loader.insert(file.raw()));
        DEBUGGED.iter().for_each(|path| loader.insert(RawFile::new(*path, example(path))));
        loader.insert(RawFile::new("variables.c", include_str!("../../../tests/programs/variables.c")));
        loader
    };
}

macro_rules! subjects {
    ($($name:ident)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Subject { $($name),* }

        impl Subject {
            /// The one that an input is for.
            pub fn of(input: &[u8]) -> Option<Self> {
                [$(Self::$name),*].get(usize::from(*input.first()?)).copied()
            }
        }
    };
}

subjects!(Source Memory Hex Records Map Spec Book Keys Screen Prompt Commands
    Elf Archive Download Roster Disk Project Lsp Dap Gdb);

/// An input for [`exercise`].
pub fn encode(subject: Subject, machine: usize, bytes: &[u8]) -> Vec<u8> {
    [&[subject as u8, machine as u8, 0], bytes].concat()
}

/// Gives what the subject has answered, where that shows how far an input has come.
pub fn exercise(input: &[u8]) -> String {
    use Subject as S;
    let (Some(subject), &[_, machine, variant, ref bytes @ ..]) = (Subject::of(input), input) else {
        return String::new();
    };
    let machine = usize::from(machine);
    let target = TARGETS[machine % TARGETS.len()];
    let (file, text) = (|name: &str| RawFile::new(name, bytes), || text::decode(bytes));
    match subject {
        S::Source => {
            let text = text();
            let mut highlighter = Highlighter::new(target, &text);
            text.lines().for_each(|line| drop(highlighter.pieces(line)));
            program(target, file("f"), variant);
        }
        S::Memory => program(target, file("f.bin"), variant),
        S::Hex => program(target, file("f.hex"), variant),
        S::Records => program(target, file("f.srec"), variant),
        S::Map => map(&file("f.txt")),
        S::Spec => EXAMPLES.with(|folder| spec(&file("f.test.toml"), folder)),
        S::Book => book(file("f.md")),
        S::Keys => drop(parse_key_script(&text())),
        S::Screen => drop(Bitmap::default().configure(&text(), &Program::default())),
        S::Prompt => return disks::prompt(Medium::Folder(".".to_owned()), &MemoryFiles::default(), bytes),
        S::Commands => {
            let session = started(&[debugged(machine)], &Settings::default());
            return converse(session.expect("an example starts"), &text());
        }
        S::Elf => return elf(file("f.elf")),
        S::Archive => return classes::archive(bytes.to_vec()),
        S::Download => return classes::archive(classes::zipped(bytes)),
        S::Roster => return classes::roster(&file("f.csv"), (variant % 4 == 1).then_some("Lab 1")),
        S::Disk => return disks::image(machine, bytes),
        S::Project => return project(&file(ProjectFile::NAME)),
        S::Lsp => return protocols::language_server(bytes),
        S::Dap => return protocols::debug_adapter(bytes),
        S::Gdb => return protocols::gdb(machine, bytes),
    }
    String::new()
}

fn render(diagnostics: &[Diagnostic], sources: &Sources) {
    for diagnostic in diagnostics.iter().take(5) {
        let rendered = diagnostic.render(sources, Colour::Off);
        assert!(!diagnostic.message.is_empty() && !rendered.contains('\x1b'), "{rendered:?}");
        assert!(diagnostic.span().is_none() || rendered.contains("--> "), "{rendered}");
    }
}

fn example(path: &str) -> Vec<u8> {
    let file = example_files().find(|file| path.ends_with(&format!("/{}", file.name())));
    file.expect("it is an example").raw().bytes
}

fn debugged(number: usize) -> RawFile {
    EXAMPLES.with(|it| it.load("", DEBUGGED[number % DEBUGGED.len()])).expect("it is an example")
}

fn boot(
    target: &'static dyn Target,
    program: &Arc<Program>,
    options: &BootOptions,
) -> Result<Session, String> {
    let mut host = QueueHost::new(0, Box::new(MemoryFiles::default()));
    host.feed(CONSOLE_INPUT);
    Ok(Session::boot(target, program.clone(), options, host)?.scripted(&[], Some(STEPS)))
}

/// A build without errors, and without a compiler. The error is a cause, for a message.
fn built(files: &[RawFile], settings: &Settings) -> Result<Build, String> {
    let build = EXAMPLES.with(|loader| Project { files, loader, settings }.build(AssembleOptions::default()));
    let build = build.map_err(|refusal| refusal.cause).inspect_err(|cause| assert!(!cause.is_empty()))?;
    render(&build.diagnostics, &build.program.sources);
    if build.has_errors() { Err("the source has errors".to_owned()) } else { Ok(build) }
}

fn started(files: &[RawFile], settings: &Settings) -> Result<Session, String> {
    let build = built(files, settings)?;
    boot(build.target, &Arc::new(build.program), &BootOptions::default())
}

fn list(target: &'static dyn Target, program: &Program) {
    if program.segments.iter().map(|segment| segment.bytes.len()).sum::<usize>() < 10_000 {
        drop((listing::listing(target, program), disassembly::disassembly(target, program)));
    }
}

fn elf(file: RawFile) -> String {
    let session = built(&[file], &Settings::default()).and_then(|build| {
        list(build.target, &build.program);
        drop((build.linked_image(), build.to_elf("")));
        boot(build.target, &Arc::new(build.program), &BootOptions::default())
    });
    session.map_or_else(|cause| cause, |session| converse(session, QUESTIONS))
}

fn project(file: &RawFile) -> String {
    let project = match ProjectFile::read(file) {
        Ok(project) => project,
        Err(mistake) => {
            render(std::slice::from_ref(&mistake.diagnostic), &mistake.sources);
            return mistake.diagnostic.message;
        }
    };
    let files = project.program.iter().map(|name| EXAMPLES.with(|it| it.load("", name)));
    let session = files.collect::<Result<Vec<_>, _>>().and_then(|files| started(&files, &project.settings));
    session.map_or_else(|cause| cause, |session| converse(session, "stepi 3\ninfo registers\ncontinue"))
}

fn program(target: &'static dyn Target, file: RawFile, variant: u8) {
    let (files, bit) = ([file], |number: u8| variant >> number & 1 != 0);
    drop(asmlab_project::detect(&files, None));
    let settings = Settings {
        strict: bit(0),
        delay_slots: bit(1) && target.facts().has_delay_slots,
        dialect: usize::from(variant >> 5)
            .checked_sub(1)
            .and_then(|it| Some(target.facts().dialects.get(it)?.to_string())),
        ..Settings::for_machine(target)
    };
    let Ok(build) = built(&files, &settings) else { return };
    let program = Arc::new(build.program);
    list(target, &program);
    if let Some(own) = target.abilities().own_formats {
        own.names().iter().for_each(|format| drop(own.write(&program, format)));
    }
    let options = BootOptions { self_modifying: bit(2), ..BootOptions::default() };
    let Ok(mut session) = boot(target, &program, &options) else { return };
    if bit(3) {
        Checker::add_to(&mut session);
        converse(session, "continue\nreverse-stepi\nbacktrace");
    } else {
        render(
            session.finished().0.diagnostic(&program, session.machine.as_ref()).as_slice(),
            &program.sources,
        );
    }
}

fn map(file: &RawFile) {
    let mut sources = Sources::default();
    match Map::read(file, &mut sources) {
        Ok(map) => {
            let mut game = Game::new(&map, None, &[], Log::default());
            (0..20).for_each(|_| game.advance());
        }
        Err(problems) => render(&problems, &sources),
    }
}

fn spec(file: &RawFile, folder: &MemoryLoader) {
    match Spec::read(file, folder, &Settings::default(), &|_| Vec::new(), None) {
        Ok(spec) => {
            let files = vec![RawFile::new("f.s", ".globl largest\nlargest: li a7, 10\necall")];
            let choices = Choices { max_steps: Some(STEPS), case: Some(1), ..Choices::default() };
            spec.test(&Work { files, folder }, &choices);
        }
        Err(error) => render(&[error.diagnostic], &error.sources),
    }
}

fn book(page: RawFile) {
    let loader = MemoryLoader::default();
    let book = Book::read("", vec![page], &loader);
    book.reports().for_each(|report| drop(html::errors(report)));
    if book.has_errors() {
        return;
    }
    // A site records its runs, which may be long.
    if book.workbook.run_blocks().next().is_none() {
        drop(asmlab_book::site::build(&book, &loader, Default::default()));
    }
    for prepared in book.workbook.run_blocks().filter_map(|block| book.workbook.prepare(block).ok()) {
        if let Ok(mut session) = prepared.start(Audience::Recorder) {
            session.advance(Budget::steps(STEPS));
            drop(prepared.dumps(&*session.machine));
        }
    }
}

/// Gives the debugger's answers.
fn converse(session: Session, script: &str) -> String {
    let (debugger, mut said) = (&mut Debugger::new(session, Debugger::HISTORY_BYTES), String::new());
    for command in script.lines().take(30) {
        match execute(debugger, command) {
            Ok(Reply::Text(text) | Reply::Shown(text, _)) | Err(text) => said += &text,
            Ok(Reply::Moving) if comes_to_rest(debugger) => drop(report(debugger)),
            Ok(Reply::Moving) => break,
            Ok(_) => {}
        }
    }
    said
}

fn comes_to_rest(debugger: &mut Debugger) -> bool {
    loop {
        match debugger.work(None) {
            Status::Stopped => return true,
            Status::Sleeping(until) => debugger.pass_time(until),
            Status::Waiting(_) if debugger.host().input_has_ended() || !debugger.give(Input::End) => {
                return false;
            }
            Status::Waiting(_) | Status::Running | Status::Seeking => {}
        }
    }
}
