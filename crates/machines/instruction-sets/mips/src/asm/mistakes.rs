//! What to say about an instruction that cannot be assembled.

use asmlab_asm::{Assembler, Token};
use asmlab_core::text::quoted;
use asmlab_core::{Address, Diagnostic, Span};
use asmlab_interpreter::ram::TEXT;
use asmlab_mars_dialect::mistakes;
use asmlab_risc::layout::KERNEL_TEXT;

use super::forms::{Form, Want, forms_of, mnemonics};
use super::is_mnemonic;
use super::operands::{Operand, Shape};
use crate::isa::Slot::*;
use crate::isa::registers::{self, FLOAT, INTEGER};

pub(super) fn unknown_instruction(asm: &Assembler, tokens: &[Token]) -> Diagnostic {
    let word = tokens[0];
    let name = word.text.to_lowercase();
    let advice = match name.as_str() {
        "ecall" => Some("`ecall` is RISC-V's spelling: write `syscall`, with the number in $v0"),
        "mv" | "mov" => Some("write `move`"),
        "ret" => Some("write `jr $ra`"),
        "call" | "bal" => Some("write `jal`"),
        "rfe" => Some("write `eret`"),
        "slli" | "srli" | "srai" | "muli" | "divi" | "remi" => {
            Some("leave out the `i`: the instruction takes a number as it is")
        }
        "push" | "pop" => Some("move `$sp` with `addiu`, and use `sw` or `lw` on `0($sp)`"),
        "li.s" | "li.d" => Some(
            "put the number after `.float` or `.double` in `.data`, and load it with `l.s` or `l.d`\nSPIM has this instruction, and so does `--dialect spim`",
        ),
        _ if name.starts_with("c.") && (name.ends_with(".s") || name.ends_with(".d")) => Some(
            "the usual comparisons are `c.eq`, `c.lt` and `c.le`: swap the operands, or branch with `bc1f`",
        ),
        _ => None,
    };
    let similar = || asm.did_you_mean(word.text, mnemonics().chain(asm.macro_names()));
    mistakes::unknown_instruction(tokens, advice, is_mnemonic, similar)
}

pub(super) fn no_form_fits(
    asm: &Assembler,
    tokens: &[Token],
    forms: &[Form],
    operands: &[Operand],
) -> Diagnostic {
    let name = forms[0].name;
    let listed = || forms.iter().filter(|form| form.is_listed);
    let fitting = |form: &Form| {
        form.wants.iter().zip(operands).take_while(|(want, operand)| want.has_shape(operand)).count()
    };
    let closest =
        listed().rev().filter(|form| form.wants.len() == operands.len()).max_by_key(|form| fitting(form));
    let error = match closest {
        Some(form) if fitting(form) == operands.len() => return out_of_range(form, operands),
        Some(form) => {
            let (want, operand) = (form.wants[fitting(form)], &operands[fitting(form)]);
            Diagnostic::error(operand.span, format!("expected {}, found {}", wanted(want), found(operand)))
                .with_optional_help(wrong_operand_help(asm, name, want, operand))
        }
        None => {
            let counts = listed().map(|form| form.wants.len()).collect();
            let is_indexed = matches!(
                operands,
                [_, Operand { shape: Shape::Integer(_), .. }, Operand { shape: Shape::Value(None, _), .. }]
            );
            let help = "an offset is a number or a label: `addu` the two registers first, and use offset 0";
            mistakes::wrong_count(tokens, name, counts, operands.len())
                .with_optional_help(is_indexed.then(|| help.to_owned()))
        }
    };
    listed().fold(error, |error, form| error.with_note(format!("`{}`: {}", form.usage(), form.help)))
}

fn wanted(want: Want) -> &'static str {
    match want {
        Want::Basic(Rd | Rs | Rt | ToRt) => "an integer register",
        Want::Basic(Fd | Fs | Ft | Fr | Dd | Ds | Dt | Dr) => "a float register",
        Want::Basic(Control) => "a register of coprocessor 0 ($8, $12, $13 or $14)",
        Want::Basic(Numbered) => "a register's number, such as `$31`",
        Want::Basic(Base) => "a base register in brackets",
        Want::Basic(At) | Want::Address => "a label or an address such as `0($sp)`",
        Want::Basic(Branch | Jump) => "a label",
        Want::Source => "an integer register or a number",
        Want::Basic(_) | Want::Number => "a number",
    }
}

fn found(operand: &Operand) -> String {
    match operand.shape {
        Shape::Integer(number) => format!("the integer register `{}`", INTEGER[usize::from(number)]),
        Shape::Float(number) => format!("the float register `{}`", FLOAT[usize::from(number)]),
        Shape::Undefined(word) => quoted(word.text),
        Shape::Value(Some(amount), None) if amount.value.is_address() => "a label".to_owned(),
        Shape::Value(_, None) => "a number".to_owned(),
        Shape::Value(..) => "an address".to_owned(),
    }
}

fn wrong_operand_help(asm: &Assembler, name: &str, want: Want, operand: &Operand) -> Option<String> {
    let wants_integer = matches!(want, Want::Basic(Rd | Rs | Rt | ToRt));
    let wants_float = matches!(want, Want::Basic(Fd | Fs | Ft | Fr | Dd | Ds | Dt | Dr));
    Some(match operand.shape {
        Shape::Undefined(word) => {
            return undefined_hint(word.text)
                .or_else(|| asm.did_you_mean(word.text, if wants_float { FLOAT } else { INTEGER }));
        }
        Shape::Value(_, None) if name == "move" => {
            "`li` loads a number, `la` an address, and `lw` what is there".to_owned()
        }
        Shape::Value(_, None) if matches!(name, "jr" | "jalr") => "`j` and `jal` go to a label".to_owned(),
        Shape::Value(_, None) if wants_integer => {
            "load it into a register first, with `li`, `la` or `lw`".to_owned()
        }
        Shape::Value(_, Some(_)) if !wants_float => {
            "only loads and stores reach memory: use `lw` first".to_owned()
        }
        Shape::Float(_) if wants_integer && is_mnemonic(&format!("{name}.s")) => {
            format!("write `{name}.s` or `{name}.d`")
        }
        Shape::Float(_) if wants_integer => {
            "floats have their own instructions, such as `l.s`, `mov.s` and `mfc1`".to_owned()
        }
        Shape::Integer(_) if wants_float => {
            "`mtc1` copies an integer register to a float register".to_owned()
        }
        Shape::Integer(number) => match (name, want) {
            ("li" | "la", _) => "`move` copies a register".to_owned(),
            ("j" | "b", _) => {
                "`jr` jumps to the address in a register; with `--dialect spim`, so does `j`".to_owned()
            }
            ("jal", _) => "`jalr` calls the address in a register".to_owned(),
            (_, Want::Basic(At) | Want::Address) => format!("write `0({})`", INTEGER[usize::from(number)]),
            (_, Want::Basic(Shift)) => format!("`{name}v` shifts by a register"),
            _ => format!(
                "`{}` takes a register here",
                forms_of(&name.replace('i', "")).first().filter(|form| form.name != name)?.name
            ),
        },
        _ => return None,
    })
}

/// The operands are of the right kinds for a form, so one of its numbers is too large.
fn out_of_range(form: &Form, operands: &[Operand]) -> Diagnostic {
    let culprit = form.wants.iter().zip(operands).find_map(|(want, operand)| match (*want, operand.shape) {
        (Want::Basic(slot), Shape::Value(Some(amount), _)) if !want.has_room(operand) => {
            Some((slot, operand.span, amount.value))
        }
        _ => None,
    });
    let (slot, span, value) = culprit.expect("only a number in a slot can be out of range");
    if value.is_address() {
        return Diagnostic::error(span, format!("a label's address does not fit in `{}`", form.name))
            .with_help("load the address into a register with `la`");
    }
    let help = match slot {
        Uimm if form.name == "lui" => Some("`li` loads a whole number".to_owned()),
        Imm | Uimm => Some("load the number into a register with `li` first".to_owned()),
        _ => None,
    };
    Diagnostic::error(span, format!("{} is out of range", value.number))
        .with_label(format!("`{}` takes {} to {} here", form.name, slot.range().start(), slot.range().end()))
        .with_optional_help(help)
}

pub(super) fn field_too_wide(span: Span, position: i32) -> Diagnostic {
    Diagnostic::error(span, format!("a register has only {} bits from position {position} up", 32 - position))
}

fn is_code(address: Address) -> bool {
    [TEXT, KERNEL_TEXT].iter().any(|text| text.contains(&address.into()))
}

const NOT_CODE: &str = "the target is not in the text section: put `.text` before the code";

pub(super) fn out_of_reach(span: Span, here: Address, target: Address) -> Diagnostic {
    let help = if !is_code(target) {
        NOT_CODE
    } else if (here ^ target) >> 28 != 0 {
        "a jump stays within its 256 MiB: between `.text` and `.ktext`, use `la` and `jr`"
    } else {
        "instructions lie at multiples of 4"
    };
    Diagnostic::error(span, format!("this cannot reach {target:#010x}")).with_help(help)
}

pub(super) fn far_branch(span: Span, target: Address) -> Diagnostic {
    let message = "this branch runs as it does on MARS, but a real one reaches only 128 KiB either way";
    let help = "branch on the opposite condition over a jump to the target";
    Diagnostic::warning(span, message).with_help(if is_code(target) { help } else { NOT_CODE })
}

/// What to try about a name that is neither a label nor a register.
pub(super) fn undefined_hint(name: &str) -> Option<String> {
    if matches!(name, "__gnu_local_gp" | "_gp_disp") {
        return Some(
            "this is a compiler's output for Linux: link it with `-static`, and run the ELF file".to_owned(),
        );
    }
    let with_sign = format!("${name}");
    if registers::usual_name(&with_sign).is_some() && !name.starts_with(|c: char| c.is_ascii_digit()) {
        return Some(format!("a register starts with a dollar sign: write `{with_sign}`"));
    }
    let help = match name.strip_prefix('$')?.as_bytes() {
        b"hi" | b"lo" => "read hi and lo with `mfhi` and `mflo`",
        [b't', b'0'..=b'9', ..] => "the temporaries are $t0 to $t9",
        [b's', b'0'..=b'9', ..] => "the saved registers are $s0 to $s7",
        [b'a', b'0'..=b'9', ..] => "the argument registers are $a0 to $a3",
        [b'v', b'0'..=b'9', ..] => "the result registers are $v0 and $v1",
        [b'f', b'0'..=b'9', ..] => "the float registers are $f0 to $f31",
        [b'0'..=b'9', ..] => "the registers are $0 to $31; a number has no dollar sign",
        _ => return None,
    };
    Some(help.to_owned())
}

pub(super) fn overwrites_operand(span: Span, name: &str, register: &str) -> Diagnostic {
    let message = format!(
        "this `{name}` becomes several instructions, which overwrite {register} while it is still needed"
    );
    Diagnostic::error(span, message).with_help(format!("use another register than {register} here"))
}

pub(super) fn comparison_wraps(span: Span, name: &str) -> Diagnostic {
    let message =
        format!("as in MARS, `{name}` adds 1 to its number, which wraps around and reverses the result");
    Diagnostic::warning(span, message).with_help("load 0x7fffffff into a register, and compare with that")
}
