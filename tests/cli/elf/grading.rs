//! ELF files under test.

use super::{RV32, TOOLCHAINS, compiled, variables};

#[test]
fn a_spec_calls_a_function_and_names_memory_by_its_symbol() {
    let source = "int factor = 2, table[3], total;\nint scale(int n) {\n    if (n < 0)\n        return 0;\n    \
                  total = factor * table[n];\n    return total + 1;\n}\nint main(void) { return 9; }\n";
    for toolchain in TOOLCHAINS {
        let Some(folder) = compiled(toolchain, source, "-g") else { return };
        let result = if toolchain.0.starts_with("mips") { "v0" } else { "a0" };
        let spec = format!(
            "[[test]]\nname = 'scale'\ncall = 'scale'\nset = {{ a0 = 2 }}\n\
             set_memory = [{{ at = 'table', words = [5, 6, 7] }}]\n\
             registers = {{ {result} = 15 }}\nmemory = [{{ at = 'total', words = [14] }}]\n"
        );
        folder.write("p.test.toml", format!("version = 1\nprogram = 'p.elf'\n{spec}"));
        let report = folder.asmlab("test p.test.toml --coverage").succeeded().stdout;
        assert!(report.contains("p.c: 5 of 7 lines run; never run: 4, 8\n"), "{report}");
    }
}

#[test]
fn a_file_is_tested_by_the_output_beside_it_but_does_not_stand_in_for_a_source() {
    let Some(folder) = compiled(RV32, "int main(void) { return 0; }", "") else { return };
    folder.write("p.out", "");
    folder.asmlab("test p.elf").succeeded();
    folder.write("q.s", folder.read("p.elf"));
    folder.write("q.test.toml", "version = 1\n[[test]]\nname = 'ends'\nstatus = 0\n");
    let report = folder.asmlab("test q.test.toml").ended(1, "").stdout;
    assert!(report.contains("`q.s` is an ELF file, but the spec asks for a source"), "{report}");
}

#[test]
fn the_paths_in_a_students_file_show_no_file_but_the_students_sources() {
    let faulty = |name: &str| format!("#line 1 \"{name}\"\nint main(void) {{ return *(int *)0; }}\n");
    let Some(course) = compiled(RV32, &variables(), "") else { return };
    let spec = "# SECRET\nversion = 1\nprogram = 'p.elf'\nincludes = ['given.h']\n[[test]]\nname = 'ends'\nstatus = 0\n";
    course.write("course/p.test.toml", spec);
    for name in ["course/given.h", "course/solution.c", "class/bob/his.c", "class/ann/notes.txt"] {
        course.write(name, "SECRET\n");
    }
    course.write("class/ann/own.c", "her own line\n");
    let whole = course.path("course/solution.c");
    let names = ["own.c", "given.h", "p.test.toml", "../bob/his.c", "../../course/solution.c", "notes.txt"];
    for name in names.into_iter().chain(whole.to_str()) {
        course.write("class/ann/p.elf", compiled(RV32, &faulty(name), "-g").unwrap().read("p.elf"));
        let report = course.asmlab("test course/p.test.toml --program class/ann").ended(1, "").stdout;
        assert!(report.contains("faulted") && !report.contains("SECRET"), "{name}\n{report}");
        assert_eq!(report.contains("her own line"), name == "own.c", "{name}\n{report}");
    }
}

#[test]
fn forbidden_instructions_count_in_a_files_library_but_not_in_ours() {
    let Some(folder) = compiled(RV32, &variables(), "-g") else { return };
    let spec =
        |program| format!("version = 1\nprogram = '{program}'\n[[test]]\nname = 't'\nforbids = ['ecall']\n");
    folder.write("p.test.toml", spec("p.elf"));
    let report = folder.asmlab("test p.test.toml").ended(1, "").stdout;
    assert!(report.contains("it executes `ecall`, which is forbidden"), "{report}");
    folder.write("q.c", "#include <stdio.h>\nint main(void) { puts(\"hi\"); }\n");
    folder.write("q.test.toml", spec("q.c"));
    folder.asmlab("test q.test.toml").succeeded();
}
