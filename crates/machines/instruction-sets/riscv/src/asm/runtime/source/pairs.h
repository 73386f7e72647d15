/* Arithmetic on the sum of two doubles, whose extra bits let nearly every result be the nearest double. */
#include <math.h>
#include "internal.h"

typedef struct { double high, low; } pair;

pair __pair_add(pair, pair);
pair __pair_multiply(pair, pair);
pair __pair_divide(pair, pair);
pair __pair_root(pair);
/* The sum of x^n / (first + step * n)!, times first!, for a small x. */
pair __factorial_series(pair x, int first, int step);
/* The sum of x^n / (2n + 1), for a small x. */
pair __odd_series(pair x);

#define add __pair_add
#define multiply __pair_multiply
#define divide __pair_divide
#define exact(x) ((pair){x, 0})
#define magnitude __builtin_fabs

static inline pair negated(pair x) { return (pair){-x.high, -x.low}; }
