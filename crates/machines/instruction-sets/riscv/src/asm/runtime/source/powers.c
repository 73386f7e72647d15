/* Exponentials, logarithms and what is made of them. */
#include "pairs.h"

static const pair LOG_OF_2 = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
static const pair LOG_OF_10 = {0x1.26bb1bbb55516p+1, -0x1.f48ad494ea3e9p-53};

/* e to the power of x, apart from the power of two that is left in `exponent`. */
static APART pair exponential(pair x, int *exponent) {
    *exponent = rint(x.high * M_LOG2E);
    return __factorial_series(add(x, multiply(exact(-*exponent), LOG_OF_2)), 0, 1);
}

/* e to the power of x times y. */
static APART double raised(pair x, double y) {
    int exponent;
    double rough = x.high * y;
    if (!(magnitude(rough) < 800)) return rough < 0 ? 0 : rough * INFINITY;
    double mantissa = exponential(multiply(x, exact(y)), &exponent).high;
    return ldexp(mantissa, exponent);
}

static APART pair logarithm(double x) {
    int exponent;
    if (!(x > 0 && x < INFINITY)) return exact(x == 0 ? -INFINITY : x < 0 ? (errno = EDOM, NAN) : x);
    x = frexp(x, &exponent);
    if (x < M_SQRT1_2) x *= 2, exponent--;
    pair ratio = divide(exact(x - 1), add(exact(x), exact(1)));
    return add(multiply(exact(exponent), LOG_OF_2), multiply(add(ratio, ratio), __odd_series(multiply(ratio, ratio))));
}

static APART double logarithm_to(double x, pair base) {
    pair natural = logarithm(x);
    return magnitude(natural.high) < INFINITY ? divide(natural, base).high : natural.high;
}

double exp(double x) { return raised(exact(1), x); }
double exp2(double x) { return raised(LOG_OF_2, x); }
double log(double x) { return logarithm(x).high; }
double log2(double x) { return logarithm_to(x, LOG_OF_2); }
double log10(double x) { return logarithm_to(x, LOG_OF_10); }

double pow(double x, double y) {
    int is_whole = rint(y) == y, is_odd = is_whole && rint(y / 2) != y / 2;
    if (y == 0 || x == 1) return 1;
    if (y == 2) return x * x;
    if (x < 0 && x > -INFINITY && !is_whole) return errno = EDOM, -NAN;
    double size = x == -1 ? 1 : raised(logarithm(magnitude(x)), y);
    return is_odd ? __builtin_copysign(size, x) : size;
}

double cbrt(double x) {
    if (x == 0 || !(magnitude(x) < INFINITY)) return x;
    return __builtin_copysign(raised(divide(logarithm(magnitude(x)), exact(3)), 1), x);
}

double hypot(double x, double y) {
    int exponent;
    double larger = fmax(magnitude(x), magnitude(y));
    if (larger == INFINITY) return larger;
    frexp(larger, &exponent);
    pair a = exact(ldexp(x, -exponent)), b = exact(ldexp(y, -exponent));
    return ldexp(__pair_root(add(multiply(a, a), multiply(b, b))).high, exponent);
}

/* e^x plus or minus e^-x, for an x that is not negative, apart from a power of two. */
static APART pair hyperbolic(double x, double sign, int *exponent) {
    pair large = exponential(exact(x > 800 ? 800 : x), exponent);
    return add(large, divide(exact(ldexp(sign, -2 * *exponent)), large));
}

static APART double half_of_hyperbolic(double x, double sign) {
    int exponent;
    double mantissa = hyperbolic(magnitude(x), sign, &exponent).high;
    return x != x ? x : ldexp(mantissa, exponent - 1);
}

double cosh(double x) { return half_of_hyperbolic(x, 1); }
double sinh(double x) { return magnitude(x) < 0x1p-27 ? x : __builtin_copysign(half_of_hyperbolic(x, -1), x); }

double tanh(double x) {
    int exponent;
    if (!(magnitude(x) >= 0x1p-27)) return x;
    return __builtin_copysign(divide(hyperbolic(magnitude(x), -1, &exponent), hyperbolic(magnitude(x), 1, &exponent)).high, x);
}
