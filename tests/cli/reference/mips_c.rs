//! Static C programs with glibc for MIPS, in both byte orders, against QEMU.

use super::have;
use crate::support::Folder;

const COMPILERS: [(&str, &str); 2] =
    [("mips-linux-gnu-gcc", "qemu-mips"), ("mipsel-linux-gnu-gcc", "qemu-mipsel")];

const WORKS: &str = r#"
#include <fenv.h>
#include <math.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
struct __attribute__((packed)) { char c; int i; short s; long long l; double d; } packed;
struct { unsigned a : 3, b : 9; int c : 11; } fields;
__thread int numbers[200];
atomic_int count;
volatile double d = 1.7, zero, third;
int compare(const void *a, const void *b) { return count++, *(int *)a - *(int *)b; }
int main(void) {
    unsigned x = 1;
    for (int i = 0; i < 200; i++) numbers[i] = (x = x * 1103515245 + 12345) >> 8;
    qsort(numbers, 200, sizeof(int), compare);
    printf("%d %d %d %x\n", numbers[0], numbers[199], count, __builtin_bswap32(x));
    printf("%a %a %a %a %f %lld\n", sin(d), pow(d, d), fma(d, d, d), expf(d), zero / zero, llround(d * 1e12));
    int modes[] = { FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO, FE_TONEAREST };
    for (int i = 0; i < 4; i++) {
        fesetround(modes[i]), feclearexcept(FE_ALL_EXCEPT);
        third = d / (3 - i);
        int raised = fetestexcept(FE_ALL_EXCEPT);
        printf("%x %a %.3f %g\n", raised, third, third, rint(d));
    }
    packed.i = packed.s = fields.a = fields.b = fields.c = x, packed.l = x * 77777ull, packed.d = d;
    for (unsigned i = 0; i < sizeof packed; i++) printf("%02x", ((unsigned char *)&packed)[i]);
    printf(" %d %d %d\n", fields.a, fields.b, fields.c);
}
"#;

/// Its argument chooses what goes wrong.
const FAILS: &str = r#"
#define _GNU_SOURCE
#include <fenv.h>
#include <stdio.h>
#include <string.h>
volatile int zero;
volatile double nothing, copy;
char bytes[16];
char *volatile odd = bytes + 1;
int main(int count, char **words) {
    switch (words[1][0]) {
    case 'd': return count / zero;
    case 'f': feenableexcept(FE_DIVBYZERO); return 1 / nothing > 0;
    default:
        *(volatile double *)odd = 2.5;
        memcpy((void *)&copy, odd, 8);
        printf("%g %g", copy, *(volatile double *)odd);
    }
}
"#;

#[test]
fn c_for_mips_prints_what_it_does_on_qemu() {
    for (compiler, qemu) in COMPILERS.into_iter().filter(|&(compiler, qemu)| have(&[compiler, qemu])) {
        let folder = Folder::new();
        folder.write("p.c", WORKS);
        for level in ["-O0", "-O2"] {
            folder.tool(compiler, &format!("-static {level} p.c -lm -o p.elf"));
            let ours = folder.asmlab("run p.elf").succeeded().stdout;
            assert_eq!(ours, folder.tool(qemu, "p.elf").stdout, "{compiler} {level}");
        }
    }
}

#[test]
fn traps_in_c_for_mips_are_explained_and_a_misaligned_double_is_mended() {
    for (compiler, _) in COMPILERS.into_iter().filter(|&(compiler, _)| have(&[compiler])) {
        let folder = Folder::new();
        folder.write("p.c", FAILS);
        folder.tool(compiler, "-static -O1 p.c -lm -o p.elf");
        folder.asmlab("run p.elf -- divide").ended(70, "division by zero");
        folder.asmlab("run p.elf -- float").ended(70, "floating-point exception");
        assert_eq!(folder.asmlab("run p.elf -- misalign").succeeded().stdout, "2.5 2.5");
    }
}
