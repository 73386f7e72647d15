//! Submissions in C, and what their compiler must not reach.

use std::fmt::Write;

use super::{holding, points, text};
use crate::c::GCC;
use crate::reference::have;
use crate::support::{ASMLAB, Folder, finish};

const TWICE: &str =
    "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", 2 * n); }\n";

#[test]
fn a_class_hands_in_c() {
    if !have(&[GCC]) {
        return;
    }
    let folder = holding(&[
        ("p.test.toml", "version = 1\nreference = 'solution.c'\n[[test]]\ninput = 21\n[[test]]\ninput = 0"),
        ("solution.c", TWICE),
        ("class/ada/src/p.c", &format!("#include \"../inc/Own.h\"\n{}", TWICE.replace("2 *", "FACTOR *"))),
        ("class/ada/src/p.s", "what the compiler has made of it"),
        ("class/ada/inc/own.h", "#define MORE \"more.h\"\n#include MORE"),
        ("class/ada/inc/more.h", "#define FACTOR 2"),
        ("class/bob/my answer.c", &TWICE.replace("2 *", "n *")),
        ("class/cy/p.c", "int main(void) {\n    return oops;\n}"),
        ("class/di/p.c", "int missing(void);\nint main(void) {\n    return missing();\n}"),
    ]);
    assert_eq!(points(&folder, "class"), "ada 2, bob 1, cy 0, di 0");
    let told = text(&folder, "grades/feedback/cy.txt");
    assert!(
        told.contains("it does not compile: `oops` undeclared") && told.contains("2 |     return oops;"),
        "{told}"
    );
    let told = text(&folder, "grades/feedback/di.txt");
    assert!(told.contains("undefined reference to `missing`") && told.contains("p.c:3"), "{told}");
}

#[test]
fn c_does_not_answer_a_spec_for_assembly() {
    let spec = "version = 1\nprogram = 'p.s'\n[[test]]\ninput = 21\noutput = 42";
    let twice = "li a7, 5\necall\nadd a0, a0, a0\nli a7, 1\necall";
    let folder = holding(&[
        ("p.test.toml", spec),
        ("class/ada/mine.s", twice),
        ("class/ada/p.c", TWICE),
        ("bob.c", TWICE),
    ]);
    assert_eq!(points(&folder, "class"), "ada 1");
    let ran = folder.asmlab("test p.test.toml --program bob.c");
    assert!(ran.stdout.contains("the spec asks for assembly"), "{ran:?}");
}

#[test]
fn a_test_calls_a_function_of_a_file_without_main() {
    if !have(&[GCC]) {
        return;
    }
    let spec = "version = 1\n[[test]]\ncall = 'scaled'\nset = { a0 = 6 }\nregisters = { a0 = 42 }";
    let folder = holding(&[
        ("p.test.toml", spec),
        ("p.c", "int factor = 7;\nint scaled(int n) { return factor * n; }"),
    ]);
    folder.asmlab("test p.test.toml").succeeded();
}

/// All that a student gets to read about some files, with the kernel's guard and without.
fn shown(folder: &Folder, files: &[(&str, String)]) -> [String; 2] {
    files.iter().for_each(|(name, text)| folder.write(&format!("sub/{name}"), text));
    ["on", "off"].map(|guard| {
        let mut command = folder.command(ASMLAB, "test p.test.toml --program sub --student");
        let ran = finish(command.env("ASMLAB_LANDLOCK", guard), b"");
        assert_eq!(ran.status, 1, "{ran:?}");
        ran.stdout + &ran.stderr
    })
}

#[test]
fn no_other_file_reaches_the_program_or_the_feedback() {
    if !have(&[GCC]) {
        return;
    }
    let spec =
        "version = 1\nprogram = 'p.c'\nlink = 'driver.c'\nincludes = 'given.h'\n[[test]]\noutput = 'never'";
    let driver = "#include <stdio.h>\n#include \"p.h\"\nextern char text[];\nint main(void) { /* SECRET */ puts(text); }";
    let folder = holding(&[
        ("p.test.toml", spec),
        ("driver.c", driver),
        ("given.h", "int given(int); /* SECRET */"),
        ("key.txt", "\"SECRET\""),
    ]);
    let [key, absent] = ["key.txt", "absent.txt"].map(|name| folder.path(name).display().to_string());
    let in_assembly =
        |code: &str| format!("asm({:?});", format!(".data\n.globl text\ntext: {code}\n.byte 0\n.text"));
    let (outside, plain) = ("from outside", "char text[] = \"\";");
    for (source, header, told) in [
        (format!("char text[] =\n#include \"{key}\"\n;"), String::new(), outside),
        (format!("char text[] =\n#include \"{absent}\"\n;"), String::new(), outside),
        (
            format!("#define NAME <{}{key}>\n#include NAME\n#error stop", "../".repeat(12)),
            String::new(),
            outside,
        ),
        ("#include \"driver.c\"".to_owned(), String::new(), "driver.c: No such file"),
        (format!("#line 1 \"{key}\"\noops"), String::new(), "does not compile"),
        (format!("#if __has_include(\"{key}\")\n#error SECRET\n#endif"), String::new(), "does not compile"),
        ("#include \"given.h\"\nvoid given(void) {}".to_owned(), String::new(), "conflicting types"),
        (
            plain.to_owned(),
            "#line 4 \"driver.c\"\noops".to_owned(),
            "line 3 of the teacher's|does not compile",
        ),
        (in_assembly(&format!(".incbin \"{key}\"")), String::new(), "cannot include"),
        (in_assembly(&format!(".INCLUDE \"{key}\"")), String::new(), "cannot include"),
        (in_assembly(".incbin \"given.h\""), String::new(), "a source of the teacher's"),
        (in_assembly(&format!(".incbin \"\\57{}\"", &key[1..])), String::new(), "plainly"),
        ("int f;".to_owned(), in_assembly(".incbin \"driver.c\""), "cannot include"),
        (
            in_assembly(&format!(".irp rest, bin\n.inc\\rest \"{key}\"\n.endr")),
            String::new(),
            "file not found|only on Linux",
        ),
    ] {
        for feedback in shown(&folder, &[("p.c", source.clone()), ("p.h", header)]) {
            let is_told = told.split('|').any(|told| feedback.contains(told));
            assert!(is_told && !feedback.contains("SECRET"), "{source}\n{feedback}");
        }
    }

    folder.write("p.test.toml", "version = 1\nprogram = ['p.c', 'p.ld']\n[[test]]\noutput = 'never'");
    let sections = "SECTIONS { . = 0x10000; /* the code */ .text : { *(.text*) } . = ALIGN(8192 / 2); /DISCARD/ : { *(.comment) } }";
    for (script, told) in [
        (format!("INCLUDE {key}"), "names another file"),
        (format!("SECTIONS {{ .data : {{ {key}(.data) }} }}"), "names another file"),
        (sections.to_owned(), "own text"),
    ] {
        let source = format!(
            "int puts(const char *);\n{}\nextern char text[];\nint main(void) {{ puts(text); }}",
            in_assembly(".incbin \"own.txt\"")
        );
        for feedback in
            shown(&folder, &[("p.c", source), ("p.ld", script), ("own.txt", "own text".to_owned())])
        {
            assert!(feedback.contains(told) && !feedback.contains("SECRET"), "{feedback}");
        }
    }
}

#[test]
fn the_compiler_has_limits() {
    if !have(&[GCC]) || !cfg!(target_os = "linux") {
        return;
    }
    let folder = holding(&[("p.test.toml", "version = 1\nprogram = 'p.c'\n[[test]]\noutput = 1")]);
    let mut talkative = String::new();
    (0..5000)
        .for_each(|line| writeln!(talkative, "#warning this is the warning with the number {line}").unwrap());
    for (source, told) in
        [("char large[1 << 26] = {1};\nint main;", "more room for its output"), (&talkative, "KiB to say")]
    {
        folder.write("p.c", source);
        let ran = folder.asmlab("test p.test.toml");
        assert!(ran.stdout.contains(told), "{ran:?}");
    }
}
