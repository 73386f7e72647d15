/* Calls main(argc, argv) on an aligned stack. */
        .globl  _start
_start:
#include "arguments.h"
        call    main
        tail    __exit
