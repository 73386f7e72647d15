//! Static programs with other people's C libraries.

use crate::reference::have;
use crate::support::{Folder, finish, in_repository};

fn compiled(compiler: &str) -> Folder {
    let folder = Folder::new();
    folder.write("work/p.c", std::fs::read(in_repository("tests/programs/process.c")).unwrap());
    folder.tool(compiler, "-O1 -g -static work/p.c -o p.elf -lm");
    folder
}

#[test]
fn a_program_with_glibc_does_what_it_does_in_qemu() {
    for (compiler, qemu) in [("riscv64-linux-gnu-gcc", "qemu-riscv64"), ("mips-linux-gnu-gcc", "qemu-mips")] {
        if !have(&[compiler, qemu]) {
            continue;
        }
        let folder = compiled(compiler);
        let theirs = finish(&mut folder.command(qemu, "p.elf all 'two words'"), b"2000\n").ended(7, "");
        for engine in ["auto", "interpreter"] {
            let ours = folder
                .asmlab_with_input(&format!("run p.elf --engine {engine} -- all 'two words'"), b"2000\n");
            assert_eq!(ours.ended(7, "").stdout, theirs.stdout, "{compiler}, {engine}");
        }
        let first_line = |task| format!("2 arguments, the last {task}\n");
        for (task, message) in
            [("null", "null pointer"), ("literal", "read-only"), ("recursion", "overflowed its 8 MiB")]
        {
            let ran = folder.asmlab(&format!("run p.elf -- {task}"));
            assert!(ran.stderr.contains(message) && ran.stderr.contains("p.c:"), "{}", ran.stderr);
            assert_eq!(ran.stdout, first_line(task));
        }
        folder.asmlab("run p.elf -- abort").ended(134, "");
        assert_eq!(
            folder.asmlab("run p.elf -- greedy").succeeded().stdout,
            first_line("greedy") + "nearly 256\n"
        );
        folder.write("secret.txt", "secret");
        let mut confined = folder.command(env!("CARGO_BIN_EXE_asmlab"), "run ../p.elf -- outside");
        assert_eq!(
            finish(confined.current_dir(folder.path("work")), b"").stdout,
            first_line("outside") + "1\n"
        );
    }
}

#[test]
fn a_program_with_picolibc_reaches_its_host_by_semihosting() {
    const GCC: &str = "riscv64-unknown-elf-gcc";
    if !have(&[GCC]) {
        return;
    }
    let folder = Folder::new();
    let source = r#"#include <stdio.h>
        int count = 40;
        int main(int argc, char **argv) {
            int more;
            scanf("%d", &more);
            FILE *file = fopen(argv[1], "w");
            fprintf(file, "%d", count + more);
            fclose(file);
            printf("%.2f\n", count / 3.0);
            return 5;
        }"#;
    folder.write("p.c", source);
    for flags in ["-march=rv32imac -mabi=ilp32", "-march=rv64imafdc -mabi=lp64d"] {
        folder.tool(
            GCC,
            &format!("{flags} -O1 --specs=picolibc.specs --oslib=semihost --crt0=semihost p.c -o p.elf"),
        );
        assert_eq!(folder.asmlab_with_input("run p.elf -- sum.txt", b"2\n").ended(5, "").stdout, "13.33\n");
        assert_eq!(folder.read("sum.txt"), b"42");
        folder.write("sum.txt", "");
    }
}
