; Lists. A function that takes another one loops with a named let, so that it can be inlined.

;; Whether a list is empty.
(define (null? xs) (match xs ('() #t) (_ #f)))
;; The first element.
(define (car xs) (match xs ('() (error "`car` of an empty list")) ((cons x _) x)))
;; All but the first element.
(define (cdr xs) (match xs ('() (error "`cdr` of an empty list")) ((cons _ rest) rest)))
;; The second element.
(define (cadr xs) (car (cdr xs)))
;; All but the first two elements.
(define (cddr xs) (cdr (cdr xs)))
;; The third element.
(define (caddr xs) (car (cddr xs)))
;; The last element.
(define (last xs)
  (match xs
    ('() (error "`last` of an empty list"))
    ((list x) x)
    ((cons _ rest) (last rest))))
;; The number of elements.
(define (length xs) (fold (lambda (_ n) (+ n 1)) 0 xs))
;; The element at an index, counted from 0.
(define (list-ref xs i)
  (match xs
    ('() (error "the index of `list-ref` is out of range"))
    ((cons x rest) (if (= i 0) x (list-ref rest (- i 1))))))
;; The first n elements, or all if there are fewer.
(define (take n xs)
  (if (or (<= n 0) (null? xs)) '() (cons (car xs) (take (- n 1) (cdr xs)))))
;; All but the first n elements.
(define (drop n xs)
  (if (or (<= n 0) (null? xs)) xs (drop (- n 1) (cdr xs))))

;; The numbers from the first up to just before the second.
(define (range from below)
  (let next ((n below) (later '()))
    (if (> n from) (next (- n 1) (cons (- n 1) later)) later)))
;; A list of n times x.
(define (make-list n x)
  (let next ((n n) (xs '()))
    (if (> n 0) (next (- n 1) (cons x xs)) xs)))
;; The elements in the opposite order.
(define (reverse xs) (fold cons '() xs))
;; One list after another.
(define (append xs ys)
  (match xs ('() ys) ((cons x rest) (cons x (append rest ys)))))
;; All the lists, one after another.
(define (concat lists) (fold-right append '() lists))
;; Pairs of the elements at the same index, as far as the shorter list goes.
(define (zip xs ys)
  (if (or (null? xs) (null? ys))
      '()
      (cons (pair (car xs) (car ys)) (zip (cdr xs) (cdr ys)))))

;; The elements in order; equal ones stay as they were.
(define (sort less? xs)
  (define (merge xs ys)
    (cond ((null? xs) ys)
          ((null? ys) xs)
          ((less? (car ys) (car xs)) (cons (car ys) (merge xs (cdr ys))))
          (else (cons (car xs) (merge (cdr xs) ys)))))
  (define (merge-neighbours runs)
    (match runs
      ((cons a (cons b rest)) (cons (merge a b) (merge-neighbours rest)))
      (_ runs)))
  (let next ((runs (map list xs)))
    (match runs
      ('() '())
      ((list run) run)
      (_ (next (merge-neighbours runs))))))

;; The results of f for each element.
(define (map f xs)
  (let next ((xs xs))
    (match xs ('() '()) ((cons x rest) (cons (f x) (next rest))))))
;; The results of (f index element).
(define (map-indexed f xs)
  (let next ((i 0) (xs xs))
    (match xs ('() '()) ((cons x rest) (cons (f i x) (next (+ i 1) rest))))))
;; The lists that f gives, one after another.
(define (append-map f xs)
  (let next ((xs xs))
    (match xs ('() '()) ((cons x rest) (append (f x) (next rest))))))
;; The elements that pass a test.
(define (filter keep? xs)
  (let next ((xs xs))
    (match xs
      ('() '())
      ((cons x rest) (if (keep? x) (cons x (next rest)) (next rest))))))
;; The values in the options that f gives.
(define (filter-map f xs)
  (let next ((xs xs))
    (match xs
      ('() '())
      ((cons x rest) (match (f x) (None (next rest)) ((Some y) (cons y (next rest))))))))
;; Calls f with each element.
(define (for-each f xs)
  (let next ((xs xs))
    (match xs ('() ()) ((cons x rest) (f x) (next rest)))))
;; Calls (f element so-far) from the first element to the last.
(define (fold f start xs)
  (let next ((so-far start) (xs xs))
    (match xs ('() so-far) ((cons x rest) (next (f x so-far) rest)))))
;; Calls (f element so-far) from the last element to the first.
(define (fold-right f start xs)
  (let next ((xs xs))
    (match xs ('() start) ((cons x rest) (f x (next rest))))))
;; The total of some numbers.
(define (sum xs) (fold + 0 xs))
;; How many elements pass a test.
(define (count test xs) (fold (lambda (x n) (if (test x) (+ n 1) n)) 0 xs))

;; Whether some element passes a test.
(define (any? test xs)
  (let next ((xs xs))
    (match xs ('() #f) ((cons x rest) (or (test x) (next rest))))))
;; Whether every element passes a test.
(define (all? test xs)
  (let next ((xs xs))
    (match xs ('() #t) ((cons x rest) (and (test x) (next rest))))))
;; The first element that passes a test, as an option.
(define (find test xs)
  (let next ((xs xs))
    (match xs ('() None) ((cons x rest) (if (test x) (Some x) (next rest))))))
;; Whether some element is `equal?` to x.
(define (member? x xs) (any? (lambda (y) (equal? x y)) xs))
;; The second half of the first pair that starts with the key, as an option.
(define (assoc key pairs)
  (match pairs
    ('() None)
    ((cons (pair first value) rest) (if (equal? first key) (Some value) (assoc key rest)))))
;; The first of the elements that cost least.
(define (min-by cost xs) (%best < cost xs))
;; The first of the elements that are worth most.
(define (max-by worth xs) (%best > worth xs))

(define (%best better? measure xs)
  (match xs
    ('() (error "an empty list has no least or greatest element"))
    ((cons first rest)
     (let next ((best first) (record (measure first)) (xs rest))
       (match xs
         ('() best)
         ((cons x rest)
          (let ((score (measure x)))
            (if (better? score record) (next x score rest) (next best record rest)))))))))
