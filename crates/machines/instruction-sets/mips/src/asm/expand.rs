//! What each pseudo-instruction becomes. Every sequence is MARS's, so addresses and counts are too.

use super::emit::Emitter;
use super::forms::Expansion;
use super::operands::{Argument, List, Written, high, low};
use super::temporary::{AT, named};
use crate::isa::Slot::{Imm, Uimm};
use crate::isa::registers;

pub(super) const ZERO: i32 = 0;

/// The basic load or store that a mnemonic such as `l.s` stands for.
pub(super) fn basic_access(name: &str) -> &str {
    match name {
        "l.s" => "lwc1",
        "s.s" => "swc1",
        "l.d" => "ldc1",
        "s.d" => "sdc1",
        _ => name,
    }
}

impl Emitter<'_, '_> {
    /// Emits a pseudo-instruction, and refuses one whose instructions would spoil its own operands.
    pub(super) fn pseudo(&mut self, name: &str, expansion: Expansion, arguments: &[Argument]) {
        let mark = |&argument: &Argument| match argument.written {
            Written::Register => Argument { value: named(argument.value), ..argument },
            _ => Argument { base: argument.base.map(named), ..argument },
        };
        if expansion == Expansion::Alias {
            return self.under_another_name(name, &arguments.iter().map(|it| it.value).collect::<List<_>>());
        }
        let marked: List<Argument> = arguments.iter().map(mark).collect();
        if !(self.is_spim && self.expand_as_spim(name, expansion, &marked)) {
            self.expand(name, expansion, &marked);
        }
        let (first, base) = (arguments[0].value, arguments[arguments.len() - 1].base);
        let spoils_base = matches!(name, "ulw" | "ulh" | "ulhu" | "ush") && base == Some(first);
        let spoilt = self.at.is_spoilt().then_some(AT).or(spoils_base.then_some(first));
        if let (Some(register), Some(span)) = (spoilt, self.target_span) {
            let register = registers::INTEGER[register as usize];
            self.asm.accident(super::mistakes::overwrites_operand(span, name, register));
        }
    }

    fn expand(&mut self, name: &str, expansion: Expansion, arguments: &[Argument]) {
        let (first, last) = (arguments[0].value, arguments[arguments.len() - 1]);
        // With two operands, the first is a source too.
        let middle = arguments[arguments.len().saturating_sub(2)];
        match expansion {
            Expansion::Alias => unreachable!("only SPIM has `{name}` in this form"),
            Expansion::Unary => self.unary(name, first, last.value),
            Expansion::WithNumber => self.with_number(name, first, middle.value, last),
            Expansion::Set => self.set(name, first, middle.value, last),
            Expansion::BranchOnZero if name == "b" => self.op("bgez", &[ZERO, last.value]),
            Expansion::BranchOnZero => self.op(&name[..3], &[first, ZERO, last.value]),
            Expansion::Compare => self.compare(name, first, middle, last.value),
            Expansion::Rotate => self.rotate(name, first, middle.value, last),
            Expansion::Multiply => self.multiply(name, first, middle.value, last),
            Expansion::Divide => self.divide(name, first, middle.value, last),
            Expansion::MovePair => {
                (0..2).for_each(|next| self.op(&name[..4], &[first + next, last.value + next]))
            }
            Expansion::LoadAddress => self.load_address(first, last),
            Expansion::Access => self.access(name, first, last),
            Expansion::SplitAccess => self.split_access(name, first, last),
        }
    }

    /// Loads all 32 bits in two steps, and returns the register.
    pub(super) fn wide(&mut self, rd: i32, value: i32) -> i32 {
        self.op("lui", &[AT, value >> 16]);
        self.op("ori", &[rd, AT, value]);
        rd
    }

    /// The register that holds an operand: its own, or `$at` for a number.
    pub(super) fn in_register(&mut self, source: Argument) -> i32 {
        if source.written == Written::Register {
            source.value
        } else if self.is_spim {
            self.spim_constant(AT, source)
        } else if source.fits(Imm) {
            self.op("addi", &[AT, ZERO, source.value]);
            AT
        } else {
            self.wide(AT, source.value)
        }
    }

    fn unary(&mut self, name: &str, rd: i32, rs: i32) {
        match name {
            "move" => self.op("addu", &[rd, ZERO, rs]),
            "not" => self.op("nor", &[rd, rs, ZERO]),
            "neg" => self.op("sub", &[rd, ZERO, rs]),
            "negu" => self.op("subu", &[rd, ZERO, rs]),
            _ => {
                self.op("sra", &[AT, rs, 31]);
                self.op("xor", &[rd, AT, rs]);
                self.op("subu", &[rd, rd, AT]);
            }
        }
    }

    fn with_number(&mut self, name: &str, rd: i32, rs: i32, number: Argument) {
        let on_registers = name.replace('i', "");
        let direct = match on_registers.as_str() {
            "add" => Some(("addi", Imm)),
            "addu" if name == "addiu" => Some(("addiu", Imm)),
            "slt" => Some(("slti", Imm)),
            "sltu" => Some(("sltiu", Imm)),
            "and" => Some(("andi", Uimm)),
            "or" => Some(("ori", Uimm)),
            "xor" => Some(("xori", Uimm)),
            _ => None,
        };
        if let Some((direct, _)) = direct.filter(|&(_, slot)| number.fits(slot)) {
            return self.op(direct, &[rd, rs, number.value]);
        }
        let may_be_short = matches!(name, "sub" | "subi" | "mul");
        let rt = if may_be_short { self.in_register(number) } else { self.wide(AT, number.value) };
        self.op(&on_registers, &[rd, rs, rt]);
    }

    pub(super) fn set(&mut self, name: &str, rd: i32, rs: i32, source: Argument) {
        let rt = self.in_register(source);
        let less = if name.ends_with('u') { "sltu" } else { "slt" };
        let relation = &name[1..3];
        match relation {
            "eq" | "ne" => self.op("subu", &[rd, rs, rt]),
            "ge" => self.op(less, &[rd, rs, rt]),
            _ => self.op(less, &[rd, rt, rs]),
        }
        match relation {
            "gt" => {}
            "ne" => self.op("sltu", &[rd, ZERO, rd]),
            _ => {
                self.op("ori", &[AT, ZERO, 1]);
                if relation == "eq" { self.op("sltu", &[rd, rd, AT]) } else { self.op("subu", &[rd, AT, rd]) }
            }
        }
    }

    fn compare(&mut self, name: &str, rs: i32, source: Argument, target: i32) {
        let (less, less_than_number) = if name.ends_with('u') { ("sltu", "sltiu") } else { ("slt", "slti") };
        let relation = &name[1..3];
        let mut when_set = matches!(relation, "lt" | "gt");
        match relation {
            "eq" | "ne" => {
                let rt = self.in_register(source);
                return self.op(name, &[rt, rs, target]);
            }
            "lt" | "ge" if source.fits(Imm) => self.op(less_than_number, &[AT, rs, source.value]),
            "lt" | "ge" => {
                let rt = self.in_register(source);
                self.op(less, &[AT, rs, rt]);
            }
            _ if name == "ble" && source.fits(Imm) => {
                self.op("addi", &[AT, rs, -1]);
                self.op("slti", &[AT, AT, source.value]);
                when_set = true;
            }
            _ if less == "slt"
                && source.written != Written::Register
                && !source.fits(Imm)
                && (source.value < i32::MAX || self.asm.keeps_accidents()) =>
            {
                if let (i32::MAX, Some(span)) = (source.value, self.target_span) {
                    self.asm.report(super::mistakes::comparison_wraps(span, name));
                }
                self.wide(AT, source.value.wrapping_add(1));
                self.op(less, &[AT, rs, AT]);
                when_set = !when_set;
            }
            _ => {
                let rt = self.in_register(source);
                self.op(less, &[AT, rt, rs]);
            }
        }
        self.op(if when_set { "bne" } else { "beq" }, &[AT, ZERO, target]);
    }

    pub(super) fn rotate(&mut self, name: &str, rd: i32, rs: i32, amount: Argument) {
        let (forwards, back) = if name == "rol" { ("sllv", "srlv") } else { ("srlv", "sllv") };
        if amount.written == Written::Register {
            self.op("subu", &[AT, ZERO, amount.value]);
            self.op(back, &[AT, rs, AT]);
            self.op(forwards, &[rd, rs, amount.value]);
        } else {
            self.op(&back[..3], &[AT, rs, 32 - amount.value]);
            self.op(&forwards[..3], &[rd, rs, amount.value]);
        }
        self.op("or", &[rd, rd, AT]);
    }

    /// A `break` that this branch skips.
    fn break_unless(&mut self, branch: &str, rs: i32, rt: i32) {
        let after = self.asm.here().wrapping_add(if self.delay_slots { 12 } else { 8 });
        self.op(branch, &[rs, rt, after as i32]);
        if self.delay_slots {
            self.op("nop", &[]);
        }
        self.op("break", &[]);
    }

    fn multiply(&mut self, name: &str, rd: i32, rs: i32, source: Argument) {
        let rt = self.in_register(source);
        self.op(if name == "mulo" { "mult" } else { "multu" }, &[rs, rt]);
        if name == "mulo" {
            self.op("mfhi", &[AT]);
            self.op("mflo", &[rd]);
            self.op("sra", &[rd, rd, 31]);
            self.break_unless("beq", AT, rd);
        } else if name == "mulou" {
            self.op("mfhi", &[AT]);
            self.break_unless("beq", AT, ZERO);
        }
        self.op("mflo", &[rd]);
    }

    fn divide(&mut self, name: &str, rd: i32, rs: i32, source: Argument) {
        let rt = self.in_register(source);
        if source.written == Written::Register {
            self.break_unless("bne", rt, ZERO);
        }
        self.op(if name.ends_with('u') { "divu" } else { "div" }, &[rs, rt]);
        self.op(if name.starts_with("div") { "mflo" } else { "mfhi" }, &[rd]);
    }

    /// `la`, and `li`, which is the same on a number.
    fn load_address(&mut self, rd: i32, address: Argument) {
        match address.base {
            base if self.is_short_label(address) => {
                self.op("addi", &[rd, base.unwrap_or(ZERO), address.value])
            }
            Some(base) if address.written == Written::BaseOnly => self.op("addi", &[rd, base, 0]),
            Some(base) => {
                if address.fits(Uimm) {
                    self.op("ori", &[AT, ZERO, address.value]);
                } else {
                    self.wide(AT, address.value);
                }
                self.op("add", &[rd, base, AT]);
            }
            None if address.fits(Imm) => self.op("addiu", &[rd, ZERO, address.value]),
            None if address.fits(Uimm) => self.op("ori", &[rd, ZERO, address.value]),
            None => _ = self.wide(rd, address.value),
        }
    }

    fn access(&mut self, name: &str, rt: i32, address: Argument) {
        let name = basic_access(name);
        if (address.base.is_none() && address.fits(Imm)) || self.is_short_label(address) {
            self.op(name, &[rt, address.value, address.base.unwrap_or(ZERO)]);
        } else if address.fits(Uimm) && !name.ends_with("c1") {
            self.op("ori", &[AT, ZERO, address.value]);
            self.add_base(address);
            self.op(name, &[rt, 0, AT]);
        } else {
            self.access_at(name, rt, address, 0);
        }
    }

    fn is_short_label(&self, address: Argument) -> bool {
        self.is_compact && address.written == Written::Label
    }

    fn add_base(&mut self, address: Argument) {
        if let Some(base) = address.base.filter(|&base| base != ZERO || !self.is_spim) {
            self.op("addu", &[AT, AT, base]);
        }
    }

    /// An access `further` bytes after an address, through `$at` unless that is a base register alone.
    pub(super) fn access_at(&mut self, name: &str, rt: i32, address: Argument, further: i32) {
        let offset = address.value.wrapping_add(further);
        if let (Written::BaseOnly, Some(base)) = (address.written, address.base) {
            return self.op(name, &[rt, offset, base]);
        }
        if self.is_spim && (Argument { value: offset, ..address }).fits(Imm) {
            return self.op(name, &[rt, offset, address.base.unwrap_or(ZERO)]);
        }
        self.op("lui", &[AT, high(offset)]);
        self.add_base(address);
        self.op(name, &[rt, low(offset), AT]);
    }

    fn split_access(&mut self, name: &str, rt: i32, address: Argument) {
        // Only the part at the address itself makes use of a short offset.
        let is_short = address.base.is_some() && address.fits(Imm);
        let start = if is_short { Argument { written: Written::BaseOnly, ..address } } else { address };
        match name {
            "ulw" | "usw" => {
                let (left, right) = if name == "ulw" { ("lwl", "lwr") } else { ("swl", "swr") };
                self.access_at(left, rt, address, 3);
                self.access_at(right, rt, start, 0);
            }
            // The base register is loaded last, since both loads need it.
            "ld" if address.base == Some(rt) && !self.asm.keeps_accidents() => {
                self.access_at("lw", rt + 1, address, 4);
                self.access_at("lw", rt, start, 0);
            }
            "ld" | "sd" => {
                let word = if name == "ld" { "lw" } else { "sw" };
                self.access_at(word, rt, start, 0);
                self.access_at(word, named(rt + 1), address, 4);
            }
            "ush" => {
                self.access_at("sb", rt, start, 0);
                self.turn_by_a_byte(rt, "sll", "srl");
                self.access_at("sb", rt, address, 1);
                self.turn_by_a_byte(rt, "srl", "sll");
            }
            _ => {
                self.access_at(if name == "ulh" { "lb" } else { "lbu" }, rt, address, 1);
                self.access_at("lbu", AT, start, 0);
                self.op("sll", &[rt, rt, 8]);
                self.op("or", &[rt, rt, AT]);
            }
        }
    }

    fn turn_by_a_byte(&mut self, register: i32, back: &str, forwards: &str) {
        self.op(back, &[AT, register, 24]);
        self.op(forwards, &[register, register, 8]);
        self.op("or", &[register, register, AT]);
    }
}
