//! The formats of `asmlab test`'s reports.

use serde_json::{Value, json};

use crate::support::{EXIT, Folder, skip};

/// A program that prints markup, control codes and bytes that are no UTF-8; it passes one test of three.
fn folder() -> Folder {
    let folder = Folder::with(format!(
        ".data\nt: .ascii \"<b>&]]>\"\n.byte 27, 1, 255, 10\n.asciz \"ok 9\"\n.text\nla a0, t\nli a7, 4\necall{EXIT}"
    ));
    folder.write(
        "p.test.toml",
        "version = 1\n[[test]]\nname = 'ends # SKIP'\nstatus = 0\npoints = 2\n[[test]]\nname = '<prints>'\noutput = 'x'\n\
         [[test]]\nname = 'secret'\nhidden = true\nstatus = 77",
    );
    folder
}

fn report(arguments: &str) -> String {
    let ran = folder().asmlab(&format!("test {arguments}")).ended(1, "");
    assert!(!ran.stdout.contains(|c: char| c.is_control() && c != '\n'), "{}", ran.stdout);
    String::from_utf8(ran.bytes).unwrap()
}

#[test]
fn the_verdict_is_the_first_line_of_the_text() {
    assert!(report("").starts_with("FAILED <prints>: line 1 of the output is `<b>&]]>\\u{1b}\\u{1}\\xff`"));
    let text = report("--student");
    assert!(
        text.contains("hidden tests: 1 of 1 did not pass")
            && !text.contains("secret")
            && !text.contains("77")
    );
}

#[test]
fn tap_has_one_plan_and_no_raw_output() {
    let text = report("--format tap");
    let points: Vec<_> = text.lines().filter(|line| !line.starts_with("  ")).collect();
    assert_eq!(
        points,
        ["TAP version 13", "1..3", "ok 1 - ends \\# SKIP", "not ok 2 - <prints>", "not ok 3 - secret"]
    );
}

#[test]
fn prove_reads_the_tap() {
    let folder = folder();
    folder.write("p.tap", folder.asmlab("test --format tap").bytes);
    let Ok(proved) = folder.command("prove", "-e cat p.tap").output() else {
        return skip("prove is not installed");
    };
    let said = String::from_utf8_lossy(&proved.stdout);
    assert!(
        said.contains("Failed 2/3 subtests") && !said.contains("Parse errors") && !said.contains("skipped"),
        "{said}"
    );
}

#[test]
fn a_spec_chooses_when_gradescope_shows_hidden_tests() {
    let folder = folder();
    folder.write(
        "p.test.toml",
        "version = 1\nhidden_visibility = 'hidden'\n[[test]]\nhidden = true\nstatus = 0",
    );
    folder.asmlab("test --format gradescope -o results.json").succeeded();
    assert_eq!(folder.json("results.json")["tests"][0]["visibility"], "hidden");
}

#[test]
fn junit_escapes_its_text_and_tells_errors_from_failures() {
    let xml = report("--format junit");
    assert!(
        xml.contains("tests=\"3\"") && xml.contains("failures=\"2\"") && xml.contains("errors=\"0\""),
        "{xml}"
    );
    assert!(xml.contains("name=\"&lt;prints&gt;\"") && !xml.contains("<b>"), "{xml}");
    let folder = folder();
    folder.write("p.s", "li a0, 1\nli a0");
    let xml = folder.asmlab("test --format junit").ended(1, "").stdout;
    assert!(xml.matches("<error ").count() == 3 && xml.contains("file=\"p.s\" line=\"2\""), "{xml}");
}

#[test]
fn gradescope_gets_scores_and_visibility() {
    let report: Value = serde_json::from_str(&report("--format gradescope")).unwrap();
    let keys = ["score", "max_score", "status", "visibility"];
    let tests: Value =
        report["tests"].as_array().unwrap().iter().map(|test| json!(keys.map(|key| &test[key]))).collect();
    assert_eq!(
        tests,
        json!([
            [2.0, 2.0, "passed", "visible"],
            [0.0, 1.0, "failed", "visible"],
            [0.0, 1.0, "failed", "after_published"]
        ])
    );
    assert_eq!((&report["score"], &report["output_format"]), (&json!(2.0), &json!("text")));
}

#[cfg(unix)]
#[test]
fn the_gradescope_set_up_writes_results_whatever_is_handed_in() {
    let folder = Folder::new();
    folder.asmlab("example largest --copy source").succeeded();
    std::os::unix::fs::symlink(crate::support::ASMLAB, folder.path("source/asmlab")).unwrap();
    folder.write("results/.keep", "");
    folder.tool("source/setup.sh", "");
    for (source, score) in [(folder.read("source/largest.s"), 10.0), (b"largest: rett".to_vec(), 0.0)] {
        folder.write("submission/Largest.s", source);
        let mut command = folder.command("source/run_autograder", "");
        crate::support::finish(command.env("AUTOGRADER", folder.path("")), b"").succeeded();
        assert_eq!(folder.json("results/results.json")["score"], score);
    }
}
