//! What the machine asks about a compiled program.

use asmlab_core::text::{counted, printable};
use asmlab_core::{Address, Span};
use asmlab_lambdaman::gcc::{Annotations, Datum};

use crate::check::Entry;
use crate::code::Note;
use crate::scopes::{Scope, Scopes};
use crate::types::{Type, Types};
use crate::values;

pub(crate) struct Knowledge {
    pub(crate) types: Types,
    pub(crate) entry: Entry,
    pub(crate) notes: Vec<Note>,
    /// For each instruction, its index into `notes`, whether it is the library's, and its variables.
    pub(crate) instructions: Vec<(Option<usize>, bool, Scope)>,
    pub(crate) scopes: Scopes,
}

impl Knowledge {
    fn note(&self, address: Address) -> Option<&Note> {
        self.instructions.get(address as usize)?.0.map(|index| &self.notes[index])
    }

    fn text(&self, value: Datum, of: Type) -> Option<String> {
        values::text(value, of, &self.types).map(|text| printable(&text).into_owned())
    }
}

impl Annotations for Knowledge {
    fn printed(&self, address: Address, value: Datum) -> Option<String> {
        let &Note::Prints(of) = self.note(address)? else { return None };
        self.text(value, of)
    }

    fn result(&self, value: Datum) -> Option<String> {
        self.text(value, self.entry.result)
    }

    fn fault(&self, address: Address) -> Option<String> {
        let Note::Fails(message) = self.note(address)? else { return None };
        Some(message.clone())
    }

    fn variable(&self, address: Address, up: u32, slot: u32) -> Option<Span> {
        self.scopes.name(self.instructions.get(address as usize)?.2, up, slot)
    }

    fn is_library(&self, address: Address) -> bool {
        self.instructions.get(address as usize).is_some_and(|&(_, is_library, _)| is_library)
    }

    fn is_player(&self) -> bool {
        self.entry.is_player
    }

    fn check_arguments(&self, arguments: &[Datum]) -> Result<(), String> {
        let parameters = self.entry.parameters.as_deref().unwrap_or_default();
        if self.entry.is_player && arguments.is_empty() {
            return Ok(());
        } else if arguments.len() != parameters.len() {
            let (wanted, given) = (counted(parameters.len() as u64, "argument"), arguments.len());
            return Err(format!("the program takes {wanted} after `--`, but is given {given}"));
        }
        for (number, (&argument, &of)) in (1..).zip(arguments.iter().zip(parameters)) {
            if !values::fits(argument, of, &self.types) {
                let wanted = self.types.text(of);
                return Err(format!(
                    "argument {number} of `main` must be of type `{wanted}`, but is {argument:.40}"
                ));
            }
        }
        Ok(())
    }
}
