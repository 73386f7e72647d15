//! Every instruction, once: its two spellings, its encoding and what it does.
//!
//! In a spelling, `n` is a byte, `nn` a word, `to` the target of a jump and `near` that of a relative one.
//! A letter in braces is a [`Field`] of the opcode. The forms with `ix` and `iy` follow from those with `hl`.
//! Where two rows claim an opcode, or spell two opcodes alike, the earlier one counts.

use super::Page::{self, Bits, Extended, Main};

pub(crate) struct Row {
    pub(crate) page: Page,
    pub(crate) opcode: u8,
    pub(crate) zilog: &'static str,
    /// Empty if the 8080 lacks the instruction.
    pub(crate) intel: &'static str,
    pub(crate) help: &'static str,
}

/// Some bits of an opcode, and how each of their values is spelled.
pub(crate) struct Field {
    pub(crate) mark: &'static str,
    pub(crate) shift: u8,
    pub(crate) zilog: &'static [&'static str],
    pub(crate) intel: &'static [&'static str],
}

const REGISTERS: &[&str] = &["b", "c", "d", "e", "h", "l", "(hl)", "a"];
pub(crate) const INTEL_REGISTERS: &[&str] = &["b", "c", "d", "e", "h", "l", "m", "a"];
const CONDITIONS: &[&str] = &["nz", "z", "nc", "c", "po", "pe", "p", "m"];
const DIGITS: &[&str] = &["0", "1", "2", "3", "4", "5", "6", "7"];

#[rustfmt::skip]
pub(crate) const FIELDS: &[Field] = &[
    Field { mark: "{r}", shift: 3, zilog: REGISTERS, intel: INTEL_REGISTERS },
    Field { mark: "{s}", shift: 0, zilog: REGISTERS, intel: INTEL_REGISTERS },
    Field { mark: "{p}", shift: 4, zilog: &["bc", "de", "hl", "sp"], intel: &["b", "d", "h", "sp"] },
    Field { mark: "{q}", shift: 4, zilog: &["bc", "de", "hl", "af"], intel: &["b", "d", "h", "psw"] },
    Field { mark: "{i}", shift: 4, zilog: &["(bc)", "(de)"], intel: &["b", "d"] },
    Field { mark: "{c}", shift: 3, zilog: CONDITIONS, intel: CONDITIONS },
    Field { mark: "{j}", shift: 3, zilog: &["nz", "z", "nc", "c"], intel: &[] },
    Field { mark: "{b}", shift: 3, zilog: DIGITS, intel: &[] },
    Field { mark: "{t}", shift: 3, zilog: &["0", "8", "16", "24", "32", "40", "48", "56"], intel: DIGITS },
    Field { mark: "{m}", shift: 3, zilog: &["0", "0", "1", "2", "0", "0", "1", "2"], intel: &[] },
    // Bits that the processor does not look at.
    Field { mark: "{x}", shift: 3, zilog: &[""; 8], intel: &[] },
];

const fn row(page: Page, opcode: u8, zilog: &'static str, intel: &'static str, help: &'static str) -> Row {
    Row { page, opcode, zilog, intel, help }
}

#[rustfmt::skip]
pub(crate) static ROWS: &[Row] = &[
    row(Main, 0x00, "nop",         "nop",         "do nothing"),
    row(Main, 0x76, "halt",        "hlt",         "wait for an interrupt"),
    row(Main, 0xf3, "di",          "di",          "disable interrupts"),
    row(Main, 0xfb, "ei",          "ei",          "enable interrupts after the next instruction"),

    row(Main, 0x40, "ld {r},{s}",  "mov {r},{s}", "copy a byte"),
    row(Main, 0x06, "ld {r},n",    "mvi {r},n",   "load a constant byte"),
    row(Main, 0x0a, "ld a,{i}",    "ldax {i}",    "load A from where a pair points"),
    row(Main, 0x02, "ld {i},a",    "stax {i}",    "store A where a pair points"),
    row(Main, 0x3a, "ld a,(nn)",   "lda nn",      "load A from an address"),
    row(Main, 0x32, "ld (nn),a",   "sta nn",      "store A at an address"),
    row(Main, 0x01, "ld {p},nn",   "lxi {p},nn",  "load a constant word"),
    row(Main, 0x2a, "ld hl,(nn)",  "lhld nn",     "load a word from an address"),
    row(Main, 0x22, "ld (nn),hl",  "shld nn",     "store a word at an address"),
    row(Main, 0xf9, "ld sp,hl",    "sphl",        "set the stack pointer"),
    row(Main, 0xc5, "push {q}",    "push {q}",    "put a pair on the stack"),
    row(Main, 0xc1, "pop {q}",     "pop {q}",     "take a pair off the stack"),
    row(Main, 0xeb, "ex de,hl",    "xchg",        "exchange DE and HL"),
    row(Main, 0xe3, "ex (sp),hl",  "xthl",        "exchange a pair with the top of the stack"),
    row(Main, 0x08, "ex af,af'",   "",            "exchange AF with its shadow"),
    row(Main, 0xd9, "exx",         "",            "exchange BC, DE and HL with their shadows"),

    row(Main, 0x80, "add a,{s}",   "add {s}",     "add to A"),
    row(Main, 0x88, "adc a,{s}",   "adc {s}",     "add to A, with the carry"),
    row(Main, 0x90, "sub {s}",     "sub {s}",     "subtract from A"),
    row(Main, 0x98, "sbc a,{s}",   "sbb {s}",     "subtract from A, with the carry"),
    row(Main, 0xa0, "and {s}",     "ana {s}",     "AND into A"),
    row(Main, 0xa8, "xor {s}",     "xra {s}",     "exclusive-OR into A"),
    row(Main, 0xb0, "or {s}",      "ora {s}",     "OR into A"),
    row(Main, 0xb8, "cp {s}",      "cmp {s}",     "compare with A"),
    row(Main, 0xc6, "add a,n",     "adi n",       "add a constant to A"),
    row(Main, 0xce, "adc a,n",     "aci n",       "add a constant to A, with the carry"),
    row(Main, 0xd6, "sub n",       "sui n",       "subtract a constant from A"),
    row(Main, 0xde, "sbc a,n",     "sbi n",       "subtract a constant from A, with the carry"),
    row(Main, 0xe6, "and n",       "ani n",       "AND a constant into A"),
    row(Main, 0xee, "xor n",       "xri n",       "exclusive-OR a constant into A"),
    row(Main, 0xf6, "or n",        "ori n",       "OR a constant into A"),
    row(Main, 0xfe, "cp n",        "cpi n",       "compare a constant with A"),
    row(Main, 0x04, "inc {r}",     "inr {r}",     "add 1 to a byte"),
    row(Main, 0x05, "dec {r}",     "dcr {r}",     "subtract 1 from a byte"),
    row(Main, 0x03, "inc {p}",     "inx {p}",     "add 1 to a pair, leaving the flags"),
    row(Main, 0x0b, "dec {p}",     "dcx {p}",     "subtract 1 from a pair, leaving the flags"),
    row(Main, 0x09, "add hl,{p}",  "dad {p}",     "add a pair"),
    row(Main, 0x27, "daa",         "daa",         "adjust A after decimal arithmetic"),
    row(Main, 0x2f, "cpl",         "cma",         "invert A"),
    row(Main, 0x37, "scf",         "stc",         "set the carry"),
    row(Main, 0x3f, "ccf",         "cmc",         "invert the carry"),
    row(Main, 0x07, "rlca",        "rlc",         "rotate A left"),
    row(Main, 0x0f, "rrca",        "rrc",         "rotate A right"),
    row(Main, 0x17, "rla",         "ral",         "rotate A left through the carry"),
    row(Main, 0x1f, "rra",         "rar",         "rotate A right through the carry"),

    row(Main, 0xc3, "jp to",       "jmp to",      "jump"),
    row(Main, 0xc2, "jp {c},to",   "j{c} to",     "jump if the condition holds"),
    row(Main, 0xe9, "jp (hl)",     "pchl",        "jump to the address in a pair"),
    row(Main, 0x18, "jr near",     "",            "jump nearby"),
    row(Main, 0x20, "jr {j},near", "",            "jump nearby if the condition holds"),
    row(Main, 0x10, "djnz near",   "",            "subtract 1 from B, and jump nearby unless that leaves 0"),
    row(Main, 0xcd, "call to",     "call to",     "call a subroutine"),
    row(Main, 0xc4, "call {c},to", "c{c} to",     "call a subroutine if the condition holds"),
    row(Main, 0xc9, "ret",         "ret",         "return"),
    row(Main, 0xc0, "ret {c}",     "r{c}",        "return if the condition holds"),
    row(Main, 0xc7, "rst {t}",     "rst {t}",     "call one of the eight restart addresses"),
    row(Main, 0xdb, "in a,(n)",    "in n",        "read a port into A"),
    row(Main, 0xd3, "out (n),a",   "out n",       "write A to a port"),

    row(Bits, 0x00, "rlc {s}",     "", "rotate left"),
    row(Bits, 0x08, "rrc {s}",     "", "rotate right"),
    row(Bits, 0x10, "rl {s}",      "", "rotate left through the carry"),
    row(Bits, 0x18, "rr {s}",      "", "rotate right through the carry"),
    row(Bits, 0x20, "sla {s}",     "", "shift left"),
    row(Bits, 0x28, "sra {s}",     "", "shift right, keeping the sign"),
    row(Bits, 0x30, "sll {s}",     "", "shift left, and set bit 0 (undocumented)"),
    row(Bits, 0x38, "srl {s}",     "", "shift right"),
    row(Bits, 0x40, "bit {b},{s}", "", "set Z if a bit is 0"),
    row(Bits, 0x80, "res {b},{s}", "", "clear a bit"),
    row(Bits, 0xc0, "set {b},{s}", "", "set a bit"),

    row(Extended, 0x70, "in f,(c)",    "", "read port BC for the flags alone (undocumented)"),
    row(Extended, 0x71, "out (c),0",   "", "write 0 to port BC (undocumented)"),
    row(Extended, 0x40, "in {r},(c)",  "", "read port BC"),
    row(Extended, 0x41, "out (c),{r}", "", "write to port BC"),
    row(Extended, 0x42, "sbc hl,{p}",  "", "subtract a pair from HL, with the carry"),
    row(Extended, 0x4a, "adc hl,{p}",  "", "add a pair to HL, with the carry"),
    row(Extended, 0x43, "ld (nn),{p}", "", "store a word at an address"),
    row(Extended, 0x4b, "ld {p},(nn)", "", "load a word from an address"),
    row(Extended, 0x44, "neg{x}",      "", "negate A"),
    row(Extended, 0x4d, "reti",        "", "return from an interrupt"),
    row(Extended, 0x45, "retn{x}",     "", "return from a non-maskable interrupt"),
    row(Extended, 0x46, "im {m}",      "", "choose the interrupt mode"),
    row(Extended, 0x47, "ld i,a",      "", "set the interrupt page"),
    row(Extended, 0x4f, "ld r,a",      "", "set the refresh counter"),
    row(Extended, 0x57, "ld a,i",      "", "read the interrupt page"),
    row(Extended, 0x5f, "ld a,r",      "", "read the refresh counter"),
    row(Extended, 0x67, "rrd",         "", "rotate the digits of (HL) right through A"),
    row(Extended, 0x6f, "rld",         "", "rotate the digits of (HL) left through A"),
    row(Extended, 0xa0, "ldi",         "", "copy (HL) to (DE), step up, and count BC down"),
    row(Extended, 0xa8, "ldd",         "", "copy (HL) to (DE), step down, and count BC down"),
    row(Extended, 0xb0, "ldir",        "", "copy BC bytes from HL to DE, upwards"),
    row(Extended, 0xb8, "lddr",        "", "copy BC bytes from HL to DE, downwards"),
    row(Extended, 0xa1, "cpi",         "", "compare (HL) with A, step up, and count BC down"),
    row(Extended, 0xa9, "cpd",         "", "compare (HL) with A, step down, and count BC down"),
    row(Extended, 0xb1, "cpir",        "", "search BC bytes from HL for A, upwards"),
    row(Extended, 0xb9, "cpdr",        "", "search BC bytes from HL for A, downwards"),
    row(Extended, 0xa2, "ini",         "", "read port BC into (HL), step up, and count B down"),
    row(Extended, 0xaa, "ind",         "", "read port BC into (HL), step down, and count B down"),
    row(Extended, 0xb2, "inir",        "", "read B bytes from port C to HL, upwards"),
    row(Extended, 0xba, "indr",        "", "read B bytes from port C to HL, downwards"),
    row(Extended, 0xa3, "outi",        "", "count B down, write (HL) to port BC, and step up"),
    row(Extended, 0xab, "outd",        "", "count B down, write (HL) to port BC, and step down"),
    row(Extended, 0xb3, "otir",        "", "write B bytes from HL to port C, upwards"),
    row(Extended, 0xbb, "otdr",        "", "write B bytes from HL to port C, downwards"),
];

/// The documented opcode that the 8080 takes `opcode` for.
pub(crate) const fn documented_on_8080(opcode: u8) -> u8 {
    match opcode {
        _ if opcode & 0xc7 == 0 => 0x00,
        0xcb => 0xc3,
        0xd9 => 0xc9,
        0xdd | 0xed | 0xfd => 0xcd,
        _ => opcode,
    }
}
