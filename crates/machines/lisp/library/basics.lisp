; Numbers, pairs, options and cells.

;; The size of a number.
(define (abs n) (if (< n 0) (- n) n))
;; The lesser of two numbers.
(define (min a b) (if (< b a) b a))
;; The greater of two numbers.
(define (max a b) (if (> b a) b a))
;; What is left after `/`; it has the sign of d.
(define (modulo n d) (- n (* (/ n d) d)))
;; Division, rounded towards zero.
(define (quotient n d)
  (let ((below (/ n d)))
    (if (and (< below 0) (!= (* below d) n)) (+ below 1) below)))
;; What is left after `quotient`; it has the sign of n.
(define (remainder n d) (- n (* (quotient n d) d)))
;; Whether a number is 0.
(define (zero? n) (= n 0))
;; Whether a number is above 0.
(define (positive? n) (> n 0))
;; Whether a number is below 0.
(define (negative? n) (< n 0))
;; Whether 2 divides a number.
(define (even? n) (= (* (/ n 2) 2) n))
;; Whether 2 does not divide a number.
(define (odd? n) (not (even? n)))

;; The first half of a pair.
(define (fst p) (match p ((pair first _) first)))
;; The second half of a pair.
(define (snd p) (match p ((pair _ second) second)))

(define-type (Option a) None (Some a))

;; Whether an option holds a value.
(define (some? option) (match option (None #f) (_ #t)))
;; The value in an option, or else the default.
(define (or-else option default) (match option (None default) ((Some value) value)))

;; Its argument.
(define (identity x) x)
;; Throws a value away.
(define (ignore x) ())
;; Replaces what a cell holds by f of it.
(define (update-ref! cell f) (set-ref! cell (f (deref cell))))
