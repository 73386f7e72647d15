//! What to say about an instruction that cannot be assembled.

use asmlab_asm::{Assembler, Cursor, Token, Value};
use asmlab_core::text::quoted;
use asmlab_core::{Diagnostic, Span};
use asmlab_interpreter::ram::DATA;
use asmlab_mars_dialect::{Flavour, mistakes};

use super::forms::{Form, Origin, forms_of, mnemonics};
use super::operands::{Operand, Register, Shape, fit, fits, parse};
use crate::isa::{Compressed, Slot, Xlen, registers};

pub(super) fn unknown_instruction<'a>(
    asm: &mut Assembler<'a>,
    tokens: &[Token<'a>],
    flavour: Flavour,
) -> Diagnostic {
    let word = tokens[0];
    let name = word.text.to_lowercase();
    if forms_of(&name).first().is_some_and(|form| !form.exists_on(Xlen::Rv64)) {
        return Diagnostic::error(word.span, format!("{} exists only on RV32", quoted(word.text)));
    } else if forms_of(&name).first().is_some_and(|form| form.origin != Origin::Venus) {
        let error = Diagnostic::error(word.span, format!("{} exists only on RV64", quoted(word.text)));
        return error.with_help("pass `-m riscv64`, or use the 32-bit instruction");
    }
    let advice = match name.as_str() {
        "syscall" => Some("`syscall` is MIPS's spelling: write `ecall`, with the number in a7"),
        "move" | "mov" => Some("write `mv`"),
        "addu" | "addiu" | "subu" | "mult" | "mflo" | "mfhi" => {
            Some("this is a MIPS instruction; RISC-V has `add`, `addi`, `sub` and `mul`")
        }
        _ if !forms_of(&name).is_empty() => Some("Venus has this instruction, and so does `--dialect venus`"),
        "subi" => Some("add the negative number instead: `addi t0, t0, -1`"),
        "muli" | "divi" | "remi" => {
            Some("load the number into a register with `li`, and use the instruction without `i`")
        }
        "push" | "pop" => Some("move `sp` with `addi`, and use `sw` or `lw` on `0(sp)`"),
        "sret" | "sfence.vma" => {
            Some("this machine has no supervisor mode: `mret` returns from machine mode")
        }
        _ => None,
    };
    let similar = || similar_mnemonic(asm, tokens, flavour);
    mistakes::unknown_instruction(tokens, advice, |word| !forms_of(word).is_empty(), similar)
}

/// A spelling match, preferring one that takes the operands that were written.
fn similar_mnemonic<'a>(asm: &mut Assembler<'a>, tokens: &[Token<'a>], flavour: Flavour) -> Option<String> {
    let word = tokens[0].text;
    let any = asm.did_you_mean(word, mnemonics().map(|name| name as &str).chain(asm.macro_names()))?;
    let mut cursor = Cursor::new(tokens);
    cursor.skip(1);
    let Ok(operands) = parse(asm, &mut cursor, flavour) else { return Some(any) };
    let takes_them = |name: &&str| {
        forms_of(name).iter().any(|form| form.origin == Origin::Rars && fit(form, &operands, flavour))
    };
    asm.did_you_mean(word, mnemonics().map(|name| name as &str).filter(takes_them).chain(asm.macro_names()))
        .or((!operands.is_empty()).then_some(any))
}

pub(super) fn no_form_fits(
    asm: &mut Assembler,
    tokens: &[Token],
    forms: &[&Form],
    operands: &[Operand],
    flavour: Flavour,
) -> Diagnostic {
    let name = forms[0].name;
    let fitting = |form: &Form| {
        form.slots.iter().zip(operands).take_while(|&(&slot, operand)| fits(slot, operand, flavour)).count()
    };
    let closest =
        forms.iter().rev().filter(|form| form.slots.len() == operands.len()).max_by_key(|form| fitting(form));
    let error = match closest {
        Some(form) => {
            let (slot, operand) = (form.slots[fitting(form)], &operands[fitting(form)]);
            let help = wrong_operand_help(asm, form, slot, operand);
            Diagnostic::error(operand.span, format!("expected {}, found {}", wanted(slot), found(operand)))
                .with_optional_help(help)
        }
        None => {
            let counts = forms.iter().map(|form| form.slots.len()).collect();
            let is_indexed = matches!(operands, [.., index, base] if matches!((index.shape, base.shape), (Shape::Word(_, Some(_)), Shape::Memory(None, _))));
            let help = "an offset is a number: `add` the two registers first, and use offset 0";
            mistakes::wrong_count(tokens, name, counts, operands.len())
                .with_optional_help(is_indexed.then(|| help.to_owned()))
        }
    };
    let is_shown =
        |form: &&&Form| form.origin == Origin::Rars || forms.iter().all(|form| form.origin != Origin::Rars);
    forms.iter().filter(is_shown).fold(error, |error, form| {
        let is_basic = form.name == form.base.name && form.slots == form.base.slots;
        let help = if is_basic { format!(": {}", form.base.help) } else { String::new() };
        error.with_note(format!("`{}`{help}", form.usage()))
    })
}

fn wanted(slot: Slot) -> &'static str {
    match slot {
        Slot::Rd | Slot::Rs1 | Slot::Rs2 => "an integer register",
        Slot::Fd | Slot::Fs1 | Slot::Fs2 | Slot::Fs3 => "a float register",
        Slot::LoadAt | Slot::StoreAt => "an address such as `0(sp)`",
        Slot::AtomicAt => "an address such as `(a0)`",
        Slot::Branch | Slot::Jump => "a label or a number",
        Slot::Csr => "a CSR",
        Slot::Rounding => "a rounding mode (rne, rtz, rdn, rup, rmm or dyn)",
        _ => "a number",
    }
}

fn found(operand: &Operand) -> String {
    match operand.shape {
        Shape::Word(word, Some(Register::Integer(_))) => format!("the integer register `{}`", word.text),
        Shape::Word(word, Some(Register::Float(_))) => format!("the float register `{}`", word.text),
        Shape::Word(word, None) => quoted(word.text),
        Shape::Value(_) => "a number".to_owned(),
        Shape::Memory(..) => "an address".to_owned(),
    }
}

fn wrong_operand_help(asm: &Assembler, form: &Form, slot: Slot, operand: &Operand) -> Option<String> {
    let name = form.name;
    let is_branch = form.slots.contains(&Slot::Branch);
    Some(match (slot, operand.shape) {
        (Slot::Rd | Slot::Rs1 | Slot::Rs2, Shape::Word(word, None)) => {
            return undefined_hint(word.text).or_else(|| asm.did_you_mean(word.text, registers::INTEGER));
        }
        (Slot::Fd | Slot::Fs1 | Slot::Fs2 | Slot::Fs3, Shape::Word(word, None)) => {
            return asm.did_you_mean(word.text, registers::FLOAT);
        }
        (Slot::Rs1 | Slot::Rs2, Shape::Value(_)) if name == "mv" => "`li` loads a number".to_owned(),
        (Slot::Rs2, Shape::Value(_)) if name == "sub" => {
            "add the negative number instead, with `addi`".to_owned()
        }
        (Slot::Rs1 | Slot::Rs2, Shape::Value(_)) if is_branch => {
            "a branch compares two registers: load the number with `li` first, or use `zero`".to_owned()
        }
        (Slot::Rs1 | Slot::Rs2, Shape::Value(_)) => {
            "load the number into a register with `li` first".to_owned()
        }
        (Slot::LoadAt | Slot::StoreAt, Shape::Word(word, Some(Register::Integer(_)))) => {
            format!("write `0({})`", word.text)
        }
        (Slot::Jump | Slot::Branch, Shape::Word(word, Some(Register::Float(_)))) => {
            format!("`{}` is a register, so a label needs another name", word.text)
        }
        (Slot::Jump, Shape::Word(_, Some(_))) if matches!(name, "li" | "la") => {
            "`mv` copies a register".to_owned()
        }
        (Slot::Jump, Shape::Word(word, Some(_))) if form.base.name == "jal" => {
            format!("`jr {}` jumps to the address in a register", word.text)
        }
        (Slot::Jump, Shape::Memory(..)) if name == "la" => "`addi` adds an offset to a register".to_owned(),
        (Slot::Imm | Slot::Shift | Slot::WordShift, Shape::Word(_, Some(_))) => {
            let on_registers = name.replacen('i', "", 1);
            forms_of(&on_registers).first().map(|_| format!("`{on_registers}` takes a register here"))?
        }
        _ => return None,
    })
}

pub(super) fn out_of_range(
    form: &Form,
    slot: Slot,
    operand: &Operand,
    value: Value,
    xlen: Xlen,
) -> Diagnostic {
    let (name, number, range) = (form.name, value.number, slot.range(xlen));
    let is_access = form.base.slots.iter().any(|slot| slot.has_base());
    if value.is_address() {
        let help = match operand.shape {
            Shape::Word(label, _) if is_access => {
                format!("name a register that may be overwritten: `{name} ..., {}, t6`", label.text)
            }
            Shape::Memory(..) => {
                "load the label's address with `la`, add the index to it, and use offset 0".to_owned()
            }
            _ => "load the address into a register with `la`".to_owned(),
        };
        return Diagnostic::error(operand.span, format!("a label's address does not fit in `{name}`"))
            .with_help(help);
    }
    let help = match slot {
        Slot::Imm if !is_access && (2048..4096).contains(&number) => Some(format!(
            "the 12 bits are sign-extended: write {} for that pattern, or load {number} with `li`",
            number - 4096
        )),
        Slot::Imm | Slot::LoadAt | Slot::StoreAt | Slot::Uimm => {
            Some("load the number into a register with `li` first".to_owned())
        }
        Slot::Upper => Some("`li` loads a whole number".to_owned()),
        _ => None,
    };
    Diagnostic::error(operand.span, format!("{number} is out of range"))
        .with_label(format!("`{name}` takes {} to {} here", range.start(), range.end()))
        .with_optional_help(help)
}

pub(super) fn not_compressible(compressed: &Compressed, span: Span) -> Diagnostic {
    Diagnostic::error(span, format!("these operands do not fit in `{}`", compressed.name))
        .with_label(format!("it takes {}", compressed.limits()))
        .with_help(format!("`{}` takes more", compressed.base.name))
}

pub(super) fn too_wide(span: Span, number: i64) -> Diagnostic {
    Diagnostic::error(span, format!("{number} does not fit in 32 bits"))
        .with_note("64-bit numbers need `-m riscv64`")
}

pub(super) fn wide_csr_immediate(span: Span, number: i64) -> Diagnostic {
    Diagnostic::warning(
        span,
        format!("{number} runs as it does on RARS, but a real instruction holds only 0 to 31"),
    )
    .with_help("load the number into a register with `li`, and use the instruction without `i`")
}

pub(super) fn out_of_reach(slot: Slot, span: Span, target: Value, distance: i32) -> Diagnostic {
    let (what, reach) = if slot == Slot::Branch { ("branch", "4 KiB") } else { ("jump", "1 MiB") };
    let help = if !target.is_address() {
        "a number here is an address, not a distance: use a label, or write `. + 8`"
    } else if target.number as u64 >= DATA.start {
        "the label is in the data section: put `.text` before the code"
    } else if distance % 2 != 0 {
        "instructions lie at multiples of 4"
    } else if slot == Slot::Branch {
        "branch on the opposite condition over a `j` to the target"
    } else {
        "`call` and `tail` reach any address"
    };
    let error = Diagnostic::error(span, format!("the {what} cannot reach {:#010x}", target.number as u32));
    error
        .with_label(format!("{distance} bytes away, and a {what} reaches {reach} either way"))
        .with_help(help)
}

/// What to try about a name that is neither a label nor a register.
pub(super) fn undefined_hint(name: &str) -> Option<String> {
    if let Some(register) = name.strip_prefix('$') {
        let spelling =
            registers::integer(register).map(|_| format!(": write `{register}`")).unwrap_or_default();
        Some(format!(
            "MIPS writes registers with `$`, but RISC-V does not{spelling}; `-m mips` reads it as MIPS"
        ))
    } else if let Some(csr) = name
        .strip_prefix('s')
        .map(|rest| format!("m{rest}"))
        .filter(|it| registers::machine::number(it).is_some())
    {
        Some(format!("this machine has no supervisor mode: machine mode has `{csr}`"))
    } else {
        super::library::advice(name)
    }
}
