/* Copying and comparing strings. None of these calls another by name, since a program may have its own of any. */
#include <string.h>
#include "internal.h"

static APART char *end_of(const char *text, size_t most) {
    while (most-- && *text) text++;
    return (char *)text;
}

/* Returns where it has put the zero. */
static APART char *copy(char *to, const char *from, size_t most) {
    while (most-- && *from) *to++ = *from++;
    *to = 0;
    return to;
}

size_t strnlen(const char *text, size_t most) { return end_of(text, most) - text; }
char *stpcpy(char *to, const char *from) { return copy(to, from, SIZE_MAX); }
char *strcpy(char *to, const char *from) { return copy(to, from, SIZE_MAX), to; }
char *strcat(char *to, const char *from) { return copy(end_of(to, SIZE_MAX), from, SIZE_MAX), to; }
char *strncat(char *to, const char *from, size_t most) { return copy(end_of(to, SIZE_MAX), from, most), to; }

char *strncpy(char *to, const char *from, size_t count) {
    for (size_t index = 0; index < count; index++) from += (to[index] = *from) != 0;
    return to;
}

int strcmp(const char *a, const char *b) {
    while (*a && *a == *b) a++, b++;
    return *a - *b;
}
ALIAS(strcoll, strcmp);

int strncmp(const char *a, const char *b, size_t most) {
    while (most && *a && *a == *b) a++, b++, most--;
    return most ? *a - *b : 0;
}

static APART int lowered(int c) { return (unsigned)c - 'A' < 26 ? c | 32 : c; }

static APART int compare_lowered(const char *a, const char *b, size_t most) {
    while (most && *a && lowered(*a) == lowered(*b)) a++, b++, most--;
    return most ? lowered(*a) - lowered(*b) : 0;
}
ALIAS(strncasecmp, compare_lowered);
int strcasecmp(const char *a, const char *b) { return compare_lowered(a, b, SIZE_MAX); }
