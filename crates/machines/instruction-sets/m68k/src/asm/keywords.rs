//! The words that can stand in the operation field, and the names of registers.

use std::cmp::Ordering;
use std::sync::LazyLock;

use asmlab_asm::packed;
use rustc_hash::FxHashMap;

use crate::isa::{self, ALIASES, Form};

/// What the word in the operation field means.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Keyword {
    Instruction(&'static [Form]),
    Directive(Directive),
    Condition(Condition),
    Control(Control),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub(crate) enum Directive {
    Org, End, Equ, Set, Reg, Dc, Dcb, Ds, Include, Incbin, Section, Offset, Memory, Opt, Listing, Fail,
    Simhalt, Macro, Endm, Mexit,
}

/// A directive of conditional assembly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Condition {
    /// Whether a value must compare with zero in this way, or must not.
    Sign(Ordering, bool),
    /// Whether two texts must be the same, or must not.
    Same(bool),
    Argument,
    End,
}

/// A word of structured control.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub(crate) enum Control {
    If, Else, Endi, While, Endw, Repeat, Until, For, Endf, Dbloop, Unless,
}

#[rustfmt::skip]
const DIRECTIVES: &[(&str, Directive)] = {
    use Directive::*;
    &[
        ("org", Org), ("end", End), ("equ", Equ), ("set", Set), ("reg", Reg), ("dc", Dc), ("dcb", Dcb),
        ("ds", Ds), ("include", Include), ("incbin", Incbin), ("section", Section), ("offset", Offset),
        ("memory", Memory), ("opt", Opt), ("list", Listing), ("nolist", Listing), ("page", Listing),
        ("fail", Fail), ("simhalt", Simhalt), ("macro", Macro), ("endm", Endm), ("mexit", Mexit),
    ]
};

#[rustfmt::skip]
const CONDITIONS: &[(&str, Condition)] = {
    use {Condition::*, Ordering::*};
    &[
        ("ifeq", Sign(Equal, true)), ("ifne", Sign(Equal, false)), ("iflt", Sign(Less, true)),
        ("ifge", Sign(Less, false)), ("ifgt", Sign(Greater, true)), ("ifle", Sign(Greater, false)),
        ("ifc", Same(true)), ("ifnc", Same(false)), ("ifarg", Argument), ("endc", End),
    ]
};

#[rustfmt::skip]
const CONTROLS: &[(&str, Control)] = {
    use Control::*;
    &[
        ("if", If), ("else", Else), ("endi", Endi), ("while", While), ("endw", Endw), ("repeat", Repeat),
        ("until", Until), ("for", For), ("endf", Endf), ("dbloop", Dbloop), ("unless", Unless),
    ]
};

static KEYWORDS: LazyLock<FxHashMap<u128, (&'static str, Keyword)>> = LazyLock::new(|| {
    let mut all = FxHashMap::default();
    let mut add = |name, keyword| _ = all.insert(packed(name).expect("a keyword is short"), (name, keyword));
    for forms in isa::forms().chunk_by(|a, b| a.mnemonic == b.mnemonic) {
        add(forms[0].mnemonic.as_str(), Keyword::Instruction(forms));
    }
    ALIASES.iter().for_each(|&(alias, name)| add(alias, Keyword::Instruction(isa::forms_of(name))));
    DIRECTIVES.iter().for_each(|&(name, directive)| add(name, Keyword::Directive(directive)));
    CONDITIONS.iter().for_each(|&(name, condition)| add(name, Keyword::Condition(condition)));
    CONTROLS.iter().for_each(|&(name, control)| add(name, Keyword::Control(control)));
    all
});

impl Keyword {
    /// The meaning of a word without its size, in any letter case.
    pub(crate) fn named(word: &str) -> Option<Self> {
        KEYWORDS.get(&packed(word)?).map(|&(_, keyword)| keyword)
    }

    pub(super) fn names() -> impl Iterator<Item = &'static str> {
        KEYWORDS.values().map(|&(name, _)| name)
    }

    /// Whether it makes code, and whatever follows it is a comment.
    pub(super) fn is_bare_instruction(self) -> bool {
        match self {
            Self::Instruction(forms) => forms[0].slots.is_empty(),
            _ => matches!(self, Self::Directive(Directive::Simhalt)),
        }
    }
}

/// 0 to 7 for D0 to D7, and 8 to 15 for A0 to A7.
pub(crate) fn register(word: &str) -> Option<u8> {
    match word.as_bytes() {
        [b'd' | b'D', digit @ b'0'..=b'7'] => Some(digit - b'0'),
        [b'a' | b'A', digit @ b'0'..=b'7'] => Some(digit - b'0' + 8),
        [b's' | b'S', b'p' | b'P'] => Some(15),
        _ => None,
    }
}
