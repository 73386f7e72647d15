#include <stdio.h>
#include <stdlib.h>
#include "internal.h"

ssize_t getdelim(char **line, size_t *room, int last, FILE *file) {
    size_t count = 0;
    for (int c = EOF; c != last && (c = __get(file)) != EOF;) {
        if (!*line || count + 2 > *room) {
            char *larger = realloc(*line, 2 * count + 120);
            if (!larger) return -1;
            *line = larger;
            *room = 2 * count + 120;
        }
        (*line)[count++] = c;
        (*line)[count] = 0;
    }
    return count ? (ssize_t)count : -1;
}

ssize_t getline(char **line, size_t *room, FILE *file) { return getdelim(line, room, '\n', file); }
