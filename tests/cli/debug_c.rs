//! Debugging C. The values and the orders of lines follow from the sources, by the rules of C.

use crate::elf::{RV32, TOOLCHAINS, compiled, variables};
use crate::support::Folder;

/// Carries out the commands, and compares the answer of each that has a `=>` with what follows that.
#[track_caller]
fn converse(folder: &Folder, script: &str) {
    let steps: Vec<_> =
        script.trim().lines().map(|line| line.split_once("=>").unwrap_or((line, ""))).collect();
    folder.write(
        "script",
        steps.iter().map(|(command, _)| format!("{}\n", command.trim())).collect::<String>(),
    );
    let ran = folder.asmlab("debug p.elf --script script");
    let answers: Vec<_> = ran.stdout.split("(asmlab) ").skip(1).collect();
    assert_eq!(answers.len(), steps.len(), "{}{}", ran.stdout, ran.stderr);
    for (answer, (_, wanted)) in answers.iter().zip(steps) {
        let mut parts = wanted.trim().split(" ... ").map(|part| part.replace('$', "\n"));
        let rest = parts.try_fold(*answer, |rest, part| Some(rest.split_once(&part)?.1));
        assert!(rest.is_some(), "wanted{wanted}\n{answer}\nin\n{}{}", ran.stdout, ran.stderr);
    }
}

#[test]
fn variables_of_each_kind_are_read_and_set_on_each_machine() {
    for (toolchain, flags) in TOOLCHAINS
        .into_iter()
        .zip(["-g", "-gdwarf-4", "-g", "-gdwarf-2"])
        .chain([(TOOLCHAINS[2], "-gdwarf-4")])
    {
        let Some(folder) = compiled(toolchain, &variables(), flags) else { return };
        converse(
            &folder,
            r#"
            break square if n == 4 && counter > 3   => at p.c:19
            continue                => p.c:19 in square
            backtrace               => #0  square(n = 4) at p.c:19$#1  main() at p.c:39$#2  begin at 0x
            info globals            => counter = 6$
            info globals            => ratio = 1.5$
            print grid              => = {{1, 2, 3}, {4, 5, 6}}$
            print bits              => = {a = 5, b = -3, on = true}$
            print both              => = {i = 1073741824, f = 2.0}$
            print zeros             => = {0 <repeats 1000 times>}$
            print big - 1           => = -5000000001$
            print greeting          => "hello"$
            print greeting[1]       => = 101 'e'$
            print/x table[1]@2      => = {0x00000002, 0x00000003}$
            up                      => #1  main() at p.c:39
            info locals             => p = {x = 1, y = -2, tag = 122 'z'}$second = {value = 20, next = NULL}$
            info locals             => c = GREEN$f = 0.25$b = 200 '\xc8'$op = 0x ... <square>$sum = 14$i = 3$
            print list->next->value + (*list).value     => = 30$
            print *(&table[i] + 1) * ratio              => = 7.5$
            print &grid[1][2] - grid[0]                 => = 5$
            print (signed char)b / 3                    => = -18$
            print c == GREEN && BLUE == 6               => = 1$
            print sizeof(struct point) + sizeof name    => = 16$
            print ((struct node *)&first)->next == &second  => = 1$
            set bits.b = -16        => bits.b = -16$
            set f = 1 / 4.0 + 2     => f = 2.25$
            set name[0] = 'r'
            set sum = 100
            print bits              => = {a = 5, b = -16, on = true}$
            print name              => = "rob"$
            down
            finish                  => square returned 16$
            continue                => the program exited with status 153
        "#,
        );
    }
}

const LOOPS: &str = "\
unsigned long length(const char *s);
int twice(int n) { return 2 * n; }
int main(void) {
    int n = 0;
    while (n < 2)
        n++;
    for (int i = 0; i < 2; i++) {
        int n = twice(i);
        length(\"abc\");
    }
    int row[n + 1];
    row[0] = row[1] = row[2] = 7;
    return 0;
}
";

#[test]
fn steps_go_by_lines_in_both_directions_and_over_code_with_no_source() {
    // The line of `main` has code of its own, for the array of variable length.
    let lines = [3, 4, 5, 6, 5, 6, 5, 7, 8, 2, 9, 7, 8, 2, 9, 7, 11, 12, 13];
    let over: Vec<_> = lines.into_iter().filter(|&line| line != 2).collect();
    for toolchain in TOOLCHAINS {
        let Some(folder) = compiled(toolchain, LOOPS, "-g") else { return };
        for (forth, back, lines) in [("step", "reverse-step", &lines[..]), ("next", "reverse-next", &over)] {
            let there = lines.iter().map(|line| format!("{forth} => p.c:{line} in\n"));
            let and_back = lines.iter().rev().skip(1).map(|line| format!("{back} => p.c:{line} in\n"));
            let script: String = there.chain(and_back).collect();
            converse(&folder, &script);
        }
        converse(
            &folder,
            "
            break 5
            break p.c:7
            break 9
            break 13
            continue        => p.c:5 in main
            next            => p.c:6 in main
            continue        => p.c:7 in main
            continue        => p.c:9 in main
            continue        => p.c:9 in main
            info locals     => n = 2$ ... i = 1$n = 2$
            continue        => p.c:13 in main
            print row       => = {7, 7, 7}$
            reverse-until twice     => breakpoint 3
            reverse-until twice     => p.c:2 in twice
            print n         => = 1$
            reverse-finish  => p.c:8 in main
            disassemble     => int n = twice(i);$        > 00
        ",
        );
    }
}

#[test]
fn watchpoints_know_types_and_end_with_their_frames() {
    let source = "float level;\nstruct { int low : 4, high : 4; } flags;\nvoid f(void) { int a = 1; a = 2; }\n\
                  void g(void) { int b = 3; b = 4; }\nint main(void) {\nf();\ng();\nflags.low = 1;\nflags.high = -2;\nlevel = 0.5;\nreturn 0;\n}\n";
    for toolchain in [RV32, TOOLCHAINS[2]] {
        let Some(folder) = compiled(toolchain, source, "-g") else { return };
        converse(
            &folder,
            "
            until f
            watch a
            watch flags.high
            watch level
            continue    => changes a from ... to 1$
            continue    => p.c:3 changes a from 1 to 2$
            continue    => p.c:9 changes flags.high from 0 to -2$
            continue    => p.c:10 changes level from 0.0 to 0.5$
            delete
            who level   => p.c:10 changes level from 0.0 to 0.5$
        ",
        );
    }
}

#[test]
fn at_a_fault_in_a_library_the_callers_variables_are_at_hand() {
    let source = "unsigned long length(const char *s);\nint main(void) {\nint k = 5;\nchar *name = 0;\nreturn length(name);\n}\n";
    for toolchain in TOOLCHAINS {
        let Some(folder) = compiled(toolchain, source, "-g") else { return };
        converse(
            &folder,
            "
            continue    => just before a fault ... in is_end, called from p.c:5$
            info locals => k = 5$name = NULL$
            who name    => p.c:4
        ",
        );
    }
}

#[test]
fn a_wrong_expression_says_why() {
    let Some(folder) = compiled(RV32, &variables(), "-g") else { return };
    for (command, cause) in [
        ("print result", "there is no `result` here"),
        ("print nothing", "`nothing` is no number, register or name of the program"),
        ("print p.z", "it has no member `z`, but x, y, tag"),
        ("print p + 1", "a structure is no number"),
        ("print sum[1]", "it is no pointer and no array"),
        ("print *second.next", "there is no memory at 0x00000000"),
        ("print f % 2", "`%` is not for floats"),
        ("print 1 / sum", "divides by zero"),
        ("set b = 300", "`300` does not fit the 8 bits of b"),
        ("set p = 1", "only a number"),
        ("watch sum + 1", "it is a value, and has no place"),
        ("break counter", "`counter` is data"),
        ("break q.c:3", "the program has no file `q.c`: it was made from p.c"),
        ("frame 9", "there is no frame 9"),
    ] {
        folder.write("script", format!("until 38\n{command}\n"));
        folder.asmlab("debug p.elf --script script").ended(2, cause);
    }
}

#[test]
fn assembly_that_c_calls_keeps_its_registers_and_labels() {
    let source = "int add(int);\nint main(void) {\nint t0 = 3;\nunsigned char bytes[3] = {1, 0, 200};\nreturn add(t0);\n}\n";
    let Some(folder) = compiled(RV32, "int main(void) { return 0; }", "") else { return };
    folder.write("p.c", source);
    folder.write(
        "add.s",
        ".globl add\nadd: li t0, 9\nadd a0, a0, t0\nsw a0, last, t1\nret\n.data\nlast: .word 0\n",
    );
    folder.tool(RV32.0, &format!("{} -g -nostdlib p.c add.s library.o -o p.elf", RV32.1));
    converse(
        &folder,
        "
        break add   => at add.s:2
        watch last
        continue
        step        => add.s:3 in add
        print t0    => = 9$
        up          => main() at p.c:5
        print t0    => = 3$
        print bytes => = {1, 0, 200}$
        continue    => add.s:4 changes last from 0 to 12
    ",
    );
}
