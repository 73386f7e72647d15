/* A little of everything that makes a compiler emit something different. */
void print(const char *format, ...);
int puts(const char *);
int strcmp(const char *, const char *);
extern int lines_printed;

typedef long long i64;
typedef unsigned long long u64;

struct __attribute__((packed)) packed { char tag; int number; short small; i64 big; };
struct record { const char *name; double weight; int values[30]; unsigned flag : 3; int level : 9; };

static int count;
int t0 = 3, ra, time = 5, add = 7; /* a register, a CSR and an instruction to the assembler */
int zeros[3000];
struct packed packs[2] = {{1, 0x11223344, -2, 0x0102030405060708}, {9, -1, 77, -3}};
struct record records[] = {{"tab\t\"quoted\" \\ \001\377 #;", 1.5, {1, 2, 3}, 5, -200}, {"é€", -0.1, {[29] = 4}, 1, 9}};
int *inside = &records[1].values[29];
volatile u64 wide[] = {1, 7, 0xffffffff, 0x100000000, 0x20000020000001, 0x123456789abcdef, 0x8000008000000001, -5};
volatile float single = 2.75f;

int overridden(void) { return 100; }
static int f1(int x) { return x + t0; }
static int a0(int x) { return x * time - add + ra++; }
int (*functions[])(int) = {f1, a0};

__attribute__((noinline)) static int dispatch(int which, int x) {
    switch (which) {
    case 0: return x + 0x12345;
    case 1: return x << 12;
    case 2: return x / 7;
    case 3: return functions[x & 1](x);
    case 4: return -x % 5;
    case 6: return x > 3 ? 0x7ffff800 : 4096;
    default: return ++count;
    }
}

__attribute__((noinline)) static int ackermann(int m, int n) {
    return !m ? n + 1 : ackermann(m - 1, n ? ackermann(m, n - 1) : 1);
}

__attribute__((noinline)) static struct record heavier(struct record record, float by) {
    static int calls = 10;
    record.weight = record.weight * by + __builtin_sqrt(calls++);
    record.level -= record.flag;
    return record;
}

#define TEN(x) x x x x x x x x x x

/* Its loop is too long for a branch to span. */
__attribute__((noinline)) static unsigned long_loop(volatile unsigned x) {
    for (int round = 0; round < 3; round++) { TEN(TEN(x = x * 3 + 0x10000; x ^= x >> 7; x += 0x5000;)) }
    return x;
}

static void wide_arithmetic(void) {
    for (int i = 0; i < 8; i++) {
        u64 a = wide[i], hash = 0;
        for (int j = 0; j < 8; j++) {
            u64 b = wide[j];
            hash = hash * 31 + a / b + (a % b ^ (i64)a / (i64)b) + 3 * (u64)((i64)a % (i64)b);
            hash += (a << (b & 63)) ^ (a >> (b & 63)) ^ 5 * (u64)((i64)a >> (b & 63));
        }
        unsigned low = a | 16;
        print("%l %x %x %x %l", hash, __builtin_clzll(a), __builtin_ctzll(a), __builtin_popcountll(a), __builtin_bswap64(a));
        print("%x %x %x %x", __builtin_clz(low), __builtin_ctz(low), __builtin_popcount(low), __builtin_bswap32(low));
        print("%f %f %f %f", (double)a, (double)(i64)a, (double)(float)a, (double)(float)(i64)a);
        print("%l %l %l", (u64)(a / single), (i64)((i64)a / -3.5), (i64)((i64)a / single));
    }
}

int main(void) {
    int large[1500] = {0};
    char text[40] = "overlapping move";
    for (int i = 0; i < 8; i++) large[i * 200] = zeros[i * 400] = dispatch(i, i + t0);
    for (int i = 0; i < 8; i++) print("%x", large[i * 200] + zeros[i * 400] + functions[i & 1](i));
    __builtin_memmove(text + t0, text, time + 8);
    __builtin_memmove(text, text + 1, add);
    puts(text);
    print("%x %x %x", strcmp(text, "v") > 0, __builtin_memcmp(text, "vez", t0) < 0, (int)__builtin_strlen(text));
    for (int i = 0; i < 2; i++) {
        struct record copy = heavier(records[i], single);
        print("%s %f %x %x", copy.name, copy.weight, copy.level, copy.values[2] + *inside);
        print("%x %x %l", packs[i].number, packs[i].small, packs[i].big);
    }
    int sized[add];
    for (int i = 0; i < add; i++) sized[i] = ackermann(2, i);
    print("%x %x %x", sized[add - 1], long_loop(time), (int)(single * -9));
    wide_arithmetic();
    print("%x", lines_printed);
    return 42;
}
