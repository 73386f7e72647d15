/* What code reaches for that was compiled with the headers of glibc or newlib. */
#include <ctype.h>
#include "internal.h"

int *__errno_location(void) { return &errno; }
ALIAS(__errno, __errno_location);

static struct { int error; struct __file *input, *output, *errors; } newlib_state = {0, INPUT, OUTPUT, ERRORS};
void *_impure_ptr = &newlib_state;

/* glibc's tables go from -128 to 255. */
enum { BELOW = 128, ENTRIES = BELOW + 256 };
static uint16_t classes[ENTRIES];
static int lower_case[ENTRIES], upper_case[ENTRIES];
static void *tables[3] = {classes + BELOW, lower_case + BELOW, upper_case + BELOW};

/* In the order of their bits, which start in the high byte. */
static int (*const TESTS[12])(int) = {isupper, islower, isalpha, isdigit, isxdigit, isspace, isprint, isgraph, isblank, iscntrl, ispunct, isalnum};

static APART void **filled_table(int which) {
    if (!lower_case[0])
        for (int c = -BELOW; c < 256; c++) {
            for (int bit = 0; bit < 12 && (unsigned)c < 128; bit++) classes[BELOW + c] |= !!TESTS[bit](c) << (bit ^ 8);
            lower_case[BELOW + c] = tolower(c);
            upper_case[BELOW + c] = toupper(c);
        }
    return &tables[which];
}

void **__ctype_b_loc(void) { return filled_table(0); }
void **__ctype_tolower_loc(void) { return filled_table(1); }
void **__ctype_toupper_loc(void) { return filled_table(2); }
