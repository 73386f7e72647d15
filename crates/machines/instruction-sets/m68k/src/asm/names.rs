//! Defining and finding names, local ones among them.
//!
//! `.next` after `main` is known as `main.next`. EASy68K also starts a new stretch of local names at each
//! hidden label of structured control, so that `.next` may be defined again there. The definition in the
//! same stretch therefore comes first, under a name that no source can spell.

use std::collections::BTreeSet;

use asmlab_asm::{Assembler, Binding, Export, Token, Value};

use super::keywords::register;
use super::{Language, OFFSETS};

#[derive(Default)]
pub(super) struct Names {
    /// The last ordinary name that was defined.
    owner: String,
    /// How many hidden labels have come since.
    stretch: u32,
    /// The constants that rest on a name further down, and so count as being further down themselves.
    pub(super) late: BTreeSet<String>,
    pub(super) register_lists: BTreeSet<String>,
    /// The local names, in capitals and without their owners.
    locals: BTreeSet<String>,
}

impl Names {
    pub(super) fn start_owner(&mut self, name: &str) {
        name.clone_into(&mut self.owner);
        self.stretch = 0;
    }

    pub(super) fn start_stretch(&mut self) {
        self.stretch += 1;
    }

    /// The name under which messages and tools know it.
    pub(super) fn full<'a>(&self, asm: &Assembler<'a>, name: Token<'a>) -> Token<'a> {
        match name.text.starts_with('.') {
            true => Token { text: asm.keep(&[&self.owner, name.text].concat()), ..name },
            false => name,
        }
    }

    /// What to say about an undefined local name that another ordinary label has.
    pub(super) fn local_elsewhere(&self, full: &str) -> Option<String> {
        let is_elsewhere = self.locals.contains(&full[full.rfind('.')?..].to_ascii_uppercase());
        is_elsewhere
            .then(|| "a local label is known only between the two ordinary labels around it".to_owned())
    }

    fn within_stretch<'a>(&self, asm: &Assembler<'a>, full: Token<'a>) -> Token<'a> {
        Token { text: asm.keep(&format!("{} (stretch {})", full.text, self.stretch)), ..full }
    }

    /// A name's value, and whether that is known at this line.
    pub(super) fn lookup<'a>(&self, asm: &mut Assembler<'a>, written: Token<'a>) -> (Value, bool) {
        if written.text.contains(' ') {
            return hidden_label(asm, written.text);
        }
        let full = self.full(asm, written);
        let mut name = full;
        if written.text.starts_with('.') {
            let exact = self.within_stretch(asm, full);
            if asm.try_lookup(exact.text).is_some() {
                name = exact;
            } else if asm.try_lookup(full.text).is_some() {
                asm.extension(written.span, "a local label on the other side of structured control");
            }
        }
        let is_late = !self.late.is_empty() && self.late.contains(asm.canonical(full.text));
        let (value, is_above) = asm.lookup_with_order(name);
        (value, is_above && !is_late)
    }
}

impl Language {
    pub(super) fn define<'a>(
        &mut self,
        asm: &mut Assembler<'a>,
        name: Token<'a>,
        value: Value,
        how: Binding,
    ) {
        let names = &mut self.pass.names;
        if !name.text.is_ascii() {
            asm.extension(name.span, "this letter in a name");
        }
        if name.text.starts_with('.') {
            names.locals.insert(name.text.to_ascii_uppercase());
            let full = names.full(asm, name);
            let exact = names.within_stretch(asm, full);
            let is_new_here = !asm.is_defined_above(exact.text);
            if !is_new_here || !asm.is_defined_above(full.text) {
                define_again(asm, full, value, how);
            }
            if is_new_here || how == Binding::Variable {
                asm.define(exact, value, if how == Binding::Label { Binding::Constant } else { how });
            }
        } else {
            if register(name.text).is_some() {
                asm.accident(asmlab_asm::register_as_name(name));
            }
            names.start_owner(name.text);
            if self.shares_names && how != Binding::Variable && !asm.is_defined_as(name.text, value) {
                asm.export(name, Export::Required);
            }
            define_again(asm, name, value, how);
        }
    }

    /// Defines a statement's label, if it has one, at the current address.
    pub(super) fn place_label<'a>(&mut self, asm: &mut Assembler<'a>, label: Option<Token<'a>>) {
        let binding = if asm.section() == OFFSETS { Binding::Constant } else { Binding::Label };
        if let Some(label) = label {
            self.define(asm, label, Value::address(asm.here().cast_signed().into()), binding);
        }
    }

    /// A label alone on its line stays at an odd address in EASy68K, whatever follows.
    pub(super) fn lone_label<'a>(&mut self, asm: &mut Assembler<'a>, label: Token<'a>) {
        let is_odd = asm.here() % 2 == 1;
        if is_odd && self.is_loose && !label.text.starts_with('.') && !self.shares_names {
            self.pass.names.start_owner(label.text);
            return asm.floating_label(label);
        }
        self.label_ahead_of_code(asm, Some(label));
    }

    /// Defines a label on a line that makes no instruction itself, and so aligns nothing.
    pub(super) fn label_ahead_of_code<'a>(&mut self, asm: &mut Assembler<'a>, label: Option<Token<'a>>) {
        if let Some(label) = label {
            self.pass.odd_label = (asm.here() % 2 == 1).then_some((label.span, asm.here()));
        }
        self.place_label(asm, label);
    }
}

/// A name may be defined again with the value that it has.
fn define_again<'a>(asm: &mut Assembler<'a>, name: Token<'a>, value: Value, how: Binding) {
    if how == Binding::Variable || !asm.is_defined_as(name.text, value) {
        asm.define(name, value, how);
    }
}

/// A label of structured control, which a mistake in its block may leave without a value.
fn hidden_label<'a>(asm: &mut Assembler<'a>, name: &'a str) -> (Value, bool) {
    (asm.recall(name).map_or(Value::UNKNOWN, Value::address), asm.is_defined_above(name))
}
