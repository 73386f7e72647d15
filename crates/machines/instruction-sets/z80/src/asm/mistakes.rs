//! What to say about mistakes in instructions.

use asmlab_asm::{Assembler, Kind, Token, span_of};
use asmlab_core::text::quoted;
use asmlab_core::{Diagnostic, Span};

use super::encoding::Operand;
use super::operands::{Shape, missing, zilog_register};
use super::spellings::Directive;
use crate::disasm::hex;
use crate::isa::{Form, Forms, Mnemonics};

/// The most forms that a message lists.
const MOST_FORMS: usize = 8;

fn statement_span(word: Token, operands: &[Operand]) -> Span {
    let last = operands.iter().filter_map(|operand| operand.tokens.last()).copied();
    span_of(&std::iter::once(word).chain(last).collect::<Vec<_>>())
}

fn usages<'f>(forms: impl IntoIterator<Item = &'f Form>, mnemonics: Mnemonics) -> String {
    let mut usages = Vec::new();
    for usage in forms.into_iter().map(|form| format!("`{}`", form.row.usage(mnemonics))) {
        if !usages.contains(&usage) && usages.len() < MOST_FORMS {
            usages.push(usage);
        }
    }
    usages.join(", ")
}

pub(super) fn unknown_operation(
    asm: &Assembler,
    word: Token,
    operands: &[Token],
    mnemonics: Mnemonics,
) -> Diagnostic {
    let lower = word.text.to_ascii_lowercase();
    let what = if lower.starts_with('.') { "directive" } else { "instruction" };
    let error = Diagnostic::error(word.span, format!("there is no {what} {}", quoted(word.text)));
    let owner = [
        ("sjasmplus", &["struct", "lua", "defarray", "opt"]),
        ("z88dk", &["defc", "section", "defvars", "defgroup"]),
    ];
    if let Some((dialect, _)) = owner.iter().find(|(_, words)| words.contains(&lower.trim_start_matches('.')))
    {
        return error.with_help(format!("if the source is for {dialect}, pass `--dialect {dialect}`"));
    }
    let foreign = Forms::of(mnemonics.other()).named(&lower);
    if !foreign.is_empty() {
        let (maker, own, switch) = match mnemonics {
            Mnemonics::Zilog => ("Intel", "Zilog", ".8080"),
            Mnemonics::Intel => ("Zilog", "Intel", ".z80"),
        };
        let error = error.with_note(format!("that is {maker}'s mnemonic, and this file uses {own}'s"));
        let translation = usages(foreign.iter().filter(|form| form.is_on_8080()), mnemonics);
        let advice = if translation.is_empty() { String::new() } else { format!("write {translation}, or ") };
        return error.with_help(format!("{advice}switch with `{switch}`"));
    }
    let suggestion = || {
        let operations = Forms::of(mnemonics).mnemonics().filter(|_| what == "instruction");
        let mut known: Vec<&str> = operations.chain(Directive::spellings()).collect();
        known.extend(asm.macro_names());
        let bare = word.text.trim_start_matches('.');
        let suggestion = asm.did_you_mean(bare, known)?;
        let is_complete = bare == word.text || suggestion.contains("`.");
        Some(if is_complete { suggestion } else { suggestion.replacen('`', "`.", 1) })
    };
    let help = suggestion();
    let is_before_operation =
        operands.first().is_some_and(|next| mnemonics.has(&next.text.to_ascii_lowercase()));
    let as_label = || format!("if it is a label, write {}", quoted(&format!("{}:", word.text)));
    let is_label = is_before_operation || (help.is_none() && operands.is_empty());
    error.with_optional_help(if is_label { Some(as_label()) } else { help })
}

/// A warning for a lone word that was taken for a label, if it could be a misspelt statement.
pub(super) fn doubtful_label(asm: &Assembler, word: Token) -> Option<Diagnostic> {
    let lone = |mnemonics: Mnemonics| {
        Forms::of(mnemonics).mnemonics().filter(move |mnemonic| mnemonics.stands_alone(mnemonic))
    };
    let closers =
        Directive::spellings().filter(|name| Directive::named(name).is_some_and(Directive::is_closer));
    let mut known: Vec<&str> = lone(Mnemonics::Zilog).chain(lone(Mnemonics::Intel)).chain(closers).collect();
    known.extend(asm.macro_names());
    let lower = word.text.to_ascii_lowercase();
    let is_instruction = Mnemonics::Zilog.has(&lower) || Mnemonics::Intel.has(&lower);
    let help = asm.did_you_mean(word.text, known).filter(|_| !is_instruction);
    let message = format!("{} is taken for a label, and nothing uses it", quoted(word.text));
    let warning = Diagnostic::warning(word.span, message);
    (help.is_some() || is_instruction || word.text.starts_with('.') || !word.in_margin)
        .then(|| warning.with_note("a colon after it would say that it is one").with_optional_help(help))
}

pub(super) fn macro_before_colon(name: Token) -> Diagnostic {
    Diagnostic::error(name.span, format!("{} is a macro, but the colon makes it a label", quoted(name.text)))
        .with_help("use the macro on a line of its own, or start the label in the first column")
}

pub(super) fn no_form_fits(
    word: Token,
    forms: &[Form],
    operands: &[Operand],
    mnemonics: Mnemonics,
) -> Diagnostic {
    let mut tokens = operands.iter().flat_map(|operand| operand.tokens);
    if let Some(unclosed) = tokens.find(|token| token.kind == Kind::Unclosed) {
        return missing(word, std::slice::from_ref(unclosed), "an operand");
    }
    let mnemonic = forms[0].mnemonic.as_str();
    let message = format!("no form of `{mnemonic}` takes these operands");
    let error = Diagnostic::error(statement_span(word, operands), message);
    // The forms that take the first operand are the likeliest to be meant.
    let shares_first = |form: &&Form| {
        operands.first().zip(form.slots.first()).is_some_and(|(operand, slot)| operand.fits(slot, false))
    };
    let alike: Vec<&Form> = forms.iter().filter(shares_first).collect();
    let listed = if alike.is_empty() { usages(forms, mnemonics) } else { usages(alike, mnemonics) };
    let is_zilog = mnemonics == Mnemonics::Zilog;
    let help = if is_zilog { zilog_advice(mnemonic, operands) } else { intel_advice(mnemonic) };
    error.with_note(format!("its forms include {listed}")).with_optional_help(help)
}

fn zilog_advice(mnemonic: &str, operands: &[Operand]) -> Option<String> {
    use Shape::{Memory, Pointer, Register};
    let is_half = |name: &str| name.len() == 3 && name.starts_with('i');
    let is_wide = |name: &str| matches!(name, "bc" | "de" | "hl" | "ix" | "iy");
    let is_displaced = |shape: &Shape| matches!(shape, Pointer("bc" | "de" | "hl" | "sp", [_, ..]));
    let shapes: Vec<Shape> = operands.iter().map(|operand| operand.shape).collect();
    let advice = match (mnemonic, &shapes[..]) {
        (_, [.., outer] | [outer, ..]) if is_displaced(outer) => "only `ix` and `iy` take a displacement",
        ("ld", [Register(one), _] | [_, Register(one)]) if is_half(one) => {
            "a half of an index register cannot meet `h`, `l`, the other index register or memory; go through `a`"
        }
        ("ld", [Register(to), Register(from)]) if is_wide(to) && is_wide(from) => {
            return Some(format!("copy the halves one by one, or use `push {from}` and `pop {to}`"));
        }
        ("ld", [Register(pair), Pointer(..)] | [Pointer(..), Register(pair)]) if is_wide(pair) => {
            "a pair cannot be loaded or stored through a register: move its two bytes one at a time"
        }
        ("ld", [Register(to), Pointer(pair @ ("bc" | "de"), _)]) if to.len() == 1 => {
            return Some(format!(
                "only `a` can be loaded from `({pair})`: use `ld a,({pair})` and then `ld {to},a`"
            ));
        }
        ("ld", [Pointer(pair @ ("bc" | "de"), _), Register(from)]) if from.len() == 1 => {
            return Some(format!(
                "only `a` can be stored at `({pair})`: use `ld a,{from}` and then `ld ({pair}),a`"
            ));
        }
        ("ld", [Memory(_) | Pointer(..), _] | [_, Pointer("bc" | "de", _)]) => {
            "load the value into `a` first, and then copy it from `a`"
        }
        ("adc" | "sbc", [Register("ix" | "iy"), _]) => {
            "only `add` works on an index register; `adc` and `sbc` work on `hl`"
        }
        ("sub", [Register("hl"), _]) => "clear the carry with `or a`, then use `sbc hl,`",
        ("add", [Register("hl" | "ix" | "iy"), Shape::Value]) => {
            "load the number into `bc` or `de`, and add that"
        }
        ("jr", [_, _]) => "`jr` tests only `z`, `nz`, `c` and `nc`; `jp` tests them all",
        ("push" | "pop", _) => "the stack takes pairs: `af`, `bc`, `de`, `hl`, `ix` and `iy`",
        ("in" | "out", _) => "the port goes in brackets, and only `a` can use a port other than `(c)`",
        _ => return None,
    };
    Some(advice.to_owned())
}

fn intel_advice(mnemonic: &str) -> Option<String> {
    let advice = match mnemonic {
        "mov" => "`mov` copies between registers, at most one of them `m`; `mvi` loads a number",
        "mvi" => "`mvi` loads a number; `mov` copies a register",
        "lxi" | "inx" | "dcx" | "dad" => "the pairs are `b`, `d`, `h` and `sp`",
        "push" | "pop" => "the pairs are `b`, `d`, `h` and `psw`",
        _ if Mnemonics::Zilog.has(mnemonic) => {
            "this file uses Intel's mnemonics; switch to Zilog's with `.z80`"
        }
        _ => return None,
    };
    Some(advice.to_owned())
}

/// The CP/M assemblers let `mov a,5` through as `mov a,l`.
pub(super) fn number_as_register(tokens: &[Token], register: &str, is_guessed: bool) -> Diagnostic {
    let message = format!("this number stands where a register belongs, and would mean `{register}`");
    let problem = Diagnostic::error(span_of(tokens), message)
        .with_help("an instruction that takes a number has its own mnemonic, such as `mvi`, `adi` or `cpi`");
    if is_guessed && tokens[0].kind != Kind::Name { problem } else { problem.into_warning() }
}

pub(super) fn not_on_8080(word: Token, operands: &[Operand]) -> Diagnostic {
    let help = match word.text.to_ascii_lowercase().as_str() {
        "jr" => "use `jp`, or pass `-m z80`",
        "djnz" => "use `dec b` and `jp nz,`, or pass `-m z80`",
        _ => "pass `-m z80` if the program is for a Z80",
    };
    Diagnostic::error(statement_span(word, operands), "the 8080 does not have this instruction")
        .with_help(help)
}

pub(super) fn wrong_constant(form: &Form, tokens: &[Token], number: i64, mnemonics: Mnemonics) -> Diagnostic {
    let allowed = match (form.mnemonic.as_str(), mnemonics) {
        ("rst", Mnemonics::Zilog) => "0, 8, 10h, 18h, 20h, 28h, 30h or 38h",
        ("im", _) => "0, 1 or 2",
        ("out", _) => "a register or 0",
        _ => "0 to 7",
    };
    let help = match (form.mnemonic.as_str(), mnemonics, number) {
        ("rst", Mnemonics::Zilog, 1..=7) => {
            Some(format!("Zilog's `rst` takes the address: write `rst {}`", hex(number as u16 * 8, 2)))
        }
        ("rst", Mnemonics::Intel, 8..=56) if number % 8 == 0 => {
            Some(format!("Intel's `rst` takes the number: write `rst {}`", number / 8))
        }
        _ => None,
    };
    Diagnostic::error(span_of(tokens), format!("`{}` takes {allowed} here, not {number}", form.mnemonic))
        .with_optional_help(help)
}

pub(super) fn no_memory_form(span: Span) -> Diagnostic {
    let message = "this instruction cannot read memory at an address, so the brackets would only group";
    Diagnostic::error(span, message)
        .with_help("go through `a` or `(hl)`; if the number itself is meant, remove the brackets")
}

pub(super) fn far_displacement(span: Span, offset: i64) -> Diagnostic {
    Diagnostic::error(span, format!("a displacement goes from -128 to 127, and this is {offset}"))
}

pub(super) fn far_jump(span: Span, distance: i16) -> Diagnostic {
    Diagnostic::error(span, format!("this is {distance} bytes away, too far for a relative jump"))
        .with_note("it reaches from -128 to 127, counted from the next instruction")
        .with_help("use `jp`, or for `djnz` use `dec b` and `jp nz,`")
}

pub(super) fn undefined_hint(name: &str) -> Option<String> {
    let digits = name.strip_suffix(['h', 'H']);
    let is_hex = digits.is_some_and(|digits| digits.len() <= 4 && u16::from_str_radix(digits, 16).is_ok());
    if zilog_register(name).is_some() {
        Some(format!("`{name}` is a register, which cannot be part of an expression"))
    } else {
        is_hex.then(|| format!("a number starts with a digit: write `0{name}`"))
    }
}

/// A program at address 0 that calls 5, where it has no label, has forgotten its origin.
pub(super) fn stray_cpm_call(program: &asmlab_core::Program) -> Option<Diagnostic> {
    const CALL_5: [u8; 3] = [0xcd, 5, 0];
    if program.entry != 0 || program.symbols.iter().any(|label| label.address == 5) {
        return None;
    }
    let mut code = program.placed.iter().filter(|placed| placed.content == Some(asmlab_core::Content::Code));
    let call = code.find(|placed| program.bytes_at(placed.address).starts_with(&CALL_5))?;
    let warning =
        Diagnostic::warning(call.span, "this calls CP/M, but the program starts at 0, on the bare board");
    Some(warning.with_help("start it with `org 100h`, or pass `-m cpm`"))
}
