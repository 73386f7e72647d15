#ifndef _ASMLAB_TIME_H
#define _ASMLAB_TIME_H
#include <sys/types.h>

#define CLOCKS_PER_SEC 1000000L
#define CLOCK_REALTIME 0
#define CLOCK_MONOTONIC 1

struct timespec { time_t tv_sec; long tv_nsec; };

time_t time(time_t *);
clock_t clock(void);
#define difftime(later, earlier) ((double)((later) - (earlier)))
int clock_gettime(int, struct timespec *);
int nanosleep(const struct timespec *, struct timespec *);
#endif
