#ifndef _ASMLAB_SETJMP_H
#define _ASMLAB_SETJMP_H
/* Room for ra, sp, s0 to s11 and fs0 to fs11. */
typedef double jmp_buf[26];
int setjmp(jmp_buf) __attribute__((__returns_twice__));
void longjmp(jmp_buf, int) __attribute__((__noreturn__));
#endif
