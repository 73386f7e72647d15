/* The trigonometric functions. */
#include "pairs.h"

/* A right angle, as the sum of these. They are enough for angles up to about 10^25. */
static const double RIGHT_ANGLE[3] = {0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54, -0x1.f1976b7ed8fbcp-110};

/* The sine of x plus so many right angles. */
static APART pair sine(double angle, unsigned quarter) {
    pair x = exact(angle);
    if (!(magnitude(angle) < INFINITY)) return exact(angle - angle);
    while (magnitude(x.high) > 0.79) {
        double count = rint(x.high / RIGHT_ANGLE[0]);
        quarter += (int)(count - 4 * rint(count / 4));
        for (int part = 0; part < 3; part++) {
            double product = count * RIGHT_ANGLE[part];
            x = add(add(x, exact(-product)), exact(__builtin_fma(-count, RIGHT_ANGLE[part], product)));
        }
    }
    pair result = __factorial_series(negated(multiply(x, x)), !(quarter & 1), 2);
    if (!(quarter & 1)) result = multiply(result, x);
    return quarter & 2 ? negated(result) : result;
}

double sin(double x) { return x == 0 ? x : sine(x, 0).high; }
double cos(double x) { return sine(x, 1).high; }
double tan(double x) { return x == 0 ? x : divide(sine(x, 0), sine(x, 1)).high; }

/* The angle of a point whose y is not negative, with the sign of `sign`. */
static APART double angle_of(pair y, pair x, double sign) {
    int is_left = __builtin_signbit(x.high) != 0;
    if (is_left) x = negated(x);
    int is_steep = y.high > x.high;
    pair small = is_steep ? x : y, large = is_steep ? y : x, right = {RIGHT_ANGLE[0], RIGHT_ANGLE[1]};
    if (x.high != x.high || y.high != y.high) return NAN;
    pair slope = large.high == 0 || large.high == INFINITY ? exact(small.high == INFINITY) : divide(small, large);
    /* Halving the angle makes the series short. */
    double halves = 1;
    for (; slope.high > 0.2; halves *= 2) slope = divide(slope, add(exact(1), __pair_root(add(exact(1), multiply(slope, slope)))));
    pair angle = multiply(multiply(slope, exact(halves)), __odd_series(negated(multiply(slope, slope))));
    if (is_steep) angle = add(right, negated(angle));
    if (is_left) angle = add(add(right, right), negated(angle));
    return __builtin_copysign(angle.high, sign);
}

/* The other side of a right triangle whose longest is 1. */
static APART pair other_side(double x) { return __pair_root(multiply(add(exact(1), exact(x)), add(exact(1), exact(-x)))); }

double atan2(double y, double x) { return angle_of(exact(magnitude(y)), exact(x), y); }
double atan(double x) { return angle_of(exact(magnitude(x)), exact(1), x); }
double asin(double x) { return angle_of(exact(magnitude(x)), other_side(x), x); }
double acos(double x) { return angle_of(other_side(x), exact(x), 1); }
