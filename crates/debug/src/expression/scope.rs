//! The names of registers and places.

use asmlab_core::{Address, AddressWidth, Content, Machine, Program, Register, Target};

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

    /// Whether a name is a label of data.
    pub(crate) fn is_variable(&self, name: &str) -> bool {
        let is_data =
            |address| self.program.placed_at(address).is_some_and(|it| it.content != Some(Content::Code));
        self.program.variables.iter().any(|it| it.name == name) || self.label(name).is_some_and(is_data)
    }

    /// The cells that a user most likely means by an address alone: a small variable or an item of a list, or else a word.
    pub(crate) fn usual_size(&self, address: Address) -> u32 {
        let variable = self.program.placed_at(address).filter(|placed| placed.address == address);
        match (self.program.address_width, variable.map(|placed| placed.item_size)) {
            (AddressWidth::Bits32, Some(size @ (1 | 2 | 4 | 8)))
            | (AddressWidth::Bits16, Some(size @ (1 | 2))) => size,
            (AddressWidth::Bits32, _) if address.is_multiple_of(4) => 4,
            (AddressWidth::Bits32, _) if address.is_multiple_of(2) && self.target.is_big_endian() => 4,
            _ => 1,
        }
    }

    /// Whether something is a register for floats.
    pub(crate) fn is_float(&self, subject: &Subject) -> bool {
        subject
            .registers()
            .iter()
            .next()
            .is_some_and(|index| holds_floats(self.machine.registers()[usize::from(index)]))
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

/// Whether a register's name is that of a float's, as `f12`, `fa0` or `$f2`.
pub(crate) fn holds_floats(register: Register) -> bool {
    let name = register.name.trim_start_matches('$');
    register.bits >= 32 && name.starts_with('f') && name.ends_with(|last: char| last.is_ascii_digit())
}
