/* The scanf family. */
#include <stdarg.h>
#include <stdio.h>
#include "internal.h"

/* The place of a value that is not wanted. A null pointer is the program's mistake, and must fault. */
static char nowhere;

/* One conversion's share of the input. */
struct field {
    FILE *file;
    /* The characters that it may still take. */
    unsigned width;
    /* Where a number's text is gathered. */
    char *next;
};

static APART int peek(FILE *file) {
    int c = __get(file);
    if (c != EOF) file->next--;
    return c;
}

static APART void skip_space(FILE *file) {
    while (is_space(peek(file))) file->next++;
}

static APART int take(struct field *from) {
    from->width--;
    *from->next++ = *from->file->next++;
    return 1;
}

/* Takes the next character if it is this one, in either case. */
static APART int take_this(struct field *from, int wanted) {
    return from->width && (peek(from->file) | (wanted >= 'a' ? 32 : 0)) == wanted && take(from);
}

static APART int take_word(struct field *from, const char *word) {
    while (*word && take_this(from, *word)) word++;
    return !*word;
}

static APART int take_digits(struct field *from, int base) {
    int any = 0;
    while (from->width && __digit_value(peek(from->file)) < base) any = take(from);
    return any;
}

static APART void take_sign(struct field *from) {
    if (!take_this(from, '-')) take_this(from, '+');
}

/* The bits of a double, stored as a long double. One too small to be normal becomes zero. */
static void store_widened(uint64_t *place, uint64_t bits) {
    uint64_t exponent = bits >> 52 & 0x7ff, mantissa = exponent ? bits << 12 : 0;
    if (exponent) exponent = exponent == 0x7ff ? 0x7fff : exponent - 1023 + 16383;
    place[0] = mantissa << 48;
    place[1] = (bits & 1ULL << 63) | exponent << 48 | mantissa >> 16;
}

/* Returns whether there was a number. A `size` is that of the float, for a kind that reads one. */
static APART int scan_number(FILE *file, unsigned width, int kind, int size, void *place) {
    char text[MOST_DIGITS], *end;
    struct field from = {file, width < sizeof text ? width : sizeof text - 1, text};
    int base = kind == 'x' || kind == 'p' ? 16 : kind == 'o' ? 8 : kind == 'i' ? 0 : 10, is_real = kind == 'f';
    take_sign(&from);
    int has_zero = take_this(&from, '0');
    if (has_zero && (is_real || base % 16 == 0) && take_this(&from, 'x')) base = 16;
    if (!base) base = has_zero ? 8 : 10;
    int has_digits = take_digits(&from, base) | has_zero;
    if (is_real) {
        if (take_this(&from, '.')) has_digits |= take_digits(&from, base);
        else if (has_digits) {}
        else if (take_this(&from, 'n')) take_word(&from, "an");
        else if (take_word(&from, "inf") && take_this(&from, 'i') && !take_word(&from, "nity")) return 0;
        if (has_digits && take_this(&from, base == 16 ? 'p' : 'e')) {
            take_sign(&from);
            take_digits(&from, 10);
        }
    }
    *from.next = 0;
    uint64_t most = size > 4 ? UINT64_MAX : SIZE_MAX;
    uint64_t value = is_real ? __read_real(text, &end, size > 4)
                             : __read_integer(text, &end, base, kind == 'd' || kind == 'i' ? most >> 1 : most);
    if (end != text && place != &nowhere) {
        if (is_real && size == 16) store_widened(place, value);
        else store_integer(place, size, value);
    }
    return end != text;
}

/* Whether a character is among those from `set` to `end`, which stood between brackets. */
static int is_in_set(int c, const char *set, const char *end) {
    int is_negated = *set == '^';
    for (set += is_negated; set < end; set++) {
        int first = *set;
        if (set[1] == '-' && set + 2 < end && set[2] >= first) set += 2;
        if (c >= first && c <= *set) return !is_negated;
    }
    return is_negated;
}

static APART int scan(FILE *file, const char *format, va_list list) {
    int stored = 0;
    size_t start = file->taken + (uintptr_t)file->next;
    for (; *format; format++) {
        if (is_space(*format)) {
            skip_space(file);
            continue;
        }
        if (*format != '%' || *++format == '%') {
            if (*format == '%') skip_space(file);
            int c = peek(file);
            if (c != *format) return c == EOF && !stored ? EOF : stored;
            file->next++;
            continue;
        }
        int is_dropped = *format == '*';
        format += is_dropped;
        unsigned width = read_count(&format);
        int size = read_size(&format), kind = *format | (*format == '[' ? 0 : 32);
        char *place = is_dropped ? &nowhere : va_arg(list, char *);
        if (kind == 'n') {
            if (!is_dropped) store_integer(place, size, file->taken + (uintptr_t)file->next - start);
            continue;
        }
        if (kind != 'c' && kind != '[') skip_space(file);
        if (peek(file) == EOF) return stored ? stored : EOF;
        if (!width) width = kind == 'c' ? 1 : -1;
        if (kind == 'c' || kind == 's' || kind == '[') {
            const char *set = format + 1;
            unsigned count = 0;
            if (kind == '[')
                for (format = set + (*set == '^'); !*format || *++format != ']';)
                    if (!*format) return stored;
            for (int c; count < width && (c = peek(file)) != EOF; count++, file->next++) {
                if (kind == 's' ? is_space(c) : kind == '[' && !is_in_set(c, set, format)) break;
                if (!is_dropped) place[count] = c;
            }
            if (!count) break;
            if (!is_dropped && kind != 'c') place[count] = 0;
        } else {
            if (kind == 'a' || (kind >= 'e' && kind <= 'g')) {
                kind = 'f';
                if (format[-1] == 'l') size = 8;
            } else if (kind == 'p') {
                size = sizeof(void *);
            } else if (kind != 'd' && kind != 'i' && kind != 'u' && kind != 'o' && kind != 'x') {
                break;
            }
            if (!scan_number(file, width, kind, size, place)) break;
        }
        stored += !is_dropped;
    }
    return stored;
}
ALIAS(vfscanf, scan);

static APART int scan_text(const char *text, const char *format, va_list list) {
    FILE file;
    file.next = (unsigned char *)text;
    file.buffer = NULL;
    file.taken = 0;
    file.mode = READS;
    return scan(&file, format, list);
}
ALIAS(vsscanf, scan_text);

int vscanf(const char *format, va_list list) { return scan(stdin, format, list); }
int scanf(const char *format, ...) { WITH_LIST(scan, stdin) }
int fscanf(FILE *file, const char *format, ...) { WITH_LIST(scan, file) }
int sscanf(const char *text, const char *format, ...) { WITH_LIST(scan_text, text) }

/* glibc's headers have these names for them. */
ALIAS(__isoc99_scanf, scanf);
ALIAS(__isoc99_fscanf, fscanf);
ALIAS(__isoc99_sscanf, sscanf);
ALIAS(__isoc23_scanf, scanf);
ALIAS(__isoc23_fscanf, fscanf);
ALIAS(__isoc23_sscanf, sscanf);
