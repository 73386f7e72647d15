#include <stdlib.h>
#include <string.h>
#include "internal.h"

typedef int (*comparison)(const void *, const void *);

/* Merges, so that equal items keep their order as they do with glibc. With no `spare` room it swaps them into place. */
static void sort(char *items, size_t count, size_t size, comparison compare, char *spare) {
    if (count < 2) return;
    char *left = items, *middle = items + count / 2 * size, *right = middle, *end = items + count * size;
    sort(left, count / 2, size, compare, spare);
    sort(right, count - count / 2, size, compare, spare);
    if (!spare) {
        for (; right < end; right += size)
            for (left = right; left > items && compare(left - size, left) > 0;)
                for (char *first = left - size; left > first;) {
                    char byte = *--left;
                    *left = left[size];
                    left[size] = byte;
                }
        return;
    }
    char *to = spare;
    for (; left < middle; to += size) {
        char **from = right == end || compare(left, right) <= 0 ? &left : &right;
        memcpy(to, *from, size);
        *from += size;
    }
    memcpy(items, spare, to - spare);
}

void qsort(void *items, size_t count, size_t size, comparison compare) {
    char *spare = malloc(count * size);
    sort(items, count, size, compare, spare);
    free(spare);
}

void *bsearch(const void *key, const void *items, size_t count, size_t size, comparison compare) {
    for (size_t first = 0; first < count;) {
        size_t middle = (first + count) / 2;
        char *item = (char *)items + middle * size;
        int order = compare(key, item);
        if (!order) return item;
        if (order < 0) count = middle;
        else first = middle + 1;
    }
    return NULL;
}
