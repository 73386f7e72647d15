//! Everything that reads a user's bytes. The first three choose a subject, a machine and a variant.
//!
//! Refusing an input is fine. A panic, a crash, a hang or a message that says nothing is a fault.

use std::sync::Arc;

use asmlab_boards::CPM;
use asmlab_boards::cpm::{Setup, Start};
use asmlab_book::{Audience, Book, html};
use asmlab_commands::{Reply, execute, report};
use asmlab_core::{
    AssembleOptions, Bitmap, BootOptions, Budget, Colour, Diagnostic, MemoryLoader, Program, RawFile,
    Sources, Target, disassembly, listing, parse_key_script, text,
};
use asmlab_debug::{Debugger, Input, Status};
use asmlab_grade::{Choices, Spec, Work};
use asmlab_ide::Highlighter;
use asmlab_lambdaman::game::{Game, Log, Map};
use asmlab_project::{Project, ProjectFile, Settings};
use asmlab_registry::{TARGETS, example_files};
use asmlab_session::{MemoryFiles, QueueHost, Session};
use asmlab_watchers::Checker;
use asmlab_z80::Model;

const STEPS: u64 = 1000;
const CONSOLE_INPUT: &[u8] = b"12\n-3\nword\n";

#[derive(Clone, Copy)]
#[rustfmt::skip]
pub enum Subject { Source, Memory, Hex, Records, Map, Spec, Book, Keys, Screen, Prompt, Commands }

/// An input for [`exercise`].
pub fn encode(subject: Subject, machine: usize, bytes: &[u8]) -> Vec<u8> {
    [&[subject as u8, machine as u8, 0], bytes].concat()
}

pub fn exercise(input: &[u8]) {
    use Subject as S;
    let [subject, machine, variant, bytes @ ..] = input else { return };
    let target = TARGETS[usize::from(*machine) % TARGETS.len()];
    let (file, text) = (|name: &str| RawFile::new(name, bytes), || text::decode(bytes));
    match *subject {
        it if it == S::Memory as u8 => program(target, file("f.bin"), *variant),
        it if it == S::Hex as u8 => program(target, file("f.hex"), *variant),
        it if it == S::Records as u8 => program(target, file("f.srec"), *variant),
        it if it == S::Map as u8 => map(&file("f.txt")),
        it if it == S::Spec as u8 => {
            spec(&file("f.test.toml"));
            ProjectFile::read(&file("asmlab.toml"))
                .err()
                .into_iter()
                .for_each(|it| render(&[it.diagnostic], &it.sources))
        }
        it if it == S::Book as u8 => book(file("f.md")),
        it if it == S::Keys as u8 => drop(parse_key_script(&text())),
        it if it == S::Screen as u8 => drop(Bitmap::default().configure(&text(), &Program::default())),
        it if it == S::Prompt as u8 => prompt(bytes),
        it if it == S::Commands as u8 => commands(usize::from(*machine), &text()),
        _ => {
            let text = text();
            let mut highlighter = Highlighter::new(target, &text);
            text.lines().for_each(|line| drop(highlighter.pieces(line)));
            program(target, file("f"), *variant);
        }
    }
}

fn render(diagnostics: &[Diagnostic], sources: &Sources) {
    for diagnostic in diagnostics.iter().take(5) {
        let rendered = diagnostic.render(sources, Colour::Off);
        assert!(!diagnostic.message.is_empty() && !rendered.contains('\x1b'), "{rendered:?}");
        assert!(diagnostic.span().is_none() || rendered.contains("--> "), "{rendered}");
    }
}

fn host(input: &[u8]) -> QueueHost {
    let mut host = QueueHost::new(0, Box::new(MemoryFiles::default()));
    host.feed(input);
    host
}

fn boot(
    target: &'static dyn Target,
    program: &Arc<Program>,
    options: &BootOptions,
) -> Result<Session, String> {
    Ok(Session::boot(target, program.clone(), options, host(CONSOLE_INPUT))?.scripted(&[], Some(STEPS)))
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
    let project = Project { files: &files, loader: &MemoryLoader::default(), settings: &settings };
    let assembly = match project.build(AssembleOptions::default()) {
        Ok(build) => build,
        Err(refusal) => return assert!(!refusal.cause.is_empty()),
    };
    render(&assembly.diagnostics, &assembly.program.sources);
    if assembly.has_errors() {
        return;
    }
    let program = Arc::new(assembly.program);
    if program.segments.iter().map(|segment| segment.bytes.len()).sum::<usize>() < 10_000 {
        drop((listing::listing(target, &program), disassembly::disassembly(target, &program)));
    }
    if let Some(own) = target.abilities().own_formats {
        own.names().iter().for_each(|format| drop(own.write(&program, format)));
    }
    let options = BootOptions { self_modifying: bit(2), ..BootOptions::default() };
    let Ok(mut session) = boot(target, &program, &options) else { return };
    if bit(3) {
        Checker::add_to(&mut session);
        converse(&mut Debugger::new(session, Debugger::HISTORY_BYTES), "continue\nreverse-stepi\nbacktrace");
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

fn examples() -> MemoryLoader {
    let mut loader = MemoryLoader::default();
    example_files().for_each(|file| loader.insert(file.raw()));
    loader
}

fn spec(file: &RawFile) {
    let folder = &examples();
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

fn prompt(typed: &[u8]) {
    let options = BootOptions::default();
    let machine = Setup::new(Model::Z80, &options).boot(Start::Prompt, &options).expect("CP/M boots");
    Session::new(&CPM, Arc::default(), machine, host(typed)).scripted(&[], Some(STEPS)).finished();
}

fn commands(number: usize, script: &str) {
    let names =
        ["square.s", "overflow.s", "snake.x68", "multiply.z80", "nim.cardiac", "heapsort.lisp", "flank.ghc"];
    let files: Vec<_> = example_files()
        .filter(|file| file.name() == names[number % names.len()])
        .map(|file| file.raw())
        .collect();
    let target = asmlab_project::detect(&files, None).expect("an example is recognised");
    let program = Arc::new(target.assemble(&files, &examples(), &AssembleOptions::default()).program);
    let session = boot(target, &program, &BootOptions::default()).expect("an example boots");
    converse(&mut Debugger::new(session, Debugger::HISTORY_BYTES), script);
}

fn converse(debugger: &mut Debugger, script: &str) {
    for command in script.lines().take(30) {
        if !matches!(execute(debugger, command), Ok(Reply::Moving)) {
            continue;
        }
        loop {
            match debugger.work(None) {
                Status::Stopped => break,
                Status::Sleeping(until) => debugger.pass_time(until),
                Status::Waiting(_) if debugger.host().input_has_ended() || !debugger.give(Input::End) => {
                    return;
                }
                Status::Waiting(_) | Status::Running | Status::Seeking => {}
            }
        }
        report(debugger);
    }
}
