; The game's values, in the contest's encodings.

(define-type Direction Up Right Down Left)
(define-type Square Wall Empty Pill PowerPill Fruit ManStart GhostStart)
(define-type Vitality Normal Frightened Invisible)
(define-alias Position (Pair Int Int))

(define-record World (map (List (List Square))) (man Man) (ghosts (List Ghost)) (fruit Int))
(define-record Man (fright Int) (position Position) (direction Direction) (lives Int) (score Int))
(define-record Ghost (vitality Vitality) (position Position) (direction Direction))

(define-alias GhostProgram (List Instruction))
(define-type Operand (Register Int) (Indirect Int) (Constant Int) (Address Int))
; An opcode is followed by a list of operands, and the Unit is that list's end.
(define-type Instruction
  (Mov Operand Operand Unit) (Inc Operand Unit) (Dec Operand Unit)
  (Add Operand Operand Unit) (Sub Operand Operand Unit) (Mul Operand Operand Unit) (Div Operand Operand Unit)
  (And Operand Operand Unit) (Or Operand Operand Unit) (Xor Operand Operand Unit)
  (Jlt Int Operand Operand Unit) (Jeq Int Operand Operand Unit) (Jgt Int Operand Operand Unit)
  (Interrupt Int Unit) (Hlt Unit))

;; Up, Right, Down and Left.
(define directions (list Up Right Down Left))
;; The direction numbered n modulo 4.
(define (int->direction n) : Direction (%cast (modulo n 4)))
;; The direction back.
(define (opposite d) (match d (Up Down) (Right Left) (Down Up) (Left Right)))
;; The next direction anticlockwise.
(define (turn-left d) (match d (Up Left) (Right Up) (Down Right) (Left Down)))
;; The next direction clockwise.
(define (turn-right d) (match d (Up Right) (Right Down) (Down Left) (Left Up)))

;; The next position in a direction.
(define (neighbour position d) : Position
  (let (((pair x y) position))
    (match d
      (Up (pair x (- y 1)))
      (Right (pair (+ x 1) y))
      (Down (pair x (+ y 1)))
      (Left (pair (- x 1) y)))))
;; Whether two positions are the same.
(define (position=? (p : Position) (q : Position)) (and (= (fst p) (fst q)) (= (snd p) (snd q))))
;; Whether p comes before q in reading order.
(define (position<? p q) (if (= (snd p) (snd q)) (< (fst p) (fst q)) (< (snd p) (snd q))))
;; The steps between two positions if there were no walls.
(define (distance p q) (+ (abs (- (fst p) (fst q))) (abs (- (snd p) (snd q)))))

;; A square of a world's map, or Wall outside it.
(define (square-at rows position)
  (define (at i xs outside)
    (match xs ('() outside) ((cons x rest) (if (= i 0) x (at (- i 1) rest outside)))))
  (at (fst position) (at (snd position) rows '()) Wall))
