#include <unistd.h>
#include "internal.h"

long __seek(int descriptor, long offset, int origin) {
#if __riscv_xlen == 32
    /* Here Linux has llseek under this number, and simulators have lseek. To that, the distance is a bad origin. */
    enum { DISTANCE = 99 };
    int64_t place = -1;
    int error = errno;
    __system(descriptor, 0, DISTANCE, (long)&place, SEEK_CUR, SEEK);
    errno = error;
    if (place >= 0) {
        __system(descriptor, 0, place - DISTANCE, (long)&place, SEEK_SET, SEEK);
        return __system(descriptor, offset >> 31, offset, (long)&place, origin, SEEK) ? -1 : place;
    }
#endif
    return __call(descriptor, offset, origin, SEEK);
}
ALIAS(lseek, __seek);
