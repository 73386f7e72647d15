; Sorts with a skew heap: a recursive type, pattern matching, and one function used at two types.

(define-type (Skew a) Nothing (Root a (Skew a) (Skew a)))

(define (meld less? a b)
  (match (pair a b)
    ((pair Nothing _) b)
    ((pair _ Nothing) a)
    ((pair (Root x _ _) (Root y _ _)) #:when (less? y x) (meld less? b a))
    ((pair (Root x left right) _) (Root x (meld less? right b) left))))

(define (heapsort less? items)
  (define (add item heap) (meld less? (Root item Nothing Nothing) heap))
  (let drain ((heap (fold add Nothing items)) (sorted '()))
    (match heap
      (Nothing (reverse sorted))
      ((Root least left right) (drain (meld less? left right) (cons least sorted))))))

(define (main)
  (pair (heapsort < '(31 4 15 9 26 5 35 8))
        (heapsort (lambda (a b) (> (ordinal a) (ordinal b))) (list Right Left Up Down))))
