/* Between floats and 64-bit integers on RV32. */
#include "internal.h"

#if __riscv_xlen == 32
double __floatundidf(uint64_t value) { return (uint32_t)(value >> 32) * 0x1p32 + (uint32_t)value; }
double __floatdidf(int64_t value) { return (int32_t)(value >> 32) * 0x1p32 + (uint32_t)value; }

/* From 2^53 on, the low 11 bits are folded into one, so that the double is exact and only the float is rounded. */
float __floatundisf(uint64_t value) { return __floatundidf(value >> 53 ? (value | ((value & 0x7ff) + 0x7ff)) & -0x800 : value); }
float __floatdisf(int64_t value) { return value < 0 ? -__floatundisf(-(uint64_t)value) : __floatundisf(value); }

uint64_t __fixunsdfdi(double value) {
    double size = __builtin_fabs(value);
    uint32_t high = size * 0x1p-32;
    uint64_t whole = (uint64_t)high << 32 | (uint32_t)(size - high * 0x1p32);
    return value < 0 ? -whole : whole;
}
ALIAS(__fixdfdi, __fixunsdfdi);

uint64_t __fixunssfdi(float value) { return __fixunsdfdi(value); }
ALIAS(__fixsfdi, __fixunssfdi);
#endif
