//! The registers, with their pairs and their flags.

use asmlab_core::{Flags, Register};

use super::{Style, values};
use crate::{Debugger, Value};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RegisterView {
    pub name: &'static str,
    /// What it shows. That has another name if the row spells out its flags.
    pub register: Register,
    /// Its contents in the base of the machine's addresses.
    pub text: String,
    /// Its contents as a person would say them: a decimal number, a label or a float.
    pub meaning: String,
    /// Whether the last request or edit changed it.
    pub has_changed: bool,
    pub is_zero: bool,
    /// Whether [`Debugger::register_table`] shows it again as half of a pair.
    pub is_half: bool,
}

impl Debugger {
    /// Each of the machine's registers, in its order.
    pub fn registers(&self) -> Vec<RegisterView> {
        let pairs = self.machine().registers().into_iter().zip(&self.previous.registers);
        pairs.map(|(register, before)| self.register_view(register, register != *before)).collect()
    }

    /// The same, with each pair after its halves, and the flags after their register.
    pub fn register_table(&self) -> Vec<RegisterView> {
        let (all, mut table) = (self.machine().registers(), Vec::<RegisterView>::new());
        for (index, (low, row)) in all.iter().zip(self.registers()).enumerate() {
            table.push(row);
            if self.target.facts().flags.is_some_and(|flags| flags.register == low.name) {
                table.extend(self.flags_view());
            } else if let (Some(name), Some(high)) = (low.pair, all[..index].last())
                && high.pair == low.pair
                && let [.., first, second] = &mut table[..]
            {
                (first.is_half, second.is_half) = (true, true);
                let pair = Register::new(name, high.value << low.bits | low.value, high.bits + low.bits);
                let has_changed = first.has_changed || second.has_changed;
                table.push(self.register_view(pair, has_changed));
            }
        }
        table
    }

    fn register_view(&self, register: Register, has_changed: bool) -> RegisterView {
        RegisterView {
            name: register.name,
            register,
            text: register.text(self.program.space),
            meaning: values::meaning(register, self.scope()),
            has_changed,
            is_zero: register.value == 0,
            is_half: false,
        }
    }

    pub(super) fn flags_view(&self) -> Option<RegisterView> {
        let flags = self.target.facts().flags?;
        let among = |all: &[Register]| all.iter().find(|it| it.name == flags.register).copied();
        let register = among(&self.machine().registers())?;
        let text = flags.letters(register.value);
        let has_changed = text != flags.letters(among(&self.previous.registers)?.value);
        // That all are clear matters as much, so the row never counts as zero.
        Some(RegisterView {
            name: Flags::NAME,
            register,
            text,
            meaning: String::new(),
            has_changed,
            is_zero: false,
            is_half: false,
        })
    }

    /// A row's contents in a style. A register that is too narrow for a float is decimal, and flags stay letters.
    pub fn register_text(
        &self,
        RegisterView { name, register, text, .. }: &RegisterView,
        style: Style,
    ) -> String {
        if *name != register.name {
            return text.clone();
        }
        let is_whole = style == Style::Float && register.bits < 32;
        let style = if is_whole { Style::Decimal } else { style };
        let style = if style == Style::Decimal && register.bits <= 16 { Style::Unsigned } else { style };
        values::styled(Value::of_pattern(register.value, register.bits), style, self.scope())
    }
}
