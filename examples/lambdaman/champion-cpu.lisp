; The ghosts' processor. `main` is given their programs, and compiles each instruction to a closure.

(include "champion-maze.lisp")

(define-alias Code (-> Unit))
(define-record Byte (value (Ref Int)) (used (Ref Bool)))

; A processor between two turns: the contents of the first `count` cells that any program has written.
; A turn that asks nothing about the game always ends alike, so `known` keeps its wish and its result.
(define-record Cpu (known (Ref (Option (Pair (Option Direction) Cpu)))) (count Int) (values (List Int)))
(define (fresh-cpu) (Cpu (ref None) 0 '()))

(define (make-byte) (Byte (ref 0) (ref #f)))
(define registers (make-index (map (lambda (_) (make-byte)) (range 0 8))))
(define memory (make-index (map (lambda (_) (make-byte)) (range 0 256))))
(define used-cells '())
(define used-count 0)

(define (writable byte)
  (unless (deref (byte-used byte))
    (set-ref! (byte-used byte) #t)
    (set! used-cells (cons (byte-value byte) used-cells))
    (set! used-count (+ used-count 1)))
  (byte-value byte))

(define register-a (writable (look-up registers 0)))
(define register-b (writable (look-up registers 1)))

(define steps-left 0)
(define wish None)
(define has-looked #f)
(define any-looks? #f)

(define (both a b) (spend! 300) (bitwise-and a b))

(define (go-on next)
  (set! steps-left (- steps-left 1))
  (when (> steps-left 0) ((deref next))))

; Compiles a program. `interrupt` answers the questions about the game.
(define (compile-ghost program (interrupt : (-> Int Unit))) : Code
  (define slots (make-index (map (lambda (_) (ref (lambda () ()))) (range 0 256))))
  (define instructions (make-index (append program (list (Hlt ())))))
  ; Jumps that lead only to each other use up the turn, and do nothing else.
  (define (spins? address jumps)
    (match (look-up instructions address)
      ((Mov (Register 8) (Constant target) _) (and (!= target address) (or (= jumps 0) (spins? target (- jumps 1)))))
      (_ #f)))
  (for-each (lambda ((pair address instruction))
              (unless (spins? address 256)
                (set-ref! (look-up slots address) (compile-instruction instruction address slots interrupt))))
            (zip (range 0 256) program))
  (deref (look-up slots 0)))

(define (compile-instruction instruction address slots interrupt) : Code
  (define next (look-up slots (modulo (+ address 1) 256)))
  (define (target-of target) (if (= target address) next (look-up slots target)))
  (define (addressed register) (spend! 160) (look-up memory (deref register)))

  ; Gives `make` a cell that holds the operand when its code runs.
  (define (reading operand (make : (-> (Ref Int) Code))) : Code
    (match operand
      ((Register 8) (make (ref address)))
      ((Register number) (make (byte-value (look-up registers number))))
      ((Constant number) (make (ref number)))
      ((Address number) (make (byte-value (look-up memory number))))
      ((Indirect number)
       (let* ((register (byte-value (look-up registers number))) (copy (ref 0)) (code (make copy)))
         (lambda () (set-ref! copy (deref (byte-value (addressed register)))) (code))))))

  ; Gives `make` a cell to change, and the code that follows.
  (define (updating operand (make : (-> (Ref Int) (Ref Code) Code))) : Code
    (match operand
      ((Register number) (make (writable (look-up registers number)) next))
      ((or (Constant _) (Address _))
       (make (writable (look-up memory (match operand ((Address number) number) (_ 0)))) next))
      ((Indirect number)
       (let* ((register (byte-value (look-up registers number))) (copy (ref 0)) (place copy)
              (finish (lambda () (set-ref! place (deref copy)) ((deref next))))
              (code (make copy (ref finish))))
         (lambda () (set! place (writable (addressed register))) (set-ref! copy (deref place)) (code))))))

  (define (binary destination source make)
    (reading source (lambda (s) (updating destination (lambda (d after) (make d s after))))))
  (define (add destination source)
    (binary destination source
            (lambda (d s after)
              (lambda ()
                (let ((sum (+ (deref d) (deref s))))
                  (set-ref! d (if (> sum 255) (- sum 256) sum))
                  (go-on after))))))
  (define (general destination source operation)
    (binary destination source
            (lambda (d s after) (lambda () (set-ref! d (operation (deref d) (deref s))) (go-on after)))))
  (define (branch target x y make)
    (reading x (lambda (x) (reading y (lambda (y) (make (target-of target) x y))))))
  (define (branch-if-less target x y)
    (branch target x y (lambda (taken x y) (lambda () (go-on (if (< (deref x) (deref y)) taken next))))))

  (match instruction
    ((Mov (Register 8) (Constant target) _) (let ((taken (target-of target))) (lambda () (go-on taken))))
    ((Mov (Register 8) source _)
     (reading source (lambda (s) (lambda () (spend! 160) (go-on (target-of (deref s)))))))
    ((Mov d s _) (binary d s (lambda (d s after) (lambda () (set-ref! d (deref s)) (go-on after)))))
    ((Inc d _) (add d (Constant 1)))
    ((Dec d _) (add d (Constant 255)))
    ((Add d s _) (add d s))
    ((Sub d s _) (general d s (lambda (x y) (if (< x y) (+ (- x y) 256) (- x y)))))
    ((Mul d s _) (general d s (lambda (x y) (modulo (* x y) 256))))
    ((Div d s _)
     (binary d s (lambda (d s after)
                   (lambda () (unless (= (deref s) 0) (set-ref! d (/ (deref d) (deref s))) (go-on after))))))
    ((And d (Constant mask) _) #:when (= (modulo 256 (+ mask 1)) 0)
     (general d (Constant (+ mask 1)) modulo))
    ((And d s _) (general d s both))
    ((Or d s _) (general d s (lambda (x y) (- (+ x y) (both x y)))))
    ((Xor d s _) (general d s (lambda (x y) (- (+ x y) (* 2 (both x y))))))
    ((Jlt target x y _) (branch-if-less target x y))
    ((Jgt target x y _) (branch-if-less target y x))
    ((Jeq target x y _)
     (branch target x y (lambda (taken x y) (lambda () (go-on (if (= (deref x) (deref y)) taken next))))))
    ((Interrupt 0 _)
     (lambda ()
       (when (< (deref register-a) 4) (set! wish (Some (int->direction (deref register-a)))))
       (go-on next)))
    ((Interrupt number _)
     (let ((looks? (member? number '(1 5 6 7))))
       (lambda () (when looks? (set! has-looked #t)) (interrupt number) (go-on next))))
    ((Hlt _) (lambda () ()))))

(define (restore! cpu)
  (let next ((cells used-cells) (newer (- used-count (cpu-count cpu))) (values (cpu-values cpu)))
    (match cells
      ('() ())
      ((cons cell rest)
       (match values
         ((cons value later) #:when (= newer 0) (set-ref! cell value) (next rest 0 later))
         (_ (set-ref! cell 0) (next rest (- newer 1) values)))))))

; Runs one turn, and returns the ghost's wish and its processor afterwards.
(define (run-turn (code : Code) cpu)
  (match (deref (cpu-known cpu))
    ((Some result) result)
    (None
     (restore! cpu)
     (set! steps-left 1024)
     (set! wish None)
     (set! has-looked #f)
     (code)
     (spend! (+ 100 (* 60 used-count) (* 46 (- 1024 steps-left))))
     (let ((result (pair wish (Cpu (ref None) used-count (map (lambda (cell) (deref cell)) used-cells)))))
       (if has-looked (set! any-looks? #t) (set-ref! (cpu-known cpu) (Some result)))
       result))))
