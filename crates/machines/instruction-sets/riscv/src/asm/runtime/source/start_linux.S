/* The start of an executable, whose arguments lie on the stack. */
#include "registers.h"
        .globl  _start
_start: LOAD    a0, 0(sp)
        addi    a1, sp, SIZE
        tail    __construct_and_run
