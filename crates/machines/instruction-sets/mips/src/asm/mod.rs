//! Instructions and pseudo-instructions, on top of the directives that MARS shares with RARS.

mod emit;
mod expand;
mod forms;
mod mistakes;
mod operands;
mod spim;
mod temporary;

use asmlab_asm::{Assembler, Cursor, Kind, Parsed, Token};
use asmlab_core::Span;
use asmlab_mars_dialect::{Flavour, InstructionSet};
use asmlab_risc::Tool;

use self::emit::Emitter;
use self::forms::{Meaning, forms_of};
use self::operands::List;
use crate::isa::{Slot, registers};

pub(crate) use self::forms::mnemonics;

pub(crate) struct Instructions {
    pub(crate) delay_slots: bool,
    pub(crate) is_compact: bool,
    pub(crate) is_spim: bool,
}

pub(crate) fn is_mnemonic(name: &str) -> bool {
    !forms_of(name).is_empty()
}

/// The forms of a mnemonic, each with what it does.
pub(crate) fn instruction_help(mnemonic: &str) -> Vec<(String, String)> {
    let listed = forms_of(mnemonic).iter().filter(|form| form.is_listed);
    listed.map(|form| (form.usage(), form.help.to_owned())).collect()
}

impl Instructions {
    fn emitter<'e, 'a>(&self, asm: &'e mut Assembler<'a>, target_span: Option<Span>) -> Emitter<'e, 'a> {
        let Self { delay_slots, is_compact, is_spim } = *self;
        Emitter { asm, delay_slots, is_compact, is_spim, target_span, at: Default::default() }
    }
}

impl InstructionSet for Instructions {
    const TOOL: Tool = Tool::Mars;
    const NOP: u32 = 0;

    fn is_register(&self, name: &str) -> bool {
        registers::usual_name(name).is_some()
    }

    fn is_native_mnemonic(&self, name: &str) -> bool {
        forms_of(name).iter().any(|form| form.is_native)
    }

    fn instruction<'a>(&self, asm: &mut Assembler<'a>, _: Flavour, tokens: &[Token<'a>]) -> Parsed {
        let mut cursor = Cursor::new(tokens);
        let mnemonic = cursor.expect_kind(Kind::Name, "an instruction")?;
        if self.is_spim
            && let Some(outcome) = spim::float_constant(self.emitter(asm, None), mnemonic, cursor)
        {
            return outcome;
        }
        let (forms, extra) =
            (forms_of(mnemonic.text), if self.is_spim { forms::spim_forms_of(mnemonic.text) } else { &[] });
        if forms.is_empty() && extra.is_empty() {
            return Err(mistakes::unknown_instruction(asm, tokens).into());
        }
        let (mut operands, mut arguments) = (List::new(), List::new());
        operands::parse(asm, &mut cursor, &mut operands)?;
        let Some(form) = forms.iter().chain(extra).find(|form| form.takes(&operands)) else {
            let forms = if forms.is_empty() { extra } else { forms };
            return Err(mistakes::no_form_fits(asm, tokens, forms, &operands).into());
        };
        operands::resolve(asm, form, &operands, &mut arguments, self.is_spim);
        let span = operands.last().map_or(mnemonic.span, |last| last.span);
        let is_known = arguments.iter().all(|argument| argument.is_known);
        if self.is_spim {
            spim::note_labels_above(asm, &operands, &mut arguments);
        }
        let mut emitter = self.emitter(asm, is_known.then_some(span));
        match form.meaning {
            Meaning::Basic(instruction) => {
                let (mut values, mut count) = ([0; 6], 0);
                for argument in &arguments {
                    (values[count], values[count + 1]) = (argument.value, argument.base.unwrap_or(0));
                    count += 1 + usize::from(argument.base.is_some());
                }
                if let [.., Slot::Size | Slot::SizeByEnd] = instruction.slots
                    && is_known
                    && values[2] + values[3] > 32
                {
                    return Err(mistakes::field_too_wide(span, values[2]).into());
                }
                emitter.basic(instruction, &values[..count]);
            }
            Meaning::Pseudo(expansion) => emitter.pseudo(form.name, expansion, &arguments),
        }
        Ok(())
    }

    fn undefined_hint(&self, name: &str) -> Option<String> {
        mistakes::undefined_hint(name)
    }
}
