/* Reading whole numbers. */
#include <limits.h>
#include <stdlib.h>
#include "internal.h"

APART int __digit_value(int c) { return is_digit(c) ? c - '0' : (unsigned)(c | 32) - 'a' < 26 ? (c | 32) - 'a' + 10 : 36; }

APART uint64_t __read_integer(const char *text, char **end, int base, uint64_t most) {
    const char *next = text;
    uint64_t value = 0;
    int is_too_large = 0, is_signed = most == LONG_MAX || most == INT64_MAX;
    while (is_space(*next)) next++;
    int is_negative = *next == '-';
    next += is_negative || *next == '+';
    if (base % 16 == 0 && *next == '0' && (next[1] | 32) == 'x' && __digit_value(next[2]) < 16 && base < 32) {
        next += 2;
        base = 16;
    }
    if (!base) base = *next == '0' ? 8 : 10;
    if (base < 2 || base > 36) return errno = EINVAL, 0;
    for (int digit; (digit = __digit_value(*next)) < base; text = ++next) {
        uint64_t low = (uint64_t)(uint32_t)value * (unsigned)base + (unsigned)digit;
        uint64_t high = (value >> 32) * (unsigned)base + (low >> 32);
        is_too_large |= high >> 32;
        value = high << 32 | (uint32_t)low;
    }
    if (end) *end = (char *)text;
    most += is_signed && is_negative;
    if (is_too_large || value > most) return errno = ERANGE, is_signed && is_negative ? -most : most;
    return is_negative ? -value : value;
}

long strtol(const char *text, char **end, int base) { return __read_integer(text, end, base, LONG_MAX); }
unsigned long strtoul(const char *text, char **end, int base) { return __read_integer(text, end, base, ULONG_MAX); }
long long strtoll(const char *text, char **end, int base) { return __read_integer(text, end, base, LLONG_MAX); }
unsigned long long strtoull(const char *text, char **end, int base) { return __read_integer(text, end, base, ULLONG_MAX); }
int atoi(const char *text) { return strtol(text, NULL, 10); }
long atol(const char *text) { return strtol(text, NULL, 10); }
long long atoll(const char *text) { return strtoll(text, NULL, 10); }

/* glibc's headers have these names for them. */
ALIAS(__isoc23_strtol, strtol);
ALIAS(__isoc23_strtoul, strtoul);
ALIAS(__isoc23_strtoll, strtoll);
ALIAS(__isoc23_strtoull, strtoull);
