/* What the parts of the library share. Input and output use no name that a program may have a function of its own for. */
#include <errno.h>
#include <stddef.h>
#include <stdint.h>

#define ALIAS(name, original) extern __typeof(original) name __attribute__((alias(#original)))
#define APART __attribute__((noinline))
/* The body of a function that hands on its `format` and the arguments after that. */
#define WITH_LIST(function, ...) \
    va_list list; va_start(list, format); int result = function(__VA_ARGS__, format, list); va_end(list); return result;

enum { UNLINK = 35, OPEN = 56, CLOSE = 57, SEEK = 62, READ = 63, WRITE = 64, EXIT = 93, BREAK = 214 };

/* Makes one of Linux's calls. A failure gives -1, and sets errno. */
long __system(long first, long second, long third, long fourth, long fifth, long number);
/* The same for a call with few arguments. */
long __call(long first, long second, long third, long number);
long __seek(int descriptor, long offset, int origin);
void *__grow(ptrdiff_t size);
void __abort(void) __attribute__((noreturn));

enum { READS = 1, WRITES = 2, BUFFER_SIZE = 256 };

/* Only input has a buffer. Output is written by the end of each call, so that nothing can lose it. */
struct __file {
    /* What has been read ahead. */
    unsigned char *next, *end;
    /* Its first byte is for ungetc. A string that is being scanned has none. */
    unsigned char *buffer;
    /* Added to `next`, it counts the bytes that have been read. */
    uintptr_t taken;
    int descriptor;
    char mode, is_at_end, has_failed;
};

extern struct __file __standard_files[3];
#define INPUT (&__standard_files[0])
#define OUTPUT (&__standard_files[1])
#define ERRORS (&__standard_files[2])

/* Returns the number of bytes that were written. */
size_t __put(struct __file *, const void *bytes, size_t count);
int __put_text(const char *, struct __file *);
/* Takes the next byte, which `next--` puts back, or gives -1. */
int __get(struct __file *);

/* The exact value of any double has fewer digits. */
enum { MOST_DIGITS = 800 };

/* The number 0.digits times ten to the power of `point`. Neither the first digit nor the last is 0. */
struct decimal {
    int count, point;
    /* Whether more digits have been dropped. */
    int is_cut;
    char digits[MOST_DIGITS + 9];
};

int __digit_at(const struct decimal *, int index);
/* Multiplies by two to the power of `bits`, which is at most 27. A whole number may have less than that added. */
void __multiply_add(struct decimal *, int bits, unsigned addend);
/* Multiplies by any power of two. */
void __scale(struct decimal *, int bits);
/* Keeps so many digits. A half goes to the even side. */
void __round(struct decimal *, int kept);

/* The value of a digit in any base, or 36. */
int __digit_value(int character);
/* Reads a number as strtol does, for a type whose largest value is `most`. */
uint64_t __read_integer(const char *text, char **end, int base, uint64_t most);
/* Reads a number as strtod does, and gives the bits of a float or a double. */
uint64_t __read_real(const char *text, char **end, int is_double);

static inline int is_space(int c) { return c == ' ' || (unsigned)c - '\t' < 5; }
static inline int is_digit(int c) { return (unsigned)c - '0' < 10; }

/* Reads the digits in a format, and goes past them. */
static inline int read_count(const char **format) {
    int count = 0;
    while (is_digit(**format)) count = count * 10 + *(*format)++ - '0';
    return count;
}

/* Reads a format's `hh`, `l` or the like. Gives the bytes in an integer of that kind, or 16 for `L`. */
static inline int read_size(const char **format) {
    for (int size = 4, longs = 0;; ++*format) {
        int c = **format;
        if (c == 'h') size /= 2;
        else if (c == 'l' || c == 'z' || c == 't') size = longs++ ? 8 : sizeof(long);
        else if (c == 'j') size = 8;
        else if (c == 'L') size = 16;
        else return size;
    }
}

static inline void store_integer(void *place, int size, uint64_t value) {
    if (size == 1) *(uint8_t *)place = value;
    else if (size == 2) *(uint16_t *)place = value;
    else if (size == 4) *(uint32_t *)place = value;
    else *(uint64_t *)place = value;
}
