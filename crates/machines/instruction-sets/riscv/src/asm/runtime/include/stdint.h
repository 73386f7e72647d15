#ifndef _ASMLAB_STDINT_H
#define _ASMLAB_STDINT_H
#if __riscv_xlen == 64
#define __INT64 long
#define INT64_C(number) number##L
#define UINT64_C(number) number##UL
#else
#define __INT64 long long
#define INT64_C(number) number##LL
#define UINT64_C(number) number##ULL
#endif

typedef signed char int8_t, int_least8_t, int_fast8_t;
typedef unsigned char uint8_t, uint_least8_t, uint_fast8_t;
typedef short int16_t, int_least16_t, int_fast16_t;
typedef unsigned short uint16_t, uint_least16_t, uint_fast16_t;
typedef int int32_t, int_least32_t, int_fast32_t;
typedef unsigned int uint32_t, uint_least32_t, uint_fast32_t;
__extension__ typedef __INT64 int64_t, int_least64_t, int_fast64_t, intmax_t;
__extension__ typedef unsigned __INT64 uint64_t, uint_least64_t, uint_fast64_t, uintmax_t;
typedef __PTRDIFF_TYPE__ intptr_t;
typedef __SIZE_TYPE__ uintptr_t;

#define INT8_C(number) number
#define UINT8_C(number) number
#define INT16_C(number) number
#define UINT16_C(number) number
#define INT32_C(number) number
#define UINT32_C(number) number##U
#define INTMAX_C INT64_C
#define UINTMAX_C UINT64_C

#define INT8_MIN (-INT8_MAX - 1)
#define INT8_MAX 127
#define UINT8_MAX 255
#define INT16_MIN (-INT16_MAX - 1)
#define INT16_MAX 32767
#define UINT16_MAX 65535
#define INT32_MIN (-INT32_MAX - 1)
#define INT32_MAX 2147483647
#define UINT32_MAX 4294967295U
#define INT64_MIN (-INT64_MAX - 1)
#define INT64_MAX INT64_C(9223372036854775807)
#define UINT64_MAX UINT64_C(18446744073709551615)
#define INTMAX_MIN INT64_MIN
#define INTMAX_MAX INT64_MAX
#define UINTMAX_MAX UINT64_MAX
#define INTPTR_MIN PTRDIFF_MIN
#define INTPTR_MAX PTRDIFF_MAX
#define UINTPTR_MAX SIZE_MAX
#define PTRDIFF_MIN (-PTRDIFF_MAX - 1)
#define PTRDIFF_MAX __PTRDIFF_MAX__
#define SIZE_MAX __SIZE_MAX__
#endif
