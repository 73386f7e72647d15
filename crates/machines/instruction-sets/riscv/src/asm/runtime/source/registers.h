/* For the parts that are written in assembly. */
#if __riscv_xlen == 64
#define LOAD ld
#define STORE sd
#define SIZE 8
#else
#define LOAD lw
#define STORE sw
#define SIZE 4
#endif
