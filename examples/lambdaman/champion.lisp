; Our best Lambda-Man: it runs the ghosts' own programs to foresee them, and keeps improving a plan.
;
; A plan is a list of future states, the latest first. Each step cuts it at random places, tries other endings, and
; keeps whichever is worth most. The cells always hold the pills as they are at the end of the plan.

(include "champion-game.lisp")

; `gain` sums what the moves so far are worth, and `lateness` each of those gains times its move's number.
(define-record Move (number Int) (state State) (gain Int) (lateness Int) (ends Bool))

(define longest-plan 64)
(define shortest-plan 10)
; A gain this many moves away would count for nothing.
(define patience 300)
; The cells that a search for a route may meet.
(define reach 400)
; The cycles for a move above which the ghosts' programs are run only at junctions, and not at all.
(define costly-move 30000)
(define hopeless-move 500000)

(define plan '())
(define root-number 0)
; The first plan's directions, which are tried again at each new life.
(define opening '())
; The state at this step, as the ghosts' programs really left it.
(define truth (State 0 outside '() never 0 0 0 0 0 0 Down None))
(define horizon shortest-plan)
(define budget 0)
(define move-cost 1000)
(define moves-tried 0)
(define hungry? #f)
; The steps at which the ghosts were foretold only at junctions, and those at which that was wrong.
(define tracked 0)
(define surprises 0)

; What a power pill should earn before it is eaten, and what it still has to at this step.
(define full-reserve 0)
(define reserve 0)
(define last-tick 0)

; The mean depth of the pills. Where they lie up long dead ends, points count for little beside getting at them.
(define peril 0)
(define most-points 6400)
(define mean-hardship 0)
; The moves since the last pill.
(define fast 0)
(define pills-left 0)

; A life that is not the last is better spent than kept for ever.
(define (life-worth state)
  (let ((worth (+ 4000 (* 20 mean-hardship) (/ (min (state-score state) 60000) (+ 2 peril)))))
    (if (= (state-lives state) 1) (* 4 worth) (/ (* worth 100) (+ 100 (* 4 (max 0 (- fast 150))))))))

; What ending the game now would leave uneaten.
(define (forgone state)
  (let* ((tick (state-tick state))
         (fruits (count (lambda ((pair number end))
                          (and (> number (state-fruits-eaten state)) (< tick end last-tick)))
                        (list (pair 1 35560) (pair 2 60960)))))
    (+ (if (> peril 2) 0 (* reserve (state-power-pills state))) (if (= foresight Guess) 0 (* fruits fruit-points)))))

; Going half of the way up a dead end is of little use, as its last pill will take another visit.
(define (hardship cell)
  (let ((far (min (depth cell) 24)))
    (+ (/ (* far far far) 40) (match (exits cell) ((list _) (* 2 far far)) (_ 0)))))

(define (meal-worth state) (match (state-meal state) ((Some (pair cell _)) (hardship cell)) (None 0)))

(define (try-move (Move number before gain lateness _) heading)
  (let* ((after (advance before heading))
         (died? (< (state-lives after) (state-lives before)))
         (won? (= (state-pills after) 0))
         (own (+ (min (- (state-score after) (state-score before)) most-points)
                 (if (< (state-pills after) (state-pills before)) (meal-worth after) 0)
                 (* reserve (- (state-power-pills after) (state-power-pills before)))
                 (if died? (- (life-worth before)) 0)
                 (if won? (- (* 200 (+ 1 (* peril peril))) (forgone after)) 0))))
    (Move (+ number 1) after (+ gain own) (+ lateness (* own number)) (or died? won?))))

(define (fatal? move) (and (move-ends move) (> (state-pills (move-state move)) 0)))
(define (finished? move)
  (and (> (move-number move) root-number) (or (move-ends move) (>= (move-number move) (+ root-number horizon)))))

(define (pill? cell) (= (content cell) Pill))

(define (plan-worth moves root)
  (let* (((Move _ state gain lateness ends) (car moves))
         (gained (- gain (move-gain root)))
         (delays (- lateness (move-lateness root) (* gained root-number))))
    (- (* gained patience) delays (if ends 0 (* patience (food-distance (state-cell state)))))))

(define (food-distance cell)
  (begin-search!)
  (match (route-to pill? cell reach #f)
    ('() (set! hungry? #t) (+ 40 (min (scent-distance cell) 1000)))
    (route (length route))))

(define (fright-moves state)
  (if (= (state-fright-end state) never) 0 (/ (- (state-fright-end state) (state-tick state)) 127)))

; A route that keeps off the ghosts' cells while they are dangerous.
(define (safe-route wanted? state spares-power?)
  (begin-search!)
  (when (and (= (fright-moves state) 0) (chance? 70))
    (for-each (lambda (mover) (block! (mover-cell mover))) (state-movers state)))
  (route-to wanted? (state-cell state) reach spares-power?))

(define (hunt state)
  (let ((prey (filter (lambda (mover) (not (mover-hidden mover))) (state-movers state))))
    (if (or (null? prey) (= (fright-moves state) 0) (> peril 2))
        '()
        (begin
          (begin-search!)
          (for-each (lambda (mover) (set-ref! (cell-prey (mover-cell mover)) searches))
                    (if (chance? 80) prey (list (pick prey))))
          (let ((route (route-to (lambda (cell) (= (deref (cell-prey cell)) searches))
                                 (state-cell state) (* 8 (fright-moves state)) #t)))
            (take (+ 1 (/ (length route) 3)) route))))))

; Among dead ends, a power pill is often the way to the next pills.
(define (graze state)
  (match (safe-route pill? state (chance? 85))
    ('() (follow-scent (state-cell state) 12))
    (route #:when (and (> peril 2) (> (length route) 8) (< (fright-moves state) 8) (chance? 60))
           (match (to-power-pill state) ('() route) (other other)))
    (route route)))

; To the last pill of some dead end.
(define (raid state)
  (safe-route (lambda (cell) (and (pill? cell) (null? (cdr (exits cell))) (chance? 40))) state #t))

(define (stroll state) (wander (state-cell state) (int->direction (random 4)) (+ 1 (random 14))))

; Walking into a wall is standing still.
(define (linger state)
  (let ((cell (state-cell state)))
    (match (filter (lambda (direction) (same? (step-from cell direction) cell)) directions)
      ((cons wall _) (make-list (+ 1 (random 10)) wall))
      ('() '()))))

(define (to-power-pill state)
  (if (> (state-power-pills state) 0) (safe-route (lambda (cell) (= (content cell) PowerPill)) state #f) '()))

(define (to-fruit state)
  (if (> (fruit-after (+ (state-tick state) (random 3000)) (state-fruits-eaten state)) 0)
      (safe-route (lambda (cell) (same? cell fruit-cell)) state #t)
      '()))

; Some directions to go on with. `whim` is the chance, in percent, of something other than the obvious.
(define (next-route state whim)
  (define (or-try route other) (if (null? route) (other state) route))
  (let* ((odd (if (chance? whim) (random (+ 10 (min peril 10))) 20))
         (chosen (cond ((< odd 3) (stroll state))
                       ((< odd 5) (linger state))
                       ((< odd 7) (to-power-pill state))
                       ((< odd 9) (or-try (to-fruit state) stroll))
                       ((< 9 odd 20) (raid state))
                       (else '()))))
    (match (or-try (or-try (or-try chosen hunt) graze) stroll)
      ('() (list Down))
      (route route))))

; Another way out of a move that was fatal, if there is one.
(define (dodge move fatal)
  (undo-meal! (move-state fatal))
  (let ((ways (exits (state-cell (move-state move)))))
    (let next ((ways (if (chance? 50) ways (reverse ways))))
      (match ways
        ((cons (pair heading _) rest) #:when (< work budget)
         (if (= heading (state-heading (move-state fatal)))
             (next rest)
             (let ((other (try-move move heading)))
               (if (fatal? other) (begin (undo-meal! (move-state other)) (next rest)) other))))
        (_ (redo-meal! (move-state fatal)) fatal)))))

; Carries a plan on to the horizon, first along `route`, as far as the budget lasts.
(define (play-out moves route whim)
  (let ((move (car moves)))
    (match route
      (_ #:when (or (finished? move) (and (> work budget) (> (move-number move) root-number))) moves)
      ('() (play-out moves (next-route (move-state move) whim) whim))
      ((cons heading rest)
       (let* ((before work) (next (try-move move heading)) (state (move-state next)))
         (set! moves-tried (min 32 (+ moves-tried 1)))
         (set! move-cost (+ move-cost (/ (- work before move-cost) moves-tried)))
         (cond ((fatal? next)
                (let* ((other (dodge move next)) (safe (move-state other)))
                  (play-out (cons other moves) (wander (state-cell safe) (state-heading safe) (random 8)) whim)))
               ((= (state-prize state) (state-prize (move-state move))) (play-out (cons next moves) rest whim))
               (else (play-out (cons next moves) '() whim))))))))

(define (for-latest count change! moves)
  (spend! (* 60 count))
  (for-each (lambda (move) (change! (move-state move))) (take count moves)))

; Whether moves that the budget has cut short have got past the plan's death.
(define (outlives? moves)
  (and (fatal? (car plan)) (> (move-number (car moves)) (+ (move-number (car plan)) 4))))

; Tries other endings until the budget is spent. Trouble is most often mended shortly before it.
(define (improve! root)
  (let next ((best (plan-worth plan root)))
    (when (and (finished? (car plan)) (< work (if (fatal? (car plan)) budget (min budget (calm-budget)))))
      (let* ((ahead (- (move-number (car plan)) root-number))
             (cut (+ 1 (random (if (and (fatal? (car plan)) (chance? 50)) (min ahead (+ 4 (random (+ 16 (* 3 peril))))) ahead))))
             (cut (min (if (chance? (if (and (= root-number 0) (fatal? (car plan))) 70 15)) ahead cut) (+ 1 (/ (- budget work) move-cost))))
             (stem (drop cut plan)))
        (for-latest cut undo-meal! plan)
        (let* ((other (play-out stem (next-route (move-state (car stem)) 85) (random 25)))
               (worth (plan-worth other root)))
          (if (if (finished? (car other)) (>= worth best) (outlives? other))
              (begin (set! plan other) (next worth))
              (begin (for-latest (- (move-number (car other)) (move-number (car stem))) undo-meal! other)
                     (for-latest cut redo-meal! plan)
                     (next best))))))))

; While no life is at stake, a fraction of the cycles does nearly as well, and a game is over sooner.
(define (calm-budget) (max (* peril 200000) (max (if (> open-count 3000) 150000 600000) (* 40 move-cost))))

(define (headings moves) (cdr (reverse (map (lambda (move) (state-heading (move-state move))) moves))))

; Takes the plan's first move for done, and returns the directions to play out again if the rest no longer holds.
(define (catch-up! world)
  (define root (last plan))
  (define (start-from state)
    (let ((route (headings plan)))
      (set! plan (list (move-with-state root state)))
      route))
  (define (undo-plan!) (for-latest (- (length plan) 1) undo-meal! plan))
  (cond ((or (= root-number 0) (and (= foresight Exact) (foretold? (move-state root) world)))
         (set! truth (move-state root))
         '())
        ((and (= foresight AtJunctions) (begin (undo-plan!) (track! (move-state root) world)))
         (if (and (foretold? (move-state root) world) (trusts-junctions?))
             (begin (for-latest (- (length plan) 1) redo-meal! plan)
                    (set! plan (append (take (- (length plan) 1) plan) (list (move-with-state root truth))))
                    '())
             (begin (set! surprises (+ surprises 1))
                    (unless (trusts-junctions?) (set! foresight Exact))
                    (start-from truth))))
        (else (undo-plan!)
              (set! foresight Guess)
              (start-from (observed (move-state root) world)))))

; Plays the last move again with every ghost's program, to keep their memories true.
(define (track! state world)
  (undo-meal! state)
  (set! tracked (+ tracked 1))
  (set! foresight Exact)
  (set! truth (advance truth (state-heading state)))
  (and (= foresight Exact) (begin (set! foresight AtJunctions) (foretold? truth world))))

(define (trusts-junctions?) (< surprises (+ 3 (/ tracked 16))))

(define (set-aims! state)
  (let ((moves (/ (state-tick state) 127)) (span (+ 300 (* 3 open-count))))
    (set! fast (if (= (state-pills state) pills-left) (+ fast 1) 0))
    (set! pills-left (state-pills state))
    (set! reserve (cond ((> peril 2) (/ (* mean-hardship pills-left) (+ 4 (state-power-pills state))))
                        ((< moves span) (/ (* full-reserve (- span moves)) span))
                        (else 0)))
    (cond ((> move-cost hopeless-move) (set! foresight Guess))
          ((and (= foresight Exact) any-looks? (> move-cost costly-move) (trusts-junctions?))
           (set! foresight AtJunctions)))
    (set! horizon (if (= foresight Guess) 20 (max shortest-plan (+ (min longest-plan (/ 1200000 move-cost)) (* 3 (min peril 16))))))
    (set! budget (cond ((= foresight Guess) 1200000)
                       ((= moves-tried 0) 600000)
                       (else (- most-work 200000 (* 4 move-cost)))))))

(define (think! root route)
  (set-aims! (move-state root))
  (when (and hungry? (> open-count reach)) (spread-scent! 700000))
  (set! hungry? #f)
  (set! plan (play-out plan route 0))
  (improve! root))

; `main` may take as long as sixty steps, and among dead ends the first moves can decide a life.
(define (prepare-opening! root)
  (for-each (lambda (_) (set! work 20000) (think! root '())) (range 0 (min (if (> open-count 3000) 20 50) (* 4 peril))))
  (set! fast 0)
  (set! opening (if (fatal? (car plan)) '() (headings plan))))

(define (step _ world)
  (set! work 20000)
  (set! root-number (move-number (last plan)))
  (let* ((route (catch-up! world)) (root (last plan)))
    (think! root (if (fatal? root) opening route))
    (set! plan (take (- (length plan) 1) plan))
    (pair 0 (state-heading (move-state (last plan))))))

(define (main world programs)
  (let ((state (first-state world programs)) (rows (world-map world)))
    (set! plan (list (Move 0 state 0 0 #f)))
    (set! last-tick (* 127 16 (length rows) (length (car rows))))
    (set! peril (/ (sum (map depth first-pill-cells)) (max 1 (length first-pill-cells))))
    (set! mean-hardship (/ (sum (map hardship first-pill-cells)) (max 1 (length first-pill-cells))))
    (set! most-points (max 50 (/ 6400 (+ 1 (* peril peril)))))
    (set! full-reserve (list-ref '(0 100 400 1000 2200) (min (length kinds) 4)))
    (prepare-opening! (car plan))
    (pair 0 step)))
