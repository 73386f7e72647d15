; A binary heap on a Braun tree: a left subtree has as many elements as the right one, or one more.

(define-type (%Braun a) %Bare (%Fork a (%Braun a) (%Braun a)))
(define-type (Heap a) (%Heap (-> a a Bool) (%Braun a)))

;; An empty heap, which gives up its least element first.
(define (make-heap less?) (%Heap less? %Bare))
;; Whether a heap has no elements.
(define (heap-empty? h) (match h ((%Heap _ %Bare) #t) (_ #f)))
;; A heap with one more element.
(define (heap-insert h x)
  (let (((%Heap less? tree) h))
    (%Heap less? (%braun-insert less? tree x))))
;; None, or Some pair of the least element and the heap without it.
(define (heap-pop h)
  (match h
    ((%Heap _ %Bare) None)
    ((%Heap less? (%Fork least left right))
     (Some (pair least (%Heap less? (%braun-join less? left right)))))))

(define (%braun-insert less? tree x)
  (match tree
    (%Bare (%Fork x %Bare %Bare))
    ((%Fork top left right)
     (if (less? x top)
         (%Fork x (%braun-insert less? right top) left)
         (%Fork top (%braun-insert less? right x) left)))))

; One tree of the two subtrees of a root that has gone.
(define (%braun-join less? left right)
  (match left
    (%Bare right)
    ((%Fork x a b)
     (let (((pair leaf rest) (%braun-pluck x a b)))
       (%braun-sift less? leaf right rest)))))

; The leftmost leaf of the tree with these parts, and the tree without it.
(define (%braun-pluck top left right)
  (match left
    (%Bare (pair top %Bare))
    ((%Fork x a b)
     (let (((pair leaf rest) (%braun-pluck x a b)))
       (pair leaf (%Fork top right rest))))))

; The tree with these parts, once x has sunk to its place.
(define (%braun-sift less? x left right)
  (match left
    (%Bare (%Fork x left right))
    ((%Fork l a b)
     (match right
       ((%Fork r c d) #:when (less? r l)
        (if (less? r x) (%Fork r left (%braun-sift less? x c d)) (%Fork x left right)))
       (_ (if (less? l x) (%Fork l (%braun-sift less? x a b) right) (%Fork x left right)))))))
