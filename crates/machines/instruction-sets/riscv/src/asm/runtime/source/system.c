/* The one place that asks the system for anything. */
#include "internal.h"

int errno;

long __system(long first, long second, long third, long fourth, long fifth, long number) {
    register long a0 __asm__("a0") = first, a1 __asm__("a1") = second, a2 __asm__("a2") = third;
    register long a3 __asm__("a3") = fourth, a4 __asm__("a4") = fifth, a7 __asm__("a7") = number;
    __asm__ volatile("ecall" : "+r"(a0) : "r"(a1), "r"(a2), "r"(a3), "r"(a4), "r"(a7) : "memory");
    if ((unsigned long)a0 < -4095UL) return a0;
    errno = -a0;
    return -1;
}

long __call(long first, long second, long third, long number) { return __system(first, second, third, 0, 0, number); }
