//! What the manual, the editors and error messages say of each form.

use super::forms::{Expansion, Form};
use crate::disasm::operand;
use crate::isa::Slot::{self, *};

impl Form {
    /// The form as help text shows it.
    pub(super) fn usage(&self) -> String {
        let name = |slot: &Slot| match (slot, self.expansion) {
            (Jump, Expansion::Constant) => "number",
            (Rs1, Expansion::Far) => "temporary",
            _ => slot.name(),
        };
        let operands: Vec<&str> = self.slots.iter().map(name).collect();
        format!("{} {}", self.name, operands.join(", ")).trim_end().to_owned()
    }

    /// What the form does, in a line.
    pub(super) fn summary(&self) -> String {
        match self.expansion {
            Expansion::Constant => "load a number".to_owned(),
            Expansion::Address => "load a label's address".to_owned(),
            Expansion::Extend(bits) => format!("extend the low {bits} bits to the whole register"),
            _ if self.compressed.is_some() => {
                format!("`{}` in two bytes: {}", self.base.name, self.base.help)
            }
            _ => match meaning(self.name, self.slots) {
                Some(meaning) => format!("{meaning}; short for {}", self.longhand()),
                None if self.name == self.base.name => self.base.help.to_owned(),
                None => format!("{}; short for {}", self.base.help, self.longhand()),
            },
        }
    }

    /// What it is assembled to, with the operands that it leaves out.
    fn longhand(&self) -> String {
        if self.expansion == Expansion::Far {
            return format!("`auipc` and `{}`", self.base.name);
        }
        let own = |slot: Slot| match slot {
            Fs2 if self.expansion == Expansion::SameSource => Fs1.name().to_owned(),
            _ if self.slots.contains(&slot) => slot.name().to_owned(),
            _ => operand(slot, self.bits),
        };
        let whole = |&slot: &Slot| match slot {
            LoadAt if !self.slots.contains(&slot) => format!("{}({})", own(Imm), own(Rs1)),
            _ => own(slot),
        };
        let operands: Vec<String> = self.base.slots.iter().map(whole).collect();
        format!("`{}`", format!("{} {}", self.base.name, operands.join(", ")).trim_end())
    }
}

/// What a pseudo-instruction does, unless the words for its base say that as well.
fn meaning(name: &str, slots: &[Slot]) -> Option<&'static str> {
    Some(match (name, slots) {
        ("nop", _) => "do nothing",
        ("mv", [_, Rs2]) => "rd = rs2",
        ("mv", _) => "rd = rs1",
        ("not", _) => "rd = rs1 with every bit inverted",
        ("neg", _) => "rd = -rs2",
        ("negw", _) => "rd = -rs2, on 32 bits",
        ("sext.w", _) => "rd = the low 32 bits of rs1, with their sign",
        ("zext.b", _) => "rd = the low 8 bits of rs1",
        ("seqz", _) => "rd = 1 if rs1 == 0, else 0",
        ("snez", _) => "rd = 1 if rs2 != 0, else 0",
        ("sltz", _) => "rd = 1 if rs1 < 0, else 0",
        ("sgtz", _) => "rd = 1 if rs2 > 0, else 0",
        ("sgt", _) => "rd = 1 if rs2 > rs1, else 0",
        ("sgtu", _) => "rd = 1 if rs2 > rs1, unsigned, else 0",
        ("beqz", _) => "branch if rs1 == 0",
        ("bnez", _) => "branch if rs1 != 0",
        ("bgez", _) => "branch if rs1 >= 0",
        ("bltz", _) => "branch if rs1 < 0",
        ("bgtz", _) => "branch if rs2 > 0",
        ("blez", _) => "branch if rs2 <= 0",
        ("bgt", _) => "branch if rs2 > rs1",
        ("bgtu", _) => "branch if rs2 > rs1, unsigned",
        ("ble", _) => "branch if rs2 <= rs1",
        ("bleu", _) => "branch if rs2 <= rs1, unsigned",
        ("b" | "j", _) => "jump to label",
        ("tail", _) => "jump to label however far it is, by way of t1",
        ("jump", _) => "jump to label however far it is",
        ("jr", [Rs1]) => "jump to rs1",
        ("jr", [Rs1, Imm]) => "jump to rs1 + imm",
        ("jr", _) => "jump to rs1 + offset",
        ("jal", [Jump]) => "ra = return address; jump to label",
        ("jalr", [Rs1]) => "ra = return address; jump to rs1",
        ("jalr", [Rs1, Imm]) => "ra = return address; jump to rs1 + imm",
        ("jalr", [Rd, Rs1, Imm]) => "rd = return address; jump to rs1 + imm",
        ("call", [Jump]) => "ra = return address; jump to label however far it is",
        ("ret", _) => "return from a subroutine, to the address in ra",
        ("unimp", _) => "raise the exception for an illegal instruction",
        ("fmv.s" | "fmv.d", _) => "fd = fs1",
        ("fneg.s" | "fneg.d", _) => "fd = -fs1",
        ("fabs.s" | "fabs.d", _) => "fd = fs1 without its sign",
        ("fgt.s" | "fgt.d", _) => "rd = 1 if fs2 > fs1, else 0",
        ("fge.s" | "fge.d", _) => "rd = 1 if fs2 >= fs1, else 0",
        (_, [Rd, Csr]) => "rd = csr",
        ("csrw", [Rs1, Csr] | [Csr, Rs1]) => "csr = rs1",
        ("csrs", [Rs1, Csr] | [Csr, Rs1]) => "set the bits of rs1 in csr",
        ("csrc", [Rs1, Csr] | [Csr, Rs1]) => "clear the bits of rs1 in csr",
        ("csrwi", _) => "csr = imm",
        ("csrsi", _) => "set the bits of imm in csr",
        ("csrci", _) => "clear the bits of imm in csr",
        // The rest that have no operand for a CSR name one themselves.
        (_, [Rd]) => "rd = the CSR",
        (_, [Rs1]) => "the CSR = rs1",
        (_, [Uimm]) => "the CSR = imm",
        _ => return None,
    })
}
