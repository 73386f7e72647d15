//! The table of directives, and the choice of what assembles each.

use Directive::*;
use asmlab_asm::{Assembler, Binding, Cursor, Export, Kind, Parsed, Token};
use asmlab_core::Diagnostic;
use asmlab_core::text::quoted;
use asmlab_risc::Tool;

use super::blocks::{self, Condition};
use super::data::Item;
use super::operands::{name, skip_commas};
use super::sections::{DATA_SECTION, DISCARDED, KERNEL_DATA_SECTION, KERNEL_TEXT_SECTION, TEXT_SECTION};
use super::symbols::{assign, export};
use super::{Flavour, InstructionSet, MarsDialect, literals, without_labels};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Directive {
    Switch(usize),
    Section,
    PushSection,
    PopSection,
    PreviousSection,
    Data(Item),
    /// GNU's names for data, which never align it.
    UnalignedData(Item),
    Space,
    Fill,
    AlignToPower,
    AlignToBytes,
    Instruction,
    Global,
    Weak,
    Extern,
    Common,
    LocalCommon,
    Local,
    Assign(Binding),
    Equivalent,
    Include,
    Macro,
    EndMacro,
    ExitMacro,
    Repeat,
    RepeatWith,
    EndRepeat,
    If(Condition),
    ElseIf,
    Else,
    EndIf,
    Error,
    Warning,
    /// The end of a GNU file, or of a function on MIPS.
    End,
    /// Of use only to linkers and debuggers.
    Ignored,
}

/// A statement that is a directive.
pub(super) struct Call<'t, 'a> {
    pub(super) directive: Directive,
    pub(super) word: Token<'a>,
    pub(super) operands: Cursor<'t, 'a>,
}

/// The directives of both reference tools.
pub(super) const NATIVE: &[(&str, Directive)] = &[
    (".word", Data(Item::Integer(4))),
    (".text", Switch(TEXT_SECTION)),
    (".data", Switch(DATA_SECTION)),
    (".byte", Data(Item::Integer(1))),
    (".half", Data(Item::Integer(2))),
    (".float", Data(Item::Float)),
    (".double", Data(Item::Double)),
    (".ascii", Data(Item::Text)),
    (".space", Space),
    (".align", AlignToPower),
    (".globl", Global),
    (".extern", Extern),
    (".eqv", Equivalent),
    (".include", Include),
    (".macro", Macro),
    (".end_macro", EndMacro),
];

/// The directives that RARS has and MARS lacks.
const RARS: &[(&str, Directive)] = &[
    (".section", Section),
    (".dword", Data(Item::Integer(8))),
    (".asciz", Data(Item::TextWithZero)),
    (".string", Data(Item::TextWithZero)),
    (".global", Global),
];

/// The directives that MARS has and RARS lacks.
const MARS: &[(&str, Directive)] = &[
    (".asciiz", Data(Item::TextWithZero)),
    (".ktext", Switch(KERNEL_TEXT_SECTION)),
    (".kdata", Switch(KERNEL_DATA_SECTION)),
];

/// The directives that only the GNU assembler has.
const GNU: &[(&str, Directive)] = &[
    (".bss", Switch(DATA_SECTION)),
    (".rodata", Switch(DATA_SECTION)),
    (".rdata", Switch(DATA_SECTION)),
    (".sdata", Switch(DATA_SECTION)),
    (".sbss", Switch(DATA_SECTION)),
    (".pushsection", PushSection),
    (".popsection", PopSection),
    (".previous", PreviousSection),
    (".2byte", UnalignedData(Item::Integer(2))),
    (".short", UnalignedData(Item::Integer(2))),
    (".hword", UnalignedData(Item::Integer(2))),
    (".4byte", UnalignedData(Item::Integer(4))),
    (".long", UnalignedData(Item::Integer(4))),
    (".int", UnalignedData(Item::Integer(4))),
    (".8byte", UnalignedData(Item::Integer(8))),
    (".quad", UnalignedData(Item::Integer(8))),
    (".single", UnalignedData(Item::Float)),
    (".zero", Space),
    (".skip", Space),
    (".fill", Fill),
    (".p2align", AlignToPower),
    (".balign", AlignToBytes),
    (".insn", Instruction),
    (".weak", Weak),
    (".comm", Common),
    (".lcomm", LocalCommon),
    (".local", Local),
    (".equ", Assign(Binding::Variable)),
    (".set", Assign(Binding::Variable)),
    (".equiv", Assign(Binding::Constant)),
    (".endm", EndMacro),
    (".exitm", ExitMacro),
    (".rept", Repeat),
    (".irp", RepeatWith),
    (".endr", EndRepeat),
    (".if", If(Condition::NotZero)),
    (".ifne", If(Condition::NotZero)),
    (".ifeq", If(Condition::Zero)),
    (".ifdef", If(Condition::Defined)),
    (".ifndef", If(Condition::Undefined)),
    (".ifb", If(Condition::Blank)),
    (".ifnb", If(Condition::NotBlank)),
    (".elseif", ElseIf),
    (".else", Else),
    (".endif", EndIf),
    (".error", Error),
    (".warning", Warning),
    (".end", End),
];

/// Other assemblers' directives that change neither code nor data.
const WITHOUT_EFFECT: &str = ".file .loc .ident .option .attribute .type .size .hidden .protected .internal .addrsig \
    .addrsig_sym .variant_cc .ent .aent .frame .mask .fmask .abicalls .nan .module .gnu_attribute .verstamp .livereg \
    .alias .noalias .bgnb .endb .vreg .asm0 .func .endfunc .line .stabs .stabn .stabd .version .list .nolist .eject \
    .title .sbttl .psize";

impl Directive {
    #[inline]
    pub(super) fn named(name: &str) -> Option<Self> {
        name.starts_with('.').then(|| Self::search(name))?
    }

    fn search(name: &str) -> Option<Self> {
        [NATIVE, RARS, MARS, GNU].into_iter().find_map(|table| find(table, name)).or_else(|| {
            let is_listed = WITHOUT_EFFECT.split(' ').any(|known| known.eq_ignore_ascii_case(name));
            (is_listed || name.starts_with(".cfi_")).then_some(Ignored)
        })
    }

    /// Whether its operand is a name that no `.eqv` may replace.
    pub(super) fn takes_name_as_written(self) -> bool {
        matches!(self, Equivalent | Macro | If(Condition::Defined | Condition::Undefined))
    }

    pub(super) fn of(statement: &[Token]) -> Option<Self> {
        Self::named(without_labels(statement).first()?.text)
    }
}

fn find(table: &[(&str, Directive)], name: &str) -> Option<Directive> {
    table.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, directive)| directive)
}

impl<I: InstructionSet> MarsDialect<I> {
    const OWN: &[(&str, Directive)] = if matches!(I::TOOL, Tool::Rars) { RARS } else { MARS };

    fn is_native_directive(name: &str) -> bool {
        find(NATIVE, name).or_else(|| find(Self::OWN, name)).is_some()
    }

    /// Whether a directive that is [`Directive::named`] has its effect here.
    pub(super) fn has_directive(asm: &Assembler, name: &str) -> bool {
        match I::TOOL {
            Tool::Rars => {
                find(MARS, name).is_none_or(|found| matches!(found, Data(_)) && !asm.keeps_accidents())
            }
            // Programs for MARS are full of other assemblers' directives, which it passes over.
            Tool::Mars => !asm.is_strict() || Self::is_native_directive(name) || name == ".set",
        }
    }

    pub(super) fn directive<'a>(&mut self, asm: &mut Assembler<'a>, call: &mut Call<'_, 'a>) -> Parsed {
        let Call { directive, word, ref mut operands } = *call;
        // `.set noreorder` and the like choose options that mean nothing here.
        let is_option = word.text.eq_ignore_ascii_case(".set")
            && matches!(
                operands.rest(),
                [_] | [Token { text: "arch" | "at" | "fp", .. }, Token { text: "=", .. }, ..]
            );
        if let Some(option) = operands.peek().filter(|_| word.text == ".option" && !asm.keeps_accidents()) {
            self.isa.set_option(option.text);
        }
        if directive == End && self.is_gnu() && operands.is_at_end() {
            asm.leave_file();
        }
        let fills =
            matches!(directive, Data(_) | UnalignedData(_) | Space | Fill | AlignToPower | AlignToBytes);
        if matches!(directive, Ignored | End) || is_option || (fills && asm.section() == DISCARDED) {
            return Ok(());
        }
        // RARS passes over a directive that it lacks, and so makes another program.
        if asm.is_strict() && !Self::is_native_directive(word.text) {
            asm.extension(word.span, &quoted(word.text));
        }
        skip_commas(operands);
        match directive {
            Switch(section) => self.switch(asm, section, call)?,
            Section | PushSection | PopSection | PreviousSection => self.section(asm, call)?,
            Data(item) | UnalignedData(item) => {
                self.check_data_section(asm, word)?;
                self.file.last_data = item;
                self.data(asm, item, directive == Data(item), operands.take_rest());
            }
            Space | Fill => {
                self.check_data_section(asm, word)?;
                if directive == Space { self.space(asm, operands)? } else { self.fill(asm, operands)? }
            }
            AlignToPower | AlignToBytes => self.align(asm, call)?,
            Instruction => self.raw_instruction(asm, call)?,
            Global if self.file.flavour != Flavour::Native => export(asm, operands, Export::IfDefined)?,
            Global => export(asm, operands, Export::Required)?,
            Weak => export(asm, operands, Export::Weak)?,
            Extern => self.external(asm, operands)?,
            Common | LocalCommon => self.common(asm, call)?,
            Local => self.file.sections.locals.extend(operands.take_rest().iter().map(|it| it.text.into())),
            Assign(binding) => assign(asm, name(operands, "a name")?, operands, binding)?,
            Equivalent => self.equivalent(asm, operands)?,
            Include => {
                let path = operands.expect_kind(Kind::String, "a file name in double quotes")?;
                asm.include(path.contents(), path.span)?;
            }
            Macro => self.define_macro(asm, call)?,
            ExitMacro if asm.leave_macro() => {}
            Repeat | RepeatWith => blocks::repeat(asm, call)?,
            If(_) | ElseIf | Else | EndIf => blocks::conditional(asm, call)?,
            EndMacro | ExitMacro => return Err(word.blame("has no `.macro` before it").into()),
            EndRepeat => return Err(word.blame("has no `.rept` before it").into()),
            Error | Warning => {
                let text = operands.expect_kind(Kind::String, "a message in double quotes")?;
                let message = literals::string(asm, text, I::TOOL, self.file.flavour)?;
                let problem = Diagnostic::error(word.span, String::from_utf8_lossy(&message));
                asm.report(if directive == Error { problem } else { problem.into_warning() });
            }
            Ignored | End => {}
        }
        skip_commas(&mut call.operands);
        call.operands.expect_end()
    }

    /// The reference tools ignore a directive that they do not know, whatever it was to make.
    pub(super) fn unknown_directive(&self, asm: &mut Assembler, word: Token) {
        let names = NATIVE.iter().chain(Self::OWN).chain(GNU).map(|&(name, _)| name);
        let help = match word.text.to_lowercase().as_str() {
            ".asciiz" => Some("`.asciiz` is MARS's spelling: write `.asciz` or `.string`".to_owned()),
            ".asciz" | ".string" => Some("MARS spells it `.asciiz`".to_owned()),
            ".import" => Some("that is Venus's: pass `--dialect venus`, or name both files on the command line".to_owned()),
            ".org" => Some("write the address after `.text` or `.data`; QtRvSim has `.org`, and so does `--dialect qtrvsim`".to_owned()),
            ".ktext" | ".kdata" => Some("kernel sections are MARS's: put the handler in `.text`".to_owned()),
            _ => asm.did_you_mean(word.text, names.filter(|name| Self::has_directive(asm, name))),
        };
        let error = Diagnostic::error(word.span, format!("there is no directive {}", quoted(word.text)))
            .with_help(help.unwrap_or("delete the line if the program does not need it".to_owned()));
        asm.accident(if asm.keeps_accidents() { error.with_label("this line makes nothing") } else { error });
    }
}
