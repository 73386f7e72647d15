//! Changes to the terminal. Each is undone when it is dropped, and before a panic's message.

use std::io::{self, Write};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::event::KeyboardEnhancementFlags;
use crossterm::terminal::{DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, event, execute, style, terminal};

static FULL_SCREEN: AtomicBool = AtomicBool::new(false);
static REPORTS_RELEASES: AtomicBool = AtomicBool::new(false);
static REPORTS_MOUSE: AtomicBool = AtomicBool::new(false);

/// Keys come one by one, unechoed.
pub struct RawMode(());

impl RawMode {
    pub fn enter() -> io::Result<Self> {
        restore_on_panic();
        let guard = terminal::enable_raw_mode().map(Self)?;
        #[cfg(unix)]
        keep_line_feeds()?;
        Ok(guard)
    }
}

/// Raw mode stops line feeds from returning the carriage, also for the other jobs on this terminal.
#[cfg(unix)]
fn keep_line_feeds() -> io::Result<()> {
    use rustix::termios::{OptionalActions, OutputModes, tcgetattr, tcsetattr};
    let mut modes = tcgetattr(io::stdin())?;
    modes.output_modes |= OutputModes::OPOST;
    Ok(tcsetattr(io::stdin(), OptionalActions::Now, &modes)?)
}

impl Drop for RawMode {
    fn drop(&mut self) {
        let _ = terminal::disable_raw_mode();
    }
}

/// The alternate screen, with no cursor and no wrapping.
pub struct FullScreen(());

impl FullScreen {
    pub fn enter() -> io::Result<Self> {
        restore_on_panic();
        FULL_SCREEN.store(true, Ordering::SeqCst);
        let guard = Self(());
        execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap, cursor::Hide)?;
        Ok(guard)
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        leave_full_screen();
    }
}

fn leave_full_screen() {
    if FULL_SCREEN.swap(false, Ordering::SeqCst) {
        let mut stdout = io::stdout();
        let _ = execute!(stdout, style::ResetColor, cursor::Show, EnableLineWrap, LeaveAlternateScreen);
        let _ = stdout.flush();
    }
}

/// Events that a terminal sends only on request. One that does not know a request ignores it.
pub struct Reports(fn());

impl Reports {
    /// Keys that come up, by the kitty protocol. The alternate screen has a setting of its own.
    pub fn releases() -> io::Result<Self> {
        REPORTS_RELEASES.store(true, Ordering::SeqCst);
        let guard = Self(stop_releases);
        let flags = KeyboardEnhancementFlags::DISAMBIGUATE_ESCAPE_CODES
            | KeyboardEnhancementFlags::REPORT_EVENT_TYPES
            | KeyboardEnhancementFlags::REPORT_ALTERNATE_KEYS
            | KeyboardEnhancementFlags::REPORT_ALL_KEYS_AS_ESCAPE_CODES;
        // Windows refuses this, and reports releases anyway.
        let _ = execute!(io::stdout(), event::PushKeyboardEnhancementFlags(flags));
        execute!(io::stdout(), event::EnableFocusChange)?;
        Ok(guard)
    }

    pub fn mouse() -> io::Result<Self> {
        REPORTS_MOUSE.store(true, Ordering::SeqCst);
        let guard = Self(stop_mouse);
        execute!(io::stdout(), event::EnableMouseCapture)?;
        Ok(guard)
    }
}

impl Drop for Reports {
    fn drop(&mut self) {
        self.0();
    }
}

fn stop_releases() {
    if REPORTS_RELEASES.swap(false, Ordering::SeqCst) {
        let _ = execute!(io::stdout(), event::DisableFocusChange, event::PopKeyboardEnhancementFlags);
    }
}

fn stop_mouse() {
    if REPORTS_MOUSE.swap(false, Ordering::SeqCst) {
        let _ = execute!(io::stdout(), event::DisableMouseCapture);
    }
}

/// Unwinding would restore the terminal too, but only after the message had gone to the alternate screen.
fn restore_on_panic() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            stop_releases();
            stop_mouse();
            leave_full_screen();
            let _ = terminal::disable_raw_mode();
            report(panic);
        }));
    });
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;

    /// The test runs itself again on a pseudo-terminal, where it panics.
    #[test]
    fn a_panic_restores_the_terminal_and_its_message_stays() {
        const INNER: &str = "ASMLAB_TEST_PANIC";
        if std::env::var_os(INNER).is_some() {
            // Forgotten, so that the hook alone must do the work.
            std::mem::forget((FullScreen::enter().unwrap(), RawMode::enter().unwrap()));
            panic!("on purpose");
        }
        let pty = native_pty_system().openpty(PtySize { rows: 200, ..PtySize::default() }).unwrap();
        let before = pty.master.get_termios().unwrap();
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["--nocapture", "a_panic_restores_the_terminal"]);
        command.env(INNER, "1");
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        let mut output = Vec::new();
        let _ = pty.master.try_clone_reader().unwrap().read_to_end(&mut output);
        assert!(!child.wait().unwrap().success());

        let mut terminal = vt100::Parser::new(200.try_into().unwrap(), 80.try_into().unwrap(), 0);
        terminal.process(&output);
        assert!(!terminal.screen().alternate_screen() && !terminal.screen().hide_cursor());
        assert!(terminal.screen().contents().contains("on purpose"));
        assert_eq!(pty.master.get_termios().unwrap().local_flags, before.local_flags);
    }
}
