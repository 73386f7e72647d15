//! A game on the terminal, in step with the wall clock.

use std::time::{Duration, Instant};

use anyhow::Result;
use asmlab_core::Key;
use asmlab_lambdaman::game::MOVE_TICKS;
use asmlab_system::signals;
use asmlab_terminal::keyboard::{Event, Keyboard};
use asmlab_terminal::modes::RawMode;

use super::play::Match;
use super::view::View;

/// The lowest speed and the highest.
pub const SPEEDS: [f64; 2] = [0.125, 1024.0];
const FRAME: Duration = Duration::from_millis(25);
const CONTROL_C: char = '\x03';

struct Watch {
    speed: f64,
    is_paused: bool,
    /// The tick that the game should have reached.
    due: f64,
}

/// Shows the game until the user leaves. With a person steering, it waits for the first key.
pub(super) fn watch(played: &mut Match, speed: f64, is_human: bool) -> Result<()> {
    let (_raw, mut view, mut keyboard) = (RawMode::enter()?, View::open()?, Keyboard::default());
    let mut watch = Watch { speed, is_paused: is_human, due: 0.0 };
    let mut then = Instant::now();
    while signals::received().is_none() {
        let elapsed = std::mem::replace(&mut then, Instant::now()).elapsed();
        if !watch.is_paused {
            watch.due += elapsed.as_secs_f64() * 1000.0 * watch.speed;
        }
        watch.catch_up(played)?;
        let is_over = played.game.board().outcome.is_some();
        view.print(&played.game.log.take_printed());
        view.draw(&played.game, &watch.hint(is_over, is_human))?;
        let mut patience = FRAME.saturating_sub(then.elapsed());
        while let Some(event) = keyboard.next_event(std::mem::take(&mut patience))? {
            match event {
                Event::Quit | Event::Key(Key::Char('q' | 'Q' | '\x1b')) => return Ok(()),
                Event::Key(Key::Char('\n')) if is_over => return Ok(()),
                Event::Key(Key::Char(CONTROL_C)) => signals::interrupt(),
                Event::Key(key) => watch.obey(key, played, is_human),

                _ => {}
            }
        }
    }
    Ok(())
}

impl Watch {
    /// Plays the ticks that are due. Programs too slow for the speed slow the game down, not the keys.
    fn catch_up(&mut self, played: &mut Match) -> Result<()> {
        let start = Instant::now();
        while played.game.board().outcome.is_none() && f64::from(played.game.board().next_tick()) <= self.due
        {
            played.advance()?;
            if start.elapsed() > FRAME && !self.is_paused {
                self.due = played.game.board().tick.into();
            }
        }
        Ok(())
    }

    fn obey(&mut self, key: Key, played: &mut Match, is_human: bool) {
        match key {
            Key::Char(' ' | 'p') => self.is_paused = !self.is_paused,
            Key::Char('+' | '=') => self.speed = (self.speed * 2.0).min(SPEEDS[1]),
            Key::Char('-' | '_') => self.speed = (self.speed / 2.0).max(SPEEDS[0]),
            Key::Char('.' | 'n') => {
                self.is_paused = true;
                self.due += f64::from(MOVE_TICKS);
            }
            _ if is_human => {
                self.is_paused = false;
                played.press(key);
            }
            _ => {}
        }
    }

    fn hint(&self, is_over: bool, is_human: bool) -> String {
        let steering = if is_human { "arrows steer  " } else { "" };
        let pause = if self.is_paused { "PAUSED: space goes on" } else { "space pauses" };
        if is_over {
            "q or Enter leaves".to_owned()
        } else {
            format!("{steering}{pause}  . steps  + - speed {}x  q quits", self.speed)
        }
    }
}
