#include <stdlib.h>
#include "internal.h"

double strtod(const char *text, char **end) { return (union { uint64_t bits; double value; }){__read_real(text, end, 1)}.value; }
float strtof(const char *text, char **end) { return (union { uint32_t bits; float value; }){__read_real(text, end, 0)}.value; }
double atof(const char *text) { return strtod(text, NULL); }
