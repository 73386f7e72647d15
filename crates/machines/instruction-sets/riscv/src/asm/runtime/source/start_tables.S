/* The same for a program with constructors or destructors. */
        .globl  _start
_start:
#include "arguments.h"
        tail    __construct_and_run
