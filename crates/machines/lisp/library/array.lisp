; An array as a perfect tree of bare pairs, whose depth is a multiple of four. No type can say that, hence
; %cast. The fields are the length, the leaves under each of the sixteen subtrees four levels down, and the tree.

(define-type (%Tree a) (%Halves (%Tree a) (%Tree a)))
(define-type (Array a) (%Array Int Int (%Tree a)))

;; An array of n times x, in logarithmic time and space.
(define (make-array (n : Int) (x : a)) : (Array a)
  (define (double tree) (%Halves tree tree))
  (let grow ((stride 1) (part (%cast x)))
    (let ((tree (double (double (double (double part))))))
      (cond ((<= n (* stride 16)) (%Array (max n 0) stride tree))
            ((>= stride #x1000000) (error "an array has at most 268435456 elements"))
            (else (grow (* stride 16) tree))))))

;; An array of a list's elements.
(define (list->array (xs : (List a))) : (Array a)
  (define (pair-up trees)
    (match trees
      ((cons a (cons b rest)) (cons (%Halves a b) (pair-up rest)))
      ((cons a _) (list (%Halves a a)))
      (_ '())))
  (let grow ((stride 1) (parts (%cast xs)))
    (match (pair-up (pair-up (pair-up (pair-up parts))))
      ('() (%Array 0 1 (%cast 0)))
      ((list tree) (%Array (length xs) stride tree))
      (trees (grow (* stride 16) trees)))))

;; The number of elements.
(define (array-length a) (match a ((%Array size _ _) size)))

;; The element at an index, counted from 0.
(define (array-ref (a : (Array a)) (i : Int)) : a
  (let (((%Array size stride tree) a))
    (if (and (>= i 0) (< i size))
        (%cast (%leaf tree stride i))
        (error "the index of `array-ref` is out of range"))))

;; An array with another element at an index.
(define (array-set (a : (Array a)) (i : Int) (x : a)) : (Array a)
  (define (replace tree half i)
    (cond ((= half 0) (%cast x))
          ((< i half) (%Halves (replace (%l tree) (/ half 2) i) (%r tree)))
          (else (%Halves (%l tree) (replace (%r tree) (/ half 2) (- i half))))))
  (let (((%Array size stride tree) a))
    (if (and (>= i 0) (< i size))
        (%Array size stride (replace tree (* stride 8) i))
        (error "the index of `array-set` is out of range"))))

;; The elements as a list.
(define (array->list a) (map (lambda (i) (array-ref a i)) (range 0 (array-length a))))

(define (%l tree) (match tree ((%Halves left _) left)))
(define (%r tree) (match tree ((%Halves _ right) right)))

(define (%leaf tree stride i)
  (if (> stride 1)
      (%leaf (%sixteenth tree (/ i stride)) (/ stride 16) (modulo i stride))
      (%sixteenth tree i)))

; Written out, a level costs five cycles.
(define (%sixteenth t i)
  (if (< i 8)
      (if (< i 4)
          (if (< i 2)
              (if (= i 0) (%l (%l (%l (%l t)))) (%r (%l (%l (%l t)))))
              (if (= i 2) (%l (%r (%l (%l t)))) (%r (%r (%l (%l t))))))
          (if (< i 6)
              (if (= i 4) (%l (%l (%r (%l t)))) (%r (%l (%r (%l t)))))
              (if (= i 6) (%l (%r (%r (%l t)))) (%r (%r (%r (%l t)))))))
      (if (< i 12)
          (if (< i 10)
              (if (= i 8) (%l (%l (%l (%r t)))) (%r (%l (%l (%r t)))))
              (if (= i 10) (%l (%r (%l (%r t)))) (%r (%r (%l (%r t))))))
          (if (< i 14)
              (if (= i 12) (%l (%l (%r (%r t)))) (%r (%l (%r (%r t)))))
              (if (= i 14) (%l (%r (%r (%r t)))) (%r (%r (%r (%r t)))))))))
