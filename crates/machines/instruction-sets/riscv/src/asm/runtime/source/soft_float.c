/* What code for a processor without float registers calls, with each number's bits in integer ones. */
#include "internal.h"

typedef uint32_t sf_bits;
typedef uint64_t df_bits;
typedef union { sf_bits bits; float value; } sf;
typedef union { df_bits bits; double value; } df;

#define VALUE(mode, x) (mode){x}.value
#define BITS(mode, x) (mode){.value = x}.bits
#define OPERATION(mode, name, sign) \
    mode##_bits __##name##mode##3(mode##_bits a, mode##_bits b) { return BITS(mode, VALUE(mode, a) sign VALUE(mode, b)); }
/* The result has the sign of a - b, or is `unordered`. */
#define COMPARISON(mode, name, unordered) \
    int __##name##mode##2(mode##_bits a, mode##_bits b) { \
        return VALUE(mode, a) < VALUE(mode, b) ? -1 : VALUE(mode, a) > VALUE(mode, b) ? 1 : VALUE(mode, a) == VALUE(mode, b) ? 0 : unordered; \
    }
#define CONVERSIONS(mode, from, to, type) \
    mode##_bits __float##from##mode(type x) { return BITS(mode, x); } \
    type __fix##to(mode##_bits x) { return VALUE(mode, x); }
#define ALL(mode) \
    OPERATION(mode, add, +) OPERATION(mode, sub, -) OPERATION(mode, mul, *) OPERATION(mode, div, /) \
    COMPARISON(mode, le, 1) COMPARISON(mode, ge, -1) \
    ALIAS(__lt##mode##2, __le##mode##2); ALIAS(__eq##mode##2, __le##mode##2); ALIAS(__ne##mode##2, __le##mode##2); \
    ALIAS(__gt##mode##2, __ge##mode##2); \
    int __unord##mode##2(mode##_bits a, mode##_bits b) { return __builtin_isunordered(VALUE(mode, a), VALUE(mode, b)); } \
    CONVERSIONS(mode, si, mode##si, int) CONVERSIONS(mode, unsi, uns##mode##si, unsigned)

ALL(sf)
ALL(df)
df_bits __extendsfdf2(sf_bits x) { return BITS(df, VALUE(sf, x)); }
sf_bits __truncdfsf2(df_bits x) { return BITS(sf, VALUE(df, x)); }

#if __riscv_xlen == 64
CONVERSIONS(sf, di, sfdi, long) CONVERSIONS(sf, undi, unssfdi, unsigned long)
CONVERSIONS(df, di, dfdi, long) CONVERSIONS(df, undi, unsdfdi, unsigned long)
#endif
