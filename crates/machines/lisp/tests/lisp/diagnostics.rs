//! Mistakes, and what is said about them.

use crate::support::{assemble_with, check_rows, rendered};

/// A result is `MARKED TEXT: MESSAGE`, then any help after ` ~ `, with ` | ` between diagnostics.
fn check_errors(table: &str) {
    check_rows(table, |source| {
        let assembly = assemble_with(source, &[]);
        let lines = assembly.diagnostics.iter().map(|it| {
            let help = it.help.as_ref().map(|help| format!(" ~ {help}")).unwrap_or_default();
            format!("{}: {}{help}", assembly.program.sources.text(it.span().unwrap()), it.message)
        });
        lines.collect::<Vec<_>>().join(" | ")
    });
}

#[test]
fn all_the_mistakes_of_a_file_come_with_their_lines() {
    let source = "(define (area w h) (* w h))\n(define (f n) (if (> n 0) (area n #t) '()))\n(lenght (f 1))\n";
    let expected = "\
error: expected `Int`, found `Bool`
 --> test.lisp:2:35
  |
2 | (define (f n) (if (> n 0) (area n #t) '()))
  |                                   ^^ argument 2 of `area`
error: expected `Int`, found `(List a)`
 --> test.lisp:2:39
  |
2 | (define (f n) (if (> n 0) (area n #t) '()))
  |                           ----------- ^^^
  |                           |
  |                           this branch is `Int`
error: `lenght` is not defined
 --> test.lisp:3:2
  |
3 | (lenght (f 1))
  |  ^^^^^^
  |
  = help: did you mean `length`?
";
    assert_eq!(rendered(&assemble_with(source, &[])), expected);
}

#[test]
fn syntax() {
    check_errors(
        r#"(+ 1 (f 2) => (: no `)` closes this bracket
        (+ 1)) => ): this `)` has nothing to close
        (let ([x 1)) x) => ): expected `]`, found `)`
        (error "oh) => ": this text has no closing `"`
        #| 1 => #: this comment has no `|#` to end it
        (list ') => ': nothing follows this quote
        1.5 => 1.5: `1.5` is not an integer ~ numbers are whole, from -2147483648 to 2147483647; a name starts with no digit
        (if #t) => (if #t): this `if` has the wrong shape ~ write `(if test then else)`
        (let (x 1) x) => (let (x 1) x): this `let` has the wrong shape ~ write `(let ((pattern value) ...) body)`
        (lambda (x) (define y x)) => (lambda (x) (define y x)): this has no expression to give its value ~ end the body with one
        (+ 1 (define x 2)) => (define x 2): a definition cannot stand where a value is needed ~ use `let`
        (begin (define-alias A Int) 1) => (define-alias A Int): `define-alias` belongs at the top level of a file
        (print "hi") => "hi": text is not a value ~ only `error` and `include` take text
        (define x 1) => : the program has nothing to run ~ define `main`, or end the file with an expression
        (include "gone.lisp") => (include "gone.lisp"): cannot include `gone.lisp`: there is no such file"#,
    );
}

#[test]
fn names() {
    check_errors(
        "(cons 1 nil) => nil: `nil` is not defined ~ the empty list is `'()`
        (lamda (x) x) => lamda: `lamda` is not defined ~ did you mean `lambda`?
        (fold and #t '()) => and: `and` is not a value ~ write `(and test ...)`
        (%cast 1) => %cast: `%cast` is not defined ~ did you mean `last`?
        (define x 1) (define x 2) x => x: `x` is defined twice
        (lambda (a a) a) => a: `a` is defined twice
        (set! car cdr) => car: `car` is not a variable of this program ~ `define` your own, which hides it
        (match Up (Rigth 1) (_ 2)) => Rigth: `Rigth` is not a constructor ~ did you mean `Right`?
        (match None ((Some) 1) (_ 2)) => (Some): `Some` has 1 field, but the pattern has 0 ~ write `(Some _)`
        (match 1 ((or 1 n) n)) => (or 1 n): an `or` pattern cannot bind names ~ write a clause for each
        (define a (f)) (define (f) a) a => a: the value of `a` depends on itself ~ only functions can be recursive; a cycle of values needs a `ref` that is set later
        (letrec ((xs (cons 1 xs))) xs) => xs: the value of `xs` depends on itself ~ only functions can be recursive; a cycle of values needs a `ref` that is set later
        (1 : int) => int: the type `int` is not defined ~ did you mean `Int`?
        ('() : List) => List: `List` takes 1 type, but is given 0
        (define-type T (Leaf a)) 1 => a: the type `a` is not defined ~ a type's parameters follow its name, as in `(Name a)`
        (define-type T leaf) 1 => leaf: the name of a constructor starts with a capital letter
        (define-alias A (List A)) 1 => A: the alias `A` stands for itself ~ only `define-type` and `define-record` make recursive types",
    );
}

#[test]
fn types() {
    check_errors(
        "(if 1 2 3) => 1: expected `Bool`, found `Int` ~ a number is no test: compare it, as in `(!= n 0)`
        (cons 1 2) => 2: expected `(List Int)`, found `Int` ~ `cons` adds to a list; `pair` joins any two values
        (cons 1 ()) => (): expected `(List Int)`, found `Unit` ~ the empty list is `'()`, and `()` is the value of `Unit`
        (list 1 2 Up) => Up: expected `Int`, found `Direction` ~ `ordinal` gives its number
        (+ (ref 1) 1) => (ref 1): expected `Int`, found `(Ref Int)` ~ `deref` reads a cell
        (abs 1 2) => (abs 1 2): `abs` takes 1 argument, but is given 2
        (Some) => (Some): `Some` takes 1 argument, but is given 0
        (None) => (None): `None` is not a function ~ write it without brackets
        (1 2) => 1: this is not a function ~ brackets make a call; a list is written `(list 1 2)` or `'(1 2)`
        (map + '(1)) => +: expected `(-> a b)`, found `(-> Int Int Int)` ~ the two functions take different numbers of arguments
        (begin (reverse '(1)) 2) => (reverse '(1)): expected `Unit`, found `(List Int)` ~ use it, or write `(ignore ...)`
        (if #t 1) => 1: expected `Unit`, found `Int` ~ with no `else` there is no value: add one, or use `ignore`
        (lambda (x) (cons x x)) => x: expected `(List a)`, found `a` ~ look for swapped arguments; recursive data needs `define-type`
        (define (f x) : Bool (tuple x x x)) 1 => (tuple x x x): expected `Bool`, found `(Tuple a a a)`
        (match 1 (#t 1) (_ 2)) => #t: expected `Int`, found `Bool`
        (let next ((i 0)) (next #t)) => #t: expected `Int`, found `Bool`",
    );
}

#[test]
fn what_would_be_a_tag_fault_is_refused() {
    check_errors(
        "(member? (list abs) '()) => abs: values of type `(-> Int Int)` cannot be compared
        (define-record R (a Int) (b (Ref Int))) (member? (R 1 (ref 2)) '()) => (R 1 (ref 2)): values of type `R` cannot be compared
        (ordinal '(1)) => '(1): expected an integer, a boolean or an enumeration, found `(List Int)` ~ `=` and `ordinal` take nothing else: use `equal?`, `match` or `null?`
        (define cell (ref '())) (set-ref! cell '(1)) (fst (car (deref cell))) => cell: expected `(Ref (List (Pair a b)))`, found `(Ref (List Int))`
        (define xs '()) (set! xs '(1)) (fst (car xs)) => xs: expected `(List (Pair a b))`, found `(List Int)`
        (define (f x) x) (set! f abs) (f '()) => '(): expected `Int`, found `(List a)`
        (define cell (ref '())) (define (put x) (set-ref! cell x)) (put '(1)) (put '(())) => (): expected `Int`, found `(List a)`
        (lambda (f) (let ((g f)) (pair (g 1) (g ())))) => (): expected `Int`, found `Unit`",
    );
}

#[test]
fn coverage() {
    check_errors(
        "(match Up (Up 1) ((or Right Left) 2)) => Up: no clause fits `Down` ~ add a clause for it, or end with `(_ ...)`
        (match 5 (0 1) (1 2) (n #:when #t n)) => 5: no clause fits `2` ~ add a clause for it, or end with `(_ ...)`
        (lambda (p) (match p ((pair None _) 1) ((pair _ '()) 2))) => p: no clause fits `(pair (Some _) (cons _ _))` ~ add a clause for it, or end with `(_ ...)`
        (lambda (x) (match x ('() 1) ((cons #t _) 2) ((list _) 3))) => x: no clause fits `(cons #f (cons _ _))` ~ add a clause for it, or end with `(_ ...)`
        (let (((cons x _) '(1))) x) => (cons x _): this pattern does not fit `'()` ~ use `match`, with a clause for that value
        (match #t (#t 1) (#f 2) (_ 3)) => _: the clauses before this one leave it nothing to fit",
    );
}

#[test]
fn a_player_has_the_contests_type() {
    check_errors(
        "(define (main world) 1) => main: `main` must take the world and the ghosts' programs
        (define (main world ghosts) (abs world) ) => world: the first parameter of `main` must be a `World` | (abs world): `main` must return a pair of a state and a step function
        (define (main w g) (pair 0 (lambda (s w) (pair s 1)))) => 1: the step function's move must be a `Direction`, such as `Up`
        (define (f s w) (if s (pair s 7) (pair s 8))) (define (main w g) (let ((x #t)) (pair x f))) => 7: the step function's move must be a `Direction`, such as `Up`
        (define-type Direction N) (define (main w g) (pair 0 (lambda (s w) (pair s N)))) => N: the step function's move must be a `Direction`, such as `Up` ~ a type of yours hides the library's of the same name: rename yours, or use the library's
        (define c (ref 0)) (define x (set-ref! c 1)) (deref c) => x: nothing uses this, so its effect would never happen ~ write the expression alone, with no `define`
        (define (main w g) (pair 0 (lambda (s) (pair s Up)))) => (lambda (s) (pair s Up)): the step function must take a state and the world
        (define (main w g) (pair 0 (lambda (s w) Up))) => Up: the step function must return a pair of a state and a direction
        (define (main w g) (pair 0 (lambda (s w) (pair #t Up)))) => #t: the step function must return a state of the type that it takes",
    );
}
