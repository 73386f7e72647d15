//! Every way to write an instruction: the basic ones, and the pseudo-instructions.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::isa::Slot::{self, *};
use crate::isa::registers::{Csr as C, DYNAMIC_ROUNDING, RA, T1};
use crate::isa::{COMPRESSED, Compressed, INSTRUCTIONS, Instruction, ORDERINGS, Xlen};

/// One way to write an instruction.
pub(super) struct Form {
    pub(super) name: &'static str,
    /// The instruction that it becomes, or ends in.
    pub(super) base: &'static Instruction,
    /// Its operands. For [`Expansion::None`] each goes straight into its slot of `base`.
    pub(super) slots: &'static [Slot],
    /// The encoding of `base` with the operands that the form leaves out.
    pub(super) bits: u32,
    pub(super) expansion: Expansion,
    pub(super) origin: Origin,
    /// The shorter encoding that its name asks for.
    pub(super) compressed: Option<&'static Compressed>,
}

/// How a form is assembled, if putting each operand into its slot is not enough. In such a form, [`Slot::Jump`]
/// stands for an operand that may be any value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Expansion {
    None,
    /// The source register goes into both source slots.
    SameSource,
    /// RARS runs `csrsi uie, 0x100` as written, although the encoding has only five bits for the value.
    WideImmediate,
    /// `li`.
    Constant,
    /// `la`.
    Address,
    /// `base` reaches any address, with the upper bits in its `rs1`, or else in its `rd`.
    Far,
    /// Shifts left and then, with `base`, right, which keeps this many bits.
    Extend(i64),
    /// This instruction then turns the result of `base` into 0 or 1.
    Then(&'static str),
}

/// Which assemblers accept a form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    Rars,
    /// The GNU assembler alone.
    Gnu,
    /// Both, with different encodings; this is the one for GNU files.
    GnuFlavour,
    Venus,
}

impl Form {
    pub(super) fn exists_on(&self, xlen: Xlen) -> bool {
        self.base.kind(xlen).is_some()
            && self.compressed.is_none_or(|it| it.exists_on(xlen))
            && !matches!(self.expansion, Expansion::Extend(kept) if kept >= xlen as i64)
    }

    fn with(self, slot: Slot, value: i64) -> Self {
        Self { bits: self.bits | slot.place(value), ..self }
    }

    fn by(self, expansion: Expansion) -> Self {
        Self { expansion, ..self }
    }

    fn gnu(self) -> Self {
        Self { origin: Origin::Gnu, ..self }
    }

    fn in_gnu_files(self) -> Self {
        Self { origin: Origin::GnuFlavour, ..self }
    }
}

fn form(name: &'static str, slots: &'static [Slot], base: &str) -> Form {
    form_of(name, slots, Instruction::named(base))
}

fn form_of(name: &'static str, slots: &'static [Slot], base: &'static Instruction) -> Form {
    Form {
        name,
        base,
        slots,
        bits: base.bits,
        expansion: Expansion::None,
        origin: Origin::Rars,
        compressed: None,
    }
}

/// These are kept out of [`FORMS`], so that they are built only if a source uses one.
static COMPRESSED_FORMS: LazyLock<Vec<Form>> = LazyLock::new(|| {
    let form = |it: &'static Compressed| Form {
        bits: it.base_bits,
        compressed: Some(it),
        ..form_of(it.name, it.slots, it.base)
    };
    COMPRESSED.iter().map(form).collect()
});

static FORMS: LazyLock<FxHashMap<&str, Vec<Form>>> = LazyLock::new(|| {
    let mut forms: FxHashMap<&str, Vec<Form>> = FxHashMap::default();
    for form in INSTRUCTIONS.iter().flat_map(forms_from_table).chain(pseudo_instructions()).chain(csr_forms())
    {
        let list = forms.entry(form.name).or_default();
        list.insert(if form.origin == Origin::GnuFlavour { 0 } else { list.len() }, form);
    }
    forms
});

/// The forms of a mnemonic in any letter case, in the order in which to try them.
pub(super) fn forms_of(mnemonic: &str) -> &'static [Form] {
    let has_capitals = || mnemonic.bytes().any(|byte| byte.is_ascii_uppercase());
    let forms = FORMS
        .get(mnemonic)
        .or_else(|| has_capitals().then(|| FORMS.get(mnemonic.to_ascii_lowercase().as_str()))?);
    forms.map_or_else(|| rarer_forms_of(mnemonic), Vec::as_slice)
}

fn rarer_forms_of(mnemonic: &str) -> &'static [Form] {
    if mnemonic.starts_with("c.") || mnemonic.starts_with("C.") {
        return COMPRESSED_FORMS
            .iter()
            .find(|form| form.name.eq_ignore_ascii_case(mnemonic))
            .map_or(&[], std::slice::from_ref);
    }
    let plain = mnemonic
        .rsplit_once('.')
        .filter(|_| ordering_of(mnemonic) != 0)
        .map(|(name, _)| name.to_ascii_lowercase());
    plain
        .and_then(|name| FORMS.get(&*name))
        .filter(|forms| forms[0].slots.contains(&AtomicAt))
        .map_or(&[], Vec::as_slice)
}

/// The value for [`AtomicAt`] that the end of a mnemonic asks for.
pub(super) fn ordering_of(mnemonic: &str) -> i64 {
    let suffix = mnemonic.rfind('.').map_or("", |dot| &mnemonic[dot..]);
    ORDERINGS.iter().position(|known| known.eq_ignore_ascii_case(suffix)).unwrap_or(0) as i64
}

pub(crate) fn mnemonics() -> impl Iterator<Item = &'static str> {
    FORMS
        .iter()
        .filter(|(_, forms)| forms[0].origin != Origin::Venus)
        .map(|(&name, _)| name)
        .chain(COMPRESSED.iter().map(|it| it.name))
}

/// A basic instruction, and the shorter or further-reaching forms that follow from its operands.
fn forms_from_table(base: &'static Instruction) -> Vec<Form> {
    let variant = |slots| form_of(base.name, slots, base);
    let far = |slots| Form {
        origin: if matches!(base.name, "lwu" | "sd") { Origin::Gnu } else { Origin::Rars },
        ..variant(slots).by(Expansion::Far)
    };
    let mut forms = vec![variant(base.slots)];
    match base.slots {
        [operands @ .., Rounding] => {
            forms.push(variant(operands).with(Rounding, DYNAMIC_ROUNDING.into()));
            if matches!(base.name, "fcvt.d.s" | "fcvt.d.w" | "fcvt.d.wu") {
                forms.push(variant(operands).in_gnu_files());
            }
        }
        [Rd, LoadAt] if base.name != "jalr" => forms.push(far(&[Rd, Jump])),
        [Fd, LoadAt] => forms.extend([far(&[Fd, Jump, Rs1]), variant(&[Fd, Imm])]),
        [Rs2, StoreAt] => forms.extend([far(&[Rs2, Jump, Rs1]), variant(&[Rs2, Imm])]),
        [Fs2, StoreAt] => forms.extend([far(&[Fs2, Jump, Rs1]), variant(&[Fs2, Imm])]),
        _ => {}
    }
    forms
}

fn pseudo_instructions() -> Vec<Form> {
    use Expansion::{Address, Constant, Extend, Far, SameSource};
    const MOVE: &[Slot] = &[Rd, Rs1];
    const FROM_SECOND: &[Slot] = &[Rd, Rs2];
    const FLOAT_MOVE: &[Slot] = &[Fd, Fs1];
    const SWAPPED_BRANCH: &[Slot] = &[Rs2, Rs1, Branch];
    const SWAPPED_COMPARISON: &[Slot] = &[Rd, Fs2, Fs1];
    let (ra, t1) = (RA.into(), T1.into());
    let mut forms = vec![
        form("nop", &[], "addi"),
        form("li", &[Rd, Jump], "addi").by(Constant),
        form("la", &[Rd, Jump], "addi").by(Address),
        form("lla", &[Rd, Jump], "addi").by(Address).gnu(),
        form("mv", FROM_SECOND, "add"),
        form("mv", MOVE, "addi").in_gnu_files(),
        form("not", MOVE, "xori").with(Imm, -1),
        form("neg", FROM_SECOND, "sub"),
        form("negw", FROM_SECOND, "subw"),
        form("sext.b", MOVE, "srai").by(Extend(8)),
        form("sext.h", MOVE, "srai").by(Extend(16)),
        form("sext.w", MOVE, "addiw"),
        form("zext.b", MOVE, "andi").with(Imm, 255),
        form("zext.h", MOVE, "srli").by(Extend(16)),
        form("zext.w", MOVE, "srli").by(Extend(32)),
        form("seqz", MOVE, "sltiu").with(Imm, 1),
        form("snez", FROM_SECOND, "sltu"),
        form("sltz", MOVE, "slt"),
        form("sgtz", FROM_SECOND, "slt"),
        form("sgt", &[Rd, Rs2, Rs1], "slt"),
        form("sgtu", &[Rd, Rs2, Rs1], "sltu"),
        form("beqz", &[Rs1, Branch], "beq"),
        form("bnez", &[Rs1, Branch], "bne"),
        form("bgez", &[Rs1, Branch], "bge"),
        form("bltz", &[Rs1, Branch], "blt"),
        form("bgtz", &[Rs2, Branch], "blt"),
        form("blez", &[Rs2, Branch], "bge"),
        form("bgt", SWAPPED_BRANCH, "blt"),
        form("bgtu", SWAPPED_BRANCH, "bltu"),
        form("ble", SWAPPED_BRANCH, "bge"),
        form("bleu", SWAPPED_BRANCH, "bgeu"),
        form("b", &[Jump], "jal"),
        form("j", &[Jump], "jal"),
        form("jal", &[Jump], "jal").with(Rd, ra),
        form("jr", &[Rs1], "jalr"),
        form("jr", &[Rs1, Imm], "jalr"),
        form("jr", &[LoadAt], "jalr").gnu(),
        form("jalr", &[Rs1], "jalr").with(Rd, ra),
        form("jalr", &[Rd, Rs1], "jalr").gnu(),
        form("jalr", &[Rs1, Imm], "jalr").with(Rd, ra),
        form("jalr", &[Rd, Rs1, Imm], "jalr"),
        form("jalr", &[LoadAt], "jalr").with(Rd, ra).gnu(),
        form("ret", &[], "jalr").with(Rs1, ra),
        form("call", &[Jump], "jalr").with(Rd, ra).with(Rs1, t1).by(Far),
        form("call", &[Jump], "jalr").with(Rd, ra).with(Rs1, ra).by(Far).in_gnu_files(),
        form("call", &[Rd, Jump], "jalr").with(Rs1, t1).by(Far).gnu(),
        form("tail", &[Jump], "jalr").with(Rs1, t1).by(Far),
        form("jump", &[Jump, Rs1], "jalr").by(Far).gnu(),
        form("fence", &[], "fence").with(Before, 15).with(After, 15).gnu(),
        form("sbreak", &[], "ebreak").gnu(),
        form("scall", &[], "ecall").gnu(),
        form("fmv.s", FLOAT_MOVE, "fsgnj.s").by(SameSource),
        form("fmv.d", FLOAT_MOVE, "fsgnj.d").by(SameSource),
        form("fneg.s", FLOAT_MOVE, "fsgnjn.s").by(SameSource),
        form("fneg.d", FLOAT_MOVE, "fsgnjn.d").by(SameSource),
        form("fabs.s", FLOAT_MOVE, "fsgnjx.s").by(SameSource),
        form("fabs.d", FLOAT_MOVE, "fsgnjx.d").by(SameSource),
        form("fgt.s", SWAPPED_COMPARISON, "flt.s"),
        form("fgt.d", SWAPPED_COMPARISON, "flt.d"),
        form("fge.s", SWAPPED_COMPARISON, "fle.s"),
        form("fge.d", SWAPPED_COMPARISON, "fle.d"),
        form("fmv.x.s", &[Rd, Fs1], "fmv.x.w"),
        form("fmv.s.x", &[Fd, Rs1], "fmv.w.x"),
    ];
    const SWAPPED: &[Slot] = &[Rd, Rs2, Rs1];
    let in_order = Instruction::named("slt").slots;
    let comparisons = [
        ("seq", in_order, "sub", "sltiu"),
        ("sne", in_order, "sub", "sltu"),
        ("sge", in_order, "slt", "xori"),
        ("sgeu", in_order, "sltu", "xori"),
        ("sle", SWAPPED, "slt", "xori"),
        ("sleu", SWAPPED, "sltu", "xori"),
    ];
    forms.extend(comparisons.map(|(name, slots, base, then)| Form {
        origin: Origin::Venus,
        ..form(name, slots, base).by(Expansion::Then(then))
    }));
    let with_immediate = [
        ("add", "addi"),
        ("and", "andi"),
        ("or", "ori"),
        ("xor", "xori"),
        ("slt", "slti"),
        ("sltu", "sltiu"),
        ("sll", "slli"),
        ("srl", "srli"),
        ("sra", "srai"),
        ("addw", "addiw"),
        ("sllw", "slliw"),
        ("srlw", "srliw"),
        ("sraw", "sraiw"),
    ];
    forms.extend(with_immediate.map(|(name, base)| form(name, Instruction::named(base).slots, base).gnu()));
    forms
}

fn csr_forms() -> Vec<Form> {
    let mut forms =
        vec![form("csrr", &[Rd, Csr], "csrrs"), form("unimp", &[], "csrrw").with(Csr, C::Cycle as i64).gnu()];
    for (name, base, immediate_name, immediate_base) in [
        ("csrw", "csrrw", "csrwi", "csrrwi"),
        ("csrs", "csrrs", "csrsi", "csrrsi"),
        ("csrc", "csrrc", "csrci", "csrrci"),
    ] {
        forms.extend([
            // RARS puts the register first, and everyone else the CSR.
            form(name, &[Rs1, Csr], base),
            form(name, &[Csr, Rs1], base).gnu(),
            form(name, &[Csr, Uimm], immediate_base).gnu(),
            form(base, &[Rd, Csr, Uimm], immediate_base).gnu(),
            form(immediate_name, &[Csr, Uimm], immediate_base).by(Expansion::WideImmediate),
        ]);
    }
    let readers = [
        ("frcsr", C::Fcsr),
        ("frsr", C::Fcsr),
        ("frrm", C::Frm),
        ("frflags", C::Fflags),
        ("rdcycle", C::Cycle),
        ("rdtime", C::Time),
        ("rdinstret", C::Instret),
        ("rdcycleh", C::CycleHigh),
        ("rdtimeh", C::TimeHigh),
        ("rdinstreth", C::InstretHigh),
    ];
    forms.extend(readers.map(|(name, csr)| form(name, &[Rd], "csrrs").with(Csr, csr as i64)));
    for (name, csr) in [("fscsr", C::Fcsr), ("fssr", C::Fcsr), ("fsrm", C::Frm), ("fsflags", C::Fflags)] {
        forms.extend([&[Rs1][..], &[Rd, Rs1]].map(|slots| form(name, slots, "csrrw").with(Csr, csr as i64)));
    }
    for (name, csr) in [("fsrmi", C::Frm), ("fsflagsi", C::Fflags)] {
        forms.extend(
            [&[Uimm][..], &[Rd, Uimm]].map(|slots| form(name, slots, "csrrwi").with(Csr, csr as i64).gnu()),
        );
    }
    forms
}
