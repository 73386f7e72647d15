//! The tasks, the window and the faults. Expectations follow EASy68K's manual and source.

mod devices;
mod graphics;
mod text;

use std::sync::Arc;

use asmlab_boards::M68K;
use asmlab_core::{
    AssembleOptions, BootOptions, Budget, Fault, Frame, MemoryLoader, RawFile, Target, parse_key_script,
};
use asmlab_session::{Ending, MemoryFiles, QueueHost, Session};

/// `task 87,1,2,3,4` loads D1 and the registers after it, and does the task.
const PRELUDE: &str = "task macro\n ifnc '\\2',''\n move.l #\\2,d1\n endc\n ifnc '\\3',''\n move.l #\\3,d2\n endc\n \
    ifnc '\\4',''\n move.l #\\4,d3\n endc\n ifnc '\\5',''\n move.l #\\5,d4\n endc\n moveq #\\1,d0\n trap #15\n endm\n \
    org $1000\nstart\n";

#[derive(Clone, Copy, Default)]
struct Setup<'s> {
    input: &'s str,
    keys: &'s str,
    on_terminal: bool,
}

struct Ran {
    ending: Ending,
    output: String,
    session: Session,
}

impl Setup<'_> {
    /// The statements are divided by ` / `, and labels end in a colon.
    fn boot(self, statements: &str) -> Session {
        let source = format!("{PRELUDE} {}\n simhalt\n end start\n", statements.replace(" / ", "\n "));
        let files = [RawFile::new("p.x68", source)];
        let assembly = M68K.assemble(&files, &MemoryLoader::default(), &AssembleOptions::default());
        assert!(!assembly.has_errors(), "{:?}", assembly.diagnostics);
        let options = BootOptions { on_terminal: self.on_terminal, ..BootOptions::default() };

        let mut host = QueueHost::new(86_400_000 + 12_340, Box::new(MemoryFiles::default()));
        host.feed(self.input.as_bytes());
        Session::boot(&M68K, Arc::new(assembly.program), &options, host)
            .unwrap()
            .scripted(&parse_key_script(self.keys).unwrap(), Some(1_000_000))
    }

    fn run(self, statements: &str) -> Ran {
        let mut session = self.boot(statements);
        let (ending, output) = session.finished();
        Ran { ending, output: String::from_utf8(output).unwrap(), session }
    }
}

fn run(statements: &str) -> Ran {
    Setup::default().run(statements)
}

impl Ran {
    #[track_caller]
    fn registers<const N: usize>(&self, names: [&str; N]) -> [u64; N] {
        assert!(matches!(self.ending, Ending::Halt | Ending::Short(_)), "{:?}", self.ending);
        names.map(|name| self.session.machine.register(name).unwrap().0)
    }

    fn screen(&self) -> Frame {
        self.session.machine.screen().unwrap()
    }

    #[track_caller]
    fn fault(self) -> Fault {
        let Ending::Fault(fault) = self.ending else { panic!("{:?}", self.ending) };
        *fault
    }
}

#[test]
fn faults_name_their_cause() {
    for (statements, message, help) in [
        ("rts", "returned, but nothing was called", "SIMHALT"),
        ("lea $2001,a0 / move.w d0,(a0)", "write of a word to $00002001, which is odd", "even"),
        ("bsr f / f: move.w #1,-(sp) / move.w #0,-(sp) / rts", "return to $00000001", "pop all"),
        ("divu d1,d0", "division by zero", "divisor"),
        ("move.l #h,$14 / divu d1,d0 / h: rte", "division by zero", "task 32"),
        ("task 32,5 / trap #3", "`TRAP #3` has no handler", "TRAP #15"),
        ("move #0,sr / reset", "user mode", "CCR"),
        ("nop / dc.w $a123", "execution ran into data", "SIMHALT"),
        ("task 40", "task 40 is for a serial port", "console"),
        ("task 104", "task 104 is for the network", "console"),
        ("task 99", "has no task 99", "D0.B"),
        ("task 14", "nothing was put at $00000000", "lea"),
        ("lea t,a1 / task 13 / t: dc.b 'no end'", "has no end", "zero byte"),
        ("task 4", "the input has ended", "more input"),
    ] {
        let fault = run(statements).fault();
        assert!(fault.message.contains(message) && fault.help.as_ref().unwrap().contains(help), "{fault:?}");
    }
}

#[test]
fn a_trap_with_a_handler_enables_exceptions() {
    let ran = run("move.l #h,$84 / trap #1 / trap #1 / simhalt / h: addq #1,d7 / rte");
    assert_eq!(ran.registers(["d7", "a7"]), [2, 0x0100_0000]);
    assert!(run("move.l #h,$84 / trap #2 / h: rte").fault().message.contains("`TRAP #2` has no handler"));
}

#[test]
fn an_address_error_shows_only_the_registers_behind_the_address() {
    let fault = run("moveq #1,d3 / move.w d0,2(a4,d3)").fault();
    assert_eq!(fault.notes, ["D3 is $00000001", "A4 is $00000000"]);
}

#[test]
fn the_memory_map_holds_for_instructions_and_tasks() {
    let map = "memory rom $2000,$2fff / memory invalid $2800,$28ff";
    assert_eq!(run(&format!("{map} / clr.b $2000 / move.b $2000,d0")).registers(["d0"]), [0xff]);
    for statements in ["move.b d0,$2800", "lea $2800,a1 / task 0,4"] {
        assert!(run(&format!("{map} / {statements}")).fault().message.contains("invalid memory"));
    }
}

#[test]
fn sound_and_stray_jumps_warn_once() {
    let mut ran = run("task 70 / task 72 / move.w d0,d5 / jmp $8000");
    assert_eq!(ran.registers(["d5"]), [1]);
    let warnings = ran.session.machine.take_warnings();
    assert!(
        matches!(&warnings[..], [sound, jump] if sound.message.contains("sound") && jump.address == 0x8000)
    );
}

#[test]
fn a_call_costs_only_the_subroutine() {
    let mut session = Setup::default().boot("moveq #7,d0 / rts");
    session.call(0x1000).unwrap();
    assert_eq!(session.finished().0, Ending::Returned);
    let machine = &session.machine;
    assert_eq!((machine.steps(), machine.cycles()), (2, Some(4 + 16)));
    assert_eq!(machine.register("a7"), Some((0x0100_0000, 32)));
}

#[test]
fn random_tasks_never_panic() {
    let mut random = fastrand::Rng::with_seed(68);
    let mut boot = Setup { input: "12\nab\n", keys: "a@0,click:5:5@1", on_terminal: true };
    for round in 0..60 {
        boot.on_terminal = round % 2 == 0;
        let mut session = boot.boot("again: trap #15 / bra again / dc.b 'text',9,10,0");
        session.host.end_input();
        for _ in 0..60 {
            let task = [random.u8(11..33), random.u8(50..63), random.u8(80..97), 6][random.usize(..4)];
            let task = if matches!(task, 18 | 26..30) { 11 } else { task };
            let machine = &mut session.machine;
            for name in ["d1", "d2", "d3", "d4"] {
                let mask = [0x3, 0x1f, 0x1ff, 0x0007_0007, 0xffff_ffff][random.usize(..5)];
                machine.set_register(name, (random.u32(..) & mask).into());
            }
            for (name, value) in [("d0", task.into()), ("a1", 0x1004), ("a3", 0x2000), ("pc", 0x1000)] {
                machine.set_register(name, value);
            }
            session.advance(Budget::steps(1));
        }
        session.machine.abilities().screen.unwrap().captions();
        session.machine.picture().unwrap();
    }
}

#[test]
fn bit_fields_run() {
    assert_eq!(run("move.l #$1abcdef0,d2 / bfextu d2{4:8},d1").registers(["d1"]), [0xab]);
}

#[test]
fn typed_text_keeps_letters_that_windows_lacks() {
    let ran = Setup { input: "Łukasz Привет\n", ..Setup::default() }.run("lea $4000,a1 / task 2 / task 14");
    assert_eq!(ran.output, "Łukasz Привет");
}
