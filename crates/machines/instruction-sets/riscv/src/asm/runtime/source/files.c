/* Opening files, and moving about in them. */
#include <fcntl.h>
#include <stdio.h>
#include "internal.h"

int __open(const char *path, int flags, ...);

enum { MOST_FILES = FOPEN_MAX - 3 };
static FILE files[MOST_FILES];
static unsigned char buffers[MOST_FILES][BUFFER_SIZE];

int fclose(FILE *file) {
    int mode = file->mode;
    file->mode = 0;
    file->next = file->end;
    return mode ? __call(file->descriptor, 0, 0, CLOSE) : EOF;
}

FILE *freopen(const char *path, const char *how, FILE *file) {
    int flags = *how == 'w' ? O_CREAT | O_TRUNC : *how == 'a' ? O_CREAT | O_APPEND : 0;
    int mode = flags ? WRITES : READS;
    if (file->mode) fclose(file);
    if (!flags && *how != 'r') return errno = EINVAL, NULL;
    for (; *how; how++) {
        if (*how == '+') mode = READS | WRITES;
        if (*how == 'x') flags |= O_EXCL;
    }
    file->descriptor = __open(path, flags | (mode - 1));
    if (file->descriptor < 0) return NULL;
    if (flags & O_APPEND && mode == WRITES) __seek(file->descriptor, 0, SEEK_END);
    file->mode = mode;
    file->is_at_end = file->has_failed = 0;
    return file;
}

FILE *fopen(const char *path, const char *how) {
    for (int index = 0; index < MOST_FILES; index++) {
        files[index].buffer = buffers[index];
        if (!files[index].mode) return freopen(path, how, &files[index]);
    }
    return errno = EMFILE, NULL;
}

int fseek(FILE *file, long offset, int origin) {
    if (origin == SEEK_CUR) offset -= file->end - file->next;
    if (__seek(file->descriptor, offset, origin) < 0) return -1;
    file->next = file->end;
    return file->is_at_end = 0;
}

long ftell(FILE *file) {
    long place = __seek(file->descriptor, 0, SEEK_CUR);
    return place < 0 ? place : place - (file->end - file->next);
}

void rewind(FILE *file) {
    file->has_failed = 0;
    fseek(file, 0, SEEK_SET);
}

int fgetpos(FILE *file, fpos_t *place) { return (*place = ftell(file)) < 0 ? -1 : 0; }
int fsetpos(FILE *file, const fpos_t *place) { return fseek(file, *place, SEEK_SET); }
int fileno(FILE *file) { return file->descriptor; }
