#include "pairs.h"

static pair joined(double large, double small) {
    double sum = large + small;
    return (pair){sum, large - sum + small};
}

APART pair add(pair x, pair y) {
    double sum = x.high + y.high, share = sum - x.high;
    return joined(sum, (x.high - (sum - share)) + (y.high - share) + (x.low + y.low));
}

APART pair multiply(pair x, pair y) {
    double product = x.high * y.high;
    return joined(product, __builtin_fma(x.high, y.high, -product) + (x.high * y.low + x.low * y.high));
}

APART pair divide(pair x, pair y) {
    double quotient = x.high / y.high;
    return joined(quotient, (__builtin_fma(-quotient, y.high, x.high) + (x.low - quotient * y.low)) / y.high);
}

pair __pair_root(pair x) {
    double root = __builtin_sqrt(x.high);
    return joined(root, root == 0 ? 0 : (__builtin_fma(-root, root, x.high) + x.low) / (2 * root));
}

/* The later terms are too small for their rounding to matter. */
enum { FINE_TERMS = 4 };

pair __factorial_series(pair x, int first, int step) {
    pair sum = exact(1);
    for (int term = step == 1 ? 17 : 11; term; term--) {
        int last = first + step * term;
        double divisor = step == 1 ? last : last * (last - 1);
        sum = term > FINE_TERMS ? exact(1 + sum.high * x.high / divisor) : add(exact(1), divide(multiply(sum, x), exact(divisor)));
    }
    return sum;
}

pair __odd_series(pair x) {
    pair sum = exact(0);
    for (int term = 15; term >= 0; term--) {
        double divisor = 2 * term + 1;
        sum = term > FINE_TERMS ? exact(1 / divisor + sum.high * x.high) : add(divide(exact(1), exact(divisor)), multiply(sum, x));
    }
    return sum;
}
