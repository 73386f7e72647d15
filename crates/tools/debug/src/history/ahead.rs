//! A look at the next moves, which leaves no trace.

use asmlab_core::{Key, Wanted};
use asmlab_session::{Progress, Session};

use super::journal::Action;
use super::{History, Input, Pauses};

/// More tries than this at one move are given up. Each sleep and each wait takes one.
const MOST_TRIES: usize = 16;

impl History {
    /// Shows the run after each further move, until `see` answers false or the run ends, and then takes it all back.
    ///
    /// Nothing is printed, and no file is touched. Input that has not come yet is made up, and from there on `see` is
    /// told that the run is a guess.
    pub(crate) fn look_ahead(&mut self, mut see: impl FnMut(&Session, bool) -> bool) {
        if matches!(self.state.rest, Some(Progress::Ended(_))) {
            return;
        }
        let (run, state, cursor) =
            (self.session.save(), self.state.clone(), self.files.borrow().cursor.clone());
        (self.is_looking_ahead, self.files.borrow_mut().has_refused) = (true, Some(false));
        let mut is_guess = false;
        while self.try_move(&mut is_guess) && see(&self.session, is_guess) {}
        self.session.restore(&run);
        let mut files = self.files.borrow_mut();
        (self.is_looking_ahead, self.state, files.has_refused, files.cursor) = (false, state, None, cursor);
    }

    fn try_move(&mut self, is_guess: &mut bool) -> bool {
        let before = self.now();
        for _ in 0..MOST_TRIES {
            match self.state.rest {
                Some(Progress::Ended(_)) => return false,
                Some(Progress::Sleeping(end)) => self.pass_time(end),
                Some(Progress::Waiting(wanted)) => {
                    *is_guess = true;
                    self.apply(Action::Give(match wanted {
                        Wanted::Line => Input::Text(b"1\n".to_vec()),
                        _ => Input::Press(Key::Char('1')),
                    }));
                }
                _ => {}
            }
            self.run(before + 1, None, Pauses::NONE);
            if self.now() > before {
                self.catch_up();
                *is_guess |= self.files.borrow().has_refused == Some(true);
                return true;
            }
        }
        false
    }
}
