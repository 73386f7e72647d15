/* The functions of math.h for floats, by way of those for doubles. */
#include <math.h>

#define ONE(name) float name##f(float x) { return name(x); }
#define TWO(name) float name##f(float x, float y) { return name(x, y); }

ONE(fabs) ONE(sqrt) ONE(cbrt) ONE(floor) ONE(ceil) ONE(trunc) ONE(round) ONE(rint)
ONE(exp) ONE(exp2) ONE(log) ONE(log2) ONE(log10) ONE(sinh) ONE(cosh) ONE(tanh)
ONE(sin) ONE(cos) ONE(tan) ONE(asin) ONE(acos) ONE(atan)
TWO(pow) TWO(fmod) TWO(fmin) TWO(fmax) TWO(hypot) TWO(atan2) TWO(copysign)

/* Compilers join a sine and a cosine of one angle into these. */
void sincos(double x, double *sine, double *cosine) { *sine = sin(x), *cosine = cos(x); }
void sincosf(float x, float *sine, float *cosine) { *sine = sin(x), *cosine = cos(x); }
