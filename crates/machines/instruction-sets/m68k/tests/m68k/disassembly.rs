//! The table, the disassembler and the timings of listings.

use asmlab_m68k::disasm::{disassemble, timing};
use asmlab_m68k::isa::{decode, encode, form_of, forms, forms_of, instruction_help};

use crate::processor::{START, code};

fn bytes_of(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_be_bytes()).collect()
}

#[test]
fn every_first_word_decodes_and_encodes_to_itself() {
    let mut own = 0;
    for word in 0..=u16::MAX {
        // The later words have no bit that any instruction ignores.
        let words = [word, 0x0012, 0x0024, 0x0006, 0x0018];
        let Some(instruction) = decode(&bytes_of(&words), START) else {
            assert!(form_of(word).is_none());
            continue;
        };
        let (form, size, operands) = (instruction.form, instruction.size, &instruction.operands);
        assert!(form.accepts(size, operands), "{word:04x}");
        assert_eq!(encode(form, size, operands, START), (words[..instruction.length / 2].into(), None));
        own += usize::from(!form.is_bit_field());
    }
    // The chip's 45,815, and `illegal`.
    assert_eq!(own, 45_816);
}

#[test]
fn the_text_of_every_first_word_assembles_to_the_same_bytes() {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut bytes, mut lines) = (Vec::new(), Vec::new());
    for word in (0..=u16::MAX).filter(|&word| form_of(word).is_some() || word % 251 == 0) {
        let mut later = || random.u16(..) & [0xffff, 0xf8ff, 0xff, 7, 0][random.usize(..5)];
        let own = bytes_of(&[word, later(), later(), later(), later()]);
        let decoded = disassemble(&own, START + bytes.len() as u32);
        lines.push((bytes.len()..bytes.len() + decoded.size, decoded.text_with(|_| None)));
        bytes.extend(&own[..decoded.size]);
    }
    assert!(lines.iter().filter(|(_, text)| text.starts_with("dc.")).count() < lines.len() / 10);
    let again = code(&lines.iter().map(|(_, text)| text.as_str()).collect::<Vec<_>>().join("\n"));
    for (range, text) in lines {
        assert_eq!(again[range.clone()], bytes[range], "{text}");
    }
}

#[test]
fn instructions_read_as_people_write_them() {
    let cases: &[(&[u16], &str)] = &[
        (&[0x48e7, 0xf1c2], "movem.l d0-d3/d7/a0-a1/a6,-(sp)"),
        (&[0x3230, 0x98fe], "move.w -2(a0,a1.l),d1"),
        (&[0x43fa, 0x0010], "lea $1012(pc),a1"),
        (&[0x51c8, 0xfffe], "dbra d0,$1000"),
        (&[0x66fe], "bne.s $1000"),
        (&[0x203c, 0, 1], "move.l #1.l,d0"),
        (&[0x4e4f], "trap #15"),
        (&[0xffff, 0xffff], "simhalt"),
        (&[0xd07c, 0x0100], "dc.w $d07c,$0100"),
        (&[0x4eb9, 0], "dc.w $4eb9"),
    ];
    for (words, text) in cases {
        assert_eq!(disassemble(&bytes_of(words), START).text_with(|_| None), *text);
    }
    assert_eq!(disassemble(&[0x4e], START).text, "dc.b $4e");
}

#[test]
fn a_jump_has_a_target_only_where_a_label_keeps_its_size() {
    let target = |statement| disassemble(&code(statement), START).target;
    assert_eq!(["bsr $2000", "jsr $2000.l", "jmp $800.w"].map(target), [0x2000, 0x2000, 0x800].map(Some));
    assert_eq!(["jsr $2000.w", "jmp $800.l", "jmp (a0)"].map(target), [None; 3]);
}

#[test]
fn timings_are_those_of_the_users_manual() {
    #[rustfmt::skip]
    let cases = [
        ("move.w d0,d1", "4"), ("move.b (a0)+,-(a1)", "12"), ("move.l 1(a0,d0),$12345.l", "34"),
        ("move.l #$12345,d0", "12"), ("moveq #1,d0", "4"), ("lea 1(a0,d0),a1", "12"), ("pea $12345", "20"),
        ("add.l d0,d1", "8"), ("add.l (a0),d1", "14"), ("add.w d0,-(a0)", "14"), ("adda.w d0,a0", "8"),
        ("addi.l #99,(a0)", "28"), ("addq.l #1,a0", "8"), ("cmp.l d0,d1", "6"), ("cmpi.l #9,d0", "14"),
        ("cmpm.l (a0)+,(a1)+", "20"), ("addx.l -(a0),-(a1)", "30"), ("abcd d0,d1", "6"), ("clr.l (a0)", "20"),
        ("mulu d0,d1", "38-70"), ("muls (a0),d1", "42-74"), ("mulu #7,d1", "48"), ("divu d0,d1", "76-136"),
        ("lsl.l #3,d0", "14"), ("asr.w d1,d0", "6+2n"), ("rol (a0)", "12"), ("bclr d1,d0", "8-10"),
        ("bset #20,d0", "12"), ("btst #1,(a0)", "12"), ("seq d0", "4/6"), ("st (a0)", "12"),
        ("tas (a0)", "14"),
        ("bra.s *", "10"), ("bgt.s *", "10/8"), ("blt.w *", "10/12"), ("bsr.w *+5", "18"),
        ("dbra d0,*", "10/14"), ("dbeq d0,*", "10/12/14"), ("jmp 1(a0,d0)", "14"), ("jsr $12345", "20"),
        ("rts", "16"), ("rte", "20"), ("link a6,#-4", "16"), ("unlk a6", "12"), ("exg d0,a0", "6"),
        ("movem.l d0-d2,-(sp)", "32"), ("movem.w (sp)+,d0-d2", "24"), ("movep.l d0,1(a0)", "24"),
        ("move d0,sr", "12"), ("andi #1,ccr", "20"), ("chk d0,d1", "10"), ("trap #0", "34"),
        ("trapv", "4/34"), ("reset", "132"), ("stop #0", "4"),
    ];
    for (statement, cycles) in cases {
        assert_eq!(timing(&code(statement)).as_deref(), Some(cycles), "{statement}");
    }
    assert_eq!(timing(&code("trap #15")), None);
}

#[test]
fn help_knows_every_mnemonic_and_alias() {
    assert!(forms().iter().all(|form| forms_of(&form.mnemonic).contains(form)));
    let notations =
        |word| instruction_help(word).into_iter().map(|(notation, _)| notation).collect::<Vec<_>>();
    assert_eq!(notations("ADD.L"), ["add.b/w/l <ea>,Dn", "add.b/w/l Dn,<ea>"]);
    assert_eq!(notations("bhs"), ["bhs.w label", "bhs.s label"]);
    assert_eq!(notations("dbra"), ["dbra.w Dn,label"]);
    assert!(notations("addiu").is_empty());
}
