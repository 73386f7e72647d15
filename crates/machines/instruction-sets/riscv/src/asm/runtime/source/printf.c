/* The printf family. It needs no float registers. */
#include <stdarg.h>
#include <stdio.h>
#include "internal.h"

/* In the order of FLAGS. */
enum { LEFT = 1, PLUS = 2, SPACE = 4, ALTERNATE = 8, ZEROS = 16 };
static const char FLAGS[] = "-+ #0'";

struct printer {
    /* The room that is left in a string, or in the buffer before a file. */
    char *next, *end;
    char *buffer;
    FILE *file;
    int count, has_failed;
    /* The conversion in hand. `width` counts down, to the padding that it needs. */
    int flags, width, precision;
    /* Set for a conversion in capitals. */
    int is_upper;
    /* While it is set, characters are only counted against the width. */
    int measures;
};

static APART void flush(struct printer *to) {
    size_t count = to->next - to->buffer;
    to->has_failed |= __put(to->file, to->next = to->buffer, count) != count;
}

static APART void emit(struct printer *to, int c) {
    if (to->measures) {
        to->width--;
        return;
    }
    to->count++;
    if (to->next == to->end) {
        if (!to->file) return;
        flush(to);
    }
    *to->next++ = to->is_upper && c >= 'a' ? c - 'a' + 'A' : c;
}

static APART void repeat(struct printer *to, int c, int count) {
    while (count-- > 0) emit(to, c);
}

static APART void emit_text(struct printer *to, const char *text) {
    while (*text) emit(to, *text++);
}

/* Writes all that comes before the digits, given that `width` has had those taken off. */
static APART void open_field(struct printer *to, int sign, const char *prefix) {
    to->measures = 0;
    to->width -= (sign != 0) + (*prefix ? 2 : 0);
    if (!(to->flags & (LEFT | ZEROS))) repeat(to, ' ', to->width);
    if (sign) emit(to, sign);
    emit_text(to, prefix);
    if ((to->flags & (LEFT | ZEROS)) == ZEROS) repeat(to, '0', to->width);
}

static APART int sign_of(struct printer *to, int is_negative) {
    return is_negative ? '-' : to->flags & PLUS ? '+' : to->flags & SPACE ? ' ' : 0;
}

static APART void print_bytes(struct printer *to, int sign, const char *bytes, int count) {
    to->flags &= ~ZEROS;
    to->width -= count;
    open_field(to, sign, "");
    while (count--) emit(to, *bytes++);
}

static int digit_character(int digit) { return digit + (digit < 10 ? '0' : 'a' - 10); }

/* Writes the digits backwards from `end`, and returns their start. Zero has none. */
static APART char *spell(char *end, uint64_t value, unsigned base) {
    for (*end = 0; value;) {
#if __riscv_xlen == 32
        /* In steps that fit in a register. */
        uint32_t high = value >> 32, low = value, middle = high % base << 16 | low >> 16;
        low = middle % base << 16 | (low & 0xffff);
        *--end = digit_character(low % base);
        value = (uint64_t)(high / base) << 32 | middle / base << 16 | low / base;
#else
        *--end = digit_character(value % base);
        value /= base;
#endif
    }
    return end;
}

static void print_integer(struct printer *to, int sign, uint64_t value, unsigned base) {
    char room[24], *end = room + sizeof room - 1, *digits = spell(end, value, base);
    int zeros = (to->precision < 0 ? 1 : to->precision) - (end - digits);
    if (to->precision >= 0) to->flags &= ~ZEROS;
    if (zeros <= 0) zeros = base == 8 && to->flags & ALTERNATE;
    to->width -= zeros + (end - digits);
    open_field(to, sign, base == 16 && to->flags & ALTERNATE && value ? "0x" : "");
    repeat(to, '0', zeros);
    emit_text(to, digits);
}

/* Writes `whole` digits before the point and `precision` after it. With a `mark`, the exponent follows. */
static void print_digits(struct printer *to, int sign, struct decimal *number, int whole, int mark, int exponent) {
    char room[8], *end = room + sizeof room - 1, *power = spell(end, exponent < 0 ? -exponent : exponent, 10);
    for (to->measures = 1;; open_field(to, sign, mark == 'p' ? "0x" : "")) {
        for (int index = whole > 0 ? 0 : whole - 1; index < whole + to->precision; index++) {
            emit(to, digit_character(__digit_at(number, index)));
            if (index == whole - 1 && (to->precision || to->flags & ALTERNATE)) emit(to, '.');
        }
        if (mark) {
            emit(to, mark);
            emit(to, exponent < 0 ? '-' : '+');
            repeat(to, '0', (mark == 'e' ? 2 : 1) - (end - power));
            emit_text(to, power);
        }
        if (!to->measures) return;
    }
}

static APART void print_real(struct printer *to, uint64_t bits, int style) {
    const uint64_t unit = 1ULL << 52;
    uint64_t mantissa = bits & (unit - 1);
    int sign = sign_of(to, bits >> 63), exponent = bits >> 52 & 0x7ff, whole = 1;
    struct decimal number;
    if (exponent == 0x7ff) return print_bytes(to, sign, mantissa ? "nan" : "inf", 3);
    if (exponent) mantissa |= unit;
    exponent = exponent ? exponent - 1023 : mantissa ? -1022 : 0;
    number.count = number.point = number.is_cut = 0;
    if (style == 'a') {
        if ((unsigned)to->precision < 13) {
            uint64_t step = unit;
            for (int index = 0; index < to->precision; index++) step >>= 4;
            mantissa += step / 2 - !(mantissa & step);
        }
        for (; mantissa; mantissa = mantissa << 12 >> 8) number.digits[number.count++] = mantissa >> 52;
        if (to->precision < 0) to->precision = number.count ? number.count - 1 : 0;
        style = 'p';
    } else {
        for (int part = 0; part < 3; part++, mantissa = mantissa << 28 >> 10) __multiply_add(&number, 18, mantissa >> 36);
        __scale(&number, exponent - 52);
        if (to->precision < 0) to->precision = 6;
        int is_general = style == 'g';
        if (is_general && to->precision) to->precision--;
        __round(&number, to->precision + (style == 'f' ? number.point : 1));
        exponent = number.count ? number.point - 1 : 0;
        if (is_general) style = exponent < -4 || exponent > to->precision ? 'e' : 'f';
        if (style == 'f') whole = exponent + 1;
        if (is_general) {
            to->precision = (to->flags & ALTERNATE ? to->precision + 1 : number.count) - whole;
            if (to->precision < 0) to->precision = 0;
        }
    }
    print_digits(to, sign, &number, whole, style == 'f' ? 0 : style, exponent);
}

/* The bits of a double that is about as large as a long double. */
static uint64_t narrowed(long double value) {
    union { long double value; struct { uint64_t low, high; }; } wide = {value};
    int own = wide.high >> 48 & 0x7fff, exponent = own - 16383 + 1023;
    uint64_t sign = wide.high & 1ULL << 63, mantissa = wide.high << 16 >> 12 | wide.low >> 60;
    if (exponent <= 0) return sign;
    if (exponent >= 0x7ff) return sign | 0x7ffULL << 52 | (own == 0x7fff && mantissa);
    return (sign | (uint64_t)exponent << 52 | mantissa) + (wide.low >> 59 & 1);
}

static APART int print(struct printer *to, const char *format, va_list list) {
    for (to->count = to->has_failed = to->measures = 0; to->is_upper = 0, *format; format++) {
        const char *start = format;
        if (*format != '%') {
            emit(to, *format);
            continue;
        }
        to->flags = 0;
        to->precision = -1;
        for (int flag;; to->flags |= 1 << flag) {
            format++;
            for (flag = 0; FLAGS[flag] && FLAGS[flag] != *format;) flag++;
            if (!FLAGS[flag]) break;
        }
        to->width = *format == '*' ? format++, va_arg(list, int) : read_count(&format);
        if (to->width < 0) {
            to->flags |= LEFT;
            to->width = -to->width;
        }
        if (*format == '.') to->precision = *++format == '*' ? format++, va_arg(list, int) : read_count(&format);
        int size = read_size(&format), kind = *format, lower = kind | 32;
        if (!kind) return -1;
        if (kind == 'd' || kind == 'i' || kind == 'u' || kind == 'o' || lower == 'x') {
            int64_t value = size > 4 ? va_arg(list, int64_t) : va_arg(list, int);
            int sign = 0;
            if (kind == 'd' || kind == 'i') {
                if (size < 4) value = size == 1 ? (int8_t)value : (int16_t)value;
                sign = sign_of(to, value < 0);
                if (value < 0) value = -(uint64_t)value;
            } else if (size <= 4) {
                value &= UINT32_MAX >> (32 - 8 * size);
            }
            to->is_upper = kind == 'X';
            print_integer(to, sign, value, lower == 'x' ? 16 : kind == 'o' ? 8 : 10);
        } else if (lower == 'a' || (lower >= 'e' && lower <= 'g')) {
            to->is_upper = kind != lower;
            /* Among these arguments a double lies where an integer of its size would. */
            print_real(to, size == 16 ? narrowed(va_arg(list, long double)) : va_arg(list, uint64_t), lower);
        } else if (kind == 'c') {
            char byte = va_arg(list, int);
            print_bytes(to, 0, &byte, 1);
        } else if (kind == 's') {
            const char *text = va_arg(list, char *);
            unsigned count = 0;
            if (!text) text = (unsigned)to->precision < 6 ? "" : "(null)";
            while (count < (unsigned)to->precision && text[count]) count++;
            print_bytes(to, 0, text, count);
        } else if (kind == 'p') {
            uintptr_t address = va_arg(list, uintptr_t);
            to->flags |= ALTERNATE;
            if (address) print_integer(to, 0, address, 16);
            else print_bytes(to, 0, "(nil)", 5);
        } else {
            if (kind == 'n') store_integer(va_arg(list, void *), size, to->count);
            else if (kind == '%') emit(to, '%');
            else while (start <= format) emit(to, *start++);
            continue;
        }
        if (to->flags & LEFT) repeat(to, ' ', to->width);
    }
    return to->count;
}

static APART int print_to_file(FILE *file, const char *format, va_list list) {
    char buffer[BUFFER_SIZE];
    struct printer to;
    to.next = to.buffer = buffer;
    to.end = buffer + sizeof buffer;
    to.file = file;
    int count = print(&to, format, list);
    flush(&to);
    return to.has_failed ? -1 : count;
}
ALIAS(vfprintf, print_to_file);

static APART int print_to_text(char *text, size_t size, const char *format, va_list list) {
    struct printer to;
    to.next = text;
    to.end = (char *)((uintptr_t)text + size - (size > 0));
    to.file = NULL;
    int count = print(&to, format, list);
    if (size) *to.next = 0;
    return count;
}
ALIAS(vsnprintf, print_to_text);

int vprintf(const char *format, va_list list) { return print_to_file(stdout, format, list); }
int vsprintf(char *text, const char *format, va_list list) { return print_to_text(text, SIZE_MAX, format, list); }

int printf(const char *format, ...) { WITH_LIST(print_to_file, stdout) }
int fprintf(FILE *file, const char *format, ...) { WITH_LIST(print_to_file, file) }
int sprintf(char *text, const char *format, ...) { WITH_LIST(print_to_text, text, SIZE_MAX) }
int snprintf(char *text, size_t size, const char *format, ...) { WITH_LIST(print_to_text, text, size) }
