//! What to say about mistakes.

use asmlab_asm::{Assembler, Cursor, Kind, Token, span_of};
use asmlab_core::text::{either, quoted};
use asmlab_core::{Diagnostic, Sorting, Span};

use super::keywords::{Directive, Keyword, register};
use super::lines::Line;
use super::operands::Written;
use super::statement::Statement;
use crate::isa::{EncodeError, Form, Modes, Op, Operand, Size, Slot};

/// What other assemblers and processors have, and what does the job here.
const ELSEWHERE: &[(&[&str], &str)] = &[
    (&["mov", "ld", "mv"], "the 68000 has `MOVE source,destination`"),
    (&["xor"], "the 68000 calls it `EOR`"),
    (&["mul", "div"], "add `S` for signed numbers or `U` for unsigned ones, as in `MULS`"),
    (&["call"], "call a subroutine with `BSR` or `JSR`"),
    (&["ret", "return"], "a subroutine returns with `RTS`"),
    (&["push", "pop"], "push with `MOVE.L D0,-(SP)`, and pop with `MOVE.L (SP)+,D0`"),
    (&["inc", "dec"], "write `ADDQ #1,...` or `SUBQ #1,...`"),
    (&["halt", "hlt"], "stop the simulator with `SIMHALT`"),
    (&["even", "align", "cnop"], "`DS.W 0` moves to an even address"),
    (&["db", "dw", "byte", "word", "long", "ascii", "asciz"], "write `DC.B`, `DC.W` or `DC.L`"),
    (&["endif"], "`IF` ends with `ENDI`, and `IFEQ` and its kin with `ENDC`"),
    (
        &["extb", "movec", "moves", "rtd", "bkpt", "divsl", "divul"],
        "only later processors than the 68000 have it",
    ),
];

pub(super) fn no_operation(cursor: &Cursor) -> Diagnostic {
    let error = cursor.expected("an instruction or a directive");
    match cursor.peek() {
        Some(Token { text: "#" | "/", .. }) => error.with_help("a comment starts with `;` or `*`"),
        Some(token) if token.kind == Kind::Number => {
            error.with_help("a label starts with a letter, `_` or `.`")
        }
        _ => error,
    }
}

pub(super) fn unknown_operation(asm: &Assembler, statement: &Statement) -> Diagnostic {
    let similar = |word: &str| {
        let stem = word.split('.').find(|part| !part.is_empty()).unwrap_or_default().to_ascii_lowercase();
        let foreign = ELSEWHERE.iter().find(|(words, _)| words.contains(&stem.as_str()));
        let sizeless = stem.strip_suffix(['b', 'w', 'l']);
        let sized = sizeless.filter(|name| name.len() > 2 && Keyword::named(name).is_some());
        let known = Keyword::names().map(|name| name as &str).chain(asm.macro_names());
        (foreign.map(|(_, help)| (*help).to_owned()))
            .or_else(|| sized.map(|name| format!("did you mean `{name}.{}`?", &stem[name.len()..])))
            .or_else(|| asm.did_you_mean(&stem, known))
    };
    let unknown = |word: Token| {
        Diagnostic::error(word.span, format!("{} is no instruction, directive or macro", quoted(word.text)))
    };
    let name = statement.name;
    let is_operand =
        register(name.text).is_some() || statement.rest.peek().is_some_and(|next| next.text == ",");
    if let Some(label) = statement.label.filter(|label| label.in_margin && is_operand) {
        return unknown(label).with_optional_help(similar(label.text));
    }
    let defines_it = |line: &str| {
        matches!(Line::of(line).keyword, Some(Keyword::Directive(Directive::Macro)))
            && line.split([' ', '\t', ':']).next().is_some_and(|first| first.eq_ignore_ascii_case(name.text))
    };
    let next = statement.rest.peek().map(|next| Keyword::named(next.text));
    let may_be_label = statement.label.is_none() && statement.suffix.is_none() && !matches!(next, Some(None));
    let label_help = || "a label starts in the first column, or ends in a colon".to_owned();
    let help = if !asm.has_errors() && asm.open_text().is_some_and(|text| text.lines().any(defines_it)) {
        Some("a macro must be defined above its first use".to_owned())
    } else if may_be_label && next.is_some() {
        Some(label_help())
    } else {
        similar(name.text).or_else(|| may_be_label.then(label_help))
    };
    unknown(name).with_optional_help(help)
}

pub(super) fn no_comma(operand: &[Token], cursor: &Cursor) -> Diagnostic {
    match cursor.peek() {
        Some(next) if next.text != "*" => cursor.expected("`,`"),
        _ => Diagnostic::error(span_of(operand), "a comma and a second operand must follow this one"),
    }
}

pub(super) fn no_value(cursor: &Cursor) -> Diagnostic {
    let error = cursor.expected("a number or a label");
    match cursor.peek() {
        Some(Token { text: "#", .. }) => error.with_help("`#` belongs only before an instruction's operand"),
        Some(Token { text: "[", .. }) => error.with_help("the 68000 has round brackets, as in `(A0)`"),
        Some(Token { text: "$", .. }) => {
            error.with_help("hexadecimal is `$1F` or `#$1F`; the current address is `*`")
        }
        Some(token) if token.kind == Kind::Unclosed => {
            Diagnostic::error(token.span, "this string is never closed")
                .with_help("end it with a quote on the same line; a quote inside it is written twice")
        }
        _ => error,
    }
}

pub(super) fn register_as_value(register: Token) -> Diagnostic {
    let message = format!("{} is a register, which cannot be part of an expression", quoted(register.text));
    Diagnostic::error(register.span, message)
        .with_help("to add to an address register, write `4(A0)`; only `MOVEM` takes a list of registers")
}

pub(super) fn number_hint(text: &str) -> Option<String> {
    let lower = text.to_ascii_lowercase();
    let is_hex = |digits: &&str| !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    if let Some(bits) = lower.strip_prefix("0b").filter(|bits| bits.bytes().all(|bit| b"01".contains(&bit))) {
        return Some(format!("binary is written `%{bits}`"));
    }
    let digits = lower.strip_prefix("0x").or(lower.strip_suffix('h')).or(Some(&lower)).filter(is_hex)?;
    Some(format!("hexadecimal is written `${}`", digits.to_ascii_uppercase()))
}

pub(super) fn undefined_hint(name: &str) -> Option<String> {
    matches!(name.as_bytes(), [b'd' | b'D' | b'a' | b'A', b'8' | b'9' | b'O' | b'o'])
        .then(|| "the registers are D0 to D7 and A0 to A7".to_owned())
}

pub(super) fn wrong_count(statement: &Statement, forms: &[Form], problem: &str) -> Diagnostic {
    let error = Diagnostic::error(statement.span(), format!("{} {problem}", quoted(statement.name.text)));
    error.with_help(format!("write {}", any_of(forms.iter().map(Form::notation))))
}

/// Why none of the `variants` of an instruction takes these operands at this size.
pub(super) fn no_form(
    statement: &Statement,
    variants: &[&[Form]],
    size: Option<Size>,
    written: &[Written],
) -> Diagnostic {
    let name = quoted(statement.name.text);
    let operands: Vec<Operand> = written.iter().map(|written| written.operand).collect();
    let forms = || variants.iter().copied().flatten();
    let has_address_register = operands.iter().any(|operand| matches!(operand, Operand::Address(_)));

    if let Some(size) = size.filter(|_| forms().any(|form| form.accepts(None, &operands))) {
        let letter = size.letter();
        let fits = |&other: &Size| forms().any(|form| form.accepts(Some(other), &operands));
        let sizes = [Size::Byte, Size::Word, Size::Long].into_iter().filter(fits);
        let sizes = any_of(sizes.map(|size| format!(".{}", size.letter())));
        let error = Diagnostic::error(statement.span(), format!("{name} cannot be `.{letter}` here"));
        let error = match size == Size::Byte && has_address_register {
            true => error.with_note("an address register is never read or written as a byte"),
            false => error,
        };
        let help = if sizes.is_empty() { "leave out the size".to_owned() } else { format!("write {sizes}") };
        return error.with_help(help);
    }

    // The culprit is the first operand that no form takes, given those before it.
    let takes = |form: &&Form, count: usize| {
        let mut pairs = form.slots.iter().zip(&operands).take(count);
        form.slots.len() == operands.len() && pairs.all(|(slot, operand)| slot.accepts(Size::Word, operand))
    };
    let culprit = (0..operands.len()).find(|&index| !forms().any(|form| takes(&form, index + 1)));
    let Some(index) = culprit.filter(|&index| forms().any(|form| takes(&form, index))) else {
        return wrong_count(statement, variants[0], "does not take these operands");
    };
    let mut modes: Vec<&str> = Vec::new();
    for form in forms().filter(|form| takes(form, index)) {
        match form.slots[index] {
            Slot::Ea(allowed) => modes.extend(allowed.notations()),
            Slot::Destination => modes.extend(Modes::DATA_ALTERABLE.notations()),
            slot => modes.push(slot.notation()),
        }
    }
    modes.order_by_key(|mode| (Modes::NOTATIONS.iter().position(|known| known == mode).unwrap_or(12), *mode));
    modes.dedup();
    let place = match (operands.len(), index) {
        (1, _) => "its operand",
        (_, 0) => "its first operand",
        _ => "its destination",
    };
    let message = format!("{name} cannot have {} as {place}", kind_of(operands[index]));
    Diagnostic::error(written[index].span, message)
        .with_note(format!("here it takes {}", any_of(modes.into_iter().map(str::to_owned))))
        .with_optional_help(mode_hint(&variants[0][0], &operands, index).map(str::to_owned))
}

fn mode_hint(form: &Form, operands: &[Operand], index: usize) -> Option<&'static str> {
    use Operand::*;
    let wants_number = form.slots.get(index).is_some_and(|slot| slot.accepts(Size::Word, &Immediate(0)));
    Some(match (form.op, operands[index], index) {
        (_, AbsoluteShort(_) | AbsoluteLong(_), _) if wants_number => {
            "a number needs `#`; without it, it is an address"
        }
        (Op::Lea | Op::Pea | Op::Jmp | Op::Jsr | Op::Branch | Op::Bsr, Immediate(_), _) => {
            "leave out the `#`"
        }
        (Op::Jmp | Op::Jsr | Op::Lea | Op::Pea, Address(_), 0) => {
            "put the register in brackets, as in `(A0)`"
        }
        (Op::Clr, Address(_), _) => "`SUBA.L A0,A0` clears an address register",
        (Op::Tst, Address(_), _) => "`CMPA.W #0,A0` tests an address register",
        (Op::StoreMultiple, ..) => "save with `MOVEM.L D0-D3,-(SP)`, and restore with `MOVEM.L (SP)+,D0-D3`",
        (_, Immediate(_), 1) => "the source comes first, and the destination second",
        (_, PcDisplaced(_) | PcIndexed(..), _) => "an address relative to the PC can only be read",
        (Op::Addi | Op::Subi | Op::Cmp | Op::AndToRegister | Op::OrToRegister | Op::Eor, ..) => {
            "move one of the values to a data register first"
        }
        _ => return None,
    })
}

fn kind_of(operand: Operand) -> &'static str {
    match operand {
        Operand::Data(_) => "a data register",
        Operand::Address(_) => "an address register",
        Operand::Indirect(_) => "`(An)`",
        Operand::PostIncrement(_) => "`(An)+`",
        Operand::PreDecrement(_) => "`-(An)`",
        Operand::Displaced(..) => "`d(An)`",
        Operand::Indexed(..) => "`d(An,Xn)`",
        Operand::AbsoluteShort(_) | Operand::AbsoluteLong(_) => "an address",
        Operand::PcDisplaced(_) => "`d(PC)`",
        Operand::PcIndexed(..) => "`d(PC,Xn)`",
        Operand::Immediate(_) => "a number",
        Operand::Registers(_) => "a list of registers",
        Operand::Field { .. } => "a bit field",
        Operand::Ccr => "`CCR`",
        Operand::Sr => "`SR`",
        Operand::Usp => "`USP`",
    }
}

pub(super) fn out_of_range(form: &Form, span: Span, error: &EncodeError) -> Diagnostic {
    let EncodeError { what, value, range, .. } = error;
    let slot = form.slots[error.operand];
    if (slot, *value) == (Slot::ShortBranch, 0) {
        return Diagnostic::error(span, "a short branch cannot go to the next instruction")
            .with_help("leave out the `.S`");
    }
    let help = match (slot, form.op) {
        (Slot::ShortBranch, _) => Some("leave out the `.S`"),
        (Slot::Branch, _) => Some("`JMP` and `JSR` reach any address"),
        (Slot::Quick, Op::ShiftRegister) => (*value > 8).then_some("put a larger count in a data register"),
        (Slot::Quick | Slot::SignedByte, _) => Some("leave out the `Q`"),
        _ if matches!(*what, "byte" | "word") => Some("a larger number needs a larger size, such as `.L`"),
        _ => None,
    };
    let (low, high) = (range.start(), range.end());
    Diagnostic::error(span, format!("{value} is out of range: this {what} goes from {low} to {high}"))
        .with_optional_help(help.map(str::to_owned))
}

fn any_of(items: impl Iterator<Item = String>) -> String {
    either(&Vec::from_iter(items.map(|item| format!("`{item}`"))))
}
