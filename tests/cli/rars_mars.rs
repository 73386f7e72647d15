//! `asmlab rars` and `asmlab mars`, against calls recorded from the real tools.

use std::fs;

use toml::{Table, Value};

use crate::support::{ASMLAB, Folder, finish, in_repository};

/// A long or binary file is recorded by its length and hash.
fn as_recorded(bytes: &[u8]) -> String {
    if bytes.len() < 2500 && bytes.iter().all(|byte| matches!(byte, b' '..=b'~' | b'\t' | b'\n')) {
        return String::from_utf8_lossy(bytes).into_owned();
    }
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{} bytes, FNV-1a {:016x}", bytes.len(), bytes.iter().fold(0xcbf2_9ce4_8422_2325, mix))
}

fn recording(tool: &str) -> Table {
    fs::read_to_string(in_repository(&format!("tests/cases/rars-mars/{tool}.toml"))).unwrap().parse().unwrap()
}

/// Takes the files that a call has made out of the folder.
fn take_outputs(folder: &Folder) -> Table {
    let names =
        folder.path("").read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let take = |name: String| {
        let contents = as_recorded(&folder.read(&name));
        fs::remove_file(folder.path(&name)).unwrap();
        (name, contents.into())
    };
    names.filter(|name| name.ends_with(".out")).map(take).collect()
}

fn replay(tool: &str) {
    let (recording, folder) = (recording(tool), Folder::new());
    for (name, text) in recording["files"].as_table().unwrap() {
        folder.write(name, text.as_str().unwrap());
    }
    let place = folder.path("").canonicalize().unwrap();
    let place = place.to_str().unwrap().trim_start_matches(r"\\?\");
    let portable = |word: &str| {
        if word.contains("DIR") { word.replace(std::path::MAIN_SEPARATOR, "/") } else { word.to_owned() }
    };
    let placeless =
        |text: &str| String::from_iter(text.replace(place, "DIR").split_inclusive(' ').map(portable));
    for call in recording["call"].as_array().unwrap() {
        let text = |key| call.get(key).and_then(Value::as_str).unwrap_or_default();
        let words = format!("{tool} {}", text("words"));
        let ran = folder.asmlab_with_input(&words, text("stdin").as_bytes());
        assert_eq!(placeless(&ran.stdout), text("stdout"), "{words}");
        assert_eq!(placeless(&ran.stderr), text("stderr"), "{words}");
        assert_eq!(
            i64::from(ran.status),
            call.get("status").and_then(Value::as_integer).unwrap_or(0),
            "{words}"
        );
        assert_eq!(
            take_outputs(&folder),
            call.get("files").and_then(Value::as_table).cloned().unwrap_or_default(),
            "{words}"
        );
    }
}

#[test]
fn rars_does_what_was_recorded() {
    replay("rars");
}

#[test]
fn mars_does_what_was_recorded() {
    replay("mars");
}

#[test]
fn every_form_of_rars_is_dumped_as_it_dumps_it() {
    for (name, word) in [("rv32", ""), ("rv64", "rv64")] {
        let case = |extension| {
            fs::read(in_repository(&format!("tests/cases/riscv-dumps/{name}.{extension}"))).unwrap()
        };
        let folder = Folder::with(case("s"));
        assert_eq!(
            folder.asmlab(&format!("rars nc a {word} dump .text HexText t p.s")).succeeded().stdout,
            ""
        );
        assert_eq!(folder.read("t"), case("text"));
    }
}

/// The tools' tables of examples and our assemblers' tables of forms must not drift apart.
#[test]
fn every_example_of_an_instruction_assembles() {
    for (machine, command, other_width) in
        [("riscv", "rars", "64"), ("riscv", "rars rv64", "32"), ("mips", "mars", "64")]
    {
        let table = fs::read_to_string(in_repository(&format!(
            "crates/machines/instruction-sets/{machine}/src/original/forms.txt"
        )));
        let mut source = String::from("label:\ntarget:\n");
        for row in table.unwrap().lines().map(|row| row.split('|').collect::<Vec<_>>()) {
            let mnemonics = row[2].split(' ').filter(|_| !row[0].contains(other_width));
            source.extend(mnemonics.map(|mnemonic| format!("{mnemonic} {}\n", row[1])));
        }
        assert!(source.lines().count() > 200);
        assert_eq!(Folder::with(source).asmlab(&format!("{command} nc a p.s")).succeeded().stdout, "");
    }
}

#[test]
fn mars_stops_at_the_end_of_the_input_and_says_why() {
    let folder = Folder::with("li $v0, 5\nsyscall\n.ktext 0x80000180\neret\n");
    let ran = folder.asmlab("mars nc se3 p.s").ended(0, "the input has ended");
    assert_eq!(ran.stdout, "\nProgram terminated when maximum step limit -1 reached.\n\n");
}

#[test]
fn the_program_has_the_folders_that_are_named() {
    let folder = Folder::new();
    folder.write("data", "x");
    folder.write(
        "work/p.s",
        ".data\nname: .asciz \"../data\"\n.text\nla a0, name\nli a1, 0\nli a7, 1024\necall\n",
    );
    let run = |words: &str, folders: Option<&str>| {
        let mut command = folder.command(ASMLAB, &format!("rars nc dec a0 p.s {words}"));
        command.current_dir(folder.path("work")).env_remove("ASMLAB_DIRS");
        finish(command.envs(folders.map(|folders| ("ASMLAB_DIRS", folders))), b"")
    };
    assert!(run("", Some("..")).succeeded().stdout.ends_with("a0\t3\n"));
    assert!(run("pa ../data", None).succeeded().stdout.ends_with("a0\t3\n"));
    assert!(run("", None).ended(0, "not allowed to open `../data`").stdout.ends_with("a0\t-1\n"));
}

#[test]
fn there_is_help_and_no_window() {
    let folder = Folder::new();
    assert!(folder.asmlab("mars h").succeeded().stdout.contains("  db  "));
    assert!(folder.asmlab("rars --help").succeeded().stdout.contains("  rv64  "));
    folder.asmlab("rars").ended(2, "there is no window");
}

#[test]
fn run_and_asm_take_the_layouts() {
    let folder = Folder::with(".data\nx: .word 0\n.text\nla a0, x\nadd a0, a0, sp\nli a7, 34\necall\n");
    assert_eq!(folder.asmlab("run p.s --layout CompactTextAtZero").succeeded().stdout, "0x00005ffc");
    folder.write("p.mips", "li $t0, 65\nsw $t0, 0x7f0c\nlw $t0, 0x10010000\n");
    assert_eq!(
        folder.asmlab("run p.mips --layout compactdataatzero").ended(70, "0x0000 to 0x2fff").stdout,
        "A"
    );
    folder.write("q.mips", "here: la $t0, here\n");
    folder.asmlab("asm q.mips --layout CompactDataAtZero -o q.bin").succeeded();
    assert_eq!(folder.read("q.bin"), 0x2008_3000_u32.to_le_bytes());
    folder.asmlab("run p.s --layout small").ended(2, "choose from Default, CompactDataAtZero");
}

#[test]
fn names_and_macros_that_never_end_are_errors() {
    for source in
        [".eqv A B B\n.eqv B A A\nli a0, A\n", ".macro m\nm\nm\n.end_macro\nm\n", ".include \"p.s\"\n"]
    {
        assert!(Folder::with(source).asmlab("rars nc ae9 p.s").ended(9, "").stdout.starts_with("Error in "));
    }
}

#[test]
fn mangled_sources_cause_no_panic() {
    let mut random = fastrand::Rng::with_seed(7);
    let noise: Vec<char> = "'\"\\%$():+-,.#0xé\r\n\t ".chars().collect();
    for tool in ["rars", "mars"] {
        let recording = recording(tool);
        let sources = ["sum.s", "syntax.s", "warn.s", "tokens.s", "sub/parts.inc"];
        for name in sources.iter().cycle().take(30) {
            let mut source: Vec<char> = recording["files"][name].as_str().unwrap().chars().collect();
            for _ in 0..random.usize(1..6) {
                let at = random.usize(..source.len());
                source[at] = noise[random.usize(..noise.len())];
            }
            let source = String::from_iter(source);
            let ran = Folder::with(&source).asmlab(&format!("{tool} 1000 p.s dump .text SegmentWindow t"));
            assert!(ran.status == 0, "{source}\n{}", ran.stderr);
        }
    }
}
