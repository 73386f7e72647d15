//! What a person gives a run: keys, the mouse, cards, and nudges for a machine that has halted.

use asmlab_core::{Address, Subject};
use asmlab_debug::Input;
use asmlab_session::Ending;

use super::Run;

impl Run {
    /// False if it is refused, because this is the past or a script plays.
    pub(crate) fn give(&mut self, input: Input) -> bool {
        !self.is_scripted && self.player.give(&mut self.debugger, input)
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
