//! ELF files: those that GCC makes, those that asmlab writes, and those that it must refuse.

mod damaged;
mod grading;
mod writing;

use crate::reference::have;
use crate::support::{Folder, in_repository};

/// A compiler, its flags, and the emulator that runs what it makes.
pub type Toolchain = (&'static str, &'static str, &'static str);

pub const RV32: Toolchain = ("riscv64-unknown-elf-gcc", "-march=rv32imafdc -mabi=ilp32d", "qemu-riscv32");
pub const TOOLCHAINS: [Toolchain; 4] = [
    RV32,
    ("riscv64-unknown-elf-gcc", "-march=rv64imafdc -mabi=lp64d", "qemu-riscv64"),
    ("mips-linux-gnu-gcc", "", "qemu-mips"),
    ("mipsel-linux-gnu-gcc", "", "qemu-mipsel"),
];

/// It stands for a C library, and so is built with no lines and no tables of frames.
const LIBRARY: &str = r#"
int main(void);
__attribute__((noinline)) static int is_end(const char *s) { return *s == 0; }
unsigned long length(const char *s) {
    volatile char room[6000];
    unsigned long n = room[0] = 0;
    while (!is_end(s + n)) n++;
    return n;
}
__attribute__((used)) static void begin(void) {
#ifdef __mips__
    __asm__ volatile("move $4, %0; li $2, 4001; syscall" :: "r"(main()) : "$2", "$4");
#else
    __asm__ volatile("mv a0, %0; li a7, 93; ecall" :: "r"(main()) : "a0", "a7");
#endif
}
#ifdef __mips__
__asm__(".globl _start\n_start: bal 1f\n1: la $25, begin\nla $28, _gp\naddiu $29, -16\njalr $25");
#else
__asm__(".globl _start\n_start: .option push\n.option norelax\nla gp, __global_pointer$\n.option pop\ncall begin");
#endif
"#;

/// A folder with `source` in `p.c` and the program in `p.elf`, unless the compiler is missing.
pub fn compiled((compiler, machine, _): Toolchain, source: &str, flags: &str) -> Option<Folder> {
    let folder = have(&[compiler]).then(Folder::new)?;
    folder.write("p.c", source);
    folder.write("library.c", LIBRARY);
    let plain = if compiler.starts_with("mips") { "-fno-pic -mno-abicalls" } else { "" };
    let library =
        format!("{machine} {plain} -O1 -ffreestanding -fno-asynchronous-unwind-tables -c library.c");
    folder.tool(compiler, &library);
    folder.tool(compiler, &format!("{machine} {flags} -static -nostdlib -e _start p.c library.o -o p.elf"));
    Some(folder)
}

pub fn variables() -> String {
    std::fs::read_to_string(in_repository("tests/programs/variables.c")).unwrap()
}

#[test]
fn a_compiled_program_runs_under_any_name_and_passes_the_checks() {
    for toolchain @ (_, _, emulator) in TOOLCHAINS {
        for flags in ["-g", "-g -O2", "-s"] {
            let Some(folder) = compiled(toolchain, &variables(), flags) else { return };
            // 55 + 5 + 6 + 1.5
            for name in ["p.elf", "a.out", "program", "p.bin", "p.s"] {
                folder.write(name, folder.read("p.elf"));
                assert_eq!(folder.asmlab(&format!("run {name} --check")).ended(67, "").stderr, "");
            }
            if have(&[emulator]) {
                assert_eq!(folder.command(emulator, "p.elf").status().unwrap().code(), Some(67));
            }
        }
    }
}

const FAULTY: &str = "\
unsigned long length(const char *s);
int measure(const char *s, int depth) {
    if (depth > 0)
        return measure(s, depth - 1);
    return length(s);
}
int main(void) {
    return measure(0, 3);
}
";

#[test]
fn a_fault_in_a_library_names_the_lines_that_led_to_it() {
    for toolchain in TOOLCHAINS {
        let Some(folder) = compiled(toolchain, FAULTY, "-g") else { return };
        let error = folder.asmlab("run p.elf").ended(70, "--> p.c:5:5").stderr;
        for part in [
            "return length(s);",
            "within this call of `length`",
            "(is_end",
            "note: called from p.c:4 in measure, 3 times\n",
            "note: called from p.c:8 in main\n",
        ] {
            assert!(error.contains(part), "{part}\n{error}");
        }
        assert!(!error.contains("`la`") && !error.contains(".data") && !error.contains("--start"), "{error}");
    }
}

#[test]
fn sources_may_move_with_the_file_or_change_or_go_missing() {
    let Some(built) = compiled(RV32, FAULTY, "-g") else { return };
    let moved = Folder::new();
    moved.write("work/p.elf", built.read("p.elf"));
    drop(built);
    moved.asmlab("run work/p.elf").ended(70, "--> p.c:5:1");
    moved.write("work/p.c", FAULTY);
    moved.asmlab("run work/p.elf").ended(70, "--> work/p.c:5:5");
    moved.write("work/p.c", "é\n");
    moved.asmlab("run work/p.elf").ended(70, "called from work/p.c:8 in main");
}

#[test]
fn profiles_traces_and_disassemblies_name_lines_and_else_functions() {
    let Some(folder) = compiled(RV32, &variables(), "-g") else { return };
    let profile = folder.asmlab("run p.elf --profile").stderr;
    let row = |text: &str| -> Vec<_> {
        profile.lines().find(|line| line.ends_with(text)).expect(&profile).split_whitespace().collect()
    };
    assert_eq!(row("int result = n * n;")[2..4], ["5", "p.c:19"]);
    assert_eq!((row(" fact")[3], row(" is_end")[3]), ("3", "6"));
    // A line pays for the library that it calls.
    let cost = |row: Vec<&str>, column: usize| row[column].parse::<u64>().unwrap();
    assert!(cost(row("sum += length(greeting) + fact(3);"), 0) > cost(row(" length"), 2), "{profile}");

    let trace = folder.asmlab("run p.elf --trace").stderr;
    assert!(trace.contains("  p.c:26  ") && trace.contains("  is_end  "), "{trace}");
    let code = folder.asmlab("disasm p.elf").succeeded().stdout;
    assert!(
        code.contains("square:\n# p.c:18  int square(int n) {\n") && code.contains("\nlength:\n"),
        "{code}"
    );
}

#[test]
fn the_checks_find_a_local_that_was_never_set_and_a_lost_return_address() {
    let unset = "int main(void) {\n    int x;\n    if (x)\n        return 0;\n    return 0;\n}\n";
    let Some(folder) = compiled(RV32, unset, "-g") else { return };
    let warning = folder.asmlab("run p.elf --check").stderr;
    assert!(warning.contains("this uses a value that was never set\n --> p.c:3:5"), "{warning}");
    let overrun = "void g(void) {}\nvoid f(void) {\n    int a[2];\n    g();\n    a[3 + (a[0] = 2)] = 64;\n}\nint main(void) { f(); }";
    let warning = compiled(RV32, overrun, "-g").unwrap().asmlab("run p.elf --check").stderr;
    assert!(
        warning.contains("`f` has lost its return address") && warning.contains("this overwrites it"),
        "{warning}"
    );
}

#[test]
fn a_file_that_cannot_run_gets_one_line() {
    let Some(folder) = compiled(RV32, &variables(), "").filter(|_| have(&["mips-linux-gnu-gcc"])) else {
        return;
    };
    let refused = |arguments: &str, cause: &str| {
        let error = folder.asmlab(arguments).ended(2, cause).stderr;
        assert_eq!(error.lines().count(), 1, "{error}");
    };
    folder.write("m.c", "int main(void) { return 0; }");
    for (compiler, flags, cause) in [
        ("mips-linux-gnu-gcc", "-c", "x is an object file"),
        ("mips-linux-gnu-gcc", "-nostdlib -pie", "x is linked dynamically: link it with `-static`"),
        ("mips-linux-gnu-gcc", "-nostdlib -shared", "x is a shared library or is position-independent"),
        ("mips-linux-gnu-gcc", "-nostdlib -static -march=mips32r6", "x is for MIPS release 6"),
        ("mips-linux-gnu-gcc", "-nostdlib -static -mmicromips", "x is for microMIPS"),
        ("mips-linux-gnu-gcc", "-nostdlib -static -march=mips64r2 -mabi=64", "x is for MIPS64"),
        ("mips-linux-gnu-gcc", "-nostdlib -static -march=mips64r2 -mabi=n32", "x is for MIPS64"),
        (RV32.0, "-nostdlib -Wl,-Ttext=0x100010000", "addresses have 32 bits here"),
    ] {
        folder.tool(compiler, &format!("{flags} -e main m.c -o x"));
        refused("run x", cause);
    }
    let whole = folder.read("p.elf");
    folder.write("x", [&whole[..18], &[183, 0], &whole[20..]].concat());
    refused("disasm x", "x is for 64-bit ARM");
    for length in [4, 30, 60, 200, whole.len() - 1] {
        folder.write("x", &whole[..length]);
        refused("debug x --script -", "x is a damaged ELF file");
    }
    refused("run p.elf -m riscv64", "p.elf is for riscv32, not for riscv64");
    refused("run p.elf p.elf", "cannot be linked with other files");
}
