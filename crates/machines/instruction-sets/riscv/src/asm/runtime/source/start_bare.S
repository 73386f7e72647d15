/* The start of an executable with no system under it, as on QEMU's virt, whose memory ends 128 MiB above its start. */
#include "registers.h"
        .section .text.init, "ax"
        .globl  _start
_start: li      sp, 0x88000000 - 16
        li      t0, 1 << 13             /* switches the float registers on */
        csrs    mstatus, t0
        STORE   zero, 0(sp)
        li      a0, 0
        mv      a1, sp
        tail    __construct_and_run
