/* Reading floats, each to the nearest value that there is. */
#include "internal.h"

/* Goes past a word, in either case, if the text starts with it. */
static APART int skip_word(const char **text, const char *word) {
    const char *next = *text;
    while (*word)
        if ((*next++ | 32) != *word++) return 0;
    *text = next;
    return 1;
}

/* The bits for `number` times two to the power of `exponent`, without a sign. `width` is that of the mantissa. */
static uint64_t encode(struct decimal *number, int exponent, int width, int highest) {
    uint64_t mantissa = 0;
    if (!number->count) return 0;
    if (number->point > 1000) exponent = 9999;
    else if (number->point < -400) return errno = ERANGE, 0;
    /* Brings it between a half and one. */
    else while (number->point || number->digits[0] < 5) {
        int bits = number->point ? -3 * number->point : 1;
        __scale(number, bits);
        exponent -= bits;
    }
    int field = exponent - 1 + highest / 2;
    if (field < highest) {
        int lost = field < -60 ? 60 : field < 1 ? 1 - field : 0;
        __scale(number, width + 1 - lost);
        if (lost && number->count > number->point) errno = ERANGE;
        __round(number, number->point);
        for (int index = 0; index < number->point; index++) mantissa = mantissa * 10 + __digit_at(number, index);
    }
    uint64_t unit = width == 52 ? 1ULL << 52 : 1 << 23, infinity = highest * unit;
    if (field > 1) mantissa += (field - 1) * unit;
    return field >= highest || mantissa >= infinity ? errno = ERANGE, infinity : mantissa;
}

uint64_t __read_real(const char *text, char **end, int is_double) {
    const uint64_t infinity = is_double ? 0x7ffULL << 52 : 0xff << 23;
    const char *next = text;
    uint64_t bits = infinity;
    while (is_space(*next)) next++;
    int is_negative = *next == '-';
    next += is_negative || *next == '+';
    if (skip_word(&next, "inf")) {
        skip_word(&next, "inity");
    } else if (skip_word(&next, "nan")) {
        bits = is_double ? 0xfffULL << 51 : 0x1ff << 22;
    } else {
        struct decimal number;
        int is_hexadecimal = *next == '0' && (next[1] | 32) == 'x' && __digit_value(next[2 + (next[2] == '.')]) < 16;
        int has_digits = 0, has_point = 0, exponent = 0, count = 0;
        number.count = number.point = number.is_cut = 0;
        for (next += 2 * is_hexadecimal;; next++) {
            int digit = __digit_value(*next);
            if (*next == '.' && !has_point) {
                has_point = 1;
                continue;
            }
            if (digit >= (is_hexadecimal ? 16 : 10)) break;
            has_digits = 1;
            if (is_hexadecimal) {
                __multiply_add(&number, 4, digit);
                exponent -= 4 * has_point;
            } else if (count || digit) {
                number.point += !has_point;
                if (count < MOST_DIGITS) number.digits[count++] = digit;
                else number.is_cut |= digit != 0;
                if (digit) number.count = count;
            } else {
                number.point -= has_point;
            }
        }
        if (!has_digits) {
            if (end) *end = (char *)text;
            return 0;
        }
        if ((*next | 32) == (is_hexadecimal ? 'p' : 'e')) {
            int is_small = next[1] == '-', power = 0;
            for (const char *digit = next + 1 + (is_small || next[1] == '+'); is_digit(*digit); next = ++digit)
                if (power < 1000000) power = power * 10 + *digit - '0';
            *(is_hexadecimal ? &exponent : &number.point) += is_small ? -power : power;
        }
        bits = encode(&number, exponent, is_double ? 52 : 23, is_double ? 0x7ff : 0xff);
    }
    if (end) *end = (char *)next;
    return bits | (!is_negative ? 0 : is_double ? 1ULL << 63 : 1U << 31);
}
