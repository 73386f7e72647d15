/* Output for ordinary.c, in a second file so that linking is tested too. */
#include <stdarg.h>

int putchar(int);

int lines_printed;
static int count; /* ordinary.c has a private one of the same name */

__attribute__((weak)) int overridden(void) { return 1; }

static void print_hex(unsigned long long value) {
    if (value > 15) print_hex(value >> 4);
    putchar("0123456789abcdef"[value & 15]);
}

/* Knows %s, and %x, %l and %f for the bits of an int, a long long and a double. */
void print(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    for (; *format; format++) {
        if (*format != '%') {
            putchar(*format);
            continue;
        }
        union { double real; unsigned long long bits; } pun;
        switch (*++format) {
        case 'x': print_hex(va_arg(arguments, unsigned)); break;
        case 'l': print_hex(va_arg(arguments, unsigned long long)); break;
        case 'f': pun.real = va_arg(arguments, double); print_hex(pun.bits); break;
        case 's': for (const char *s = va_arg(arguments, const char *); *s; s++) putchar(*s); break;
        }
    }
    va_end(arguments);
    putchar('\n');
    lines_printed = ++count + overridden();
}
