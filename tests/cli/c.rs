//! C, assembly for the preprocessor, and what is pasted from a compiler's page.

use crate::reference::have;
use crate::support::{ASMLAB, Folder, Ran, finish};

pub const GCC: &str = "riscv64-unknown-elf-gcc";

fn holding(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    files.iter().for_each(|(name, text)| folder.write(name, text));
    folder
}

fn without_compiler(folder: &Folder, arguments: &str) -> Ran {
    finish(folder.command(ASMLAB, arguments).env("PATH", "").env_remove("ASMLAB_CC"), b"")
}

const LIST: [(&str, &str); 4] = [
    (
        "main.c",
        "#include <stdio.h>\n#include <size.h>\n#include \"lib/list.h\"\nint main(int count, char **words) {\n\
         struct node *list = NULL;\nfor (int value; scanf(\"%d\", &value) == 1;) list = push(list, value * SCALE + EXTRA);\n\
         printf(\"%d %zu\\n\", sum(count > 1 ? (struct node *)4 : list), sizeof list);\nreturn 3;\n}\n",
    ),
    ("inc/size.h", "#define SCALE 10\n"),
    (
        "lib/list.h",
        "struct node { int value; struct node *next; };\nstruct node *push(struct node *, int);\nint sum(struct node *);\n",
    ),
    (
        "lib/list.c",
        "#include <stdlib.h>\n#include \"list.h\"\nstruct node *push(struct node *next, int value) {\n\
         struct node *new = malloc(sizeof *new);\n*new = (struct node){value, next};\nreturn new;\n}\n\
         int sum(struct node *list) {\nreturn list ? list->value + sum(list->next) : 0;\n}\n",
    ),
];

#[test]
fn several_files_are_compiled_with_the_settings() {
    if !have(&[GCC]) {
        return;
    }
    let folder = holding(&LIST);
    let run = |flags: &str| folder.asmlab_with_input(&format!("run {flags}"), b"1 2\n3");
    let ran = run("main.c lib/list.c -I inc -D EXTRA=1 --check").ended(3, "");
    assert_eq!((ran.stdout.as_str(), ran.stderr.as_str()), ("63 4\n", ""));
    folder.write(
        "asmlab.toml",
        "version = 1\nprogram = ['main.c', 'lib/list.c']\ninclude_dirs = 'inc'\noptimize = 2\ncflags = '-Wall -DEXTRA=(1+1)'",
    );
    assert_eq!(run("-m riscv64").ended(3, "").stdout, "66 8\n");
    run("-O0 -- crash").ended(70, "lib/list.c:9");
    assert!(folder.asmlab("disasm lib/list.c -O1 -I inc").succeeded().stdout.contains("sum:"));
}

#[test]
fn the_compilers_messages_are_shown_as_they_are() {
    if !have(&[GCC]) {
        return;
    }
    let folder = holding(&[("bad.c", "int main(void) {\n    return missing;\n}\n"), ("none.c", "int f;")]);
    let own = finish(&mut folder.command(GCC, "-c bad.c"), b"").stderr;
    assert!(own.contains("bad.c:2:12: error"));
    folder.asmlab("run bad.c").ended(65, &own);
    folder.asmlab("run none.c").ended(65, "no `main`");
}

#[test]
fn what_cannot_be_compiled_is_explained() {
    let folder = holding(&[("p.c", "int main(void) {}"), ("p.S", "#define N 5\nli a0, N"), ("p.out", "")]);
    for arguments in ["run p.c", "run p.S", "test p.c"] {
        without_compiler(&folder, arguments).ended(2, "`gcc-riscv64-unknown-elf`");
    }
    folder.asmlab("run p.c -m z80").ended(2, "but not for z80");
    folder.asmlab("run p.c -O 9").ended(2, "no level of optimisation");
    for flag in ["-fplugin=x", "-wrapper", "-Wl,-T,x", "-B.", "@flags", "-specs=x", "-mllvm", "-D"] {
        folder.asmlab(&format!("run p.c --cflags={flag}")).ended(2, "is not passed to the compiler");
    }
    let refusal = asmlab::Program::assemble("riscv32", "p.c", "int main;").err().unwrap().to_string();
    assert!(refusal.contains("needs a C compiler"), "{refusal}");
}

#[test]
fn assembly_goes_to_the_compiler_only_if_it_needs_one() {
    let rars = "#define the exit status\n#if a0 is small\nli a0, 7\n#endif\nli a7, 93\necall";
    let mips = "#define nothing\nli $a0, 7\nli $v0, 17\nsyscall";
    for source in [rars, mips] {
        let ran = without_compiler(&holding(&[("p.S", source)]), "run p.S").ended(7, "");
        assert_eq!(ran.stderr, "");
    }
    let start =
        |code: &str| holding(&[("p.S", &format!(".globl _start\n_start:\n{code}\nli a7, 93\necall\n"))]);
    let conditional = start("li a0, 5\n#ifdef MORE\naddi a0, a0, 1\n#endif");
    without_compiler(&conditional, "run p.S").ended(6, "taken for comments");
    if !have(&[GCC]) {
        return;
    }
    conditional.asmlab("run p.S").ended(5, "");
    conditional.asmlab("run p.S -D MORE").ended(6, "");
    start("#define N 5\nli a0, N").asmlab("run p.S").ended(5, "");
    start("#define N 5\nli a0, N\nbad a0").asmlab("run p.S").ended(65, "p.S:5: Error: unrecognized opcode");
    start("li a0, 'b'\ncall toupper").asmlab("run p.S").ended(b'B'.into(), "");
    start("lii a0, 1").asmlab("run p.S").ended(65, "there is no instruction or macro `lii`");

    let mixed = holding(&[
        ("m.c", "int twice(int);\nint main(void) { return twice(4); }"),
        ("t.s", ".globl twice\ntwice: add a0, a0, a0\nret\n"),
    ]);
    mixed.asmlab("run m.c t.s").ended(8, "");
}

#[test]
fn a_program_for_machine_mode_is_linked_for_a_bare_board() {
    if !have(&[GCC]) {
        return;
    }
    let folder = holding(&[
        (
            "trap.c",
            "#include <stdio.h>\n__attribute__((interrupt, aligned(4))) void handle(void) {\nlong cause, at;\n\
             asm volatile(\"csrr %0, mcause; csrr %1, mepc\" : \"=r\"(cause), \"=r\"(at));\nprintf(\"%ld %lx\\n\", cause, at >> 16);\n\
             asm volatile(\"csrw mepc, %0\" :: \"r\"(at + 4));\n}\n\
             int main(void) { asm volatile(\"csrw mtvec, %0; ecall\" :: \"r\"(handle)); return 4; }",
        ),
        (
            "uart.S",
            "#define UART 0x10000000\n.globl _start\n_start: li t0, UART\nli t1, 'A'\nsb t1, (t0)\nli t0, 0x100000\nli t1, 0x5555\nsw t1, (t0)\n",
        ),
        ("where.c", "#include <stdio.h>\nint main(void) { printf(\"%lx\", (long)main >> 16); }"),
        (
            "own.ld",
            "SECTIONS { . = 0x80200000; .text : { *(.text*) } . = ALIGN(4096); .data : { *(*data*) } .bss : { *(*bss*) } _end = .; }",
        ),
    ]);
    assert_eq!(folder.asmlab("run trap.c -m riscv64").ended(4, "").stdout, "11 8000\n");
    assert_eq!(folder.asmlab("run uart.S").succeeded().stdout, "A");
    assert_eq!(folder.asmlab("run where.c own.ld -m riscv64").succeeded().stdout, "8020");
}

#[test]
fn beginners_mistakes_are_told_in_runs_and_in_grading() {
    if !have(&[GCC]) {
        return;
    }
    let spec = "version = 1\nprogram = \"twice.c\"\n[[test]]\nname = \"a\"\noutput = \"6\"\n";
    let folder = holding(&[
        ("null.c", "#include <stdio.h>\nint main(void) {\nint *n = 0;\nsscanf(\"4 5\", \"%*d %d\", n);\n}"),
        (
            "twice.c",
            "#include <stdlib.h>\nint main(void) { char *a = malloc(5), *b = malloc(5); free(a); free(a); }",
        ),
        ("a.test.toml", spec),
        ("p.cpp", "int main() {}"),
    ]);
    folder.asmlab("run null.c").ended(70, "null.c:4");
    folder.asmlab("run p.cpp").ended(2, "p.cpp is C++");
    let report = folder.asmlab("test a.test.toml").stdout;
    assert!(report.contains("it aborts") && report.contains("free already"), "{report}");
}

#[test]
fn output_is_out_before_a_fault_and_misuse_of_the_heap_is_told() {
    if !have(&[GCC]) {
        return;
    }
    let source = "#include <assert.h>\n#include <stdio.h>\n#include <stdlib.h>\nint main(int count, char **words) {\n\
        char *a = malloc(5), *b = malloc(5);\nprintf(\"so far %d\", count);\nassert(count < 3);\nfree(a), free(b);\n\
        if (count == 2) free(b);\nreturn *(int *)0;\n}";
    let folder = holding(&[("p.c", source)]);
    assert_eq!(folder.asmlab("run p.c").ended(70, "p.c:10").stdout, "so far 1");
    folder.asmlab("run p.c -- 2").ended(134, "free already");
    folder.asmlab("run p.c -- 2 3").ended(134, "p.c:7: main: Assertion `count < 3' failed.");
}

/// Lays some lines out as a compiler's page does.
fn page(lines: &str) -> String {
    let line = |line: &str| match line.split_once(' ').unwrap_or((line, "")) {
        _ if line.contains(": ") || line.ends_with(':') => format!("{line}\n"),
        (word, operands) => format!("{}\n", format!("        {word:7} {operands}").trim_end()),
    };
    lines.split(" | ").map(line).collect()
}

const ENTER: &str = "addi sp,sp,-16 | sw ra,12(sp)";
const LEAVE: &str = "lw ra,12(sp) | addi sp,sp,16 | jr ra";

#[test]
fn pasted_output_runs_as_it_is() {
    let print = "lui a0,%hi(.LC0) | addi a0,a0,%lo(.LC0) | call printf | li a0,3";
    for (code, printed) in [
        (format!(".LC0: | .string \"n=%d: #\" | main: | {ENTER} | li a1,7 | {print} | {LEAVE}"), "n=7: #"),
        (format!("square: | mul a0,a0,a0 | ret | main: | {ENTER} | li a0,9 | call square | call putchar | li a0,3 | {LEAVE}"), "Q"),
        (format!("third: | li a0,3 | ret | main: | {ENTER} | call third | {LEAVE}"), ""),
        (
            format!(
                ".LC0: | .string \"%d\" | geo::twice(int, char const*): | lui a5,%hi(geo::calls<1, 2>+4) | \
                 lw a1,%lo(geo::calls<1, 2>+4)(a5) | sw a1,%lo(geo::calls<1, 2>)(a5) | ret | main:    # @main | {ENTER} | \
                 call geo::twice(int, char const*)@plt | {print} | {LEAVE} | geo::calls<1, 2>: | .word 1 | .word 22"
            ),
            "22",
        ),
        (format!("\"f(int)\": | li a0,3 | ret | \"main\": | {ENTER} | call \"f(int)\" | {LEAVE}"), ""),
        // GCC has padded what it reaches from an anchor.
        (
            format!(
                ".LC0: | .string \"%d\" | main: | {ENTER} | lla a5,.LANCHOR0 | lw a1,4(a5) | {print} | {LEAVE} | \
                 .set .LANCHOR0,. + 0 | a: | .byte 1 | .zero 3 | b: | .word 5"
            ),
            "5",
        ),
        (
            format!(
                "main: | {ENTER} | .Lpcrel_hi0: | auipc a1, %got_pcrel_hi(stdout) | lw a1, %pcrel_lo(.Lpcrel_hi0)(a1) | \
                 lw a1, 0(a1) | li a0, 65 | call fputc@plt | li a0, 3 | {LEAVE}"
            ),
            "A",
        ),
        (
            format!(
                ".LC0: | .string \"%.2f\" | main: | {ENTER} | li a0,3 | call __floatsidf | li a2,0 | li a3,1074790400 | \
                 call __divdf3 | mv a2,a0 | mv a3,a1 | {print} | {LEAVE}"
            ),
            "0.75",
        ),
        ("main: | addi sp,sp,-16 | sd ra,8(sp) | li a0,66 | call putchar | li a0,3 | ld ra,8(sp) | addi sp,sp,16 | ret".to_owned(), "B"),
    ] {
        let ran = without_compiler(&Folder::with(page(&code)), "run p.s --check");
        assert_eq!((ran.status, ran.stdout.as_str(), ran.stderr.as_str()), (3, printed, ""), "{code}");
    }
    let hidden = page("main: | lui a5,%hi(calls.0) | lw a0,%lo(calls.0)(a5) | addi a0,a0,3 | ret");
    Folder::with(hidden).asmlab("run p.s").ended(3, "`calls.0` is not shown");
    let anchored =
        page("main: | lla a5,.LANCHOR0 | lw a0,400(a5) | addi a0,a0,3 | ret | .set .LANCHOR0,. + 0");
    Folder::with(anchored).asmlab("run p.s").ended(3, "`.LANCHOR0` is not shown");
    let soft = page(&format!("main: | {ENTER} | call sqrt | {LEAVE}"));
    Folder::with(soft).asmlab("run p.s").ended(65, "-mabi=ilp32d");
}

#[test]
fn a_source_for_rars_is_not_taken_for_pasted_output() {
    let starts_first = page("first: | li a0,1 | li a7,93 | ecall | main: | li a0,2 | ret");
    Folder::with(starts_first).asmlab("run p.s").ended(1, "");
    let forgot_data = page("text: | .string \"a\" | main: | la a0,text | li a7,4 | ecall");
    Folder::with(forgot_data).asmlab("run p.s").ended(65, "put `.data` before the data");
    Folder::with("main:\n  li a0, 2\n  ret").asmlab("run p.s").ended(70, "");
    Folder::with(page("main: | li a0,2 | ret")).asmlab("run p.s --dialect rars").ended(70, "");
}

#[test]
fn a_wild_jump_is_explained_in_the_terms_of_c() {
    if !have(&[GCC]) {
        return;
    }
    for (body, message) in [
        ("void (*f)(void) = 0; f();", "the pointer to a function is null"),
        ("char name[4]; memset(name, 0, 40);", "past the end of a local array"),
    ] {
        let source =
            format!("#include <string.h>\nvoid work(void) {{ {body} }}\nint main(void) {{ work(); }}");
        holding(&[("p.c", &source)]).asmlab("run p.c").ended(70, message);
    }
}
