#include <stdlib.h>
#include <string.h>
#include "internal.h"

char *strndup(const char *text, size_t most) {
    size_t count = 0;
    while (count < most && text[count]) count++;
    char *copy = malloc(count + 1);
    if (!copy) return NULL;
    copy[count] = 0;
    return memcpy(copy, text, count);
}

char *strdup(const char *text) { return strndup(text, SIZE_MAX); }
