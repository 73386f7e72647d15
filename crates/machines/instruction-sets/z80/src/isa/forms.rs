//! The table spelled out: one form for each opcode, found by mnemonic or by encoding.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::table::{FIELDS, ROWS, Row};
use super::{Mnemonics, Page};

/// The prefix and the name of each index register.
const INDEX_REGISTERS: [(u8, &str); 2] = [(0xdd, "ix"), (0xfd, "iy")];

/// What one operand of a form is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Slot {
    /// A register, a register in brackets, or a condition.
    Fixed(String),
    /// A number that is part of the opcode.
    Constant(u8),
    Byte,
    Word,
    /// The address that is jumped to.
    Target,
    /// The same, as a distance.
    Relative,
    /// `(nn)`.
    Memory,
    /// `(n)`.
    Port,
    /// `(ix+d)` or `(iy+d)`.
    Indexed(&'static str),
}

impl Slot {
    fn of(text: &str) -> Self {
        match text {
            "n" => Self::Byte,
            "nn" => Self::Word,
            "to" => Self::Target,
            "near" => Self::Relative,
            "(nn)" => Self::Memory,
            "(n)" => Self::Port,
            _ => text.parse().map_or_else(|_| Self::Fixed(text.to_owned()), Self::Constant),
        }
    }

    pub(crate) fn is(&self, text: &str) -> bool {
        matches!(self, Self::Fixed(own) if own == text)
    }

    /// The bytes that it adds to the instruction.
    pub(crate) fn size(&self) -> usize {
        match self {
            Self::Fixed(_) | Self::Constant(_) => 0,
            Self::Byte | Self::Relative | Self::Port | Self::Indexed(_) => 1,
            Self::Word | Self::Target | Self::Memory => 2,
        }
    }
}

/// What picks an instruction out: the index prefix, the page and the opcode.
pub(crate) type Code = (Option<u8>, Page, u8);

/// One instruction in one spelling.
#[derive(Clone)]
pub(crate) struct Form {
    pub(crate) mnemonic: String,
    pub(crate) slots: Vec<Slot>,
    pub(crate) code: Code,
    pub(crate) row: &'static Row,
    /// Whether its text assembles to another encoding.
    pub(crate) is_duplicate: bool,
}

impl Form {
    pub(crate) fn is_on_8080(&self) -> bool {
        self.code.0.is_none() && !self.row.intel.is_empty()
    }

    pub(crate) fn is_undocumented(&self) -> bool {
        let copies = matches!(self.code, (Some(_), Page::Bits, opcode) if opcode & 7 != 6);
        let has_half =
            ["ixh", "ixl", "iyh", "iyl"].iter().any(|half| self.slots.iter().any(|slot| slot.is(half)));
        copies || has_half || self.row.help.ends_with("(undocumented)")
    }

    /// The instruction's bytes with zeros for its operands, how many they are, and where the operands start.
    pub(crate) fn layout(&self) -> ([u8; 4], usize, usize) {
        let ((index, page, opcode), mut bytes, mut size) = (self.code, [0; 4], 0);
        for prefix in index.into_iter().chain(page.prefix()) {
            (bytes[size], size) = (prefix, size + 1);
        }
        let operands: usize = self.slots.iter().map(Slot::size).sum();
        let (opcode_at, operands_at) =
            if page == Page::Bits { (size + operands, size) } else { (size, size + 1) };
        bytes[opcode_at] = opcode;
        (bytes, size + 1 + operands, operands_at)
    }

    /// What the form becomes after an index prefix, if that changes it.
    fn indexed(&self, (prefix, register): (u8, &'static str)) -> Option<Self> {
        let (_, page, opcode) = self.code;
        let mut form = Self { code: (Some(prefix), page, opcode), ..self.clone() };
        let memory = self.slots.iter().position(|slot| slot.is("(hl)") && self.mnemonic != "jp");
        match (page, memory) {
            (Page::Extended, _) => {}
            (_, Some(position)) => form.slots[position] = Slot::Indexed(register),
            // The result is also copied to the register; `bit` has none.
            (Page::Bits, None) => {
                let copy = form.slots.pop().filter(|_| self.mnemonic != "bit");
                form.is_duplicate = copy.is_none();
                form.slots.extend([Slot::Indexed(register)].into_iter().chain(copy));
            }
            (Page::Main, None) if self.row.zilog == "ex de,hl" => {}
            (Page::Main, None) => {
                for slot in &mut form.slots {
                    match slot {
                        Slot::Fixed(name) if name == "h" || name == "l" => name.insert_str(0, register),
                        Slot::Fixed(name) => *name = name.replace("hl", register),
                        _ => {}
                    }
                }
            }
        }
        (form.slots != self.slots).then_some(form)
    }
}

/// All the forms of one set of mnemonics.
#[derive(Default)]
pub(crate) struct Forms {
    by_mnemonic: FxHashMap<String, Vec<Form>>,
    by_code: FxHashMap<Code, Form>,
}

impl Forms {
    pub(crate) fn of(mnemonics: Mnemonics) -> &'static Self {
        static ZILOG: LazyLock<Forms> = LazyLock::new(|| Forms::new(Mnemonics::Zilog));
        static INTEL: LazyLock<Forms> = LazyLock::new(|| Forms::new(Mnemonics::Intel));
        match mnemonics {
            Mnemonics::Zilog => &ZILOG,
            Mnemonics::Intel => &INTEL,
        }
    }

    fn new(mnemonics: Mnemonics) -> Self {
        let (mut forms, mut spelled) = (Self::default(), FxHashSet::default());
        for row in ROWS {
            for (text, opcode) in spellings(row, mnemonics) {
                let (mnemonic, operands) = text.split_once(' ').unwrap_or((&text, ""));
                let slots = operands.split_terminator(',').map(Slot::of).collect();
                let (mnemonic, code) = (mnemonic.to_owned(), (None, row.page, opcode));
                if forms.by_code.contains_key(&code) {
                    continue;
                }
                let form = Form { mnemonic, slots, code, row, is_duplicate: !spelled.insert(text) };
                if mnemonics == Mnemonics::Zilog {
                    let indexed = INDEX_REGISTERS.into_iter().filter_map(|index| form.indexed(index));
                    indexed.for_each(|form| forms.add(form));
                }
                forms.add(form);
            }
        }
        forms
    }

    fn add(&mut self, form: Form) {
        if !form.is_duplicate {
            self.by_mnemonic.entry(form.mnemonic.clone()).or_default().push(form.clone());
        }
        self.by_code.insert(form.code, form);
    }

    /// The forms of a mnemonic in lower case.
    pub(crate) fn named(&self, mnemonic: &str) -> &[Form] {
        self.by_mnemonic.get(mnemonic).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn coded(&self, code: Code) -> Option<&Form> {
        self.by_code.get(&code)
    }

    pub(crate) fn mnemonics(&self) -> impl Iterator<Item = &str> {
        self.by_mnemonic.keys().map(String::as_str)
    }
}

/// A row's text and opcode for each value of its fields.
fn spellings(row: &Row, mnemonics: Mnemonics) -> Vec<(String, u8)> {
    let pattern = row.spelling(mnemonics);
    let mut all = Vec::from_iter((!pattern.is_empty()).then(|| (pattern.to_owned(), row.opcode)));
    for field in FIELDS.iter().filter(|field| pattern.contains(field.mark)) {
        let names = if mnemonics == Mnemonics::Zilog { field.zilog } else { field.intel };
        let filled = |(text, opcode): (String, u8)| {
            let values = (0..).zip(names);
            values.map(move |(value, name)| (text.replace(field.mark, name), opcode | value << field.shift))
        };
        all = all.into_iter().flat_map(filled).collect();
    }
    all
}
