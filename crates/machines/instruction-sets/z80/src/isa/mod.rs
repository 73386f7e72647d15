//! The instruction sets of the Z80 and the 8080.

mod forms;
pub(crate) mod table;
pub(crate) mod timing;

use std::sync::LazyLock;

use asmlab_asm::packed;
use rustc_hash::FxHashSet;

pub(crate) use self::forms::{Form, Forms, Slot};
use self::table::{FIELDS, ROWS, Row};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Model {
    /// Zilog's NMOS Z80.
    Z80,
    /// Intel's 8080.
    I8080,
}

impl Model {
    /// The spellings of its maker.
    pub(crate) fn mnemonics(self) -> Mnemonics {
        match self {
            Self::Z80 => Mnemonics::Zilog,
            Self::I8080 => Mnemonics::Intel,
        }
    }
}

/// A way of spelling instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mnemonics {
    Zilog,
    Intel,
}

impl Mnemonics {
    pub(crate) fn other(self) -> Self {
        if self == Self::Zilog { Self::Intel } else { Self::Zilog }
    }

    /// Whether a word in lower case is one of them. This is cheap enough to ask of another machine's source.
    pub(crate) fn has(self, word: &str) -> bool {
        static ALL: LazyLock<[FxHashSet<u128>; 2]> = LazyLock::new(|| {
            [Mnemonics::Zilog, Mnemonics::Intel].map(|mnemonics| {
                let words = |row: &Row| {
                    let word = row.spelling(mnemonics).split(' ').next().unwrap_or_default();
                    match FIELDS.iter().find_map(|field| Some((word.strip_suffix(field.mark)?, field))) {
                        Some((stem, field)) => field.zilog.iter().map(|end| [stem, end].concat()).collect(),
                        None => Vec::from_iter((!word.is_empty()).then(|| word.to_owned())),
                    }
                };
                ROWS.iter().flat_map(words).filter_map(|word| packed(&word)).collect()
            })
        });
        packed(word).is_some_and(|word| ALL[self as usize].contains(&word))
    }

    /// Whether a word in lower case is an instruction by itself.
    pub(crate) fn stands_alone(self, word: &str) -> bool {
        self.rows(word).any(|row| !row.spelling(self).contains(' '))
    }

    fn rows(self, word: &str) -> impl Iterator<Item = &'static Row> {
        ROWS.iter().filter(move |row| {
            let spelling = row.spelling(self);
            if word.is_empty() || spelling.as_bytes().first() != word.as_bytes().first() {
                return false;
            }
            let mnemonic = spelling.split(' ').next().unwrap_or_default();
            let Some((stem, mark)) = mnemonic.find('{').map(|brace| mnemonic.split_at(brace)) else {
                return mnemonic == word;
            };
            let field = FIELDS.iter().find(|field| field.mark == mark);
            word.strip_prefix(stem).zip(field).is_some_and(|(rest, field)| field.zilog.contains(&rest))
        })
    }
}

/// A set of 256 opcodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Page {
    Main,
    Bits,
    Extended,
}

impl Page {
    fn prefix(self) -> Option<u8> {
        match self {
            Self::Main => None,
            Self::Bits => Some(0xcb),
            Self::Extended => Some(0xed),
        }
    }
}

impl Row {
    fn spelling(&self, mnemonics: Mnemonics) -> &'static str {
        if mnemonics == Mnemonics::Zilog { self.zilog } else { self.intel }
    }

    /// The row as a manual would head it.
    pub(crate) fn usage(&self, mnemonics: Mnemonics) -> String {
        let names = [
            ("{r}", "r"),
            ("{s}", "r"),
            ("{p}", "rr"),
            ("{q}", "rr"),
            ("{c}", "cc"),
            ("{j}", "cc"),
            ("{b}", "0..7"),
            ("{m}", "0..2"),
            ("{t}", "n"),
            ("{x}", ""),
            ("near", "label"),
            ("to", "label"),
            ("{i}", if mnemonics == Mnemonics::Zilog { "(bc|de)" } else { "b|d" }),
        ];
        names.iter().fold(self.spelling(mnemonics).to_owned(), |text, (mark, name)| text.replace(mark, name))
    }
}

/// The forms of a mnemonic in these spellings, each as its usage and one line on what it does.
pub(crate) fn instruction_help(mnemonic: &str, spellings: &[Mnemonics]) -> Vec<(String, String)> {
    let word = mnemonic.to_ascii_lowercase();
    let mut help = Vec::new();
    for &mnemonics in spellings {
        for entry in mnemonics.rows(&word).map(|row| (row.usage(mnemonics), row.help.to_owned())) {
            if !help.contains(&entry) {
                help.push(entry);
            }
        }
    }
    help
}
