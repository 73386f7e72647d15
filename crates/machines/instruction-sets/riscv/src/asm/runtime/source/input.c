#include <stdio.h>
#include "internal.h"

int __get(FILE *file) {
    if (!file->buffer) return file->mode == READS && *file->next ? *file->next++ : EOF;
    if (file->next == file->end) {
        if (file->is_at_end) return EOF;
        long count = file->mode & READS ? __call(file->descriptor, (long)file->buffer + 1, BUFFER_SIZE - 1, READ) : -1;
        if (count <= 0) {
            *(count ? &file->has_failed : &file->is_at_end) = 1;
            return EOF;
        }
        file->taken += (uintptr_t)file->next - (uintptr_t)(file->buffer + 1);
        file->next = file->buffer + 1;
        file->end = file->next + count;
    }
    return *file->next++;
}
ALIAS(fgetc, __get);
ALIAS(getc, __get);

int getchar(void) { return __get(stdin); }

int ungetc(int value, FILE *file) {
    if (file->next == file->end && file->buffer) file->next = file->end = file->buffer + BUFFER_SIZE;
    if (value == EOF || file->next == file->buffer) return EOF;
    file->is_at_end = 0;
    return *--file->next = value;
}

char *fgets(char *line, int size, FILE *file) {
    int count = 0, c = 0;
    while (count + 1 < size && c != '\n' && (c = __get(file)) != EOF) line[count++] = c;
    if (size <= 0 || (c == EOF && !count)) return NULL;
    line[count] = 0;
    return line;
}

char *gets(char *line) {
    int count = 0, c;
    while ((c = __get(stdin)) != EOF && c != '\n') line[count++] = c;
    if (c == EOF && !count) return NULL;
    line[count] = 0;
    return line;
}

size_t fread(void *items, size_t size, size_t count, FILE *file) {
    size_t done = 0;
    for (int c; done < size * count && (c = __get(file)) != EOF;) ((char *)items)[done++] = c;
    return size ? done / size : 0;
}

int feof(FILE *file) { return file->is_at_end; }
int ferror(FILE *file) { return file->has_failed; }
void clearerr(FILE *file) { file->is_at_end = file->has_failed = 0; }
