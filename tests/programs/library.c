/* Puts the C library through seeded random work, so that its output can be compared with that of another library.
   It leaves out whatever depends on the width of `long` or on the sign of `char`. Its argument is the number of rounds. */
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof array / sizeof *array)

static uint64_t state = 88172645463325252u;

static uint64_t draw(void) {
    state ^= state << 13;
    state ^= state >> 7;
    return state ^= state << 17;
}

static unsigned below(unsigned limit) { return (uint32_t)(draw() >> 32) % limit; }
static char one_of(const char *letters) { return letters[below(strlen(letters))]; }
static int sign(int order) { return (order > 0) - (order < 0); }

static uint64_t any_integer(void) {
    uint64_t value = draw();
    value >>= below(64);
    return below(8) ? below(2) ? value : -value : 0;
}

static uint64_t bits_of(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return value == value ? bits : 1;
}

static double any_double(void) {
    static const double special[] = {0, -0.0, 0.5, 1.5, 2.5, 0.05, 9.9999996, 999999.6, 1e-5, 1e15, 1e23, 5e-324, 1.7976931348623157e308, INFINITY, -INFINITY, NAN};
    uint64_t bits = draw();
    double value;
    memcpy(&value, &bits, sizeof value);
    switch (below(6)) {
    case 0: return value == value ? value : 1;
    case 1: return special[below(COUNT(special))];
    case 2: return (int)(bits % 4001) / 16.0 - 125;
    default: return ldexp((double)(int64_t)bits, (int)below(60) - 93);
    }
}

static void any_text(char *text, const char *letters, unsigned most) {
    unsigned count = below(most);
    for (text[count] = 0; count--;) text[count] = one_of(letters);
}

static void printing(void) {
    char format[32] = "%", text[20], cut[8];
    char kind = one_of("diuxXocsfFeEgGaffgg"), *end = format + 1;
    /* With `#`, glibc's `%g` loses zeros where rounding makes a number longer. */
    for (int flags = below(3); flags--;) *end++ = one_of(strchr("cs", kind) ? "-" : strchr("gG", kind) ? "-+ 0" : "-+ #0");
    if (below(2)) end += sprintf(end, "%u", 1 + below(24));
    if (below(2) && kind != 'c') end += sprintf(end, ".%u", below(8) ? below(18) : below(70));
    static const char *const sizes[] = {"", "", "h", "hh", "ll", "j"};
    unsigned size = strchr("diuxXo", kind) ? below(COUNT(sizes)) : 0;
    sprintf(end, "%s%c", sizes[size], kind);
    printf("%s [", format);
    any_text(text, "abc XYZ", sizeof text);
    int count;
    if (kind == 's') count = printf(format, text);
    else if (kind == 'c') count = printf(format, one_of("az~"));
    else if (!strchr("diuxXo", kind)) count = printf(format, any_double());
    else count = size > 3 ? printf(format, any_integer()) : printf(format, (int)any_integer());
    printf("] %d", count);
    int width = (int)below(20) - 10, precision = (int)below(8) - 2;
    count = snprintf(cut, 1 + below(sizeof cut), "%*.*d%%", width, precision, count * 77);
    printf(" %d %s\n", count, cut);
}

static void converting(void) {
    char text[900], *end;
    int precision = below(20) ? below(25) : 700;
    const char *format = below(5) ? "%.*e" : "%.*a";
    if (below(3)) sprintf(text, format, precision, any_double());
    else any_text(text, below(2) ? "0123456789000..ee-+ " : "00x1fF9z-+ p.", 24);
    double wide = strtod(text, &end);
    printf("%.40s: %d %" PRIx64 " %a", text, (int)(end - text), bits_of(wide), fabs(strtof(text, NULL)));
    if (below(2)) sprintf(text, "%" PRId64 "%.*s", (int64_t)any_integer(), (int)(end - text) % 3, "99");
    int base = below(3) ? below(3) * 8 : 2 + below(35);
    errno = 0;
    long long number = strtoll(text, &end, base);
    printf(" %lld %d %d", number, (int)(end - text), errno == ERANGE);
    printf(" %llu\n", strtoull(text, NULL, base));
}

static void scanning(void) {
    static const char *const words[] = {"12", "-7", "+3", "0x1f", "017", "3.25", "-.5e1", "1e3", "abc", "x-y", ",", "%", "inf", "0", "]"};
    static const char *const conversions[] = {"d", "i", "u", "x", "o", "hd", "hhd", "lld", "f", "lf", "lg", "s", "c", "[a-c]", "[^,]", "[]0-9-]"};
    char input[80] = "", format[80] = "";
    union { char text[80]; uint64_t bits; } results[4];
    int taken = -1;
    memset(results, 0, sizeof results);
    for (int count = below(5); count--;) {
        strcat(input, words[below(COUNT(words))]);
        strcat(input, below(4) ? " " : below(2) ? "," : "\n\t");
    }
    for (int count = 3; count--;) {
        unsigned which = below(COUNT(conversions));
        if (!below(5)) strcat(format, below(2) ? " " : below(2) ? "," : below(2) ? "%%" : "%*s");
        strcat(format, which < 8 || which > 10 ? below(4) ? "%" : "%3" : "%");
        strcat(format, conversions[which]);
    }
    int stored = sscanf(input, strcat(format, "%n"), &results[0], &results[1], &results[2], &taken);
    printf("%s <%s> %d %d %" PRIx64 " %" PRIx64 " %" PRIx64 "\n", format, input, stored, taken, results[0].bits, results[1].bits, results[2].bits);
}

static int offset(const char *found, const char *start) { return found ? found - start : -1; }

static void strings(void) {
    char a[40], b[8], c[40], *rest;
    any_text(a, "abAB, \351", 16);
    any_text(b, "abB,", 4);
    unsigned most = below(6), from = below(12), to = below(12);
    printf("%d %d %d %d", sign(strcmp(a, b)), sign(strncmp(a, b, most)), sign(strcasecmp(a, b)), sign(strncasecmp(a, b, most)));
    printf(" %d %d %d %d", offset(strchr(a, *b), a), offset(strrchr(a, *b), a), offset(strstr(a, b), a), offset(strpbrk(a, b), a));
    printf(" %zu %zu %zu %d", strspn(a, b), strcspn(a, b), strnlen(a, most), offset(memchr(a, ',', strlen(a)), a));
    memset(c, '.', sizeof c);
    strncpy(c + to, a, most);
    memmove(c + from, c + to, below(28));
    fwrite(c, 1, sizeof c, stdout);
    puts(strncat(strcpy(c, b), a, most));
    char *copy = strdup(a);
    for (char *token = strtok(a, b); token; token = strtok(NULL, b)) printf("(%s)", token);
    for (char *token = strtok_r(copy, ", ", &rest); token; token = strtok_r(NULL, "a", &rest)) printf("<%s>", token);
    free(copy);
}

/* Each block is filled with its own number, which must survive whatever happens to the others. */
static void allocating(void) {
    static unsigned char *blocks[61];
    static size_t sizes[COUNT(blocks)];
    unsigned which = below(COUNT(blocks));
    size_t size = 1 + below(below(4) ? 100 : 3000), kept = below(2) ? sizes[which] : 0;
    for (size_t index = 0; index < sizes[which]; index++) assert(blocks[which][index] == which);
    if (!kept) free(blocks[which]);
    unsigned char *block = blocks[which] = kept ? realloc(blocks[which], size) : calloc(size, 1);
    assert((uintptr_t)block % 16 == 0);
    for (size_t index = 0; index < size && (!kept || index < kept); index++) assert(block[index] == (kept ? which : 0));
    memset(block, which, sizes[which] = size);
}

static void dividing(void) {
    uint64_t a = any_integer(), b = any_integer() | 2;
    int shift = below(64);
    printf("%" PRIu64 " %" PRIu64 " %" PRId64 " %" PRId64, a / b, a % b, (int64_t)a / (int64_t)b, (int64_t)a % (int64_t)b);
    printf(" %" PRIx64 " %" PRIx64 " %" PRIx64, a << shift, a >> shift, (uint64_t)((int64_t)a >> shift));
    printf(" %a %a %a %a %lld", (double)a, (double)(int64_t)a, (float)a, (float)(int64_t)a, (long long)((int64_t)a / 3.0));
    printf(" %d %d %d %d %x\n", __builtin_popcountll(a), __builtin_clzll(b), __builtin_ctzll(b), __builtin_clz(b), (unsigned)__builtin_bswap32(a));
}

/* Two good libraries may differ in the last bit, so only the exact functions show it. */
static void mathematics(void) {
    static double (*const exact[])(double) = {floor, ceil, trunc, round, rint, sqrt, fabs};
    static double (*const near[])(double) = {exp, exp2, log, log2, log10, sin, cos, tan, asin, acos, atan, sinh, cosh, tanh, cbrt};
    double x = any_double(), y = any_double(), whole;
    unsigned which = below(COUNT(near));
    int exponent;
    printf("%a %a: %" PRIx64 " %" PRIx64, x, y, bits_of(exact[which % COUNT(exact)](x)), bits_of(fmod(x, y)));
    printf(" %" PRIx64 " %" PRIx64, bits_of(modf(x, &whole)), bits_of(frexp(x, &exponent)));
    double results[] = {fabs(x) > 1e20 && which / 3 < 3 && which > 4 ? 0 : near[which](x), pow(x, y), atan2(x, y), hypot(x, y), pow(which, below(14))};
    for (size_t index = 0; index < COUNT(results); index++) printf(" %.12g", isnan(results[index]) ? 0.1 : results[index]);
    printf(" %u %.17g\n", which, results[4]);
}

static int by_tens(const void *a, const void *b) { return *(const short *)a / 10 - *(const short *)b / 10; }

static void sorting(void) {
    short items[20], key = 50;
    unsigned count = below(COUNT(items));
    for (unsigned index = 0; index < count; index++) items[index] = rand() % 100;
    qsort(items, count, sizeof *items, by_tens);
    for (unsigned index = 0; index < count; index++) printf("%d ", items[index]);
    printf("%d\n", bsearch(&key, items, count, sizeof *items, by_tens) != NULL);
}

static void files(void) {
    char line[16], *whole = NULL;
    size_t room = 0;
    FILE *file = fopen("scratch.txt", "w");
    for (int number = 0; number < 200; number++) fprintf(file, "%d %.2f word\n", number, number / 8.0);
    fclose(file);
    file = fopen("scratch.txt", "a");
    fputs("no line feed", file);
    fclose(file);
    file = fopen("scratch.txt", "r");
    for (int count = 0; count < 60; count++) {
        int number = 0, taken = 0;
        if (!below(6)) fseek(file, -(long)below(600), SEEK_END);
        if (!below(6)) fseek(file, -3, SEEK_CUR);
        if (!below(20)) rewind(file);
        switch (below(5)) {
        case 0: printf("%s", fgets(line, sizeof line, file) ? line : "none"); break;
        case 1: printf("%d", ungetc(fgetc(file), file)); break;
        case 2: printf("%zu", fread(line, 3, 5, file)); break;
        case 3: printf("%d", (int)getline(&whole, &room, file)); break;
        default: printf("%d", fscanf(file, "%d%*s%n", &number, &taken)), printf(" %d %d", number, taken);
        }
        printf(" at %ld %d\n", ftell(file), feof(file) != 0);
    }
    free(whole);
    fclose(file);
    printf("%d %s\n", fopen("missing.txt", "r") == NULL, strerror(ENOENT));
}

static jmp_buf place;
static void jump(int value) { longjmp(place, value); }
static void farewell(void) { puts("farewell"); }

int main(int count, char **arguments) {
    static int (*const tests[])(int) = {isalnum, isalpha, isblank, iscntrl, isdigit, isgraph, islower, isprint, ispunct, isspace, isupper, isxdigit};
    static void (*const parts[])(void) = {printing, printing, converting, scanning, strings, allocating, dividing, mathematics, sorting};
    atexit(farewell);
    for (int c = EOF; c < 256; c++) {
        unsigned classes = 0;
        for (size_t index = 0; index < COUNT(tests); index++) classes = 2 * classes + (tests[index](c) != 0);
        printf("%x %x %x,", classes + 4096 * (isalpha(c) || isspace(c)), tolower(c), toupper(c));
    }
    for (int rounds = atoi(arguments[count - 1]); rounds--;) {
        if (rounds == 20) srand(draw());
        for (size_t index = 0; index < COUNT(parts); index++) parts[index]();
    }
    files();
    if (!setjmp(place)) jump(0);
    printf("%#g %p %d %d\n", 2.5, NULL, malloc(SIZE_MAX - count) == NULL, abs(-INT_MAX));
    return 42;
}
