//! What the assembler says about mistakes.

use insta::assert_snapshot;

use crate::assembling::{assemble, messages};

#[test]
fn no_mistake_makes_bytes() {
    for (source, explanation) in [
        (" ld a,256", "does not fit in a byte"),
        (" db -129", "does not fit in a byte"),
        (" ld hl,65536", "16 bits"),
        (" dw -32769", "16 bits"),
        (" ld a,(ix+128)", "-128 to 127"),
        (" ld a,(iy-129)", "-128 to 127"),
        (" jr $+130", "too far"),
        (" djnz $-127", "too far"),
        (" bit 8,a", "0 to 7"),
        (" rst 1", "`rst 08h`"),
        (" im 3", "0, 1 or 2"),
        (" out (c),1", "a register or 0"),
        (" out (256),a", "does not fit"),
        (" sbc ix,bc", "only `add`"),
        (" add ix,hl", "no form"),
        (" add ix,iy", "no form"),
        (" ld ixh,iyl", "half of an index"),
        (" ld ixh,(ix+1)", "half of an index"),
        (" ld h,ixl", "half of an index"),
        (" ld (hl),(hl)", "no form"),
        (" ld e,(bc)", "use `ld a,(bc)` and then `ld e,a`"),
        (" ld (de),c", "use `ld a,c` and then `ld (de),a`"),
        (" ld (bc),de", "its two bytes one at a time"),
        (" ld (de),5", "into `a` first"),
        (" ex de,ix", "no form"),
        (" jp (ix+1)", "no form"),
        (" jr po,$", "`jp` tests them all"),
        (" ld a,(hl+1)", "displacement"),
        (" bit 0,(ix),a", "no form"),
        ("x: ld b,(x)", "cannot read memory"),
        (" ld a,b+1", "is a register"),
        (" ld a,ffh", "`0ffh`"),
        (" ld a,1f0", "`1f0h`"),
        (" ld a,'abc'", "one or two bytes"),
        (" db 'a", "never closed"),
        (" db 1,", "expected a value"),
        (" db 1 2", "expected an operator"),
        (" .blok", "`.block`"),
        (".blok 1", "`.block`"),
        (" rett", "`ret`"),
        ("rett 1", "`ret`"),
        (" jmp neg\n ld a,1\n ld b,1\nneg: ret", "no instruction"),
        (" ld a,1\n cp b,5", "no form"),
        (" ld hl,1000*100", "16 bits"),
        (" ld de,hl\n sub a,1", "`--dialect sjasmplus`"),
        (" *= $100\n ld a,1", "expected an instruction"),
        (" device none\n page 1", "needs a device"),
        (" .z80\n if1\n ds 3\n else\n jp 0\n endif", "second pass"),
        (" ld a,1\n ld b,1\n xchg", "`ex de,hl`"),
        (" mvi a,b", "no form"),
        (" mov a,5", "where a register belongs"),
        (" mov m,m", "no form"),
        (" inx h\n push sp", "`psw`"),
        (" inx h\n rst 8", "`rst 1`"),
        ("x equ y\ny equ x\n db x", "not defined|circle"),
        ("x: nop\nx: nop", "defined twice"),
        ("Ab: nop\naB: jp ab", "not defined"),
        (" ds -1", "negative"),
        (" org 0ffffh\n ld a,1", "does not fit"),
        (" nop\n org 0\n nop", "fill address 0x0000"),
        (" ld a,1/0", "division by zero"),
        (" if 1", "never closed"),
        (" endif", "no `if`"),
        (".block", "never closed"),
        (".endblock", "no `.block`"),
        ("m macro", "never closed"),
        ("m macro x\n endm\n m 1,2", "takes 1 argument"),
        ("m macro\n m\n endm\n m", "nested more than"),
        (" assert 1 > 2, \"too big\"", "too big"),
        (" incbin \"three.bin\",4", "3 bytes"),
    ] {
        let assembly = assemble(source);
        let message = messages(&assembly);
        assert!(
            assembly.has_errors() && explanation.split('|').any(|part| message.contains(part)),
            "{source}\n{message}"
        );
    }
}

#[test]
fn doubtful_lines_are_warned_of() {
    for (source, explanation) in [
        ("rett", "taken for a label"),
        (" ld a,1\n ld b,1\nxchg", "taken for a label"),
        ("b equ 1", "also a register"),
        (" cp (5)", "would only group"),
        (" device none\n db \"\\q\"", "starts no escape"),
        (" ld de,hl", "read as sjasmplus's"),
    ] {
        let assembly = assemble(source);
        assert!(
            !assembly.has_errors() && messages(&assembly).contains(explanation),
            "{source}\n{}",
            messages(&assembly)
        );
    }
}

#[test]
fn every_mistake_is_reported_once_and_in_order() {
    let source = "\
.macro  put char
        ld      a, char
.endm
        .block
inner:  put     300
        .endblock
        jp      inner
        ld      de, hl
        djzn    $
        jr      far
        ds      200
far:    db      1
";
    assert_snapshot!(messages(&assemble(source)));
}
