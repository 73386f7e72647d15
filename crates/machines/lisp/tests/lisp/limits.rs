//! Very deep, long or intricate programs, on less stack than a browser gives.

use crate::support::{assemble_with, run_with};

/// The value, or the first error.
fn outcome(source: String) -> String {
    let compile = move || {
        let assembly = assemble_with(&source, &[]);
        match assembly.diagnostics.iter().find(|it| it.is_error()) {
            Some(error) => error.message.clone(),
            None => run_with(assembly.program, &[], None).unwrap().text,
        }
    };
    std::thread::Builder::new().stack_size(768 << 10).spawn(compile).unwrap().join().unwrap()
}

fn each(count: usize, text: impl Fn(usize) -> String) -> String {
    (1..=count).map(text).collect()
}

#[test]
fn nesting_works_up_to_its_limit() {
    for (before, after) in [
        ("(abs ", ")"),
        ("(let next ((n (deref c))) (set-ref! c n) ", ")"),
        ("(let next (((pair n m) (pair 1 1))) (when (> n 1) (ignore (next (pair 1 1)))) ", ")"),
        (
            "(match (deref c) (0 0) (n #:when (> n 0) (define (f) (if (> n 1) (f) n)) (set-ref! c (f)) ",
            ") (_ 0))",
        ),
    ] {
        let nested = |depth| format!("(define c (ref 1)) {}1{}", before.repeat(depth), after.repeat(depth));
        let deepest = if before.starts_with("(match") { 47 } else { 95 };
        assert_eq!(outcome(nested(deepest)), "1");
        assert_eq!(outcome(nested(5000)), "forms are nested more than 100 deep");
    }
    assert_eq!(outcome("'".repeat(5000)), "forms are nested more than 100 deep");
}

#[test]
fn long_programs_are_not_deep() {
    const LENGTH: usize = 3000;
    let with_cell = |source: String| outcome(format!("(define c (ref 1)) {source}"));
    let functions = each(LENGTH, |n| format!("(define (f{} x) (f{n} (+ x (deref c))))", n - 1));
    assert_eq!(with_cell(format!("{functions} (define (f{LENGTH} x) x) (f0 0)")), "3000");
    assert_eq!(with_cell(format!("(let* ((x 0) {}) x)", "(x (+ x (deref c)))".repeat(LENGTH))), "3000");
    assert_eq!(with_cell(format!("(+ {})", "(deref c)".repeat(LENGTH))), "3000");
    assert_eq!(with_cell(format!("(length '({}))", "1 ".repeat(LENGTH))), "3000");
    assert_eq!(with_cell(format!("(and {})", "(= (deref c) 1)".repeat(LENGTH))), "#t");
    assert_eq!(with_cell(format!("(match (deref c) {} (_ 7))", each(500, |n| format!("(-{n} {n})")))), "7");
}

#[test]
fn exponential_programs_end() {
    let doubling = each(20, |n| format!("(define (f{n} x) (f{0} (f{0} x)))", n - 1));
    let too_large = "the type of this expression is too large";
    assert_eq!(outcome(format!("(define (f0 x) (pair x x)) {doubling} 1")), too_large);
    assert_eq!(outcome(format!("(define (f0 x) (list x)) {doubling} 1")), too_large);
    assert_eq!(outcome(format!("(define (f0 x) (+ x 1)) {doubling} (f20 0)")), "1048576");
    let aliases = each(40, |n| format!("(define-alias A{n} (Pair A{0} A{0}))", n - 1));
    assert_eq!(outcome(format!("(define-alias A0 Int) {aliases} 1")), "this type is too large");
    let omega = "(define-type T (T (-> T Int))) (define (call t) (match t ((T f) (f t))))";
    assert_eq!(outcome(format!("{omega} (if (deref (ref #t)) 1 (call (T call)))")), "1");
    let shared = "(define-type T Leaf (Node T T)) (fold (lambda (_ t) (Node t t)) Leaf (range 0 500000))";
    assert!(outcome(shared.to_owned()).ends_with('…'));
}

#[test]
fn large_patterns_and_floods_of_errors_are_cut_short() {
    assert_eq!(
        outcome(format!("(lambda ((list {})) 1)", "_ ".repeat(200))),
        "this pattern has more than 128 parts"
    );
    let record = format!("(define-record R {})", each(100, |n| format!("(f{n} Int)")));
    let copies = format!("{record} (lambda (r) (list {}))", "(r-with-f100 r 0)".repeat(300));
    assert_eq!(outcome(copies), "the program needs more than the machine's 1048576 instructions");
    let diagnostics = assemble_with(&format!("(list {})", "nothing ".repeat(500)), &[]).diagnostics;
    assert_eq!(
        (diagnostics.len(), &*diagnostics[100].message),
        (101, "only 100 of the 500 errors are shown")
    );
}
