//! Every function of the library.

use asmlab_core::Target;
use asmlab_lisp::GCC;

use crate::support::check_values;

const BASICS: &str = "
    (list (abs -3) (abs 3) (min 1 2) (min 2 1) (max 1 2) (max 2 1)) => (list 3 3 1 1 2 2)
    (list (modulo -7 2) (modulo 7 -2) (quotient -7 2) (quotient -1 2) (quotient -6 2) (remainder -7 2)) => (list 1 -1 -3 0 -3 -1)
    (list (zero? 0) (zero? 1) (positive? 0) (positive? 1) (negative? 0) (negative? -1)) => (list #t #f #f #t #f #t)
    (list (even? -4) (even? 3) (odd? -3) (odd? 0)) => (list #t #f #t #f)
    (list (bitwise-and 12 10) (bitwise-and -4 7) (bitwise-and -6 -3) (bitwise-ior 12 -16) (bitwise-xor 12 10) (bitwise-not 5)) => (list 8 4 -8 -4 6 -6)
    (list (bitwise-xor #x7fffffff -2) (bitwise-and -2147483648 -1) (bitwise-ior -2147483648 2147483647)) => (list -2147483647 -2147483648 -1)
    (list (arithmetic-shift 3 4) (arithmetic-shift -7 -1) (arithmetic-shift 1 31) (arithmetic-shift 1 999999999) (arithmetic-shift -1 -99)) => (list 48 -4 -2147483648 0 -1)
    (list (equal? '(1 2) '(1 2)) (equal? '(1) '(1 0)) (equal? (Some 0) None) (equal? None (Some 0)) (equal? 3 4) (equal? Up Up)) => (list #t #f #f #f #f #t)
    (pair (member? (pair 1 2) (list (pair 2 1) (pair 1 2))) (assoc (pair 1 2) (list (pair (pair 1 3) 4) (pair (pair 1 2) 5)))) => (pair #t (Some 5))
    (tuple (fst (pair 1 2)) (snd (pair 1 2)) (identity 3) (ignore 4)) => (tuple 1 2 3 ())
    (tuple (some? None) (some? (Some 0)) (or-else None 1) (or-else (Some 0) 1)) => (tuple #f #t 1 0)
    (let ((cell (ref 20))) (update-ref! cell (lambda (n) (+ n 1))) (deref cell)) => 21";

const LISTS: &str = "
    (define xs '(1 2 3)) (list (car xs) (cadr xs) (caddr xs) (last xs) (length xs) (list-ref xs 1) (sum xs)) => (list 1 2 3 3 3 2 6)
    (define xs '(1 2 3)) (list (cdr xs) (cddr xs) (take 2 xs) (take 9 xs) (drop 2 xs) (drop 9 xs)) => (list (list 2 3) (list 3) (list 1 2) (list 1 2 3) (list 3) '())
    (list (null? '()) (null? '(1))) => (list #t #f)
    (list (range 2 5) (range 5 2) (make-list 2 7) (reverse '(1 2))) => (list (list 2 3 4) '() (list 7 7) (list 2 1))
    (list (append '(1) '(2 3)) (concat '((1) () (2 3))) (append-map (lambda (n) (list n n)) '(1 2))) => (list (list 1 2 3) (list 1 2 3) (list 1 1 2 2))
    (zip '(1 2 3) '(#t #f)) => (list (pair 1 #t) (pair 2 #f))
    (pair (sort < '()) (sort (lambda (a b) (< (/ a 10) (/ b 10))) '(31 12 30 11 25 13))) => (pair '() (list 12 11 13 25 31 30))
    (list (map abs '(-1 2)) (map-indexed - '(5 5)) (filter odd? '(1 2 3))) => (list (list 1 2) (list -5 -4) (list 1 3))
    (filter-map (lambda (n) (if (odd? n) (Some (* n n)) None)) '(1 2 3)) => (list 1 9)
    (for-each (lambda (n) (print (+ n 0))) '(1 2)) => 1 | 2 | ()
    (list (fold cons '(0) '(1 2)) (fold-right cons '(0) '(1 2))) => (list (list 2 1 0) (list 1 2 0))
    (list (any? odd? '(2 3)) (any? odd? '(2)) (all? odd? '(1 2)) (all? odd? '()) (member? 2 '(1 2)) (member? 3 '(1))) => (list #t #f #f #t #t #f)
    (list (find odd? '(2 3 5)) (find odd? '()) (assoc Up (zip directions '(7 8))) (assoc 1 (zip '(0) '(0)))) => (list (Some 3) None (Some 7) None)
    (list (count odd? '(1 2 3)) (min-by abs '(3 -1 1)) (max-by abs '(1 -3 3))) => (list 2 -1 -3)
    (car '()) => fault at 1: `car` of an empty list
    (cddr '(1)) => fault at 1: `cdr` of an empty list
    (abs (+ (last '()) 1)) => fault at 1: `last` of an empty list
    (list-ref '(1) -1) => fault at 1: the index of `list-ref` is out of range
    (min-by abs '()) => fault at 1: an empty list has no least or greatest element";

const COLLECTIONS: &str = "
    (define (drain h) (match (heap-pop h) (None '()) ((Some (pair x rest)) (cons x (drain rest)))))
    (define (same? xs ys) (and (= (length xs) (length ys)) (all? (lambda ((pair x y)) (= x y)) (zip xs ys))))
    (define xs (map (lambda (n) (modulo (* n n 37) 101)) (range 0 300)))
    (same? (drain (fold (lambda (x h) (heap-insert h x)) (make-heap <) xs)) (sort < xs)) => #t
    (list (heap-empty? (make-heap <)) (heap-empty? (heap-insert (make-heap <) 1))) => (list #t #f)
    (define keys (map (lambda (n) (modulo (* n 37) 101)) (range 0 101)))
    (define full (fold (lambda (k d) (dict-set d k (* k k))) (make-dict <) keys))
    (define few (fold (lambda (k d) (if (= (modulo k 40) 1) d (dict-remove d k))) full keys))
    (tuple (dict-count full) (dict-ref full 9) (dict-ref full 101) (dict-has? few 2) (dict-has? few 1) (dict->list (dict-set (dict-remove few 2) 41 0))) => (tuple 101 (Some 81) None #f #t (list (pair 1 1) (pair 41 0) (pair 81 6561)))
    (define (drain q) (match (queue-pop q) (None '()) ((Some (pair x rest)) (cons x (drain (if (= x 1) (queue-push rest 3) rest))))))
    (drain (queue-push (queue-push empty-queue 1) 2)) => (list 1 2 3)
    (list (queue-empty? empty-queue) (queue-empty? (queue-push empty-queue #t))) => (list #t #f)
    (define (holds? n) (let ((a (list->array (range 0 n)))) (and (= (array-length a) n) (all? (lambda (i) (= (array-ref a i) i)) (range 0 n)))))
    (all? holds? '(0 1 2 15 16 17 255 256 257 600)) => #t
    (let* ((a (make-array 3 '(0))) (b (array-set a 2 '()))) (pair (array->list a) (array->list b))) => (pair (list (list 0) (list 0) (list 0)) (list (list 0) (list 0) '()))
    (let ((a (array-set (make-array 100000 1) 99998 2))) (map (lambda (i) (array-ref a i)) '(0 99997 99998 99999))) => (list 1 1 2 1)
    (tuple (make-heap <) (make-dict <) empty-queue (make-array 0 0)) => (tuple <Heap> <Dict> <Queue> <Array>)
    (array-ref (make-array 3 0) 3) => fault at 1: the index of `array-ref` is out of range
    (array-length (array-set (make-array 3 0) -1 0)) => fault at 1: the index of `array-set` is out of range
    (array-length (make-array 2000000000 0)) => fault at 1: an array has at most 268435456 elements";

const GAME: &str = "
    (map opposite directions) => (list Down Left Up Right)
    (pair (map turn-left directions) (map turn-right directions)) => (pair (list Left Up Right Down) (list Right Down Left Up))
    (map int->direction '(0 5 -1)) => (list Up Right Left)
    (map (lambda (d) (neighbour (pair 5 7) d)) directions) => (list (pair 5 6) (pair 6 7) (pair 5 8) (pair 4 7))
    (list (position=? (pair 1 2) (pair 1 2)) (position=? (pair 1 2) (pair 1 3)) (position<? (pair 9 1) (pair 0 2)) (position<? (pair 1 1) (pair 1 1))) => (list #t #f #t #f)
    (distance (pair 1 9) (pair 4 5)) => 7
    (map (lambda (p) (square-at (list (list Empty Pill) (list Fruit)) p)) (zip '(1 0 1 -1 0) '(0 1 1 0 2))) => (list Pill Fruit Wall Wall Wall)";

#[test]
fn numbers_pairs_and_options() {
    check_values(BASICS);
}

#[test]
fn lists() {
    check_values(LISTS);
}

#[test]
fn collections() {
    check_values(COLLECTIONS);
}

#[test]
fn the_game() {
    check_values(GAME);
}

#[test]
fn every_public_definition_is_tested_documented_and_has_help() {
    let words =
        |text: &str| -> Vec<String> { text.split([' ', '\n', '(', ')', '`']).map(str::to_owned).collect() };
    let (tested, manual) = (
        words(&[BASICS, LISTS, COLLECTIONS, GAME].concat()),
        words(include_str!("../../../../../docs/lisp.md")),
    );
    let program = crate::support::compiled("1");
    let lines = program.sources.files().flat_map(|(_, file)| file.text.lines());
    let names =
        lines.filter_map(|line| line.strip_prefix("(define ")?.trim_start_matches('(').split(' ').next());
    let public: Vec<String> = names.filter(|name| !name.starts_with('%')).map(str::to_owned).collect();
    assert!(public.len() > 70);
    for name in public {
        assert!(tested.contains(&name) && manual.contains(&name), "{name}");
        assert_eq!(GCC.abilities().language.unwrap().help(&name).len(), 1, "{name}");
    }
    let help = |word| GCC.abilities().language.unwrap().help(word).pop().unwrap();
    assert_eq!(help("min"), ("(min a b)".to_owned(), "The lesser of two numbers".to_owned()));
    assert_eq!([help("let*").0, help("deref").0], ["(let* ((pattern value) ...) body)", "(deref cell)"]);
}
