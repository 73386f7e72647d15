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

;; The bits that are set in both.
(define (bitwise-and a b)
  (let next ((a a) (b b) (bit 1) (both 0))
    (cond ((or (= a 0) (= b 0)) both)
          ((= a -1) (+ both (* bit b)))
          ((= b -1) (+ both (* bit a)))
          (else (let ((half-a (/ a 2)) (half-b (/ b 2)))
                  (next half-a half-b (* bit 2) (+ both (* bit (- a half-a half-a) (- b half-b half-b)))))))))
;; The bits that are set in either.
(define (bitwise-ior a b) (- (+ a b) (bitwise-and a b)))
;; The bits that are set in just one.
(define (bitwise-xor a b) (- (+ a b) (* 2 (bitwise-and a b))))
;; A number with each bit changed.
(define (bitwise-not n) (- -1 n))
;; A number shifted left, or right with its sign if the count is negative.
(define (arithmetic-shift n count)
  (let next ((n n) (count (max -32 (min count 32))))
    (cond ((= count 0) n)
          ((> count 0) (next (* n 2) (- count 1)))
          (else (next (/ n 2) (+ count 1))))))

;; Whether two values are the same in every part. They may hold no function and no cell.
(define (equal? (a : t) (b : t)) (%same? (%parts a) (%parts b)))

(define (%same? (a : (List Int)) (b : (List Int)))
  (match a
    ((cons first rest) (match b ((cons other others) (and (%same? (%cast first) (%cast other)) (%same? rest others))) (_ #f)))
    (_ (match b ((cons _ _) #f) (_ (= (%cast a) (+ 0 (%cast b))))))))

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
