//! The presets, against what the real QtRvSim and Ripes have counted.

use std::fs;

use super::asmlab;
use crate::support::{Folder, in_repository};

fn check(tool: &str) {
    let mut checked = 0;
    for number in 1..=3 {
        let name = format!("tests/cli/models/recorded/{tool}-{number}.s");
        let source = fs::read_to_string(in_repository(&name)).unwrap();
        let folder = Folder::with(&source);
        for (flags, figures) in source.lines().filter_map(|line| line.strip_prefix("# ")?.split_once(" => "))
        {
            asmlab(&folder, &format!("run p.s --dialect {tool} --report r.json {flags}")).succeeded();
            let report = folder.json("r.json");
            for (figure, theirs) in figures.split(' ').map(|it| it.split_once('=').unwrap()) {
                let (model, sum) = figure.trim_end_matches('.').split_once('.').unwrap();
                let term = |it: &str| it.parse().unwrap_or_else(|_| report[model][it].as_u64().unwrap());
                let ours: u64 = sum.split('+').map(term).sum();
                let allowed = ours..=ours + u64::from(figure.ends_with(".."));
                assert!(
                    allowed.contains(&theirs.parse().unwrap()),
                    "{name} {flags}: {figure} is {ours}, not {theirs}"
                );
                checked += 1;
            }
        }
    }
    assert!(checked > 50, "{checked}");
}

#[test]
fn the_counts_are_those_of_qtrvsim() {
    check("qtrvsim");
}

#[test]
fn the_counts_are_those_of_ripes() {
    check("ripes");
}
