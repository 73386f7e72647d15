//! The names of registers and places.

use asmlab_core::{Address, AddressWidth, Machine, Program, Target};

use crate::{Subject, Value};

/// What names in an expression stand for.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'s> {
    pub(crate) target: &'static dyn Target,
    pub(crate) program: &'s Program,
    pub(crate) machine: &'s dyn Machine,
}

impl Scope<'_> {
    pub(crate) fn register(&self, name: &str) -> Option<Subject> {
        let lower = name.to_lowercase();
        let bare = lower.strip_prefix(['$', '%']).unwrap_or(&lower);
        let with_sign = format!("${bare}");
        let mut spellings = vec![lower.as_str(), bare];
        spellings.extend(bare.starts_with(char::is_alphabetic).then_some(with_sign.as_str()));
        spellings.into_iter().find_map(|spelling| {
            let own = || Subject::register(self.machine, spelling);
            let usual = self.target.register_named(spelling);
            // Any two letters might pass for a pair, so one that the assembly does not know yields to a label.
            let is_shadowed = usual.is_none() && self.program.symbol(name).is_some();
            usual
                .and_then(|usual| Subject::register(self.machine, usual))
                .or_else(|| own().filter(|_| !is_shadowed))
        })
    }

    pub(crate) fn label(&self, name: &str) -> Option<Address> {
        let mut all = self.program.symbols.iter().chain(&self.program.variables);
        self.program.symbol(name).or_else(|| Some(all.find(|it| it.name.eq_ignore_ascii_case(name))?.address))
    }

    /// The cells that a user most likely means by an address alone: a small variable, or else a word.
    pub(crate) fn usual_size(&self, address: Address) -> u32 {
        let variable = self.program.placed_at(address).filter(|placed| placed.address == address);
        match (self.program.address_width, variable.map(|placed| placed.size)) {
            (AddressWidth::Bits32, Some(size @ (1 | 2 | 4)))
            | (AddressWidth::Bits16, Some(size @ (1 | 2))) => size,
            (AddressWidth::Bits32, _) if address.is_multiple_of(4) => 4,
            (AddressWidth::Bits32, _) if address.is_multiple_of(2) && self.target.is_big_endian() => 4,
            _ => 1,
        }
    }

    pub(crate) fn value_of(&self, subject: &Subject) -> Result<Value, String> {
        let value = subject.value(self.machine, self.target.is_big_endian()).ok_or_else(|| {
            let address = subject.cells().start as Address;
            format!("there is no memory at {}", self.program.address_width.literal(address))
        })?;
        Ok(match (self.target.decimal_cells(), subject) {
            (None, _) => value,
            (Some(_), Subject::Register(_)) => {
                Value::plain(if value.bits > Some(8) { value.signed() } else { value.number })
            }
            (Some(_), Subject::Memory { .. }) => Value::plain(value.number),
        })
    }
}
