/* Stands in for system.c with the devices of QEMU's virt, so that the program is free to handle ecall itself. */
#include "internal.h"

#define UART ((volatile unsigned char *)0x10000000)
#define FINISHER (*(volatile unsigned *)0x100000)
enum { DATA = 0, STATUS = 5, HAS_INPUT = 1, HAS_ROOM = 0x20, PASS = 0x5555, FAIL = 0x3333 };
/* The last MiB is for the stack. */
#define HEAP_LIMIT 0x87f00000UL

extern char _end[];
static char *heap_end = _end;
int errno;

long __call(long first, long second, long third, long number) {
    unsigned char *bytes = (unsigned char *)second;
    if (number == WRITE) {
        for (long index = 0; index < third; index++) {
            while (!(UART[STATUS] & HAS_ROOM)) {}
            UART[DATA] = bytes[index];
        }
        return third;
    } else if (number == READ) {
        while (!(UART[STATUS] & HAS_INPUT)) {}
        *bytes = UART[DATA];
        return 1;
    } else if (number == BREAK) {
        if ((char *)first >= _end && (uintptr_t)first <= HEAP_LIMIT) heap_end = (char *)first;
        return (long)heap_end;
    } else if (number == EXIT) {
        FINISHER = first ? first << 16 | FAIL : PASS;
    }
    errno = ENOSYS;
    return -1;
}

long __system(long first, long second, long third, long fourth, long fifth, long number) {
    return __call(first, second, third, number);
}
