//! Everything that reads a user's bytes. The first three choose a subject, a machine and a variant.
//!
//! Refusing an input is fine. Only a panic, a crash or a hang is a fault.

use std::sync::Arc;

use asmlab_book::{Audience, Book, html};
use asmlab_core::highlight::Highlighter;
use asmlab_core::{
    AssembleOptions, Bitmap, BootOptions, Budget, Colour, Diagnostic, Ending, Machine, MemoryFiles,
    MemoryLoader, Program, QueueHost, RawFile, Runner, Sources, Target, disassembly, listing,
    parse_key_script, text,
};
use asmlab_cpm::{Setup, Start};
use asmlab_debug::{Debugger, Input, Options, Reply, Status};
use asmlab_grade::{Choices, Spec, Work};
use asmlab_lambdaman::game::{Game, Log, Map};
use asmlab_registry::{TARGETS, example_files};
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
        it if it == S::Spec as u8 => spec(&file("f.test.toml")),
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
    diagnostics.iter().take(5).for_each(|diagnostic| drop(diagnostic.render(sources, Colour::Off)));
}

fn runner(machine: Box<dyn Machine>, input: &[u8]) -> Runner {
    let mut host = QueueHost::new(0, Box::new(MemoryFiles::default()));
    host.feed(input);
    Runner::new(machine, host, &[], Some(STEPS))
}

fn program(target: &'static dyn Target, file: RawFile, variant: u8) {
    let (files, bit) = ([file], |number: u8| variant >> number & 1 != 0);
    drop(asmlab_registry::detect(&files));
    let options = AssembleOptions {
        strict: bit(0),
        delay_slots: bit(1) && target.has_delay_slots(),
        dialect: usize::from(variant >> 5)
            .checked_sub(1)
            .and_then(|it| Some(target.dialects().get(it)?.to_string())),
        ..AssembleOptions::default()
    };
    let Ok(assembly) = asmlab_registry::load(target, &files, &MemoryLoader::default(), &options) else {
        return;
    };
    render(&assembly.diagnostics, &assembly.program.sources);
    if assembly.has_errors() {
        return;
    }
    let program = Arc::new(assembly.program);
    if program.segments.iter().map(|segment| segment.bytes.len()).sum::<usize>() < 10_000 {
        drop((listing::listing(target, &program), disassembly::disassembly(target, &program)));
    }
    target.own_formats().iter().for_each(|format| drop(target.write(&program, format)));
    let boot = BootOptions { self_modifying: bit(2), ..BootOptions::default() };
    let Ok(machine) = target.boot(program.clone(), &boot) else { return };
    let mut runner = runner(machine, CONSOLE_INPUT);
    if bit(3) {
        let mut debugger =
            Debugger::new(target, program, runner, Options { checks: true, ..Options::default() });
        converse(&mut debugger, "continue\nreverse-stepi\nbacktrace");
    } else if let (Ending::Fault(fault), _) = runner.finish_keeping(1000) {
        render(&[fault.diagnostic(&program)], &program.sources);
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
    match Spec::read(file, folder) {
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
        html::site(&book, &loader, Default::default());
    }
    for prepared in book.workbook.run_blocks().filter_map(|block| book.workbook.prepare(block).ok()) {
        if let Ok(mut runner) = prepared.runner(Audience::Recorder) {
            runner.advance(Budget::steps(STEPS));
            drop(prepared.dumps(&*runner.machine));
        }
    }
}

fn prompt(typed: &[u8]) {
    let options = BootOptions::default();
    let machine = Setup::new(Model::Z80, &options).boot(Start::Prompt, &options).expect("CP/M boots");
    runner(machine, typed).finish_keeping(1000);
}

fn commands(number: usize, script: &str) {
    let names =
        ["square.s", "overflow.s", "snake.x68", "multiply.z80", "nim.cardiac", "heapsort.lisp", "flank.ghc"];
    let files: Vec<_> = example_files()
        .filter(|file| file.name() == names[number % names.len()])
        .map(|file| file.raw())
        .collect();
    let target = asmlab_registry::detect(&files).expect("an example is recognised");
    let program = Arc::new(target.assemble(&files, &examples(), &AssembleOptions::default()).program);
    let machine = target.boot(program.clone(), &BootOptions::default()).expect("an example boots");
    converse(&mut Debugger::new(target, program, runner(machine, CONSOLE_INPUT), Options::default()), script);
}

fn converse(debugger: &mut Debugger, script: &str) {
    for command in script.lines().take(30) {
        if !matches!(debugger.command(command), Ok(Reply::Moving)) {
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
        debugger.report();
    }
}
