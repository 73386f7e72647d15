//! Sources on disk, and the guest's files.

use crate::support::{EXIT, Folder};

#[test]
fn a_source_means_the_same_however_it_was_saved() {
    let clean = format!("# café\n.data\ntext: .asciz \"é\"\n.text\nla a0, text\nli a7, 4\necall{EXIT}");
    let utf16: Vec<u8> = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into_bytes(),
        clean.replace(' ', "\t").trim_end().into(),
        clean.replace(' ', "\u{a0}").into(),
        clean.replace("la a0", "LA A0").replace(".data", ".DATA").into(),
        clean.chars().map(|c| c as u8).collect(),
        utf16,
    ] {
        let ran = Folder::with(&bytes).asmlab("run p.s").succeeded();
        assert_eq!((ran.stdout.as_str(), ran.stderr.as_str()), ("é", ""), "{bytes:x?}");
    }
}

#[test]
fn includes_are_found_beside_the_including_file_as_windows_would() {
    let folder = Folder::new();
    folder.write("src/main.s", ".include \"lib/outer.s\"\nli a7, 93\necall");
    folder.write("src/lib/outer.s", ".include \"..\\LIB\\Inner.S\"");
    folder.write("src/lib/inner.s", "li a0, 5");
    folder.asmlab("run src/main.s").ended(5, "");

    folder.write("src/lib/inner.s", ".include \"../main.s\"");
    folder.asmlab("run src/main.s").ended(65, "it would include itself");
    folder.write("src/lib/inner.s", ".include \"gone.s\"");
    folder.asmlab("run src/main.s").ended(65, "cannot include `gone.s`").ended(65, "src/main.s:1");
}

/// Opens the guest's first argument with these flags, and exits with 1 if that failed.
fn opener(flags: u32, then: &str) -> String {
    format!(
        ".data\ntext: .ascii \"abc\"\n.text\nlw a0, (a1)\nli a1, {flags}\nli a7, 1024\necall\nbltz a0, end\n\
         la a1, text\nli a2, 3\n{then}\nend: sltz a0, a0\nli a7, 93\necall"
    )
}

#[test]
fn a_guest_writes_appends_and_reads_files() {
    let folder = Folder::new();
    folder.write("write.s", opener(1, "li a7, 64\necall"));
    folder.write("append.s", opener(9, "li a7, 64\necall"));
    folder.write("out.txt", "old contents");
    folder.asmlab("run write.s -- out.txt").succeeded();
    folder.asmlab("run append.s -- ./out.txt").succeeded();
    assert_eq!(folder.read("out.txt"), b"abcabc");

    folder.write("read.s", opener(0, "li a7, 63\necall\nla a0, text\nli a7, 4\necall"));
    folder.write("in.txt", "xyz!");
    assert_eq!(folder.asmlab("run read.s -- in.txt").succeeded().stdout, "xyz");
    assert_eq!(folder.asmlab("run read.s -- missing.txt").ended(1, "").stderr, "");
}

#[cfg(unix)]
#[test]
fn a_guest_stays_inside_the_folders_that_it_was_given() {
    use std::os::unix::fs::symlink;

    let (folder, outside) = (Folder::with(opener(1, "li a7, 64\necall")), Folder::new());
    outside.write("kept.txt", "kept");
    symlink(outside.path("kept.txt"), folder.path("file-link")).unwrap();
    symlink(outside.path("new.txt"), folder.path("dangling-link")).unwrap();
    symlink(outside.path(""), folder.path("folder-link")).unwrap();
    let absolute = outside.path("kept.txt").display().to_string();
    let relative = format!("../{}/kept.txt", outside.path("").file_name().unwrap().display());
    for path in [&absolute, &relative, "file-link", "folder-link/new.txt"] {
        folder.asmlab(&format!("run p.s -- {path}")).ended(1, "--dir");
    }
    folder.asmlab("run p.s -- dangling-link").ended(1, "");
    assert_eq!((outside.read("kept.txt"), outside.path("new.txt").exists()), (b"kept".to_vec(), false));

    folder.asmlab(&format!("run p.s --dir {} -- {relative}", outside.path("").display())).succeeded();
    assert_eq!(outside.read("kept.txt"), b"abc");
}
