/* The additive generator that glibc has, so that a program draws the same numbers as on Linux. */
#include <stdlib.h>
#include "internal.h"

enum { LENGTH = 31, LAG = 3, MODULUS = 2147483647 };
static uint32_t table[LENGTH];
static unsigned position;
static int is_seeded;

static void seed_with(unsigned seed);

static APART int draw(void) {
    if (!is_seeded) seed_with(1);
    uint32_t sum = table[(position + LAG) % LENGTH] += table[position];
    position = (position + 1) % LENGTH;
    return sum >> 1;
}
ALIAS(rand, draw);
long random(void) { return draw(); }

static void seed_with(unsigned seed) {
    int32_t value = seed ? seed : 1;
    for (int index = 0; index < LENGTH; index++) {
        table[index] = value;
        /* It is multiplied by 16807 without overflowing. */
        value = 16807 * (value % (MODULUS / 16807)) - MODULUS % 16807 * (value / (MODULUS / 16807));
        if (value < 0) value += MODULUS;
    }
    position = 0;
    is_seeded = 1;
    for (int count = 0; count < 10 * LENGTH; count++) draw();
}
ALIAS(srand, seed_with);
ALIAS(srandom, seed_with);
