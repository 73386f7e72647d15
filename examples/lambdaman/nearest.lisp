; A Lambda-Man who heads for the nearest thing that he can eat.
;
; He searches from junction to junction. A heap holds the places that corridors lead to, nearest first, and a tree
; holds the junctions already searched from. A junction enters the tree when it leaves the heap, not when it is
; first seen, so of two ways to it the shorter always wins. Where food is too far off for one step's cycles, he
; takes the way that he has trodden least.

(define-alias Maze (Array (Array Square)))

; Where a corridor leads, how far that is from Lambda-Man, and the move with which he would set out.
(define-record Lead (steps Int) (edible? Bool) (position Position) (first-move Direction))

; The squares that one search may look at.
(define reach 700)

(define (main world ghost-programs)
  (pair (pair (list->array (map list->array (world-map world))) (make-dict position<?)) step))

; The state is the maze, which is quicker to keep up to date than to read from the world's lists, and his visits.
(define (step (pair (before : Maze) visits) world)
  (let* ((here (man-position (world-man world)))
         (maze (eat before here))
         (near (take 6 (sort (lambda (a b) (< (distance (ghost-position a) here) (distance (ghost-position b) here)))
                             (world-ghosts world))))
         (world (world-with-ghosts world near)))
    (pair (pair maze (dict-set visits here (+ 1 (visits-to visits here))))
          (or-else (search maze world here) (roam maze visits world here)))))

(define (visits-to visits position) (or-else (dict-ref visits position) 0))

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
  (define squares-left reach)
  ; Goes along a corridor to food or a junction, and adds that to the leads. A dead end or a ghost adds nothing.
  (define (follow from way steps first-move leads)
    (let ((here (neighbour from way)))
      (set! squares-left (- squares-left 1))
      (cond ((or (< squares-left 0) (position=? here start) (ghost-within? 1 Normal world here)) leads)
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
             ((< squares-left 0) None)
             ((dict-has? searched here) (next others searched))
             (else (next (fold (lambda (way leads) (follow here way (+ steps 1) first-move leads))
                               others
                               (exits maze here))
                         (dict-set searched here ()))))))))

; With no food in reach, he keeps a few squares from the ghosts, and otherwise goes where he has been least.
(define (roam maze visits world here)
  (define (appeal way)
    (let* ((there (neighbour here way))
           (clearance (fold (lambda (ghost least) (min least (distance (ghost-position ghost) there)))
                            4
                            (world-ghosts world))))
      (- (* 100000 clearance) (visits-to visits there))))
  (match (exits maze here)
    ('() Down)
    (ways (max-by appeal ways))))
