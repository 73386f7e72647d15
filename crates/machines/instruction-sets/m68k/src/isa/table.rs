//! The table of forms.

use super::Sizing::{LongAt, Only, Unsized, Usual};
use super::Slot::*;
use super::{CONDITIONS, Form, Modes as M, Size, Sizing, Slot};

/// What the processor does for a form. It finds the operands and any variant in the first word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Op {
    Move, MoveToCcr, MoveToSr, MoveFromSr, MoveUsp, Movea, Moveq, StoreMultiple, LoadMultiple, Movep, Lea,
    Pea, Exg, Swap, Ext, Clr, Link, Unlk, AddToRegister, AddToMemory, Adda, Addi, Addq, Addx,
    SubFromRegister, SubFromMemory, Suba, Subi, Subq, Subx, Neg, Negx, Cmp, Cmpa, Cmpi, Cmpm, Tst, Mulu,
    Muls, Divu, Divs, Abcd, Sbcd, Nbcd, AndToRegister, AndToMemory, Andi, LogicOnStatus, OrToRegister,
    OrToMemory, Ori, Eor, Eori, Not, Tas, Branch, Bsr, Jmp, Jsr, Rts, Rtr, Rte, Trap, Trapv, Chk, Illegal,
    Nop, Reset, Stop, BitField, ShiftRegister, ShiftMemory, Bit, Dbcc, Scc,
}

const B: Sizing = Only(Size::Byte);
const W: Sizing = Only(Size::Word);
const L: Sizing = Only(Size::Long);

const ANY: Slot = Ea(M::ALL);
const VALUE: Slot = Ea(M::DATA);
const WRITTEN: Slot = Ea(M::DATA_ALTERABLE);
const MEMORY: Slot = Ea(M::MEMORY_ALTERABLE);

/// A mnemonic, its bits, its sizes, its operands, what it does and its help.
type Row<'a> = (&'a str, u16, Sizing, &'static [Slot], Op, &'a str);

#[rustfmt::skip]
const ROWS: &[Row] = &[
    ("move", 0x0000, Sizing::Move, &[ANY, Destination], Op::Move, "Copy a value, and set N and Z by it"),
    ("move", 0x44c0, W, &[VALUE, Ccr], Op::MoveToCcr, "Set the condition codes from the low byte of a word"),
    ("move", 0x46c0, W, &[VALUE, Sr], Op::MoveToSr, "Set the status register (supervisor only)"),
    ("move", 0x40c0, W, &[Sr, WRITTEN], Op::MoveFromSr, "Copy the status register"),
    ("move", 0x4e60, L, &[Address(0), Usp], Op::MoveUsp, "Set the user's stack pointer (supervisor only)"),
    ("move", 0x4e68, L, &[Usp, Address(0)], Op::MoveUsp, "Copy the user's stack pointer (supervisor only)"),
    ("movea", 0x3040, W, &[ANY, Address(9)], Op::Movea,
        "Copy to an address register, extending the sign; no flag changes"),
    ("movea", 0x2040, L, &[ANY, Address(9)], Op::Movea, "Copy to an address register; no flag changes"),
    ("moveq", 0x7000, L, &[SignedByte, Data(9)], Op::Moveq, "Set a whole data register to a small number"),
    ("movem", 0x4880, LongAt(6), &[Registers, Ea(M::STORE_MULTIPLE)], Op::StoreMultiple,
        "Store a list of registers, such as D0-D3/A0"),
    ("movem", 0x4c80, LongAt(6), &[Ea(M::LOAD_MULTIPLE), Registers], Op::LoadMultiple,
        "Load a list of registers, extending the sign of words"),
    ("movep", 0x0188, LongAt(6), &[Data(9), Displaced], Op::Movep, "Store a register in every second byte"),
    ("movep", 0x0108, LongAt(6), &[Displaced, Data(9)], Op::Movep, "Load a register from every second byte"),
    ("lea", 0x41c0, L, &[Ea(M::CONTROL), Address(9)], Op::Lea, "Load an address itself, not what is there"),
    ("pea", 0x4840, L, &[Ea(M::CONTROL)], Op::Pea, "Push an address"),
    ("exg", 0xc140, L, &[Data(9), Data(0)], Op::Exg, "Exchange two registers"),
    ("exg", 0xc148, L, &[Address(9), Address(0)], Op::Exg, "Exchange two registers"),
    ("exg", 0xc188, L, &[Data(9), Address(0)], Op::Exg, "Exchange two registers"),
    ("swap", 0x4840, W, &[Data(0)], Op::Swap, "Exchange the halves of a register"),
    ("ext", 0x4880, LongAt(6), &[Data(0)], Op::Ext,
        "Extend the sign of a byte to a word, or of a word to a long word"),
    ("clr", 0x4200, Usual, &[WRITTEN], Op::Clr, "Set to zero"),
    ("link", 0x4e50, Unsized, &[Address(0), FrameSize], Op::Link, "Push An, copy SP to it, and add n to SP"),
    ("unlk", 0x4e58, Unsized, &[Address(0)], Op::Unlk, "Copy An to SP and pop An, undoing link"),
    ("add", 0xd000, Usual, &[ANY, Data(9)], Op::AddToRegister, "Add to a data register"),
    ("add", 0xd100, Usual, &[Data(9), MEMORY], Op::AddToMemory, "Add a data register to memory"),
    ("adda", 0xd0c0, LongAt(8), &[ANY, Address(9)], Op::Adda,
        "Add to a whole address register; no flag changes"),
    ("addi", 0x0600, Usual, &[Immediate, WRITTEN], Op::Addi, "Add a number"),
    ("addq", 0x5000, Usual, &[Quick, Ea(M::ALTERABLE)], Op::Addq, "Add a small number"),
    ("addx", 0xd100, Usual, &[Data(0), Data(9)], Op::Addx, "Add with the X flag; Z is only ever cleared"),
    ("addx", 0xd108, Usual, &[PreDecrement(0), PreDecrement(9)], Op::Addx,
        "Add with the X flag; Z is only ever cleared"),
    ("sub", 0x9000, Usual, &[ANY, Data(9)], Op::SubFromRegister, "Subtract from a data register"),
    ("sub", 0x9100, Usual, &[Data(9), MEMORY], Op::SubFromMemory, "Subtract a data register from memory"),
    ("suba", 0x90c0, LongAt(8), &[ANY, Address(9)], Op::Suba,
        "Subtract from a whole address register; no flag changes"),
    ("subi", 0x0400, Usual, &[Immediate, WRITTEN], Op::Subi, "Subtract a number"),
    ("subq", 0x5100, Usual, &[Quick, Ea(M::ALTERABLE)], Op::Subq, "Subtract a small number"),
    ("subx", 0x9100, Usual, &[Data(0), Data(9)], Op::Subx,
        "Subtract with the X flag; Z is only ever cleared"),
    ("subx", 0x9108, Usual, &[PreDecrement(0), PreDecrement(9)], Op::Subx,
        "Subtract with the X flag; Z is only ever cleared"),
    ("neg", 0x4400, Usual, &[WRITTEN], Op::Neg, "Subtract from zero"),
    ("negx", 0x4000, Usual, &[WRITTEN], Op::Negx, "Subtract from zero with the X flag"),
    ("cmp", 0xb000, Usual, &[ANY, Data(9)], Op::Cmp, "Set the flags by the second operand minus the first"),
    ("cmpa", 0xb0c0, LongAt(8), &[ANY, Address(9)], Op::Cmpa,
        "Set the flags by a whole address register minus a value"),
    ("cmpi", 0x0c00, Usual, &[Immediate, WRITTEN], Op::Cmpi,
        "Set the flags by the second operand minus a number"),
    ("cmpm", 0xb108, Usual, &[PostIncrement(0), PostIncrement(9)], Op::Cmpm,
        "Set the flags by the second operand minus the first"),
    ("tst", 0x4a00, Usual, &[WRITTEN], Op::Tst, "Set N and Z by a value"),
    ("mulu", 0xc0c0, W, &[VALUE, Data(9)], Op::Mulu, "Multiply two unsigned words into a long word"),
    ("muls", 0xc1c0, W, &[VALUE, Data(9)], Op::Muls, "Multiply two signed words into a long word"),
    ("divu", 0x80c0, W, &[VALUE, Data(9)], Op::Divu,
        "Divide all of Dn, unsigned: quotient in the low word, remainder in the high"),
    ("divs", 0x81c0, W, &[VALUE, Data(9)], Op::Divs,
        "Divide all of Dn, signed: quotient in the low word, remainder in the high"),
    ("abcd", 0xc100, B, &[Data(0), Data(9)], Op::Abcd, "Add two decimal digits with the X flag"),
    ("abcd", 0xc108, B, &[PreDecrement(0), PreDecrement(9)], Op::Abcd,
        "Add two decimal digits with the X flag"),
    ("sbcd", 0x8100, B, &[Data(0), Data(9)], Op::Sbcd, "Subtract two decimal digits with the X flag"),
    ("sbcd", 0x8108, B, &[PreDecrement(0), PreDecrement(9)], Op::Sbcd,
        "Subtract two decimal digits with the X flag"),
    ("nbcd", 0x4800, B, &[WRITTEN], Op::Nbcd, "Subtract two decimal digits and the X flag from zero"),
    ("and", 0xc000, Usual, &[VALUE, Data(9)], Op::AndToRegister, "Keep the bits that are set in both"),
    ("and", 0xc100, Usual, &[Data(9), MEMORY], Op::AndToMemory, "Keep the bits that are set in both"),
    ("andi", 0x0200, Usual, &[Immediate, WRITTEN], Op::Andi, "Keep the bits that are set in a number"),
    ("andi", 0x023c, B, &[Immediate, Ccr], Op::LogicOnStatus, "Clear condition codes"),
    ("andi", 0x027c, W, &[Immediate, Sr], Op::LogicOnStatus,
        "Clear bits of the status register (supervisor only)"),
    ("or", 0x8000, Usual, &[VALUE, Data(9)], Op::OrToRegister, "Set the bits that are set in either"),
    ("or", 0x8100, Usual, &[Data(9), MEMORY], Op::OrToMemory, "Set the bits that are set in either"),
    ("ori", 0x0000, Usual, &[Immediate, WRITTEN], Op::Ori, "Set the bits that are set in a number"),
    ("ori", 0x003c, B, &[Immediate, Ccr], Op::LogicOnStatus, "Set condition codes"),
    ("ori", 0x007c, W, &[Immediate, Sr], Op::LogicOnStatus,
        "Set bits of the status register (supervisor only)"),
    ("eor", 0xb100, Usual, &[Data(9), WRITTEN], Op::Eor, "Invert the bits that are set in a data register"),
    ("eori", 0x0a00, Usual, &[Immediate, WRITTEN], Op::Eori, "Invert the bits that are set in a number"),
    ("eori", 0x0a3c, B, &[Immediate, Ccr], Op::LogicOnStatus, "Invert condition codes"),
    ("eori", 0x0a7c, W, &[Immediate, Sr], Op::LogicOnStatus,
        "Invert bits of the status register (supervisor only)"),
    ("not", 0x4600, Usual, &[WRITTEN], Op::Not, "Invert every bit"),
    ("tas", 0x4ac0, B, &[WRITTEN], Op::Tas, "Set N and Z by a byte, then set its highest bit"),
    ("bra", 0x6000, W, &[Branch], Op::Branch, "Go to a label"),
    ("bra", 0x6000, B, &[ShortBranch], Op::Branch, "Go to a label within 128 bytes"),
    ("bsr", 0x6100, W, &[Branch], Op::Bsr, "Call a subroutine"),
    ("bsr", 0x6100, B, &[ShortBranch], Op::Bsr, "Call a subroutine within 128 bytes"),
    ("jmp", 0x4ec0, Unsized, &[Ea(M::CONTROL)], Op::Jmp, "Go to an address"),
    ("jsr", 0x4e80, Unsized, &[Ea(M::CONTROL)], Op::Jsr, "Call the subroutine at an address"),
    ("rts", 0x4e75, Unsized, &[], Op::Rts, "Return from a subroutine"),
    ("rtr", 0x4e77, Unsized, &[], Op::Rtr, "Pop the condition codes, then return"),
    ("rte", 0x4e73, Unsized, &[], Op::Rte, "Return from an exception (supervisor only)"),
    ("trap", 0x4e40, Unsized, &[Vector], Op::Trap,
        "Raise a trap; #15 runs the simulator's task whose number is in D0"),
    ("trapv", 0x4e76, Unsized, &[], Op::Trapv, "Raise an exception if V is set"),
    ("chk", 0x4180, W, &[VALUE, Data(9)], Op::Chk,
        "Raise an exception unless Dn lies between zero and a bound"),
    ("illegal", 0x4afc, Unsized, &[], Op::Illegal, "Raise the exception for an illegal instruction"),
    ("nop", 0x4e71, Unsized, &[], Op::Nop, "Do nothing"),
    ("reset", 0x4e70, Unsized, &[], Op::Reset, "Reset the devices (supervisor only)"),
    ("stop", 0x4e72, Unsized, &[Immediate], Op::Stop,
        "Set the status register and wait for an interrupt (supervisor only)"),
    ("bftst", 0xe8c0, Unsized, &[Ea(M::FIELD), Field], Op::BitField, "Set N and Z by a bit field (68020)"),
    ("bfextu", 0xe9c0, Unsized, &[Ea(M::FIELD), Field, FieldRegister], Op::BitField,
        "Load a bit field, unsigned (68020)"),
    ("bfchg", 0xeac0, Unsized, &[Ea(M::FIELD_ALTERABLE), Field], Op::BitField,
        "Test a bit field, then invert it (68020)"),
    ("bfexts", 0xebc0, Unsized, &[Ea(M::FIELD), Field, FieldRegister], Op::BitField,
        "Load a bit field, signed (68020)"),
    ("bfclr", 0xecc0, Unsized, &[Ea(M::FIELD_ALTERABLE), Field], Op::BitField,
        "Test a bit field, then clear it (68020)"),
    ("bfffo", 0xedc0, Unsized, &[Ea(M::FIELD), Field, FieldRegister], Op::BitField,
        "Find the offset of the first set bit in a bit field (68020)"),
    ("bfset", 0xeec0, Unsized, &[Ea(M::FIELD_ALTERABLE), Field], Op::BitField,
        "Test a bit field, then set it (68020)"),
    ("bfins", 0xefc0, Unsized, &[FieldRegister, Ea(M::FIELD_ALTERABLE), Field], Op::BitField,
        "Store the low bits of a register in a bit field (68020)"),
];

/// In the order of their codes: the kind, then the direction.
const SHIFTS: [(&str, &str); 8] = [
    ("asr", "Shift right, keeping the sign"),
    ("asl", "Shift left, setting V if the sign ever changes"),
    ("lsr", "Shift right, bringing in zeros"),
    ("lsl", "Shift left, bringing in zeros"),
    ("roxr", "Rotate right through the X flag"),
    ("roxl", "Rotate left through the X flag"),
    ("ror", "Rotate right"),
    ("rol", "Rotate left"),
];

/// In the order of their codes.
const BIT_OPERATIONS: [(&str, &str); 4] = [
    ("btst", "Set Z if a bit is clear"),
    ("bchg", "Set Z if a bit is clear, then invert it"),
    ("bclr", "Set Z if a bit is clear, then clear it"),
    ("bset", "Set Z if a bit is clear, then set it"),
];

pub(super) fn forms() -> Vec<Form> {
    let mut forms = Vec::new();
    let mut add = |(mnemonic, bits, sizing, slots, op, help): Row| {
        forms.push(Form { mnemonic: mnemonic.to_owned(), sizing, slots, bits, op, help: help.to_owned() });
    };
    ROWS.iter().copied().for_each(&mut add);
    for (code, (name, help)) in (0..).zip(SHIFTS) {
        let bits = 0xe000 | (code & 1) << 8 | code >> 1 << 3;
        add((name, bits, Usual, &[Quick, Data(0)], Op::ShiftRegister, help));
        add((name, bits | 0x20, Usual, &[Data(9), Data(0)], Op::ShiftRegister, help));
        add((name, 0xe0c0 | code << 8, W, &[MEMORY], Op::ShiftMemory, &format!("{help}, by one bit")));
    }
    for (code, (name, help)) in (0..).zip(BIT_OPERATIONS) {
        let (by_register, by_number): (&[Slot], &[Slot]) = match code {
            0 => (&[Data(9), Ea(M(M::DATA.0 & !1))], &[BitNumber, Ea(M(M::DATA_IN_PLACE.0 & !1))]),
            _ => (&[Data(9), MEMORY], &[BitNumber, MEMORY]),
        };
        add((name, 0x0100 | code << 6, L, &[Data(9), Data(0)], Op::Bit, help));
        add((name, 0x0800 | code << 6, L, &[BitNumber, Data(0)], Op::Bit, help));
        add((name, 0x0100 | code << 6, B, by_register, Op::Bit, help));
        add((name, 0x0800 | code << 6, B, by_number, Op::Bit, help));
    }
    for (code, (name, when)) in (0..).zip(CONDITIONS) {
        let bits = code << 8;
        let (set, count) = match code {
            0 => ("Set a byte to $FF".to_owned(), "Do nothing".to_owned()),
            1 => ("Set a byte to 0".to_owned(), "Count Dn.w down, and loop unless it is then -1".to_owned()),
            _ => {
                let (name, help) = (format!("b{name}"), format!("Go to a label {when}"));
                add((&name, 0x6000 | bits, W, &[Branch], Op::Branch, &help));
                add((&name, 0x6000 | bits, B, &[ShortBranch], Op::Branch, &help));
                let count = format!("Go on {when}; or else count Dn.w down, and loop unless it is then -1");
                (format!("Set a byte to $FF {when}, or else to 0"), count)
            }
        };
        add((&format!("s{name}"), 0x50c0 | bits, B, &[WRITTEN], Op::Scc, &set));
        add((&format!("db{name}"), 0x50c8 | bits, W, &[Data(0), Branch], Op::Dbcc, &count));
    }
    forms
}
