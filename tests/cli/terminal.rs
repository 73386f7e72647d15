//! `asmlab run` on a pseudo-terminal.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use vt100::{Color, Screen};

use crate::support::{ASMLAB, Folder};

/// Only a failing test waits this long.
const TIME_LIMIT: Duration = Duration::from_secs(60);
const WAIT_FOR_A_KEY: &str = "li t0, 0xffff0000\npoll: lw t1, (t0)\nbeqz t1, poll\nlw a0, 4(t0)\n";

struct Terminal {
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    child: Box<dyn Child + Send + Sync>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    modes_at_start: String,
}

impl Terminal {
    fn start(folder: &Folder, arguments: &str) -> Self {
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let modes_at_start = format!("{:?}", pty.master.get_termios());
        let mut command = CommandBuilder::new(ASMLAB);
        command.args(arguments.split_whitespace());
        command.cwd(folder.path(""));
        command.env_clear();
        let child = pty.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) = (pty.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut buffer)
                && sender.send(buffer[..length].to_vec()).is_ok()
            {}
        });
        let parser = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
        Self {
            keyboard: pty.master.take_writer().unwrap(),
            master: pty.master,
            child,
            output,
            parser,
            modes_at_start,
        }
    }

    #[track_caller]
    fn wait_until(&mut self, ready: impl Fn(&Screen) -> bool) {
        while !ready(self.parser.screen()) {
            match self.output.recv_timeout(TIME_LIMIT) {
                Ok(bytes) => self.parser.process(&bytes),
                Err(_) => panic!("the screen never got there:\n{}", self.parser.screen().contents()),
            }
        }
    }

    #[track_caller]
    fn wait_for(&mut self, text: &str) {
        self.wait_until(|screen| screen.contents().contains(text));
    }

    fn press(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    /// Waits for the end, checks that the terminal is as it was, and returns what it shows.
    #[track_caller]
    fn finish(&mut self, status: u32) -> String {
        while let Ok(bytes) = self.output.recv_timeout(TIME_LIMIT) {
            self.parser.process(&bytes);
        }
        let screen = self.parser.screen();
        assert_eq!(self.child.wait().unwrap().exit_code(), status, "{}", screen.contents());
        assert_eq!(format!("{:?}", self.master.get_termios()), self.modes_at_start);
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        screen.contents()
    }
}

/// The colour of a dot of the picture, which is half a character cell.
fn dot(screen: &Screen, x: u16, y: u16) -> Option<Color> {
    let cell = screen.cell(y / 2, x).filter(|cell| cell.contents() == "▀")?;
    Some(if y.is_multiple_of(2) { cell.fgcolor() } else { cell.bgcolor() })
}

#[test]
fn snake_is_drawn_steered_without_enter_and_left_on_the_screen() {
    let green = Some(Color::Rgb(0x30, 0xd0, 0x50));
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, "example snake");
    terminal.wait_until(|screen| (0..32).any(|x| dot(screen, x, 12) == green));
    terminal.press("w");
    terminal.wait_until(|screen| (0..32).any(|x| dot(screen, x, 3) == green));
    assert!(terminal.finish(0).contains("▀  Game over. Score: 0"));
    assert_eq!(dot(terminal.parser.screen(), 31, 31), Some(Color::Rgb(0x60, 0, 0)));
}

#[test]
fn from_snakes_game_over_the_debugger_runs_back_to_the_meal() {
    let has =
        |screen: &Screen, colour: Color| (0..40).any(|y| (40..80).any(|x| dot(screen, x, y) == Some(colour)));
    let (food, defeat) = (Color::Rgb(0xff, 0xc8, 0x30), Color::Rgb(0x60, 0, 0));
    let folder = Folder::new();
    folder.asmlab("example snake --copy .").succeeded();
    let mut terminal = Terminal::start(&folder, "debug snake.s");
    terminal.wait_for("F5 run");
    terminal.press("\x1b[15~");
    terminal.wait_for("the program exited with status 0");
    terminal.wait_until(|screen| has(screen, defeat) && screen.contents().contains("Game over. Score: 1"));
    terminal.press("break eat\rrc\r");
    terminal.wait_until(|screen| !has(screen, defeat) && !screen.contents().contains("Score"));
    terminal.wait_for("eat:    la      t0, body");
    terminal.wait_until(|screen| has(screen, food));
    terminal.press("\x1b[D");
    terminal.wait_until(|screen| {
        screen.contents().lines().any(|line| line.starts_with(" >") && line.contains("beq"))
    });
    terminal.press("\x04");
    terminal.finish(0);
}

#[test]
fn brackets_move_by_cycles_and_lines_show_their_stages() {
    let folder = Folder::with("lw t0, 0(sp)\nadd t1, t0, t0\nsw t1, 0(sp)\n");
    let mut terminal = Terminal::start(&folder, "debug p.s --pipeline textbook --dcache default");
    terminal.wait_for("] cycle");
    terminal.press("]]]]]");
    terminal.wait_for("─ t0 ─");
    terminal.press("[");
    terminal.wait_for("ID waits for t0, which line 1 loads");
    terminal.wait_for("1 MEM     lw t0, 0(sp)");
    terminal.wait_for("compulsory miss");
    terminal.press("\x04");
    terminal.finish(0);
}

#[test]
fn a_terminal_that_hangs_up_ends_the_program() {
    let folder = Folder::with(format!("# @screen\n{WAIT_FOR_A_KEY}"));
    for subcommand in ["run", "debug"] {
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(ASMLAB);
        command.args([subcommand.as_ref(), folder.path("p.s").as_os_str()]);
        let mut child = pty.slave.spawn_command(command).unwrap();
        let (mut reader, mut shown) = (pty.master.try_clone_reader().unwrap(), Vec::new());
        while !String::from_utf8_lossy(&shown).contains("quit") {
            let mut buffer = [0; 4096];
            let length = reader.read(&mut buffer).unwrap();
            shown.extend(&buffer[..length]);
        }
        drop((pty, reader));
        let (sender, ending) = mpsc::channel();
        std::thread::spawn(move || sender.send(child.wait().is_ok()));
        assert_eq!(ending.recv_timeout(TIME_LIMIT), Ok(true), "{subcommand}");
    }
}

#[test]
fn the_debugger_takes_a_line_for_the_program_and_can_pause_it() {
    let folder = Folder::with("li a7, 5\necall\nspin: j spin");
    let mut terminal = Terminal::start(&folder, "debug p.s");
    terminal.wait_for("(asmlab)");
    terminal.press("c\r");
    terminal.wait_for("the program waits for a line");
    terminal.press("255\r");
    terminal.wait_for("running");
    terminal.press("\x03");
    terminal.wait_for("paused");
    terminal.wait_for("000000ff");
    terminal.press("q\r");
    terminal.finish(0);
}

#[test]
fn the_picture_follows_the_windows_size() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, "example square");
    terminal.wait_for(&format!("{}  Move with", "▀".repeat(32)));
    terminal.parser.screen_mut().set_size(40.try_into().unwrap(), 100.try_into().unwrap());
    terminal.master.resize(PtySize { rows: 40, cols: 100, ..PtySize::default() }).unwrap();
    terminal.wait_for(&format!("{}  Move with", "▀".repeat(64)));
    terminal.press("q");
    terminal.finish(0);
}

#[test]
fn the_terminal_is_restored_after_ctrl_c_and_the_report_written() {
    let folder = Folder::with("# @screen\nloop: j loop");
    let mut terminal = Terminal::start(&folder, "run p.s --report r.json");
    terminal.wait_for("Ctrl-C quits");
    terminal.press("\x03");
    terminal.finish(130);
    assert_eq!(folder.json("r.json")["stop"], "interrupted");
}

#[test]
fn the_terminal_is_restored_after_a_signal() {
    let folder = Folder::with("# @screen\nli a7, 5\necall");
    let mut terminal = Terminal::start(&folder, "run p.s");
    terminal.wait_for("Ctrl-C quits");
    folder.write("kill.sh", format!("kill -TERM {}", terminal.child.process_id().unwrap()));
    folder.tool("sh", "kill.sh");
    terminal.finish(143);
}

#[test]
fn the_terminal_is_restored_after_a_fault_whose_message_stays() {
    let folder = Folder::with(format!("# @screen unit=32\n{WAIT_FOR_A_KEY}ret"));
    let mut terminal = Terminal::start(&folder, "run p.s");
    terminal.wait_for("Ctrl-C quits");
    terminal.press("x");
    assert!(terminal.finish(70).contains("returned from main: end with ecall 10"));
}

#[test]
fn keys_and_edited_lines_mix_with_or_without_a_screen() {
    let prompt = |sign| format!("li a0, '{sign}'\nli a7, 11\necall\n");
    let program = format!(
        "{}li a7, 12\necall\nmv s0, a0\n{}li a7, 5\necall\nadd s0, s0, a0\n{}{WAIT_FOR_A_KEY}sub a0, s0, a0\nli a7, 93\necall",
        prompt('?'),
        prompt(':'),
        prompt('!'),
    );
    for header in ["", "# @screen unit=32\n"] {
        let folder = Folder::with(format!("{header}{program}"));
        let mut terminal = Terminal::start(&folder, "run p.s");
        terminal.wait_for("?");
        terminal.press("b");
        terminal.wait_for("?b:");
        terminal.press("49\x7f1\r");
        terminal.wait_for("!");
        terminal.press("a");
        assert!(terminal.finish(42).contains("?b:41\n"));
    }
}

#[test]
fn the_cardiac_asks_for_cards_again_after_a_mistake_and_after_a_halt() {
    let folder = Folder::new();
    folder.write("echo.cardiac", "10 050\n11 550\n12 910\n");
    let mut terminal = Terminal::start(&folder, "run echo.cardiac --resume");
    terminal.wait_for("card for cell 50? ");
    terminal.press("seven\r");
    terminal.wait_for("is not a number");
    terminal.press("7\r");
    terminal.wait_for("007\nhalted; card to go on from cell 10? ");
    terminal.press("-8\r");
    terminal.wait_for("-008\nhalted");
    terminal.press("\r");
    terminal.finish(0);
}

#[test]
fn a_cpm_program_gets_control_keys_and_has_its_screen_codes_translated() {
    let folder = Folder::new();
    // It clears the screen, then shows each key, less the control bit, at row 5 and column 10.
    let source = "org 100h\nld de,clear\nshow: ld c,9\ncall 5\npoll: ld c,6\nld e,0ffh\ncall 5\nor a\njr z,poll\n\
                  or 40h\nld (key),a\nld de,place\njr show\nclear: db 'junk',1ah,'ready$'\nplace: db 1bh,'=',37,42\nkey: db '?$'";
    folder.write("p.z80", source);
    folder.asmlab("asm p.z80 -o p.com").succeeded();
    let mut terminal = Terminal::start(&folder, "cpm p");
    terminal.wait_until(|screen| screen.contents() == "ready");
    for (key, shown) in [("a", "a"), ("\x03", "C"), ("\r", "M"), ("\n", "J"), ("\x1b[A", "K")] {
        terminal.press(key);
        terminal.wait_until(|screen| screen.cell(5, 10).unwrap().contents() == shown);
    }
    terminal.press("\x1c");
    terminal.finish(130);
}

#[test]
fn a_second_ctrl_c_ends_a_cpm_program_that_does_not_listen() {
    let folder = Folder::new();
    folder.write("p.z80", "org 100h\nld c,1\ncall 5\njr $");
    let mut terminal = Terminal::start(&folder, "cpm");
    folder.asmlab("asm p.z80 -o p.com").succeeded();
    terminal.wait_for("A>");
    terminal.press("p\r!");
    terminal.wait_for("!");
    terminal.press("\x03\x03");
    terminal.finish(130);
}

#[test]
fn a_person_plays_lambda_man_with_the_arrow_keys() {
    let folder = Folder::new();
    folder.write("m.txt", "######\n#.%\\.#\n######");
    let mut terminal = Terminal::start(&folder, "lambdaman play --map m.txt --human");
    terminal.wait_for("██·   λ · ██");
    terminal.wait_for("PAUSED");
    terminal.press("+\x1b[C");
    terminal.wait_for("██·     λ ██");
    terminal.press(" ");
    terminal.wait_for("PAUSED: space goes on  . steps  + - speed 2x");
    terminal.press("\x1b[D");
    terminal.wait_for("WON");
    terminal.press("q");
    assert!(terminal.finish(0).starts_with("win: 80 points, 3 lives left"));
}

#[test]
fn a_screen_opens_when_it_is_drawn_on_and_its_text_can_be_read() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, "example m68k/snake");
    terminal.wait_until(|screen| screen.alternate_screen() && screen.contents().contains("Score: 0"));
    terminal.press("\x1b[B");
    assert!(terminal.finish(0).contains("Game over. Score: 0"));
}

#[test]
fn key_releases_and_clicks_reach_a_guest_that_reads_them() {
    let folder = Folder::new();
    let read_a = "moveq #19,d0\n moveq #'A',d1\n trap #15\n tst.b d1";
    let print = "moveq #3,d0\n trap #15";
    // It prints 255 if A is still down after longer than a tap, and leaves the place of the click in D1.
    let source = format!(
        "start moveq #61,d0\n trap #15\ndown {read_a}\n beq down\n moveq #23,d0\n moveq #25,d1\n trap #15\n \
         {read_a}\n {print}\nup {read_a}\n bne up\n\
         click moveq #61,d0\n moveq #2,d1\n trap #15\n tst.b d0\n beq click\n simhalt\n end start"
    );
    folder.write("p.x68", source);
    let mut terminal = Terminal::start(&folder, "run p.x68 --report r.json");
    terminal.wait_until(|screen| screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None);
    terminal.press("\x1b[13;1:3u\x1b[97u");
    terminal.wait_until(|screen| screen.contents().contains("  255"));
    terminal.press("\x1b[97;1:3u\x1b[<0;28;11M\x1b[<0;28;11m");
    terminal.finish(0);
    assert_eq!(terminal.parser.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    // The picture is 54 by 40 dots.
    assert_eq!(folder.json("r.json")["registers"]["d1"], (21 * 480 / 40) << 16 | (55 * 640 / 108));
}

#[test]
fn asm_tells_a_person_that_it_has_written_nothing() {
    let folder = Folder::with("li a0, 1");
    assert!(Terminal::start(&folder, "asm p.s").finish(0).contains("nothing was written"));
    assert_eq!(Terminal::start(&folder, "asm p.s -o p.bin").finish(0), "");
    assert_eq!(folder.asmlab("asm p.s").succeeded().stderr, "");
}

#[test]
fn the_debuggers_pane_has_the_flags_and_the_pairs_of_a_z80() {
    let folder = Folder::new();
    folder.write("p.z80", " ld hl,1234h\n ld a,1\n cp 1\n halt\n");
    let mut terminal = Terminal::start(&folder, "debug p.z80");
    terminal.wait_for("flags ------");
    terminal.press("step 3\r");
    terminal.wait_for("*flags -Z--N-");
    terminal.wait_for("*hl      1234");
    terminal.press("\x04");
    terminal.finish(0);
}
