; The game's rules, from one of Lambda-Man's moves to the next.

(include "champion-cpu.lisp")

; A ghost, and the tick of its next move. The queue of ghosts is in that order.
(define-record Mover (due Int) (cell Cell) (direction Direction) (hidden Bool) (cpu Cpu) (kind Kind))
(define-record Kind (pace Int) (code Code) (home Cell) (number Int))

; The game as Lambda-Man's step sees it. The pills are kept in the cells, and `meal` undoes the last move there.
(define-record State
  (tick Int) (cell Cell) (movers (List Mover)) (fright-end Int) (prize Int) (fruits-eaten Int) (pills Int)
  (power-pills Int) (lives Int) (score Int) (heading Direction) (meal (Option (Pair Cell Square))))

(define never 2000000000)
(define fright-ticks 2540)
(define man-home outside)
(define fruit-cell outside)
(define fruit-points 0)
(define kinds '())

; How the ghosts' moves are foretold: by running their programs at every move, by running them only where there is
; a choice, which is right unless they remember something, or by guessing that they come straight at us.
(define-type Foresight Exact AtJunctions Guess)
(define foresight Exact)
(define most-work 2550000)

; The state that is being worked on.
(define now 0)
(define man outside)
(define movers '())
(define fright-end never)
(define prize 0)
(define fruits-eaten 0)
(define score 0)
(define asker 0)

(define (frightened?) (!= fright-end never))

; The number of the fruit that is there after a tick, or 0.
(define (fruit-after tick eaten)
  (let ((number (cond ((< tick 25400) 0) ((< tick 35560) 1) ((< tick 50800) 0) ((< tick 60960) 2) (else 0))))
    (if (> number eaten) number 0)))

(define (seen-square cell)
  (let ((square (content cell)))
    (if (and (= square Fruit) (= (fruit-after (- now 1) fruits-eaten) 0)) Empty square)))

(define (answer! (pair a b)) (set-ref! register-a a) (set-ref! register-b b))

(define (interrupt number)
  (define (asked)
    (spend! (* 30 (length movers)))
    (find (lambda (it) (= (number-of it) (deref register-a))) movers))
  (spend! 40)
  (cond ((= number 7)
         (spend! 240)
         (set-ref! register-a (ordinal (seen-square (cell-at (pair (deref register-a) (deref register-b)))))))
        ((= number 1) (answer! (cell-position man)))
        ((= number 3) (set-ref! register-a asker))
        ((<= 4 number 6)
         (match (asked)
           (None ())
           ((Some (Mover _ cell direction hidden _ kind))
            (answer! (cond ((= number 4) (cell-position (kind-home kind)))
                           ((= number 5) (cell-position cell))
                           (else (pair (if hidden 2 (ordinal (frightened?))) (ordinal direction))))))))))

; The first of the wish, straight on, up, right, down and left that is open and not backwards.
(define (ghost-way cell direction wish)
  (let ((back (opposite direction)) (wanted (or-else wish direction)))
    (let next ((ways (exits cell)) (best (pair direction cell)) (rank 0))
      (match ways
        ('() best)
        ((cons way rest)
         (let* ((turn (fst way))
                (own (cond ((= turn back) 1) ((= turn wanted) 4) ((= turn direction) 3) (else 2))))
           (if (> own rank) (next rest way own) (next rest best rank))))))))

(define (choices cell direction) (filter (lambda (way) (!= (fst way) (opposite direction))) (exits cell)))
(define (gap-to cell) (distance (cell-position cell) (cell-position man)))

; A ghost close by is feared on every way that it could take.
(define (guessed-ways ways cell)
  (spend! 400)
  (cond ((frightened?) (list (max-by (lambda (way) (gap-to (snd way))) ways)))
        ((and (< (gap-to cell) 7) (< (length movers) 12)) ways)
        (else (list (min-by (lambda (way) (gap-to (snd way))) ways)))))

; Adds the ghost, after its move, to `moved`.
(define (move-ghost (Mover due cell direction hidden cpu kind) moved)
  (define (add (pair direction cell) cpu moved)
    (cons (Mover (+ due (* (kind-pace kind) (if (frightened?) 3 2))) cell direction hidden cpu kind) moved))
  (when (> work most-work) (set! foresight Guess))
  (set! asker (kind-number kind))
  (match (if (= foresight Exact) '() (choices cell direction))
    ((list only) (add only cpu moved))
    ('() #:when (= foresight Guess) (add (ghost-way cell direction None) cpu moved))
    (ways #:when (= foresight Guess) (fold (lambda (way moved) (add way cpu moved)) moved (guessed-ways ways cell)))
    (_ (let (((pair wish cpu) (run-turn (kind-code kind) cpu))) (add (ghost-way cell direction wish) cpu moved)))))

(define (enqueue mover queue)
  (match queue
    ((cons first rest) #:when (<= (mover-due first) (mover-due mover)) (cons first (enqueue mover rest)))
    (_ (cons mover queue))))

(define (threat? mover) (and (same? (mover-cell mover) man) (not (mover-hidden mover))))
(define (sent-home mover) (mover-with-direction (mover-with-cell mover (kind-home (mover-kind mover))) Down))

; Moves the ghosts that are due, who all see the game as it was. True if one of them has come to Lambda-Man.
(define (move-ghosts!)
  (let next ((queue movers) (moved '()))
    (match queue
      ((cons first rest) #:when (= (mover-due first) now) (next rest (move-ghost first moved)))
      (_ (set! movers (fold enqueue queue moved))
         (any? threat? moved)))))

; True if Lambda-Man loses a life.
(define (collide!)
  (cond ((not (any? threat? movers)) #f)
        ((frightened?)
         (set! movers (map (lambda (mover)
                             (if (threat? mover)
                                 (begin (set! prize (* 2 prize))
                                        (set! score (+ score prize))
                                        (mover-with-hidden (sent-home mover) #t))
                                 mover))
                           movers))
         #f)
        (else (set! movers (map sent-home movers)) (set! man man-home) #t)))

; The timers and the fruit of this tick. True if fright has ended.
(define (run-timers!)
  (when (and (same? man fruit-cell) (> (fruit-after now fruits-eaten) 0))
    (set! fruits-eaten (fruit-after now fruits-eaten))
    (set! score (+ score fruit-points)))
  (and (= fright-end now)
       (begin (set! fright-end never)
              (set! movers (map (lambda (mover) (mover-with-hidden mover #f)) movers))
              #t)))

(define (next-event)
  (let ((tick (match movers ('() fright-end) ((cons first _) (min fright-end (mover-due first))))))
    (cond ((not (same? man fruit-cell)) tick)
          ((< now 25400) (min tick 25400))
          ((< now 50800) (min tick 50800))
          (else tick))))

(define (number-of mover) (kind-number (mover-kind mover)))

; A ghost that is feared on several ways can be eaten on only one.
(define (without-doubles queue)
  (match queue
    ('() '())
    ((cons first rest)
     (spend! 400)
     (cons first (without-doubles (filter (lambda (other) (!= (number-of other) (number-of first))) rest))))))

(define (eat! square)
  (set-ref! (cell-content man) Empty)
  (set! score (+ score (if (= square Pill) 10 50)))
  (when (= square PowerPill)
    (set! fright-end (+ now fright-ticks))
    (set! prize 100)
    (set! movers (map (lambda (mover) (mover-with-direction mover (opposite (mover-direction mover))))
                      (if (= foresight Guess) (without-doubles movers) movers)))))

; The state at Lambda-Man's next move, if he goes this way now. The cells are changed to match.
(define (advance (State tick cell queue end worth eaten pills power-pills lives points _ _) heading)
  (set! now tick) (set! man cell) (set! movers queue) (set! fright-end end)
  (set! prize worth) (set! fruits-eaten eaten) (set! score points)
  (spend! (let ((count (length queue))) (+ 500 (* count (+ 330 (* 22 count))))))
  (let* ((target (step-from cell heading))
         (square (seen-square target))
         (eats? (or (= square Pill) (= square PowerPill)))
         (until (+ tick (if (or eats? (= square Fruit)) 137 127))))
    (ignore (move-ghosts!))
    (set! man target)
    (ignore (run-timers!))
    (when eats? (eat! square))
    (let next ((deaths (ordinal (collide!))))
      (set! now (next-event))
      (if (< now until)
          (let* ((met? (move-ghosts!)) (revealed? (run-timers!)))
            (next (+ deaths (ordinal (and (or met? revealed?) (collide!))))))
          (State until man movers fright-end prize fruits-eaten (- pills (ordinal (= square Pill)))
                 (- power-pills (ordinal (= square PowerPill))) (- lives deaths) score heading
                 (if eats? (Some (pair target square)) None))))))

(define (undo-meal! state)
  (match (state-meal state) ((Some (pair cell square)) (set-ref! (cell-content cell) square)) (None ())))
(define (redo-meal! state)
  (match (state-meal state) ((Some (pair cell _)) (set-ref! (cell-content cell) Empty)) (None ())))

(define (first-state world programs)
  (define rows (world-map world))
  (define ghosts (world-ghosts world))
  (define (amount square) (sum (map (lambda (row) (count (lambda (it) (= it square)) row)) rows)))
  (define level (/ (+ (* (length rows) (length (car rows))) 99) 100))
  (define (kind number (pair ghost program))
    (Kind (+ 65 (modulo number 4)) (if (= foresight Exact) (compile-ghost program interrupt) (lambda () ()))
          (cell-at (ghost-position ghost)) number))
  (define (mover kind) (Mover (* 2 (kind-pace kind)) (kind-home kind) Down #f (fresh-cpu) kind))
  (build-maze! rows)
  (set! man-home (cell-at (man-position (world-man world))))
  (for-each (lambda ((pair y row))
              (for-each (lambda ((pair x square)) (when (= square Fruit) (set! fruit-cell (cell-at (pair x y)))))
                        (zip (range 0 256) row)))
            (zip (range 0 256) rows))
  (set! fruit-points (list-ref '(100 300 500 500 700 700 1000 1000 2000 2000 3000 3000 5000) (- (min level 13) 1)))
  (when (> (length ghosts) 20) (set! foresight Guess))
  (set! kinds (map-indexed kind (zip ghosts programs)))
  (State 127 man-home
         (fold enqueue '() (map mover (if (= foresight Exact) kinds '())))
         never 100 0 (amount Pill) (amount PowerPill) 3 0 Down None))

; Whether the game has gone as foretold.
(define (foretold? state world)
  (and (position=? (cell-position (state-cell state)) (man-position (world-man world)))
       (= (state-score state) (man-score (world-man world)))
       (all? (lambda (mover)
               (let ((ghost (list-ref (world-ghosts world) (number-of mover))))
                 (position=? (cell-position (mover-cell mover)) (ghost-position ghost))))
             (state-movers state))))

; The state as it really is, with the nearest ghosts about to move.
(define (observed (State tick _ _ _ worth eaten pills power-pills _ _ heading _) world)
  (define most-ghosts 7)
  (define furthest 24)
  (define me (world-man world))
  (define (gap (pair ghost _)) (distance (ghost-position ghost) (man-position me)))
  (define near (sort (lambda (a b) (< (gap a) (gap b)))
                     (filter (lambda (it) (< (gap it) furthest)) (zip (world-ghosts world) kinds))))
  (define (mover (pair (Ghost vitality position direction) kind))
    (Mover (+ tick 1) (cell-at position) direction (= vitality Invisible) (fresh-cpu) kind))
  (spend! (+ (* 150 (length kinds)) (* 1200 (length near))))
  (State tick (cell-at (man-position me)) (map mover (take most-ghosts near))
         (if (> (man-fright me) 0) (+ tick (man-fright me)) never)
         worth eaten pills power-pills (man-lives me) (man-score me) heading None))
