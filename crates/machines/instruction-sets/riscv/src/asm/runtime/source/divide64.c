/* Dividing 64-bit integers on RV32. */
#include "internal.h"

#if __riscv_xlen == 32
static APART uint64_t divided(uint64_t dividend, uint64_t divisor, int wants_rest) {
    uint32_t high = dividend >> 32, low = dividend, small = divisor;
    uint64_t quotient = 0;
    if (divisor >> 32) {
        /* The quotient has few bits, which are found one by one. */
        uint32_t bit = 1;
        for (; divisor < dividend && (int64_t)divisor > 0; bit <<= 1) divisor <<= 1;
        for (; bit; bit >>= 1, divisor >>= 1)
            if (dividend >= divisor) dividend -= divisor, quotient |= bit;
        return wants_rest ? dividend : quotient;
    }
    if (!high || !small) return wants_rest ? low % small : low / small;
    /* A double's guess at the low half is off by one at most. */
    uint64_t rest = (uint64_t)(high % small) << 32 | low;
    double estimate = ((double)(high % small) * 0x1p32 + low) / small;
    uint32_t guess = estimate < 1 ? 0 : estimate - 1;
    for (rest -= (uint64_t)guess * small; rest >= small; rest -= small) guess++;
    return wants_rest ? rest : (uint64_t)(high / small) << 32 | guess;
}

static uint64_t with_sign(uint64_t value, int64_t sign) { return sign < 0 ? -value : value; }

uint64_t __udivdi3(uint64_t a, uint64_t b) { return divided(a, b, 0); }
uint64_t __umoddi3(uint64_t a, uint64_t b) { return divided(a, b, 1); }
int64_t __divdi3(int64_t a, int64_t b) { return with_sign(divided(with_sign(a, a), with_sign(b, b), 0), a ^ b); }
int64_t __moddi3(int64_t a, int64_t b) { return with_sign(divided(with_sign(a, a), with_sign(b, b), 1), a); }
#endif
