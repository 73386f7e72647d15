; A Lambda-Man who heads for the nearest thing that he can eat.
;
; He searches from junction to junction. A heap holds the places that corridors lead to, nearest first, and a tree
; holds the junctions already searched from. A junction enters the tree when it leaves the heap, not when it is
; first seen, so of two ways to it the shorter always wins.

(define-alias Maze (Array (Array Square)))

; Where a corridor leads, how far that is from Lambda-Man, and the move with which he would set out.
(define-record Lead (steps Int) (edible? Bool) (position Position) (first-move Direction))

(define (main world ghost-programs)
  (pair (list->array (map list->array (world-map world))) step))

; The state is the maze, which is quicker to keep up to date than to read from the world's lists.
(define (step (before : Maze) world)
  (let* ((here (man-position (world-man world)))
         (maze (eat before here)))
    (pair maze (or-else (search maze world here) (retreat maze world here)))))

(define (square maze (pair x y))
  (array-ref (array-ref maze y) x))

(define (eat maze position)
  (match (pair (square maze position) position)
    ((pair (or Pill PowerPill) (pair x y)) (array-set maze y (array-set (array-ref maze y) x Empty)))
    (_ maze)))

(define (exits maze position)
  (filter (lambda (way) (!= (square maze (neighbour position way)) Wall)) directions))

(define (ghost-within? reach vitality world position)
  (any? (lambda (ghost)
          (and (= (ghost-vitality ghost) vitality) (<= (distance (ghost-position ghost) position) reach)))
        (world-ghosts world)))

(define (edible? maze world position)
  (match (square maze position)
    ((or Pill PowerPill) #t)
    (Fruit #:when (> (world-fruit world) 0) #t)
    (_ (ghost-within? 0 Frightened world position))))

; The first move towards the nearest edible thing, if any can be reached.
(define (search maze world start)
  ; Goes along a corridor to food or a junction, and adds that to the leads. A dead end or a ghost adds nothing.
  (define (follow from way steps first-move leads)
    (let ((here (neighbour from way)))
      (cond ((or (position=? here start) (ghost-within? 1 Normal world here)) leads)
            ((edible? maze world here) (heap-insert leads (Lead steps #t here first-move)))
            (else (match (filter (lambda (next) (!= next (opposite way))) (exits maze here))
                    ('() leads)
                    ((list next) (follow here next (+ steps 1) first-move leads))
                    (_ (heap-insert leads (Lead steps #f here first-move))))))))
  (define (nearer? a b) (< (lead-steps a) (lead-steps b)))

  (let next ((leads (fold (lambda (way leads) (follow start way 1 way leads))
                          (make-heap nearer?)
                          (exits maze start)))
             (searched (make-dict position<?)))
    (match (heap-pop leads)
      (None None)
      ((Some (pair (Lead steps edible? here first-move) others))
       (cond (edible? (Some first-move))
             ((dict-has? searched here) (next others searched))
             (else (next (fold (lambda (way leads) (follow here way (+ steps 1) first-move leads))
                               others
                               (exits maze here))
                         (dict-set searched here ()))))))))

; With ghosts on every way to food, he steps to where the closest one is furthest.
(define (retreat maze world here)
  (define (clearance way)
    (fold (lambda (ghost least) (min least (distance (ghost-position ghost) (neighbour here way))))
          512
          (world-ghosts world)))
  (match (exits maze here)
    ('() Down)
    (ways (max-by clearance ways))))
