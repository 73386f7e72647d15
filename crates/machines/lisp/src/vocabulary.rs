//! The names that the compiler itself defines, each with its usage and what it does.

use crate::tree::Builtin::{self, Compare};
use crate::tree::Comparison;
use crate::types::{CONS, Constructor, FALSE, PAIR, TRUE};

pub(crate) const SPECIAL_FORMS: &[(&str, &str)] = &[
    ("(define (name parameter ...) body)", "Defines a function, or with `(define name value)` a variable"),
    ("(define-type Name Constant (Constructor Type ...) ...)", "Defines a type with several forms"),
    ("(define-record Name (field Type) ...)", "Defines a type with named fields"),
    ("(define-alias Name Type)", "Gives a type another name"),
    ("(include \"file.lisp\")", "Reads another file, once"),
    ("(lambda (parameter ...) body)", "A function"),
    ("(let ((pattern value) ...) body)", "Binds names; with a name before the bindings, a loop"),
    ("(let* ((pattern value) ...) body)", "Binds names, each of which the later values can see"),
    ("(letrec ((name value) ...) body)", "Binds names that all the values can see"),
    ("(do ((name start next) ...) (test result ...) statement ...)", "Repeats until the test holds"),
    ("(if test then else)", "Chooses between two expressions"),
    ("(cond (test body) ... (else body))", "The body of the first test that holds"),
    ("(when test body)", "Runs the body if the test holds"),
    ("(unless test body)", "Runs the body if the test fails"),
    ("(begin body)", "Runs expressions in order, and gives the last one's value"),
    ("(and test ...)", "Whether all hold; stops at the first that fails"),
    ("(or test ...)", "Whether any holds; stops at the first that does"),
    ("(match value (pattern body) ...)", "The body of the first pattern that fits"),
    ("(set! name value)", "Changes a variable"),
    ("(error \"text\")", "A fault with that message"),
];

pub(crate) const BUILTINS: &[(&str, &str, Builtin)] = &[
    ("(+ n ...)", "The sum", Builtin::Add),
    ("(- n ...)", "The first less the others, or the negative of a single one", Builtin::Subtract),
    ("(* n ...)", "The product", Builtin::Multiply),
    ("(/ n d)", "The quotient, rounded down", Builtin::Divide),
    ("(= a b ...)", "Whether integers, booleans or enumerations are equal", Compare(Comparison::Equal)),
    ("(!= a b)", "Whether integers, booleans or enumerations differ", Compare(Comparison::Unequal)),
    ("(< a b ...)", "Whether each is less than the next", Compare(Comparison::Less)),
    ("(<= a b ...)", "Whether each is at most the next", Compare(Comparison::AtMost)),
    ("(> a b ...)", "Whether each is greater than the next", Compare(Comparison::Greater)),
    ("(>= a b ...)", "Whether each is at least the next", Compare(Comparison::AtLeast)),
    ("(not test)", "Whether the test fails", Builtin::Not),
    ("(ordinal e)", "An enumeration's or a boolean's number, from 0", Builtin::Ordinal),
    ("(cons x list)", "A list with one more element in front", Builtin::Construct(CONS)),
    ("(list x ...)", "A list of these elements", Builtin::List),
    ("(pair a b)", "A pair", Builtin::Construct(PAIR)),
    ("(tuple a b ...)", "Pairs nested to the right", Builtin::Tuple),
    ("(ref x)", "A new mutable cell", Builtin::Ref),
    ("(deref cell)", "What a cell holds", Builtin::Deref),
    ("(set-ref! cell x)", "Changes what a cell holds", Builtin::SetRef),
    ("(print x)", "Prints a value", Builtin::Print),
];

pub(crate) const BOOLEANS: [(&str, Constructor); 2] = [("#t", TRUE), ("#f", FALSE)];

/// What to say to those who use the names of other Lisps.
const FOREIGN_NAMES: &[(&str, &str)] = &[
    ("nil null empty", "the empty list is `'()`"),
    ("true false #true #false", "the booleans are `#t` and `#f`"),
    ("eq? eqv? ==", "`=` compares integers, booleans and enumerations, and `equal?` the rest"),
    ("defun defn def", "write `(define (name parameter ...) body)`"),
    ("fn fun λ", "write `(lambda (parameter ...) body)`"),
    ("display write newline", "`print` prints a value on a line"),
    ("first head rest tail", "a list has a `car` and a `cdr`, and a pair a `fst` and a `snd`"),
    ("mod %", "write `modulo`"),
    ("case", "write `match`, with `(or p ...)` for several constants"),
    ("foldl reduce", "write `fold`"),
    ("set-car! set-cdr! box", "pairs never change; `ref` makes a mutable cell"),
    ("vector make-vector vector-ref", "the library has arrays: `make-array`, `array-ref` and `array-set`"),
    ("else", "`else` starts the last clause of a `cond`"),
    (".", "write `(pair a b)` or `(cons x list)`; a function has a fixed number of parameters"),
];

/// The name with which a usage starts.
pub(crate) fn name_in(usage: &str) -> &str {
    usage.trim_start_matches('(').split([' ', ')']).next().unwrap_or(usage)
}

pub(crate) fn special_form_usage(name: &str) -> Option<&'static str> {
    SPECIAL_FORMS.iter().map(|&(usage, _)| usage).find(|usage| name_in(usage) == name)
}

pub(crate) fn advice_on_foreign(name: &str) -> Option<String> {
    let (_, advice) = FOREIGN_NAMES.iter().find(|(names, _)| names.split(' ').any(|known| known == name))?;
    Some((*advice).to_owned())
}
