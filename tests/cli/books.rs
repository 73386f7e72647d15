//! `asmlab book`, and `run` and `asm` on Markdown.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::Stdio;

use crate::support::{ASMLAB, Folder, finish, in_repository, skip};

const SAY: &str = "```z80\nsay: out (1),a\n ret\n```\n";

fn saying(letter: char, attributes: &str) -> String {
    format!("```z80 run {attributes}\n ld a,'{letter}'\n call say\n halt\n```\n")
}

fn text(folder: &Folder, name: &str) -> String {
    String::from_utf8(folder.read(name)).unwrap()
}

#[test]
fn the_example_book_passes_its_tests_and_solves_both_parts() {
    let folder = Folder::new();
    let ran =
        finish(folder.command(ASMLAB, "book test").arg(in_repository("examples/book")), b"").succeeded();
    assert!(ran.stdout.ends_with(" passed, 0 failed\n") && ran.stderr.is_empty(), "{ran:?}");
    folder.asmlab("example book --copy .").succeeded();
    assert!(folder.asmlab("run 1-rock-paper-scissors.md").succeeded().stdout.starts_with("1512"));
}

#[test]
fn the_outside_article_has_its_recorded_bytes_and_times() {
    let Some(outside) = std::env::var_os("ASMLAB_CONFORMANCE") else {
        return skip("ASMLAB_CONFORMANCE does not name a folder of outside cases");
    };
    let (page, folder) = (Path::new(&outside).join("cases/literate/advent-day2.md"), Folder::new());
    finish(folder.command(ASMLAB, "asm -o p.bin").arg(&page), b"").succeeded();
    let hex: String = folder.read("p.bin").iter().map(|byte| format!("{byte:02x}")).collect();
    assert_eq!(hex, std::fs::read_to_string(page.with_extension("hex")).unwrap().trim());
    let ran = finish(folder.command(ASMLAB, "run").arg(&page), b"");
    assert_eq!(ran.ended(0, " 1402 T-states").ended(0, " 1651 T-states").stdout, "1512");
}

#[test]
fn a_wrong_result_fails_the_test_but_only_warns_in_a_build() {
    let folder = Folder::new();
    folder.write("b/p.md", [SAY, &saying('x', "expect=x"), &saying('y', "expect=z")].concat());
    let ran = folder.asmlab("book test b").ended(1, "is `y`, but should be `z`\n  --> b/p.md:10");
    assert_eq!(ran.stdout.replace('\\', "/"), "ok     b/p.md:5\nFAILED b/p.md:10\n1 passed, 1 failed\n");
    folder.asmlab("book build b -o site").ended(0, "warning: line 1 of the output");
    assert!(text(&folder, "site/index.html").contains("should be <code>z</code>"));
}

#[test]
fn errors_name_the_page_and_line_and_leave_the_last_site_whole() {
    let folder = Folder::new();
    folder.write("b/1.md", SAY);
    folder.write("b/2.md", format!("# Two\r\n\r\n{}", saying('x', "")));
    folder.asmlab("book build b -o site").succeeded();
    let before = folder.read("site/2.html");
    folder.write("b/2.md", format!("# Two\n\n{}", saying('x', "").replace("say", "sey")));
    for command in ["book build b -o site", "book test b", "run b/2.md"] {
        folder.asmlab(command).ended(65, "`sey` is not defined\n --> b/2.md:5:7");
    }
    assert_eq!(folder.read("site/2.html"), before);
    folder.write("empty/notes.txt", "");
    for (command, message) in [
        ("book test empty", "no Markdown file"),
        ("book test gone", "cannot read"),
        ("run b/1.md", "no run block"),
    ] {
        folder.asmlab(command).ended(2, message);
    }
}

#[test]
fn run_takes_the_terminals_input_unless_the_block_has_its_own() {
    let doubling = |attributes: &str| {
        format!("```riscv standalone {attributes}\nli a7, 5\necall\nadd a0, a0, a0\nli a7, 1\necall\n```\n")
    };
    let folder = Folder::new();
    folder.write(
        "p.md",
        [doubling("input=4"), doubling(""), "```z80 run steps=9 dump=0:2\njr $\n```\n".to_owned()].concat(),
    );
    assert_eq!(folder.asmlab_with_input("run p.md", b"21\n").ended(0, "0000  18 fe").stdout, "842");
    folder.asmlab("run p.md").ended(70, "p.md:10");
}

#[cfg(unix)]
#[test]
fn a_book_reads_nothing_outside_its_folder() {
    let folder = Folder::new();
    folder.write("secret.inc", "db 'secret'");
    folder.write("b/.env", "secret");
    folder.write("b/art/my picture.png", "picture");
    folder.write("b/lib/say.inc", "say: out (1),a\nret");
    std::os::unix::fs::symlink(folder.path("secret.inc"), folder.path("b/link.inc")).unwrap();
    for name in ["../secret.inc", "link.inc", &folder.path("secret.inc").display().to_string()] {
        folder.write("b/p.md", format!("```z80\n include \"{name}\"\n```\n"));
        folder.asmlab("book test b").ended(65, "outside the book's folder");
    }
    let links = "![a](art/my%20picture.png) [b](link.inc) [c](../secret.inc) [d](.env)";
    folder.write(
        "b/p.md",
        format!("{links}\n\n```z80\n include \"lib/say.inc\"\n```\n{}", saying('x', "expect=x")),
    );
    let absolute = folder.path("b").display().to_string();
    folder
        .asmlab(&format!("book build {absolute} -o site"))
        .ended(0, "`link.inc` is broken: it lies outside");
    assert_eq!(folder.read("site/art/my picture.png"), b"picture");
    assert!(!folder.path("site/link.inc").exists() && !folder.path("site/.env").exists());
    assert!(!text(&folder, "site/index.html").contains(&absolute));
}

#[test]
fn serve_answers_this_computer_alone_and_only_with_the_site() {
    let folder = Folder::new();
    folder.write("b/p.md", "# Hello");
    folder.write("b/notes.txt", "not linked");
    let mut child = folder
        .command(ASMLAB, "book serve b --port 0")
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let url = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let address = url.trim_start_matches("http://").trim_end_matches('/');
    let get = |path: &str, host: &str| {
        let (mut stream, mut reply) = (TcpStream::connect(address).unwrap(), String::new());
        write!(stream, "GET {path} HTTP/1.0\r\nHost: {host}\r\n\r\n").unwrap();
        stream.read_to_string(&mut reply).unwrap();
        (reply[9..12].to_owned(), reply.contains("Hello"))
    };
    let replies = [
        get("/", address),
        get("/notes.txt", address),
        get("/../b/p.md", address),
        get("/", "other.example"),
    ];
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(address.starts_with("127.0.0.1:"));
    assert_eq!(
        replies,
        [("200", true), ("404", false), ("404", false), ("403", false)]
            .map(|(code, has)| (code.to_owned(), has))
    );
}

#[test]
fn a_busy_port_is_refused_and_not_traded_for_another() {
    let folder = Folder::new();
    folder.write("p.md", "# Hello");
    let chosen = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = chosen.local_addr().unwrap().port();
    folder.asmlab(&format!("book serve p.md --port {port}")).ended(2, "choose another with --port");
    for (command, port) in [("book serve p.md", 8081), ("example book", 8082)] {
        let Ok(_held) = TcpListener::bind(("127.0.0.1", port)) else {
            return skip("another program has a book's usual port");
        };
        assert_eq!(folder.asmlab(command).ended(2, &format!("port {port} is in use")).stdout, "");
    }
}

#[test]
fn a_check_that_would_never_be_made_is_pointed_out() {
    let folder = Folder::new();
    folder.write("p.md", "```risc-v run\nnop\n```\n");
    assert!(folder.asmlab("book test p.md").ended(1, "only shown").stdout.starts_with("FAILED p.md:1"));
    folder.write(
        "b/index.md",
        "```z80 run\n halt\n```\n```z08 standalone\n halt\n```\n```sh run ignore\nls\n```\n",
    );
    for command in ["book test b", "test b"] {
        assert!(folder.asmlab(command).ended(1, "`z08`").stdout.contains("1 passed, 1 failed"));
    }
    assert!(
        folder
            .asmlab("book build b -o out")
            .ended(0, "only shown")
            .stdout
            .starts_with("The site starts at out")
    );
    folder.write(
        "p.md",
        "```z80 exercise\n halt\n```\n\n```testcase\n{\"expectedRegisters\": {\"acc\": 5}}\n```\n",
    );
    folder.asmlab("book test p.md").ended(65, "no register `acc`");
    folder.write("p.md", "```z80 run hidden expect=B\n halt\n```\n");
    folder.asmlab("book build p.md").ended(0, "should be `B`");
}

#[test]
fn a_chapters_front_page_is_no_book_of_its_own() {
    let folder = Folder::new();
    folder.write("index.md", SAY);
    folder.write("one/index.md", saying('a', "expect=a"));
    folder.asmlab("test").succeeded();
}

#[test]
fn the_cardiacs_memory_is_checked_and_dumped_by_the_cell() {
    let folder = Folder::new();
    let check = "```testcase\n{\"expectedMemory\": [{\"address\": \"x\", \"expected\": [123, 456]}]}\n```\n";
    folder.write("p.md", format!("```cardiac run dump=x:2\n HRS\nx: DATA 123\n DATA 456\n```\n\n{check}"));
    folder.asmlab("book test p.md").succeeded();
    folder.asmlab("run p.md").ended(0, "123 456");
}

#[test]
fn test_gives_a_book_its_step_limit() {
    let folder = Folder::new();
    folder.write("page.md", SAY.to_owned() + &saying('a', ""));
    folder.asmlab("test page.md --max-steps 5").succeeded();
    folder.asmlab("book test page.md --max-steps 4").ended(1, "the limit of 4 steps");
    let report = folder.asmlab("test page.md --max-steps 4").ended(1, "").stdout;
    assert!(
        report.contains("the limit of 4 steps") && report.contains("page.md --max-steps 4 --only"),
        "{report}"
    );
}

#[test]
fn a_false_assertion_is_underlined_and_one_that_no_run_reaches_is_pointed_out() {
    let folder = Folder::new();
    folder.write(
        "b/index.md",
        "```z80\nused: inc a ; ASSERT A=2\n ret\n```\n```z80\nidle: inc a ; ASSERT A=251\n ret\n```\n",
    );
    folder.write("b/runs.md", "```z80 run\n xor a\n call used\n halt\n```\n");
    for (command, status) in [("book test b", 1), ("test b", 1), ("book build b", 0)] {
        let ran = folder.asmlab(command).ended(status, "");
        let told = (ran.stdout + &ran.stderr).replace(std::path::MAIN_SEPARATOR, "/");
        assert!(told.contains("--> b/index.md:2:15") && told.contains(" ^^^^^^^^^^\n"), "{told}");
        assert_eq!(told.matches("no run comes to it").count(), status as usize, "{told}");
        assert_eq!(told.contains("--> b/index.md:6:15"), status == 1, "{told}");
    }
}

#[test]
fn a_label_on_two_pages_suggests_keeping_them_apart() {
    let folder = Folder::new();
    folder.write("b/1.md", format!("{SAY}```z80\nloop: ret\n```\n"));
    folder.write("b/2.md", format!("```z80\nloop: ret\n```\n{}", saying('x', "")));
    folder.asmlab("book test b").ended(65, "`separate: true`");
    folder.write("p.md", [SAY, SAY].concat());
    assert!(!folder.asmlab("book test p.md").ended(65, "defined twice").stderr.contains("separate"));
}

#[test]
fn serve_says_when_a_mistake_has_been_mended() {
    let folder = Folder::new();
    folder.write("b/p.md", saying('x', ""));
    let mut command = folder.command(ASMLAB, "book serve b --port 0");
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let (errors, (sender, lines)) =
        (BufReader::new(child.stderr.take().unwrap()), std::sync::mpsc::channel());
    std::thread::spawn(move || errors.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
    let says = |words: &str| {
        std::iter::from_fn(|| lines.recv_timeout(std::time::Duration::from_secs(30)).ok())
            .any(|line| line.contains(words))
    };
    let has_complained = says("error:");
    folder.write("b/p.md", [SAY, &saying('x', "")].concat());
    let has_recovered = says("built again");
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(has_complained && has_recovered);
}
