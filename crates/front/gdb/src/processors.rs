//! The processors that gdb knows, and a machine's registers in gdb's terms.

use std::fmt::Write;

use asmlab_core::{Decoded, Machine, Register, RegisterIndex, RegisterKind, Subject};
use asmlab_session::Session;

use crate::delay_slots::DelaySlots;
use crate::unwinding::Unwinding;

pub(crate) struct Processor {
    architecture: &'static str,
    /// In the order of gdb's numbers.
    pub(crate) registers: Vec<Described>,
    /// Whether gdb expects a watchpoint to stop before the access, and steps over that itself.
    pub(crate) watches_ahead: bool,
    pub(crate) delay_slots: DelaySlots,
    pub(crate) unwinding: Unwinding,
    pub(crate) is_call: fn(&Decoded) -> bool,
}

/// A register as gdb sees it.
pub(crate) struct Described {
    /// Its group in the appendix "Standard Target Features" of gdb's manual.
    feature: &'static str,
    name: String,
    kind: &'static str,
    pub(crate) bytes: usize,
    source: Source,
}

#[derive(Clone, Copy)]
enum Source {
    Plain(RegisterIndex),
    /// MIPS's eight condition flags, which lie in bits 23 and 25 to 31 of the FCSR.
    Conditions(RegisterIndex),
    /// gdb requires it, but the machine has none.
    Zero,
}

impl Processor {
    /// The one that has the machine's registers.
    pub(crate) fn of(session: &Session) -> Option<Self> {
        let machine = session.machine.as_ref();
        let describe = |describe: fn(&mut Describing, &dyn Machine) -> Option<Self>| {
            describe(&mut Describing { own: machine.registers(), described: Vec::new() }, machine)
        };
        describe(riscv).or_else(|| describe(mips)).or_else(|| describe(m68k))
    }

    /// The target description. Left to itself, gdb would take the system for its own, and step by breakpoints.
    pub(crate) fn xml(&self) -> String {
        let architecture = self.architecture;
        let mut xml = format!(
            "<?xml version=\"1.0\"?><!DOCTYPE target SYSTEM \"gdb-target.dtd\"><target version=\"1.0\">\
             <architecture>{architecture}</architecture><osabi>none</osabi>"
        );
        for registers in self.registers.chunk_by(|one, other| one.feature == other.feature) {
            let _ = write!(xml, "<feature name=\"{}\">", registers[0].feature);
            for Described { name, kind, bytes, .. } in registers {
                let _ = write!(xml, "<reg name=\"{name}\" bitsize=\"{}\" type=\"{kind}\"/>", 8 * bytes);
            }
            xml += "</feature>";
        }
        xml + "</target>"
    }
}

fn riscv(it: &mut Describing, _: &dyn Machine) -> Option<Processor> {
    const CPU: &str = "org.gnu.gdb.riscv.cpu";
    const FPU: &str = "org.gnu.gdb.riscv.fpu";
    for register in it.run("zero", 32)? {
        let kind = match register.name {
            "ra" => "code_ptr",
            "sp" | "gp" | "tp" | "s0" => "data_ptr",
            _ => "int",
        };
        it.add(CPU, register.name, register.name, kind)?;
    }
    it.add(CPU, "pc", "pc", "code_ptr")?;
    for register in it.run("ft0", 32).unwrap_or_default() {
        it.add(FPU, register.name, register.name, "ieee_double")?;
    }
    for name in ["fflags", "frm", "fcsr"] {
        it.add(FPU, name, name, "int");
    }
    let architecture = if it.described[0].bytes == 8 { "riscv:rv64" } else { "riscv:rv32" };
    Some(Processor {
        architecture,
        registers: it.finish("org.gnu.gdb.riscv.csr"),
        watches_ahead: true,
        delay_slots: DelaySlots::Never,
        unwinding: Unwinding::ByLevel { stack_pointer: 2, return_address: 1 },
        is_call: |it| it.mnemonic().contains("jal") && !it.text.contains("zero"),
    })
}

fn mips(it: &mut Describing, machine: &dyn Machine) -> Option<Processor> {
    const CPU: &str = "org.gnu.gdb.mips.cpu";
    const CP0: &str = "org.gnu.gdb.mips.cp0";
    const FPU: &str = "org.gnu.gdb.mips.fpu";
    for (number, register) in it.run("$zero", 32)?.iter().enumerate() {
        it.add(CPU, &format!("r{number}"), register.name, "int")?;
    }
    for (feature, name, own) in [
        (CPU, "lo", "lo"),
        (CPU, "hi", "hi"),
        (CPU, "pc", "pc"),
        (CP0, "status", "status"),
        (CP0, "badvaddr", "vaddr"),
        (CP0, "cause", "cause"),
    ] {
        it.add(feature, name, own, "int")?;
    }
    for (number, register) in it.run("$f0", 32)?.iter().enumerate() {
        it.add(FPU, &format!("f{number}"), register.name, "ieee_single")?;
    }
    let conditions = it.index("flags").map_or(Source::Zero, Source::Conditions);
    for (name, otherwise) in [("fcsr", conditions), ("fir", Source::Zero)] {
        let source = it.index(name).map_or(otherwise, Source::Plain);
        it.described.push(Described { feature: FPU, name: name.to_owned(), kind: "int", bytes: 4, source });
    }
    let has_slots = machine.abilities().rules.is_some_and(|rules| rules.conventions().delay != 0);
    Some(Processor {
        architecture: "mips",
        registers: it.finish("asmlab.mips"),
        watches_ahead: true,
        delay_slots: if has_slots { DelaySlots::On } else { DelaySlots::Off },
        unwinding: Unwinding::ByLevel { stack_pointer: 29, return_address: 31 },
        is_call: |it| ["jal", "bal", "bgezal", "bltzal"].iter().any(|start| it.mnemonic().starts_with(start)),
    })
}

fn m68k(it: &mut Describing, _: &dyn Machine) -> Option<Processor> {
    const CORE: &str = "org.gnu.gdb.m68k.core";
    for register in it.run("d0", 14)? {
        it.add(
            CORE,
            register.name,
            register.name,
            if register.name.starts_with('a') { "data_ptr" } else { "int" },
        )?;
    }
    for (name, own, kind) in
        [("fp", "a6", "data_ptr"), ("sp", "a7", "data_ptr"), ("ps", "sr", "int"), ("pc", "pc", "code_ptr")]
    {
        it.add(CORE, name, own, kind)?;
    }
    Some(Processor {
        architecture: "m68k:68000",
        registers: it.finish("asmlab.m68k"),
        watches_ahead: false,
        delay_slots: DelaySlots::Never,
        unwinding: Unwinding::ByStack { stack_pointer: 15, return_address: 24 },
        is_call: |it| matches!(it.mnemonic().get(..3), Some("bsr" | "jsr")),
    })
}

/// A description in the making.
struct Describing {
    own: Vec<Register>,
    described: Vec<Described>,
}

impl Describing {
    fn index(&self, name: &str) -> Option<RegisterIndex> {
        self.own.iter().position(|register| register.name == name)?.try_into().ok()
    }

    /// So many of the machine's registers, from the one of this name on.
    fn run(&self, first: &str, count: usize) -> Option<Vec<Register>> {
        Some(self.own[self.index(first)?.into()..].get(..count)?.to_vec())
    }

    fn add(&mut self, feature: &'static str, name: &str, own: &str, kind: &'static str) -> Option<()> {
        let index = self.index(own)?;
        let bytes = usize::from(self.own[usize::from(index)].bits / 8).max(4);
        self.described.push(Described {
            feature,
            name: name.to_owned(),
            kind,
            bytes,
            source: Source::Plain(index),
        });
        Some(())
    }

    /// Adds the machine's other registers as one more feature.
    fn finish(&mut self, feature: &'static str) -> Vec<Described> {
        for (index, register) in (0..).zip(self.own.clone()) {
            if self.described.iter().all(|it| it.index() != Some(index)) {
                let kind = if register.kind == RegisterKind::Float { "float" } else { "int" };
                self.add(feature, register.name.trim_start_matches('$'), register.name, kind);
            }
        }
        std::mem::take(&mut self.described)
    }
}

impl Described {
    fn index(&self) -> Option<RegisterIndex> {
        match self.source {
            Source::Plain(index) | Source::Conditions(index) => Some(index),
            Source::Zero => None,
        }
    }

    /// Its value, given the machine's registers.
    pub(crate) fn value(&self, own: &[Register]) -> u64 {
        let value = self.index().map_or(0, |index| own[usize::from(index)].value);
        if let Source::Conditions(_) = self.source { (value & 1) << 23 | value >> 1 << 25 } else { value }
    }

    /// What to set to which number, to give it a value.
    pub(crate) fn edit(&self, own: &[Register], value: u64) -> Option<(Subject, i64)> {
        let index = self.index()?;
        let value =
            if let Source::Conditions(_) = self.source { value >> 23 & 1 | value >> 25 << 1 } else { value };
        Some((Subject::Register(vec![(index, own[usize::from(index)].bits)]), value.cast_signed()))
    }
}
