//! `asmlab debug --gdb`, with gdb itself.

mod connections;
mod programs;

use std::process::Stdio;

use self::programs::{MACHINES, RISCV};
use crate::reference::have;
use crate::support::{ASMLAB, Folder};

const GDB: &str = "gdb-multiarch";

/// Runs gdb on the commands of a dialogue, which follow `> `. Each other line must be part of the last one's answer.
#[track_caller]
fn converse(folder: &Folder, dialogue: &str) {
    let lines = || dialogue.lines().map(str::trim).filter(|line| !line.is_empty());
    let mut gdb = folder.command(GDB, "-nx -batch");
    for command in lines().filter_map(|line| line.strip_prefix("> ")) {
        gdb.args(["-ex", "echo <next>\\n", "-ex", command]);
    }
    let log = std::fs::File::create(folder.path("log")).unwrap();
    gdb.stdin(Stdio::null()).stdout(log.try_clone().unwrap()).stderr(log).status().unwrap();
    let log = String::from_utf8(folder.read("log")).unwrap();
    let (mut answers, mut answer) = (log.split("<next>").skip(1), "");
    for line in lines() {
        answer = match line.starts_with("> ") {
            true => answers.next().unwrap_or_else(|| panic!("gdb ended before `{line}`:\n{log}")),
            false => {
                answer.split_once(line).unwrap_or_else(|| panic!("`{line}` is not in `{answer}`:\n{log}")).1
            }
        };
    }
}

fn piped(arguments: &str) -> String {
    format!("> target remote | '{ASMLAB}' debug {arguments} --gdb stdio\n")
}

/// The same for a program in `p.s`, if gdb is installed.
#[track_caller]
fn debug(source: &str, flags: &str, dialogue: &str) {
    if have(&[GDB]) {
        converse(&Folder::with(source), &(piped(&format!("p.s {flags}")) + dialogue));
    }
}

#[test]
fn gdb_goes_both_ways_on_every_machine_with_no_set_up() {
    for (machine, source, argument, sum) in MACHINES {
        let dialogue = format!(
            "main () at p.s:4
             > break add_up
             > continue
             Breakpoint 1, add_up () at p.s:15
             > continue
             > print ${argument}
             = 9
             > reverse-continue
             Breakpoint 1, add_up () at p.s:15
             > print ${argument}
             = 8
             > delete
             > watch *(int *) &total
             > continue
             Old value = 0
             New value = 8
             p.s:19
             > continue
             New value = 17
             > reverse-continue
             Old value = 17
             New value = 8
             p.s:18
             > reverse-step
             17\t
             > delete
             > rwatch *(int *) &total
             > reverse-continue
             Value = 8
             p.s:16
             > continue
             Value = 8
             p.s:17
             > delete
             > set ${sum} = 1000
             > advance 19
             > x/dw &total
             1009
             > set *(int *) &total += 0x10000
             > tbreak 13
             > continue
             66555
             > reverse-continue
             No more reverse-execution history
             main () at p.s:4
             > continue
             exited normally"
        );
        debug(source, &format!("-m {machine}"), &dialogue);
    }
}

#[test]
fn gdb_may_bring_its_own_elf_file() {
    if !have(&[GDB]) {
        return;
    }
    for (machine, source, argument, _) in MACHINES {
        let folder = Folder::with(source);
        folder.asmlab(&format!("asm p.s -m {machine} -o p.elf")).succeeded();
        let dialogue = format!(
            "> hbreak 18 if ${argument} == 10\n> continue\np.s:18\n> x/dw &total\n17\n> kill\nkilled"
        );
        converse(&folder, &format!("> file p.elf\n{}{dialogue}", piped("p.elf")));
    }
}

#[test]
fn calls_are_stepped_over_whatever_labels_are_about() {
    let dialogue = "> next 2
        6\t
        > next
        7\t
        > reverse-next
        6\t
        > step
        add_up () at p.s:15
        > next 3
        > backtrace
        in main () at p.s:6
        > reverse-finish
        p.s:6
        > step
        > finish
        p.s:7
        > tbreak 9
        > ignore 1 2
        > continue
        > next
        10\t
        > reverse-continue
        > break done
        > continue
        p.s:10
        > x/i $pc - 4
        bne
        > print ((int (*)(int)) add_up)(3), *(int *) &total
        = 30";
    for (machine, source, ..) in MACHINES {
        // The rest is for instructions of one size, and for an argument that is where gdb puts it.
        let dialogue = if machine == "m68k" { dialogue.split("> x/i").next().unwrap() } else { dialogue };
        debug(source, &format!("-m {machine}"), dialogue);
    }
}

#[test]
fn the_call_stack_is_that_of_the_calls_that_were_made() {
    // gdb would guess wrong here: the return address is kept in no usual place, and the stack never moves.
    let source = "main: jal outer
        li a7, 10
        ecall
        outer: mv s7, ra
        lw t0, pointer
        jalr t0
        jr s7
        inner: j tail
        other: nop
        tail: ret
        .data
        pointer: .word inner, other";
    let dialogue = "> step 4
        inner () at p.s:8
        > backtrace
        outer () at p.s:6
        main () at p.s:1
        > step 3
        main () at p.s:2
        > next
        > reverse-next 2
        1\tmain";
    debug(source, "", dialogue);
}

#[test]
fn a_branch_and_its_delay_slot_are_one_step() {
    let source = ".data
        word: .word 0
        .text
        main: la $s1, word
        jal double
        li $a0, 21
        b last
        sw $v0, 0($s1)
        double: jr $ra
        add $v0, $a0, $a0
        last: b main
        lw $t0, 0($zero)";
    let dialogue = "> next
        > stepi
        double () at p.s:9
        > print $a0
        = 21
        > reverse-stepi
        p.s:5
        > watch *(int *) &word
        > continue
        New value = 42
        11\t
        > continue
        p.s:12:9
        SIGSEGV
        11\t
        > reverse-continue
        New value = 0
        p.s:7";
    debug(source, "--delay-slots", dialogue);
}

#[test]
fn floats_and_control_registers_have_gdbs_names() {
    let riscv = "li t0, 3\nfcvt.d.w fa0, t0\ncsrw uscratch, t0\ncsrwi frm, 2\nnop";
    debug(riscv, "", "> next 4\n> print $fa0.double\n= 3\n> print $uscratch\n= 3\n> print/x $fcsr\n= 0x40");
    let mips =
        "li $t0, 3\nmtc1 $t0, $f2\ncvt.s.w $f2, $f2\nc.eq.s $f2, $f2\nc.eq.s 1, $f2, $f2\nmthi $t0\nnop";
    debug(mips, "", "> next 6\n> print $f2\n= 3\n> print $hi\n= 3\n> print/x $fcsr\n= 0x2800000");
    debug(
        " org $1000\ns moveq #0,d0\n nop\n end s",
        "-m m68k",
        "> stepi\n> print/x $ps\n= 0x2004\n> print/x $usp\n= 0xff0000",
    );
}

#[test]
fn a_fault_is_a_signal_and_can_be_mended() {
    let source = ".data\nword: .word 7\n.text\nlw a0, 0(t0)\nli a7, 93\necall";
    let fault =
        "> continue\nerror: load of 4 bytes from 0x00000000\np.s:4:1\nreceived signal SIGSEGV\np.s:4\n";
    debug(source, "", &format!("{fault}> set $t0 = &word\n> continue\nexited with code 07"));
    debug(source, "", &format!("{fault}> continue\nterminated with signal SIGSEGV"));
}

#[test]
fn each_kind_of_fault_has_its_signal() {
    for (source, flags, signal) in [
        ("lw a0, 2(sp)", "", "SIGBUS"),
        ("li a7, 999\necall", "", "SIGSYS"),
        ("csrw cycle, a0", "", "SIGILL"),
        ("li $t0, 0x7fffffff\naddi $t0, $t0, 1", "--machine mips", "SIGFPE"),
        ("teq $zero, $zero", "--machine mips", "SIGTRAP"),
    ] {
        debug(source, flags, &format!("> continue\nreceived signal {signal}"));
    }
}

const DOUBLE: &str = "li a7, 5\necall\nadd a0, a0, a0\nli a7, 1\necall\nli a7, 93\necall";

#[test]
fn on_stdio_the_console_is_gdbs() {
    let dialogue = "> continue\nmonitor input TEXT\n> monitor input 4\n> continue\n8[Inferior 1 (process 1) exited with code 010";
    debug(DOUBLE, "", dialogue);
}

#[test]
fn an_extended_connection_can_run_the_program_again() {
    if have(&[GDB]) {
        let connect = piped("p.s").replace("remote", "extended-remote");
        let dialogue = "> continue\n27[Inferior\n> break 18\n> run\np.s:18\n> print $t2\n= 8\n> continue\n> run\n> print $t2\n= 8";
        converse(&Folder::with(RISCV), &(connect + dialogue));
    }
}

#[test]
fn compiled_c_is_stepped_by_its_lines_both_ways() {
    let source = "int total;
        static int factorial(int n) {
            if (n < 2) return 1;
            int below = factorial(n - 1);
            return n * below;
        }
        void start(void) {
            for (int i = 1; i < 5; i++)
                total += factorial(i);
            for (;;);
        }";
    let dialogue = "> tbreak factorial if n == 4
        > continue
        > next 2
        5\t
        > print below
        = 6
        > reverse-next
        4\t
        > step
        > backtrace
        factorial (n=3)
        factorial (n=4)
        start () at p.c:9
        > finish
        Value returned is $2 = 6
        > watch total
        > continue
        Old value = 9
        New value = 33
        > reverse-continue
        > reverse-continue
        Old value = 9
        New value = 3
        > print factorial(5)
        = 120";
    for (compiler, flags) in [
        ("riscv64-unknown-elf-gcc", "-march=rv32imac -mabi=ilp32 -mno-relax"),
        ("riscv64-unknown-elf-gcc", "-march=rv64gc -mabi=lp64d -mno-relax"),
        ("mips-linux-gnu-gcc", "-mno-abicalls -fno-pic -G0"),
    ] {
        if have(&[GDB, compiler]) {
            let folder = Folder::new();
            folder.write("p.c", source);
            folder.tool(compiler, &format!("-g -static -nostdlib -e start {flags} p.c -o p.elf"));
            converse(&folder, &(piped("p.elf") + dialogue));
        }
    }
}

#[test]
fn a_call_of_our_library_is_stepped_over_both_ways() {
    if have(&[GDB, crate::c::GCC]) {
        let folder = Folder::new();
        let source = "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {\nint *p = malloc(4);\nprintf(\"%d\\n\", 7);\nfree(p);\n}\n";
        folder.write("p.c", source);
        let dialogue = "> break p.c:7\n> continue\n> reverse-next\n6\tfree\n> reverse-next\n5\tprintf\n> reverse-next\n4\tint *p\n> next\n5\tprintf";
        converse(&folder, &(piped("p.c") + dialogue));
    }
}
