/* Finding things in strings. */
#include <string.h>
#include "internal.h"

void *memchr(const void *start, int wanted, size_t count) {
    for (const char *next = start; count--; next++)
        if (*next == (char)wanted) return (void *)next;
    return NULL;
}

static APART char *find(const char *text, int wanted) {
    for (; *text != (char)wanted; text++)
        if (!*text) return NULL;
    return (char *)text;
}
ALIAS(strchr, find);

char *strrchr(const char *text, int wanted) {
    const char *found = NULL;
    do if (*text == (char)wanted) found = text;
    while (*text++);
    return (char *)found;
}

char *strstr(const char *text, const char *wanted) {
    for (;; text++) {
        size_t count = 0;
        while (wanted[count] && wanted[count] == text[count]) count++;
        if (!wanted[count]) return (char *)text;
        if (!text[count]) return NULL;
    }
}

/* Goes past the characters that are in a set, or past those that are not. */
static APART char *skip(const char *text, const char *set, int is_in) {
    while (*text && !!find(set, *text) == is_in) text++;
    return (char *)text;
}

size_t strspn(const char *text, const char *set) { return skip(text, set, 1) - text; }
size_t strcspn(const char *text, const char *set) { return skip(text, set, 0) - text; }
char *strpbrk(const char *text, const char *set) { return *(text = skip(text, set, 0)) ? (char *)text : NULL; }

static APART char *split(char **rest, const char *set) {
    char *start = *rest;
    if (start) {
        char *end = skip(start, set, 0);
        *rest = *end ? (*end = 0, end + 1) : NULL;
    }
    return start;
}
ALIAS(strsep, split);

static APART char *next_token(char *text, const char *set, char **rest) {
    if (!text && !(text = *rest)) return NULL;
    return *(*rest = skip(text, set, 1)) ? split(rest, set) : NULL;
}
ALIAS(strtok_r, next_token);

char *strtok(char *text, const char *set) {
    static char *rest;
    return next_token(text, set, &rest);
}
