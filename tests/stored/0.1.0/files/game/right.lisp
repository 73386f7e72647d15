(define (main world ghosts) (pair 0 (lambda (state world) (pair 0 Right))))
