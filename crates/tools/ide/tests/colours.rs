//! The colours of source text.

use asmlab_ide::{Highlighter, Piece};

#[test]
fn unmarked_comments_and_labels_are_coloured() {
    use Piece::*;
    let pieces = |line: &'static str| -> Vec<(&str, Piece)> {
        let pieces = Highlighter::new(asmlab_registry::named("m68k").unwrap(), line).pieces(line);
        pieces.into_iter().map(|(range, piece)| (&line[range], piece)).collect()
    };
    assert_eq!(pieces("  * move d0"), [("* move d0", Comment)]);
    assert_eq!(pieces("add rts to d0"), [("add", Label), ("rts", Instruction), ("to d0", Comment)]);
    assert_eq!(
        pieces(" move.l #2*3, d0 it's six"),
        [("move.l", Instruction), ("2", Number), ("3", Number), ("d0", Register), ("it's six", Comment)]
    );
    assert_eq!(pieces("x dc.b 'a b'"), [("x", Label), ("dc.b", Directive), ("'a b'", String)]);
}
