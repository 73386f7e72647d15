/* Counting and swapping bits. On RV64 a compiler calls only those for whole registers. */
#include "internal.h"

APART int __popcountdi2(uint64_t value) {
    int count = 0;
    for (; value; value &= value - 1) count++;
    return count;
}

APART int __clzdi2(uint64_t value) {
    int count = 64;
    for (; value; value >>= 1) count--;
    return count;
}

APART int __ctzdi2(uint64_t value) { return __popcountdi2(~value & (value - 1)); }
APART int __ffsdi2(uint64_t value) { return value ? __ctzdi2(value) + 1 : 0; }
int __paritydi2(uint64_t value) { return __popcountdi2(value) & 1; }

APART uint64_t __bswapdi2(uint64_t value) {
    uint64_t swapped = 0;
    for (int count = 0; count < 8; count++, value >>= 8) swapped = swapped << 8 | (value & 255);
    return swapped;
}

int __popcountsi2(uint32_t value) { return __popcountdi2(value); }
int __clzsi2(uint32_t value) { return __clzdi2(value) - 32; }
int __ctzsi2(uint32_t value) { return __ctzdi2(value); }
int __ffssi2(uint32_t value) { return __ffsdi2(value); }
ALIAS(ffs, __ffssi2);
int __paritysi2(uint32_t value) { return __popcountdi2(value) & 1; }
uint32_t __bswapsi2(uint32_t value) { return __bswapdi2(value) >> 32; }
