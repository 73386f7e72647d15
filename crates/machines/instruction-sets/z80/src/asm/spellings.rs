//! The directives, in all their spellings.

use std::sync::LazyLock;

use asmlab_asm::{Binding, packed};
use rustc_hash::FxHashMap;

use super::conditions::Test;
use super::data::Ending;
use super::names::Enclosure;
use super::segments::Segment;
use crate::isa::Mnemonics;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Directive {
    Bytes(Ending),
    /// Numbers of this many bytes each.
    Numbers(usize),
    Space,
    Align,
    Binary,
    Origin,
    Phase,
    Dephase,
    Switch(Segment),
    Common,
    End,
    Assign(Binding),
    Define,
    Undefine,
    Public,
    Global,
    External,
    Open(Enclosure),
    Close(Enclosure),
    Local,
    Include,
    Library,
    Macro,
    Repeat,
    RepeatWith,
    RepeatWithCharacters,
    EndMacro,
    ExitMacro,
    If(Test),
    ElseIf,
    Else,
    EndIf,
    Use(Mnemonics),
    Radix,
    Assert,
    Error,
    Warning,
    /// It makes sjasmplus write a file, and so shows whose source this is.
    Save,
    /// It only shapes another assembler's listing, or serves what the command line does here.
    Ignored,
}

/// Each may also be written with a dot before it.
#[rustfmt::skip]
const SPELLINGS: &[(&str, Directive)] = {
    use Directive::*;
    &[
        ("db defb dm defm byte text ascii", Bytes(Ending::Plain)), ("dz asciz", Bytes(Ending::Zero)),
        ("dc", Bytes(Ending::HighBit)), ("dw defw word", Numbers(2)), ("d24", Numbers(3)),
        ("dd defd dword", Numbers(4)), ("ds defs", Space), ("align", Align), ("incbin binary", Binary),
        ("org", Origin), ("phase disp", Phase), ("dephase endphase unphase ent", Dephase), ("end", End),
        ("aseg", Switch(Segment::Absolute)), ("cseg", Switch(Segment::Code)), ("dseg", Switch(Segment::Data)), ("common", Common),
        ("equ", Assign(Binding::Constant)), ("defl aset .set =", Assign(Binding::Variable)),
        ("define", Define), ("undefine", Undefine),
        ("public entry", Public), ("global globl", Global), ("extrn ext extern external", External),
        ("block", Open(Enclosure::Block)), ("endblock", Close(Enclosure::Block)),
        ("proc", Open(Enclosure::Procedure)), ("endp", Close(Enclosure::Procedure)), ("local", Local),
        ("module", Open(Enclosure::Module)), ("endmodule endmod", Close(Enclosure::Module)),
        ("include $include #include", Include), ("maclib", Library),
        ("macro", Macro), ("rept dup", Repeat), ("irp", RepeatWith), ("irpc", RepeatWithCharacters),
        ("endm endmacro endr edup", EndMacro), ("exitm", ExitMacro),
        ("if ift cond #if", If(Test::Holds(true))), ("ife iff ifn", If(Test::Holds(false))),
        ("ifdef #ifdef", If(Test::Defined(true))), ("ifndef #ifndef", If(Test::Defined(false))),
        ("ifb", If(Test::Blank(true))), ("ifnb", If(Test::Blank(false))),
        ("ifidn", If(Test::Same(true))), ("ifdif", If(Test::Same(false))),
        ("if1", If(Test::Always(true))), ("if2", If(Test::Always(false))),
        ("ifused", If(Test::Used(true))), ("ifnused", If(Test::Used(false))),
        ("elseif elif", ElseIf), ("else #else", Else), ("endif endc #endif", EndIf),
        (".z80", Use(Mnemonics::Zilog)), (".8080", Use(Mnemonics::Intel)), (".radix", Radix),
        ("assert", Assert), ("error", Error), ("warning", Warning),
        ("output outend savebin savesna savetap savehob emptytap", Save),
        ("title subttl $title name page eject $eject list nolist .xlist .lall .sall .xall .lfcond .sfcond \
          .tfcond .cref .xcref .printx display device sldopt .request", Ignored),
    ]
};

impl Directive {
    pub(super) fn named(word: &str) -> Option<Self> {
        static BY_NAME: LazyLock<FxHashMap<u128, Directive>> = LazyLock::new(|| {
            let entries = |&(names, directive): &(&'static str, _)| {
                names.split(' ').filter_map(move |name| Some((packed(name)?, directive)))
            };
            SPELLINGS.iter().flat_map(entries).collect()
        });
        BY_NAME.get(&packed(word)?).or_else(|| BY_NAME.get(&packed(word.strip_prefix('.')?)?)).copied()
    }

    pub(super) fn spellings() -> impl Iterator<Item = &'static str> {
        SPELLINGS.iter().flat_map(|(names, _)| names.split(' ')).filter(|name| !name.starts_with('#'))
    }

    pub(super) fn is_data(self) -> bool {
        matches!(self, Self::Bytes(_) | Self::Numbers(_) | Self::Space)
    }

    /// Whether it means the same to all of a file's candidates that have it, given the same values.
    pub(super) fn is_same_to_all(self) -> bool {
        use Directive::*;
        match self {
            Bytes(ending) => ending != Ending::HighBit,
            Numbers(size) => size == 2,
            Space | Align | Binary | Origin | Switch(_) | End | Include | Library => true,
            Assign(_) | Public | Global | External => true,
            If(Test::Holds(_)) | ElseIf | Else | EndIf => true,
            Assert | Error | Warning | Save | Ignored => true,
            _ => false,
        }
    }

    pub(super) fn is_closer(self) -> bool {
        matches!(self, Self::EndMacro | Self::Else | Self::EndIf | Self::Close(_) | Self::Dephase)
    }

    /// Whether some of its spellings are words that other assemblers leave free for labels.
    pub(super) fn is_common_word(self) -> bool {
        use Directive::*;
        matches!(self, Ignored | Save | Error | Warning | Public | Binary | Open(_) | Phase | Common)
    }

    /// Whether the word after it is a name or a value, even if it spells a directive.
    pub(super) fn takes_text_first(self) -> bool {
        matches!(self, Self::Assign(_) | Self::Macro | Self::Define | Self::If(_))
    }

    /// Whether names that `define` gave a text stay as they are in its operands.
    pub(super) fn takes_names_as_written(self) -> bool {
        matches!(self, Self::Define | Self::Undefine | Self::If(Test::Defined(_)))
    }
}
