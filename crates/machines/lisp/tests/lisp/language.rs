//! What programs mean.

use crate::support::check_values;

#[test]
fn constants_and_operators() {
    check_values(
        "(list 42 -7 +3 #xff #xffffffff) => (list 42 -7 3 255 -1)
        (tuple #t () '() '((1) ())) => (tuple #t () '() (list (list 1) '()))
        #| a (comment |# [+ 1 2] ; another => 3
        (list (+) (*) (- 5) (- 10 1 2) (/ -7 2) (+ 2147483647 1)) => (list 0 1 -5 7 -4 -2147483648)
        (list (<= 0 5 9) (< 1 1) (= 2 2 3) (!= Up Down) (and) (or)) => (list #t #f #f #t #t #f)
        (list (ordinal Left) (ordinal #t)) => (list 3 1)
        (fold * 1 (map (lambda (f) (f 6 3)) (list + - /))) => 54
        (map Some (map not '(#t))) => (list (Some #f))
        (pair car (ref 1)) => (pair <function> <ref>)",
    );
}

#[test]
fn bindings_and_scopes() {
    check_values(
        "(let ((x 1)) (let ((x 2) (y x)) (list x y))) => (list 2 1)
        (let* ((x 1) (x (+ x 1)) ((pair y _) (pair x x))) y) => 2
        (letrec ((e? (lambda (n) (or (= n 0) (o? (- n 1))))) (o? (lambda (n) (and (> n 0) (e? (- n 1)))))) (e? 9)) => #f
        (do ((i 0 (+ i 1)) (total 0 (+ total i)) (fixed 7)) ((= i 3) (+ total fixed)) (print i)) => 0 | 1 | 2 | 10
        (define (f) (* late 2)) (define early (f)) (define late 21) early => 42
        (define n 1) (define (f) seen) (set! n 2) (define seen n) (f) => 2
        (define (length x) 7) (define-type Side Left Right) (pair (length Left) (dict-count (make-dict <))) => (pair 7 0)
        (let ((if +) (list 1)) (if list 2)) => 3
        (define unused (/ 1 0)) (define (main) 3) => 3
        (print 1) (define (main) 2) => 1 | 2
        (define (main) (print 1) 2) (main) => 1 | 2
        (unless #f (print 1)) (when #f (print 2)) (cond (#f (print 3))) => 1 | ()",
    );
}

#[test]
fn polymorphism() {
    check_values(
        "(define (use) (pair (same 1) (same #t))) (define (same x) x) (use) => (pair 1 #t)
        (let ((none '()) (twice (lambda (f x) (f (f x))))) (tuple (cons 1 none) (cons #t none) (twice not #t) (twice abs -1))) => (tuple (list 1) (list #t) #t 1)
        (define (same? a b) (= a b)) (list (same? 1 1) (same? Up Left)) => (list #t #f)
        (define (f (x : a) (y : a)) : (List a) (list x y)) (pair (f 1 2) (f () ())) => (pair (list 1 2) (list () ()))
        (define n : Int 1) (let ((m : Int 2)) ((+ n m) : Int)) => 3
        (define (show x) (print x)) (show (list #t)) => (1, 0) | ()",
    );
}

#[test]
fn data_and_patterns() {
    check_values(
        "(define-type (T a) A B (C a) (D (T a) (U a))) (define-type (U a) (U (List a))) (D (C B) (U (list A))) => (D (C B) (U (list A)))
        (define-record OpenDoor (width Int) (way Direction) (key Bool))
        (let ((door (OpenDoor 1 Up #f))) (list (open-door-with-way door Left) (open-door-with-key door #t) door)) => (list (OpenDoor 1 Left #f) (OpenDoor 1 Up #t) (OpenDoor 1 Up #f))
        (define-record (Only a) (it a)) (only-it (only-with-it (Only 1) 2)) => 2
        (define-alias (Two a) (Pair a One)) (define-alias One Int) ((pair #t 1) : (Two Bool)) => (pair #t 1)
        (define (f xs) (match xs ('(1 2) 0) ((list a b) #:when (> a b) 1) ((cons (or 3 4) _) 2) (else 3)))
        (map f '((1 2) (2 1) (3 4) (5 6) ())) => (list 0 1 2 3 3)
        (match 1 (n #:when (begin (set! n 5) #t) n) (_ 0)) => 5
        ((lambda ((tuple a b c) _) (list c b a)) (pair 1 (pair 2 3)) 0) => (list 3 2 1)",
    );
}

#[test]
fn mutation() {
    check_values(
        "(define (counter) (let ((n 0)) (lambda () (set! n (+ n 1)) n)))
        (let ((a (counter)) (b (counter))) (list (a) (a) (b))) => (list 1 2 1)
        (let ((x 1)) (list x (begin (set! x 2) x) x)) => (list 1 2 2)
        (let next ((i 0) (fs '())) (if (< i 3) (next (+ i 1) (cons (lambda () i) fs)) (map (lambda (f) (f)) fs))) => (list 2 1 0)
        (define (f) 1) (define (g) (f)) (set! f (lambda () 2)) (g) => 2
        (define-record Room (name Int) (next (Ref (List Room))))
        (define (after room) (car (deref (room-next room))))
        (let* ((a (Room 1 (ref '()))) (b (Room 2 (ref (list a)))))
          (set-ref! (room-next a) (list b))
          (map room-name (list (after a) (after (after a))))) => (list 2 1)
        (set-ref! (begin (print 1) (ref 0)) (begin (print 2) 0)) => 1 | 2 | ()",
    );
}
