//! From any point, going back and forward again changes nothing, on every machine.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, SeekFrom};
use std::rc::Rc;
use std::time::Duration;

use asmlab_core::{FileFacts, FileHandle, Files, Key, OpenMode, Wanted};
use asmlab_debug::{Debugger, Direction, Input, Motion, Request, Status};
use asmlab_session::MemoryFiles;
use asmlab_watchers::Checker;

use crate::support::{Guest, answers, finish};

const ROUNDS: usize = 12;

/// Counts every call that reaches the real files.
struct Counted(MemoryFiles, Rc<Cell<usize>>);

macro_rules! counted {
    ($(fn $name:ident($($argument:ident: $kind:ty),*) -> $result:ty;)*) => {$(
        fn $name(&mut self, $($argument: $kind),*) -> $result {
            self.1.update(|calls| calls + 1);
            self.0.$name($($argument),*)
        }
    )*};
}

impl Files for Counted {
    counted! {
        fn open(path: &str, mode: OpenMode) -> io::Result<FileHandle>;
        fn read(file: FileHandle, most: usize) -> io::Result<Vec<u8>>;
        fn write(file: FileHandle, bytes: &[u8]) -> io::Result<()>;
        fn seek(file: FileHandle, to: SeekFrom) -> io::Result<u64>;
        fn close(file: FileHandle) -> ();
        fn list(folder: &str) -> io::Result<Vec<String>>;
        fn facts(path: &str) -> io::Result<FileFacts>;
        fn remove(path: &str) -> io::Result<()>;
        fn rename(from: &str, to: &str) -> io::Result<()>;
        fn create_folder(path: &str) -> io::Result<()>;
    }

    fn working_directory(&self) -> String {
        self.0.working_directory()
    }
}

/// All that can be seen of a moment.
fn state(debugger: &Debugger) -> String {
    let (machine, mut memory) = (debugger.machine(), DefaultHasher::new());
    let around = |start: u32| (0..512).map(move |offset| start.wrapping_add(offset));
    let data = debugger.program().placed.iter().filter(|placed| placed.size < 4096);
    let pointed_at =
        machine.registers().into_iter().flat_map(|it| around((it.value as u32).wrapping_sub(256)));
    for address in
        data.flat_map(|it| it.address..it.address + it.size).chain(pointed_at).chain(around(0xffff_0000))
    {
        machine.cell(address).hash(&mut memory);
    }
    machine.screen().map(|frame| frame.cells).hash(&mut memory);
    format!(
        "{} steps, {:?} cycles, {:?}\n{:?}\nmemory and screen {:x}\n{:?}\n{:?}\n{}",
        machine.steps(),
        machine.cycles(),
        machine.now(),
        machine.registers().iter().map(|it| it.value).collect::<Vec<_>>(),
        memory.finish(),
        machine.abilities().inspect.map(|it| it.panes()),
        debugger.call_stack(8),
        debugger.console().0.escape_ascii(),
    )
}

/// A person at the keyboard, who types at odd moments.
struct Player {
    random: fastrand::Rng,
    lines: &'static [&'static str],
    keys: &'static str,
}

impl Player {
    fn go(&mut self, debugger: &mut Debugger, request: Request) {
        debugger.start(request).unwrap();
        loop {
            let soon = debugger.machine().now() + Duration::from_micros(self.random.u64(1..40_000));
            let status = debugger.work(self.random.bool().then_some(soon));
            match status {
                Status::Stopped => return,
                Status::Sleeping(until) => debugger.pass_time(until.min(soon)),
                Status::Waiting(_) => debugger.pass_time(soon),
                Status::Running | Status::Seeking => {}
            }
            if status == Status::Waiting(Wanted::Line) {
                let line = format!("{}\n", self.random.choice(self.lines).unwrap());
                assert!(
                    debugger.give(Input::Echo(line.clone().into()))
                        && debugger.give(Input::Text(line.into()))
                );
            } else if matches!(status, Status::Waiting(_)) || self.random.u8(..8) == 0 {
                let keys: Vec<_> = self.keys.split_whitespace().collect();
                self.random.choice(keys).map(|name| debugger.give(Input::Press(Key::named(name).unwrap())));
            }
        }
    }

    fn count(&mut self, most: u64) -> u64 {
        // As often a few steps as very many.
        let scale = most.checked_shr(self.random.u32(0..12)).unwrap_or(1);
        self.random.u64(1..=scale.max(1))
    }
}

/// Wanders through about `length` steps. Returns the machine's name.
fn wander(guest: &Guest, length: u64, lines: &'static [&'static str], keys: &'static str) -> &'static str {
    for (seed, checks) in [(1, false), (2, false), (3, true)] {
        let (mut session, file_calls) = (guest.session(), Rc::new(Cell::new(0)));
        session.host.replace_files(Box::new(Counted(MemoryFiles::default(), file_calls.clone())));
        session.host.connect_keyboard();
        if checks {
            Checker::add_to(&mut session);
        }
        let debugger = &mut Debugger::new(session, Debugger::HISTORY_BYTES);
        let mut player = Player { random: fastrand::Rng::with_seed(seed), lines, keys };
        let mut seen = BTreeMap::new();
        for _ in 0..ROUNDS {
            let [_, now, latest] = debugger.moments();
            let onward = if now < latest && player.random.bool() { 0 } else { latest - now };
            let count = onward + player.count(length / 3);
            player.go(debugger, Request::GoTo(now + count));
            let ([_, here, _], before, calls) = (debugger.moments(), state(debugger), file_calls.get());
            debugger.take_output();

            let back = player.count(here).min(here);
            player.go(debugger, Request::Move(Motion::Instruction, Direction::Backward, back));
            assert_eq!(debugger.moments()[1], here - back);
            seen.entry(here - back).or_insert_with(|| state(debugger));
            player.go(debugger, Request::GoTo(here));
            let context = format!("{} with seed {seed}, {back} back from {here}", guest.target.name());
            assert_eq!(state(debugger), before, "{context}");
            assert_eq!((debugger.take_output(), file_calls.get()), (Vec::new(), calls), "{context}");

            let (&moment, earlier) = player.random.choice(&seen).unwrap();
            player.go(debugger, Request::GoTo(moment));
            assert_eq!(state(debugger), *earlier, "{context}, and then at {moment}");
        }
        assert!(
            debugger.moments()[2] > length / 20,
            "{} ended early: {:?}",
            guest.target.name(),
            debugger.reason()
        );
    }
    guest.target.name()
}

const RISCV_DIARY: &str = r#"
        .data
name:   .asciz "diary"
line:   .space 32
        .text
main:   la t0, handler
        csrw t0, utvec
        csrsi ustatus, 1
        la a0, name
        li a1, 1
        li a7, 1024
        ecall
        mv s0, a0
again:  la a0, line
        li a1, 32
        li a7, 8
        ecall
        li a7, 4
        ecall
        jal keep
        lw t1, 1(zero)
        li a0, 0
        li a1, 20
        li a7, 42
        ecall
        li a7, 32
        ecall
        li a7, 30
        ecall
        j again
keep:   mv a0, s0
        la a1, line
        li a2, 4
        li a7, 64
        ecall
        ret
handler: csrr t2, uepc
        addi t2, t2, 4
        csrw t2, uepc
        uret
"#;

const MIPS_INTERRUPTS: &str = "
main:   lui $t0, 0xffff
        li $t1, 2
        sw $t1, 0($t0)
spin:   addiu $s0, $s0, 1
        jal nothing
        b spin
nothing: jr $ra
        .ktext 0x80000180
        lui $k0, 0xffff
        lw $a0, 4($k0)
        li $v0, 11
        syscall
        eret
";

const Z80_TICKS: &str = "
        org 0
        ld sp, 8000h
        im 1
again:  ei
        halt
        call delay
        jr again
delay:  ld b, 40
wait:   djnz wait
        ret
        org 38h
        inc c
        ld a, c
        out (1), a
        ei
        reti
";

const CPM_DIARY: &str = "
        org 100h
        ld de, fcb
        ld c, 22
        call 5
again:  ld de, line
        ld c, 10
        call 5
        ld de, line
        ld c, 26
        call 5
        ld de, fcb
        ld c, 21
        call 5
poll:   ld c, 11
        call 5
        or a
        jr z, poll
        jr again
fcb:    db 0, 'DIARY   TXT'
        ds 24, 0
line:   db 8
        ds 127, 0
";

const M68K_DIARY: &str = "
        org $1000
start   move.l #handler, $80
        moveq #32, d0
        moveq #5, d1
        trap #15
        lea name, a1
        moveq #52, d0
        trap #15
        move.l d1, d7
again   lea line, a1
        moveq #2, d0
        trap #15
        move.l d7, d1
        moveq #4, d2
        moveq #54, d0
        trap #15
        trap #0
        bsr pause
        bra again
pause   moveq #1, d1
        moveq #23, d0
        trap #15
        rts
handler addq.l #1, d6
        rte
name    dc.b 'diary', 0
line    ds.b 82
        end start
";

#[test]
fn going_back_and_forward_gives_the_same_state_on_every_machine() {
    let words: &[&str] = &["one", "", "seventeen"];
    let mut ticking = Guest::new("z80", "ticks.z80", Z80_TICKS);
    ticking.boot.interrupt_hertz = Some(3000);
    let mut scripted = Guest::example("riscv32", "riscv/snake.s");
    scripted.keys = "s@300,a@700,w@1100";
    let counter = " org 0\n lxi sp, 100h\nagain: inr a\n call show\n jmp again\nshow: out 1\n ret\n";
    let adder = "again: inp x\n cla x\n add sum\n sto sum\n out sum\n jmp again\nx: data 0\nsum: data 0\n";
    let ghost = "again: inc a\n add [a], b\n int 3\n jlt again, c, 255\n hlt\n";
    let mut machines = vec![
        wander(&Guest::new("riscv32", "diary.s", RISCV_DIARY), 3000, words, ""),
        wander(&Guest::new("riscv64", "diary.s", RISCV_DIARY), 3000, words, ""),
        wander(&Guest::example("riscv32", "riscv/snake.s"), 9000, words, "w a s d"),
        wander(&scripted, 9000, words, ""),
        wander(&Guest::new("mips", "keys.s", MIPS_INTERRUPTS), 600_000, words, "a b c"),
        wander(&Guest::example("mips", "mips/snake.s"), 9000, words, "w a s d"),
        wander(&Guest::new("m68k", "diary.x68", M68K_DIARY), 300, words, "a b enter"),
        wander(&Guest::example("m68k", "m68k/snake.x68"), 1500, words, "up left down right"),
        wander(&ticking, 50_000, words, ""),
        wander(&Guest::new("8080", "count.asm", counter), 5000, words, ""),
        wander(&Guest::new("cpm", "diary.z80", CPM_DIARY), 20_000, words, "a b enter"),
        wander(&Guest::new("cardiac", "sum.cardiac", adder), 300, &["1", "-2", "30"], ""),
        wander(&Guest::example("gcc", "lambdaman/heapsort.lisp"), 4000, words, ""),
        wander(&Guest::new("ghc", "count.ghc", ghost), 600, words, ""),
    ];
    machines.dedup();
    machines.sort_unstable();
    machines.dedup();
    assert_eq!(machines.len(), asmlab_registry::TARGETS.len(), "{machines:?}");
}

/// Fills 400 kB with a count, a hundred times over.
const SCRIBBLER: &str = "
main:   li s0, 100
round:  li t0, 0x10040000
        li t1, 0x100a0000
fill:   sw s0, 0(t0)
        addi t0, t0, 4
        bne t0, t1, fill
        addi s0, s0, -1
        bnez s0, round
";

#[test]
fn a_small_history_keeps_to_its_size_and_still_reaches_every_moment() {
    let debugger = &mut Debugger::new(Guest::new("riscv32", "p.s", SCRIBBLER).session(), 2 << 20);
    answers(debugger, "continue");
    assert!(debugger.history_size() < 2 << 20, "{}", debugger.history_size());
    // A round is two `li`s of two instructions, 98,304 words of three, and two more.
    let round = 4 + 3 * 98_304 + 2;
    for rounds in [99, 3, 50] {
        answers(debugger, &format!("goto {}", 1 + rounds * round));
        assert_eq!(debugger.evaluate("[0x10040000]").unwrap().number, 101 - rounds);
        assert!(debugger.history_size() < 2 << 20);
    }
}

#[test]
fn the_oldest_past_is_given_up_when_its_input_outgrows_the_history() {
    let debugger = &mut Debugger::new(Guest::new("riscv32", "diary.s", RISCV_DIARY).session(), 400_000);
    let mut player = Player { random: fastrand::Rng::with_seed(1), lines: &["word"], keys: "" };
    player.go(debugger, Request::GoTo(20_000));
    let (before, [earliest, ..]) = (state(debugger), debugger.moments());
    assert!(earliest > 0 && debugger.history_size() < 400_000);
    assert!(answers(debugger, "rc").starts_with("at the oldest moment that is kept"));
    assert_eq!(debugger.moments()[1], earliest);
    answers(debugger, "goto end");
    assert_eq!(state(debugger), before);
}

#[test]
fn a_run_at_full_speed_can_be_gone_back_into() {
    let mut guest = Guest::example("riscv32", "riscv/snake.s");
    guest.keys = "s@300";
    let (mut quick, mut followed) = (guest.debugger(), guest.debugger());
    quick.start(Request::Run).unwrap();
    finish(&mut quick);
    answers(&mut followed, "continue");
    for command in ["rsi 0", "reverse-until paint", "reverse-finish", "goto -200ms"] {
        assert_eq!(answers(&mut quick, command), answers(&mut followed, command));
        assert_eq!(state(&quick), state(&followed), "{command}");
    }
}

#[test]
fn after_an_edit_in_the_past_a_file_is_written_from_where_it_then_was() {
    let guest = Guest::new("riscv32", "diary.s", RISCV_DIARY);
    let debugger = &mut guest.debugger();
    answers(debugger, "input abcd; input efgh; input ijkl; b keep; c; c; c; fin");
    assert_eq!(guest.files.get("diary").unwrap(), b"abcdefghijkl");
    answers(debugger, "rc; rc; set u8[line] = 'E'; fin");
    assert_eq!(guest.files.get("diary").unwrap(), b"abcdEfghijkl");
}
