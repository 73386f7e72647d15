/* The functions of math.h whose results are exact. */
#include <math.h>
#include "internal.h"

typedef union { double value; uint64_t bits; } real;
#define WHOLE_FROM 0x1p52

/* Adding leaves no room for a fraction, which is rounded to the even side. */
static APART double nearest(double x) {
    double size = __builtin_fabs(x);
    return size < WHOLE_FROM ? __builtin_copysign(size + WHOLE_FROM - WHOLE_FROM, x) : x;
}
ALIAS(rint, nearest);

static APART double whole_part(double x) {
    double size = __builtin_fabs(nearest(x));
    return __builtin_copysign(size > __builtin_fabs(x) ? size - 1 : size, x);
}
ALIAS(trunc, whole_part);

double floor(double x) { return whole_part(x) > x ? whole_part(x) - 1 : whole_part(x); }
double ceil(double x) { return whole_part(x) < x ? whole_part(x) + 1 : whole_part(x); }

static APART double rounded(double x) {
    double whole = whole_part(x);
    return __builtin_fabs(x - whole) >= 0.5 ? whole + __builtin_copysign(1, x) : whole;
}
ALIAS(round, rounded);
long lround(double x) { return rounded(x); }
long long llround(double x) { return rounded(x); }

double modf(double x, double *whole) {
    *whole = whole_part(x);
    return __builtin_copysign(x == *whole ? 0 : x - *whole, x);
}

double fabs(double x) { return __builtin_fabs(x); }
double sqrt(double x) { return x < 0 ? errno = EDOM, -NAN : __builtin_sqrt(x); }
double copysign(double x, double sign) { return __builtin_copysign(x, sign); }
double fmin(double x, double y) { return x < y || y != y ? x : y; }
double fmax(double x, double y) { return x > y || y != y ? x : y; }

double frexp(double x, int *exponent) {
    int is_tiny = __builtin_fabs(x) < 0x1p-1022;
    real number = {is_tiny ? x * 0x1p54 : x};
    int field = number.bits >> 52 & 0x7ff;
    *exponent = 0;
    if (field == 0 || field == 0x7ff) return x;
    *exponent = field - 1022 - 54 * is_tiny;
    number.bits += (uint64_t)(1022 - field) << 52;
    return number.value;
}

static double power_of_two(int exponent) { return (real){.bits = (uint64_t)(exponent + 1023) << 52}.value; }

double ldexp(double x, int exponent) {
    int own;
    x = frexp(x, &own);
    exponent = exponent < -9999 ? -9999 : exponent > 9999 ? 9999 : exponent + own;
    exponent = exponent < -1100 ? -1100 : exponent > 1100 ? 1100 : exponent;
    /* Only the second product can be rounded. */
    return x * power_of_two(exponent / 2) * power_of_two(exponent - exponent / 2);
}

double fmod(double x, double y) {
    double rest = __builtin_fabs(x), unit = __builtin_fabs(y), part = unit;
    if (!(rest < INFINITY && unit > 0)) return NAN;
    while (part * 2 <= rest) part *= 2;
    for (; rest >= unit; part /= 2)
        if (rest >= part) rest -= part;
    return __builtin_copysign(rest, x);
}
