//! Arguments, faults, includes, and what the tools learn about a program.

use asmlab_core::{AssembleOptions, Likeness, MemoryLoader, RawFile, Target};
use asmlab_lisp::GCC;

use crate::support::{assemble_with, compiled, rendered, run, run_with};

#[test]
fn arguments_are_checked_against_the_type_of_main() {
    let with = |source, arguments: &[&str]| run_with(compiled(source), arguments, None).map(|ran| ran.text);
    let source = "(define (main xs way) (pair (sort < xs) (opposite way)))";
    assert_eq!(with(source, &["[3, 1]", "1"]).unwrap(), "(pair (list 1 3) Left)");
    let refusal = |arguments| with(source, arguments).unwrap_err();
    assert_eq!(refusal(&[]), "the program takes 2 arguments after `--`, but is given 0");
    assert_eq!(refusal(&["(3, 1)", "1"]), "argument 1 of `main` must be of type `(List Int)`, but is (3, 1)");
    assert_eq!(refusal(&["[]", "4"]), "argument 2 of `main` must be of type `Direction`, but is 4");
    for source in
        ["(define (main f) (f 1))", "(define (main a) (array-ref a 0))", "(define (main a) (= a a))"]
    {
        assert!(with(source, &["(1, 1, 0, 0)"]).is_err(), "{source}");
    }
}

#[test]
fn a_fault_names_its_line_and_the_calls_under_way() {
    let source = "(define (down n)\n  (if (= n 0)\n    (error \"rock bottom\")\n    (+ 1 (down (- n 1)))))\n(- (down 3))";
    let expected = "fault at 3: rock bottom\ncalled from test.lisp:4, 3 times over\ncalled from test.lisp:5";
    assert_eq!(run(source).text, expected);
    assert_eq!(
        run("(define zero 0)\n(print 1)\n(/ 1 zero)").text,
        "1\nfault at 3: division by zero (DivByZero)"
    );
    assert!(
        run("(define xs '(1))\n(print 1)\n(+ 1 (list-ref xs 5))")
            .text
            .starts_with("1\nfault at 3: the index")
    );
}

#[test]
fn a_file_is_included_once_even_in_a_cycle() {
    let source = "(include \"a.lisp\") (include \"b.lisp\") (+ a b)";
    let files = [
        ("a.lisp", "\u{feff}(include \"b.lisp\")\r\n(print 1)\r\n(define a (* b 2))\r\n"),
        ("b.lisp", "(include \"a.lisp\") (include \"test.lisp\") (define b 14)"),
        ("test.lisp", source),
    ];
    assert_eq!(run_with(assemble_with(source, &files).program, &[], None).unwrap().text, "1\n42");
    assert!(
        rendered(&assemble_with(source, &[files[0], ("b.lisp", "\n(define b #t)")])).contains("a.lisp:3:14")
    );
}

#[test]
fn symbols_and_references_name_the_source() {
    let program =
        compiled("(define (odd n) (or (= n 1) (odd (- n 2))))\n(define (unused) (unused))\n(odd 5)");
    assert_eq!(Vec::from_iter(program.symbols.iter().map(|symbol| &*symbol.name)), ["odd"]);
    assert_eq!(program.sources.line_of(program.placed_at(program.symbol("odd").unwrap()).unwrap().span), 1);
    let on_last_line =
        program.references.iter().find(|&(&from, _)| program.sources.place(from) == "test.lisp:3");
    assert_eq!(on_last_line.unwrap().1.range(), 9..12);
}

#[test]
fn the_plain_syntax_runs_alike() {
    let text = GCC
        .abilities()
        .own_formats
        .unwrap()
        .write(&compiled("(let ((c (ref 1))) (set-ref! c 2) (sort < (list 3 (deref c))))"), "plain")
        .unwrap();
    let options = AssembleOptions { strict: true, ..AssembleOptions::default() };
    let assembly = GCC.assemble(&[RawFile::new("plain.gcc", text)], &MemoryLoader::default(), &options);
    assert_eq!(rendered(&assembly), "");
    assert_eq!(run_with(assembly.program, &[], None).unwrap().text, "(2, (3, 0))");
}

#[test]
fn a_source_is_recognised_without_its_extension() {
    assert_eq!(GCC.recognise_source("; sums\n\n  (+ 1 2)"), Likeness::Unmistakable);
    assert_eq!(GCC.recognise_source("; (sums)\nlw a0, (a1)"), Likeness::None);
}
