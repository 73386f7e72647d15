/* The standard files, and writing. */
#include <stdio.h>
#include "internal.h"

static unsigned char input_buffer[BUFFER_SIZE];
FILE __standard_files[3] = {{.buffer = input_buffer, .mode = READS}, {.descriptor = 1, .mode = WRITES}, {.descriptor = 2, .mode = WRITES}};
FILE *stdin = INPUT, *stdout = OUTPUT, *stderr = ERRORS;

size_t __put(FILE *file, const void *bytes, size_t count) {
    size_t done = 0;
    if (file->next != file->end) __seek(file->descriptor, file->next - file->end, SEEK_CUR);
    file->next = file->end;
    while (done < count) {
        long more = file->mode & WRITES ? __call(file->descriptor, (long)bytes + done, count - done, WRITE) : 0;
        if (more <= 0) {
            file->has_failed = 1;
            break;
        }
        done += more;
    }
    return done;
}

int __put_text(const char *text, FILE *file) {
    size_t count = 0;
    while (text[count]) count++;
    return __put(file, text, count) == count ? 1 : EOF;
}
ALIAS(fputs, __put_text);

static APART int put_byte(int value, FILE *file) {
    unsigned char byte = value;
    return __put(file, &byte, 1) ? byte : EOF;
}
ALIAS(fputc, put_byte);
ALIAS(putc, put_byte);

int putchar(int value) { return put_byte(value, stdout); }
int puts(const char *text) { return __put_text(text, stdout) < 0 ? EOF : put_byte('\n', stdout); }
size_t fwrite(const void *items, size_t size, size_t count, FILE *file) { return size ? __put(file, items, size * count) / size : 0; }

int fflush(FILE *file) { return 0; }
void setbuf(FILE *file, char *buffer) {}
int setvbuf(FILE *file, char *buffer, int mode, size_t size) { return 0; }
