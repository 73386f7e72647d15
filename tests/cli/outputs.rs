//! No output and no guest destroys work.

use std::fs;

#[cfg(unix)]
use crate::support::ASMLAB;
use crate::support::Folder;

const SOURCE: &str = "# @screen unit=8\nli a0, 42\nli a7, 1\necall\n";

fn names(folder: &Folder, inner: &str) -> Vec<String> {
    let entries = folder.path(inner).read_dir().unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn an_output_replaces_no_source_or_spec() {
    let folder = Folder::with(SOURCE);
    folder.write("p.out", "42");
    folder.write("down.gcc", "LDC 1\nRTN\n");
    folder.write("other.asm", "");
    for (words, name) in [
        ("asm p.s -o p.hex --listing", "b.s"),
        ("asm p.s --symbols", "B.ASM"),
        ("asm p.s --format hex -o", "lab.test.toml"),
        ("asm p.s --format hex -o", "other.out"),
        ("asm down.gcc -o", "player.lisp"),
        ("asm down.gcc -o", "ghost.ghc"),
        ("asm down.gcc --listing", "player.gcc"),
        ("run p.s --report", "game.x68"),
        ("run p.s --screenshot", "notes.md"),
        ("debug p.s --report", "macros.inc"),
        ("test p.s -o", "nim.cardiac"),
        ("lambdaman maze -o", "main.z80"),
    ] {
        folder.write(name, "work");
        folder.asmlab(&format!("{words} {name}")).ended(2, "which is a source or a test");
        assert_eq!(folder.read(name), b"work", "{words}");
    }
    assert!(!folder.path("p.hex").exists(), "a refusal writes nothing");

    folder.asmlab("asm down.gcc -o player.gcc").succeeded();
    assert!(folder.read("player.gcc").starts_with(b"LDC 1"));
    for _ in 0..2 {
        folder.asmlab("asm p.s -o a.out").succeeded();
    }
}

#[test]
fn an_output_replaces_no_input() {
    let folder = Folder::with(
        ".include \"macros.txt\"\n.data\nn: .asciz \"data.txt\"\n.text\nla a0, n\nli a7, 1024\necall",
    );
    for name in ["macros.txt", "data.txt"] {
        folder.write(name, "# work");
        folder.asmlab(&format!("run p.s --report {name}")).ended(2, "cannot write");
        assert_eq!(folder.read(name), b"# work");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn links_and_redirections_are_seen_through() {
    let folder = Folder::with(SOURCE);
    folder.write("b.s", "work");
    folder.write("input.txt", "work");
    std::os::unix::fs::symlink("b.s", folder.path("link.json")).unwrap();
    folder.asmlab("run p.s --report link.json").ended(2, "a .s file");
    let mut command = folder.command(ASMLAB, "run p.s --report input.txt");
    let ran = command.stdin(fs::File::open(folder.path("input.txt")).unwrap()).output().unwrap();
    assert_eq!(ran.status.code(), Some(2));
    assert_eq!([folder.read("b.s"), folder.read("input.txt")], [b"work"; 2]);
}

#[test]
fn one_file_is_not_two_outputs() {
    let folder = Folder::with(SOURCE);
    for words in [
        "asm p.s -o a.hex --listing ./a.hex",
        "run p.s --report o --screenshot o",
        "debug p.s --report o --screenshot ./o",
        "lambdaman play --keys left@0 --trace o --screenshot o",
    ] {
        folder.asmlab(words).ended(2, "named for two outputs");
    }
    assert_eq!(names(&folder, ""), ["p.s"]);
}

#[cfg(unix)]
#[test]
fn a_killed_run_leaves_no_temporary_file() {
    use std::io::Read;
    use std::process::Stdio;
    let folder = Folder::with(format!("{SOURCE}li a7, 5\necall"));
    folder.write("r.json", "earlier");
    let mut command = folder.command(ASMLAB, "run p.s --report r.json --record r.gif");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0; 2]).unwrap();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(names(&folder, ""), ["p.s", "r.json"]);
    assert_eq!(folder.read("r.json"), b"earlier");
}

#[test]
fn a_site_replaces_and_deletes_only_its_own_files() {
    let folder = Folder::new();
    folder.write("b/index.md", "# Title\n\n![](pictures/one.png)");
    folder.write("b/pictures/one.png", "one");
    folder.write("b/exams/final.md", "# Exam");
    for name in ["site/CNAME", "site/.git/config", "site/index.html"] {
        folder.write(name, "mine");
    }
    folder.asmlab("book build b").ended(2, "site/index.html: asmlab did not write");
    assert_eq!(names(&folder, "site"), [".git", "CNAME", "index.html"], "a refusal writes nothing");

    fs::rename(folder.path("site/index.html"), folder.path("site/mine.html")).unwrap();
    folder.asmlab("book build b").succeeded();
    assert!(folder.path("site/exams/final.html").exists());
    fs::remove_file(folder.path("b/exams/final.md")).unwrap();
    folder.write("b/pictures/one.png", "two");
    folder.asmlab("book build b").succeeded();
    assert!(!folder.path("site/exams").exists());
    assert_eq!(folder.read("site/pictures/one.png"), b"two");
    for name in ["site/CNAME", "site/.git/config", "site/mine.html"] {
        assert_eq!(folder.read(name), b"mine");
    }
}

#[test]
fn a_book_built_into_its_own_folder_keeps_its_pictures() {
    let folder = Folder::new();
    folder.write("index.md", "# Title\n\n![](one.png)");
    folder.write("one.png", "one");
    folder.asmlab("book build . -o .").succeeded();
    folder.write("index.md", "# Title");
    folder.asmlab("book build . -o .").succeeded();
    assert_eq!(folder.read("one.png"), b"one");
}

#[test]
fn a_site_without_a_manifest_is_known_by_its_pages_and_loses_nothing() {
    let folder = Folder::new();
    let page = "<!doctype html>\n<link rel=\"stylesheet\" href=\"asmlab/book.css\">\nOld";
    for (name, contents) in
        [("index.html", page), ("gone.html", page), ("asmlab/book.css", "old"), ("a.png", "old")]
    {
        folder.write(&format!("site/{name}"), contents);
    }
    folder.write("b/index.md", "# New\n\n![](a.png)");
    folder.write("b/a.png", "new");
    for _ in 0..2 {
        folder.asmlab("book build b").succeeded();
    }
    assert!(String::from_utf8(folder.read("site/index.html")).unwrap().contains("New"));
    assert_eq!((folder.read("site/a.png"), folder.read("site/gone.html")), (b"new".into(), page.into()));
}

#[test]
fn a_manifest_leads_nowhere_outside_its_folder() {
    let folder = Folder::new();
    folder.write("b/index.md", "# Title");
    folder.write("site/.asmlab-manifest.json", r#"{"book": ["../keep.txt", ".git/config"]}"#);
    for name in ["keep.txt", "site/.git/config"] {
        folder.write(name, "mine");
    }
    folder.asmlab("book build b").succeeded();
    assert_eq!([folder.read("keep.txt"), folder.read("site/.git/config")], [b"mine"; 2]);
}

#[test]
fn a_guest_changes_neither_its_sources_nor_gits_files() {
    let riscv = |name: &str, mode: u8| {
        format!(
            ".include \"m.inc\"\n.data\nn: .asciz \"{name}\"\n.text\nla a0, n\nli a1, {mode}\nli a7, 1024\necall"
        )
    };
    let m68k = |name: &str, task: u8| {
        format!(
            " org $1000\ns lea n,a1\n moveq #{task},d0\n trap #15\n moveq #4,d2\n moveq #54,d0\n trap #15\n simhalt\nn dc.b '{name}',0\n end s"
        )
    };
    let cpm = |function: u8| {
        format!(
            " org 100h\n ld de,f\n ld c,{function}\n jp 5\nf: db 0,'P       Z80',0,0,0,0,0,'OTHER   TXT'\n ds 8"
        )
    };
    for (name, source) in [
        ("p.s", riscv("p.s", 1)),
        ("p.s", riscv("./m.inc", 9)),
        ("p.s", riscv(".git/config", 1)),
        ("p.s", riscv(".git/hook", 1)),
        ("p.x68", m68k("p.x68", 51)),
        ("p.x68", m68k("p.x68", 52)),
        ("p.x68", m68k(".git\\config", 57)),
        ("p.z80", cpm(19)),
        ("p.z80", cpm(22)),
        ("p.z80", cpm(23)),
    ] {
        let folder = Folder::new();
        for (name, contents) in [(name, &source[..]), ("m.inc", "# work"), (".git/config", "# work")] {
            folder.write(name, contents);
        }
        folder.asmlab(&format!("run {name}")).ended(0, "was not allowed to change");
        assert_eq!(folder.read(name), source.as_bytes());
        assert_eq!([folder.read("m.inc"), folder.read(".git/config")], [b"# work"; 2]);
        assert_eq!(names(&folder, ".git"), ["config"]);
    }
}

/// A folder with MAKE.COM, which deletes and makes its argument, and OPEN.COM, whose status is 0 if it opens it.
fn with_cpm_tools() -> Folder {
    let folder = Folder::new();
    folder.write("make.z80", " org 100h\n ld de,5ch\n ld c,19\n call 5\n ld de,5ch\n ld c,22\n jp 5\n");
    folder
        .write("open.z80", " org 100h\n ld de,5ch\n ld c,15\n call 5\n ld d,0\n ld e,a\n ld c,108\n jp 5\n");
    for name in ["make", "open"] {
        folder.asmlab(&format!("asm {name}.z80 -o {name}.com")).succeeded();
    }
    folder
}

#[test]
fn a_long_name_destroys_no_file_that_cpm_cuts_it_to() {
    let folder = with_cpm_tools();
    folder.write("clean.sub", "era $1\n");
    folder.write("move.sub", "ren other.asm=$1\n");
    folder.write("twice.sub", "make chapter20.asm\nmake chapter21.asm\n");
    for name in ["chapter1.asm", "notes.tex"] {
        folder.write(name, "work");
    }
    for words in [
        "cpm make chapter10.asm",
        "cpm make a:chapter10.*",
        "cpm make notes.text",
        "cpm ./make.com chapter10.asm",
        "run make.z80 -- chapter10.asm",
        "cpm clean chapter10.asm",
        "cpm move chapter10.asm",
        "cpm twice",
    ] {
        folder.asmlab(words).ended(2, "use a shorter name");
        assert_eq!([folder.read("chapter1.asm"), folder.read("notes.tex")], [b"work"; 2], "{words}");
    }
    folder.write("chapter10.asm", "meant");
    folder.asmlab("cpm open chapter10.asm").ended(2, "CHAPTER1.ASM");
}

#[test]
fn long_arguments_that_mean_no_other_file_keep_working() {
    let folder = with_cpm_tools();
    folder.write("chapter1", "old");
    folder.write("again.sub", "make longername.o\nmake longername.o\n");
    for words in [
        "cpm make new.txt a-long-word-to-look-for",
        "cpm make chapter1/z",
        "cpm again",
        "cpm open longername.o",
    ] {
        assert_eq!(folder.asmlab(words).succeeded().stderr, "", "{words}");
    }
}
