//! Instructions and pseudo-instructions, on top of the directives that RARS shares with MARS.

mod compress;
mod emit;
mod forms;
mod help;
mod library;
mod mistakes;
mod operands;
pub mod toolchain;

use asmlab_asm::{Assembler, Cursor, Kind, Parsed, Token, span_of};
use asmlab_core::RawFile;
use asmlab_mars_dialect::{Flavour, InstructionSet};
use asmlab_risc::{Simulator, Tool};

use self::emit::{Emitter, Size};
use self::forms::{Origin, forms_of, ordering_of};
use crate::isa::{Slot, Xlen, registers};

pub(crate) use self::forms::mnemonics;
pub(crate) use self::library::starts_as_c;

pub(crate) struct Instructions {
    xlen: Xlen,
    simulator: Simulator,
    /// A stack whose top says whether `.option rvc` is on. Below it lie the values that `.option push` has saved.
    compresses: Vec<bool>,
}

impl Instructions {
    pub(crate) fn new(xlen: Xlen, simulator: Simulator) -> Self {
        Self { xlen, simulator, compresses: vec![false] }
    }
}

/// Whether a mnemonic exists on RV64 alone.
pub(crate) fn is_rv64_only(mnemonic: &str) -> bool {
    let forms = forms_of(mnemonic);
    !forms.is_empty() && !forms.iter().any(|form| form.exists_on(Xlen::Rv32))
}

/// The forms of a mnemonic, each with what it does.
pub(crate) fn instruction_help(mnemonic: &str, xlen: Xlen) -> Vec<(String, String)> {
    let forms = || forms_of(mnemonic).iter().filter(|form| form.exists_on(xlen));
    let has_native = forms().any(|form| form.origin == Origin::Rars);
    let shown = forms().filter(|form| form.origin == if has_native { Origin::Rars } else { Origin::Gnu });
    shown.map(|form| (form.usage(), form.summary())).collect()
}

impl InstructionSet for Instructions {
    const TOOL: Tool = Tool::Rars;
    const NOP: u32 = 0x13;

    fn is_register(&self, name: &str) -> bool {
        registers::integer(name).or(registers::float(name)).is_some()
    }

    fn is_native_mnemonic(&self, name: &str) -> bool {
        forms_of(name).iter().any(|form| form.origin == Origin::Rars && form.exists_on(self.xlen))
    }

    fn instruction<'a>(&self, asm: &mut Assembler<'a>, flavour: Flavour, tokens: &[Token<'a>]) -> Parsed {
        let mut cursor = Cursor::new(tokens);
        let mnemonic = cursor.expect_kind(Kind::Name, "an instruction")?;
        let applies = |form: &&forms::Form| {
            form.exists_on(self.xlen)
                && match form.origin {
                    Origin::GnuFlavour => flavour != Flavour::Native,
                    Origin::Venus => self.simulator == Simulator::Venus,
                    Origin::Rars | Origin::Gnu => true,
                }
        };
        let forms = forms_of(mnemonic.text).iter().filter(applies);
        if forms.clone().next().is_none() {
            return Err(mistakes::unknown_instruction(asm, tokens, flavour).into());
        }
        let mut operands = operands::parse(asm, &mut cursor, flavour)?;
        if flavour == Flavour::Other
            && forms
                .clone()
                .any(|form| matches!(form.slots, [_, Slot::LoadAt | Slot::StoreAt]) && form.name != "jalr")
        {
            operands::join_base(asm, &mut operands);
        }
        let Some(form) = forms.clone().find(|form| operands::fit(form, &operands, flavour)) else {
            return Err(
                mistakes::no_form_fits(asm, tokens, &forms.collect::<Vec<_>>(), &operands, flavour).into()
            );
        };
        if form.name == "mret" {
            emit::note_machine_mode(asm);
        }
        let size = match form.compressed {
            Some(compressed) => Size::Named(compressed, span_of(tokens)),
            None if self.compresses.last() == Some(&true) => Size::Shortest,
            None => Size::Word,
        };
        let ordering =
            if form.slots.last() == Some(&Slot::AtomicAt) { ordering_of(mnemonic.text) } else { 0 };
        let word = form.bits | Slot::AtomicAt.place(ordering);
        Emitter { asm, xlen: self.xlen, simulator: self.simulator, flavour, size }
            .emit(form, word, &operands);
        Ok(())
    }

    fn begin_file(&mut self) {
        self.compresses = vec![false];
    }

    fn set_option(&mut self, option: &str) {
        match (option, &mut self.compresses[..]) {
            ("rvc" | "norvc", [.., current]) => *current = option == "rvc",
            ("push", &mut [.., current]) => self.compresses.push(current),
            ("pop", [_, _, ..]) => _ = self.compresses.pop(),
            _ => {}
        }
    }

    fn address_size(&self) -> usize {
        self.xlen as usize / 8
    }

    fn start_up_file(&self, has_constructors: bool) -> Option<RawFile> {
        Some(library::start_up(self.xlen, has_constructors))
    }

    fn library_file(&self, name: &str, has_float_arguments: bool) -> Option<RawFile> {
        library::defining(name, self.xlen, has_float_arguments).map(library::Part::file)
    }

    fn has_float_arguments(&self, text: &str) -> bool {
        text.contains("fa0") || text.contains("f10")
    }

    fn undefined_hint(&self, name: &str) -> Option<String> {
        mistakes::undefined_hint(name)
    }
}
