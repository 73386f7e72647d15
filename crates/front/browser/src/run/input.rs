//! What a person gives a run: keys, the mouse, cards, and nudges for a machine that has halted.

use asmlab_core::{Address, Subject, Wanted};
use asmlab_debug::Input;
use asmlab_session::Ending;

use super::Run;

impl Run {
    /// False if it is refused, because this is the past or a script plays.
    pub(crate) fn give(&mut self, input: Input) -> bool {
        if self.is_scripted {
            return false;
        }
        let waited_for = self.waits_for;
        if waited_for.is_some() {
            let waited = (self.wall_clock)().saturating_sub(self.pacer.wall);
            self.debugger.pass_time(self.debugger.machine().now() + waited);
            self.restart_pacer();
        }
        let is_taken = self.debugger.give(input);
        if let Some(key) = self.debugger.host().next_key() {
            self.waits_for = None;
            if waited_for == Some(Wanted::Character) {
                self.debugger.give(Input::Echo(key.echo().into_bytes()));
            }
        }
        is_taken
    }

    /// Gives a guest that waits for a line the next card, or a key that was typed. False if there is none.
    pub(super) fn supply(&mut self, wanted: Wanted) -> bool {
        if wanted != Wanted::Line {
            return false;
        }
        if let Some(card) = self.pile.take_next(self.debugger.moments()[1]) {
            return self.debugger.give(Input::Text(card));
        }
        self.debugger.type_into(&mut self.line)
    }

    pub(crate) fn deal(&mut self, cards: Vec<String>) {
        self.pile.replace(cards);
    }

    pub(crate) fn resume(&mut self) -> Result<(), String> {
        match self.debugger.ending() {
            Some(Ending::Halt) => _ = self.debugger.give(Input::Resume),
            // After a blank card, putting the bug back where it is starts the machine again.
            Some(Ending::Short(_)) => self.move_bug(self.debugger.machine().pc())?,
            _ => {}
        }
        Ok(())
    }

    pub(crate) fn move_bug(&mut self, cell: Address) -> Result<(), String> {
        let bug = Subject::register(self.debugger.machine(), "pc").ok_or("the machine has no bug")?;
        self.debugger.edit(&bug, cell.into()).map_err(|_| format!("there is no cell {cell}"))?;
        self.pile.forget_after(self.debugger.moments()[2]);
        Ok(())
    }
}
