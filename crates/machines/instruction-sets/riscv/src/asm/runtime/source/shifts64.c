/* Shifting 64-bit integers on RV32. */
#include "internal.h"

#if __riscv_xlen == 32
static uint64_t halves(uint32_t high, uint32_t low) { return (uint64_t)high << 32 | low; }

/* Shifting by 1 and then by 31 - n does what 32 - n cannot when n is 0. */
uint64_t __ashldi3(uint64_t value, int n) {
    uint32_t high = value >> 32, low = value;
    return n >= 32 ? halves(low << (n - 32), 0) : halves(high << n | low >> 1 >> (31 - n), low << n);
}

uint64_t __lshrdi3(uint64_t value, int n) {
    uint32_t high = value >> 32, low = value;
    return n >= 32 ? high >> (n - 32) : halves(high >> n, low >> n | high << 1 << (31 - n));
}

int64_t __ashrdi3(int64_t value, int n) { return value < 0 ? ~__lshrdi3(~value, n) : __lshrdi3(value, n); }
#endif
