#include <stdlib.h>
#include "internal.h"

enum { MOST_HANDLERS = 33 };
static void (*handlers[MOST_HANDLERS])(void);
static int handler_count;

int __at_exit(void (*handler)(void)) {
    if (handler_count == MOST_HANDLERS) return -1;
    handlers[handler_count++] = handler;
    return 0;
}
ALIAS(atexit, __at_exit);

static __attribute__((noreturn)) void leave(int status) {
    for (;;) __call(status, 0, 0, EXIT);
}
ALIAS(_Exit, leave);
ALIAS(_exit, leave);

void __exit(int status) {
    while (handler_count) handlers[--handler_count]();
    leave(status);
}
ALIAS(exit, __exit);

/* The status is what a shell reports for SIGABRT. */
void __abort(void) { leave(134); }
ALIAS(abort, __abort);
