; A queue as its front, and its back in reverse.

(define-type (Queue a) (%Queue (List a) (List a)))

;; The queue with no elements.
(define empty-queue (%Queue '() '()))
;; Whether a queue has no elements.
(define (queue-empty? q) (match q ((%Queue '() '()) #t) (_ #f)))
;; A queue with one more element at the back.
(define (queue-push q x)
  (let (((%Queue front back) q))
    (%Queue front (cons x back))))
;; None, or Some pair of the front element and the queue without it.
(define (queue-pop q)
  (match q
    ((%Queue (cons x front) back) (Some (pair x (%Queue front back))))
    ((%Queue _ '()) None)
    ((%Queue _ back) (queue-pop (%Queue (reverse back) '())))))
