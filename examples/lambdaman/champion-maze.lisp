; The maze as a graph of cells, and routes through it.

; `mark` and `prey` hold the number of the last search that met the cell, or that looked for it.
; `depth` is how far the cell lies up a dead end.
(define-record Cell
  (id Int) (exits (Ref (List Exit))) (content (Ref Square)) (mark (Ref Int)) (prey (Ref Int))
  (scent (Ref Int)) (depth (Ref Int)) (position Position))
(define-alias Exit (Pair Direction Cell))
(define-type (Index a) (Entry a) (Split Int (Index a) (Index a)))

; The cycles that this step has used, by an estimate that errs on the high side.
(define work 0)
(define (spend! cycles) (set! work (+ work cycles)))

(define seed 2014)
(define (random below)
  (set! seed (+ (* seed 1103515245) 12345))
  (modulo (/ seed 65536) below))
(define (chance? percent) (< (random 100) percent))
(define (pick items) (list-ref items (random (length items))))

; An index is quicker to read than an array, and takes its last entry for any that it lacks.
(define (make-index items)
  (let build ((items items) (from 0) (count (length items)))
    (if (= count 1)
        (Entry (car items))
        (let ((half (/ count 2)))
          (Split (+ from half) (build items from half) (build (drop half items) (+ from half) (- count half)))))))

(define (look-up index key)
  (match index
    ((Split middle low high) (look-up (if (< key middle) low high) key))
    ((Entry item) item)))

(define (make-cell square x y)
  (Cell (+ x (* 256 y)) (ref '()) (ref square) (ref 0) (ref 0) (ref 0) (ref 0) (pair x y)))
(define (content cell) (deref (cell-content cell)))
(define (exits cell) (deref (cell-exits cell)))
(define (depth cell) (deref (cell-depth cell)))
(define (same? a b) (= (cell-id a) (cell-id b)))
(define (open? cell) (!= (content cell) Wall))

(define outside (make-cell Wall -1 -1))
(define grid (Entry (Entry outside)))
(define (cell-at (pair x y)) (look-up (look-up grid y) x))

(define open-count 0)
(define pill-cells '())
(define first-pill-cells '())

(define (build-maze! rows)
  (define cells (map-indexed (lambda (y row) (map-indexed (lambda (x square) (make-cell square x y)) row)) rows))
  (define (padded row) (make-index (append row (list outside))))
  (define (link! cell direction)
    (let ((other (cell-at (neighbour (cell-position cell) direction))))
      (when (and (open? other) (not (same? cell other)))
        (set-ref! (cell-exits cell) (cons (pair direction other) (exits cell))))))
  (define (connect! cell)
    (when (open? cell)
      (set! open-count (+ open-count 1))
      (when (= (content cell) Pill) (set! pill-cells (cons cell pill-cells)))
      (for-each (lambda (direction) (link! cell direction)) (reverse directions))))
  (set! grid (make-index (append (map padded cells) (list (Entry outside)))))
  (for-each (lambda (row) (for-each connect! row)) cells)
  (measure-dead-ends! (filter open? (concat cells)))
  (set! first-pill-cells pill-cells))

; Takes away the cells that have one exit, again and again, and then counts back along them.
(define (measure-dead-ends! cells)
  (define (ways-left cell) (filter (lambda (way) (= (depth (snd way)) 0)) (exits cell)))
  (let peel ((now (filter (lambda (cell) (= (length (exits cell)) 1)) cells)) (later '()) (peeled '()))
    (match now
      ((cons cell rest)
       (match (if (= (depth cell) 0) (ways-left cell) '())
         ((list (pair _ inner))
          (set-ref! (cell-depth cell) 1)
          (peel rest (cons inner later) (cons (pair cell inner) peeled)))
         (_ (peel rest later peeled))))
      ('() (if (null? later)
               (for-each (lambda ((pair cell inner)) (set-ref! (cell-depth cell) (+ 1 (depth inner)))) peeled)
               (peel later '() peeled))))))

; The cell one step that way, or the same one if a wall is there.
(define (step-from cell direction)
  (let next ((ways (exits cell)))
    (match ways
      ('() cell)
      ((cons (pair way other) rest) (if (= way direction) other (next rest))))))

(define searches 0)

; Starts a search, which then goes around the cells given to `block!`.
(define (begin-search!) (set! searches (+ searches 1)))
(define (block! cell) (set-ref! (cell-mark cell) searches))

; The directions to the nearest wanted cell, among the first `most` that the search meets.
(define (route-to wanted? start most spares-power?)
  (define stamp searches)
  (block! start)
  (let spread ((ways (if (chance? 50) (exits start) (reverse (exits start))))
               (route '()) (near '()) (far '()) (left most))
    (match ways
      ((cons (pair direction cell) others)
       (cond ((= (deref (cell-mark cell)) stamp) (spread others route near far left))
             ((wanted? cell)
              (spend! (* 140 (- (+ most 2) left)))
              (reverse (cons direction route)))
             (else
              (set-ref! (cell-mark cell) stamp)
              (if (and spares-power? (= (content cell) PowerPill))
                  (spread others route near far left)
                  (spread others route near (cons (pair cell (cons direction route)) far) (- left 1))))))
      ('()
       (match near
         ((cons (pair cell route) rest) (spread (exits cell) route rest far left))
         ('() (if (or (null? far) (<= left 0))
                  (begin (spend! (* 140 (- (+ most 2) left))) '())
                  (spread '() '() far '() left))))))))

; A walk that takes random turns and goes back only at dead ends.
(define (wander cell direction steps)
  (spend! 200)
  (if (or (= steps 0) (null? (exits cell)))
      '()
      (let* ((onward (filter (lambda (way) (!= (fst way) (opposite direction))) (exits cell)))
             ((pair turn next) (pick (if (null? onward) (exits cell) onward))))
        (cons turn (wander next turn (- steps 1))))))

; In a maze too large to search, a scent spreads from the pills, over as many steps as that takes.
; It is weaker by one at each cell, and each sweep's is stronger than all of the last one's.
(define sweep-strength 65536)
(define sweeps 0)
(define sweep-near '())
(define sweep-far '())
(define (scent cell) (deref (cell-scent cell)))
(define (scent-distance cell) (modulo (- (scent cell)) sweep-strength))

(define (begin-sweep!)
  (set! sweeps (+ sweeps 1))
  ; A pill drops out of the list when a plan eats it, but the plan may be given up.
  (set! sweep-near (if (or (null? pill-cells) (= (modulo sweeps 8) 0)) first-pill-cells pill-cells))
  (set! pill-cells '()))

(define (spread-scent! until)
  (when (and (null? sweep-near) (null? sweep-far)) (begin-sweep!))
  (let ((source (* sweeps sweep-strength)) (stale (* (- sweeps 1) sweep-strength)))
    (let next ()
      (spend! 130)
      (match sweep-near
        (_ #:when (> work until) ())
        ((cons cell rest)
         (set! sweep-near rest)
         ; Only the pills of the last sweep are queued without a fresh scent.
         (when (and (<= (scent cell) stale) (= (content cell) Pill))
           (set-ref! (cell-scent cell) source)
           (set! pill-cells (cons cell pill-cells)))
         (when (> (scent cell) stale)
           (for-each (lambda ((pair _ other))
                       (when (and (<= (scent other) stale) (!= (content other) Pill))
                         (set-ref! (cell-scent other) (- (scent cell) 1))
                         (set! sweep-far (cons other sweep-far))))
                     (exits cell)))
         (next))
        ('() (unless (null? sweep-far)
               (set! sweep-near sweep-far)
               (set! sweep-far '())
               (next)))))))

(define (follow-scent cell steps)
  (spend! 200)
  (match (filter (lambda (way) (> (scent (snd way)) (scent cell))) (exits cell))
    ((cons (pair direction next) _) #:when (> steps 0) (cons direction (follow-scent next (- steps 1))))
    (_ '())))
