#include "registers.h"
        .globl  setjmp, _setjmp, longjmp

        .macro  each_register integer, float
        \integer ra, 0(a0)
        \integer sp, 8(a0)
        .irp    number, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11
        \integer s\number, 16 + SIZE * \number(a0)
        \float  fs\number, 112 + 8 * \number(a0)
        .endr
        .endm

setjmp:
_setjmp:
        each_register STORE, fsd
        li      a0, 0
        ret

longjmp:
        each_register LOAD, fld
        seqz    a0, a1
        add     a0, a0, a1
        mv      t1, ra                  /* it is a jump, and must not pass for a return */
        jr      t1
