/* Exact arithmetic on decimal digits, by which floats are printed and read. */
#include "internal.h"

/* A digit times two to this power fits in an int, and what carries over from it has nine digits. */
enum { MOST_BITS = 27, CARRIED_DIGITS = 9 };

APART int __digit_at(const struct decimal *number, int index) {
    return (unsigned)index < (unsigned)number->count ? number->digits[index] : 0;
}

/* Takes the digits from `start` to `end` as the number's, without the zeros around them. */
static APART void settle(struct decimal *number, char *start, char *end) {
    for (; start < end && !*start; start++) number->point--;
    while (start < end && !end[-1]) end--;
    if (end - start > MOST_DIGITS) {
        number->is_cut = 1;
        end = start + MOST_DIGITS;
    }
    number->count = end - start;
    if (start == end) number->point = 0;
    if (start != number->digits)
        for (char *to = number->digits; start < end;) *to++ = *start++;
}

void __multiply_add(struct decimal *number, int bits, unsigned addend) {
    char *digits = number->digits;
    int count = number->count;
    while (addend && count < number->point && count < MOST_DIGITS) digits[count++] = 0;
    char *to = digits + count + CARRIED_DIGITS;
    for (char *from = digits + count; from > digits || addend; addend /= 10) {
        if (from > digits) addend += *--from << bits;
        *--to = addend % 10;
    }
    number->point += digits + CARRIED_DIGITS - to;
    settle(number, to, digits + count + CARRIED_DIGITS);
}

static void divide(struct decimal *number, int bits) {
    char *to = number->digits, *end = to + number->count, *limit = to + sizeof number->digits;
    for (unsigned rest = 0; to < end || rest; rest &= (1 << bits) - 1) {
        if (to == limit) {
            number->is_cut = 1;
            break;
        }
        rest = rest * 10 + (to < end ? *to : 0);
        *to++ = rest >> bits;
    }
    settle(number, number->digits, to);
}

void __scale(struct decimal *number, int bits) {
    for (int step; bits; bits -= step) {
        step = bits > MOST_BITS ? MOST_BITS : bits < -MOST_BITS ? -MOST_BITS : bits;
        if (step > 0) __multiply_add(number, step, 0);
        else divide(number, -step);
    }
}

void __round(struct decimal *number, int kept) {
    if (kept >= number->count) return;
    int breaks_tie = kept + 1 < number->count || number->is_cut || __digit_at(number, kept - 1) & 1;
    if (__digit_at(number, kept) + breaks_tie > 5) {
        while (kept && number->digits[kept - 1] == 9) kept--;
        if (!kept) {
            number->digits[kept++] = 0;
            number->point++;
        }
        number->digits[kept - 1]++;
    }
    settle(number, number->digits, number->digits + (kept < 0 ? 0 : kept));
}
