#ifndef _ASMLAB_SYS_TYPES_H
#define _ASMLAB_SYS_TYPES_H
#include <stddef.h>
typedef __PTRDIFF_TYPE__ ssize_t;
typedef long off_t;
typedef long clock_t;
typedef long time_t;
typedef int pid_t;
typedef unsigned mode_t;
#endif
