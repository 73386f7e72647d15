; A dictionary on an AVL tree.

(define-type (%Avl k v) %Tip (%Branch (Pair k v) (%Avl k v) (%Avl k v) Int))
(define-type (Dict k v) (%Dict (-> k k Bool) (%Avl k v)))

;; An empty dictionary, whose keys have this order.
(define (make-dict less?) (%Dict less? %Tip))

;; A dictionary in which the key has this value.
(define (dict-set d key value)
  (let (((%Dict less? root) d))
    (%Dict less?
           (let into ((tree root))
             (match tree
               (%Tip (%Branch (pair key value) %Tip %Tip 1))
               ((%Branch entry left right height)
                (cond ((less? key (fst entry)) (%balance entry (into left) right))
                      ((less? (fst entry) key) (%balance entry left (into right)))
                      (else (%Branch (pair key value) left right height)))))))))

;; The value of a key, as an option.
(define (dict-ref d key)
  (let (((%Dict less? root) d))
    (let search ((tree root))
      (match tree
        (%Tip None)
        ((%Branch (pair here value) left right _)
         (cond ((less? key here) (search left))
               ((less? here key) (search right))
               (else (Some value))))))))

;; Whether a key has a value.
(define (dict-has? d key) (some? (dict-ref d key)))

;; A dictionary without the key.
(define (dict-remove d key)
  (let (((%Dict less? root) d))
    (%Dict less?
           (let from ((tree root))
             (match tree
               (%Tip %Tip)
               ((%Branch entry left right _)
                (cond ((less? key (fst entry)) (%balance entry (from left) right))
                      ((less? (fst entry) key) (%balance entry left (from right)))
                      (else (match (%without-first right)
                              (None left)
                              ((Some (pair next rest)) (%balance next left rest)))))))))))

;; The number of keys, in linear time.
(define (dict-count d) (length (dict->list d)))

;; The pairs of a key and its value, in the keys' order.
(define (dict->list d)
  (let (((%Dict _ root) d))
    (let walk ((tree root) (later '()))
      (match tree
        (%Tip later)
        ((%Branch entry left right _) (walk left (cons entry (walk right later))))))))

(define (%without-first tree)
  (match tree
    (%Tip None)
    ((%Branch entry left right _)
     (match (%without-first left)
       (None (Some (pair entry right)))
       ((Some (pair first rest)) (Some (pair first (%balance entry rest right))))))))

(define (%height tree) (match tree (%Tip 0) ((%Branch _ _ _ height) height)))

(define (%branch entry left right)
  (%Branch entry left right (+ (max (%height left) (%height right)) 1)))

; A branch of subtrees whose heights differ by at most two.
(define (%balance entry left right)
  (let ((l (%height left)) (r (%height right)))
    (cond ((> l (+ r 1)) (%rotate-right entry left right))
          ((> r (+ l 1)) (%rotate-left entry left right))
          (else (%Branch entry left right (+ (max l r) 1))))))

(define (%rotate-right entry left right)
  (match left
    ((%Branch upper outer (%Branch middle a b height) _) #:when (> height (%height outer))
     (%branch middle (%branch upper outer a) (%branch entry b right)))
    ((%Branch upper outer inner _) (%branch upper outer (%branch entry inner right)))
    (%Tip (%branch entry left right))))

(define (%rotate-left entry left right)
  (match right
    ((%Branch upper (%Branch middle a b height) outer _) #:when (> height (%height outer))
     (%branch middle (%branch entry left a) (%branch upper b outer)))
    ((%Branch upper inner outer _) (%branch upper (%branch entry left inner) outer))
    (%Tip (%branch entry left right))))
