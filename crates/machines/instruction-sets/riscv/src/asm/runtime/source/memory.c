/* What the compiler calls on its own, for copies and for loops that it recognises. */
#include <string.h>
#include "internal.h"

typedef unsigned long __attribute__((may_alias)) word;

static int is_aligned(uintptr_t addresses) { return addresses % sizeof(word) == 0; }

void *memset(void *start, int value, size_t count) {
    char *to = start, *end = to + count;
    if (is_aligned((uintptr_t)to))
        for (char *last = to + (count & -sizeof(word)); to != last; to += sizeof(word)) *(word *)to = (uint8_t)value * (-1UL / 255);
    while (to != end) *to++ = value;
    return start;
}

static void *move(void *start, const void *source, size_t count) {
    char *to = start, *end = to + count;
    const char *from = source;
    if ((uintptr_t)to - (uintptr_t)from < count) {
        for (from += count; end != to;) *--end = *--from;
        return start;
    }
    if (is_aligned((uintptr_t)to | (uintptr_t)from))
        for (char *last = to + (count & -sizeof(word)); to != last; to += sizeof(word), from += sizeof(word)) *(word *)to = *(word *)from;
    while (to != end) *to++ = *from++;
    return start;
}
ALIAS(memmove, move);
ALIAS(memcpy, move);

int memcmp(const void *left, const void *right, size_t count) {
    for (const uint8_t *a = left, *b = right; count--; a++, b++)
        if (*a != *b) return *a - *b;
    return 0;
}
ALIAS(bcmp, memcmp);

size_t strlen(const char *text) {
    const char *end = text;
    while (*end) end++;
    return end - text;
}
