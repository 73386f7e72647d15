//! Watchers in combination.

use crate::support::{EXIT, Folder};

#[test]
fn each_says_together_with_the_others_what_it_says_alone() {
    let folder = Folder::with(format!("jal f\n{EXIT}f: add a0, t3, t3\nli a7, 1\necall\nret\n"));
    let run = |flags: &str| folder.asmlab(&format!("run p.s {flags}")).succeeded();
    let together = run("--trace --check --profile");
    let mut lines_alone = Vec::new();
    for (flag, sign) in [("--trace", "a0, t3, t3"), ("--check", "warning"), ("--profile", "calls")] {
        let alone = run(flag);
        assert!(alone.stdout == together.stdout && alone.stderr.contains(sign), "{alone:?}");
        lines_alone.extend(alone.stderr.lines().map(str::to_owned));
    }
    let mut lines_together: Vec<_> = together.stderr.lines().collect();
    lines_alone.sort();
    lines_together.sort_unstable();
    assert_eq!(lines_together, lines_alone);
}
