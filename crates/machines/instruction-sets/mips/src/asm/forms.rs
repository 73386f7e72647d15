//! Every way to write an instruction: the basic ones, and the pseudo-instructions.

use std::sync::LazyLock;

use asmlab_asm::packed;
use rustc_hash::FxHashMap;

use self::Expansion::*;
use self::Want::{Address, Basic, Number, Source};
use crate::isa::{Instruction, Slot, instructions};

/// One way to write an instruction.
pub(super) struct Form {
    pub(super) name: &'static str,
    pub(super) wants: Vec<Want>,
    pub(super) meaning: Meaning,
    /// Whether help and messages show it.
    pub(super) is_listed: bool,
    /// Whether MARS has it.
    pub(super) is_native: bool,
    pub(super) help: &'static str,
}

/// What an operand must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Want {
    /// What fits this slot.
    Basic(Slot),
    /// Any 32 bits.
    Number,
    /// A register or any 32 bits.
    Source,
    /// A number, a label or a label plus a number; a base register; or one of each.
    Address,
}

#[derive(Clone, Copy)]
pub(super) enum Meaning {
    Basic(&'static Instruction),
    Pseudo(Expansion),
}

/// A family of pseudo-instructions. The mnemonic chooses among its members.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Expansion {
    Unary,
    /// An operation with a number for its last operand, and perhaps its destination for its first source.
    WithNumber,
    Set,
    BranchOnZero,
    Compare,
    Rotate,
    Multiply,
    Divide,
    MovePair,
    LoadAddress,
    Access,
    /// A word or a halfword that need not be aligned, or a pair of words.
    SplitAccess,
    /// Another instruction under this one's name, as SPIM allows.
    Alias,
}

const RD: Want = Basic(Slot::Rd);
const RS: Want = Basic(Slot::Rs);
const RT: Want = Basic(Slot::Rt);
const UIMM: Want = Basic(Slot::Uimm);
const LABEL: Want = Basic(Slot::Branch);

/// Some mnemonics, their operands, their family and their help. An empty help text stands for that of the basic
/// instruction with the same name.
type Row = (&'static str, &'static [Want], Expansion, &'static str);

#[rustfmt::skip]
const PSEUDO: &[Row] = &[
    ("li", &[RD, Number], LoadAddress, "load a number"),
    ("la", &[RD, Address], LoadAddress, "load an address"),
    ("move", &[RD, RS], Unary, "copy a register"),
    ("not", &[RD, RS], Unary, "invert every bit"),
    ("neg", &[RD, RS], Unary, "negate, and trap on signed overflow"),
    ("negu", &[RD, RS], Unary, "negate"),
    ("abs", &[RD, RS], Unary, "take the absolute value"),
    ("add addu addi addiu sub subu mul andi ori xori", &[RD, RS, Number], WithNumber, ""),
    ("subi", &[RD, RS, Number], WithNumber, "subtract a number, and trap on signed overflow"),
    ("subiu", &[RD, RS, Number], WithNumber, "subtract a number"),
    ("and or xor", &[RD, RS, UIMM], WithNumber, ""),
    ("and or xor", &[RD, UIMM], WithNumber, ""),
    ("andi ori xori", &[RD, Number], WithNumber, ""),
    ("seq", &[RD, RS, Source], Set, "1 if rs = rt, else 0"),
    ("sne", &[RD, RS, Source], Set, "1 if rs != rt, else 0"),
    ("sge", &[RD, RS, Source], Set, "1 if rs >= rt, else 0"),
    ("sgeu", &[RD, RS, Source], Set, "1 if rs >= rt, unsigned, else 0"),
    ("sgt", &[RD, RS, Source], Set, "1 if rs > rt, else 0"),
    ("sgtu", &[RD, RS, Source], Set, "1 if rs > rt, unsigned, else 0"),
    ("sle", &[RD, RS, Source], Set, "1 if rs <= rt, else 0"),
    ("sleu", &[RD, RS, Source], Set, "1 if rs <= rt, unsigned, else 0"),
    ("b", &[LABEL], BranchOnZero, "branch"),
    ("beqz", &[RS, LABEL], BranchOnZero, "branch if rs = 0"),
    ("bnez", &[RS, LABEL], BranchOnZero, "branch if rs != 0"),
    ("beq", &[RS, Number, LABEL], Compare, "branch if rs = the number"),
    ("bne", &[RS, Number, LABEL], Compare, "branch if rs != the number"),
    ("bge", &[RS, Source, LABEL], Compare, "branch if rs >= rt"),
    ("bgeu", &[RS, Source, LABEL], Compare, "branch if rs >= rt, unsigned"),
    ("bgt", &[RS, Source, LABEL], Compare, "branch if rs > rt"),
    ("bgtu", &[RS, Source, LABEL], Compare, "branch if rs > rt, unsigned"),
    ("ble", &[RS, Source, LABEL], Compare, "branch if rs <= rt"),
    ("bleu", &[RS, Source, LABEL], Compare, "branch if rs <= rt, unsigned"),
    ("blt", &[RS, Source, LABEL], Compare, "branch if rs < rt"),
    ("bltu", &[RS, Source, LABEL], Compare, "branch if rs < rt, unsigned"),
    ("rol", &[RD, RS, RT], Rotate, "rotate left"),
    ("rol", &[RD, RS, Basic(Slot::Shift)], Rotate, "rotate left"),
    ("ror", &[RD, RS, RT], Rotate, "rotate right"),
    ("ror", &[RD, RS, Basic(Slot::Shift)], Rotate, "rotate right"),
    ("mulu", &[RD, RS, Source], Multiply, "multiply, unsigned"),
    ("mulo", &[RD, RS, Source], Multiply, "multiply, and `break` on signed overflow"),
    ("mulou", &[RD, RS, Source], Multiply, "multiply, and `break` on unsigned overflow"),
    ("div", &[RD, RS, Source], Divide, "divide"),
    ("divu", &[RD, RS, Source], Divide, "divide, unsigned"),
    ("rem", &[RD, RS, Source], Divide, "take the remainder"),
    ("remu", &[RD, RS, Source], Divide, "take the remainder, unsigned"),
    ("mfc1.d", &[RD, Basic(Slot::Fs)], MovePair, "copy a double's bits to rd and the register after it"),
    ("mtc1.d", &[RT, Basic(Slot::Fs)], MovePair, "copy rt and the register after it to a double"),
    ("lb lbu lh lhu lw lwl lwr ll", &[RD, Address], Access, ""),
    ("sb sh sw swl swr sc", &[RT, Address], Access, ""),
    ("lwc1 swc1", &[Basic(Slot::Ft), Address], Access, ""),
    ("ldc1 sdc1", &[Basic(Slot::Dt), Address], Access, ""),
    ("l.s", &[Basic(Slot::Ft), Address], Access, "load a float"),
    ("s.s", &[Basic(Slot::Ft), Address], Access, "store a float"),
    ("l.d", &[Basic(Slot::Dt), Address], Access, "load a double"),
    ("s.d", &[Basic(Slot::Dt), Address], Access, "store a double"),
    ("ulw", &[RD, Address], SplitAccess, "load a word from any address"),
    ("ulh", &[RD, Address], SplitAccess, "load a halfword from any address, with its sign"),
    ("ulhu", &[RD, Address], SplitAccess, "load a halfword from any address"),
    ("usw", &[RT, Address], SplitAccess, "store a word at any address"),
    ("ush", &[RT, Address], SplitAccess, "store a halfword at any address"),
    ("ld", &[RD, Address], SplitAccess, "load two words, to rd and the register after it"),
    ("sd", &[RT, Address], SplitAccess, "store rt and the register after it"),
];

/// What MARS lacks, but programs written for SPIM use.
#[rustfmt::skip]
const EXTRA: &[Row] = &[
    ("and or xor nor slt sltu slti sltiu", &[RD, RS, Number], WithNumber, ""),
    ("add addu addi addiu sub subu and or xor", &[RD, Number], WithNumber, ""),
];

/// What only the dialect of SPIM has.
#[rustfmt::skip]
const SPIM: &[Row] = &[
    ("nor slt sltu slti sltiu", &[RD, Number], WithNumber, ""),
    ("j jal", &[RS], Alias, "jump to the address in rs"),
    ("jal", &[RD, RS], Alias, "call the address in rs"),
    ("jr jalr bal", &[LABEL], Alias, "jump to a label"),
    ("sll srl sra", &[RD, RT, RS], Alias, "shift by the low 5 bits of rs"),
    ("sllv srlv srav", &[RD, RT, Basic(Slot::Shift)], Alias, "shift"),
    ("sllv srlv srav", &[RD, Basic(Slot::Shift)], Alias, "shift"),
    ("mfc1 mtc1", &[RT, Basic(Slot::Numbered)], Alias, "copy from or to a float register"),
    ("mfc1.d mtc1.d", &[RT, Basic(Slot::Numbered)], MovePair, "copy from or to a double"),
    ("mfc0 mtc0", &[RT, Basic(Slot::Numbered)], Alias, "copy from or to coprocessor 0"),
    // These five are those of mipsy, which has taken SPIM's place in some courses.
    ("mul", &[RD, Number], WithNumber, ""),
    ("push pop", &[RD], Alias, "move a register to or from the stack"),
    ("begin end", &[], Alias, "make or leave a frame"),
    ("rfe", &[], Alias, "do nothing"),
];

static SPIM_FORMS: LazyLock<FxHashMap<&str, Vec<Form>>> = LazyLock::new(|| {
    let mut forms = FxHashMap::<_, Vec<Form>>::default();
    for &(names, wants, expansion, help) in SPIM {
        let form = |name| Form {
            name,
            wants: wants.to_vec(),
            meaning: Meaning::Pseudo(expansion),
            is_listed: true,
            is_native: false,
            help,
        };
        names.split(' ').for_each(|name| forms.entry(name).or_default().push(form(name)));
    }
    forms
});

/// The forms that SPIM has besides those of [`forms_of`].
pub(super) fn spim_forms_of(mnemonic: &str) -> &'static [Form] {
    SPIM_FORMS.get(mnemonic).map_or(&[], Vec::as_slice)
}

static FORMS: LazyLock<FxHashMap<u128, Vec<Form>>> = LazyLock::new(|| {
    let key = |name| packed(name).expect("a mnemonic is short");
    let mut forms = FxHashMap::<_, Vec<Form>>::default();
    for (instruction @ &Instruction { name, slots, help, .. }, is_native) in instructions() {
        let wants = slots.iter().copied().map(Basic).collect();
        let meaning = Meaning::Basic(instruction);
        forms.entry(key(name)).or_default().push(Form {
            name,
            wants,
            meaning,
            is_listed: true,
            is_native,
            help,
        });
    }
    for (index, &(names, wants, expansion, help)) in PSEUDO.iter().chain(EXTRA).enumerate() {
        for name in names.split(' ') {
            let earlier = forms.entry(key(name)).or_default();
            let help = if help.is_empty() { earlier[0].help } else { help };
            let (meaning, is_native) = (Meaning::Pseudo(expansion), index < PSEUDO.len());
            earlier.push(Form {
                name,
                wants: wants.to_vec(),
                meaning,
                is_listed: is_native,
                is_native,
                help,
            });
        }
    }
    forms
});

/// The forms of a mnemonic in any letter case, in the order in which they are tried.
pub(super) fn forms_of(mnemonic: &str) -> &'static [Form] {
    packed(mnemonic).and_then(|key| FORMS.get(&key)).map_or(&[], Vec::as_slice)
}

pub(crate) fn mnemonics<'n>() -> impl Iterator<Item = &'n str> {
    FORMS.values().map(|forms| forms[0].name)
}

impl Form {
    /// The form as help text shows it.
    pub(super) fn usage(&self) -> String {
        let name = |want: &Want| match want {
            Basic(slot) => slot.name(),
            Number if matches!(self.meaning, Meaning::Pseudo(WithNumber)) => "any number",
            Number => "number",
            Source => "rt or number",
            Address => "address",
        };
        let operands: Vec<&str> = self.wants.iter().map(name).collect();
        format!("{} {}", self.name, operands.join(", ")).trim_end().replace(", (", "(")
    }
}
