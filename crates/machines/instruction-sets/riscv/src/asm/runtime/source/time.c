#include <sys/time.h>
#include <unistd.h>
#include "internal.h"

enum { GET_TIME = __riscv_xlen == 32 ? 403 : 113, SLEEP = __riscv_xlen == 32 ? 407 : 115, PROCESSOR_TIME = 2 };

static APART int read_clock(int which, struct timespec *now) {
    int64_t wide[2] = {0, 0};
    int result = __call(which, (long)wide, 0, GET_TIME);
    *now = (struct timespec){wide[0], wide[1]};
    return result;
}
ALIAS(clock_gettime, read_clock);

time_t time(time_t *copy) {
    struct timespec now;
    read_clock(CLOCK_REALTIME, &now);
    if (copy) *copy = now.tv_sec;
    return now.tv_sec;
}

clock_t clock(void) {
    struct timespec now;
    read_clock(PROCESSOR_TIME, &now);
    return now.tv_sec * CLOCKS_PER_SEC + now.tv_nsec / 1000;
}

int gettimeofday(struct timeval *time, void *zone) {
    struct timespec now;
    read_clock(CLOCK_REALTIME, &now);
    *time = (struct timeval){now.tv_sec, now.tv_nsec / 1000};
    return 0;
}

static APART int wait_for(long seconds, long nanoseconds) {
    int64_t wide[2] = {seconds, nanoseconds};
    return __system(CLOCK_MONOTONIC, 0, (long)wide, 0, 0, SLEEP);
}

int nanosleep(const struct timespec *time, struct timespec *left) { return wait_for(time->tv_sec, time->tv_nsec); }
int usleep(unsigned microseconds) { return wait_for(microseconds / 1000000, microseconds % 1000000 * 1000); }
unsigned sleep(unsigned seconds) { return wait_for(seconds, 0) ? seconds : 0; }
