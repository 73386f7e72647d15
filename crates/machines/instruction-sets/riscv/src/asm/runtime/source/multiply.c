/* What code for a processor without the M extension calls. This one has it. */
#include "internal.h"

int __mulsi3(int a, int b) { return a * b; }
int __divsi3(int a, int b) { return a / b; }
int __modsi3(int a, int b) { return a % b; }
unsigned __udivsi3(unsigned a, unsigned b) { return a / b; }
unsigned __umodsi3(unsigned a, unsigned b) { return a % b; }
int64_t __muldi3(int64_t a, int64_t b) { return a * b; }

#if __riscv_xlen == 64
long __divdi3(long a, long b) { return a / b; }
long __moddi3(long a, long b) { return a % b; }
unsigned long __udivdi3(unsigned long a, unsigned long b) { return a / b; }
unsigned long __umoddi3(unsigned long a, unsigned long b) { return a % b; }
#endif
