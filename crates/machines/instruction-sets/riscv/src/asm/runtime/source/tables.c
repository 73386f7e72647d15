/* Constructors and destructors. */
#include "internal.h"

typedef void (*constructor)(int, char **);
typedef void (*destructor)(void);
extern constructor __preinit_array_start[], __preinit_array_end[], __init_array_start[], __init_array_end[];
extern destructor __fini_array_start[], __fini_array_end[];

int main(int, char **);
int __at_exit(void (*)(void));
void __exit(int) __attribute__((noreturn));

/* It is kept in memory, since a destructor may call exit itself. */
static destructor *destructors_left = __fini_array_end;

static void destruct(void) {
    if (destructors_left == __fini_array_start) return;
    __at_exit(destruct);
    (*--destructors_left)();
}

void __construct_and_run(int count, char **arguments) {
    __at_exit(destruct);
    for (constructor *it = __preinit_array_start; it != __preinit_array_end; it++) (*it)(count, arguments);
    for (constructor *it = __init_array_start; it != __init_array_end; it++) (*it)(count, arguments);
    __exit(main(count, arguments));
}
